//! The game in its real window, judged by its pixels and by the files that it leaves.

use std::fs;

use astar_chase::formats::BuiltIn;
use astar_chase::game::{Bot, BotKind, Command, Direction, Replay, Status, World};
use astar_chase::grid::{Cell, Moves};
use astar_chase::picture::{Palette, Theme};
use astar_chase::store::{Folders, LevelKey, RecordStore, Score};

use crate::support::desktop::{Desktop, Shot, Window, wait_for};
use crate::support::program::{Run, program};

fn palette() -> &'static Palette {
    Theme::Dark.palette()
}

/// Where the classic board is in the window, found by its wall of ten cells from [7,5].
struct ClassicBoard {
    corner: (f32, f32),
    cell: f32,
}

impl ClassicBoard {
    fn find(window: &Window) -> Self {
        let is_inside = |shot: &Shot, (x, y)| x >= 4 && shot.has((x - 4, y), palette().wall);
        let wall = |shot: &Shot| {
            shot.find(palette().wall)
                .filter(|&at| is_inside(shot, at))
                .collect::<Vec<_>>()
        };
        let pixels = wall(&window.wait_until("the wall", |shot| wall(shot).len() > 5000));
        let middle = pixels[pixels.len() / 2].1;
        let across: Vec<u32> = pixels
            .iter()
            .filter(|at| at.1 == middle)
            .map(|at| at.0)
            .collect();
        let cell = (across.len() + 4) as f32 / 10.0;
        // The wall's top is drawn a little above its cells.
        let corner = (
            across[0] as f32 - 4.0 - 5.0 * cell,
            middle as f32 - 7.44 * cell,
        );
        Self { corner, cell }
    }

    /// The pixel that lies `inset` of the way across `cell`, and as far down.
    fn pixel(&self, cell: Cell, inset: f32) -> (u32, u32) {
        let along =
            |start: f32, index: u16| (start + (f32::from(index) + inset) * self.cell) as u32;
        (
            along(self.corner.0, cell.col),
            along(self.corner.1, cell.row),
        )
    }

    fn shows_player(&self, shot: &Shot, cell: Cell) -> bool {
        [0.35, 0.65]
            .into_iter()
            .all(|inset| shot.has(self.pixel(cell, inset), palette().player))
    }

    /// Whether exactly the open and closed cells of `world`'s first enemy are drawn as such, or
    /// with `drawn` false none. Cells in the light of an actor, or under the prompt, do not count.
    fn shows_search(&self, shot: &Shot, world: &World, drawn: bool) -> bool {
        let enemy = &world.enemies()[0];
        let footprint = enemy.search().unwrap().footprint().unwrap();
        let actors = [world.player().at, enemy.actor().at];
        let is_plain = |cell: &Cell| {
            let is_lit = actors.iter().any(|actor| actor.manhattan(*cell) <= 2);
            let is_spot = world.arrivals().iter().any(|arrival| arrival.at == *cell);
            world.grid().is_open(*cell) && !is_lit && !is_spot && cell.row < 14
        };
        world.grid().cells().filter(is_plain).all(|cell| {
            let pixel = self.pixel(cell, 0.75);
            let is_floor = shot.has(pixel, palette().floor);
            let is_open = shot.has(pixel, palette().open.faded(0.055).over(palette().floor));
            match (
                footprint.expanded.contains(&cell),
                footprint.opened.contains(&cell),
            ) {
                (true, _) if drawn => !is_floor && !is_open,
                (false, true) if drawn => is_open,
                _ => is_floor,
            }
        })
    }
}

/// Whether the banner above the board has turned red.
fn shows_a_catch(shot: &Shot) -> bool {
    let [red, _, blue] = shot.0.get_pixel(4, 4).0;
    red > blue
}

fn read_replay(path: &std::path::Path) -> Replay {
    let read = || Replay::from_bytes(&fs::read(path).ok()?).ok();
    wait_for("a replay", read)
}

