//! A locale's tag, as an argument or in a request.

/// The engine takes any other tag for the default, which would hide a slip such as `german`.
pub(crate) fn parse_tag(tag: &str) -> Result<String, &'static str> {
    match tag.split(['-', '_', '.']).next().map(str::len) {
        Some(2) => Ok(tag.to_owned()),
        _ => Err("give a two-letter language and perhaps a region, as in de or en-GB"),
    }
}
