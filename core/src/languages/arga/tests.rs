//! What each operator gives is in `tests/saved`.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::grammar::Meanings;
use super::syntax::Expr;
use super::vocabulary::Sort;
use super::*;
use crate::grammar::{Grammar, Tree};
use crate::search::steps::tests::output;
use crate::{Batch, ErrorKind, Filled, Objective, Program, Request, Session, Strategy, Validity};

/// A grid from its rows, with spaces between them and `.` for black.
fn json(grid: &str) -> String {
    let cells = |row: &str| Vec::from_iter(row.chars().map(|it| it.to_digit(10).unwrap_or(0)));
    format!("{:?}", Vec::from_iter(grid.split(' ').map(cells))).replace(' ', "")
}

struct Puzzle {
    session: Session,
    inputs: Cells,
    answer: String,
}

impl Puzzle {
    /// All the pairs but the last are examples.
    fn new(pairs: &[[&str; 2]]) -> Self {
        let texts: Vec<_> = pairs.iter().map(|pair| pair.map(json)).collect();
        let inputs = Cells::collect(texts.iter().map(|pair| &*pair[0])).unwrap();
        let (mut session, (test, examples)) = (Session::new(Arga), texts.split_last().unwrap());
        session.options_mut().objective = Objective::Bounded(0);
        session.options_mut().limits.steps = 40_000_000;
        let rows = Batch::new(pairs.len(), [inputs.column()]).unwrap();
        rows.rows().zip(examples).for_each(|(row, it)| session.set_example(row, &*it[1]).unwrap());
        Self { session, answer: test[1].clone(), inputs }
    }

    fn proposing(mut self, proposal: &str) -> Self {
        self.session.add_proposal(proposal).unwrap();
        self
    }

    fn fill(&mut self) -> Filled {
        let rows = Batch::new(self.inputs.len(), [self.inputs.column()]).unwrap();
        self.session.fill(&rows, None).unwrap()
    }

    /// The program that is learned, which must get the last pair right.
    fn solve(mut self) -> String {
        let Filled { learned, checked } = self.fill();
        let program = learned.program().unwrap().to_string();
        assert_eq!(checked.cells().get(self.inputs.len() - 1).text, self.answer, "{program}");
        program
    }
}

fn rule(test: &str, changes: &str) -> String {
    format!("(rule (vars (this)) (filter{}{test}) (apply {changes}))", &" "[..test.len().min(1)])
}

const LARGEST: [[&str; 2]; 3] = [
    ["55.5 55.. ...5", "22.5 22.. ...5"],
    ["5.555 ..... 55..5", "5.222 ..... 55..5"],
    ["555.5 ....5 55..5 ...55", "555.2 ....2 55..2 ...22"],
];

#[test]
fn a_program_states_its_reading_and_can_be_saved() {
    let mut puzzle = Puzzle::new(&LARGEST);
    let learned = puzzle.fill().learned;
    let program = Program::load(&learned.program().unwrap().save()).unwrap().to_string();
    let rule = rule("(size_equals (size_of this) max)", "(update_color R)");
    assert_eq!(program, format!("(do (read parts foreground) {rule})"));
    assert_eq!(output(&Arga, &program, &[&json(LARGEST[2][0])]).unwrap(), Some(puzzle.answer));
}

#[test]
fn the_other_object_is_found_with_the_change() {
    let pairs = [
        ["3...2 ....2 3.... ..4..", "...32 ....2 3.... ..4.."],
        ["..3.. ..... ..... .22.. 4...3", "..... ..... ..3.. .22.. 4...3"],
        ["22..3 ..... .3... ....4", "223.. .3... ..... ....4"],
        ["..3... ...... 3.2..3 ...... .....3", "...... ..3... .323.. ...... .....3"],
    ];
    assert!(Puzzle::new(&pairs).solve().contains("(vars (this other))"));
}

#[test]
fn the_rules_of_one_reading_can_permute_more_colours_than_a_do_has_steps() {
    let pairs = [
        ["1.2.3.4.5.6.7.8.9", "4.7.1.9.2.8.5.3.6"],
        ["99.88.77.66.55.44.33.22.11", "66.33.55.88.22.99.11.77.44"],
        ["5.1.9.3.7.2.8.4.6 .................", "2.4.6.1.5.7.3.9.8 ................."],
        ["3.6 ... 9.2", "1.8 ... 6.7"],
    ];
    let program = Puzzle::new(&pairs).solve();
    assert_eq!([" (read ", " (rule "].map(|it| program.matches(it).count()), [1, 9]);
}

