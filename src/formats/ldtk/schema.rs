//! What matters of LDtk's JSON.

use std::collections::BTreeSet;

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Project {
    pub levels: Vec<LevelData>,
    pub worlds: Vec<World>,
    pub defs: Definitions,
}

#[derive(Deserialize)]
pub(super) struct World {
    pub identifier: String,
    pub levels: Vec<LevelData>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tileset {
    pub uid: u32,
    pub enum_tags: Vec<Tag>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tag {
    pub enum_value_id: String,
    pub tile_ids: BTreeSet<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub identifier: String,
    pub int_grid_values: Vec<ValueDefinition>,
}

#[derive(Deserialize)]
pub(super) struct ValueDefinition {
    /// Early versions number the values by their order.
    pub value: Option<u32>,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LevelData {
    pub identifier: String,
    pub external_rel_path: Option<String>,
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub cols: usize,
    #[serde(rename = "__cHei")]
    pub rows: usize,
    #[serde(rename = "__gridSize")]
    pub cell_pixels: u32,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<u32>,
    pub int_grid_csv: Option<Vec<u32>>,
    /// What versions before 0.8 have in place of `intGridCsv`.
    pub int_grid: Option<Vec<SparseValue>>,
    pub grid_tiles: Vec<PlacedTile>,
    pub auto_layer_tiles: Vec<PlacedTile>,
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SparseValue {
    pub coord_id: usize,
    /// One less than the value.
    pub v: u32,
}

#[derive(Deserialize)]
pub(super) struct PlacedTile {
    pub px: [i64; 2],
    #[serde(default, rename = "t")]
    pub id: u32,
}

#[derive(Deserialize)]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__grid")]
    pub place: [f64; 2],
    #[serde(default, rename = "__tags")]
    pub tags: Vec<String>,
    /// Where its pivot is, in pixels.
    pub px: Option<[f64; 2]>,
    #[serde(default, rename = "__pivot")]
    pub pivot: [f64; 2],
    #[serde(default)]
    pub width: f64,
    #[serde(default)]
    pub height: f64,
}
