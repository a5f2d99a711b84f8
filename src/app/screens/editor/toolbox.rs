//! The tools, and what the mouse does with each.

use super::selection::Selection;
use crate::app::input::Key;
use crate::app::view::board::{StrokeEvent, cell_at};
use crate::editor::{Editor, Revision, Shape, Thing};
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
    Select,
}

/// Each tool with its key and its name.
pub const TOOLS: [(Tool, Key, &str); 11] = [
    (Tool::Brush, Key::B, "brush"),
    (Tool::Line, Key::L, "line"),
    (Tool::Rectangle, Key::R, "rectangle"),
    (Tool::Fill, Key::F, "fill"),
    (Tool::Eraser, Key::D, "erase"),
    (Tool::Select, Key::S, "select"),
    (Tool::Player, Key::P, "player"),
    (Tool::Goal, Key::X, "goal"),
    (Tool::Pickup, Key::C, "pickup"),
    (Tool::Enemy, Key::E, "enemy"),
    (Tool::Move, Key::V, "move"),
];

pub const WIDEST: u16 = 64;

/// The mouse button is down.
#[derive(Clone, Copy)]
struct ToolStroke {
    from: Cell,
    to: Cell,
    tool: Tool,
    tile: Tile,
    /// The level before it.
    before: Revision,
}

pub struct Toolbox {
    pub tool: Tool,
    pub tile: Tile,
    pub width: u16,
    /// Whether rectangles are filled.
    pub solid: bool,
    /// The settings of the next enemy placed.
    pub enemy: EnemySpawn,
    /// The cell of the thing that was last placed or picked up.
    pub selected: Option<Cell>,
    pub selection: Selection,
    stroke: Option<ToolStroke>,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self {
            tool: Tool::Brush,
            tile: Tile::WALL,
            width: 1,
            solid: false,
            enemy: EnemySpawn::new(EnemyKind::AStar, Cell::default()),
            selected: None,
            selection: Selection::default(),
            stroke: None,
        }
    }
}

impl Tool {
    /// Whether it paints with the chosen ground.
    pub fn paints(self) -> bool {
        matches!(
            self,
            Self::Brush | Self::Line | Self::Rectangle | Self::Fill
        )
    }
}

impl Toolbox {
    pub fn take(&mut self, tool: Tool) {
        self.tool = tool;
        self.selected.take_if(|_| tool != Tool::Move);
        if tool != Tool::Select {
            self.selection.drop_area();
        }
    }

    /// Chooses what to paint, and a tool that paints.
    pub fn take_ground(&mut self, tile: Tile) {
        self.tile = tile;
        if !self.tool.paints() {
            self.take(Tool::Brush);
        }
    }

    /// The place of the selected enemy among the level's.
    pub fn selected_enemy(&self, editor: &Editor) -> Option<usize> {
        editor.enemy_at(self.selected?)
    }

    /// Gives these settings to the selected enemy, and to the next.
    pub fn set_enemy(&mut self, enemy: EnemySpawn, editor: &mut Editor) {
        if let Some(place) = self.selected_enemy(editor) {
            editor.edit().enemies[place] = enemy.clone();
        }
        self.enemy = enemy;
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
            Some(ToolStroke {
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

    /// Lets the left button act.
    pub fn follow(
        &mut self,
        event: StrokeEvent,
        editor: &mut Editor,
    ) -> Result<(), TooManyEnemies> {
        let grid = &editor.level().grid;
        match (event, &mut self.stroke) {
            (StrokeEvent::Press { at, shift }, _) => {
                let cell = cell_at(grid, at);
                self.press(cell, shift, editor);
                self.drag(cell, cell, editor)
            }
            (StrokeEvent::Move(at), Some(stroke)) if cell_at(grid, at) != stroke.to => {
                let to = cell_at(grid, at);
                let from = std::mem::replace(&mut stroke.to, to);
                self.drag(from, to, editor)
            }
            (StrokeEvent::Release, Some(_)) => {
                self.release(editor);
                Ok(())
            }
            (StrokeEvent::Cancel, Some(stroke)) => {
                editor.commit();
                if editor.revision() != stroke.before {
                    editor.undo();
                }
                self.lift();
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn press(&mut self, cell: Cell, shift: bool, editor: &mut Editor) {
        let tile = if shift { Tile::FLOOR } else { self.tile };
        let (mut tool, before) = (self.tool, editor.revision());
        if let Some(index) = editor.enemy_at(cell).filter(|_| tool == Tool::Enemy) {
            (self.enemy, tool) = (editor.level().enemies[index].clone(), Tool::Move);
        }
        match tool {
            Tool::Fill => editor.fill(cell, tile),
            Tool::Select => self.selection.press(cell, editor),
            Tool::Move => self.selected = editor.thing_at(cell).map(|_| cell),
            _ => {}
        }
        self.stroke = Some(ToolStroke {
            from: cell,
            to: cell,
            tool,
            tile,
            before,
        });
    }

    /// Works on the cells that the mouse has passed.
    fn drag(&mut self, from: Cell, to: Cell, editor: &mut Editor) -> Result<(), TooManyEnemies> {
        let Some(stroke @ ToolStroke { tool, tile, .. }) = self.stroke else {
            return Ok(());
        };
        match (tool, self.thing(tool)) {
            (Tool::Brush, _) => editor.paint(&[self.shape(tool, from, to)], tile),
            (Tool::Eraser, _) => editor.erase(&[self.shape(tool, from, to)]),
            (Tool::Select, _) => self.selection.drag(stroke.from, to, editor),
            (Tool::Enemy, Some(enemy)) if from == to => {
                editor.place(&enemy, to)?;
                self.selected = Some(to);
            }
            (Tool::Pickup | Tool::Enemy, Some(thing)) => {
                self.selected = editor.strew(&thing, from.line_to(to))?.or(self.selected);
            }
            // Once it is placed, the rest of the stroke carries it.
            (_, Some(thing)) => {
                let tool = Tool::Move;
                (self.stroke, self.selected) = (Some(ToolStroke { tool, ..stroke }), None);
                editor.place(&thing, to)?;
                self.selected = Some(to);
            }
            (Tool::Move, _) if self.selected.is_some_and(|held| editor.shift(held, to)) => {
                self.selected = Some(to);
            }
            _ => {}
        }
        Ok(())
    }

    fn release(&mut self, editor: &mut Editor) {
        if let Some(ToolStroke {
            from,
            to,
            tool,
            tile,
            ..
        }) = self.stroke.take()
            && matches!(tool, Tool::Line | Tool::Rectangle)
        {
            editor.paint(&[self.shape(tool, from, to)], tile);
        }
        editor.commit();
    }
}
