use alloc::string::ToString;

use super::*;

#[test]
fn printing_undoes_reading() {
    let mut terms = Terms::default();
    for source in ["x0", "(f (g) ((x Int)) -1)", r#"(concat "" "say ""hi""" "é;(" |a b|)"#] {
        let term = terms.read(source).unwrap();
        assert_eq!(terms.display(term).to_string(), source);
    }
}

#[test]
fn equal_terms_share_an_id_and_a_literal_is_no_symbol() {
    let mut terms = Terms::default();
    let all = terms.read_all("(f x x) ; note\n( f  x\tx ) (f x \"x\") ; last").unwrap();
    assert_eq!(all[0], all[1]);
    assert_ne!(all[0], all[2]);
    assert_eq!(terms.size(all[0]), 3);
}

#[test]
fn a_fault_names_its_line() {
    let fault = |source| Terms::default().read(source).unwrap_err().to_string();
    assert_eq!(fault("(a\n(b)"), "line 1: a `(` is never closed");
    assert_eq!(fault("a\n)"), "line 2: a `)` closes nothing");
    assert_eq!(fault("(a\n\n\"b\"\")"), "line 3: a string is never closed");
    assert_eq!(fault("a b"), "expected one expression, found 2");
}

#[test]
fn nesting_stops_at_the_limit() {
    let nested = |depth| ["(".repeat(depth), ")".repeat(depth)].concat();
    let mut terms = Terms::default();
    let deepest = terms.read(&nested(MAX_DEPTH)).unwrap();
    assert_eq!(terms.call("f", &[deepest]), Err(Full::Depth));
    assert_eq!(terms.read(&nested(100_000)).unwrap_err().kind(), ErrorKind::TooLarge);
}
