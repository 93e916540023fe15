use alloc::vec;

use super::*;
use crate::grammar::Kind;

fn cell(kind: Kind, text: &str, number: f64) -> Cell<'_> {
    Cell { kind, text, number }
}

#[test]
fn typed_inputs_are_read_by_value_in_the_hosts_epoch() {
    let conventions = Conventions { epoch: Epoch::Year1904, ..Conventions::default() };
    let dates = vec![cell(Kind::DateTime, "###", 43_538.0), cell(Kind::DateTime, "1/2", 1.0)];
    assert_eq!(fills(&[dates], 2, &["2023-03-15"], &conventions)[0].cells[1], "1904-01-02");
    let numbers = vec![cell(Kind::Number, "3", 1.1 + 2.2), cell(Kind::Number, "50%", 0.5)];
    assert_eq!(fills(&[numbers], 2, &["3.30"], &conventions)[0].cells[1], "0.50");
}
