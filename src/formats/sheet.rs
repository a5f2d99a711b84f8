//! Symbols on a grid, which is all that a format has to find. A legend does the rest.

use std::collections::BTreeMap;

use super::error::quoted;
use super::text::Line;
use super::{Position, ReadError};
use crate::grid::{Cell, Grid};

/// Stands for a symbol in a [`Sheet`]. An ASCII character stands for itself, so that a row of
/// text is copied as it is.
pub(super) type SymbolId = u8;

/// Something for each [`SymbolId`].
pub(super) type PerSymbol<T> = [T; 256];

/// A character, the text of a table's cell, or a colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Symbol {
    pub id: SymbolId,
    pub text: String,
    pub count: usize,
}

impl Symbol {
    /// Its one character, in capitals.
    pub fn letter(&self) -> Option<char> {
        only_character(&self.text).map(|letter| letter.to_ascii_uppercase())
    }

    pub fn number(&self) -> Option<f64> {
        self.text
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
    }

    pub fn is_negative(&self) -> bool {
        self.number().is_some_and(|number| number < 0.0)
    }

    pub fn is_in(&self, set: &PerSymbol<bool>) -> bool {
        set[usize::from(self.id)]
    }

    /// What a sentence calls it.
    pub fn name(&self) -> String {
        match self.text.as_str() {
            "" => "an empty cell".into(),
            " " => "a space".into(),
            text => quoted(text),
        }
    }
}

/// A whole symbol [`narrowed`], and without the mark that asks for an emoji's colours.
pub(super) fn plain_symbol(text: &str) -> String {
    let characters = text.trim_end_matches('\u{fe0f}').chars();
    characters.map(narrowed).collect()
}

/// The ASCII character that `character` is the full-width form of, as East Asian keyboards type it.
pub(super) fn narrowed(character: char) -> char {
    match character {
        '\u{a0}' | '\u{3000}' => ' ',
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        _ => character,
    }
}

pub(super) fn only_character(text: &str) -> Option<char> {
    let mut characters = text.chars();
    characters.next().filter(|_| characters.next().is_none())
}

/// The symbols that a [`Sheet`] is being written with.
#[derive(Default)]
pub(super) struct Alphabet {
    ids: BTreeMap<String, SymbolId>,
}

/// More symbols than there are [`SymbolId`]s.
#[derive(Debug, thiserror::Error)]
#[error("the grid has more than 128 different symbols beside the ASCII characters")]
pub(super) struct TooManySymbols;

impl Alphabet {
    #[inline]
    pub fn id(&mut self, symbol: &str) -> Result<SymbolId, TooManySymbols> {
        match symbol.as_bytes() {
            &[ascii] => Ok(ascii),
            _ => self.id_of_longer(symbol),
        }
    }

    /// The id of `symbol`, which is `wanted` if it is new. A picture's pixels are such ids already.
    pub fn id_or(&mut self, symbol: String, wanted: SymbolId) -> SymbolId {
        *self.ids.entry(symbol).or_insert(wanted)
    }

    fn id_of_longer(&mut self, symbol: &str) -> Result<SymbolId, TooManySymbols> {
        if let Some(&id) = self.ids.get(symbol) {
            return Ok(id);
        }
        let id = SymbolId::try_from(128 + self.ids.len()).map_err(|_| TooManySymbols)?;
        self.ids.insert(symbol.to_owned(), id);
        Ok(id)
    }

    fn text(&self, id: SymbolId) -> String {
        let known = self.ids.iter().find(|&(_, &own)| own == id);
        known.map_or_else(|| char::from(id).into(), |(text, _)| text.clone())
    }
}

/// A rectangle of symbols.
pub(super) struct Sheet {
    pub rows: usize,
    pub cols: usize,
    /// In reading order.
    pub cells: Vec<SymbolId>,
    /// Those that occur, the commonest first.
    pub symbols: Vec<Symbol>,
    /// Whether its spaces only fill up short rows, and so say nothing of the floor.
    pub is_padded: bool,
    /// Where each row starts in the file, if a cell is a character.
    pub starts: Vec<Position>,
}

impl Sheet {
    /// `cells` in rows of `cols`.
    pub fn new(cols: usize, cells: Vec<SymbolId>, alphabet: &Alphabet) -> Result<Self, ReadError> {
        let counts = (0..=SymbolId::MAX).zip(counts(&cells));
        Self::counted(cols, cells, counts, alphabet)
    }

    /// The same, where it is known how often each symbol occurs.
    pub fn counted(
        cols: usize,
        cells: Vec<SymbolId>,
        counts: impl Iterator<Item = (SymbolId, usize)>,
        alphabet: &Alphabet,
    ) -> Result<Self, ReadError> {
        let rows = cells.len().checked_div(cols).unwrap_or(0);
        Grid::check_size(rows, cols)?;
        let present = counts.filter(|&(_, count)| count > 0);
        let mut symbols: Vec<Symbol> = present
            .map(|(id, count)| Symbol {
                id,
                text: alphabet.text(id),
                count,
            })
            .collect();
        symbols.sort_by_key(|symbol| std::cmp::Reverse(symbol.count));
        Ok(Self {
            rows,
            cols,
            cells,
            symbols,
            is_padded: false,
            starts: Vec::new(),
        })
    }

