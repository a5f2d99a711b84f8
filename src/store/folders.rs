//! Where the player's own files are kept.

use std::path::PathBuf;

use directories::ProjectDirs;

/// The folders for settings and for everything else. Neither need exist yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folders {
    /// Holds the settings.
    pub config: PathBuf,
    /// Holds progress, replays and drafts.
    pub data: PathBuf,
}

impl Folders {
    /// The platform's usual folders; for a user without a home, one in the working folder.
    pub fn usual() -> Self {
        match ProjectDirs::from("", "", "astar-chase") {
            Some(folders) => Self {
                config: folders.config_dir().to_owned(),
                data: folders.data_dir().to_owned(),
            },
            None => Self::within(".astar-chase"),
        }
    }

    /// One folder for everything.
    pub fn within(folder: impl Into<PathBuf>) -> Self {
        let data = folder.into();
        let config = data.clone();
        Self { config, data }
    }
}
