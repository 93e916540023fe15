// What the timed C programs share.
#ifndef TIMING_H
#define TIMING_H

#include "../tests/c/check.h"

#include <time.h>

// A file with a cell on each line.
static inline lw_column read_column(const char *path) {
    FILE *file = fopen(path, "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0);
    size_t size = (size_t)ftell(file), rows = 0;
    char *text = malloc(size);
    uint32_t *offsets = calloc(size + 1, sizeof *offsets), length = 0;
    rewind(file);
    CHECK(text && offsets && fread(text, 1, size, file) == size && fclose(file) == 0);
    for (size_t at = 0; at < size; at++) {
        if (text[at] == '\n')
            offsets[++rows] = length;
        else
            text[length++] = text[at];
    }
    return (lw_column){.length = rows, .buffer = {text, length, LW_UTF8}, .offsets = offsets};
}

static inline double milliseconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static inline void keep_best(double *best, double start) {
    double elapsed = milliseconds() - start;
    if (*best == 0 || elapsed < *best) *best = elapsed;
}

#endif
