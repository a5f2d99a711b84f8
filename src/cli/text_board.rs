//! A search drawn in characters.

use std::io::{self, Write};

use console::{Style, Term};

use crate::grid::Cell;
use crate::lab::SearchProblem;
use crate::search::{Observer, Path, Visit};

/// What a cell shows. A later one covers an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Ground,
    Open,
    Closed,
    Path,
    Avoided,
    Start,
    Goal,
}

const LEGEND: [(Mark, &str); 6] = [
    (Mark::Start, "start"),
    (Mark::Goal, "goal"),
    (Mark::Path, "path"),
    (Mark::Closed, "closed"),
    (Mark::Open, "open"),
    (Mark::Avoided, "avoided"),
];

impl Mark {
    fn symbol(self) -> Option<char> {
        match self {
            Self::Ground => None,
            Self::Open => Some('o'),
            Self::Closed => Some('x'),
            Self::Avoided => Some('!'),
            Self::Path => Some('*'),
            Self::Start => Some('S'),
            Self::Goal => Some('G'),
        }
    }

    fn style(self) -> Style {
        match self {
            Self::Ground => Style::new(),
            Self::Open => Style::new().cyan(),
            Self::Avoided => Style::new().red(),
            Self::Closed => Style::new().blue(),
            Self::Path | Self::Start | Self::Goal => Style::new().yellow().bold(),
        }
    }
}

/// A map on which a search leaves its marks. In a terminal that is too narrow, it is shrunk.
pub struct TextBoard<'a> {
    problem: &'a SearchProblem,
    /// The rows and the columns that one character stands for.
    scale: usize,
    cols: usize,
    marks: Vec<Mark>,
}

impl Observer for TextBoard<'_> {
    fn opened(&mut self, visit: &Visit) {
        self.put(visit.cell, Mark::Open);
    }

    fn expanded(&mut self, visit: &Visit) {
        self.put(visit.cell, Mark::Closed);
    }
}

impl<'a> TextBoard<'a> {
    pub fn new(problem: &'a SearchProblem) -> Self {
        let grid = &problem.grid;
        let terminal = Term::stdout().size_checked();
        let width = terminal.map_or(usize::MAX, |(_, cols)| cols.max(1).into());
        let scale = grid.cols().div_ceil(width);
        let cols = grid.cols().div_ceil(scale);
        Self {
            problem,
            scale,
            cols,
            marks: vec![Mark::Ground; cols * grid.rows().div_ceil(scale)],
        }
    }

    fn put(&mut self, cell: Cell, mark: Mark) {
        let [row, col] = [cell.row, cell.col].map(|index| usize::from(index) / self.scale);
        let shown = &mut self.marks[row * self.cols + col];
        *shown = mark.max(*shown);
    }

    /// Draws the map, the search with its `path`, and a legend.
    pub fn draw(mut self, out: &mut impl Write, path: Option<&Path>) -> io::Result<()> {
        let (problem, scale) = (self.problem, self.scale);
        let (grid, avoided) = (&problem.grid, &problem.options.avoid);
        let path = path.into_iter().flat_map(Path::cells);
        path.for_each(|cell| self.put(cell, Mark::Path));
        (avoided.iter()).for_each(|&cell| self.put(cell, Mark::Avoided));
        self.put(problem.start, Mark::Start);
        problem.goals().for_each(|goal| self.put(goal, Mark::Goal));

        let rows = grid.tiles().chunks(grid.cols()).step_by(scale);
        for (marks, tiles) in self.marks.chunks(self.cols).zip(rows) {
            let mut tiles = tiles.iter().step_by(scale);
            for run in marks.chunk_by(|a, b| a == b) {
                let cells = run.iter().zip(&mut tiles);
                let symbols = cells.map(|(mark, tile)| mark.symbol().unwrap_or(tile.mark()));
                write!(
                    out,
                    "{}",
                    run[0].style().apply_to(String::from_iter(symbols))
                )?;
            }
            writeln!(out)?;
        }
        writeln!(out)?;
        for (mark, meaning) in LEGEND {
            if mark != Mark::Avoided || !avoided.is_empty() {
                let symbol = mark.style().apply_to(mark.symbol().unwrap_or_default());
                write!(out, "{symbol} {meaning}   ")?;
            }
        }
        writeln!(out, "# wall")?;
        if scale > 1 {
            writeln!(
                out,
                "each character is {scale}x{scale} cells; --png draws them all"
            )?;
        }
        Ok(())
    }
}
