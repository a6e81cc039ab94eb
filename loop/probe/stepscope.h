/* Stepscope's probe for C99 and C++, on POSIX and Windows. It shows a game's own
 * loop in the scope, which can then tune its guards and put it under load:
 * stepscope -- ./game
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
 * Give it a source file of its own, of these two lines. On Windows, link with ws2_32.
 *
 *     #define STEPSCOPE_IMPLEMENTATION
 *     #include "stepscope.h"
 *
 * In a file of the game's, they go before <windows.h> and after "raylib.h".
 *
 * Times are seconds. Make the calls from one thread at a time. They do nothing
 * unless the environment variable STEPSCOPE holds the scope's address, and wait for
 * the scope only under stepsim verify. A scope that goes away takes its load and its
 * pause with it, and is found again when it returns. */
#ifndef STEPSCOPE_H
#define STEPSCOPE_H
#ifdef __cplusplus
extern "C" {
#endif

/* Tells the scope that the game has a setting, and returns the value to use: the
 * scope's edit, until the game passes a new value. Call it every frame, before the
 * steps. The keys are "step", which is required, "max-frame", "max-accum",
 * "max-steps" and "speed". A guard that the scope switches off comes back as 1e9,
 * which fits an int, and a speed of 0 is a pause. */
double stepscope_tune(const char *key, double value);
/* Goes at the start of each step. It spends injected step cost. */
void stepscope_step(void);
/* Goes right after the steps, with dt before any clamp. It spends injected draw cost and stalls. */
void stepscope_frame(double dt, double accumulator);
/* Puts a label in UTF-8 on the timeline, such as a level's name. */
void stepscope_mark(const char *text);
/* Gives the scope a value of the game's, such as the player's height, to graph or for
 * stepsim verify to judge. The last call in a frame counts. There may be 100 names. */
void stepscope_watch(const char *name, double value);
/* Goes first in each frame. Under stepsim verify it waits for the scope to make up the
 * frame's time. Otherwise it returns dt. */
double stepscope_delta(double dt);
/* Goes where the game reads a key, such as "space", after stepscope_delta. Under
 * stepsim verify the scope presses the keys. Otherwise it returns down. */
int stepscope_key(const char *name, int down);

#ifdef __cplusplus
}
#endif
#endif

#if defined(STEPSCOPE_IMPLEMENTATION) && !defined(STEPSCOPE_IMPLEMENTED)
#define STEPSCOPE_IMPLEMENTED
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#ifdef RAYLIB_H /* whose Rectangle, CloseWindow, ShowCursor and PlaySound are also Windows's */
#define WIN32_LEAN_AND_MEAN
#define NOGDI
#define NOUSER
#endif
#include <winsock2.h>
#ifdef _MSC_VER
#pragma comment(lib, "ws2_32")
#endif
typedef SOCKET ssp_socket; /* ssp, for Stepscope probe, starts each private name */

static int ssp_open(ssp_socket *s, int blocking) {
    static WSADATA winsock;
    u_long on = !blocking;
    if (!winsock.wVersion && WSAStartup(MAKEWORD(2, 2), &winsock) != 0) return 0;
    if ((*s = socket(AF_INET, SOCK_STREAM, 0)) == INVALID_SOCKET) return 0;
    SetHandleInformation((HANDLE)*s, HANDLE_FLAG_INHERIT, 0);
    ioctlsocket(*s, (long)FIONBIO, &on);
    return 1;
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
    return slash ? slash + 1 : "game";
}
static const char *ssp_variable(const char *name) { /* MSVC's /sdl refuses getenv */
    static char value[64];
    DWORD size = GetEnvironmentVariableA(name, value, sizeof value);
    return size == 0 ? NULL : size < sizeof value ? value : "too long";
}
static long ssp_process(void) { return 0; } /* nothing forks */
static long ssp_send(ssp_socket s, const char *data, size_t size) { return send(s, data, (int)size, 0); }
static int ssp_try_later(void) { return WSAGetLastError() == WSAEWOULDBLOCK || WSAGetLastError() == WSAENOTCONN; }
static void ssp_close(ssp_socket s) { closesocket(s); }
static void ssp_shut(ssp_socket s) { shutdown(s, SD_SEND); }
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
typedef int ssp_socket; /* ssp, for Stepscope probe, starts each private name */
extern char *__progname;

