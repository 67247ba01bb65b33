#include "workload/distribution.h"

#include <math.h>

/* A delay drawn with a chance in proportion to its length, and a uniform share of it. */
static double residual_of(double (*delay)(rng *), double longest, rng *random) {
    for (;;) {
        double length = delay(random);
        if (rng_unit(random) * longest < length)
            return length * rng_unit(random);
    }
}

static double exponential(rng *random) {
    return -log(rng_unit(random));
}

static double uniform(rng *random) {
    return 2 * rng_unit(random);
}

static double uniform_residual(rng *random) {
    return residual_of(uniform, 2, random);
}

static double biased(rng *random) {
    return 0.9 + 0.2 * rng_unit(random);
}

static double biased_residual(rng *random) {
    return residual_of(biased, 1.1, random);
}

static const double BIMODAL_WIDTH = 0.95238, BIMODAL_JUMP = 9.5238;

static double bimodal(rng *random) {
    double near = BIMODAL_WIDTH * rng_unit(random);
    return rng_unit(random) < 0.1 ? near + BIMODAL_JUMP : near;
}

static double bimodal_residual(rng *random) {
    return residual_of(bimodal, BIMODAL_WIDTH + BIMODAL_JUMP, random);
}

static double triangular(rng *random) {
    return 1.5 * sqrt(rng_unit(random));
}

static double triangular_residual(rng *random) {
    return residual_of(triangular, 1.5, random);
}

static double ties(rng *random) {
    return rng_below(random, 10);
}

/* Whole, or no later key would tie with another. */
static double ties_residual(rng *random) {
    return ceil(residual_of(ties, 9, random));
}

/* The least delay is chosen to make the mean 1. */
static const double PARETO_SHAPE = 1.2, PARETO_LEAST = 0.2 / 1.2;

static double pareto(rng *random) {
    return PARETO_LEAST * pow(rng_unit(random), -1 / PARETO_SHAPE);
}

/* There is no longest delay, so this inverts the residual's distribution. */
static double pareto_residual(rng *random) {
    double share = rng_unit(random);
    if (share < PARETO_LEAST)
        return share;
    return PARETO_LEAST * pow(PARETO_SHAPE * (1 - share), -1 / (PARETO_SHAPE - 1));
}

const distribution EXPONENTIAL = {exponential, exponential};
const distribution UNIFORM = {uniform, uniform_residual};
const distribution BIASED = {biased, biased_residual};
const distribution BIMODAL = {bimodal, bimodal_residual};
const distribution TRIANGULAR = {triangular, triangular_residual};
const distribution TIES = {ties, ties_residual};
const distribution PARETO = {pareto, pareto_residual};
