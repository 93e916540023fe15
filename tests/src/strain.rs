//! Tasks that strain the engine: tables of a great size, and searches that spend all they may.

use fastrand::Rng;
use likewise::{
    AnyLanguage, HostGrammar, HostValue, Representation, Session, Sheet, Strategy, Sygus,
};

use crate::{Result, Task, people};

/// The sort names of so many people.
pub fn tall(height: usize) -> Result<Task> {
    let row = |[name, ..]: [String; 4]| {
        let output = people::sort_name(&name);
        vec![name, output]
    };
    Task::new(format!("{height} rows"), Vec::new(), people::rows().take(height).map(row).collect())
}

/// The sort names of 100 people, from the middle one of so many columns.
pub fn wide(width: usize) -> Result<Task> {
    let mut cells = people::rows().flatten();
    let row = |_| {
        let mut row: Vec<_> = cells.by_ref().take(width.next_multiple_of(4)).collect();
        row.truncate(width);
        row.push(people::sort_name(&row[width / 8 * 4]));
        row
    };
    Task::new(format!("{width} columns"), Vec::new(), (0..100).map(row).collect())
}

/// The `output` of each of 20 cells of so many characters.
pub fn long(length: usize, output: fn(&str) -> String) -> Result<Task> {
    let mut words = people::rows().flat_map(|[name, ..]| Vec::from_iter((name + " ").chars()));
    let row = |_| {
        let cell: String = words.by_ref().take(length - 1).chain(['s']).collect();
        vec![cell.trim().into(), output(cell.trim())]
    };
    Task::new(format!("{length} characters"), Vec::new(), (0..20).map(row).collect())
}

/// The last word of a text.
pub fn last_word(text: &str) -> String {
    text.rsplit(' ').next().unwrap_or_default().into()
}

/// A session with the first rows of a task as examples, of which those in `slips` are mistyped.
pub fn session(
    language: impl Into<AnyLanguage>,
    task: &Task,
    examples: usize,
    slips: &[usize],
) -> Result<Session> {
    let mut session = Session::new(language);
    for (index, (row, output)) in task.batch().rows().zip(&task.outputs).take(examples).enumerate()
    {
        let slip = if slips.contains(&index) { "q" } else { "" };
        session.set_example(row, &*format!("{slip}{output}"))?;
    }
    Ok(session)
}

/// A named session, with its rows, for each language and each search.
pub fn searches() -> Result<Vec<(String, Session)>> {
    let mut all = Vec::new();
    let mut add = |name: &str, language: AnyLanguage, task: Task, examples, slips: &[usize]| {
        let mut session = session(language, &task, examples, slips)?;
        session.add_rows(&task.batch())?;
        all.push((name.to_owned(), session));
        Result::Ok(())
    };
    let (sheet, named) = (|| Sheet::default().into(), AnyLanguage::named);
    add("sheet, no rule", sheet(), mismatched(wide(4)?), 4, &[])?;
    add("sheet, a slip", sheet(), wide(4)?, 5, &[2])?;
    add("sheet, wide", sheet(), mismatched(wide(50)?), 3, &[])?;
    add("sheet, long", sheet(), long(2000, |it| it.replace('a', "-").to_uppercase())?, 3, &[1])?;
    add("sheet, many examples", sheet(), tall(300)?, 250, &[7, 99])?;
    add("robustfill", named("robustfill")?, mismatched(drawn(ascii)?), 4, &[])?;
    add("robustfill, solved", named("robustfill")?, drawn(ascii)?, 2, &[])?;
    add("deepcoder", named("deepcoder")?, drawn(lists)?, 4, &[])?;
    add("smt strings", Sygus::read(STRINGS)?.language(), mismatched(drawn(ascii)?), 6, &[])?;
    add("smt bits", Sygus::read(BITS)?.language(), drawn(bits)?, 10, &[])?;
    add("grid", named("grid")?, drawn(grids)?, 3, &[])?;
    add("arga", named("arga")?, drawn(grids)?, 3, &[])?;
    add("host", arithmetic()?, drawn(integers)?, 6, &[])?;

    let enumerates = |name: &str| ["deepcoder", "smt strings"].contains(&name);
    for (name, session) in all.clone().into_iter().filter(|(name, _)| enumerates(name)) {
        for strategy in [Strategy::Beam, Strategy::Genetic] {
            let mut session = session.clone();
            session.options_mut().search.strategy = strategy;
            all.push((format!("{name}, {strategy:?}").to_lowercase(), session));
        }
    }
    Ok(all)
}

/// The task with each output ending in a part of another row's.
fn mismatched(mut task: Task) -> Task {
    let others: Vec<_> = task.outputs.iter().rev().cloned().collect();
    for (output, other) in task.outputs.iter_mut().zip(others) {
        output.extend(other.chars().take(5));
    }
    task
}

fn drawn(row: fn(&mut Rng) -> [String; 2]) -> Result<Task> {
    let mut random = Rng::with_seed(1);
    Task::new(String::new(), Vec::new(), (0..12).map(|_| row(&mut random).into()).collect())
}

fn ascii(random: &mut Rng) -> [String; 2] {
    let mut word = || (0..random.u8(2..7)).map(|_| random.alphanumeric()).collect::<String>();
    let [first, second, third] = [word(), word(), word()];
    [format!("{first} {second},{third}"), format!("{third}.{first} {second}")]
}

fn lists(random: &mut Rng) -> [String; 2] {
    [(); 2].map(|()| format!("{:?}", [(); 5].map(|()| random.i8(-6..7))).replace(' ', ""))
}

/// A grid of scattered cells, and the same with some in other colours.
fn grids(random: &mut Rng) -> [String; 2] {
    let input = [(); 12].map(|()| [(); 12].map(|()| random.u8(..12).saturating_sub(7)));
    let output = input.map(|row| row.map(|colour| colour * random.u8(1..3)));
    [input, output].map(|grid| format!("{grid:?}").replace(' ', ""))
}

fn bits(random: &mut Rng) -> [String; 2] {
    [(); 2].map(|()| format!("#x{:016x}", random.u64(..)))
}

fn integers(random: &mut Rng) -> [String; 2] {
    [random.u8(..).to_string(), random.u32(..).to_string()]
}

const STRINGS: &str = r#"(synth-fun f ((x String)) String
    ((S String (x " " "," "." (str.++ S S) (str.at S I) (str.substr S I I) (str.replace S S S)))
     (I Int (0 1 (+ I I) (- I I) (str.len S) (str.indexof S S I)))))"#;

const BITS: &str = "(synth-fun f ((x (_ BitVec 64))) (_ BitVec 64)
    ((S (_ BitVec 64) (x (_ bv1 64) (bvnot S) (bvadd S S) (bvmul S S) (bvxor S S) (ite B S S)))
     (B Bool ((bvult S S)))))";

fn arithmetic() -> Result<AnyLanguage> {
    let mut grammar = HostGrammar::default();
    let number = grammar.add_type(Representation::Integer)?;
    grammar.add_input(0, number)?;
    grammar.add_constant(HostValue::Integer(3), number)?;
    let operators: [(_, fn(_, _) -> _); 3] =
        [("+", i64::checked_add), ("*", i64::checked_mul), ("%", i64::checked_rem)];
    for (name, operator) in operators {
        grammar.add_operator(name, &[number, number], number, move |terms, output| {
            output.set_integer(operator(terms[0].integer(), terms[1].integer()));
        })?;
    }
    Ok(grammar.language(number)?)
}
