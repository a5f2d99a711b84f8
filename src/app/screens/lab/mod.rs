//! The lab: any search on any map, step by step, alone or in a race.

mod bindings;
mod code;
mod comparison;
mod controls;
mod export;
mod footer;
mod header;
mod homework;
mod layout;
mod lesson;
mod open_list;
mod pointer;
mod searcher;
mod side_panel;
mod stage;
mod timeline;
mod toolbar;
mod tree;

use self::bindings::Action;
use self::export::ExportDialog;
use self::stage::Stage;
use super::{EditorScreen, maps};
use crate::app::input::Table;
use crate::app::screen::{Cx, Frame, Screen, Subject};
use crate::app::view::board::{CameraMove, Figure};
use crate::app::view::world::{Focus, WorldView};
use crate::app::{App, OpenMap, sharing, widgets};
use crate::game::World;
use crate::grid::{Cell, Tile};
use crate::lab::{CellEvent, Course, Lab, Method, SearchProblem, Setup};
use crate::level::Level;
use crate::picture::{Look, Palette, Scene};
use crate::search::{Algorithm, Settings};
use crate::share::Shared;

/// The lab's screen.
pub struct LabScreen {
    lab: Lab,
    /// What the map is called.
    name: String,
    /// The search of a race, 0 or 1, that the side panel is about.
    lane: usize,
    /// What the View menu has switched on.
    marks: Look,
    shows_tree: bool,
    /// Until the user says, the side panel gives way where two views need its room.
    wants_panel: Option<bool>,
    /// Whether the playhead has been moved since the lesson opened, and so its text has been read.
    has_begun_lesson: bool,
    /// What to run until, once a cell is picked.
    awaited: Option<CellEvent>,
    page: side_panel::Page,
    /// The cell under the mouse, on a board or in the open list.
    pointed: Option<Cell>,
    searcher: searcher::Searcher,
    pointer: pointer::Pointer,
    stage: Stage,
    tree: tree::TreeView,
}

impl LabScreen {
    /// The lab on `level`, with plain A*.
    pub fn new(level: &Level) -> Self {
        let settings = Settings::new(Algorithm::AStar, level.moves.clone());
        let setup = Setup::new(SearchProblem::of_level(level), settings.into());
        Self::of(Lab::new(setup), &level.name)
    }

    /// The lab on the very search of the enemy that `view` is about, as far as that has got.
    /// An enemy without one, such as a member of the swarm, gets the flow field to the player.
    pub fn of_chase(world: &World, view: &WorldView) -> Self {
        let picked = match view.focus.in_effect(world) {
            Focus::One(id) => Some(id),
            _ => world.catcher(),
        };
        let id = picked.or(view.focused_enemy(world)).unwrap_or(0);
        let Some(enemy) = world.enemies().get(id) else {
            return Self::new(world.level());
        };
        let lab = match enemy.search() {
            Some(search) => Lab::of_search(search),
            None => {
                let (start, goal) = (enemy.actor().at, world.player().at);
                let problem = SearchProblem::new(world.grid().clone(), start, goal);
                let flood = Method {
                    flow_field: true,
                    ..Method::default()
                };
                Lab::new(Setup::new(problem, flood))
            }
        };
        let goal = if lab.setup.problem.goal == world.player().at {
            Figure::Player
        } else {
            Figure::Goal
        };
        let mut screen = Self::of(lab, &world.level().name);
        screen.stage.ends = [Figure::Enemy(enemy.kind(), egui::Vec2::ZERO), goal];
        screen
    }

    /// The screen of `lab`, whose map is called `name`.
    pub fn of(lab: Lab, name: &str) -> Self {
        Self {
            lab,
            name: name.to_owned(),
            lane: 0,
            marks: Look::default(),
            shows_tree: false,
            wants_panel: None,
            has_begun_lesson: false,
            awaited: None,
            page: Default::default(),
            pointed: None,
            searcher: Default::default(),
            pointer: Default::default(),
            stage: Stage::default(),
            tree: Default::default(),
        }
    }

