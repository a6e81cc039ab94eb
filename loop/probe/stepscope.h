/* Stepscope's probe for C99 and C++, on POSIX and Windows. It shows a game's own
 * loop in the scope, which can then tune its guards and put it under load:
 *
 *     stepscope -- ./game
 *
 * Define STEPSCOPE_IMPLEMENTATION in one source file, before including this one.
 * On Windows, include it there before <windows.h>, and link with ws2_32.
 *
 *     step = stepscope_tune("step", step);
 *     limit = stepscope_tune("max-accum", limit);
 *     accumulator = fmin(accumulator + dt, limit);
 *     while (accumulator >= step) {
 *         stepscope_step();
 *         simulate(step);
 *         accumulator -= step;
 *     }
 *     stepscope_frame(dt, accumulator);
 *
 * Times are seconds. Make the calls from one thread at a time. They do nothing
 * unless the environment variable STEPSCOPE holds the scope's address, never wait
 * for the scope, and do not allocate. A scope that goes away takes its load and
 * its pause with it, and is found again when it returns.
 */
#ifndef STEPSCOPE_H
#define STEPSCOPE_H

#ifdef __cplusplus
extern "C" {
#endif

/* Tells the scope that the game has a setting, and returns the value to use: the
 * scope's edit, until the game passes a new value. Call it every frame, before
 * the steps. The keys are "step", which is required, "max-frame", "max-accum",
 * "max-steps" and "speed". A guard that the scope switches off comes back as 1e9,
 * which fits an int, and a speed of 0 is a pause. */
double stepscope_tune(const char *key, double value);

/* Goes at the start of each step. It spends injected step cost. */
void stepscope_step(void);

/* Goes right after the steps, with dt before any clamp. It spends injected draw
 * cost and stalls. */
void stepscope_frame(double dt, double accumulator);

/* Puts a label on the timeline, such as a level's name. */
void stepscope_mark(const char *text);

#ifdef __cplusplus
}
#endif
#endif

#if defined(STEPSCOPE_IMPLEMENTATION) && !defined(STEPSCOPE_IMPLEMENTED)
#define STEPSCOPE_IMPLEMENTED

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Private names start with ssp, for Stepscope probe. */

/* ---- The platform ---- */

#ifdef _WIN32
#include <winsock2.h>
#ifdef _MSC_VER
#pragma comment(lib, "ws2_32")
#endif

typedef SOCKET ssp_socket;
typedef int ssp_size;
#define SSP_SEND_FLAGS 0

static int ssp_open(ssp_socket *s) {
    static WSADATA winsock;
    u_long on = 1;
    if (!winsock.wVersion && WSAStartup(MAKEWORD(2, 2), &winsock) != 0) return 0;
    if ((*s = socket(AF_INET, SOCK_STREAM, 0)) == INVALID_SOCKET) return 0;
    SetHandleInformation((HANDLE)*s, HANDLE_FLAG_INHERIT, 0);
    if (ioctlsocket(*s, (long)FIONBIO, &on) == 0) return 1;
    closesocket(*s);
    return 0;
}

static int ssp_try_later(void) {
    int error = WSAGetLastError();
    return error == WSAEWOULDBLOCK || error == WSAENOTCONN;
}

static double ssp_now(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart / (double)rate.QuadPart;
}

static const char *ssp_program(void) {
    static char path[MAX_PATH];
    const char *slash = GetModuleFileNameA(NULL, path, MAX_PATH - 1) ? strrchr(path, '\\') : NULL;
    return slash ? slash + 1 : "";
}

static void ssp_close(ssp_socket s) { closesocket(s); }
static void ssp_sleep_1ms(void) { Sleep(1); }

#else
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

typedef int ssp_socket;
typedef size_t ssp_size;
#ifdef MSG_NOSIGNAL
#define SSP_SEND_FLAGS MSG_NOSIGNAL
#else
#define SSP_SEND_FLAGS 0
#endif

static int ssp_open(ssp_socket *s) {
    if ((*s = socket(AF_INET, SOCK_STREAM, 0)) < 0) return 0;
#ifdef SO_NOSIGPIPE
    int on = 1;
    setsockopt(*s, SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on);
#endif
    if (fcntl(*s, F_SETFD, FD_CLOEXEC) == 0 && fcntl(*s, F_SETFL, O_NONBLOCK) == 0) return 1;
    close(*s);
    return 0;
}

