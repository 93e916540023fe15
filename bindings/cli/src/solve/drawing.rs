//! Grids side by side on standard error: in ARC's colours on a terminal, and elsewhere as digits.

use std::io::Write;

use console::Style;

pub(super) type Grid = Vec<Vec<u8>>;

/// Black, blue, red, green, yellow, grey, magenta, orange, azure and maroon, among 256 colours.
const PALETTE: [u8; 10] = [16, 26, 203, 41, 220, 248, 199, 208, 117, 88];

const GAP: usize = 3;

/// Draws each grid under its title. They follow one another where the terminal is too narrow.
pub(super) fn draw<'a>(grids: impl Iterator<Item = (String, &'a Grid)>) {
    let room = console::Term::stderr().size_checked().map_or(usize::MAX, |(_, it)| it.into());
    let (mut text, mut lines, mut used) = (String::new(), Vec::<String>::new(), 0);
    for (title, grid) in grids {
        let rows = grid.iter().map(|row| row.iter().copied().map(cell).collect());
        let block: Vec<String> = [title].into_iter().chain(rows).collect();
        let width = block.iter().map(|line| console::measure_text_width(line)).max().unwrap_or(0);
        if used > 0 && used + width > room {
            text += &paragraph(std::mem::take(&mut lines));
            used = 0;
        }
        lines.resize(lines.len().max(block.len()), String::new());
        for (line, part) in lines.iter_mut().zip(block) {
            *line =
                console::pad_str(line, used, console::Alignment::Left, None).into_owned() + &part;
        }
        used += width + GAP;
    }
    // With standard error closed there is nobody to show.
    std::io::stderr().write_all((text + &paragraph(lines)).as_bytes()).ok();
}

/// Two characters wide, which is about square.
fn cell(color: u8) -> String {
    match PALETTE.get(usize::from(color)).filter(|_| console::colors_enabled_stderr()) {
        Some(&shade) => Style::new().for_stderr().on_color256(shade).apply_to("  ").to_string(),
        None if color == 0 => ". ".into(),
        None => format!("{color} "),
    }
}

fn paragraph(lines: Vec<String>) -> String {
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).chain(["\n"]).collect()
}
