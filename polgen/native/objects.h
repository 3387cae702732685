/* Reads and makes Python's objects.
 *
 * A helper that fails sets the exception and gives NULL or NaN, and one that is given NULL does the same. So a
 * run of them needs only one check, `failed()`, before its results are used.
 */

#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

/* The attributes and keys that are used, interned once. */
#define NAMES(X)                                                                                                \
    X(artwork) X(at) X(attributes) X(bbox) X(box) X(color) X(copy_of) X(edge_normals) X(ends) X(file) X(flip)   \
    X(hull) X(id) X(ink_box) X(is_stencil) X(is_veil) X(kind) X(name) X(node) X(parent) X(pixmap) X(points)     \
    X(rotate) X(rule) X(scale) X(scale_x) X(scale_y) X(sprite) X(strokes) X(symbol) X(transform) X(with) X(z)

#define AS_FIELD(text) PyObject *text;
typedef struct { NAMES(AS_FIELD) } Names;
extern Names names;
extern PyObject *math_hypot;

static inline int failed(void) { return PyErr_Occurred() != NULL; }

static inline void *fail(PyObject *kind, const char *message) {
    if (!failed())
        PyErr_SetString(kind, message);
    return NULL;
}

/* These give borrowed references. */

static inline Py_ssize_t length(PyObject *sequence) {
    if (!sequence)
        return 0;
    if (PyTuple_CheckExact(sequence) || PyList_CheckExact(sequence) || PyTuple_Check(sequence))
        return Py_SIZE(sequence);
    fail(PyExc_TypeError, "a list or a tuple is needed");
    return 0;
}

static inline PyObject *item(PyObject *sequence, Py_ssize_t index) {
    if (!sequence)
        return NULL;
    return PyList_CheckExact(sequence) ? PyList_GetItem(sequence, index) : PyTuple_GetItem(sequence, index);
}

static inline PyObject *entry(PyObject *dict, PyObject *key) {
    PyObject *value = dict && key ? PyDict_GetItemWithError(dict, key) : NULL;
    if (!value && !failed())
        PyErr_SetObject(PyExc_KeyError, key);
    return value;
}

static inline int next_entry(PyObject *dict, Py_ssize_t *place, PyObject **key, PyObject **value) {
    return dict && !failed() && PyDict_Next(dict, place, key, value);
}

static inline double number(PyObject *value) { return value ? PyFloat_AsDouble(value) : NAN; }

static inline Py_ssize_t whole(PyObject *value) { return value ? PyLong_AsSsize_t(value) : -1; }

static inline int is_true(PyObject *value) { return value && PyObject_IsTrue(value) > 0; }

static inline void read_numbers(PyObject *sequence, double *values, int count) {
    for (int i = 0; i < count; i++)
        values[i] = number(item(sequence, i));
}

/* These give new references. */

static inline PyObject *attribute(PyObject *object, PyObject *name) {
    return object && !failed() ? PyObject_GetAttr(object, name) : NULL;
}

static inline int has_true(PyObject *object, PyObject *name) {
    PyObject *value = attribute(object, name);
    const int result = is_true(value);
    Py_XDECREF(value);
    return result;
}

static inline PyObject *call(PyObject *function, PyObject *first, PyObject *second) {
    return failed() ? NULL : PyObject_CallFunctionObjArgs(function, first, second, NULL);
}

static inline PyObject *numbers_in(PyObject *sequence, int (*set)(PyObject *, Py_ssize_t, PyObject *),
                                   const double *values, int count) {
    for (int i = 0; sequence && i < count; i++) {
        PyObject *value = PyFloat_FromDouble(values[i]);
        if (!value || set(sequence, i, value) < 0)
            Py_CLEAR(sequence);
    }
    return sequence;
}

static inline PyObject *new_tuple(const double *values, int count) {
    return numbers_in(PyTuple_New(count), PyTuple_SetItem, values, count);
}

static inline PyObject *new_list(const double *values, int count) {
    return numbers_in(PyList_New(count), PyList_SetItem, values, count);
}

/* These take over the reference to `value`. */

static inline void put(PyObject *dict, PyObject *key, PyObject *value) {
    if (dict && key && value)
        PyDict_SetItem(dict, key, value);
    Py_XDECREF(value);
}

static inline void append(PyObject *list, PyObject *value) {
    if (list && value)
        PyList_Append(list, value);
    Py_XDECREF(value);
}

static inline PyObject *unless_failed(PyObject *value) {
    if (failed())
        Py_CLEAR(value);
    return value;
}

static inline void *zeroed(size_t count, size_t size) {
    void *memory = PyMem_Calloc(count + 1, size);
    return memory ? memory : PyErr_NoMemory();
}