#[test]
fn a_second_reading_sees_what_the_first_made() {
    let pairs = [
        ["1....1 ...... ...... 3..... ......", "111111 444444 ...... 3..... ......"],
        ["...3. .1.1. ..... ..... 2..2. .....", "...3. .111. .444. ..... 2222. 4444."],
        [".5...5. ....... ....... 6.6...7 .......", ".55555. .44444. ....... 666...7 444...."],
        ["8..8.2 ...... ......", "8888.2 4444.. ......"],
    ];
    Puzzle::new(&pairs).solve();
}

#[test]
fn an_example_that_is_not_among_the_first_still_counts() {
    let mut pairs = [["1.11", "2.11"]; 10];
    pairs[8..].copy_from_slice(&[["111.11", "111.22"], ["11.1111", "22.1111"]]);
    assert!(Puzzle::new(&pairs).solve().contains("min"));
}

#[test]
fn programs_that_part_on_the_test_grid_raise_a_question() {
    let pairs = [["1.33.1", "1.22.1"], ["333.1.1", "222.1.1"], ["3.111.3", "2.111.2"]];
    let Filled { learned, checked } = Puzzle::new(&pairs).fill();
    let question = learned.question().unwrap();
    let choices: Vec<_> = question.choices().iter().map(|it| it.value().text).collect();
    assert_eq!((question.row(), checked.unsure().collect()), (2, alloc::vec![2]));
    assert!(["2.111.2", "3.222.3"].iter().all(|it| choices.contains(&&*json(it))), "{choices:?}");
}

#[test]
fn an_output_of_another_size_ends_the_search_at_once() {
    let learned = Puzzle::new(&[["12", "1"], ["34", "3"]]).fill().learned;
    assert!(learned.program().is_err() && learned.stop() == Stop::Finished);
}

#[test]
fn the_searches_of_whole_programs_work_too() {
    for strategy in [Strategy::Beam, Strategy::Genetic] {
        let mut puzzle =
            Puzzle::new(&[["1. ..", ".. 1."], [".2 .. ..", ".. .2 .."], ["33 ..", ".. 33"]]);
        puzzle.session.options_mut().search.strategy = strategy;
        let program = puzzle.fill().learned.program().unwrap().to_string();
        assert_eq!(output(&Arga, &program, &[&json("1. ..")]).unwrap(), Some(json(".. 1.")));
    }
}

#[test]
fn a_proposal_is_given_a_reading_and_may_be_beyond_the_search() {
    let pairs = [
        ["1........ .1.......", ".......1. ........1"],
        [".2........ 2.........", "........2. .......2.."],
        ["3.......... ...........", ".......3... ..........."],
    ];
    let test = "(or (size_equals (size_of this) 2) (color_equals (color_of this) G))";
    let proposal = format!("(do {})", rule(test, "(move_node_by right 7)"));
    let puzzle = Puzzle::new(&pairs).proposing(&proposal);
    let review = puzzle.session.review_proposals(None).unwrap().remove(0);
    assert!(
        review.fits_all() && review.program().unwrap().starts_with("(do (read diagonal_parts ")
    );
    puzzle.solve();
}

#[test]
fn a_proposal_that_recites_the_examples_loses() {
    let pairs = [["1.11", "1.22"], ["333.3", "222.3"], ["4.44.4", "4.22.4"], ["5555.5", "2222.5"]];
    let sizes = "(or (size_equals (size_of this) 2) (size_equals (size_of this) 3))";
    Puzzle::new(&pairs).proposing(&format!("(do {})", rule(sizes, "(update_color R)"))).solve();
}

#[test]
fn a_proposal_with_unknown_operators_is_repaired() {
    let test = "(and (size_equals (size_of this) max) (is_blue this))";
    let proposal = format!("(do {})", rule(test, "(if (row_of this) (update_color R) (glow))"));
    let puzzle = Puzzle::new(&LARGEST).proposing(&proposal);
    let review = puzzle.session.review_proposals(None).unwrap().remove(0);
    assert_eq!(review.validity(), Validity::Repaired);
    assert_eq!(review.fault().unwrap().to_string(), "`(is_blue this)` stands where TEST belongs");
    assert!(review.program().unwrap().contains("(and (size_equals (size_of this) max) ?)"));
    puzzle.solve();
}

