//! Room for a screenful of cells.

/// Makes room for `length` items. Linux maps the new pages in one call, which is quicker than a
/// fault for each.
pub fn reserve_mapped<T>(items: &mut Vec<T>, length: usize) {
    if items.capacity() >= length {
        return;
    }
    items.reserve_exact(length - items.len());
    #[cfg(target_os = "linux")]
    {
        use rustix::mm::{Advice, madvise};
        let start = items.as_mut_ptr().cast::<std::ffi::c_void>();
        let skipped = start.align_offset(4096);
        let bytes = (length * size_of::<T>()).saturating_sub(skipped);
        // SAFETY: each page holds part of the vector's allocation, and this advice changes no byte.
        // If it is refused, the pages are mapped as they are touched.
        let _ = unsafe {
            madvise(
                start.wrapping_byte_add(skipped),
                bytes,
                Advice::LinuxPopulateWrite,
            )
        };
    }
}
