package shim

// The binding's prebuilt ImGui archive was compiled against glibc 2.38, which
// renamed sscanf. This weak definition lets it link against older ones too.

/*
#include <stdarg.h>
#include <stdio.h>

__attribute__((weak)) int __isoc23_sscanf(const char *text, const char *format, ...) {
	va_list args;
	va_start(args, format);
	int matched = vsscanf(text, format, args);
	va_end(args);
	return matched;
}
*/
import "C"
