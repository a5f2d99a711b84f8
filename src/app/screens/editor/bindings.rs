//! What can be done in the editor, and with which keys.

use egui::vec2;

use super::EditorScreen;
use super::generator::Recipe;
use super::panel::Tab;
use super::selection::AreaAction;
use super::toolbox::{TOOLS, Tool};
use crate::app::input::{Chord, Key, Table, carries};
use crate::app::screens::maps::FileAction;
use crate::app::view::board::{CameraMove, StrokeEvent};
use crate::app::{App, sharing};
use crate::editor::Resize;
use crate::grid::{Cell, Tile};
use crate::level::{EnemySpawn, Rules};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Stroke(StrokeEvent),
    /// The mouse is now over this cell.
    Point(Option<Cell>),
    Camera(CameraMove),
    LookAt(Cell),
    Tool(Tool),
    Ground(Tile),
    BrushWidth(u16),
    Solid(bool),
    RemoveSelected,
    Area(AreaAction),
    /// The settings of the selected enemy, and of the next.
    Enemy(EnemySpawn),
    Tab(Tab),
    Name(String),
    Hint(String),
    Rules(Rules),
    /// What a resize is to do.
    NewSize(Resize),
    Resize,
    Recipe(Recipe),
    Generate,
    GenerateAnother,
    OpenLoops,
    Undo,
    Redo,
    Play,
    New,
    Open,
    Save,
    SaveAs,
    Drafts,
    Share,
    File(FileAction),
    /// Whether to take the file's newer version in place of unsaved work.
    TakeNewer(bool),
}

carries!(Action: Area(AreaAction), Camera(CameraMove), File(FileAction));

const COST_KEYS: [Key; 9] = {
    use Key::*;
    [Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9]
};

impl EditorScreen {
    pub(super) fn bind(&self, app: &App, keys: &mut Table<Action>) {
        keys.group("Tools");
        for (tool, key, name) in TOOLS {
            keys.key(key, name, Action::Tool(tool));
        }

        let is_selecting = self.toolbox.tool == Tool::Select;
        self.toolbox
            .selection
            .bind(&self.work.editor, is_selecting, keys);

        keys.group("Ground");
        keys.key(Key::W, "wall", Action::Ground(Tile::WALL));
        let tiles = (1..).map_while(Tile::with_cost).map(Action::Ground);
        let mut grounds = COST_KEYS.into_iter().zip(tiles);
        keys.keys("floor", grounds.next());
        keys.keys("slow ground", grounds);
        keys.gesture("Shift", "draws floor");
        keys.show_latest();
        let width = self.toolbox.width;
        let widths = [('[', width - 1), (']', width + 1)];
        keys.keys(
            "brush size",
            widths.map(|(key, it)| (key, Action::BrushWidth(it))),
        );
        keys.key(Key::Delete, "remove the selected", Action::RemoveSelected)
            .unlisted([(Key::Backspace, Action::RemoveSelected)]);

        keys.group("Level");
        keys.key(Key::Enter, "play", Action::Play)
            .detail("play; Esc comes back");
        keys.key(Chord::Ctrl(Key::Z), "undo", Action::Undo);
        keys.key(Chord::Ctrl(Key::Y), "redo", Action::Redo)
            .unlisted([(Chord::CtrlShift(Key::Z), Action::Redo)]);
        keys.key(Key::G, "next seed", Action::GenerateAnother)
            .detail("generate with the next seed");
        keys.key(Key::Tab, "next panel", Action::Tab(self.tab.next()));

        keys.group("Files");
        keys.key(Chord::Ctrl(Key::N), "new", Action::New);
        keys.key(Chord::Ctrl(Key::O), "open", Action::Open);
        keys.key(Chord::Ctrl(Key::S), "save", Action::Save)
            .while_typing();
        keys.key(Chord::CtrlShift(Key::S), "save as", Action::SaveAs)
            .while_typing();
        keys.key(Chord::Ctrl(Key::D), "drafts", Action::Drafts);
        sharing::bind(keys, "copy as a code", Action::Share);
        self.work.bind(app, keys);

        keys.group("View");
        let ways = [
            (Key::Left, vec2(-1.0, 0.0)),
            (Key::Up, vec2(0.0, -1.0)),
            (Key::Down, vec2(0.0, 1.0)),
            (Key::Right, vec2(1.0, 0.0)),
        ];
        keys.keys(
            "pan",
            ways.map(|(key, way)| (Chord::Held(key), CameraMove::Pan(way / 8.0))),
        );
        CameraMove::bind(keys, "Right drag", Action::Camera);
        keys.show([Action::Undo, Action::Save, Action::Share]);
        keys.pin([Action::Play]);
    }
}
