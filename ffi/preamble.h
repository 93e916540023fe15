// Likewise learns a program from a few examples, and fills a column with it.
//
// For a table in memory: `lw_session_new`, `lw_session_set_examples`, `lw_session_fill`, and read
// the `lw_cells`. For one that comes in batches: `lw_session_add_rows`, `lw_session_learn`, then
// `lw_result_check` or, faster and without marks, `lw_program_apply`. Types come first, then calls.
//
// Status   A call that can fail returns an `lw_status`. If its last argument, `error`, is not null,
//          a failure puts a message there that names the cause; free it with `lw_message_free`.
//          `out` is written only on success.
// Handles  Whatever a call gives you through a pointer to a pointer is yours, and outlives the
//          handle that it came from. Free it once, with its own `_free`. Freeing null is harmless.
// Borrows  What you pass in is read during the call and never kept, unless the call says so. A call
//          that lends you text says how long it lives.
// Structs  Start from zeros: 0 is the default of every field. Where the first field is `size`, set
//          it to the struct's `sizeof`, for an `out` too, so that a later release can add fields.
// Threads  Any handle may move between threads. Any number of calls may take it as `const` at once;
//          a call that takes it without needs it alone. A clash gives `LW_BUSY`. A call needs no
//          more than 128 KiB of stack.
// Builds   Every call exists in every build. One whose feature was left out gives `LW_UNSUPPORTED`.
//
// The library starts no thread, reads no clock or file, and prints nothing. A callback must not
// throw or `longjmp` through it.

#ifndef LIKEWISE_H
#define LIKEWISE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The number in the shared library's name. It rises only with a change that breaks the ABI.
#define LW_ABI_VERSION 0

// Initialises an `lw_text` from a string literal.
#define LW_TEXT(literal) {"" literal, sizeof(literal) - 1, LW_UTF8}

// A host without an operating system defines `LW_BARE_METAL`, and these three functions.
#ifdef LW_BARE_METAL
#ifdef __cplusplus
extern "C" {
#endif
// Gives `size` bytes at a multiple of `alignment`, which is a power of two, or null.
void *lw_host_allocate(size_t size, size_t alignment);
// Takes back what `lw_host_allocate` gave for this size and alignment.
void lw_host_free(void *memory, size_t size, size_t alignment);
// Called in place of returning `LW_PANIC`, since nothing can unwind there. It must not return.
void lw_host_fault(void);
#ifdef __cplusplus
}
#endif
#endif
