//! What the commands write, and what they refuse to write over.

use std::fs;

use tempfile::TempDir;

use crate::support::program::Run;

const MINE: &str = "# my work\nversion = 1\ngrid = \"P.X\"\n";
/// Each flag that names a file, after a command that reads `map.txt`.
const FLAGS: [&str; 6] = [
    "sim map.txt --ticks 1 --record",
    "solve map.txt --png",
    "solve map.txt --svg",
    "solve map.txt --steps",
    "solve map.txt --gif",
    "solve map.txt --trace",
];
const MAP_WRITERS: [&str; 2] = ["convert map.txt", "generate maze --size 9x9 -o"];

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.put("map.txt", "P..X\n");
        folder
    }

    fn put(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn get(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.0.path().join(name)).ok()
    }

    fn run(&self, arguments: &str) -> Run {
        Run::inside(self.0.path(), arguments.split(' '))
    }
}

#[test]
fn only_force_replaces_a_level_or_the_input() {
    for writer in FLAGS.into_iter().chain(MAP_WRITERS) {
        let folder = Folder::new();
        folder.put("mine.toml", MINE);
        for name in ["mine.toml", "./map.txt"] {
            let before = folder.get(name);
            folder
                .run(&format!("{writer} {name}"))
                .assert_refused("--force");
            assert_eq!(folder.get(name), before, "{writer}");
        }
        folder.run(&format!("{writer} mine.toml --force")).stdout(0);
        assert_ne!(folder.get("mine.toml").unwrap(), MINE.as_bytes());
    }
}

#[test]
fn a_flag_replaces_its_own_format_and_no_other() {
    for first in FLAGS {
        let folder = Folder::new();
        folder.put("out", "");
        folder.run(&format!("{first} out")).stdout(0);
        for second in FLAGS {
            let run = folder.run(&format!("{second} out"));
            run.stdout(if first == second { 0 } else { 2 });
        }
    }
    for writer in MAP_WRITERS {
        let (folder, command) = (Folder::new(), format!("{writer} out.toml"));
        folder.run(&command).stdout(0);
        folder.run(&command).assert_refused("--force");
    }
}

#[test]
fn a_picture_that_is_the_map_is_not_taken_for_an_earlier_figure() {
    let folder = Folder::new();
    folder.run("convert map.txt map.png").stdout(0);
    let solve = "solve map.png --start 0,0 --goal 0,2 --png map.png";
    folder.run(solve).assert_refused("is the map itself");
}

#[test]
fn one_bad_name_stops_all_outputs_before_the_work() {
    let folder = Folder::new();
    for (flags, cause) in [
        ("--gif ./first", "two outputs"),
        ("--gif first --force", "two outputs"),
        ("--gif figure.SVG --force", "figure.SVG would hold a GIF"),
        ("--gif nowhere/x.gif", "no such folder"),
        ("--gif .", "it is a folder"),
    ] {
        let run = folder.run(&format!("solve map.txt --png first {flags}"));
        run.assert_refused(cause);
        assert_eq!(folder.get("first"), None);
    }
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, File};
    use std::io::{BufRead, BufReader, Write};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Command, Stdio};

    use astar_chase::game::Replay;

    use super::*;
    use crate::support::program::program;

    #[test]
    fn standard_output_is_written_to_even_if_it_is_a_file() {
        let folder = Folder::new();
        let trace = "solve map.txt --json --trace";
        let answer = folder.run(&format!("{trace} plain")).stdout;
        let trace_text = String::from_utf8(folder.get("plain").unwrap()).unwrap();
        for append in [true, false] {
            folder.put("log", "");
            let mut options = File::options();
            options.write(true).append(append);
            let mut log = options.open(folder.0.path().join("log")).unwrap();
            log.write_all(b"earlier\n").unwrap();
            let mut command = program();
            command.current_dir(folder.0.path()).args(trace.split(' '));
            let run = command.arg("/dev/stdout").stdout(log).output().unwrap();
            assert!(run.status.success());
            let log = String::from_utf8(folder.get("log").unwrap()).unwrap();
            assert_eq!(log, format!("earlier\n{trace_text}{answer}"));
        }
        folder
            .run("solve map.txt --png /dev/null --gif /dev/null")
            .stdout(0);
    }

    fn signal(name: &str, child: &Child) {
        let mut kill = Command::new("sh");
        kill.args(["-c", &format!("kill {name} {}", child.id())]);
        assert!(kill.status().unwrap().success());
    }

    #[test]
    fn a_signal_during_an_export_leaves_no_file_behind() {
        let folder = Folder::new();
        folder.put("open.txt", &(".".repeat(500) + "\n").repeat(500));
        let files = || fs::read_dir(folder.0.path()).unwrap().count();
        let before = files();
        let arguments = "solve open.txt --start 0,0 --goal 499,499 --algo bfs --trace x.trace.json";
        let mut solve = program();
        solve.current_dir(folder.0.path()).stdout(Stdio::null());
        let mut solve = solve.args(arguments.split(' ')).spawn().unwrap();
        while files() == before {
            assert_eq!(solve.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        signal("-INT", &solve);
        assert_eq!(solve.wait().unwrap().signal(), Some(2));
        // On a busy machine the export may be done before the signal comes.
        assert_eq!(
            files(),
            before + usize::from(folder.get("x.trace.json").is_some())
        );
    }

    #[test]
    fn a_signal_saves_the_run_whether_it_waits_for_a_key_or_for_its_reader() {
        for (name, number, player) in [("-INT", 2, "--inputs -"), ("-TERM", 15, "--ticks 999999")] {
            let folder = Folder::new();
            folder.put("apart.txt", "P..#E\n");
            let mut sim = program()
                .current_dir(folder.0.path())
                .args(format!("sim apart.txt --json --record run {player}").split(' '))
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
                .unwrap();
            let mut keys = sim.stdin.take().unwrap();
            keys.write_all(b"R\nL\n").unwrap();
            let mut ticks = BufReader::new(sim.stdout.take().unwrap()).lines();
            ticks.nth(2).unwrap().unwrap();
            signal(name, &sim);
            assert_eq!(sim.wait().unwrap().signal(), Some(number));
            let replay = Replay::from_bytes(&folder.get("run").unwrap()).unwrap();
            assert!((2..999_999).contains(&replay.commands().len()));
            folder.run("replay run --verify").stdout(0);
        }
    }
}
