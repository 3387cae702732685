/* The loop of render/painter.py: lays each layer on the canvas, and on the mask. */

#include "painter.h"

#include "../raster/filler.h"

static Py_ssize_t held_within(double value, Py_ssize_t most) {
    return value > 0 ? value < most ? (Py_ssize_t)value : most : 0;
}

static void read_layer(const Painter *painter, PyObject *tuple, Layer *layer) {
    PyObject *bbox = item(tuple, 4);
    double box[4] = {0};
    layer->id = whole(item(tuple, 0));
    layer->drawable = item(tuple, 1), layer->color = item(tuple, 2), layer->transform = item(tuple, 3);
    read_numbers(layer->transform, layer->m, 6);
    if (bbox != Py_None)
        read_numbers(bbox, box, 4);
    layer->left = held_within(floor(box[0]), painter->width);
    layer->top = held_within(floor(box[1]), painter->height);
    layer->right = held_within(ceil(box[2]), painter->width);
    layer->bottom = held_within(ceil(box[3]), painter->height);
    layer->is_on_canvas = layer->left < layer->right && layer->top < layer->bottom;
}

/* Whether the layer is a shape or a text, and so has been filled straight onto the canvas. */
static int fill_layer(const Painter *painter, const Layer *layer, const Image *canvas) {
    if (!layer->is_on_canvas || (PyObject *)Py_TYPE(layer->drawable) == painter->picture_class)
        return 0;
    PyObject *strokes = PyObject_CallMethodObjArgs(layer->drawable, names.strokes, layer->transform, NULL);
    const int is_filled = strokes != Py_None;
    Target target = {*canvas, .is_canvas = 1};
    target.image.bytes = pixel_at(canvas, layer->left, layer->top);
    target.image.width = layer->right - layer->left, target.image.height = layer->bottom - layer->top;
    if (strokes && is_filled)
        fill_target(target, strokes, layer->left, layer->top);
    Py_XDECREF(strokes);
    return is_filled;
}

static void lay_layers(const Painter *painter, Layer *layers, Py_ssize_t count, PyObject *meetings,
                       const Image *canvas, const Image *mask) {
    Py_ssize_t seam_count, first = 0, stop = 0;
    Seam *seams = find_seams(painter, layers, count, meetings, &seam_count);
    for (Py_ssize_t rank = 0; rank < count && !failed(); rank++, first = stop) {
        Layer *layer = layers + rank;
        Sprite sprite, other;
        while (stop < seam_count && seams[stop].lower == rank)
            stop++;
        if ((!mask && first == stop && fill_layer(painter, layer, canvas)) || !make_sprite(painter, layer, &sprite))
            continue;
        for (Py_ssize_t seam = first; seam < stop; seam++) {
            const Layer *upper = layers + seams[seam].upper;
            if (make_sprite(painter, upper, &other)) {
                close_seam(layer, sprite.pixels, upper, other.pixels);
                drop_sprite(&other);
            }
        }
        lay_image(canvas, &sprite.pixels, layer->left, layer->top, sprite.tint);
        if (mask)
            layer->area = cover_image(mask, &sprite.pixels, layer->left, layer->top, layer->id, sprite.is_veil);
        drop_sprite(&sprite);
    }
    PyMem_Free(seams);
}

static Py_ssize_t count_seen(const Layer *layer, const Image *mask) {
    const Py_ssize_t width = layer->right - layer->left;
    Py_ssize_t seen = 0;
    for (Py_ssize_t row = layer->top; layer->area && row < layer->bottom; row++) {
        const uint8_t *narrow = pixel_at(mask, layer->left, row);
        for (Py_ssize_t column = 0; column < width; column++)
            seen += (mask->pixel_bytes == 1 ? narrow[column] : ((const uint16_t *)narrow)[column]) == layer->id;
    }
    return seen;
}

/* With a mask, gives for each layer how many of its pixels are seen, and how many it has on the canvas. */
static PyObject *paint_on(Painter *painter, const Image *canvas, const Image *mask, PyObject *tuples,
                          PyObject *meetings) {
    painter->width = canvas->width, painter->height = canvas->height;
    if (!is_canvas(canvas) ||
        (mask && (!is_mask(mask) || mask->width != canvas->width || mask->height != canvas->height)))
        return fail(PyExc_ValueError, "the canvas or the mask has the wrong shape");
    const Py_ssize_t count = length(tuples);
    Layer *layers = zeroed(count, sizeof *layers);
    PyObject *counts = PyList_New(0);
    for (Py_ssize_t rank = 0; rank < count && !failed(); rank++)
        read_layer(painter, item(tuples, rank), layers + rank);
    lay_layers(painter, layers, count, meetings, canvas, mask);
    for (Py_ssize_t rank = 0; mask && rank < count && !failed(); rank++)
        append(counts, Py_BuildValue("nn", count_seen(layers + rank, mask), layers[rank].area));
    PyMem_Free(layers);
    return unless_failed(counts);
}

PyObject *paint(PyObject *module, PyObject *arguments) {
    Painter painter;
    Image canvas, mask;
    PyObject *mask_array, *layers, *meetings, *counts = NULL;
    if (!PyArg_ParseTuple(arguments, "O&OOOOOO", to_write, &canvas, &mask_array, &layers, &meetings,
                          &painter.picture_class, &painter.parse_rgba, &painter.texture))
        return NULL;
    if (mask_array == Py_None) {
        counts = paint_on(&painter, &canvas, NULL, layers, meetings);
    } else if (to_write(mask_array, &mask)) {
        counts = paint_on(&painter, &canvas, &mask, layers, meetings);
        PyBuffer_Release(&mask.view);
    }
    PyBuffer_Release(&canvas.view);
    return counts;
}
