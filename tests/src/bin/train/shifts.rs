//! Runs the engine with its weights shifted from their priors.

use std::cell::RefCell;
use std::collections::BTreeMap;

use likewise::{Session, Sheet};
use likewise_tests::Likewise;

/// By the name of the weight.
pub(crate) type Shifts = BTreeMap<&'static str, f32>;

thread_local! {
    /// The shifts in force, each with whether the engine has read it.
    static IN_FORCE: RefCell<Vec<(&'static str, f32, bool)>> = const { RefCell::new(Vec::new()) };
    /// The engine reads weights millions of times, so a name is found by its address.
    static PLACES: RefCell<[(usize, usize); 4093]> = const { RefCell::new([(0, 0); 4093]) };
}

fn shift(name: &'static str) -> f32 {
    IN_FORCE.with_borrow_mut(|weights| {
        let address = name.as_ptr().addr();
        let place = PLACES.with_borrow_mut(|places| {
            let slot = &mut places[address % places.len()];
            if slot.0 != address || weights[slot.1].0.len() != name.len() {
                let known = weights.iter().position(|(known, ..)| *known == name);
                *slot = (address, known.unwrap_or(weights.len()));
                weights.extend(known.is_none().then_some((name, 0.0, false)));
            }
            slot.1
        });
        weights[place].2 = true;
        weights[place].1
    })
}

/// What `work` makes of the engine, and the names of the weights that the engine read.
pub(crate) fn with<T>(
    shifts: &Shifts,
    work: impl FnOnce(&Likewise) -> T,
) -> (T, Vec<&'static str>) {
    IN_FORCE.with_borrow_mut(|weights| {
        for &name in shifts.keys() {
            if weights.iter().all(|(known, ..)| *known != name) {
                weights.push((name, 0.0, false));
            }
        }
        for (name, shift, is_read) in weights {
            (*shift, *is_read) = (shifts.get(name).copied().unwrap_or(0.0), false);
        }
    });
    let result = work(&Likewise(Session::new(Sheet::default().with_shifted_priors(shift))));
    let mut read: Vec<_> =
        IN_FORCE.with_borrow(|all| all.iter().filter(|it| it.2).map(|it| it.0).collect());
    read.sort_unstable();
    (result, read)
}
