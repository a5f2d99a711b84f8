//! The maps that were opened last.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::document::Versioned;
use super::{Document, Folders, disk};
use crate::formats::{PixelScale, ReadOptions};

/// The files that are listed.
const MOST: usize = 12;
/// The files whose choices are remembered.
const MOST_REMEMBERED: usize = 500;

/// Map files, the latest first, each with the choices by which it was read.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Recent {
    map: Vec<RecentMap>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct RecentMap {
    path: PathBuf,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    layers: Vec<String>,
    level: Option<String>,
    /// As `--cell-size` takes it.
    cell_size: Option<String>,
    /// As `--legend` takes them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    legend: Vec<String>,
}

impl RecentMap {
    fn options(&self) -> ReadOptions {
        let scale = self.cell_size.as_ref().and_then(|size| size.parse().ok());
        ReadOptions {
            layers: self.layers.clone(),
            level: self.level.clone(),
            scale: scale.unwrap_or_default(),
            legend: self
                .legend
                .iter()
                .filter_map(|given| given.parse().ok())
                .collect(),
        }
    }
}

impl Versioned for Recent {}

impl Recent {
    /// The file that holds the list.
    pub fn document(folders: &Folders) -> Document<Self> {
        Document::at(folders.data.join("recent.toml"))
    }

    /// Puts `path` first, unless it is no regular file or its name cannot be stored.
    pub fn add(&mut self, path: &Path, options: &ReadOptions) {
        let path = disk::absolute(path).ok();
        let Some(path) = path.filter(|path| disk::is_file(path) && path.to_str().is_some()) else {
            return;
        };
        self.map.retain(|entry| entry.path != path);
        let entry = RecentMap {
            path,
            layers: options.layers.clone(),
            level: options.level.clone(),
            cell_size: (options.scale != PixelScale::Exact).then(|| options.scale.to_string()),
            legend: options.legend.iter().map(ToString::to_string).collect(),
        };
        self.map.insert(0, entry);
        let older = self.map.split_off(self.map.len().min(MOST));
        let chosen = older
            .into_iter()
            .filter(|entry| entry.options() != ReadOptions::default());
        self.map.extend(chosen.take(MOST_REMEMBERED));
    }

    /// The files that are still there.
    pub fn maps(&self) -> impl Iterator<Item = (&Path, ReadOptions)> {
        let present = self
            .map
            .iter()
            .take(MOST)
            .filter(|entry| disk::is_file(&entry.path));
        present.map(|entry| (entry.path.as_path(), entry.options()))
    }

    /// The choices by which `path` was last read.
    pub fn options(&self, path: &Path) -> Option<ReadOptions> {
        let path = disk::absolute(path).ok()?;
        self.map
            .iter()
            .find(|entry| entry.path == path)
            .map(RecentMap::options)
    }
}
