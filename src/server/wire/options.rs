//! The optional fields that choose how to search, named as the command line's flags are.

use std::num::NonZeroU8;

use utoipa::ToSchema;
use utoipa::openapi::schema::{AnyOfBuilder, ArrayBuilder, ObjectBuilder, Schema, Type};

use super::response::CellSchema;
use crate::Named;
use crate::formats::request::{BodyProblems, Members, Value};
use crate::grid::{Cell, Corners, Cost, Grid, Hops, Moves, Tile};
use crate::search::{Algorithm, Heuristic, Outcome, PathQuery, Settings, Ties, Weight};

const MAX_AVOIDED: usize = 100_000;

/// How to search. The defaults give a shortest 4-way path by A*.
#[derive(Clone, Debug, Default, PartialEq, ToSchema)]
#[serde(default)]
pub struct Options {
    #[schema(schema_with = algo_schema)]
    algo: Algorithm,
    #[schema(schema_with = moves_schema)]
    moves: Moves,
    #[schema(schema_with = heuristic_schema)]
    heuristic: Option<Heuristic>,
    /// A factor on the heuristic; above 1 the path may not be the shortest.
    #[schema(value_type = f64, minimum = 0, maximum = 1000)]
    weight: Weight,
    #[schema(schema_with = ties_schema)]
    ties: Ties,
    /// The seed of `"ties": "random"`.
    seed: u64,
    /// With no path to a goal, whether to give one to the reachable cell nearest to it.
    closest: bool,
    /// Gives up on paths that cost more.
    #[schema(minimum = 0)]
    max_cost: Option<f64>,
    /// Cells that are walls for this request only.
    #[schema(value_type = Vec<CellSchema>, max_items = 100_000)]
    avoid: Vec<Cell>,
    /// The side of a square unit, which is named by its top-left cell.
    #[schema(value_type = Option<u8>, minimum = 1, maximum = 255)]
    size: Option<NonZeroU8>,
    #[schema(schema_with = corners_schema)]
    corners: Corners,
    /// Whether to add any-angle `waypoints`.
    pub smooth: bool,
    /// Whether to add the `trace` of expanded cells.
    pub trace: bool,
}

impl Options {
    pub(super) const KEYS: &[&str] = &[
        "algo",
        "moves",
        "heuristic",
        "weight",
        "ties",
        "seed",
        "closest",
        "max_cost",
        "avoid",
        "size",
        "corners",
        "smooth",
        "trace",
    ];

    pub(super) fn read(
        members: &Members,
        grid: Option<&Grid>,
        problems: &mut BodyProblems,
    ) -> Self {
        let get = |key| members.optional(key);
        let seed = |value: Value| {
            let seed = u64::try_from(value.integer()?);
            seed.map_err(|_| value.loc.invalid("A seed is from 0 to 2^64 - 1"))
        };
        let size = |value: Value| {
            let size = u8::try_from(value.integer()?).ok().and_then(NonZeroU8::new);
            size.ok_or_else(|| value.loc.invalid("A size is from 1 to 255"))
        };
        let avoid =
            get("avoid").and_then(|list| list.cells("avoided cell", MAX_AVOIDED, grid, problems));
        let options = Self {
            algo: problems.or_default(get("algo").map(|value| value.parse("enum"))),
            moves: (get("moves").and_then(|value| value.moves(problems))).unwrap_or_default(),
            heuristic: get("heuristic").and_then(|value| problems.check(value.parse("enum"))),
            weight: problems.or_default(get("weight").map(|value| value.parse("value_error"))),
            ties: problems.or_default(get("ties").map(|value| value.parse("enum"))),
            seed: problems.or_default(get("seed").map(seed)),
            closest: problems.or_default(get("closest").map(Value::boolean)),
            max_cost: get("max_cost")
                .and_then(|value| problems.check(value.parse("value_error")))
                .map(Cost::to_f64),
            avoid: avoid.unwrap_or_default(),
            size: get("size").and_then(|value| problems.check(size(value))),
            corners: problems.or_default(get("corners").map(|value| value.parse("enum"))),
            smooth: problems.or_default(get("smooth").map(Value::boolean)),
            trace: problems.or_default(get("trace").map(Value::boolean)),
        };
        if let (Some(smooth), true, Moves::Hops(_)) =
            (get("smooth"), options.smooth, &options.moves)
        {
            problems.push(smooth.loc.invalid("A path of hops cannot be smoothed"));
        }
        options
    }

