/* The arithmetic of geometry.py. Sums are in Python's order, since another would round otherwise. */

#pragma once

#include "objects.h"

enum { A, B, C, D, E, F }; /* the terms of an affine map */

static inline double rounded(double value, double unit) {
    const double rounder = 6755399441055744.0;
    return (value * unit + rounder - rounder) / unit;
}

/* As a tree has a point. */
static inline void map_point(const double m[6], const double point[2], double mapped[2]) {
    const double u = point[0], v = point[1];
    mapped[0] = rounded(m[A] * u + m[B] * v + m[C], 1e6);
    mapped[1] = rounded(m[D] * u + m[E] * v + m[F], 1e6);
}

/* Python's, whose last digit is not always C's. */
static inline double python_hypot(double x, double y) {
    PyObject *result = failed() ? NULL : PyObject_CallFunction(math_hypot, "dd", x, y);
    const double value = number(result);
    Py_XDECREF(result);
    return value;
}

/* Of pairs, or of the rows of an array, under a map without its shift. */
void linear_bounds(PyObject *points, const double m[6], double box[4]);

/* What `Drawable.box` gives. */
PyObject *drawable_box(PyObject *drawable, PyObject *affine, const double m[6]);
