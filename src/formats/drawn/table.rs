//! Grids with separators between the cells, as spreadsheets, NumPy and people write them.

use std::collections::{BTreeMap, HashMap};

use super::blocks::{self, Look, Seen, Surroundings, grow, has_word};
use super::fields::{Row, Separator, canonical, number};
use super::{Found, Lines};
use crate::formats::legend::{is_documented, is_mark, plain_role};
use crate::formats::sheet::{Alphabet, Sheet, SymbolId, only_character};
use crate::formats::text::Line;
use crate::formats::{Format, Note, ReadError, ReadOptions};
use crate::grid::Grid;

/// The lines of `sample` that are rows of a table, and the others.
pub(super) fn partition<'a>(sample: &[Line<'a>]) -> (Vec<Line<'a>>, Vec<Line<'a>>) {
    let table = Table::of(sample);
    let rows = || {
        sample
            .iter()
            .map(|&line| Row::new(line))
            .filter(|&row| table.look(row) == Look::Row)
    };
    // Spaces part cells only if the rows then agree in length; otherwise they are floor.
    let spaced = || rows().filter(|row| row.separator == Separator::Spaces);
    let usual = commonest(spaced().map(|row| (row.len(), row.len()))).unwrap_or(0);
    let cells = |rows: &mut dyn Iterator<Item = Row>| rows.map(Row::len).sum::<usize>();
    let is_pair = |row: &Row| {
        usual > 2 && blocks::numbers(row.line).is_some_and(|numbers| numbers.len() == 2)
    };
    let is_clipped = spaced().all(|row| row.line.text.len() >= 250);
    let is_even = is_clipped
        || 3 * cells(&mut spaced().filter(|row| row.len() == usual))
            >= 2 * cells(&mut spaced().filter(|row| !is_pair(row)));
    let count = spaced().count();
    let is_spaced_out =
        count > 1 && spaced().any(|row| row.inner.contains('.')) || count >= 3 && usual >= 4;
    let has_bars = sample.iter().any(|line| line.text.contains('|'));
    let has_digit_wall = sample.iter().any(|line| {
        let digits = line.text.trim().as_bytes();
        digits.len() >= 5
            && digits
                .iter()
                .all(|&digit| digit == digits[0] && digit.is_ascii_digit())
    });
    // In lines of one length that fall into any number of fields, the separator is a symbol.
    let is_symbol = {
        let length = commonest(sample.iter().map(|line| (line.text.len(), 1)));
        let even = sample.iter().filter(|line| Some(line.text.len()) == length);
        let mut widths: Vec<usize> = even.map(|&line| table.width(Row::new(line))).collect();
        let count = widths.len();
        widths.sort_unstable();
        widths.dedup();
        3 * count > 2 * sample.len() && widths.len() > 3 && length < Some(250)
    };
    let is_tabular = |line: &Line| {
        let row = Row::new(*line);
        table.look(row) == Look::Row
            && !is_symbol
            && match row.separator {
                Separator::Byte(b'|') => !row.fields().any(|field| {
                    (field.contains(['_', '-']) || field.contains("..")) && number(field).is_none()
                }),
                Separator::Byte(_) => true,
                Separator::Spaces if row.has_digit() => {
                    is_even && !has_digit_wall && !row.fields().any(is_run)
                }
                Separator::Spaces => {
                    let is_marks = row
                        .fields()
                        .all(|field| only_character(&canonical(field)).is_some());
                    is_even && is_spaced_out && is_marks && !row.inner.contains("  ") && !has_bars
                }
                Separator::Absent
                    if row.inner.contains('.')
                        && number(row.inner).is_some()
                        && row.line.text.matches('.').count() == 1 =>
                {
                    sample.iter().all(|other| !other.text.contains('#'))
                }
                Separator::Absent => row.line.text.contains([',', ';']),
            }
    };
    sample.iter().partition(|line| is_tabular(line))
}

/// Whether `field` is digits that draw a stretch of wall, and are no number.
fn is_run(field: &str) -> bool {
    field.len() >= 3 && field.bytes().all(|byte| matches!(byte, b'0' | b'1')) && field != "100"
}

/// The key with the greatest sum of weights.
fn commonest<K: Ord>(weighed: impl Iterator<Item = (K, usize)>) -> Option<K> {
    let mut sums = BTreeMap::new();
    for (key, weight) in weighed {
        *sums.entry(key).or_insert(0) += weight;
    }
    sums.into_iter()
        .max_by_key(|&(_, sum)| sum)
        .map(|(key, _)| key)
}

/// What the first lines say of a table.
struct Table<'a> {
    separator: Separator,
    /// The letters and words that fill it.
    common: Vec<&'a str>,
}