/// The end of a run that a bot wins by moving in every tick, and the X names of its keys.
fn winning_keys(level: BuiltIn, bot_seed: u64) -> Option<(World, Vec<String>)> {
    let mut world = World::new(&level.level(), 0).unwrap();
    let (mut bot, mut keys) = (Bot::new(BotKind::Human, bot_seed), Vec::new());
    while world.status() == Status::Running && world.ticks() < 600 {
        let wish = bot.command(&world);
        let is_open = |way: &Direction| {
            Moves::Four
                .step(world.grid(), world.player().at, way.offset())
                .is_some()
        };
        let ways = Direction::ALL.into_iter().filter(is_open);
        let way = ways.min_by_key(|&way| Command::Move(way) != wish)?;
        world.tick(Command::Move(way));
        keys.push(format!("{way:?}"));
    }
    (world.status() == Status::Won).then_some((world, keys))
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a system without a display")]
fn without_a_display_one_line_points_to_the_commands_that_need_none() {
    let home = tempfile::tempdir().unwrap();
    let output = program()
        .env_clear()
        .env("HOME", home.path())
        .output()
        .unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(said.lines().count(), 1, "{said}");
    assert!(said.contains("no display") && said.contains("solve") && said.contains("sim"));
}

#[test]
fn what_cannot_be_played_or_recorded_is_refused_before_a_window_opens() {
    let files = [("walls.txt", "###\n###\n"), ("map.txt", "P...E\n")];
    Run::with(&files, "walls.txt").assert_refused("walls.txt: ");
    Run::with(&files, "play --record nowhere/run.replay").assert_refused("no such folder");
    Run::with(&files, "map.txt --record ./map.txt").assert_refused("is the map itself");
}

#[test]
#[ignore = "needs Xvfb"]
fn classic_draws_the_real_search_obeys_the_keys_and_ends_on_contact() {
    let desktop = Desktop::start();
    let window = desktop.open(&["play", "--record", "run.replay"]);
    let board = ClassicBoard::find(&window);
    let mut world = World::new(&BuiltIn::CLASSIC.level(), 0).unwrap();
    world.record_footprints(true);
    let shows = |what, world: &World, drawn| {
        window.wait_until(what, |shot| {
            board.shows_player(shot, world.player().at) && board.shows_search(shot, world, drawn)
        });
    };
    shows("the first search", &world, true);

    window.keys("space Right period");
    world.tick(Command::Move(Direction::Right));
    shows("the search after one step", &world, true);
    window.keys("Tab Tab");
    shows("no search", &world, false);

    window.keys("Tab r Down s q Right d");
    let shot = window.wait_until("the catch", shows_a_catch);
    assert!(!board.shows_player(&shot, Cell::new(0, 0)));
    window.keys("F5");
    let saved = read_replay(&desktop.data_file("replays/classic-1.replay"));
    window.quit();

    let recorded = read_replay(&desktop.home().join("run.replay"));
    assert_eq!(recorded.commands(), saved.commands());
    let keys: String = recorded
        .commands()
        .iter()
        .map(|command| command.key())
        .collect();
    assert_eq!(keys.replace('.', ""), "DDRR");
    let verified = Run::inside(
        desktop.home(),
        ["replay", "run.replay", "--verify", "--json"],
    );
    let last = verified.stdout(0).lines().last().unwrap();
    assert!(last.contains(r#""status":"caught""#), "{last}");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_level_won_from_the_menu_has_its_stars_after_a_restart() {
    let first = *BuiltIn::ALL.iter().find(|level| level.campaign).unwrap();
    let (world, keys) = (0..50).find_map(|seed| winning_keys(first, seed)).unwrap();

    let desktop = Desktop::start();
    let gold = |shot: &Shot| shot.find(palette().gold).count();
    let is_level_select = |shot: &Shot| shot.find(palette().panel).count() > 250_000;
    let window = desktop.open(&[]);
    // At triple speed, which still counts for a record.
    window.keys("plus plus plus plus Escape Down Down Down Return");
    assert_eq!(
        gold(&window.wait_until("the level select", is_level_select)),
        0
    );
    window.keys("Return");
    window.wait_until("the level", |shot| !is_level_select(shot) && gold(shot) > 0);
    // Stopped, so that no tick passes between two keys on a busy machine.
    window.signal("STOP");
    window.xdotool(&format!("key --delay 1 {}", keys.join(" ")));
    window.signal("CONT");

    let progress = RecordStore::new(&Folders::within(desktop.data_file("")));
    let key = LevelKey::built_in(first.name);
    let record = wait_for("the record", || progress.load().unwrap().get(&key));
    let millis = u64::from(world.ticks()) * 1000 / u64::from(world.level().rules.pace);
    assert_eq!(record.score, Some(Score::WonMs(millis)));
    assert_eq!(
        read_replay(&progress.replay_path(&key)).ticks(),
        world.ticks()
    );
    window.quit();

    let window = desktop.open(&[]);
    window.keys("Escape Down Down Down Return");
    assert!(gold(&window.wait_until("the level select", is_level_select)) > 20);
    window.quit();
}

#[test]
#[ignore = "needs Xvfb"]
fn settings_last_and_a_slowed_run_sets_no_record() {
    let desktop = Desktop::start();
    fs::write(desktop.home().join("near.txt"), "P.E\n").unwrap();
    let window = desktop.open(&["near.txt"]);
    window.keys("minus Right");
    window.wait_until("the catch", shows_a_catch);
    // By mouse: the menu's button in the key bar, then Settings.
    window.click((1215, 781));
    window.wait_until("the menu", |shot| {
        !shows_a_catch(shot) && shot.has((1270, 400), palette().background)
    });
    window.click((150, 615));
    window.wait_until("the settings", |shot| {
        shot.find(palette().wall).count() < 1000
    });
    window.keys("Down Down Right");
    let is_light = |shot: &Shot| shot.has((2, 400), Theme::Light.palette().background);
    window.wait_until("the light theme", is_light);
    window.quit();
    assert!(!desktop.data_file("progress.toml").exists());

    let window = desktop.open(&["near.txt"]);
    window.wait_until("the light theme again", is_light);
    window.keys("plus Right");
    wait_for("a record at full speed", || {
        desktop.data_file("progress.toml").exists().then_some(())
    });
    window.quit();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_signal_saves_the_run_of_a_window_that_is_asleep() {
    let desktop = Desktop::start();
    std::fs::write(desktop.home().join("apart.txt"), "P...#E\n").unwrap();
    let window = desktop.open(&["play", "apart.txt", "--record", "run.replay"]);
    window.xdotool("key Right sleep 1 key p sleep 1");
    window.terminate();
    let replay = std::fs::read(desktop.home().join("run.replay")).unwrap();
    let replay = astar_chase::game::Replay::from_bytes(&replay).unwrap();
    assert!(!replay.commands().is_empty());
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_keep_their_place_or_their_letter_when_the_layout_changes() {
    // X key codes, of the keys that are S, W, D, A and Q on a US keyboard, and of Caps Lock.
    let (round, a, q, switch) = ("39 25 40 38", 38, 24, 66);
    let desktop = Desktop::start();
    fs::write(desktop.home().join("room.txt"), "P..#.E\n...#..\n").unwrap();
    let rounds = |count: usize| {
        let replay = read_replay(&desktop.home().join("run.replay"));
        let keys: String = replay.commands().iter().map(|it| it.key()).collect();
        assert_eq!(keys.replace('.', ""), "DURL".repeat(count));
    };
    let go_round = |window: &Window| {
        for key in round.split(' ') {
            window.keys(key);
            std::thread::sleep(std::time::Duration::from_millis(400));
        }
    };
    for (layout, quit) in [("fr", a), ("de", q), ("ru,us", q)] {
        desktop.set_layout(&[layout, "-option", "grp:caps_toggle"]);
        let window = desktop.open(&["play", "room.txt", "--record", "run.replay"]);
        go_round(&window);
        window.keys(&switch.to_string());
        go_round(&window);
        window.quit_with(&format!("ctrl+{quit}"));
        rounds(2);
    }

    desktop.set_layout(&["us"]);
    let window = desktop.open(&["play", "room.txt", "--record", "run.replay"]);
    go_round(&window);
    desktop.set_layout(&["fr"]);
    window.keys(&format!("ctrl+{q}"));
    go_round(&window);
    window.quit_with(&format!("ctrl+{a}"));
    rounds(2);
}

#[test]
#[ignore = "needs Xvfb and xclip"]
fn another_program_can_paste_a_copied_code_and_so_can_the_game() {
    let desktop = Desktop::start();
    let window = desktop.open(&["edit", "classic"]);
    window.keys("ctrl+c");
    let formats = wait_for("the copy", || desktop.clipboard("TARGETS"));
    assert!(formats.contains("UTF8_STRING"), "{formats}");
    let code = desktop.clipboard("UTF8_STRING").unwrap();
    assert_eq!(code, Run::of("share classic").stdout(0).trim());
    // Only a chase that has ended leaves a record.
    window.keys("ctrl+v");
    wait_for("the pasted level's record", || {
        window.keys("Right");
        desktop.data_file("progress.toml").metadata().ok()
    });
    window.quit();
}
