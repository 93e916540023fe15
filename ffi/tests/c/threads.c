// Many sessions on many threads, each with a 128 KiB stack, and handles that they share.
#include "check.h"

#include <pthread.h>

enum { THREADS = 8, STACK_BYTES = 128 << 10, ROUNDS = 200 };

static lw_program *shared_program;
static lw_session *shared_session;

static void learn_what_has_no_rule(lw_cells *cells) {
    lw_text inputs[] = {LW_TEXT("12 May 2001, (a) 3.5"), LW_TEXT("x-ray; 7:45 pm"), LW_TEXT("Zoë")};
    lw_text outputs[] = {LW_TEXT("q7 12/z"), LW_TEXT("ray 9 K")};
    lw_batch rows = batch_of(&COLUMN(inputs));
    lw_session *session;
    OK(lw_session_new, NULL, &session);
    OK(lw_session_set_options, session,
       &((lw_options){.size = sizeof(lw_options), .steps = 1000000}));
    OK(lw_session_set_examples, session, &rows, &COLUMN(outputs));
    lw_status status = lw_session_fill(session, &rows, NULL, NULL, cells, NULL, NULL);
    CHECK(status == LW_OK || status == LW_NO_PROGRAM);
    lw_session_free(session);
}

static void load_a_deep_program(void) {
    enum { DEPTH = 100000 };
    const char start[] = "(likewise 1) (program ";
    char *text = malloc(sizeof start + DEPTH);
    memset(text, '(', sizeof start + DEPTH);
    memcpy(text, start, sizeof start - 1);
    lw_program *program;
    lw_status status =
        lw_program_load(NULL, (lw_text){text, sizeof start + DEPTH, LW_UTF8}, &program, NULL);
    CHECK(status == LW_SYNTAX || status == LW_TOO_LARGE);
    free(text);
}

static void *work(void *unused) {
    lw_text names[] = {LW_TEXT("Emmy Noether"), LW_TEXT("Grace B. Hopper")};
    lw_batch rows = batch_of(&COLUMN(names));
    rows.first_position = 10;
    lw_cells *cells;
    OK(lw_cells_new, &cells);
    lw_session *session = surname_session();
    OK(lw_session_fill, session, &rows, NULL, NULL, cells, NULL);
    CHECK(cells_are(cells, "Noether|Hopper|"));
    for (int round = 0; round < ROUNDS; round++) {
        OK(lw_program_apply, shared_program, &rows, cells);
        CHECK(cells_are(cells, "Noether|Hopper|"));
        lw_status status = lw_session_keep_row(shared_session, &rows, 0, NULL);
        CHECK(status == LW_OK || status == LW_BUSY);
    }
    learn_what_has_no_rule(cells);
    load_a_deep_program();
    lw_session_free(session);
    lw_cells_free(cells);
    return unused;
}

int main(void) {
    shared_program = program_of(surname_session());
    shared_session = surname_session();
    pthread_t threads[THREADS];
    pthread_attr_t small_stack;
    CHECK(pthread_attr_init(&small_stack) == 0);
    CHECK(pthread_attr_setstacksize(&small_stack, STACK_BYTES) == 0);
    for (int at = 0; at < THREADS; at++)
        CHECK(pthread_create(&threads[at], &small_stack, work, NULL) == 0);
    for (int at = 0; at < THREADS; at++) CHECK(pthread_join(threads[at], NULL) == 0);
    pthread_attr_destroy(&small_stack);
    lw_program_free(program_of(shared_session));
    lw_program_free(shared_program);
}
