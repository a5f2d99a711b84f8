//! The ambusher against a player who runs laps.

use astar_chase::game::{Command, Status};
use astar_chase::grid::Cell;
use astar_chase::level::EnemyKind;

use super::{cell, classic_with, commands, play};

/// The keys and cells of a clockwise lap that keeps `margin` cells clear of the classic wall.
fn lap(margin: u16) -> Vec<(Cell, Command)> {
    let (long, short) = (usize::from(11 + 2 * margin), usize::from(2 + 2 * margin));
    let keys = [("R", long), ("D", short), ("L", long), ("U", short)]
        .map(|(key, count)| key.repeat(count))
        .concat();
    let mut at = cell(6 - margin, 4 - margin);
    let step = |command| {
        let Command::Move(direction) = command else {
            unreachable!()
        };
        let next = at.offset(direction.offset()).unwrap();
        (std::mem::replace(&mut at, next), command)
    };
    commands(&keys).map(step).collect()
}

/// The same lap the other way round.
fn reversed(lap: &[(Cell, Command)]) -> Vec<(Cell, Command)> {
    let mirror = |&(at, command): &(Cell, Command)| {
        let key = match command.key() {
            'U' => 'D',
            'D' => 'U',
            key => key,
        };
        (cell(14 - at.row, at.col), Command::from_key(key).unwrap())
    };
    lap.iter().map(mirror).collect()
}

fn is_caught(
    kind: EnemyKind,
    lap: &[(Cell, Command)],
    start: usize,
    behind: usize,
    laps: usize,
) -> bool {
    let enemy = lap[(start + lap.len() - behind) % lap.len()].0;
    let mut world = classic_with(lap[start].0, kind, &[enemy]);
    for &(_, command) in lap.iter().cycle().skip(start).take(laps * lap.len()) {
        world.tick(command);
    }
    world.status() == Status::Caught
}

#[test]
fn from_behind_an_ambusher_catches_a_lapping_player_and_astar_never_does() {
    for lap in [lap(0), reversed(&lap(0))] {
        for start in 0..lap.len() {
            for behind in [1, 2, 3, 6] {
                assert!(
                    is_caught(EnemyKind::Ambusher, &lap, start, behind, 3),
                    "{start} {behind}"
                );
                assert!(
                    !is_caught(EnemyKind::AStar, &lap, start, behind, 6),
                    "{start} {behind}"
                );
            }
        }
    }
}

#[test]
fn it_learns_laps_that_hug_no_wall() {
    for lap in (1..=4).map(lap) {
        for start in (0..lap.len()).step_by(5) {
            assert!(
                is_caught(EnemyKind::Ambusher, &lap, start, 3, 3),
                "{start} of {}",
                lap.len()
            );
        }
    }
}

#[test]
fn it_expects_the_player_round_the_end_of_a_wall_and_heads_for_the_first_cell_in_time() {
    let mut world = classic_with(cell(6, 11), EnemyKind::Ambusher, &[cell(12, 12)]);
    play(&mut world, "RR");
    let enemy = &world.enemies()[0];
    let round_the_end = [
        cell(6, 14),
        cell(6, 15),
        cell(7, 15),
        cell(8, 15),
        cell(8, 14),
    ];
    assert_eq!(enemy.prediction()[..5], round_the_end);
    assert_eq!(enemy.search().unwrap().query.target, cell(8, 14));

    play(&mut world, "...");
    assert_eq!(
        world.enemies()[0].prediction(),
        [],
        "a standing player is going nowhere"
    );
}
