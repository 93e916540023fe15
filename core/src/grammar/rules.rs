//! Typed rules with costs, and programs as trees of those rules.

use alloc::string::String;
use alloc::vec::Vec;

use super::Word;
use crate::term::{Full, MAX_DEPTH, Term, TermId, Terms};

/// The most holes that one rule may have.
pub(crate) const MAX_ARITY: usize = 8;

/// A negative log weight in quarters of a nat: whole numbers, so that terms fall into levels.
pub(crate) type Cost = u32;

/// What one symbol of a program costs unless its language or a guide says otherwise.
pub(crate) const NODE_COST: Cost = 8;

pub(crate) fn nats(cost: Cost) -> f32 {
    cost as f32 / 4.0
}

/// A nonterminal: an index into [`Grammar::sorts`].
pub(crate) type Sort = usize;

/// An index into [`Grammar::rules`].
pub(crate) type RuleId = u32;

/// In the tree of a macro, a place left open.
pub(crate) const HOLE: RuleId = RuleId::MAX;

/// A derivation in prefix order: each rule is followed by the trees of its arguments.
pub(crate) type Tree = Vec<RuleId>;

/// How a rule is written, with a hole for each argument.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    Hole(Sort),
    Symbol(String),
    Text(String),
    List(Vec<Form>),
}

impl Form {
    pub(crate) fn symbol(name: impl Into<String>) -> Self {
        Self::Symbol(name.into())
    }

    /// `(operator holes…)`
    pub(crate) fn call(operator: &str, arguments: &[Sort]) -> Self {
        let holes = arguments.iter().map(|&sort| Self::Hole(sort));
        Self::List([Self::symbol(operator)].into_iter().chain(holes).collect())
    }

    /// Visits the holes, symbols and literals from the left.
    fn each_leaf(&self, visit: &mut impl FnMut(&Self)) {
        match self {
            Self::List(items) => items.iter().for_each(|item| item.each_leaf(visit)),
            leaf => visit(leaf),
        }
    }

    fn filled(&self, fillings: &mut impl Iterator<Item = Self>) -> Self {
        match self {
            Self::Hole(_) => fillings.next().unwrap_or_else(|| self.clone()),
            Self::List(items) => Self::List(items.iter().map(|it| it.filled(fillings)).collect()),
            leaf => leaf.clone(),
        }
    }

    /// The term, with its holes filled from the top of `stack`.
    fn term(&self, stack: &mut Vec<TermId>, terms: &mut Terms) -> Result<TermId, Full> {
        match self {
            Self::Hole(_) => Ok(stack.pop().expect("a tree has a subtree for each hole")),
            Self::Symbol(name) => terms.symbol(name),
            Self::Text(text) => terms.text(text),
            Self::List(items) => {
                let items: Result<Vec<_>, _> =
                    items.iter().map(|it| it.term(stack, terms)).collect();
                terms.add(Term::List(&items?))
            }
        }
    }
}

/// What a search may assume about a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    /// Its two arguments can be swapped.
    Commutative,
    /// It gives its second argument where the first is `truth`, and its third elsewhere.
    Conditional {
        truth: Word,
    },
    /// It joins the [`Domain::text`](super::Domain::text) of its two arguments.
    Concatenation,
    /// It lays its second argument over its first, within its third if it has one: see
    /// [`Mosaic`](super::Mosaic).
    Overlay,
    /// It gives the parts that both its arguments have.
    Intersection,
    /// It gives the parts of its first argument that its second lacks.
    Difference,
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) sort: Sort,
    pub(crate) form: Form,
    /// The sorts of its holes, from the left: at most [`MAX_ARITY`].
    pub(crate) arguments: Vec<Sort>,
    /// At least 1.
    pub(crate) cost: Cost,
    pub(crate) role: Role,
    /// For a macro, the tree that it stands for. A domain is never asked about a macro.
    pub(crate) body: Option<Tree>,
}

