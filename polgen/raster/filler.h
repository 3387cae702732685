/* The filler of filler.py, which says what it does. They must give the same bytes. */

#pragma once

#include "blit.h"
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define FILLER_TAKES "the filler takes an RGBA sprite, a pen and three colours"

enum { PIXEL = 256, SLAB = 64, THIN_SLAB = 16, LARGEST_SIDE = 1 << 16 };

/* One sum holds both winding numbers: the fill's in its low half, and the stroke's in its high half. */
#define FILL_TURN ((int64_t)1)
#define STROKE_TURN ((int64_t)1 << 32)

/* Another holds a pixel's three areas: with only the fill, only the stroke, and both. */
enum { AREA_BITS = 21 };
static const uint64_t AREA_UNITS[4] = {0, 1, 1ull << AREA_BITS, 1ull << 2 * AREA_BITS};

typedef struct { double x, y; } Point;

typedef struct {
    Point from, to;
    double slope;
    int64_t turn;
    int stop, next; /* the slab after its last, and another edge that starts in the same slab */
} Edge;

/* Gathers the edges of paths, on the sprite. */
typedef struct {
    double a, b, c, d, e, f;
    Point at;
    int64_t turn;
    Edge *edges;
    int count, room, failed;
} Tracer;

typedef struct { int x; const Edge *edge; } Crossing;

/* Pixels of one colour in a row, as far as the next span. */
typedef struct { int x; uint8_t color[4]; } Span;

/* A sprite is written whole. A canvas gets what laying that sprite would give it, and its clear pixels cost nothing. */
typedef struct { Image image; int is_canvas; } Target;

static inline Point mapped(const Tracer *t, double u, double v) {
    return (Point){(t->a * u + t->b * v + t->c) * PIXEL, (t->d * u + t->e * v + t->f) * PIXEL};
}

static inline void line_to(Tracer *t, double u, double v) {
    const Point from = t->at, to = t->at = mapped(t, u, v);
    if (isnan(from.x + from.y + to.x + to.y) || t->failed)
        return;
    if (t->count == t->room) {
        Edge *more = t->room < 1 << 24 ? PyMem_Realloc(t->edges, (t->room * 2 + 512) * sizeof(Edge)) : NULL;
        if ((t->failed = !more))
            return;
        t->edges = more;
        t->room = t->room * 2 + 512;
    }
    t->edges[t->count++] = (Edge){.from = from, .to = to, .turn = to.y > from.y ? t->turn : -t->turn};
}

static void go_round_pen(Tracer *t, Point centre, const Point *pen, int corners, int corner, int sweep) {
    for (int step = sweep < 0 ? -1 : 1, left = abs(sweep); left >= 0; left--, corner += step) {
        corner += corner < 0 ? corners : corner >= corners ? -corners : 0;
        line_to(t, centre.x + pen[corner].x, centre.y + pen[corner].y);
    }
}

static int farthest_corner(const Point *segment, const Point *pen, int half) {
    const double du = segment[1].x - segment[0].x, dv = segment[1].y - segment[0].y;
    int rising = 0;
    for (int corner = 0; corner < half; corner++)
        rising += du * (pen[corner + 1].y - pen[corner].y) > dv * (pen[corner + 1].x - pen[corner].x);
    if (du * (pen[1].y - pen[0].y) > dv * (pen[1].x - pen[0].x))
        return rising;
    return rising ? 2 * half - rising : 0;
}

