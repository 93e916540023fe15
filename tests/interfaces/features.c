// The features through C. See tests/src/benchmark/interfaces.
#include "../../ffi/benches/timing.h"

#include <unistd.h>

static lw_column inputs[2], wanted, mistyped, proposal;
static lw_batch rows;
static lw_cells *cells;
static lw_result *learned;
static lw_program *program;
static lw_string *saved;
static char result[4096];

static lw_text cell_at(const lw_column *column, size_t row) {
    uint32_t start = column->offsets[row];
    return (lw_text){column->buffer.data + start, column->offsets[row + 1] - start, LW_UTF8};
}

static void give_text(lw_text text) {
    snprintf(result, sizeof result, "%.*s", (int)text.length, text.data);
}

static void give_count(size_t count) { snprintf(result, sizeof result, "%zu", count); }

static void give_last_cell(void) {
    lw_column outputs;
    OK(lw_cells_column, cells, LW_UTF8, &outputs);
    give_text(cell_at(&outputs, outputs.length - 1));
}

static lw_session *with(lw_column examples, size_t count) {
    lw_session *session;
    examples.length = count;
    OK(lw_session_new, NULL, &session);
    OK(lw_session_set_examples, session, &rows, &examples);
    return session;
}

// Fills `cells`, and frees the session.
static void finish(lw_session *session, lw_result **out) {
    OK(lw_session_fill, session, &rows, NULL, NULL, cells, out);
    lw_session_free(session);
}

static void fill(void) {
    finish(with(wanted, 3), NULL);
    give_last_cell();
}

static void doubts(void) {
    lw_marks marks = {.size = sizeof marks};
    size_t unsure = 0;
    finish(with(wanted, 1), NULL);
    OK(lw_cells_marks, cells, &marks);
    for (size_t row = 0; row < marks.length; row++) unsure += marks.doubts[row] != LW_DOUBT_NONE;
    give_count(unsure);
}

static void check_rows(void) {
    OK(lw_result_check, learned, &rows, cells);
    give_last_cell();
}

static void answer(void) {
    lw_session *session = with(wanted, 1);
    lw_result *first;
    lw_question *question;
    lw_choices *asked;
    OK(lw_session_fill, session, &rows, NULL, NULL, cells, &first);
    OK(lw_result_question, first, &question);
    OK(lw_question_choices, question, &asked);
    lw_cell value = {.text = cell_at(&wanted, asked->id), .kind = LW_KIND_TEXT};
    OK(lw_session_answer, session, question, ((lw_answer){LW_ANSWER_VALUE, 0, value}));
    finish(session, NULL);
    give_last_cell();
    lw_choices_free(asked);
    lw_question_free(question);
    lw_result_free(first);
}

static void slip(void) {
    lw_result *filled;
    lw_summary *summary;
    finish(with(mistyped, mistyped.length), &filled);
    OK(lw_result_summary, filled, &summary);
    CHECK(summary->suspect_count > 0);
    give_count(summary->suspects[0].id);
    lw_summary_free(summary);
    lw_result_free(filled);
}

static void propose(void) {
    lw_session *session = with(wanted, 1);
    OK(lw_session_add_proposal, session, cell_at(&proposal, 0));
    finish(session, NULL);
    give_last_cell();
}

static void formula(void) {
    lw_string *written;
    OK(lw_program_formula, program, NULL, &rows, &written);
    give_text(written->text);
    lw_string_free(written);
}

static void describe(void) {
    lw_program *loaded;
    lw_details *details;
    OK(lw_program_load, NULL, saved->text, &loaded);
    OK(lw_program_details, loaded, &details);
    give_text(details->description->text);
    lw_details_free(details);
    lw_program_free(loaded);
}

static void save(void) {
    lw_string *written;
    size_t lines = 0;
    OK(lw_program_save, program, &written);
    for (size_t at = 0; at < written->text.length; at++) lines += written->text.data[at] == '\n';
    give_count(lines);
    lw_string_free(written);
}

static void apply(void) {
    lw_program *loaded;
    OK(lw_program_load, NULL, saved->text, &loaded);
    OK(lw_program_apply, loaded, &rows, cells);
    give_last_cell();
    lw_program_free(loaded);
}

static void vote(void) {
    lw_session *session = with(wanted, 6);
    lw_vote *counted;
    OK(lw_session_vote, session, &rows, NULL, NULL, NULL, &counted);
    give_count(counted->votes);
    lw_vote_free(counted);
    lw_session_free(session);
}

static void audit(void) {
    lw_session *session = with(wanted, 3);
    lw_audit *audited;
    OK(lw_session_add_rows, session, &rows);
    OK(lw_session_audit, session, &rows, NULL, NULL, NULL, &audited);
    give_count(audited->tried);
    lw_audit_free(audited);
    lw_session_free(session);
}

static void measure(const char *feature, void (*work)(void), long passes) {
    double least = 0;
    while (passes-- > 0) {
        double start = milliseconds();
        work();
        keep_best(&least, start);
    }
    printf("%s\t%f\t%s\n", feature, least, result);
}

int main(int count, char **arguments) {
    CHECK(count == 3 && chdir(arguments[1]) == 0);
    long passes = strtol(arguments[2], NULL, 10);
    inputs[0] = read_column("tickets");
    inputs[1] = read_column("owners");
    wanted = read_column("wanted");
    mistyped = read_column("mistyped");
    proposal = read_column("proposal");
    rows = batch_of(inputs);
    rows.column_count = COUNT(inputs);
    OK(lw_cells_new, &cells);
    finish(with(wanted, 3), &learned);
    OK(lw_result_program, learned, &program);
    OK(lw_program_save, program, &saved);

    measure("Fill", fill, passes);
    measure("Doubts", doubts, passes);
    measure("Check", check_rows, passes);
    measure("Question and answer", answer, passes);
    measure("Slip", slip, passes);
    measure("Proposal", propose, passes);
    measure("Formula", formula, passes);
    measure("Load and describe", describe, passes);
    measure("Save", save, passes);
    measure("Load and apply", apply, passes);
    measure("Vote", vote, passes);
    measure("Audit", audit, passes);
}
