//! Bytes to a [`Level`] and back, a file per format. Nothing here touches the disk: the
//! files that a map refers to come through [`SideFiles`].

mod built_in;
mod characters;
mod error;
mod marks;
mod moving_ai;
pub mod native;
mod scenario;
pub(crate) mod text;

use std::io;
use std::path::{Path, PathBuf};

pub use built_in::BuiltIn;
pub use error::{Position, ReadError};
pub use scenario::{Query, Scenario};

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
    }
}

/// The choices that some files leave open.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// The Tiled or LDtk layers that are the walls, united; empty for the default ones.
    pub layers: Vec<String>,
    /// The LDtk level, by name or by its number from 0; `None` for the first.
    pub level: Option<String>,
    /// How the pixels of a picture become cells.
    pub scale: PixelScale,
}

/// How the pixels of a picture become cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PixelScale {
    /// A cell for each pixel.
    #[default]
    Exact,
    /// A cell for each square of this many pixels a side.
    Pixels(std::num::NonZeroU16),
    /// A cell for each band of like rows and columns, however thick the walls are drawn.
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

/// A layer or level that a file offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The name by which [`ReadOptions`] asks for it.
    pub name: String,
    /// Whether it went into the level that was read.
    pub chosen: bool,
}

/// A level, and how its file was understood.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// What the file gives.
    pub level: Level,
    /// The kind of file.
    pub format: Format,
    /// What its reader should know, a sentence each.
    pub notes: Vec<String>,
    /// The layers that could be the walls.
    pub layers: Vec<Choice>,
    /// The levels in the file, if it can hold several.
    pub levels: Vec<Choice>,
    /// The files that it came from, the map's own first; none for a built-in level.
    pub files: Vec<PathBuf>,
}

impl Loaded {
    /// `level`, read as `format` with nothing to remark.
    pub fn new(level: Level, format: Format) -> Self {
        Self {
            level,
            format,
            notes: Vec::new(),
            layers: Vec::new(),
            levels: Vec::new(),
            files: Vec::new(),
        }
    }
}

/// Gives the bytes of a file that a map refers to, by its path relative to the map.
pub type SideFiles<'a> = dyn FnMut(&str) -> io::Result<Vec<u8>> + 'a;

/// Reads a map of any format. The content tells the format; `name` only settles a doubt.
pub fn read(
    bytes: &[u8],
    name: &Path,
    _options: &ReadOptions,
    _side_files: &mut SideFiles,
) -> Result<Loaded, ReadError> {
    let extension = name.extension().unwrap_or_default().to_ascii_lowercase();
    let text = text::decode(bytes)?;
    if extension == "toml" || native::is_level(&text) {
        Ok(Loaded::new(native::read(&text)?, Format::Level))
    } else if moving_ai::is_map(&text) {
        Ok(Loaded::new(moving_ai::read(&text)?, Format::MovingAi))
    } else {
        characters::read(&text, extension == "lay")
    }
}