/* Edges count in any order, so both sides of a segment are traced together. */
static void trace_stroke(Tracer *t, const Point *points, Py_ssize_t count, const Point *pen, int corners) {
    const int half = corners / 2;
    for (Py_ssize_t i = 0, before = -1; i + 1 < count; i++) {
        const Point from = points[i], to = points[i + 1];
        if (isnan(from.x + to.x)) {
            before = -1;
            continue;
        }
        const int side = farthest_corner(points + i, pen, half), other = (side + half) % corners;
        const int bend = before < 0 ? 0 : (side - before + half + corners) % corners - half;
        t->at.x = NAN;
        if (before >= 0)
            go_round_pen(t, from, pen, corners, before, bend);
        else
            go_round_pen(t, from, pen, corners, other, -half);
        const int is_last = i + 2 == count || isnan(points[i + 2].x);
        go_round_pen(t, to, pen, corners, side, is_last ? -half : 0);
        t->at = mapped(t, to.x + pen[other].x, to.y + pen[other].y);
        go_round_pen(t, from, pen, corners, other, -bend);
        before = side;
    }
}

/* Gives one row's spans from the changes in area along it, and clears those. The last span only ends the others. */
static int mix(Span *spans, int width, uint64_t *changes, int left, int right, uint64_t weights[3][2]) {
    const int end = Py_MIN(right + 1, width);
    uint64_t areas = 0;
    int count = 0;
    for (int x = left; x < end; x++) {
        if (!changes[x]) {
            while (x + 4 < end && !(changes[x + 1] | changes[x + 2] | changes[x + 3] | changes[x + 4]))
                x += 4;
            continue;
        }
        /* Two sums to a word: red with green, and blue with alpha. */
        uint64_t first = 0, second = 0;
        areas += changes[x];
        changes[x] = 0;
        for (int state = 0; state < 3; state++) {
            const uint64_t area = (areas >> AREA_BITS * state) % (1 << AREA_BITS);
            first += area * weights[state][0];
            second += area * weights[state][1];
        }
        const uint32_t total = second >> 32, sums[3] = {(uint32_t)first, first >> 32, (uint32_t)second};
        Span *span = spans + count++;
        *span = (Span){x, {0, 0, 0, (total + PIXEL * PIXEL / 2) / (PIXEL * PIXEL)}};
        if (first | sums[2]) /* most edges are black */
            for (int band = 0; band < 3; band++)
                span->color[band] = (sums[band] + total / 2) / total;
    }
    changes[width] = changes[width + 1] = 0;
    spans[count].x = end;
    return count;
}

SPECIALIZED void draw_spans(uint8_t *pixels, const Span *spans, int count, int bands, int is_canvas) {
    for (const Span *next = spans + 1; count--; next++) {
        const Span span = next[-1];
        const int end = next->x;
        if (!is_canvas || span.color[3] == 255)
            for (int x = span.x; x < end; x++)
                memcpy(pixels + (size_t)x * bands, span.color, bands);
        else if (span.color[3])
            for (int x = span.x; x < end; x++)
                lay_pixel(pixels + (size_t)x * bands, span.color, span.color[3], bands);
    }
}

static void draw_row(const Target *target, int row, const Span *spans, int count) {
    uint8_t *pixels = pixel_at(&target->image, 0, row);
    if (!target->is_canvas)
        draw_spans(memset(pixels, 0, 4 * target->image.width), spans, count, 4, 0);
    else if (target->image.pixel_bytes == 4)
        draw_spans(pixels, spans, count, 4, 1);
    else
        draw_spans(pixels, spans, count, 3, 1);
}

/* The first slab, from this one on, that may be crossed otherwise than the one before this. */
static int next_change(const Crossing *active, int crossings, const int *starting, int slab, int slabs) {
    for (int i = 0; i < crossings; i++) {
        if (active[i].edge->slope != 0)
            return slab;
        slabs = Py_MIN(slabs, active[i].edge->stop);
    }
    while (slab < slabs && starting[slab] < 0)
        slab++;
    return slab;
}

/* The first slab whose middle is not above y. */
static inline int slab_at(double y, const int *cuts, const int *firsts, int height) {
    y = y > 0 ? y : 0;
    y = y < height * PIXEL ? y : height * PIXEL;
    int slab = firsts[(int)y / THIN_SLAB];
    slab += cuts[slab] + cuts[slab + 1] < 2 * y; /* most often enough, and it takes no branch */
    while (cuts[slab] + cuts[slab + 1] < 2 * y)
        slab++;
    return slab;
}

