//! A contracted graph, laid out for queries.

use super::contraction::{Contraction, GraphLink, WORK_A_NODE};
use super::core_table::CoreTable;
use super::legs::{LegEnds, Legs};
use super::subgoals::{Subgoals, bend};
use crate::grid::Cell;
use crate::search::move_map::MoveMap;
use crate::search::pacing::{WorkMeter, WorkUnits};
use crate::search::path::extend_turns;
use crate::search::prefetch::prefetch;

/// A way of more cells than this is stored as its two halves.
const LONGEST_SPELLED: usize = 96;

/// A cost and a node in one number, which orders by the cost.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Priced(u64);

impl Priced {
    /// No grid has as many subgoals, and no path costs as much.
    pub const NONE: Self = Self(u64::MAX);
    pub const NONE_NODE: usize = (1 << Self::NODE_BITS) - 1;
    const NODE_BITS: u32 = 24;

    #[inline(always)]
    pub fn new(cost: u64, node: usize) -> Self {
        Self(cost << Self::NODE_BITS | node as u64)
    }

    #[inline(always)]
    pub fn cost(self) -> u64 {
        self.0 >> Self::NODE_BITS
    }

    #[inline(always)]
    pub fn node(self) -> usize {
        (self.0 & ((1 << Self::NODE_BITS) - 1)) as usize
    }
}

/// The cells of an edge.
#[derive(Clone, Copy)]
enum EdgeCells {
    /// Its turning points and both ends, at these places in [`RankedGraph::turns`].
    Spelled(u32, u32),
    /// Back along one edge to the node that it is a shortcut for, and on along another.
    Halves(u32, u32),
}

/// Nodes are numbered so that each edge leads to a higher number, but for those within the core,
/// whose nodes come last.
pub struct RankedGraph {
    pub subgoals: Subgoals,
    pub legs: Legs,
    /// The node of each subgoal.
    pub nodes: Vec<u32>,
    pub cells: Vec<Cell>,
    /// The first node of the core.
    pub core: usize,
    pub table: CoreTable,
    /// For each node of the core, which of its edges each other one takes towards it.
    headings: Vec<u16>,
    /// Where each node's edges start, and the last one's end.
    starts: Vec<u32>,
    edges: Vec<Priced>,
    ways: Vec<EdgeCells>,
    turns: Vec<Cell>,
}

impl RankedGraph {
    /// About the work of [`Self::build`].
    pub fn work(map: &MoveMap) -> WorkUnits {
        let count = Subgoals::count(map);
        (4 + Legs::WORK_A_CELL) * map.grid.tiles().len() as WorkUnits
            + 12 * count.min(core_size(map)).pow(2) as WorkUnits
            + WORK_A_NODE / 6 * count as WorkUnits
    }

    /// The hierarchy of `map`, unless it is too open for one.
    pub async fn build(map: &MoveMap, meter: &WorkMeter) -> Option<Self> {
        let subgoals = Subgoals::build(map, meter).await;
        let graph = Contraction::run(map, &subgoals, core_size(map), meter).await?;
        meter.spend(60 * graph.links.len() as WorkUnits).await;
        let order = upward_order(&graph, &subgoals.cells);
        let Contraction {
            mut links, is_gone, ..
        } = graph;
        let mut nodes = vec![0; order.len()];
        (0..)
            .zip(&order)
            .for_each(|(node, &subgoal)| nodes[subgoal] = node);

        let core = is_gone.iter().filter(|&&is_gone| is_gone).count();
        let in_core = |subgoal: u32| nodes[subgoal as usize] as usize - core;
        let core_edges = order[core..]
            .iter()
            .enumerate()
            .flat_map(|(from, &subgoal)| {
                links[subgoal]
                    .iter()
                    .map(move |link| (from, in_core(link.to), link.cost))
            });
        let table = CoreTable::build(order.len() - core, &Vec::from_iter(core_edges), meter).await;
        let node_of = |subgoal: u32| nodes[subgoal as usize];
        let mut ranked = Self {
            legs: Legs::build(map, &subgoals, LegEnds::Any, node_of, meter).await,
            cells: order
                .iter()
                .map(|&subgoal| subgoals.cells[subgoal])
                .collect(),
            subgoals,
            nodes,
            core,
            table,
            headings: Vec::new(),
            starts: vec![0],
            edges: Vec::new(),
            ways: Vec::new(),
            turns: Vec::new(),
        };
        for (node, &subgoal) in order.iter().enumerate() {
            let links = std::mem::take(&mut links[subgoal]);
            links
                .iter()
                .for_each(|link| ranked.add_edge(node, link, map.has_diagonals()));
            ranked.starts.push(ranked.edges.len() as u32);
            meter.spend(40 + 60 * links.len() as WorkUnits).await;
        }
        ranked.add_headings(meter).await;
        Some(ranked)
    }