#ifdef __APPLE__ /* _POSIX_C_SOURCE hides the names of both its ways to stop SIGPIPE */
#define SSP_SO_NOSIGPIPE 0x1022
#define SSP_SEND_FLAGS 0
#else
#define SSP_SEND_FLAGS MSG_NOSIGNAL
#endif

static int ssp_open(ssp_socket *s, int blocking) {
    if ((*s = socket(AF_INET, SOCK_STREAM, 0)) < 0) return 0;
    fcntl(*s, F_SETFD, FD_CLOEXEC);
    if (!blocking) fcntl(*s, F_SETFL, O_NONBLOCK);
#ifdef __APPLE__
    int on = 1;
    setsockopt(*s, SOL_SOCKET, SSP_SO_NOSIGPIPE, &on, sizeof on);
#endif
    return 1;
}
static double ssp_now(void) {
#ifdef CLOCK_MONOTONIC
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec + (double)t.tv_nsec / 1e9;
#else /* -std=c99 hides that clock */
    struct timeval t;
    gettimeofday(&t, NULL);
    return (double)t.tv_sec + (double)t.tv_usec / 1e6;
#endif
}
static const char *ssp_program(void) { return __progname; }
static const char *ssp_variable(const char *name) { return getenv(name); }
static long ssp_process(void) { return (long)getpid(); }
static long ssp_send(ssp_socket s, const char *data, size_t size) { return send(s, data, size, SSP_SEND_FLAGS); }
static int ssp_try_later(void) { return errno == EAGAIN || errno == EINTR || errno == EINPROGRESS || errno == ENOTCONN; }
static void ssp_close(ssp_socket s) { close(s); }
static void ssp_shut(ssp_socket s) { shutdown(s, SHUT_WR); }
static void ssp_sleep_1ms(void) { poll(NULL, 0, 1); }
#endif

#define SSP_EXCHANGE_EVERY 0.02
#define SSP_DIAL_EVERY 0.5
#define SSP_LONGEST_SLEEP 0.017 /* that one of 1 ms may take, on Windows's default timer */
#define SSP_QUIT_WAIT 0.25      /* for a scope that takes none of the last lines */
#define SSP_OFF 1e9             /* a guard that is never reached */
#define SSP_REFUSED (-1)
#define SSP_MAX_LINE 1024
#define SSP_MAX_TEXT 1000
#define SSP_MAX_NAME 120
#define SSP_MAX_NAMES 100
#define SSP_BATCH 4096           /* unsent bytes that are sent without waiting for the time */
#define SSP_FULL ((size_t)65536) /* unsent bytes. Frames and marks stop here, and settings at twice this */
enum { SSP_SPEED = 4, SSP_KEYS, SSP_LOAD = SSP_KEYS };

static const struct {
    const char *name;
    double unit, least, most, zero; /* on the wire, 1 is written as unit, and 0 stands for zero */
} ssp_keys[] = {
    {"step", 1e9, 1e-4, 1, SSP_REFUSED},
    {"max-frame", 1e9, 0, 604800, SSP_OFF},
    {"max-accum", 1e9, 0, 604800, SSP_OFF},
    {"max-steps", 1, 0, SSP_OFF - 1, SSP_OFF},
    {"speed", 1, 0.01, 100, 0},
    {"load", 1e9, 0, 60, 0},
};

static struct ssp_setting {
    int known, owed;         /* the game has it; "has" lines yet to be written */
    double value, fallback;  /* in force; what replaces that when the scope goes away */
    double passed, returned; /* in the last call of tune */
} ssp_settings[SSP_KEYS];

struct ssp_named { /* a watched value, or a key of the keyboard */
    char name[SSP_MAX_NAME + 1];
    double value;
    int fresh; /* the scope has yet to be told */
};

