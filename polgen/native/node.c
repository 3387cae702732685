/* Finds a node's slots, and reads from it what each way of writing a tree needs. See derivation/nodes.py. */

#include "node.h"
#include <structmember.h>

enum { SHORT_CHAIN = 32 }; /* of ties. Python follows a longer one, and remembers it */

Offsets offsets;
PyTypeObject *node_type;

static Py_ssize_t offset_of(const PyMemberDef *member, const char *name) {
    for (; member && member->name; member++)
        if (member->type == T_OBJECT_EX && !strcmp(member->name, name))
            return member->offset;
    PyErr_Format(PyExc_TypeError, "the class of nodes has no slot '%s'", name);
    return 0;
}

PyObject *use_node_class(PyObject *module, PyObject *type) {
    if (!PyType_Check(type))
        return fail(PyExc_TypeError, "a class is needed");
    const PyMemberDef *members = PyType_GetSlot((PyTypeObject *)type, Py_tp_members);
#define FIND(name) .name = offset_of(members, #name),
    const Offsets found = {SLOTS(FIND)};
    if (failed())
        return NULL;
    offsets = found, node_type = (PyTypeObject *)Py_NewRef(type);
    Py_RETURN_NONE;
}

/* A converter for PyArg_ParseTuple. */
int open_derived(PyObject *tuple, void *derived) {
    Derived *d = derived;
    return PyArg_ParseTuple(tuple, "O!ppOO", &PyList_Type, &d->nodes, &d->has_lists, &d->has_copies,
                            &d->through_ties, &d->known_ties);
}

void read_transform(PyObject *node, double transform[6]) {
    read_numbers(GET(node, affine), transform, 6);
    for (int term = 0; term < 6; term++)
        transform[term] = rounded(transform[term], 1e10);
}

void joint_place(PyObject *node, PyObject *ends, double at[2]) {
    PyObject *first = item(ends, 0), *part = item(first, 0);
    double affine[6], linear[4], point[2];
    read_numbers(GET(node, affine), affine, 6);
    read_numbers(GET(part, linear), linear, 4);
    locate(first, linear, number(GET(part, x)), number(GET(part, y)), point);
    map_point(affine, point, at);
}

/* Gives the point's name. */
PyObject *joint_end(const Derived *derived, PyObject *end, Py_ssize_t *id) {
    PyObject *part = item(end, 0), *point = item(end, 1);
    *id = -1;
    for (int link = 0; link < SHORT_CHAIN && !failed(); link++) {
        PyObject *ties = GET(part, rule) == Py_None ? NULL : GET(part, ties);
        PyObject *tie = ties ? PyDict_GetItemWithError(ties, point) : NULL;
        if (!tie) {
            *id = whole(GET(part, id));
            return unless_failed(Py_NewRef(point));
        }
        part = item(tie, 0), point = item(tie, 1);
    }
    if (failed())
        return NULL;
    PyObject *last = PyObject_CallFunctionObjArgs(derived->through_ties, part, point, derived->known_ties, NULL);
    *id = whole(item(last, 0));
    point = Py_XNewRef(item(last, 1));
    Py_XDECREF(last);
    return unless_failed(point);
}

/* A point becomes a list. Lists are copied, since a constant one is shared by all samples. */
static PyObject *as_json(PyObject *value) {
    if (!PyList_CheckExact(value) && !PyTuple_CheckExact(value))
        return Py_NewRef(value);
    if (Py_EnterRecursiveCall(" while copying a list"))
        return NULL;
    PyObject *copy = PyList_New(length(value));
    for (Py_ssize_t i = 0; copy && i < length(copy); i++) {
        PyObject *own = item(value, i), *written = own ? as_json(own) : NULL;
        if (!written || PyList_SetItem(copy, i, written) < 0)
            Py_CLEAR(copy);
    }
    Py_LeaveRecursiveCall();
    return copy;
}

static PyObject *json_values(const Derived *derived, PyObject *values) {
    if (!values || !derived->has_lists)
        return Py_XNewRef(values);
    PyObject *plain = PyDict_Copy(values), *name, *value;
    for (Py_ssize_t place = 0; next_entry(values, &place, &name, &value);)
        if (PyList_CheckExact(value) || PyTuple_CheckExact(value))
            put(plain, name, as_json(value));
    return plain;
}

PyObject *written_attributes(const Derived *derived, PyObject *node) {
    return json_values(derived, GET(node, attributes));
}

PyObject *written_rebound(const Derived *derived, PyObject *node) {
    return is_true(GET(node, rebound)) ? json_values(derived, GET(node, rebound)) : NULL;
}

PyObject *written_original(const Derived *derived, PyObject *node) {
    if (!derived->has_copies || !is_true(GET(node, is_copy)) || GET(node, original) == Py_None)
        return NULL;
    return Py_XNewRef(GET(GET(node, original), id));
}

/* A terminal's file or kind. */
PyObject *written_artwork(PyObject *node, PyObject **key) {
    *key = names.file;
    if (is_true(GET(node, file)))
        return Py_NewRef(GET(node, file));
    *key = names.kind;
    PyObject *artwork = attribute(GET(node, symbol), names.artwork);
    PyObject *kind = artwork == Py_None ? NULL : attribute(artwork, names.kind);
    Py_XDECREF(artwork);
    if (!is_true(kind))
        Py_CLEAR(kind);
    return kind;
}
