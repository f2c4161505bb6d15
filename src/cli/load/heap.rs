//! Readies the heap for a large input.

/// Asks Linux for huge pages. With small ones, a third of the time to rank a long program goes to page faults.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub(super) fn prefer_huge_pages() {
    /// Only address space is taken; memory follows as it is used.
    const RESERVED: i32 = 256 << 20;
    const LARGEST_IN_HEAP: i32 = 32 << 20;
    const HUGE_PAGE: usize = 2 << 20;

    // SAFETY: only `limit` is written. The other calls are hints, and failing leaves the heap as it was.
    unsafe {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        libc::getrlimit(libc::RLIMIT_AS, &mut limit);
        // Under `ulimit -v`, address space is as dear as memory.
        if limit.rlim_cur != libc::RLIM_INFINITY {
            return;
        }
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * RESERVED);
        libc::mallopt(libc::M_TOP_PAD, RESERVED);
        let start = libc::sbrk(0).map_addr(|address| address.next_multiple_of(HUGE_PAGE));
        drop(std::hint::black_box(Vec::<u8>::with_capacity(HUGE_PAGE)));
        libc::madvise(start, libc::sbrk(0).addr().saturating_sub(start.addr()), libc::MADV_HUGEPAGE);
        // Other threads' heaps would otherwise grow by a system call for each page.
        libc::mallopt(libc::M_TOP_PAD, LARGEST_IN_HEAP);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(super) fn prefer_huge_pages() {}
