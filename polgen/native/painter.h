/* What the parts of the painter share. */

#pragma once

#include "../raster/blit.h"
#include "geometry.h"

/* The Python that the painter calls, and the canvas's size. */
typedef struct {
    PyObject *picture_class, *parse_rgba, *texture;
    Py_ssize_t width, height;
} Painter;

/* A `Layer` of render/layers.py. Its objects are borrowed. */
typedef struct {
    PyObject *drawable, *color, *transform;
    double m[6];
    Py_ssize_t id, left, top, right, bottom, area;
    int is_on_canvas;
} Layer;

typedef struct {
    Image pixels;
    uint8_t tint[3];
    int is_veil;
} Sprite;

/* Two layers, by their places in the order of painting, whose edges face each other at a joint. */
typedef struct { Py_ssize_t lower, upper, rank; } Seam;

/* Leaves `rgba` alone for None, and for text that is no colour. */
void read_color(const Painter *painter, PyObject *color, uint8_t rgba[4]);

/* Whether there is one. Then it must be dropped. */
int make_sprite(const Painter *painter, const Layer *layer, Sprite *sprite);
void drop_sprite(Sprite *sprite);

/* Sorted by their lower layers. The caller frees them. */
Seam *find_seams(const Painter *painter, const Layer *layers, Py_ssize_t count, PyObject *meetings,
                 Py_ssize_t *found);
void close_seam(const Layer *lower, Image under, const Layer *upper, Image over);
