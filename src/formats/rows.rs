//! A grid as a JSON array of rows.

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, SeqAccess, Visitor};

use super::drawn::{self, Lines, canonical};
use super::sheet::{Alphabet, Sheet, SymbolId};
use super::text::Line;
use super::{Format, Loaded, ReadError, ReadOptions, json, legend};
use crate::grid::Grid;

/// An object that has nothing but its rows to give.
#[derive(Deserialize)]
pub(super) struct Wrapped {
    pub grid: Rows,
}

/// The rows of a grid, refused as soon as they are too many.
#[derive(Default)]
pub(super) struct Rows {
    rows: Vec<Row>,
    alphabet: Alphabet,
}

enum Row {
    Cells(Vec<SymbolId>),
    Text(String),
}

impl Rows {
    pub fn read(self, options: &ReadOptions) -> Result<Loaded, ReadError> {
        let lines = self.rows.iter().zip(1..).map(|(row, number)| match row {
            Row::Text(text) => Some(Line {
                number,
                indent: 0,
                text,
            }),
            Row::Cells(_) => None,
        });
        let loaded = match lines
            .collect::<Option<Vec<_>>>()
            .filter(|lines| !lines.is_empty())
        {
            None => legend::interpret(&self.sheet()?, &options.legend, Format::Json)?,
            Some(lines) => drawn::read_lines(&lines, Lines::Rows, options).map_err(|error| {
                match error.position {
                    Some(at) => ReadError {
                        position: None,
                        message: format!("in row {}: {}", at.line - 1, error.message),
                        ..error
                    },
                    None => error,
                }
            })?,
        };
        Ok(Loaded {
            format: Format::Json,
            ..loaded
        })
    }

    fn sheet(&self) -> Result<Sheet, ReadError> {
        let (mut all, mut width) = (Vec::new(), None);
        for (index, row) in self.rows.iter().enumerate() {
            let fault = match (row, width) {
                (Row::Text(_), _) => "is a string, where an array of cells is needed".to_owned(),
                (Row::Cells(cells), Some(first)) if cells.len() != first => {
                    format!("has {} cells, but row 0 has {first}", cells.len())
                }
                (Row::Cells(cells), _) => {
                    all.extend_from_slice(cells);
                    width = Some(cells.len());
                    continue;
                }
            };
            return Err(ReadError::new(format_args!(
                "row {index} of the grid {fault}"
            )));
        }
        Sheet::new(width.unwrap_or(0), all, &self.alphabet)
    }
}

/// What `next` gives, up to the limit on one side of a grid.
fn one_side<T, E: de::Error>(
    what: &str,
    mut next: impl FnMut() -> Result<Option<T>, E>,
) -> Result<Vec<T>, E> {
    let mut side = Vec::new();
    while let Some(item) = next()? {
        if side.len() == Grid::MAX_SIDE {
            return Err(E::custom(format_args!(
                "the grid is past the limit of {} {what}",
                Grid::MAX_SIDE
            )));
        }
        side.push(item);
    }
    Ok(side)
}

json::deserialize_by_visitor! {
    Rows, "an array of rows",
    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Rows, A::Error> {
        let mut alphabet = Alphabet::default();
        let rows = one_side("rows", || items.next_element_seed(Any(RowReader(&mut alphabet))))?;
        Ok(Rows { rows, alphabet })
    }
}

/// Has a visitor, which may hold state, read whatever value comes.
struct Any<V>(V);

impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for Any<V> {
    type Value = V::Value;

    fn deserialize<D: serde::Deserializer<'de>>(
        self,
        deserializer: D,
    ) -> Result<V::Value, D::Error> {
        deserializer.deserialize_any(self.0)
    }
}

struct RowReader<'a>(&'a mut Alphabet);

impl<'de> Visitor<'de> for RowReader<'_> {
    type Value = Row;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a row: an array of cells, or a string")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut cells: A) -> Result<Row, A::Error> {
        one_side("columns", || {
            cells.next_element_seed(Any(CellReader(self.0)))
        })
        .map(Row::Cells)
    }

    fn visit_str<E: de::Error>(self, line: &str) -> Result<Row, E> {
        Ok(Row::Text(line.to_owned()))
    }
}

struct CellReader<'a>(&'a mut Alphabet);

impl Visitor<'_> for CellReader<'_> {
    type Value = SymbolId;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a cell: a number or a mark")
    }

    #[inline]
    fn visit_u64<E: de::Error>(self, number: u64) -> Result<SymbolId, E> {
        match number {
            0..10 => Ok(b'0' + number as u8),
            _ => self.0.id(&number.to_string()).map_err(E::custom),
        }
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<SymbolId, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<SymbolId, E> {
        match number as u64 {
            whole if whole as f64 == number => self.visit_u64(whole),
            _ => self.0.id(&number.to_string()).map_err(E::custom),
        }
    }

    fn visit_bool<E: de::Error>(self, is_wall: bool) -> Result<SymbolId, E> {
        self.visit_u64(is_wall.into())
    }

    fn visit_unit<E: de::Error>(self) -> Result<SymbolId, E> {
        self.visit_str("")
    }

    fn visit_str<E: de::Error>(self, field: &str) -> Result<SymbolId, E> {
        let id = if field.len() == 1 {
            self.0.id(field)
        } else {
            self.0.id(&canonical(field))
        };
        id.map_err(E::custom)
    }
}