    async fn add_headings(&mut self, meter: &WorkMeter) {
        let core = self.core..self.cells.len();
        let mut headings = vec![0; core.len() * core.len()];
        for (to, headings) in headings.chunks_mut(core.len().max(1)).enumerate() {
            let row = self.table.row(to);
            for (from, heading) in core.clone().zip(headings) {
                let ways = self.edges(from).iter().zip(0..).map(|(edge, place)| {
                    let cost = edge.cost() + row[edge.node() - self.core];
                    Priced::new(cost.min(Priced::NONE.cost()), place)
                });
                *heading = ways.min().map_or(0, Priced::node) as u16;
            }
            let edges = self.edges.len() - self.starts[self.core] as usize;
            meter.spend((edges + 2 * core.len()) as WorkUnits).await;
        }
        self.headings = headings;
    }

    /// Adds an edge of `from`. Those of all lower nodes are there already.
    fn add_edge(&mut self, from: usize, link: &GraphLink, diagonals: bool) {
        let (to, first) = (self.nodes[link.to as usize] as usize, self.turns.len());
        let mut turns = Vec::new();
        let mut way = None;
        if link.via == GraphLink::DIRECT {
            let (from, to) = (self.cells[from], self.cells[to]);
            extend_turns(
                &mut turns,
                [from, bend(from, to, diagonals), to].into_iter(),
            );
        } else {
            let halves = [from, to]
                .map(|end| self.edge_between(self.nodes[link.via as usize] as usize, end));
            match halves.map(|half| self.ways[half]) {
                [EdgeCells::Spelled(a, b), EdgeCells::Spelled(c, d)]
                    if (b - a + d - c) as usize <= LONGEST_SPELLED =>
                {
                    self.spell(halves[0], true, &mut turns);
                    self.spell(halves[1], false, &mut turns);
                }
                _ => way = Some(EdgeCells::Halves(halves[0] as u32, halves[1] as u32)),
            }
        }
        self.turns.extend(turns);
        self.edges.push(Priced::new(link.cost, to));
        self.ways
            .push(way.unwrap_or(EdgeCells::Spelled(first as u32, self.turns.len() as u32)));
    }

