//! Bytes to a [`Level`] and back, a file per format. Nothing here touches the disk: the
//! files that a map refers to come through [`SideFiles`].
//!
//! A format only finds symbols on a grid, or names in a map editor's file. A legend gives those
//! their [`Role`]s.

mod built_in;
mod canvas;
mod detect;
mod drawn;
mod error;
mod export;
mod json;
mod ldtk;
mod legend;
mod moving_ai;
mod names;
pub mod native;
mod note;
mod picture;
pub(crate) mod request;
mod rows;
mod scenario;
mod sheet;
mod spawns;
pub(crate) mod text;
mod tiled;

use std::io;
use std::path::PathBuf;

pub use built_in::{BuiltIn, PuzzleFacts};
pub use detect::read;
#[cfg(feature = "cli")]
pub(crate) use error::listed;
pub use error::{Position, ReadError};
pub use export::{Export, Target, UnknownTarget, export};
pub use legend::{Assignment, LegendEntry, Role, UnknownRole};
pub use note::{Note, Remedy};
pub use scenario::{Scenario, ScenarioQuery};

use crate::level::Level;
use crate::named::named_enum;

/// The most bytes in one file.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

named_enum! {
    /// A kind of map file.
    pub enum Format as "map format" {
        /// Our own TOML level.
        Level = "level",
        /// A grid of characters.
        Text = "text",
        /// A Berkeley Pac-Man layout.
        Lay = "lay",
        /// A Moving AI benchmark map.
        MovingAi = "movingai",
        /// A grid of numbers.
        Numeric = "numeric",
        /// A JSON array of rows.
        Json = "json",
        /// The body of a `/pathfind` request.
        Request = "request",
        /// A picture, or a robot's map.
        Picture = "picture",
        /// A map from the Tiled editor.
        Tiled = "tiled",
        /// A project or level from the LDtk editor.
        Ldtk = "ldtk",
    }
}

impl Format {
    /// Whether the format says what each symbol is, so that no [`Assignment`] changes that.
    pub fn has_fixed_legend(self) -> bool {
        matches!(self, Self::Level | Self::Request)
    }

    /// What a person calls it.
    pub fn description(self) -> &'static str {
        match self {
            Self::Level => "astar-chase level",
            Self::Text => "character grid",
            Self::Lay => "Pac-Man layout",
            Self::MovingAi => "Moving AI map",
            Self::Numeric => "numeric grid",
            Self::Json => "JSON array of rows",
            Self::Request => "/pathfind request",
            Self::Picture => "picture",
            Self::Tiled => "Tiled map",
            Self::Ldtk => "LDtk level",
        }
    }
}

/// The choices that some files leave open.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// The Tiled or LDtk layers that are the walls, united; empty for the default ones.
    pub layers: Vec<String>,
    /// The level of a file that has several, by name or by its number from 0; `None` for the first.
    pub level: Option<String>,
    /// How the pixels of a picture become cells.
    pub scale: PixelScale,
    /// The roles that win over those that would be inferred.
    pub legend: Vec<Assignment>,
}

/// How the pixels of a picture become cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PixelScale {
    /// A cell for each pixel.
    #[default]
    Exact,
    /// A cell for each square of this many pixels a side.
    Pixels(std::num::NonZeroU16),
    /// The cells that the drawing shows, however thick its walls are.
    Auto,
}

impl std::str::FromStr for PixelScale {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("auto") {
            return Ok(Self::Auto);
        }
        let pixels = text.parse().map(Self::Pixels);
        pixels.map_err(|_| "give the pixels along one side of a cell, such as 8, or auto")
    }
}

impl std::fmt::Display for PixelScale {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Exact => f.write_str("1"),
            Self::Pixels(pixels) => pixels.fmt(f),
            Self::Auto => f.write_str("auto"),
        }
    }
}

/// A layer or level that a file offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The name by which [`ReadOptions`] asks for it.
    pub name: String,
    /// Whether it went into the level that was read.
    pub chosen: bool,
}

impl Choice {
    /// A choice for each of `names`, of which the one at the index `chosen` was read.
    fn among(names: Vec<String>, chosen: usize) -> Vec<Self> {
        let choice = |(index, name)| Self {
            name,
            chosen: index == chosen,
        };
        names.into_iter().enumerate().map(choice).collect()
    }
}

/// A level, and how its file was understood.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// What the file gives.
    pub level: Level,
    /// The kind of file.
    pub format: Format,
    /// Every guess, and whatever was left out.
    pub notes: Vec<Note>,
    /// Each symbol or name in the file, with its role.
    pub legend: Vec<LegendEntry>,
    /// The layers that could be the walls.
    pub layers: Vec<Choice>,
    /// The levels in the file, if it can hold several.
    pub levels: Vec<Choice>,
    /// The files that it came from, the map's own first; none for a built-in level.
    pub files: Vec<PathBuf>,
    /// The very text that was parsed, if it is in our own format.
    pub wording: Option<native::Wording>,
}

impl Loaded {
    /// Whether another reading is about as likely, so that a person should have a look.
    pub fn has_doubts(&self) -> bool {
        self.notes.iter().any(|note| note.is_doubt)
    }

    /// `level`, read as `format` with nothing to remark.
    pub fn new(level: Level, format: Format) -> Self {
        Self {
            level,
            format,
            notes: Vec::new(),
            legend: Vec::new(),
            layers: Vec::new(),
            levels: Vec::new(),
            files: Vec::new(),
            wording: None,
        }
    }
}

/// Gives the bytes of a file that a map refers to, by its path relative to the map.
pub type SideFiles<'a> = dyn FnMut(&str) -> io::Result<Vec<u8>> + 'a;
