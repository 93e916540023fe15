//! A table of invented people, of any length, for measuring at scale.

/// The names of its columns.
pub const HEADERS: [&str; 4] = ["Name", "Email", "Joined", "Balance"];

const FIRST: [&str; 8] = ["Ada", "Bruno", "Chloé", "Dmitri", "Eun", "Farida", "Gustavo", "Hana"];
const SYLLABLES: [&str; 10] = ["an", "ber", "dal", "gor", "ki", "lö", "mar", "nez", "son", "vi"];

/// Its rows, the same on every run.
pub fn rows() -> impl Iterator<Item = [String; 4]> {
    let mut random = fastrand::Rng::with_seed(1);
    std::iter::repeat_with(move || {
        let first = FIRST[random.usize(..FIRST.len())];
        let ending: String =
            (0..random.u8(1..4)).map(|_| SYLLABLES[random.usize(..SYLLABLES.len())]).collect();
        let last = format!("{}{ending}", random.uppercase());
        [
            format!("{first} {last}"),
            format!("{last}{}@example.org", random.u16(..)).to_lowercase(),
            format!("{}-{:02}-{:02}", random.u16(1990..2030), random.u8(1..=12), random.u8(1..=28)),
            format!("{},{:03}.{:02}", random.u8(1..100), random.u16(..1000), random.u8(..100)),
        ]
    })
}

/// A typical column to want: `Ada Berki` gives `Berki, A.`
pub fn sort_name(name: &str) -> String {
    let (first, last) = name.split_once(' ').unwrap_or_default();
    format!("{last}, {}.", first.chars().take(1).collect::<String>())
}
