// Solving a SyGuS problem.
#include "check.h"

#define FUNCTION "(synth-fun f ((x Int)) Int ((S Int (x (+ A A))) (A Int (x 1))))"

static bool answers(const char *text, const char *expected) {
    lw_sygus *problem;
    lw_session *session;
    lw_result *result;
    lw_string *answer;
    OK(lw_sygus_new, text_of(text), &problem);
    OK(lw_sygus_session, problem, &session);
    OK(lw_session_learn, session, NULL, NULL, &result);
    OK(lw_sygus_answer, problem, result, &answer);
    bool holds = is(answer->text, expected);
    lw_string_free(answer);
    lw_result_free(result);
    lw_session_free(session);
    lw_sygus_free(problem);
    return holds;
}

int main(void) {
    CHECK(
        answers(FUNCTION "(constraint (= (f 4) 8))", "(\n(define-fun f ((x Int)) Int (+ x x))\n)"));
    CHECK(answers(FUNCTION "(constraint (= (f 4) 9))", "infeasible"));

    lw_sygus *problem;
    FAILS(LW_UNSUPPORTED, "sygus-constraint", lw_sygus_new,
          text_of(FUNCTION "(constraint (> (f 4) 8))"), &problem);
    FAILS(LW_CONTRADICTION, "sygus-conflict", lw_sygus_new,
          text_of(FUNCTION "(constraint (= (f 4) 8)) (constraint (= (f 4) 9))"), &problem);

    lw_language *language;
    lw_session *session;
    lw_cells *cells;
    lw_text numbers[] = {LW_TEXT("4"), LW_TEXT("-7"), LW_TEXT("four")}, typed[] = {LW_TEXT("5")};
    lw_batch rows = batch_of(&COLUMN(numbers));
    OK(lw_sygus_new, text_of(FUNCTION), &problem);
    OK(lw_sygus_language, problem, &language);
    lw_sygus_free(problem);
    OK(lw_session_new, language, &session);
    OK(lw_session_set_examples, session, &rows, &COLUMN(typed));
    OK(lw_cells_new, &cells);
    OK(lw_session_fill, session, &rows, NULL, NULL, cells, NULL);
    CHECK(cells_are(cells, "5|-6|#|"));
    lw_cells_free(cells);
    lw_session_free(session);
    lw_language_free(language);
}
