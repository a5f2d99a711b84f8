//! The YAML file beside a ROS occupancy map. It is a flat list of keys, so it needs no parser.

use std::path::Path;

use super::bitmap::Shading;
use crate::formats::error::quoted;
use crate::formats::text::{self, Line};
use crate::formats::{Loaded, Note, ReadError, ReadOptions, SideFiles};

/// The value of `key`, with its line.
fn value<'a>(text: &'a str, key: &str) -> Option<(Line<'a>, &'a str)> {
    text::lines(text).take(100).find_map(|line| {
        let value = line
            .text
            .trim_start()
            .strip_prefix(key)?
            .trim_start()
            .strip_prefix(':')?;
        let value = value.split(" #").next()?;
        Some((line, value.trim().trim_matches(['"', '\''])))
    })
}

pub(in crate::formats) fn is_description(text: &str) -> bool {
    let has = |key| value(text, key).is_some();
    has("image")
        && ["resolution", "free_thresh", "occupied_thresh"]
            .into_iter()
            .any(has)
}

pub(in crate::formats) fn read(
    text: &str,
    name: &Path,
    options: &ReadOptions,
    side_files: &mut SideFiles,
) -> Result<Loaded, ReadError> {
    let number = |key: &str, usual: f64| match value(text, key) {
        None => Ok(usual),
        Some((_, word)) if word.eq_ignore_ascii_case("true") => Ok(1.0),
        Some((_, word)) if word.eq_ignore_ascii_case("false") => Ok(0.0),
        Some((line, word)) => {
            let number = word
                .parse()
                .ok()
                .filter(|number| (0.0..=1.0).contains(number));
            number
                .ok_or_else(|| line.error_at(word, format_args!("`{key}` is a number from 0 to 1")))
        }
    };
    let free_below = number("free_thresh", 0.196)?.min(number("occupied_thresh", 0.65)?);
    let shading = match value(text, "mode") {
        // A raw pixel is its occupancy in percent.
        Some((_, "raw")) => Shading::Occupancy {
            is_negated: true,
            free_below: free_below * 100.0 / 255.0,
        },
        _ => Shading::Occupancy {
            is_negated: number("negate", 0.0)? > 0.0,
            free_below,
        },
    };
    let path = value(text, "image").map_or("", |(_, path)| path);
    // The tool that saves a map writes its own machine's path, and the two files travel together.
    let beside = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let mut bytes = side_files(beside).or_else(|_| side_files(path));
    // People rename both files, and forget the line.
    let twin = name.with_extension(Path::new(beside).extension().unwrap_or_default());
    let twin = twin.file_name().unwrap_or_default().to_string_lossy();
    let mut note = None;
    if bytes.is_err()
        && let Ok(found) = side_files(&twin)
    {
        let (missing, twin) = (quoted(path), quoted(&twin));
        note = Some(Note::new(format_args!(
            "there is no picture {missing}, so {twin} is read"
        )));
        bytes = Ok(found);
    }
    let within = |error: ReadError| ReadError {
        message: format!("the picture {}: {}", quoted(path), error.message),
        ..error
    };
    let bytes = bytes.map_err(|error| within(ReadError::new(error)))?;
    let kind = super::kind(&bytes)
        .ok_or_else(|| within(ReadError::new("it is no picture that can be read")))?;
    let mut loaded = super::read_shaded(&bytes, kind, Some(shading), options).map_err(within)?;
    loaded.notes.extend(note);
    Ok(loaded)
}
