// What the C tests share. Each test is a program that prints its first failure and exits.
#ifndef CHECK_H
#define CHECK_H

#include <likewise.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

// A column of the texts in an array.
#define COLUMN(array) ((lw_column){.length = COUNT(array), .texts = (array)})

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)

// The call, given all its arguments but `error`, succeeds.
#define OK(call, ...) FAILS(LW_OK, "", call, __VA_ARGS__)

// The call fails with this status, and a message with this code.
#define FAILS(status, code, call, ...)                                                             \
    do {                                                                                           \
        lw_message *error_ = NULL;                                                                 \
        lw_status status_ = call(__VA_ARGS__, &error_);                                            \
        check(is_outcome(status_, error_, status, code), #call, __FILE__, __LINE__);               \
        lw_message_free(error_);                                                                   \
    } while (0)

static inline void check(bool holds, const char *what, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
    exit(EXIT_FAILURE);
}

static inline lw_text text_of(const char *string) {
    return (lw_text){string, strlen(string), LW_UTF8};
}

static inline bool is(lw_text text, const char *expected) {
    return text.length == strlen(expected) && memcmp(text.data, expected, text.length) == 0;
}

static inline bool is_outcome(lw_status status, const lw_message *error, lw_status expected,
                              const char *code) {
    if (status == expected && (error ? is(error->code, code) : status == LW_OK)) return true;
    fprintf(stderr, "status %u: %s\n", (unsigned)status, error ? error->text.data : "no message");
    return false;
}

static inline lw_batch batch_of(const lw_column *column) {
    return (lw_batch){
        .size = sizeof(lw_batch), .length = column->length, .columns = column, .column_count = 1};
}

// Whether the cells are these, each followed by a bar. `#` stands for an error cell.
static inline bool cells_are(const lw_cells *cells, const char *expected) {
    char found[1024] = "";
    lw_cell cell;
    for (size_t row = 0; lw_cells_get(cells, row, &cell, NULL) == LW_OK; row++) {
        lw_text text = cell.kind == LW_KIND_ERROR ? text_of("#") : cell.text;
        size_t used = strlen(found);
        snprintf(found + used, sizeof found - used, "%.*s|", (int)text.length, text.data);
    }
    if (strcmp(found, expected) != 0) fprintf(stderr, "the cells are %s\n", found);
    return strcmp(found, expected) == 0;
}

// A session whose examples show the last word of a name.
static inline lw_session *surname_session(void) {
    lw_text names[] = {LW_TEXT("Ada Lovelace"), LW_TEXT("Alan M. Turing"), LW_TEXT("Kurt Gödel")};
    lw_text surnames[] = {LW_TEXT("Lovelace"), LW_TEXT("Turing"), LW_TEXT("Gödel")};
    lw_batch rows = batch_of(&COLUMN(names));
    lw_session *session;
    OK(lw_session_new, NULL, &session);
    OK(lw_session_set_examples, session, &rows, &COLUMN(surnames));
    return session;
}

// The program that a session learns. It frees the session.
static inline lw_program *program_of(lw_session *session) {
    lw_result *result;
    lw_program *program;
    OK(lw_session_learn, session, NULL, NULL, &result);
    lw_session_free(session);
    OK(lw_result_program, result, &program);
    lw_result_free(result);
    return program;
}

#endif
