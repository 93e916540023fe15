//! XML elements with their place in the text, so that one can be replaced and the rest kept.

use std::ops::Range;

use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::damaged;
use crate::failure::Result;

pub(super) struct Element<'a> {
    tag: BytesStart<'a>,
    pub(super) inner: &'a str,
    place: Range<usize>,
}

impl Element<'_> {
    pub(super) fn is(&self, local_name: &str) -> bool {
        self.tag.local_name().as_ref() == local_name
    }

    /// Its namespace prefix with the colon, for new elements beside it.
    pub(super) fn prefix(&self) -> String {
        self.tag.name().prefix().map(|prefix| format!("{}:", prefix.as_ref())).unwrap_or_default()
    }

    pub(super) fn attribute(&self, local_name: &str) -> Option<String> {
        attribute(&self.tag, local_name)
    }

    /// Whether an attribute, named with its prefix, has this value.
    pub(super) fn has(&self, name: &str, value: &str) -> bool {
        attributes(&self.tag).any(|each| each.key.as_ref() == name && each.value == value)
    }

    /// Whether a boolean attribute is true.
    pub(super) fn is_set(&self, local_name: &str) -> bool {
        matches!(self.attribute(local_name).as_deref(), Some("1" | "true"))
    }

    /// The element with other contents, and with some attributes set or, for `None`, removed.
    pub(super) fn with(&self, changes: &[(&str, Option<&str>)], inner: &str) -> String {
        let name = self.tag.name();
        let mut tag = BytesStart::new(name.as_ref());
        for old in attributes(&self.tag) {
            if changes.iter().all(|(key, _)| *key != old.key.as_ref()) {
                let value = old.normalized_value(XmlVersion::Implicit1_0).unwrap_or_default();
                tag.push_attribute((old.key.as_ref(), &*value));
            }
        }
        tag.extend_attributes(changes.iter().filter_map(|&(key, value)| Some((key, value?))));
        format!("<{}>{inner}</{}>", &*tag, name.as_ref())
    }
}

/// Without the search for repeated names, which allocates for every tag.
fn attributes<'a>(tag: &'a BytesStart<'_>) -> impl Iterator<Item = Attribute<'a>> {
    let mut attributes = tag.attributes();
    attributes.with_checks(false);
    attributes.flatten()
}

pub(super) fn attribute(tag: &BytesStart<'_>, local_name: &str) -> Option<String> {
    let found = attributes(tag).find(|each| each.key.local_name().as_ref() == local_name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

/// The outermost elements that have one of these local names, or with none given, any name.
pub(super) fn elements<'a>(xml: &'a str, names: &[&str]) -> Result<Vec<Element<'a>>> {
    let wanted =
        |tag: &BytesStart<'_>| names.is_empty() || names.contains(&tag.local_name().as_ref());
    let (mut reader, mut found) = (Reader::from_str(xml), Vec::new());
    loop {
        let start = reader.buffer_position() as usize;
        let (tag, inner) = match reader.read_event().map_err(damaged)? {
            Event::Start(tag) if wanted(&tag) => {
                let inner = reader.read_to_end(tag.name()).map_err(damaged)?;
                (tag, &xml[inner.start as usize..inner.end as usize])
            }
            Event::Empty(tag) if wanted(&tag) => (tag, ""),
            Event::Eof => return Ok(found),
            _ => continue,
        };
        found.push(Element { tag, inner, place: start..reader.buffer_position() as usize });
    }
}

/// The text with each of these elements replaced, where `change` gives a replacement.
pub(super) fn rewrite(
    xml: &str,
    names: &[&str],
    mut change: impl FnMut(&Element<'_>) -> Result<Option<String>>,
) -> Result<String> {
    let (mut out, mut copied) = (String::with_capacity(xml.len()), 0);
    for element in elements(xml, names)? {
        if let Some(replacement) = change(&element)? {
            out.extend([&xml[copied..element.place.start], &replacement]);
            copied = element.place.end;
        }
    }
    Ok(out + &xml[copied..])
}
