//! Searches on a [`Grid`](crate::grid::Grid).
//!
//! A [`Pathfinder`] answers a [`PathQuery`] by any [`Settings`], at once or in portions, and an
//! [`Observer`] can watch it. [`DistanceField`], [`Regions`] and [`smooth`] stand beside it.

mod aim;
mod auto;
mod estimate;
mod expand;
mod field;
mod flood;
mod frontier;
mod hierarchy;
#[cfg(feature = "game")]
mod indirect;
mod labels;
mod landmarks;
mod memory;
mod move_map;
mod observer;
mod outcome;
mod pacing;
mod packed;
mod path;
mod pathfinder;
mod plan;
mod prefetch;
mod prepare;
mod query;
mod queue;
mod rank;
mod regions;
mod settings;
mod slots;
mod smooth;
mod stretch;
mod table;
mod tables;
mod trace;
mod view;

pub use field::{DistanceField, FieldQuery};
#[cfg(feature = "game")]
pub(crate) use indirect::Indirect;
pub use observer::{Footprint, Observer, Side, Visit};
pub use outcome::{Inexact, NoPath, Outcome, SearchError};
pub use path::Path;
pub use pathfinder::Pathfinder;
pub use query::{PathOptions, PathQuery, QueryFeature};
pub use rank::Rank;
pub use regions::Regions;
pub use settings::{Algorithm, Heuristic, Settings, Ties, Weight, WeightError};
pub use smooth::{Smoothed, line_of_sight, smooth};
pub use trace::Trace;
