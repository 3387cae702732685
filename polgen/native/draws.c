/* `uniform_hash` of derivation/draws.py. It is BLAKE2b (RFC 7693) with a digest of eight bytes and no key.
 * Through hashlib, the objects round the hash cost more than the hash does. */

#include "objects.h"

#define BLOCK 128

static const uint64_t INITIAL[8] = {
    0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
    0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
};

#define TURNED(word, bits) ((word) >> (bits) | (word) << (64 - (bits)))
#define HALF_MIX(a, b, c, d, word, first, second)                                                               \
    v[a] += v[b] + words[word], v[d] = TURNED(v[d] ^ v[a], first), v[c] += v[d], v[b] = TURNED(v[b] ^ v[c], second)
#define MIX(a, b, c, d, one, other) HALF_MIX(a, b, c, d, one, 32, 24), HALF_MIX(a, b, c, d, other, 16, 63)

/* Its arguments are the order in which it takes the block's words. */
#define ROUND(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)                                                   \
    MIX(0, 4, 8, 12, a, b), MIX(1, 5, 9, 13, c, d), MIX(2, 6, 10, 14, e, f), MIX(3, 7, 11, 15, g, h),           \
        MIX(0, 5, 10, 15, i, j), MIX(1, 6, 11, 12, k, l), MIX(2, 7, 8, 13, m, n), MIX(3, 4, 9, 14, o, p)

/* `done` counts the bytes up to the end of this block. */
static void compress(uint64_t state[8], const char *bytes, size_t size, size_t done, int is_last) {
    unsigned char block[BLOCK] = {0};
    uint64_t words[16], v[16];
    memcpy(block, bytes, size);
    for (int i = 0; i < 16; i++) {
        const unsigned char *at = block + 8 * i;
        words[i] = at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
                   (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 | (uint64_t)at[7] << 56;
    }
    for (int i = 0; i < 8; i++)
        v[i] = state[i], v[i + 8] = INITIAL[i];
    v[12] ^= done;
    v[14] = is_last ? ~v[14] : v[14];
    ROUND(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    ROUND(14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3);
    ROUND(11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4);
    ROUND(7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8);
    ROUND(9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13);
    ROUND(2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9);
    ROUND(12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11);
    ROUND(13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10);
    ROUND(6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5);
    ROUND(10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0);
    ROUND(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    ROUND(14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3);
    for (int i = 0; i < 8; i++)
        state[i] ^= v[i] ^ v[i + 8];
}

PyObject *uniform_hash(PyObject *module, PyObject *address) {
    char *bytes;
    Py_ssize_t size, done = 0;
    uint64_t state[8], digest = 0;
    if (PyBytes_AsStringAndSize(address, &bytes, &size) < 0)
        return NULL;
    memcpy(state, INITIAL, sizeof state);
    state[0] ^= 0x01010008; /* one leaf, no key, eight bytes */
    for (; size - done > BLOCK; done += BLOCK)
        compress(state, bytes + done, BLOCK, (size_t)done + BLOCK, 0);
    compress(state, bytes + done, (size_t)(size - done), (size_t)size, 1);
    for (int i = 0; i < 8; i++) /* its first byte is the highest */
        digest = digest << 8 | (state[0] >> 8 * i & 0xff);
    return PyFloat_FromDouble(((double)(int64_t)(digest >> 12) + 0.5) / 4503599627370496.0);
}
