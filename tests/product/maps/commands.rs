//! `check`, `convert`, `generate` and `levels`, through the binary.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

/// Runs the program in `folder`, and gives its standard output and its standard error.
#[track_caller]
fn run(folder: &Path, args: &[&str], status: i32) -> (String, String) {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("astar-chase");
    let output = command
        .current_dir(folder)
        .args(args)
        .assert()
        .code(status)
        .get_output()
        .clone();
    (
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[track_caller]
fn json_of(folder: &Path, command: &str, map: &str) -> Value {
    serde_json::from_str(&run(folder, &[command, map, "--json"], 0).0).unwrap()
}

#[test]
fn a_numeric_maze_is_checked_and_solved() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, name) = (folder.path(), "mon été.txt");
    let maze = "6 5\n1 1 1 2 1 1\n1 0 0 0 1 1\n1 1 0 1 0 1\n1 1 0 0 0 3\n1 1 1 1 1 1\n";
    fs::write(folder.join(name), maze).unwrap();
    let report = json_of(folder, "check", name);
    let keys = [
        "format", "rows", "cols", "walls", "player", "goal", "enemies",
    ];
    assert_eq!(
        json!(keys.map(|key| &report[key])),
        json!(["numeric", 5, 6, 20, [0, 3], [3, 5], []])
    );
    assert!(run(folder, &["check", name], 0).0.contains("no loops"));
    let path = json!([
        [0, 3],
        [1, 3],
        [1, 2],
        [2, 2],
        [3, 2],
        [3, 3],
        [3, 4],
        [3, 5]
    ]);
    assert_eq!(json_of(folder, "solve", name)["path"], path);
}

#[test]
fn a_bad_file_is_named_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("bad.txt"), "#P#\n#\u{1b}#\n").unwrap();
    fs::File::create(folder.join("huge.txt"))
        .unwrap()
        .set_len((64 << 20) + 1)
        .unwrap();
    for (map, expected) in [
        (
            "bad.txt",
            "error: bad.txt: line 2, column 2: unknown character '\\u{1b}'",
        ),
        (
            "huge.txt",
            "error: huge.txt: the file is past the limit of 64 MiB",
        ),
        (
            "clasic",
            "error: clasic: no such file, and no built-in level",
        ),
    ] {
        let (out, error) = run(folder, &["check", map], 2);
        assert!(out.is_empty() && error.starts_with(expected), "{error}");
    }
}

#[test]
fn convert_says_what_is_lost_and_spares_its_input() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let generated = run(
        folder,
        &["generate", "rooms", "--size", "21x40", "-o", "a.txt"],
        0,
    );
    assert_eq!(generated, Default::default());
    assert_eq!(
        run(folder, &["convert", "a.txt", "a.TOML"], 0),
        Default::default()
    );
    let (_, warning) = run(folder, &["convert", "a.TOML", "a.csv"], 0);
    assert_eq!(warning, "warning: a.csv cannot hold 1 enemy\n");
    let [before, after] = ["a.txt", "a.csv"].map(|map| json_of(folder, "check", map));
    for key in ["rows", "cols", "walls", "player", "goal"] {
        assert_eq!(before[key], after[key]);
    }
    assert!(
        run(folder, &["convert", "a.txt", "./a.txt"], 2)
            .1
            .contains("being read")
    );
    assert!(
        run(folder, &["convert", "a.txt", "a.doc"], 2)
            .1
            .contains(".toml")
    );
    assert!(
        run(
            folder,
            &["generate", "maze", "--size", "5000x9", "-o", "b.txt"],
            2
        )
        .1
        .contains("4096")
    );
}

#[test]
fn every_listed_level_opens_by_its_name_without_problems() {
    let folder = tempfile::tempdir().unwrap();
    let levels: Vec<Value> =
        serde_json::from_str(&run(folder.path(), &["levels", "--json"], 0).0).unwrap();
    assert_eq!(
        (&levels[0]["name"], &levels[0]["campaign"]),
        (&json!("classic"), &json!(false))
    );
    for level in levels {
        assert_eq!(
            json_of(folder.path(), "check", level["name"].as_str().unwrap())["problems"],
            json!([])
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn public_files_give_their_known_values() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/maps");
    let files: Vec<Value> =
        serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert!(!files.is_empty());
    for expected in files {
        let file = expected["file"].as_str().unwrap();
        let report = json_of(&folder, "check", file);
        for (key, value) in expected.as_object().unwrap() {
            match key.as_str() {
                "file" => {}
                "cost" => assert_eq!(
                    json_of(&folder, "solve", file)[key].as_f64(),
                    value.as_f64(),
                    "{file}"
                ),
                _ => assert_eq!(&report[key], value, "{file}: {key}"),
            }
        }
    }
}
