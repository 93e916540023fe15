use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;

use bumpalo::Bump;

use super::*;
use crate::error::ErrorKind;

fn random<'a>(rng: &mut fastrand::Rng, s: &Scratch<'a>) -> Picture<'a> {
    let shape = Point::new(rng.i32(1..9), if rng.bool() { rng.i32(1..9) } else { MAX_SIDE });
    Picture::tabulate(Rect::sized(Point::ORIGIN, shape), s, |_| Some(rng.u8(0..3)))
}

#[test]
fn a_grid_survives_text_packing_and_four_turns() {
    let (bump, mut rng) = (Bump::new(), fastrand::Rng::with_seed(1));
    let s = &Scratch::new(&bump);
    for _ in 0..100 {
        let (grid, mut text, mut bytes) = (random(&mut rng, s), String::new(), Vec::new());
        grid.write(&mut text);
        assert_eq!(Picture::read(&text.replace(',', " ,\n"), s).unwrap(), grid);
        let object = grid.without(0, s).shift(Point::new(-3, -MARGIN), s);
        object.pack(&mut bytes);
        assert_eq!(Picture::unpack(&mut &bytes[..], s), object);
        let turned = |turns| (0..turns).fold(grid, |it, _| it.turn(Turn::CLOCKWISE, s));
        assert_eq!((turned(2), turned(4)), (grid.turn(Turn::HALF, s), grid));
    }
}

#[test]
fn a_flood_reaches_what_single_steps_reach() {
    let (bump, mut rng) = (Bump::new(), fastrand::Rng::with_seed(2));
    let s = &Scratch::new(&bump);
    for touch in [Touch::Sides, Touch::SidesAndCorners].repeat(50) {
        let within = random(&mut rng, s).without(0, s).region();
        let Some(seed) = rng.choice(within.points().collect::<Vec<_>>()) else { continue };
        let (mut reached, mut pending) = (BTreeSet::from([seed]), alloc::vec![seed]);
        while let Some(point) = pending.pop() {
            let next = touch.steps().iter().map(|&step| point + step);
            pending.extend(next.filter(|&it| within.contains(it) && reached.insert(it)));
        }
        assert!(within.flood(Region::cell(seed, s), touch, s).points().eq(reached));
    }
}

#[test]
fn what_is_no_grid_is_refused() {
    let bump = Bump::new();
    let kind = |text: &str| Picture::read(text, &Scratch::new(&bump)).unwrap_err().kind();
    for text in ["", "[]", "[[]]", "[1]", "[[10]]", "[[1,2],[3]]", "[[1],[2],]", "[[-1]]", "[[1,]]"]
    {
        assert_eq!(kind(text), ErrorKind::Invalid, "{text}");
    }
    assert_eq!(kind(&alloc::format!("[[{}0]]", "0,".repeat(112))), ErrorKind::TooLarge);
}