impl<'a> Table<'a> {
    fn of(sample: &[Line<'a>]) -> Self {
        let rows = || sample.iter().map(|&line| Row::new(line));
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for field in rows().flat_map(Row::fields) {
            *counts.entry(field).or_default() += 1;
        }
        let all: usize = counts.values().sum();
        let is_word = |field: &str| field.chars().all(char::is_alphabetic);
        counts.retain(|field, count| *count >= 3 && 12 * *count >= all && is_word(field));
        let separators = rows()
            .filter(|row| !has_word(row.inner, |_| false) || row.separator != Separator::Spaces);
        Self {
            separator: commonest(separators.map(|row| (row.separator, row.len() - 1)))
                .unwrap_or(Separator::Absent),
            common: counts.into_keys().collect(),
        }
    }

    fn look(&self, row: Row) -> Look {
        let (mut ground, mut known, mut all) = (0, 0, 0);
        for field in row.fields().take(32) {
            let character = only_character(&canonical(field));
            let is_ground = field.is_empty()
                || number(field).is_some()
                || character.is_some_and(|character| !character.is_alphabetic())
                || self.common.contains(&field)
                || row.separator != Separator::Spaces && plain_role(field).is_some();
            ground += usize::from(is_ground);
            known += usize::from(is_ground || character.is_some_and(is_mark));
            all += 1;
        }
        let start = &row.inner[..row.inner.floor_char_boundary(256)];
        let is_alone = row.separator == Separator::Absent && row.margins(self.separator) == [0; 2];
        let is_comment = row.separator == Separator::Spaces
            && start.starts_with(['#', '%', '/'])
            && row.has_digit()
            && row
                .fields()
                .take(32)
                .any(|field| field.len() > 1 && number(field).is_none());
        let (has_word, mostly_ground) = (has_word(start, |_| false), 2 * ground > all);
        // Between commas a word is a label or a slip; between spaces it starts a sentence.
        let is_sentence = has_word && !matches!(row.separator, Separator::Byte(_));
        if row.inner.is_empty() {
            Look::Blank
        } else if is_comment || is_alone && number(row.inner).is_none() {
            Look::Remark
        } else if known == all && (ground > 0 || !has_word) || mostly_ground && !is_sentence {
            Look::Row
        } else if mostly_ground || ground > 0 && !has_word {
            Look::Doubtful
        } else {
            Look::Remark
        }
    }

    /// The cells of `row`, with the empty ones at its ends.
    fn width(&self, row: Row) -> usize {
        row.len() + row.margins(self.separator).iter().sum::<usize>()
    }

    /// Whether some cell within `rows` is empty.
    fn has_gaps(&self, rows: &[Row]) -> bool {
        let written = || rows.iter().filter(|row| !row.inner.is_empty());
        let lead = |row: &Row| row.margins(self.separator)[0];
        let Separator::Byte(byte) = self.separator else {
            return false;
        };
        let twice = String::from_iter([char::from(byte); 2]);
        written().map(lead).min() != written().map(lead).max()
            || written()
                .any(|row| row.inner.contains(&twice) || row.line.start(256).text.contains(", ,"))
            || rows.iter().any(|row| {
                ["' '", "\" \""]
                    .iter()
                    .any(|blank| row.line.start(256).text.contains(blank))
            })
    }

    /// From the first column of the grid to past its last. Empty columns beside it are only
    /// separators, unless the grid `has_gaps` and no wall on that side or along its top.
    fn span(&self, rows: &[Row], lengths: &[usize], has_gaps: bool) -> [usize; 2] {
        let written = rows
            .iter()
            .zip(lengths)
            .filter(|(row, _)| !row.inner.is_empty());
        let edges = written.map(|(row, length)| {
            let [before, after] = row.margins(self.separator);
            [before, before + length, before + length + after]
        });
        let edges: Vec<[usize; 3]> = edges.collect();
        let side = |index: usize| edges.iter().map(move |edges| edges[index]);
        let longest = lengths.iter().copied().max().unwrap_or(0);
        let is_open = |index, at| {
            let count = side(index).filter(|&own| own == at).count();
            has_gaps && (2 * count <= rows.len() || 2 * lengths[0] < longest)
                || ends_in_quoted_blanks(rows, index == 0)
        };
        let (left, right) = (side(0).min().unwrap_or(0), side(1).max().unwrap_or(0));
        let whole = side(2).min().unwrap_or(0).max(right);
        [
            if is_open(0, left) { 0 } else { left },
            if is_open(1, right) { whole } else { right },
        ]
    }

    /// The cells of `rows`, less the first `labels` fields of each.
    fn sheet(&self, rows: &[Row], labels: usize) -> Result<Sheet, ReadError> {
        let lengths: Vec<usize> = rows.iter().map(|row| row.len()).collect();
        let has_gaps = self.has_gaps(rows);
        let [left, right] = self.span(rows, &lengths, has_gaps);
        let left = left + labels;
        let cols = right.saturating_sub(left);
        Grid::check_size(rows.len(), cols)?;

        let (mut alphabet, mut cells) =
            (Alphabet::default(), Vec::with_capacity(rows.len() * cols));
        let mut spellings: HashMap<&str, SymbolId> = HashMap::new();
        let empty = alphabet.id("").map_err(ReadError::new)?;
        for (index, (row, length)) in rows.iter().zip(&lengths).enumerate() {
            let [before, after] = row.margins(self.separator);
            if !has_gaps && before + length + after < right {
                return Err(uneven(rows, &lengths));
            }
            cells.resize(index * cols + before.saturating_sub(left), empty);
            let skipped = left.saturating_sub(before);
            if let Some(bytes) = row.single_bytes() {
                cells.extend(bytes.skip(skipped));
            } else {
                for field in row.fields().skip(skipped) {
                    cells.push(match (field.as_bytes(), spellings.len()) {
                        (&[ascii], _) => ascii,
                        _ if let Some(&id) = spellings.get(field) => id,
                        (_, known) => {
                            let id = alphabet
                                .id(&canonical(field))
                                .map_err(|error| row.line.error_at(field, error))?;
                            spellings.extend((known < 1024).then_some((field, id)));
                            id
                        }
                    });
                }
            }
            cells.resize((index + 1) * cols, empty);
        }
        Sheet::new(cols, cells, &alphabet)
    }
}

/// Whether the first, or else the last, cell of every row is a space in quotes.
fn ends_in_quoted_blanks(rows: &[Row], is_first: bool) -> bool {
    rows.iter().all(|row| {
        let text = row.line.text.trim();
        let has = |blank| {
            if is_first {
                text.starts_with(blank)
            } else {
                text.ends_with(blank)
            }
        };
        has("' '") || has("\" \"")
    })
}

/// The error for the first of `rows` whose length is not that of the first.
fn uneven(rows: &[Row], lengths: &[usize]) -> ReadError {
    let (first, cols) = (rows[0].line.number, lengths[0]);
    let (row, found) = rows
        .iter()
        .zip(lengths)
        .find(|&(_, &length)| length != cols)
        .unwrap_or((&rows[0], &cols));
    let extra = row
        .fields()
        .nth(cols)
        .unwrap_or(&row.inner[row.inner.len()..]);
    row.line.error_at(
        extra,
        format_args!("this row has {found} cells, but the one on line {first} has {cols}"),
    )
}

pub(super) fn find(
    lines: &[Line],
    sample: &[Line],
    kind: Lines,
    options: &ReadOptions,
) -> Result<Found, ReadError> {
    let table = Table::of(sample);
    let all: Vec<Row> = lines.iter().map(|&line| Row::new(line)).collect();
    let see = |&row| Seen {
        look: table.look(row),
        width: table.width(row),
        line: row.line,
    };
    let seen: Vec<Seen> = all.iter().map(see).collect();
    let mut surroundings = Surroundings::default();
    let mut block = surroundings.choose(&seen, kind, options.level.as_deref())?;
    // A spreadsheet's empty rows have only separators, and a row of floor has a space in each cell.
    let first = seen[block.start];
    grow(&mut block, &seen, |seen| {
        seen.look == Look::Blank && seen.width == first.width && seen.line.text.contains(", ,")
    });
    let mut rows = all[block].to_vec();
    // A line of only separators is a row where empty cells are floor.
    let has_gaps = table.has_gaps(&rows[1..]);
    rows.retain(|&row| !row.inner.is_empty() || has_gaps && table.width(row) > 1);

    // Numbers above or beside the grid are cells whenever they can be.
    let (mut body, mut sheet) = (&rows[..], table.sheet(&rows, 0));
    let is_plain = |sheet: &Result<Sheet, ReadError>| sheet.as_ref().is_ok_and(is_documented);
    if !is_plain(&sheet) {
        body = without_numbers(&table, &rows)?;
        if body.len() < rows.len() {
            sheet = table.sheet(body, 0);
        }
    }
    if !is_plain(&sheet) {
        let (inner, labels) = without_headings(&table, body, &mut surroundings.notes);
        if inner.len() < body.len() || labels > 0 {
            (body, sheet) = (inner, table.sheet(inner, labels));
        }
    }
    let sheet = sheet?;
    if body
        .iter()
        .all(|row| row.separator == Separator::Spaces && !row.has_digit())
    {
        surroundings.notes.push(Note::new(
            "the spaces between the marks are read as separators, not as floor",
        ));
    }
    let body_lines: Vec<Line> = body.iter().map(|row| row.line).collect();
    let others =
        seen.iter().zip(&all).map(
            |(&seen, &row)| match table.width(row) == table.width(body[0]) {
                true => Seen {
                    width: sheet.cols,
                    ..seen
                },
                false => seen,
            },
        );
    surroundings.leave_out(&others.collect::<Vec<_>>(), &body_lines, sheet.cols);
    Ok(Found {
        sheet,
        format: Format::Numeric,
        surroundings,
    })
}

/// `rows` without the short lines above and below them, which give a size or places.
fn without_numbers<'r, 'a>(table: &Table, rows: &'r [Row<'a>]) -> Result<&'r [Row<'a>], ReadError> {
    let cols = commonest(rows.iter().map(|&row| (table.width(row), row.len()))).unwrap_or(0);
    let cols_of = |body: &[Row]| body.iter().map(|row| row.len()).max().unwrap_or(0);
    let size = blocks::numbers(rows[0].line).unwrap_or_default();
    let fits = |cols| blocks::is_size(&size, rows.len() - 1, cols);
    if rows.len() > 1 && (fits(cols_of(&rows[1..])) || fits(cols)) {
        return Ok(&rows[1..]);
    }
    if let (&[one, other], Some(first)) = (&size[..], rows.get(1)) {
        // What follows the rows that the size gives are places.
        let high = if one == first.len() { other } else { one };
        let (body, rest) = rows[1..].split_at(high.min(rows.len() - 1));
        let is_even = |row: &Row| row.len() == first.len();
        if blocks::is_size(&size, body.len(), first.len())
            && body.iter().all(is_even)
            && !rest.iter().any(is_even)
        {
            return Ok(body);
        }
    }
    let is_short = |row: &&Row| {
        table.width(**row) < cols
            && row.len() < cols_of(&rows[rows.len() / 2..][..1]).max(2)
            && blocks::numbers(row.line).is_some()
    };
    let above = rows.iter().take_while(is_short).count();
    let below = rows[above..].iter().rev().take_while(is_short).count();
    let body = &rows[above..rows.len() - below];
    let Some(model) = body.first() else {
        return Ok(rows);
    };
    let (high, wide) = (body.len(), cols_of(body));
    if let (&[one, other], 1, 0) = (&size[..], above, below)
        && [one, other].contains(&wide)
        && one.min(other) > 1
    {
        let message = format!(
            "this line says {one} wide and {other} high, but the grid below is {wide} wide and {high} high"
        );
        return Err(rows[0].line.error(0, message));
    }
    // Otherwise they are rows that have lost some cells.
    let is_apart = |row: &Row| {
        let numbers = blocks::numbers(row.line).unwrap_or_default();
        numbers.iter().any(|&number| number > 3)
            || 2 * row.len() + 1 < wide
            || row.separator != model.separator && row.len() > 1
            || blocks::is_size(&numbers, high, wide)
    };
    let mut short = rows[..above].iter().chain(&rows[rows.len() - below..]);
    Ok(if short.any(is_apart) { body } else { rows })
}

