//! What all commands have in common.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use crate::support::program::{Run, program};

fn commands() -> Vec<String> {
    let help = Run::of("--help");
    let listed = help
        .stdout(0)
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1);
    let entries = listed
        .take_while(|line| !line.is_empty())
        .filter(|line| !line.starts_with("   "));
    let names = entries.filter_map(|line| line.split_whitespace().next());
    names
        .filter(|&name| name != "help")
        .map(String::from)
        .collect()
}

#[test]
fn every_command_has_an_example_and_completes() {
    let (commands, script) = (commands(), Run::of("completions fish"));
    assert!(commands.len() >= 9, "{commands:?}");
    for command in commands {
        let help = Run::of(&format!("{command} --help"));
        let examples = help.stdout(0).split_once("Example").map(|(_, rest)| rest);
        assert!(
            examples.is_some_and(|text| text.contains("astar-chase")),
            "{command}"
        );
        assert!(
            script.stdout(0).contains(&format!("-a \"{command}\"")),
            "{command}"
        );
    }
}

/// The text that the link `page.md#heading` leads to from the page on the command line.
fn linked_text(link: &str) -> String {
    let (page, anchor) = link.split_once('#').unwrap_or((link, ""));
    let page = Some(page).filter(|page| !page.is_empty());
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let text = fs::read_to_string(docs.join(page.unwrap_or("command-line.md"))).unwrap();
    let has_anchor = |section: &&str| {
        let heading = section.lines().next().unwrap_or_default();
        heading.to_lowercase().replace(' ', "-") == anchor
    };
    match anchor {
        "" => text,
        _ => text.split("\n## ").find(has_anchor).expect(link).to_owned(),
    }
}

fn flags(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|sign: char| !sign.is_ascii_lowercase() && sign != '-');
    words.filter(|word| word.starts_with("--") && word.len() > 2)
}

#[test]
fn every_flag_is_in_its_command_s_row_of_the_manual_or_where_that_links() {
    let table = linked_text("command-line.md");
    for command in commands() {
        let is_its_row = |line: &&str| line.split(['`', ' ']).take(3).eq(["|", "", &command]);
        let row = table.lines().find(is_its_row).expect(&command);
        let flags_cell = row.rsplit(" | ").next().unwrap();
        let links = flags_cell.split("](").skip(1);
        let linked = links.map(|link| linked_text(link.split(')').next().unwrap()));
        let manual = String::from_iter(linked) + row;

        let help = Run::of(&format!("{command} --help"));
        let lines = help.stdout(0).lines().map(str::trim_start);
        let options = lines.filter(|line| line.starts_with('-'));
        for flag in options.filter_map(|line| flags(line).next()) {
            let is_listed = flag == "--help" || flags(&manual).any(|listed| listed == flag);
            assert!(is_listed, "{command} {flag} is not in the manual");
        }
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in [
        "solve classic --goal 9,9",
        "sim --ticks 9",
        "check classic",
        "levels --json",
        "completions zsh",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = program()
            .args(arguments.split(' '))
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert!(
            run.status.success() && run.stderr.is_empty(),
            "{arguments}: {run:?}"
        );
    }
}

#[test]
fn a_map_that_cannot_be_played_is_named() {
    Run::with(&[("solid.txt", "##\n##\n")], "sim solid.txt")
        .assert_refused("solid.txt: the map is all walls");
}
