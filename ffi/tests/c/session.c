// A session from first row to saved program.
#include "check.h"

static lw_cells *cells;

static lw_summary *summary_of(lw_session *session, lw_poll poll, void *context) {
    lw_result *result;
    lw_summary *summary;
    OK(lw_session_learn, session, poll, context, &result);
    OK(lw_result_summary, result, &summary);
    lw_result_free(result);
    return summary;
}

static void a_saved_program_runs_without_its_session(void) {
    lw_session *session = surname_session();
    lw_text header = LW_TEXT("Name");
    OK(lw_session_set_headers, session, &header, 1);
    OK(lw_session_set_output_header, session, text_of("Surname"));
    lw_program *program = program_of(session);
    lw_string *saved;
    OK(lw_program_save, program, &saved);
    lw_program_free(program);

    lw_language *sheet;
    lw_details *details;
    OK(lw_language_new, text_of("sheet"), &sheet);
    OK(lw_program_load, sheet, saved->text, &program);
    lw_language_free(sheet);
    OK(lw_program_details, program, &details);
    CHECK(is(details->language, "sheet") && strstr(saved->text.data, details->expression.data));
    CHECK(details->width == 1 && details->column_count == 1 && details->columns[0] == 0);
    CHECK(details->header_count == 1 && is(details->headers[0], "Name"));
    CHECK(is(details->output_header, "Surname") && is(details->number_format, ""));
    CHECK(strstr(details->description->text.data, "Name"));

    lw_text names[] = {LW_TEXT("Grace B. M. Hopper")};
    lw_batch rows = batch_of(&COLUMN(names));
    OK(lw_program_apply, program, &rows, cells);
    CHECK(cells_are(cells, "Hopper|"));
    lw_details_free(details);
    lw_string_free(saved);
    lw_program_free(program);
}

static void a_slip_is_named_and_left_as_typed(void) {
    lw_text names[] = {LW_TEXT("Emmy Noether"), LW_TEXT("Mary Somerville"), LW_TEXT("Al Kindi")};
    uint64_t ids[] = {70, 80, 90};
    lw_batch rows = batch_of(&COLUMN(names));
    rows.ids = ids;
    lw_session *session = surname_session(), *copy;
    OK(lw_session_set_example, session, &rows, 1, (lw_cell){.text = LW_TEXT("Somervile")});
    OK(lw_session_clone, session, &copy);
    OK(lw_session_retract, copy, 80);
    OK(lw_session_fill, copy, &rows, NULL, NULL, cells, NULL);
    CHECK(cells_are(cells, "Noether|Somerville|Kindi|"));
    OK(lw_session_fill, session, &rows, NULL, NULL, cells, NULL);
    CHECK(cells_are(cells, "Noether|Somervile|Kindi|"));

    lw_summary *summary = summary_of(session, NULL, NULL);
    CHECK(summary->has_program && summary->suspect_count == 1);
    const lw_suspect *suspect = summary->suspects;
    CHECK(suspect->id == 80 && is(suspect->typed.text, "Somervile"));
    CHECK(is(suspect->expected.text, "Somerville") && is(suspect->message->code, "suspect"));
    CHECK(suspect->message->argument_count == 3 && is(suspect->message->arguments[0]->text, "80"));
    lw_summary_free(summary);

    OK(lw_session_confirm_example, session, 80);
    summary = summary_of(session, NULL, NULL);
    for (size_t at = 0; at < summary->suspect_count; at++) CHECK(summary->suspects[at].id != 80);
    lw_summary_free(summary);
    lw_session_free(copy);
    lw_session_free(session);
}

