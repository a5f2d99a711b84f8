//! The tables of `docs/campaign.md`, `docs/enemies.md` and `docs/replays.md`:
//! `cargo bench --bench game -- [PART...]`. The parts `campaign`, `endless` and `pack` are the same
//! on every machine, and `ticks` and `seek` are timed. With none named, all run.

#[path = "../tests/product/game/perfect_evader.rs"]
mod perfect_evader;

use std::fmt::Display;
use std::hint::black_box;
use std::time::Instant;

use astar_chase::Named;
use astar_chase::formats::BuiltIn;
use astar_chase::game::{
    Bot, BotKind, Command, Direction, Playback, Recorder, Replay, Status, World, endless,
};
use astar_chase::grid::{Cell, Grid, Moves};
use astar_chase::level::{EnemyKind, EnemySpawn, Generator, Level};
use perfect_evader::Solution;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

const GROUNDS: [Generator; 4] = [
    Generator::Scatter,
    Generator::Rooms,
    Generator::Caves,
    Generator::Braid,
];

fn main() {
    let parts: [(&str, fn()); 5] = [
        ("campaign", campaign),
        ("endless", endless_stages),
        ("pack", pack),
        ("ticks", ticks),
        ("seek", seek),
    ];
    let arguments = std::env::args().skip(1);
    let wanted = Vec::from_iter(arguments.filter(|argument| !argument.starts_with('-')));
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            part();
            println!();
        }
    }
}

/// Prints a row of a Markdown table.
fn row(first: impl Display, rest: impl IntoIterator<Item: Display>) {
    let rest = rest.into_iter().map(|cell| format!(" {cell} |"));
    println!("| {first} |{}", String::from_iter(rest));
}

fn millis<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64() * 1e3
}

/// A player and `count` enemies, at random but none next to the player.
fn crowd(grid: Grid, kind: EnemyKind, count: usize) -> Level {
    let mut open: Vec<Cell> = grid.cells().filter(|&cell| grid.is_open(cell)).collect();
    open.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(1));
    let spots = open.iter().filter(|cell| cell.manhattan(open[0]) > 60);
    Level {
        player: Some(open[0]),
        enemies: spots
            .take(count)
            .map(|&at| EnemySpawn::new(kind, at))
            .collect(),
        ..Level::new(grid)
    }
}

/// Any step, since a player who moves makes every search and field out of date.
fn fidget(world: &World) -> Command {
    let is_legal = |way: &Direction| {
        Moves::Four
            .step(world.grid(), world.player().at, way.offset())
            .is_some()
    };
    Direction::ALL
        .into_iter()
        .find(is_legal)
        .map_or(Command::Stay, Command::Move)
}

/// The mean milliseconds of a tick as the window runs it, with the searches recorded for drawing.
fn tick_time(level: &Level) -> f64 {
    const TICKS: u32 = 24;
    let mut world = World::new(level, 0).unwrap();
    world.record_footprints(true);
    let mut recorder = Recorder::new(&world);
    let total = millis(|| {
        for _ in 0..TICKS {
            let command = fidget(&world);
            recorder.tick(&mut world, command);
        }
    });
    total / f64::from(world.ticks())
}

fn ticks() {
    row("ms a tick", GROUNDS);
    for &kind in EnemyKind::ALL {
        let (count, side) = match kind {
            EnemyKind::Swarm => (10_000, 1024),
            _ => (16, 512),
        };
        let times = GROUNDS.map(|ground| {
            let level = crowd(ground.grid(side, side, 1).unwrap(), kind, count);
            let best = (0..3).map(|_| tick_time(&level)).fold(f64::MAX, f64::min);
            format!("{best:.*}", usize::from(best < 10.0))
        });
        row(format!("{count} `{kind}` on {side}²"), times);
    }
}

fn seek() {
    const TICKS: u32 = 100_000;
    let mut level = BuiltIn::CLASSIC.level();
    level.enemies.truncate(4);
    let mut world = World::new(&level, 0).unwrap();
    let (mut recorder, mut bot) = (Recorder::new(&world), Bot::new(BotKind::Runner, 0));
    for _ in 0..TICKS {
        let command = bot.command(&world);
        recorder.tick(&mut world, command);
    }
    assert_eq!(world.ticks(), TICKS, "the runner lasts");
    let bytes = recorder.replay().to_bytes().unwrap();
    let mut playback = Playback::new(Replay::from_bytes(&bytes).unwrap()).unwrap();
    let first = millis(|| playback.seek(TICKS).unwrap());
    let mut mean = |tick: fn(u32) -> u32| {
        millis(|| (1..=100).for_each(|n| playback.seek(tick(n)).unwrap())) / 100.0
    };
    let (back, jump) = (mean(|n| TICKS - n), mean(|n| n * 61_803 % TICKS));
    println!(
        "{TICKS} ticks, {} kB: first pass {first:.0} ms, a tick back {back:.2} ms, a jump {jump:.0} ms",
        bytes.len() / 1000
    );
}

fn pack() {
    const GAMES: u64 = 1000;
    let solution = Solution::classic();
    row("two of", ["catches", "games within 1.25 times the optimum"]);
    for kind in [EnemyKind::Pack, EnemyKind::AStar] {
        let duels = (0..GAMES).map(|seed| solution.duel(kind, seed));
        let catches = duels.filter_map(|duel| Some((duel.caught_after?, duel.optimal)));
        let catches = Vec::from_iter(catches);
        let near = (catches.iter()).filter(|(ticks, optimal)| 4 * ticks <= 5 * optimal);
        row(format!("`{kind}`"), [catches.len(), near.count()]);
    }
}

/// The seconds of each win by `kind` on the level of each seed, the quickest first.
fn wins(kind: BotKind, seeds: u64, level: impl Fn(u64) -> Level) -> Vec<u32> {
    const MOST_SECONDS: u32 = 90;
    let seconds = |seed| {
        let mut world = World::new(&level(seed), seed).unwrap();
        let (mut bot, pace) = (Bot::new(kind, seed), u32::from(world.level().rules.pace));
        while world.status() == Status::Running && world.ticks() < MOST_SECONDS * pace {
            world.tick(bot.command(&world));
        }
        (world.status() == Status::Won).then(|| (world.ticks() + pace / 2) / pace)
    };
    let mut wins = Vec::from_iter((0..seeds).filter_map(seconds));
    wins.sort_unstable();
    wins
}

fn campaign() {
    const SEEDS: u64 = 50;
    row(
        "level",
        ["`human` wins", "`blind` wins", "`human`'s median time"],
    );
    for level in BuiltIn::ALL.iter().filter(|level| level.campaign) {
        let [human, blind] =
            [BotKind::Human, BotKind::Blind].map(|kind| wins(kind, SEEDS, |_| level.level()));
        let rate = |wins: &[u32]| format!("{}%", 100 * wins.len() as u64 / SEEDS);
        let median = human.get(human.len() / 2).map(|time| format!("{time} s"));
        row(
            format!("`{}`", level.name),
            [rate(&human), rate(&blind), median.unwrap_or_default()],
        );
    }
}

fn endless_stages() {
    const SEEDS: u64 = 20;
    let stages = [1, 2, 3, 4, 5, 6, 8, 10, 12, 16];
    row("stage", stages);
    let wins = stages.map(|stage| wins(BotKind::Human, SEEDS, |seed| endless(seed, stage)));
    row(
        "`human` wins, %",
        wins.map(|wins| 100 * wins.len() as u64 / SEEDS),
    );
}
