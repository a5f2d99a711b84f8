//! Searches on a [`Grid`](crate::grid::Grid).
//!
//! A [`Pathfinder`] answers queries by any [`Settings`], at once or in portions, and an
//! [`Observer`] can watch it. [`DistanceField`], [`Regions`] and [`smooth`] stand beside it.

mod estimate;
mod expand;
mod field;
mod flood;
mod frontier;
mod labels;
mod landmarks;
mod observer;
mod outcome;
mod packed;
mod path;
mod pathfinder;
mod plan;
mod prefetch;
mod query;
mod queue;
mod rank;
mod regions;
mod settings;
mod smooth;
mod tables;
mod trace;

pub use field::DistanceField;
pub use observer::{Footprint, Observer, Side, Visit};
pub use outcome::{Inexact, NoPath, Outcome, SearchError};
pub use path::Path;
pub use pathfinder::Pathfinder;
pub use rank::Rank;
pub use regions::Regions;
pub use settings::{Algorithm, Heuristic, Settings, Ties, Weight, WeightError};
pub use smooth::{Smoothed, smooth};
pub use trace::Trace;
