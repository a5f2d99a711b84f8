//! Taking the subgoals out of their graph one by one, the least important first, and adding a
//! shortcut wherever one leaves a shortest path broken.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::sight::Sight;
use super::subgoals::Subgoals;
use crate::grid::Cell;
use crate::search::estimate::Linear;
use crate::search::move_map::MoveMap;
use crate::search::pacing::{WorkMeter, WorkUnits};

/// The nodes that a search for a way round a node settles, before it looks back from its targets.
const WITNESS_NODES: usize = 12;
/// Where a subgoal sees more than this many others on average, in tenths, so many shortcuts are
/// needed that jumps with landmarks are faster.
const MOST_LINKS_IN_TENTHS: usize = 45;
/// The budget for each subgoal. Maps that need more end up with too many shortcuts as well.
pub const WORK_A_NODE: WorkUnits = 14_000;
/// Graphs up to the first size are contracted however dense, and none past the second.
const SMALL: usize = 200;
const LARGEST: usize = 2_000_000;
/// A graph of more nodes does not fit the cache, and each step in it takes longer.
const CACHED: usize = 30_000;
const UNREACHED: u64 = u64::MAX / 2;

/// An edge, as one of its ends has it.
#[derive(Clone, Copy)]
pub struct GraphLink {
    pub cost: u64,
    pub to: u32,
    /// The node that it is a shortcut for, unless its ends see each other.
    pub via: u32,
}

impl GraphLink {
    pub const DIRECT: u32 = u32::MAX;
}

/// The subgoals' graph, part way through its contraction.
pub struct Contraction {
    /// For a node that is left, its edges; for one that is gone, those that it had then.
    pub links: Vec<Vec<GraphLink>>,
    /// For each node, one more than the highest level of the neighbours that went before it.
    levels: Vec<u32>,
    pub is_gone: Vec<bool>,
    /// For each node, its cost from the source of the present search.
    costs: Vec<u64>,
    touched: Vec<u32>,
    open: BinaryHeap<Reverse<(u64, u32)>>,
    /// The shortcuts that the node last tried needs, each with the end that it leaves.
    shortcuts: Vec<(u32, GraphLink)>,
    work: WorkUnits,
}

impl Contraction {
    /// Contracts until `core` nodes are left, unless the graph turns out not to be worth it.
    pub async fn run(
        map: &MoveMap,
        subgoals: &Subgoals,
        core: usize,
        meter: &WorkMeter,
    ) -> Option<Self> {
        let count = Some(subgoals.cells.len()).filter(|&count| count <= LARGEST)?;
        let (deadline, mut links_left) = match count {
            ..=SMALL => (WorkUnits::MAX, usize::MAX),
            _ => (
                meter.spent() + WORK_A_NODE * count as WorkUnits,
                count * MOST_LINKS_IN_TENTHS / 10,
            ),
        };
        let mut graph = Self {
            links: Vec::with_capacity(count),
            levels: vec![0; count],
            is_gone: vec![false; count],
            costs: vec![UNREACHED; count],
            touched: Vec::new(),
            open: BinaryHeap::new(),
            shortcuts: Vec::new(),
            work: 0,
        };
        let sight = Sight::build(map, subgoals, meter).await;
        for &cell in &subgoals.cells {
            links_left = links_left.checked_sub(graph.add_node(map, &sight, cell))?;
            meter.spend(std::mem::take(&mut graph.work)).await;
        }
        let mut queue =
            BinaryHeap::from_iter((0..count as u32).map(|node| Reverse((graph.guess(node), node))));
        while queue.len() > core {
            let Reverse((_, node)) = queue.pop()?;
            // Priorities go out of date, so each is worked out again when it comes up.
            let priority = graph.try_out(node);
            if queue.peek().is_some_and(|next| next.0.0 < priority) {
                queue.push(Reverse((priority, node)));
            } else {
                graph.contract(node);
            }
            let work = std::mem::take(&mut graph.work);
            meter
                .spend(if count > CACHED {
                    work * 6 / 5
                } else {
                    work * 2 / 3
                })
                .await;
            if meter.spent() > deadline {
                return None;
            }
        }
        Some(graph)
    }

