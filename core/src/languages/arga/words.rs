//! How each operator is written, and what it costs in quarters of a nat.

use super::measure::Measure;
use super::reading::{Ground, Unit};
use super::vocabulary::Sort::{self, Color, Direction, Number, Object, Shape, Test};
use super::vocabulary::{
    AROUND, Brush, CORNERS, Entry, HORIZONTAL, Motion, Op, Overlap, SIDES, VERTICAL,
};
use crate::grammar::Cost;

const fn word(name: &'static str, op: Op, cost: Cost) -> Entry {
    Entry { name, op, arguments: None, cost }
}

const fn call(name: &'static str, op: Op, arguments: &'static [Sort], cost: Cost) -> Entry {
    Entry { name, op, arguments: Some(arguments), cost }
}

pub(super) const STEPS: &[Entry] = &[
    call("do", Op::Do, &[Sort::Step], 1),
    call("read", Op::Read, &[Sort::Unit, Sort::Ground], 12),
    call("rule", Op::Rule { has_other: false }, &[Sort::Filter, Sort::Apply], 8),
    call("rule", Op::Rule { has_other: true }, &[Sort::Filter, Sort::Apply], 10),
];

pub(super) const UNITS: &[Entry] = &[
    word("parts", Op::Unit(Unit::Parts), 2),
    word("diagonal_parts", Op::Unit(Unit::DiagonalParts), 3),
    word("groups", Op::Unit(Unit::Groups), 7),
    word("diagonal_groups", Op::Unit(Unit::DiagonalGroups), 6),
    word("cells", Op::Unit(Unit::Cells), 7),
    word("whole", Op::Unit(Unit::Whole), 4),
    word("colors", Op::Unit(Unit::Colors), 8),
    word("vertical_runs", Op::Unit(Unit::VerticalRuns), 10),
    word("horizontal_runs", Op::Unit(Unit::HorizontalRuns), 10),
    word("rectangles", Op::Unit(Unit::Rectangles), 11),
    word("rows", Op::Unit(Unit::Rows), 13),
    word("columns", Op::Unit(Unit::Columns), 13),
];

pub(super) const GROUNDS: &[Entry] = &[
    word("foreground", Op::Ground(Ground::Fore), 1),
    word("background", Op::Ground(Ground::Back), 6),
    word("all", Op::Ground(Ground::Both), 6),
];

pub(super) const FILTERS: &[Entry] = &[call("filter", Op::Filter, &[Test], 1)];

pub(super) const APPLIES: &[Entry] = &[call("apply", Op::Apply, &[Sort::Change], 1)];

pub(super) const OBJECTS: &[Entry] = &[word("this", Op::This, 1), word("other", Op::Other, 1)];

pub(super) const TESTS: &[Entry] = &[
    call("and", Op::And, &[Test], 4),
    call("or", Op::Or, &[Test], 10),
    call("not", Op::Not, &[Test], 3),
    call("exists", Op::Exists, &[Test], 8),
    call("color_equals", Op::ColorEquals, &[Color, Color], 1),
    call("shape_equals", Op::ShapeEquals, &[Shape, Shape], 2),
    call("direction_equals", Op::DirectionEquals, &[Direction, Direction], 6),
    call("less_than", Op::LessThan, &[Number, Number], 5),
    call("has_color", Op::HasColor, &[Object, Color], 8),
    call("next_to", Op::NextTo, &[Object, Direction, Color], 7),
    call("neighbor_of", Op::NeighborOf, &[Object, Object], 4),
    call("touches", Op::Touches, &[Object, Object, Direction], 1),
    call("inside", Op::Inside, &[Object, Object], 8),
    call("in_line", Op::InLine, &[Object, Object, Direction], 4),
    call("size_equals", Op::Equals(Measure::Size), &[Number, Number], 2),
    call("height_equals", Op::Equals(Measure::Height), &[Number, Number], 2),
    call("width_equals", Op::Equals(Measure::Width), &[Number, Number], 2),
    call("degree_equals", Op::Equals(Measure::Degree), &[Number, Number], 2),
    call("column_equals", Op::Equals(Measure::Column), &[Number, Number], 2),
    call("row_equals", Op::Equals(Measure::Row), &[Number, Number], 2),
    call("right_margin_equals", Op::Equals(Measure::RightMargin), &[Number, Number], 2),
    call("bottom_margin_equals", Op::Equals(Measure::BottomMargin), &[Number, Number], 2),
    call("margin_equals", Op::Equals(Measure::Margin), &[Number, Number], 2),
    call("colors_equals", Op::Equals(Measure::Colors), &[Number, Number], 2),
    call("holes_equals", Op::Equals(Measure::Holes), &[Number, Number], 2),
    call("specks_equals", Op::Equals(Measure::Specks), &[Number, Number], 2),
    call("rank_equals", Op::Equals(Measure::Rank), &[Number, Number], 2),
    call("twins_equals", Op::Equals(Measure::Twins), &[Number, Number], 2),
    call("frequency_equals", Op::Equals(Measure::Frequency), &[Number, Number], 2),
    call("contacts_equals", Op::Equals(Measure::Contacts), &[Number, Number], 2),
    call("likes_equals", Op::Equals(Measure::Likes), &[Number, Number], 2),
    call("place_equals", Op::Equals(Measure::Place), &[Number, Number], 2),
];