static struct ssp_names {
    int count;
    struct ssp_named entries[SSP_MAX_NAMES];
} ssp_values, ssp_keyboard;

static struct {
    int started, port, steps; /* port is 0 when no scope is wanted */
    int verifying, in_frame;  /* under stepsim verify; between a frame's first call and its stepscope_frame */
    long process;             /* the one that the connection belongs to */
    double dialled, exchanged, steps_began;
    char out[2 * SSP_FULL + SSP_BATCH], in[SSP_BATCH], heard[SSP_MAX_LINE];
} ssp;

static struct {     /* all zero between connections, so injected load ends with one */
    int open, made; /* there is a socket; it has taken a byte */
    ssp_socket socket;
    size_t out, in, heard, taken; /* bytes in those buffers; of in, those that have been heard */
    double lost, step_cost, draw_cost, stall, next_stall, delta;
} ssp_conn;

#define SSP_WRITE(...) (ssp_conn.out += (size_t)snprintf(ssp.out + ssp_conn.out, SSP_MAX_LINE, __VA_ARGS__))

/* Returns how much of a text fits, with no half character. */
static size_t ssp_fit(const char *text, size_t most) {
    size_t size = strlen(text);
    if (size > most)
        for (size = most; size > 0 && (text[size] & 0xC0) == 0x80;) size--;
    return size;
}

static void ssp_write_text(const char *prefix, const char *text) {
    size_t size = ssp_fit(text, SSP_MAX_TEXT);
    SSP_WRITE("%s ", prefix);
    for (; size > 0; size--, text++) ssp.out[ssp_conn.out++] = (char)((unsigned char)*text < ' ' ? ' ' : *text);
    SSP_WRITE("\n");
}

/* Writes a line's start, and a number with a point whatever the locale. */
static void ssp_write_decimal(const char *prefix, int digits, double value) {
    char *start = ssp.out + ssp_conn.out, *comma;
    if (value == value) SSP_WRITE("%s %.*g", prefix, digits, value);
    else SSP_WRITE("%s nan", prefix);
    if ((comma = strchr(start, ',')) != NULL) *comma = '.';
}

/* Adds a name that is new, and returns NULL if there is no room. */
static struct ssp_named *ssp_find(struct ssp_names *names, const char *name, size_t size) {
    struct ssp_named *entry = names->entries;
    for (; entry < names->entries + names->count; entry++)
        if (strncmp(entry->name, name, size) == 0 && entry->name[size] == 0) return entry;
    if (names->count == SSP_MAX_NAMES) return NULL;
    names->count++;
    memset(entry, 0, sizeof *entry);
    memcpy(entry->name, name, size);
    entry->fresh = 1;
    return entry;
}

static void ssp_write_values(void) {
    for (struct ssp_named *v = ssp_values.entries; v < ssp_values.entries + ssp_values.count; v++) {
        if (v->fresh && ssp_conn.open && ssp_conn.out < SSP_FULL) {
            ssp_write_decimal("watch", 17, v->value);
            ssp_write_text("", v->name);
        }
        v->fresh = 0;
    }
}

/* Values that came after the last stepscope_frame, as it was drawn, are still that frame's. */
static void ssp_begin_frame(void) {
    if (!ssp.in_frame && !ssp.verifying) ssp_write_values();
    ssp.in_frame = 1;
}

static void ssp_tell(int k) {
    struct ssp_setting *s = &ssp_settings[k];
    for (; ssp_conn.open && s->known && s->owed > 0 && ssp_conn.out < 2 * SSP_FULL; s->owed--) {
        int off = ssp_keys[k].zero == SSP_OFF && s->value > ssp_keys[k].most;
        if (k == SSP_SPEED) ssp_write_decimal("has speed", 9, s->value);
        else SSP_WRITE("has %s %.0f", ssp_keys[k].name, off ? 0 : s->value * ssp_keys[k].unit);
        SSP_WRITE("\n");
    }
}

static void ssp_tell_all(void) {
    for (int k = 0; k < SSP_KEYS; k++) ssp_tell(k);
}

