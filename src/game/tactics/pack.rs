//! The pack cuts off the player's escape together.

use super::Scene;
use crate::game::Enemy;
use crate::grid::Cell;

#[derive(Clone, Default)]
pub(super) struct Pack {
    area: Vec<Cell>,
}

impl Pack {
    pub fn area(&self) -> &[Cell] {
        &self.area
    }

    pub fn survey(&mut self, _scene: &Scene, _enemies: &[Enemy]) {}

    pub fn decide(&mut self, _scene: &Scene, _enemies: &[Enemy]) -> Vec<(usize, Cell)> {
        Vec::new()
    }
}
