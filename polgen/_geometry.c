/* `mapped_points` of geometry.py, which is much of the time that a tree takes to write. */

#include <Python.h>

static const double ROUNDER = 6755399441055744.0;

static PyObject *rounded_pair(double x, double y) {
    PyObject *pair = PyList_New(2);
    for (int i = 0; pair && i < 2; i++) {
        PyObject *number = PyFloat_FromDouble(((i ? y : x) * 1e6 + ROUNDER - ROUNDER) / 1e6);
        if (!number || PyList_SetItem(pair, i, number) < 0)
            Py_CLEAR(pair);
    }
    return pair;
}

static PyObject *mapped_points(PyObject *module, PyObject *arguments) {
    PyObject *points, *name, *point;
    double a, b, c, d, e, f, u, v;
    if (!PyArg_ParseTuple(arguments, "(dddddd)O!", &a, &b, &c, &d, &e, &f, &PyDict_Type, &points))
        return NULL;
    PyObject *mapped = PyDict_Copy(points);
    for (Py_ssize_t place = 0; mapped && PyDict_Next(points, &place, &name, &point);) {
        PyObject *pair = NULL;
        if (PyArg_ParseTuple(point, "dd", &u, &v))
            pair = rounded_pair(a * u + b * v + c, d * u + e * v + f);
        if (!pair || PyDict_SetItem(mapped, name, pair) < 0)
            Py_CLEAR(mapped);
        Py_XDECREF(pair);
    }
    return mapped;
}

static PyMethodDef functions[] = {{"mapped_points", mapped_points, METH_VARARGS, NULL}, {NULL}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_geometry", .m_methods = functions};

PyMODINIT_FUNC PyInit__geometry(void) { return PyModuleDef_Init(&definition); }
