import pytest

import likewise

NAMES = ["Ada Lovelace", "Alan M. Turing", "Kurt Gödel", "Grace Hopper", "Emmy B. Noether"]
SURNAMES = ["Lovelace", "Turing", "Gödel", "Hopper", "Noether"]


@pytest.fixture
def session():
    return likewise.Session(NAMES, SURNAMES[:3])


def test_a_vote_outvotes_one_wrong_example():
    names = [*NAMES, "Li Wu", "Bo Ek"]
    vote = likewise.Session(names, ["Ada", "Alan", "Gödel", "Grace", "Emmy"]).vote(groups=5)
    assert (vote.verdict, vote.votes, vote.runner_up, vote.radius) == ("certified", 4, 1, 1)
    assert [it.rows for it in vote.ballots if not it.agrees] == [(2,)]
    assert vote.program.apply(names[-2:]) == ["Li", "Bo"]


def test_overlapping_groups_certify_nothing(session):
    vote = session.vote(grouping="leave_one_out")
    assert vote.radius == 0
    assert [len(it.rows) for it in vote.ballots] == [2, 2, 2]


def test_a_rival_changes_the_cells_that_it_lists(session):
    margins = session.margins()
    assert margins.row_to_label in (3, 4)
    rival = margins.rivals[0]
    assert rival.changed == len(rival.changes) > 0
    for change in rival.changes:
        assert change.before == SURNAMES[change.row]
        assert change.after == rival.program.apply(NAMES)[change.row]


def test_an_audit_finds_edits_that_do_change_the_fill(session):
    finding = session.audit(only=["output"]).finding
    for edit in finding.edits:
        assert (edit.kind, edit.inputs) == ("output", (NAMES[edit.row],))
        session.set_example(edit.row, edit.output)
    change = finding.changes[0]
    assert session.fill().values[change.row] == change.after != change.before


def test_there_must_be_a_row_to_fill():
    with pytest.raises(likewise.InvalidError):
        likewise.Session(NAMES, SURNAMES).audit()
