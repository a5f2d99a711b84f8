//! Puts a Tiled map's tiles and objects on its board, by the roles of their names.

use std::collections::BTreeMap;

use super::board::Board;
use super::frame::Frame;
use super::labels::Labels;
use super::model::{Layer, Map, Object, Point, Shape};
use super::sources::{Templates, TileKey, Tilesets};
use super::tiles::{Effort, TILE_BITS};
use crate::formats::error::quoted;
use crate::formats::names::{Claim, NameId, Names};
use crate::formats::spawns::{self, NamedPiece, Spawn};
use crate::formats::{Format, Loaded, Note, ReadError, ReadOptions, Role, SideFiles};
use crate::grid::Tile;
use crate::level::Level;

/// In a map with more cells than this in all its layers, only those that matter are decoded.
const MOST_SURVEYED: usize = 1 << 22;

/// What a tile is called in the legend, before its gid.
const NUMBERED: &str = "tile ";
const MOST_NUMBERED: usize = 2000;

/// An object with what its template and its tile add.
pub(super) struct Thing {
    pub object: Object,
    tile: Option<TileKey>,
    labels: Labels,
    missing_template: Option<ReadError>,
}

/// What to do with each tile of one kind in one layer.
#[derive(Clone, Copy)]
enum Stroke {
    Nothing,
    Cell(Tile),
    /// Its picture is not its cell, so its collision shapes may lie on others.
    Shapes(TileKey, Tile),
    Spawn(NamedPiece, NameId),
    /// Its tileset is missing, and would tell.
    Unknown(TileKey),
}

/// Something for each gid that has been met, and how often it was.
struct ByGid<T> {
    /// Nearly all maps have only these.
    small: Vec<(Option<T>, usize)>,
    large: BTreeMap<u32, (Option<T>, usize)>,
}

impl<T: Copy> ByGid<T> {
    fn new() -> Self {
        Self {
            small: Vec::new(),
            large: BTreeMap::new(),
        }
    }

    #[inline]
    fn meet(&mut self, gid: u32, first_time: impl FnOnce() -> T) -> T {
        let index = (gid & TILE_BITS) as usize;
        if index >= self.small.len() && index < 1 << 14 {
            self.small.resize(index + 1, (None, 0));
        }
        let (known, count) = match self.small.get_mut(index) {
            Some(entry) => entry,
            None => self.large.entry(index as u32).or_insert((None, 0)),
        };
        *count += 1;
        *known.get_or_insert_with(first_time)
    }

    fn counts(self) -> impl Iterator<Item = (u32, usize)> {
        let all = (0..).zip(self.small).chain(self.large);
        all.map(|(gid, (_, count))| (gid, count))
            .filter(|&(_, count)| count > 0)
    }
}

pub(super) struct Painter {
    pub board: Board,
    pub tilesets: Tilesets,
    tile_labels: BTreeMap<TileKey, Labels>,
    pub names: Names,
    spawns: Vec<Spawn>,
    pub is_surveyed: bool,
    /// The tiles with each gid, in a map that is surveyed.
    gid_counts: BTreeMap<u32, usize>,
    /// The names of the tiles that go by their gids.
    pub numbered: BTreeMap<u32, NameId>,
}

