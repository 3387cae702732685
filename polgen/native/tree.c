/* `write_nodes` of derivation/nodes.py: a derivation's nodes and joints as dicts. */

#include "node.h"

static PyObject *mapped_points(PyObject *node) {
    PyObject *points = GET(node, points), *mapped = points ? PyDict_Copy(points) : NULL, *name, *pair;
    double affine[6], point[2];
    read_numbers(GET(node, affine), affine, 6);
    for (Py_ssize_t place = 0; next_entry(points, &place, &name, &pair);) {
        read_numbers(pair, point, 2);
        map_point(affine, point, point);
        put(mapped, name, new_list(point, 2));
    }
    return mapped;
}

/* `blank` has the keys that every node has, each with None. */
static PyObject *written_node(const Derived *derived, PyObject *node, PyObject *blank) {
    PyObject *fields = PyDict_Copy(blank), *parent = GET(node, parent), *rule = GET(node, rule);
    PyObject *box = GET(node, box), *key;
    put(fields, names.id, Py_XNewRef(GET(node, id)));
    if (parent != Py_None)
        put(fields, names.parent, Py_XNewRef(GET(parent, id)));
    put(fields, names.name, Py_XNewRef(GET(node, name)));
    put(fields, names.symbol, attribute(GET(node, symbol), names.name));
    if (rule != Py_None)
        put(fields, names.rule, attribute(rule, names.name));
    put(fields, names.attributes, written_attributes(derived, node));
    if (box && box != Py_None)
        put(fields, names.bbox, PySequence_List(box));
    put(fields, names.points, mapped_points(node));
    put(fields, names.with, written_rebound(derived, node));
    put(fields, names.copy_of, written_original(derived, node));
    if (rule == Py_None) {
        PyObject *artwork = written_artwork(node, &key);
        double transform[6];
        put(fields, key, artwork);
        read_transform(node, transform);
        put(fields, names.transform, new_list(transform, 6));
    }
    return fields;
}

static PyObject *written_joint(const Derived *derived, PyObject *node, PyObject *ends) {
    PyObject *fields = PyDict_New(), *written = PyList_New(0);
    double at[2];
    joint_place(node, ends, at);
    for (Py_ssize_t i = 0, id; i < length(ends); i++) {
        PyObject *point = joint_end(derived, item(ends, i), &id);
        append(written, point ? Py_BuildValue("[nN]", id, point) : NULL);
    }
    put(fields, names.node, Py_XNewRef(GET(node, id)));
    put(fields, names.at, new_list(at, 2));
    put(fields, names.ends, written);
    return fields;
}

PyObject *write_nodes(PyObject *module, PyObject *arguments) {
    Derived derived;
    if (!PyArg_ParseTuple(arguments, "O&", open_derived, &derived))
        return NULL;
    PyObject *nodes = PyList_New(0), *joints = PyList_New(0), *blank = PyDict_New();
    PyObject *keys[] = {names.id,   names.parent,     names.name, names.symbol,
                        names.rule, names.attributes, names.bbox, names.points};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        put(blank, keys[i], Py_NewRef(Py_None));
    for (Py_ssize_t i = 0; i < length(derived.nodes) && !failed(); i++) {
        PyObject *node = item(derived.nodes, i), *joins = GET(node, rule) == Py_None ? NULL : GET(node, joins);
        append(nodes, written_node(&derived, node, blank));
        for (Py_ssize_t j = 0; j < length(joins); j++)
            append(joints, written_joint(&derived, node, item(item(joins, j), 1)));
    }
    Py_XDECREF(blank);
    return unless_failed(Py_BuildValue("NN", nodes, joints));
}
