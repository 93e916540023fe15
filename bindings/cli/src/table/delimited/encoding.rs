//! Bytes to text and back, so that a file is written in the encoding that it came in.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::failure::{Failure, Result, Status};

/// Small enough to stay in a core's cache, large enough to hide the cost of handing it over.
const STRETCH_BYTES: usize = 1 << 17;

/// It reads a stretch ahead, so that the last is never short: a total is known by the rows above it.
pub(super) struct TextReader {
    input: Box<dyn Read>,
    decoder: Decoder,
    bytes: Vec<u8>,
    ahead: Vec<u8>,
    pub(super) bytes_read: u64,
}

impl TextReader {
    /// A byte-order mark stays in the text, and so returns in the output.
    pub(super) fn new(input: Box<dyn Read>, encoding: &'static Encoding) -> Result<Self> {
        let decoder = encoding.new_decoder_without_bom_handling();
        let mut reader =
            Self { input, decoder, bytes: Vec::new(), ahead: Vec::new(), bytes_read: 0 };
        reader.advance().map(|()| reader)
    }

    fn advance(&mut self) -> Result<()> {
        std::mem::swap(&mut self.bytes, &mut self.ahead);
        self.ahead.clear();
        let read = self.input.by_ref().take(STRETCH_BYTES as u64).read_to_end(&mut self.ahead);
        self.bytes_read += read.map_err(Failure::reading)? as u64;
        Ok(())
    }

    pub(super) fn encoding(&self) -> &'static Encoding {
        self.decoder.encoding()
    }

    /// Appends the next stretch to `text`, which follows `rows_above` rows of the file. Says whether
    /// the file has ended.
    pub(super) fn read(&mut self, text: &mut String, rows_above: usize) -> Result<bool> {
        self.advance()?;
        let ended = self.ahead.len() < STRETCH_BYTES;
        if ended {
            self.bytes.append(&mut self.ahead);
        }
        let room = self.decoder.max_utf8_buffer_length_without_replacement(self.bytes.len());
        text.reserve(room.unwrap_or_default());
        match self.decoder.decode_to_string_without_replacement(&self.bytes, text, ended).0 {
            DecoderResult::InputEmpty => Ok(ended),
            _ => Err(Failure::reading(format!(
                "line {} is not {} text; name the file's encoding, as in `--encoding \
                 windows-1252`, or save it as \"CSV UTF-8\"",
                rows_above + text.split('\n').count(),
                self.encoding().name(),
            ))),
        }
    }
}

pub(super) fn encode(text: String, encoding: &'static Encoding) -> Result<Vec<u8>> {
    if encoding == UTF_8 {
        return Ok(text.into_bytes());
    }
    // encoding_rs follows the web's standard, which reads UTF-16 but never writes it.
    if encoding == UTF_16LE || encoding == UTF_16BE {
        let bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return Ok(text.encode_utf16().flat_map(bytes).collect());
    }
    match encoding.encode(&text) {
        (bytes, _, false) => Ok(Cow::into_owned(bytes)),
        _ => Err(Status::Unwritable.because(format!(
            "a filled cell has a character that {} lacks; save the table as \"CSV UTF-8\"",
            encoding.name()
        ))),
    }
}
