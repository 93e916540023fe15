// Prompts for a language model, reports on its replies, and fragments that outlive a session.
#include "check.h"

// (x² + 1)³ − 2x, which a beam does not reach unaided within the programs that it is allowed.
#define PROBLEM                                                                                    \
    "(synth-fun f ((x Int)) Int ((S Int (x 1 2 (+ S S) (- S S) (* S S)))))"                        \
    "(constraint (= (f 1) 6)) (constraint (= (f 2) 121)) (constraint (= (f 3) 994))"               \
    "(constraint (= (f 4) 4905)) (constraint (= (f 7) 124986))"

// What a search learns, or null if it finds no program.
static lw_result *learned(lw_session *session, lw_guide guide) {
    lw_options options = {
        .size = sizeof options, .programs = 3000, .strategy = LW_STRATEGY_BEAM, .guide = guide};
    lw_result *result;
    lw_summary *summary;
    OK(lw_session_set_options, session, &options);
    OK(lw_session_learn, session, NULL, NULL, &result);
    OK(lw_result_summary, result, &summary);
    bool has_program = summary->has_program;
    lw_summary_free(summary);
    if (has_program) return result;
    lw_result_free(result);
    return NULL;
}

static bool prompt_has(const lw_session *session, lw_request request, const char *words) {
    lw_string *prompt;
    OK(lw_session_proposal_prompt, session, request, &prompt);
    bool holds = strstr(prompt->text.data, words) != NULL;
    lw_string_free(prompt);
    return holds;
}

int main(void) {
    lw_sygus *problem;
    lw_session *session, *later;
    OK(lw_sygus_new, text_of(PROBLEM), &problem);
    OK(lw_sygus_session, problem, &session);
    OK(lw_sygus_session, problem, &later);
    lw_sygus_free(problem);
    CHECK(prompt_has(session, (lw_request){0}, "[\"2\"] -> \"121\""));
    CHECK(prompt_has(session, (lw_request){.kind = LW_REQUEST_ALGORITHMS, .count = 4}, " 4 "));
    CHECK(prompt_has(session, (lw_request){LW_REQUEST_PROGRAMS, 0, text_of("Cube")}, "\"Cube\""));

    lw_prompt_columns *shown;
    FAILS(LW_INVALID, "no-such-prompt-column", lw_session_set_prompt_columns, session,
          (size_t[]){1}, 1);
    OK(lw_session_set_prompt_columns, session, NULL, 0);
    CHECK(prompt_has(session, (lw_request){0}, "[] -> \"121\""));
    CHECK(prompt_has(session, (lw_request){0}, "x | <literal> | (+"));
    OK(lw_session_reset_prompt_columns, session);
    OK(lw_session_prompt_columns, session, &shown);
    CHECK(shown->column_count == 1 && shown->columns[0] == 0);
    lw_prompt_columns_free(shown);

    OK(lw_session_add_proposal, session, text_of("```lisp\n(+ 2 (+ 2 2))\n```"));
    OK(lw_session_add_proposal, session, text_of("(let ((q (+ (* x x) 1))) (- (* q q q) (g x)))"));
    OK(lw_session_add_proposal, session, text_of("No idea."));
    lw_reviews *all;
    OK(lw_session_review_proposals, session, NULL, NULL, &all);
    const lw_review *reviews = all->reviews;
    CHECK(all->review_count == 3 && reviews[0].validity == LW_PROPOSAL_VALID && !reviews[0].fault);
    CHECK(reviews[0].fit_count == 1 && reviews[0].fits[0] == 0);
    CHECK(reviews[1].validity == LW_PROPOSAL_REPAIRED && strstr(reviews[1].program.data, " ?)"));
    CHECK(reviews[2].validity == LW_PROPOSAL_USELESS && is(reviews[2].fault->code, "no-proposal"));
    lw_reviews_free(all);
    CHECK(prompt_has(session, (lw_request){.kind = LW_REQUEST_RETRY}, "gives \"6\", not \"121\""));

    CHECK(!learned(session, LW_GUIDE_NONE));
    lw_result *result = learned(session, LW_GUIDE_CONTEXT);
    lw_string *fragments;
    OK(lw_session_useful_fragments, session, result, &fragments);
    lw_result_free(result);
    FAILS(LW_SYNTAX, "not-a-fragment", lw_session_add_fragments, later, text_of("(+ x 1)"));
    OK(lw_session_add_fragments, later, fragments->text);
    result = learned(later, LW_GUIDE_CONTEXT);
    CHECK(result);
    OK(lw_session_clear_fragments, later);
    CHECK(!learned(later, LW_GUIDE_CONTEXT));

    lw_result_free(result);
    lw_string_free(fragments);
    lw_session_free(later);
    lw_session_free(session);
}
