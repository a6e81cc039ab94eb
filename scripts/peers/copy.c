// Prints the milliseconds that each of 60 calls of memcpy takes to copy 24 bytes
// for each body: a previous position, a current one and a velocity.
// Usage: copy BODIES
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double now(void)
{
	struct timespec t;
	clock_gettime(CLOCK_MONOTONIC, &t);
	return t.tv_sec * 1e3 + t.tv_nsec / 1e6;
}

int main(int argc, char **argv)
{
	size_t size = argc == 2 ? 24 * strtoul(argv[1], NULL, 10) : 0;
	char *from = malloc(size), *to = malloc(size);
	if (size == 0 || !from || !to)
		return 2;
	memset(from, 1, size);
	memset(to, 2, size);

	// Through this pointer the compiler cannot leave a copy out.
	void *(*volatile copy)(void *, const void *, size_t) = memcpy;
	for (int i = 0; i < 60; i++) {
		double start = now();
		copy(to, from, size);
		printf("%f\n", now() - start);
	}
	return 0;
}
