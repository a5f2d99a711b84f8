//! Maps from Tiled and LDtk in which no name or property marks the walls.

use astar_chase::formats::{Loaded, ReadOptions};
use serde_json::{Value, json};

use super::{assert_refused, drawn, maps, read_with, says, walls_of};

fn read(file: &Value) -> Loaded {
    read_with("m", file.to_string(), &ReadOptions::default(), &[])
        .unwrap_or_else(|error| panic!("{error}\n{file}"))
}

/// The cells of `map`, with one of the `walls` and of the `floors` in turn.
fn tiles(map: &str, walls: &[u32], floors: &[u32]) -> Vec<u32> {
    let marks = map.lines().flat_map(str::chars).enumerate();
    let tile = |(index, mark)| {
        let tiles = if mark == '#' { walls } else { floors };
        tiles[index % tiles.len()]
    };
    marks.map(tile).collect()
}

fn layer(name: &str, data: Vec<u32>) -> Value {
    json!({"name": name, "type": "tilelayer", "width": 21, "height": 15, "data": data})
}

fn tiled(layers: Value) -> Value {
    json!({"width": 21, "height": 15, "tilewidth": 8, "tileheight": 8, "layers": layers,
        "tilesets": [{"firstgid": 1, "name": "all", "tilecount": 99}]})
}

fn ldtk(name: &str, values: &[&str], cells: Vec<u32>) -> Value {
    let values = values.iter().zip(1..);
    let values =
        Vec::from_iter(values.map(|(name, value)| json!({"value": value, "identifier": name})));
    let layer = json!({"__identifier": name, "__type": "IntGrid", "__gridSize": 8,
        "__cWid": 21, "__cHei": 15, "intGridCsv": cells});
    json!({"defs": {"layers": [{"identifier": name, "intGridValues": values}]},
        "levels": [{"identifier": "One", "layerInstances": [layer]}]})
}

#[test]
fn the_tiles_that_fence_a_floor_in_are_a_guess() {
    for map in maps() {
        let grass = layer("Grass", vec![9; 15 * 21]);
        let pieces = Vec::from_iter(20..37);
        for file in [
            tiled(json!([layer("Tiles", tiles(&map, &[1], &[2]))])),
            tiled(json!([grass, layer("Tiles", tiles(&map, &[7], &[3]))])),
            tiled(json!([layer("Tiles", tiles(&map, &pieces, &[2]))])),
            ldtk("Layout", &["Front", "Back"], tiles(&map, &[1], &[2])),
            tiled(json!([
                layer("Stone floor", tiles(&map, &[0], &[2])),
                layer("Rocks", tiles(&map, &[1], &[0]))
            ])),
            ldtk("Collision", &["Walkable"], tiles(&map, &[0], &[1])),
        ] {
            let loaded = read(&file);
            assert_eq!(drawn(&loaded.level), walls_of(&map), "{file}");
            assert!(loaded.has_doubts());
        }
    }
}

#[test]
fn a_pattern_that_fences_nothing_in_is_refused() {
    let speckled = (0..15 * 21).map(|index| 1 + u32::from(index % 23 == 5));
    let file = tiled(json!([layer("Tiles", speckled.collect())]));
    assert_refused("m", file.to_string(), "nothing marks the walls");
}

#[test]
fn bare_rectangles_are_a_guess() {
    let bar = |row: u32| json!({"x": 0, "y": 8 * row, "width": 16, "height": 8, "name": ""});
    let shapes = json!({"name": "Layer 2", "type": "objectgroup", "objects": ([0, 2, 4].map(bar))});
    let loaded = read(&tiled(json!([layer("Sky", vec![1; 15 * 21]), shapes])));
    assert_eq!(loaded.level.grid.wall_count(), 6);
    assert!(loaded.has_doubts());
}

#[test]
fn what_may_be_solid_beside_the_walls_joins_them_or_is_offered() {
    let dot = |at: usize| Vec::from_iter((0..15 * 21).map(|index| u32::from(index == at)));
    let joined = read(&tiled(json!([
        layer("Boundary", dot(0)),
        layer("Platforms", dot(30))
    ])));
    assert_eq!(joined.level.grid.wall_count(), 2);
    let offered = read(&tiled(json!([
        layer("Walls", dot(0)),
        layer("Stones", dot(30))
    ])));
    assert_eq!(offered.level.grid.wall_count(), 1);
    assert!(says(&offered, "the walls are \"Walls\""));
}

#[test]
fn ldtk_values_may_be_scenery_and_its_tiles_tagged() {
    let cells = (0..15 * 21).map(|index| 1 + u32::from(index % 45 == 22));
    let pond = read(&ldtk("World", &["grass", "water"], cells.collect()));
    assert_eq!(pond.level.grid.wall_count(), 7);

    let map = maps().next().unwrap();
    let denied = read(&ldtk(
        "Collisions",
        &["not_walkable"],
        tiles(&map, &[1], &[0]),
    ));
    assert_eq!(drawn(&denied.level), walls_of(&map));

    let tiles = [(4, 0), (5, 8), (6, 16)].map(|(id, x)| json!({"t": id, "px": [x, 0]}));
    let layer = json!({"__identifier": "All", "__type": "Tiles", "__gridSize": 8, "__cWid": 3,
        "__cHei": 1, "__tilesetDefUid": 7, "gridTiles": tiles});
    let tags = json!([{"enumValueId": "Soft", "tileIds": [4]}, {"enumValueId": "Solid", "tileIds": [5]}, {"enumValueId": "Wall", "tileIds": [6]}]);
    let file = json!({"defs": {"tilesets": [{"uid": 7, "enumTags": tags}]},
        "levels": [{"identifier": "One", "layerInstances": [layer]}]});
    assert_eq!(drawn(&read(&file).level), ".##");
}

#[test]
fn a_guess_at_tiles_holds_while_single_tiles_are_corrected() {
    let map = maps().next().unwrap();
    let mut gids = tiles(&map, &[1], &[2]);
    gids[22] = 3;
    let corner = Vec::from_iter((0..15 * 21).map(|index| 4 * u32::from(index == 0)));
    let file = tiled(json!([layer("Tiles", gids), layer("Marks", corner)])).to_string();
    let walls = |legend: &str| {
        let options = ReadOptions {
            legend: vec![legend.parse().unwrap()],
            ..ReadOptions::default()
        };
        read_with("m", &file, &options, &[])
            .unwrap()
            .level
            .grid
            .wall_count()
    };
    let drawn = map.matches('#').count();
    assert_eq!(walls("wall=tile 3"), drawn + 1);
    assert_eq!(walls("floor=tile 3"), drawn);
    assert_eq!(walls("wall=Marks"), 1);
}
