//! The jump points at walls' corners as a compact graph whose nodes carry their landmarks, for maps
//! too open to contract.
//!
//! An edge is a whole leg of a canonical path, so the cells where a leg only bends are no nodes.
//! All that a search reads to rank a node is in one cache line, and there are few such lines.

use std::sync::Arc;

use super::dead_ends::{Reach, reaches};
use super::legs::{Leg, LegEnds, LegPlaces, Legs};
use super::subgoals::{Subgoals, bend};
use crate::grid::{Cell, Cost};
use crate::search::estimate::{Estimate, Linear, larger};
use crate::search::expand::{
    Directions, Expander, Pruning, Reached, Sink, Successors, branches, each,
};
use crate::search::labels::{Arrival, ORIGIN};
use crate::search::landmarks::{Bearings, Landmarks};
use crate::search::move_map::MoveMap;
use crate::search::pacing::{WorkMeter, WorkUnits};
use crate::search::prefetch::prefetch;
use crate::search::rank::Handle;

/// The most legs that are offered in one go.
const BATCH: usize = 32;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Node {
    bearings: Bearings,
    places: LegPlaces,
    cell: Cell,
    onward: OnwardTrunks,
}

/// For each arrival at a cell, four bits for the trunks on which a canonical path goes on.
#[derive(Clone, Copy)]
struct OnwardTrunks(u32);

impl OnwardTrunks {
    /// For a cell with the `legal` 8-way moves.
    fn new(map: &MoveMap, legal: Directions) -> Self {
        let (successors, diagonals) = (
            Successors::of(&map.moves, Pruning::Symmetric),
            map.has_diagonals(),
        );
        let mut onward = 0;
        for arrival in 0..map.moves.offsets().len() {
            let turns = successors.after(arrival as Arrival, legal) & !(1 << arrival);
            for (trunk, &direction) in Legs::trunks(diagonals).iter().enumerate() {
                let [first, second] = branches(direction, diagonals).unwrap_or_default();
                let is_branch = arrival == first || arrival == second;
                let has_turn = turns & (1 << direction | 1 << first | 1 << second) != 0;
                onward |= u32::from(arrival == direction || is_branch && has_turn)
                    << (4 * arrival + trunk);
            }
        }
        Self(onward)
    }

    #[inline(always)]
    fn after(self, arrival: Arrival) -> u8 {
        (self.0 >> (4 * (arrival % 8)) & 0x0F) as u8
    }
}

pub struct JumpGraph {
    subgoals: Subgoals,
    legs: Legs,
    /// One for each leg.
    reaches: Vec<Reach>,
    /// For the bearings of a query's goal.
    landmarks: Arc<Landmarks>,
    /// One for each subgoal.
    nodes: Vec<Node>,
}

impl JumpGraph {
    /// About the work of [`Self::build`].
    pub fn work(map: &MoveMap) -> WorkUnits {
        Legs::WORK_A_CELL * map.grid.tiles().len() as WorkUnits
            + 900 * Subgoals::count(map) as WorkUnits
    }

    pub async fn build(map: &MoveMap, landmarks: Arc<Landmarks>, meter: &WorkMeter) -> Self {
        let subgoals = Subgoals::build(map, meter).await;
        let legs = Legs::build(map, &subgoals, LegEnds::Turning, |subgoal| subgoal, meter).await;
        let mut nodes = Vec::with_capacity(subgoals.cells.len());
        for &cell in &subgoals.cells {
            let index = map.grid.index(cell);
            nodes.push(Node {
                bearings: landmarks.bearings(index),
                places: legs.places(index),
                cell,
                onward: OnwardTrunks::new(map, map.masks.all()[index]),
            });
            meter.spend(100).await;
        }
        // A list of their own stays in the cache, where the nodes would not.
        let onward = Vec::from_iter(nodes.iter().map(|node| node.onward));
        let trunks_after = |leg: Leg| onward[leg.node()].after(leg.arrival());
        Self {
            reaches: reaches(map, &subgoals, &legs, trunks_after, meter).await,
            subgoals,
            legs,
            landmarks,
            nodes,
        }
    }

    /// A query between the cells of these indices is about to start.
    #[inline(always)]
    pub fn prefetch_ends(&self, [start, goal]: [usize; 2]) {
        self.legs.prefetch_places(start);
        self.landmarks.prefetch(goal);
        self.subgoals.prefetch(start);
        self.subgoals.prefetch(goal);
    }

    /// The graph with the ends of a query joined to it.
    #[inline]
    pub fn between<'a>(&'a self, map: &'a MoveMap, start: Cell, goal: Cell) -> Joined<'a> {
        Joined {
            graph: self,
            map,
            ends: [start, goal],
            goal_reach: Reach::of(goal, &map.grid),
            goal_bearings: self.landmarks.bearings(map.grid.index(goal)),
            open_field: Linear::below(&map.moves, goal, 1),
        }
    }
}

