//! A grid as a JSON array of rows, alone or in a `/pathfind` request.

use serde::Deserialize;
use serde::de::{self, SeqAccess};

use super::deserialize_by_visitor;
use crate::formats::error::quoted;
use crate::formats::marks::{Dialect, Drawing};
use crate::formats::table::{LEGEND, Token};
use crate::formats::{Format, Loaded, ReadError, read_drawn};
use crate::grid::{Cell, Grid, Moves, Tile};
use crate::level::Level;

/// A grid whose cells carry the marks.
pub(super) fn marked(grid: &Rows) -> Result<Loaded, ReadError> {
    let lines = grid.0.iter().map(|row| match row {
        Row::Text(line) => Some(line.as_str()),
        Row::Cells(_) => None,
    });
    if let Some(lines) = lines
        .collect::<Option<Vec<_>>>()
        .filter(|lines| !lines.is_empty())
    {
        let loaded =
            read_drawn(&lines.join("\n"), false).map_err(|error| match error.position {
                Some(at) => {
                    ReadError::new(format_args!("in row {}: {}", at.line - 1, error.message))
                }
                None => error,
            })?;
        return Ok(Loaded {
            format: Format::Json,
            ..loaded
        });
    }
    let rows = grid.cells("grid")?;
    let mut drawing = Drawing::new(rows.len(), rows[0].len())?;
    let dialect =
        Dialect::by_start(|start| rows.iter().any(|row| row.contains(&Token::Mark(start))));
    for (row, tokens) in rows.iter().enumerate() {
        for (col, token) in tokens.iter().enumerate() {
            let put = match token.mark(dialect) {
                Some(mark) => drawing.put(row, col, mark),
                None => Err(format!("unknown cell; write {LEGEND}")),
            };
            put.map_err(|why| ReadError::new(format_args!("at [{row},{col}]: {why}")))?;
        }
    }
    Ok(Loaded::new(drawing.finish()?, Format::Json))
}

#[derive(Deserialize)]
pub(super) struct Request {
    grid: Rows,
    costs: Option<Rows>,
    start: Option<[serde_json::Value; 2]>,
    goal: Option<[serde_json::Value; 2]>,
    moves: Option<serde_json::Value>,
}

/// A `/pathfind` body, in which any number but 0 is a wall.
pub(super) fn request(body: Request) -> Result<Loaded, ReadError> {
    if body.start.is_none() && body.goal.is_none() && body.costs.is_none() {
        return marked(&body.grid);
    }
    let rows = body.grid.cells("grid")?;
    let costs = body
        .costs
        .as_ref()
        .map(|costs| costs.cells("costs"))
        .transpose()?;
    let shape = |rows: &[&[Token]]| (rows.len(), rows[0].len());
    if costs
        .as_ref()
        .is_some_and(|costs| shape(costs) != shape(&rows))
    {
        return Err(ReadError::new("\"costs\" must have the shape of \"grid\""));
    }
    let mut fault = None;
    let grid = Grid::from_fn(rows.len(), rows[0].len(), |cell| {
        let at = |rows: &[&[Token]]| rows[usize::from(cell.row)][usize::from(cell.col)];
        let tile = match (at(&rows), costs.as_deref().map(at)) {
            (Token::Number(1..), _) => Some(Tile::WALL),
            (Token::Number(0), None) => Some(Tile::FLOOR),
            (Token::Number(0), Some(Token::Number(cost))) => Tile::with_cost(cost),
            _ => None,
        };
        fault = fault.or(tile.is_none().then_some(cell));
        tile.unwrap_or(Tile::WALL)
    })?;
    if let Some(cell) = fault {
        return Err(ReadError::new(format_args!(
            "at {cell}: a cell of a request is a whole number, and its cost is from 1 to 9"
        )));
    }
    let moves = body.moves.map(|moves| unquoted(&moves).parse::<Moves>());
    let level = Level {
        player: body
            .start
            .map(|start| end("start", &start, &grid))
            .transpose()?,
        goal: body
            .goal
            .map(|goal| end("goal", &goal, &grid))
            .transpose()?,
        moves: moves
            .transpose()
            .map_err(ReadError::new)?
            .unwrap_or_default(),
        ..Level::new(grid)
    };
    Ok(Loaded::new(level, Format::Request))
}

