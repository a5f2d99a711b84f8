//! Tells a file's format from its content, and hands it to that format's reader.

use std::borrow::Cow;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::drawn::Lines;
use super::picture::{self, robot};
use super::rows::{Rows, Wrapped};
use super::text::{self, Line};
use super::{Format, Loaded, Note, PixelScale, ReadError, ReadOptions, SideFiles};
use super::{drawn, json, ldtk, moving_ai, native, request, tiled};

/// Reads a map of any format. The content tells the format; `name` only settles a doubt.
pub fn read(
    bytes: &[u8],
    name: &Path,
    options: &ReadOptions,
    side_files: &mut SideFiles,
) -> Result<Loaded, ReadError> {
    let mut loaded = match picture::kind(bytes) {
        Some(kind) => picture::read(bytes, kind, options)?,
        None => read_text(bytes, name, options, side_files)?,
    };
    let idle_choices = [
        (
            "layer",
            !options.layers.is_empty() && loaded.layers.is_empty(),
        ),
        ("level", options.level.is_some() && loaded.levels.is_empty()),
        (
            "cell size",
            options.scale != PixelScale::Exact && loaded.format != Format::Picture,
        ),
        (
            "legend",
            !options.legend.is_empty() && loaded.format.has_fixed_legend(),
        ),
    ];
    let format = loaded.format.description();
    for (choice, _) in idle_choices.iter().filter(|(_, is_idle)| *is_idle) {
        loaded.notes.push(Note::new(format_args!(
            "choosing a {choice} has no effect on this {format}"
        )));
    }
    Ok(loaded)
}

fn read_text(
    bytes: &[u8],
    name: &Path,
    options: &ReadOptions,
    side_files: &mut SideFiles,
) -> Result<Loaded, ReadError> {
    let text = &*text::decode(bytes)?;
    let extension = name.extension().unwrap_or_default().to_ascii_lowercase();
    let is_named = |extensions: &[&str]| extensions.iter().any(|&one| extension == one);
    let starts_with = |starts: &[&str]| {
        starts
            .iter()
            .any(|start| text.trim_start().starts_with(start))
    };
    let is_xml = starts_with(&["<?xml", "<map", "<!", "<tileset"]) && !text.contains("</html>");
    if is_named(&["tmx"]) || is_xml {
        tiled::read_xml(text, options, side_files)
    } else if is_named(&["toml"]) || native::is_level(text) {
        Ok(Loaded {
            wording: Some(native::Wording::of(bytes)?),
            ..native::load(text)?
        })
    } else if let Some(loaded) = drawn::read_rooms(text, options) {
        loaded
    } else if let Some(json) = find_json(text, is_named(&["json", "tmj", "ldtk", "ldtkl"])) {
        read_json(&json, name, options, side_files)
    } else if moving_ai::is_map(text) {
        moving_ai::read(text, &options.legend)
    } else if robot::is_description(text) {
        robot::read(text, name, options, side_files)
    } else if is_named(&["scen"]) {
        Err(ReadError::new(
            "this is a list of queries; `bench MAP SCEN` takes it after its map",
        ))
    } else {
        let kind = match is_named(&["lay"]) {
            true => Lines::Layout,
            false => Lines::Loose,
        };
        drawn::read(text, kind, options)
    }
}

/// The JSON in `text`, if it is JSON rather than a grid in brackets or under a title in
/// brackets. Notes around it, such as a code fence, are blanked so that lines keep their numbers.
fn find_json(text: &str, named_json: bool) -> Option<Cow<'_, str>> {
    let opens = |line: &Line| line.text.trim_start().starts_with(['{', '[']);
    let top: Vec<Line> = text::lines(text)
        .filter(|line| !line.is_blank())
        .take(20)
        .collect();
    let (notes, rest) = top.split_at(top.iter().position(opens)?);
    let from = &text[rest[0].text.as_ptr().addr() - text.as_ptr().addr()..];
    let inner = from.trim_start().strip_prefix('{');
    let is_object = inner.is_some_and(|inner| inner.trim_start().starts_with(['"', '}']));
    let is_certain = named_json || is_object;
    if notes.is_empty() && is_certain && from.trim_end().ends_with(['}', ']']) {
        return Some(text.into());
    }
    // An opening bracket above makes this one row of an array in source code.
    if drawn::has_rows(notes)
        || notes.iter().any(|line| {
            line.text.matches(['[', '{', '(']).count() > line.text.matches([']', '}', ')']).count()
        })
    {
        return None;
    }
    let mut values = serde_json::Deserializer::from_str(from).into_iter::<IgnoredAny>();
    let is_whole = values.next()?.is_ok();
    let (value, after) = from.split_at(if is_whole {
        values.byte_offset()
    } else {
        from.len()
    });
    let after: Vec<Line> = text::lines(after).take(200).collect();
    let is_alone = !after.iter().any(|line| {
        line.text
            .trim_start_matches([',', ' '])
            .starts_with(['{', '['])
    }) && !drawn::has_rows(&after);
    // An object above rows is their heading.
    let is_heading = is_whole && !named_json && drawn::has_rows(&after) && value.len() < 1024;
    (is_certain && !is_heading || is_whole && is_alone)
        .then(|| ("\n".repeat(rest[0].number - 1) + if is_alone { value } else { from }).into())
}

