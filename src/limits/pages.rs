//! An allocator whose large blocks go back to the system as soon as they are freed.
//!
//! A memory limit counts the tables in use, so it holds only if freed ones are really gone. glibc learns to serve
//! blocks of up to 32 MB from each thread's heap, where every copy that a growing table leaves behind stays resident.
//! Its settings belong to the program, not to a library, so on Linux large tables are mapped directly.

#[cfg(not(target_os = "linux"))]
pub(crate) use allocator_api2::alloc::Global as Pages;
#[cfg(target_os = "linux")]
pub(crate) use linux::Pages;

#[cfg(target_os = "linux")]
mod linux {
    use std::ptr::{self, NonNull};

    use allocator_api2::alloc::{AllocError, Allocator, Global, Layout};
    use rustix::mm::{self, MapFlags, MremapFlags, ProtFlags};

    /// Blocks of at least this size are mapped. Smaller ones are quicker to get from the heap.
    const LARGE: usize = 1 << 20;

    /// Mappings are aligned to at least this.
    const PAGE: usize = 4096;

    #[derive(Clone, Copy, Default)]
    pub(crate) struct Pages;

    fn is_mapped(layout: Layout) -> bool {
        layout.size() >= LARGE && layout.align() <= PAGE
    }

    /// A block is never reported larger than was asked, so that its layout always tells where it came from.
    fn block(start: *mut u8, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        Ok(NonNull::slice_from_raw_parts(NonNull::new(start).ok_or(AllocError)?, layout.size()))
    }

    // SAFETY: a block stays valid until it is freed or grown, and its layout sends it back to its own source.
    unsafe impl Allocator for Pages {
        #[inline(never)]
        fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
            if !is_mapped(layout) {
                return block(Global.allocate(layout)?.as_ptr().cast(), layout);
            }
            let access = ProtFlags::READ | ProtFlags::WRITE;
            // SAFETY: with no address given, the mapping overlaps nothing.
            let start = unsafe { mm::mmap_anonymous(ptr::null_mut(), layout.size(), access, MapFlags::PRIVATE) };
            block(start.map_err(|_| AllocError)?.cast(), layout)
        }

        #[inline(never)]
        unsafe fn deallocate(&self, start: NonNull<u8>, layout: Layout) {
            // SAFETY: the caller gives up a block that this allocator made with this layout.
            unsafe {
                if is_mapped(layout) {
                    let _ = mm::munmap(start.as_ptr().cast(), layout.size());
                } else {
                    Global.deallocate(start, layout);
                }
            }
        }

        /// A mapping grows with no copy, so a table never exists twice.
        #[inline(never)]
        unsafe fn grow(&self, start: NonNull<u8>, old: Layout, new: Layout) -> Result<NonNull<[u8]>, AllocError> {
            // SAFETY: the caller gives up a block that this allocator made with the layout `old`, no larger than `new`.
            unsafe {
                if is_mapped(old) && is_mapped(new) {
                    let moved = mm::mremap(start.as_ptr().cast(), old.size(), new.size(), MremapFlags::MAYMOVE);
                    return block(moved.map_err(|_| AllocError)?.cast(), new);
                }
                let grown = self.allocate(new)?;
                ptr::copy_nonoverlapping(start.as_ptr(), grown.as_ptr().cast(), old.size());
                self.deallocate(start, old);
                Ok(grown)
            }
        }
    }
}
