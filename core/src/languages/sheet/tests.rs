//! The meaning of programs. What is learned from which examples is the corpus's to test.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::text::{Brackets, Class, Cut, NamePart, Pattern, Take, Token, trim};
use super::*;
use crate::error::ErrorKind;
use crate::grammar::{Batch, Cell, Cells};

fn run_on<'a>(source: &str, cell: impl Into<Cell<'a>>) -> Option<String> {
    let mut terms = Terms::default();
    let term = terms.read(source).unwrap();
    let program = Program::parse(&terms, term).unwrap();
    assert_eq!(program.text.print(&mut terms), Ok(term), "{source} prints as it was read");
    let (cells, mut text) = (Cells::collect([cell]).unwrap(), String::new());
    let batch = Batch::new(1, [cells.column()]).unwrap();
    program.run(batch.row(0), &Bump::new(), &mut text).map(|_| text)
}

#[track_caller]
fn check(source: &str, cases: &[(&str, Option<&str>)]) {
    for &(cell, expected) in cases {
        assert_eq!(run_on(source, cell).as_deref(), expected, "{source} on {cell:?}");
    }
}

#[test]
fn the_examples_in_the_manual_hold() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/sheet.md")).unwrap();
    let (mut input, mut checked) = (None, 0);
    for line in manual.lines() {
        let cells: Vec<_> =
            line.rsplit(" |").skip(1).take(2).map(|it| it.trim().trim_matches('`')).collect();
        match cells[..] {
            [heading, "Example"] => input = heading.strip_prefix("Of `"),
            [expected, source] if input.is_some() && source.starts_with('(') => {
                check(source, &[(input.unwrap(), Some(expected))]);
                checked += 1;
            }
            _ => input = input.filter(|_| line.starts_with('|')),
        }
    }
    assert_eq!(checked, 38);
}

#[test]
fn no_cut_splits_a_character() {
    let family = "👩‍👩‍👧";
    let cases = [
        ("e\u{301}lan", Some("e\u{301}")),
        ("👩‍👩‍👧!", Some(family)),
        ("🇫🇷🇩🇪", Some("🇫🇷")),
        ("किताब", Some("कि")),
    ];
    check("(match x0 character 1)", &cases);
    check("(before x0 \"e\" 1)", &[("ce\u{301}de", Some("ce\u{301}d"))]);
    check("(match x0 character -2)", &[("a\r\nb", Some("\r\n"))]);
    check("(remove x0 emoji)", &[("1️⃣ 1 ©👍🏽", Some(" 1 ©"))]);
}

#[test]
fn invisible_spaces_are_spaces() {
    check("(squeeze x0)", &[(" a\u{200B}b\u{A0}\tc\u{FEFF}", Some("ab c"))]);
    check("(match x0 non-space+ -1)", &[("Ann\u{A0}Lee\u{200B}", Some("Lee")), ("\u{FEFF}", None)]);
    check("(field x0 \",\" 2)", &[("a,\u{202F}b\t,c", Some("b")), ("a,,c", Some("")), ("a", None)]);
}

#[test]
fn names_come_apart_in_either_order() {
    let parts = |name| {
        NamePart::ALL.iter().map(move |part| {
            run_on(&alloc::format!("(match x0 {} 1)", part.name()), name).unwrap_or_default()
        })
    };
    let full = ["Dr", "Ana", "M.", "de la Rosa", "Jr.", "Ana M.", "Ana M. de la Rosa"];
    assert!(parts("Dr Ana M. de la Rosa, Jr.").eq(full));
    assert!(parts("van Oorde, Femke").eq([
        "",
        "Femke",
        "",
        "van Oorde",
        "",
        "Femke",
        "van Oorde, Femke"
    ]));
    assert!(parts("Van Ellery").eq(["", "Van", "", "Ellery", "", "Van", "Van Ellery"]));
    assert!(parts("12 High St").all(|part| part.is_empty()));
}

#[test]
fn tokens_end_where_a_reader_ends_them() {
    let line =
        "See (https://www.a-b.example/x?y=1), or mail j.o+k@c.example. Call +44 (0)20 7946 0119!";
    check("(match x0 url 1)", &[(line, Some("https://www.a-b.example/x?y=1"))]);
    check("(join (matches x0 host) \" \")", &[(line, Some("a-b.example c.example"))]);
    check("(match x0 email 1)", &[(line, Some("j.o+k@c.example")), ("Meet @ 5", None)]);
    check("(match x0 phone 1)", &[(line, Some("+44 (0)20 7946 0119"))]);
    check("(join (matches x0 hump) \" \")", &[("parseXMLFile2_id", Some("parse XML File2 id"))]);
    check("(inside x0 round-brackets -1)", &[("a (b (c)) (d (e)) (", Some("d (e)"))]);
}

#[test]
fn case_follows_the_script() {
    check("(lower x0)", &[("ΟΔΟΣ", Some("οδος"))]);
    check("(name-case x0)", &[("SUE MCALLERY-O'NEIL, 3RD", Some("Sue McAllery-O'Neil, 3rd"))]);
    check("(headline x0)", &[("the sirens OF titan", Some("The Sirens of Titan"))]);
    check("(fold x0)", &[("Łódź e\u{301} ß ﬁ йが", Some("Lodz e ss fi йが"))]);
}

