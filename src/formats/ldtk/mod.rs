//! LDtk projects and their separate level files.

mod level;
mod schema;

use std::path::Path;

use self::level::read_level;
use self::schema::{Definitions, LevelData, Project};
use super::error::quoted;
use super::{Choice, Loaded, Note, ReadError, ReadOptions, Remedy, SideFiles, json, text};

pub(super) fn read_project(
    text: &str,
    options: &ReadOptions,
    side_files: &mut SideFiles,
) -> Result<Loaded, ReadError> {
    let Project {
        levels,
        worlds,
        defs,
    } = json::parse(text)?;
    let mut levels: Vec<(String, LevelData)> = levels
        .into_iter()
        .map(|level| (level.identifier.clone(), level))
        .collect();
    let has_several_worlds = worlds.len() > 1;
    for world in worlds {
        let prefix = if has_several_worlds {
            world.identifier + "/"
        } else {
            String::new()
        };
        levels.extend(
            world
                .levels
                .into_iter()
                .map(|level| (prefix.clone() + &level.identifier, level)),
        );
    }
    let names: Vec<String> = levels.iter().map(|(name, _)| name.clone()).collect();
    let offering_levels = |error: ReadError| match names.len() {
        0 | 1 => error,
        _ => error.with(Remedy::Level(names.clone())),
    };
    let index = level_index(&levels, &names, options.level.as_deref())?;
    let (name, mut level) = levels.swap_remove(index);
    if let (None, Some(path)) = (&level.layer_instances, &level.external_rel_path) {
        level = text::side_file(path, side_files, |text| json::parse(text)).map_err(|why| {
            offering_levels(ReadError::new(format_args!(
                "the level {} is in {why}",
                quoted(&name)
            )))
        })?;
    }

    let mut loaded = read_level(&level, &defs, options).map_err(offering_levels)?;
    loaded.levels = Choice::among(names, index);
    if options.level.is_none() && loaded.levels.len() > 1 {
        let note = Note::new(format_args!("this is the level {}", quoted(&name)));
        let note = note.with(Remedy::other_levels(&loaded.levels));
        loaded.notes.insert(0, note);
    }
    Ok(loaded)
}

/// Reads the `.ldtkl` file `name`. Its project, which names its values, lies beside its folder
/// and is called after that.
pub(super) fn read_lone_level(
    text: &str,
    name: &Path,
    options: &ReadOptions,
    side_files: &mut SideFiles,
) -> Result<Loaded, ReadError> {
    let level = json::parse(text)?;
    let folder = name.parent().and_then(Path::file_name).unwrap_or_default();
    let path = format!("../{}.ldtk", folder.display());
    let project = text::side_file(&path, side_files, |text| json::parse::<Project>(text));
    let unnamed = Definitions::default();
    let mut loaded = read_level(
        &level,
        project.as_ref().map_or(&unnamed, |project| &project.defs),
        options,
    )?;
    if let Err(why) = project {
        let note = Note::new(format_args!(
            "the values have no names here, since those are in {why}"
        ));
        loaded.notes.push(note.with(Remedy::Legend(None)));
    }
    Ok(loaded)
}

fn level_index(
    levels: &[(String, LevelData)],
    names: &[String],
    wanted: Option<&str>,
) -> Result<usize, ReadError> {
    if levels.is_empty() {
        return Err(ReadError::new("the project has no levels"));
    }
    let Some(wanted) = wanted else { return Ok(0) };
    let by_name = levels.iter().position(|(name, level)| {
        name.eq_ignore_ascii_case(wanted) || level.identifier.eq_ignore_ascii_case(wanted)
    });
    by_name
        .or(wanted.parse().ok().filter(|&number| number < levels.len()))
        .ok_or_else(|| {
            ReadError::new(format_args!("there is no level {}", quoted(wanted)))
                .with(Remedy::Level(names.to_vec()))
        })
}
