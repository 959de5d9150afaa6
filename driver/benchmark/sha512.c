#include "sha512.h"

#include <string.h>

#define BLOCK 128

// The fractions of the square roots of the first 8 primes, and of the cube roots of the first 80.
static const uint64_t INITIAL[8] = {0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b,
                                    0xa54ff53a5f1d36f1, 0x510e527fade682d1, 0x9b05688c2b3e6c1f,
                                    0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};
static const uint64_t ROUNDS[80] = {
    0x428a2f98d728ae22, 0x7137449123ef65cd, 0xb5c0fbcfec4d3b2f, 0xe9b5dba58189dbbc, 0x3956c25bf348b538,
    0x59f111f1b605d019, 0x923f82a4af194f9b, 0xab1c5ed5da6d8118, 0xd807aa98a3030242, 0x12835b0145706fbe,
    0x243185be4ee4b28c, 0x550c7dc3d5ffb4e2, 0x72be5d74f27b896f, 0x80deb1fe3b1696b1, 0x9bdc06a725c71235,
    0xc19bf174cf692694, 0xe49b69c19ef14ad2, 0xefbe4786384f25e3, 0x0fc19dc68b8cd5b5, 0x240ca1cc77ac9c65,
    0x2de92c6f592b0275, 0x4a7484aa6ea6e483, 0x5cb0a9dcbd41fbd4, 0x76f988da831153b5, 0x983e5152ee66dfab,
    0xa831c66d2db43210, 0xb00327c898fb213f, 0xbf597fc7beef0ee4, 0xc6e00bf33da88fc2, 0xd5a79147930aa725,
    0x06ca6351e003826f, 0x142929670a0e6e70, 0x27b70a8546d22ffc, 0x2e1b21385c26c926, 0x4d2c6dfc5ac42aed,
    0x53380d139d95b3df, 0x650a73548baf63de, 0x766a0abb3c77b2a8, 0x81c2c92e47edaee6, 0x92722c851482353b,
    0xa2bfe8a14cf10364, 0xa81a664bbc423001, 0xc24b8b70d0f89791, 0xc76c51a30654be30, 0xd192e819d6ef5218,
    0xd69906245565a910, 0xf40e35855771202a, 0x106aa07032bbd1b8, 0x19a4c116b8d2d0c8, 0x1e376c085141ab53,
    0x2748774cdf8eeb99, 0x34b0bcb5e19b48a8, 0x391c0cb3c5c95a63, 0x4ed8aa4ae3418acb, 0x5b9cca4f7763e373,
    0x682e6ff3d6b2b8a3, 0x748f82ee5defb2fc, 0x78a5636f43172f60, 0x84c87814a1f0ab72, 0x8cc702081a6439ec,
    0x90befffa23631e28, 0xa4506cebde82bde9, 0xbef9a3f7b2c67915, 0xc67178f2e372532b, 0xca273eceea26619c,
    0xd186b8c721c0c207, 0xeada7dd6cde0eb1e, 0xf57d4f7fee6ed178, 0x06f067aa72176fba, 0x0a637dc5a2c898a6,
    0x113f9804bef90dae, 0x1b710b35131c471b, 0x28db77f523047d84, 0x32caab7b40c72493, 0x3c9ebe0a15c9bebc,
    0x431d67c49c100d4c, 0x4cc5d4becb3e42b6, 0x597f299cfc657e2a, 0x5fcb6fab3ad6faec, 0x6c44198c4a475817};

typedef struct {
    uint64_t hash[8], words[80], bytes;
} state;

static uint64_t turn(uint64_t x, int bits) { return x >> bits | x << (64 - bits); }

static void compress(state *s) {
    uint64_t *w = s->words, a = s->hash[0], b = s->hash[1], c = s->hash[2], d = s->hash[3];
    uint64_t e = s->hash[4], f = s->hash[5], g = s->hash[6], h = s->hash[7];
    for (int t = 16; t < 80; t++)
        w[t] = w[t - 16] + (turn(w[t - 15], 1) ^ turn(w[t - 15], 8) ^ w[t - 15] >> 7) + w[t - 7] +
               (turn(w[t - 2], 19) ^ turn(w[t - 2], 61) ^ w[t - 2] >> 6);
    for (int t = 0; t < 80; t++) {
        const uint64_t one =
            h + (turn(e, 14) ^ turn(e, 18) ^ turn(e, 41)) + ((e & f) ^ (~e & g)) + ROUNDS[t] + w[t];
        const uint64_t two = (turn(a, 28) ^ turn(a, 34) ^ turn(a, 39)) + ((a & b) ^ (a & c) ^ (b & c));
        h = g, g = f, f = e, e = d + one, d = c, c = b, b = a, a = one + two;
    }
    s->hash[0] += a, s->hash[1] += b, s->hash[2] += c, s->hash[3] += d;
    s->hash[4] += e, s->hash[5] += f, s->hash[6] += g, s->hash[7] += h;
}

static void absorb(state *s, uint8_t byte) {
    uint64_t *word = &s->words[s->bytes % BLOCK / 8];
    *word = *word << 8 | byte;
    if (++s->bytes % BLOCK == 0) compress(s);
}

int cb_sha512(void *context, const cb_part *parts, size_t count, uint8_t *out) {
    state s = {.bytes = 0};
    (void)context;
    memcpy(s.hash, INITIAL, sizeof INITIAL);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < parts[i].count; j++) absorb(&s, parts[i].bytes[j]);
    const uint64_t bits = 8 * s.bytes;
    absorb(&s, 0x80);
    while (s.bytes % BLOCK != BLOCK - 16) absorb(&s, 0);
    for (int i = 15; i >= 0; i--) absorb(&s, i < 8 ? (uint8_t)(bits >> 8 * i) : 0);
    for (int i = 0; i < 64; i++) out[i] = (uint8_t)(s.hash[i / 8] >> (56 - i % 8 * 8));
    return 0;
}