fn unquoted(value: &serde_json::Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

fn end(key: &str, place: &[serde_json::Value; 2], grid: &Grid) -> Result<Cell, ReadError> {
    let [row, col] = place.each_ref().map(|value| {
        let number: f64 = unquoted(value).parse().ok()?;
        (number == f64::from(number as u16)).then_some(number as u16)
    });
    let cell = row.zip(col).map(|(row, col)| Cell::new(row, col));
    cell.filter(|&cell| grid.contains(cell)).ok_or_else(|| {
        ReadError::new(format_args!(
            "the {key} [{},{}] is outside the grid of {} rows and {} columns",
            place[0],
            place[1],
            grid.rows(),
            grid.cols()
        ))
    })
}

/// The rows of a grid, refused as soon as they are too many.
pub(super) struct Rows(Vec<Row>);

enum Row {
    Cells(Vec<Token>),
    Text(String),
}

impl Rows {
    /// The rows as a rectangle of at least one cell.
    fn cells(&self, key: &str) -> Result<Vec<&[Token]>, ReadError> {
        let mut rows: Vec<&[Token]> = Vec::new();
        for (index, row) in self.0.iter().enumerate() {
            let fault = match (row, rows.first()) {
                (Row::Text(_), _) => "is a string, where an array of cells is needed".to_owned(),
                (Row::Cells(cells), Some(first)) if cells.len() != first.len() => {
                    format!("has {} cells, but row 0 has {}", cells.len(), first.len())
                }
                (Row::Cells(cells), _) => {
                    rows.push(cells);
                    continue;
                }
            };
            return Err(ReadError::new(format_args!(
                "row {index} of the {key} {fault}"
            )));
        }
        Grid::check_size(rows.len(), rows.first().map_or(0, |row| row.len()))?;
        Ok(rows)
    }
}

fn one_side<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    mut items: A,
    what: &str,
) -> Result<Vec<T>, A::Error> {
    let mut side = Vec::new();
    while let Some(item) = items.next_element()? {
        if side.len() == Grid::MAX_SIDE {
            let message = format_args!("the grid is past the limit of {} {what}", Grid::MAX_SIDE);
            return Err(de::Error::custom(message));
        }
        side.push(item);
    }
    Ok(side)
}

deserialize_by_visitor! {
    Rows, "an array of rows",
    fn visit_seq<A: SeqAccess<'de>>(self, rows: A) -> Result<Rows, A::Error> {
        one_side(rows, "rows").map(Rows)
    }
}

deserialize_by_visitor! {
    Row, "a row: an array of cells, or a string",
    fn visit_seq<A: SeqAccess<'de>>(self, cells: A) -> Result<Row, A::Error> {
        one_side(cells, "columns").map(Row::Cells)
    }
    fn visit_str<E: de::Error>(self, line: &str) -> Result<Row, E> {
        Ok(Row::Text(line.to_owned()))
    }
}

deserialize_by_visitor! {
    Token, "a cell: a whole number or a mark",
    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Token, E> {
        Ok(Token::Number(number.try_into().unwrap_or(u8::MAX)))
    }
    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Token, E> {
        self.visit_f64(number as f64)
    }
    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Token, E> {
        Token::whole(number).ok_or_else(|| E::invalid_value(de::Unexpected::Float(number), &self))
    }
    fn visit_bool<E: de::Error>(self, is_wall: bool) -> Result<Token, E> {
        Ok(Token::Number(is_wall.into()))
    }
    fn visit_str<E: de::Error>(self, field: &str) -> Result<Token, E> {
        let unknown = || E::custom(format_args!("unknown cell {}; write {LEGEND}", quoted(field)));
        Token::parse(field).ok_or_else(unknown)
    }
}