pub(super) const NUMBERS: &[Entry] = &[
    word("min", Op::Min, 6),
    word("max", Op::Max, 5),
    word("even", Op::Even, 10),
    word("odd", Op::Odd, 10),
    word("center", Op::Center, 7),
    call("size_of", Op::Measure(Measure::Size), &[Object], 5),
    call("height_of", Op::Measure(Measure::Height), &[Object], 8),
    call("width_of", Op::Measure(Measure::Width), &[Object], 8),
    call("degree_of", Op::Measure(Measure::Degree), &[Object], 13),
    call("column_of", Op::Measure(Measure::Column), &[Object], 12),
    call("row_of", Op::Measure(Measure::Row), &[Object], 12),
    call("right_margin_of", Op::Measure(Measure::RightMargin), &[Object], 14),
    call("bottom_margin_of", Op::Measure(Measure::BottomMargin), &[Object], 14),
    call("margin_of", Op::Measure(Measure::Margin), &[Object], 8),
    call("colors_of", Op::Measure(Measure::Colors), &[Object], 10),
    call("holes_of", Op::Measure(Measure::Holes), &[Object], 13),
    call("specks_of", Op::Measure(Measure::Specks), &[Object], 14),
    call("rank_of", Op::Measure(Measure::Rank), &[Object], 11),
    call("twins_of", Op::Measure(Measure::Twins), &[Object], 12),
    call("frequency_of", Op::Measure(Measure::Frequency), &[Object], 9),
    call("contacts_of", Op::Measure(Measure::Contacts), &[Object], 14),
    call("likes_of", Op::Measure(Measure::Likes), &[Object], 14),
    call("place_of", Op::Measure(Measure::Place), &[Object], 17),
];

pub(super) const SHAPES: &[Entry] = &[
    call("shape_of", Op::ShapeOf, &[Object], 4),
    word("square", Op::Square, 9),
    word("rectangle", Op::Rectangle, 9),
    word("enclosed", Op::Enclosed, 8),
    word("symmetric", Op::Symmetric, 13),
];

pub(super) const COLORS: &[Entry] = &[
    word("O", Op::Color(0), 8),
    word("B", Op::Color(1), 8),
    word("R", Op::Color(2), 8),
    word("G", Op::Color(3), 8),
    word("Y", Op::Color(4), 8),
    word("X", Op::Color(5), 8),
    word("F", Op::Color(6), 8),
    word("A", Op::Color(7), 8),
    word("C", Op::Color(8), 8),
    word("W", Op::Color(9), 8),
    call("color_of", Op::ColorOf, &[Object], 2),
    call("minor_color_of", Op::MinorColorOf, &[Object], 9),
    call("color_around", Op::ColorAround, &[Object], 11),
    call("color_ahead", Op::ColorAhead, &[Object, Direction], 8),
    word("background", Op::Background, 6),
    word("commonest", Op::Commonest, 11),
    word("rarest", Op::Rarest, 11),
];

pub(super) const DIRECTIONS: &[Entry] = &[
    word("up", Op::Steps(0x01), 8),
    word("down", Op::Steps(0x02), 7),
    word("left", Op::Steps(0x04), 8),
    word("right", Op::Steps(0x08), 8),
    word("up_left", Op::Steps(0x10), 11),
    word("down_right", Op::Steps(0x20), 11),
    word("up_right", Op::Steps(0x40), 11),
    word("down_left", Op::Steps(0x80), 11),
    word("vertical", Op::Steps(VERTICAL), 9),
    word("horizontal", Op::Steps(HORIZONTAL), 9),
    word("sides", Op::Steps(SIDES), 6),
    word("corners", Op::Steps(CORNERS), 8),
    word("around", Op::Steps(AROUND), 7),
    call("direction_of", Op::Towards, &[Object], 3),
    call("away_from", Op::AwayFrom, &[Object], 7),
    call("heading_of", Op::HeadingOf, &[Object], 11),
];

