//! At ten times the usual size, the default limits still give the right column.

use likewise::{Filled, Sheet, Stop};
use likewise_tests::{Task, strain};

use super::on_small_stack;

fn fill(task: &Task, examples: usize, slips: &[usize]) -> Filled {
    let mut session = strain::session(Sheet::default(), task, examples, slips).unwrap();
    let filled = on_small_stack(&task.name, || session.fill(&task.batch(), None).unwrap());
    let suspects: Vec<_> = filled.learned.suspects().iter().map(|it| it.row() as usize).collect();
    assert_eq!(suspects, slips, "{}", task.name);
    let cells = filled.checked.cells().iter().map(|cell| cell.text);
    let (program, stop) = (filled.learned.program(), filled.learned.stop());
    assert!(
        cells.skip(examples).eq(&task.outputs[examples..]),
        "{}: {program:?}, {stop:?}",
        task.name
    );
    filled
}

#[test]
fn cells_of_32767_characters() {
    let outputs: [fn(&str) -> _; 3] =
        [strain::last_word, str::to_uppercase, |text| text.replace(' ', "-")];
    for output in outputs {
        fill(&strain::long(32_767, output).unwrap(), 2, &[]);
    }
}

#[test]
fn two_hundred_columns() {
    fill(&strain::wide(200).unwrap(), 2, &[]);
}

#[test]
fn a_thousand_examples_with_many_slips() {
    let slips: Vec<_> = (3..1000).step_by(50).collect();
    assert_eq!(fill(&strain::tall(1100).unwrap(), 1000, &slips).learned.stop(), Stop::Finished);
}

#[test]
fn ninety_thousand_examples_with_a_rare_case_and_a_slip() {
    let row = |at: usize| {
        let rare = if at % 1000 == 999 { "old-" } else { "" };
        vec![format!("{rare}item-{} of {}", at * 7, at % 13), (at * 7).to_string()]
    };
    let task = Task::new("items".into(), Vec::new(), (0..92_000).map(row).collect()).unwrap();
    assert_eq!(fill(&task, 90_000, &[54_321]).learned.stop(), Stop::Finished);
}

#[test]
fn a_slip_costs_little_more_than_clean_examples() {
    let task = strain::tall(30).unwrap();
    let [clean, slip] = [&[][..], &[2]].map(|slips| fill(&task, 5, slips).learned.spent().steps);
    assert!(slip < 3 * clean, "{slip} steps against {clean}");
}
