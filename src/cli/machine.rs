//! What the machine has.

use std::path::Path;

/// The memory for searches when the user names none: the library's default, or half of a smaller machine or job.
pub fn default_memory() -> u64 {
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limits = physical_memory().into_iter().chain(cgroup_limit(&groups, Path::new("/sys/fs/cgroup")));
    limits.map(|bytes| bytes / 2).fold(sokomill::SolveOptions::default().memory, u64::min)
}

/// The least memory limit on the process's own control groups, which `groups` lists, and on those above them.
fn cgroup_limit(groups: &str, mount: &Path) -> Option<u64> {
    let limit_of = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, file) = match controllers {
            "" => (mount.to_owned(), "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => (mount.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let read = |group: &Path| std::fs::read_to_string(root.join(group).join(file)).ok()?.trim().parse::<u64>().ok();
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(read).min()
    };
    groups.lines().filter_map(limit_of).min()
}

#[cfg(unix)]
fn physical_memory() -> Option<u64> {
    // SAFETY: `sysconf` takes no pointers.
    let (pages, size) = unsafe { (libc::sysconf(libc::_SC_PHYS_PAGES), libc::sysconf(libc::_SC_PAGESIZE)) };
    u64::try_from(pages).ok()?.checked_mul(u64::try_from(size).ok()?)
}

#[cfg(not(unix))]
fn physical_memory() -> Option<u64> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_limit_from_the_own_group_upward_counts() {
        let mount = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("slurm/memory.max", "9000"),
            ("slurm/job/memory.max", "5000\n"),
            ("slurm/job/step/memory.max", "max"),
            ("other/memory.max", "10"),
            ("memory/old/memory.limit_in_bytes", "700"),
        ] {
            std::fs::create_dir_all(mount.path().join(file).parent().unwrap()).unwrap();
            std::fs::write(mount.path().join(file), limit).unwrap();
        }
        let limits = ["0::/slurm/job/step\n", "3:cpu:/other\n2:memory:/old\n", "0::/\n"];
        assert_eq!(limits.map(|groups| cgroup_limit(groups, mount.path())), [Some(5000), Some(700), None]);
    }
}
