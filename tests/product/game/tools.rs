//! Temporary walls and decoys.

use astar_chase::game::{Event, Refusal, Status};

use super::{cell, enemy_cells, play, world};

const RING: [&str; 3] = ["E.....P..", ".#######.", "........."];

#[test]
fn a_wall_drops_behind_the_player_and_the_search_goes_round() {
    let mut world = world(&RING, "walls = 2");
    assert_eq!(play(&mut world, "RW"), [Event::WallDropped(cell(0, 6))]);
    assert_eq!((world.player().at, world.charges().walls), (cell(0, 7), 1));
    assert_eq!(enemy_cells(&world), [cell(0, 0)]);
    assert!(world.enemies()[0].path().any(|at| at.row == 2));
    play(&mut world, "L");
    assert_eq!(world.player().at, cell(0, 7), "it stops the player too");
}

#[test]
fn a_wall_that_seals_the_player_off_crumbles() {
    let mut world = world(&["E....P."], "walls = 1");
    play(&mut world, "RW");
    assert_eq!(play(&mut world, &".".repeat(39)), []);
    assert_eq!(enemy_cells(&world), [cell(0, 1)]);
    assert_eq!(play(&mut world, "."), [Event::WallGone(cell(0, 5))]);
    play(&mut world, "....");
    assert_eq!(world.status(), Status::Caught);
}

#[test]
fn slow_ground_comes_back_from_under_a_wall() {
    let mut world = world(&["P3.#E"], "walls = 1");
    play(&mut world, &format!("RRRRW{}", ".".repeat(40)));
    assert_eq!(world.charges().walls, 0);
    assert_eq!(world.grid(), &world.level().grid);
}

#[test]
fn before_the_first_step_a_wall_faces_the_nearest_enemy() {
    assert_eq!(
        play(&mut world(&RING, "walls = 1"), "W"),
        [Event::WallDropped(cell(0, 5))]
    );
}

#[test]
fn a_refused_tool_costs_no_charge() {
    let refused = |why| Some(Event::Refused(why));
    assert_eq!(
        play(&mut world(&RING, ""), "RW").pop(),
        refused(Refusal::NoWalls)
    );
    assert_eq!(
        play(&mut world(&RING, ""), "O").pop(),
        refused(Refusal::NoDecoys)
    );
    for (row, keys) in [("PX.*#E", "RRW"), ("P..#E", "ORW"), ("EP..", "RW")] {
        let mut world = world(&[row], "walls = 1\ndecoys = 1");
        assert!(
            play(&mut world, keys).contains(&Event::Refused(Refusal::NoRoom)),
            "{row}"
        );
        assert_eq!(world.charges().walls, 1);
    }
}

#[test]
fn an_arrival_waits_for_a_wall_on_its_spot() {
    let mut world = world(
        &["P........"],
        "walls = 1\n[[enemy]]\nat = [0, 0]\narrives = 1",
    );
    play(&mut world, &format!("RWRRRR{}", ".".repeat(35)));
    assert!(world.enemies().is_empty());
    play(&mut world, ".");
    assert_eq!(enemy_cells(&world), [cell(0, 0)]);
}

#[test]
fn every_kind_runs_to_a_decoy_and_hunts_again_once_it_is_gone() {
    for kind in [
        "astar", "dijkstra", "greedy", "jumper", "ambusher", "pack", "swarm",
    ] {
        let mut world = world(
            &RING,
            &format!("decoys = 1\n[[enemy]]\nmark = 'E'\nkind = '{kind}'"),
        );
        assert_eq!(
            play(&mut world, "ORRDDLL"),
            [Event::DecoyPlaced(cell(0, 6))]
        );
        play(&mut world, &".".repeat(10));
        assert_eq!(enemy_cells(&world), [cell(0, 6)], "{kind}");
        assert_eq!(play(&mut world, "."), [Event::DecoyGone(cell(0, 6))]);
        play(&mut world, ".....");
        assert_eq!(world.status(), Status::Caught, "{kind}");
    }
}

#[test]
fn a_new_decoy_replaces_the_old_and_one_that_nobody_finds_runs_out() {
    let mut world = world(&["P.#E"], "decoys = 2");
    let events = play(&mut world, "ORO");
    assert_eq!(
        events[1..],
        [Event::DecoyGone(cell(0, 0)), Event::DecoyPlaced(cell(0, 1))]
    );
    assert_eq!(play(&mut world, &".".repeat(49)), []);
    assert_eq!(play(&mut world, "."), [Event::DecoyGone(cell(0, 1))]);
}
