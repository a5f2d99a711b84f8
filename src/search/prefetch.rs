//! Asking for memory ahead of its use. Jumps land far apart, so a search with them mostly waits for it.
#![allow(unsafe_code, reason = "docs/performance.md has the measured gain")]

/// Starts loading `items[index]` into the cache, so that the wait overlaps with others.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(super) fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch is a hint that neither reads nor
    // faults, whatever the address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast());
    }
}
