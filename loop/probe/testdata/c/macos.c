/* Imitates macOS, where _POSIX_C_SOURCE hides MSG_NOSIGNAL. */
#define _POSIX_C_SOURCE 200112L
#include <sys/socket.h>
#undef MSG_NOSIGNAL
#define MSG_NOSIGNAL undeclared
#define __APPLE__ 1

#define STEPSCOPE_IMPLEMENTATION
#include "../../stepscope.h"
