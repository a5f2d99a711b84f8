//! A query in a contracted graph: from each end only upwards, and across the core by its table.

use super::legs::Legs;
use super::ranked::{Priced, RankedGraph};
use super::subgoals::bend;
use crate::grid::{Cell, Cost};
use crate::search::estimate::Linear;
use crate::search::move_map::MoveMap;
use crate::search::path::extend_turns;
use crate::search::rank::Handle;
use crate::search::{Observer, Rank, Side, Visit};

/// The parent of a node that the end of the path sees.
const END: usize = Priced::NONE_NODE;

/// One end's way up. Edges lead only to higher nodes, so taking the open nodes in the order of
/// their numbers finds each at its lowest cost, with no priority queue.
#[derive(Default)]
struct Ascent {
    side: Side,
    origin: Cell,
    /// Whether the origin, which is no node, has yet to be expanded.
    is_at_origin: bool,
    /// For each node, its cost and its parent.
    labels: Vec<Priced>,
    open: NodeSet,
    /// In ascending order, so that those of the core come last.
    closed: Vec<u32>,
}

/// Both ends' ways up.
#[derive(Default)]
pub struct Climb {
    ascents: [Ascent; 2],
    /// The cheapest pair of nodes, one from each end, that are one or both in the core.
    best: Option<[usize; 2]>,
    /// The backward ascent's nodes in the core, by their place there, with their costs.
    exits: Vec<(usize, u64)>,
    /// The path's edges, each with whether it is taken backwards.
    edges: Vec<(usize, bool)>,
    /// Whether the ends see each other, so that there is nothing to climb.
    is_direct: bool,
}

impl Climb {
    /// Forgets the last query, and opens both `ends`.
    #[inline]
    pub fn restart(
        &mut self,
        map: &MoveMap,
        graph: &RankedGraph,
        ends: [Cell; 2],
        observer: &mut impl Observer,
    ) {
        self.is_direct = graph.subgoals.is_direct(map, ends[0], ends[1]);
        let sides = [Side::Forward, Side::Backward].into_iter().zip(ends);
        for (ascent, (side, origin)) in self.ascents.iter_mut().zip(sides) {
            (ascent.side, ascent.origin) = (side, origin);
            if !self.is_direct {
                ascent.restart(map, graph, observer);
            }
        }
        if self.is_direct {
            observer.opened(&self.ascents[0].origin_visit());
        }
    }

    /// Expands up to `budget` nodes. Returns how many, and whether that was all.
    #[inline]
    pub fn advance(
        &mut self,
        map: &MoveMap,
        graph: &RankedGraph,
        budget: u64,
        observer: &mut impl Observer,
    ) -> (u64, bool) {
        if self.is_direct && budget > 0 {
            observer.expanded(&self.ascents[0].origin_visit());
            return (1, true);
        } else if budget == 0 {
            return (0, false);
        }
        let mut made = 0;
        // Both origins come first, so that their waits for memory overlap.
        for ascent in &mut self.ascents {
            if made < budget && std::mem::take(&mut ascent.is_at_origin) {
                ascent.leave_origin(map, graph, observer);
                made += 1;
            }
        }
        for ascent in &mut self.ascents {
            made += ascent.advance(graph, budget - made, observer);
        }
        (
            made,
            self.ascents
                .iter()
                .all(|ascent| !ascent.is_at_origin && ascent.open.is_empty()),
        )
    }

