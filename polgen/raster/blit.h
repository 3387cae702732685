/* The three loops of blit.py, which says what they do. They must give the same bytes. */

#pragma once

#include <Python.h>
#include <stdint.h>
#include <string.h>

#ifdef __GNUC__
#define PREFETCH(address) __builtin_prefetch((const void *)(address))
#define SPECIALIZED static inline __attribute__((always_inline))
#else
#define PREFETCH(address)
#define SPECIALIZED static inline
#endif

enum { STRIP = 256, RUN = 8 }; /* columns that are sampled together, and that are laid together */
enum { ROWS_AHEAD = 4 };       /* of a sprite, whose texels are asked for early */

/* An array of rows, columns and perhaps bands. Only its rows may have gaps between them. */
typedef struct {
    Py_buffer view; /* if the memory is an array's */
    uint8_t *bytes;
    Py_ssize_t height, width, stride, pixel_bytes;
} Image;

static inline uint8_t *pixel_at(const Image *image, Py_ssize_t column, Py_ssize_t row) {
    return image->bytes + row * image->stride + column * image->pixel_bytes;
}

/* A converter for PyArg_ParseTuple, which calls it again with no object if a later argument is refused. */
static inline int open_image(PyObject *array, Image *image, int access) {
    Py_buffer *view = &image->view;
    if (!array) {
        PyBuffer_Release(view);
        return 0;
    }
    if (PyObject_GetBuffer(array, view, access) < 0)
        return 0;
    if (view->ndim == 2 || (view->ndim == 3 && view->itemsize == 1 && view->strides[2] == 1)) {
        image->bytes = view->buf;
        image->stride = view->strides[0];
        image->height = view->shape[0];
        image->width = view->shape[1];
        image->pixel_bytes = view->ndim == 2 ? view->itemsize : view->shape[2];
        if (image->height && (image->width == 1 || (image->width && view->strides[1] == image->pixel_bytes)))
            return Py_CLEANUP_SUPPORTED;
    }
    PyBuffer_Release(view);
    PyErr_SetString(PyExc_ValueError, "an image is one or more rows of adjacent pixels");
    return 0;
}

static inline int to_read(PyObject *array, void *image) { return open_image(array, image, PyBUF_STRIDED_RO); }

static inline int to_write(PyObject *array, void *image) { return open_image(array, image, PyBUF_STRIDED); }

/* With 32 binary places. It is unsigned so that sums wrap round as numpy's do. */
static inline uint64_t fixed(double term) {
    const double farthest = 1 << 30;
    return (int64_t)((term > farthest ? farthest : term > -farthest ? term : -farthest) * 4294967296.0);
}

static inline Py_ssize_t within(Py_ssize_t size, uint64_t place) {
    Py_ssize_t index = (int32_t)(place >> 32);
    return index < 0 ? 0 : index < size ? index : size - 1;
}

static inline Py_ssize_t nearest(uint64_t place) { return (int32_t)((place + (1u << 31)) >> 32); }

static inline uint8_t in_levels(uint16_t product) { return (uint16_t)(product + 127) / 255; }

