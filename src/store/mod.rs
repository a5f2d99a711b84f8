//! The disk: reading files, and saving them atomically.

mod reading;
mod saving;

pub use reading::{LoadError, load, load_scenario, read_file};
pub use saving::{SaveError, save, save_with};
