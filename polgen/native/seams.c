/* render/seams.py. */

#include "painter.h"
#include <stdlib.h>

enum { MOST_ENDS = 8, MOST_NORMALS = 4, NEARLY_COVERED = 208 };

typedef struct {
    Py_ssize_t layer, count;
    double normals[MOST_NORMALS][2];
} Edges;

static void find_outward(const Layer *layer, const double at[2], Edges *edges) {
    const double *m = layer->m, determinant = m[A] * m[E] - m[B] * m[D], x = at[0] - m[C], y = at[1] - m[F];
    edges->count = 0;
    if (fabs(determinant) < 1e-12)
        return;
    PyObject *across = PyLong_FromDouble(nearbyint(8 * (m[E] * x - m[B] * y) / determinant));
    PyObject *down = PyLong_FromDouble(nearbyint(8 * (m[A] * y - m[D] * x) / determinant));
    PyObject *normals =
        failed() ? NULL : PyObject_CallMethodObjArgs(layer->drawable, names.edge_normals, across, down, NULL);
    for (; edges->count < length(normals) && edges->count < MOST_NORMALS; edges->count++) {
        double own[2], *normal = edges->normals[edges->count];
        read_numbers(item(normals, edges->count), own, 2);
        const double u = (m[E] * own[0] - m[D] * own[1]) / determinant;
        const double v = (m[A] * own[1] - m[B] * own[0]) / determinant, size = python_hypot(u, v);
        normal[0] = u / size, normal[1] = v / size;
    }
    Py_XDECREF(across);
    Py_XDECREF(down);
    Py_XDECREF(normals);
}

static int are_facing(const Edges *these, const Edges *those) {
    for (int i = 0; i < these->count; i++)
        for (int j = 0; j < those->count; j++)
            if (these->normals[i][0] * those->normals[j][0] + these->normals[i][1] * those->normals[j][1] < -0.999)
                return 1;
    return 0;
}

static int is_opaque(const Painter *painter, const Layer *layer) {
    uint8_t rgba[4] = {0, 0, 0, 255};
    read_color(painter, layer->color, rgba);
    return rgba[3] == 255;
}

static int by_lower_layer(const void *first, const void *second) {
    const Seam *a = first, *b = second;
    const Py_ssize_t difference = a->lower == b->lower ? a->rank - b->rank : a->lower - b->lower;
    return (difference > 0) - (difference < 0);
}

/* Of the layers that meet at one joint, those with an edge there. */
static int find_edges(const Layer *layers, Py_ssize_t count, PyObject *meeting, Edges edges[MOST_ENDS]) {
    PyObject *met = item(meeting, 1);
    const Py_ssize_t ends = Py_MIN(length(met), MOST_ENDS);
    double at[2];
    int found = 0;
    read_numbers(item(meeting, 0), at, 2);
    for (Py_ssize_t i = 0; i < ends && (found || i + 1 < ends) && !failed(); i++) {
        const Py_ssize_t layer = edges[found].layer = whole(item(met, i));
        if (layer < 0 || layer >= count) {
            fail(PyExc_IndexError, "a joint names no layer");
            break;
        }
        find_outward(layers + layer, at, edges + found);
        found += edges[found].count > 0;
    }
    return found;
}

Seam *find_seams(const Painter *painter, const Layer *layers, Py_ssize_t count, PyObject *meetings,
                 Py_ssize_t *found) {
    Seam *seams = NULL;
    Py_ssize_t room = *found = 0;
    for (Py_ssize_t joint = 0; joint < length(meetings) && !failed(); joint++) {
        Edges edges[MOST_ENDS];
        const int on_edge = find_edges(layers, count, item(meetings, joint), edges);
        if (on_edge > 1 && *found + MOST_ENDS * MOST_ENDS > room) {
            Seam *more = PyMem_Realloc(seams, (room = 2 * room + MOST_ENDS * MOST_ENDS) * sizeof *seams);
            if (!more) {
                PyErr_NoMemory();
                break;
            }
            seams = more;
        }
        for (int i = 0; i < on_edge; i++)
            for (int j = i + 1; j < on_edge; j++) {
                const Py_ssize_t first = edges[i].layer, second = edges[j].layer, rank = *found;
                if (first != second && are_facing(edges + i, edges + j) && is_opaque(painter, layers + first) &&
                    is_opaque(painter, layers + second))
                    seams[(*found)++] = (Seam){Py_MIN(first, second), Py_MAX(first, second), rank};
            }
    }
    if (seams)
        qsort(seams, *found, sizeof *seams, by_lower_layer);
    return seams;
}

void close_seam(const Layer *lower, Image under, const Layer *upper, Image over) {
    for (Py_ssize_t y = Py_MAX(lower->top, upper->top); y < Py_MIN(lower->bottom, upper->bottom); y++)
        for (Py_ssize_t x = Py_MAX(lower->left, upper->left); x < Py_MIN(lower->right, upper->right); x++) {
            uint8_t *alpha = pixel_at(&under, x - lower->left, y - lower->top) + under.pixel_bytes - 1;
            const int above = pixel_at(&over, x - upper->left, y - upper->top)[over.pixel_bytes - 1];
            if (*alpha && above)
                *alpha = *alpha + above >= NEARLY_COVERED ? 255 : *alpha * 255 / (255 - above);
        }
}
