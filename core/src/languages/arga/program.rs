//! Runs a program on a grid.

use alloc::string::String;
use alloc::vec::Vec;

use bumpalo::Bump;

use super::reading::Reading;
use super::scene::{Focus, Scene};
use super::syntax::Expr;
use super::vocabulary::Op;
use crate::grammar::{Kind, Row, Runner};
use crate::languages::picture::{Color, Picture, Scratch};

impl Runner for Expr {
    fn run(&self, row: Row<'_>, scratch: &Bump, text: &mut String) -> Option<(Kind, f64)> {
        let s = &Scratch::new(scratch);
        run(self, Picture::read(row.cell(0).text, s).ok()?, s)?.write(text)?;
        Some((Kind::Text, 0.0))
    }

    fn width(&self) -> usize {
        1
    }
}

/// What a program makes of a grid, unless that takes too much work.
pub(super) fn run<'a>(
    program: &Expr,
    mut grid: Picture<'a>,
    s: &Scratch<'a>,
) -> Option<Picture<'a>> {
    let (background, mut steps) = (grid.background()?, Vec::new());
    program.flatten(&[Op::Do], &mut steps);
    let unread = steps.iter().take_while(|step| step.op != Op::Read).count();
    let stages = steps[unread..].chunk_by(|_, next| next.op != Op::Read);
    for stage in steps[..unread].chunks(1).chain(stages) {
        let (reading, rules) = match Reading::of(stage[0]) {
            Some(reading) => (reading, &stage[1..]),
            None => (Reading::DEFAULT, stage),
        };
        grid =
            edit(&Scene::new(grid, background, reading, s)?, rules, s).filter(|_| !s.is_spent())?;
    }
    Some(grid)
}

/// The grid once these rules, which all see the same scene, have painted on it in turn.
fn edit<'a>(scene: &Scene<'a>, rules: &[&Expr], s: &Scratch<'a>) -> Option<Picture<'a>> {
    let mut canvas = alloc::vec![None::<Color>; scene.area()];
    for rule in rules {
        let mut tests = Vec::new();
        rule[0].flatten(&[Op::Filter, Op::And], &mut tests);
        let (paired, own): (Vec<_>, Vec<_>) = tests.into_iter().partition(|it| it.has_other());
        let has_other = rule.has_other();
        for this in 0..scene.objects.len() {
            let focus = Some(Focus::on(scene, this, s)).filter(|it| passes(*it, &own));
            let focus =
                focus.and_then(|it| if has_other { nearest(it, &paired) } else { Some(it) });
            if let Some(stroke) = focus.and_then(|focus| focus.stroke(&rule[1])) {
                s.charge((stroke.left.len() + stroke.painted.region().len()) as usize);
                for cell in stroke.left.points() {
                    canvas[scene.index(cell)].get_or_insert(scene.background);
                }
                for &(color, region) in stroke.painted.planes() {
                    region.points().for_each(|cell| canvas[scene.index(cell)] = Some(color));
                }
            }
            if s.is_spent() {
                return None;
            }
        }
    }
    let painted = Picture::tabulate(scene.frame, s, |cell| canvas[scene.index(cell)]);
    Some(scene.grid.paint(painted, s))
}

fn passes(focus: Focus<'_>, tests: &[&Expr]) -> bool {
    tests.iter().all(|test| focus.holds(test))
}

/// With the nearest `other` that passes the tests, and of several the first.
fn nearest<'a>(focus: Focus<'a>, tests: &[&Expr]) -> Option<Focus<'a>> {
    let (this, mut nearest) = (focus.object(Op::This), None);
    focus.s.charge(focus.scene.objects.len());
    for other in focus.others() {
        let distance = this.distance(&focus.scene.objects[other]);
        if nearest.is_none_or(|(least, _)| distance < least) && passes(focus.with(other), tests) {
            nearest = Some((distance, other));
        }
    }
    nearest.map(|(_, other)| focus.with(other))
}
