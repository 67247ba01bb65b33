/* Seeded random numbers: the same on every machine, whatever the environment says.
 * The generator is SplitMix64 (Steele, Lea and Flood 2014). */
#ifndef LISTBENCH_RNG_H
#define LISTBENCH_RNG_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} rng;

static inline uint64_t rng_next(rng *random) {
    uint64_t z = random->state += 0x9e3779b97f4a7c15u;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
    z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    return z ^ z >> 31;
}

/* One of many unrelated streams from a seed. */
static inline rng rng_stream(uint64_t seed, uint64_t stream) {
    rng mixer = {seed};
    mixer.state = rng_next(&mixer) ^ stream;
    return (rng){rng_next(&mixer)};
}

/* Uniform on (0, 1), never either end. */
static inline double rng_unit(rng *random) {
    return ((double)(int64_t)(rng_next(random) >> 12) + 0.5) * 0x1p-52;
}

/* Uniform on 0 to limit - 1. */
static inline uint32_t rng_below(rng *random, uint32_t limit) {
    return (uint32_t)((rng_next(random) >> 32) * limit >> 32);
}

#endif
