//! The selected rectangle, and what can be done with it.

use crate::app::input::{Chord, Key, Table};
use crate::editor::{Area, Clip, Editor, Mirror};
use crate::grid::Cell;
use crate::level::TooManyEnemies;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AreaAction {
    All,
    Nothing,
    Copy,
    Cut,
    Paste,
    Clear,
    Mirror(Mirror),
    /// By rows and columns.
    Shift([i32; 2]),
}

#[derive(Default)]
pub struct Selection {
    area: Option<Area>,
    /// It stays when another map is opened, so that it can be pasted there.
    pub clip: Option<Clip>,
    /// While the mouse drags it: where it is held, from its top left.
    grip: Option<[i32; 2]>,
}

impl Selection {
    /// The selected cells, unless the grid has shrunk from under them.
    pub fn area(&self, editor: &Editor) -> Option<Area> {
        self.area
            .filter(|area| editor.level().grid.contains(area.last))
    }

    pub fn drop_area(&mut self) {
        self.area = None;
    }

    /// Pasting needs the tool `in_hand`, since its key otherwise opens a shared code.
    pub fn bind<A: Clone + PartialEq + From<AreaAction>>(
        &self,
        editor: &Editor,
        in_hand: bool,
        keys: &mut Table<A>,
    ) {
        use AreaAction::*;
        let has_area = self.area(editor).is_some();
        keys.group("Selection");
        keys.key(Chord::Ctrl(Key::A), "select all", All);
        keys.key(Chord::Ctrl(Key::C), "copy", Copy).when(has_area);
        keys.key(Chord::Ctrl(Key::X), "cut", Cut).when(has_area);
        keys.key(Chord::Ctrl(Key::V), "paste", Paste)
            .detail("paste at the mouse")
            .when(in_hand && self.clip.is_some());
        keys.key(Key::M, "mirror", Mirror(self::Mirror::LeftRight))
            .detail("mirror left and right")
            .when(has_area);
        keys.key(Key::U, "upside down", Mirror(self::Mirror::TopBottom))
            .when(has_area);
        let ways = [
            (Key::Left, [0, -1]),
            (Key::Up, [-1, 0]),
            (Key::Down, [1, 0]),
            (Key::Right, [0, 1]),
        ];
        keys.keys("shift", ways.map(|(key, by)| (Chord::Held(key), Shift(by))))
            .detail("shift the selection")
            .when(has_area);
        keys.key(Key::Delete, "clear", Clear)
            .unlisted([(Key::Backspace, Clear)])
            .when(has_area);
        keys.key(Key::Escape, "deselect", Nothing).when(has_area);
    }

    /// Carries out `action` as an undo step, with the mouse over `hovered`.
    pub fn update(
        &mut self,
        action: AreaAction,
        editor: &mut Editor,
        hovered: Option<Cell>,
    ) -> Result<(), TooManyEnemies> {
        match (action, self.area(editor)) {
            (AreaAction::All, _) => self.area = Some(Area::of(&editor.level().grid)),
            (AreaAction::Nothing, _) => self.area = None,
            (AreaAction::Paste, area) => {
                let at = hovered.or(area.map(|area| area.first)).unwrap_or_default();
                self.area = self
                    .clip
                    .as_ref()
                    .map(|clip| editor.paste(clip, at))
                    .transpose()?;
            }
            (_, None) => {}
            (AreaAction::Copy, Some(area)) => self.clip = Some(editor.copy(area)),
            (AreaAction::Cut, Some(area)) => {
                self.clip = Some(editor.copy(area));
                editor.erase(&[area.shape()]);
            }
            (AreaAction::Clear, Some(area)) => editor.erase(&[area.shape()]),
            (AreaAction::Mirror(mirror), Some(area)) => editor.mirror(area, mirror),
            (AreaAction::Shift(by), Some(area)) => self.area = Some(editor.move_area(area, by)),
        }
        editor.commit();
        Ok(())
    }

    /// The mouse goes down on `cell`: within the selection to drag it, elsewhere to make another.
    pub fn press(&mut self, cell: Cell, editor: &Editor) {
        let held = self
            .area(editor)
            .filter(|area| area.contains(cell) && *area != Area::of(&editor.level().grid));
        self.grip = held.map(|area| offset_between(area.first, cell));
    }

    /// The mouse, which went down on `start`, is at `cell`.
    pub fn drag(&mut self, start: Cell, cell: Cell, editor: &mut Editor) {
        self.area = Some(match self.area(editor).zip(self.grip) {
            Some((area, grip)) => {
                let now = offset_between(area.first, cell);
                editor.move_area(area, [now[0] - grip[0], now[1] - grip[1]])
            }
            None => Area::between(start, cell),
        });
    }
}

/// The rows and columns from `origin` to `cell`.
fn offset_between(origin: Cell, cell: Cell) -> [i32; 2] {
    [
        i32::from(cell.row) - i32::from(origin.row),
        i32::from(cell.col) - i32::from(origin.col),
    ]
}
