//! The bodies of `POST /pathfind` and `POST /pathfind/batch`.

use utoipa::ToSchema;
use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, Type};

use super::response::CellSchema;
use super::{Loc, Options, Rejection};
use crate::formats::request::{self, BodyProblems, Members, Reader, Value};
use crate::grid::{Cell, Grid};

/// The most queries in one batch.
const MAX_QUERIES: usize = 10_000;
/// The most goals of one query.
const MAX_GOALS: usize = 4096;
const ENDS: &[&str] = &["start", "goal", "goals"];

/// One search.
#[derive(Debug, ToSchema)]
#[schema(examples(json!({"grid": [[0, 0, 0], [1, 0, 1], [0, 0, 0]], "start": [0, 0], "goal": [2, 2]})))]
pub struct PathRequest {
    #[serde(flatten)]
    pub board: Board,
    #[serde(flatten)]
    pub query: PathEnds,
    #[serde(flatten)]
    pub options: Options,
}

/// Many searches on one grid, with one set of options.
#[derive(Debug, ToSchema)]
#[schema(examples(json!({
    "grid": [[0, 0, 0, 0, 0], [0, 1, 1, 1, 0], [0, 0, 0, 1, 0], [0, 1, 0, 0, 0]],
    "queries": [{"start": [0, 0], "goal": [3, 4]}, {"start": [3, 0], "goal": [0, 4]}],
    "algo": "auto",
})))]
pub struct BatchRequest {
    #[serde(flatten)]
    pub board: Board,
    /// The searches to run; `results` keeps their order.
    #[schema(max_items = 10_000)]
    pub queries: Vec<PathEnds>,
    #[serde(flatten)]
    pub options: Options,
}

/// The walls and terrain.
#[derive(Debug, ToSchema)]
pub struct Board {
    #[schema(schema_with = grid_schema, required)]
    pub grid: Grid,
    #[schema(schema_with = costs_schema, required = false)]
    #[expect(dead_code, reason = "the costs are read into the grid's tiles")]
    costs: (),
}

fn matrix_schema(description: &str) -> ArrayBuilder {
    let side = || (ArrayBuilder::new().min_items(Some(1))).max_items(Some(Grid::MAX_SIDE));
    let row = side().items(ObjectBuilder::new().schema_type(Type::Integer));
    side().items(row).description(Some(description))
}

fn grid_schema() -> ArrayBuilder {
    matrix_schema("Equally long rows: 0 is floor and any other integer a wall.")
}

fn costs_schema() -> ArrayBuilder {
    matrix_schema(
        "What each cell costs to enter, from 1 to 9, in the shape of `grid`. \
         Walls may have any cost.",
    )
}

/// The ends of a path.
#[derive(Clone, Debug, ToSchema)]
#[schema(as = Query)]
pub struct PathEnds {
    /// Where the path begins.
    #[schema(value_type = CellSchema)]
    pub start: Cell,
    /// Where it ends. It can be left out if there are `goals`.
    #[schema(value_type = CellSchema, required = false)]
    pub goal: Cell,
    /// Several goals; the path leads to the cheapest.
    #[schema(value_type = Vec<CellSchema>, required = false, max_items = 4096)]
    pub goals: Vec<Cell>,
}

impl PathRequest {
    /// Reads `body`, or lists what is wrong with it.
    pub fn read(body: &[u8]) -> Result<Self, Rejection> {
        read_body(body, |members, board, problems| {
            let query = PathEnds::read(members, board.as_ref(), problems);
            let options = Options::read(members, board.as_ref().map(|board| &board.grid), problems);
            Some(Self {
                board: board?,
                query: query?,
                options,
            })
        })
    }
}

impl BatchRequest {
    /// Reads `body`, or lists what is wrong with it.
    pub fn read(body: &[u8]) -> Result<Self, Rejection> {
        read_body(body, |members, board, problems| {
            let list = problems.check(members.required("queries"));
            let queries = list.and_then(|list| PathEnds::read_all(list, board.as_ref(), problems));
            let options = Options::read(members, board.as_ref().map(|board| &board.grid), problems);
            Some(Self {
                board: board?,
                queries: queries?,
                options,
            })
        })
    }
}

impl PathEnds {
    fn read(members: &Members, board: Option<&Board>, problems: &mut BodyProblems) -> Option<Self> {
        let grid = board.map(|board| &board.grid);
        let end = |key, problems: &mut BodyProblems| {
            problems
                .check(members.required(key))?
                .cell(key, grid, problems)
        };
        let start = end("start", problems);
        let Some(list) = members.optional("goals") else {
            let goal = end("goal", problems);
            return Some(Self {
                start: start?,
                goal: goal?,
                goals: Vec::new(),
            });
        };
        let mut goals = list.cells("goal", MAX_GOALS, grid, problems)?;
        let goal = match members.optional("goal") {
            Some(_) => end("goal", problems)?,
            None if goals.is_empty() => {
                return problems.add(
                    list.loc
                        .problem("too_short", "List should have at least 1 item"),
                );
            }
            None => goals.remove(0),
        };
        Some(Self {
            start: start?,
            goal,
            goals,
        })
    }

    fn read_all(
        list: Value,
        board: Option<&Board>,
        problems: &mut BodyProblems,
    ) -> Option<Vec<Self>> {
        let (items, count) =
            problems.check(list.items(MAX_QUERIES).ok_or_else(|| list.loc.not_a_list()))?;
        if count > MAX_QUERIES {
            let message = format!("A batch has at most {MAX_QUERIES} queries, not {count}");
            return problems.add(list.loc.problem("too_long", message));
        }
        let read = |item: Value| {
            let mut members = Members::new(item.loc);
            let is_object = Reader::new(item.json).object(|reader, key| {
                members.keep(key, reader.value()?, &[ENDS, Options::KEYS]);
                Ok(())
            });
            if !is_object.unwrap_or(false) {
                return problems.add(item.loc.not_an_object());
            }
            // Ignoring these as unknown keys would answer another question than was asked.
            for option in Options::KEYS.iter().filter_map(|key| members.optional(key)) {
                let message = "Options hold for the whole batch; put this one beside \"queries\"";
                problems.push(option.loc.problem("extra_forbidden", message));
            }
            Self::read(&members, board, problems)
        };
        Some(items.into_iter().filter_map(read).collect())
    }
}

fn read_body<T>(
    body: &[u8],
    finish: impl FnOnce(&Members, Option<Board>, &mut BodyProblems) -> Option<T>,
) -> Result<T, Rejection> {
    if body.is_empty() {
        return Err(Loc::BODY.missing().into());
    }
    let (text, ..) = encoding_rs::UTF_8.decode(body);
    let keys = [ENDS, Options::KEYS, &["queries"]];
    let request = request::read_body(&text, &keys, |members, grid, problems| {
        finish(
            members,
            grid.map(|grid| Board { grid, costs: () }),
            problems,
        )
    });
    request.map_err(Rejection::Invalid)
}
