//! The editor's screen: the board with a pen, its panels, and its keys.

mod drafts;
mod generator;
mod panel;
mod pen;
mod problems;
mod saving;
mod settings;
mod view;
mod work;

use std::path::Path;

use self::drafts::DraftOffer;
use self::generator::GeneratorForm;
use self::panel::Tab;
use self::pen::Pen;
use self::problems::Problems;
use self::saving::Saving;
use self::view::View;
use self::work::Work;
use super::{Menu, Play};
use crate::app::files::{Opener, with_loops};
use crate::app::job::Job;
use crate::app::widgets::{self, Help, KeyHint};
use crate::app::{App, Key, MapSource, Screen, Transition};
use crate::formats::Loaded;
use crate::level::{GenerateError, Level};
use crate::store::Origin;

const HINTS: &[KeyHint] = &[
    ("Ctrl Z", "undo"),
    ("Ctrl S", "save"),
    ("Shift", "draws floor"),
    ("Wheel", "zoom"),
    ("Right drag", "pan"),
];
const PINNED: &[KeyHint] = &[("Enter", "play"), ("?", "keys"), ("Esc", "menu")];

const GROUND_KEYS: &[KeyHint] = &[
    ("W", "wall"),
    ("1", "floor; or hold Shift"),
    ("2 - 9", "slow ground"),
    ("[ ]", "brush size"),
    ("Del", "remove the selected"),
];
const LEVEL_KEYS: &[KeyHint] = &[
    ("Enter", "play; Esc comes back"),
    ("Ctrl Z", "undo"),
    ("Ctrl Y", "redo"),
    ("G", "generate; again: another"),
    ("Tab", "next panel"),
];
const FILE_KEYS: &[KeyHint] = &[
    ("Ctrl N", "new"),
    ("Ctrl O", "open"),
    ("Ctrl S", "save; Shift: save as"),
    ("Ctrl D", "drafts"),
    ("Ctrl L", "layers and levels"),
];
const VIEW_KEYS: &[KeyHint] = &[("Arrows", "pan"), ("PgUp PgDn", "zoom"), ("Z", "whole map")];

/// Something asked for by a key or a button.
#[derive(Clone, Copy, PartialEq)]
enum Action {
    New,
    Open,
    Save,
    SaveAs,
    Drafts,
    Undo,
    Redo,
    Generate,
    OpenLoops,
    Play,
    Menu,
}

/// The level editor.
pub struct EditorScreen {
    work: Work,
    view: View,
    pen: Pen,
    tab: Tab,
    problems: Problems,
    generator: GeneratorForm,
    /// The rows and columns typed in but not yet applied.
    new_size: Option<[usize; 2]>,
    /// Works out a new grid and what stands on it.
    layout: Option<Job<Result<Level, GenerateError>>>,
    opener: Opener,
    saving: Saving,
    drafts: DraftOffer,
    help: Help,
}

impl EditorScreen {
    /// On an empty board.
    pub fn blank() -> Self {
        Self::new(Work::blank())
    }

    /// On an empty board that is to be saved as the new file `path`.
    pub fn blank_as(path: &Path) -> Self {
        let mut work = Work::blank();
        work.origin = Origin::unwritten(path);
        Self::new(work)
    }

    /// On a level that has no file.
    pub fn of(level: Level) -> Self {
        Self::new(Work::of(level))
    }

    /// On a map that has been loaded.
    pub fn open(source: MapSource, loaded: Loaded) -> Self {
        Self::new(Work::open(source, loaded))
    }

    fn new(work: Work) -> Self {
        Self {
            generator: GeneratorForm::new(&work.level().grid),
            work,
            view: View::default(),
            pen: Pen::default(),
            tab: Tab::Draw,
            problems: Problems::default(),
            new_size: None,
            layout: None,
            opener: Opener::default(),
            saving: Saving::default(),
            drafts: DraftOffer::at_start(),
            help: Help::default(),
        }
    }

    /// Turns to other work. What is unsaved of this stays behind as a draft.
    fn switch_to(&mut self, app: &mut App, work: Work) {
        self.leave(app);
        *self = Self::new(work);
        self.drafts = DraftOffer::default();
    }

    fn leave(&mut self, app: &mut App) {
        self.saving.finish(app, &mut self.work);
        self.work.leave(app);
    }

