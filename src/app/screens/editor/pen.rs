//! The tools, and what the mouse does with each.

use egui::{Event, PointerButton};

use crate::app::board::Canvas;
use crate::app::widgets::KeyHint;
use crate::app::{App, Input, Key};
use crate::editor::{Editor, Shape, Thing};
use crate::grid::{Cell, Tile};
use crate::level::{EnemyKind, EnemySpawn, TooManyEnemies};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Line,
    Rectangle,
    Fill,
    Eraser,
    Player,
    Goal,
    Pickup,
    Enemy,
    Move,
}

/// Each tool with its key and its name.
pub const TOOLS: [(Tool, Key, KeyHint); 10] = [
    (Tool::Brush, Key::B, ("B", "brush")),
    (Tool::Line, Key::L, ("L", "line")),
    (Tool::Rectangle, Key::R, ("R", "rectangle")),
    (Tool::Fill, Key::F, ("F", "fill")),
    (Tool::Eraser, Key::D, ("D", "erase")),
    (Tool::Player, Key::P, ("P", "player")),
    (Tool::Goal, Key::X, ("X", "goal")),
    (Tool::Pickup, Key::C, ("C", "pickup")),
    (Tool::Enemy, Key::E, ("E", "enemy")),
    (Tool::Move, Key::V, ("V", "move")),
];

/// The keys of a wall and of each cost.
const GROUND_KEYS: [Key; 10] = [
    Key::W,
    Key::Key1,
    Key::Key2,
    Key::Key3,
    Key::Key4,
    Key::Key5,
    Key::Key6,
    Key::Key7,
    Key::Key8,
    Key::Key9,
];

pub const WIDEST: u16 = 64;

/// The mouse button is down.
#[derive(Clone, Copy)]
struct Stroke {
    from: Cell,
    to: Cell,
    tool: Tool,
    tile: Tile,
}

pub struct Pen {
    pub tool: Tool,
    pub tile: Tile,
    pub width: u16,
    /// Whether rectangles are filled.
    pub solid: bool,
    /// The settings of the next enemy placed.
    pub enemy: EnemySpawn,
    /// The cell of the thing that was last placed or picked up.
    pub selected: Option<Cell>,
    stroke: Option<Stroke>,
}

impl Default for Pen {
    fn default() -> Self {
        Self {
            tool: Tool::Brush,
            tile: Tile::WALL,
            width: 1,
            solid: false,
            enemy: EnemySpawn::new(EnemyKind::AStar, Cell::default()),
            selected: None,
            stroke: None,
        }
    }
}

impl Tool {
    /// Whether it paints with the pen's tile.
    pub fn paints(self) -> bool {
        matches!(
            self,
            Self::Brush | Self::Line | Self::Rectangle | Self::Fill
        )
    }
}

impl Pen {
    pub fn tool_keys() -> [KeyHint<'static>; 10] {
        TOOLS.map(|(.., hint)| hint)
    }

    pub fn take(&mut self, tool: Tool) {
        self.tool = tool;
        self.selected.take_if(|_| tool != Tool::Move);
    }

    /// Says whether a tool or a tile was chosen.
    pub fn read_keys(&mut self, input: &Input, editor: &mut Editor) -> bool {
        let wider = i16::from(input.typed(']')) - i16::from(input.typed('['));
        self.width = self.width.saturating_add_signed(wider).clamp(1, WIDEST);
        if (input.pressed(Key::Delete) || input.pressed(Key::Backspace))
            && let Some(cell) = self.selected.take()
        {
            editor.remove(cell);
        }
        if let Some(cost) = GROUND_KEYS.iter().position(|&key| input.pressed(key)) {
            self.tile = Tile::with_cost(cost as u8).unwrap_or(Tile::WALL);
            if !self.tool.paints() {
                self.take(Tool::Brush);
            }
            return true;
        }
        let chosen = TOOLS.iter().find(|&&(_, key, _)| input.pressed(key));
        chosen.inspect(|&&(tool, ..)| self.take(tool)).is_some()
    }

    /// Ends the stroke, and drops a shape that is still being dragged out.
    pub fn lift(&mut self) {
        self.stroke = None;
    }

    /// What the tool would place.
    pub fn thing(&self, tool: Tool) -> Option<Thing> {
        match tool {
            Tool::Player => Some(Thing::Player),
            Tool::Goal => Some(Thing::Goal),
            Tool::Pickup => Some(Thing::Pickup),
            Tool::Enemy => Some(Thing::Enemy(self.enemy.clone())),
            _ => None,
        }
    }

