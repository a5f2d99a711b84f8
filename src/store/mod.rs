//! The disk: reading files, and saving them atomically.

mod preferences;
mod reading;
mod saving;

pub use preferences::Preferences;
pub use reading::{LoadError, load, load_scenario, read_file};
pub use saving::{SaveError, save, save_with};