pub(super) fn read(
    mut map: Map,
    options: &ReadOptions,
    side_files: &mut SideFiles,
) -> Result<Loaded, ReadError> {
    let board = Board::new(&map)?;
    let mut tilesets = Tilesets::load(std::mem::take(&mut map.tilesets), side_files);
    let mut templates = Templates::default();
    let mut complete = |mut object: Object| {
        let tile = templates.apply(&mut object, &mut tilesets, side_files);
        Thing {
            object,
            tile: *tile.as_ref().unwrap_or(&None),
            labels: Labels::default(),
            missing_template: tile.err(),
        }
    };
    let objects = map
        .layers
        .iter_mut()
        .map(|layer| layer.objects.drain(..).map(&mut complete).collect());
    let mut things: Vec<Vec<Thing>> = objects.collect();

    let mut names = Names::default();
    let layer_labels: Vec<Labels> = map
        .layers
        .iter()
        .map(|layer| Labels::of_layer(layer, &mut names))
        .collect();
    let tile_labels = tilesets
        .described()
        .map(|(key, traits)| (key, Labels::of_tile(traits, &mut names)))
        .collect();
    let chunks = map.layers.iter().flat_map(|layer| &layer.chunks);
    let cells = chunks.fold(0usize, |cells, chunk| {
        cells.saturating_add(chunk.rows.saturating_mul(chunk.cols))
    });
    let mut painter = Painter {
        board,
        tilesets,
        tile_labels,
        names,
        spawns: Vec::new(),
        gid_counts: BTreeMap::new(),
        numbered: BTreeMap::new(),
        is_surveyed: cells <= MOST_SURVEYED,
    };
    for ((layer, labels), things) in map.layers.iter().zip(&layer_labels).zip(&mut things) {
        painter.survey(layer, labels, things);
    }
    painter.name_tiles(options);
    let mut all_things = things.iter().flatten();
    let missing_template = all_things.find_map(|thing| thing.missing_template.as_ref());
    if missing_template.is_none() && painter.names.needs_guess() {
        painter.guess(&map.layers, &layer_labels, &things);
    }
    painter.check_sources(missing_template, options)?;
    painter.names.choose(options)?;
    for ((layer, labels), things) in map.layers.iter().zip(&layer_labels).zip(&things) {
        painter.add_tiles(layer, labels, options)?;
        for thing in things {
            painter.add_thing(thing, layer, labels)?;
        }
    }
    painter.finish(&map)
}

impl Painter {
    /// Labels the objects of `layer`, and counts them and its tiles.
    fn survey(&mut self, layer: &Layer, labels: &Labels, things: &mut [Thing]) {
        for thing in things.iter_mut() {
            let tile = thing.tile.and_then(|key| self.tile_labels.get(&key));
            thing.labels = Labels::of_object(&thing.object, tile, &mut self.names);
            self.names.tally(&thing.labels.ids, 1);
        }
        if layer.chunks.is_empty() {
            self.names.tally(&labels.ids, things.len());
        } else if self.is_surveyed {
            let mut gids = ByGid::new();
            // A layer that cannot be decoded is an error only if it is needed.
            if layer
                .each_tile(&mut Effort::default(), |_, _, gid| gids.meet(gid, || ()))
                .is_ok()
            {
                self.tally(labels, gids);
            }
        }
    }

    fn tally<T: Copy>(&mut self, labels: &Labels, gids: ByGid<T>) {
        self.names.tally(&labels.ids, 0);
        for (gid, count) in gids.counts() {
            self.names.tally(&labels.ids, count);
            *self.gid_counts.entry(gid).or_default() += count;
            if let Some(own) = self
                .tilesets
                .key(gid)
                .and_then(|key| self.tile_labels.get(&key))
            {
                self.names.tally(&own.ids, count);
            }
        }
    }

    /// Names the tiles if they need it.
    fn name_tiles(&mut self, options: &ReadOptions) {
        for labels in self.tile_labels.values().filter(|_| self.is_surveyed) {
            self.names.tally(&labels.ids, 0);
        }
        let asks_for_tiles = options
            .legend
            .iter()
            .any(|given| given.symbol.starts_with(NUMBERED));
        if asks_for_tiles || self.names.strongest() == Claim::None {
            self.number_tiles();
        }
    }

    /// Says what a missing file may have held.
    fn check_sources(
        &mut self,
        missing_template: Option<&ReadError>,
        options: &ReadOptions,
    ) -> Result<(), ReadError> {
        let missing = self.tilesets.first_missing().or(missing_template);
        let is_open = options.layers.is_empty() && options.legend.is_empty();
        match missing {
            Some(why) if is_open && self.names.strongest() == Claim::None => {
                return Err(self.depends_on(why));
            }
            Some(why)
                if is_open && self.names.strongest() < Claim::Hinted
                    || missing_template.is_some() =>
            {
                let why = missing_template.unwrap_or(why);
                self.names.notes.push(Note::new(format_args!(
                    "there may be walls or spawns in {why}"
                )));
            }
            _ => {}
        }
        Ok(())
    }