    /// The shape that is being dragged out, or else the one that a click at `hovered` would paint.
    pub fn preview(&self, hovered: Option<Cell>) -> Option<Shape> {
        match self.stroke {
            Some(Stroke {
                from,
                to,
                tool: tool @ (Tool::Line | Tool::Rectangle),
                ..
            }) => Some(self.shape(tool, from, to)),
            _ => hovered.map(|cell| self.shape(self.tool, cell, cell)),
        }
    }

    fn shape(&self, tool: Tool, from: Cell, to: Cell) -> Shape {
        let (width, solid) = (self.width, self.solid);
        match tool {
            Tool::Brush | Tool::Line | Tool::Eraser => Shape::Line { from, to, width },
            _ => Shape::Rectangle { from, to, solid },
        }
    }

    /// Follows each of this frame's mouse events, so that a slow frame loses no click or curve.
    pub fn draw(&mut self, app: &mut App, canvas: &Canvas, editor: &mut Editor) {
        let response = &canvas.response;
        let is_ours = response.hovered() || response.is_pointer_button_down_on();
        let mut trail = Vec::new();
        for event in app.egui.input(|input| input.events.clone()) {
            let (point, pressed) = match event {
                Event::PointerMoved(point) => (point, None),
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed,
                    ..
                } => (pos, Some(pressed)),
                _ => continue,
            };
            let cell = canvas.nearest_cell(point);
            let is_on_grid = canvas.grid_rect().intersect(response.rect).contains(point);
            if pressed == Some(true) && is_ours && is_on_grid {
                self.press(cell, app.input.shift(), editor);
                trail.push(cell);
            }
            let Some(stroke) = &mut self.stroke else {
                continue;
            };
            if cell != stroke.to {
                if trail.is_empty() {
                    trail.push(stroke.to);
                }
                stroke.to = cell;
                trail.push(cell);
            }
            if pressed == Some(false) {
                self.drag(app, &std::mem::take(&mut trail), editor);
                self.release(editor);
            }
        }
        self.drag(app, &trail, editor);
    }

    fn press(&mut self, cell: Cell, shift: bool, editor: &mut Editor) {
        let tile = if shift { Tile::FLOOR } else { self.tile };
        let mut tool = self.tool;
        if let Some(index) = editor.enemy_at(cell).filter(|_| tool == Tool::Enemy) {
            (self.enemy, tool) = (editor.level().enemies[index].clone(), Tool::Move);
        }
        match tool {
            Tool::Fill => editor.fill(cell, tile),
            Tool::Move => self.selected = editor.thing_at(cell).map(|_| cell),
            _ => {}
        }
        self.stroke = Some(Stroke {
            from: cell,
            to: cell,
            tool,
            tile,
        });
    }

    /// Works on the cells that the mouse has passed.
    fn drag(&mut self, app: &mut App, trail: &[Cell], editor: &mut Editor) {
        let (Some(Stroke { tool, tile, .. }), Some(&last)) = (self.stroke, trail.last()) else {
            return;
        };
        let ends = trail.iter().zip(trail[1..].iter().chain([&last]));
        let shapes: Vec<_> = ends
            .clone()
            .map(|(&from, &to)| self.shape(tool, from, to))
            .collect();
        match (tool, self.thing(tool)) {
            (Tool::Brush, _) => editor.paint(&shapes, tile),
            (Tool::Eraser, _) => editor.erase(&shapes),
            (Tool::Pickup, _) => {
                for cell in ends.flat_map(|(from, &to)| from.line_to(to)) {
                    if editor.level().grid.is_open(cell) && editor.thing_at(cell).is_none() {
                        self.place(app, &Thing::Pickup, cell, editor);
                    }
                }
            }
            // Once it is placed, the rest of the stroke carries it.
            (_, Some(thing)) => {
                self.place(app, &thing, trail[0], editor);
                self.stroke = self.stroke.map(|stroke| Stroke {
                    tool: Tool::Move,
                    ..stroke
                });
                self.drag(app, trail, editor);
            }
            (Tool::Move, _) if self.selected.is_some_and(|held| editor.shift(held, last)) => {
                self.selected = Some(last);
            }
            _ => {}
        }
    }

    fn place(&mut self, app: &mut App, thing: &Thing, cell: Cell, editor: &mut Editor) {
        let placed = editor.place(thing, cell);
        self.selected = placed.is_ok().then_some(cell);
        placed.unwrap_or_else(|error: TooManyEnemies| app.toasts.error(error));
    }

    fn release(&mut self, editor: &mut Editor) {
        if let Some(Stroke {
            from,
            to,
            tool,
            tile,
        }) = self.stroke.take()
            && matches!(tool, Tool::Line | Tool::Rectangle)
        {
            editor.paint(&[self.shape(tool, from, to)], tile);
        }
        editor.commit();
    }
}
