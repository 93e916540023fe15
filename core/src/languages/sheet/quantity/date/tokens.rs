//! The small parts that dates are spelled with.

use super::cursor::{Cursor, Run};
use crate::languages::sheet::quantity::named;

named! {
    /// What stands between the numbers of a date. People who mix them often mix orders too.
    enum Separator {
        Slash = "slash",
        Dot = "dot",
        Dash = "dash",
        /// A space, or nothing.
        Blank = "blank",
    }
}

impl Separator {
    pub(crate) const EVERY: u8 = (1 << Self::ALL.len()) - 1;

    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }
}

impl Cursor<'_> {
    /// A day of the month, with its ordinal ending, unless the digits start a time.
    pub(super) fn day(&mut self) -> Option<i64> {
        let day = self.digits(1, 2).filter(|_| !self.chains(b":"))?.value;
        self.one_of(&["st", "nd", "rd", "th", "er", "e"]);
        self.at += self.rest().strip_prefix(['º', '°']).map_or(0, |_| 'º'.len_utf8());
        Some(day)
    }

    pub(super) fn quarter(&mut self) -> Option<i64> {
        self.one_of(&["q"])?;
        Some(self.digits(1, 1)?.value)
    }

    pub(super) fn week(&mut self) -> Option<i64> {
        self.one_of(&["w", "wk", "week", "kw", "cw"])?;
        Some(self.gap().digits(1, 2)?.value)
    }

    /// Takes the sign that follows a year, month or day in Chinese, Japanese and Korean.
    pub(super) fn unit_sign(&mut self) -> bool {
        let found = !self.peek(0).is_ascii()
            && self.rest().starts_with(['年', '月', '日', '년', '월', '일']);
        self.at += if found { '年'.len_utf8() } else { 0 };
        found
    }

    pub(super) fn separator(&mut self) -> Option<Separator> {
        let start = self.at;
        if self.unit_sign() {
            self.spaces();
            return Some(Separator::Slash);
        }
        let sign = self.spaces().eat(b"/.-_\\");
        if let Some(sign) = sign {
            self.eat(&[sign]);
        }
        self.spaces();
        match sign {
            Some(b'.') => Some(Separator::Dot),
            Some(b'/' | b'\\') => Some(Separator::Slash),
            Some(_) => Some(Separator::Dash),
            None => (self.at > start).then_some(Separator::Blank),
        }
    }

    /// The third number of a date, after the same separator as the second.
    pub(super) fn last_number(&mut self, separator: Separator, most: usize) -> Option<Run> {
        self.separator().filter(|&next| next == separator)?;
        let run = self.digits(1, most)?;
        self.unit_sign();
        let goes_on = match separator {
            Separator::Dot => self.chains(b"."),
            Separator::Blank => self.chains(b":"),
            Separator::Slash | Separator::Dash => false,
        };
        (!goes_on).then_some(run)
    }
}
