//! Gives the symbols of a [`Sheet`] their roles, and draws the level that results.
//!
//! What the user assigned comes first, then the documented marks, and where those do not fit
//! the sheet, what its shape suggests.

mod documented;
mod ground;
mod hints;
mod pieces;
mod role;
mod shape;
mod tiles;

pub use role::{Assignment, LegendEntry, Role, UnknownRole};

pub(super) use self::documented::{Marks, is_documented, is_mark};
pub(super) use self::hints::{is_solid, is_stroke, plain_role};
pub(super) use self::shape::Shape;
pub(super) use self::tiles::Fence;
use super::error::quoted;
use super::sheet::{PerSymbol, Sheet, Symbol, SymbolId, plain_symbol};
use super::{Format, Loaded, Note, ReadError, Remedy};
use crate::grid::{Cell, Grid};
use crate::level::{EnemyKind, EnemySpawn, Level, TooManyEnemies};

/// The roles of a sheet's symbols, as far as they are settled.
pub(super) struct Legend<'a> {
    sheet: &'a Sheet,
    roles: PerSymbol<Option<Role>>,
    is_given: PerSymbol<bool>,
    pub notes: Vec<Note>,
}

impl<'a> Legend<'a> {
    /// The roles that the user has `given`. A later one wins, and so does the exact letter case.
    pub fn new(sheet: &'a Sheet, given: &[Assignment]) -> Self {
        let (mut roles, mut notes) = ([None; 256], Vec::new());
        for Assignment { role, symbol: text } in given {
            let plain = plain_symbol(text);
            let number: Option<f64> = plain.parse().ok();
            let is_like = |own: &&Symbol| {
                own.text.eq_ignore_ascii_case(&plain) || number.is_some() && own.number() == number
            };
            let exact = sheet.symbols.iter().find(|own| own.text == *text);
            match exact.or_else(|| sheet.symbols.iter().find(is_like)) {
                Some(symbol) => roles[usize::from(symbol.id)] = Some(*role),
                None => notes.push(absent(text)),
            }
        }
        let is_given = roles.map(|role| role.is_some());
        Self {
            sheet,
            roles,
            is_given,
            notes,
        }
    }

    pub fn role(&self, symbol: &Symbol) -> Option<Role> {
        self.roles[usize::from(symbol.id)]
    }

    pub fn is_given(&self, symbol: &Symbol) -> bool {
        self.is_given[usize::from(symbol.id)]
    }

    fn set(&mut self, symbol: &Symbol, role: Role) {
        self.roles[usize::from(symbol.id)].get_or_insert(role);
    }

    /// Gives the symbols that have no role yet the one that `role_of` knows, if any.
    pub fn fill(&mut self, role_of: impl Fn(&Symbol) -> Option<Role>) {
        for symbol in self.unsettled() {
            self.roles[usize::from(symbol.id)] = role_of(symbol);
        }
    }

