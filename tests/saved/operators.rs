//! No operator is released without a saved program that uses it.
//!
//! Most operators are arms of a `match`, which cannot be listed, so their names are read from the
//! source of each language.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use regex_lite::Regex;

use super::{files, tables};

/// `("name" | "other", [arguments])`
const ARM: &str = r#"\(((?:"[^" ]+"(?: \| )?)+), (?:&?\[|\.\.|_\)|[a-z]+\) (?:=>|if))"#;
/// `Variant = "name",` or `Variant "name" "in words",`
const VARIANT: &str = r#"(?m)^ +[A-Z]\w* (?:= )?("[^" ]+")[ ,]"#;
/// `const NAMES: [&str; 2] = ["one", "other"]`
const NAMES: &str = r#"\[&str; \d+\] =\s+\[([^\]]+)\]"#;

/// A language, a file or folder of its source, and how names are written there.
const SOURCES: &[(&str, &str, &str)] = &[
    ("sheet", "text", VARIANT),
    ("sheet", "program", VARIANT),
    ("sheet", "program/parse.rs", ARM),
    ("sheet", "quantity", VARIANT),
    ("sheet", "quantity/syntax/parse.rs", ARM),
    ("sheet", "quantity/syntax/typed.rs", ARM),
    ("sheet", "quantity/number/units.rs", r#"unit\(("\w+")"#),
    ("sheet", "quantity/date/pattern.rs", r#"\(("[^" ]+"), Item::"#),
    ("sheet", "formula/functions", r#"(?:each\(|whole\(|name: )("[^"]+")"#),
    ("smt", "operator.rs", ARM),
    ("smt", "strings.rs", ARM),
    ("smt", "bits.rs", r#"("bv\w\w+"|"\w+", &?\[)"#),
    ("arga", "words.rs", r#"(?:word|call)\(("\w+")"#),
    ("deepcoder", "operator.rs", NAMES),
    ("deepcoder", "operator.rs", r#"=> \(("\w+"), "#),
    ("grid", "primitives", r"///.*\n +fn (?:r#)?(\w+)\([^&]*?\) -> [^{]*\{"),
    ("robustfill", "syntax.rs", NAMES),
    ("robustfill", "syntax.rs", ARM),
];

/// The quoted names in a match, or the match itself if it has no quotes.
fn names(list: &str) -> impl Iterator<Item = &str> {
    list.split('"').skip(usize::from(list.contains('"'))).step_by(2)
}

/// The words of the programs that give a value on some row.
fn saved_words(language: &str) -> BTreeSet<String> {
    let entry = Regex::new(&format!(r"\(language {language}\b")).unwrap();
    let cases =
        tables().into_iter().filter(|it| entry.is_match(&it.head)).flat_map(|it| it.programs);
    let telling = cases.filter(|case| case[1..].iter().any(|output| *output != false));
    let terms: Vec<_> = telling.map(|case| case[0].as_str().unwrap().replace("\"=", " ")).collect();
    terms.iter().flat_map(|term| term.split([' ', '(', ')', ',', '"'])).map(String::from).collect()
}

#[test]
fn every_operator_is_in_a_saved_program() {
    let languages = Path::new(env!("CARGO_MANIFEST_DIR")).join("../core/src/languages");
    let mut missing = BTreeSet::new();
    for (language, place, pattern) in SOURCES {
        let paths = files(&languages.join(language).join(place));
        let source: String = paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
        let (pattern, saved) = (Regex::new(pattern).unwrap(), saved_words(language));
        let lists = pattern.captures_iter(&source).map(|found| found.get(1).unwrap().as_str());
        let names: Vec<_> = lists.flat_map(names).collect();
        assert!(!names.is_empty(), "{language}/{place} has no name that matches {pattern}");
        let unsaved = names.into_iter().filter(|&name| !saved.contains(name));
        missing.extend(unsaved.map(|name| format!("{language}: {name}")));
    }
    assert!(missing.is_empty(), "no saved program uses {missing:#?}");
}
