//! The search lab, without a window: any search step by step, forwards and backwards.

mod escape;
mod lessons;
mod playhead;
mod problem;
mod run;
mod setup;
mod state;
mod table;
mod timeline;
mod words;

pub use escape::Escape;
pub use lessons::Lesson;
pub use playhead::Playhead;
pub use problem::Problem;
pub use run::{Cancelled, Method, Miss, Progress, Run, RunError, title};
pub use setup::{Lane, Results, Setup};
pub use state::{Drag, Lab};
pub use table::{Row, Score, compare};
pub use timeline::{CellState, Measure, Timeline};
pub use words::{decimal, grouped};