pub(super) const CHANGES: &[Entry] = &[
    call("update_color", Op::Paint(Brush::Body), &[Color], 3),
    call("add_border", Op::Paint(Brush::Border), &[Color], 10),
    call("fill_rectangle", Op::Paint(Brush::Rectangle), &[Color, Sort::Overlap], 9),
    call("hollow_rectangle", Op::Paint(Brush::Interior), &[Color], 11),
    call("outline_rectangle", Op::Paint(Brush::Outline), &[Color], 16),
    call("fill_holes", Op::Paint(Brush::Holes), &[Color], 11),
    call("fill_gaps", Op::Paint(Brush::Gaps), &[Direction, Color], 10),
    call("paint_edge", Op::Paint(Brush::Edge), &[Direction, Color], 12),
    call("paint_center", Op::Paint(Brush::Center), &[Color], 16),
    call("mark", Op::Paint(Brush::Mark), &[Direction, Color, Sort::Overlap], 8),
    call("cast", Op::Paint(Brush::Shadow), &[Direction, Color, Sort::Overlap], 10),
    call("draw_line", Op::Paint(Brush::Line), &[Direction, Color, Sort::Overlap], 11),
    call("connect", Op::Paint(Brush::Link), &[Object, Color], 9),
    call("move_node", Op::Move(Motion::Step), &[Direction], 8),
    call("move_node_by", Op::Move(Motion::By), &[Direction, Number], 8),
    call("move_node_max", Op::Move(Motion::UntilBlocked), &[Direction], 8),
    call("move_to_edge", Op::Move(Motion::ToEdge), &[Direction], 13),
    call("settle", Op::Move(Motion::Settle), &[Direction], 11),
    call("align", Op::Move(Motion::Align), &[Object, Direction], 12),
    call("move_onto", Op::Move(Motion::Onto), &[Object], 15),
    call("rotate_node", Op::Move(Motion::Rotate), &[Sort::Angle], 11),
    call("flip", Op::Move(Motion::Flip), &[Sort::Axis], 10),
    call("mirror", Op::Move(Motion::Mirror), &[Sort::Mirror], 12),
    call("extend_node", Op::Extend, &[Direction, Sort::Overlap], 8),
    call("copy", Op::Copy, &[], 6),
    call("insert", Op::Insert, &[Sort::Source, Sort::Point, Sort::Anchor], 9),
    call("complete_from", Op::CompleteFrom, &[Object], 15),
    call("noop", Op::Noop, &[], 16),
];

pub(super) const OVERLAPS: &[Entry] = &[
    word("false", Op::Overlap(Overlap::Stops), 2),
    word("true", Op::Overlap(Overlap::Covers), 4),
    word("behind", Op::Overlap(Overlap::PassesBehind), 4),
];

pub(super) const ANGLES: &[Entry] = &[
    word("90", Op::Turn(5), 5),
    word("180", Op::Turn(3), 4),
    word("270", Op::Turn(6), 5),
    word("0", Op::Turn(0), 16),
];

pub(super) const AXES: &[Entry] = &[
    word("horizontal", Op::Turn(1), 4),
    word("vertical", Op::Turn(2), 4),
    word("diagonal_left", Op::Turn(4), 6),
    word("diagonal_right", Op::Turn(7), 7),
];

pub(super) const MIRRORS: &[Entry] = &[
    call("mirror_axis_of", Op::AxisOf, &[Object], 2),
    call("edge", Op::OwnEdge, &[Direction], 2),
    call("midline", Op::Midline, &[Direction], 1),
];

pub(super) const POINTS: &[Entry] = &[
    word("top", Op::Steps(0x01), 12),
    word("bottom", Op::Steps(0x02), 12),
    word("left", Op::Steps(0x04), 12),
    word("right", Op::Steps(0x08), 12),
    word("top_left", Op::Steps(0x10), 12),
    word("bottom_right", Op::Steps(0x20), 12),
    word("top_right", Op::Steps(0x40), 12),
    word("bottom_left", Op::Steps(0x80), 12),
    call("img_pts_of", Op::PointOf, &[Object], 1),
];

pub(super) const ANCHORS: &[Entry] = &[
    word("source", Op::Halves(0), 3),
    word("middle", Op::Halves(1), 8),
    word("target", Op::Halves(2), 3),
];
