//! The editor's screen: the level on a board, the tools, and the panels around them.

mod bindings;
mod board;
mod drafts;
mod forms;
mod generator;
mod panel;
mod problems;
mod saving;
mod selection;
mod toolbox;
mod work;

use std::path::Path;

use self::bindings::Action;
use self::board::EditorBoard;
use self::drafts::DraftList;
use self::generator::Recipe;
use self::panel::Tab;
use self::problems::Problems;
use self::saving::Saving;

use self::toolbox::Toolbox;
use self::work::Work;
use super::{Play, maps};
use crate::app::input::Table;
use crate::app::screen::{Cx, Frame, Screen, Subject};
use crate::app::view::board::centre;
use crate::app::{App, OpenMap, sharing};
use crate::editor::Resize;
use crate::level::Level;
use crate::share::Shared;
use crate::store::Origin;

/// The level editor.
pub struct EditorScreen {
    work: Work,
    view: EditorBoard,
    toolbox: Toolbox,
    tab: Tab,
    problems: Problems,
    recipe: Recipe,
    /// The size that is typed in but not yet applied, so that typing crops nothing.
    new_size: Option<Resize>,
    saving: Saving,
    /// Why the drafts are to be listed, until they have been.
    drafts_due: Option<DraftsDue>,
}

#[derive(PartialEq)]
enum DraftsDue {
    AtTheStart,
    Asked,
}

impl EditorScreen {
    /// On an empty board, which is to be saved as the new file `path` if there is one.
    pub fn blank(path: Option<&Path>) -> Self {
        let mut work = Work::blank();
        work.origin = path.map_or_else(Origin::default, Origin::unwritten);
        Self::new(work)
    }

    /// On a level that has no file.
    pub fn of(level: Level) -> Self {
        Self::new(Work::of(level))
    }

    /// On a map that has been loaded.
    pub fn open(map: OpenMap) -> Self {
        Self::new(Work::open(map))
    }

    fn new(work: Work) -> Self {
        Self {
            recipe: Recipe::new(&work.level().grid),
            work,
            view: EditorBoard::default(),
            toolbox: Toolbox::default(),
            tab: Tab::Draw,
            problems: Problems::default(),
            new_size: None,
            saving: Saving::default(),
            drafts_due: Some(DraftsDue::AtTheStart),
        }
    }

    /// Turns to other work. What is unsaved of this stays behind as a draft.
    fn switch_to(&mut self, app: &mut App, work: Work) {
        self.leave(app);
        let clip = self.toolbox.selection.clip.take();
        *self = Self::new(work);
        self.toolbox.selection.clip = clip;
        self.drafts_due = None;
    }

    fn leave(&mut self, app: &mut App) {
        self.finish_saving(app);
        self.work.leave(app);
    }

    /// Ends the stroke or the typing, so that what follows is an undo step of its own.
    fn settle(&mut self) {
        self.toolbox.lift();
        self.work.editor.commit();
    }

    fn generate(&mut self, cx: &mut Cx<Self>) {
        self.tab = Tab::Generate;
        cx.wait(self.recipe.generating(), |screen, made, cx| {
            if let Some(layout) = cx.app.toasts.report(made) {
                screen.work.editor.replace_layout(layout);
            }
        });
    }

    fn resize(&mut self, app: &mut App) {
        let resized = self
            .new_size
            .take()
            .map(|resize| self.work.editor.resize(resize));
        if let Some(Some(removed)) = resized.and_then(|resized| app.toasts.report(resized)) {
            app.toasts.info(format_args!(
                "Resizing removed {removed}; undo brings all back"
            ));
        }
        self.toolbox.selected = None;
        self.toolbox.selection.drop_area();
    }

    fn offer_drafts(&mut self, cx: &mut Cx<Self>) {
        // A draft may still be on its way to the disk.
        let Some(why) = self.drafts_due.take_if(|_| cx.app.storage.is_idle()) else {
            return;
        };
        let drafts = cx.app.storage.left_drafts();
        if !drafts.is_empty() {
            cx.ask(
                |reply| DraftList::new(drafts, reply),
                |screen, work, cx| screen.switch_to(cx.app, work),
            );
        } else if why == DraftsDue::Asked {
            cx.app.toasts.info("There are no drafts");
        }
    }
}

impl Screen for EditorScreen {
    type Action = Action;

    fn bindings(&self, app: &App, keys: &mut Table<Action>) {
        self.bind(app, keys);
    }