static void ssp_change(int k, double value) {
    struct ssp_setting *s = &ssp_settings[k];
    if (s->known && value == s->value) return;
    s->known = 1;
    s->value = s->fallback = value;
    if (s->owed == 0) s->owed = 1;
    ssp_tell(k);
}

/* Reads a field into *value, unless it is no number or is out of range. strtod would obey the locale. */
static int ssp_parse(int k, const char *text, double *value) {
    double number = 0, unit = ssp_keys[k].unit;
    int digits = 0, point = 0;
    if (!text) return 0;
    for (; *text && *text != ' '; text++) {
        if (*text == '.' && k == SSP_SPEED && !point++) continue;
        if (*text < '0' || *text > '9') return 0;
        number = number * 10 + (*text - '0');
        unit *= point ? 10 : 1;
        digits++;
    }
    number /= unit;
    if (number == 0) number = ssp_keys[k].zero;
    else if (!(number >= ssp_keys[k].least && number <= ssp_keys[k].most)) return 0;
    if (!digits || number == SSP_REFUSED) return 0;
    *value = number;
    return 1;
}

/* Returns what follows a field, or NULL when text starts with another. */
static const char *ssp_after(const char *text, const char *field) {
    size_t size = strlen(field);
    if (!text || strncmp(text, field, size) != 0) return NULL;
    return text[size] == ' ' ? text + size + 1 : text[size] ? NULL : "";
}

static void ssp_obey(const char *line) {
    const char *set = ssp_after(line, "set"), *name = ssp_after(line, "key");
    size_t size = name ? strcspn(name, " ") : 0;
    struct ssp_named *key = size > 0 && size <= SSP_MAX_NAME ? ssp_find(&ssp_keyboard, name, size) : NULL;
    if (key) key->value = name[size] && ssp_after(name + size + 1, "1");
    ssp_parse(SSP_LOAD, ssp_after(line, "delta"), &ssp_conn.delta);
    int stall = ssp_parse(SSP_LOAD, ssp_after(line, "stall"), &ssp_conn.next_stall);
    if (stall && ssp_conn.next_stall == 0) ssp_conn.stall = 0;
    ssp_parse(SSP_LOAD, ssp_after(set, "step-cost"), &ssp_conn.step_cost);
    ssp_parse(SSP_LOAD, ssp_after(set, "draw-cost"), &ssp_conn.draw_cost);
    for (int k = 0; k < SSP_KEYS; k++) {
        struct ssp_setting *s = &ssp_settings[k];
        const char *text = ssp_after(set, ssp_keys[k].name);
        if (!text || !s->known) continue;
        if (ssp_parse(k, text, &s->value) && s->value != 0) s->fallback = s->value;
        s->owed++;
    }
}

static void ssp_hang_up(void) {
    if (ssp_conn.open) ssp_close(ssp_conn.socket);
    memset(&ssp_conn, 0, sizeof ssp_conn);
    ssp_keyboard.count = 0;
    for (int k = 0; k < SSP_KEYS; k++) {
        ssp_settings[k].value = ssp_settings[k].fallback;
        ssp_settings[k].owed = 1;
    }
}

static void ssp_receive(void) {
    long size = recv(ssp_conn.socket, ssp.in, sizeof ssp.in, 0);
    if (size == 0 || (size < 0 && !ssp_try_later())) ssp_hang_up();
    ssp_conn.in = size > 0 ? (size_t)size : 0;
    ssp_conn.taken = 0;
}

static void ssp_hear_byte(void) {
    char byte = ssp.in[ssp_conn.taken++];
    int overlong = ssp_conn.heard == SSP_MAX_LINE;
    if (!overlong) ssp.heard[ssp_conn.heard++] = (char)(byte == '\n' ? 0 : byte);
    if (byte != '\n') return;
    if (!overlong) ssp_obey(ssp.heard);
    ssp_conn.heard = 0;
}

/* Returns whether the socket took anything. */
static int ssp_send_lines(void) {
    if (ssp_conn.out == 0) return 0;
    long size = ssp_send(ssp_conn.socket, ssp.out, ssp_conn.out);
    if (size > 0) {
        ssp_conn.made = 1;
        ssp_conn.out -= (size_t)size;
        memmove(ssp.out, ssp.out + size, ssp_conn.out);
    } else if (!ssp_try_later()) {
        ssp_hang_up();
    }
    return size > 0;
}

