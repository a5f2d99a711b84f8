//! What can be done in the lab, and with which keys.

use super::LabScreen;
use super::pointer::LabTool;
use super::side_panel::Page;
use crate::app::App;
use crate::app::input::{Chord, Key, Table, carries};
use crate::app::sharing;
use crate::app::view::board::{CameraMove, StrokeEvent};
use crate::app::widgets::transport::Transport;
use crate::grid::Cell;
use crate::lab::{CellEvent, Measure, Method};
use crate::picture::Look;
use crate::search::PathOptions;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Transport(Transport),
    Camera(CameraMove),
    /// The left button on the board of a lane.
    Stroke(usize, StrokeEvent),
    /// The mouse is now over this cell, on a board or in the open list.
    Point(Option<Cell>),
    /// A click on a cell, its row or its node.
    Pick(Cell),
    /// To the next pop or relaxation, or the one before.
    StepPart(bool),
    /// Runs until this happens to the cell under the mouse, or to the next one picked.
    RunUntil(Option<CellEvent>),
    Tool(LabTool),
    MudCost(u8),
    Undo,
    SwapEnds,
    ClearTerrain,
    ClearAll,
    OpenMap,
    CopyToEditor,
    /// The method of the lane in the side panel.
    Method(Method),
    Options(PathOptions),
    Race,
    Lane(usize),
    StopSearch,
    SearchAgain,
    Compare,
    Export,
    Share,
    OpenLesson(usize),
    TurnLesson(isize),
    HideLesson,
    OpenCourse,
    BuiltInCourse,
    OpenHomework,
    CloseHomework,
    Measure(Measure),
    Marks(Look),
    Tree(bool),
    SidePanel(bool),
    Page(Page),
    OtherTheme,
}

carries!(Action: Transport(Transport), Camera(CameraMove));

impl LabScreen {
    pub(super) fn bind(&self, app: &App, keys: &mut Table<Action>) {
        keys.key(Key::Escape, "stop", Action::StopSearch)
            .when(self.searcher.slow_task().is_some());
        keys.pin([Action::StopSearch]);
        if let Some(event) = self.awaited {
            let text = format!("Click a cell, to run until it is {event}.");
            keys.notice(
                app.palette().gold,
                text,
                [(Key::Escape.into(), "cancel", Action::RunUntil(None))],
            );
        }
        self.homework_notice(app.palette(), keys);
        Transport::bind(keys, "step");
        let parts = [(Key::Up, false), (Key::Down, true)];
        keys.keys(
            "line",
            parts.map(|(key, forwards)| (Chord::Held(key), Action::StepPart(forwards))),
        )
        .detail("a pop or a relaxation");
        let events = [
            (Key::O, CellEvent::Opened),
            (Key::U, CellEvent::Closed),
            (Key::I, CellEvent::Improved),
        ];
        for (key, event) in events {
            keys.key(
                key,
                format!("run until a cell is {event}"),
                Action::RunUntil(Some(event)),
            );
        }

        keys.group("Map");
        keys.gesture("Click", "go to its step");
        keys.show_latest();
        keys.gesture("Drag", "ends, walls")
            .detail("move an end, or paint");
        keys.show_latest();
        let digits = [Key::Key1, Key::Key2, Key::Key3, Key::Key4];
        let tools = digits.into_iter().zip(LabTool::ALL.map(Action::Tool));
        keys.keys("point, wall, mud, erase", tools);
        keys.key(Chord::Ctrl(Key::Z), "undo", Action::Undo);
        keys.key(Chord::Ctrl(Key::O), "open a map", Action::OpenMap);
        CameraMove::bind(keys, "Right drag", Action::Camera);

        keys.group("Study");
        let turns = [(Key::N, 1), (Key::B, -1)];
        keys.keys(
            "lesson",
            turns.map(|(key, by)| (key, Action::TurnLesson(by))),
        )
        .detail("next lesson, back");
        keys.key(Key::V, "race", Action::Race)
            .detail("race two searches");
        keys.key(Key::Tab, "the other search", Action::Lane(1 - self.lane));
        keys.key(Key::M, "table of all methods", Action::Compare);
        let next = Action::Measure(crate::Named::next(self.lab.measure));
        keys.key(Key::C, "colour by order, g, h, f", next);
        keys.key(Key::X, "export", Action::Export);
        sharing::bind(keys, "copy this set-up as a code", Action::Share);
        keys.key(
            Key::P,
            "side panel",
            Action::SidePanel(!self.layout(&app.egui).shows_panel),
        );
        keys.key(Key::R, "tree", Action::Tree(!self.shows_tree))
            .detail("the search tree");
        let page = if self.page == Page::Code {
            Page::Method
        } else {
            Page::Code
        };
        keys.key(Key::K, "pseudocode or settings", Action::Page(page));
        keys.key(Key::T, "light or dark", Action::OtherTheme);
        keys.show([
            Transport::Toggle.into(),
            Transport::Step(1).into(),
            Action::StepPart(true),
            Transport::Faster(true).into(),
            Action::Race,
            Action::Tree(!self.shows_tree),
            Action::TurnLesson(1),
        ]);
    }
}
