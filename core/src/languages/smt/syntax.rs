//! Reads the grammar of a `synth-fun`, in either version of SyGuS-IF.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use hashbrown::HashSet;

use super::code::{Code, Node};
use super::compile::{Compiler, fault, items, malformed, read_type};
use super::value::{Type, Value};
use super::{Signature, Syntax};
use crate::error::{Error, ErrorKind};
use crate::grammar::{Form, MAX_ARITY, Role, Sort};
use crate::message::Message;
use crate::term::{Term, TermId, Terms};

/// The most nonterminals, and the most rules once those that only name another are resolved.
const MAX_SORTS: usize = 256;
const MAX_RULES: usize = 20_000;

struct Reader<'a, 'c> {
    terms: &'a Terms,
    compiler: &'c mut Compiler<'a>,
    signature: &'c Signature,
    /// The type and the rules of each nonterminal.
    sorts: Vec<(Type, &'a [TermId])>,
    syntax: Syntax,
}

/// Reads `((Name Sort (rule…))…)`.
pub(super) fn read<'a>(
    terms: &'a Terms,
    groups: TermId,
    signature: &Signature,
    compiler: &mut Compiler<'a>,
) -> Result<Syntax, Error> {
    let mut reader =
        Reader { terms, compiler, signature, sorts: Vec::new(), syntax: Syntax::default() };
    for &group in items(terms, groups)? {
        let Some((name, &[sort, rules])) = terms.as_call(group) else {
            return Err(malformed(terms, group));
        };
        let of = read_type(terms, sort)?;
        let sort = reader.syntax.grammar.add_sort(of.is_partial());
        reader.compiler.nonterminals.insert(name, (sort, of));
        reader.sorts.push((of, items(terms, rules)?));
        require_at_most(MAX_SORTS, reader.sorts.len())?;
    }
    if reader.sorts.first().map(|start| start.0) != Some(signature.result) {
        let english = "the grammar's first nonterminal must have the function's sort, {}";
        return Err(Error::new(
            ErrorKind::Syntax,
            Message::new("smt-start", english).with(signature.result),
        ));
    }
    reader.compiler.declare(&signature.parameters, Node::Input);
    for sort in 0..reader.sorts.len() {
        reader.add_rules(sort)?;
    }
    // A start that only names another nonterminal is that nonterminal, recursion and all.
    let start = match reader.sorts[0].1 {
        &[only] => reader.nonterminal(only).unwrap_or(0),
        _ => 0,
    };
    reader.compiler.nonterminals.clear();
    let mut syntax = reader.syntax;
    (syntax.grammar.start, syntax.grammar.is_sample) = (start, !syntax.open_constants.is_empty());
    Ok(syntax)
}

impl Syntax {
    pub(super) fn require_derivable(&self, terms: &Terms, program: TermId) -> Result<(), Error> {
        let is_constant = |sort, term| {
            let unsigned =
                if let Some(("-", &[number])) = terms.as_call(term) { number } else { term };
            Value::literal(terms, unsigned)
                .is_some_and(|it| self.open_constants.contains(&(sort, it.of())))
        };
        self.grammar.parse(terms, program, &is_constant).map(drop)
    }
}

fn require_at_most(most: usize, count: usize) -> Result<(), Error> {
    let english = "a grammar has at most {} nonterminals and {} rules";
    let message = || Message::new("smt-grammar-too-large", english).with(MAX_SORTS).with(MAX_RULES);
    if count <= most { Ok(()) } else { Err(Error::new(ErrorKind::TooLarge, message())) }
}

impl Reader<'_, '_> {
    fn nonterminal(&self, term: TermId) -> Option<Sort> {
        Some(self.compiler.nonterminals.get(self.terms.as_symbol(term)?)?.0)
    }

    /// Adds a nonterminal's own rules, and those of each that it names alone.
    fn add_rules(&mut self, sort: Sort) -> Result<(), Error> {
        let (of, rules) = self.sorts[sort];
        let (mut pending, mut seen) = (alloc::vec![rules], HashSet::new());
        while let Some(rules) = pending.pop() {
            for &rule in rules.iter().filter(|&&rule| seen.insert(rule)) {
                let has_sort = |&sort: &TermId| Type::read(self.terms, sort) == Some(of);
                match (self.nonterminal(rule), self.terms.as_call(rule)) {
                    (Some(other), _) if self.sorts[other].0 == of => {
                        pending.push(self.sorts[other].1)
                    }
                    (_, Some(("Constant", [it]))) if has_sort(it) => {
                        self.syntax.open_constants.push((sort, of))
                    }
                    (_, Some(("Variable" | "InputVariable", [it]))) if has_sort(it) => {
                        self.add_variables(sort, of)?
                    }
                    (_, Some(("LocalVariable", _))) => {}
                    _ => self.add_template(sort, of, rule)?,
                }
            }
        }
        Ok(())
    }

