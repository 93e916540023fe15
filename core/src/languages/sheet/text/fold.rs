//! Spells accented letters without their accents.

use alloc::string::String;

use super::{Depth, is_mark};

/// Latin letters and typographic marks that Unicode does not take apart.
const UNDECOMPOSED: [(char, &str); 23] = [
    ('ß', "ss"),
    ('ẞ', "SS"),
    ('æ', "ae"),
    ('Æ', "AE"),
    ('œ', "oe"),
    ('Œ', "OE"),
    ('ø', "o"),
    ('Ø', "O"),
    ('ł', "l"),
    ('Ł', "L"),
    ('đ', "d"),
    ('Đ', "D"),
    ('ð', "d"),
    ('Ð', "D"),
    ('þ', "th"),
    ('Þ', "Th"),
    ('ı', "i"),
    ('’', "'"),
    ('‘', "'"),
    ('“', "\""),
    ('”', "\""),
    ('–', "-"),
    ('—', "-"),
];

/// Gives `emit` the plain letters of `text`. Only Latin and Greek lose their marks: in other
/// scripts a mark makes another letter.
pub(super) fn fold(text: &str, emit: &mut dyn FnMut(char)) {
    if text.is_ascii() {
        return text.chars().for_each(emit);
    }
    let mut follows_digit = false;
    for c in Depth::Canonical.compose(text).chars() {
        // `1½` is not `11/2`.
        if core::mem::replace(&mut follows_digit, c.is_ascii_digit())
            && matches!(c, '¼'..='¾' | '⅐'..='⅞')
        {
            emit(' ');
        }
        let mut base = None;
        Depth::Compatible.expand(c, &mut |part| _ = base.get_or_insert(part));
        match UNDECOMPOSED.iter().find(|(letter, _)| *letter == c) {
            Some((_, plain)) => plain.chars().for_each(&mut *emit),
            None if base < Some('\u{400}') => Depth::Compatible.expand(c, &mut |part| {
                if !is_mark(part) {
                    emit(part);
                }
            }),
            None => emit(c),
        }
    }
}

/// As [`fold`], but an umlaut becomes an `e`, as in German.
pub(super) fn spell_umlauts(text: &str, out: &mut String) {
    let text = Depth::Canonical.compose(text);
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        fold(c.encode_utf8(&mut [0; 4]), &mut |plain| out.push(plain));
        if "äöüÄÖÜ".contains(c) {
            let in_capitals =
                c.is_uppercase() && chars.peek().is_some_and(|next| next.is_uppercase());
            out.push(if in_capitals { 'E' } else { 'e' });
        }
    }
}

/// Small plain letters and digits, with a hyphen for whatever lay between words.
pub(super) fn slug(text: &str, out: &mut String) {
    let (start, mut after_gap) = (out.len(), false);
    fold(text, &mut |c| {
        if c.is_alphanumeric() || is_mark(c) {
            if after_gap && out.len() > start {
                out.push('-');
            }
            out.extend(c.to_lowercase());
            after_gap = false;
        } else {
            after_gap |= c != '\'';
        }
    });
}
