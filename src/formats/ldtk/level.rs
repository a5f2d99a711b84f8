//! One LDtk level: its layers' values as cells, and its entities as spawns.

use std::collections::BTreeMap;

use super::schema::{Definitions, Entity, Layer, LevelData, Tag};
use crate::formats::error::{listed, quoted};
use crate::formats::legend::Fence;
use crate::formats::names::{Claim, NEGATIONS, NameId, Names, mentions, words};
use crate::formats::sheet::counts;
use crate::formats::spawns::{self, NamedPiece, Spawn};
use crate::formats::{Format, Loaded, Note, ReadError, ReadOptions, Remedy, Role};
use crate::grid::{Grid, Tile};
use crate::level::Level;

/// Each one is a pass over the grid.
const MOST_UNITED: usize = 32;
/// Values from this one on are read as one.
const MOST_VALUES: u32 = 255;

/// The value of a tile that its tileset tags as a wall.
const TAGGED: u8 = 2;

/// What a body passes through, though it lies in a layer of walls.
const PASSABLE: &str = "floor empty walkable path none air ladder grass stair rope vine bridge road \
    door doorway sand background bg decoration deco spawn start exit goal checkpoint trigger coin";
/// What levels are built from.
const MATERIALS: &str = "block platform fence tree building house rock stone brick cliff mountain \
    dirt earth wood metal steel concrete ground";

/// A layer that has cells. In a layer of tiles the value is 1, or [`TAGGED`].
struct Cells<'a> {
    layer: &'a Layer,
    name: NameId,
    /// A value for each cell, in reading order, or why there are none.
    values: Result<Vec<u8>, ReadError>,
    /// The values that occur.
    kinds: Vec<Value>,
}

struct Value {
    number: u8,
    name: NameId,
    /// Whether it is a wall when its layer is the walls.
    is_solid: bool,
}

impl<'a> Cells<'a> {
    fn of(
        layer: &'a Layer,
        definitions: &Definitions,
        wall_tags: &BTreeMap<u32, Tag>,
        has_int_walls: bool,
        names: &mut Names,
    ) -> Self {
        let is_int_grid = layer.kind == "IntGrid";
        let wall_tag = layer
            .tileset
            .filter(|_| layer.kind == "Tiles")
            .and_then(|uid| wall_tags.get(&uid));
        let mut identifiers = identifiers(layer, definitions);
        identifiers.extend(wall_tag.map(|tag| (TAGGED, &*tag.enum_value_id)));
        let is_material = |name: &&str| mentions(name, MATERIALS);
        let is_built = layer.name == "IntGrid" || identifiers.values().any(is_material);
        // Tiles only decorate the walls that an IntGrid gives.
        let claim = match Claim::of_name(&layer.name) {
            Claim::None if is_int_grid && is_built => Claim::Guessed,
            claim if is_int_grid => claim,
            _ if has_int_walls => Claim::None,
            Claim::Hinted => Claim::Guessed,
            claim => claim,
        };
        let name = names.add_layer(&layer.name, claim);
        let values = values(layer, wall_tag);
        let counts = counts(values.as_deref().unwrap_or_default());
        if values.is_ok() {
            names.tally(&[name], counts[1..].iter().sum());
        }
        let has_wall = identifiers
            .values()
            .any(|name| Claim::of_name(name) >= Claim::Hinted);
        let occurring = (1..=u8::MAX)
            .filter(|&number| counts[usize::from(number)] > 0 || identifiers.contains_key(&number));
        let kinds = occurring.map(|number| {
            let identifier = identifiers.get(&number).copied();
            let own = identifier.map_or(Claim::None, Claim::of_name);
            let has = |list| identifier.is_some_and(|name| mentions(name, list));
            let is_solid = match identifier {
                None => true,
                Some(_) if own >= Claim::Hinted || has(NEGATIONS) && has("walkable passable") => {
                    true
                }
                // Beside a wall the ground is what one walks on.
                Some(name) if has(PASSABLE) || has_wall && name.eq_ignore_ascii_case("ground") => {
                    false
                }
                Some(_) => has(MATERIALS) || !has_wall,
            };
            if !is_int_grid && identifier.is_none() {
                return Value {
                    number,
                    name,
                    is_solid,
                };
            }
            let text = format!(
                "{}:{}",
                layer.name,
                identifier.map_or(number.to_string(), str::to_owned)
            );
            let is_marked =
                claim < Claim::Hinted && own >= Claim::Hinted && (is_int_grid || !has_int_walls);
            let name = names.add_layer(
                &text,
                if is_marked {
                    Claim::Marked
                } else {
                    Claim::None
                },
            );
            names.tally(&[name], counts[usize::from(number)]);
            Value {
                number,
                name,
                is_solid,
            }
        });
        Self {
            layer,
            name,
            kinds: kinds.collect(),
            values,
        }
    }

