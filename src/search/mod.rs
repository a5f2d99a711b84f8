//! Searches on a [`Grid`](crate::grid::Grid).

mod observer;
mod outcome;
mod settings;

pub use observer::{Footprint, Observer, Rank, Side, Trace, Visit};
pub use outcome::{Inexact, NoPath, Outcome, Path, SearchError};
pub use settings::{Algorithm, Heuristic, Settings, Ties, Weight, WeightError};
