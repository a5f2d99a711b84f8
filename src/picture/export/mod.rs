//! Searches as files: a figure, an animation, a table or a trace. None needs a display.

mod animation;
mod board_pen;
mod figure;
mod posthoc;
mod raster;
mod steps;
mod surface;
mod svg;

use std::io::{self, Write};

use self::figure::FigureLayout;
use self::raster::Raster;
use self::svg::Svg;
use super::Scene;
use crate::lab::OnProgress;

/// The pixels for the boards of a figure. In a PNG, a grid too large for them gets a pixel a cell.
const STILL_ROOM: [f32; 2] = [1600.0, 1100.0];

/// How a figure is laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Paper {
    /// Its width in pixels, from [`Self::FEWEST_PIXELS`] to [`Self::MOST_PIXELS`]; by default
    /// one that suits the map.
    pub width: Option<u16>,
    /// Whether a still leaves the search out, for someone to fill in.
    pub is_blank: bool,
}

impl Paper {
    /// The least width.
    pub const FEWEST_PIXELS: u16 = 200;
    /// The greatest width, and the greatest height of a board.
    pub const MOST_PIXELS: u16 = 8192;
}

/// A kind of file that a search can be written as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Export {
    /// The scenes as they are, side by side.
    #[default]
    Png,
    /// The same as a vector figure.
    Svg,
    /// The scenes from beginning to end, side by side.
    Gif,
    /// Every step of the first scene's search.
    Posthoc,
    /// The same as a table, with the open list after each step.
    Steps,
}

impl Export {
    /// How its files' names end. Posthoc opens no trace that is named otherwise.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Png => ".png",
            Self::Svg => ".svg",
            Self::Gif => ".gif",
            Self::Posthoc => ".trace.json",
            Self::Steps => ".csv",
        }
    }

    /// Whether it draws its scenes, rather than lists the steps of the first.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Png | Self::Svg | Self::Gif)
    }

    /// What one of its files is, in a sentence.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Png => "a PNG picture",
            Self::Svg => "an SVG figure",
            Self::Gif => "a GIF animation",
            Self::Posthoc => "a Posthoc trace",
            Self::Steps => "a table of steps",
        }
    }

    /// Whether a file that begins with `head` is of this kind.
    pub fn recognises(self, head: &[u8]) -> bool {
        head.starts_with(match self {
            Self::Png => b"\x89PNG\r\n",
            Self::Svg => {
                return String::from_utf8_lossy(head).contains("<svg") && head.starts_with(b"<");
            }
            Self::Gif => b"GIF8",
            Self::Posthoc => posthoc::OPENING.as_bytes(),
            Self::Steps => steps::HEADER.as_bytes(),
        })
    }

    /// Writes `scenes`, which are of one grid.
    pub fn write(
        self,
        paper: Paper,
        out: &mut dyn Write,
        scenes: &[Scene],
        progress: OnProgress,
    ) -> io::Result<()> {
        let Some(first) = scenes.first() else {
            return Err(io::Error::other("there is no search to export"));
        };
        match self {
            Self::Png => {
                let layout = FigureLayout::new(scenes, paper, STILL_ROOM, 1.0);
                let mut raster = Raster::new(layout.size);
                layout.draw(&mut raster, scenes);
                progress(0.5)?;
                raster.write_png(out)
            }
            Self::Svg => {
                let layout = FigureLayout::new(scenes, paper, STILL_ROOM, 0.0);
                let mut svg = Svg::new(layout.size);
                layout.draw(&mut svg, scenes);
                progress(0.5)?;
                svg.write(out)
            }
            Self::Gif => animation::write(out, scenes, paper, progress),
            Self::Posthoc => posthoc::write(out, first.run, first.ink.palette, progress),
            Self::Steps => steps::write(out, first.run, progress),
        }
    }
}