static void ssp_exchange(void) {
    if (ssp_conn.open && ssp.process != ssp_process()) ssp_hang_up(); /* after a fork, the lines are the parent's to send */
    if (!ssp_conn.open) return;
    ssp.exchanged = ssp_now();
    if (!ssp.verifying) /* or else only stepscope_delta reads, since later keys are for later frames */
        for (ssp_receive(); ssp_conn.taken < ssp_conn.in;) ssp_hear_byte();
    if (ssp.steps == 0) ssp_tell_all(); /* or else answers wait, since this frame runs on the old settings */
    ssp_send_lines();
}

static void ssp_quit(void) {
    if (!ssp_conn.open || ssp.process != ssp_process()) return;
    ssp_write_values();
    if (ssp_conn.lost > 0) SSP_WRITE("lost %.0f\n", ssp_conn.lost);
    SSP_WRITE("bye\n");
    for (double sent = ssp_now(); ssp_conn.out > 0;) {
        if (ssp_send_lines()) sent = ssp_now();
        else if (ssp_conn.made && ssp_now() - sent < SSP_QUIT_WAIT) ssp_sleep_1ms();
        else break;
    }
    if (ssp_conn.open) ssp_shut(ssp_conn.socket); /* which a child that the game forked cannot keep open */
}

/* Lines wait in ssp.out while the connection is being made. */
static void ssp_dial(void) {
    static struct sockaddr_in address;
    int on = 1;
    ssp_hang_up();
    ssp.dialled = ssp_now();
    ssp.process = ssp_process();
    if ((ssp_conn.open = ssp_open(&ssp_conn.socket, ssp.verifying)) == 0) return;
    ssp_write_text("stepscope-probe 1", ssp_program());
    SSP_WRITE("about language c\n");
    ssp_tell_all();
    setsockopt(ssp_conn.socket, IPPROTO_TCP, TCP_NODELAY, (const char *)&on, sizeof on);
    address.sin_family = AF_INET;
    address.sin_port = htons((unsigned short)ssp.port);
    address.sin_addr.s_addr = htonl(0x7F000001);
    if (connect(ssp_conn.socket, (struct sockaddr *)&address, sizeof address) != 0 && !ssp_try_later()) ssp_hang_up();
}

/* Waits out a load, which the scope may change meanwhile. */
static void ssp_spend(const double *load) {
    if (*load == 0) return;
    double began = ssp_now(), now;
    while ((now = ssp_now()) - began < *load) {
        if (now - ssp.exchanged >= SSP_EXCHANGE_EVERY) ssp_exchange();
        else if (*load - (now - began) > SSP_LONGEST_SLEEP) ssp_sleep_1ms(); /* the end is spun */
    }
}

static int ssp_wanted(void) {
    if (ssp.started) return ssp.port;
    ssp.started = 1;
    const char *address = ssp_variable("STEPSCOPE");
    if (!address || !*address) return 0;
    const char *digits = strncmp(address, "127.0.0.1:", 10) == 0 ? address + 10 : "";
    long port = digits[strspn(digits, "0123456789")] ? 0 : strtol(digits, NULL, 10);
    if (port < 1 || port > 65535) {
        fprintf(stderr, "stepscope: STEPSCOPE is \"%s\"; want 127.0.0.1:PORT\n", address);
        return 0;
    }
    ssp.port = (int)port;
    const char *verify = ssp_variable("STEPSCOPE_VERIFY");
    ssp.verifying = verify && *verify;
    atexit(ssp_quit);
    ssp_dial();
    return 1;
}

