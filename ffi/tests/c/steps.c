// Subgoals, explanations, and the step loop with the host in either seat.
#include "check.h"

static lw_text lists[] = {LW_TEXT("[3,1,2]"), LW_TEXT("[0,-4,7,5]"), LW_TEXT("[9,6]")};
static lw_text sorted[] = {LW_TEXT("[1,2,3]"), LW_TEXT("[-4,0,5,7]"), LW_TEXT("[6,9]")};
static lw_text tripled[] = {LW_TEXT("[3,6,9]"), LW_TEXT("[-12,0,15,21]"), LW_TEXT("[18,27]")};

static lw_session *list_session(uint32_t bound) {
    lw_language *language;
    lw_session *session;
    lw_batch rows = batch_of(&COLUMN(lists));
    OK(lw_language_new_deepcoder, bound, &language);
    OK(lw_session_new, language, &session);
    lw_language_free(language);
    OK(lw_session_set_examples, session, &rows, &COLUMN(tripled));
    return session;
}

static bool learns(lw_session *session, lw_options options) {
    lw_result *result;
    lw_program *program = NULL;
    options.size = sizeof options;
    OK(lw_session_set_options, session, &options);
    OK(lw_session_learn, session, NULL, NULL, &result);
    lw_status status = lw_result_program(result, &program, NULL);
    lw_program_free(program);
    lw_result_free(result);
    lw_session_free(session);
    return status == LW_OK;
}

static void options_and_the_bound_limit_the_search(void) {
    CHECK(learns(list_session(50), (lw_options){.step_form = LW_STEP_FORM_FORWARD}));
    CHECK(!learns(list_session(50), (lw_options){.max_steps = 1}));
    CHECK(!learns(list_session(20), (lw_options){.max_steps = 3}));
}

static void a_subgoal_shapes_the_explanation(void) {
    lw_session *session = list_session(50);
    lw_batch rows = batch_of(&COLUMN(lists));
    FAILS(LW_TOO_LARGE, "too-many-subgoals", lw_session_set_subgoal, session, 32, &rows,
          &COLUMN(sorted));
    OK(lw_session_set_subgoal, session, 1, &rows, &COLUMN(lists));
    OK(lw_session_clear_subgoals, session);
    OK(lw_session_set_subgoal, session, 0, &rows, &COLUMN(sorted));
    lw_program *program = program_of(session);
    lw_steps *steps;
    OK(lw_program_explain, program, &rows, &steps);
    CHECK(steps->step_count == 2 && steps->row_count == 3);
    CHECK(is(steps->steps[0].text, "(sort x0)") && is(steps->steps[1].text, "(map times3 #1)"));
    CHECK(is(steps->steps[0].values[2].text, "[6,9]"));
    lw_steps_free(steps);
    lw_program_free(program);
}

static void a_host_takes_either_seat(void) {
    lw_session *session = list_session(50);
    lw_walk *start, *walk;
    OK(lw_walk_new, session, &start);
    lw_session_free(session);
    OK(lw_walk_clone, start, &walk);
    lw_walk_free(start);

    lw_steps *steps;
    OK(lw_walk_suggest_steps, walk, &COLUMN(sorted), NULL, NULL, &steps);
    CHECK(steps->step_count > 0 && is(steps->steps[0].text, "(sort x0)"));
    OK(lw_walk_take, walk, steps->steps[0].text);
    lw_steps_free(steps);

    lw_walk_task *task;
    OK(lw_walk_current_task, walk, &task);
    CHECK(task->row_count == 3 && task->column_count == 2 && task->ids[2] == 2);
    CHECK(is(task->inputs[3].text, "[1,2,3]") && is(task->outputs[0].text, "[3,6,9]"));
    lw_walk_task_free(task);

    lw_program *program;
    FAILS(LW_NO_PROGRAM, "unfinished", lw_walk_program, walk, &program);
    FAILS(LW_INVALID, "stray-step", lw_walk_take, walk, text_of("(map square x0)"));
    OK(lw_walk_subgoals, walk, NULL, NULL, &steps);
    CHECK(steps->step_count > 0 && is(steps->steps[0].values[2].text, "[18,27]"));
    lw_steps_free(steps);
    OK(lw_walk_take, walk, text_of("(map times3 x1)"));
    OK(lw_walk_program, walk, &program);
    lw_program_free(program);
    lw_walk_free(walk);
}

int main(void) {
    options_and_the_bound_limit_the_search();
    a_subgoal_shapes_the_explanation();
    a_host_takes_either_seat();
}
