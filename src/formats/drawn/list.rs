//! Grids that a program saved as JSON in its own way: one long list of values, or an object for
//! each cell with a key that tells its kind.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use serde_json::value::RawValue;

use super::canonical;
use crate::formats::ReadError;
use crate::formats::error::quoted;
use crate::formats::names::{Claim, is_in, mentions};
use crate::formats::sheet::{Alphabet, Sheet};
use crate::grid::Grid;

const LEAST_CELLS: usize = 9;
/// Each level is another pass over the text.
const MOST_DEPTH: usize = 4;
/// The most members of one object or list that are searched.
const MOST_SEARCHED: usize = 64;

type Object<'a> = BTreeMap<Cow<'a, str>, &'a RawValue>;

/// The cells that a file lists.
pub(super) struct List<'a> {
    /// Its key, or the `name` beside that.
    name: String,
    /// In the order of the file.
    cells: Vec<&'a RawValue>,
    /// Those of objects, and none for plain values.
    keys: Option<Keys>,
    /// The length of each row, as far as the file tells it.
    widths: Vec<usize>,
    /// The columns, and where each cell stands in reading order, if the cells tell their places.
    places: Option<(usize, Vec<usize>)>,
}

/// The keys of a cell's object.
struct Keys {
    kind: String,
    /// Those of its row and its column.
    place: Option<[String; 2]>,
}

fn object(value: &RawValue) -> Option<Object<'_>> {
    serde_json::from_str(value.get()).ok()
}

/// The items of an array, or of an object whose keys are their numbers.
fn items(value: &RawValue) -> Option<Vec<&RawValue>> {
    let numbered = || {
        let members = object(value)?.into_iter();
        let members = members.map(|(key, item)| Some((key.parse::<u32>().ok()?, item)));
        Some(Vec::from_iter(
            members.collect::<Option<BTreeMap<_, _>>>()?.into_values(),
        ))
    };
    serde_json::from_str(value.get()).ok().or_else(numbered)
}

fn scalar(value: &RawValue) -> Option<Cow<'_, str>> {
    let text = value.get();
    match text.len() {
        1 => Some(text.into()),
        _ => (!text.starts_with(['[', '{'])).then(|| canonical(text.trim_matches('"'))),
    }
}

/// The whole number under one of `names`.
fn number(object: &Object, names: &str) -> Option<usize> {
    let (_, value) = object
        .iter()
        .find(|(key, _)| is_in(names, &key.to_lowercase()))?;
    scalar(value)?.parse().ok()
}

impl Keys {
    fn of(cell: &RawValue) -> Option<Self> {
        let cell = object(cell)?;
        let key = |is_it: &dyn Fn(&str) -> bool| {
            let found = cell
                .iter()
                .find(|(key, value)| is_it(key) && scalar(value).is_some());
            found.map(|(key, _)| key.to_string())
        };
        let named = |names| key(&|key| is_in(names, &key.to_lowercase()));
        let flag = key(&|key| Claim::of_name(key) >= Claim::Hinted || Self::is_opposite(key));
        Some(Self {
            kind: flag.or_else(|| named("type value tile kind state"))?,
            place: named("row y").zip(named("col column x")).map(Into::into),
        })
    }

    fn is_opposite(key: &str) -> bool {
        mentions(key, "walkable passable") && Claim::of_name(key) == Claim::None
    }

    /// The symbol of a cell, which `is_turned` if its flag is true for floor.
    fn symbol<'a>(&self, cell: &Object<'a>, is_turned: bool) -> Option<Cow<'a, str>> {
        let flags = cell
            .iter()
            .filter(|(key, value)| value.get() == "true" && **key != self.kind);
        for (key, _) in flags {
            let mut ends = [("start", "start"), ("goal", "goal finish end target")].into_iter();
            if let Some((end, _)) = ends.find(|(_, names)| mentions(key, names)) {
                return Some(end.into());
            }
        }
        let value = scalar(cell.get(&*self.kind)?)?;
        Some(match &*value {
            "1" if is_turned => "0".into(),
            "0" if is_turned => "1".into(),
            _ => value,
        })
    }
}

