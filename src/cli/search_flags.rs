//! The search flags that `solve`, `bench` and `lab` share.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::Named;
use crate::grid::{Cell, Moves};
use crate::search::{Algorithm, Heuristic, Settings, Ties, Weight};

/// Parses a [`Named`] value, and lists the names in `--help` and in shell completions.
pub fn by_name<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::ALL.iter().map(|value| value.name()))
        .try_map(|name| T::from_name(&name))
}

/// The ends of a path and its finish, for `solve` and `lab`.
#[derive(clap::Args)]
pub struct RouteFlags {
    /// Where the path starts [default: the map's player]
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    pub start: Option<Cell>,
    /// Where it ends [default: the map's goal]
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    pub goal: Option<Cell>,
    /// Also straighten the path into any-angle waypoints
    #[arg(long)]
    pub smooth: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    /// The method; auto is the fastest exact one for the job
    #[arg(long, default_value_t, ignore_case = true, value_parser = by_name::<Algorithm>())]
    algo: Algorithm,
    /// 4, 8, or hops as "dr,dc;dr,dc;..." [default: 8 for Moving AI maps, otherwise 4]
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<Moves>,
    /// The estimate of the remaining cost [default: one that never overestimates]
    #[arg(long, ignore_case = true, value_parser = by_name::<Heuristic>())]
    heuristic: Option<Heuristic>,
    /// A factor on the heuristic; above 1 the path may not be the shortest
    #[arg(long, default_value_t, allow_negative_numbers = true)]
    weight: Weight,
    /// Which of several equally promising cells goes first
    #[arg(long, default_value_t, ignore_case = true, value_parser = by_name::<Ties>())]
    ties: Ties,
    /// The seed of --ties random
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
}

impl SearchFlags {
    /// The settings asked for, on a map whose own moves are `map_moves`.
    pub fn settings(&self, map_moves: &Moves) -> Settings {
        Settings {
            algorithm: self.algo,
            moves: self.moves.as_ref().unwrap_or(map_moves).clone(),
            heuristic: self.heuristic,
            weight: self.weight,
            ties: self.ties,
            seed: self.seed,
        }
    }
}
