// A host's mistakes give a status and a message, and change nothing.
#include "check.h"

static lw_text names[] = {LW_TEXT("Emmy Noether"), LW_TEXT("Al Kindi")};
static lw_session *session;
static lw_program *program;
static lw_cells *cells;

#define NULL_FAILS(...) FAILS(LW_INVALID, "null-argument", __VA_ARGS__)

static void null_is_refused_or_harmless(void) {
    lw_batch rows = batch_of(&COLUMN(names));
    lw_result *result = NULL;
    NULL_FAILS(lw_session_new, NULL, NULL);
    NULL_FAILS(lw_session_learn, NULL, NULL, NULL, &result);
    NULL_FAILS(lw_session_add_rows, session, NULL);
    NULL_FAILS(lw_session_set_headers, session, NULL, 2);
    NULL_FAILS(lw_session_set_examples, session, &rows, NULL);
    NULL_FAILS(lw_session_add_proposal, session, ((lw_text){NULL, 1, LW_UTF8}));
    NULL_FAILS(lw_session_fill, session, &rows, NULL, NULL, NULL, &result);
    NULL_FAILS(lw_program_apply, NULL, &rows, cells);
    NULL_FAILS(lw_cells_marks, cells, NULL);
    rows.columns = NULL;
    NULL_FAILS(lw_program_apply, program, &rows, cells);
    CHECK(result == NULL && lw_session_clear_rows(NULL, NULL) == LW_INVALID);

    lw_message *error;
    CHECK(lw_session_clear_rows(NULL, &error) == LW_INVALID);
    CHECK(is(error->text, "`lw_session` is null") && is(error->wording, "`{}` is null"));
    CHECK(error->argument_count == 1 && is(error->arguments[0]->text, "lw_session"));
    lw_message_free(error);

    lw_session_free(NULL);
    lw_cells_free(NULL);
    lw_message_free(NULL);
    lw_string_free(NULL);
}

static void column_fails(const char *code, lw_column column) {
    lw_batch rows = batch_of(&column);
    FAILS(LW_INVALID, code, lw_program_apply, program, &rows, cells);
    FAILS(LW_INVALID, code, lw_session_add_rows, session, &rows);
}

static void wrong_lengths_leave_the_cells_as_they_were(void) {
    lw_batch rows = batch_of(&COLUMN(names));
    OK(lw_program_apply, program, &rows, cells);
    uint32_t offsets[] = {0, 4, 0};
    lw_text abc = LW_TEXT("abc"), endless = {"abc", SIZE_MAX, LW_UTF8};
    const uint32_t *odd = (const void *)((const char *)offsets + 1);
    column_fails("short-buffer", (lw_column){.length = 1, .buffer = abc, .offsets = offsets});
    column_fails("misaligned", (lw_column){.length = 1, .buffer = abc, .offsets = odd});
    column_fails("impossible-length",
                 (lw_column){.length = 1, .buffer = endless, .offsets = offsets});
    column_fails("impossible-length", (lw_column){.length = SIZE_MAX, .offsets = offsets});
    column_fails("column-layout", (lw_column){.length = 1});
    column_fails("column-layout", (lw_column){.length = 1, .texts = names, .offsets = offsets});
    column_fails("out-of-range",
                 (lw_column){.length = 1, .texts = names, .validity_offset = SIZE_MAX});

    lw_cell cell;
    FAILS(LW_INVALID, "out-of-range", lw_cells_get, cells, 2, &cell);
    FAILS(LW_INVALID, "out-of-range", lw_session_keep_row, session, &rows, 2);
    rows.length = 1;
    FAILS(LW_INVALID, "uneven-columns", lw_program_apply, program, &rows, cells);
    FAILS(LW_INVALID, "too-many-outputs", lw_session_set_examples, session, &rows, &COLUMN(names));
    rows.column_count = 0;
    FAILS(LW_INVALID, "too-few-columns", lw_program_apply, program, &rows, cells);
    CHECK(cells_are(cells, "Noether|Kindi|"));
}

