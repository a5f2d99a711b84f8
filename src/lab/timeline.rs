//! A trace indexed by cell, so that any moment of the search can be read without replaying it.

use std::collections::BinaryHeap;

use crate::grid::{Cell, Cost, Grid};
use crate::named::named_enum;
use crate::search::{Algorithm, Rank, Side, Trace, Visit};

named_enum! {
    /// What the shade of a closed cell stands for.
    #[derive(Default)]
    pub enum Measure as "colouring" {
        /// When it was expanded.
        #[default]
        Order = "order",
        /// The cost so far.
        G = "g",
        /// The estimate of the rest.
        H = "h",
        /// What the method minimises.
        F = "f",
    }
}

/// Where a cell stands at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellState {
    /// The search has not reached it.
    Unseen,
    /// It waits in that side's open list.
    Open(Side),
    /// That side has expanded it.
    Closed(Side),
}

/// A point in a search. A plain number of steps is the point at which the last of them is done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moment {
    /// The expansions begun: 0 is before the first, and from [`Timeline::len`] up is the end.
    pub steps: usize,
    /// How many cells the last of them has yet to open or improve.
    pub openings_to_come: usize,
}

impl From<usize> for Moment {
    fn from(steps: usize) -> Self {
        Self {
            steps,
            openings_to_come: 0,
        }
    }
}

named_enum! {
    /// What can happen to a cell.
    pub enum CellEvent as "event" {
        /// It joins the open list, for the first time or again.
        Opened = "opened",
        /// It is expanded.
        Closed = "closed",
        /// A cheaper way to it is taken.
        Improved = "improved",
    }
}

/// Every [`Moment`] of one search.
#[derive(Debug)]
pub struct Timeline {
    grid: Grid,
    trace: Trace,
    /// The forward side, then the backward one if the search has it.
    sides: Vec<SideIndex>,
    /// For each opening, the time at which it was expanded or improved on. Time counts the
    /// openings and expansions so far.
    ends: Vec<u32>,
    /// Each opening that improved a cell, with the opening that it replaced.
    replacements: Vec<(u32, u32)>,
    /// Those of them whose cell was closed.
    reopenings: Vec<u32>,
    /// The times at which a cell left one side's open list because the other side had closed it.
    drops: Vec<u32>,
    has_drops: bool,
    groups: Vec<OpeningGroup>,
    peak_open_count: usize,
    /// The highest g, h or f of any opening, and whether any is not whole.
    largest: Cost,
    has_fractions: bool,
    /// The lowest and highest g, h and f among the expansions.
    ranges: [(Cost, Cost); 3],
}

/// Per cell. Zero means never, so that memory is only paged in where the search went.
#[derive(Debug)]
struct SideIndex {
    /// One more than the moment at which it was first open.
    opened: Vec<u32>,
    /// The moment at which it was last closed.
    closed: Vec<u32>,
    /// One more than the index of its last opening.
    latest: Vec<u32>,
    /// Its place on the scale of each [`Measure`].
    shades: Vec<[u8; 4]>,
}

/// Bounds on [`GROUP`] consecutive openings, by which the open list skips most of them.
#[derive(Clone, Copy, Debug)]
struct OpeningGroup {
    last_end: u32,
    best_rank: Rank,
}

const GROUP: usize = 256;
const SIDES: [Side; 2] = [Side::Forward, Side::Backward];

impl Timeline {
    /// Indexes `trace`, which is of a search by `algorithm` on `grid`.
    pub fn new(grid: &Grid, trace: Trace, algorithm: Algorithm) -> Self {
        let mut timeline = Self {
            has_drops: algorithm == Algorithm::Bidirectional,
            grid: grid.clone(),
            sides: Vec::new(),
            ends: Vec::with_capacity(trace.opening_count(trace.len())),
            replacements: Vec::new(),
            reopenings: Vec::new(),
            drops: Vec::new(),
            groups: Vec::new(),
            peak_open_count: 0,
            largest: Cost::ZERO,
            has_fractions: false,
            ranges: [(Cost::ZERO, Cost::ZERO); 3],
            trace: Trace::default(),
        };
        trace.opened_after(0).for_each(|at| timeline.open(&at, 0));
        for (moment, (expanded, opened)) in (1..).zip(trace.steps()) {
            timeline.close(&expanded, moment);
            opened.for_each(|visit| timeline.open(&visit, moment));
        }
        for (group, ends) in timeline.groups.iter_mut().zip(timeline.ends.chunks(GROUP)) {
            group.last_end = ends.iter().copied().max().unwrap_or(0);
        }
        timeline.trace = trace;
        timeline.shade_cells();
        timeline
    }

