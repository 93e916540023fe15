use alloc::string::{String, ToString};
use alloc::vec::Vec;

use bumpalo::Bump;

use super::*;
use crate::error::ErrorKind;
use crate::grammar::{Batch, Cells};
use crate::term::Terms;
use crate::{Session, Sheet};

const ROW: [&str; 5] = ["Ada  King Lovelace", "1,234.5", "2024-02-29 15:04:05", "", "b;a;c;a"];

fn run(source: &str) -> Option<String> {
    let formula = Formula::parse(source, false).unwrap_or_else(|error| panic!("{source}: {error}"));
    let written = formula.to_string();
    assert_eq!(Formula::parse(&written, false).unwrap().to_string(), written);
    let columns = ROW.map(|cell| Cells::collect([cell]).unwrap());
    let batch = Batch::new(1, columns.iter().map(Cells::column)).unwrap().starting_at(3);
    let (context, mut text) =
        (Context { row: batch.row(0), item: "", scratch: &Bump::new() }, String::new());
    formula.write(&context, &mut text).map(|()| text)
}

/// Each line is a formula, ` → ` and its value, with `#` for an error.
fn check(lines: &str) {
    for (source, expected) in lines.trim().lines().map(|line| line.trim().split_once(" →").unwrap())
    {
        assert_eq!(run(source).as_deref().unwrap_or("#"), expected.trim(), "{source}");
    }
}

#[test]
fn operators_bind_as_in_excel() {
    check(
        r#"
        =-2^2+10/4*2&"x"="9X" → TRUE
        =1-(2-3)&50% → 20.5
        =0.1+0.2 → 0.3
        =B2*2 → 2469
        =B2>999 → TRUE
        =1/0 → #
        ="say ""hi"""&D2 → say "hi"
        =ROW()&"/"&ROW(A1) → 5/4
        "#,
    );
}

#[test]
fn text_functions_have_their_meaning() {
    check(
        r#"
        =TEXTAFTER(A2," ",-1) → Lovelace
        =TEXTBEFORE(A2,{"K"," L"},2) → Ada  King
        =TEXTBEFORE(A2,"!") → #
        =TEXTBEFORE(A2,"!",,,1) → Ada  King Lovelace
        =TEXTAFTER(A2,"king ",1,1,,"none") → Lovelace
        =LEFT(A2)&MID(A2,FIND("K",A2),4)&RIGHT(A2,2) → AKingce
        =SEARCH("k?n*ace",A2)&SEARCH("~?","a?") → 62
        =PROPER(UPPER(SUBSTITUTE(TRIM(A2)," ","'",2))) → Ada King'Lovelace
        =REPLACE(A2;2;15;REPT("*";3)) → A***ce
        =TEXTJOIN("-",TRUE,LEFT(TEXTSPLIT(A2," ")),D2) → A-K-L
        =NUMBERVALUE("1.234,5",",",".")+CODE("é") → 1467.5
        "#,
    );
}

#[test]
fn format_codes_have_their_meaning() {
    check(
        r##"
        =TEXT(B2,"$#,##0.00") → $1,234.50
        =TEXT(2.675,"0.00")&TEXT(0.256," 0.0%") → 2.68 25.6%
        =TEXT(1234567,"000-00-0000")&TEXT(1234567," 0.0,,\M") → 001-23-4567 1.2M
        =TEXT(-5,"0;(0)")&TEXT(-0.4,"0")&TEXT(12.5,".##") → (5)012.5
        =TEXT(C2,"dddd d mmm yy, h:mm AM/PM") → Thursday 29 Feb 24, 3:04 PM
        =TEXT(1.5,"[h]:mm:ss") → 36:00:00
        =TEXT(A2,"0") → Ada  King Lovelace
        "##,
    );
}

#[test]
fn number_date_and_logic_functions_have_their_meaning() {
    check(
        r#"
        =ROUND(1.005,2)&" "&ROUNDUP(-1.21,1)&" "&MROUND(17,5)&" "&MOD(-1,3) → 1.01 -1.3 15 2
        =TEXT(EDATE(C2,12),"yyyy-mm-dd")&" "&DAY(EOMONTH(C2,1)) → 2025-02-28 31
        =DATE(2023,15,0)&" "&WEEKDAY(C2,2)&" "&ISOWEEKNUM(C2)&" "&MINUTE(C2) → 45351 4 9 4
        =DATEDIF("2020-03-01",C2,"Y") → 3
        =IF(D2="","none",1/0)&IFERROR(1/0,"!") → none!
        =SWITCH(LEFT(E2),"A","one","B","two","other")&CHOOSE(2,"x","y") → twoy
        =LET(n,LEN(E2),twice,n*2,IFS(twice<10,"short",AND(TRUE,n>1),twice)) → 14
        "#,
    );
}

