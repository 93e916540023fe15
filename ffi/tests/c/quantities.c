// Typed cells, the host's conventions, and series.
#include "check.h"

static lw_cells *cells;

static lw_session *session_with(lw_conventions conventions) {
    lw_language *sheet;
    lw_session *session;
    conventions.size = sizeof conventions;
    OK(lw_language_new_sheet, &conventions, &sheet);
    OK(lw_session_new, sheet, &session);
    lw_language_free(sheet);
    return session;
}

// The example reads the same with the day or the month first, so the conventions decide.
static bool reads_dates_as(lw_conventions conventions, const char *expected) {
    lw_text dates[] = {LW_TEXT("08/08/21"), LW_TEXT("03/04/45")},
            typed[] = {LW_TEXT("8 August 2021")};
    lw_batch rows = batch_of(&COLUMN(dates));
    lw_session *session = session_with(conventions);
    OK(lw_session_set_examples, session, &rows, &COLUMN(typed));
    OK(lw_session_fill, session, &rows, NULL, NULL, cells, NULL);
    lw_session_free(session);
    return cells_are(cells, expected);
}

static void typed_examples_give_typed_cells(lw_epoch epoch, double new_year_2024) {
    lw_text inputs[] = {LW_TEXT("due 2024-01-01"), LW_TEXT("due 2024-02-13"),
                        LW_TEXT("due 2024-01-31"), LW_TEXT("")};
    lw_text shown[] = {LW_TEXT("01.01.2024"), LW_TEXT("13.02.2024")};
    uint8_t kinds[] = {LW_KIND_DATE_TIME, LW_KIND_DATE_TIME};
    double days[] = {new_year_2024, new_year_2024 + 43};
    lw_column column = {.length = 2, .texts = shown, .kinds = kinds, .numbers = days};
    lw_batch rows = batch_of(&COLUMN(inputs));
    lw_session *session = session_with((lw_conventions){.epoch = epoch});
    OK(lw_session_set_examples, session, &rows, &column);

    lw_program *program = program_of(session);
    lw_details *details;
    OK(lw_program_apply, program, &rows, cells);
    OK(lw_cells_column, cells, LW_UTF8, &column);
    CHECK(cells_are(cells, "01.01.2024|13.02.2024|31.01.2024||"));
    CHECK(column.kinds[2] == LW_KIND_DATE_TIME && column.numbers[2] == new_year_2024 + 30);
    CHECK(column.kinds[3] == LW_KIND_BLANK && column.numbers[3] == 0);
    OK(lw_program_details, program, &details);
    CHECK(strstr(details->number_format.data, "yyyy"));
    lw_details_free(details);
    lw_program_free(program);
}

static void a_series_follows_positions_across_batches(void) {
    lw_text typed[] = {LW_TEXT("INV-0041"), LW_TEXT("INV-0042"), LW_TEXT("INV-0043")};
    lw_batch rows = {.size = sizeof rows, .length = 3};
    lw_session *session = session_with((lw_conventions){0});
    OK(lw_session_set_examples, session, &rows, &COLUMN(typed));
    lw_program *program = program_of(session);

    lw_cell last;
    rows.length = 5000;
    rows.first_position = 100;
    OK(lw_program_apply, program, &rows, cells);
    OK(lw_cells_get, cells, 4999, &last);
    CHECK(is(last.text, "INV-5140"));
    rows.length = 2;
    rows.positions = (uint64_t[]){9, 4};
    OK(lw_program_apply, program, &rows, cells);
    CHECK(cells_are(cells, "INV-0050|INV-0045|"));
    lw_program_free(program);
}

int main(void) {
    OK(lw_cells_new, &cells);
    lw_conventions british = {.locale = LW_TEXT("en-GB"), .pivot = 1950};
    CHECK(reads_dates_as((lw_conventions){0}, "8 August 2021|4 March 1945|"));
    CHECK(reads_dates_as(british, "8 August 2021|3 April 2045|"));
    british.date_order = LW_DATE_ORDER_MONTH_FIRST;
    CHECK(reads_dates_as(british, "8 August 2021|4 March 2045|"));
    typed_examples_give_typed_cells(LW_EPOCH_1900, 45292);
    typed_examples_give_typed_cells(LW_EPOCH_1904, 43830);
    a_series_follows_positions_across_batches();
    lw_cells_free(cells);
}
