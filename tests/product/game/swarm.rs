//! The swarm spreads out.

use std::collections::BTreeSet;

use astar_chase::game::{Command, Status, World};
use astar_chase::grid::Grid;
use astar_chase::level::{EnemyKind, EnemySpawn, Level};

use super::{cell, enemy_cells, play, world};

/// How many members enter each of the corridors in the given rows.
fn corridor_use(rows: &[&str], kind: &str, corridors: [u16; 3]) -> [usize; 3] {
    let mut world = world(rows, &format!("[[enemy]]\nmark = 'E'\nkind = '{kind}'"));
    let mut users: [BTreeSet<usize>; 3] = Default::default();
    while world.status() == Status::Running {
        world.tick(Command::Stay);
        for (id, at) in enemy_cells(&world).into_iter().enumerate() {
            let corridor = corridors
                .iter()
                .position(|&row| row == at.row && at.col == 14);
            corridor.map(|corridor| users[corridor].insert(id));
        }
    }
    users.map(|users| users.len())
}

#[test]
fn a_crowd_takes_the_longer_corridors_too() {
    let rows = [
        "............................................",
        "..........##################................",
        "..........##################................",
        "EEEEEE....##################................",
        "EEEEEE....##################................",
        "EEEEEE.....................................P",
        "EEEEEE....##################................",
        "EEEEEE....##################................",
        "..........##################................",
        "..........##################................",
        "............................................",
    ];
    let [upper, middle, lower] = corridor_use(&rows, "swarm", [0, 5, 10]);
    assert!(
        upper >= 4 && middle >= 4 && lower >= 4,
        "{upper} {middle} {lower}"
    );
    let [upper, _, lower] = corridor_use(&rows, "astar", [0, 5, 10]);
    assert_eq!(upper + lower, 0);
}

#[test]
fn a_single_file_fans_out_on_open_ground() {
    let (open, file) = (
        ".".repeat(60),
        format!("{}{}P", "E".repeat(16), ".".repeat(43)),
    );
    let rows = [
        &open, &open, &open, &open, &file, &open, &open, &open, &open,
    ]
    .map(String::as_str);
    let rows_used = |kind: &str| {
        let mut world = world(&rows, &format!("[[enemy]]\nmark = 'E'\nkind = '{kind}'"));
        (0..25).for_each(|_| drop(world.tick(Command::Stay)));
        BTreeSet::from_iter(enemy_cells(&world).into_iter().map(|at| at.row)).len()
    };
    assert_eq!(rows_used("astar"), 1);
    assert!(rows_used("swarm") >= 3);
}

#[test]
fn on_a_large_map_the_swarm_keeps_on_the_heels_of_a_runner() {
    let level = Level {
        player: Some(cell(300, 302)),
        enemies: vec![EnemySpawn::new(EnemyKind::Swarm, cell(300, 300))],
        ..Level::new(Grid::new(520, 520).unwrap())
    };
    let mut world = World::new(&level, 0).unwrap();
    play(&mut world, "RRRRR");
    assert_eq!(enemy_cells(&world), [cell(300, 305)]);
    play(&mut world, "..");
    assert_eq!(world.status(), Status::Caught);
}