    /// Lets the tiles be told apart by their gids, where they have nothing else.
    fn number_tiles(&mut self) {
        for (&gid, &count) in self.gid_counts.iter().take(MOST_NUMBERED) {
            if let Some(key) = self.tilesets.key(gid) {
                let id = self
                    .names
                    .add_thing(&format!("{NUMBERED}{gid}"), Claim::None);
                self.names.tally(&[id], count);
                self.numbered.insert(gid, id);
                self.tile_labels.entry(key).or_default().ids.insert(0, id);
            }
        }
    }

    fn depends_on(&self, missing: &ReadError) -> ReadError {
        self.names
            .refusal(format_args!("the walls may depend on {missing}"))
    }

    fn stroke(&self, gid: u32, layer: &Labels) -> Stroke {
        let key = self.tilesets.key(gid);
        let own = key.and_then(|key| self.tile_labels.get(&key));
        let ids = [own.map_or(&[][..], |own| &own.ids), &layer.ids].concat();
        match (self.names.role(&ids), key) {
            (Some(Role::FLOOR), _) => Stroke::Nothing,
            (Some(Role::Piece(piece)), _) => Stroke::Spawn(NamedPiece::given(piece), ids[0]),
            (Some(Role::Ground(tile)), Some(key))
                if self.is_only_shaped(own, &ids) && !self.is_cell_sized(key) =>
            {
                Stroke::Shapes(key, tile)
            }
            (Some(Role::Ground(tile)), _) => Stroke::Cell(tile),
            (None, Some(key))
                if self.tilesets.of(key).is_err() && self.names.depends_on_things() =>
            {
                Stroke::Unknown(key)
            }
            (None, _) => Stroke::Nothing,
        }
    }

    /// Whether something with these `ids` has a role for nothing but its collision shapes.
    fn is_only_shaped(&self, own: Option<&Labels>, ids: &[NameId]) -> bool {
        own.and_then(|own| own.shaped).is_some_and(|shaped| {
            let others: Vec<NameId> = ids.iter().copied().filter(|&id| id != shaped).collect();
            self.names.role(&others).is_none()
        })
    }

    /// Whether a tile is drawn on just its cell, or only stands on that.
    fn is_cell_sized(&self, key: TileKey) -> bool {
        let projection = &self.board.projection;
        let is_shifted = self
            .tilesets
            .of(key)
            .is_ok_and(|tileset| tileset.offset != [0.0; 2]);
        let has_own_size = self
            .tilesets
            .size(key)
            .is_some_and(|size| size != projection.tile_size);
        projection.is_isometric || projection.stagger.is_some() || !(is_shifted || has_own_size)
    }

    /// Games choose the layers on which marked tiles collide, and never choose a full one.
    fn is_all_wall(&self, layer: &Layer, labels: &Labels) -> bool {
        let (mut strokes, mut walls) = (ByGid::new(), 0);
        let count = |_, _, gid| {
            let stroke = strokes.meet(gid, || self.stroke(gid, labels));
            walls += usize::from(matches!(stroke, Stroke::Cell(Tile::WALL)));
        };
        self.is_surveyed
            && layer.each_tile(&mut Effort::default(), count).is_ok()
            && walls == self.board.cells()
    }