/// A [`JumpGraph`] as one query searches it.
pub struct Joined<'a> {
    graph: &'a JumpGraph,
    map: &'a MoveMap,
    /// The start and the goal. Each that is no node has a number after those of the nodes.
    ends: [Cell; 2],
    goal_reach: Reach,
    goal_bearings: Bearings,
    open_field: Linear,
}

impl Joined<'_> {
    #[inline(always)]
    fn by_landmarks(&self, node: &Node) -> Cost {
        self.graph
            .landmarks
            .between(&node.bearings, &self.goal_bearings)
    }

    #[inline(always)]
    fn prefetch_legs(&self, first: usize) {
        prefetch(self.graph.legs.all(), first);
        prefetch(&self.graph.reaches, first);
    }

    #[inline(always)]
    fn offer(&self, from: Cell, legs: &[Leg], sink: &mut impl Sink) {
        let graph = self.graph;
        // All nodes are asked for before the first is needed, so that the waits overlap.
        for leg in legs {
            prefetch(&graph.nodes, leg.node());
            sink.prefetch(leg.node());
        }
        for leg in legs {
            let (index, arrival) = (leg.node(), leg.arrival());
            let node @ &Node { cell, .. } = &graph.nodes[index];
            let trunk = node.onward.after(arrival).trailing_zeros() as usize;
            self.prefetch_legs(graph.legs.first(cell, node.places, trunk));
            let to = Reached {
                cell,
                index,
                arrival,
            };
            sink.offer(to, self.open_field.between(from, cell));
        }
    }

    #[cold]
    #[inline(never)]
    fn offer_many(&self, from: Cell, legs: &[Leg], sink: &mut impl Sink) {
        self.offer(from, legs, sink);
    }
}

impl Estimate for &Joined<'_> {
    #[inline(always)]
    fn from(&self, cell: Cell, index: usize) -> Cost {
        let known = match self.graph.nodes.get(index) {
            Some(node) => self.by_landmarks(node),
            None => Cost::ZERO,
        };
        larger(known, self.open_field.from(cell, index))
    }
}

impl Expander for Joined<'_> {
    const JUMPS: bool = true;

    #[inline(always)]
    fn index_of(&self, cell: Cell, in_grid: usize) -> usize {
        let spare = self.graph.nodes.len() + usize::from(cell != self.ends[0]);
        self.graph
            .subgoals
            .at(in_grid)
            .map_or(spare, |node| node as usize)
    }

    #[inline(always)]
    fn handle(_cell: Cell, index: usize) -> Handle {
        Handle(index as u32)
    }

    #[inline(always)]
    fn resolve(&self, handle: Handle, _cols: usize) -> (Cell, usize) {
        let (index, nodes) = (handle.0 as usize, &self.graph.nodes);
        (
            nodes
                .get(index)
                .map_or(self.ends[usize::from(index > nodes.len())], |node| {
                    node.cell
                }),
            index,
        )
    }

    #[inline(always)]
    fn bend(&self, parent: Cell, cell: Cell) -> Option<Cell> {
        Some(bend(parent, cell, self.map.has_diagonals())).filter(|&bend| bend != cell)
    }

    #[inline(always)]
    fn expand<S: Sink>(&self, from: Reached, sink: &mut S) {
        let (graph, map, goal) = (self.graph, self.map, self.ends[1]);
        let node = graph.nodes.get(from.index);
        let apart = self.open_field.from(from.cell, from.index);
        if node.is_none_or(|node| self.by_landmarks(node) <= apart)
            && graph.subgoals.is_direct(map, from.cell, goal)
        {
            let goal = Reached {
                cell: goal,
                index: self.index_of(goal, map.grid.index(goal)),
                arrival: 0,
            };
            return sink.offer(goal, apart);
        }
        let (places, trunks) = match node {
            Some(node) if from.arrival != ORIGIN => (node.places, node.onward.after(from.arrival)),
            _ => {
                let all = (1 << Legs::trunks(map.has_diagonals()).len()) - 1;
                (graph.legs.places(map.grid.index(from.cell)), all)
            }
        };
        let (mut kept, mut count) = ([Leg::NONE; BATCH], 0);
        let firsts = each(trunks).map(|trunk| graph.legs.first(from.cell, places, trunk));
        if from.arrival == ORIGIN {
            firsts.clone().for_each(|first| self.prefetch_legs(first));
        }
        for first in firsts {
            let legs = graph.legs.all()[first..]
                .iter()
                .zip(&graph.reaches[first..]);
            for (&leg, reach) in legs.take_while(|(leg, _)| **leg != Leg::NONE) {
                // Whether a leg can lead to the goal is anyone's guess, so there is no branch on it.
                kept[count % BATCH] = leg;
                count += usize::from(reach.contains(self.goal_reach));
                if count == BATCH {
                    self.offer_many(from.cell, &kept, sink);
                    count = 0;
                }
            }
        }
        self.offer(from.cell, &kept[..count], sink);
    }
}
