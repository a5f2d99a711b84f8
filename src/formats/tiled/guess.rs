//! Where the walls may be in a map whose names and properties do not say.

use super::board::Board;
use super::labels::Labels;
use super::model::{Layer, Object, Shape};
use super::painter::{Painter, Thing};
use super::tiles::{Effort, TILE_BITS};
use crate::formats::ReadOptions;
use crate::formats::legend::Fence;
use crate::formats::spawns::NamedPiece;

impl Painter {
    /// Where nothing marks the walls, goes by the layers' names, then by what is drawn on them.
    pub fn guess(
        &mut self,
        layers: &[Layer],
        labels: &[Labels],
        things: &[Vec<Thing>],
        options: &ReadOptions,
    ) {
        let named = |index: usize| {
            labels[index]
                .callings
                .first()
                .filter(|_| !labels[index].is_passable)
        };
        let named = (0..layers.len()).filter_map(|index| Some((index, *named(index)?)));
        let tiled = named
            .clone()
            .filter(|&(index, _)| !layers[index].chunks.is_empty());
        // A missing tileset may well say more than a layer's name or a half-open shape does.
        let is_whole = self.tilesets.first_missing().is_none();
        if is_whole {
            let cells = self.board.cells();
            self.names
                .guess(tiled.clone().map(|(_, name)| (name, cells)), options);
        }
        if self.names.needs_guess(options) {
            for (index, name) in named {
                let is_spawns = NamedPiece::among(&[name], &mut self.names).is_some();
                if !is_spawns && are_hitboxes(things[index].iter().map(|thing| &thing.object)) {
                    self.names.suspect(name);
                }
            }
        }
        if self.names.needs_guess(options) && self.is_surveyed && options.layers.is_empty() {
            let fence = fence(tiled.map(|(index, _)| &layers[index]), &self.board);
            let fence = fence.filter(|fence| is_whole || fence.enclosure > 0.9);
            for gid in fence.into_iter().flat_map(|fence| fence.tiles) {
                let key = self.tilesets.key(gid);
                let own = key.and_then(|key| self.tile_labels.get(&key)?.ids.first());
                own.inspect(|&&name| self.names.suspect(name));
            }
        }
    }
}

/// Whether `objects` are mostly shapes with no name and no picture, which only collisions need.
fn are_hitboxes<'a>(objects: impl ExactSizeIterator<Item = &'a Object>) -> bool {
    let all = objects.len();
    let is_hitbox = |object: &&Object| {
        let mut names = [&object.name, &object.class].into_iter().flatten();
        let has_extent = match object.shape {
            Some(Shape::Text) => false,
            Some(Shape::Polygon(_) | Shape::Polyline(_)) => true,
            _ => object.width > Some(0.0) && object.height > Some(0.0),
        };
        has_extent && object.gid.is_none() && names.all(String::is_empty)
    };
    let hitboxes = objects.filter(is_hitbox).count();
    hitboxes >= 3 && 2 * hitboxes > all
}

/// The tiles that make the most closed map, among those of any one of the `layers`.
fn fence<'a>(layers: impl Iterator<Item = &'a Layer<'a>>, board: &Board) -> Option<Fence> {
    const MOST_LAYERS: usize = 16;
    let fences = layers.take(MOST_LAYERS).filter_map(|layer| {
        let mut gids = vec![0; board.cells()];
        let put = |x, y, gid| {
            if let Some(index) = board.index([x - board.origin[0], y - board.origin[1]]) {
                gids[index] = gid & TILE_BITS;
            }
        };
        layer.each_tile(&mut Effort::default(), put).ok()?;
        Fence::of(board.cols, &gids)
    });
    fences.min_by(|one, other| other.enclosure.total_cmp(&one.enclosure))
}