static int ssp_try_later(void) { return errno == EAGAIN || errno == EINTR || errno == EINPROGRESS || errno == ENOTCONN; }

static double ssp_now(void) {
#ifdef CLOCK_MONOTONIC
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec + (double)t.tv_nsec / 1e9;
#else /* -std=c99 hides that clock, unless _POSIX_C_SOURCE is defined */
    struct timeval t;
    gettimeofday(&t, NULL);
    return (double)t.tv_sec + (double)t.tv_usec / 1e6;
#endif
}

#ifdef __cplusplus
extern "C" char *__progname;
#else
extern char *__progname;
#endif
static const char *ssp_program(void) { return __progname; }
static void ssp_close(ssp_socket s) { close(s); }
static void ssp_sleep_1ms(void) { poll(NULL, 0, 1); }
#endif

/* ---- State ---- */

#define SSP_EXCHANGE_EVERY 0.02
#define SSP_DIAL_EVERY 0.5
#define SSP_LONG_FRAME 0.05 /* is sent at once, since a crash may follow */
#define SSP_OFF 1e9

enum {
    SSP_MAX_LINE = 1024,
    SSP_MAX_TEXT = 1000,
    SSP_MAX_EDITS = 256,
    /* As bytes pile up for a scope that is not reading, the probe first drops
     * frames and marks, then stops taking commands, which need answers, and at
     * last hangs up, since it may not leave out a change of setting. */
    SSP_FRAME_LIMIT = 65536,
    SSP_ANSWER_LIMIT = 2 * 65536,
    SSP_HARD_LIMIT = 3 * 65536,
    /* Indices of ssp_keys. Those before the load's are settings. */
    SSP_SPEED = 4,
    SSP_LOAD = 5
};

/* On the wire, 1 is written as unit, and a guard's 0 is off. */
static const struct {
    const char *name;
    double unit, least, most;
    int guard;
} ssp_keys[] = {
    {"step", 1e9, 1e-4, 1, 0},
    {"max-frame", 1e9, 0, 604800, 1},
    {"max-accum", 1e9, 0, 604800, 1},
    {"max-steps", 1, 0, SSP_OFF, 1},
    {"speed", 1, 0.01, 100, 0},
    {"", 1e9, 0, 60, 0},
};

static struct {
    int started, port; /* port is 0 when no scope is wanted */
    int open, made;    /* there is a socket; it has taken a byte */
    ssp_socket socket;
    double dialled, exchanged;

    char out[SSP_HARD_LIMIT + 2 * SSP_MAX_LINE], in[SSP_MAX_LINE];
    size_t out_size, in_size;
    long long lost;

    struct {
        int known;
        double value, passed, returned; /* as the scope was told; to and by the last tune */
    } settings[SSP_LOAD];
    struct {
        int key;
        double value;                  /* negative when refused */
    } edits[2 * SSP_MAX_EDITS]; /* heard, and waiting for the frame's end; one read may pass the limit */
    int edit_count;
    double resume_speed; /* the speed before the scope's pause, or 0 */

    double step_cost, draw_cost, stall, next_stall;
    long long steps;
    double steps_began;
} ssp;

/* ---- Numbers and text. Only integers go through printf, since a locale may change the decimal point. ---- */

static long long ssp_whole(double value, double unit) {
    if (!(value > -SSP_OFF && value < SSP_OFF)) return 0; /* NaN too */
    return (long long)(value * unit + (value < 0 ? -0.5 : 0.5));
}

/* Speed is in billionths. */
static long long ssp_to_wire(int key, double value) {
    return ssp_whole(value, key == SSP_SPEED ? 1e9 : ssp_keys[key].unit);
}

/* Returns -1 for a field that is no number, or is out of range. */
static double ssp_from_wire(int key, const char *text) {
    double value = 0, unit = ssp_keys[key].unit;
    int digits = 0, point = 0;
    for (; *text && *text != ' '; text++) {
        if (*text == '.' && key == SSP_SPEED && !point) {
            point = 1;
        } else if (*text < '0' || *text > '9') {
            return -1;
        } else if (digits++, unit < 1e15) {
            value = value * 10 + (*text - '0');
            if (point) unit *= 10;
        }
    }
    if (!digits) return -1;
    value /= unit;
    if (value == 0 && ssp_keys[key].guard) return SSP_OFF;
    if (value == 0 && key == SSP_SPEED) return 0;
    return value >= ssp_keys[key].least && value <= ssp_keys[key].most ? value : -1;
}

