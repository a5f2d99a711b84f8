//! Where the walls may be in a map whose names and properties do not say.

use super::board::Board;
use super::labels::Labels;
use super::model::{Layer, Object, Shape};
use super::painter::{Painter, Thing};
use super::tiles::{Effort, TILE_BITS};
use crate::formats::legend::Fence;
use crate::formats::names::mentions;
use crate::formats::spawns::NamedPiece;

impl Painter {
    /// Where nothing marks the walls, goes by the layers' names, then by what is drawn on them.
    pub fn guess(&mut self, layers: &[Layer], labels: &[Labels], things: &[Vec<Thing>]) {
        let named = labels
            .iter()
            .enumerate()
            .filter(|(_, labels)| !labels.is_passable);
        let named = named.filter_map(|(index, labels)| Some((index, *labels.callings.first()?)));
        let (drawn, tiled): (Vec<_>, Vec<_>) =
            named.partition(|&(index, _)| layers[index].chunks.is_empty());
        // A missing tileset may well say more than a layer's name or a half-open shape does.
        let is_whole = self.tilesets.first_missing().is_none();
        if is_whole {
            let cells = self.board.cells();
            self.names
                .guess(tiled.iter().map(|&(_, name)| (name, cells)));
        }
        let hitboxes = drawn.into_iter().filter(|&(index, name)| {
            !NamedPiece::is_named(self.names.text(name))
                && !mentions(self.names.text(name), "trigger zone area event")
                && are_hitboxes(things[index].iter().map(|thing| &thing.object))
        });
        let hitboxes = hitboxes.map(|(_, name)| name).collect();
        self.names.suspect(hitboxes, Vec::new());
        if self.names.needs_guess()
            && self.is_surveyed
            && let Some(fence) = fence(tiled.iter().map(|&(index, _)| &layers[index]), &self.board)
            && (is_whole || fence.enclosure > 0.9)
        {
            let walls = fence.tiles.iter().filter_map(|gid| self.numbered.get(gid));
            let peers = self.numbered.values().copied().collect();
            self.names.suspect(walls.copied().collect(), peers);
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
