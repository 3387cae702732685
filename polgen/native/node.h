/* A DerivationNode of language/runtime.py, through its slots. */

#pragma once

#include "geometry.h"

#define SLOTS(X)                                                                                                \
    X(affine) X(arranged) X(attributes) X(box) X(drawable) X(file) X(gaps) X(id) X(is_copy) X(joins) X(linear)  \
    X(name) X(original) X(parent) X(parts) X(places) X(points) X(rebound) X(rule) X(symbol) X(ties) X(x) X(y)

#define AS_OFFSET(name) Py_ssize_t name;
typedef struct { SLOTS(AS_OFFSET) } Offsets;
extern Offsets offsets;
extern PyTypeObject *node_type;

static inline PyObject **slot_at(PyObject *node, Py_ssize_t offset) {
    if (node && Py_TYPE(node) == node_type)
        return (PyObject **)((char *)node + offset);
    return fail(PyExc_TypeError, "a node of a derivation is needed");
}

static inline PyObject *get_slot(PyObject *node, Py_ssize_t offset, const char *fault) {
    PyObject **slot = slot_at(node, offset);
    return slot && *slot ? *slot : fail(PyExc_AttributeError, fault);
}

static inline void set_slot(PyObject *node, Py_ssize_t offset, PyObject *value) {
    PyObject **slot = value ? slot_at(node, offset) : NULL, *dropped = slot ? *slot : value;
    if (slot)
        *slot = value;
    Py_XDECREF(dropped);
}

/* GET borrows, and SET takes over the reference. */
#define GET(node, name) get_slot(node, offsets.name, "the node has no '" #name "' yet")
#define SET(node, name, value) set_slot(node, offsets.name, value)

/* Of a part's point with its offset, in the frame of the production that has the part. */
static inline void locate(PyObject *end, const double linear[4], double x, double y, double at[2]) {
    double point[2];
    read_numbers(entry(GET(item(end, 0), points), item(end, 1)), point, 2);
    at[0] = linear[0] * point[0] + linear[1] * point[1] + x + number(item(end, 2));
    at[1] = linear[2] * point[0] + linear[3] * point[1] + y + number(item(end, 3));
}

/* A derivation that is being written down, with the Python that follows long chains of ties. */
typedef struct {
    PyObject *nodes, *through_ties, *known_ties;
    int has_lists, has_copies;
} Derived;

int open_derived(PyObject *tuple, void *derived);
void read_transform(PyObject *node, double transform[6]);
void joint_place(PyObject *node, PyObject *ends, double at[2]);

/* New references. The last three give NULL, with no exception, for a field that the node does not have. */
PyObject *joint_end(const Derived *derived, PyObject *end, Py_ssize_t *id);
PyObject *written_attributes(const Derived *derived, PyObject *node);
PyObject *written_rebound(const Derived *derived, PyObject *node);
PyObject *written_original(const Derived *derived, PyObject *node);
PyObject *written_artwork(PyObject *node, PyObject **key);
