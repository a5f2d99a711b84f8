//! Grids that people write as text: characters, tables, and arrays in source code.

mod blocks;
mod characters;
mod fields;
mod layout;
mod list;
mod literal;
mod places;
mod remarks;
mod rooms;
mod table;
mod thin_walls;

use std::cmp::Reverse;

use self::blocks::Surroundings;
pub(super) use self::fields::canonical;
use self::list::List;
use self::literal::Arrays;
use self::places::Places;
use super::legend::{self, Assignment};
use super::sheet::Sheet;
use super::text::{self, Line};
use super::{Format, Loaded, Note, ReadError, ReadOptions, Remedy};

/// The grid that was found among a file's lines.
struct Found {
    sheet: Sheet,
    format: Format,
    surroundings: Surroundings,
}

/// What is known of some lines before they are looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lines {
    /// Any of them may be a remark.
    Loose,
    /// The same, in a file that is named as a Pac-Man layout.
    Layout,
    /// The items of an array, among whose rows there is no remark.
    Rows,
}

/// Reads the grid in `text`, whatever stands around it.
pub(super) fn read(text: &str, kind: Lines, options: &ReadOptions) -> Result<Loaded, ReadError> {
    if kind != Lines::Layout
        && let Some(loaded) = read_literal(text, options)
    {
        return loaded;
    }
    read_lines(&text::collect(text::lines(text))?, kind, options)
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

/// Reads JSON of some program's own design, if a grid is in it. An array of rows says more than a
/// list of cells, unless that is longer.
pub(super) fn read_json(text: &str, options: &ReadOptions) -> Option<Result<Loaded, ReadError>> {
    let literal = read_literal(text, options);
    let grid = literal
        .iter()
        .flatten()
        .next()
        .map(|loaded| &loaded.level.grid);
    let is_better = |list: &List| {
        grid.is_none_or(|grid| list.len() > grid.tiles().len() || list.may_be_a_row_of(grid))
    };
    let Some(list) = List::find(text).filter(is_better) else {
        let format = Format::Json;
        return Some(literal?.map(|loaded| Loaded { format, ..loaded }));
    };
    Some(list.sheet().and_then(|sheet| {
        let mut loaded = legend::interpret(&sheet, &options.legend, Format::Json)?;
        let note = format!("only {list} is read, in rows of {}", sheet.cols);
        loaded.notes.push(Note::new(note));
        add_places(text, &mut loaded);
        Ok(loaded)
    }))
}

/// Gives `loaded` the start and the goal that `text` names before or after its grid, if any.
pub(super) fn add_places(text: &str, loaded: &mut Loaded) {
    let ends = [0, text.len().saturating_sub(1024)].map(|at| &text[text.floor_char_boundary(at)..]);
    let places = ends
        .into_iter()
        .find_map(|end| Places::named([end].into_iter()));
    loaded
        .notes
        .extend(places.and_then(|places| places.put(&mut loaded.level, false)));
}

/// Reads the chosen array of rows in `text`, or else the largest, if it has one.
pub(super) fn read_literal(text: &str, options: &ReadOptions) -> Option<Result<Loaded, ReadError>> {
    literal::find(text).map(|arrays| read_array(&arrays, options))
}

fn read_array(arrays: &Arrays, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let (count, wanted) = (arrays.len(), options.level.as_deref());
    let (index, levels) = blocks::pick(count, wanted, arrays.largest)?;
    let literal = arrays.get(index);
    let within = ReadOptions {
        level: options.level.clone().filter(|_| count == 1),
        ..options.clone()
    };
    let (mut loaded, line) = (
        read_lines(&literal.rows, literal.kind, &within)?,
        literal.rows[0].number,
    );
    let says_more = |code: &&str| code.contains(|c: char| c.is_ascii_digit() || c == ':');
    if count > 1 {
        let note = Note::new(format_args!(
            "the file holds {count} arrays of rows; the largest, on line {line}, is read"
        ));
        let note = note.with(Remedy::other_levels(&levels));
        loaded.notes.splice(..0, wanted.is_none().then_some(note));
        loaded.levels = levels;
    } else if let Some(places) = Places::named(literal.code.into_iter())
        && let Some(note) = places.put(&mut loaded.level, false)
    {
        loaded.notes.push(note);
    } else if literal.code.iter().any(says_more) {
        let note = format!("only the array of rows on line {line} is read");
        loaded.notes.push(Note::new(note));
    }
    if literal.has_computed_rows {
        let note = format!("the rows that the code computes, around line {line}, are left out");
        loaded.notes.push(Note::new(note).doubted_if(true));
    }
    Ok(loaded)
}

/// Reads `lines` as a table or as characters, whichever more of them look like.
pub(super) fn read_lines(
    lines: &[Line],
    kind: Lines,
    options: &ReadOptions,
) -> Result<Loaded, ReadError> {
    let sample = sample(lines);
    let (tabular, drawn) = evidence(&sample, &options.legend);
    let mut found = if kind != Lines::Layout && tabular >= drawn.max([0, 1]) {
        table::find(lines, &sample, kind, options)?
    } else {
        characters::find(lines, &sample, kind, options)?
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

/// The starts of some lines, which tell what kind of grid a file holds. In a long file they begin
/// at the largest rectangle, if that is far down.
fn sample<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    const MOST: usize = 200;
    let rectangles = lines.chunk_by(|above, below| above.text.len() == below.text.len());
    let rectangles = rectangles.filter(|rows| rows.len() >= 5 && !rows[0].is_blank());
    let largest = rectangles.min_by_key(|rows| Reverse(rows.len() * rows[0].text.len()));
    let top = largest.map_or(0, |rows| rows[0].number);
    let first = lines.partition_point(|line| line.number < top);
    let written = lines[if first > MOST / 2 { first } else { 0 }..].iter();
    let written = written.filter(|line| !line.is_blank());
    written.take(MOST).map(|line| line.start(256)).collect()
}

/// How much of the `sample` is rows of a table, and how much rows of characters. The bytes without
/// the longest line come first, so that one stray line does not outweigh a small grid.
fn evidence(sample: &[Line], given: &[Assignment]) -> ([usize; 2], [usize; 2]) {
    let weigh = |rows: &[Line]| {
        let bytes = rows.iter().map(|line| line.text.len());
        let all: usize = bytes.clone().sum();
        [all - bytes.max().unwrap_or(0), all]
    };
    let (tabular, others) = table::partition(sample);
    (weigh(&tabular), weigh(&characters::rows(&others, given)))
}

/// Whether any of `lines` looks like a row of a grid.
pub(super) fn has_rows(lines: &[Line]) -> bool {
    evidence(&sample(lines), &[]) != Default::default()
}
