//! The search flags that `solve`, `grade`, `bench` and `lab` share.

use std::ffi::OsStr;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser};

use crate::Named;
use crate::grid::{Cell, Corners, Cost, Moves};
use crate::lab::{Method, SearchProblem, TypedHeuristic};
use crate::level::Level;
use crate::search::{Algorithm, Heuristic, PathOptions, Settings, Ties, Weight};

/// Parses a [`Named`] value, and lists the names in `--help` and in shell completions.
pub fn by_name<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::ALL.iter().map(|value| value.name()))
        .try_map(|name| T::from_name(&name))
}

/// Lists some names in `--help` and in shell completions, and leaves it to the parser what else to take.
#[derive(Clone)]
pub struct Suggesting<P>(pub P, pub Vec<&'static str>);

impl<P: TypedValueParser> TypedValueParser for Suggesting<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        self.0.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.1.iter().map(PossibleValue::new)))
    }
}

fn heuristic_parser() -> impl TypedValueParser<Value = TypedHeuristic> {
    let names = Heuristic::ALL.iter().map(|named| named.name()).collect();
    Suggesting(StringValueParser::new().try_map(|text| text.parse()), names)
}

/// The ends of a path and its finish, for `solve`, `grade` and `lab`.
#[derive(clap::Args)]
pub struct RouteFlags {
    /// Where the path starts [default: the map's player]
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    pub start: Option<Cell>,
    /// Where it ends; repeat it for the cheapest of several [default: the map's goal]
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    pub goal: Vec<Cell>,
    #[command(flatten)]
    query: QueryFlags,
    /// Also straighten the path into any-angle waypoints
    #[arg(long)]
    pub smooth: bool,
    /// Under a --heuristic formula, leave a closed cell closed even if a cheaper way to it turns up
    #[arg(long)]
    no_reopen: bool,
}

/// What a path must respect, for those commands and `bench`.
#[derive(clap::Args)]
pub struct QueryFlags {
    /// With no path to a goal, give the one to the reachable cell nearest to it
    #[arg(long)]
    closest: bool,
    /// Give up on paths that cost more
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    max_cost: Option<Cost>,
    /// A cell that is a wall for this search only; repeat it for more
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true)]
    avoid: Vec<Cell>,
    /// The side of a square unit, which is named by its top-left cell
    #[arg(long, default_value_t = 1, value_name = "N", allow_negative_numbers = true, value_parser = clap::value_parser!(u8).range(1..))]
    size: u8,
    /// How many of the two cells beside a diagonal step must be free
    #[arg(long, default_value_t, ignore_case = true, value_parser = by_name::<Corners>())]
    corners: Corners,
}

impl QueryFlags {
    pub fn options(&self) -> PathOptions {
        let mut options = PathOptions::default();
        (options.closest, options.max_cost, options.corners) =
            (self.closest, self.max_cost, self.corners);
        options.size = self.size.try_into().unwrap_or(options.size);
        options.avoid.clone_from(&self.avoid);
        options
    }
}

impl RouteFlags {
    /// What is asked besides the start and the first goal.
    pub fn options(&self) -> PathOptions {
        let mut options = self.query.options();
        options.other_goals.extend(self.goal.iter().skip(1));
        options
    }

    /// What is asked on `level`, which is called `name` and has to mark each end that is not given.
    pub fn problem(&self, level: &Level, name: &str) -> anyhow::Result<SearchProblem> {
        let missing = |end| format!("{name} marks no {end}; give one with --{end} ROW,COL");
        let start = self.start.or(level.player);
        let goal = self.goal.first().copied().or(level.goal);
        Ok(SearchProblem {
            grid: level.grid.clone(),
            start: start.with_context(|| missing("start"))?,
            goal: goal.with_context(|| missing("goal"))?,
            options: self.options(),
        })
    }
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
    /// The estimate of the remaining cost: a name, or a formula in dr, dc, row and col such as
    /// "max(dr, dc)" [default: one that never overestimates]
    #[arg(long, value_name = "NAME|FORMULA", allow_hyphen_values = true, value_parser = heuristic_parser())]
    heuristic: Option<TypedHeuristic>,
    /// A factor on the heuristic; above 1 the path may not be the shortest
    #[arg(long, default_value_t, allow_negative_numbers = true)]
    weight: Weight,
    /// Which of several equally promising cells goes first [default: deepest]
    #[arg(long, ignore_case = true, value_parser = by_name::<Ties>())]
    ties: Option<Ties>,
    /// The seed of --ties random
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
}

impl SearchFlags {
    /// The method asked for, on a map whose own moves are `map_moves`.
    pub fn method(&self, map_moves: &Moves, route: &RouteFlags) -> Method {
        Method {
            smooth: route.smooth,
            reopens: !route.no_reopen,
            ..self.plain_method(map_moves)
        }
    }

    /// The settings asked for, for many queries.
    pub fn settings(&self, map_moves: &Moves) -> anyhow::Result<Settings> {
        let method = self.plain_method(map_moves);
        ensure!(
            method.own_heuristic.is_none(),
            "a formula is worked out for one goal, so this command takes only named heuristics"
        );
        Ok(method.settings)
    }

    /// Whether a tie rule was given.
    pub fn names_ties(&self) -> bool {
        self.ties.is_some()
    }

    fn plain_method(&self, map_moves: &Moves) -> Method {
        let settings = Settings {
            algorithm: self.algo,
            moves: self.moves.as_ref().unwrap_or(map_moves).clone(),
            heuristic: None,
            weight: self.weight,
            ties: self.ties.unwrap_or_default(),
            seed: self.seed,
        };
        Method::from(settings).with_heuristic(self.heuristic.clone())
    }
}
