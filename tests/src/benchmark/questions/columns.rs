//! Invented columns of any height. One row in ten or so is an edge case, so that a longer column
//! tells more programs apart.

use fastrand::Rng;

use crate::{Result, Task};

const COLUMNS_OF_EACH_KIND: u64 = 20;

/// Each gives a row's input and output.
const KINDS: [fn(&mut Rng) -> [String; 2]; 8] =
    [surname, initials, country, extension, domain, order_number, folder, quantity];

/// A longer column begins with the rows of a shorter one.
pub(super) fn generate(height: usize) -> Result<Vec<Task>> {
    let mut tasks = Vec::new();
    for (kind, row) in KINDS.iter().enumerate() {
        for seed in 0..COLUMNS_OF_EACH_KIND {
            let mut random = Rng::with_seed(seed);
            let rows = (0..height).map(|_| row(&mut random).into()).collect();
            tasks.push(Task::new(format!("{kind}-{seed}"), Vec::new(), rows)?);
        }
    }
    Ok(tasks)
}

fn word(random: &mut Rng) -> String {
    (0..random.usize(3..9)).map(|_| random.lowercase()).collect()
}

fn name(random: &mut Rng) -> String {
    format!("{}{}", random.uppercase(), word(random))
}

/// One time in ten, a part between these marks; otherwise nothing.
fn rarely(random: &mut Rng, before: &str, part: fn(&mut Rng) -> String, after: &str) -> String {
    if random.u8(..10) == 0 { format!("{before}{}{after}", part(random)) } else { String::new() }
}

fn number(random: &mut Rng) -> String {
    let digits = random.u32(1..5);
    random.u32(1..10u32.pow(digits)).to_string()
}

fn surname(random: &mut Rng) -> [String; 2] {
    let last = name(random) + &rarely(random, "-", name, "");
    [format!("{} {}{last}", name(random), rarely(random, "", name, " ")), last]
}

fn initials(random: &mut Rng) -> [String; 2] {
    let (first, last) = (name(random) + &rarely(random, "-", name, ""), name(random));
    let initials = format!("{}.{}.", &first[..1], &last[..1]);
    [format!("{first} {}{last}", rarely(random, "", word, " ")), initials]
}

fn country(random: &mut Rng) -> [String; 2] {
    let country = name(random) + &rarely(random, " ", name, "");
    let town = name(random) + &rarely(random, " ", name, "") + &rarely(random, ", ", name, "");
    [format!("{town}, {country}, {}", random.u32(1990..2030)), country]
}

fn extension(random: &mut Rng) -> [String; 2] {
    let extension = word(random)[..3].to_owned() + &rarely(random, "", number, "");
    let stem = word(random) + &rarely(random, ".", word, "") + &rarely(random, "_", number, "");
    [format!("{stem}.{extension}"), extension]
}

fn domain(random: &mut Rng) -> [String; 2] {
    let domain = format!(
        "{}{}{}.example",
        rarely(random, "", word, "."),
        word(random),
        rarely(random, "-", word, "")
    );
    [format!("{}{}@{domain}", word(random), rarely(random, ".", word, "")), domain]
}

fn order_number(random: &mut Rng) -> [String; 2] {
    let order = number(random);
    let (before, after) = (rarely(random, "Box ", number, ": "), rarely(random, " x", number, ""));
    [format!("{before}{} #{order}{after}", name(random)), order]
}

fn folder(random: &mut Rng) -> [String; 2] {
    let folder = word(random) + &rarely(random, " ", number, "");
    [
        format!("/{}{}/{folder}/{}.txt", word(random), rarely(random, "/", word, ""), word(random)),
        folder,
    ]
}

fn quantity(random: &mut Rng) -> [String; 2] {
    let amount = number(random) + &rarely(random, ".", number, "");
    let item = name(random) + &rarely(random, " ", word, "") + &rarely(random, " No", number, "");
    [format!("{item} ({amount} kg)"), amount]
}
