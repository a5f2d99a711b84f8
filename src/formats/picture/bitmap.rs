//! A picture's pixels as a few colours.

use std::fmt;
use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::formats::sheet::{Alphabet, SymbolId, counts};
use crate::formats::{PixelScale, ReadError, Remedy};
use crate::grid::Grid;

/// The most pixels along a side of a picture that is to be reduced.
const MAX_PIXELS: usize = 2 * Grid::MAX_SIDE;
/// A picture with more colours is a scan or has soft edges, and its colours are grouped.
const MOST_COLOURS: usize = 16;

/// Red, green and blue, or none where a picture is transparent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Colour(pub Option<[u8; 3]>);

/// The colours of the two marks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hue {
    Green,
    Red,
}

impl Colour {
    pub const fn grey(level: u8) -> Self {
        Self(Some([level; 3]))
    }

    /// Reads `#rrggbb`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6)?;
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some(Self(Some([red, green, blue])))
    }

    pub fn lightness(self) -> u8 {
        let [red, green, blue] = self.0.unwrap_or([u8::MAX; 3]).map(u16::from);
        ((77 * red + 150 * green + 29 * blue) >> 8) as u8
    }

    pub fn is_vivid(self) -> bool {
        let [red, green, blue] = self.0.unwrap_or_default();
        red.max(green).max(blue) - red.min(green).min(blue) >= 90
    }

    pub fn hue(self) -> Option<Hue> {
        let [red, green, blue] = self.0?.map(i16::from);
        // The other two are about equal, or it would be yellow, cyan or magenta.
        let leads = |own: i16, others: [i16; 2]| {
            let lead = own - others[0].max(others[1]);
            lead >= 36 && 4 * lead > 3 * (others[0] - others[1]).abs()
        };
        leads(green, [red, blue])
            .then_some(Hue::Green)
            .or(leads(red, [green, blue]).then_some(Hue::Red))
    }

    fn is_near(self, other: Self) -> bool {
        let both = self.0.zip(other.0);
        both.is_some_and(|(own, other)| {
            (0..3).all(|channel| own[channel].abs_diff(other[channel]) <= 40)
        })
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some([red, green, blue]) => write!(f, "#{red:02x}{green:02x}{blue:02x}"),
            None => f.write_str("transparent"),
        }
    }
}

/// Which colours are walls.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shading {
    /// Those darker than half.
    Drawn,
    /// All but the palest, in a drawing whose lines are faint.
    Faint,
    /// As on a robot's map: all that is not known to be free.
    Occupancy {
        is_negated: bool,
        /// The occupancy, from 0 to 1, below which a pixel is free.
        free_below: f64,
    },
}

impl Shading {
    /// What ROS saves for ground that it has not seen.
    pub const UNEXPLORED: Colour = Colour::grey(205);
    /// ROS's usual thresholds.
    pub const ROBOT: Self = Self::Occupancy {
        is_negated: false,
        free_below: 0.196,
    };

    pub fn is_wall(self, colour: Colour) -> bool {
        match (self, colour.0) {
            (Self::Drawn, _) => colour.lightness() < 128,
            (Self::Faint, _) => colour.lightness() < 224,
            (Self::Occupancy { .. }, None) => true,
            (
                Self::Occupancy {
                    is_negated,
                    free_below,
                },
                Some(channels),
            ) => {
                let light = channels.into_iter().map(f64::from).sum::<f64>() / 765.0;
                let occupancy = if is_negated { light } else { 1.0 - light };
                occupancy >= free_below || colour == Self::UNEXPLORED && !is_negated
            }
        }
    }

    /// The one colour that stands for all that are like `colour`.
    fn group(self, colour: Colour, named: &[Colour]) -> Colour {
        let is_dark = colour.lightness() < 128;
        let plain = Colour::grey(if is_dark { 0 } else { u8::MAX });
        match (colour.hue(), is_dark) {
            _ if colour.0.is_none() => colour,
            _ if let Some(&named) = named.iter().find(|named| named.is_near(colour)) => named,
            _ if self.is_wall(plain) != self.is_wall(colour) => Self::UNEXPLORED,
            (Some(Hue::Green), true) => Colour(Some([0, 128, 0])),
            (Some(Hue::Green), false) => Colour(Some([0, 255, 0])),
            (Some(Hue::Red), true) => Colour(Some([255, 0, 0])),
            (Some(Hue::Red), false) => Colour(Some([255, 128, 128])),
            (None, _) => plain,
        }
    }
}

/// One of a bitmap's colours.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    pub id: SymbolId,
    pub colour: Colour,
    pub count: usize,
}

pub(super) struct Bitmap {
    pub rows: usize,
    pub cols: usize,
    pub pixels: Vec<SymbolId>,
    /// The commonest first.
    pub inks: Vec<Ink>,
    pub alphabet: Alphabet,
    pub shading: Shading,
    /// Whether it has many shades, as a scan has.
    pub is_soft: bool,
}

