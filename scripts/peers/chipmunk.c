// The swarm's workload in Chipmunk2D. Prints the median milliseconds of a step.
// Usage: chipmunk BODIES STEPS

#include <chipmunk/chipmunk.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// Lengths are in diameters.
static const double radius = 0.5, speed = 5, coverage = 0.25, step = 1.0 / 60;
static const int warm_up = 60;

static double now_ms(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * 1e3 + t.tv_nsec / 1e6;
}

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static void add_elastic(cpSpace *space, cpShape *shape) {
    cpShapeSetElasticity(shape, 1);
    cpSpaceAddShape(space, shape);
}

static void add_walls(cpSpace *space, double width, double height) {
    // Each wall is a diameter thick, outside the box.
    cpVect corner[] = {{-radius, -radius}, {width + radius, -radius}, {width + radius, height + radius}, {-radius, height + radius}};
    for (int i = 0; i < 4; i++) {
        add_elastic(space, cpSegmentShapeNew(cpSpaceGetStaticBody(space), corner[i], corner[(i + 1) % 4], radius));
    }
}

// Each disc starts somewhere in a plot of its own, so none overlap, and
// neighbours are created together, which suits the cache.
static void add_discs(cpSpace *space, int bodies, double width, double height) {
    int columns = (int)ceil(sqrt(bodies * 16.0 / 9)), rows = (bodies + columns - 1) / columns;
    cpVect plot = cpv(width / columns, height / rows);
    for (int i = 0; i < bodies; i++) {
        cpBody *body = cpSpaceAddBody(space, cpBodyNew(1, INFINITY));
        cpBodySetPosition(body, cpv(i % columns * plot.x + radius + drand48() * (plot.x - 1),
                                    i / columns * plot.y + radius + drand48() * (plot.y - 1)));
        cpBodySetVelocity(body, cpvmult(cpvforangle(drand48() * 2 * CP_PI), speed));
        add_elastic(space, cpCircleShapeNew(body, radius, cpvzero));
    }
}

int main(int argc, char **argv) {
    int bodies = argc == 3 ? atoi(argv[1]) : 0, steps = argc == 3 ? atoi(argv[2]) : 0;
    if (bodies < 1 || steps < 1) {
        fprintf(stderr, "usage: chipmunk BODIES STEPS, each at least 1\n");
        return 2;
    }
    double height = sqrt(bodies * CP_PI * radius * radius / coverage * 9 / 16), width = height * 16 / 9;

    cpSpace *space = cpSpaceNew();
    cpSpaceSetIterations(space, 1);
    cpSpaceUseSpatialHash(space, 2, 10 * bodies);
    add_walls(space, width, height);
    add_discs(space, bodies, width, height);

    double *times = calloc(steps, sizeof *times);
    for (int i = -warm_up; i < steps; i++) {
        double start = now_ms();
        cpSpaceStep(space, step);
        if (i >= 0) times[i] = now_ms() - start;
    }
    qsort(times, steps, sizeof *times, ascending);
    printf("%.4f\n", times[steps / 2]);
    return 0;
}
