//! What the file browser lists for the text that has been typed.

use std::path::{Component, Path, PathBuf, is_separator};
use std::{env, fs, io};

use super::file_name;
use crate::formats::ReadOptions;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Folder,
    File,
    /// With the choices by which it was last read.
    Recent(ReadOptions),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub path: PathBuf,
    pub kind: Kind,
}

/// The folder that `typed` leads to from `folder`, and the start of a name in it.
pub fn split<'a>(folder: &Path, typed: &'a str) -> (PathBuf, &'a str) {
    let typed = typed.trim().trim_matches('"');
    let (way, name) = typed.split_at(typed.rfind(is_separator).map_or(0, |at| at + 1));
    let folder = match (Path::new(way).strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => folder.join(way),
    };
    (tidy(&folder), name)
}

/// `folder` with each `..` worked out, as a shell does it.
pub fn tidy(folder: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in folder.components() {
        match part {
            Component::ParentDir => _ = tidy.pop(),
            _ => tidy.push(part),
        }
    }
    tidy
}

/// The way up, then the folders, then the files, each by name.
pub fn read(folder: &Path) -> io::Result<Vec<Entry>> {
    let entry = |entry: fs::DirEntry| {
        let (path, kind) = (entry.path(), entry.file_type().ok()?);
        let is_folder = kind.is_dir() || (kind.is_symlink() && path.is_dir());
        Some(Entry {
            name: file_name(&path),
            path,
            kind: if is_folder { Kind::Folder } else { Kind::File },
        })
    };
    let mut entries: Vec<_> = fs::read_dir(folder)?.flatten().filter_map(entry).collect();
    entries.sort_by_cached_key(|entry| (entry.kind != Kind::Folder, entry.name.to_lowercase()));
    let up = folder.parent().map(|parent| Entry {
        name: "..".to_owned(),
        path: parent.to_owned(),
        kind: Kind::Folder,
    });
    entries.splice(..0, up);
    Ok(entries)
}

/// The entries whose names hold `wanted`, the very name first. Hidden ones need their dot typed.
pub fn matching<'a>(entries: impl Iterator<Item = &'a Entry>, wanted: &str) -> Vec<Entry> {
    let lower = wanted.to_lowercase();
    let is_shown = |entry: &&Entry| {
        let is_hidden = entry.name.starts_with('.') && entry.name != "..";
        entry.name.to_lowercase().contains(&lower) && (!is_hidden || wanted.starts_with('.'))
    };
    let mut shown: Vec<Entry> = entries.filter(is_shown).cloned().collect();
    shown.sort_by_key(|entry| entry.name != wanted || matches!(entry.kind, Kind::Recent(_)));
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typing_leads_through_folders_and_narrows_the_list() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir_all(root.path().join("maps/zoo")).unwrap();
        for name in ["big maze.txt", "Cave.png", "maze.txt", ".maze"] {
            fs::write(root.path().join("maps").join(name), "").unwrap();
        }
        let listed = |typed| {
            let (folder, name) = split(root.path(), typed);
            let entries = matching(read(&folder).unwrap().iter(), name);
            entries
                .into_iter()
                .map(|entry| entry.name)
                .collect::<Vec<_>>()
        };
        assert_eq!(
            listed("maps/"),
            ["..", "zoo", "big maze.txt", "Cave.png", "maze.txt"]
        );
        assert_eq!(listed("\"maps/maze.txt\""), ["maze.txt", "big maze.txt"]);
        assert_eq!(listed("maps/zoo/../CAV"), ["Cave.png"]);
        assert_eq!(listed("maps/.m"), [".maze"]);
    }
}
