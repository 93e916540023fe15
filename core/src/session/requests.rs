//! The prompts that ask a language model for proposals. The host sends them.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::Session;
use super::review::{Review, grammar_of, reviews};
use super::study::Material;
use crate::error::Error;
use crate::grammar::{Cell, Form, Grammar, Task};
use crate::learn::Shape;
use crate::map::Set;
use crate::order::Ordered;
use crate::space::{Shown, listed};

const MAX_OTHER_ROWS: usize = 20;
const MAX_FAILURES: usize = 8;
const MAX_ALGORITHM_LINES: usize = 200;

/// What to ask a language model for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request<'a> {
    /// One program. Send the prompt several times, and add each reply as a proposal.
    Program,
    /// This many distinct algorithms in plain words: the first stage of SYNTRA.
    Algorithms(u32),
    /// A program for each algorithm in this text, which is a reply to the first stage or a part.
    Programs(&'a str),
    /// Another program, given how the session's proposals have failed.
    Retry,
}

impl Session {
    /// The text that asks a language model for proposals. It shows the instruction, and the
    /// [`Session::prompt_columns`] of the headers, some examples and some other rows, all quoted as
    /// data. It fails if there is no example.
    pub fn proposal_prompt(&self, request: Request<'_>) -> Result<String, Error> {
        let columns = &self.prompt_columns()?;
        let (material, budget) = (Material::of(self)?, &mut self.errand(None));
        material.with_task(self, |task| {
            let mut prompt = format!(
                "One rule turns each row's inputs into its output. Work out that rule.\n{}{}\n",
                self.with_setting(columns, |setting| setting.to_string()),
                other_rows(&material, columns),
            );
            let language = &*self.language.0;
            if let Request::Algorithms(count) = request {
                prompt += &format!(
                    "Describe {count} algorithms that give the examples' outputs, in plain words \
                     and without code. Each must be plausible, and differ from the others in its \
                     idea or in what it does with other rows. Write a numbered list with one \
                     algorithm to a line, and nothing else.\n"
                );
                return Ok(prompt);
            }
            let brief = match language.brief(task) {
                Some(brief) if language.has_table_inputs() || columns.len() < task.rows.width() => {
                    format!("{} {}", brief.trim_end(), self.describe_inputs(columns))
                }
                Some(brief) => brief,
                None => self.listing(task, columns, grammar_of(language, task, budget)?.as_ref()),
            };
            prompt += &format!("{}\n\n", brief.trim_end());
            prompt += &match request {
                Request::Programs(algorithms) => programs_for(algorithms),
                Request::Retry => {
                    failures(&material, task, columns, &reviews(language, task, budget)?)
                        + ONE_PROGRAM
                }
                _ => ONE_PROGRAM.into(),
            };
            Ok(prompt)
        })
    }

    /// The sentence that gives a program's name for each of the `columns` shown.
    fn describe_inputs(&self, columns: &[usize]) -> String {
        let names = columns.iter().map(|&column| self.language.0.format_proposal_input(column));
        match names.collect::<Vec<_>>().join(", ").as_str() {
            "" => "A row has no inputs.".into(),
            names => format!("The inputs of a row are named, from the left: {names}."),
        }
    }

    /// How to write a program, for a language that does not say so itself.
    fn listing(&self, task: Task<'_>, columns: &[usize], grammar: Option<&Grammar>) -> String {
        let mut text = format!(
            "A program is one s-expression in the language `{}`. {}",
            self.language.name(),
            self.describe_inputs(columns),
        );
        if let Some(grammar) = grammar {
            text += &format!(
                " It must derive from <{}> in the grammar below, and use no other operator. Inside \
                 a string of a program, a quote is doubled and nothing else is escaped.\n",
                grammar.start,
            );
            // A grammar's literals may be derived from the cells of any column.
            let hides_literals = columns.len() < task.rows.width();
            let format_rule = |&rule| match &grammar.rule(rule).form {
                form if hides_literals && is_literal(form) => "<literal>".into(),
                form => written(form),
            };
            for (sort, nonterminal) in grammar.sorts.iter().enumerate() {
                let mut forms: Vec<_> = nonterminal.rules.iter().map(format_rule).collect();
                forms.dedup();
                text += &format!("<{sort}> ::= {}\n", forms.join(" | "));
            }
        }
        text
    }
}

