/* A game for verify: x moves while "right" is held. Given any argument, it moves
 * by a constant in each frame, which is a bug. */
#define STEPSCOPE_IMPLEMENTATION
#include "../../../../loop/probe/stepscope.h"

int main(int argc, char **argv) {
    (void)argv;
    for (double x = 0;;) {
        double dt = stepscope_delta(1.0 / 60);
        stepscope_step();
        if (stepscope_key("right", 0)) x += argc > 1 ? 1 : 60 * dt;
        stepscope_watch("x", x);
        stepscope_frame(dt, 0);
    }
}