    fn add_variables(&mut self, sort: Sort, of: Type) -> Result<(), Error> {
        let mut parameters = self.signature.parameters.iter().enumerate().filter(|it| it.1.1 == of);
        parameters.try_for_each(|(column, (name, _))| {
            self.add(sort, Form::symbol(name), Code { nodes: [(Node::Input(column), of)].into() })
        })
    }

    fn add_template(&mut self, sort: Sort, of: Type, rule: TermId) -> Result<(), Error> {
        // Published grammars list the odd variable under the wrong sort, where it derives nothing.
        let name = self.terms.as_symbol(rule);
        if self.signature.parameters.iter().any(|it| Some(&*it.0) == name && it.1 != of) {
            return Ok(());
        }
        let code = self.compiler.compile(rule, of)?;
        self.add(sort, self.form(rule), code)?;
        if self.syntax.grammar.rules.last().is_some_and(|rule| rule.arguments.len() > MAX_ARITY) {
            let message = Message::new(
                "smt-rule-too-wide",
                "a rule has at most {} nonterminals, unlike `{}`",
            );
            return Err(fault(ErrorKind::TooLarge, message.with(MAX_ARITY), self.terms, rule));
        }
        Ok(())
    }

    fn add(&mut self, sort: Sort, form: Form, code: Code) -> Result<(), Error> {
        let rule = self.syntax.grammar.add_rule(sort, form);
        rule.role = code.role(rule.arguments.len());
        if rule.role == Role::Commutative && rule.arguments[0] != rule.arguments[1] {
            rule.role = Role::Plain;
        }
        self.syntax.codes.push(code);
        require_at_most(MAX_RULES, self.syntax.codes.len())
    }

    /// Has a hole wherever the compiler made one: never at the head of a list.
    fn form(&self, term: TermId) -> Form {
        match self.terms.get(term) {
            Term::Symbol(name) => {
                self.nonterminal(term).map_or_else(|| Form::symbol(name), Form::Hole)
            }
            Term::Text(text) => Form::Text(text.into()),
            Term::List(items) => {
                let head =
                    items.first().and_then(|&head| self.terms.as_symbol(head)).map(Form::symbol);
                let mut forms = Vec::from_iter(head);
                for &item in &items[forms.len()..] {
                    forms.push(self.form(item));
                }
                Form::List(forms)
            }
        }
    }
}

/// The text of a grammar for a function that has none: the usual operators of its sorts.
pub(super) fn default(signature: &Signature) -> String {
    let mut types = alloc::vec![signature.result];
    for of in signature.parameters.iter().map(|parameter| parameter.1).chain([Type::Bool]) {
        let needed = [of, if of == Type::Text { Type::Int } else { of }];
        types.extend(
            needed.into_iter().filter(|of| !types.contains(of)).take(2).collect::<Vec<_>>(),
        );
        types.dedup();
    }
    let name = |of: Type| format!("|{of}|");
    let [test, int, text] = [Type::Bool, Type::Int, Type::Text].map(name);
    let has_text = types.contains(&Type::Text) && types.contains(&Type::Int);
    let rules = |of: Type| {
        let it = name(of);
        let binary = |names: &[&str], it: &str| {
            names.iter().map(|name| format!("({name} {it} {it})")).collect::<String>()
        };
        let tests = types.iter().map(|&of| match of {
            Type::Bool => binary(&["and", "or"], &test),
            Type::Int => binary(&["=", "<", "<="], &int),
            Type::Text => binary(&["=", "str.prefixof", "str.suffixof", "str.contains"], &text),
            Type::Bits(_) => binary(&["=", "bvult"], &name(of)),
        });
        let own = match of {
            Type::Bool => format!("(not {it}){}", tests.collect::<String>()),
            Type::Int if has_text => format!(
                "{}(str.len {text})(str.to_int {text})(str.indexof {text} {text} {it})",
                binary(&["+", "-"], &it)
            ),
            Type::Int => binary(&["+", "-", "*"], &it),
            Type::Text if has_text => format!(
                "(str.++ {it} {it})(str.at {it} {int})(str.substr {it} {int} {int})\
                 (str.replace {it} {it} {it})(str.from_int {int})"
            ),
            Type::Text => binary(&["str.++"], &it),
            Type::Bits(_) => {
                let names =
                    ["bvand", "bvor", "bvxor", "bvadd", "bvsub", "bvmul", "bvshl", "bvlshr"];
                format!("(bvnot {it})(bvneg {it}){}", binary(&names, &it))
            }
        };
        format!("({it} {of} ((Variable {of})(Constant {of}){own}(ite {test} {it} {it})))")
    };
    format!("({})", types.iter().map(|&of| rules(of)).collect::<String>())
}
