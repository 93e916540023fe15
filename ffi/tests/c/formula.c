// A program as a formula.
#include "check.h"

static bool exports(const lw_program *program, const lw_spreadsheet *spreadsheet,
                    const lw_batch *rows, const char *expected) {
    lw_string *formula;
    OK(lw_program_formula, program, spreadsheet, rows, &formula);
    bool holds = is(formula->text, expected);
    if (!holds) fprintf(stderr, "the formula is %s\n", formula->text.data);
    lw_string_free(formula);
    return holds;
}

int main(void) {
    lw_text names[] = {LW_TEXT("Ada Lovelace"), LW_TEXT("Alan M. Turing")};
    lw_batch rows = batch_of(&COLUMN(names));
    lw_program *program = program_of(surname_session());
    CHECK(exports(program, NULL, &rows, "=REGEXEXTRACT(A2,\"\\S+$\")"));

    lw_text references[] = {LW_TEXT("[@Name]")}, functions[] = {LW_TEXT("TEXTAFTER")};
    lw_spreadsheet german = {.size = sizeof german,
                             .references = references,
                             .reference_count = 1,
                             .functions = functions,
                             .function_count = 1,
                             .decimal_comma = 1};
    CHECK(exports(program, &german, &rows, "=TEXTAFTER([@Name];\" \";-1;0;1)"));

    lw_string *formula;
    german.separator = ',';
    FAILS(LW_INVALID, "bad-separator", lw_program_formula, program, &german, &rows, &formula);
    lw_program_free(program);
}
