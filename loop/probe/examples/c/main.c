/* A ball bounces along a line of the terminal, in a hand-written loop with a
 * probe in it. Try: cc -o ball main.c && stepscope -- ./ball */
#define _POSIX_C_SOURCE 200809L
#define STEPSCOPE_IMPLEMENTATION
#include "../../stepscope.h"

#include <stdio.h>
#include <time.h>

enum { WIDTH = 40 };

static double x = 0, velocity = 15;

static double lesser(double a, double b) { return a < b ? a : b; }
static double greater(double a, double b) { return a > b ? a : b; }

static double seconds(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec + (double)t.tv_nsec / 1e9;
}

static void simulate(double dt) {
    x += velocity * dt;
    if (x < 0 || x > WIDTH) {
        x = lesser(greater(x, 0), WIDTH);
        velocity = -velocity;
        stepscope_mark("bounce");
    }
}

static void draw(void) {
    printf("|%*s%*s\n", (int)x + 1, "o", WIDTH - (int)x + 1, "|");
    fflush(stdout);
}

int main(void) {
    double step = 1.0 / 60, max_frame = 0.25, max_accum = 0.25, speed = 1;
    int max_steps = 8;

    double accumulator = 0, last = seconds();
    for (unsigned frames = 0;; frames++) {
        double now = seconds(), dt = now - last;
        last = now;

        step = stepscope_tune("step", step);
        max_frame = stepscope_tune("max-frame", max_frame);
        max_accum = stepscope_tune("max-accum", max_accum);
        max_steps = (int)stepscope_tune("max-steps", max_steps);
        speed = stepscope_tune("speed", speed);

        accumulator += lesser(dt, max_frame) * speed;
        accumulator = lesser(accumulator, greater(max_accum, 2 * step));
        for (int steps = 0; accumulator >= step && steps < max_steps; steps++) {
            stepscope_step();
            simulate(step);
            accumulator -= step;
        }
        stepscope_frame(dt, accumulator);

        if (frames % 15 == 0) draw();
        struct timespec rest = {0, (long)(greater(now + 1.0 / 60 - seconds(), 0) * 1e9)};
        nanosleep(&rest, NULL); /* in place of vsync */
    }
}
