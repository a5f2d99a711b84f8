//! The search lab, without a window.

mod playhead;
mod timeline;

pub use playhead::Playhead;
pub use timeline::{CellState, Measure, Timeline};