static void structs_may_be_older_or_newer_but_must_state_their_size(void) {
    struct {
        lw_options known;
        uint64_t added;
    } newer = {.known = {.size = sizeof newer}};
    OK(lw_session_set_options, session, &newer.known);
    newer.added = 1;
    FAILS(LW_UNSUPPORTED, "newer-field", lw_session_set_options, session, &newer.known);

    lw_options options = {.size = offsetof(lw_options, strategy), .strategy = 99};
    OK(lw_session_set_options, session, &options);
    options.size = sizeof options;
    FAILS(LW_INVALID, "out-of-range", lw_session_set_options, session, &options);
    size_t wrong_sizes[] = {0, sizeof options - 1, (size_t)1 << 20};
    for (size_t at = 0; at < COUNT(wrong_sizes); at++) {
        options.size = wrong_sizes[at];
        FAILS(LW_INVALID, "wrong-size", lw_session_set_options, session, &options);
    }

    lw_batch rows = batch_of(&COLUMN(names));
    rows.first_position = 10;
    lw_marks older = {.size = offsetof(lw_marks, doubts)};
    OK(lw_session_fill, session, &rows, NULL, NULL, cells, NULL);
    OK(lw_cells_marks, cells, &older);
    CHECK(older.size == offsetof(lw_marks, doubts) && older.length == 2 && older.doubts == NULL);
}

static void invalid_text_is_refused(void) {
    const uint16_t lone_surrogate[] = {0xDC00};
    lw_text bad_utf16 = {(const char *)lone_surrogate, 1, LW_UTF16};
    lw_batch rows = batch_of(&COLUMN(names));
    lw_program *loaded = NULL;
    lw_language *language;
    FAILS(LW_INVALID, "invalid-text", lw_session_add_proposal, session, text_of("\xC3"));
    FAILS(LW_INVALID, "invalid-text", lw_session_set_example, session, &rows, 0,
          (lw_cell){.text = bad_utf16});
    FAILS(LW_INVALID, "unreadable-example", lw_session_set_examples, session, &rows,
          &((lw_column){.length = 1, .texts = &bad_utf16}));
    FAILS(LW_INVALID, "out-of-range", lw_session_set_example, session, &rows, 0,
          (lw_cell){.kind = 7});
    FAILS(LW_SYNTAX, "not-a-program", lw_program_load, NULL, text_of("((("), &loaded);
    FAILS(LW_UNSUPPORTED, "unknown-language", lw_language_new, text_of("cobol"), &language);
    CHECK(loaded == NULL);
}

static bool meddle(void *polls, const lw_progress *progress) {
    (void)progress;
    lw_session *copy;
    FAILS(LW_BUSY, "handle-busy", lw_session_clear_rows, session);
    FAILS(LW_BUSY, "handle-busy", lw_session_clone, session, &copy);
    lw_session_free(session);
    ++*(int *)polls;
    return true;
}

static void calls_out_of_order_are_refused(void) {
    lw_session *empty;
    lw_result *result;
    lw_batch rows = batch_of(&COLUMN(names));
    lw_marks marks = {.size = sizeof marks};
    OK(lw_session_new, NULL, &empty);
    FAILS(LW_NO_EXAMPLES, "no-examples", lw_session_learn, empty, NULL, NULL, &result);
    FAILS(LW_INVALID, "no-such-example", lw_session_confirm_example, empty, 0);
    lw_session_free(empty);
    OK(lw_program_apply, program, &rows, cells);
    FAILS(LW_INVALID, "not-checked", lw_cells_marks, cells, &marks);

    int polls = 0;
    OK(lw_session_clear_rows, session);
    OK(lw_session_learn, session, meddle, &polls, &result);
    CHECK(polls > 0);
    lw_result_free(result);
}

int main(void) {
    session = surname_session();
    program = program_of(surname_session());
    OK(lw_cells_new, &cells);
    null_is_refused_or_harmless();
    wrong_lengths_leave_the_cells_as_they_were();
    structs_may_be_older_or_newer_but_must_state_their_size();
    invalid_text_is_refused();
    calls_out_of_order_are_refused();
    lw_cells_free(cells);
    lw_program_free(program);
    lw_session_free(session);
}
