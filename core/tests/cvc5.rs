//! Checks the meaning of every operator of `smt` against cvc5, on seeded random terms.

use std::fmt::Write as _;
use std::io::Write as _;
use std::process::{Command, Stdio};

use fastrand::Rng;
use likewise::{Batch, Cells, Program};

const TERMS: u64 = 6000;

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Bool,
    Int,
    Text,
    Bits(u32),
}

/// Operators by result. An argument is `B`, `I`, `S`, or `V` for a bit-vector of the term's width.
const BOOL: &str = "not B,and BB,or BBB,xor BBB,=> BBB,= BB,= III,= SS,= VV,distinct III,\
    distinct SS,distinct VV,< III,<= II,> II,>= II,str.prefixof SS,str.suffixof SS,\
    str.contains SS,str.is_digit S,str.< SS,str.<= SS,bvult VV,bvule VV,bvugt VV,bvuge VV,\
    bvslt VV,bvsle VV,bvsgt VV,bvsge VV,ite BBB";
const INT: &str = "+ II,+ III,- I,- III,* II,div II,mod II,abs I,str.len S,str.indexof SSI,\
    str.to_int S,str.to_code S,ite BII";
const TEXT: &str = "str.++ SS,str.++ SSS,str.at SI,str.substr SII,str.replace SSS,\
    str.replace_all SSS,str.from_int I,str.from_code I,ite BSS";
const BITS: &str = "bvnot V,bvneg V,bvand VV,bvor VVV,bvxor VV,bvnand VV,bvnor VV,bvxnor VV,\
    bvadd VVV,bvsub VV,bvmul VV,bvudiv VV,bvurem VV,bvsdiv VV,bvsrem VV,bvsmod VV,bvshl VV,\
    bvlshr VV,bvashr VV,ite BVV";

fn width(random: &mut Rng) -> u32 {
    random.choice([1, 3, 4, 8, 13, 32, 63, 64]).unwrap()
}

fn literal(text: &str) -> String {
    let escapes: String = text.chars().map(|it| format!("\\u{{{:x}}}", u32::from(it))).collect();
    format!("\"{escapes}\"")
}

fn constant(sort: Sort, random: &mut Rng) -> String {
    match sort {
        Sort::Bool => random.bool().to_string(),
        Sort::Int if random.u8(..5) == 0 => format!("(- {})", random.u8(..4)),
        Sort::Int => random.choice([0, 0, 1, 1, 2, 3, 5, 97, 233, 1 << 20]).unwrap().to_string(),
        Sort::Text => {
            let letters = ['a', 'a', 'b', '0', '7', 'é', '😀'];
            literal(
                &(0..random.u8(..5)).map(|_| random.choice(letters).unwrap()).collect::<String>(),
            )
        }
        Sort::Bits(width) => {
            let numbers = [0, 1, random.u64(..70), 1 << (width - 1), u64::MAX, random.u64(..)];
            format!("(_ bv{} {width})", random.choice(numbers).unwrap() & u64::MAX >> (64 - width))
        }
    }
}

/// A term of another width, resized to `to`.
fn resized(to: u32, depth: u32, random: &mut Rng) -> String {
    let (from, by) = (width(random), random.u32(..70));
    let mut bits = |width| term(Sort::Bits(width), depth, random);
    match (from.cmp(&to), by % 4) {
        (std::cmp::Ordering::Greater, _) => {
            let low = by % (from - to + 1);
            format!("((_ extract {} {low}) {})", low + to - 1, bits(from))
        }
        (_, 0) if to == 1 => format!("(bvcomp {} {})", bits(3), bits(3)),
        (_, 0) if to.is_multiple_of(from) => format!("((_ repeat {}) {})", to / from, bits(from)),
        (std::cmp::Ordering::Equal, 1) => format!("((_ rotate_left {by}) {})", bits(to)),
        (std::cmp::Ordering::Equal, _) => format!("((_ rotate_right {by}) {})", bits(to)),
        (_, 1) => format!("((_ zero_extend {}) {})", to - from, bits(from)),
        (_, 2) => format!("((_ sign_extend {}) {})", to - from, bits(from)),
        _ => format!("(concat {} {})", bits(from), bits(to - from)),
    }
}

fn term(sort: Sort, depth: u32, random: &mut Rng) -> String {
    let (operators, width) = match sort {
        _ if depth == 0 => return constant(sort, random),
        Sort::Bool => (BOOL, width(random)),
        Sort::Int => (INT, 0),
        Sort::Text => (TEXT, 0),
        Sort::Bits(width) if random.u8(..4) == 0 => return resized(width, depth - 1, random),
        Sort::Bits(width) => (BITS, width),
    };
    let operator = random.choice(operators.split(',').collect::<Vec<_>>()).unwrap();
    let (name, arguments) = operator.split_once(' ').unwrap();
    let mut argument = |letter| {
        let sorts =
            [('B', Sort::Bool), ('I', Sort::Int), ('S', Sort::Text), ('V', Sort::Bits(width))];
        term(sorts.iter().find(|it| it.0 == letter).unwrap().1, random.u32(..depth), random)
    };
    format!("({name} {})", arguments.chars().map(&mut argument).collect::<Vec<_>>().join(" "))
}

/// Our value of a term, as a term. There is none after a division by zero or an overflow.
fn our_value(sort: Sort, term: &str) -> Option<String> {
    let name = match sort {
        Sort::Bool => "Bool".into(),
        Sort::Int => "Int".into(),
        Sort::Text => "String".into(),
        Sort::Bits(width) => format!("(_ BitVec {width})"),
    };
    let saved = format!(
        "(likewise 1) (language smt) (inputs 0) (output \"\") (blank-rows filled)
         (program (define-fun f () {name} {term}))"
    );
    let mut outputs = Cells::default();
    Program::load(&saved).unwrap().apply(&Batch::new(1, []).unwrap(), &mut outputs).unwrap();
    let cell = outputs.get(0).value()?;
    Some(match (sort, cell.strip_prefix('-')) {
        (Sort::Text, _) => literal(cell),
        (_, Some(size)) => format!("(- {size})"),
        _ => cell.into(),
    })
}

#[test]
#[ignore = "needs cvc5, which .ci/run installs"]
fn cvc5_gives_every_term_the_same_value() {
    let claim = |seed| {
        let random = &mut Rng::with_seed(seed);
        let sorts = [Sort::Bool, Sort::Int, Sort::Text, Sort::Bits(width(random))];
        let sort = random.choice(sorts).unwrap();
        let term = term(sort, random.u32(1..4), random);
        Some(format!("(= {term} {})", our_value(sort, &term)?))
    };
    let claims: Vec<_> = (0..TERMS).filter_map(claim).collect();
    assert!(claims.len() as u64 > TERMS * 9 / 10, "only {} terms have a value", claims.len());
    let mut script = String::from("(set-logic ALL)\n(check-sat)\n");
    claims.iter().for_each(|claim| writeln!(script, "(get-value ({claim}))").unwrap());

    let mut command = Command::new("cvc5");
    command.args(["--lang=smt2", "--produce-models", "--strings-exp"]);
    let mut cvc5 = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = cvc5.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || input.write_all(script.as_bytes()));
        String::from_utf8(cvc5.wait_with_output().unwrap().stdout).unwrap()
    });
    let verdicts: Vec<_> = output.lines().skip(1).collect();
    for (claim, verdict) in claims.iter().zip(&verdicts) {
        assert!(verdict.ends_with(" true))"), "{claim}\n{verdict}");
    }
    assert_eq!(verdicts.len(), claims.len());
}
