//! Asking for memory ahead of its use.

/// Starts loading `items[index]` into the cache, without waiting for it. Jumps land far apart, so
/// a search spends most of its time on cache misses unless they overlap.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(super) fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "docs/performance.md has the gain")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch is a hint that neither reads nor
    // faults, whatever the address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast());
    }
}