    fn look(&self) -> Look {
        let playhead = &self.lab.playhead;
        Look {
            measure: self.lab.measure,
            trail: !playhead.is_playing() || playhead.rate().is_some_and(|rate| rate <= 10.0),
            ..self.marks
        }
    }

    fn open_map(&mut self, level: &Level) {
        self.lab.replace_problem(SearchProblem::of_level(level));
        for lane in 0..2 {
            self.lab.setup.method_mut(lane).settings.moves = level.moves.clone();
        }
        self.begin_afresh(&level.name);
    }

    /// Forgets what belonged to the map before the one called `name`.
    fn begin_afresh(&mut self, name: &str) {
        self.name = name.to_owned();
        self.stage.ends = Stage::PLAIN_ENDS;
        self.stage.camera.get_mut().fit();
        self.tree.fit();
    }

    /// The search of `lane` at the moment on show, if it ran. Only the one in the side panel is
    /// ever within a step.
    fn scene(&self, lane: usize, palette: &'static Palette) -> Option<Scene<'_>> {
        let (steps, part) = (self.lab.playhead.moment(), self.lab.playhead.part());
        let scene = Scene::of(
            (lane, self.lab.lanes().get(lane)?),
            steps,
            self.look(),
            palette,
        )?;
        Some(scene.at(steps, part.filter(|_| lane == self.lane)))
    }

    /// Runs until what is awaited happens to `cell`, or else goes to the cell's step.
    fn pick(&mut self, cell: Cell, cx: &mut Cx<Self>) {
        match self.awaited.take() {
            None => _ = self.lab.jump_to(self.lane, cell),
            Some(event) if self.lab.run_until(self.lane, event, cell) => {}
            Some(event) => cx.app.toasts.info(format_args!("{cell} is never {event}.")),
        }
    }

    /// The method of the lane in the side panel.
    fn method(&self) -> &Method {
        let setup = &self.lab.setup;
        setup.methods().nth(self.lane).unwrap_or(&setup.method)
    }

    fn level(&self) -> Level {
        self.lab.setup.level(&self.name)
    }
}

impl Screen for LabScreen {
    type Action = Action;

    fn bindings(&self, app: &App, keys: &mut Table<Action>) {
        self.bind(app, keys);
    }

