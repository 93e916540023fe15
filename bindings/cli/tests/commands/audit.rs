//! `likewise audit`: what it says, and what it must not claim.

use crate::Folder;

const ROWS_TO_FILL: &str = "Zora Hurston,\nItalo Calvino,\n";

fn audit(options: &str, examples: &str) -> String {
    let table = format!("Name,First\n{examples}{ROWS_TO_FILL}");
    Folder::new().pipe(format!("audit - {options}").trim_end(), table).text().into()
}

#[test]
fn one_example_is_under_specified_and_one_edit_changes_its_fill() {
    let report = audit("--only outputs", "Jane Austen,Jane\n");
    assert!(report.contains("Under-specified: 1 of 1 groups"), "{report}");
    assert!(report.contains("Retyping 1 example would change 2 filled cells"), "{report}");
    assert!(report.contains("retype the example in row 2"), "{report}");
}

#[test]
fn finding_nothing_comes_with_the_size_of_the_pool() {
    let examples =
        "Jane Austen,Jane\nChinua Achebe,Chinua\nFranz Kafka,Franz\nToni Morrison,Toni\n";
    let report = audit("--only deletions --edits 1 --thorough", examples);
    for words in ["no proof", "Tried 4 sets of edits, made from a pool of 4 edits", "vote alone"] {
        assert!(report.contains(words), "{report}");
    }
    let overlapping = audit("--only deletions --grouping leave-one-out", examples);
    assert!(overlapping.contains("guarantees nothing"), "{overlapping}");
}

#[test]
fn the_winner_of_the_vote_can_be_saved_and_applied() {
    let (folder, table) = (
        Folder::new(),
        "Name,First\nJane Austen,Jane\nFranz Kafka,Kafka\nToni Morrison,Toni\nItalo Calvino,\n",
    );
    folder.write("names.csv", table);
    let run = folder.run("audit names.csv --edits 1 --save-vote vote.txt");
    assert!(run.text().contains("From row 3 alone"), "{}", run.text());
    assert_eq!(folder.read("names.csv"), table);
    assert!(folder.pipe("apply vote.txt -", "Name\nBob Ray\n").text().ends_with("Bob Ray,Bob\n"));
}

#[test]
fn cells_cannot_steer_the_terminal() {
    let report = audit("", "Jane \x1B[2JAusten,\x1B[2JAusten\n");
    assert!(!report.contains('\x1B') && report.contains('␛'), "{report}");
}

#[test]
fn a_column_with_nothing_left_to_fill_is_refused() {
    Folder::new()
        .pipe("audit - -c First", "Name,First\nJane Austen,Jane\n")
        .says(2, "every row has");
}

#[test]
fn the_least_change_is_the_least_in_the_whole_report() {
    let table = "Name,Last\nAda Lovelace,Lovelace\nAlan Turing,Turnig\nGrace Hopper,Hopper\nKurt Gödel,\nEmmy Noether,\n";
    let run = Folder::new().pipe("audit -", table);
    assert!(
        run.text().contains("Retyping 1 example") && !run.text().contains("Editing 2"),
        "{}",
        run.text()
    );
}