double stepscope_tune(const char *key, double value) {
    if (!ssp_wanted()) return value;
    ssp_begin_frame();
    for (int k = 0; k < SSP_KEYS; k++) {
        struct ssp_setting *s = &ssp_settings[k];
        if (strcmp(key, ssp_keys[k].name) != 0) continue;
        /* A game that stores an edit passes it back, perhaps through a float. */
        int echo = s->returned != s->passed && (float)value == (float)s->returned;
        if (!s->known || (value != s->passed && !echo)) ssp_change(k, value);
        s->passed = value;
        return s->returned = s->value;
    }
    return value;
}

void stepscope_step(void) {
    if (!ssp_wanted() || !ssp_conn.open) return;
    ssp_begin_frame();
    ssp.steps++;
    if (ssp_now() - ssp.exchanged >= SSP_EXCHANGE_EVERY) ssp_exchange();
    if (ssp.steps == 1) ssp.steps_began = ssp_now();
    ssp_spend(&ssp_conn.step_cost);
}

void stepscope_frame(double dt, double accumulator) {
    if (!ssp_wanted()) return;
    double now = ssp_now(), cost = ssp.steps ? now - ssp.steps_began : 0;
    for (int k = 0; k < SSP_KEYS; k++) /* takes back an edit that no call of tune fetched */
        if (ssp_settings[k].owed == 0) ssp_change(k, ssp_settings[k].returned);
    if (ssp_conn.out >= SSP_FULL) {
        ssp_conn.lost++;
    } else if (ssp_conn.lost > 0) {
        SSP_WRITE("lost %.0f\n", ssp_conn.lost + 1); /* this frame too, since settings may be owed before the next */
        ssp_conn.lost = 0;
    } else if (ssp_conn.open) {
        SSP_WRITE("frame %.0f %d %.0f %.0f\n", dt * 1e9, ssp.steps, accumulator * 1e9, cost * 1e9);
    }
    ssp.steps = ssp.in_frame = 0;
    if (!ssp.verifying) ssp_write_values();
    ssp_tell_all();

    if (!ssp_conn.made && now - ssp.dialled >= SSP_DIAL_EVERY) ssp_dial();
    int due = dt >= SSP_EXCHANGE_EVERY || cost >= SSP_EXCHANGE_EVERY || now - ssp.exchanged >= SSP_EXCHANGE_EVERY;
    if (due || (ssp_conn.lost == 0 && ssp_conn.out >= SSP_BATCH)) ssp_exchange();
    ssp_spend(&ssp_conn.draw_cost);
    ssp_conn.stall = ssp_conn.next_stall;
    ssp_conn.next_stall = 0;
    ssp_spend(&ssp_conn.stall);
}

void stepscope_mark(const char *text) {
    if (ssp_wanted() && ssp_conn.open && ssp_conn.out < SSP_FULL && text) ssp_write_text("mark", text);
}

void stepscope_watch(const char *name, double value) {
    struct ssp_named *v = ssp_wanted() && name ? ssp_find(&ssp_values, name, ssp_fit(name, SSP_MAX_NAME)) : NULL;
    if (!v) return;
    v->value = value;
    v->fresh = 1;
}

double stepscope_delta(double dt) {
    if (!ssp_wanted()) return dt;
    ssp_begin_frame();
    if (!ssp.verifying) return dt;
    if (ssp_conn.out >= SSP_BATCH) ssp_send_lines(); /* which leaves room for every value */
    if (!ssp_conn.open) return dt;
    ssp_write_values();
    SSP_WRITE("ready\n");
    while (ssp_conn.out > 0) ssp_send_lines();
    for (ssp_conn.delta = -1; ssp_conn.open && ssp_conn.delta < 0;) {
        if (ssp_conn.taken < ssp_conn.in) ssp_hear_byte();
        else ssp_receive();
    }
    return ssp_conn.open ? ssp_conn.delta : dt;
}

int stepscope_key(const char *name, int down) {
    if (!ssp_wanted() || !ssp.verifying || !ssp_conn.open || !name) return down;
    struct ssp_named *key = ssp_find(&ssp_keyboard, name, ssp_fit(name, SSP_MAX_NAME));
    if (!key) return 0;
    if (key->fresh && ssp_conn.out < SSP_FULL) ssp_write_text("reads", key->name);
    key->fresh = 0;
    return key->value != 0;
}
#endif