    /// Whether there is a path, once both ascents are over.
    pub fn meet(&mut self, graph: &RankedGraph) -> bool {
        let [forward, backward] = &self.ascents;
        if self.is_direct {
            return true;
        }
        let below_core = |ascent: &Ascent| {
            ascent
                .closed
                .partition_point(|&node| (node as usize) < graph.core)
        };
        let (low, entries) = forward.closed.split_at(below_core(forward));
        let exits = &backward.closed[below_core(backward)..];
        let mut best = (Priced::NONE.cost(), [0; 2]);
        for node in low.iter().map(|&node| node as usize) {
            let cost = forward.labels[node].cost() + backward.labels[node].cost();
            if cost < best.0 {
                best = (cost, [node; 2]);
            }
        }
        self.exits.clear();
        self.exits.extend(exits.iter().map(|&node| {
            (
                node as usize - graph.core,
                backward.labels[node as usize].cost(),
            )
        }));
        let exits = &self.exits;
        for entry in entries.iter().map(|&node| node as usize) {
            let row = graph.table.row(entry - graph.core);
            let rest = exits
                .iter()
                .map(|&(exit, cost)| row[exit] + cost)
                .fold(u64::MAX / 2, u64::min);
            let cost = forward.labels[entry].cost() + rest;
            if cost < best.0 {
                best = (cost, [entry, END]);
            }
        }
        if let [entry, exit @ END] = &mut best.1 {
            let row = graph.table.row(*entry - graph.core);
            *exit = graph.core
                + exits
                    .iter()
                    .min_by_key(|&&(exit, cost)| row[exit] + cost)
                    .map_or(0, |best| best.0);
        }
        self.best = (best.0 < Priced::NONE.cost()).then_some(best.1);
        self.best.is_some()
    }

    /// Adds the turning points of the path that [`Self::meet`] found to `turns`.
    pub fn trace(&mut self, map: &MoveMap, graph: &RankedGraph, turns: &mut Vec<Cell>) {
        let [forward, backward] = &self.ascents;
        let Some([entry, exit]) = self.best.filter(|_| !self.is_direct) else {
            let (start, goal) = (forward.origin, backward.origin);
            return extend_turns(
                turns,
                [start, bend(start, goal, map.has_diagonals()), goal].into_iter(),
            );
        };
        let edges = &mut self.edges;
        edges.clear();
        let first = forward.descend(graph, entry, |edge| edges.push((edge, false)));
        edges.reverse();
        if entry != exit {
            graph.cross_core(entry, exit, |edge| edges.push((edge, false)));
        }
        let last = backward.descend(graph, exit, |edge| edges.push((edge, true)));
        for &(edge, _) in &*edges {
            graph.prefetch_cells(edge);
        }
        let leg =
            |origin: Cell, node: Cell| [origin, bend(origin, node, map.has_diagonals()), node];
        extend_turns(turns, leg(forward.origin, first).into_iter());
        for &(edge, backwards) in &*edges {
            graph.spell(edge, backwards, turns);
        }
        extend_turns(turns, leg(backward.origin, last).into_iter().rev());
    }
}

impl Ascent {
    fn restart<O: Observer>(&mut self, map: &MoveMap, graph: &RankedGraph, observer: &mut O) {
        let origin = self.origin;
        let Self {
            labels,
            open,
            closed,
            ..
        } = self;
        closed.extend(std::iter::from_fn(|| open.pop_lowest()).map(|node| node as u32));
        closed
            .drain(..)
            .for_each(|node| labels[node as usize] = Priced::NONE);
        let count = graph.cells.len();
        labels.resize(count, Priced::NONE);
        open.restart(count);
        let node = graph.subgoals.at(map.grid.index(origin));
        self.is_at_origin = node.is_none();
        match node {
            Some(subgoal) => self.offer(
                graph,
                graph.nodes[subgoal as usize] as usize,
                Priced::new(0, END),
                observer,
            ),
            None => {
                graph
                    .legs
                    .prefetch_from(origin, map.grid.index(origin), map.has_diagonals());
                observer.opened(&self.origin_visit());
            }
        }
    }

    #[inline(always)]
    fn leave_origin(&mut self, map: &MoveMap, graph: &RankedGraph, observer: &mut impl Observer) {
        observer.expanded(&self.origin_visit());
        let (origin, metric) = (self.origin, Linear::below(&map.moves, self.origin, 1));
        let places = graph.legs.places(map.grid.index(origin));
        for trunk in 0..Legs::trunks(map.has_diagonals()).len() {
            for leg in graph.legs.along(origin, places, trunk) {
                let cost = metric.between(origin, graph.cells[leg.node()]);
                self.offer(graph, leg.node(), Priced::new(cost.0, END), observer);
            }
        }
    }

