//! The lines that `sim` and `replay --verify` print, one a tick.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::Serialize;

use super::output;
use crate::game::{Command, DangerZones, Event, Status, World};
use crate::grid::Cell;
use crate::level::EnemyKind;

/// How to print the ticks.
#[derive(clap::Args, Clone, Copy)]
pub struct TickFormat {
    /// Print a line of JSON a tick
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct TickLine {
    tick: u32,
    player: Cell,
    enemies: Vec<Cell>,
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    danger: Option<BTreeSet<Cell>>,
    #[serde(flatten)]
    start: Option<FirstTick>,
    #[serde(flatten)]
    changes: Option<Changes>,
}

/// What tick 0 adds.
#[derive(Serialize)]
struct FirstTick {
    grid: Vec<String>,
    goal: Option<Cell>,
    pickups: BTreeSet<Cell>,
    kinds: Vec<EnemyKind>,
    limits: Vec<Option<u32>>,
    arrivals: Vec<ArrivalEntry>,
    pace: u8,
    turns: bool,
    walls_left: u8,
    decoys_left: u8,
}

#[derive(Serialize)]
struct ArrivalEntry {
    at: Cell,
    kind: EnemyKind,
    limit: Option<u32>,
    tick: u32,
}

/// What a later tick adds, if it happened.
#[derive(Default, Serialize)]
struct Changes {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pickups_taken: Vec<Cell>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    walls_removed: Vec<Cell>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    walls_added: Vec<Cell>,
    /// `Some(None)` is a decoy that went.
    #[serde(skip_serializing_if = "Option::is_none")]
    decoy: Option<Option<Cell>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    arrived: Vec<EnemyKind>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    woke: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    gave_up: Vec<usize>,
}

/// Prints the ticks of one run.
pub struct TickPrinter {
    json: bool,
    /// Kept from tick to tick, since the zone of an enemy that stands does not change.
    zones: DangerZones,
}

impl TickPrinter {
    pub fn new(format: TickFormat) -> Self {
        Self {
            json: format.json,
            zones: DangerZones::default(),
        }
    }

    /// Prints tick 0.
    pub fn start(&mut self, out: &mut impl Write, world: &World) -> io::Result<()> {
        if !self.json {
            writeln!(out, "{}", output::printable(&world.level().name))?;
            draw(out, world)?;
            return describe(out, world, ' ', &[]);
        }
        let coming = world.arrivals().iter().map(|arrival| ArrivalEntry {
            at: arrival.at,
            kind: arrival.kind,
            limit: arrival.limit,
            tick: arrival.due,
        });
        let rows = world.grid().tiles().chunks(world.grid().cols());
        let start = FirstTick {
            grid: rows
                .map(|row| row.iter().map(|tile| tile.mark()).collect())
                .collect(),
            goal: world.goal(),
            pickups: world.pickups().clone(),
            kinds: world.enemies().iter().map(|enemy| enemy.kind()).collect(),
            limits: world.enemies().iter().map(|enemy| enemy.limit()).collect(),
            arrivals: coming.collect(),
            pace: world.level().rules.pace,
            turns: world.level().rules.turns,
            walls_left: world.charges().walls,
            decoys_left: world.charges().decoys,
        };
        output::json_line(out, &self.line(world, Some(start), None))
    }

    /// Prints the tick that `command` has just led to.
    pub fn tick(
        &mut self,
        out: &mut impl Write,
        world: &World,
        command: Command,
        events: &[Event],
    ) -> io::Result<()> {
        if !self.json {
            return describe(out, world, command.key(), events);
        }
        let mut changes = Changes::default();
        for &event in events {
            match event {
                Event::Pickup(at) => changes.pickups_taken.push(at),
                Event::WallGone(at) => changes.walls_removed.push(at),
                Event::WallDropped(at) => changes.walls_added.push(at),
                Event::DecoyPlaced(at) => changes.decoy = Some(Some(at)),
                Event::DecoyGone(_) => changes.decoy = Some(None),
                Event::Arrival { enemy, .. } => changes.arrived.push(world.enemies()[enemy].kind()),
                Event::Woke { enemy } => changes.woke.push(enemy),
                Event::GaveUp { enemy } => changes.gave_up.push(enemy),
                _ => {}
            }
        }
        output::json_line(out, &self.line(world, None, Some(changes)))
    }