static void an_unsure_cell_is_marked_and_asked_about(void) {
    lw_text names[] = {LW_TEXT("Ada Lovelace"), LW_TEXT("Alan Turing"),
                       LW_TEXT("Grace Brewster Hopper")};
    lw_text typed[] = {LW_TEXT("Lovelace")};
    lw_batch rows = batch_of(&COLUMN(names));
    rows.first_position = 10;
    lw_session *session;
    lw_result *result;
    OK(lw_session_new, NULL, &session);
    OK(lw_session_add_rows, session, &rows);
    OK(lw_session_keep_row, session, &rows, 2);
    OK(lw_session_set_examples, session, &rows, &COLUMN(typed));
    OK(lw_session_learn, session, NULL, NULL, &result);

    lw_marks marks = {.size = sizeof marks};
    lw_message *reason;
    OK(lw_result_check, result, &rows, cells);
    OK(lw_cells_marks, cells, &marks);
    CHECK(marks.length == 3 && marks.doubts[0] == LW_DOUBT_NONE && marks.confidences[0] == 1);
    CHECK(marks.doubts[2] != LW_DOUBT_NONE && marks.confidences[2] < marks.confidences[1]);
    OK(lw_doubt_message, marks.doubts[2], &reason);
    CHECK(strncmp(reason->code.data, "doubt-", 6) == 0);

    lw_question *question;
    lw_choices *asked, *rivals;
    lw_program *program;
    OK(lw_result_question, result, &question);
    OK(lw_question_choices, question, &asked);
    CHECK(asked->id == 12 && asked->input_count == 1 && is(asked->inputs[0].text, names[2].data));
    CHECK(asked->choice_count > 1 && asked->choices[0].weight >= asked->choices[1].weight);
    OK(lw_result_alternatives, result, &rows, 2, &rivals);
    CHECK(rivals->id == 12 && is(rivals->choices[0].value.text, asked->choices[0].value.text.data));

    lw_cell cell;
    OK(lw_program_load, NULL, asked->choices[1].rule.program, &program);
    OK(lw_program_apply, program, &rows, cells);
    OK(lw_cells_get, cells, 2, &cell);
    CHECK(is(cell.text, asked->choices[1].value.text.data));

    lw_program_free(program);
    lw_choices_free(rivals);
    lw_choices_free(asked);
    lw_question_free(question);
    lw_message_free(reason);
    lw_result_free(result);
    lw_session_free(session);
}

static lw_question *question_of(lw_session *session, const lw_batch *rows) {
    lw_result *result;
    lw_question *question;
    OK(lw_session_fill, session, rows, NULL, NULL, cells, &result);
    OK(lw_result_question, result, &question);
    lw_result_free(result);
    return question;
}

static void answers_and_prefixes_settle_a_choice(void) {
    lw_text names[] = {LW_TEXT("Ada Lovelace"), LW_TEXT("Grace Brewster Hopper")};
    lw_text typed[] = {LW_TEXT("Lovelace")};
    lw_batch rows = batch_of(&COLUMN(names));
    lw_session *session;
    lw_string *prompt;
    OK(lw_session_new, NULL, &session);
    OK(lw_session_set_examples, session, &rows, &COLUMN(typed));
    OK(lw_session_set_instruction, session, text_of("the family name"));
    lw_question *question = question_of(session, &rows);
    OK(lw_session_prompt, session, question, &prompt);
    CHECK(strstr(prompt->text.data, "the family name") && strstr(prompt->text.data, "Brewster"));

    lw_answer answer = {.kind = LW_ANSWER_VALUE, .value.text = LW_TEXT("Brewster")};
    OK(lw_session_answer, session, question, answer);
    CHECK(question_of(session, &rows) == NULL && cells_are(cells, "Lovelace|Brewster|"));
    OK(lw_session_retract, session, 1);
    OK(lw_session_set_prefix, session, &rows, 1, text_of("Ho"));
    lw_question_free(question_of(session, &rows));
    CHECK(cells_are(cells, "Lovelace|Hopper|"));
    lw_string_free(prompt);
    lw_question_free(question);
    lw_session_free(session);
}

static bool cancel(void *polls, const lw_progress *progress) {
    (void)progress;
    ++*(int *)polls;
    return false;
}

static void a_cancel_or_a_limit_is_a_success(void) {
    lw_session *session = surname_session();
    int polls = 0;
    lw_summary *summary = summary_of(session, cancel, &polls);
    CHECK(summary->stop == LW_STOP_CANCELLED && polls == 1);
    lw_summary_free(summary);

    OK(lw_session_set_options, session, &((lw_options){.size = sizeof(lw_options), .steps = 1}));
    summary = summary_of(session, NULL, NULL);
    CHECK(summary->stop == LW_STOP_STEPS);
    lw_summary_free(summary);

    OK(lw_session_set_options, session, NULL);
    OK(lw_session_add_proposal, session, text_of("no formula at all"));
    summary = summary_of(session, NULL, NULL);
    CHECK(summary->stop == LW_STOP_FINISHED && summary->has_program && summary->spent.steps > 1);
    lw_summary_free(summary);
    OK(lw_session_clear_proposals, session);
    OK(lw_session_clear_rows, session);
    lw_session_free(session);
}

int main(void) {
    OK(lw_cells_new, &cells);
    a_saved_program_runs_without_its_session();
    a_slip_is_named_and_left_as_typed();
    an_unsure_cell_is_marked_and_asked_about();
    answers_and_prefixes_settle_a_choice();
    a_cancel_or_a_limit_is_a_success();
    lw_cells_free(cells);
}