    #[inline(never)]
    fn advance<O: Observer>(&mut self, graph: &RankedGraph, budget: u64, observer: &mut O) -> u64 {
        let mut made = 0;
        while made < budget
            && let Some(node) = self.open.pop_lowest()
        {
            made += 1;
            self.closed.push(node as u32);
            if O::LISTENS {
                observer.expanded(&self.visit_of(graph, node));
            }
            if node < graph.core {
                let cost = self.labels[node].cost();
                for edge in graph.edges(node) {
                    self.offer(
                        graph,
                        edge.node(),
                        Priced::new(cost + edge.cost(), node),
                        observer,
                    );
                }
            }
        }
        made
    }

    #[inline(always)]
    fn offer<O: Observer>(
        &mut self,
        graph: &RankedGraph,
        node: usize,
        offer: Priced,
        observer: &mut O,
    ) {
        let known = self.labels[node];
        self.labels[node] = known.min(offer);
        self.open.insert(node);
        graph.prefetch_edges(node);
        if O::LISTENS && offer < known {
            observer.opened(&self.visit_of(graph, node));
        }
    }

    /// Calls `add` with each edge from `node` down, and returns the cell of the lowest node.
    #[inline(always)]
    fn descend(&self, graph: &RankedGraph, mut node: usize, mut add: impl FnMut(usize)) -> Cell {
        while let parent = self.labels[node].node()
            && parent != END
        {
            add(graph.edge_between(parent, node));
            node = parent;
        }
        graph.cells[node]
    }

    fn origin_visit(&self) -> Visit {
        self.visit(0, self.origin, None, 0)
    }

    fn visit_of(&self, graph: &RankedGraph, node: usize) -> Visit {
        let (label, cell) = (self.labels[node], graph.cells[node]);
        let parent = graph
            .cells
            .get(label.node())
            .copied()
            .unwrap_or(self.origin);
        self.visit(
            node + 1,
            cell,
            (parent != cell).then_some(parent),
            label.cost(),
        )
    }

    fn visit(&self, place: usize, cell: Cell, parent: Option<Cell>, g: u64) -> Visit {
        let rank = Rank::new(place as u64, 0, Handle::of(cell));
        Visit {
            cell,
            parent,
            g: Cost(g),
            h: Cost::ZERO,
            f: Cost(g),
            rank,
            side: self.side,
        }
    }
}

/// A set of nodes from which the lowest is taken, and to which only higher ones are added.
#[derive(Default)]
struct NodeSet {
    words: Vec<u64>,
    /// A bit for each word that is not zero.
    filled: Vec<u64>,
    /// The entries of `filled` before this one are zero.
    cursor: usize,
}

impl NodeSet {
    /// Makes the empty set ready for nodes below `count`.
    fn restart(&mut self, count: usize) {
        self.words.resize(count.div_ceil(64), 0);
        self.filled.resize(self.words.len().div_ceil(64), 0);
        self.cursor = 0;
    }

    #[inline(always)]
    fn insert(&mut self, node: usize) {
        self.words[node / 64] |= 1 << (node % 64);
        self.filled[node / 4096] |= 1 << (node / 64 % 64);
    }

    fn is_empty(&self) -> bool {
        self.filled[self.cursor..].iter().all(|&bits| bits == 0)
    }

    #[inline(always)]
    fn pop_lowest(&mut self) -> Option<usize> {
        while *self.filled.get(self.cursor)? == 0 {
            self.cursor += 1;
        }
        let filled = &mut self.filled[self.cursor];
        let place = self.cursor * 64 + filled.trailing_zeros() as usize;
        let word = &mut self.words[place];
        let node = place * 64 + word.trailing_zeros() as usize;
        *word &= *word - 1;
        *filled &= *filled - u64::from(*word == 0);
        Some(node)
    }
}
