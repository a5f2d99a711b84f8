//! Tells a file's format from its content, and hands it to that format's reader.

use std::borrow::Cow;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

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
    if starts_with(&["<"]) && text.contains("</html>") {
        let no_array = || Err(ReadError::new("this web page has no array of rows"));
        drawn::read_literal(text, options).unwrap_or_else(no_array)
    } else if is_named(&["tmx"]) || starts_with(&["<?xml", "<map", "<!", "<tileset"]) {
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
    let has_rows_after = drawn::has_rows(&after);
    let is_alone = !has_rows_after
        && !after.iter().any(|line| {
            line.text
                .trim_start_matches([',', ' '])
                .starts_with(['{', '['])
        });
    // An object above rows is their heading.
    let is_heading = is_whole && !named_json && has_rows_after && value.len() < 1024;
    (is_certain && !is_heading || is_whole && is_alone)
        .then(|| ("\n".repeat(rest[0].number - 1) + if is_alone { value } else { from }).into())
}

/// The keys that tell one kind of object from another.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Keys<'a> {
    #[serde(borrow)]
    grid: Option<&'a RawValue>,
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
        if !has_plain_rows(text) {
            json::parse::<IgnoredAny>(text)?;
            if let Some(loaded) = drawn::read_json(text, options) {
                return loaded;
            }
        }
        return json::parse::<Rows>(text)?.read(options);
    }
    let keys: Keys = json::parse(text)?;
    let is_request = keys.start.or(keys.goal).or(keys.costs).is_some();
    // Other programs have layers and levels too.
    let is_tiled = || keys.tilewidth.is_some() || text.contains("\"tilelayer\"");
    let is_ldtk = || keys.defs.or(keys.worlds).is_some() || text.contains("\"layerInstances\"");
    let has_end_for_goal = keys.start.and(keys.end).is_some() && keys.goal.or(keys.costs).is_none();
    if keys.tilecount.is_some() {
        Err(tiled::not_a_map("tileset"))
    } else if keys.layers.is_some() && is_tiled() {
        tiled::read_json(text, options, side_files)
    } else if keys.levels.is_some() && is_ldtk() {
        ldtk::read_project(text, options, side_files)
    } else if keys.layer_instances.is_some() {
        ldtk::read_lone_level(text, name, options, side_files)
    } else if keys.grid.is_none_or(|grid| !has_plain_rows(grid.get()))
        && let Some(loaded) = drawn::read_json(text, options)
    {
        loaded
    } else if keys.grid.is_some() && has_end_for_goal {
        read_with_end(text, options)
    } else if keys.grid.is_some() && is_request {
        request::read(text)
    } else if keys.grid.is_some() {
        let mut loaded = read_wrapped(text, options)?;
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

/// Whether `array` starts as rows of cells do, so that a fault further on is an error.
fn has_plain_rows(array: &str) -> bool {
    let opening = array.chars().filter(|c| !c.is_whitespace()).take(3);
    match opening.collect::<Vec<_>>()[..] {
        ['[', '[', cell] => !matches!(cell, '[' | '{'),
        ['[', row, _] => matches!(row, '"' | 'n'),
        _ => false,
    }
}

fn read_wrapped(text: &str, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let mut loaded = json::parse::<Wrapped>(text)?.grid.read(options)?;
    drawn::add_places(text, &mut loaded);
    Ok(loaded)
}

/// Reads a grid with a start and an `end`. That is no request's key, so its numbers may be marks.
fn read_with_end(text: &str, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let loaded = read_wrapped(text, options)?;
    if loaded.level.player.is_some() {
        return Ok(loaded);
    }
    let mut loaded = request::read(text)?;
    loaded.notes.push(Note::new(
        "the \"end\" is left out, since it or the start is not on the floor",
    ));
    Ok(loaded)
}
