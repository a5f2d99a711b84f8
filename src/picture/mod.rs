//! The palette and what each cell shows, for the window and the exports alike.

mod colour;
mod palette;

pub use colour::Rgba;
pub use palette::{Palette, Theme};
