//! The checksum of a tick. It is part of the file format, so it must never change.
//!
//! It covers all that the rules look at and nothing of the enemies' minds, so a run that is
//! played back from stored moves has the same ones.

use flate2::Crc;

use crate::game::{Command, World};
use crate::grid::Cell;

/// The CRC-32 of `world` and of the `command` that led to it.
pub(super) fn of(world: &World, command: Command) -> u32 {
    let cell = |cell: Cell| u32::from(cell.row) << 16 | u32::from(cell.col);
    let (charges, decoy) = (world.charges(), world.decoy());
    let counts = [
        world.ticks(),
        command.key().into(),
        world.status() as u32,
        world.pickups().len() as u32,
        world.arrivals().len() as u32,
        world.walls().len() as u32,
        charges.walls.into(),
        charges.decoys.into(),
    ];
    let enemies = world.enemies().iter().map(|enemy| enemy.actor());
    let actors = [world.player()].into_iter().chain(enemies);
    let things = world.walls().iter().chain(&decoy);
    let words = (counts.into_iter())
        .chain(actors.flat_map(|actor| [cell(actor.at), actor.gait.ticks_to_wait()]))
        .chain(things.flat_map(|thing| [cell(thing.at), thing.until]));
    let mut bytes = Vec::with_capacity(64 + 8 * world.enemies().len());
    words.for_each(|word| bytes.extend_from_slice(&word.to_le_bytes()));
    crc(&[&bytes])
}

pub(super) fn crc(parts: &[&[u8]]) -> u32 {
    let mut crc = Crc::new();
    parts.iter().for_each(|part| crc.update(part));
    crc.sum()
}