/* Returns the length of the UTF-8 character at c, or 0 when it is not one. */
static size_t ssp_char_size(const unsigned char *c) {
    size_t size = c[0] < 0x80 ? 1 : c[0] < 0xC2 ? 0 : c[0] < 0xE0 ? 2 : c[0] < 0xF0 ? 3 : c[0] < 0xF5 ? 4 : 0;
    for (size_t i = 1; i < size; i++)
        if ((c[i] & 0xC0) != 0x80) return 0;
    if ((c[0] == 0xE0 && c[1] < 0xA0) || (c[0] == 0xF0 && c[1] < 0x90)) return 0; /* overlong */
    if ((c[0] == 0xED && c[1] > 0x9F) || (c[0] == 0xF4 && c[1] > 0x8F)) return 0; /* not in Unicode */
    return size;
}

/* Returns what follows a field and its space, or NULL when text starts with another field. */
static const char *ssp_after(const char *text, const char *field) {
    size_t size = strlen(field);
    if (!text || strncmp(text, field, size) != 0) return NULL;
    return text[size] == ' ' ? text + size + 1 : text[size] ? NULL : text + size;
}

/* ---- To the scope ---- */

static void ssp_add_edit(int key, double value) {
    ssp.edits[ssp.edit_count].key = key;
    ssp.edits[ssp.edit_count++].value = value;
}

/* Ends what must not outlive the scope: its load and its pause. */
static void ssp_hang_up(void) {
    ssp_close(ssp.socket);
    ssp.open = ssp.made = ssp.edit_count = 0;
    ssp.out_size = ssp.in_size = 0;
    ssp.lost = 0;
    ssp.step_cost = ssp.draw_cost = ssp.stall = ssp.next_stall = 0;
    if (ssp.resume_speed != 0) ssp_add_edit(SSP_SPEED, ssp.resume_speed);
}

static void ssp_report_lost(void) {
    if (ssp.lost) ssp.out_size += (size_t)snprintf(ssp.out + ssp.out_size, 32, "lost %lld\n", ssp.lost);
    ssp.lost = 0;
}

static void ssp_queue(const char *line) {
    size_t size = strlen(line);
    if (ssp.out_size > SSP_HARD_LIMIT) ssp_hang_up();
    if (!ssp.open) return;
    ssp_report_lost();
    memcpy(ssp.out + ssp.out_size, line, size);
    ssp.out_size += size;
    ssp.out[ssp.out_size++] = '\n';
}

/* Queues prefix and text as one short line of valid UTF-8. */
static void ssp_queue_text(const char *prefix, const char *text) {
    char line[SSP_MAX_LINE];
    size_t at = (size_t)snprintf(line, sizeof line, "%s", prefix), end = at + SSP_MAX_TEXT;
    for (const unsigned char *c = (const unsigned char *)text; *c && at < end;) {
        size_t size = ssp_char_size(c);
        if (size == 0 || *c < ' ' || *c == 0x7F) {
            line[at++] = size ? ' ' : '?';
            c++;
        } else {
            while (size--) line[at++] = (char)*c++;
        }
    }
    line[at] = 0;
    ssp_queue(line);
}

static void ssp_has(int key) {
    char line[64];
    const char *name = ssp_keys[key].name;
    long long n = ssp_to_wire(key, ssp.settings[key].value);
    if (key != SSP_SPEED) {
        snprintf(line, sizeof line, "has %s %lld", name, n);
    } else {
        int size = snprintf(line, sizeof line, "has %s %s%lld.%09lld", name, n < 0 ? "-" : "", llabs(n) / 1000000000, llabs(n) % 1000000000);
        while (line[size - 1] == '0') size--;
        line[line[size - 1] == '.' ? size - 1 : size] = 0;
    }
    ssp_queue(line);
}

