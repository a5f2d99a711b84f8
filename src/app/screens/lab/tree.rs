//! The search tree beside the board. Pointing at a node marks its cell, and the other way round.

use std::cell::{Cell as Mutable, RefCell};
use std::collections::BTreeSet;
use std::sync::{Arc, Weak};

use egui::{Pos2, Rect, Response, Sense, StrokeKind, Ui, Vec2, vec2};

use super::Action;
use crate::app::screen::Frame;
use crate::app::widgets::letters;
use crate::grid::{Cell, Grid};
use crate::lab::{CellState, Run, SearchTree, TreeNode, grouped};
use crate::picture::{LETTER_WIDTH, Rgba, Ruler, Scene};

/// The most room that a leaf and a level get, in points.
const LARGEST_SLOT: Vec2 = vec2(64.0, 48.0);
const CAPTION: f32 = 26.0;

#[derive(Default)]
pub struct TreeView {
    /// The tree, and the run that it is of.
    laid_out: RefCell<(Weak<Run>, SearchTree)>,
    /// How often the wheel has doubled the view's size.
    doublings: Mutable<f32>,
    /// How far the view is from the tree's top left corner, in leaves and levels.
    scrolled: Mutable<Vec2>,
}

impl TreeView {
    pub fn fit(&self) {
        self.doublings.set(0.0);
    }

    /// Draws the tree of `scene`, which is of `run`, and returns the cell of the node under the mouse.
    pub fn show(
        &self,
        ui: &mut Ui,
        frame: &Frame<Action>,
        rect: Rect,
        (run, scene): (&Arc<Run>, &Scene),
        pointed: Option<Cell>,
    ) -> Option<Cell> {
        let mut laid_out = self.laid_out.borrow_mut();
        if laid_out.0.as_ptr() != Arc::as_ptr(run) {
            *laid_out = (Arc::downgrade(run), SearchTree::new(&run.timeline));
        }
        let (tree, palette) = (&laid_out.1, frame.palette);
        let (top, rect) = rect
            .shrink(8.0)
            .split_top_bottom_at_y(rect.top() + 8.0 + CAPTION);
        let caption = match tree.nodes.len() {
            SearchTree::MOST_NODES => format!(
                "Tree: the first {} nodes",
                grouped(SearchTree::MOST_NODES as u64)
            ),
            _ => "Search tree".to_owned(),
        };
        letters(&ui.painter_at(top), 14.0, palette.dim).centred(top.center(), caption);
        let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        let (origin, slot) = self.view(&response, tree);
        let place = |node: &TreeNode| origin + vec2(node.across, node.depth as f32 + 0.5) * slot;

        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 6, palette.floor);
        let nodes = Vec::from_iter(tree.at(&run.timeline, scene.now()));
        let route = route(&nodes, scene);
        for (index, (node, state)) in nodes.iter().enumerate() {
            let stroke = match (route.contains(&index), state) {
                (true, _) => (2.5, scene.ink.colour),
                (false, Some(_)) => (1.0, palette.dim.faded(0.7)),
                (false, None) => (1.0, palette.dim.faded(0.25)),
            };
            if let Some(parent) = node.parent {
                painter.line_segment([place(nodes[parent].0), place(node)], stroke);
            }
        }
        let (labels, size) = NodeLabels::fitting(&run.problem.grid, slot);
        let fill_of = scene.fills(f32::INFINITY);
        for (node, state) in nodes
            .iter()
            .filter(|(node, _)| rect.expand(40.0).contains(place(node)))
        {
            let (shape, cell) = (Rect::from_center_size(place(node), size), node.visit.cell);
            let (fill, rim) = match state {
                Some(CellState::Open(side)) => (palette.floor, palette.frontier(*side)),
                Some(_) => (fill_of(cell).over(palette.raised), palette.border),
                None => (palette.floor, palette.border),
            };
            painter.rect(shape, 2, fill, (1.0, rim), StrokeKind::Inside);
            if let Some(labels) = labels {
                let ink = state.map_or(palette.dim.faded(0.6), |_| palette.text);
                labels.write(&painter, shape.center(), cell, ink);
            }
            if pointed == Some(cell) {
                painter.rect_stroke(
                    shape.expand(3.0),
                    3,
                    (2.5, palette.player),
                    StrokeKind::Middle,
                );
            }
        }

