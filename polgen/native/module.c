/* The module's table of functions. _compiled.pyi has their types. */

#include "objects.h"

#define FUNCTIONS(X)                                                                                            \
    X(arrange, METH_O) X(bounds, METH_VARARGS) X(derived_layers, METH_VARARGS) X(encode_nodes, METH_VARARGS)    \
    X(paint, METH_VARARGS) X(project, METH_VARARGS) X(uniform_hash, METH_O) X(use_node_class, METH_O)           \
    X(write_nodes, METH_VARARGS)

#define DECLARE(name, flags) PyObject *name(PyObject *module, PyObject *arguments);
#define LIST(name, flags) {#name, name, flags, NULL},
#define INTERN(text) names.text = PyUnicode_InternFromString(#text);

FUNCTIONS(DECLARE)

Names names;
PyObject *math_hypot;

static PyMethodDef functions[] = {FUNCTIONS(LIST){NULL}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_compiled", .m_size = -1, .m_methods = functions};

PyMODINIT_FUNC PyInit__compiled(void) {
    PyObject *math = PyImport_ImportModule("math");
    math_hypot = math ? PyObject_GetAttrString(math, "hypot") : NULL;
    Py_XDECREF(math);
    NAMES(INTERN)
    return failed() ? NULL : PyModule_Create(&definition);
}