static void ssp_send(void) {
    if (ssp.out_size < SSP_FRAME_LIMIT) ssp_report_lost();
    if (ssp.out_size == 0) return;
    long sent = (long)send(ssp.socket, ssp.out, (ssp_size)ssp.out_size, SSP_SEND_FLAGS);
    if (sent > 0) {
        ssp.made = 1;
        ssp.out_size -= (size_t)sent;
        memmove(ssp.out, ssp.out + sent, ssp.out_size);
    } else if (!ssp_try_later() || (!ssp.made && ssp_now() - ssp.dialled > SSP_DIAL_EVERY)) {
        ssp_hang_up();
    }
}

/* ---- Settings ---- */

/* Takes a value from the game. */
static void ssp_change(int key, double value) {
    int news = !ssp.settings[key].known || ssp_to_wire(key, value) != ssp_to_wire(key, ssp.settings[key].value);
    ssp.settings[key].known = 1;
    ssp.settings[key].value = value;
    if (!news) return;
    if (key == SSP_SPEED) ssp.resume_speed = 0;
    ssp_has(key);
}

/* Answers every edit, even a refused one. */
static void ssp_apply_edits(void) {
    for (int i = 0; i < ssp.edit_count; i++) {
        int key = ssp.edits[i].key;
        double old = ssp.settings[key].value, value = ssp.edits[i].value < 0 ? old : ssp.edits[i].value;
        if (key == SSP_SPEED && value != old) ssp.resume_speed = value == 0 ? old : 0;
        ssp.settings[key].value = value;
        ssp_has(key);
    }
    ssp.edit_count = 0;
}

/* ---- From the scope ---- */

static void ssp_set_load(double *load, const char *text) {
    double time = text ? ssp_from_wire(SSP_LOAD, text) : -1;
    if (time >= 0) *load = time;
    if (time == 0 && load == &ssp.next_stall) ssp.stall = 0;
}

/* A change of load acts at once. An edit waits for the steps to end, since this
 * frame must be reported under the settings it ran on. */
static void ssp_obey(const char *line) {
    const char *set = ssp_after(line, "set");
    ssp_set_load(&ssp.next_stall, ssp_after(line, "stall"));
    ssp_set_load(&ssp.step_cost, ssp_after(set, "step-cost"));
    ssp_set_load(&ssp.draw_cost, ssp_after(set, "draw-cost"));
    for (int key = 0; key < SSP_LOAD; key++) {
        const char *text = ssp_after(set, ssp_keys[key].name);
        if (text && ssp.settings[key].known) ssp_add_edit(key, ssp_from_wire(key, text));
    }
}

static void ssp_receive(void) {
    for (int reads = 0; reads < 16 && ssp.edit_count < SSP_MAX_EDITS && ssp.out_size <= SSP_ANSWER_LIMIT; reads++) {
        char data[SSP_MAX_LINE];
        long size = (long)recv(ssp.socket, data, sizeof data, 0);
        if (size == 0 || (size < 0 && !ssp_try_later())) ssp_hang_up();
        if (size <= 0) return;
        for (long i = 0; i < size; i++) {
            if (data[i] != '\n') {
                if (ssp.in_size < sizeof ssp.in) ssp.in[ssp.in_size++] = data[i];
                continue;
            }
            if (ssp.in_size < sizeof ssp.in) { /* or else it is overlong */
                ssp.in[ssp.in_size] = 0;
                ssp_obey(ssp.in);
            }
            ssp.in_size = 0;
        }
    }
}

static void ssp_exchange(void) {
    ssp.exchanged = ssp_now();
    if (ssp.open) ssp_receive();
    if (ssp.steps == 0) ssp_apply_edits();
    if (ssp.open) ssp_send();
}

/* Waits for a load, which the scope may change meanwhile. */
static void ssp_spend(const double *load) {
    if (*load == 0) return;
    for (double began = ssp_now(), now = began; now - began < *load; now = ssp_now()) {
        if (now - ssp.exchanged >= SSP_EXCHANGE_EVERY) ssp_exchange();
        else if (*load - (now - began) > 0.0025) ssp_sleep_1ms(); /* a sleep overshoots, so spin at the end */
    }
}

/* ---- Connecting ---- */