    /// Adds the subgoal at `cell`, and returns how many others it sees.
    fn add_node(&mut self, map: &MoveMap, sight: &Sight, cell: Cell) -> usize {
        let (mut links, metric) = (Vec::new(), Linear::below(&map.moves, cell, 1));
        let runs = sight.seen_from(cell, |to, seen| {
            links.push(GraphLink {
                cost: metric.between(cell, seen).0,
                to,
                via: GraphLink::DIRECT,
            });
        });
        let count = links.len();
        self.work += (150 + 3 * runs + 10 * count) as WorkUnits;
        self.links.push(links);
        count
    }

    /// A priority for `node` that is too low, so that it is tried before it goes.
    fn guess(&self, node: u32) -> u32 {
        4 * self.links[node as usize].len() as u32
    }

    /// Finds the shortcuts that `node` needs, and returns its priority: the lower, the sooner it goes.
    fn try_out(&mut self, node: u32) -> u32 {
        let links = std::mem::take(&mut self.links[node as usize]);
        self.shortcuts.clear();
        for (place, from) in links.iter().enumerate().skip(1) {
            self.find_shortcuts(node, from, &links[..place]);
        }
        // Few new edges for those removed, few neighbours, and a hierarchy of even depth.
        let priority = 100 * self.shortcuts.len() / links.len().max(1) + 10 * links.len();
        self.links[node as usize] = links;
        self.work += 250;
        priority as u32 + 15 * self.levels[node as usize]
    }

    /// Adds a shortcut from the end of `from` to that of each of `targets` that seems to have no
    /// other way as cheap as the one through `node`, whose own links are out of the graph for now.
    fn find_shortcuts(&mut self, node: u32, from: &GraphLink, targets: &[GraphLink]) {
        let Self {
            links,
            costs,
            touched,
            open,
            ..
        } = self;
        let bound = from.cost + targets.iter().map(|link| link.cost).max().unwrap_or(0);
        let mut looks = 0;
        costs[from.to as usize] = 0;
        touched.push(from.to);
        open.clear();
        open.push(Reverse((0, from.to)));
        let mut settled = 0;
        while settled < WITNESS_NODES
            && let Some(Reverse((cost, at))) = open.pop()
        {
            if cost > costs[at as usize] {
                continue;
            }
            settled += 1;
            for link in &links[at as usize] {
                let (cost, known) = (cost + link.cost, &mut costs[link.to as usize]);
                if cost < *known && cost <= bound && link.to != node {
                    *known = cost;
                    touched.push(link.to);
                    open.push(Reverse((cost, link.to)));
                }
            }
            looks += links[at as usize].len();
            if targets
                .iter()
                .all(|target| costs[target.to as usize] <= from.cost + target.cost)
            {
                break;
            }
        }
        for &GraphLink { cost, to, .. } in targets {
            let cost = from.cost + cost;
            let is_witness = |link: &GraphLink| {
                looks += 1;
                costs[link.to as usize] + link.cost <= cost
            };
            if costs[to as usize] > cost && !links[to as usize].iter().any(is_witness) {
                self.shortcuts.push((
                    from.to,
                    GraphLink {
                        cost,
                        to,
                        via: node,
                    },
                ));
            }
        }
        self.work +=
            (30 + looks + 3 * targets.len() + 12 * touched.len() + 30 * settled) as WorkUnits;
        touched
            .drain(..)
            .for_each(|node| costs[node as usize] = UNREACHED);
    }

    /// Takes out `node`, which was the last one tried.
    fn contract(&mut self, node: u32) {
        self.is_gone[node as usize] = true;
        for place in 0..self.links[node as usize].len() {
            let neighbour = self.links[node as usize][place].to as usize;
            self.links[neighbour].retain(|link| link.to != node);
            self.levels[neighbour] = self.levels[neighbour].max(self.levels[node as usize] + 1);
            self.work += 10 + self.links[neighbour].len() as WorkUnits;
        }
        for &(from, shortcut) in &self.shortcuts {
            for (from, to) in [(from, shortcut.to), (shortcut.to, from)] {
                let links = &mut self.links[from as usize];
                match links.iter_mut().find(|link| link.to == to) {
                    Some(dearer) => *dearer = GraphLink { to, ..shortcut },
                    None => links.push(GraphLink { to, ..shortcut }),
                }
                self.work += 10 + links.len() as WorkUnits;
            }
        }
    }
}
