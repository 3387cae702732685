/* The boxes of drawables: `bounds` of drawables/paths.py, and the box of a `Hull`. */

#include "geometry.h"

static inline void include(double box[4], const double m[6], const double point[2]) {
    const double x = m[A] * point[0] + m[B] * point[1], y = m[D] * point[0] + m[E] * point[1];
    box[0] = x < box[0] ? x : box[0], box[1] = y < box[1] ? y : box[1];
    box[2] = x > box[2] ? x : box[2], box[3] = y > box[3] ? y : box[3];
}

void linear_bounds(PyObject *points, const double m[6], double box[4]) {
    double point[2];
    Py_buffer view;
    box[0] = box[1] = INFINITY, box[2] = box[3] = -INFINITY;
    if (failed() || !PyObject_CheckBuffer(points)) {
        for (Py_ssize_t i = 0, count = length(points); i < count; i++) {
            read_numbers(item(points, i), point, 2);
            include(box, m, point);
        }
    } else if (PyObject_GetBuffer(points, &view, PyBUF_RECORDS_RO) == 0) {
        if (view.ndim != 2 || view.shape[1] != 2 || strcmp(view.format, "d"))
            fail(PyExc_ValueError, "a path is rows of two floats");
        else
            for (Py_ssize_t row = 0; row < view.shape[0]; row++) {
                for (int i = 0; i < 2; i++)
                    memcpy(point + i, (char *)view.buf + row * view.strides[0] + i * view.strides[1], sizeof *point);
                include(box, m, point);
            }
        PyBuffer_Release(&view);
    }
}

PyObject *bounds(PyObject *module, PyObject *arguments) {
    PyObject *points, *affine;
    double m[6], box[4];
    if (!PyArg_UnpackTuple(arguments, "bounds", 2, 2, &points, &affine))
        return NULL;
    read_numbers(affine, m, 6);
    linear_bounds(points, m, box);
    for (int side = 0; side < 4; side++)
        box[side] += m[side % 2 ? F : C];
    return unless_failed(new_tuple(box, 4));
}

static PyObject *hull_box(PyObject *hull, const double m[6]) {
    const double size = number(item(hull, 1)), factor = number(item(hull, 2));
    const double radius = number(item(hull, 3)), pen = number(item(hull, 4));
    const double sized[6] = {m[A] * size, m[B] * size, m[C], m[D] * size, m[E] * size, m[F]};
    double box[4];
    linear_bounds(item(hull, 0), sized, box);
    for (int axis = 0; axis < 2; axis++) {
        const double *row = sized + 3 * axis, reach = sqrt(row[A] * row[A] + row[B] * row[B]);
        box[axis] = rounded(box[axis] * factor + row[C] - radius * reach - pen * reach, 1e6);
        box[axis + 2] = rounded(box[axis + 2] * factor + row[C] + radius * reach + pen * reach, 1e6);
    }
    return new_tuple(box, 4);
}

PyObject *drawable_box(PyObject *drawable, PyObject *affine, const double m[6]) {
    PyObject *hull = attribute(drawable, names.hull);
    if (!hull)
        return NULL;
    PyObject *box =
        hull == Py_None ? PyObject_CallMethodObjArgs(drawable, names.box, affine, NULL) : hull_box(hull, m);
    Py_DECREF(hull);
    return unless_failed(box);
}