#[test]
fn the_prompt_and_the_manual_have_every_word() {
    let prompt = Puzzle::new(&LARGEST).session.proposal_prompt(Request::Program).unwrap();
    let manual = include_str!("../../../../docs/arga.md");
    for entry in Sort::ALL.iter().flat_map(|sort| sort.entries()) {
        let name = entry.name.trim_end_matches("_equals").trim_end_matches("_of");
        assert!(prompt.contains(name) && manual.contains(name), "{name}");
    }
}

#[test]
fn a_program_that_would_run_for_ever_does_not_apply() {
    let checkers = json(format!("{} {} ", "12".repeat(56), "21".repeat(56)).repeat(56).trim());
    let nested = format!("{}(or){}", "(exists ".repeat(30), ")".repeat(30));
    let trails = "(copy) (cast around R true) (complete_from other) (settle down) ".repeat(1500);
    let rereads = format!("(read rectangles all) {} ", rule("", "(noop)")).repeat(1500);
    for steps in [rule(&nested, "(noop)"), rule("", &trails), rereads] {
        assert_eq!(output(&Arga, &format!("(do {steps})"), &[&checkers]).unwrap(), None);
    }
}

#[test]
fn nesting_is_limited_to_what_a_small_stack_holds() {
    let run = |depth: usize| {
        let test = format!("{}(and){}", "(exists ".repeat(depth), ")".repeat(depth));
        let program = format!("(do {})", rule(&test, "(update_color R)"));
        let run = move || output(&Arga, &program, &["[[1,0,1]]"]).map_err(|error| error.kind());
        std::thread::Builder::new().stack_size(128 << 10).spawn(run).unwrap().join().unwrap()
    };
    assert_eq!((run(44), run(120)), (Ok(Some("[[2,0,2]]".into())), Err(ErrorKind::TooLarge)));
}

/// A tree of random rules, unless it grows too large.
fn random_program(grammar: &Grammar, rng: &mut fastrand::Rng) -> Option<Tree> {
    let (mut tree, mut holes) = (Tree::new(), alloc::vec![grammar.start]);
    while let Some(sort) = holes.pop() {
        let rule = *rng.choice(&grammar.sorts[sort].rules).filter(|_| tree.len() < 100)?;
        holes.extend(grammar.rule(rule).arguments.iter().rev());
        tree.push(rule);
    }
    Some(tree)
}

#[test]
fn any_program_of_the_grammar_is_read_back_and_tidied_faithfully() {
    let ((meanings, grammar), rng) = (Meanings::with_grammar(), &mut fastrand::Rng::with_seed(5));
    let mut changed = 0;
    for tree in (0..20_000).filter_map(|_| random_program(&grammar, rng)).collect::<Vec<_>>() {
        let mut terms = Terms::default();
        let term = grammar.term(&tree, &mut terms).unwrap();
        let program = terms.display(term).to_string();
        let read = meanings.tree(Sort::Program, &Expr::read(&terms, term).unwrap());
        let undeclared = |tree: &[_]| {
            let mut terms = Terms::default();
            let term = grammar.term(tree, &mut terms).unwrap();
            terms.display(term).to_string().replace("(vars (this other))", "(vars (this))")
        };
        assert_eq!(undeclared(&read), undeclared(&tree));
        let (height, width) = (rng.usize(1..7), rng.usize(1..7));
        let mut row = |_| String::from_iter((0..width).map(|_| b"...112"[rng.usize(..6)] as char));
        let grid = json(&Vec::from_iter((0..height).map(&mut row)).join(" "));
        let made = output(&Arga, &program, &[&grid]).unwrap().unwrap();
        assert_eq!(made.len(), grid.len(), "{program}");
        let tidied = Arga.tidy(&mut terms, term);
        let tidied = terms.display(tidied).to_string();
        assert!(tidied == "(do)" || tidied.starts_with("(do (read "), "{tidied}");
        assert_eq!(output(&Arga, &tidied, &[&grid]).unwrap().unwrap(), made, "{program}");
        changed += usize::from(made != grid);
    }
    assert!(changed > 100, "{changed}");
}
