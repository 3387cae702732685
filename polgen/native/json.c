/* A derivation's nodes and joints as dataset/trees.py writes them, without their dicts.
 *
 * Only what can be written in just one way is written here. The rest goes to `dumps`.
 */

#include "node.h"

typedef struct {
    char *bytes;
    size_t size, room;
    PyObject *dumps;
} Text;

static inline void add_bytes(Text *text, const char *bytes, size_t count) {
    if (text->size + count > text->room) {
        const size_t room = 2 * (text->size + count) + 8192;
        char *more = PyMem_Realloc(text->bytes, room);
        if (!more) {
            PyErr_NoMemory();
            return;
        }
        text->bytes = more, text->room = room;
    }
    memcpy(text->bytes + text->size, bytes, count);
    text->size += count;
}

#define ADD(text, literal) add_bytes(text, literal, sizeof literal - 1)

/* Takes over the reference. */
static void add_value(Text *text, PyObject *value) {
    PyObject *dumped = value ? call(text->dumps, value, NULL) : NULL;
    char *bytes;
    Py_ssize_t count;
    if (dumped && PyBytes_AsStringAndSize(dumped, &bytes, &count) == 0)
        add_bytes(text, bytes, count);
    Py_XDECREF(dumped);
    Py_XDECREF(value);
}

/* Takes over the reference. */
static void add_string(Text *text, PyObject *string) {
    Py_ssize_t count = 0, plain = 0;
    const char *bytes = string && !failed() ? PyUnicode_AsUTF8AndSize(string, &count) : NULL;
    while (bytes && plain < count && bytes[plain] >= ' ' && bytes[plain] <= '~' && bytes[plain] != '"' &&
           bytes[plain] != '\\')
        plain++;
    if (!bytes || plain < count) {
        add_value(text, string);
        return;
    }
    ADD(text, "\"");
    add_bytes(text, bytes, count);
    ADD(text, "\"");
    Py_DECREF(string);
}

/* `units` with a point before its last `places` digits, and with no noughts to spare. */
static void add_decimal(Text *text, int64_t units, int places) {
    char digits[32], *end = digits + sizeof digits, *start = end;
    uint64_t rest = units < 0 ? -(uint64_t)units : (uint64_t)units;
    for (; places > 1 && rest % 10 == 0; places--)
        rest /= 10;
    for (int place = 1; rest || place <= places + 1; place++, rest /= 10) {
        *--start = '0' + rest % 10;
        if (place == places)
            *--start = '.';
    }
    if (units < 0)
        *--start = '-';
    add_bytes(text, start, end - start);
}

/* A decimal of at most 15 digits is the shortest that reads as its float. Tiny ones have an exponent. */
static void add_numbers(Text *text, const double *values, int count, int places) {
    const double unit = places == 6 ? 1e6 : 1e10;
    ADD(text, "[");
    for (int i = 0; i < count; i++) {
        const double value = values[i], units = rounded(value * unit, 1);
        if (i)
            ADD(text, ",");
        if (value == 0 ? !signbit(value) : fabs(value) >= 1e-4 && fabs(units) < 1e15 && units / unit == value)
            add_decimal(text, (int64_t)units, places);
        else
            add_value(text, PyFloat_FromDouble(value));
    }
    ADD(text, "]");
}

static void add_id(Text *text, PyObject *node) { add_decimal(text, whole(GET(node, id)), 0); }

/* Takes over the reference. Nothing is written for NULL. */
static void add_optional(Text *text, PyObject *key, PyObject *value) {
    if (!value)
        return;
    ADD(text, ",");
    add_string(text, Py_NewRef(key));
    ADD(text, ":");
    add_value(text, value);
}