    /// The symbols without a role, the commonest first.
    fn unsettled(&self) -> Vec<&'a Symbol> {
        self.sheet
            .written()
            .filter(|symbol| self.role(symbol).is_none())
            .collect()
    }

    /// The cells that have `role`.
    pub fn count(&self, role: Role) -> usize {
        let symbols = self
            .sheet
            .written()
            .filter(|symbol| self.role(symbol) == Some(role));
        symbols.map(|symbol| symbol.count).sum()
    }

    pub fn walls(&self) -> PerSymbol<bool> {
        self.roles.map(|role| role == Some(Role::WALL))
    }

    /// The first cell with the `role`.
    fn first_place(&self, role: Role) -> Option<Cell> {
        let symbols = self
            .sheet
            .symbols
            .iter()
            .filter(|symbol| self.role(symbol) == Some(role));
        symbols
            .map(|symbol| self.sheet.first_place(symbol.id))
            .min()
    }

    /// The start and the goal, if there are both.
    fn ends(&self) -> Option<[Cell; 2]> {
        Some([
            self.first_place(Role::PLAYER)?,
            self.first_place(Role::GOAL)?,
        ])
    }

    /// Settles every symbol of a grid that a person wrote, and says what was guessed.
    pub fn infer(&mut self) -> Result<(), ReadError> {
        if !documented::apply(self) {
            let is_sure = self.guess()?;
            self.note_guesses(is_sure);
        }
        documented::question(self);
        Ok(())
    }

    /// Says whether the evidence was clear.
    fn guess(&mut self) -> Result<bool, ReadError> {
        let shape = Shape::of(self.sheet);
        let is_plain = ground::settle_plain(self, &shape);
        pieces::settle(self, &shape);
        if let Some(why) = self.why_no_map().filter(|_| !self.is_given.contains(&true)) {
            return Err(self.refusal(ReadError::new(why)));
        }
        let shape = shape.between(self.ends());
        Ok(ground::settle_by_shape(self, &shape) & is_plain)
    }

    /// Text or data may happen to be rectangular.
    fn why_no_map(&self) -> Option<String> {
        let Sheet {
            rows,
            cols,
            cells,
            symbols,
            ..
        } = self.sheet;
        let strange = self
            .unsettled()
            .into_iter()
            .filter(|symbol| symbol.number().is_none());
        let strange: Vec<usize> = strange.map(|symbol| symbol.count).collect();
        if strange.len() > 12 && 3 * strange.iter().skip(3).sum::<usize>() > cells.len() {
            return Some(format!(
                "the grid has {} unknown symbols, and nothing tells its walls from its floor",
                strange.len()
            ));
        }
        let is_list = symbols.len() > 5
            && (*rows == 1 || self.sheet.share(|own| symbols[..2].contains(own)) < 0.8)
            && (*cols <= 12 && *rows >= 6 * cols || *rows == 1 && *cols >= 24);
        is_list.then(|| {
            format!(
                "{rows} rows and {cols} columns of {} symbols look like a list, not a map",
                symbols.len()
            )
        })
    }

    fn note_guesses(&mut self, is_sure: bool) {
        const MOST: usize = 12;
        let marks = Marks::of(self.sheet);
        let guesses = self.sheet.written().filter_map(|symbol| {
            let role = self
                .role(symbol)
                .filter(|&role| Some(role) != marks.role(symbol))?;
            let phrase = match role {
                Role::PLAYER | Role::GOAL => format!("the {role}"),
                _ if role.tile().is_terrain() => format!("ground of cost {role}"),
                _ => role.to_string(),
            };
            (!self.is_given(symbol)).then(|| format!("{} as {phrase}", symbol.name()))
        });
        let mut guesses: Vec<String> = guesses.collect();
        if guesses.len() > MOST {
            let more = guesses.split_off(MOST).len();
            guesses.push(format!("and {more} more"));
        }
        if !guesses.is_empty() {
            let how = if is_sure {
                "from the grid's shape"
            } else {
                "as a guess"
            };
            let note = Note::new(format_args!("{how}, read {}", guesses.join(", ")));
            self.notes
                .push(note.with(Remedy::Legend(None)).doubted_if(!is_sure));
        }
    }

    /// Refuses a symbol without a role. `help` lists the marks.
    pub fn require_all(&self, help: &str) -> Result<(), ReadError> {
        let places = self
            .unsettled()
            .into_iter()
            .map(|symbol| (self.sheet.first_place(symbol.id), symbol));
        let Some((cell, symbol)) = places.min_by_key(|&(cell, _)| cell) else {
            return Ok(());
        };
        let character = symbol.text.chars().next().unwrap_or(' ');
        let message = format!("unknown character {character:?} in the grid; the marks are {help}");
        Err(self.sheet.error(cell, message))
    }

    /// Refuses a second start or goal.
    pub fn require_single_ends(&self) -> Result<(), ReadError> {
        for (role, what) in [(Role::PLAYER, "start"), (Role::GOAL, "goal")] {
            if self.count(role) > 1 {
                let places: Vec<Cell> = self.places(role).take(2).collect();
                let (first, second) = (places[0], places[1]);
                let message = format!("a second {what}, at {second}; the first is at {first}");
                return Err(self.sheet.error(second, message));
            }
        }
        Ok(())
    }

    pub fn places(&self, role: Role) -> impl Iterator<Item = Cell> {
        let places = self
            .sheet
            .places(move |id: SymbolId| self.roles[usize::from(id)] == Some(role));
        places.take(self.count(role))
    }

    /// `error`, with the symbols whose roles could be changed to mend it.
    pub fn refusal(&self, error: ReadError) -> ReadError {
        ReadError {
            legend: self.entries(),
            ..error.with(Remedy::Legend(None))
        }
    }

    fn entries(&self) -> Vec<LegendEntry> {
        let entries = self.sheet.symbols.iter().map(|symbol| LegendEntry {
            symbol: symbol.text.clone(),
            role: self.role(symbol).unwrap_or(Role::FLOOR),
            count: Some(symbol.count),
        });
        entries.collect()
    }

    /// Notes the symbols that are left as floor, and the starts and goals that are spare.
    pub fn note_leftovers(&mut self) {
        const MOST: usize = 5;
        let unknown = self.unsettled();
        let mut messages = Vec::new();
        for symbol in unknown.iter().take(MOST) {
            let cell = self.sheet.first_place(symbol.id);
            let position = self.sheet.position(cell);
            let position = position.map_or(String::new(), |position| format!(" ({position})"));
            let others = match symbol.count {
                1 => String::new(),
                count => format!(" and in {} more", count - 1),
            };
            messages.push(format!(
                "the unknown symbol {} at {cell}{position}{others} is read as floor",
                symbol.name()
            ));
        }
        if unknown.len() > MOST {
            messages.push(format!(
                "{} more unknown symbols are read as floor",
                unknown.len() - MOST
            ));
        }
        for role in [Role::PLAYER, Role::GOAL] {
            if let (count @ 2.., Some(cell)) = (self.count(role), self.first_place(role)) {
                messages.push(format!(
                    "{count} cells could be the {role}; the one at {cell} is taken"
                ));
            }
        }
        let notes = messages
            .into_iter()
            .map(|message| Note::new(message).with(Remedy::Legend(None)));
        self.notes.extend(notes);
    }

    /// The level. A symbol without a role is floor, and of several starts or goals the first counts.
    pub fn draw(self, format: Format) -> Result<Loaded, ReadError> {
        let cells = self.sheet.cells.iter().copied();
        self.drawing(format)?(cells)
    }

    /// What makes the level of the sheet's cells. It no longer borrows the sheet, so that the
    /// tiles can take the memory of those.
    pub fn drawing<Cells: Iterator<Item = SymbolId>>(
        self,
        format: Format,
    ) -> Result<impl FnOnce(Cells) -> Result<Loaded, ReadError> + use<Cells>, ReadError> {
        if self.count(Role::ENEMY) > Level::MAX_ENEMIES {
            return Err(self.refusal(ReadError::new(TooManyEnemies)));
        }
        let (rows, cols) = (self.sheet.rows, self.sheet.cols);
        let tile_of = self.roles.map(|role| role.unwrap_or(Role::FLOOR).tile());
        let [player, goal] = [Role::PLAYER, Role::GOAL].map(|role| self.first_place(role));
        let pickups = self.places(Role::PICKUP).collect();
        let enemy = |cell| EnemySpawn::new(EnemyKind::default(), cell);
        let enemies = self.places(Role::ENEMY).map(enemy).collect();
        let (legend, notes) = (self.entries(), self.notes);
        Ok(move |cells: Cells| {
            let tiles = cells.map(|id| tile_of[usize::from(id)]).collect();
            let level = Level {
                player,
                goal,
                pickups,
                enemies,
                ..Level::new(Grid::from_tiles(rows, cols, tiles)?)
            };
            Ok(Loaded {
                legend,
                notes,
                ..Loaded::new(level, format)
            })
        })
    }
}

/// Says that the user gave a role to a `symbol` that the map does not have.
pub(super) fn absent(symbol: &str) -> Note {
    Note::new(format_args!(
        "the map has no {} to give a role to",
        quoted(symbol)
    ))
}

/// The level that a person drew in `sheet`.
pub(super) fn interpret(
    sheet: &Sheet,
    given: &[Assignment],
    format: Format,
) -> Result<Loaded, ReadError> {
    let mut legend = Legend::new(sheet, given);
    legend.infer()?;
    legend.note_leftovers();
    legend.draw(format)
}
