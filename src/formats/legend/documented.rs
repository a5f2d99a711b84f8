//! The marks that the manual lists. A grid made of only those needs no guess.

use super::ground::dotted_walls;
use super::{Assignment, Legend, Role, Shape, plain_role};
use crate::formats::sheet::{Sheet, Symbol};
use crate::formats::{Note, Remedy};

/// The documented marks of one sheet: its start picks the other letters.
#[derive(Clone, Copy)]
pub(in crate::formats) struct Marks {
    pub start: char,
    is_numeric: bool,
}

impl Marks {
    pub fn of(sheet: &Sheet) -> Self {
        let has = |letter: &char| sheet.find(*letter).is_some();
        Self {
            start: ['P', 'S', 'A'].into_iter().find(has).unwrap_or('P'),
            is_numeric: ['0', '1', '2', '3'].iter().any(has),
        }
    }

    pub fn role(self, symbol: &Symbol) -> Option<Role> {
        self.role_of(symbol.letter()?)
    }

    fn role_of(self, letter: char) -> Option<Role> {
        Some(match (self.start, letter) {
            (_, '#' | '%' | '█' | '1') => Role::WALL,
            (_, '.' | ' ' | '0') => Role::FLOOR,
            (_, '*') => Role::PICKUP,
            (start, _) if letter == start || letter == '2' => Role::PLAYER,
            ('P', 'E' | 'G') => Role::ENEMY,
            (_, 'X' | '3') | ('S', 'E' | 'F' | 'G' | 'T') | ('A', 'B') => Role::GOAL,
            (_, 'F') if self.is_numeric => Role::GOAL,
            _ => return None,
        })
    }
}

/// Whether `character` is a documented mark beside some start.
pub(in crate::formats) fn is_mark(character: char) -> bool {
    let knows = |start| {
        Marks {
            start,
            is_numeric: false,
        }
        .role_of(character.to_ascii_uppercase())
    };
    ['P', 'S', 'A']
        .into_iter()
        .any(|start| knows(start).is_some())
}

/// Whether the documented marks give all of `sheet` a sound reading.
pub(in crate::formats) fn is_documented(sheet: &Sheet) -> bool {
    apply(&mut Legend::new(sheet, &[]))
}

/// Gives the symbols their documented roles if those fit the sheet, and says whether they did.
pub(super) fn apply(legend: &mut Legend) -> bool {
    let (before, marks) = (legend.roles, Marks::of(legend.sheet));
    legend.fill(|symbol| marks.role(symbol));
    let fits = legend.unsettled().is_empty() && is_sound(legend);
    if !fits {
        legend.roles = before;
    }
    fits
}

fn is_sound(legend: &Legend) -> bool {
    let sheet = legend.sheet;
    let has = |letter| sheet.find(letter).is_some();
    let reads = |letter, role| {
        sheet
            .find(letter)
            .is_some_and(|symbol| legend.role(symbol) == Some(role))
    };
    let kinds = |role| {
        sheet
            .written()
            .filter(|symbol| legend.role(symbol) == Some(role))
            .count()
    };
    let has_spare = [Role::PLAYER, Role::GOAL]
        .into_iter()
        .any(|role| legend.count(role) > 1);
    // A digit beside a mark with the same role is more likely its opposite.
    let lacks_walls = has('0') && kinds(Role::FLOOR) > 1 && kinds(Role::WALL) == 0;
    let lacks_floor = has('1') && kinds(Role::WALL) > 1 && kinds(Role::FLOOR) == 0;
    let is_spaced = has(' ') && (has('0') || has('1'));
    let is_starred = reads('*', Role::PICKUP) && stars_are_walls(legend);
    !(has_spare || lacks_walls || lacks_floor || is_spaced || is_starred)
}

/// Whether `*` is too common for pickups in a grid that has no other walls.
pub(super) fn stars_are_walls(legend: &Legend) -> bool {
    let sheet = legend.sheet;
    sheet.find('*').is_some_and(|stars| {
        let is_chase = sheet.find('P').is_some() && sheet.find('E').is_some();
        let is_dense = 8 * stars.count >= sheet.cells.len() && !is_chase;
        let is_outline = sheet.rows.min(sheet.cols) >= 3
            && Shape::of(sheet).border_share(|own| own == stars) >= 0.7;
        !legend.is_given(stars)
            && legend.count(Role::WALL) == 0
            && stars.count >= 6
            && (is_dense || is_outline)
    })
}

