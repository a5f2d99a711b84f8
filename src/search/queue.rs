//! The open list: an exact priority queue that is fastest when f rises in small steps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Rank;

/// The number of buckets in the ring: as many as a two-level bitmap of words covers.
const BUCKETS: usize = 64 * 64;
const NO_LINK: u32 = u32::MAX;

/// Pops ranks in exactly ascending order.
///
/// Most ranks wait unsorted in a ring of buckets by f, and a bucket is sorted when its turn
/// comes, after its outdated ranks are dropped. A rank that beats all others, as most
/// successors with an unchanged f do, goes straight on top. Whatever fits neither goes to a heap.
pub(super) struct Queue {
    /// The ranks up to the current bucket, the lowest last.
    next: Vec<Rank>,
    ring: Ring,
    misfits: BinaryHeap<Reverse<Rank>>,
    /// The current bucket's number. The ring holds the buckets that follow it.
    cursor: u64,
    /// A bucket spans `1 << shift` units of f.
    shift: u32,
}

impl Queue {
    pub fn new() -> Self {
        Self {
            next: Vec::new(),
            ring: Ring::new(),
            misfits: BinaryHeap::new(),
            cursor: 0,
            shift: 0,
        }
    }

    /// Empties the queue. `reach` is how far above its parent's a successor's f
    /// usually lies at most; it changes the speed only.
    /// Without a `reach` it does without the ring, and its 16 kB.
    pub fn restart(&mut self, reach: Option<u64>) {
        self.next.clear();
        self.ring.clear();
        self.misfits.clear();
        self.ring
            .heads
            .resize(reach.map_or(0, |_| BUCKETS), NO_LINK);
        self.shift = (reach.unwrap_or(0) / BUCKETS as u64 + 1)
            .next_power_of_two()
            .ilog2();
    }

    /// Adds a rank before any is popped.
    #[inline]
    pub fn push_origin(&mut self, rank: Rank) {
        if self.next.is_empty() {
            self.cursor = rank.key >> self.shift;
        }
        self.push(rank);
    }

    #[inline(always)]
    pub fn push(&mut self, rank: Rank) {
        let bucket = rank.key >> self.shift;
        let place = bucket as usize % BUCKETS;
        if bucket.wrapping_sub(self.cursor + 1) < BUCKETS as u64 - 1
            && place < self.ring.heads.len()
        {
            self.ring.push(place, rank);
        } else if bucket <= self.cursor && self.next.last().is_none_or(|&top| rank < top) {
            self.next.push(rank);
        } else {
            self.push_below_top(rank, bucket);
        }
    }

    #[inline(never)]
    fn push_below_top(&mut self, rank: Rank, bucket: u64) {
        /// Deeper than this, shifting ranks costs more than the heap.
        const NEAR_TOP: usize = 12;
        let floor = self.next.len().checked_sub(NEAR_TOP);
        if bucket > self.cursor || floor.is_some_and(|floor| self.next[floor] < rank) {
            return self.misfits.push(Reverse(rank));
        }
        self.next.push(rank);
        sink_last(&mut self.next);
    }

    /// The lowest rank. Some for which `is_current` is false are dropped on the way; the
    /// caller must still check the one that it gets.
    #[inline(always)]
    pub fn pop(&mut self, is_current: impl Fn(Rank) -> bool) -> Option<Rank> {
        while self.next.is_empty() {
            let Some(ahead) = self.ring.distance_to_filled(self.cursor as usize % BUCKETS) else {
                let Reverse(rank) = self.misfits.pop()?;
                self.cursor = rank.key >> self.shift;
                return Some(rank);
            };
            self.cursor += ahead as u64;
            self.ring
                .drain_into(self.cursor as usize % BUCKETS, &mut self.next, &is_current);
            if self.next.len() > 1 {
                self.next.sort_unstable_by(|a, b| b.cmp(a));
            }
        }
        match self.misfits.peek() {
            Some(Reverse(misfit)) if Some(misfit) < self.next.last() => self.pop_misfit(),
            _ => self.next.pop(),
        }
    }

    /// How many ranks wait in order, as in depth-first search all do.
    #[inline(always)]
    pub fn stacked(&self) -> usize {
        self.next.len()
    }

    /// Drops those of them for which `is_current`, asked from the lowest up, is false.
    pub fn thin_out(&mut self, is_current: impl FnMut(&Rank) -> bool) {
        self.next.reverse();
        self.next.retain(is_current);
        self.next.reverse();
    }

    #[inline(never)]
    fn pop_misfit(&mut self) -> Option<Rank> {
        self.misfits.pop().map(|Reverse(rank)| rank)
    }
}

