// Columns in every layout and encoding, in both directions.
#include "check.h"

#include <uchar.h>

static lw_program *surname;
static lw_cells *cells;

static bool gives(lw_column column, const char *expected) {
    lw_batch rows = batch_of(&column);
    OK(lw_program_apply, surname, &rows, cells);
    return cells_are(cells, expected);
}

static lw_text utf16(const char16_t *units, size_t length) {
    return (lw_text){(const char *)units, length, LW_UTF16};
}

static void offsets_of_either_width_may_start_anywhere(void) {
    lw_text buffer = LW_TEXT("..Emmy NoetherPaul Erdős");
    uint32_t narrow[] = {2, 14, 14, 25};
    uint64_t wide[] = {2, 14, 14, 25};
    CHECK(gives((lw_column){.length = 3, .buffer = buffer, .offsets = narrow}, "Noether||Erdős|"));
    CHECK(
        gives((lw_column){.length = 3, .buffer = buffer, .wide_offsets = wide}, "Noether||Erdős|"));
}

static void a_bad_cell_fails_alone(void) {
    lw_text buffer = LW_TEXT("A BeeC \xFF"
                             "E Eff");
    uint32_t narrow[] = {0, 5, 8, 13};
    uint64_t wild[] = {0, 5, 1ULL << 40, 8, 13};
    uint64_t wild_first[] = {UINT64_MAX, 8, 13};
    CHECK(gives((lw_column){.length = 3, .buffer = buffer, .offsets = narrow}, "Bee|#|Eff|"));
    CHECK(gives((lw_column){.length = 4, .buffer = buffer, .wide_offsets = wild}, "Bee|#|#|Eff|"));
    CHECK(gives((lw_column){.length = 2, .buffer = buffer, .wide_offsets = wild_first}, "#|Eff|"));

    static char long_text[(128 << 10) + 1];
    const char16_t lone_surrogate[] = {'A', ' ', 0xD800};
    lw_text texts[] = {
        {NULL, 3, LW_UTF8}, utf16(lone_surrogate, 3), {long_text, sizeof long_text, LW_UTF8},
        {"A B", 3, 9},      {NULL, 0, LW_UTF8},       LW_TEXT("A Bee")};
    CHECK(gives(COLUMN(texts), "#|#|#|#||Bee|"));
}

static void nulls_are_blank_whatever_their_slot_holds(void) {
    lw_text texts[] = {LW_TEXT("A Bee"), LW_TEXT("C Dee"), LW_TEXT("\xFF"), LW_TEXT("E Eff")};
    uint32_t offsets[] = {0, 5, 10, 11, 16};
    uint8_t validity[] = {0x40, 0x02};
    lw_column column = {.length = 4, .texts = texts, .validity = validity, .validity_offset = 6};
    CHECK(gives(column, "Bee|||Eff|"));
    column.texts = NULL;
    column.buffer = text_of("A BeeC Dee\xFF"
                            "E Eff");
    column.offsets = offsets;
    CHECK(gives(column, "Bee|||Eff|"));
}

static void views_hold_short_text_and_point_to_long(void) {
    lw_text buffers[] = {LW_TEXT(""), LW_TEXT("...Sofia Kovalevskaya")};
    uint32_t views[][4] = {{12}, {18, 0, 1, 3}, {18, 0, 1, 4}, {18, 0, 2, 0}, {0}};
    memcpy(&views[0][1], "Emmy Noether", 12);
    lw_column column = {
        .length = 5, .views = views, .view_buffers = buffers, .view_buffer_count = 2};
    CHECK(gives(column, "Noether|Kovalevskaya|#|#||"));
}

static void utf16_goes_in_and_comes_out(void) {
    uint32_t offsets[] = {0, 10, 17};
    lw_column column = {
        .length = 2, .buffer = utf16(u"Paul ErdősKen 𠮷田", 17), .offsets = offsets};
    CHECK(gives(column, "Erdős|𠮷田|"));
    OK(lw_cells_column, cells, LW_UTF16, &column);
    CHECK(column.buffer.encoding == LW_UTF16 && column.offsets[1] == 5 && column.offsets[2] == 8);
    CHECK(column.buffer.length == 8 && memcmp(column.buffer.data, u"Erdős𠮷田", 16) == 0);

    lw_string *wide, *narrow;
    OK(lw_string_new, text_of("𠮷é"), LW_UTF16, &wide);
    CHECK(wide->text.length == 3 && memcmp(wide->text.data, u"𠮷é", 8) == 0);
    OK(lw_string_new, wide->text, LW_UTF8, &narrow);
    CHECK(strcmp(narrow->text.data, "𠮷é") == 0);
    lw_string_free(wide);
    lw_string_free(narrow);
}

static void outputs_are_an_arrow_array_and_may_be_the_next_input(void) {
    lw_text texts[] = {LW_TEXT("A Bee"), LW_TEXT("\xFF"), LW_TEXT("")};
    CHECK(gives(COLUMN(texts), "Bee|#||"));
    lw_column column;
    OK(lw_cells_column, cells, LW_UTF8, &column);
    CHECK(column.length == 3 && is(column.buffer, "Bee") && column.offsets[3] == 3);
    CHECK(column.validity[0] == 5 && column.numbers == NULL);
    CHECK(column.kinds[0] == LW_KIND_TEXT && column.kinds[1] == LW_KIND_ERROR);
    CHECK(column.kinds[2] == LW_KIND_BLANK);

    lw_program *copy;
    lw_session *session;
    lw_text words[] = {LW_TEXT("Ant"), LW_TEXT("Cat")},
            shouted[] = {LW_TEXT("ANT"), LW_TEXT("CAT")};
    lw_batch examples = batch_of(&COLUMN(words)), rows = batch_of(&column);
    OK(lw_session_new, NULL, &session);
    OK(lw_session_set_examples, session, &examples, &COLUMN(shouted));
    copy = program_of(session);
    OK(lw_program_apply, copy, &rows, cells);
    CHECK(cells_are(cells, "BEE|#||"));
    lw_program_free(copy);
}

static void a_long_column_keeps_its_order(void) {
    enum { ROWS = 10001 };
    static char buffer[ROWS * 4];
    static uint64_t offsets[ROWS + 1];
    for (size_t row = 0; row < ROWS; row++) {
        memcpy(buffer + offsets[row], (char[]){'A', ' ', (char)('A' + row % 23), 'x'}, 4);
        offsets[row + 1] = offsets[row] + 4;
    }
    lw_column column = {
        .length = ROWS, .buffer = {buffer, sizeof buffer, LW_UTF8}, .wide_offsets = offsets};
    lw_batch rows = batch_of(&column);
    OK(lw_program_apply, surname, &rows, cells);
    OK(lw_cells_column, cells, LW_UTF8, &column);
    CHECK(column.length == ROWS && column.validity[ROWS / 8] == 1);
    for (size_t row = 0; row < ROWS; row++)
        CHECK(column.offsets[row] == 2 * row && column.buffer.data[2 * row] == buffer[4 * row + 2]);
}

int main(void) {
    surname = program_of(surname_session());
    OK(lw_cells_new, &cells);
    CHECK(gives((lw_column){0}, ""));
    offsets_of_either_width_may_start_anywhere();
    a_bad_cell_fails_alone();
    nulls_are_blank_whatever_their_slot_holds();
    views_hold_short_text_and_point_to_long();
    utf16_goes_in_and_comes_out();
    outputs_are_an_arrow_array_and_may_be_the_next_input();
    a_long_column_keeps_its_order();
    lw_cells_free(cells);
    lw_program_free(surname);
}