#[test]
fn arrays_spread_through_functions() {
    check(
        r#"
        =TEXTJOIN(",",,SORT(UNIQUE(TEXTSPLIT(E2,";"),TRUE),,-1,TRUE)) → c,b,a
        =CONCAT(IFERROR(--MID(B2,SEQUENCE(LEN(B2)),1),"")) → 12345
        =SUMPRODUCT(--(MID(E2,ROW(INDIRECT("1:"&LEN(E2))),1)="a")) → 2
        =LET(p,TEXTSPLIT(E2,";"),INDEX(p,3)&CONCAT(DROP(FILTER(p,p<>"a"),,-1))) → cb
        =CONCAT(MAP(TEXTSPLIT(E2,";"),LAMBDA(x,x&x))) → bbaaccaa
        =REDUCE(E2,{"a";"b"},LAMBDA(t,x,SUBSTITUTE(t,x,""))) → ;;c;
        =LOOKUP(75,{0,60,90},{"F","C","A"})&XLOOKUP("z",D2:E2,A2:B2,"?") → C?
        =TEXTSPLIT(E2,";") → #
        "#,
    );
}

#[cfg(feature = "regex")]
#[test]
fn regular_expressions_work_under_each_hosts_names() {
    check(
        r#"
        =REGEXEXTRACT(A2,"\w+$")&REGEXEXTRACT(A2,"K(i)") → Lovelacei
        =CONCAT(REGEXEXTRACT(A2,"[A-Z]",1)) → AKL
        =REGEXREPLACE(A2,"(\w)\w+\s*","$1x") → AxKxLx
        =REGEX(E2,"[a-c]",,3)&REGEX(E2,";","","g")&REGEXTEST(A2,"ada",1) → cbacaTRUE
        =REGEXEXTRACT(A2,"(") → #
        "#,
    );
}

#[test]
fn a_formula_cannot_run_away() {
    let chains = alloc::format!("={}A2{}", "ABS(".repeat(63), "%^1*1+1&1=1)".repeat(63));
    assert_eq!(Formula::parse(&chains, false).err().unwrap().message().code(), "formula-too-deep");
    check(
        r#"
        =LEN(REPT(REPT(A2,30000),30000)) → #
        =SUM(SEQUENCE(2000000000)) → #
        =IFERROR(LEN(REDUCE("ab",SEQUENCE(99),LAMBDA(t,x,t&t))),0) → #
        "#,
    );
    let deep = ["=", &"LEN(".repeat(80), "A2", &")".repeat(80)].concat();
    for source in
        [deep, ["=", &"-".repeat(9000), "1"].concat(), ["=1", &"+1".repeat(5000)].concat()]
    {
        assert_eq!(Formula::parse(&source, false).unwrap_err().kind(), ErrorKind::TooLarge);
    }
}

#[test]
fn formulas_are_found_in_prose_and_faults_are_named() {
    let reply =
        "Try this: =UPPER(a2) or\n1. **=LEFT($A$2, 2\n- =VLOOKUP(A2,B2,1)\n=A2&A1\nwhere x = y.";
    let mut terms = Terms::default();
    let found = read_proposals(reply, false, &mut terms).into_iter().map(|found| match found {
        Ok(proposed) => {
            terms.display(proposed.program).to_string()
                + if proposed.mended { " mended" } else { "" }
        }
        Err(error) => error.message().code().into(),
    });
    let expected = [
        r#"(formula "=UPPER(A2)")"#,
        r#"(formula "=LEFT(A2,2)") mended"#,
        "formula-unknown-function",
        "formula-other-row",
    ];
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

fn fill(inputs: &[&str], example: &str, reply: &str) -> Vec<String> {
    let cells = Cells::collect(inputs.iter().copied()).unwrap();
    let rows = Batch::new(inputs.len(), [cells.column()]).unwrap();
    let mut session = Session::new(Sheet::default());
    session.set_example(rows.row(0), example).unwrap();
    session.add_proposal(reply).unwrap();
    session.fill(&rows, None).unwrap().checked.cells().iter().map(|cell| cell.text.into()).collect()
}

#[test]
fn a_proposal_supplies_what_no_example_shows() {
    let reply = "```\n=SWITCH(A2,\"DE\",\"Germany\",\"JP\",\"Japan\")\n```";
    assert_eq!(fill(&["DE", "JP", "BR"], "Germany", reply), ["Germany", "Japan", ""]);
}

#[test]
fn a_near_miss_is_repaired() {
    let forgets_a_part = r#"=SWITCH(LEFT(A2,2),"DE","Germany","JP","Japan")"#;
    assert_eq!(
        fill(&["DE-41", "JP-7"], "GERMANY (41)", forgets_a_part),
        ["GERMANY (41)", "JAPAN (7)"]
    );
    let miscounts = r#"=CHOOSE(MID(A2,3,1),"Bronze","Silver","Gold")"#;
    assert_eq!(fill(&["x2-a", "y3-b", "z1-c"], "Silver", miscounts), ["Silver", "Gold", "Bronze"]);
}

#[test]
fn a_remainder_ignores_the_error_of_binary_fractions() {
    assert_eq!(run("=MOD(0.3,0.1)").unwrap(), "0");
}
