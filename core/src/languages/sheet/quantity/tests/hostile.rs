use alloc::format;

use super::*;
use crate::message::Message;

const SCRAPS: &str = "0|1|5|07|12|31|60|2024|9999|19991231|.5|1,000|79228162514264337593543950335|\
    9999999999999999999999999999|0.0000000000000000000000000001|e28|E-27|-|+|/|.|,|:| |  |(|)|$|%|'|\
    #|T|Q|W|k|h|pm|st|Mar|Tue|März|年|½|’|−|é|9:30|23:59:59|2024-02-29|31.12.9999|1/2/03|-08:00";

fn text(random: &mut fastrand::Rng) -> String {
    let scraps: Vec<_> = SCRAPS.split('|').collect();
    (0..random.u32(1..5)).map(|_| scraps[random.u32(..scraps.len() as u32) as usize]).collect()
}

/// `fills` checks that each fit, as parsed from its term, is in each output.
#[test]
fn any_text_gives_sound_fits() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut found = 0;
    for _ in 0..1000 {
        let texts: Vec<String> = (0..10).map(|_| text(&mut random)).collect();
        let columns =
            [0, 4].map(|start| texts[start..][..4].iter().map(|text| text[..].into()).collect());
        let outputs = [&texts[8][..], &texts[9]];
        for fill in
            fills(&columns, 4, &outputs[..random.u32(1..3) as usize], &Conventions::default())
        {
            found += usize::from(!fill.quantity.describe(&[]).to_string().is_empty());
        }
    }
    assert!(found > 200, "only {found} fits were tried");
}

fn parse(source: &str) -> Option<Quantity> {
    let mut terms = Terms::default();
    let term = terms.read(source).unwrap();
    Some(Quantity::parse(&terms, term).ok()?.unwrap().0)
}

#[test]
fn unsound_terms_are_refused() {
    let deep = format!("(write-number {}1{})", "(abs ".repeat(100), ")".repeat(100));
    for source in [
        "(write-number 1 (width 200 zeros))",
        "(write-number 1 (decimals 3 2))",
        "(write-number (round 1 nearest 0))",
        "(write-number (read-number A 0 point))",
        "(write-parts 1 1 (part \":\" 0 2))",
        "(write-date (moment \"soon\") en YYYY)",
        "(write-date (moment \"2020\") xx YYYY)",
        "(write-range (write-range (write-number 1) \"-\" 1) \"-\" 1)",
        &deep,
    ] {
        assert!(parse(source).is_none(), "{source}");
    }
}

#[test]
fn overflow_fails_the_row_and_writes_nothing() {
    let most = Decimal::MAX;
    for source in [
        format!("(write-number (* {most} (position)))"),
        format!("(write-number (round {most} up 1000 -1))"),
        format!("(write-range (write-number 1) \"-\" {most})"),
        format!("(write-parts {most} 1 (part \":\" 60 2))"),
        format!("(write-date (shift (moment \"2020-01-01\") {most} week) en YYYY)"),
        "(write-date (moment \"March\") en MMM \" \" YYYY)".into(),
    ] {
        let (quantity, mut text) = (parse(&source).expect(&source), String::from("kept"));
        assert_eq!(
            (quantity.write(&[], u64::MAX, &mut text), &text[..]),
            (None, "kept"),
            "{source}"
        );
        assert_ne!(quantity.describe(&[]), Message::new("", ""));
    }
}
