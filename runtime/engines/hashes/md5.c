/* MD5, from RFC 1321. */
#include "hash.h"

static const uint32_t SINES[64] = {
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
    0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
    0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
    0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
    0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
    0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391,
};

POST_INLINE void one_block(hash *self, const uint8_t *block) {
    static const int shifts[4][4] = {
        {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    uint32_t *word = self->narrow, a = word[0], b = word[1], c = word[2], d = word[3];
#pragma GCC unroll 64
    for (int step = 0; step < 64; step++) {
        int round = step / 16;
        int index = round == 0   ? step
                    : round == 1 ? 5 * step + 1
                    : round == 2 ? 3 * step + 5
                                 : 7 * step;
        uint32_t sum = a + SINES[step] + post_load32(block + 4 * (index % 16)), others = c ^ d;
        sum += round == 1 ? c & ~d : 0;
        SETTLE(sum);
        SETTLE(others);
        sum += round == 0   ? d ^ (b & others)
               : round == 1 ? b & d
               : round == 2 ? b ^ others
                            : c ^ (b | ~d);
        a = d, d = c, c = b;
        b += rotate32(sum, shifts[round][step % 4]);
    }
    word[0] += a, word[1] += b, word[2] += c, word[3] += d;
}

FOR_EACH_BLOCK(compress, one_block, 64)

static void finish(hash *self, uint8_t *digest, size_t size) {
    post_digest_finish_with_length(self, false, digest, size);
}

void post_digest_md5(hash *self) {
    *self = (hash){.compress = compress,
                   .finish = finish,
                   .narrow = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476},
                   .block_size = 64};
}