    /// Where nothing marks the walls, takes the values that are scenery or fence the others in.
    fn guess(&self, names: &mut Names) {
        if !names.needs_guess() {
            return;
        }
        let peers: Vec<NameId> = self.kinds.iter().map(|value| value.name).collect();
        names.suspect(names.scenery(&peers), peers.clone());
        if let Ok(values) = &self.values
            && names.needs_guess()
            && let Some(fence) = Fence::of(self.layer.cols, values)
        {
            let is_wall = |value: &&Value| fence.tiles.contains(&value.number.into());
            let walls = self.kinds.iter().filter(is_wall).map(|value| value.name);
            names.suspect(walls.collect(), peers);
        }
    }

    fn role(&self, value: &Value, names: &Names) -> Role {
        let of_layer = names
            .role(&[self.name])
            .filter(|&role| value.is_solid || role != Role::WALL);
        let own = names
            .given(&[value.name])
            .or(names.is_chosen(&[value.name]).then_some(Role::WALL));
        own.or(of_layer).unwrap_or(Role::FLOOR)
    }

    fn is_used(&self, names: &Names) -> bool {
        names.role(&[self.name]).is_some()
            || self
                .kinds
                .iter()
                .any(|value| self.role(value, names) != Role::FLOOR)
    }

    /// Puts its values on `tiles`, which are the cells of the layer `base`. It `is_alone` if
    /// no other layer gives any.
    fn paint(
        self,
        base: &Layer,
        is_alone: bool,
        tiles: &mut [Tile],
        spawns: &mut Vec<Spawn>,
        names: &mut Names,
    ) -> Result<(), ReadError> {
        let (mut ground, mut passed) = ([Tile::FLOOR; 256], Vec::new());
        let (layer, values) = (self.layer, self.values.as_ref().map_err(Clone::clone)?);
        for value in &self.kinds {
            let role = self.role(value, names);
            ground[usize::from(value.number)] = role.tile();
            names.report(value.name, role);
            let is_passed = role == Role::FLOOR
                && names.is_chosen(&[self.name])
                && names.given(&[value.name]).is_none();
            if is_passed && values.contains(&value.number) {
                passed.push(names.text(value.name).to_owned());
            }
            if let Role::Piece(piece) = role {
                let indices = (0..values.len()).filter(|&index| values[index] == value.number);
                spawns.extend(indices.map(|index| {
                    let [col, row] = on_base(
                        layer,
                        base,
                        [index % layer.cols, index / layer.cols].map(|at| at as f64),
                    );
                    Spawn {
                        named: NamedPiece::given(piece),
                        name: value.name,
                        row,
                        col,
                    }
                }));
            }
        }
        // Walls that only mark where one may walk are all the rest.
        if is_alone
            && passed.iter().any(|name| mentions(name, "walkable"))
            && !values
                .iter()
                .any(|&value| ground[usize::from(value)].is_wall())
        {
            ground[0] = Tile::WALL;
            names.report(self.name, Role::FLOOR);
            let note = format!("whatever is not {} is read as wall", listed(&passed));
            names.notes.push(Note::new(note).doubted_if(true));
        } else if !passed.is_empty() {
            let note = Note::new(format_args!(
                "within the walls' layer, {} is read as floor",
                listed(&passed)
            ));
            names.notes.push(note.with(Remedy::Legend(None)));
        }
        // The layer's own row or column under the middle of each of the base's.
        let own = |axis: usize, count: usize, side: usize| -> Vec<Option<usize>> {
            let at = |index: usize| on_base(base, layer, [index as f64; 2])[axis];
            (0..count)
                .map(|index| {
                    (0.0..side as f64)
                        .contains(&at(index))
                        .then(|| at(index) as usize)
                })
                .collect()
        };
        let cols = own(0, base.cols, layer.cols);
        for (tiles, row) in tiles
            .chunks_mut(base.cols)
            .zip(own(1, base.rows, layer.rows))
        {
            let Some(row) = row else { continue };
            let values = &values[row * layer.cols..][..layer.cols];
            for (tile, col) in tiles.iter_mut().zip(&cols) {
                let own = col.map_or(Tile::FLOOR, |col| ground[usize::from(values[col])]);
                *tile = if tile.is_wall() | (own == Tile::FLOOR) {
                    *tile
                } else {
                    own
                };
            }
        }
        Ok(())
    }
}

