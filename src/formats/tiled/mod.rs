//! Maps from the Tiled editor, in XML or JSON.

mod board;
mod frame;
mod guess;
mod json;
mod labels;
mod model;
mod painter;
mod sources;
mod tiles;
mod xml;

pub(super) use self::xml::not_a_map;
use super::{Loaded, ReadError, ReadOptions, SideFiles};

pub(super) fn read_xml(
    text: &str,
    options: &ReadOptions,
    side_files: &mut SideFiles,
) -> Result<Loaded, ReadError> {
    painter::read(xml::map(&xml::parse(text)?)?, options, side_files)
}

pub(super) fn read_json(
    text: &str,
    options: &ReadOptions,
    side_files: &mut SideFiles,
) -> Result<Loaded, ReadError> {
    painter::read(
        super::json::parse::<json::MapFile>(text)?.into(),
        options,
        side_files,
    )
}
