//! Times each reader, writer and generator at two sizes, the larger with ten times the cells.
//! Run it with `cargo bench --bench maps`, and `-- read` for the rows with that word.

use std::hint::black_box;
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use astar_chase::Named;
use astar_chase::formats::{self, ReadOptions, Target};
use astar_chase::level::{self, Generator, Level};
use base64::prelude::*;
use flate2::Compression;
use flate2::write::ZlibEncoder;

const SIDES: [usize; 2] = [1296, 4096];

/// Prints the best of three runs of `work` on each input.
fn compare<I, O>(name: &str, inputs: &[I; 2], work: impl Fn(&I) -> O) {
    let mut words = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'));
    if words.any(|word| !name.contains(&word)) {
        return;
    }
    let mut best = [Duration::MAX; 2];
    for index in [0, 1].repeat(3) {
        let start = Instant::now();
        black_box(work(&inputs[index]));
        best[index] = best[index].min(start.elapsed());
    }
    let [small, large] = best.map(|time| time.as_secs_f64() * 1e3);
    println!("{name:18}{small:10.1}{large:10.1}{:8.1}", large / small);
}

/// The level as a file of each format that can be read.
fn files(level: &Level) -> Vec<(String, Vec<u8>)> {
    let written = |target| formats::export(level, target).bytes;
    let mut files: Vec<_> = Target::ALL
        .iter()
        .map(|&target| (target.to_string(), written(target)))
        .collect();

    let side = level.grid.rows();
    let csv = String::from_utf8_lossy(&written(Target::Csv)).replace(['2', '3'], "0");
    let (rows, cells) = (
        csv.trim_end().replace('\n', "],["),
        csv.trim_end().replace('\n', ","),
    );
    let gids = level
        .grid
        .tiles()
        .iter()
        .flat_map(|tile| u32::from(tile.is_wall()).to_le_bytes());
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
    zlib.write_all(&gids.collect::<Vec<u8>>())
        .expect("memory takes any write");
    let zlib = BASE64_STANDARD.encode(zlib.finish().expect("memory takes any write"));
    let tmx = |data| {
        format!(
            r#"<map width="{side}" height="{side}" tilewidth="8" tileheight="8">
            <layer name="Walls"><data {data}</data></layer></map>"#
        )
    };
    let tmj = format!(
        r#"{{"width":{side},"height":{side},"tilewidth":8,"tileheight":8,
        "layers":[{{"name":"Walls","data":[{cells}]}}]}}"#
    );
    let ldtk = format!(
        r#"{{"levels":[{{"identifier":"A","layerInstances":[{{
        "__identifier":"Walls","__type":"IntGrid","__gridSize":8,
        "__cWid":{side},"__cHei":{side},"intGridCsv":[{cells}]}}]}}]}}"#
    );
    let texts = [
        ("json", format!("[[{rows}]]")),
        ("request", format!(r#"{{"grid":[[{rows}]],"start":[0,0]}}"#)),
        ("tmx csv", tmx(format!(r#"encoding="csv">{cells}"#))),
        (
            "tmx zlib",
            tmx(format!(r#"encoding="base64" compression="zlib">{zlib}"#)),
        ),
        ("tmj", tmj),
        ("ldtk", ldtk),
    ];
    files.extend(texts.map(|(name, text)| (name.into(), text.into_bytes())));
    files
}

fn main() {
    let [small, large] = SIDES;
    println!("{:18}{small:9}²{large:9}²{:>8}", "milliseconds", "ratio");
    let generated = |kind, side| level::generate(kind, side, side, 1).expect("the size is allowed");
    let levels = SIDES.map(|side| generated(Generator::Braid, side));
    let [small_files, large_files] = levels.each_ref().map(files);
    for ((name, small), (_, large)) in small_files.into_iter().zip(large_files) {
        compare(&format!("read {name}"), &[small, large], |bytes| {
            let mut no_files = |_: &str| Err(io::ErrorKind::NotFound.into());
            formats::read(
                bytes,
                Path::new("map"),
                &ReadOptions::default(),
                &mut no_files,
            )
            .expect("the file is sound")
        });
    }
    for &target in Target::ALL {
        compare(&format!("write {target}"), &levels, |level| {
            formats::export(level, target)
        });
    }
    compare("diagnose", &levels, level::diagnose);
    let bare = levels.map(|level| Level::new(level.grid));
    compare("place pieces", &bare, |level| level.for_play(1));
    for &kind in Generator::ALL {
        compare(&format!("generate {kind}"), &SIDES, |&side| {
            generated(kind, side)
        });
    }
}
