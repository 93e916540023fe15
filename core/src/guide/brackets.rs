//! Reads s-expressions as models write them: unbalanced, inside a definition, or with `let`.

use alloc::string::String;
use alloc::vec::Vec;

use crate::grammar::Proposed;
use crate::term::{Full, MAX_DEPTH, Term, TermId, Terms, Token, Tokens};

/// The symbol that stands for a part that is missing.
pub(super) const MISSING: &str = "?";

/// The most names that are bound at once. Further ones stay unknown symbols.
const MAX_BINDINGS: usize = 64;

/// The programs in `code`. The parameters of a definition are renamed to `inputs`, in order.
pub(crate) fn read(
    code: &str,
    inputs: &[String],
    terms: &mut Terms,
) -> Result<Vec<Proposed>, Full> {
    let mut programs = balance(code, terms)?;
    for Proposed { program, .. } in &mut programs {
        let (body, mut bindings) = undefine(*program, inputs, terms)?;
        *program = inline(body, &mut bindings, terms)?;
    }
    Ok(programs)
}

/// The outermost lists, or the one word that is all of `code`. Other words are prose.
fn balance(code: &str, terms: &mut Terms) -> Result<Vec<Proposed>, Full> {
    let is_one_word = Tokens::new(code).nth(1).is_none();
    let mut tokens = Tokens::new(code).map(|(_, token)| token);
    let (mut programs, mut items, mut open) = (Vec::<Proposed>::new(), Vec::new(), Vec::new());
    let mut ended = false;
    while !(ended && open.is_empty()) {
        let token = if ended { None } else { tokens.next() };
        // A model that nests this deep is stuck in a loop, and has nothing more to say.
        let token = token.filter(|token| *token != Token::Open || open.len() < MAX_DEPTH);
        ended = token.is_none();
        let item = match token.unwrap_or(Token::Close) {
            Token::Open => {
                open.push(items.len());
                continue;
            }
            Token::Close => {
                let Some(first) = open.pop() else {
                    programs.iter_mut().rev().take(1).for_each(|last| last.mended |= !ended);
                    continue;
                };
                let list = terms.add(Term::List(&items[first..]))?;
                items.truncate(first);
                list
            }
            _ if open.is_empty() && !is_one_word => continue,
            Token::Symbol(name) => terms.symbol(name)?,
            Token::Text(text) => terms.text(&text)?,
            Token::StrayQuote => terms.symbol(MISSING)?,
        };
        if open.is_empty() {
            programs.push(Proposed { program: item, mended: ended });
        } else {
            items.push(item);
        }
    }
    Ok(programs)
}

/// A name, and the term that it stands for.
type Binding = (TermId, TermId);

/// The body of a definition, and what its parameters stand for.
fn undefine(
    program: TermId,
    inputs: &[String],
    terms: &mut Terms,
) -> Result<(TermId, Vec<Binding>), Full> {
    let (parameters, body) = match terms.as_call(program) {
        Some(("define-fun" | "defun", &[_, parameters, .., body]))
        | Some(("lambda", &[parameters, body])) => (items(terms, parameters), body),
        Some(("define", &[call, body])) => (items(terms, call).get(1..).unwrap_or_default(), body),
        _ => return Ok((program, Vec::new())),
    };
    let name = |&parameter: &TermId| *items(terms, parameter).first().unwrap_or(&parameter);
    let names: Vec<_> = parameters.iter().take(MAX_BINDINGS).map(name).collect();
    let is_input = |&name: &TermId| inputs.iter().any(|it| Some(&**it) == terms.as_symbol(name));
    if names.iter().any(is_input) {
        return Ok((body, Vec::new()));
    }
    let bindings = names.into_iter().zip(inputs).map(|(name, it)| Ok((name, terms.symbol(it)?)));
    Ok((body, bindings.collect::<Result<_, _>>()?))
}

fn items(terms: &Terms, list: TermId) -> &[TermId] {
    if let Term::List(items) = terms.get(list) { items } else { &[] }
}

/// Replaces each bound name by its value. A binding sees those before it, as models assume.
fn inline(term: TermId, bindings: &mut Vec<Binding>, terms: &mut Terms) -> Result<TermId, Full> {
    if let Some(("let" | "let*", &[pairs, .., body])) = terms.as_call(term) {
        let outer = bindings.len();
        for pair in Vec::from(items(terms, pairs)) {
            if let (&[name, .., value], ..MAX_BINDINGS) = (items(terms, pair), bindings.len()) {
                let value = inline(value, bindings, terms)?;
                bindings.push((name, value));
            }
        }
        let body = inline(body, bindings, terms);
        bindings.truncate(outer);
        return body;
    }
    let Term::List(items) = terms.get(term) else {
        return Ok(bindings.iter().rfind(|binding| binding.0 == term).map_or(term, |it| it.1));
    };
    let mut items = Vec::from(items);
    for item in items.iter_mut().skip(usize::from(terms.as_call(term).is_some())) {
        *item = inline(*item, bindings, terms)?;
    }
    match terms.add(Term::List(&items)) {
        Err(Full::Depth) => terms.symbol(MISSING),
        list => list,
    }
}

#[cfg(test)]
mod tests {
    use alloc::format;

    use super::*;

    /// The programs in `code`, with `*` after each that was mended.
    fn programs(code: &str) -> String {
        let mut terms = Terms::default();
        let programs = read(code, &["x0".into(), "x1".into()], &mut terms).unwrap();
        let shown = |it: &Proposed| {
            format!("{}{}", terms.display(it.program), if it.mended { "*" } else { "" })
        };
        programs.iter().map(shown).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn brackets_are_balanced_and_prose_is_skipped() {
        assert_eq!(programs("x0"), "x0");
        assert_eq!(programs("It is (+ x0 1), I think"), "(+ x0 1)");
        assert_eq!(programs("(+ x0 1))\n)\n(- x0 1)"), "(+ x0 1)* (- x0 1)");
        assert_eq!(programs("(+ x0 (f \"cut"), "(+ x0 (f ? cut))*");
        assert!(programs(&"(f ".repeat(100_000)).ends_with("))*"));
    }

    #[test]
    fn definitions_and_bindings_are_expanded() {
        assert_eq!(programs("(define-fun f ((a Int) (b Int)) Int (- b a))"), "(- x1 x0)");
        assert_eq!(programs("(define-fun f (x0 Int x1 Int) Int (- x1 x0))"), "(- x1 x0)");
        assert_eq!(programs("(define (f len) (len len))"), "(len x0)");
        assert_eq!(programs("(+ (let ((a 1) (b (* a a))) (let ((a b)) a)) a)"), "(+ (* 1 1) a)");
    }
}
