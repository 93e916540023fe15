//! What the host knows about its user's numbers and dates.

/// How the host reads and writes numbers and dates. The default is American English.
///
/// The locale only breaks ties: what a column or an example shows comes first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conventions {
    /// How to read a date such as `03/04/05`.
    pub date_order: DateOrder,
    /// Whether `1,500` is one and a half.
    pub decimal_comma: bool,
    /// The ISO 639-1 code of the language to prefer for the names of months and weekdays. Turkish
    /// and Azerbaijani also change the case of `i` in their own way.
    pub language: [u8; 2],
    /// The day from which typed dates are counted.
    pub epoch: Epoch,
    /// The first of the hundred years that a two-digit year can mean: 1930 reads `29` as 2029.
    pub pivot: u16,
}

/// The order of the parts of a date in digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DateOrder {
    /// `12/31/99`
    #[default]
    MonthFirst,
    /// `31/12/99`
    DayFirst,
    /// `99/12/31`
    YearFirst,
}

/// How a spreadsheet numbers its days.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Epoch {
    /// Day 1 is 1 January 1900, and day 60 is a 29 February that never was, as in Excel.
    #[default]
    Year1900,
    /// Day 0 is 1 January 1904, as in Excel's other date system.
    Year1904,
    /// Day 0 is 30 December 1899, as in LibreOffice. It equals `Year1900` from March 1900 on.
    Year1899,
}

impl Default for Conventions {
    fn default() -> Self {
        Self {
            date_order: DateOrder::MonthFirst,
            decimal_comma: false,
            language: *b"en",
            epoch: Epoch::Year1900,
            pivot: 1930,
        }
    }
}

impl Conventions {
    /// The conventions of a locale, named as in `de`, `en-GB` or `pt_BR.UTF-8`. A tag that names no
    /// language, such as `C`, gives the default.
    pub fn of_locale(tag: &str) -> Self {
        let mut subtags = tag.split(['.', '@']).next().unwrap_or(tag).split(['-', '_']);
        let language = subtags.next().unwrap_or("");
        if !(2..=3).contains(&language.len()) {
            return Self::default();
        }
        let is_region = |subtag: &&str| subtag.len() == 2 || subtag.parse::<u16>().is_ok();
        let region = subtags.find(is_region).unwrap_or("");
        let is = |code: &str, list: &str| list.split(' ').any(|one| one.eq_ignore_ascii_case(code));
        let date_order = if is(language, "hu ja ko lt mn sv zh") {
            DateOrder::YearFirst
        } else if is(region, "US PH") || (is(language, "en fil") && region.is_empty()) {
            DateOrder::MonthFirst
        } else {
            DateOrder::DayFirst
        };
        let is_exception =
            |(known, regions): &(&str, &str)| is(language, known) && is(region, regions);
        let decimal_comma =
            is(language, COMMA_LANGUAGES) != OTHER_MARK_REGIONS.iter().any(is_exception);
        let language = <[u8; 2]>::try_from(language.as_bytes()).unwrap_or(Self::default().language);
        let language = language.map(|letter| letter.to_ascii_lowercase());
        Self { date_order, decimal_comma, language, ..Self::default() }
    }
}

/// The languages that write a decimal comma with ASCII digits, according to CLDR 48.
const COMMA_LANGUAGES: &str = "af ast az be bg br bs ca cs cv da de el eo es et eu ff fi fo fr fy gl \
    hr hu hy ia id ie is it jv ka kk kl ku ky lb ln lo lt lu lv mk nb nl nn no oc os pl ps pt rm rn \
    ro ru rw sah sc se sg sk sl sq sr su sv tg tk tr tt uk uz vi wo";

/// The regions in which a language has the other decimal mark, from the same source.
const OTHER_MARK_REGIONS: [(&str, &str); 10] = [
    ("ar", "DZ LB LY MA MR TN"),
    ("de", "CH LI"),
    ("en", "AT BE CZ DE DK EE ES FI FR GE HU ID IT LT LV NL NO PL PT RO SE SI SK UA ZA"),
    ("es", "419 BR BZ CU DO GT HN MX NI PA PE PR SV US"),
    ("it", "CH"),
    ("kk", "CN"),
    ("ku", "IQ"),
    ("ms", "BN ID"),
    ("qu", "BO"),
    ("sw", "CD"),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_locale_gives_its_order_and_mark() {
        use DateOrder::*;
        for (tag, order, comma) in [
            ("en", MonthFirst, false),
            ("C", MonthFirst, false),
            ("en-GB", DayFirst, false),
            ("pt_BR.UTF-8", DayFirst, true),
            ("de-CH", DayFirst, false),
            ("zh-Hant-TW", YearFirst, false),
            ("es-419", DayFirst, false),
            ("es-AR", DayFirst, true),
            ("fr-CH", DayFirst, true),
            ("en_ZA", DayFirst, true),
            ("en-DE", DayFirst, true),
            ("ar-TN", DayFirst, true),
            ("ar-EG", DayFirst, false),
            ("gu-IN", DayFirst, false),
            ("mr-IN", DayFirst, false),
            ("fil-PH", MonthFirst, false),
        ] {
            let conventions = Conventions::of_locale(tag);
            assert_eq!(
                (conventions.date_order, conventions.decimal_comma),
                (order, comma),
                "{tag}"
            );
        }
    }
}