    fn open(&mut self, visit: &Visit, moment: u32) {
        let cells = self.grid.tiles().len();
        while self.sides.len() <= visit.side as usize {
            self.sides.push(SideIndex {
                opened: vec![0; cells],
                closed: vec![0; cells],
                latest: vec![0; cells],
                shades: vec![[0; 4]; cells],
            });
        }
        let (place, index) = (self.grid.index(visit.cell), self.ends.len());
        let other = self
            .sides
            .get(1 - visit.side as usize)
            .filter(|_| self.has_drops);
        let is_dropped = other.is_some_and(|other| other.closed[place] > 0);
        let (side, time) = (
            &mut self.sides[visit.side as usize],
            moment + index as u32 + 1,
        );
        match side.latest[place].checked_sub(1) {
            Some(replaced) => {
                match &mut self.ends[replaced as usize] {
                    end @ &mut u32::MAX => *end = time,
                    _ if is_dropped => {}
                    _ => self.reopenings.push(index as u32),
                }
                self.replacements.push((index as u32, replaced));
            }
            None => {
                side.opened[place] = moment + 1;
                self.drops.extend(is_dropped.then_some(time));
            }
        }
        side.latest[place] = index as u32 + 1;
        self.ends.push(if is_dropped { time } else { u32::MAX });
        for value in [visit.g, visit.h, visit.f] {
            self.largest = self.largest.max(value);
            self.has_fractions |= Cost::STEP * value.whole_steps() != value;
        }
        let improvements = self.replacements.len() - self.reopenings.len();
        let open_count = self.ends.len() - improvements - self.drops.len() - moment as usize;
        self.peak_open_count = self.peak_open_count.max(open_count);
        match self.groups.get_mut(index / GROUP) {
            Some(group) => group.best_rank = group.best_rank.min(visit.rank),
            None => self.groups.push(OpeningGroup {
                last_end: 0,
                best_rank: visit.rank,
            }),
        }
    }

    fn close(&mut self, visit: &Visit, moment: u32) {
        let side = &mut self.sides[visit.side as usize];
        let place = self.grid.index(visit.cell);
        side.closed[place] = moment;
        let time = moment + self.ends.len() as u32;
        self.ends[side.latest[place] as usize - 1] = time;
        let other = self
            .sides
            .get(1 - visit.side as usize)
            .filter(|_| self.has_drops);
        if let Some(opening) = other.and_then(|other| other.latest[place].checked_sub(1)) {
            self.ends[opening as usize] = time;
            self.drops.push(time);
        }
        for (range, value) in self.ranges.iter_mut().zip([visit.g, visit.h, visit.f]) {
            let (low, high) = if moment == 1 { (value, value) } else { *range };
            *range = (low.min(value), high.max(value));
        }
    }

    fn shade_cells(&mut self) {
        let per = |span: f64| if span > 0.0 { 255.0 / span } else { 0.0 };
        let per_step = per(self.len() as f64 - 1.0);
        let scales = self
            .ranges
            .map(|(low, high)| (low, per((high - low).to_f64())));
        for step in 0..self.len() {
            let visit = self.trace.expansion(step);
            let shade = |value: Cost, (low, per): (Cost, f64)| (value - low).to_f64() * per;
            let shades = [
                step as f64 * per_step,
                shade(visit.g, scales[0]),
                shade(visit.h, scales[1]),
                shade(visit.f, scales[2]),
            ];
            self.sides[visit.side as usize].shades[self.grid.index(visit.cell)] =
                shades.map(|shade| (shade + 0.5) as u8);
        }
    }

    /// The record itself.
    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    /// The number of expansions.
    pub fn len(&self) -> usize {
        self.trace.len()
    }

    /// Whether nothing was expanded.
    pub fn is_empty(&self) -> bool {
        self.trace.is_empty()
    }

