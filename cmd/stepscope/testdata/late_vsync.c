/* Preloaded, this gives Xvfb a 60 Hz vsync of the kind that Mesa has on a graphics
 * card: the swap returns at once, and the next frame's first clear does the waiting.
 * While a file named "covered" exists, nothing waits. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static int interval, swapped;
static void (*real_clear)(unsigned);

static void clear(unsigned mask) {
    const long period = 1000000000 / 60;
    if (swapped && access("covered", F_OK) != 0) {
        struct timespec now;
        clock_gettime(CLOCK_MONOTONIC, &now);
        struct timespec rest = {0, period - now.tv_nsec % period};
        while (nanosleep(&rest, &rest) != 0) {}
    }
    swapped = 0;
    real_clear(mask);
}

int SDL_GL_SetSwapInterval(int wanted) {
    interval = wanted;
    return 0;
}

void SDL_GL_SwapWindow(void *window) {
    ((void (*)(void *))dlsym(RTLD_NEXT, "SDL_GL_SwapWindow"))(window);
    swapped = interval;
}

void *SDL_GL_GetProcAddress(const char *name) {
    void *found = ((void *(*)(const char *))dlsym(RTLD_NEXT, "SDL_GL_GetProcAddress"))(name);
    if (strcmp(name, "glClear") != 0) return found;
    real_clear = found;
    return clear;
}