#[test]
fn an_unreadable_cell_is_never_given_a_value() {
    for source in ["(or x0 \"none\")", "(if (has x0 digit 1) \"a\" \"b\")"] {
        assert_eq!(run_on(source, Cell::ERROR), None);
    }
}

#[test]
fn a_value_too_long_for_a_cell_does_not_apply() {
    let grow = |text: String| alloc::format!("(replace {text} character \"{}\")", "x".repeat(100));
    check(&(0..20).fold("x0".to_string(), |text, _| grow(text)), &[("ab", None)]);
    check("(pad x0 2000000000 \"0\")", &[("1", None)]);
}

#[test]
fn what_is_no_program_is_refused() {
    let deep = ["(upper ".repeat(40), "x0".into(), ")".repeat(40)].concat();
    let nested_list = "(count (map (split x0 \",\") (count (split item \" \"))))";
    for (source, kind) in [
        ("(match x0 digit 0)", ErrorKind::Syntax),
        ("(frobnicate x0)", ErrorKind::Syntax),
        ("item", ErrorKind::Syntax),
        (nested_list, ErrorKind::Syntax),
        (&deep, ErrorKind::TooLarge),
    ] {
        let mut terms = Terms::default();
        let term = terms.read(source).unwrap();
        assert_eq!(Program::parse(&terms, term).unwrap_err().kind(), kind, "{source}");
    }
}

#[test]
fn a_description_is_plain_words() {
    let mut terms = Terms::default();
    let term = terms.read("(upper (match x0 non-space+ -1))").unwrap();
    let words = Sheet::default().describe(&terms, term, &["Name".into()]).unwrap();
    assert_eq!(words.to_string(), "the last word of Name, in capitals");
}

/// The interpreter has short cuts that the finder has not, and they must agree.
#[test]
fn a_cut_is_the_same_however_its_matches_are_found() {
    const BITS: [&str; 20] = [
        "a", "Bc", "DE", "7", "42", " ", "  ", ",", "-", ".", "@", "(", ")", "\"", "é", "\u{301}",
        "\r\n", "👍", "van ", "Dr ",
    ];
    let classes = Class::ALL.iter().flat_map(|&class| [Pattern::One(class), Pattern::Run(class)]);
    let patterns: Vec<_> = classes
        .chain(Token::ALL.iter().map(|&token| Pattern::Token(token)))
        .chain(Brackets::ALL.iter().map(|&brackets| Pattern::Enclosed(brackets)))
        .chain(NamePart::ALL.iter().map(|&part| Pattern::Name(part)))
        .chain([",", "..", "a", "é"].map(Pattern::literal))
        .chain([Pattern::Keyword("de".into()), Pattern::AnyOf("-é".into())])
        .collect();
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..200 {
        let bits = &BITS[..if round % 2 == 0 { 14 } else { 20 }];
        let text: String =
            (0..random.usize(..12)).map(|_| bits[random.usize(..bits.len())]).collect();
        let text = trim(&text);
        for pattern in &patterns {
            let matches: Vec<_> = pattern.matches(text).collect();
            for (&take, index) in
                Take::ALL.iter().flat_map(|take| [1, 2, -1, -2, -3].map(|it| (take, it)))
            {
                let cut = Cut { take, pattern: pattern.clone(), index };
                let expected = take.among(pattern, index, text, &matches).map(|place| &text[place]);
                assert_eq!(cut.apply(text), expected, "{cut:?} on {text:?}");
            }
        }
    }
}

#[test]
fn operators_keep_to_what_a_reader_sees() {
    check(
        r#"(without x0 "Ann")"#,
        &[("Anna and Ann go", Some("Anna and go")), ("Anna", Some("a"))],
    );
    check(r#"(if (ends x0 "00") "y" "n")"#, &[("1000", Some("y")), ("1010", Some("n"))]);
    check(
        r#"(join (sort (split x0 ";")) ";")"#,
        &[
            ("b2;a10;c1", Some("a10;b2;c1")),
            ("v10;v2", Some("v2;v10")),
            ("$10;-$2", Some("-$2;$10")),
        ],
    );
    check(
        "(match x0 url 1)",
        &[
            ("(see http://a.io/R_(x)).", Some("http://a.io/R_(x)")),
            ("http://a.io/b_-", Some("http://a.io/b_-")),
        ],
    );
    check(
        "(match x0 surname 1)",
        &[("John Smith, CEO", Some("Smith")), ("van Dyke, JOHN", Some("van Dyke"))],
    );
    check("(match x0 brackets-or-quotes 1)", &[("5\" nail (steel)", Some("(steel)"))]);
    check("(slug x0)", &[("1½ cups", Some("1-1-2-cups"))]);
    check(r#"(count (map (split x0 ",") (pad item 100000 "x")))"#, &[("a,b,c,d", None)]);
}
