#include "draw.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const uint8_t *next, *end;
static void *drawn[512];
static size_t drawn_count;

static const char *const WORDS[] = {
    "Ada Lovelace",
    "Alan Turing",
    "Zoë Ng",
    "Lovelace",
    "Turing",
    "",
    "12",
    "24",
    "-7.5",
    "2024-02-29",
    "[3,1,2]",
    "[1,2,3]",
    "sheet",
    "deepcoder",
    "robustfill",
    "smt",
    "de-CH",
    "x0",
    "(sort x0)",
    "(match x0 surname 1)",
    "=UPPER(A2)",
    "(fragment smt (+ ? 1))",
    "(synth-fun f ((x Int)) Int ((S Int (x 1 (+ S S))))) (constraint (= (f 2) 5))",
    "(likewise 1) (language sheet) (inputs 1) (output \"\") (blank-rows filled) (program x0)"};

void draw_from(const uint8_t *bytes, size_t count) {
    next = bytes;
    end = bytes + count;
}

bool has_bytes(void) { return next < end; }

void free_drawn(void) {
    while (drawn_count > 0) free(drawn[--drawn_count]);
}

unsigned below(unsigned limit) { return has_bytes() ? *next++ % limit : 0; }

bool rarely(void) { return below(32) == 31; }

uint64_t number(void) {
    static const uint64_t extremes[] = {UINT64_MAX, INT64_MAX, UINT32_MAX, INT32_MAX, 1 << 20};
    return rarely() ? extremes[below(COUNT(extremes))] : below(4);
}

uint32_t variant(unsigned count) { return rarely() ? (uint32_t)number() + count : below(count); }

size_t stated(size_t size) { return rarely() ? below((unsigned)size) : size; }

void *room(size_t bytes) {
    if (drawn_count == COUNT(drawn)) abort();
    // NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): null will do for no bytes.
    return drawn[drawn_count++] = calloc(bytes, 1);
}

static void *noise(size_t count) {
    uint8_t *bytes = room(count);
    for (size_t at = 0; at < count; at++) bytes[at] = (uint8_t)below(256);
    return bytes;
}

lw_text text(void) {
    if (rarely()) return (lw_text){NULL, (size_t)number(), variant(2)};
    if (below(8) == 7) {
        size_t length = below(32), is_wide = below(2);
        return (lw_text){noise(length << is_wide), length, (lw_encoding)is_wide};
    }
    const char *word = WORDS[below(COUNT(WORDS))];
    return (lw_text){memcpy(room(strlen(word)), word, strlen(word)), strlen(word), LW_UTF8};
}

const lw_text *texts(size_t count) {
    lw_text *all = room(count * sizeof *all);
    for (size_t at = 0; at < count; at++) all[at] = text();
    return rarely() ? NULL : all;
}

static double real(void) {
    static const double reals[] = {0, 12, 45000.5, -1e308, NAN, INFINITY};
    return reals[below(COUNT(reals))];
}

lw_cell cell(void) {
    lw_cell drawn = {.text = text()};
    drawn.kind = variant(7);
    drawn.number = real();
    return drawn;
}

// Offsets that mostly rise.
static uint64_t offset(uint64_t last) { return rarely() ? number() : last + below(6); }

static void lay_out(lw_column *column) {
    size_t length = column->length;
    switch (below(6)) {
    case 3: {
        uint32_t *offsets = room((length + 1) * sizeof *offsets);
        for (size_t at = 0; at <= length; at++) offsets[at] = offset(at ? offsets[at - 1] : 0);
        column->offsets = offsets;
        column->buffer = text();
        break;
    }
    case 4: {
        uint64_t *offsets = room((length + 1) * sizeof *offsets);
        for (size_t at = 0; at <= length; at++) offsets[at] = offset(at ? offsets[at - 1] : 0);
        column->wide_offsets = offsets;
        column->buffer = text();
        break;
    }
    case 5: {
        uint32_t *views = room(16 * length);
        for (size_t at = 0; at < 4 * length; at++) views[at] = at % 4 ? number() : below(20);
        column->views = views;
        column->view_buffer_count = below(3);
        column->view_buffers = texts(column->view_buffer_count);
        break;
    }
    default:
        column->texts = texts(length);
    }
}

static lw_column described(size_t length) {
    lw_column column = {.length = rarely() ? below(8) : length};
    lay_out(&column);
    if (rarely()) lay_out(&column);
    if (below(4) == 3) {
        column.validity_offset = below(20);
        column.validity = noise((column.validity_offset + column.length + 7) / 8);
    }
    if (below(4) == 3) {
        uint8_t *kinds = room(column.length);
        double *numbers = room(column.length * sizeof *numbers);
        for (size_t at = 0; at < column.length; at++) {
            kinds[at] = (uint8_t)variant(7);
            numbers[at] = real();
        }
        column.kinds = kinds;
        column.numbers = rarely() ? NULL : numbers;
    }
    return column;
}

const lw_column *column(size_t length) {
    lw_column *column = room(sizeof *column);
    *column = described(length);
    return rarely() ? NULL : column;
}

static const uint64_t *numbers(size_t count) {
    uint64_t *all = room(count * sizeof *all);
    for (size_t at = 0; at < count; at++) all[at] = number();
    return all;
}

const lw_batch *batch(void) {
    lw_batch *rows = room(sizeof *rows);
    rows->size = stated(sizeof *rows);
    rows->length = (below(8) + 3) % 8;
    rows->column_count = below(4) == 3 ? below(4) : 1;
    lw_column *columns = room(rows->column_count * sizeof *columns);
    for (size_t at = 0; at < rows->column_count; at++) columns[at] = described(rows->length);
    rows->columns = rarely() ? NULL : columns;
    rows->first_position = number();
    if (below(8) == 7) rows->positions = numbers(rows->length);
    if (below(8) == 7) rows->ids = numbers(rows->length);
    return rarely() ? NULL : rows;
}
