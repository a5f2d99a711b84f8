//! A search as an animated GIF.

use std::collections::HashMap;
use std::io::{self, Write};

use super::Paper;
use super::figure::FigureLayout;
use super::raster::Raster;
use crate::lab::OnProgress;
use crate::picture::{Rgba, Scene};

/// The pixels for the boards.
const ROOM: [f32; 2] = [900.0, 620.0];
/// A longer search shows several steps in each frame.
const MOST_STEPS_SHOWN: usize = 100;
/// In hundredths of a second: the whole search at most, one frame at most, and the end.
const PLAYING_TIME: usize = 600;
const LONGEST_FRAME: usize = 40;
const FINAL_PAUSE: u16 = 300;
/// The index that leaves a pixel as it was.
const UNCHANGED: u8 = 0;

/// Writes `scenes` from their first moment to their last, in a loop.
pub fn write(
    out: &mut dyn Write,
    scenes: &[Scene],
    paper: Paper,
    progress: OnProgress,
) -> io::Result<()> {
    let steps = scenes.iter().map(|scene| scene.run.timeline.len()).max();
    let steps = steps.unwrap_or(0);
    let shown = steps.clamp(1, MOST_STEPS_SHOWN);
    let paper = Paper {
        is_blank: false,
        ..paper
    };
    let layout = FigureLayout::new(scenes, paper, ROOM, 0.0);
    let mut raster = Raster::new(layout.size);
    let [width, height] = layout.size.map(|side| side as u16);
    let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(to_io)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(to_io)?;

    let mut before = raster.pixels.clone();
    let mut scenes = scenes.to_vec();
    for number in 0..=shown {
        progress(number as f32 / shown as f32)?;
        for scene in &mut scenes {
            scene.look.trail = steps <= shown;
            *scene = scene.at(steps * number / shown, None);
        }
        layout.draw(&mut raster, &scenes);
        let (palette, indices) = index_changes(&before, &raster.pixels);
        before.copy_from_slice(&raster.pixels);
        let mut frame =
            gif::Frame::from_palette_pixels(width, height, indices, palette, Some(UNCHANGED));
        frame.dispose = gif::DisposalMethod::Keep;
        frame.delay = match number == shown {
            true => FINAL_PAUSE,
            false => (PLAYING_TIME / shown).min(LONGEST_FRAME) as u16,
        };
        encoder.write_frame(&frame).map_err(to_io)?;
    }
    encoder.into_inner().map(drop).map_err(to_io)
}

fn to_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// A palette, and an index into it for each pixel that differs from `before`.
///
/// The commonest colours are kept exactly, and only the rare ones of smoothed edges give way to
/// their nearest. A general quantiser shifts flat colours from frame to frame, which flickers.
fn index_changes(before: &[Rgba], after: &[Rgba]) -> (Vec<u8>, Vec<u8>) {
    let changed = (0..after.len()).filter(|&place| before[place] != after[place]);
    let changed: Vec<usize> = changed.collect();
    let runs = || changed.chunk_by(|&a, &b| after[a] == after[b]);
    let mut counts: HashMap<Rgba, usize> = HashMap::new();
    for run in runs() {
        *counts.entry(after[run[0]]).or_default() += run.len();
    }
    let mut colours: Vec<Rgba> = counts.keys().copied().collect();
    colours.sort_by_cached_key(|colour| (usize::MAX - counts[colour], colour.to_array()));
    let kept = &colours[..colours.len().min(255)];

    let nearest = |colour: Rgba| {
        let distance = |other: Rgba| -> u32 {
            let channels = colour.to_array().into_iter().zip(other.to_array());
            channels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        let best = (1..=u8::MAX)
            .zip(kept)
            .min_by_key(|(_, other)| distance(**other));
        best.map_or(UNCHANGED, |(index, _)| index)
    };
    let index_of: HashMap<Rgba, u8> = colours.iter().map(|&one| (one, nearest(one))).collect();
    let mut indices = vec![UNCHANGED; after.len()];
    for run in runs() {
        let index = index_of[&after[run[0]]];
        run.iter().for_each(|&place| indices[place] = index);
    }
    let palette = [Rgba::CLEAR]
        .iter()
        .chain(kept)
        .flat_map(|one| [one.r, one.g, one.b]);
    (palette.collect(), indices)
}
