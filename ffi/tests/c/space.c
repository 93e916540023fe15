// Choosing among programs that the host runs itself.
#include "check.h"

static bool stands(const lw_space *space, size_t hypotheses, size_t best) {
    lw_standing *standing;
    OK(lw_space_standing, space, &standing);
    bool holds = standing->hypotheses == hypotheses && standing->best == best;
    holds = holds && standing->program_count == 3 &&
            (best == SIZE_MAX || standing->weights[best] > 0.4F);
    lw_standing_free(standing);
    return holds;
}

int main(void) {
    lw_text inputs[] = {LW_TEXT("one"), LW_TEXT("two"), LW_TEXT("three")};
    lw_text doubles[] = {LW_TEXT("2"), LW_TEXT("4"), LW_TEXT("6")};
    lw_text powers[] = {LW_TEXT("2"), LW_TEXT("4"), LW_TEXT("8")};
    lw_text squares[] = {LW_TEXT("1"), LW_TEXT("4"), LW_TEXT("9")};
    lw_column columns[] = {COLUMN(doubles), COLUMN(powers), COLUMN(squares)};
    lw_batch outputs = batch_of(columns), rows = batch_of(&COLUMN(inputs));
    outputs.column_count = 3;
    float weights[] = {3, 2, 4};

    lw_space *space;
    FAILS(LW_INVALID, "bad-weights", lw_space_new, &outputs, weights, 2, &space);
    OK(lw_space_new, &outputs, weights, 3, &space);
    CHECK(stands(space, 3, 2));
    OK(lw_space_set_example, space, 0, (lw_cell){.text = LW_TEXT("2")});
    CHECK(stands(space, 2, 0));

    lw_question *question, *next;
    lw_choices *choices;
    lw_string *prompt;
    OK(lw_space_set_policy, space, LW_POLICY_MAXIMIN, 0);
    OK(lw_space_question, space, &question);
    OK(lw_question_choices, question, &choices);
    CHECK(choices->id == 2 && choices->choice_count == 2 &&
          is(choices->choices[1].value.text, "8"));
    lw_choices_free(choices);
    OK(lw_space_prompt, space, question, &rows, text_of("a power of two"), &prompt);
    CHECK(strstr(prompt->text.data, "three") && strstr(prompt->text.data, "a power of two"));

    OK(lw_space_answer, space, question, ((lw_answer){.kind = LW_ANSWER_CHOICE, .choice = 1}));
    OK(lw_space_question, space, &next);
    CHECK(next == NULL && stands(space, 1, 1));
    OK(lw_space_answer, space, question, ((lw_answer){LW_ANSWER_VALUE, 0, {.text = LW_TEXT("7")}}));
    CHECK(stands(space, 0, SIZE_MAX));
    OK(lw_space_retract, space, 2);
    OK(lw_space_alternatives, space, 2, &choices);
    CHECK(choices->choice_count == 2 && is(choices->choices[0].value.text, "6"));

    lw_choices_free(choices);
    lw_string_free(prompt);
    lw_question_free(question);
    lw_space_free(space);
}
