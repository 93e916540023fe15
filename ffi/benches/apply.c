// The C side of apply.rs: `apply PASSES EXAMPLES COLUMN...`, where each file has a cell on a line.
// It prints the milliseconds to apply and to check, the program, and the outputs.
#include "timing.h"

enum { MAX_COLUMNS = 4 };

int main(int count, char **arguments) {
    CHECK(count > 3 && count - 3 <= MAX_COLUMNS);
    lw_column examples = read_column(arguments[2]), columns[MAX_COLUMNS], outputs;
    for (int at = 3; at < count; at++) columns[at - 3] = read_column(arguments[at]);
    lw_batch rows = batch_of(columns);
    rows.column_count = (size_t)count - 3;

    lw_session *session;
    lw_result *result;
    lw_program *program;
    lw_details *details;
    lw_cells *cells;
    OK(lw_cells_new, &cells);
    OK(lw_session_new, NULL, &session);
    OK(lw_session_add_rows, session, &rows);
    OK(lw_session_set_examples, session, &rows, &examples);
    OK(lw_session_learn, session, NULL, NULL, &result);
    OK(lw_result_program, result, &program);
    OK(lw_program_details, program, &details);

    double apply = 0, start = milliseconds();
    OK(lw_result_check, result, &rows, cells);
    double check_once = milliseconds() - start;
    OK(lw_cells_column, cells, LW_UTF8, &outputs);
    for (long passes = strtol(arguments[1], NULL, 10); passes > 0; passes--) {
        start = milliseconds();
        OK(lw_program_apply, program, &rows, cells);
        OK(lw_cells_column, cells, LW_UTF8, &outputs);
        keep_best(&apply, start);
    }

    printf("%.1f\n%.0f\n%s\n", apply, check_once, details->expression.data);
    for (size_t row = 0; row < rows.length; row++) {
        uint32_t from = outputs.offsets[row], to = outputs.offsets[row + 1];
        printf("%.*s\n", (int)(to - from), outputs.buffer.data + from);
    }
}