    /// `grid` with walls on the cells to avoid, so that a batch pays for those only once.
    pub fn without_avoided(&self, grid: &Grid) -> Grid {
        let mut grid = grid.clone();
        for &cell in &self.avoid {
            grid.set(cell, Tile::WALL);
        }
        grid
    }

    /// Why `query` reached no goal on that grid, if it did not.
    pub fn explain(&self, query: &PathQuery, grid: &Grid, outcome: &Outcome) -> Option<String> {
        // One avoided cell is enough for the wording to mention them.
        let worded = query.clone().avoiding(self.avoid.first().copied());
        worded.explain(grid, outcome)
    }

    /// `query` with the other options.
    pub fn apply_to(&self, query: PathQuery<'static>) -> PathQuery<'static> {
        let mut query = query
            .with_size(self.size.map_or(1, NonZeroU8::get))
            .with_corners(self.corners);
        (query.options.closest, query.options.max_cost) =
            (self.closest, self.max_cost.map(Cost::from_f64));
        query
    }

    /// The library's form of the method.
    pub fn settings(&self) -> Settings {
        Settings {
            algorithm: self.algo,
            moves: self.moves.clone(),
            heuristic: self.heuristic,
            weight: self.weight,
            ties: self.ties,
            seed: self.seed,
        }
    }
}

fn names<T: Named>(description: &str) -> ObjectBuilder {
    ObjectBuilder::new()
        .schema_type(Type::String)
        .enum_values(Some(T::ALL.iter().map(|value| value.name())))
        .description(Some(description))
}

fn algo_schema() -> ObjectBuilder {
    names::<Algorithm>("The method; `auto` is the fastest exact one for the job.")
        .default(Some(Algorithm::default().name().into()))
}

fn heuristic_schema() -> ObjectBuilder {
    names::<Heuristic>("The estimate of the remaining cost. The default never overestimates.")
}

fn corners_schema() -> ObjectBuilder {
    names::<Corners>("How many of the two cells beside an 8-way diagonal step must be free.")
        .default(Some(Corners::default().name().into()))
}

fn ties_schema() -> ObjectBuilder {
    names::<Ties>("Which of several equally promising cells is expanded first.")
        .default(Some(Ties::default().name().into()))
}

fn moves_schema() -> Schema {
    let of_type = |kind| ObjectBuilder::new().schema_type(kind);
    let reach = i32::from(Hops::MAX_REACH);
    let distance = of_type(Type::Integer)
        .minimum(Some(-reach))
        .maximum(Some(reach));
    let hop = ArrayBuilder::new().items(distance);
    let hops = ArrayBuilder::new().items(hop.min_items(Some(2)).max_items(Some(2)));
    let any_of = AnyOfBuilder::new()
        .item(of_type(Type::Integer).enum_values(Some([4, 8])))
        .item(of_type(Type::String).pattern(Some(r"^(4|8|-?\d+,-?\d+(;-?\d+,-?\d+)*)$")))
        .item(hops.min_items(Some(1)).max_items(Some(Hops::MAX_COUNT)))
        .default(Some(4.into()))
        .description(Some(
            "4, 8, or hops as `\"dr,dc;dr,dc\"` or `[[dr,dc],[dr,dc]]`. A hop needs only \
             its landing cell free.",
        ));
    any_of.into()
}
