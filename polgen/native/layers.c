/* `layers_of` of render/layers.py, straight from a derivation. */

#include "node.h"
#include <stdlib.h>

enum { ENDS_COMPARED = 8 };

typedef struct { double height; Py_ssize_t id; } Level;

static int back_to_front(const void *first, const void *second) {
    const Level *a = first, *b = second;
    return a->height < b->height ? -1 : a->height > b->height ? 1 : a->id < b->id ? -1 : a->id > b->id;
}

/* Lists the terminals, and counts them. Gives -1 for a height so great that whole numbers would be rounded. */
static Py_ssize_t sort_terminals(PyObject *nodes, double *heights, Level *order) {
    Py_ssize_t count = 0;
    for (Py_ssize_t id = 0; id < length(nodes); id++) {
        PyObject *node = item(nodes, id), *parent = GET(node, parent);
        const Py_ssize_t above = parent == Py_None ? -1 : whole(GET(parent, id));
        const double own = number(entry(GET(node, attributes), names.z));
        heights[id] = own + (0 <= above && above < id ? heights[above] : 0);
        if (!(fabs(heights[id]) < 1e15))
            return -1;
        if (GET(node, rule) == Py_None)
            order[count++] = (Level){heights[id], id};
    }
    qsort(order, count, sizeof *order, back_to_front);
    return count;
}

static PyObject *layer_of(PyObject *node) {
    PyObject *id = GET(node, id), *drawable = GET(node, drawable), *box = GET(node, box);
    PyObject *color = entry(GET(node, attributes), names.color);
    double terms[6];
    read_transform(node, terms);
    PyObject *transform = new_tuple(terms, 6);
    PyObject *layer = failed() ? NULL : PyTuple_Pack(5, id, drawable, color, transform, box);
    Py_XDECREF(transform);
    return layer;
}

/* `ranks` has, by id, one more than each terminal's place in the order. */
static PyObject *meeting_of(const Derived *derived, PyObject *node, PyObject *ends, const Py_ssize_t *ranks,
                            Py_ssize_t count) {
    PyObject *met = PyList_New(0);
    double at[2];
    joint_place(node, ends, at);
    for (Py_ssize_t i = 0, id; i < length(ends) && i < ENDS_COMPARED; i++) {
        PyObject *point = joint_end(derived, item(ends, i), &id);
        Py_XDECREF(point);
        if (0 <= id && id < count && ranks[id])
            append(met, PyLong_FromSsize_t(ranks[id] - 1));
    }
    return Py_BuildValue("NN", new_tuple(at, 2), met);
}

PyObject *derived_layers(PyObject *module, PyObject *arguments) {
    Derived derived;
    if (!PyArg_ParseTuple(arguments, "O&", open_derived, &derived))
        return NULL;
    const Py_ssize_t count = length(derived.nodes);
    double *heights = zeroed(count, sizeof *heights);
    Level *order = zeroed(count, sizeof *order);
    Py_ssize_t *ranks = zeroed(count, sizeof *ranks);
    const Py_ssize_t terminals = failed() ? -1 : sort_terminals(derived.nodes, heights, order);
    PyObject *result = Py_None;
    if (terminals < 0) {
        Py_INCREF(result);
    } else {
        PyObject *layers = PyList_New(0), *meetings = PyList_New(0);
        for (Py_ssize_t rank = 0; rank < terminals; rank++) {
            ranks[order[rank].id] = rank + 1;
            append(layers, layer_of(item(derived.nodes, order[rank].id)));
        }
        for (Py_ssize_t id = 0; id < count && !failed(); id++) {
            PyObject *node = item(derived.nodes, id), *joins = ranks[id] ? NULL : GET(node, joins);
            for (Py_ssize_t j = 0; j < length(joins); j++)
                append(meetings, meeting_of(&derived, node, item(item(joins, j), 1), ranks, count));
        }
        result = Py_BuildValue("NN", layers, meetings);
    }
    PyMem_Free(heights);
    PyMem_Free(order);
    PyMem_Free(ranks);
    return unless_failed(result);
}
