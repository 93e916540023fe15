// Any sequence of calls, on one handle of each type, gives statuses: no crash, leak or `LW_PANIC`.
#include "draw.h"

#include <stdlib.h>

static lw_cells *cells;
static lw_grammar *grammar;
static lw_language *language;
static lw_program *program;
static lw_question *question;
static lw_result *result;
static lw_session *session;
static lw_space *space;
static lw_sygus *sygus;
static lw_walk *walk;

static lw_message *error;
static unsigned polls_left;

static bool succeeded(lw_status status) {
    if (status == LW_OK) return true;
    if (status == LW_PANIC || error->text.data[error->text.length] != 0) abort();
    lw_message_free(error);
    return false;
}

#define CALL(name, ...) succeeded(lw_##name(__VA_ARGS__, &error))

// What the call makes takes the place of the handle of that type.
#define MAKE(handle, ...)                                                                          \
    do {                                                                                           \
        lw_##handle *made;                                                                         \
        if (!CALL(__VA_ARGS__, &made)) break;                                                      \
        lw_##handle##_free(handle);                                                                \
        (handle) = made;                                                                           \
    } while (0)

// What the call makes is freed at once.
#define GET(type, ...)                                                                             \
    do {                                                                                           \
        lw_##type *made;                                                                           \
        if (CALL(__VA_ARGS__, &made)) lw_##type##_free(made);                                      \
    } while (0)

#define FREE(handle) (lw_##handle##_free(handle), (handle) = NULL)

// Cancels soon, and may call back into the library first.
static bool poll(void *context, const lw_progress *progress) {
    (void)context, (void)progress;
    if (rarely()) GET(session, session_clone, session);
    return polls_left > 0 && polls_left-- > 0;
}

// An operator that gives its context as a text, which may not be one.
static bool operate(void *context, const lw_value *arguments, lw_value *value) {
    (void)arguments;
    *value = *(const lw_value *)context;
    return value->integer != 0;
}

static void *operator_value(void) {
    static lw_value values[] = {{12, LW_TEXT("Turing")},
                                {0, LW_TEXT("")},
                                {INT64_MIN, LW_TEXT("\xFF")},
                                {1, {NULL, 5, LW_UTF16}},
                                {1, {"x", 1, 9}}};
    return &values[below(COUNT(values))];
}

static void give(void) {
    size_t count = below(4);
    switch (below(18)) {
    case 0:
        CALL(session_set_examples, session, batch(), column(count));
        break;
    case 1:
        CALL(session_set_example, session, batch(), number(), cell());
        break;
    case 2:
        CALL(session_add_rows, session, batch());
        break;
    case 3:
        CALL(session_keep_row, session, batch(), number());
        break;
    case 4:
        CALL(session_clear_rows, session);
        break;
    case 5:
        CALL(session_confirm_example, session, number());
        break;
    case 6:
        CALL(session_retract, session, number());
        break;
    case 7:
        CALL(session_set_options, session, options());
        break;
    case 8:
        CALL(session_set_headers, session, texts(count), count);
        break;
    case 9:
        CALL(session_set_output_header, session, text());
        break;
    case 10:
        CALL(session_add_proposal, session, text());
        break;
    case 11:
        CALL(session_clear_proposals, session);
        break;
    case 12:
        CALL(session_answer, session, question, answer());
        break;
    case 13:
        CALL(session_set_prefix, session, batch(), number(), text());
        break;
    case 14:
        CALL(session_set_instruction, session, text());
        break;
    case 15:
        CALL(session_add_fragments, session, text());
        break;
    case 16:
        CALL(session_set_subgoal, session, number(), batch(), column(count));
        break;
    default:
        CALL(session_clear_subgoals, session), CALL(session_clear_fragments, session);
    }
}

static void search(void) {
    switch (below(10)) {
    case 0:
        MAKE(result, session_fill, session, batch(), poll, NULL, cells);
        break;
    case 1:
        MAKE(result, session_learn, session, poll, NULL);
        break;
    case 2:
        GET(reviews, session_review_proposals, session, poll, NULL);
        break;
    case 3:
        GET(vote, session_vote, session, batch(), vote_options(), poll, NULL);
        break;
    case 4:
        GET(margins, session_margins, session, batch(), poll, NULL);
        break;
    case 5:
        GET(audit, session_audit, session, batch(), audit_options(), poll, NULL);
        break;
    case 6:
        MAKE(walk, walk_new, session);
        break;
    case 7:
        GET(steps, walk_subgoals, walk, poll, NULL);
        break;
    case 8:
        GET(steps, walk_suggest_steps, walk, column(below(4)), poll, NULL);
        break;
    default:
        CALL(walk_take, walk, text());
    }
}

// The cells as the input of a call that writes to them.
static void apply_to_own_cells(void) {
    lw_column lent;
    if (!CALL(cells_column, cells, variant(2), &lent)) return;
    lw_batch rows = {
        .size = sizeof rows, .length = lent.length, .columns = &lent, .column_count = 1};
    if (below(2))
        CALL(program_apply, program, &rows, cells);
    else
        CALL(result_check, result, &rows, cells);
}

