/* Makes the calls that standard input names. See puppet_test.go. */
#define STEPSCOPE_IMPLEMENTATION
#include "../../stepscope.h"

#include <locale.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>

static double play(long frames, double rest) {
    double spent = 0;
    for (long i = 1; i <= frames; i++) {
        double began = ssp_now();
        stepscope_tune("step", 0.016);
        stepscope_tune("max-frame", 0.25);
        stepscope_tune("max-accum", 0.25);
        stepscope_tune("max-steps", 8);
        stepscope_tune("speed", 1);
        stepscope_step();
        stepscope_frame(0.016, (double)i / 1e9);
        spent += ssp_now() - began;
        struct timespec time = {0, (long)(rest * 1e9)};
        if (rest > 0) nanosleep(&time, NULL);
    }
    return spent;
}

/* The child calls exit, at once or after so many seconds. */
static double fork_child(unsigned seconds) {
    pid_t child = fork();
    if (child == 0) {
        for (int stream = 0; stream <= 2; stream++) close(stream);
        sleep(seconds);
        exit(0);
    }
    if (seconds == 0) waitpid(child, NULL, 0);
    return child;
}

int main(void) {
    char line[8192];
#ifdef SIGPIPE
    signal(SIGPIPE, SIG_DFL);
#endif
    while (fgets(line, sizeof line, stdin)) {
        char verb[16] = "", a[32] = "", b[32] = "";
        sscanf(line, "%15s %31s %31s", verb, a, b);
        double x = strtod(a, NULL), y = strtod(b, NULL), result = 0;
        line[strcspn(line, "\n")] = 0;
        for (char *bar; (bar = strchr(line, '|')) != NULL;) *bar = '\n';

        setlocale(LC_NUMERIC, ""); /* as a translated game does */
        if (strcmp(verb, "tune") == 0) result = stepscope_tune(a, y);
        if (strcmp(verb, "step") == 0) stepscope_step();
        if (strcmp(verb, "frame") == 0) stepscope_frame(x, y);
        if (strcmp(verb, "mark") == 0) stepscope_mark(line + 5);
        if (strcmp(verb, "watch") == 0) stepscope_watch(line + strlen("watch  ") + strlen(a), x);
        if (strcmp(verb, "delta") == 0) result = stepscope_delta(x);
        if (strcmp(verb, "key") == 0) result = stepscope_key(a, y != 0);
        if (strcmp(verb, "fork") == 0) result = fork_child((unsigned)x);
        if (strcmp(verb, "play") == 0) result = play((long)x, y);
        setlocale(LC_NUMERIC, "C");
        printf("%.17g\n", result);
        fflush(stdout);
    }
    return 0;
}
