//! Solve curves as SVG, with a panel for each model.

use super::{Curve, Panel};

const WIDTH: f64 = 320.0;
const HEIGHT: f64 = 240.0;
const LEFT: f64 = 55.0;
const TOP: f64 = 30.0;
const PANEL_WIDTH: f64 = LEFT + WIDTH + 25.0;

/// A colour and a dash pattern for each curve, so that they differ in grey too.
const STROKES: [(&str, &str); 7] = [
    ("#777777", "2 3"),
    ("#d9822b", "7 3"),
    ("#1f6fb2", "none"),
    ("#2a9d6f", "9 3 2 3"),
    ("#b2456e", "4 2"),
    ("#7a5bc0", "12 4"),
    ("#333333", "1 5"),
];

pub(super) fn draw(panels: &[Panel], budgets: &[u64]) -> String {
    let placed = |(at, panel): (usize, &Panel)| {
        let shift = at as f64 * PANEL_WIDTH;
        format!("<g transform=\"translate({shift})\">\n{}</g>\n", draw_panel(panel, budgets))
    };
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" font-family="sans-serif" font-size="12" text-anchor="middle">
<title>Problems solved, against programs enumerated</title>
<rect width="100%" height="100%" fill="white"/>
{}</svg>
"#,
        panels.len() as f64 * PANEL_WIDTH,
        TOP + HEIGHT + 50.0,
        panels.iter().enumerate().map(placed).collect::<String>(),
    )
}

fn draw_panel(panel: &Panel, budgets: &[u64]) -> String {
    let decades = (budgets[budgets.len() - 1] as f64).log10().max(1.0);
    let x = |decade: f64| LEFT + decade / decades * WIDTH;
    let y = |solved: f64| TOP + HEIGHT * (1.0 - solved / panel.problems as f64);
    let (right, bottom) = (x(decades), y(0.0));
    let column = |decade: u32| {
        let x = x(decade.into());
        format!(
            r##"<path d="M{x:.1} {TOP}V{bottom}" stroke="#e4e4e4"/>
<text x="{x:.1}" y="{bottom}" dy="20">10<tspan dy="-5" font-size="9">{decade}</tspan></text>
"##
        )
    };
    let level = |solved: usize| {
        let y = y(solved as f64);
        format!(
            r##"<path d="M{LEFT} {y:.1}H{right}" stroke="#e4e4e4"/>
<text x="{LEFT}" y="{y:.1}" dx="-14" dy="4">{solved}</text>
"##
        )
    };
    let line = |(at, Curve { guide, solved, .. }): (usize, &Curve)| {
        let point = |(&budget, &solved): (&u64, &f64)| {
            format!("{:.1},{:.1} ", x((budget as f64).log10()), y(solved))
        };
        let points: String = budgets.iter().zip(solved).map(point).collect();
        let ((colour, dashes), key) = (STROKES[at % STROKES.len()], TOP + 14.0 + 15.0 * at as f64);
        format!(
            r#"<path d="M{points}M{LEFT} {key}m8 0h28" fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"/>
<text x="{LEFT}" y="{key}" dx="42" dy="4" text-anchor="start">{guide}</text>
"#
        )
    };
    let columns: String = (0..=decades as u32).map(column).collect();
    let levels: String =
        (0..=panel.problems).step_by(panel.problems.div_ceil(7).max(1)).map(level).collect();
    let lines: String = panel.curves.iter().enumerate().map(line).collect();
    let (centre, middle) = (LEFT + WIDTH / 2.0, TOP + HEIGHT / 2.0);
    let model = panel.model.replace('&', "&amp;").replace('<', "&lt;");
    format!(
        r#"{columns}{levels}{lines}<text x="{centre}" y="{TOP}" dy="-12" font-weight="bold">{model}</text>
<text x="{centre}" y="{bottom}" dy="40">Programs enumerated</text>
<text transform="translate(16 {middle}) rotate(-90)">Problems solved</text>
"#
    )
}
