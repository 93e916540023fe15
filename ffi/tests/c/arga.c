// Rules over objects are learned from grids, and the program outlives its session.
#include "check.h"

static lw_text inputs[] = {LW_TEXT("[[1,0,1,1]]"), LW_TEXT("[[3,3,3,0,3]]"),
                           LW_TEXT("[[4,0,4,4]]")};
static lw_text outputs[] = {LW_TEXT("[[2,0,1,1]]"), LW_TEXT("[[3,3,3,0,2]]")};

int main(void) {
    lw_language *arga;
    lw_session *session;
    OK(lw_language_new, text_of("arga"), &arga);
    OK(lw_session_new, arga, &session);
    lw_language_free(arga);

    lw_batch rows = batch_of(&COLUMN(inputs));
    OK(lw_session_set_examples, session, &rows, &COLUMN(outputs));
    lw_program *program = program_of(session);

    lw_cells *cells;
    OK(lw_cells_new, &cells);
    OK(lw_program_apply, program, &rows, cells);
    CHECK(cells_are(cells, "[[2,0,1,1]]|[[3,3,3,0,2]]|[[2,0,4,4]]|"));
    lw_cells_free(cells);
    lw_program_free(program);
}