/* Sets a bit for each cut that an edge asks for, in a word for each whole slab. */
static void mark_cuts(uint64_t *marks, const Edge *e, int height) {
    const double run = fabs(e->to.x - e->from.x), rise = fabs(e->to.y - e->from.y), end = height * PIXEL;
    if (run <= SLAB / THIN_SLAB * rise)
        return;
    const double top = Py_MIN(e->from.y, e->to.y), bottom = Py_MAX(e->from.y, e->to.y);
    if (top >= end || bottom <= 0)
        return;
    if (rise < 1 && run >= PIXEL / 2) {
        const int y = (int)(Py_MAX(top, 0) + 0.5);
        marks[y / SLAB] |= 1ull << y % SLAB;
        return;
    }
    for (int slab = (int)Py_MAX(top, 0) / SLAB; slab <= (int)Py_MIN(bottom, end - 1) / SLAB; slab++)
        marks[slab] |= 1ull << THIN_SLAB | 1ull << 2 * THIN_SLAB | 1ull << 3 * THIN_SLAB;
}

static int scan(const Target *target, Edge *edges, int count, const uint8_t *colors) {
    const int width = (int)target->image.width, height = (int)target->image.height;
    const int whole_slabs = height * PIXEL / SLAB, most = height * PIXEL / THIN_SLAB + count + 4;
    Crossing *active = PyMem_Malloc(count * sizeof(Crossing) + 3 * most * sizeof(int) + (width + 1) * sizeof(Span));
    uint64_t *changes = PyMem_Calloc(width + 2 + whole_slabs + 1, sizeof *changes);
    if (!active || !changes) {
        PyMem_Free(active);
        PyMem_Free(changes);
        return 0;
    }
    uint64_t *marks = changes + width + 2;
    int *cuts = (int *)(active + count), *starting = cuts + most, *firsts = starting + most, slabs = 0;
    Span *spans = (Span *)(firsts + most);

    for (int i = 0; i < count; i++)
        mark_cuts(marks, edges + i, height);
    for (int whole = 0; whole <= whole_slabs; whole++) {
        /* `firsts` has the slab in which each thin slab would begin. */
        for (int thin = 0; thin < SLAB; thin += THIN_SLAB) {
            const int top = whole * SLAB + thin;
            const unsigned bits = (marks[whole] | 1) >> thin & 0xFFFF;
            cuts[slabs] = top;
            slabs += bits & 1;
            firsts[top / THIN_SLAB] = slabs - 1;
            for (int y = 1; bits >> y; y++)
                if (bits >> y & 1)
                    cuts[slabs++] = top + y;
        }
    }
    cuts[slabs--] = 2 * height * PIXEL;
    memset(starting, -1, most * sizeof(int));

    for (int i = 0; i < count; i++) {
        Edge *e = edges + i;
        const int first = slab_at(e->turn > 0 ? e->from.y : e->to.y, cuts, firsts, height);
        e->stop = slab_at(e->turn > 0 ? e->to.y : e->from.y, cuts, firsts, height);
        if (first < e->stop) {
            e->slope = (e->to.x - e->from.x) / (e->to.y - e->from.y);
            e->next = starting[first];
            starting[first] = i;
        }
    }

    uint64_t weights[3][2];
    for (int state = 0; state < 3; state++, colors += 4) {
        weights[state][0] = (colors[0] + ((uint64_t)colors[1] << 32)) * colors[3];
        weights[state][1] = (colors[2] + ((uint64_t)1 << 32)) * colors[3];
    }
    const double far_side = width * PIXEL;
    int crossings = 0, left = width, right = -1, is_steady = 1; /* whether the row has had the same edges throughout */
    for (int slab = 0; slab < slabs; slab++) {
        is_steady &= starting[slab] < 0;
        for (int i = starting[slab]; i >= 0; i = edges[i].next)
            active[crossings++].edge = edges + i;
        const double middle = (cuts[slab] + cuts[slab + 1]) * 0.5;
        int kept = 0;
        for (int i = 0; i < crossings; i++) {
            const Edge *e = active[i].edge;
            if (e->stop == slab)
                continue;
            double exact = e->from.x + (middle - e->from.y) * e->slope;
            exact = exact > 0 ? exact : 0;
            const int x = (int)((exact < far_side ? exact : far_side) + 0.5);
            int place = kept++;
            for (; place && active[place - 1].x > x; place--)
                active[place] = active[place - 1];
            active[place] = (Crossing){x, e};
        }
        is_steady &= kept == crossings;
        crossings = kept;

        const int thickness = cuts[slab + 1] - cuts[slab];
        int64_t winding = 0;
        uint64_t before = 0;
        for (int i = 0; i < crossings; i++) {
            winding += active[i].edge->turn;
            const uint64_t after = AREA_UNITS[((int32_t)winding != 0) + 2 * ((int32_t)winding != winding)];
            const uint64_t change = (after - before) * thickness;
            const unsigned x = active[i].x;
            changes[x / PIXEL] += change * (PIXEL - x % PIXEL);
            changes[x / PIXEL + 1] += change * (x % PIXEL);
            before = after;
        }
        if (crossings) {
            left = Py_MIN(left, active[0].x / PIXEL);
            right = Py_MAX(right, active[crossings - 1].x / PIXEL + 1);
        }
        if (cuts[slab + 1] % PIXEL == 0) {
            const int span_count = mix(spans, width, changes, left, right, weights);
            int row = cuts[slab] / PIXEL;
            draw_row(target, row, spans, span_count);
            /* Between upright edges, the rows below are the same. */
            const int until = is_steady ? next_change(active, crossings, starting, slab + 1, slabs) : 0;
            for (row++; row < height && firsts[(row + 1) * (PIXEL / THIN_SLAB)] <= until; row++) {
                draw_row(target, row, spans, span_count);
                slab = firsts[(row + 1) * (PIXEL / THIN_SLAB)] - 1;
            }
            left = width, right = -1, is_steady = 1;
        }
    }
    PyMem_Free(active);
    PyMem_Free(changes);
    return 1;
}