    /// For a person, prints how the run ended.
    pub fn end(self, out: &mut impl Write, world: &World) -> io::Result<()> {
        if !self.json {
            draw(out, world)?;
            let seconds = f64::from(world.ticks()) / f64::from(world.level().rules.pace);
            writeln!(
                out,
                "{} after {} ticks ({seconds:.1} s)",
                world.status(),
                world.ticks()
            )?;
        }
        out.flush()
    }

    fn line(
        &mut self,
        world: &World,
        start: Option<FirstTick>,
        changes: Option<Changes>,
    ) -> TickLine {
        self.zones.update(world, u64::MAX);
        let has_limits = (world.level().enemies.iter()).any(|enemy| enemy.limit.is_some());
        TickLine {
            tick: world.ticks(),
            player: world.player().at,
            enemies: world
                .enemies()
                .iter()
                .map(|enemy| enemy.actor().at)
                .collect(),
            status: world.status(),
            danger: has_limits.then(|| self.zones.cells().collect()),
            start,
            changes,
        }
    }
}

fn describe(out: &mut impl Write, world: &World, key: char, events: &[Event]) -> io::Result<()> {
    const LISTED: usize = 8;
    write!(
        out,
        "tick {:>4}  {key}  player {}  enemies",
        world.ticks(),
        world.player().at
    )?;
    for enemy in world.enemies().iter().take(LISTED) {
        write!(out, " {}", enemy.actor().at)?;
    }
    match world.enemies().len() {
        0 => write!(out, " none")?,
        1..=LISTED => {}
        all => write!(out, " and {} more", all - LISTED)?,
    }
    let kind = |enemy: usize| world.enemies()[enemy].kind();
    for &event in events {
        match event {
            Event::Arrival { enemy, .. } | Event::Woke { enemy } | Event::GaveUp { enemy }
                if enemy >= LISTED =>
            {
                Ok(())
            }
            Event::Arrival { enemy, at } => write!(out, "; {} arrives at {at}", kind(enemy)),
            Event::Woke { enemy } => write!(out, "; {} wakes", kind(enemy)),
            Event::GaveUp { enemy } => write!(out, "; {} gives up", kind(enemy)),
            Event::Pickup(_) => write!(out, "; pickup, {} left", world.pickups().len()),
            Event::GoalOpened(at) => write!(out, "; the goal at {at} opens"),
            Event::NearMiss { .. } => write!(out, "; near miss"),
            Event::Caught { enemy, .. } => write!(out, "; caught by {}", kind(enemy)),
            Event::Won => write!(out, "; won"),
            Event::WallDropped(at) => write!(out, "; wall at {at}"),
            Event::WallGone(at) => write!(out, "; the wall at {at} crumbles"),
            Event::DecoyPlaced(at) => write!(out, "; decoy at {at}"),
            Event::DecoyGone(at) => write!(out, "; the decoy at {at} fades"),
            Event::Refused(why) => write!(out, "; {why}"),
        }?;
    }
    writeln!(out)
}

/// Draws the board, if it fits a terminal.
fn draw(out: &mut impl Write, world: &World) -> io::Result<()> {
    let grid = world.grid();
    if grid.rows() > 60 || grid.cols() > 120 {
        return Ok(());
    }
    let mut marks: Vec<char> = grid.tiles().iter().map(|tile| tile.mark()).collect();
    let player = if world.status() == Status::Caught {
        '!'
    } else {
        'P'
    };
    let things = (world.goal().map(|at| (at, 'X')).into_iter())
        .chain(world.pickups().iter().map(|&at| (at, '*')))
        .chain(world.decoy().map(|decoy| (decoy.at, 'O')))
        .chain(world.enemies().iter().map(|enemy| (enemy.actor().at, 'E')))
        .chain([(world.player().at, player)]);
    things.for_each(|(at, mark)| marks[grid.index(at)] = mark);
    let mut rows = marks.chunks(grid.cols());
    rows.try_for_each(|row| writeln!(out, "{}", String::from_iter(row)))
}