/// The keys that tell one kind of object from another.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Keys {
    grid: Option<IgnoredAny>,
    start: Option<IgnoredAny>,
    goal: Option<IgnoredAny>,
    end: Option<IgnoredAny>,
    costs: Option<IgnoredAny>,
    moves: Option<IgnoredAny>,
    layers: Option<IgnoredAny>,
    levels: Option<IgnoredAny>,
    layer_instances: Option<IgnoredAny>,
    tilewidth: Option<IgnoredAny>,
    defs: Option<IgnoredAny>,
    worlds: Option<IgnoredAny>,
    tilecount: Option<IgnoredAny>,
}

fn read_json(
    text: &str,
    name: &Path,
    options: &ReadOptions,
    side_files: &mut SideFiles,
) -> Result<Loaded, ReadError> {
    if text.trim_start().starts_with('[') {
        return match read_other(text, text, options) {
            Some(loaded) => loaded,
            None => json::parse::<Rows>(text)?.read(options),
        };
    }
    let keys: Keys = json::parse(text)?;
    // No request has an end in place of its goal.
    let start = keys.start.filter(|_| keys.end.is_none());
    let is_request = start.or(keys.goal).or(keys.costs).is_some();
    // Other programs have layers and levels too.
    let is_tiled =
        keys.tilewidth.is_some() || keys.layers.is_some() && text.contains("\"tilelayer\"");
    let is_ldtk = keys.defs.or(keys.worlds).is_some() || text.contains("\"layerInstances\"");
    let grid = keys.grid.and_then(|_| text.split_once("\"grid\""));
    let grid = grid.map_or("", |(_, value)| value);
    if keys.tilecount.is_some() {
        Err(tiled::not_a_map("tileset"))
    } else if keys.layers.is_some() && is_tiled {
        tiled::read_json(text, options, side_files)
    } else if keys.levels.is_some() && is_ldtk {
        ldtk::read_project(text, options, side_files)
    } else if keys.layer_instances.is_some() {
        ldtk::read_lone_level(text, name, options, side_files)
    } else if keys.grid.is_some() && is_request {
        request::read(text)
    } else if let Some(loaded) = read_other(text, grid, options) {
        loaded
    } else if keys.grid.is_some() {
        let mut loaded = json::parse::<Wrapped>(text)?.grid.read(options)?;
        drawn::add_places(text, &mut loaded);
        let note =
            "without a start, a goal or costs this is no request, and its moves are left out";
        loaded.notes.extend(keys.moves.map(|_| Note::new(note)));
        Ok(loaded)
    } else {
        Err(ReadError::new(
            "this JSON is no map: it has no array of rows, no list of \"width\" times \"height\" cells, \
             no Tiled \"layers\" and no LDtk \"levels\"",
        ))
    }
}

/// Reads sound JSON of some program's own design, unless its `grid` starts as plain rows do. A
/// fault further on in those is an error.
fn read_other(text: &str, grid: &str, options: &ReadOptions) -> Option<Result<Loaded, ReadError>> {
    let opening = grid.chars().filter(|&c| !c.is_whitespace() && c != ':');
    let has_plain_rows = match opening.take(3).collect::<Vec<_>>()[..] {
        ['[', '[', cell] => !matches!(cell, '[' | '{'),
        ['[', row, _] => row == '"',
        _ => false,
    };
    if has_plain_rows {
        return None;
    }
    json::parse::<IgnoredAny>(text).ok()?;
    let loaded = drawn::read_list(text, options).or_else(|| drawn::read_literal(text, options))?;
    Some(loaded.map(|loaded| Loaded {
        format: Format::Json,
        ..loaded
    }))
}
