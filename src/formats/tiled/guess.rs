//! Where the walls may be in a map whose names and properties do not say.

use super::board::Board;
use super::model::{Layer, Object, Shape};
use super::tiles::{Effort, TILE_BITS};
use crate::formats::legend::Fence;

/// Whether `objects` are mostly shapes with no name and no picture, which only collisions need.
pub(super) fn are_hitboxes<'a>(objects: impl ExactSizeIterator<Item = &'a Object>) -> bool {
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
pub(super) fn fence<'a>(
    layers: impl Iterator<Item = &'a Layer<'a>>,
    board: &Board,
) -> Option<Fence> {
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