    /// Shows whichever dialog is open. Each takes the keyboard, so they come first.
    fn dialogs(&mut self, app: &mut App) {
        if let Some(work) = self.drafts.show(app) {
            self.switch_to(app, work);
        }
        if let Some((source, loaded)) = self.opener.show(app) {
            self.switch_to(app, Work::open(source, loaded));
        }
        self.saving.show(app, &mut self.work);
        match Job::wait(&mut self.layout, app) {
            Some(Ok(layout)) => self.work.editor.replace_layout(layout),
            Some(Err(error)) => app.toasts.error(error),
            None => {}
        }
        let tools = Pen::tool_keys();
        let groups = [
            ("Tools", &tools[..]),
            ("Ground", GROUND_KEYS),
            ("Level", LEVEL_KEYS),
            ("Files", FILE_KEYS),
            ("View", VIEW_KEYS),
        ];
        self.help.show(app, &groups);
    }

    fn read_keys(&mut self, app: &App) -> Option<Action> {
        let input = &app.input;
        if self.pen.read_keys(input, &mut self.work.editor) {
            self.tab = Tab::Draw;
        }
        if input.pressed(Key::Tab) {
            self.tab = self.tab.next();
        }
        if input.pressed(Key::G) {
            self.tab = Tab::Generate;
            self.generator.next_seed();
        }
        // A field of the side panel has the keyboard, but no use for Ctrl+S.
        let is_in_field = app.egui.wants_keyboard_input()
            && app.egui.memory(|memory| memory.top_modal_layer().is_none());
        let saves = |input: &mut egui::InputState| {
            input.consume_key(egui::Modifiers::COMMAND, egui::Key::S)
        };
        let saves = input.command(Key::S) || (is_in_field && app.egui.input_mut(saves));
        let or_shifted = |plain, shifted| if input.shift() { shifted } else { plain };
        let keys = [
            (input.command(Key::N), Action::New),
            (input.command(Key::O), Action::Open),
            (saves, or_shifted(Action::Save, Action::SaveAs)),
            (input.command(Key::D), Action::Drafts),
            (
                input.command(Key::Z),
                or_shifted(Action::Undo, Action::Redo),
            ),
            (input.command(Key::Y), Action::Redo),
            (input.pressed(Key::G), Action::Generate),
            (input.pressed(Key::Enter), Action::Play),
            (input.pressed(Key::Escape), Action::Menu),
        ];
        keys.into_iter()
            .find_map(|(is_pressed, action)| is_pressed.then_some(action))
    }

    fn act(&mut self, app: &mut App, action: Action) -> Transition {
        self.pen.lift();
        self.work.editor.commit();
        app.egui.request_repaint();
        match action {
            Action::New => self.switch_to(app, Work::blank()),
            Action::Open => self.opener.browse(app, self.work.origin.file()),
            Action::Save => self.saving.save(&self.work),
            Action::SaveAs => self.saving.save_as(&self.work),
            Action::Drafts => self.drafts = DraftOffer::on_request(),
            Action::Undo => self.work.editor.undo(),
            Action::Redo => self.work.editor.redo(),
            Action::Generate => self.layout = Some(self.generator.start()),
            Action::OpenLoops => {
                let level = self.work.level().clone();
                self.layout = Some(Job::spawn("Opening loops", |_| Ok(with_loops(level))));
            }
            Action::Play => {
                self.work.keep_draft(app);
                return Transition::push(Play::trial(self.work.level().clone()));
            }
            Action::Menu => {
                self.work.keep_draft(app);
                return Transition::push(Menu::over_editor(self.work.level().clone()));
            }
        }
        Transition::Stay
    }
}

impl Screen for EditorScreen {
    fn show(&mut self, app: &mut App) -> Transition {
        let revision = self.work.editor.revision();
        self.dialogs(app);
        let mut action = self.read_keys(app);
        match widgets::key_bar(app, HINTS, PINNED) {
            Some("Enter") => action = Some(Action::Play),
            Some("Esc") => action = Some(Action::Menu),
            Some(_) => self.help.is_open = true,
            None => {}
        }
        action = self.top_bar(app).or(action);
        if !self.saving.is_running() {
            self.work.follow_file(app, &mut self.opener);
        }
        action = self.side_panel(app).or(action);
        self.problems.update(app, &self.work.editor);
        action = self.problems.bar(app, &mut self.view.camera).or(action);
        self.view
            .show(app, &mut self.work.editor, &mut self.pen, &self.problems);

        // A stroke, the drag of a slider and the typing of a name are each one step.
        if !app.egui.input(|input| input.pointer.any_down()) && !app.egui.wants_keyboard_input() {
            self.work.editor.commit();
        }
        self.work.tend_draft(app);
        if self.work.editor.revision() != revision {
            app.egui.request_repaint();
        }
        action.map_or(Transition::Stay, |action| self.act(app, action))
    }

    fn closing(&mut self, app: &mut App) -> anyhow::Result<()> {
        self.leave(app);
        Ok(())
    }
}