    /// The sides that the search has: one, or two for bidirectional search.
    pub fn sides(&self) -> &'static [Side] {
        &SIDES[..self.sides.len()]
    }

    /// Where the cell at `place` in [`Grid::tiles`] stands. Closed on either side counts as closed.
    #[inline]
    pub fn state_at(&self, place: usize, moment: impl Into<Moment>) -> CellState {
        let (moment, mut state) = (moment.into(), CellState::Unseen);
        for &side in self.sides() {
            match self.side_state(side, place, moment) {
                CellState::Unseen => {}
                open @ CellState::Open(_) => state = open,
                closed @ CellState::Closed(_) => return closed,
            }
        }
        state
    }

    #[inline]
    fn side_state(&self, side: Side, place: usize, moment: Moment) -> CellState {
        let index = &self.sides[side as usize];
        let steps = moment.steps.min(u32::MAX as usize - 1) as u32;
        if index.closed[place].wrapping_sub(1) < steps {
            return CellState::Closed(side);
        } else if index.opened[place].wrapping_sub(1) > steps {
            return CellState::Unseen;
        } else if moment.openings_to_come == 0 && self.reopenings.is_empty() {
            return CellState::Open(side);
        }
        match self.opening_in_force(side, self.grid.cell_at(place), moment) {
            None => CellState::Unseen,
            Some(opening) if self.ends[opening] > self.time(moment) => CellState::Open(side),
            Some(_) if index.closed[place] == 0 => CellState::Open(side),
            Some(_) => CellState::Closed(side),
        }
    }

    /// Where `cell`, which must be in the grid, stands with one of [`Self::sides`].
    pub(super) fn state_by(&self, side: Side, cell: Cell, moment: impl Into<Moment>) -> CellState {
        self.side_state(side, self.grid.index(cell), moment.into())
    }

    /// Where `cell` stands at `moment`.
    pub fn state(&self, cell: Cell, moment: impl Into<Moment>) -> CellState {
        if self.grid.contains(cell) {
            self.state_at(self.grid.index(cell), moment)
        } else {
            CellState::Unseen
        }
    }

    /// How high the closed cell at `place` is in `measure`: 0 is the search's lowest, 255 its highest.
    #[inline]
    pub fn shade_at(&self, place: usize, side: Side, measure: Measure) -> u8 {
        self.sides[side as usize].shades[place][measure as usize]
    }

    /// The values for which the shades 0 and 255 stand, as text.
    pub fn scale(&self, measure: Measure) -> [String; 2] {
        match (measure as usize).checked_sub(1).map(|n| self.ranges[n]) {
            Some((low, high)) => [format!("{low:.1}"), format!("{high:.1}")],
            None => ["first".to_owned(), "last".to_owned()],
        }
    }

    /// The most letters that a g, h or f takes, to one decimal.
    pub fn widest_number(&self) -> usize {
        self.largest.whole_steps().max(1).ilog10() as usize + if self.has_fractions { 3 } else { 1 }
    }

    /// What the search knew of `cell` at `moment`.
    pub fn visit(&self, cell: Cell, moment: impl Into<Moment>) -> Option<Visit> {
        let moment = moment.into();
        match self.state(cell, moment) {
            CellState::Unseen => None,
            CellState::Open(side) | CellState::Closed(side) => self.visit_by(side, cell, moment),
        }
    }

    /// What one side knew of `cell`, which must be in the grid, at `moment`.
    pub(super) fn visit_by(
        &self,
        side: Side,
        cell: Cell,
        moment: impl Into<Moment>,
    ) -> Option<Visit> {
        let index = self.opening_in_force(side, cell, moment.into())?;
        Some(self.trace.opening(index))
    }

    /// The index of the latest opening, by `moment`, of `cell`.
    pub(super) fn opening_in_force(&self, side: Side, cell: Cell, moment: Moment) -> Option<usize> {
        let (made, place) = (self.opening_count(moment), self.grid.index(cell));
        self.openings_at(side, place).find(|&index| index < made)
    }

    /// The indices of all the openings of the cell at `place`, the last first.
    fn openings_at(&self, side: Side, place: usize) -> impl Iterator<Item = usize> {
        let latest = self.sides.get(side as usize).map(|side| side.latest[place]);
        let last = latest.and_then(|latest| (latest as usize).checked_sub(1));
        std::iter::successors(last, |&index| self.replaced_by(index))
    }

    /// The number of openings made by `moment`.
    pub fn opening_count(&self, moment: Moment) -> usize {
        self.trace.opening_count(moment.steps) - moment.openings_to_come
    }

    fn time(&self, moment: Moment) -> u32 {
        (moment.steps.min(self.len()) + self.opening_count(moment)) as u32
    }

    /// The fewest steps after which `has_happened`, which must stay true from then on.
    fn first_step_by_which(&self, has_happened: impl Fn(usize) -> bool) -> usize {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            match low.midpoint(high) {
                middle if has_happened(middle) => high = middle,
                middle => low = middle + 1,
            }
        }
        low
    }

    /// The step that made the opening at `index`; 0 for an origin.
    pub(super) fn step_of(&self, index: usize) -> usize {
        self.first_step_by_which(|steps| self.trace.opening_count(steps) > index)
    }

    /// The steps in which `event` happens to `cell`, in order.
    pub fn steps_with(&self, event: CellEvent, cell: Cell) -> Vec<usize> {
        let step = |index: usize| match (event, self.replaced_by(index)) {
            (CellEvent::Opened, None) => Some(self.step_of(index)),
            (CellEvent::Opened, Some(_)) => {
                let is_again = self.reopenings.binary_search(&(index as u32)).is_ok();
                is_again.then(|| self.step_of(index))
            }
            (CellEvent::Improved, old) => {
                let is_cheaper = self.trace.opening(index).g < self.trace.opening(old?).g;
                is_cheaper.then(|| self.step_of(index))
            }
            (CellEvent::Closed, _) => {
                let end = Some(self.ends[index]).filter(|&end| end != u32::MAX)?;
                let step = self.first_step_by_which(|steps| self.time(steps.into()) >= end);
                (self.current(step)?.cell == cell).then_some(step)
            }
        };
        let sides = self.sides().iter().filter(|_| self.grid.contains(cell));
        let openings = sides.flat_map(|&side| self.openings_at(side, self.grid.index(cell)));
        let mut steps = Vec::from_iter(openings.filter_map(step));
        steps.sort_unstable();
        steps
    }

    /// The earlier opening of the same cell on which the one at `index` improved.
    pub fn replaced_by(&self, index: usize) -> Option<usize> {
        let found = self
            .replacements
            .binary_search_by_key(&(index as u32), |pair| pair.0);
        found.ok().map(|at| self.replacements[at].1 as usize)
    }

    /// The expansion that led to `moment`.
    pub fn current(&self, moment: usize) -> Option<Visit> {
        let step = moment.min(self.len()).checked_sub(1)?;
        Some(self.trace.expansion(step))
    }

    /// The size of the open set.
    pub fn open_count(&self, moment: impl Into<Moment>) -> usize {
        let moment = moment.into();
        let openings = self.opening_count(moment);
        let is_made = |index: u32| (index as usize) < openings;
        let improvements = self.replacements.partition_point(|pair| is_made(pair.0))
            - self.reopenings.partition_point(|&index| is_made(index));
        let steps = moment.steps.min(self.len());
        let drops = self
            .drops
            .partition_point(|&time| time as usize <= steps + openings);
        openings - improvements - drops - steps
    }

    /// How many times a closed cell went back onto the open list.
    pub fn reopening_count(&self) -> usize {
        self.reopenings.len()
    }

    /// The size of the open set at its largest.
    pub fn peak_open_count(&self) -> usize {
        self.peak_open_count
    }

    /// The open set, newest first. Where a cell is open on both sides it comes twice.
    pub fn open_set(&self, moment: impl Into<Moment>) -> impl Iterator<Item = Visit> {
        let open = self
            .open_groups(moment.into())
            .flat_map(|(_, indices)| indices);
        open.map(|index| self.trace.opening(index))
    }

    /// Each group that holds openings in force at `moment`, newest first, with their indices.
    fn open_groups(
        &self,
        moment: Moment,
    ) -> impl Iterator<Item = (&OpeningGroup, impl Iterator<Item = usize>)> {
        let (openings, time) = (self.opening_count(moment), self.time(moment));
        let groups = self.groups[..openings.div_ceil(GROUP)]
            .iter()
            .enumerate()
            .rev();
        groups
            .filter(move |(_, group)| group.last_end > time)
            .map(move |(number, group)| {
                let indices = number * GROUP..openings.min((number + 1) * GROUP);
                (
                    group,
                    indices.rev().filter(move |&index| self.ends[index] > time),
                )
            })
    }

    /// The first `limit` cells of one side's open list, in the order in which they would be popped.
    pub fn open_list(&self, side: Side, moment: impl Into<Moment>, limit: usize) -> Vec<Visit> {
        let mut best: BinaryHeap<(Rank, usize)> = BinaryHeap::new();
        // Where the open list is long, as in depth-first search, the newest groups beat the rest.
        for (group, indices) in self.open_groups(moment.into()) {
            if best.len() == limit && best.peek().is_none_or(|worst| worst.0 < group.best_rank) {
                continue;
            }
            for index in indices {
                let visit = self.trace.opening(index);
                best.extend((visit.side == side).then_some((visit.rank, index)));
                if best.len() > limit {
                    best.pop();
                }
            }
        }
        let sorted = best.into_sorted_vec().into_iter();
        sorted.map(|(_, index)| self.trace.opening(index)).collect()
    }

    /// `visit`'s cell, its parent, and so on back to the origin, as known at `moment`.
    pub fn ancestry(&self, visit: Visit, moment: usize) -> impl Iterator<Item = Cell> {
        let parent = move |child: &Visit| self.visit_by(child.side, child.parent?, moment);
        std::iter::successors(Some(visit), parent).map(|visit| visit.cell)
    }
}
