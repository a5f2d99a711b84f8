//! Mazes in pictures: the symbols are colours, and dark is wall.

mod bitmap;
mod inks;
mod lattice;
mod reduce;
pub(super) mod robot;

use image::ImageFormat;

use self::bitmap::{Bitmap, Colour, Shading};
use self::inks::Inks;
use super::legend::{Assignment, Legend, Role, Shape};
use super::sheet::Sheet;
use super::{Format, Loaded, Note, ReadError, ReadOptions, Remedy};
use crate::grid::{Cell, Grid};

/// The kind of picture that `bytes` are, if any.
pub(super) fn kind(bytes: &[u8]) -> Option<ImageFormat> {
    // Some signatures are so short that a title or a row of a text grid may start with one.
    match image::guess_format(bytes).ok()? {
        ImageFormat::Pnm => {
            let after_space = bytes[2..].trim_ascii_start();
            let has_header = matches!(after_space, [b'0'..=b'9', ..] | [b'#', ..])
                && after_space.len() + 2 < bytes.len();
            has_header.then_some(ImageFormat::Pnm)
        }
        ImageFormat::Bmp => bytes
            .iter()
            .take(18)
            .any(|&byte| byte == 0)
            .then_some(ImageFormat::Bmp),
        kind @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Gif) => Some(kind),
        _ => None,
    }
}

pub(super) fn read(
    bytes: &[u8],
    kind: ImageFormat,
    options: &ReadOptions,
) -> Result<Loaded, ReadError> {
    read_shaded(bytes, kind, None, options)
}

fn read_shaded(
    bytes: &[u8],
    kind: ImageFormat,
    shading: Option<Shading>,
    options: &ReadOptions,
) -> Result<Loaded, ReadError> {
    let named: Vec<Colour> = options
        .legend
        .iter()
        .filter_map(|given| Colour::parse(&given.symbol))
        .collect();
    let bitmap = Bitmap::decode(bytes, kind, options.scale, shading, &named)?;
    let mut inks = Inks::of(&bitmap, &options.legend);
    let (sheet, marks) = inks.sheet(bitmap, options.scale)?;

    let mut legend = Legend::new(&sheet, &options.legend);
    inks.weigh_overlays(&sheet);
    legend.fill(|symbol| Some(inks.roles[usize::from(symbol.id)]));
    legend.notes.append(&mut inks.notes);
    if options.legend.is_empty() && inks.is_drawn {
        let note = inside_out(&sheet, &legend, marks);
        legend.notes.extend(note);
    }
    let mut loaded = legend.drawing(Format::Picture)?(sheet.cells.into_iter())?;
    let level = &mut loaded.level;
    let [start, goal] = marks;
    let gaps = ends(&level.grid);
    let farther_from = |mark: Cell| {
        let distance = |gap: &Cell| gap.row.abs_diff(mark.row) + gap.col.abs_diff(mark.col);
        gaps?.into_iter().max_by_key(distance)
    };
    (level.player, level.goal) = match (start, goal) {
        (None, None) => (gaps.map(|gaps| gaps[0]), gaps.map(|gaps| gaps[1])),
        _ => (
            start.or_else(|| farther_from(goal?)),
            goal.or_else(|| farther_from(start?)),
        ),
    };
    Ok(loaded)
}

/// A note if the picture looks like light walls around dark corridors.
fn inside_out(sheet: &Sheet, legend: &Legend, [start, goal]: [Option<Cell>; 2]) -> Option<Note> {
    let [light, dark] = [Role::FLOOR, Role::WALL].map(|role| {
        sheet
            .symbols
            .iter()
            .find(|symbol| legend.role(symbol) == Some(role))
    });
    let (light, dark, shape) = (
        light?,
        dark?,
        Shape::of(sheet).between(start.zip(goal).map(Into::into)),
    );
    let (walls, lights) = (legend.walls(), legend.walls().map(|is_wall| !is_wall));
    let turned = shape.weigh(&lights);
    // Dark lines in a light margin are a maze's walls if they frame it, and may otherwise be paths.
    let is_lined = turned.enclosure >= 0.8
        && turned.cohesion >= 0.9
        && (turned.openness >= 0.4 || shape.frame_depth(|id| walls[usize::from(id)]).is_none());
    let is_framed = turned.openness >= 0.4
        && shape
            .frame_depth(|id| lights[usize::from(id)])
            .is_some_and(|depth| depth > 1);
    let is_light = |id| {
        sheet
            .symbols
            .iter()
            .any(|own| own.id == id && legend.role(own) == Some(Role::FLOOR))
    };
    let mut marks = sheet
        .symbols
        .iter()
        .filter(|own| matches!(legend.role(own), Some(Role::PLAYER | Role::GOAL)));
    let are_buried = start.and(goal).is_some() && !marks.any(|mark| shape.touches(mark, is_light));
    let mut swapped = walls;
    swapped.swap(light.id.into(), dark.id.into());
    let is_likely = are_buried
        || shape.may_be_a_path(&swapped)
        || is_framed
        || is_lined && (0.15..0.95).contains(&turned.openness);
    let message = format!(
        "dark is read as wall, but {} may be the floor, and {} the walls",
        dark.text, light.text
    );
    let advice = Assignment {
        role: Role::FLOOR,
        symbol: dark.text.clone(),
    };
    is_likely.then(|| {
        Note::new(message)
            .with(Remedy::Legend(Some(advice)))
            .doubted_if(true)
    })
}

/// The middles of the two gaps in a border of walls, in reading order, if it has just two.
pub(super) fn ends(grid: &Grid) -> Option<[Cell; 2]> {
    let (bottom, right) = (grid.rows() as u16 - 1, grid.cols() as u16 - 1);
    if bottom == 0 || right == 0 {
        return None;
    }
    let mut border: Vec<Cell> = (0..right).map(|col| Cell::new(0, col)).collect();
    border.extend((0..bottom).map(|row| Cell::new(row, right)));
    border.extend((1..=right).rev().map(|col| Cell::new(bottom, col)));
    border.extend((1..=bottom).rev().map(|row| Cell::new(row, 0)));
    let first_wall = border.iter().position(|&cell| !grid.is_open(cell))?;
    border.rotate_left(first_wall);
    let gaps = border
        .split(|&cell| !grid.is_open(cell))
        .filter(|gap| !gap.is_empty());
    let [one, other] = gaps.collect::<Vec<_>>()[..] else {
        return None;
    };
    let mut ends = [one, other].map(|gap| gap[(gap.len() - 1) / 2].min(gap[gap.len() / 2]));
    ends.sort();
    (2 * (one.len() + other.len()) <= border.len()).then_some(ends)
}