    /// A cell for each character of `rows`, as wide as the widest unless `cols` says otherwise.
    /// Short rows end in spaces.
    pub fn of_characters(rows: &[Line], cols: Option<usize>) -> Result<Self, ReadError> {
        let cols = cols.unwrap_or_else(|| rows.iter().map(|row| row.width()).max().unwrap_or(0));
        Grid::check_size(rows.len(), cols)?;
        let (mut alphabet, mut cells) =
            (Alphabet::default(), Vec::with_capacity(rows.len() * cols));
        let mut has_spaces = false;
        // Most rows that are not ASCII have only one such character.
        let mut last = (' ', b' ');
        for (index, row) in rows.iter().enumerate() {
            let text = row.text.trim_end();
            if text.is_ascii() {
                cells.extend_from_slice(text.as_bytes());
            } else {
                for (col, character) in row.characters().enumerate() {
                    cells.push(match character {
                        _ if character.is_ascii() => character as u8,
                        _ if character == last.0 => last.1,
                        char::REPLACEMENT_CHARACTER => return Err(row.error(col, NOT_UTF_8)),
                        _ => {
                            let id = alphabet.id(character.encode_utf8(&mut [0; 4]));
                            last = (character, id.map_err(|error| row.error(col, error))?);
                            last.1
                        }
                    });
                }
            }
            has_spaces = has_spaces || text.is_empty() || cells[index * cols..].contains(&b' ');
            cells.resize((index + 1) * cols, b' ');
        }
        Ok(Self {
            is_padded: !has_spaces,
            starts: rows.iter().map(|row| row.position(0)).collect(),
            ..Self::new(cols, cells, &alphabet)?
        })
    }

    /// Other `cells` in rows of `cols`, of the same symbols or ASCII characters.
    pub fn redrawn(&self, cols: usize, cells: Vec<SymbolId>) -> Result<Self, ReadError> {
        let longer = self.symbols.iter().filter(|symbol| !symbol.id.is_ascii());
        let ids = longer
            .map(|symbol| (symbol.text.clone(), symbol.id))
            .collect();
        Self::new(cols, cells, &Alphabet { ids })
    }

    pub fn row(&self, row: usize) -> &[SymbolId] {
        &self.cells[row * self.cols..][..self.cols]
    }

    /// The symbols that the file really has.
    pub fn written(&self) -> impl Iterator<Item = &Symbol> + Clone {
        let is_padding = |symbol: &Symbol| self.is_padded && symbol.id == b' ';
        self.symbols
            .iter()
            .filter(move |symbol| !is_padding(symbol))
    }

    /// The symbol that is `letter` in either case, the commoner one first.
    pub fn find(&self, letter: char) -> Option<&Symbol> {
        self.written()
            .find(|symbol| symbol.letter() == Some(letter))
    }

    /// The cells of the symbol that [`Self::find`] gives.
    pub fn count(&self, letter: char) -> usize {
        self.find(letter).map_or(0, |symbol| symbol.count)
    }

    /// The share of the cells whose symbols are `wanted`.
    pub fn share(&self, wanted: impl Fn(&Symbol) -> bool) -> f64 {
        let symbols = self.symbols.iter().filter(|symbol| wanted(symbol));
        symbols.map(|symbol| symbol.count).sum::<usize>() as f64 / self.cells.len() as f64
    }

    /// The cells whose symbols are `wanted`, in reading order.
    pub fn places<'a>(
        &'a self,
        wanted: impl Fn(SymbolId) -> bool + Copy + 'a,
    ) -> impl Iterator<Item = Cell> + 'a {
        (0..self.rows).flat_map(move |row| {
            let ids = self.row(row).iter().zip(0..);
            ids.filter(move |&(&id, _)| wanted(id))
                .map(move |(_, col)| Cell::new(row as u16, col))
        })
    }

    /// The cells with one symbol, which is quick to find if it is rare.
    pub fn places_of(&self, id: SymbolId) -> impl Iterator<Item = Cell> {
        let rows = (0..self.rows).filter(move |&row| self.row(row).contains(&id));
        rows.flat_map(move |row| {
            let ids = self.row(row).iter().zip(0..);
            ids.filter(move |&(&own, _)| own == id)
                .map(move |(_, col)| Cell::new(row as u16, col))
        })
    }

    pub fn first_place(&self, id: SymbolId) -> Cell {
        self.places_of(id).next().unwrap_or(Cell::new(0, 0))
    }

    pub fn position(&self, cell: Cell) -> Option<Position> {
        let start = self.starts.get(usize::from(cell.row))?;
        Some(Position {
            column: start.column + usize::from(cell.col),
            ..*start
        })
    }

    /// An error at `cell`, or at its place in the file.
    pub fn error(&self, cell: Cell, message: impl std::fmt::Display) -> ReadError {
        match self.position(cell) {
            Some(position) => ReadError::at(position, message),
            None => ReadError::new(format_args!("at {cell}: {message}")),
        }
    }
}

const NOT_UTF_8: &str = "a character that is not UTF-8; save the file as UTF-8";

/// How often each byte occurs.
pub(super) fn counts(bytes: &[u8]) -> PerSymbol<usize> {
    // Several tallies, since a run of one byte would have each increment wait for the last.
    let mut tallies = [[0u32; 256]; 8];
    let (chunks, rest) = bytes.as_chunks::<8>();
    for chunk in chunks {
        for (tally, &byte) in tallies.iter_mut().zip(chunk) {
            tally[usize::from(byte)] += 1;
        }
    }
    for &byte in rest {
        tallies[0][usize::from(byte)] += 1;
    }
    std::array::from_fn(|byte| tallies.iter().map(|tally| tally[byte] as usize).sum())
}