static void take(void) {
    lw_marks marks = {.size = stated(sizeof marks)};
    lw_cell one;
    switch (below(21)) {
    case 0:
        MAKE(program, result_program, result);
        break;
    case 1:
        MAKE(program, result_program_at, result, number());
        break;
    case 2:
        MAKE(program, walk_program, walk);
        break;
    case 3:
        MAKE(question, result_question, result);
        break;
    case 4:
        GET(summary, result_summary, result);
        break;
    case 5:
        CALL(result_check, result, batch(), cells);
        break;
    case 6:
        GET(choices, result_alternatives, result, batch(), number());
        break;
    case 7:
        GET(choices, question_choices, question);
        break;
    case 8:
        GET(string, session_prompt, session, question);
        break;
    case 9:
        GET(string, session_proposal_prompt, session, ((lw_request){variant(4), number(), text()}));
        break;
    case 10:
        GET(string, session_useful_fragments, session, result);
        break;
    case 11:
        CALL(program_apply, program, batch(), cells);
        break;
    case 12:
        GET(details, program_details, program);
        GET(string, program_save, program);
        break;
    case 13:
        GET(string, program_formula, program, spreadsheet(), batch());
        break;
    case 14:
        GET(steps, program_explain, program, batch());
        break;
    case 15:
        GET(walk_task, walk_current_task, walk);
        break;
    case 16:
        GET(string, sygus_answer, sygus, result);
        break;
    case 17:
        GET(string, string_new, text(), variant(2));
        break;
    case 18:
        GET(message, doubt_message, variant(7));
        break;
    case 19:
        CALL(cells_get, cells, number(), &one), CALL(cells_marks, cells, &marks);
        break;
    default:
        apply_to_own_cells();
    }
}

static void make(void) {
    switch (below(11)) {
    case 0:
        MAKE(session, session_new, language);
        break;
    case 1:
        MAKE(language, language_new, text());
        break;
    case 2:
        MAKE(language, language_new_sheet, conventions());
        break;
    case 3:
        MAKE(language, language_new_deepcoder, number());
        break;
    case 4:
        MAKE(language, grammar_language, grammar, number());
        break;
    case 5:
        MAKE(language, sygus_language, sygus);
        break;
    case 6:
        MAKE(sygus, sygus_new, text());
        break;
    case 7:
        MAKE(session, sygus_session, sygus);
        break;
    case 8:
        MAKE(session, session_clone, session);
        break;
    case 9:
        MAKE(walk, walk_clone, walk);
        break;
    default:
        MAKE(program, program_load, language, text());
    }
}

static void choose(void) {
    size_t count = below(4);
    float *weights = room(count * sizeof *weights);
    for (size_t at = 0; at < count; at++) weights[at] = weight();
    switch (below(9)) {
    case 0:
        MAKE(space, space_new, batch(), weights, count);
        break;
    case 1:
        CALL(space_set_policy, space, variant(3), number());
        break;
    case 2:
        CALL(space_set_example, space, number(), cell());
        break;
    case 3:
        MAKE(question, space_question, space);
        break;
    case 4:
        GET(string, space_prompt, space, question, batch(), text());
        break;
    case 5:
        CALL(space_answer, space, question, answer());
        break;
    case 6:
        CALL(space_retract, space, number());
        break;
    case 7:
        GET(choices, space_alternatives, space, number());
        break;
    default:
        GET(standing, space_standing, space);
    }
}

static void declare(void) {
    size_t count = below(10), *types = room(count * sizeof *types);
    for (size_t at = 0; at < count; at++) types[at] = number();
    lw_callback callback = rarely() ? NULL : operate;
    switch (below(9)) {
    case 0:
        CALL(grammar_add_type, grammar, variant(2));
        break;
    case 1:
        CALL(grammar_add_input, grammar, number(), number());
        break;
    case 2:
        CALL(grammar_add_integer, grammar, (int64_t)~number(), number());
        break;
    case 3:
        CALL(grammar_add_text, grammar, text(), number());
        break;
    case 4:
        CALL(grammar_add_operator, grammar, text(), types, count, number(), callback,
             operator_value(), NULL);
        break;
    case 5:
        CALL(grammar_add_conditional, grammar, text(), number(), number());
        break;
    case 6:
        CALL(grammar_add_concatenation, grammar, text(), number());
        break;
    case 7:
        CALL(grammar_set_commutative, grammar, number());
        break;
    default:
        CALL(grammar_add_inverse, grammar, number(), number(), callback, operator_value());
    }
}

static void free_handles(unsigned chosen) {
    if (chosen & 1) FREE(session);
    if (chosen & 2) FREE(result), FREE(space);
    if (chosen & 4) FREE(language), FREE(sygus);
    if (chosen & 8) FREE(grammar);
    if (chosen & 16) FREE(program), FREE(question), FREE(walk);
    if (chosen & 32) FREE(cells);
}

static void free_some(void) { free_handles(below(64)); }

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    static void (*const groups[])(void) = {give, give,   search,  take,     take,
                                           make, choose, declare, free_some};
    draw_from(bytes, count);
    CALL(cells_new, &cells), CALL(grammar_new, &grammar), CALL(session_new, NULL, &session);
    for (int calls = 0; calls < 24 && has_bytes(); calls++) {
        polls_left = below(6);
        groups[below(COUNT(groups))]();
        free_drawn();
    }
    free_handles(~0U);
    return 0;
}
