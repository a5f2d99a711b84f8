//! The bodies of the answers.

use serde::Serialize;
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::Named;
use crate::grid::{Cell, Grid};
use crate::search::{Outcome, Path, PathQuery, Smoothed};

/// What one search found.
#[derive(Serialize, ToSchema)]
pub struct PathResponse {
    /// Every cell from the start to the goal; null if there is no path.
    #[schema(value_type = Option<Vec<CellSchema>>, required)]
    path: Option<Vec<Cell>>,
    /// Whether there is a path to a goal.
    found: bool,
    /// With `closest`: whether the path ends short of every goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    partial: Option<bool>,
    /// The number of cells expanded, the goal included.
    nodes_explored: u64,
    /// The sum of each step's length times the cost of the cell entered; null if there is no path.
    #[schema(required)]
    cost: Option<f64>,
    /// The method that ran, which is never `auto`.
    algo: &'static str,
    /// Whether the options guarantee that no cheaper path exists.
    shortest: bool,
    /// Why no goal was reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    reason: Option<String>,
    /// With `smooth`: the corners of an any-angle line from the start to the goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<CellSchema>>, nullable = false)]
    waypoints: Option<Vec<Cell>>,
    /// With `smooth`: the cost of that line, in which a segment pays for its length within each cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    smoothed_cost: Option<f64>,
    /// With `smooth`: the cost of the path measured in the same way, which is never lower.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    unsmoothed_cost: Option<f64>,
    /// With `trace`: the cells in the order of their expansion.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<CellSchema>>, nullable = false)]
    trace: Option<Vec<Cell>>,
}

impl PathResponse {
    pub fn new(
        query: &PathQuery,
        outcome: &Outcome,
        reason: Option<String>,
        smoothed: Option<Smoothed>,
        trace: Option<Vec<Cell>>,
    ) -> Self {
        let path = outcome.path.as_ref();
        Self {
            path: path.ok().map(|path| path.cells().collect()),
            found: outcome.is_found(),
            partial: query
                .options
                .closest
                .then(|| path.is_ok_and(Path::is_partial)),
            nodes_explored: outcome.nodes_explored,
            cost: outcome.cost(),
            algo: outcome.algorithm.name(),
            shortest: outcome.is_shortest(),
            reason,
            smoothed_cost: smoothed.as_ref().map(|smoothed| smoothed.cost),
            unsmoothed_cost: smoothed.as_ref().map(|smoothed| smoothed.unsmoothed_cost),
            waypoints: smoothed.map(|smoothed| smoothed.waypoints),
            trace,
        }
    }
}

/// What a batch found.
#[derive(Serialize, ToSchema)]
pub struct BatchResponse {
    /// An answer for each query, in their order, as `/pathfind` gives it.
    pub results: Vec<PathResponse>,
}

/// A sign of life.
#[derive(Serialize, ToSchema)]
pub struct Health {
    /// Always `ok`.
    status: &'static str,
    /// Always `A*`.
    algorithm: &'static str,
}

impl Health {
    pub const UP: Self = Self {
        status: "ok",
        algorithm: "A*",
    };
}

/// Describes a [`Cell`] in the OpenAPI document.
pub enum CellSchema {}

impl PartialSchema for CellSchema {
    fn schema() -> RefOr<Schema> {
        let index = ObjectBuilder::new()
            .schema_type(Type::Integer)
            .minimum(Some(0))
            .maximum(Some(Grid::MAX_SIDE - 1));
        ArrayBuilder::new()
            .items(index)
            .min_items(Some(2))
            .max_items(Some(2))
            .description(Some("`[row, col]`, counted from 0 at the top left."))
            .into()
    }
}

impl ToSchema for CellSchema {
    fn name() -> std::borrow::Cow<'static, str> {
        "Cell".into()
    }
}