const ONE_PROGRAM: &str = "Write the simplest program that gives every example's output and suits \
    other rows too. Do not recite the examples. Reply with the program alone, in a fenced block.\n";

/// A grammar's string constants may come from cells, so they are quoted as cells are.
fn written(form: &Form) -> String {
    match form {
        Form::Hole(sort) => format!("<{sort}>"),
        Form::Symbol(name) => name.escape_debug().to_string(),
        Form::Text(text) => Shown(text.as_str().into()).to_string(),
        Form::List(items) => {
            format!("({})", items.iter().map(written).collect::<Vec<_>>().join(" "))
        }
    }
}

/// Whether `form` is a string, a number, a negated number or a bit vector.
fn is_literal(form: &Form) -> bool {
    match form {
        Form::Hole(_) => false,
        Form::Text(_) => true,
        Form::Symbol(name) => name
            .trim_start_matches('-')
            .starts_with(|first: char| first.is_ascii_digit() || first == '#'),
        Form::List(items) => {
            matches!(&items[..], [Form::Symbol(_), operand] if is_literal(operand))
        }
    }
}

/// Rows without an example: one of each shape, and then any.
fn other_rows(material: &Material, columns: &[usize]) -> String {
    let is_open = |row: &usize| material.examples.binary_search_by_key(row, |it| it.0).is_err();
    let records = &material.records.rows;
    let mut shapes = Set::new();
    let get_cells = |row: usize| columns.iter().map(move |&column| records[row].cells.get(column));
    let mut seen = Set::new();
    let (mut rows, repeats): (Vec<_>, Vec<_>) = (0..records.len())
        .filter(is_open)
        .filter(|&row| seen.insert(get_cells(row).map(|cell| cell.text).collect::<Vec<_>>()))
        .partition(|&row| shapes.insert(Shape::of(get_cells(row))));
    rows.extend(repeats);
    rows.truncate(MAX_OTHER_ROWS);
    rows.order();
    let lines = rows.iter().map(|&row| format!("{}\n", listed(&records[row].cells, columns)));
    titled("\nOther rows, whose outputs are wanted:\n", lines.collect(), "")
}

/// A model's earlier words may repeat a cell's, so they are quoted too.
fn programs_for(algorithms: &str) -> String {
    let lines = algorithms.lines().map(str::trim).filter(|line| !line.is_empty());
    let lines = lines.take(MAX_ALGORITHM_LINES).map(|line| format!("{}\n", Shown(line.into())));
    format!(
        "Algorithms that may be the rule, quoted line by line:\n{}\nWrite one program for each \
         algorithm, as faithful to it as the language allows. Reply with the programs alone, each \
         in a fenced block of its own.\n",
        lines.collect::<String>(),
    )
}

/// The distinct replies that failed, those that came nearest first.
fn failures(material: &Material, task: Task<'_>, columns: &[usize], reviews: &[Review]) -> String {
    let mut failed: Vec<_> = reviews.iter().zip(task.proposals).collect();
    failed.retain(|(review, _)| !review.fits_all());
    failed
        .order_by_key(|(it, _)| (core::cmp::Reverse(it.fits().len()), it.validity(), it.program()));
    failed.dedup_by_key(|(review, reply)| review.program().unwrap_or(reply));
    let failure = |&(review, reply): &(&Review, &String)| {
        let mut text = format!("- {}\n", Shown(reply.trim().into()));
        if let Some(fault) = review.fault() {
            text += &format!("  It is not valid: {}\n", Shown(fault.to_string().as_str().into()));
        }
        if review.columns.iter().any(|column| columns.binary_search(column).is_err()) {
            // Its output could hold the cells of that input.
            text += "  It reads an input that is not shown.\n";
        } else if let Some((example, output)) = &review.miss {
            let example = task.examples[*example];
            text += &format!(
                "  On {} it gives {}, not {}.\n",
                listed(&material.records.rows[example.row].cells, columns),
                Shown(output.as_deref().map_or(Cell::ERROR, Cell::from)),
                Shown(example.output),
            );
        }
        text
    };
    let failures = failed.iter().take(MAX_FAILURES).map(failure).collect();
    titled("These replies failed. Do not repeat them:\n", failures, "\n")
}

/// A section, or nothing if it has no lines.
fn titled(title: &str, lines: String, end: &str) -> String {
    if lines.is_empty() { lines } else { format!("{title}{lines}{end}") }
}