/// Moves the last rank down to its place in an otherwise descending list.
#[inline(always)]
fn sink_last(ranks: &mut [Rank]) {
    let mut place = ranks.len() - 1;
    let rank = ranks[place];
    while place > 0 && ranks[place - 1] < rank {
        ranks[place] = ranks[place - 1];
        place -= 1;
    }
    ranks[place] = rank;
}

/// Buckets as linked lists in one arena, whose freed links are reused while still in cache.
struct Ring {
    heads: Vec<u32>,
    /// A bit for each bucket that holds ranks.
    filled: [u64; 64],
    /// A bit for each word of `filled` that is not zero.
    filled_words: u64,
    links: Vec<Link>,
    free: u32,
}

#[derive(Clone, Copy)]
struct Link {
    rank: Rank,
    next: u32,
}

impl Ring {
    fn new() -> Self {
        Self {
            heads: Vec::new(),
            filled: [0; 64],
            filled_words: 0,
            links: Vec::new(),
            free: NO_LINK,
        }
    }

    fn clear(&mut self) {
        while self.filled_words != 0 {
            let word = self.filled_words.trailing_zeros() as usize;
            self.heads[word * 64..][..64].fill(NO_LINK);
            self.filled[word] = 0;
            self.filled_words &= self.filled_words - 1;
        }
        self.links.clear();
        self.free = NO_LINK;
    }

    #[inline(always)]
    fn push(&mut self, bucket: usize, rank: Rank) {
        let link = Link {
            rank,
            next: self.heads[bucket],
        };
        self.heads[bucket] = match self.links.get_mut(self.free as usize) {
            Some(slot) => std::mem::replace(&mut self.free, std::mem::replace(slot, link).next),
            None => {
                self.links.push(link);
                self.links.len() as u32 - 1
            }
        };
        self.filled[bucket / 64] |= 1 << (bucket % 64);
        self.filled_words |= 1 << (bucket / 64);
    }

    /// How many buckets on from `from`, round the ring, the first filled one is.
    #[inline(always)]
    fn distance_to_filled(&self, from: usize) -> Option<usize> {
        if self.filled_words == 0 {
            return None;
        }
        let rest_of_word = self.filled[from / 64] >> (from % 64);
        let after = from / 64 + 1;
        let words_on = self
            .filled_words
            .rotate_right(after as u32)
            .trailing_zeros() as usize;
        let word = (after + words_on) % 64;
        let bucket = word * 64 + self.filled[word].trailing_zeros() as usize;
        Some(std::hint::select_unpredictable(
            rest_of_word != 0,
            rest_of_word.trailing_zeros() as usize,
            bucket.wrapping_sub(from) % BUCKETS,
        ))
    }

    /// Marks `bucket` as empty and returns its first link.
    #[inline(always)]
    fn detach(&mut self, bucket: usize) -> u32 {
        let word = &mut self.filled[bucket / 64];
        *word &= !(1 << (bucket % 64));
        self.filled_words &= !(u64::from(*word == 0) << (bucket / 64));
        std::mem::replace(&mut self.heads[bucket], NO_LINK)
    }

    #[inline(always)]
    fn drain_into(&mut self, bucket: usize, ranks: &mut Vec<Rank>, keep: impl Fn(Rank) -> bool) {
        let first = self.detach(bucket);
        let mut at = first;
        loop {
            let link = &mut self.links[at as usize];
            let kept = ranks.len() + usize::from(keep(link.rank));
            ranks.push(link.rank);
            ranks.truncate(kept);
            if link.next == NO_LINK {
                return link.next = std::mem::replace(&mut self.free, first);
            }
            at = link.next;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::search::rank::Handle;

    proptest! {
        /// Keys may fall, stay, rise a little or leave the ring: a heap gives the same order.
        #[test]
        fn pops_as_a_heap_does(
            reach in prop::option::weighted(0.9, 0..100_000u64),
            rounds in prop::collection::vec(
                prop::collection::vec((prop_oneof![-9..9i64, -999..99_999i64], 0..4u32), 0..40),
                0..40,
            ),
        ) {
            let first = Rank::new(1 << 30, 0, Handle(0));
            let (mut queue, mut heap) = (Queue::new(), BinaryHeap::from([Reverse(first)]));
            queue.restart(reach);
            queue.push_origin(first);
            let mut rounds = rounds.into_iter();
            while let Some(Reverse(lowest)) = heap.pop() {
                prop_assert_eq!(queue.pop(|_| true), Some(lowest));
                for (rise, tie) in rounds.next().unwrap_or_default() {
                    let rank = Rank::new(lowest.key.wrapping_add_signed(rise), tie, Handle(0));
                    queue.push(rank);
                    heap.push(Reverse(rank));
                }
            }
            prop_assert_eq!(queue.pop(|_| true), None);
        }
    }
}