impl<'a> List<'a> {
    /// The list in the JSON `text` that is called the walls, or else the longest.
    pub fn find(text: &'a str) -> Option<Self> {
        let mut lists = Vec::new();
        Self::search(serde_json::from_str(text).ok()?, "", None, 0, &mut lists);
        let worth = |list: &Self| (Claim::of_name(&list.name) >= Claim::Hinted, list.len());
        lists.into_iter().rev().max_by_key(worth)
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Several lists of values look like a few very long rows.
    pub fn may_be_a_row_of(&self, grid: &Grid) -> bool {
        self.keys.is_none() && self.len() == grid.cols()
    }

    /// `size` is the height and width that an object around `value` gives.
    fn search(
        value: &'a RawValue,
        name: &str,
        size: Option<(usize, usize)>,
        depth: usize,
        lists: &mut Vec<Self>,
    ) {
        if depth > MOST_DEPTH {
            return;
        }
        if let Some(items) = items(value) {
            let first = Vec::from_iter(items.iter().copied().take(MOST_SEARCHED));
            match Self::of(items, name, size) {
                Some(list) => lists.push(list),
                None => first
                    .into_iter()
                    .for_each(|item| Self::search(item, name, size, depth + 1, lists)),
            }
        } else if let Some(members) = object(value) {
            let sides = ["height row h size", "width col column w size"]
                .map(|names| number(&members, names));
            let size = sides[0].zip(sides[1]).or(size);
            let own_name = members
                .get("name")
                .filter(|_| depth > 0)
                .and_then(|name| scalar(name));
            for (key, member) in members.iter().take(MOST_SEARCHED) {
                Self::search(
                    member,
                    own_name.as_deref().unwrap_or(key),
                    size,
                    depth + 1,
                    lists,
                );
            }
        }
    }

    fn of(own: Vec<&'a RawValue>, name: &str, size: Option<(usize, usize)>) -> Option<Self> {
        let (cells, mut widths) = match items(own.first()?) {
            Some(row) => {
                Keys::of(row.first()?)?;
                let rows = own.into_iter().map(items).collect::<Option<Vec<_>>>()?;
                (rows.concat(), rows.iter().map(Vec::len).collect())
            }
            None => (own, Vec::new()),
        };
        let keys = Keys::of(cells[0]);
        if let Some((rows, cols)) = size
            && widths.is_empty()
            && rows.checked_mul(cols) == Some(cells.len())
        {
            widths = vec![cols];
        }
        let are_cells = keys.is_some() || scalar(cells[0]).is_some();
        let place_keys = keys.as_ref().and_then(|keys| keys.place.as_ref());
        let places = place_keys.and_then(|keys| Self::places(&cells, keys));
        let has_rows = !widths.is_empty() || places.is_some();
        (are_cells && has_rows && cells.len() >= LEAST_CELLS).then(|| Self {
            name: name.into(),
            cells,
            keys,
            widths,
            places,
        })
    }

    /// The places that `cells` have under the `keys` of row and column, if they fill a rectangle.
    fn places(cells: &[&RawValue], keys: &[String; 2]) -> Option<(usize, Vec<usize>)> {
        let place = |cell: &&RawValue| {
            let cell = object(cell)?;
            let [row, col] = keys
                .each_ref()
                .map(|key| scalar(cell.get(&**key)?)?.parse::<u16>().ok());
            Some([row?, col?].map(usize::from))
        };
        let places: Vec<[usize; 2]> = cells.iter().map(place).collect::<Option<_>>()?;
        let ([top, left], [bottom, right]) = (*places.iter().min()?, *places.iter().max()?);
        let cols = (right + 1).checked_sub(left)?;
        let mut is_taken = vec![false; places.len()];
        let indices = places.iter().map(|&[row, col]| {
            let index = (row - top) * cols + col.checked_sub(left).filter(|&col| col < cols)?;
            (!std::mem::replace(is_taken.get_mut(index)?, true)).then_some(index)
        });
        let indices = indices.collect::<Option<_>>()?;
        ((bottom - top + 1) * cols == places.len()).then_some((cols, indices))
    }

    pub fn sheet(&self) -> Result<Sheet, ReadError> {
        let fault = |what: String| ReadError::new(format_args!("in {self}, {what}"));
        let (cols, places) = match &self.places {
            Some((cols, places)) => (*cols, Some(places)),
            None => (self.widths[0], None),
        };
        if let Some(row) = self
            .widths
            .iter()
            .position(|&width| width != self.widths[0])
        {
            let (own, first) = (self.widths[row], self.widths[0]);
            return Err(fault(format!(
                "row {row} has {own} cells, but row 0 has {first}"
            )));
        }
        Grid::check_size(self.len() / cols, cols)?;
        let is_turned = self
            .keys
            .as_ref()
            .is_some_and(|keys| Keys::is_opposite(&keys.kind));
        let (mut alphabet, mut ids) = (Alphabet::default(), vec![0; self.len()]);
        for (index, cell) in self.cells.iter().enumerate() {
            let symbol = match &self.keys {
                Some(keys) => object(cell).and_then(|cell| keys.symbol(&cell, is_turned)),
                None => scalar(cell),
            };
            let symbol =
                symbol.ok_or_else(|| fault(format!("cell {index} is not like the first")))?;
            let at = places.map_or(index, |places| places[index]);
            ids[at] = alphabet.id(&symbol).map_err(ReadError::new)?;
        }
        Sheet::new(cols, ids, &alphabet)
    }
}

impl fmt::Display for List<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.name {
            "" => f.write_str("the list of cells"),
            name => write!(f, "the list of cells {}", quoted(name)),
        }
    }
}
