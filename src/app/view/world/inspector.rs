//! A closer look at one search while time stands still: its values, and its expansions in turn.

use std::sync::Arc;

use egui::{Align2, Id, vec2};

use super::{Chase, Focus, Motion, ViewAction, searches};
use crate::app::App;
use crate::app::names::enemy_name;
use crate::app::platform::task::Task;
use crate::app::screen::Frame;
use crate::app::view::board::{Board, centre};
use crate::app::view::search::draw_scene;
use crate::app::widgets;
use crate::game::{Enemy, Search, World};
use crate::grid::Cell;
use crate::lab::{Lab, Playhead, Run, grouped};
use crate::picture::{Look, Scene};
use crate::search::Pathfinder;

/// In smaller cells, in points, no value is shown unless the mouse asks.
const SMALLEST_NUMBERED_CELL: f32 = 24.0;

/// A longer search is run again only when a key asks, not because the mouse has passed.
const MOST_EXPANSIONS_UNASKED: u64 = 2_000_000;

/// What can be asked of the inspector.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Inspect {
    Toggle,
    Step(isize),
    Seek(usize),
    Close,
    /// The mouse is now over this cell.
    Point(Option<Cell>),
}

/// What the inspector looks at.
#[derive(Clone, Copy)]
pub struct Inspected<'a> {
    pub world: &'a World,
    pub focus: Focus,
    /// The enemy to look at unless the mouse points to another's search.
    pub favourite: Option<usize>,
    pub cell_size: f32,
}

#[derive(Default)]
pub struct Inspector {
    /// The moment and focus that all of this is about.
    fingerprint: Option<Id>,
    enemy: Option<usize>,
    rerun: Option<Task<Option<Arc<Run>>>>,
    run: Option<Arc<Run>>,
    /// What was asked of the play-out, kept until the search has been run again.
    request: Option<Inspect>,
    playhead: Option<Playhead>,
    pointed: Option<Cell>,
    /// The cell for which `enemy` was chosen.
    chosen_at: Option<Cell>,
}

impl Inspector {
    pub fn update(&mut self, request: Inspect) {
        match request {
            Inspect::Point(cell) => self.pointed = cell,
            Inspect::Close => *self = Self::default(),
            _ if self.playhead.is_some() => self.move_playhead(request),
            _ => self.request = Some(request),
        }
    }

    fn move_playhead(&mut self, request: Inspect) {
        match (request, &mut self.playhead) {
            (Inspect::Toggle, Some(playhead)) => playhead.toggle(),
            (Inspect::Step(steps), Some(playhead)) => playhead.step(steps),
            (Inspect::Seek(moment), Some(playhead)) => playhead.seek(moment),
            _ => {}
        }
    }

    /// Whether a play-out is on, or about to be.
    pub fn is_wanted(&self) -> bool {
        self.playhead.is_some() || self.request.is_some()
    }

    /// Picks the search to look at, runs it again if need be, and plays it out.
    pub fn advance(&mut self, app: &App, inspected: Inspected, motion: Motion) {
        let Inspected { world, focus, .. } = inspected;
        let fingerprint = (motion == Motion::Still).then(|| searches::fingerprint(world, focus));
        if self.fingerprint != fingerprint {
            *self = Self {
                fingerprint,
                request: self.request,
                ..Self::default()
            };
        }
        if fingerprint.is_none() {
            return;
        }
        let has_moved = std::mem::replace(&mut self.chosen_at, self.pointed) != self.pointed;
        if self.playhead.is_none() && (has_moved || self.enemy.is_none() || self.request.is_some())
        {
            let under_mouse = self.pointed.filter(|_| self.request.is_none());
            let searcher = under_mouse.and_then(|cell| searcher_of(inspected, cell));
            self.choose(searcher.or(inspected.favourite));
        }
        let Some(search) = self.enemy.and_then(|id| world.enemies()[id].search()) else {
            return self.request = None;
        };
        let has_numbers = inspected.cell_size >= SMALLEST_NUMBERED_CELL && is_alone(world, focus);
        let is_light = search.nodes_explored <= MOST_EXPANSIONS_UNASKED;
        let is_wanted =
            self.request.is_some() || (is_light && (self.pointed.is_some() || has_numbers));
        if is_wanted && self.run.is_none() && self.rerun.is_none() {
            self.rerun = Some(rerun(search));
        }
        if let Some(run) = app.workers.poll(&mut self.rerun) {
            self.run = run;
        }
        if let Some(request) = self.request.take_if(|_| self.run.is_some()) {
            let playhead = self.playhead.insert(Playhead::default());
            playhead.load(search.nodes_explored as usize);
            if !matches!(request, Inspect::Step(..0)) {
                playhead.seek(0);
            }
            self.move_playhead(request);
        }
        if let Some(playhead) = self.playhead.as_mut().filter(|it| it.is_playing()) {
            playhead.advance(app.dt.into());
            app.egui.request_repaint();
        }
    }

    fn choose(&mut self, enemy: Option<usize>) {
        if std::mem::replace(&mut self.enemy, enemy) != enemy {
            (self.rerun, self.run) = (None, None);
        }
    }