static void add_points(Text *text, PyObject *node) {
    PyObject *points = GET(node, points), *name, *pair;
    double affine[6], point[2];
    read_numbers(GET(node, affine), affine, 6);
    for (Py_ssize_t place = 0, count = 0; next_entry(points, &place, &name, &pair);) {
        if (count++)
            ADD(text, ",");
        add_string(text, Py_NewRef(name));
        ADD(text, ":");
        read_numbers(pair, point, 2);
        map_point(affine, point, point);
        add_numbers(text, point, 2, 6);
    }
}

static void add_node(Text *text, const Derived *derived, PyObject *node) {
    PyObject *parent = GET(node, parent), *rule = GET(node, rule), *box = GET(node, box), *key;
    double values[6];
    ADD(text, "{\"id\":");
    add_id(text, node);
    ADD(text, ",\"parent\":");
    parent == Py_None ? ADD(text, "null") : add_id(text, parent);
    ADD(text, ",\"name\":");
    add_string(text, Py_XNewRef(GET(node, name)));
    ADD(text, ",\"symbol\":");
    add_string(text, attribute(GET(node, symbol), names.name));
    ADD(text, ",\"rule\":");
    rule == Py_None ? ADD(text, "null") : add_string(text, attribute(rule, names.name));
    ADD(text, ",\"attributes\":");
    add_value(text, written_attributes(derived, node));
    ADD(text, ",\"bbox\":");
    if (box == Py_None) {
        ADD(text, "null");
    } else {
        read_numbers(box, values, 4);
        add_numbers(text, values, 4, 6);
    }
    ADD(text, ",\"points\":{");
    add_points(text, node);
    ADD(text, "}");
    add_optional(text, names.with, written_rebound(derived, node));
    add_optional(text, names.copy_of, written_original(derived, node));
    if (rule == Py_None) {
        PyObject *artwork = written_artwork(node, &key);
        add_optional(text, key, artwork);
        ADD(text, ",\"transform\":");
        read_transform(node, values);
        add_numbers(text, values, 6, 10);
    }
    ADD(text, "}");
}

static void add_joint(Text *text, const Derived *derived, PyObject *node, PyObject *ends) {
    double at[2];
    ADD(text, "{\"node\":");
    add_id(text, node);
    ADD(text, ",\"at\":");
    joint_place(node, ends, at);
    add_numbers(text, at, 2, 6);
    ADD(text, ",\"ends\":[");
    for (Py_ssize_t i = 0, id; i < length(ends); i++) {
        PyObject *point = joint_end(derived, item(ends, i), &id);
        i ? ADD(text, ",[") : ADD(text, "[");
        add_decimal(text, id, 0);
        ADD(text, ",");
        add_string(text, point);
        ADD(text, "]");
    }
    ADD(text, "]}");
}

static PyObject *closed(Text *text) {
    ADD(text, "]");
    PyObject *result = failed() ? NULL : PyBytes_FromStringAndSize(text->bytes, text->size);
    PyMem_Free(text->bytes);
    return result;
}

PyObject *encode_nodes(PyObject *module, PyObject *arguments) {
    Derived derived;
    PyObject *dumps;
    if (!PyArg_ParseTuple(arguments, "O&O", open_derived, &derived, &dumps))
        return NULL;
    derived.has_lists = 0; /* `dumps` takes them as they are */
    Text nodes = {.dumps = dumps}, joints = {.dumps = dumps};
    ADD(&nodes, "[");
    ADD(&joints, "[");
    for (Py_ssize_t i = 0; i < length(derived.nodes) && !failed(); i++) {
        PyObject *node = item(derived.nodes, i), *joins = GET(node, rule) == Py_None ? NULL : GET(node, joins);
        i ? ADD(&nodes, ",\n") : ADD(&nodes, "\n");
        add_node(&nodes, &derived, node);
        for (Py_ssize_t j = 0; j < length(joins); j++) {
            joints.size > 1 ? ADD(&joints, ",\n") : ADD(&joints, "\n");
            add_joint(&joints, &derived, node, item(item(joins, j), 1));
        }
    }
    return Py_BuildValue("NN", closed(&nodes), closed(&joints));
}
