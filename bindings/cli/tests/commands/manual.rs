//! Runs each `console` block of the README and the manual, and compares what it prints.
//!
//! The blocks of a page share a folder. In expected output `...` stands for the rest of a line.
//! `UPDATE=1` rewrites the outputs that differ.
#![cfg(unix)]

use std::path::Path;
use std::{env, fs};

use crate::{Folder, LIKEWISE, repository};

const OPENING: &str = "```console\n";

#[test]
fn every_console_block_prints_what_it_shows() {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain([repository().join("README.md")]);
    let mut stale = Vec::new();
    for path in pages.filter(|path| path.is_file() && path.extension().is_some_and(|it| it == "md"))
    {
        let (page, folder) = (fs::read_to_string(&path).unwrap(), Folder::new());
        let mut parts: Vec<_> = page.split(OPENING).map(String::from).collect();
        for part in &mut parts[1..] {
            let (block, after) = part.split_once("```").unwrap();
            let actual = replay(block, &folder);
            if actual != block && env::var_os("UPDATE").is_none() {
                stale.push(format!("{} shows\n{block}but that prints\n{actual}", path.display()));
            }
            *part = format!("{actual}```{after}");
        }
        if env::var_os("UPDATE").is_some() {
            fs::write(&path, parts.join(OPENING)).unwrap();
        }
    }
    assert!(stale.is_empty(), "{}", stale.join("\n"));
}

/// The block with what its commands print now, in place of any output that does not match.
fn replay(block: &str, folder: &Folder) -> String {
    let path = format!(
        "{}:{}",
        Path::new(LIKEWISE).parent().unwrap().display(),
        env::var("PATH").unwrap()
    );
    let mut replayed = String::new();
    for step in format!("\n{}", block.trim_end()).split("\n$ ").skip(1) {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        // The README starts the command through cargo, which is already running this test.
        let direct =
            command.replace("cargo run -q -- ", "likewise ").replace("cargo run -- ", "likewise ");
        let run = folder
            .command("sh")
            .env("PATH", &path)
            .arg("-c")
            .arg(format!("exec 2>&1; {direct}"))
            .output();
        let printed = String::from_utf8(run.unwrap().stdout).unwrap();
        let printed = printed.trim_start_matches('\u{FEFF}').trim_end();
        let agrees = |(shown, printed): (&str, &str)| match shown.strip_suffix("...") {
            Some(start) => printed.starts_with(start),
            None => printed == shown,
        };
        let matches = shown.lines().count() == printed.lines().count()
            && shown.lines().zip(printed.lines()).all(agrees);
        replayed += &format!("$ {command}\n");
        replayed
            .extend(if matches { shown } else { printed }.lines().flat_map(|line| [line, "\n"]));
    }
    replayed
}