/// The middle of the cell at `place` in `layer`, measured in the cells of `base`.
fn on_base(layer: &Layer, base: &Layer, place: [f64; 2]) -> [f64; 2] {
    let offset = [
        layer.offset_x - base.offset_x,
        layer.offset_y - base.offset_y,
    ];
    [0, 1].map(|axis| {
        ((place[axis] + 0.5) * f64::from(layer.cell_pixels) + offset[axis])
            / f64::from(base.cell_pixels)
    })
}

/// The names that the project gives to the values of `layer`.
fn identifiers<'a>(layer: &Layer, definitions: &'a Definitions) -> BTreeMap<u8, &'a str> {
    let definition = definitions
        .layers
        .iter()
        .find(|definition| definition.identifier == layer.name);
    let values = definition
        .into_iter()
        .flat_map(|definition| &definition.int_grid_values)
        .zip(1..);
    let named = values.filter_map(|(value, order)| {
        Some((
            value.value.unwrap_or(order).min(MOST_VALUES) as u8,
            value.identifier.as_deref()?,
        ))
    });
    named.filter(|_| layer.kind == "IntGrid").collect()
}

/// For each tileset, its tags that mark walls as one.
fn wall_tags(definitions: &Definitions) -> BTreeMap<u32, Tag> {
    let united = definitions.tilesets.iter().filter_map(|tileset| {
        let tags = tileset.enum_tags.iter().filter(|tag| {
            !tag.tile_ids.is_empty() && Claim::of_thing(&tag.enum_value_id) >= Claim::Hinted
        });
        let tag = Tag {
            enum_value_id: tags.clone().next()?.enum_value_id.clone(),
            tile_ids: tags.flat_map(|tag| &tag.tile_ids).copied().collect(),
        };
        Some((tileset.uid, tag))
    });
    united.collect()
}

fn values(layer: &Layer, wall_tag: Option<&Tag>) -> Result<Vec<u8>, ReadError> {
    Grid::check_size(layer.rows, layer.cols)?;
    let damaged = || {
        ReadError::new(format_args!(
            "the cells of the layer {} do not fit its size",
            quoted(&layer.name)
        ))
    };
    let narrow = |value: u32| value.min(MOST_VALUES) as u8;
    let size = layer.rows * layer.cols;
    match (&layer.int_grid_csv, &layer.int_grid) {
        _ if layer.cell_pixels == 0 => Err(damaged()),
        _ if layer.kind != "IntGrid" => {
            let mut cells = vec![0; size];
            for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
                let [col, row] = tile
                    .px
                    .map(|pixels| pixels.div_euclid(layer.cell_pixels.into()) as usize);
                if row < layer.rows && col < layer.cols {
                    let is_tagged = wall_tag.is_some_and(|tag| tag.tile_ids.contains(&tile.id));
                    let cell = &mut cells[row * layer.cols + col];
                    *cell = if is_tagged { TAGGED } else { 1.max(*cell) };
                }
            }
            Ok(cells)
        }
        (Some(values), _) if values.len() == size => {
            Ok(values.iter().copied().map(narrow).collect())
        }
        (None, Some(values)) => {
            let mut cells = vec![0; size];
            for value in values {
                *cells.get_mut(value.coord_id).ok_or_else(damaged)? =
                    narrow(value.v.saturating_add(1));
            }
            Ok(cells)
        }
        _ => Err(damaged()),
    }
}