impl Bitmap {
    /// Without a `shading` the colours tell it. Those that the user has `named` stay apart.
    pub fn decode(
        bytes: &[u8],
        kind: ImageFormat,
        scale: PixelScale,
        shading: Option<Shading>,
        named: &[Colour],
    ) -> Result<Self, ReadError> {
        let image = decode(bytes, kind, scale)?;
        let (rows, cols) = (image.height() as usize, image.width() as usize);
        let mut is_grouped = false;
        let (mut pixels, palette) = match image {
            DynamicImage::ImageLuma8(grey) => {
                (grey.into_raw(), (0..=u8::MAX).map(Colour::grey).collect())
            }
            other => {
                let rgba = other.into_rgba8();
                let exact = indexed(&rgba, |colour| colour);
                is_grouped = exact.is_none();
                let grouped = || {
                    indexed(&rgba, |colour| {
                        shading.unwrap_or(Shading::Drawn).group(colour, named)
                    })
                };
                exact
                    .or_else(grouped)
                    .ok_or_else(|| ReadError::new("too many colours are given a role"))?
            }
        };
        let present = palette
            .iter()
            .copied()
            .zip(counts(&pixels))
            .enumerate()
            .filter(|(_, (_, count))| *count > 0);
        let count = |colour| {
            present
                .clone()
                .filter(|(_, (own, _))| *own == colour)
                .map(|(_, (_, count))| count)
                .sum::<usize>()
        };
        let white = if kind == ImageFormat::Pnm {
            count(Colour::grey(255))
        } else {
            0
        };
        let robot = [
            count(Shading::UNEXPLORED),
            count(Colour::grey(254)) + white,
            count(Colour::grey(0)),
        ];
        let is_robot =
            robot[0] > 0 && robot[1] > 0 && 10 * robot.iter().sum::<usize>() >= 9 * pixels.len();
        let share = |shading: Shading| {
            let dark = present
                .clone()
                .filter(|(_, (colour, _))| shading.is_wall(*colour) && !colour.is_vivid());
            100 * dark.map(|(_, (_, count))| count).sum::<usize>() / pixels.len()
        };
        let is_faint = share(Shading::Drawn) < 2 && (8..60).contains(&share(Shading::Faint));
        let shading = shading.unwrap_or(match (is_robot, is_faint) {
            (true, _) => Shading::ROBOT,
            (_, true) => Shading::Faint,
            _ => Shading::Drawn,
        });

        let is_soft = present.clone().count() > MOST_COLOURS;
        let (mut alphabet, mut inks, mut ids) = (Alphabet::default(), Vec::<Ink>::new(), [0; 256]);
        for (index, (colour, count)) in present {
            let colour = if is_soft {
                shading.group(colour, named)
            } else {
                colour
            };
            let id = alphabet.id_or(colour.to_string(), index as SymbolId);
            ids[index] = id;
            match inks.iter_mut().find(|ink| ink.id == id) {
                Some(ink) => ink.count += count,
                None => inks.push(Ink { id, colour, count }),
            }
        }
        inks.sort_by_key(|ink| std::cmp::Reverse(ink.count));
        if is_soft {
            pixels
                .iter_mut()
                .for_each(|pixel| *pixel = ids[usize::from(*pixel)]);
        }
        Ok(Self {
            rows,
            cols,
            pixels,
            inks,
            alphabet,
            shading,
            is_soft: is_soft || is_grouped,
        })
    }

    pub fn row(&self, row: usize) -> &[SymbolId] {
        &self.pixels[row * self.cols..][..self.cols]
    }
}

fn decode(bytes: &[u8], kind: ImageFormat, scale: PixelScale) -> Result<DynamicImage, ReadError> {
    let damaged = |error| ReadError::new(format_args!("cannot read the picture: {error}"));
    // A picture in ASCII may have comments anywhere, and the decoder expects them in its header.
    let uncommented = matches!(bytes, [b'P', b'1'..=b'3', ..]).then(|| {
        let mut is_comment = false;
        let is_kept = |byte: &u8| {
            is_comment = *byte == b'#' || is_comment && !b"\n\r".contains(byte);
            !is_comment
        };
        bytes.iter().copied().filter(is_kept).collect::<Vec<u8>>()
    });
    let mut decoder =
        ImageReader::with_format(Cursor::new(uncommented.as_deref().unwrap_or(bytes)), kind)
            .into_decoder()
            .map_err(damaged)?;
    let (cols, rows) = decoder.dimensions();
    let (cols, rows) = (cols as usize, rows as usize);
    if scale == PixelScale::Exact || rows == 0 || cols == 0 {
        Grid::check_size(rows, cols)
            .map_err(|error| ReadError::new(error).with(Remedy::CellSize(None)))?;
    } else if rows.max(cols) > MAX_PIXELS {
        return Err(ReadError::new(format_args!(
            "a picture {cols} wide and {rows} high is past the limit of {MAX_PIXELS} pixels a side"
        )));
    }
    // A camera says which way up its photograph is.
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// Each pixel as an index into the colours that `seen_as` gives, unless those are too many.
fn indexed(
    image: &image::RgbaImage,
    seen_as: impl Fn(Colour) -> Colour,
) -> Option<(Vec<u8>, Vec<Colour>)> {
    let mut palette = Vec::new();
    let mut recent = vec![None; 1 << 12];
    let mut pixels = Vec::with_capacity(image.len() / 4);
    for &rgba @ [red, green, blue, alpha] in image.as_chunks().0 {
        let slot = &mut recent[(u32::from_le_bytes(rgba).wrapping_mul(0x9e37_79b1) >> 20) as usize];
        pixels.push(match *slot {
            Some((known, index)) if known == rgba => index,
            _ => {
                let colour = seen_as(Colour((alpha >= 128).then_some([red, green, blue])));
                let index = palette
                    .iter()
                    .position(|&known| known == colour)
                    .unwrap_or_else(|| {
                        palette.push(colour);
                        palette.len() - 1
                    });
                slot.insert((rgba, u8::try_from(index).ok()?)).1
            }
        });
    }
    Some((pixels, palette))
}