static inline uint64_t word_at(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Each loop is called with a constant for `bands`, so that it is compiled once for each kind of sprite. */

SPECIALIZED void sample_pixels(Image sprite, Image texture, const uint64_t steps[6], int bands) {
    const uint64_t a = steps[0], b = steps[1], c = steps[2], d = steps[3], e = steps[4], f = steps[5];
    /* Two rows on. The processor cannot guess it, and waiting for memory is most of this loop's time. */
    const Py_ssize_t ahead = nearest(2 * e) * texture.stride + nearest(2 * b) * bands;
    for (Py_ssize_t row = 0; row < sprite.height; row++) {
        uint8_t *pixel = pixel_at(&sprite, 0, row), *end = pixel + sprite.width * bands;
        for (uint64_t x = b * row + c, y = e * row + f; pixel < end; pixel += bands, x += a, y += d) {
            const uint8_t *texel =
                texture.bytes + within(texture.height, y) * texture.stride + within(texture.width, x) * bands;
            PREFETCH((uintptr_t)texel + ahead);
            memcpy(pixel, texel, bands);
        }
    }
}

/* For a map that does not turn, so that every row takes the same columns of the texture. */
SPECIALIZED void sample_upright(Image sprite, Image texture, const uint64_t steps[6], int bands) {
    const uint64_t a = steps[0], c = steps[2], e = steps[4], f = steps[5];
    Py_ssize_t offsets[STRIP];
    for (Py_ssize_t left = 0; left < sprite.width; left += STRIP) {
        const Py_ssize_t count = Py_MIN(sprite.width - left, STRIP);
        for (Py_ssize_t i = 0; i < count; i++)
            offsets[i] = within(texture.width, a * (left + i) + c) * bands;
        for (Py_ssize_t row = -ROWS_AHEAD; row < sprite.height; row++) {
            const uint8_t *later = pixel_at(&texture, 0, within(texture.height, e * (row + ROWS_AHEAD) + f));
            for (Py_ssize_t i = 0; i < count; i += 3)
                PREFETCH(later + offsets[i]);
            if (row < 0)
                continue;
            const uint8_t *texels = pixel_at(&texture, 0, within(texture.height, e * row + f));
            uint8_t *pixels = pixel_at(&sprite, left, row);
            for (Py_ssize_t i = 0; i < count; i++)
                memcpy(pixels + i * bands, texels + offsets[i], bands);
        }
    }
}

SPECIALIZED void lay_pixel(uint8_t *under, const uint8_t color[4], unsigned alpha, int canvas_bands) {
    if (alpha == 255)
        memcpy(under, color, canvas_bands);
    else if (alpha)
        for (int band = 0; band < 3; band++)
            under[band] = in_levels(color[band] * alpha + under[band] * (255 - alpha));
}

SPECIALIZED void lay_greys(Image canvas, Image sprite, Py_ssize_t left, Py_ssize_t top, const uint8_t tint[3],
                           int canvas_bands) {
    const uint8_t red = tint[0], green = tint[1], blue = tint[2];
    uint8_t colors[256][4];
    for (uint16_t level = 0; level < 256; level++) {
        colors[level][0] = in_levels(level * red), colors[level][1] = in_levels(level * green);
        colors[level][2] = in_levels(level * blue), colors[level][3] = 255;
    }
    for (Py_ssize_t row = 0; row < sprite.height; row++) {
        const uint8_t *pixel = pixel_at(&sprite, 0, row), *end = pixel + sprite.width * 2;
        for (uint8_t *under = pixel_at(&canvas, left, top + row); pixel < end; pixel += 2, under += canvas_bands)
            lay_pixel(under, colors[pixel[0]], pixel[1], canvas_bands);
    }
}

static inline int is_run(const uint8_t *pixels) {
    const uint64_t first = word_at(pixels);
    uint64_t differences = first ^ word_at(pixels + 4);
    for (int pair = 1; pair < RUN / 2; pair++)
        differences |= first ^ word_at(pixels + 8 * pair);
    return !differences;
}

/* A shape's sprite is mostly runs, which are clear or of one colour. */
SPECIALIZED void lay_colors(Image canvas, Image sprite, Py_ssize_t left, Py_ssize_t top, const uint8_t tint[3],
                            int canvas_bands) {
    const int is_tinted = (tint[0] & tint[1] & tint[2]) != 255;
    for (Py_ssize_t row = 0; row < sprite.height; row++) {
        const uint8_t *pixel = pixel_at(&sprite, 0, row), *end = pixel + sprite.width * 4;
        uint8_t *under = pixel_at(&canvas, left, top + row);
        while (pixel < end) {
            const int count = Py_MIN((end - pixel) / 4, RUN), is_even = count == RUN && is_run(pixel);
            if (is_even && pixel[3] == 255 && !is_tinted) {
                uint8_t color[4];
                memcpy(color, pixel, 4);
                for (int i = 0; i < RUN; i++)
                    lay_pixel(under + i * canvas_bands, color, 255, canvas_bands);
            } else if (!is_even || pixel[3]) {
                for (int i = 0; i < count; i++) {
                    const uint8_t *own = pixel + 4 * i;
                    uint8_t tinted[4] = {0, 0, 0, 255};
                    for (int band = 0; is_tinted && band < 3; band++)
                        tinted[band] = in_levels(own[band] * tint[band]);
                    lay_pixel(under + i * canvas_bands, is_tinted ? tinted : own, own[3], canvas_bands);
                }
            }
            pixel += 4 * count, under += canvas_bands * count;
        }
    }
}

SPECIALIZED Py_ssize_t cover_pixels(Image mask, Image sprite, Py_ssize_t left, Py_ssize_t top,
                                    uint16_t number, int is_veil, int bands) {
    uint8_t peak = 0;
    Py_ssize_t area = 0;
    for (Py_ssize_t row = 0; row < sprite.height && peak < 255; row++) {
        const uint8_t *alpha = pixel_at(&sprite, 0, row) + bands - 1;
        for (Py_ssize_t column = 0; column < sprite.width; column++)
            peak = alpha[column * bands] > peak ? alpha[column * bands] : peak;
    }
    for (Py_ssize_t row = 0; row < sprite.height; row++) {
        const uint8_t *alpha = pixel_at(&sprite, 0, row) + bands - 1;
        uint8_t *narrow = pixel_at(&mask, left, top + row);
        uint16_t *wide = (uint16_t *)narrow;
        for (Py_ssize_t column = 0; column < sprite.width; column++) {
            if (alpha[column * bands] <= peak / 2)
                continue;
            area++;
            if (mask.pixel_bytes == 1)
                narrow[column] = is_veil && narrow[column] ? narrow[column] : number;
            else
                wide[column] = is_veil && wide[column] ? wide[column] : number;
        }
    }
    return area;
}

static inline int is_sprite(const Image *image) { return image->pixel_bytes == 2 || image->pixel_bytes == 4; }

/* A fourth band is 255, and stays so. */
static inline int is_canvas(const Image *image) { return image->pixel_bytes == 3 || image->pixel_bytes == 4; }

static inline int is_mask(const Image *image) { return image->pixel_bytes == 1 || image->pixel_bytes == 2; }

/* The callers of these have checked the bands, and that the sprite fits. */

static inline void sample_image(const Image *sprite, const Image *texture, const double to_texels[6]) {
    uint64_t steps[6];
    for (int term = 0; term < 6; term++)
        steps[term] = fixed(to_texels[term]);
    const int is_upright = !steps[1] && !steps[3];
    if (is_upright && sprite->pixel_bytes == 2)
        sample_upright(*sprite, *texture, steps, 2);
    else if (is_upright)
        sample_upright(*sprite, *texture, steps, 4);
    else if (sprite->pixel_bytes == 2)
        sample_pixels(*sprite, *texture, steps, 2);
    else
        sample_pixels(*sprite, *texture, steps, 4);
}

static inline void lay_image(const Image *canvas, const Image *sprite, Py_ssize_t left, Py_ssize_t top,
                             const uint8_t tint[3]) {
    if (sprite->pixel_bytes == 2 && canvas->pixel_bytes == 3)
        lay_greys(*canvas, *sprite, left, top, tint, 3);
    else if (sprite->pixel_bytes == 2)
        lay_greys(*canvas, *sprite, left, top, tint, 4);
    else if (canvas->pixel_bytes == 3)
        lay_colors(*canvas, *sprite, left, top, tint, 3);
    else
        lay_colors(*canvas, *sprite, left, top, tint, 4);
}

static inline Py_ssize_t cover_image(const Image *mask, const Image *sprite, Py_ssize_t left, Py_ssize_t top,
                                     uint16_t number, int is_veil) {
    return sprite->pixel_bytes == 2 ? cover_pixels(*mask, *sprite, left, top, number, is_veil, 2)
                                    : cover_pixels(*mask, *sprite, left, top, number, is_veil, 4);
}