pub(super) fn read_level(
    data: &LevelData,
    definitions: &Definitions,
    options: &ReadOptions,
) -> Result<Loaded, ReadError> {
    let layers = data.layer_instances.as_deref().unwrap_or_default();
    let grids = layers.iter().filter(|layer| layer.kind != "Entities");
    let sizes = grids
        .clone()
        .map(|layer| layer.rows.min(Grid::MAX_SIDE) * layer.cols.min(Grid::MAX_SIDE));
    if sizes.sum::<usize>() > MOST_UNITED * Grid::MAX_SIDE * Grid::MAX_SIDE {
        let side = Grid::MAX_SIDE;
        return Err(ReadError::new(format_args!(
            "the level is past the limit of {MOST_UNITED} layers of {side} by {side} cells"
        )));
    }
    let has_int_walls = grids
        .clone()
        .filter(|layer| layer.kind == "IntGrid")
        .any(|layer| {
            let names = identifiers(layer, definitions)
                .into_values()
                .chain([&*layer.name]);
            names
                .map(Claim::of_name)
                .any(|claim| claim >= Claim::Hinted)
        });
    let (mut names, wall_tags) = (Names::default(), wall_tags(definitions));
    let mut all: Vec<Cells> = grids
        .map(|layer| Cells::of(layer, definitions, &wall_tags, has_int_walls, &mut names))
        .collect();
    let entities = layers.iter().flat_map(|layer| {
        layer
            .entity_instances
            .iter()
            .map(move |entity| (layer, entity))
    });
    let entities: Vec<_> = entities
        .map(|(layer, entity)| (layer, entity, entity_names(layer, entity, &mut names)))
        .collect();
    let cells = |layer: &Layer| layer.rows * layer.cols;
    let read = all.iter().filter(|one| one.values.is_ok());
    names.guess(read.map(|one| (one.name, cells(one.layer))));
    for cells in all.iter().filter(|cells| cells.layer.kind == "IntGrid") {
        cells.guess(&mut names);
    }
    names.choose(options)?;

    let any = all.first().map(|cells| cells.layer);
    all.retain(|cells| cells.is_used(&names));
    let shift = |layer: &Layer| (layer.offset_x.abs() + layer.offset_y.abs()) as u64;
    let finest = all
        .iter()
        .map(|cells| cells.layer)
        .min_by_key(|layer| (layer.cell_pixels, shift(layer)));
    let Some(base) = finest
        .or(any)
        .or(layers.first())
        .filter(|_| all.len() <= MOST_UNITED)
    else {
        return Err(names.refusal(format_args!("the limit is {MOST_UNITED} layers of walls")));
    };
    Grid::check_size(base.rows, base.cols)?;
    let (mut tiles, mut spawns) = (vec![Tile::FLOOR; base.rows * base.cols], Vec::new());
    let is_alone = all.len() == 1;
    for cells in all {
        cells.paint(base, is_alone, &mut tiles, &mut spawns, &mut names)?;
    }
    let mut effort = 0;
    for (layer, entity, ids) in entities {
        let [col, row] = on_base(layer, base, entity.place);
        let named = match names.role(&ids) {
            Some(Role::Piece(piece)) => Some(NamedPiece::given(piece)),
            Some(Role::Ground(tile)) => {
                let [cols, rows] = covered(layer, entity, base);
                effort += rows.len() * cols.len();
                if tile != Tile::FLOOR && effort <= MOST_UNITED * tiles.len() {
                    rows.for_each(|row| tiles[row * base.cols..][cols.clone()].fill(tile));
                }
                None
            }
            None => NamedPiece::among(&ids, &mut names),
        };
        spawns.extend(named.map(|named| Spawn {
            named,
            name: ids[0],
            row,
            col,
        }));
    }
    let mut level = Level::new(Grid::from_tiles(base.rows, base.cols, tiles)?);
    level.name.clone_from(&data.identifier);
    spawns::place(&mut level, spawns, &mut names)?;
    Ok(names.finish(level, Format::Ldtk))
}

fn entity_names(layer: &Layer, entity: &Entity, names: &mut Names) -> Vec<NameId> {
    let mut ids = Vec::new();
    for name in [&entity.name].into_iter().chain(&entity.tags) {
        let claim = match Claim::of_thing(name) {
            Claim::Named => Claim::Always,
            _ if words(name).last().is_some_and(|noun| noun == "wall") => Claim::Guessed,
            _ => Claim::None,
        };
        ids.push(names.add_thing(name, claim));
    }
    ids.push(names.add_thing(&layer.name, Claim::None));
    names.tally(&ids, 1);
    ids
}

/// The columns and rows of `base` whose middles `entity` covers, or else the cell that it is on.
fn covered(layer: &Layer, entity: &Entity, base: &Layer) -> [std::ops::Range<usize>; 2] {
    let (size, sides) = ([entity.width, entity.height], [base.cols, base.rows]);
    let offset = [
        layer.offset_x - base.offset_x,
        layer.offset_y - base.offset_y,
    ];
    [0, 1].map(|axis| {
        let (cell, own) = (
            f64::from(base.cell_pixels),
            on_base(layer, base, entity.place)[axis],
        );
        let [from, to] = match entity.px.filter(|_| size[axis] >= cell) {
            Some(px) => [0.0, 1.0].map(|end| {
                (px[axis] + offset[axis] + (end - entity.pivot[axis]) * size[axis]) / cell
            }),
            None => [own.floor(), own.floor() + 1.0],
        };
        let [from, to] = [from, to].map(|edge| ((edge - 0.5).ceil() as usize).min(sides[axis]));
        from..to.max(from)
    })
}
