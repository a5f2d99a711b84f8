//! The dialog that writes the lab's searches to a file.

use std::path::PathBuf;

use egui::RichText;

use super::LabScreen;
use crate::app::input::{Key, Table};
use crate::app::names::slug;
use crate::app::platform::storage;
use crate::app::platform::task::Task;
use crate::app::screen::{Cx, Frame, Screen};
use crate::app::{App, widgets};
use crate::lab::Lane;
use crate::picture::{Export, Look, Paper, Scene};

const KINDS: [(Export, &str, &str); 5] = [
    (Export::Png, "PNG", "The moment on show, as a picture."),
    (Export::Svg, "SVG", "The same as a vector figure."),
    (
        Export::Gif,
        "GIF",
        "The search from beginning to end, as an animation.",
    ),
    (
        Export::Posthoc,
        "Posthoc",
        "Every step, as a search trace; in a race, of the search in the side panel.",
    ),
    (
        Export::Steps,
        "Steps",
        "The same as a table, which is the answer key to a worksheet.",
    ),
];

#[derive(Clone, PartialEq)]
pub enum Action {
    /// A place in [`KINDS`].
    Kind(usize),
    Name(String),
    Paper(Paper),
    Save,
    Replace,
}

pub struct ExportDialog {
    lanes: Vec<Lane>,
    /// The lane in the side panel.
    chosen: usize,
    moment: usize,
    part: Option<usize>,
    look: Look,
    paper: Paper,
    kind: usize,
    /// The file's path, as it is being typed.
    name: String,
    error: Option<String>,
}

impl ExportDialog {
    pub fn new(screen: &LabScreen) -> Self {
        Self {
            lanes: screen.lab.lanes().to_vec(),
            chosen: screen.lane,
            moment: screen.lab.playhead.moment(),
            part: screen.lab.playhead.part(),
            look: screen.look(),
            paper: Paper::default(),
            kind: 0,
            name: unused_stem(screen) + KINDS[0].0.suffix(),
            error: None,
        }
    }

    fn stem(&self) -> &str {
        (self.name.trim()).trim_end_matches(KINDS[self.kind].0.suffix())
    }

    /// The file, and whether it exists.
    fn target(&self) -> (PathBuf, bool) {
        storage::locate(&format!("{}{}", self.stem(), KINDS[self.kind].0.suffix()))
    }

    fn write(&self, cx: &mut Cx<Self>) {
        let (kind, path, palette) = (KINDS[self.kind].0, self.target().0, cx.app.palette());
        let (lanes, chosen, moment, look) =
            (self.lanes.clone(), self.chosen, self.moment, self.look);
        let (part, paper) = (self.part, self.paper);
        let task = Task::new(format!("Writing {}", path.display()), move |meter| {
            let lanes = lanes.iter().enumerate();
            let lanes = lanes.filter(|&(lane, _)| kind.is_picture() || lane == chosen);
            let scene = |lane: (usize, _)| {
                Some(
                    Scene::of(lane, moment, look, palette)?
                        .at(moment, part.filter(|_| lane.0 == chosen)),
                )
            };
            let scenes = Vec::from_iter(lanes.filter_map(scene));
            let report = &mut |share| meter.report(share);
            storage::write_file(&path, |out| kind.write(paper, out, &scenes, report)).map(|()| path)
        });
        cx.wait(task, |dialog, written, cx| match written {
            Ok(path) => {
                cx.app.toasts.info(format_args!("Saved {}", path.display()));
                cx.back();
            }
            Err(error) => dialog.error = Some(error.to_string()),
        });
    }
}

fn paper_form(ui: &mut egui::Ui, paper: &mut Paper, kind: Export) {
    ui.horizontal(|ui| {
        let mut has_width = paper.width.is_some();
        ui.checkbox(&mut has_width, "Width");
        paper.width = has_width.then(|| paper.width.unwrap_or(1600));
        if let Some(width) = &mut paper.width {
            let field =
                egui::DragValue::new(width).range(Paper::FEWEST_PIXELS..=Paper::MOST_PIXELS);
            ui.add(field.speed(5).suffix(" px"));
        }
        if kind != Export::Gif {
            ui.checkbox(&mut paper.is_blank, "Blank worksheet");
        }
    });
}

/// A name that tells the map and the methods, and that no export here has yet.
fn unused_stem(screen: &LabScreen) -> String {
    let methods = screen.lab.setup.methods();
    let mut words = vec![slug(&screen.name)];
    words.extend(methods.map(|method| method.settings.algorithm.to_string()));
    words.dedup();
    let stem = words.join("-");
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    let is_taken =
        |stem: &str, kind: Export| storage::locate(&format!("{stem}{}", kind.suffix())).1;
    let is_free = |stem: &String| KINDS.iter().all(|kind| !is_taken(stem, kind.0));
    let free = [stem.clone()].into_iter().chain(numbered).find(is_free);
    free.unwrap_or_default()
}

impl Screen for ExportDialog {
    type Action = Action;
    const IS_DIALOG: bool = true;

    fn bindings(&self, _: &App, keys: &mut Table<Action>) {
        let (exists, is_named) = (self.target().1, !self.stem().is_empty());
        let next = Action::Kind((self.kind + 1) % KINDS.len());
        keys.key(Key::Enter, "save", Action::Save)
            .while_typing()
            .when(is_named && !exists);
        keys.key(Key::R, "replace it", Action::Replace).when(exists);
        keys.key(Key::Tab, "next kind", next.clone());
        keys.pin([Action::Save, Action::Replace, next]);
    }

    fn update(&mut self, action: Action, cx: &mut Cx<Self>) {
        self.error = None;
        match action {
            Action::Kind(kind) => {
                self.name = format!("{}{}", self.stem(), KINDS[kind].0.suffix());
                self.kind = kind;
            }
            Action::Name(name) => self.name = name,
            Action::Paper(paper) => self.paper = paper,
            Action::Save | Action::Replace => self.write(cx),
        }
    }

    fn draw(&self, frame: &Frame<Action>) {
        let (palette, (path, exists)) = (frame.palette, self.target());
        frame.dialog("Export", 460.0, |ui| {
            ui.horizontal(|ui| {
                for (kind, (_, name, _)) in KINDS.into_iter().enumerate() {
                    frame.option(ui, name, kind == self.kind, Action::Kind(kind));
                }
            });
            widgets::dim(ui, KINDS[self.kind].2);
            let kind = KINDS[self.kind].0;
            if kind.is_picture() {
                frame.edit(&self.paper, Action::Paper, |paper| {
                    paper_form(ui, paper, kind)
                });
            }
            frame.edit(&self.name, Action::Name, |name| {
                ui.add(egui::TextEdit::singleline(name).desired_width(f32::INFINITY));
            });
            ui.small(path.display().to_string());
            if let Some(error) = &self.error {
                ui.label(RichText::new(error).color(palette.danger));
            } else if exists {
                ui.label(RichText::new("A file of this name exists.").color(palette.gold));
            }
        });
    }
}
