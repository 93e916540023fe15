//! How to read numbers and dates where the column itself does not show it.

use likewise::{Conventions, DateOrder};

use crate::tag::parse_tag;

#[derive(clap::Args)]
#[command(next_help_heading = "Numbers and dates that could be read two ways")]
pub(super) struct Locale {
    /// Their locale, such as de or en-GB, which also sets the separators of `--formula` [default: $LC_ALL or $LANG]
    #[arg(long, value_name = "TAG", value_parser = parse_tag)]
    locale: Option<String>,
    /// The order of day, month and year [default: the locale's]
    #[arg(long, value_name = "ORDER")]
    dates: Option<Order>,
    /// The decimal mark [default: the locale's]
    #[arg(long, value_name = "MARK")]
    decimal: Option<Mark>,
    /// The first of the hundred years that two digits can mean [default: 1930]
    #[arg(long, value_name = "YEAR", value_parser = clap::value_parser!(u16).range(1000..=9900))]
    pivot: Option<u16>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    Dmy,
    Mdy,
    Ymd,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Mark {
    Point,
    Comma,
}

impl Locale {
    pub(super) fn conventions(&self) -> Conventions {
        let set = |name| std::env::var(name).ok().filter(|tag| !tag.is_empty());
        let tag = self.locale.clone().or_else(|| set("LC_ALL")).or_else(|| set("LANG"));
        let mut conventions = Conventions::of_locale(&tag.unwrap_or_default());
        conventions.date_order = match self.dates {
            Some(Order::Dmy) => DateOrder::DayFirst,
            Some(Order::Mdy) => DateOrder::MonthFirst,
            Some(Order::Ymd) => DateOrder::YearFirst,
            None => conventions.date_order,
        };
        conventions.decimal_comma =
            self.decimal.map_or(conventions.decimal_comma, |mark| mark == Mark::Comma);
        conventions.pivot = self.pivot.unwrap_or(conventions.pivot);
        conventions
    }
}
