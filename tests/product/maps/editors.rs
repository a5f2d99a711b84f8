//! Maps from Tiled and LDtk.

use std::io::Write;

use astar_chase::formats::{Loaded, ReadOptions, Remedy};
use base64::prelude::*;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::CompressionLevel;
use serde_json::{Value, json};

use super::{assert_refused, drawn, level, read_with};

/// Tile 2 collides. The flipped gid is tile 2 as well.
const GIDS: [u32; 12] = [2, 1, 1, 0, 0, 0xa000_0002, 0, 0, 0, 0, 0, 1];
const ANY_TILE: &str = "###./.#../...#";
const COLLIDING: &str = "#.../.#../....";
const TILES: &str = r#"<tile id="0"><properties><property name="collides" value="false"/></properties></tile>
<tile id="1"><properties><property name="Collides" type="bool" value="true"/></properties></tile>"#;

fn tmx(content: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map width="4" height="3" tilewidth="10" tileheight="10">{content}</map>"#
    )
}

fn csv_layer(name: &str, gids: &[u32]) -> String {
    let gids: Vec<String> = gids.iter().map(u32::to_string).collect();
    format!(
        "<layer name=\"{name}\"><data encoding=\"csv\">\n{}\n</data></layer>",
        gids.join(",")
    )
}

fn base64(gids: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast())
            .write_all(&bytes)
            .unwrap(),
        "gzip" => GzEncoder::new(&mut packed, Compression::fast())
            .write_all(&bytes)
            .unwrap(),
        "zstd" => ruzstd::encoding::compress(&bytes[..], &mut packed, CompressionLevel::Fastest),
        _ => packed = bytes,
    }
    BASE64_STANDARD.encode(packed)
}

fn base64_map(gids: &[u32], compression: &str) -> String {
    let data = base64(gids, compression);
    tmx(&format!(
        "<layer name=\"Walls\"><data encoding=\"base64\" compression=\"{compression}\">\n {data}\n</data></layer>"
    ))
}

fn tmj(tilesets: Value, layers: Value) -> String {
    json!({"width": 4, "height": 3, "tilewidth": 10, "tileheight": 10, "tilesets": tilesets, "layers": layers}).to_string()
}

fn choose(text: &str, layers: &[&str], level: Option<&str>, beside: &[(&str, &str)]) -> Loaded {
    let options = ReadOptions {
        layers: layers.iter().map(|&name| name.into()).collect(),
        level: level.map(Into::into),
        ..ReadOptions::default()
    };
    read_with("m", text, &options, beside).unwrap()
}

#[track_caller]
fn assert_offers_layer(text: &str, layer: &str) {
    let error = read_with("m", text, &ReadOptions::default(), &[]).unwrap_err();
    assert!(matches!(&error.remedies[0], Remedy::Layer(names) if names[0] == layer));
}

/// One file of each kind, for the tests that damage them.
pub fn samples() -> Vec<String> {
    let shapes = r#"<group name="Walls" offsetx="1"><objectgroup><object x="1" y="2" width="20" height="10" rotation="30"/>
        <object x="5" y="5"><polygon points="0,0 9,9 0,20"/></object><object name="player" gid="2" x="0" y="10"/></objectgroup></group>"#;
    let chunks = json!([{"name": "Walls", "chunks": [{"x": -4, "y": 0, "width": 4, "height": 3, "data": GIDS}]}]);
    vec![
        tmx(&format!(
            "<tileset firstgid=\"1\">{TILES}</tileset>{}",
            csv_layer("World", &GIDS)
        )),
        tmx(shapes),
        base64_map(&GIDS, "zlib"),
        base64_map(&GIDS, "zstd"),
        tmj(json!([]), chunks).replacen('{', "{\"infinite\":true,", 1),
        project(json!([ldtk_level("One", "Walls")])).to_string(),
    ]
}