/// `rows` without a line that numbers the columns, and how many fields label each row.
fn without_headings<'r, 'a>(
    table: &Table,
    rows: &'r [Row<'a>],
    notes: &mut Vec<Note>,
) -> (&'r [Row<'a>], usize) {
    let [top, below @ ..] = rows else {
        return (rows, 0);
    };
    let Some(next) = below.first() else {
        return (rows, 0);
    };
    // A small grid of costs may well start with 1, 2, 3.
    let is_cost = |field: &str| number(field).is_some_and(|number| number > 3.0);
    let has_costs = below
        .iter()
        .take(8)
        .flat_map(|row| row.fields().skip(1).take(8))
        .any(is_cost);
    let has_corner = top.margins(table.separator)[0] > 0;
    let least = if has_costs { 6 } else { 3 };
    let has_header = top.len() + 1 >= next.len()
        && top.len() >= if has_corner { 2 } else { least }
        && counts_up(top.fields());
    let body = if has_header { below } else { rows };
    let labels = body.iter().filter_map(|row| row.fields().next());
    let is_name = |label: &str| {
        only_character(&canonical(label)).is_none()
            && number(label).is_none()
            && !label.is_empty()
            && !table.common.contains(&label)
            && plain_role(label).is_none()
    };
    let are_names = labels.clone().all(is_name);
    // A last row with the only label sums the others up.
    let is_total = body.len() > 2
        && labels.clone().position(is_name) == Some(body.len() - 1)
        && has_word(body[body.len() - 1].inner, |_| false);
    let body = &body[..body.len() - usize::from(is_total)];
    let has_labels =
        body.len() > 1 && (are_names || counts_up(labels) && (has_header || body.len() > least));
    if has_labels {
        notes.push(Note::new(
            "the first column labels the rows, and is not part of the grid",
        ));
    }
    (body, has_labels.into())
}

fn counts_up<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> bool {
    let from = |first: u32| {
        fields
            .clone()
            .zip(first..)
            .all(|(field, n)| number(field) == Some(n.into()))
    };
    from(0) || from(1)
}
