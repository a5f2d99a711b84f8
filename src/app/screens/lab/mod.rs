//! The lab: any search on any map, step by step, alone or in a race.

mod controls;
mod export;
mod keys;
mod lesson;
mod open_list;
mod pen;
mod searcher;
mod stage;
mod table;
mod timeline;
mod toolbar;
mod transport;

use egui::Ui;

use self::stage::Stage;
use crate::app::{App, Screen, Transition, widgets};
use crate::game::{Query, Search};
use crate::grid::Cell;
use crate::lab::{Lab, Problem, Setup};
use crate::level::Level;
use crate::picture::{Look, Palette, Scene, Theme};
use crate::search::{Algorithm, Settings};

/// In a lower window a lesson's text moves to the side panel, and a race tells of one search only.
const ROOMY_HEIGHT: f32 = 680.0;

/// The lab's screen.
pub struct LabScreen {
    lab: Lab,
    /// What the map is called.
    name: String,
    /// The search of a race, 0 or 1, that the side panel is about.
    lane: usize,
    shows_numbers: bool,
    shows_arrows: bool,
    shows_panel: bool,
    /// The cell under the mouse, on a board or in the open list.
    pointed: Option<Cell>,
    searcher: searcher::Searcher,
    stage: Stage,
    controls: controls::Controls,
    table: Option<table::Table>,
    export: Option<export::ExportDialog>,
    help: widgets::Help,
}

impl LabScreen {
    /// The lab on `level`, with plain A*.
    pub fn new(level: &Level) -> Self {
        let settings = Settings::new(Algorithm::AStar, level.moves.clone());
        let setup = Setup::new(Problem::of_level(level), settings.into());
        Self::of(Lab::new(setup), &level.name)
    }

    /// The lab on an enemy's own `search`, as far as that has got, on the board called `name`.
    pub fn of_search(search: &Search, name: &str) -> Self {
        let Query {
            grid,
            start,
            target,
            settings,
        } = search.query.clone();
        let problem = Problem {
            grid,
            start,
            goal: target,
        };
        let mut lab = Lab::new(Setup::new(problem, settings.into()));
        lab.await_moment(search.nodes_explored as usize);
        Self::of(lab, name)
    }

    /// The screen of `lab`, whose map is called `name`.
    pub fn of(lab: Lab, name: &str) -> Self {
        Self {
            lab,
            name: name.to_owned(),
            lane: 0,
            shows_numbers: true,
            shows_arrows: true,
            shows_panel: true,
            pointed: None,
            searcher: Default::default(),
            stage: Stage::default(),
            controls: Default::default(),
            table: None,
            export: None,
            help: Default::default(),
        }
    }

    fn look(&self) -> Look {
        Look {
            measure: self.lab.measure,
            numbers: self.shows_numbers,
            arrows: self.shows_arrows,
        }
    }

    fn name(&self) -> &str {
        self.lab.lesson.map_or(&self.name, |lesson| &lesson.name)
    }

    /// The searches that ran, at the moment on show.
    fn scenes(&self, palette: &'static Palette) -> Vec<Scene<'_>> {
        let scene = |lane| Scene::of(lane, self.lab.playhead.moment(), self.look(), palette);
        self.lab
            .lanes()
            .iter()
            .enumerate()
            .filter_map(scene)
            .collect()
    }

    fn toggle_race(&mut self) {
        self.lab.setup.toggle_rival();
        self.lane = self.lab.setup.methods().count() - 1;
    }

    fn side_panel(&mut self, ui: &mut Ui, palette: &Palette, with_lesson: bool) -> Option<Cell> {
        let height = ui.available_height();
        let scroll = egui::ScrollArea::vertical().auto_shrink(false);
        let shown = scroll.show(ui, |ui| {
            let top = ui.cursor().top();
            if with_lesson {
                self.lesson_card(ui, palette);
            }
            self.method_controls(ui, palette);
            let room = height - (ui.cursor().top() - top);
            open_list::show(ui, palette, &mut self.lab, self.lane, self.pointed, room)
        });
        shown.inner
    }
}

impl Screen for LabScreen {
    fn show(&mut self, app: &mut App) -> Transition {
        let (egui, palette) = (app.egui.clone(), app.palette());
        self.help.show(app, keys::ALL);
        self.show_table(app);
        self.show_export(app);
        let mut leaves = self.read_keys(app);
        self.searcher.update(&mut self.lab, app);
        self.lane = self.lane.min(self.lab.setup.methods().count() - 1);
        self.lab.playhead.advance(app.dt.into());
        let drawn = (self.lab.playhead.clone(), self.pointed);

        match widgets::key_bar(app, keys::MAIN, &[("?", "keys"), ("Esc", "back")]) {
            Some("?") => self.help.is_open = true,
            Some(_) => leaves = true,
            None => {}
        }
        let bar = |panel: egui::TopBottomPanel| panel.frame(widgets::panel(palette));
        bar(egui::TopBottomPanel::top("lab tools")).show(&egui, |ui| self.toolbar(ui, app));
        let is_roomy = egui.screen_rect().height() >= ROOMY_HEIGHT;
        let mut listed = None;
        if self.shows_panel {
            let width = (egui.screen_rect().width() * 0.33).clamp(250.0, 300.0);
            let panel = egui::SidePanel::right("lab panel").frame(widgets::panel(palette));
            let panel = panel.resizable(false).exact_width(width);
            listed = panel
                .show(&egui, |ui| self.side_panel(ui, palette, !is_roomy))
                .inner;
        }
        bar(egui::TopBottomPanel::bottom("lab transport"))
            .show(&egui, |ui| self.transport(ui, palette, is_roomy));
        if is_roomy && self.lab.lesson.is_some() {
            bar(egui::TopBottomPanel::top("lab lesson"))
                .show(&egui, |ui| self.lesson_card(ui, palette));
        }
        let hovered = widgets::stage(&egui, |ui, rect| self.boards(ui, rect, palette, listed));
        self.pointed = listed.or(hovered);

        let has_moved = drawn != (self.lab.playhead.clone(), self.pointed);
        if has_moved || self.lab.playhead.is_playing() || self.searcher.has_work(&self.lab) {
            egui.request_repaint();
        }
        if leaves {
            Transition::Back
        } else {
            Transition::Stay
        }
    }
}

/// A label that matters less. egui's own weak text is too faint for a projector.
fn dim(ui: &mut Ui, text: impl Into<egui::RichText>) -> egui::Response {
    let theme = if ui.visuals().dark_mode {
        Theme::Dark
    } else {
        Theme::Light
    };
    ui.colored_label(theme.palette().dim, text)
}
