// Arguments drawn from a fuzzer's bytes. Most are sound and some are a host's mistakes, but every
// pointer is null or has the length that is stated for it. All live until the call returns.
#ifndef DRAW_H
#define DRAW_H

#include <likewise.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

void draw_from(const uint8_t *bytes, size_t count);
bool has_bytes(void);
// Frees what was drawn for the last call.
void free_drawn(void);

// A number below `limit`. Once the bytes are gone it is 0, which is always the sound choice.
unsigned below(unsigned limit);
bool rarely(void);
// A small number, or rarely an extreme one.
uint64_t number(void);
// A value of an enum with `count` of them, or rarely none of those.
uint32_t variant(unsigned count);
// The `size` field of a struct of this size.
size_t stated(size_t size);

// Zeros, in an allocation of their own, so that the sanitizer sees a read past their end.
void *room(size_t bytes);

lw_text text(void);
const lw_text *texts(size_t count);
lw_cell cell(void);
const lw_column *column(size_t length);
const lw_batch *batch(void);

float weight(void);
lw_answer answer(void);
const lw_options *options(void);
const lw_conventions *conventions(void);
const lw_spreadsheet *spreadsheet(void);
const lw_vote_options *vote_options(void);
const lw_audit_options *audit_options(void);

#endif