    /// The edges of `node`, each with its cost and the node that it leads to.
    #[inline(always)]
    pub fn edges(&self, node: usize) -> &[Priced] {
        &self.edges[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// A query between the cells of these indices is about to start.
    #[inline(always)]
    pub fn prefetch_ends(&self, ends: [usize; 2]) {
        for end in ends {
            self.legs.prefetch_places(end);
            self.subgoals.prefetch(end);
        }
    }

    /// `node` is about to be climbed from.
    #[inline(always)]
    pub fn prefetch_edges(&self, node: usize) {
        let first = self.starts[node] as usize;
        prefetch(&self.edges, first);
        prefetch(&self.ways, first);
    }

    /// The number of the edge from a node to a higher one.
    #[inline]
    pub fn edge_between(&self, from: usize, to: usize) -> usize {
        let place = self.edges(from).iter().position(|edge| edge.node() == to);
        self.starts[from] as usize + place.expect("a shortest path is made of edges")
    }

    /// Calls `add` with each edge of a shortest path between two nodes of the core.
    #[inline(always)]
    pub fn cross_core(&self, mut from: usize, to: usize, mut add: impl FnMut(usize)) {
        let size = self.cells.len() - self.core;
        let headings = &self.headings[(to - self.core) * size..][..size];
        // Otherwise each step would wait for memory before the next could ask.
        (0..size)
            .step_by(32)
            .for_each(|place| prefetch(headings, place));
        while from != to {
            let edge = self.starts[from] as usize + usize::from(headings[from - self.core]);
            add(edge);
            from = self.edges[edge].node();
        }
    }

    /// `edge` is about to be [spelled](Self::spell).
    #[inline(always)]
    pub fn prefetch_cells(&self, edge: usize) {
        if let EdgeCells::Spelled(first, end) = self.ways[edge] {
            for place in [first, (first + end) / 2, end - 1] {
                prefetch(&self.turns, place as usize);
            }
        }
    }

    /// Adds the turning points along `edge`, or `backwards` along it, to `turns`.
    pub fn spell(&self, edge: usize, backwards: bool, turns: &mut Vec<Cell>) {
        match self.ways[edge] {
            EdgeCells::Spelled(first, end) => {
                let cells = self.turns[first as usize..end as usize].iter().copied();
                if backwards {
                    join_turns(turns, cells.rev())
                } else {
                    join_turns(turns, cells)
                }
            }
            EdgeCells::Halves(first, second) => {
                let [first, second] = if backwards {
                    [second, first]
                } else {
                    [first, second]
                };
                self.spell(first as usize, true, turns);
                self.spell(second as usize, false, turns);
            }
        }
    }
}

/// The subgoals in an order in which every edge leads onwards, with the core last. Each comes as
/// soon after those below it as it can, so that a climb stays within few lines of memory.
fn upward_order(graph: &Contraction, cells: &[Cell]) -> Vec<usize> {
    let mut nearby = Vec::from_iter(0..cells.len());
    nearby.sort_by_cached_key(|&subgoal| {
        let Cell { row, col } = cells[subgoal];
        [row / 64, col / 64, row / 16, col / 16]
    });
    let (gone, core): (Vec<usize>, Vec<usize>) =
        nearby.iter().partition(|&&subgoal| graph.is_gone[subgoal]);
    let above = |subgoal: usize| {
        let ends = graph.links[subgoal].iter().map(|link| link.to as usize);
        ends.filter(|&end| graph.is_gone[end])
    };
    let mut below = vec![0u32; cells.len()];
    gone.iter()
        .flat_map(|&subgoal| above(subgoal))
        .for_each(|end| below[end] += 1);
    let mut ready = Vec::from_iter(
        gone.into_iter()
            .rev()
            .filter(|&subgoal| below[subgoal] == 0),
    );
    let mut order = Vec::with_capacity(cells.len());
    while let Some(subgoal) = ready.pop() {
        order.push(subgoal);
        for end in above(subgoal) {
            below[end] -= 1;
            ready.extend((below[end] == 0).then_some(end));
        }
    }
    order.extend(core);
    order
}

/// How many nodes are left uncontracted: as many as make a table of 32 bytes a cell, up to 32 MB.
fn core_size(map: &MoveMap) -> usize {
    (2 * map.grid.tiles().len().isqrt()).min(2048)
}

/// Adds `more`, which are turning points too and start where `turns` end.
#[inline(always)]
fn join_turns(turns: &mut Vec<Cell>, mut more: impl Iterator<Item = Cell>) {
    extend_turns(turns, more.by_ref().take(2));
    turns.extend(more);
}
