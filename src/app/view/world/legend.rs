//! What the colours and marks of a chase mean.

use super::{Focus, arriving_soon, ink};
use crate::game::World;
use crate::level::EnemyKind;
use crate::picture::{Palette, Swatch};

/// The entries for what the level of `world` can show.
pub fn entries(
    palette: &'static Palette,
    world: &World,
    focus: Focus,
) -> Vec<(Swatch, &'static str)> {
    let present = world.enemies().iter().map(|enemy| enemy.kind());
    let kinds = || {
        present
            .clone()
            .chain(arriving_soon(world).map(|it| it.kind))
    };
    let has = |wanted| kinds().any(|kind| kind == wanted);
    let shown = focus.shown(world).map(|(_, enemy)| enemy.kind());
    let searcher = shown.chain(kinds()).find(|&kind| kind != EnemyKind::Swarm);
    let [closed, open, path] = ink(palette, searcher.unwrap_or_default(), 1.3).swatches();
    let searches = searcher.is_some();
    let expected = Swatch::Dotted(palette.enemy(EnemyKind::Ambusher));
    let room = Swatch::Fill(palette.player.faded(0.35));
    let flow = Swatch::Arrow(palette.enemy(EnemyKind::Swarm).faded(0.6));
    let mud = Swatch::Fill(palette.mud);
    let mut enemies = world.level().enemies.iter();
    let limited = enemies.find(|enemy| enemy.search_limit().is_some());
    let zone = Swatch::Hatched(palette.enemy(limited.map(|it| it.kind).unwrap_or_default()));
    let plan = Swatch::Dotted(palette.enemy(EnemyKind::Pack));
    let number = match limited {
        Some(_) => "expansions, counted",
        None if world.level().rules.turns => "",
        None => "f = g + h, when paused",
    };
    let entries = [
        (limited.is_some(), zone, "it finds you here"),
        (searches, closed, "closed, first to last"),
        (searches, open, "open: next to expand"),
        (
            searches,
            path,
            if world.level().rules.turns {
                "path, until you move"
            } else {
                "path it will take"
            },
        ),
        (
            searches && !number.is_empty(),
            Swatch::Number(palette.text),
            number,
        ),
        (has(EnemyKind::Ambusher), expected, "where it expects you"),
        (has(EnemyKind::Pack), room, "the room left to you"),
        (has(EnemyKind::Pack), plan, "the pack's plan"),
        (has(EnemyKind::Swarm), flow, "the swarm's flow"),
        (world.grid().has_terrain(), mud, "mud slows everyone"),
    ];
    let present = entries.into_iter().filter(|entry| entry.0);
    present.map(|(_, swatch, text)| (swatch, text)).collect()
}
