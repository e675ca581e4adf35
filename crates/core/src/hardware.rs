//! What the processor and the system can do to make large searches faster. None of it changes a result.
#![allow(unsafe_code)]

/// Starts loading `item` into the cache.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch neither faults nor writes.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// `len` copies of `value`, on huge pages where the system has them, or `None` without the memory.
pub fn filled<T: Copy>(len: usize, value: T) -> Option<Vec<T>> {
    let mut items = Vec::new();
    reserve(&mut items, len)?;
    items.resize(len, value);
    Some(items)
}

/// Makes room for `more` items, on huge pages where the system has them.
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Option<()> {
    // The allocator remaps a very large block. A smaller one it would copy, onto small pages.
    if (1 << 18..1 << 25).contains(&size_of_val(items.as_slice())) {
        let mut larger = Vec::new();
        reserve(&mut larger, items.len() + more)?;
        larger.append(items);
        *items = larger;
    } else {
        items.try_reserve_exact(more).ok()?;
        ask_for_huge_pages(items);
    }
    Some(())
}

/// Asks for huge pages under a large vector. The advice covers whole pages, so that it does not
/// split the vector's mapping, which the allocator could then no longer grow in place.
fn ask_for_huge_pages<T>(items: &mut Vec<T>) {
    #[cfg(target_os = "linux")]
    if items.capacity() * size_of::<T>() >= 4 << 20 {
        let start = items.as_mut_ptr().cast::<u8>();
        let before = start.addr() % rustix::param::page_size();
        let bytes = before + items.capacity() * size_of::<T>();
        let advice = rustix::mm::Advice::LinuxHugepage;
        // SAFETY: each page of the range holds part of the vector, and this advice leaves the
        // contents alone.
        let _ = unsafe { rustix::mm::madvise(start.wrapping_sub(before).cast(), bytes, advice) };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = items;
}

/// Runs `work` with the instructions that x86-64 processors have had since about 2013, if this one
/// does: bit counts, cheap variable shifts and 256-bit vectors. Only code that is inlined into
/// `work` gains them.
#[inline(always)]
pub fn with_modern_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn modern<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        use std::arch::is_x86_feature_detected as has;
        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt") {
            // SAFETY: the processor was just seen to have these features.
            return unsafe { modern(work) };
        }
    }
    work()
}