        let pointer = response.hover_pos()?;
        let distance = |node: &&TreeNode| place(node).distance(pointer);
        let nearest = nodes
            .iter()
            .map(|(node, _)| *node)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let cell = nearest
            .filter(|node| distance(node) <= size.x / 2.0 + 6.0)?
            .visit
            .cell;
        if response.clicked() {
            frame.send(Action::Pick(cell));
        }
        response.on_hover_text_at_pointer(run.facts(cell, scene.now()));
        Some(cell)
    }

    /// Takes the mouse's zooming and panning. Returns where the tree's top left corner is, and the
    /// room of a leaf and a level.
    fn view(&self, response: &Response, tree: &SearchTree) -> (Pos2, Vec2) {
        let (room, extent) = (
            response.rect.shrink(6.0),
            vec2(tree.width as f32, tree.height as f32).max(Vec2::splat(1.0)),
        );
        let fitted = (room.size() / extent)
            .min(LARGEST_SLOT)
            .max(Vec2::splat(1e-3));
        let slot_at = |doublings: f32| (fitted * doublings.exp2()).min(LARGEST_SLOT);
        let (before, mut scrolled) = (slot_at(self.doublings.get()), self.scrolled.get());
        if let Some(pointer) = response.hover_pos() {
            let wheel = response.ctx.input(|input| input.raw_scroll_delta.y);
            let most = (LARGEST_SLOT / fitted).max_elem().log2();
            self.doublings
                .set((self.doublings.get() + wheel * 0.007).clamp(0.0, most));
            scrolled += (pointer - room.min) / before
                - (pointer - room.min) / slot_at(self.doublings.get());
        }
        let slot = slot_at(self.doublings.get());
        let spare = extent - room.size() / slot;
        // A tree that fits is centred, and hangs from the top.
        let least = vec2(spare.x.min(0.0) / 2.0, 0.0);
        let scrolled = (scrolled - response.drag_delta() / slot)
            .min(spare)
            .max(least);
        self.scrolled.set(scrolled);
        (room.min - scrolled * slot, slot)
    }
}

/// How nodes name their cells.
#[derive(Clone, Copy)]
struct NodeLabels {
    size: f32,
    /// Whether the row stands above the column, as it does in a narrow slot.
    is_stacked: bool,
}

impl NodeLabels {
    /// The labels for `grid` that can be read in `slot`, if any, and the size of a node.
    fn fitting(grid: &Grid, slot: Vec2) -> (Option<Self>, Vec2) {
        let [rows, cols] = [grid.rows(), grid.cols()].map(|count| Ruler { size: 1.0 }.width(count));
        let shapes = [
            (false, vec2(rows + LETTER_WIDTH + cols, 1.0)),
            (true, vec2(rows.max(cols), 2.0)),
        ];
        let fitted = shapes.into_iter().find_map(|(is_stacked, letters)| {
            let size = ((slot - vec2(5.0, 8.0)) / letters)
                .min_elem()
                .floor()
                .min(14.0);
            (size >= 9.0).then(|| {
                (
                    Some(Self { size, is_stacked }),
                    letters * size + vec2(4.0, 5.0),
                )
            })
        });
        fitted.unwrap_or((None, Vec2::splat((slot.min_elem() * 0.75).clamp(3.0, 10.0))))
    }

    fn write(self, painter: &egui::Painter, at: Pos2, Cell { row, col }: Cell, ink: Rgba) {
        let (letters, half) = (letters(painter, self.size, ink), vec2(0.0, self.size / 2.0));
        if self.is_stacked {
            letters.centred(at - half, row);
            letters.centred(at + half, col);
        } else {
            letters.centred(at, format_args!("{row},{col}"));
        }
    }
}

/// The places in `nodes` of the cell just popped and of its ancestors.
fn route(nodes: &[(&TreeNode, Option<CellState>)], scene: &Scene) -> BTreeSet<usize> {
    let popped = scene.run.timeline.current(scene.moment);
    let is_popped = |node: &TreeNode| {
        popped.is_some_and(|it| (it.cell, it.side) == (node.visit.cell, node.visit.side))
    };
    let last = nodes
        .iter()
        .position(|(node, state)| state.is_some() && is_popped(node));
    std::iter::successors(last, |&index| nodes[index].0.parent).collect()
}
