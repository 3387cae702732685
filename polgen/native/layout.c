/* `arrange` and `project` of derivation/layout.py. At a fault they give False, and Python finds and words it. */

#include "node.h"

/* A part of the production that is being arranged. Joined parts form a group, which is a linked list. */
typedef struct Part {
    PyObject *node;
    Py_ssize_t id, group_size;
    double linear[4], x, y;
    struct Part *leader, *next;
    int is_placed; /* this and `group_size` are kept by a group's leader */
} Part;

typedef struct { Part *parts; Py_ssize_t count; } Production;

static void read_linear(PyObject *node, double linear[4]) {
    PyObject *values = GET(node, attributes), *degrees = entry(values, names.rotate);
    const double scale = number(entry(values, names.scale));
    const double across = scale * number(entry(values, names.scale_x));
    const double x = is_true(entry(values, names.flip)) ? -across : across;
    const double y = scale * number(entry(values, names.scale_y));
    linear[0] = x, linear[1] = linear[2] = 0, linear[3] = y;
    if (!is_true(degrees) || failed())
        return;
    PyObject *turn = PyLong_FromLong(360), *rest = turn ? PyNumber_Remainder(degrees, turn) : NULL;
    const double angle = number(rest) * (3.14159265358979323846 / 180);
    const double cosine = rounded(cos(angle), 1e12), sine = rounded(sin(angle), 1e12);
    linear[0] = cosine * x, linear[1] = sine * y, linear[2] = -sine * x, linear[3] = cosine * y;
    Py_XDECREF(turn);
    Py_XDECREF(rest);
}

/* Finds an end's part, whose ids are in rising order, and where the end now lies. */
static Part *find(Production production, PyObject *end, double at[2]) {
    const Py_ssize_t id = whole(GET(item(end, 0), id));
    Part *part = production.parts;
    for (Py_ssize_t left = production.count; left > 1; left -= left / 2)
        part += part[left / 2].id <= id ? left / 2 : 0;
    if (part->id != id)
        fail(PyExc_ValueError, "an end is not on a part of its production");
    locate(end, part->linear, part->x, part->y, at);
    return part;
}

static void move(Part *leader, double dx, double dy) {
    for (Part *part = leader; part; part = part->next)
        part->x += dx, part->y += dy;
}

static void absorb(Part *leader, Part *other, double dx, double dy) {
    Part *last = other;
    move(other, dx, dy);
    for (Part *part = other; part; part = part->next)
        part->leader = leader, last = part;
    last->next = leader->next, leader->next = other;
    leader->group_size += other->group_size;
}

static void join_parts(Production production, PyObject *joins, PyObject *gaps) {
    for (Py_ssize_t i = 0; i < length(joins); i++) {
        PyObject *span = item(item(joins, i), 0), *ends = item(item(joins, i), 1);
        for (Py_ssize_t j = 1; j < length(ends); j++) {
            double at[2], there[2];
            Part *group = find(production, item(ends, 0), at)->leader;
            Part *other = find(production, item(ends, j), there)->leader;
            if (failed())
                return;
            if (group == other)
                append(gaps, Py_BuildValue("Odd", span, at[0] - there[0], at[1] - there[1]));
            else if (other->group_size <= group->group_size)
                absorb(group, other, at[0] - there[0], at[1] - there[1]);
            else
                absorb(other, group, there[0] - at[0], there[1] - at[1]);
        }
    }
}

/* Whether each group but the first has one `place`, and the first no more. */
static int place_groups(Production production, PyObject *places) {
    for (Py_ssize_t i = 0; i < length(places); i++) {
        double now[2], wanted[2];
        Part *group = find(production, item(item(places, i), 1), now)->leader;
        if (group->is_placed++)
            return 0;
        read_numbers(item(item(places, i), 2), wanted, 2);
        move(group, wanted[0] - now[0], wanted[1] - now[1]);
    }
    const Part *first = production.parts;
    if (!first->leader->is_placed++)
        move(first->leader, -first->x, -first->y);
    for (Py_ssize_t i = 0; i < production.count; i++)
        if (!production.parts[i].leader->is_placed)
            return 0;
    return 1;
}

static void tie_points(Production production, PyObject *node) {
    PyObject *untied = attribute(GET(node, symbol), names.points), *name, *end;
    PyObject *points = untied ? PyDict_Copy(untied) : NULL;
    for (Py_ssize_t place = 0; next_entry(GET(node, ties), &place, &name, &end);) {
        double at[2];
        find(production, end, at);
        put(points, name, new_tuple(at, 2));
    }
    SET(node, points, points);
    Py_XDECREF(untied);
}

