//! Readers for our corpus, and for the public suites in the layout in which they are published.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::{Result, Task};

/// Where the corpus lies in the repository.
pub fn corpus_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus")
}

/// The tasks in the `.toml` files under `folder`, each named `subfolder/file/task`.
pub fn corpus(folder: &Path) -> Result<Vec<Task>> {
    #[derive(Deserialize)]
    struct File {
        task: Vec<Entry>,
    }
    #[derive(Deserialize)]
    struct Entry {
        name: String,
        headers: Vec<String>,
        rows: Vec<Vec<String>>,
    }
    read_each(folder, ".toml", |path, text| {
        let place = path.strip_prefix(folder)?.with_extension("");
        let place = place.to_string_lossy().replace('\\', "/");
        let task =
            |entry: Entry| Task::new(format!("{place}/{}", entry.name), entry.headers, entry.rows);
        toml::from_str::<File>(text)?.task.into_iter().map(task).collect()
    })
}

/// `Transformation.Text` of microsoft/prose-benchmarks.
pub fn prose(folder: &Path) -> Result<Vec<Task>> {
    #[derive(Deserialize)]
    #[serde(rename_all = "PascalCase")]
    struct Spec {
        examples: Vec<Pair>,
    }
    #[derive(Deserialize)]
    #[serde(rename_all = "PascalCase")]
    struct Pair {
        input: Vec<Option<String>>,
        output: Option<String>,
    }
    read_each(folder, "spec.json", |path, text| {
        let name = path.parent().and_then(Path::file_name).unwrap_or_default();
        let row = |pair: Pair| {
            pair.input.into_iter().chain([pair.output]).map(Option::unwrap_or_default).collect()
        };
        let rows = serde_json::from_str::<Spec>(text)?.examples.into_iter().map(row).collect();
        Ok(vec![Task::new(name.to_string_lossy().into(), Vec::new(), rows)?])
    })
}

/// `e2-strings` of andrewcropper/ijcai19-playgol, with at most so many rows of each task.
pub fn playgol(folder: &Path, most_rows: usize) -> Result<Vec<Task>> {
    read_each(folder, "probs.txt", |_, text| {
        let mut blocks: Vec<(&str, Vec<Vec<String>>)> = Vec::new();
        for line in text.lines() {
            if line.strip_prefix("%p").is_some_and(|rest| rest.starts_with(char::is_numeric)) {
                blocks.push((line[1..].trim(), Vec::new()));
            } else if let Some((input, output)) = line.split_once("=>")
                && let Some((_, rows)) =
                    blocks.last_mut().filter(|(_, rows)| rows.len() < most_rows)
            {
                rows.push(vec![input.trim().into(), output.trim().into()]);
            }
        }
        blocks.into_iter().map(|(name, rows)| Task::new(name.into(), Vec::new(), rows)).collect()
    })
}

/// The hard string benchmarks of purdue-cap/DryadSynth. Their literals have JSON's escapes.
pub fn hardbench(folder: &Path) -> Result<Vec<Task>> {
    read_each(folder, ".sl", |path, text| {
        let row = |call: &str| -> Result<Vec<String>> {
            let mut literals = serde_json::Deserializer::from_str(call).into_iter::<String>();
            let input = literals.next().ok_or("a constraint has no input")??;
            let output = call[literals.byte_offset()..].trim().trim_matches(')');
            Ok(vec![input, serde_json::from_str(output)?])
        };
        let calls = text.lines().filter_map(|line| line.strip_prefix("(constraint (= (f "));
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(vec![Task::new(name.into(), Vec::new(), calls.map(row).collect::<Result<_>>()?)?])
    })
}

fn read_each(
    folder: &Path,
    ending: &str,
    read: impl Fn(&Path, &str) -> Result<Vec<Task>>,
) -> Result<Vec<Task>> {
    let mut tasks = Vec::new();
    for path in files(folder, ending)? {
        let found = read(&path, fs::read_to_string(&path)?.trim_start_matches('\u{FEFF}'));
        tasks.extend(found.map_err(|error| format!("{}: {error}", path.display()))?);
    }
    if tasks.is_empty() {
        return Err(format!("{} has no tasks in files named *{ending}", folder.display()).into());
    }
    Ok(tasks)
}

/// The files at any depth under `folder` whose names have this ending, in order.
pub fn files(folder: &Path, ending: &str) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            found.extend(files(&entry.path(), ending)?);
        } else if entry.file_name().to_string_lossy().ends_with(ending) {
            found.push(entry.path());
        }
    }
    found.sort();
    Ok(found)
}
