//! A grid as the text of a cell: an array of rows of the integers 0 to 9, such as `[[0,1],[1,0]]`.

use alloc::string::String;
use alloc::vec::Vec;

use super::{MAX_SIDE, Picture, Point, Rect, Scratch};
use crate::error::{Error, ErrorKind};
use crate::message::Message;

impl<'a> Picture<'a> {
    /// Reads a grid. White space plays no part.
    pub(crate) fn read(text: &str, s: &Scratch<'a>) -> Result<Self, Error> {
        let bytes: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
        let shape = shape(&bytes).ok_or_else(|| {
            let english = "a grid is an array of rows of equal length, of the integers 0 to 9";
            Error::new(ErrorKind::Invalid, Message::new("not-a-grid", english))
        })?;
        if shape.row.max(shape.column) > MAX_SIDE {
            let message = Message::new("grid-too-large", "a grid has at most {} rows and columns");
            return Err(Error::new(ErrorKind::TooLarge, message.with(MAX_SIDE as usize)));
        }
        let place = |at: Point| (2 + at.row * (2 * shape.column + 2) + 2 * at.column) as usize;
        Ok(Self::tabulate(Rect::sized(Point::ORIGIN, shape), s, |at| Some(bytes[place(at)] - b'0')))
    }

    /// Reads an example. Outputs are compared as text, so it must be as [`Self::write`] has it.
    pub(crate) fn read_example(text: &str, s: &Scratch<'a>) -> Result<Self, Error> {
        if text.contains(|it: char| it.is_ascii_whitespace()) {
            let message =
                Message::new("grid-spaces", "write an example's grid without white space");
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        Self::read(text, s)
    }

    /// Appends it without spaces, if it is a grid.
    pub(crate) fn write(self, text: &mut String) -> Option<()> {
        let frame = self.frame()?;
        for row in frame.rows() {
            text.push(if row == 0 { '[' } else { ',' });
            for column in frame.columns() {
                text.push(if column == 0 { '[' } else { ',' });
                text.push(char::from(b'0' + self.color_at(Point::new(row, column))?));
            }
            text.push(']');
        }
        text.push(']');
        Some(())
    }
}

/// The height and width of a grid that is written without spaces.
fn shape(bytes: &[u8]) -> Option<Point> {
    let rows = bytes.strip_prefix(b"[")?.strip_suffix(b"]")?;
    let length = rows.iter().position(|&byte| byte == b']')? + 1;
    let is_row = |row: &[u8]| {
        let is_fitting = |(at, &byte): (usize, &u8)| match at {
            0 => byte == b'[',
            _ if at == length => byte == b',',
            _ if at == length - 1 => byte == b']',
            _ if at % 2 == 0 => byte == b',',
            _ => byte.is_ascii_digit(),
        };
        row.iter().enumerate().all(is_fitting)
    };
    let is_whole = length >= 3 && length % 2 == 1 && (rows.len() + 1).is_multiple_of(length + 1);
    let shape = Point::new(((rows.len() + 1) / (length + 1)) as i32, (length / 2) as i32);
    (is_whole && rows.chunks(length + 1).all(is_row)).then_some(shape)
}