/* Takes the arguments of `fill` after its sprite, for a target whose corner is at (left, top) in their frame. */
static int fill_target(Target target, PyObject *strokes, Py_ssize_t left, Py_ssize_t top) {
    Py_buffer filled, stroked, pen, colors;
    Tracer t = {.at = {NAN, NAN}, .turn = FILL_TURN};
    if (!PyArg_ParseTuple(strokes, "y*y*y*(dddddd)y*", &filled, &stroked, &pen, &t.a, &t.b, &t.c, &t.d, &t.e, &t.f,
                          &colors))
        return 0;
    const Py_ssize_t corners = pen.len / sizeof(Point);
    int done = 0;
    if (colors.len != 12 || Py_MAX(target.image.width, target.image.height) > LARGEST_SIDE || corners < 2 ||
        corners > LARGEST_SIDE) {
        PyErr_SetString(PyExc_ValueError, FILLER_TAKES);
    } else {
        const Point *points = filled.buf;
        t.c -= left, t.f -= top;
        for (size_t i = 0; i < filled.len / sizeof(Point); i++)
            line_to(&t, points[i].x, points[i].y);
        t.turn = STROKE_TURN;
        trace_stroke(&t, stroked.buf, stroked.len / sizeof(Point), pen.buf, corners);
        if (!(done = !t.failed && scan(&target, t.edges, t.count, colors.buf)))
            PyErr_NoMemory();
        PyMem_Free(t.edges);
    }
    PyBuffer_Release(&filled);
    PyBuffer_Release(&stroked);
    PyBuffer_Release(&pen);
    PyBuffer_Release(&colors);
    return done;
}