#[derive(Clone, Debug)]
pub(crate) struct Nonterminal {
    /// Whether [`UNDEFINED`](super::UNDEFINED) means that a term does not apply.
    pub(crate) partial: bool,
    pub(crate) rules: Vec<RuleId>,
    /// A beam keeps fewer of its terms than of others, by this factor.
    pub(crate) thinning: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Grammar {
    pub(crate) sorts: Vec<Nonterminal>,
    pub(crate) rules: Vec<Rule>,
    /// The sort of a whole program.
    pub(crate) start: Sort,
    /// The language has programs that these rules leave out, such as other constants.
    pub(crate) is_sample: bool,
}

impl Grammar {
    pub(crate) fn add_sort(&mut self, partial: bool) -> Sort {
        self.sorts.push(Nonterminal { partial, rules: Vec::new(), thinning: 1 });
        self.sorts.len() - 1
    }

    /// Adds a plain rule that costs [`NODE_COST`] a symbol, and lends it to be adjusted. Rules are
    /// numbered from 0 as they are added.
    pub(crate) fn add_rule(&mut self, sort: Sort, form: Form) -> &mut Rule {
        let (mut arguments, mut symbols) = (Vec::new(), 0);
        form.each_leaf(&mut |leaf| match leaf {
            Form::Hole(sort) => arguments.push(*sort),
            _ => symbols += 1,
        });
        let (id, cost) = (self.rules.len(), (symbols * NODE_COST).max(1));
        self.sorts[sort].rules.push(id as RuleId);
        self.rules.push(Rule { sort, form, arguments, cost, role: Role::Plain, body: None });
        &mut self.rules[id]
    }

    /// Adds a rule that stands for `body`, a tree of the language's own rules and of [`HOLE`]s,
    /// unless it has too many nodes or holes.
    pub(crate) fn add_macro(&mut self, body: Tree) -> Option<&mut Rule> {
        let holes = body.iter().filter(|&&rule| rule == HOLE).count();
        let root = *body.first().filter(|&&root| root != HOLE)?;
        if holes > MAX_ARITY || body.len() > MAX_DEPTH / 2 {
            return None;
        }
        let mut forms: Vec<Option<Form>> = Vec::new();
        for &rule in body.iter().rev() {
            let form = self.rules.get(rule as usize).map(|rule| {
                let open = |&sort| forms.pop().flatten().unwrap_or(Form::Hole(sort));
                rule.form.filled(&mut rule.arguments.iter().map(open))
            });
            forms.push(form);
        }
        let cost =
            body.iter().filter_map(|&rule| self.rules.get(rule as usize)).map(|it| it.cost).sum();
        let rule = self.add_rule(self.rule(root).sort, forms.pop()??);
        (rule.cost, rule.body) = (cost, Some(body));
        Some(rule)
    }

    #[inline]
    pub(crate) fn rule(&self, rule: RuleId) -> &Rule {
        &self.rules[rule as usize]
    }

    /// For each sort, whether a program can have a term of it.
    pub(crate) fn reachable(&self) -> Vec<bool> {
        let (mut reached, mut pending) =
            (alloc::vec![false; self.sorts.len()], alloc::vec![self.start]);
        while let Some(sort) = pending.pop() {
            if !core::mem::replace(&mut reached[sort], true) {
                pending
                    .extend(self.sorts[sort].rules.iter().flat_map(|&it| &self.rule(it).arguments));
            }
        }
        reached
    }

    /// Where the subtree that starts at `start` ends.
    pub(crate) fn subtree_end(&self, tree: &[RuleId], start: usize) -> usize {
        let (mut end, mut open) = (start, 1);
        while open > 0 {
            let arity = self.rules.get(tree[end] as usize).map_or(0, |rule| rule.arguments.len());
            (end, open) = (end + 1, open - 1 + arity);
        }
        end
    }

    pub(crate) fn cost(&self, tree: &[RuleId]) -> Cost {
        tree.iter().map(|&rule| self.rule(rule).cost).sum()
    }

    /// The program that a tree without holes derives.
    pub(crate) fn term(&self, tree: &[RuleId], terms: &mut Terms) -> Result<TermId, Full> {
        let mut stack = Vec::new();
        for &rule in tree.iter().rev() {
            let term = self.rule(rule).form.term(&mut stack, terms)?;
            stack.push(term);
        }
        Ok(stack[0])
    }
}
