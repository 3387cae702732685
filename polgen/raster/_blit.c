/* Gives Python the loops of blit.h, once their arguments are checked. */

#include "blit.h"

static PyObject *finish(Image *written, Image *read, PyObject *result) {
    PyBuffer_Release(&written->view);
    PyBuffer_Release(&read->view);
    return result;
}

static PyObject *misfit(Image *written, Image *read) {
    PyErr_SetString(PyExc_ValueError, "the sprite does not fit, or an image has the wrong bands");
    return finish(written, read, NULL);
}

static int lies_within(const Image *sprite, const Image *image, Py_ssize_t left, Py_ssize_t top) {
    return is_sprite(sprite) && left >= 0 && top >= 0 &&
           left <= image->width - sprite->width && top <= image->height - sprite->height;
}

static PyObject *sample(PyObject *module, PyObject *arguments) {
    Image sprite, texture;
    double m[6];
    if (!PyArg_ParseTuple(arguments, "O&O&(dddddd)", to_write, &sprite, to_read, &texture, m, m + 1, m + 2, m + 3,
                          m + 4, m + 5))
        return NULL;
    if (!is_sprite(&sprite) || sprite.pixel_bytes != texture.pixel_bytes)
        return misfit(&sprite, &texture);
    sample_image(&sprite, &texture, m);
    return finish(&sprite, &texture, Py_NewRef(Py_None));
}

static PyObject *lay(PyObject *module, PyObject *arguments) {
    Image canvas, sprite;
    Py_ssize_t left, top;
    uint8_t tint[3];
    if (!PyArg_ParseTuple(arguments, "O&O&nn(bbb)", to_write, &canvas, to_read, &sprite, &left, &top, &tint[0],
                          &tint[1], &tint[2]))
        return NULL;
    if (canvas.pixel_bytes != 3 || !lies_within(&sprite, &canvas, left, top))
        return misfit(&canvas, &sprite);
    lay_image(&canvas, &sprite, left, top, tint);
    return finish(&canvas, &sprite, Py_NewRef(Py_None));
}

static PyObject *cover(PyObject *module, PyObject *arguments) {
    Image mask, sprite;
    Py_ssize_t left, top;
    unsigned short number;
    int is_veil;
    if (!PyArg_ParseTuple(arguments, "O&O&nnHp", to_write, &mask, to_read, &sprite, &left, &top, &number, &is_veil))
        return NULL;
    if (!is_mask(&mask) || !lies_within(&sprite, &mask, left, top))
        return misfit(&mask, &sprite);
    const Py_ssize_t area = cover_image(&mask, &sprite, left, top, number, is_veil);
    return finish(&mask, &sprite, PyLong_FromSsize_t(area));
}

static PyMethodDef functions[] = {
    {"sample", sample, METH_VARARGS, NULL},
    {"lay", lay, METH_VARARGS, NULL},
    {"cover", cover, METH_VARARGS, NULL},
    {NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_blit", .m_methods = functions};

PyMODINIT_FUNC PyInit__blit(void) { return PyModuleDef_Init(&definition); }