    fn update(&mut self, action: Action, cx: &mut Cx<Self>) {
        use Action::*;
        if matches!(
            action,
            Undo | Redo | Save | SaveAs | Action::Resize | RemoveSelected | Area(_)
        ) {
            self.settle();
        }
        let (editor, toolbox) = (&mut self.work.editor, &mut self.toolbox);
        match action {
            Stroke(event) => _ = cx.app.toasts.report(toolbox.follow(event, editor)),
            Point(cell) => self.view.hovered = cell,
            Camera(change) => self.view.camera.get_mut().apply(change),
            LookAt(cell) => self.view.camera.get_mut().look_at(centre(cell)),
            Tool(tool) => {
                toolbox.take(tool);
                self.tab = panel::Tab::Draw;
            }
            Ground(tile) => {
                toolbox.take_ground(tile);
                self.tab = panel::Tab::Draw;
            }
            BrushWidth(width) => toolbox.width = width.clamp(1, toolbox::WIDEST),
            Solid(is_solid) => toolbox.solid = is_solid,
            RemoveSelected => {
                (toolbox.selected.take().into_iter()).for_each(|it| editor.remove(it))
            }
            Area(action) => {
                toolbox.take(toolbox::Tool::Select);
                self.tab = panel::Tab::Draw;
                let done = toolbox.selection.update(action, editor, self.view.hovered);
                cx.app.toasts.report(done);
            }
            Enemy(enemy) => toolbox.set_enemy(enemy, editor),
            Tab(tab) => self.tab = tab,
            Name(name) => editor.edit().name = name,
            Hint(hint) => editor.edit().hint = hint,
            Rules(rules) => {
                editor.set_pace(rules.pace);
                editor.edit().rules = rules;
            }
            NewSize(size) => self.new_size = Some(size),
            Action::Resize => self.resize(cx.app),
            Recipe(recipe) => self.recipe = recipe,
            Generate => self.generate(cx),
            GenerateAnother => {
                self.recipe.next_seed();
                self.generate(cx);
            }
            OpenLoops => cx.wait(
                maps::opening_loops(editor.level().clone()),
                |screen, level, _| {
                    screen.work.editor.replace_layout(level);
                },
            ),
            Undo => editor.undo(),
            Redo => editor.redo(),
            Play => cx.push(self::Play::trial(editor.level().clone())),
            New => self.switch_to(cx.app, Work::blank()),
            Open => maps::browse(cx, self.work.origin.file(), Self::turn_to),
            Save => self.save(cx),
            SaveAs => self.save_as(cx),
            Share => sharing::copy(cx.app, &Shared::Level(editor.level().clone())),
            Drafts => self.drafts_due = Some(DraftsDue::Asked),
            File(action) => {
                (self.work.file.iter_mut()).for_each(|it| it.update(action, cx, Self::turn_to));
            }
            TakeNewer(takes) => self.work.settle_conflict(cx.app, takes),
        }
    }

    fn advance(&mut self, cx: &mut Cx<Self>) {
        // A stroke, the drag of a slider and the typing of a name are each one step.
        let egui = &cx.app.egui;
        let is_pointing = egui.input(|it| it.pointer.any_down() || it.pointer.any_released());
        if !is_pointing && !egui.wants_keyboard_input() {
            self.work.editor.commit();
        }
        if !self.saving.is_running() {
            self.work.follow_file(cx.app);
        }
        self.problems.advance(cx.app, &self.work.editor);
        self.work.tend_draft(cx.app);
        self.advance_saving(cx);
        self.offer_drafts(cx);
    }

    fn draw(&self, frame: &Frame<Action>) {
        self.top_bar(frame);
        self.side_panel(frame);
        self.problems
            .bar(frame, self.work.level(), self.view.hovered);
        frame.stage(|ui, rect| self.draw_board(ui, frame, rect));
    }

    fn turn_to(&mut self, map: OpenMap, cx: &mut Cx<Self>) {
        self.switch_to(cx.app, Work::open(map));
    }

    fn interrupted(&mut self, app: &mut App) {
        self.settle();
        self.work.keep_draft(app);
    }

    fn closing(&mut self, app: &mut App) -> anyhow::Result<()> {
        self.leave(app);
        Ok(())
    }

    fn subject(&self) -> Subject {
        Subject {
            level: Some(self.work.level().clone()),
            source: None,
            is_being_edited: true,
        }
    }
}
