// Votes, margins and audits.
#include "check.h"

static bool give_up(void *context, const lw_progress *progress) {
    (void)context, (void)progress;
    return false;
}

static void votes(const lw_session *session, const lw_batch *table) {
    lw_vote *vote;
    OK(lw_session_vote, session, table, NULL, NULL, NULL, &vote);
    CHECK(vote->verdict == LW_VERDICT_CERTIFIED && vote->radius == 1 && vote->rows == 2);
    CHECK(vote->ballot_count == 3 && vote->ballots[2].agrees && vote->ballots[2].ids[0] == 2);
    lw_program *winner;
    lw_cells *cells;
    OK(lw_program_load, NULL, vote->winner.program, &winner);
    OK(lw_cells_new, &cells);
    OK(lw_program_apply, winner, table, cells);
    CHECK(cells_are(cells, "Lovelace|Turing|Gödel|Hopper|Noether|"));
    lw_cells_free(cells);
    lw_program_free(winner);
    lw_vote_free(vote);

    lw_vote_options options = {.size = sizeof options, .grouping = LW_GROUPING_LEAVE_ONE_OUT};
    OK(lw_session_vote, session, table, &options, NULL, NULL, &vote);
    CHECK(vote->verdict == LW_VERDICT_UNCERTIFIED && vote->votes == 3 && vote->radius == 0);
    lw_vote_free(vote);
    OK(lw_session_vote, session, table, NULL, give_up, NULL, &vote);
    CHECK(vote->stop == LW_STOP_CANCELLED && vote->winner.program.length == 0);
    lw_vote_free(vote);
}

static void margins(const lw_session *session, const lw_batch *table) {
    lw_margins *margins;
    OK(lw_session_margins, session, table, NULL, NULL, &margins);
    CHECK(margins->stop == LW_STOP_FINISHED && margins->has_row_to_label);
    CHECK(margins->row_to_label >= 3 && margins->rivals_found >= margins->rival_count);
    CHECK(margins->rival_count > 0 && margins->rivals[0].changes.total > 0);
    CHECK(margins->finding && margins->finding->edits[0].kind == LW_EDIT_OUTPUT);
    lw_margins_free(margins);
}

static void audits(const lw_session *session, const lw_batch *table) {
    lw_audit *audit;
    lw_vote_options vote = {.size = sizeof vote};
    lw_audit_options options = {.size = sizeof options,
                                .vote = &vote,
                                .steps = UINT64_MAX,
                                .max_edits = 1,
                                .kinds = LW_EDIT_OUTPUT,
                                .search = LW_AUDIT_EXACT};
    OK(lw_session_audit, session, table, &options, NULL, NULL, &audit);
    CHECK(!audit->finding && audit->cleared == 1 && audit->tried == audit->pool_count);
    CHECK(is(audit->message->code, "audit-found-none"));
    lw_audit_free(audit);

    options.max_edits = 2;
    OK(lw_session_audit, session, table, &options, NULL, NULL, &audit);
    const lw_finding *finding = audit->finding;
    CHECK(finding && finding->edit_count == 2 && finding->changes.listed_count > 0);
    const lw_change *change = &finding->changes.listed[0];
    CHECK(is(change->before.text, change->id == 3 ? "Hopper" : "Noether"));
    lw_audit_free(audit);

    options.kinds = 16;
    FAILS(LW_INVALID, "out-of-range", lw_session_audit, session, table, &options, NULL, NULL,
          &audit);
}

int main(void) {
    lw_text names[] = {LW_TEXT("Ada Lovelace"), LW_TEXT("Alan M. Turing"), LW_TEXT("Kurt Gödel"),
                       LW_TEXT("Grace Hopper"), LW_TEXT("Emmy Noether")};
    lw_column column = COLUMN(names);
    lw_batch table = batch_of(&column);
    lw_session *session = surname_session();
    votes(session, &table);
    margins(session, &table);
    audits(session, &table);

    lw_audit *audit;
    table.length = column.length = 3;
    FAILS(LW_INVALID, "no-rows-to-fill", lw_session_audit, session, &table, NULL, NULL, NULL,
          &audit);
    lw_session_free(session);
}
