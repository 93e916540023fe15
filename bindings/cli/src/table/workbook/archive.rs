//! The zip archive that holds a workbook's parts.

use std::io::{Cursor, Read, Write};
use std::rc::Rc;

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::damaged;
use crate::failure::{Failure, Result};
use crate::table::grid::{MAX_BYTES, check_size};

/// The name and the new text of a part.
pub(super) type Part = (String, String);

#[derive(Clone)]
pub(super) struct Archive(ZipArchive<Cursor<Rc<[u8]>>>);

impl Archive {
    pub(super) fn read(input: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(Failure::reading)?;
        check_size(0, bytes.len())?;
        let archive = ZipArchive::new(Cursor::new(bytes.into())).map_err(damaged)?;
        check_size(0, archive.decompressed_size().unwrap_or(0).try_into().unwrap_or(usize::MAX))?;
        Ok(Self(archive))
    }

    pub(super) fn bytes(&self) -> Cursor<Rc<[u8]>> {
        self.0.clone().into_inner()
    }

    /// The name of the first part that ends with `suffix`, in any letter case.
    pub(super) fn find_part(&self, suffix: &str) -> Option<String> {
        let mut names = (0..self.0.len())
            .filter_map(|index| Some(self.0.name_for_index(index)?.ok()?.to_string()));
        names.find(|name| name.to_ascii_lowercase().ends_with(suffix))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.0.index_for_name(name).is_some()
    }

    pub(super) fn part(&self, name: &str) -> Result<String> {
        let mut archive = self.0.clone();
        let part = archive.by_name(name).map_err(damaged)?;
        let text = std::io::read_to_string(part.take(MAX_BYTES as u64)).map_err(damaged)?;
        // The XML reader skips a byte-order mark without counting it.
        Ok(text.strip_prefix('\u{FEFF}').map(str::to_owned).unwrap_or(text))
    }

    /// A copy of the archive, with its parts in the same order.
    pub(super) fn replacing(&self, parts: &[Part]) -> Result<Vec<u8>> {
        let (mut archive, mut copy) = (self.0.clone(), ZipWriter::new(Cursor::new(Vec::new())));
        for index in 0..archive.len() {
            match parts.iter().find(|(name, _)| archive.index_for_name(name) == Some(index)) {
                Some((name, text)) => {
                    copy.start_file(name, SimpleFileOptions::default()).map_err(damaged)?;
                    copy.write_all(text.as_bytes()).map_err(Failure::writing)?;
                }
                None => copy
                    .raw_copy_file(archive.by_index_raw(index).map_err(damaged)?)
                    .map_err(damaged)?,
            }
        }
        Ok(copy.finish().map_err(damaged)?.into_inner())
    }
}
