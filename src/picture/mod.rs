//! The palette and what each cell shows, for the window and the exports alike.

mod colour;
mod export;
mod ink;
mod legend;
mod palette;
mod ruler;
mod scene;

pub use colour::Rgba;
pub use export::{Export, Paper};
pub use ink::Ink;
pub(crate) use ink::OUTLINED_CELL;
pub use legend::{Swatch, legend};
pub use palette::{Palette, Theme};
pub use ruler::Ruler;
pub use scene::{Look, Pen, Place, Scene, middle};

/// The one font, JetBrains Mono.
pub static FONT: &[u8] = include_bytes!("../../assets/JetBrainsMono-Medium.ttf");
/// The width of each of its letters, as a share of its size.
pub const LETTER_WIDTH: f32 = 0.6;
