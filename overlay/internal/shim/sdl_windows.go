package shim

// On Windows, SDL is the static one that the ImGui binding ships, and the program
// needs no DLL but the system's. That SDL imports three functions from a newer C
// runtime than mingw's, which has them only as plain functions.

/*
#cgo LDFLAGS: -static -lSDL2 -lsetupapi -lwinmm -limm32 -lversion -lole32 -loleaut32 -lgdi32 -luuid
#include <stdio.h>

static int is_blank(int c) { return c == ' ' || c == '\t'; }

__attribute__((selectany)) void *__imp_ftello64 = ftello64;
__attribute__((selectany)) void *__imp_fseeko64 = fseeko64;
__attribute__((selectany)) void *__imp_isblank = is_blank;
*/
import "C"
