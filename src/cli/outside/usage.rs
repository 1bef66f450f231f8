//! What the processes below this one use. Only Linux tells of processes; elsewhere there seem to be none.

use std::fs::{File, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

#[cfg(target_os = "linux")]
pub use linux::{children, memory};

/// What a name in a folder is charged, so that empty files count too.
const BYTES_A_NAME: u64 = 256;

/// The bytes in these files and in all of `folder`. A hole in a file takes none.
pub fn disk(open: [&File; 2], folder: &Path) -> u64 {
    let bytes = |file: Metadata| if file.is_file() { file.len().min(512 * file.blocks()) } else { 0 };
    let inside =
        walkdir::WalkDir::new(folder).into_iter().flatten().filter_map(|entry| entry.path().symlink_metadata().ok());
    let printed = open.into_iter().filter_map(|file| file.metadata().ok()).map(bytes);
    printed.chain(inside.map(|file| BYTES_A_NAME + bytes(file))).sum()
}

#[cfg(not(target_os = "linux"))]
pub fn children() -> Vec<i32> {
    Vec::new()
}

#[cfg(not(target_os = "linux"))]
pub fn memory() -> u64 {
    0
}

#[cfg(target_os = "linux")]
mod linux {
    use procfs::process::{Process, Stat, all_processes};

    /// If all processes but the largest hold less than this, what they share with it hardly matters.
    const LITTLE: u64 = 8 << 20;

    pub fn children() -> Vec<i32> {
        all().filter(|stat| stat.ppid as u32 == std::process::id()).map(|stat| stat.pid).collect()
    }

    /// The resident bytes of all descendants. A page that several share counts once.
    pub fn memory() -> u64 {
        let threads: Vec<_> = descendants().iter().filter_map(living_thread).collect();
        let resident = |thread: &Process| thread.statm().map_or(0, |pages| pages.resident * procfs::page_size());
        let sizes: Vec<_> = threads.iter().map(resident).collect();
        let total = sizes.iter().sum();
        // To find a share the kernel walks every page, which slows the solver down.
        if total < LITTLE + sizes.iter().max().unwrap_or(&0) {
            return total;
        }
        threads.iter().map(|thread| share(thread).unwrap_or_else(|| resident(thread))).sum()
    }

    /// The resident bytes, with each page divided among those that share it.
    fn share(thread: &Process) -> Option<u64> {
        let rollup = thread.smaps_rollup().ok()?.memory_map_rollup;
        rollup.iter().next()?.extension.map.get("Pss").copied()
    }

    /// A process whose main thread has ended shows its memory only through another.
    fn living_thread(stat: &Stat) -> Option<Process> {
        let process = Process::new(stat.pid).ok()?;
        if stat.state != 'Z' {
            return Some(process);
        }
        Process::new(process.tasks().ok()?.flatten().find(|task| task.tid != stat.pid)?.tid).ok()
    }

    fn descendants() -> Vec<Stat> {
        let mut others: Vec<_> = all().collect();
        let (mut found, mut parents) = (Vec::new(), vec![std::process::id() as i32]);
        while let Some(parent) = parents.pop() {
            for child in others.extract_if(.., |stat| stat.ppid == parent) {
                parents.push(child.pid);
                found.push(child);
            }
        }
        found
    }

    fn all() -> impl Iterator<Item = Stat> {
        all_processes().into_iter().flatten().filter_map(|process| process.ok()?.stat().ok())
    }
}
