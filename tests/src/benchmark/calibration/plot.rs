//! The reliability diagram, as SVG.

use super::Bin;

const SIDE: f64 = 320.0;
const LEFT: f64 = 60.0;
const TOP: f64 = 30.0;

/// A dot for each bin, with an area in proportion to its cells. Calibrated dots lie on the diagonal.
pub(super) fn draw(bins: &[Bin]) -> String {
    let (x, y) = (|share: f64| LEFT + share * SIDE, |share: f64| TOP + (1.0 - share) * SIDE);
    let (left, right, top, bottom) = (x(0.0), x(1.0), y(1.0), y(0.0));
    let tick = |percent: u8| {
        let (x, y) = (x(f64::from(percent) / 100.0), y(f64::from(percent) / 100.0));
        format!(
            r##"<path d="M{x} {top}V{bottom}M{left} {y}H{right}" stroke="#e4e4e4"/>
<text x="{x}" y="{bottom}" dy="18">{percent}</text>
<text x="{left}" y="{y}" dx="-16" dy="4">{percent}</text>
"##
        )
    };
    let dot = |bin: &Bin| {
        let (x, y, radius) = (x(bin.confidence), y(bin.right), 24.0 * bin.weight.sqrt());
        format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\"/>\n")
    };
    let ticks: String = (0..=100).step_by(20).map(tick).collect();
    let dots: String = bins.iter().map(dot).collect();
    let (centre, middle) = (x(0.5), y(0.5));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="410" height="400" font-family="sans-serif" font-size="12" text-anchor="middle">
<title>Cells that are right, against their confidence</title>
<rect width="100%" height="100%" fill="white"/>
{ticks}<path d="M{left} {bottom}L{right} {top}" stroke="#777" stroke-dasharray="4"/>
<g fill="#1f6fb2" fill-opacity="0.7">
{dots}</g>
<text x="{centre}" y="{bottom}" dy="40">Confidence, %</text>
<text transform="translate(20 {middle}) rotate(-90)">Cells right, %</text>
</svg>
"##
    )
}