/* Lines wait in the buffer while the connection is being made. */
static void ssp_dial(void) {
    struct sockaddr_in address;
    const char *name = ssp_program();
    int on = 1;
    ssp.dialled = ssp_now();
    if (!(ssp.open = ssp_open(&ssp.socket))) return;
    setsockopt(ssp.socket, IPPROTO_TCP, TCP_NODELAY, (const char *)&on, sizeof on);
    memset(&address, 0, sizeof address);
    address.sin_family = AF_INET;
    address.sin_port = htons((unsigned short)ssp.port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    if (connect(ssp.socket, (struct sockaddr *)&address, sizeof address) != 0 && !ssp_try_later()) ssp_hang_up();

    ssp_queue_text("stepscope-probe 1 ", name && *name ? name : "game");
    for (int key = 0; key < SSP_LOAD; key++)
        if (ssp.settings[key].known) ssp_has(key);
}

static void ssp_at_exit(void) {
    ssp_report_lost();
    if (ssp.open) ssp_send();
}

/* Reports whether a scope is wanted. */
static int ssp_wanted(void) {
    if (ssp.started) return ssp.port;
    ssp.started = 1;
    const char *address = getenv("STEPSCOPE");
    if (!address || !*address) return 0;
    const char *digits = strncmp(address, "127.0.0.1:", 10) == 0 ? address + 10 : "";
    long port = digits[strspn(digits, "0123456789")] ? 0 : strtol(digits, NULL, 10);
    if (port < 1 || port > 65535) {
        fprintf(stderr, "stepscope: STEPSCOPE is \"%s\"; want 127.0.0.1:PORT\n", address);
        return 0;
    }
    ssp.port = (int)port;
    atexit(ssp_at_exit);
    ssp_dial();
    return 1;
}

/* ---- The four calls ---- */

double stepscope_tune(const char *key, double value) {
    if (!ssp_wanted()) return value;
    for (int k = 0; k < SSP_LOAD; k++) {
        if (strcmp(key, ssp_keys[k].name) != 0) continue;
        /* A game that stores an edit passes it back, perhaps through a float. */
        int echo = ssp.settings[k].returned != ssp.settings[k].passed && (float)value == (float)ssp.settings[k].returned;
        if (!ssp.settings[k].known || (value != ssp.settings[k].passed && !echo)) ssp_change(k, value);
        ssp.settings[k].passed = value;
        return ssp.settings[k].returned = ssp.settings[k].value;
    }
    return value;
}

void stepscope_step(void) {
    if (!ssp_wanted() || (ssp.steps++, !ssp.open)) return;
    double now = ssp_now();
    if (ssp.steps == 1) ssp.steps_began = now;
    if (now - ssp.exchanged >= SSP_EXCHANGE_EVERY) ssp_exchange();
    ssp_spend(&ssp.step_cost);
}

void stepscope_frame(double dt, double accumulator) {
    if (!ssp_wanted()) return;
    double now = ssp_now(), cost = ssp.steps ? now - ssp.steps_began : 0;
    for (int k = 0; k < SSP_LOAD; k++) /* a game that did not call tune in this frame ran on the old value */
        if (ssp.settings[k].value != ssp.settings[k].returned) ssp_change(k, ssp.settings[k].returned);
    if (ssp.out_size >= SSP_FRAME_LIMIT) ssp_send();
    if (ssp.out_size >= SSP_FRAME_LIMIT) {
        ssp.lost++;
    } else if (ssp.open) {
        char line[96];
        snprintf(line, sizeof line, "frame %lld %lld %lld %lld", ssp_whole(dt, 1e9), ssp.steps,
                 ssp_whole(accumulator, 1e9), ssp_whole(cost, 1e9));
        ssp_queue(line);
    }
    ssp.steps = 0;

    ssp_apply_edits();
    if (!ssp.open && now - ssp.dialled >= SSP_DIAL_EVERY) ssp_dial();
    if (dt >= SSP_LONG_FRAME || cost >= SSP_EXCHANGE_EVERY || now - ssp.exchanged >= SSP_EXCHANGE_EVERY) ssp_exchange();
    ssp_spend(&ssp.draw_cost);
    ssp.stall = ssp.next_stall;
    ssp.next_stall = 0;
    ssp_spend(&ssp.stall);
}

void stepscope_mark(const char *text) {
    if (ssp_wanted() && ssp.open && text && ssp.out_size < SSP_FRAME_LIMIT) ssp_queue_text("mark ", text);
}

#endif
