/* `Drawable.sprite`. An opaque pixmap that has a texture is sampled here, as in raster/sprites.py. */

#include "painter.h"

static const double TEXELS = 400000, FAINTEST_AREA = 1.0 / 512;

enum { NO_SPRITE, MADE, LEFT_TO_PYTHON };

static void read_levels(PyObject *sequence, uint8_t *levels, int count) {
    for (int band = 0; band < count; band++)
        levels[band] = (uint8_t)whole(item(sequence, band));
}

void read_color(const Painter *painter, PyObject *color, uint8_t rgba[4]) {
    PyObject *parsed = is_true(color) ? call(painter->parse_rgba, color, NULL) : NULL;
    if (parsed && parsed != Py_None)
        read_levels(parsed, rgba, 4);
    Py_XDECREF(parsed);
}

static double standard_footprint(double footprint) {
    int exponent = 0;
    if (footprint < 1 && 1 / footprint == floor(1 / footprint))
        return footprint;
    const double mantissa = frexp(footprint, &exponent);
    return ldexp(mantissa < 0.595 ? 0.5 : mantissa < 0.841 ? 0.70703125 : 1.0, exponent);
}

static int resample(const Painter *painter, const Layer *layer, PyObject *pixmap, const double ink[4],
                    Image *pixels) {
    const double *m = layer->m, determinant = m[A] * m[E] - m[B] * m[D];
    if (fabs(determinant) * (ink[2] - ink[0]) * (ink[3] - ink[1]) < FAINTEST_AREA)
        return NO_SPRITE;
    const double p = m[E] / determinant, q = -m[B] / determinant, r = -m[D] / determinant, s = m[A] / determinant;
    const double x = layer->left + 0.5 - m[C], y = layer->top + 0.5 - m[F];
    const double u = p * x + q * y - ink[0], v = r * x + s * y - ink[1];
    const double across = standard_footprint(python_hypot(p, q)), down = standard_footprint(python_hypot(r, s));
    const double area = ((ink[2] - ink[0]) / across + 1) * ((ink[3] - ink[1]) / down + 1);
    if (failed() || !(area * 16 <= TEXELS))
        return LEFT_TO_PYTHON;

    const int steps = area * 64 <= TEXELS ? 8 : 4;
    const double to_x = steps / across, to_y = steps / down, margin = (steps + 1) / 2.0;
    const double to_texels[6] = {p * to_x, q * to_x, u * to_x + margin, r * to_y, s * to_y, v * to_y + margin};
    PyObject *array = PyObject_CallFunction(painter->texture, "Oddi", pixmap, across, down, steps);
    Image texture;
    const int is_open = array && to_read(array, &texture);
    Py_XDECREF(array);
    if (!is_open)
        return NO_SPRITE;
    *pixels = (Image){.width = layer->right - layer->left, .height = layer->bottom - layer->top};
    pixels->pixel_bytes = texture.pixel_bytes;
    pixels->stride = pixels->width * pixels->pixel_bytes;
    if (!is_sprite(&texture))
        fail(PyExc_ValueError, "a texture has two bands or four");
    else if ((pixels->bytes = PyMem_Malloc(pixels->stride * pixels->height)))
        sample_image(pixels, &texture, to_texels);
    else
        PyErr_NoMemory();
    PyBuffer_Release(&texture.view);
    return pixels->bytes ? MADE : NO_SPRITE;
}

static int picture_sprite(const Painter *painter, const Layer *layer, Sprite *sprite) {
    PyObject *pixmap = attribute(layer->drawable, names.pixmap), *ink_box = attribute(pixmap, names.ink_box);
    const uint8_t untinted = has_true(pixmap, names.is_stencil) ? 0 : 255;
    uint8_t tint[4] = {untinted, untinted, untinted, 255};
    double ink[4];
    int result = LEFT_TO_PYTHON;
    read_color(painter, layer->color, tint);
    if (tint[3] == 255 && ink_box != Py_None) {
        memcpy(sprite->tint, tint, 3);
        sprite->is_veil = has_true(pixmap, names.is_veil);
        read_numbers(ink_box, ink, 4);
        result = resample(painter, layer, pixmap, ink, &sprite->pixels);
    }
    Py_XDECREF(pixmap);
    Py_XDECREF(ink_box);
    return result;
}

static int python_sprite(const Layer *layer, Sprite *sprite) {
    PyObject *box = failed() ? NULL : Py_BuildValue("nnnn", layer->left, layer->top, layer->right, layer->bottom);
    PyObject *made =
        box ? PyObject_CallMethodObjArgs(layer->drawable, names.sprite, layer->transform, box, layer->color, NULL)
            : NULL;
    int result = NO_SPRITE;
    if (made && made != Py_None) {
        read_levels(item(made, 2), sprite->tint, 3);
        sprite->is_veil = is_true(item(made, 3));
        result = !failed() && to_write(item(made, 0), &sprite->pixels) ? MADE : NO_SPRITE;
    }
    Py_XDECREF(box);
    Py_XDECREF(made);
    const Image *pixels = &sprite->pixels;
    if (result == MADE && !(is_sprite(pixels) && pixels->width == layer->right - layer->left &&
                            pixels->height == layer->bottom - layer->top)) {
        drop_sprite(sprite);
        fail(PyExc_ValueError, "a sprite does not fill its box");
        return NO_SPRITE;
    }
    return result;
}

int make_sprite(const Painter *painter, const Layer *layer, Sprite *sprite) {
    if (!layer->is_on_canvas)
        return 0;
    const int is_picture = (PyObject *)Py_TYPE(layer->drawable) == painter->picture_class;
    const int result = is_picture ? picture_sprite(painter, layer, sprite) : LEFT_TO_PYTHON;
    return (result == LEFT_TO_PYTHON ? python_sprite(layer, sprite) : result) == MADE;
}

void drop_sprite(Sprite *sprite) {
    if (sprite->pixels.view.obj)
        PyBuffer_Release(&sprite->pixels.view);
    else
        PyMem_Free(sprite->pixels.bytes);
}
