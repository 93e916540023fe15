//! Text for a person's eyes. Cells are data, and must not be able to steer the terminal.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use crate::failure::{Failure, Result};

/// The text with every control character, and every one that reorders a line, made visible.
pub(crate) fn harmless(text: &str) -> String {
    const CONTROL_PICTURES: u32 = 0x2400;
    let visible = |c: char| match c {
        '\0'..='\x1F' => char::from_u32(CONTROL_PICTURES + u32::from(c)).unwrap_or('�'),
        '\x7F'..='\u{9F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => '�',
        _ => c,
    };
    text.chars().map(visible).collect()
}

/// The same for whole lines, which keep their tabs.
pub(crate) fn harmless_lines(text: &str) -> String {
    let show = |line: &str| line.split('\t').map(harmless).collect::<Vec<_>>().join("\t") + "\n";
    text.lines().map(show).collect()
}

/// Prints a result of whole lines: as it is, unless standard output is a terminal.
pub(crate) fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    let shown = stdout.is_terminal().then(|| harmless_lines(text));
    let written = stdout.write_all(shown.as_deref().unwrap_or(text).as_bytes());
    written.and_then(|()| stdout.flush()).map_err(Failure::writing)
}

/// Prints a line on standard error, which keeps standard output for results.
pub(crate) fn note(line: impl Display) {
    // With standard error closed there is nobody left to tell.
    writeln!(io::stderr(), "{}", harmless(&line.to_string())).ok();
}

#[cfg(test)]
mod tests {
    #[test]
    fn escapes_and_line_breaks_become_pictures() {
        assert_eq!(super::harmless("\x1B[2Jé\n\u{9B}\u{202E}"), "␛[2Jé␊��");
    }
}