    /// The search as far as it has been played out, or else as far as its enemy has got.
    fn scene(&self, chase: &Chase) -> Option<Scene<'_>> {
        let fingerprint = searches::fingerprint(chase.world, chase.focus);
        let run = self.run.as_deref();
        let run = run.filter(|_| self.fingerprint == Some(fingerprint))?;
        let enemy = chase.world.enemies().get(self.enemy?)?;
        let reached = enemy.search()?.nodes_explored as usize;
        let moment = self.playhead.as_ref().map_or(reached, Playhead::moment);
        let look = Look {
            arrows: false,
            ..Look::default()
        };
        let mut scene = Scene::finished(run, look, chase.canvas.palette);
        (scene.moment, scene.ink) = (moment.min(run.timeline.len()), chase.ink(enemy.kind()));
        Some(scene)
    }

    /// Draws the search as far as it has been played out, if it is being, and says whether it is.
    pub fn draw_play_out(&self, board: &Board, chase: &Chase) -> bool {
        let Some(mut scene) = self.scene(chase).filter(|_| self.playhead.is_some()) else {
            return false;
        };
        // It is the subject now, whatever the setting for overlays.
        scene.ink.strength = 0.9;
        draw_scene(board, chase.canvas, &scene, (self.fingerprint, self.enemy));
        true
    }

    /// If one search has the board to itself, writes f in each cell, or counts towards its limit.
    pub fn draw_values(&self, chase: &Chase) {
        let is_shown = chase.strength > 0.0 && is_alone(chase.world, chase.focus);
        let mut searchers = chase.focus.shown(chase.world).map(|(_, enemy)| enemy);
        let limited = searchers.find(|enemy| enemy.limit().is_some());
        if let Some(search) = limited.and_then(Enemy::search).filter(|_| is_shown) {
            count_expansions(chase, search);
        } else if let Some(scene) = self
            .scene(chase)
            .filter(|_| is_shown && !chase.world.level().rules.turns)
        {
            scene.draw_numbers(&mut &*chase.canvas);
        }
    }

    /// The values of the cell under the mouse.
    pub fn draw_tooltip<A: From<ViewAction>>(&self, frame: &Frame<A>, chase: &Chase) {
        let canvas = chase.canvas;
        let is_shown = chase.focus != Focus::Hidden || self.playhead.is_some();
        let pointed = canvas.hovered_cell().filter(|&cell| {
            is_shown && chase.motion == Motion::Still && chase.world.grid().is_open(cell)
        });
        if pointed != self.pointed {
            frame.send(ViewAction::Inspect(Inspect::Point(pointed)));
        }
        if let (Some(scene), Some(cell), Some(id)) = (self.scene(chase), pointed, self.enemy) {
            canvas.outline(cell, frame.palette.text);
            let facts = scene.run.facts(cell, scene.moment);
            let text = format!("{}\n{facts}", enemy_name(chase.world, id));
            canvas.response.clone().on_hover_text_at_pointer(text);
        }
    }

    /// The play-out's button and slider, for a row.
    pub fn controls<A: Clone + PartialEq + From<ViewAction>>(
        &self,
        ui: &mut egui::Ui,
        frame: &Frame<A>,
    ) {
        let Some(playhead) = &self.playhead else {
            return self
                .rerun
                .iter()
                .for_each(|task| widgets::progress(ui, task));
        };
        let label = ["Play ", "Pause"][usize::from(playhead.is_playing())];
        frame.button(ui, label, ViewAction::PLAY_OUT);
        ui.spacing_mut().slider_width = (ui.available_width() - 200.0).clamp(40.0, 360.0);
        let seek = |moment| ViewAction::Inspect(Inspect::Seek(moment));
        frame.edit(&playhead.moment(), seek, |moment| {
            ui.add(egui::Slider::new(moment, 0..=playhead.end()).show_value(false));
        });
        let [moment, end] = [playhead.moment(), playhead.end()].map(|it| grouped(it as u64));
        ui.label(format!("expansion {moment}/{end}"));
    }
}

fn count_expansions(chase: &Chase, search: &Search) {
    let (canvas, ink) = (chase.canvas, chase.canvas.palette.text.faded(0.55));
    let expanded = search.footprint().into_iter().flat_map(|it| &it.expanded);
    for (count, &cell) in (1..)
        .zip(expanded)
        .filter(|_| canvas.cell >= SMALLEST_NUMBERED_CELL)
    {
        let height = (14.0 / canvas.cell).min(0.3);
        canvas.text(
            centre(cell) - vec2(0.38, 0.4),
            Align2::LEFT_TOP,
            count,
            height,
            ink,
        );
    }
}

fn rerun(search: &Search) -> Task<Option<Arc<Run>>> {
    let setup = Lab::of_search(search).setup;
    Task::new("Running the search again", move |meter| {
        let report = &mut |share| meter.report(share);
        let results = setup.work_out(&mut Pathfinder::new(), &[], report).ok()?;
        results.lanes.into_iter().next()?.ok()
    })
}

/// Whether exactly one search is on show.
fn is_alone(world: &World, focus: Focus) -> bool {
    let searches = focus.shown(world).filter_map(|(_, enemy)| enemy.search());
    searches.take(2).count() == 1
}

/// An enemy on show whose search has reached `cell`; the favourite if it is one.
fn searcher_of(inspected: Inspected, cell: Cell) -> Option<usize> {
    let shown = inspected.focus.shown(inspected.world);
    let searchers = shown.filter_map(|(id, enemy)| {
        let opened = &enemy.search()?.footprint()?.opened;
        opened.contains(&cell).then_some(id)
    });
    searchers.min_by_key(|&id| Some(id) != inspected.favourite)
}
