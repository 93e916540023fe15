//! A table of invented help-desk tickets, which serves no other measure.

use std::fs;
use std::path::Path;

use crate::Result;

const QUEUES: [&str; 4] = ["HW", "NET", "APPS", "HR"];
const STATES: [&str; 3] = ["open", "on hold", "closed"];
const FAULTS: [&str; 5] =
    ["printer jams", "no VPN since 9:30", "café till is slow", "new badge", "screen 2 flickers"];
const OWNERS: [&str; 6] = ["rosa", "tariq", "mei", "olek", "joanna", "sam"];
const FAMILIES: [&str; 5] = ["klein", "osei", "tanaka", "ruiz", "de.wit"];
const SITES: [&str; 4] = ["north", "docks", "hq", "lab2"];

/// The slip is in the example of this row, counted from 0.
pub(super) const MISTYPED: usize = 2;

/// A formula for the wanted column, as a model might propose.
pub(super) const PROPOSAL: &str = r#"=TEXTBEFORE(TEXTAFTER(A2,"-")," ")&": "&PROPER(TEXTBEFORE(B2,"."))&" ("&TEXTBEFORE(TEXTAFTER(B2,"@"),".")&")""#;

/// `HW-48213 [open] printer jams` and `rosa.klein@north.example.com` give `48213: Rosa (north)`.
#[derive(Default)]
pub(super) struct Tickets {
    pub(super) tickets: Vec<String>,
    pub(super) owners: Vec<String>,
    pub(super) wanted: Vec<String>,
    /// Five examples, of which one has a slip.
    pub(super) mistyped: Vec<String>,
}

impl Tickets {
    pub(super) fn new(rows: usize) -> Result<Self> {
        if rows < 10 {
            return Err("the table needs ten rows or more".into());
        }
        let (mut random, mut table) = (fastrand::Rng::with_seed(7), Self::default());
        for _ in 0..rows {
            let digits = random.u32(3..=6);
            let number = random.u32(10..10u32.pow(digits));
            let [queue, state, fault, owner, family, site] =
                [&QUEUES[..], &STATES, &FAULTS, &OWNERS, &FAMILIES, &SITES]
                    .map(|words| words[random.usize(..words.len())]);
            let name = owner[..1].to_uppercase() + &owner[1..];
            table.tickets.push(format!("{queue}-{number} [{state}] {fault}"));
            table.owners.push(format!("{owner}.{family}@{site}.example.com"));
            table.wanted.push(format!("{number}: {name} ({site})"));
        }
        table.mistyped = table.wanted[..5].to_vec();
        table.mistyped[MISTYPED].pop();
        Ok(table)
    }

    /// Writes a file for each column, with a cell on each line.
    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        let Self { tickets, owners, wanted, mistyped } = self;
        let columns =
            [("tickets", tickets), ("owners", owners), ("wanted", wanted), ("mistyped", mistyped)];
        for (name, cells) in columns {
            fs::write(folder.join(name), cells.join("\n") + "\n")?;
        }
        Ok(fs::write(folder.join("proposal"), format!("{PROPOSAL}\n"))?)
    }
}
