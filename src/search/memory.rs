//! Hints about memory. Jumps land far apart, so a search with them mostly waits for it.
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

/// Asks for large pages under a table that is about to be filled, so that reading it at random
/// needs fewer address translations. A system that has none ignores this.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub(super) fn prefer_large_pages<T>(table: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        const LARGE_PAGE: usize = 2 << 20;
        let start = table.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(LARGE_PAGE);
        let length = size_of_val(table).saturating_sub(skipped) / LARGE_PAGE * LARGE_PAGE;
        if length > 0 {
            // SAFETY: the range lies within `table`, and this advice never changes what it holds.
            unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
        }
    }
}
