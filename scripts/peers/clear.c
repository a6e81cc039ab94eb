// A window that only clears and swaps: the floor under any frame. Prints each
// frame's milliseconds for two seconds, or with an argument the GL renderer's name.

#include <SDL.h>
#include <SDL_opengl.h>
#include <stdio.h>

static double now_ms(void) { return 1e3 * SDL_GetPerformanceCounter() / SDL_GetPerformanceFrequency(); }

int main(int argc, char **argv) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_Window *window = SDL_CreateWindow("clear", 0, 0, 1280, 720, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window)) {
        fprintf(stderr, "clear: %s\n", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(0);
    if (argc > 1) {
        puts((const char *)glGetString(GL_RENDERER));
        return 0;
    }

    glClearColor(0.04f, 0.06f, 0.09f, 1);
    for (double last = now_ms(), end = last + 2000; last < end;) {
        SDL_PumpEvents();
        glClear(GL_COLOR_BUFFER_BIT);
        SDL_GL_SwapWindow(window);
        double now = now_ms();
        printf("%.4f\n", now - last);
        last = now;
    }
    SDL_Quit();
    return 0;
}
