//! Applies typical programs to a million rows through C, beside a plain Rust function for each.
//!
//! `cargo bench -p likewise-ffi [-- WORD]` runs the tasks whose name has that word. The plain
//! function gets text that is already known to be UTF-8, and like the engine it writes one buffer
//! with offsets. The two outputs must be equal. Each figure is the best of several passes, but for
//! the one pass of checking.

#[path = "../tests/harness/mod.rs"]
mod harness;

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{env, fs};

use fastrand::Rng;
use harness::{compile, output_of, root};

const ROWS: usize = 1_000_000;
const EXAMPLES: usize = 12;
const PASSES: usize = 7;

const FIRST: [&str; 8] = ["Ada", "Alan", "Grace", "Emmy", "Srinivasa", "Sofia", "John", "Zoë"];
const LAST: [&str; 8] =
    ["Lovelace", "Turing", "Hopper", "Noether", "Ramanujan", "Wu", "Kovalevskaya", "Gödel"];
const DOMAINS: [&str; 3] = ["example.org", "mail.example.com", "example.net"];
const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

fn pick(words: &[&'static str], rng: &mut Rng) -> &'static str {
    words[rng.usize(..words.len())]
}

fn name(rng: &mut Rng) -> [String; 1] {
    [format!("{} {}", pick(&FIRST, rng), pick(&LAST, rng))]
}

fn date(rng: &mut Rng) -> [String; 1] {
    [format!("{}-{:02}-{:02}", rng.u32(1950..2030), rng.u32(1..13), rng.u32(1..29))]
}

fn main() {
    println!("{:<16}{:>10}{:>10}{:>8}{:>10}  program", "ms", "plain", "apply", "ratio", "check");
    compare("last word", name, |[name], out| {
        out.push_str(name.rsplit_once(' ')?.1);
        Some(())
    });
    compare("surname first", name, |[name], out| {
        let (first, last) = name.split_once(' ')?;
        out.extend([last, ", "]);
        out.extend([first.chars().next()?, '.']);
        Some(())
    });
    compare("capitals", name, |[name], out| {
        out.push_str(&name.to_uppercase());
        Some(())
    });
    let email =
        |rng: &mut Rng| [format!("{}{}@{}", pick(&FIRST, rng), rng.u8(..), pick(&DOMAINS, rng))];
    compare("domain", email, |[email], out| {
        out.push_str(email.split_once('@')?.1);
        Some(())
    });
    let phone = |rng: &mut Rng| {
        [format!("{}-{}-{:04}", rng.u32(200..999), rng.u32(200..999), rng.u32(..9999))]
    };
    compare("phone", phone, |[phone], out| {
        let (area, rest) = phone.split_once('-')?;
        out.extend(["(", area, ") ", rest]);
        Some(())
    });
    let record = |rng: &mut Rng| {
        let [[name], [date]] = [name(rng), date(rng)];
        [format!("{};{name};{date};{}", rng.u32(..99999), pick(&DOMAINS, rng))]
    };
    compare("third field", record, |[record], out| {
        out.push_str(record.split(';').nth(2)?);
        Some(())
    });
    let names = |rng: &mut Rng| [pick(&FIRST, rng).into(), pick(&LAST, rng).into()];
    compare("two columns", names, |[first, last], out| {
        out.extend(first.chars().next()?.to_lowercase());
        out.extend([&last.to_lowercase(), "@example.org"]);
        Some(())
    });
    compare("date", date, |[date], out| {
        let mut parts = date.split('-');
        let (year, month, day) = (parts.next()?, parts.next()?, parts.next()?);
        let month = MONTHS.get(month.parse::<usize>().ok()?.checked_sub(1)?)?;
        out.extend([day.trim_start_matches('0'), " ", month, " ", year]);
        Some(())
    });
}

/// Cells in one buffer, each with the offset of its end.
#[derive(Default)]
struct Column {
    text: String,
    ends: Vec<u32>,
}

impl Column {
    fn end_cell(&mut self) {
        self.ends.push(self.text.len() as u32);
    }

    fn cell(&self, row: usize) -> &str {
        let start = row.checked_sub(1).map_or(0, |above| self.ends[above]);
        &self.text[start as usize..self.ends[row] as usize]
    }

    fn lines(&self, rows: usize) -> String {
        (0..rows).flat_map(|row| [self.cell(row), "\n"]).collect()
    }

    fn save(&self, name: &str, rows: usize) -> PathBuf {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("apply-{name}.txt"));
        fs::write(&path, self.lines(rows)).unwrap();
        path
    }
}

fn compare<const WIDTH: usize>(
    task: &str,
    row: impl Fn(&mut Rng) -> [String; WIDTH],
    plain: impl Fn([&str; WIDTH], &mut String) -> Option<()>,
) {
    if env::args().skip(1).any(|word| !word.starts_with('-') && !task.contains(&word)) {
        return;
    }
    let mut rng = Rng::with_seed(1);
    let mut inputs: [Column; WIDTH] = std::array::from_fn(|_| Column::default());
    for _ in 0..ROWS {
        for (column, cell) in inputs.iter_mut().zip(row(&mut rng)) {
            column.text += &cell;
            column.end_cell();
        }
    }

    let (mut outputs, mut plain_ms) = (Column::default(), f64::INFINITY);
    for _ in 0..PASSES {
        let start = Instant::now();
        outputs.text.clear();
        outputs.ends.clear();
        for row in 0..ROWS {
            plain(inputs.each_ref().map(|column| column.cell(row)), &mut outputs.text);
            outputs.end_cell();
        }
        black_box(&mut outputs);
        plain_ms = plain_ms.min(start.elapsed().as_secs_f64() * 1e3);
    }

    let mut through_c = compile(&root().join("ffi/benches/apply.c"));
    through_c.arg(PASSES.to_string()).arg(outputs.save("examples", EXAMPLES));
    through_c.args(inputs.iter().zip(0..).map(|(column, at)| column.save(&at.to_string(), ROWS)));
    let printed = output_of(&mut through_c);
    let [apply_ms, check_ms, program, cells] = printed.splitn(4, '\n').collect::<Vec<_>>()[..]
    else {
        panic!("{task}: apply.c printed too little");
    };
    assert!(cells == outputs.lines(ROWS), "{task}: {program} is not the plain function");
    let ratio = apply_ms.parse::<f64>().unwrap() / plain_ms;
    println!("{task:<16}{plain_ms:>10.1}{apply_ms:>10}{ratio:>8.2}{check_ms:>10}  {program}");
}