/// Notes where a documented role stands although the grid speaks for another.
pub(super) fn question(legend: &mut Legend) {
    let sheet = legend.sheet;
    let unasked = |letter, role| {
        sheet
            .find(letter)
            .filter(|symbol| !legend.is_given(symbol) && legend.role(symbol) == Some(role))
    };
    let advice = |role, symbol: &Symbol| {
        Remedy::Legend(Some(Assignment {
            role,
            symbol: symbol.text.clone(),
        }))
    };
    let mut notes = Vec::new();
    let commonest = |role| {
        let mut symbols = sheet.written();
        let symbol = symbols.find(|symbol| legend.role(symbol) == Some(role));
        symbol.filter(|symbol| !legend.is_given(symbol))
    };
    if let Some((wall, floor)) = commonest(Role::WALL).zip(commonest(Role::FLOOR)) {
        let are_digits = wall.id == b'1';
        let shape = Shape::of(sheet).between(legend.ends());
        let mut turned = legend.walls();
        turned.swap(wall.id.into(), floor.id.into());
        let is_likely = match are_digits {
            true => shape.may_be_inside_out(&legend.walls(), &turned),
            false => wall.count >= 6 && shape.may_be_a_path(&turned),
        };
        if is_likely {
            let [one, other] = [wall, floor].map(|symbol| match symbol.id.is_ascii_digit() {
                true => symbol.text.clone(),
                false => symbol.name(),
            });
            let note = Note::new(format_args!(
                "{one} is read as wall and {other} as floor, but this grid may mean the opposite"
            ));
            // What is plainly floor would not turn into the walls by itself.
            let remedy = match plain_role(&floor.text) {
                Some(_) => Remedy::Legend(None),
                None => advice(Role::FLOOR, wall),
            };
            notes.push(note.with(remedy).doubted_if(true));
        }
    }
    // A lone G may be the goal, and a lone E the exit or the entrance.
    let has_prize = legend.count(Role::GOAL) + legend.count(Role::PICKUP) > 0;
    let lacks_start = legend.count(Role::PLAYER) == 0;
    let role = if has_prize { Role::PLAYER } else { Role::GOAL };
    // On an open board, P and E alone are the plain chase.
    let is_maze = 10 * legend.count(Role::WALL) >= 3 * sheet.cells.len();
    let exit = unasked('E', Role::ENEMY).filter(|_| lacks_start || is_maze);
    if let Some(lone) = unasked('G', Role::ENEMY).or(exit)
        && legend.count(Role::ENEMY) == 1
        && (!has_prize || lacks_start)
    {
        let note = Note::new(format_args!(
            "{} is read as an enemy, which leaves no {role}",
            lone.name()
        ));
        notes.push(note.with(advice(role, lone)));
    }
    // Some programs have the other marks for the two ends.
    if let Some(lone) = unasked('3', Role::GOAL).or(unasked('X', Role::GOAL))
        && lacks_start
        && legend.count(Role::ENEMY) != 1
    {
        let note = Note::new(format_args!(
            "{} is read as the goal, which leaves no player",
            lone.name()
        ));
        notes.push(note.with(advice(Role::PLAYER, lone)));
    }
    if let Some((start, goal)) = unasked('S', Role::PLAYER).zip(unasked('E', Role::GOAL))
        && sheet.first_place(goal.id) < sheet.first_place(start.id)
        && [start, goal]
            .iter()
            .all(|end| Shape::of(sheet).on_border(end) > 0)
    {
        let note =
            Note::new("S is read as the start and E as the end, though E may be the entrance");
        notes.push(note.with(Remedy::Legend(None)));
    }
    if let Some(dots) = dotted_walls(sheet).and(unasked('.', Role::FLOOR)) {
        let note = Note::new("dots and spaces are both read as floor, but the dots may be walls");
        notes.push(note.with(advice(Role::WALL, dots)).doubted_if(true));
    }
    if let Some(stars) = unasked('*', Role::PICKUP)
        && legend.count(Role::WALL) < stars.count
        && 5 * stars.count >= sheet.cells.len()
        && stars.count >= 3
    {
        let note = Note::new(format_args!(
            "the {} stars are read as pickups, but may be walls",
            stars.count
        ));
        notes.push(note.with(advice(Role::WALL, stars)).doubted_if(true));
    }
    legend.notes.extend(notes);
}