    fn update(&mut self, action: Action, cx: &mut Cx<Self>) {
        let lab = &mut self.lab;
        match action {
            Action::Transport(change) => {
                let twentieth = lab.playhead.end() / 20;
                change.apply(&mut lab.playhead, twentieth);
                self.has_begun_lesson = true;
            }
            Action::StepPart(forwards) => {
                lab.step_part(self.lane, forwards);
                (self.page, self.has_begun_lesson) = (side_panel::Page::Code, true);
            }
            Action::RunUntil(event) => {
                self.awaited = event;
                if let Some(cell) = self.pointed.filter(|_| event.is_some()) {
                    self.pick(cell, cx);
                }
            }
            Action::Camera(change) => {
                self.stage.camera.get_mut().apply(change);
                if change == CameraMove::Overview {
                    self.tree.fit();
                }
            }
            Action::Stroke(lane, event) => {
                self.lane = lane;
                let (is_awaited, size) = (
                    self.awaited.is_some(),
                    self.stage.camera.get_mut().drawn_cell,
                );
                if let Some(cell) = self.pointer.follow(lab, event, lane, is_awaited, size) {
                    self.pick(cell, cx);
                }
            }
            Action::Point(cell) => self.pointed = cell,
            Action::Pick(cell) => self.pick(cell, cx),
            Action::Tool(tool) => self.pointer.tool = tool,
            Action::Options(options) => lab.edit(|problem| problem.options = options),
            Action::MudCost(cost) => self.pointer.mud = cost,
            Action::Undo => _ = lab.undo(),
            Action::SwapEnds => lab.edit(|it| std::mem::swap(&mut it.start, &mut it.goal)),
            Action::ClearTerrain => lab.edit(|problem| problem.clear(Tile::is_terrain)),
            Action::ClearAll => lab.edit(|problem| problem.clear(|_| true)),
            Action::OpenMap => maps::browse(cx, None, Self::turn_to),
            Action::CopyToEditor => cx.push(EditorScreen::of(self.level())),
            Action::Method(method) => *lab.setup.method_mut(self.lane) = method,
            Action::Race => {
                lab.setup.toggle_rival();
                self.lane = 1;
            }
            Action::Lane(lane) => self.lane = lane,
            Action::StopSearch => self.searcher.stop(lab),
            Action::SearchAgain => self.searcher.forget(),
            Action::Compare => self.compare(cx),
            Action::Share => sharing::copy(cx.app, &Shared::Lab(lab.to_course(&self.name))),
            Action::Export => cx.push(ExportDialog::new(self)),
            Action::OpenLesson(place) => self.open_lesson(place),
            Action::TurnLesson(by) => self.turn_lesson(by),
            Action::HideLesson => lab.lesson_place = None,
            Action::OpenCourse => Self::browse(
                cx,
                "Open a file of lessons",
                Course::read,
                |screen, course, _| screen.open_course(course),
            ),
            Action::BuiltInCourse => self.open_course(Course::built_in()),
            Action::OpenHomework => Self::browse_answers(cx),
            Action::CloseHomework => lab.setup.method.homework = None,
            Action::Measure(measure) => lab.measure = measure,
            Action::Marks(marks) => self.marks = marks,
            Action::Tree(is_on) => self.shows_tree = is_on,
            Action::SidePanel(is_on) => self.wants_panel = Some(is_on),
            Action::Page(page) => (self.page, self.wants_panel) = (page, Some(true)),
            Action::OtherTheme => cx.app.preferences.theme = cx.app.preferences.theme.other(),
        }
        self.lane = self.lane.min(self.lab.setup.methods().count() - 1);
    }

    fn advance(&mut self, cx: &mut Cx<Self>) {
        self.searcher.advance(&mut self.lab, cx.app);
        if self.lab.playhead.is_playing() {
            self.lab.playhead.advance(cx.app.dt.into());
            cx.app.egui.request_repaint();
        }
    }

    fn draw(&self, frame: &Frame<Action>) {
        let (egui, panel) = (frame.egui, widgets::panel(frame.palette));
        let room = egui.screen_rect().size();
        let layout = self.layout(egui);
        let top = |name: &'static str| egui::TopBottomPanel::top(name).frame(panel);
        top("lab tools").show(egui, |ui| self.toolbar(ui, frame));
        let (side, width) = (
            egui::panel::Side::Right,
            (room.x * 0.33).clamp(250.0, 300.0),
        );
        let show_side = || frame.side_panel(side, width, |ui| self.side_panel(ui, frame, layout));
        let listed = layout.shows_panel.then(show_side).flatten();
        let bottom = egui::TopBottomPanel::bottom("lab footer").frame(panel);
        // Where the two would squeeze the boards, the lesson is read first and played afterwards.
        if !(layout.is_cramped && layout.shows_lesson_card) {
            bottom.show(egui, |ui| self.footer(ui, frame, layout));
        }
        if layout.shows_lesson_card {
            top("lab lesson").show(egui, |ui| self.lesson_card(ui, frame));
        }
        frame.stage(|ui, rect| {
            let pointed = listed.or(self.boards(ui, frame, rect, layout));
            if pointed != self.pointed {
                frame.send(Action::Point(pointed));
            }
        });
    }

    fn turn_to(&mut self, map: OpenMap, _: &mut Cx<Self>) {
        self.open_map(&map.loaded.level);
    }

    fn subject(&self) -> Subject {
        Subject {
            level: Some(self.level()),
            ..Subject::default()
        }
    }
}