    fn add_tiles(
        &mut self,
        layer: &Layer,
        labels: &Labels,
        options: &ReadOptions,
    ) -> Result<(), ReadError> {
        let has_role = |labels: &Labels| self.names.role(&labels.ids).is_some();
        let is_needed = has_role(labels)
            || self.names.depends_on_things()
            || self.tile_labels.values().any(has_role);
        let is_cleared = labels.is_passable
            && options.layers.is_empty()
            && self.names.given(&labels.ids).is_none();
        if !is_needed || is_cleared || layer.chunks.is_empty() {
            return Ok(());
        }
        if !has_role(labels) && options.legend.is_empty() && self.is_all_wall(layer, labels) {
            let name = quoted(&layer.name);
            let note = format!(
                "every cell of the layer {name} is marked as a wall, so it is read as the ground"
            );
            self.names.notes.push(Note::new(note));
            return Ok(());
        }
        let (origin, shift) = (
            self.board.origin,
            self.board.projection.shift(layer.context.offset),
        );
        let is_shifted = shift != [0.0; 2];
        let (mut strokes, mut effort) = (ByGid::new(), std::mem::take(&mut self.board.effort));
        let (mut fault, mut lost) = (Ok(()), 0);
        layer.each_tile(&mut effort, |x, y, gid| {
            let mut cell = [x - origin[0], y - origin[1]];
            if is_shifted {
                cell = self.board.projection.shifted(cell, shift);
            }
            match strokes.meet(gid, || self.stroke(gid, labels)) {
                Stroke::Cell(tile) => lost += usize::from(!self.board.put(cell, tile)),
                Stroke::Nothing => {}
                Stroke::Spawn(named, name) => self.spawns.push(Spawn {
                    named,
                    name,
                    row: cell[1] as f64 + 0.5,
                    col: cell[0] as f64 + 0.5,
                }),
                _ if fault.is_err() => {}
                Stroke::Shapes(key, tile) => {
                    fault = self.add_standing_shapes(key, gid, [x, y], layer, tile)
                }
                Stroke::Unknown(key) => {
                    fault = self
                        .tilesets
                        .of(key)
                        .map(drop)
                        .map_err(|why| self.depends_on(why))
                }
            }
        })?;
        fault?;
        effort.spend(std::mem::take(&mut self.board.effort).spent())?;
        self.board.effort = effort;
        if !self.is_surveyed {
            self.tally(labels, strokes);
        }
        if lost > 0 {
            let name = quoted(&layer.name);
            self.names.notes.push(Note::new(format_args!(
                "{lost} tiles of the layer {name} lie outside the map, and are left out"
            )));
        }
        Ok(())
    }

    /// Draws the shapes of a tile whose picture stands on the bottom left corner of `cell`.
    fn add_standing_shapes(
        &mut self,
        key: TileKey,
        gid: u32,
        cell: [i64; 2],
        layer: &Layer,
        tile: Tile,
    ) -> Result<(), ReadError> {
        let [width, height] = self.board.projection.tile_size;
        let size = self.tilesets.size(key).unwrap_or([width, height]);
        let [right, down] = self
            .tilesets
            .of(key)
            .map_or([0.0; 2], |tileset| tileset.offset);
        let corner = [
            cell[0] as f64 * width + right,
            (cell[1] + 1) as f64 * height - size[1] + down,
        ];
        let frame = Frame::of_flips(gid, size).then(Frame::moving(corner));
        self.add_collision_shapes(
            key,
            frame.then(self.board.projection.of_layer(layer.context.offset)),
            tile,
        )
    }

    /// `frame` leads from the tile's picture to the cells.
    fn add_collision_shapes(
        &mut self,
        key: TileKey,
        frame: Frame,
        tile: Tile,
    ) -> Result<(), ReadError> {
        for shape in self
            .tilesets
            .traits(key)
            .into_iter()
            .flat_map(|traits| &traits.shapes)
        {
            self.board.effort.spend(1)?;
            let frame = Frame::of_object(shape, [0.0; 2]).then(frame);
            self.board
                .add_shape(shape.shape.as_ref(), plain_size(shape), frame, tile)?;
        }
        Ok(())
    }

