//! What matters of a Tiled map, the same from XML and from JSON.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

/// An x and a y.
pub(super) type Point = [f64; 2];

pub(super) struct Map<'a> {
    pub cols: usize,
    pub rows: usize,
    pub tile_size: Point,
    pub is_infinite: bool,
    pub orientation: String,
    pub tilesets: Vec<TilesetEntry>,
    /// Every layer, out of whatever groups it lies in.
    pub layers: Vec<Layer<'a>>,
}

pub(super) struct TilesetEntry {
    pub first_gid: u32,
    /// The file that holds it, if the map does not.
    pub source: Option<String>,
    pub tileset: Tileset,
}

#[derive(Default)]
pub(super) struct Tileset {
    pub colliding: BTreeSet<u32>,
    pub classes: BTreeMap<u32, String>,
    /// The point of a tile object that its position gives, such as `bottomleft`.
    pub alignment: String,
}

/// What a layer takes over from the groups around it.
#[derive(Clone, Default)]
pub(super) struct Context {
    pub groups: Vec<String>,
    pub offset: Point,
    pub collides: bool,
}

impl Context {
    pub fn with(&self, [x, y]: Point, collides: bool) -> Self {
        Self {
            groups: self.groups.clone(),
            offset: [self.offset[0] + x, self.offset[1] + y],
            collides: self.collides || collides,
        }
    }
}

pub(super) struct Layer<'a> {
    pub name: String,
    pub context: Context,
    pub chunks: Vec<Chunk<'a>>,
    pub objects: Vec<Object>,
}

/// A rectangle of tiles; a layer of a finite map is one.
pub(super) struct Chunk<'a> {
    pub x: i32,
    pub y: i32,
    pub cols: usize,
    pub rows: usize,
    pub data: Data<'a>,
}

/// Tiles as the file has them. Only the layers that are needed are decoded.
pub(super) enum Data<'a> {
    Gids(Vec<u32>),
    Csv(&'a str),
    Base64 {
        text: Cow<'a, str>,
        compression: String,
    },
}

/// An object. What it leaves out comes from its template.
#[derive(Clone, Default)]
pub(super) struct Object {
    pub name: Option<String>,
    pub class: Option<String>,
    pub template: Option<String>,
    pub position: Point,
    pub width: Option<f64>,
    pub height: Option<f64>,
    /// Clockwise, in degrees, around its position.
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub shape: Option<Shape>,
    pub collides: Option<bool>,
}

#[derive(Clone)]
pub(super) enum Shape {
    Ellipse,
    Polygon(Vec<Point>),
    Polyline(Vec<Point>),
    Text,
}

impl Object {
    pub fn inherit(&mut self, template: &Self) {
        fn fill<T: Clone>(own: &mut Option<T>, inherited: &Option<T>) {
            if own.is_none() {
                own.clone_from(inherited);
            }
        }
        fill(&mut self.name, &template.name);
        fill(&mut self.class, &template.class);
        fill(&mut self.width, &template.width);
        fill(&mut self.height, &template.height);
        fill(&mut self.rotation, &template.rotation);
        fill(&mut self.shape, &template.shape);
        fill(&mut self.collides, &template.collides);
        // A template's gid counts in a tileset of its own, so it only says that this is a tile.
        fill(&mut self.gid, &template.gid.map(|_| 0));
    }
}

/// What a property says about collision, if it is about that.
pub(super) fn collides(name: &str, value: &str) -> Option<bool> {
    let is_any =
        |text: &str, all: &[&str]| all.iter().any(|one| one.eq_ignore_ascii_case(text.trim()));
    is_any(name, &["collides", "collide", "collidable", "collision"])
        .then(|| !is_any(value, &["false", "0", "no", "none"]))
}
