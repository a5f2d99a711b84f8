//! The disk: reading files, saving them atomically, and the player's settings and progress.

mod document;
mod folders;
mod preferences;
mod progress;
mod reading;
mod saving;

pub use document::{Document, DocumentError};
pub use folders::Folders;
pub use preferences::Preferences;
pub use progress::{LevelKey, Progress, Record, Records, Score};
pub use reading::{LoadError, load, load_scenario, read_file};
pub use saving::{SaveError, save, save_with};
