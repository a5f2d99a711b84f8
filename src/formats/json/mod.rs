//! JSON maps: an array of rows, a `/pathfind` request, or a map editor's file.

mod rows;

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::text::{self, Line};
use super::{Loaded, Position, ReadError, ReadOptions, SideFiles, characters, ldtk, table, tiled};

/// Parses `text`, with an error's place in our terms.
pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, ReadError> {
    serde_json::from_str(text).map_err(|error| {
        let (line, bytes) = (error.line().max(1), error.column());
        let on_line = text.split('\n').nth(line - 1).unwrap_or_default();
        let column = Position::of_offset(on_line, bytes.saturating_sub(1)).column;
        let message = error.to_string();
        let cause = message
            .rsplit_once(" at line ")
            .map_or(&*message, |(cause, _)| cause);
        ReadError::at(Position { line, column }, cause)
    })
}

/// The JSON in `text`, if it is JSON rather than a grid in brackets or under a title in
/// brackets. Notes around it, such as a code fence, are blanked so that lines keep their numbers.
pub(super) fn find(text: &str, named_json: bool) -> Option<Cow<'_, str>> {
    let opens = |line: &Line| line.text.trim_start().starts_with(['{', '[']);
    let top: Vec<Line> = text::lines(text)
        .filter(|line| !line.is_blank())
        .take(20)
        .collect();
    let (notes, rest) = top.split_at(top.iter().position(opens)?);
    let from = &text[rest[0].text.as_ptr().addr() - text.as_ptr().addr()..];
    let is_object = from
        .trim_start()
        .strip_prefix('{')
        .is_some_and(|inner| inner.trim_start().starts_with(['"', '}']));
    let is_certain = named_json || is_object;
    if notes.is_empty() && is_certain && from.trim_end().ends_with(['}', ']']) {
        return Some(text.into());
    }
    if table::evidence(notes) + characters::evidence(notes) > 0 {
        return None;
    }
    let mut values = serde_json::Deserializer::from_str(from).into_iter::<IgnoredAny>();
    let is_whole = values.next()?.is_ok();
    let (value, after) = from.split_at(if is_whole {
        values.byte_offset()
    } else {
        from.len()
    });
    let is_alone = text::lines(after)
        .all(|line| !opens(&line) && characters::evidence(&[line]) + table::evidence(&[line]) == 0);
    (is_certain || is_whole && is_alone)
        .then(|| ("\n".repeat(rest[0].number - 1) + if is_alone { value } else { from }).into())
}

/// The keys that tell one kind of object from another.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Kind {
    grid: Option<IgnoredAny>,
    layers: Option<IgnoredAny>,
    levels: Option<IgnoredAny>,
    layer_instances: Option<IgnoredAny>,
    tilecount: Option<IgnoredAny>,
}

pub(super) fn read(
    text: &str,
    options: &ReadOptions,
    side_files: &mut SideFiles,
) -> Result<Loaded, ReadError> {
    if text.trim_start().starts_with('[') {
        return rows::marked(&parse(text)?);
    }
    let kind: Kind = parse(text)?;
    if kind.tilecount.is_some() {
        Err(tiled::not_a_map("tileset"))
    } else if kind.layers.is_some() {
        tiled::read_json(text, options, side_files)
    } else if kind.levels.is_some() {
        ldtk::read_project(text, options, side_files)
    } else if kind.layer_instances.is_some() {
        ldtk::read_lone_level(text, options)
    } else if kind.grid.is_some() {
        rows::request(parse(text)?)
    } else {
        Err(ReadError::new(
            "this JSON is no map: it has no \"grid\" of rows, no Tiled \"layers\" and no LDtk \"levels\"",
        ))
    }
}

/// Implements `Deserialize` by a visitor with the given methods. Unlike an untagged enum it
/// buffers nothing, which matters for sixteen million cells.
macro_rules! deserialize_by_visitor {
    ($type:ty, $expected:literal, $($method:item)+) => {
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                struct Reader;
                impl<'de> serde::de::Visitor<'de> for Reader {
                    type Value = $type;

                    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                        f.write_str($expected)
                    }

                    $($method)+
                }
                deserializer.deserialize_any(Reader)
            }
        }
    };
}

pub(super) use deserialize_by_visitor;
