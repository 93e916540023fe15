//! Writes `include/likewise.h` from the source, and fails if the committed one has drifted or the
//! ABI in `abi.txt` is broken.
//!
//! To accept a change: `UPDATE_HEADER=1 cargo test -p likewise-ffi --test header`. That only ever
//! adds to `abi.txt`. To break the ABI on purpose, delete the lines and, if a release had them,
//! raise `LW_ABI_VERSION`.

mod abi;
mod generate;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

static HEADER: LazyLock<String> = LazyLock::new(|| generate::generate(Path::new(ROOT)));

fn assert_committed(file: &str, text: &str) {
    let path = Path::new(ROOT).join(file);
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write(&path, text).unwrap();
    }
    let advice = "run `UPDATE_HEADER=1 cargo test -p likewise-ffi --test header`";
    assert!(fs::read_to_string(path).unwrap() == text, "{file} has drifted: {advice}");
}

#[test]
fn the_committed_header_matches_the_source() {
    assert_committed("../include/likewise.h", &HEADER);
}

#[test]
fn the_abi_only_grows() {
    let promised = fs::read_to_string(Path::new(ROOT).join("abi.txt")).unwrap();
    let promised: BTreeSet<_> = promised.lines().map(String::from).collect();
    let facts = abi::facts(&HEADER);
    assert!(promised.is_subset(&facts), "no longer true of the ABI: {:#?}", &promised - &facts);
    assert_committed("abi.txt", &facts.iter().flat_map(|fact| [fact, "\n"]).collect::<String>());
}
