//! Grids that people write as text: characters, tables, and arrays in source code.

mod blocks;
mod characters;
mod fields;
mod layout;
mod literal;
mod places;
mod rooms;
mod table;
mod thin_walls;

use self::blocks::Surroundings;
pub(super) use self::fields::canonical;
use self::places::Places;
use super::legend::{self, Assignment};
use super::sheet::Sheet;
use super::text::{self, Line};
use super::{Format, Loaded, Note, ReadError, ReadOptions};

/// The grid that was found among a file's lines.
struct Found {
    sheet: Sheet,
    format: Format,
    surroundings: Surroundings,
}

/// Reads the grid in `text`, whatever stands around it.
pub(super) fn read(
    text: &str,
    named_lay: bool,
    options: &ReadOptions,
) -> Result<Loaded, ReadError> {
    if !named_lay && let Some(loaded) = read_literal(text, options) {
        return loaded;
    }
    read_lines(&text::collect(text::lines(text))?, named_lay, options)
}

/// Reads `text` as a list of rooms, if it is one.
pub(super) fn read_rooms(text: &str, options: &ReadOptions) -> Option<Result<Loaded, ReadError>> {
    Some(rooms::find(text)?.and_then(|sheet| {
        let mut loaded = legend::interpret(&sheet, &options.legend, Format::Numeric)?;
        let note = "of this list of rooms only the walls are read, and each gets a cell of its own";
        loaded.notes.push(Note::new(note));
        Ok(loaded)
    }))
}

/// Reads the largest array of rows in `text`, if it has one.
pub(super) fn read_literal(text: &str, options: &ReadOptions) -> Option<Result<Loaded, ReadError>> {
    let literal = literal::find(text)?;
    let loaded = read_lines(&literal.rows, false, options);
    Some(loaded.map(|mut loaded| {
        let line = literal.rows[0].number;
        if literal.has_rivals {
            let note = format!(
                "the file holds several arrays of rows; the largest, on line {line}, is read"
            );
            loaded.notes.insert(0, Note::new(note));
        } else if let Some(places) = Places::named(literal.code.into_iter()) {
            loaded.notes.extend(places.put(&mut loaded.level, false));
        }
        if literal.has_computed_rows {
            let note = format!("the rows that the code computes, around line {line}, are left out");
            loaded.notes.push(Note::new(note).doubted_if(true));
        }
        loaded
    }))
}

/// Reads `lines` as a table or as characters, whichever more of them look like.
pub(super) fn read_lines(
    lines: &[Line],
    named_lay: bool,
    options: &ReadOptions,
) -> Result<Loaded, ReadError> {
    let sample = sample(lines);
    let (tabular, drawn) = evidence(&sample, &options.legend);
    let mut found = if !named_lay && tabular >= drawn.max(1) {
        table::find(lines, &sample, options)?
    } else {
        characters::find(lines, &sample, named_lay, options)?
    };
    thin_walls::thicken(&mut found)?;
    let Found {
        sheet,
        format,
        surroundings,
    } = found;
    let mut loaded = match format {
        Format::Lay => layout::interpret(&sheet, &options.legend)?,
        _ => legend::interpret(&sheet, &options.legend, format)?,
    };
    surroundings.add_to(&mut loaded);
    Ok(loaded)
}

/// The starts of the first lines, which tell what kind of grid a file holds.
fn sample<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let written = lines.iter().filter(|line| !line.is_blank());
    written.take(200).map(|line| line.start(256)).collect()
}

/// How much of the `sample` is rows of a table, and how much rows of characters, in bytes.
fn evidence(sample: &[Line], given: &[Assignment]) -> (usize, usize) {
    let (tabular, others) = table::partition(sample);
    let bytes = tabular.iter().map(|line| line.text.len()).sum();
    (bytes, characters::evidence(&others, given))
}

/// Whether any of `lines` looks like a row of a grid.
pub(super) fn has_rows(lines: &[Line]) -> bool {
    evidence(&sample(lines), &[]) != (0, 0)
}