    fn add_thing(
        &mut self,
        thing: &Thing,
        layer: &Layer,
        layer_labels: &Labels,
    ) -> Result<(), ReadError> {
        let Thing { object, labels, .. } = thing;
        let projection = &self.board.projection;
        let natural = thing
            .tile
            .and_then(|key| self.tilesets.size(key))
            .unwrap_or(projection.tile_size);
        let (size, frame) = match object.gid {
            Some(_) => projection.of_tile_object(
                object,
                thing.tile.and_then(|key| self.tilesets.of(key).ok()),
                natural,
            ),
            None => (plain_size(object), Frame::of_object(object, [0.0; 2])),
        };
        let frame = frame.then(projection.of_layer(layer.context.offset));
        let ids = [&labels.ids[..], &layer_labels.ids].concat();
        let is_given = self.names.given(&labels.ids).is_some();
        let role = self
            .names
            .role(&ids)
            .filter(|_| is_given || !labels.is_passable);

        // A spawn may lie in the walls' layer, but not be a wall by its own names.
        let is_point = size == [0.0; 2] && object.shape.is_none();
        let named = match role {
            Some(Role::Piece(piece)) => Some(NamedPiece::given(piece)),
            _ if is_given || matches!(object.shape, Some(Shape::Text | Shape::Polyline(_))) => None,
            Some(_)
                if !is_point
                    && labels
                        .callings
                        .iter()
                        .any(|&id| Claim::of_name(self.names.text(id)) >= Claim::Hinted) =>
            {
                None
            }
            Some(_) if !is_point => NamedPiece::among(&labels.callings, &mut self.names),
            _ => NamedPiece::among(
                &[&labels.callings[..], &layer_labels.callings].concat(),
                &mut self.names,
            ),
        };
        if let Some(named) = named {
            let mut middle = frame.apply(middle(object, size));
            if self.board.projection.stagger.is_some() {
                middle = self
                    .board
                    .projection
                    .cell_at(middle)
                    .map(|at| at as f64 + 0.5);
            }
            let name = labels.callings.first().unwrap_or(&ids[0]);
            self.spawns.push(Spawn {
                named,
                name: *name,
                row: middle[1],
                col: middle[0],
            });
            return Ok(());
        }
        let missing_tileset = thing
            .tile
            .and_then(|key| self.tilesets.of(key).err())
            .filter(|_| role.is_none());
        if let Some(why) = thing.missing_template.as_ref().or(missing_tileset)
            && (role.is_some() || self.names.depends_on_things())
        {
            return Err(self.depends_on(why));
        }
        match (
            role.map(Role::tile).filter(|&tile| tile != Tile::FLOOR),
            thing.tile,
        ) {
            (None, _) => Ok(()),
            (Some(tile), Some(key))
                if self.is_only_shaped(Some(labels), &ids)
                    && !self.board.projection.is_isometric =>
            {
                let stretched = Frame::scaling([0, 1].map(|axis| size[axis] / natural[axis]));
                let flipped = Frame::of_flips(object.gid.unwrap_or(0), natural);
                self.add_collision_shapes(key, flipped.then(stretched).then(frame), tile)
            }
            (Some(tile), _) => self
                .board
                .add_shape(object.shape.as_ref(), size, frame, tile),
        }
    }

    fn finish(mut self, map: &Map) -> Result<Loaded, ReadError> {
        if self.board.projection.stagger.is_some() {
            let message = format_args!(
                "the {} tiles are read as square ones, which have other neighbours",
                map.orientation
            );
            self.names.notes.push(Note::new(message));
        }
        if let [x, y] = self.board.origin
            && [x, y] != [0, 0]
        {
            self.names.notes.push(Note::new(format_args!(
                "the map is infinite; the cell [0,0] is its tile at x {x}, y {y}"
            )));
        }
        let mut level = Level::new(self.board.into_grid()?);
        spawns::place(&mut level, self.spawns, &mut self.names)?;
        Ok(self.names.finish(level, Format::Tiled))
    }
}

fn plain_size(object: &Object) -> Point {
    [object.width, object.height].map(|side| side.unwrap_or(0.0))
}

/// The middle of the box around `object`, in its own coordinates.
fn middle(object: &Object, size: Point) -> Point {
    [0, 1].map(|axis| match &object.shape {
        Some(Shape::Polygon(corners)) if !corners.is_empty() => {
            let along = || corners.iter().map(|corner| corner[axis]);
            along()
                .fold(f64::MAX, f64::min)
                .midpoint(along().fold(f64::MIN, f64::max))
        }
        _ => size[axis] / 2.0,
    })
}
