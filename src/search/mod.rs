//! Searches on a [`Grid`](crate::grid::Grid).

mod observer;
mod outcome;
mod packed;
mod settings;
mod trace;

pub use observer::{Footprint, Observer, Rank, Side, Visit};
pub use outcome::{Inexact, NoPath, Outcome, Path, SearchError};
pub use settings::{Algorithm, Heuristic, Settings, Ties, Weight, WeightError};
pub use trace::Trace;
