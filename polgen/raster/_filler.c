/* Gives Python the filler of filler.h. */

#include "filler.h"

static PyObject *fill(PyObject *module, PyObject *arguments) {
    PyObject *array = PyTuple_GetItem(arguments, 0);
    Target sprite = {.is_canvas = 0};
    if (!array || !to_write(array, &sprite.image))
        return NULL;
    PyObject *strokes = PyTuple_GetSlice(arguments, 1, PY_SSIZE_T_MAX);
    if (sprite.image.pixel_bytes != 4)
        PyErr_SetString(PyExc_ValueError, FILLER_TAKES);
    else if (strokes)
        fill_target(sprite, strokes, 0, 0);
    Py_XDECREF(strokes);
    PyBuffer_Release(&sprite.image.view);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

static PyMethodDef functions[] = {{"fill", fill, METH_VARARGS, NULL}, {NULL}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_filler", .m_methods = functions};

PyMODINIT_FUNC PyInit__filler(void) { return PyModuleDef_Init(&definition); }