#[test]
fn every_encoding_gives_the_same_walls() {
    let tags: String = GIDS
        .iter()
        .map(|gid| format!("<tile gid=\"{gid}\"/>"))
        .collect();
    let mut files = vec![
        tmx(&csv_layer("collision", &GIDS)),
        tmx(&format!(
            "<layer name=\"Wall\"><data>{}</data></layer>",
            tags.replace(" gid=\"0\"", "")
        )),
        tmx(&format!(
            "<group name=\"Walls\">{}</group>",
            csv_layer("North", &GIDS)
        )),
        tmx(&csv_layer("CollisionLayer", &GIDS)),
        tmj(
            json!([]),
            json!([{"type": "group", "layers": [{"name": "Walls", "data": GIDS}]}]),
        ),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        files.push(base64_map(&GIDS, compression));
        let layer = json!({"name": "Walls", "compression": compression, "data": base64(&GIDS, compression)});
        files.push(tmj(json!([]), json!([layer])));
    }
    for file in files {
        assert_eq!(drawn(&level("m", &file)), ANY_TILE, "{file}");
    }
    assert_refused("m", base64_map(&GIDS, "lzma"), "compression \"lzma\"");
    assert_refused(
        "m",
        base64_map(&GIDS[1..], "zlib"),
        "does not have the 4 by 3 tiles",
    );
    assert_refused(
        "m",
        base64_map(&[1; 100_000], "zlib"),
        "does not have the 4 by 3 tiles",
    );
    assert_refused(
        "m",
        base64_map(&GIDS, "zlib").replace("\"4\"", "\"90000\""),
        "limit of 4096",
    );
}

#[test]
fn the_collides_property_marks_tiles_in_any_tileset() {
    let world = csv_layer("World", &GIDS);
    let external = |source| {
        tmx(&format!(
            "<tileset firstgid=\"1\" source=\"{source}\"/>{world}"
        ))
    };
    let tsx = format!("<tileset>{TILES}</tileset>");
    let tsj = json!({"tiles": [{"id": 1, "properties": [{"name": "collides", "value": true}]}]})
        .to_string();
    let early = json!([{"firstgid": 1, "tileproperties": {"1": {"collides": "true"}}}]);
    for file in [
        tmx(&format!("<tileset firstgid=\"1\">{TILES}</tileset>{world}")),
        external("a.tsx"),
        external("a.tsj"),
        tmj(early, json!([{"name": "World", "data": GIDS}])),
    ] {
        let loaded = choose(&file, &[], None, &[("a.tsx", &tsx), ("a.tsj", &tsj)]);
        assert_eq!(drawn(&loaded.level), COLLIDING, "{file}");
    }
    assert_refused(
        "m",
        external("gone.tsx"),
        "may depend on the file \"gone.tsx\"",
    );
    assert_eq!(
        drawn(&level("m", external("gone.tsx").replace("World", "Walls"))),
        ANY_TILE
    );
}

#[test]
fn exact_names_are_united_and_others_offered() {
    let only = |index: usize| std::array::from_fn::<u32, 12, _>(|at| u32::from(at == index));
    let names = ["Walls", "collision", "Walls 2", "Wallpaper"];
    let map = tmx(&(0..4)
        .map(|index| csv_layer(names[index], &only(index)))
        .collect::<String>());
    let usual = choose(&map, &[], None, &[]);
    assert_eq!(drawn(&usual.level), "##../..../....");
    assert_eq!(
        usual.notes[0].remedy,
        Some(Remedy::Layer(vec!["Walls 2".into()]))
    );
    let chosen = choose(&map, &["wallpaper", "Walls"], None, &[]);
    assert_eq!(drawn(&chosen.level), "#..#/..../....");
}

