//! What the colours and marks of a [`Scene`] mean.

use super::scene::Numbers;
use super::{Rgba, Scene};
use crate::lab::Measure;
use crate::search::Side;

/// The sample beside one entry of a legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swatch {
    /// Fills from the lowest value to the highest.
    Ramp([Rgba; 4]),
    /// An outlined cell.
    Frame(Rgba),
    /// A line.
    Line(Rgba),
    /// A dot.
    Dot(Rgba),
    /// An arrow.
    Arrow(Rgba),
}

/// One legend for all of `scenes`, with only what they show in cells of `cell_size`.
pub fn legend(scenes: &[Scene], cell_size: f32) -> Vec<(Swatch, String)> {
    let Some(&Scene {
        palette,
        look,
        accent,
        run,
        ..
    }) = scenes.first()
    else {
        return Vec::new();
    };
    let any = |shows: &dyn Fn(&Scene) -> bool| scenes.iter().any(shows);
    let ramp = |side| [0.0, 0.33, 0.67, 1.0].map(|value| palette.closed_shade(side, value));
    let scale = match (look.measure, run.timeline.scale(look.measure)) {
        (Measure::Order, _) => "closed, first to last".to_owned(),
        // Each search of a race has a scale of its own.
        (measure, _) if scenes.len() > 1 => format!("closed, {measure} low to high"),
        (measure, [low, high]) => format!("closed, {measure} {low} to {high}"),
    };
    let from_goal = any(&|scene| scene.run.timeline.sides().len() > 1);
    let numbers = scenes
        .iter()
        .find_map(|scene| scene.numbers(cell_size))
        .map(|numbers| match numbers {
            Numbers::All => "g and h above f",
            Numbers::One(Measure::G) => "g",
            Numbers::One(Measure::H) => "h",
            Numbers::One(_) => "f",
        });
    let entries = [
        (true, Swatch::Ramp(ramp(Side::Forward)), scale.as_str()),
        (true, Swatch::Frame(palette.open), "open"),
        (
            from_goal,
            Swatch::Ramp(ramp(Side::Backward)),
            "from the goal",
        ),
        (true, Swatch::Line(accent), "path"),
        (
            any(&|scene| scene.run.smoothed.is_some()),
            Swatch::Line(palette.text),
            "smoothed",
        ),
        (
            any(&|scene| scene.run.outcome.algorithm.jumps()),
            Swatch::Dot(palette.text),
            "jump point",
        ),
        (
            any(&|scene| !scene.run.landmarks.is_empty()),
            Swatch::Dot(palette.gold),
            "landmark",
        ),
        (
            any(&|scene| scene.field.is_some()),
            Swatch::Arrow(palette.goal),
            "to the goal",
        ),
        (
            any(&|scene| scene.has_parent_arrows(cell_size)),
            Swatch::Arrow(palette.dim),
            "parent",
        ),
        (
            numbers.is_some(),
            Swatch::Frame(palette.dim),
            numbers.unwrap_or_default(),
        ),
    ];
    let shown = entries.into_iter().filter(|entry| entry.0);
    shown
        .map(|(_, swatch, text)| (swatch, text.to_owned()))
        .collect()
}
