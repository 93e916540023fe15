//! Every link in the README and the manual leads somewhere, and the README leads to every page.

use std::fs;
use std::path::{Path, PathBuf};

use crate::repository;

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|it| it == "md")).collect()
}

/// The file and the anchor of each link within the repository.
fn links(page: &Path) -> Vec<(PathBuf, String)> {
    let text = fs::read_to_string(page).unwrap();
    let targets = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
    let link = |target: &str| {
        let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
        (if file.is_empty() { page.into() } else { page.with_file_name(file) }, anchor.into())
    };
    targets.filter(|target| !target.contains("://")).map(link).collect()
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let is_kept = |it: &char| it.is_alphanumeric() || "-_ ".contains(*it);
    let slug =
        |line: &str| String::from_iter(line.chars().filter(is_kept)).trim().replace(' ', "-");
    let text = fs::read_to_string(page).unwrap().to_lowercase();
    text.lines().any(|line| line.starts_with('#') && slug(line) == anchor)
}

#[test]
fn no_link_is_broken() {
    let readme = repository().join("README.md");
    let mut broken = Vec::from_iter(pages().iter().chain([&readme]).flat_map(|page| links(page)));
    broken.retain(|(file, anchor)| {
        !file.exists() || !anchor.is_empty() && !has_heading(file, anchor)
    });
    assert_eq!(broken, []);
}

#[test]
fn the_readme_lists_every_page() {
    let (listed, mut unlisted) = (links(&repository().join("README.md")), pages());
    unlisted.retain(|page| listed.iter().all(|link| link.0 != *page));
    assert!(unlisted.is_empty(), "{unlisted:?}");
}