#[test]
fn where_nothing_marks_the_walls_scenery_is_a_guess_and_other_layers_are_offered() {
    let ground = csv_layer("Ground", &[1; 12]);
    let map = tmx(&(ground.clone() + &csv_layer("Hedge", &GIDS)));
    let guessed = choose(&map, &[], None, &[]);
    assert_eq!(drawn(&guessed.level), ANY_TILE);
    assert!(guessed.has_doubts());
    assert_eq!(
        guessed.notes[0].remedy,
        Some(Remedy::Layer(vec!["Ground".into()]))
    );
    assert_offers_layer(&tmx(&ground), "Ground");
    let corner = [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    let scenery = csv_layer("Shadows", &GIDS) + &csv_layer("Trees", &corner);
    assert_eq!(drawn(&level("m", tmx(&scenery))), "#.../..../....");
}

#[test]
fn obstacles_join_walls_that_are_only_hinted_at() {
    let corner = [0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0];
    let layers = csv_layer("Paredes", &GIDS) + &csv_layer("Obstacles", &corner);
    assert_eq!(drawn(&level("m", tmx(&layers))), "###./.#../#..#");
}

#[test]
fn shapes_become_the_cells_that_they_cover() {
    for (object, expected) in [
        (
            r#"<object x="9" y="-1" width="22" height="13"/>"#,
            ".##./..../....",
        ),
        (
            r#"<object x="20" y="0" width="30" height="10" rotation="90"/>"#,
            ".#../.#../.#..",
        ),
        (
            r#"<object x="0" y="11" width="31" height="2"/>"#,
            "..../###./....",
        ),
        (
            r#"<object x="21" y="21" width="2" height="2"/>"#,
            "..../..../..#.",
        ),
        (
            r#"<object gid="1" x="10" y="30" width="10" height="20"/>"#,
            "..../.#../.#..",
        ),
        (
            r#"<object x="0" y="0"><polygon points="0,0 32,0 0,32"/></object>"#,
            "###./##../#...",
        ),
        (
            r#"<object x="10" y="0"><polyline points="0,0 0,20"/></object>"#,
            ".#../.#../....",
        ),
        (
            r#"<object x="0" y="0" width="40" height="30"><ellipse/></object>"#,
            ".##./####/.##.",
        ),
        (
            r#"<object template="block.tx" x="20" y="10"/>"#,
            "..../..##/....",
        ),
    ] {
        let map = tmx(&format!(
            "<objectgroup name=\"walls\">{object}</objectgroup>"
        ));
        let template = (
            "block.tx",
            r#"<template><object width="20" height="10"/></template>"#,
        );
        assert_eq!(
            drawn(&choose(&map, &[], None, &[template]).level),
            expected,
            "{object}"
        );
    }
}

#[test]
fn objects_are_spawns_by_name_class_or_layer() {
    let objects = r#"<objectgroup name="Things"><object name="spawn" x="35" y="5"/>
        <object type="Player" x="0" y="20" width="10" height="10"/><object name="Exit" gid="1" x="10" y="30"/>
        <object name="tree" x="25" y="25"/></objectgroup>
        <objectgroup name="Enemies" offsetx="10"><object x="15" y="15"/></objectgroup>"#;
    assert_eq!(
        drawn(&level("m", tmx(&(csv_layer("Walls", &GIDS) + objects)))),
        "###./.#E./PX.#"
    );
}

#[test]
fn an_infinite_map_is_as_large_as_its_tiles() {
    let map = r#"<map width="9" height="9" tilewidth="10" tileheight="10" infinite="1">
        <layer name="Walls"><data encoding="csv"><chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk>
        <chunk x="0" y="0" width="2" height="2">0,1,0,0</chunk></data></layer>
        <objectgroup><object name="player" x="5" y="-5"/></objectgroup></map>"#;
    assert_eq!(drawn(&level("m", map)), "#P./..#");
    let shifted = map.replace("name=\"Walls\"", "name=\"Walls\" offsetx=\"-10\"");
    assert_eq!(drawn(&level("m", shifted)), "#.P/..#");
    let far = map.replace("name=\"Walls\"", "name=\"Walls\" offsety=\"1e300\"");
    let far = far.replace("<map", "<map orientation=\"staggered\"");
    assert_eq!(level("m", far).grid.wall_count(), 0);
    assert_refused(
        "m",
        map.replace("x=\"-2\"", "x=\"-2000000\""),
        "limit of 4096",
    );
}

fn ldtk_level(name: &str, walls: &str) -> Value {
    let entity = |name, x, y| json!({"__identifier": name, "__grid": [x, y]});
    let entities = [
        entity("PlayerStart", 0, 2),
        entity("Mob", 5, 3),
        entity("Goal", 3, 2),
        entity("Door", 4, 0),
    ];
    json!({"identifier": name, "layerInstances": [
        {"__identifier": "Entities", "__type": "Entities", "__gridSize": 8, "entityInstances": entities},
        {"__identifier": walls, "__type": "IntGrid", "__gridSize": 16, "__cWid": 3, "__cHei": 2,
         "intGridCsv": [1, 2, 3, 0, 0, 0]},
    ]})
}

fn project(levels: Value) -> Value {
    let values = json!([{"value": 1, "identifier": "wall"}, {"value": 3, "identifier": "floor"}]);
    let layers =
        ["Walls", "Terrain"].map(|name| json!({"identifier": name, "intGridValues": values}));
    json!({"defs": {"layers": layers}, "levels": levels})
}

#[test]
fn ldtk_gives_the_chosen_level_with_its_entities() {
    let far = json!({"identifier": "Far", "externalRelPath": "far.ldtkl", "layerInstances": null});
    let text = project(json!([
        ldtk_level("One", "Walls"),
        ldtk_level("Two", "Terrain"),
        far
    ]))
    .to_string();
    let beside = ldtk_level("Far", "Collisions").to_string();
    let read = |layers, level| choose(&text, layers, level, &[("far.ldtkl", &beside)]);
    let first = read(&[], None);
    assert_eq!(drawn(&first.level), "##./PXE");
    assert_eq!(
        first.notes[0].remedy,
        Some(Remedy::Level(vec!["Two".into(), "Far".into()]))
    );
    assert_eq!(drawn(&read(&[], Some("two")).level), "#../PXE");
    assert_eq!(drawn(&read(&["Terrain:floor"], Some("1")).level), "..#/PXE");
    assert_eq!(drawn(&read(&[], Some("Far")).level), "###/PXE");
}

#[test]
fn entities_that_are_a_kind_of_wall_are_a_guess() {
    let brick = json!({"__identifier": "BrickWall", "__grid": [1, 0]});
    let layer = json!({"__identifier": "Things", "__type": "Entities", "__gridSize": 8,
        "__cWid": 3, "__cHei": 1, "entityInstances": [brick]});
    let file = json!({"levels": [{"identifier": "One", "layerInstances": [layer]}]});
    assert_eq!(drawn(&level("m.ldtk", file.to_string())), ".#.");
}

#[test]
fn ldtk_finds_levels_in_worlds_and_doubts_unmarked_layers() {
    let worlds = |walls| {
        json!({"levels": [], "worlds": [{"identifier": "W", "levels": [ldtk_level("One", walls)]}]})
            .to_string()
    };
    assert_eq!(drawn(&level("m.ldtk", worlds("Walls"))), "###/PXE");
    assert!(choose(&worlds("Values"), &[], None, &[]).has_doubts());
    assert_refused(
        "m.ldtk",
        worlds("Walls").replace("\"__cWid\":3", "\"__cWid\":4"),
        "do not fit its size",
    );
}

fn with_legend(text: &str, legend: &[&str]) -> String {
    let legend = legend.iter().map(|given| given.parse().unwrap()).collect();
    drawn(
        &read_with(
            "m",
            text,
            &ReadOptions {
                legend,
                ..ReadOptions::default()
            },
            &[],
        )
        .unwrap()
        .level,
    )
}

fn tileset(attributes: &str, content: &str) -> String {
    format!(r#"<tileset firstgid="1" {attributes}>{content}</tileset>"#)
}

#[test]
fn tiles_are_walls_by_what_their_tileset_says() {
    let property = |name, value| {
        format!(
            r#"<tile id="1"><properties><property name="{name}" value="{value}"/></properties></tile>"#
        )
    };
    let map = |tiles: &str| tmx(&(tileset("", tiles) + &csv_layer("World", &GIDS)));
    for tiles in [
        property("ge_collide", "true"),
        property("isSolid", "1"),
        property("Blocked", "yes"),
        property("walkable", "false"),
        property("terrain", "wall"),
        r#"<tile id="1" class="Wall"/>"#.into(),
        r#"<tile id="1"><objectgroup><object width="10" height="4"/></objectgroup></tile>"#.into(),
    ] {
        assert_eq!(drawn(&level("m", map(&tiles))), COLLIDING, "{tiles}");
    }
    for (name, value) in [
        ("collides", ""),
        ("solid", "false"),
        ("collide_up", "true"),
        ("deep", "true"),
        ("canPlaceBlock", "true"),
    ] {
        let notes = choose(&map(&property(name, value)), &[], None, &[]).notes;
        assert!(notes[0].message.starts_with("nothing marks the walls"));
    }
    assert_eq!(
        with_legend(&map(&property("deep", "true")), &["wall=deep"]),
        COLLIDING
    );
    assert_eq!(
        with_legend(&map(&property("kind", "lava")), &["wall=kind=lava"]),
        COLLIDING
    );
    assert_eq!(
        with_legend(&map(""), &["wall=tile 2", "pickup=tile 1"]),
        "#**./.#../...*"
    );
}

#[test]
fn a_layer_that_is_all_marked_tiles_is_the_ground() {
    let layers = csv_layer("Grass", &[2; 12]) + &csv_layer("World", &GIDS);
    assert_eq!(
        drawn(&level("m", tmx(&(tileset("", TILES) + &layers)))),
        COLLIDING
    );
}

#[test]
fn offsets_and_sizes_move_tiles_as_tiled_draws_them() {
    let first = csv_layer("Walls", &[1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    let tree = r#"<tile id="0"><objectgroup><object x="10" y="0" width="10" height="10"/></objectgroup></tile>"#;
    let (large, trees) = (r#"tilewidth="20" tileheight="20""#, |gid| {
        csv_layer("Trees", &[0, 0, 0, 0, 0, 0, 0, 0, 0, gid, 0, 0])
    });
    let object = r#"<objectgroup name="Walls"><object gid="1" x="0" y="20"/></objectgroup>"#;
    for (content, expected) in [
        (
            format!(r#"<group offsetx="20" offsety="9">{first}</group>"#),
            "..../..#./....",
        ),
        (tileset(large, "") + object, "##../##../...."),
        (
            tileset(large, r#"<tileoffset x="10" y="10"/>"#) + object,
            "..../.##./.##.",
        ),
        (tileset(large, tree) + &trees(1), "..../..#./...."),
        (tileset(large, tree) + &trees(0x8000_0001), "..../.#../...."),
        (
            tileset(large, tree) + &object.replace("Walls", "Props"),
            ".#../..../....",
        ),
    ] {
        assert_eq!(drawn(&level("m", tmx(&content))), expected, "{content}");
    }
}

#[test]
fn wall_objects_always_count_and_spawns_in_their_layer_are_no_walls() {
    let square = r#"width="10" height="10""#;
    let map = tmx(&format!(
        r#"{}<objectgroup name="Things"><object class="wall" x="0" y="20" {square}/></objectgroup>
        <objectgroup name="Obstacles"><object x="10" y="20" {square}/><object name="player" x="20" y="20" {square}/>
        <object x="0" y="10" {square}><properties><property name="collides" value="false"/></properties></object></objectgroup>"#,
        csv_layer("Walls", &GIDS)
    ));
    assert_eq!(drawn(&level("m", &map)), "###./.#../##P#");
    assert_eq!(
        with_legend(&map, &["floor=Walls", "floor=wall"]),
        "..../..../.#P."
    );
}

#[test]
fn the_tile_of_a_template_keeps_its_own_tileset() {
    let map = tmx(r#"<objectgroup><object template="t/rock.tx" x="10" y="10"/></objectgroup>"#);
    let template =
        r#"<template><tileset firstgid="5" source="rocks.tsx"/><object gid="6"/></template>"#;
    let tiles = format!(r#"<tileset objectalignment="topleft">{TILES}</tileset>"#);
    let loaded = choose(
        &map,
        &[],
        None,
        &[("t/rock.tx", template), ("t/rocks.tsx", &tiles)],
    );
    assert_eq!(drawn(&loaded.level), "..../.#../....");
    assert_refused("m", map, "may depend on the file \"t/rock.tx\"");
}

#[test]
fn objects_find_their_cells_on_staggered_and_hexagonal_maps() {
    for (layout, x, y, expected) in [
        (
            r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#,
            20,
            10,
            [1, 1],
        ),
        (
            r#"orientation="staggered" staggeraxis="y" staggerindex="even""#,
            20,
            15,
            [2, 1],
        ),
        (
            r#"orientation="hexagonal" hexsidelength="6" staggeraxis="x" staggerindex="odd""#,
            29,
            20,
            [1, 3],
        ),
    ] {
        let player =
            format!(r#"<objectgroup><object name="player" x="{x}" y="{y}"/></objectgroup>"#);
        let map =
            tmx(&(csv_layer("Walls", &GIDS) + &player)).replace("<map", &format!("<map {layout}"));
        assert_eq!(level("m", map).player, Some(expected.into()), "{layout}");
    }
}

#[test]
fn in_ldtk_only_values_that_are_walls_are_walls() {
    let named = |names: [&str; 3]| {
        let values = [1, 2, 3].map(|value| json!({"value": value, "identifier": names[value - 1]}));
        json!({"defs": {"layers": [{"identifier": "Collisions", "intGridValues": values}]}, "levels": [ldtk_level("One", "Collisions")]}).to_string()
    };
    let project = named(["dirt", "ladder", "stone"]);
    assert_eq!(drawn(&level("m", &project)), "#.#/PXE");
    assert_eq!(
        drawn(&level("m", named(["wall", "grass", "mud"]))),
        "#../PXE"
    );
    assert_eq!(
        with_legend(&project, &["wall=ladder", "floor=Collisions:dirt"]),
        ".##/PXE"
    );

    let lone = ldtk_level("One", "Collisions").to_string();
    let beside = [("../world.ldtk", project.as_str())];
    let loaded = read_with("world/One.ldtkl", lone, &ReadOptions::default(), &beside).unwrap();
    assert_eq!(drawn(&loaded.level), "#.#/PXE");
}

#[test]
fn ldtk_layers_are_shifted_by_their_offsets_and_tiles_only_decorate() {
    let layer = |name, kind, offset| {
        json!({"__identifier": name, "__type": kind, "__gridSize": 16, "__cWid": 4, "__cHei": 1,
        "__pxTotalOffsetX": offset, "intGridCsv": [1, 0, 0, 0], "autoLayerTiles": [{"px": [48, 0]}]})
    };
    let layers = [
        layer("Wall", "AutoLayer", 0),
        layer("Walls", "IntGrid", 32),
        layer("Collisions", "IntGrid", 0),
    ];
    let project = json!({"levels": [{"identifier": "One", "layerInstances": layers}]});
    assert_eq!(drawn(&level("m", project.to_string())), "#.#.");
}