static int arrange_parts(PyObject *node) {
    PyObject *named = GET(node, parts), *name, *child;
    SET(node, gaps, PyList_New(0));
    const Py_ssize_t count = failed() ? 0 : PyDict_Size(named);
    const Production production = {count > 0 ? zeroed(count, sizeof(Part)) : NULL, count};
    if (!production.parts)
        return !failed();
    Part *part = production.parts, *end = part + count;
    for (Py_ssize_t place = 0; part < end && next_entry(named, &place, &name, &child); part++) {
        *part = (Part){.node = child, .id = whole(GET(child, id)), .group_size = 1, .leader = part};
        read_linear(child, part->linear);
    }
    int is_sound = part == end && !failed();
    if (is_sound) {
        join_parts(production, GET(node, joins), GET(node, gaps));
        is_sound = place_groups(production, GET(node, places));
    }
    for (part = production.parts; is_sound && part < end; part++) {
        SET(part->node, linear, new_tuple(part->linear, 4));
        SET(part->node, x, PyFloat_FromDouble(part->x));
        SET(part->node, y, PyFloat_FromDouble(part->y));
    }
    if (is_sound)
        tie_points(production, node);
    PyMem_Free(production.parts);
    return is_sound && !failed();
}

PyObject *arrange(PyObject *module, PyObject *nodes) {
    for (Py_ssize_t i = length(nodes) - 1; i >= 0 && !failed(); i--) {
        PyObject *node = item(nodes, i);
        if (GET(node, arranged) == Py_True)
            continue;
        if (!arrange_parts(node))
            return unless_failed(Py_NewRef(Py_False));
        SET(node, arranged, Py_NewRef(Py_True));
    }
    return unless_failed(Py_NewRef(Py_True));
}

static PyObject *enclosing_box(PyObject *parts) {
    PyObject *name, *part, *last = Py_None;
    double all[4] = {INFINITY, INFINITY, -INFINITY, -INFINITY}, box[4];
    Py_ssize_t count = 0;
    for (Py_ssize_t place = 0; next_entry(parts, &place, &name, &part);) {
        if (GET(part, box) == Py_None)
            continue;
        read_numbers(last = GET(part, box), box, 4);
        for (int side = 0; side < 4; side++)
            all[side] = (side < 2 ? box[side] < all[side] : box[side] > all[side]) ? box[side] : all[side];
        count++;
    }
    return count > 1 ? new_tuple(all, 4) : Py_XNewRef(last);
}

PyObject *project(PyObject *module, PyObject *arguments) {
    PyObject *nodes, *affine;
    double m[6], linear[4];
    if (!PyArg_UnpackTuple(arguments, "project", 2, 2, &nodes, &affine))
        return NULL;
    SET(item(nodes, 0), affine, Py_NewRef(affine));
    for (Py_ssize_t i = 1; i < length(nodes) && !failed(); i++) {
        PyObject *node = item(nodes, i);
        read_numbers(GET(GET(node, parent), affine), m, 6);
        read_numbers(GET(node, linear), linear, 4);
        const double p = linear[0], q = linear[1], r = linear[2], s = linear[3];
        const double x = number(GET(node, x)), y = number(GET(node, y));
        const double own[6] = {m[A] * p + m[B] * r, m[A] * q + m[B] * s, m[A] * x + m[B] * y + m[C],
                               m[D] * p + m[E] * r, m[D] * q + m[E] * s, m[D] * x + m[E] * y + m[F]};
        SET(node, affine, new_tuple(own, 6));
    }
    for (Py_ssize_t i = length(nodes) - 1; i >= 0 && !failed(); i--) {
        PyObject *node = item(nodes, i), *drawable = GET(node, drawable);
        read_numbers(GET(node, affine), m, 6);
        if (!(fabs(m[A]) + fabs(m[B]) + fabs(m[C]) + fabs(m[D]) + fabs(m[E]) + fabs(m[F]) < 1e14))
            return unless_failed(Py_NewRef(Py_False)); /* near Python's limit, or past it */
        SET(node, box,
            drawable == Py_None ? enclosing_box(GET(node, parts)) : drawable_box(drawable, GET(node, affine), m));
    }
    return unless_failed(Py_NewRef(Py_True));
}
