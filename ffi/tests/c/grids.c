// A puzzle of grids is a column like any other.
#include "check.h"

static lw_text inputs[] = {LW_TEXT("[[1,0],[0,0]]"), LW_TEXT("[[0,2,3]]"),
                           LW_TEXT("[[4,5],[6,0]]")};
static lw_text mirrored[] = {LW_TEXT("[[0,1],[0,0]]"), LW_TEXT("[[3,2,0]]")};

int main(void) {
    lw_language *language;
    lw_session *session;
    lw_cells *cells;
    lw_batch rows = batch_of(&COLUMN(inputs));
    OK(lw_language_new, text_of("grid"), &language);
    OK(lw_session_new, language, &session);
    OK(lw_cells_new, &cells);
    OK(lw_session_set_examples, session, &rows, &COLUMN(mirrored));
    OK(lw_session_fill, session, &rows, NULL, NULL, cells, NULL);
    CHECK(cells_are(cells, "[[0,1],[0,0]]|[[3,2,0]]|[[5,4],[0,6]]|"));
    lw_cells_free(cells);
    lw_session_free(session);
    lw_language_free(language);
}
