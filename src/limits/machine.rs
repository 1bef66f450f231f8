//! How much memory the machine, the job and the process's own limits allow.

use std::path::Path;
use std::sync::LazyLock;

use super::STANDARD_MEMORY;

/// The memory for searches when the user names none: [`STANDARD_MEMORY`], or half of a smaller machine, job or `ulimit`.
pub(crate) fn default_memory() -> u64 {
    static INSTALLED: LazyLock<Option<u64>> = LazyLock::new(|| {
        let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        system::physical_memory().into_iter().chain(cgroup_limit(&groups, Path::new("/sys/fs/cgroup"))).min()
    });
    within_ulimit(INSTALLED.map_or(STANDARD_MEMORY, |bytes| STANDARD_MEMORY.min(bytes / 2)))
}

/// `bytes`, or half of what a `ulimit` allows if that is less.
pub(crate) fn within_ulimit(bytes: u64) -> u64 {
    system::process_limits().into_iter().flatten().map(|limit| limit / 2).fold(bytes, u64::min)
}

/// Whether `ulimit -v` or `ulimit -d` is set. An allocation beyond either would abort the process.
pub(super) fn has_process_limit() -> bool {
    system::process_limits() != [None; 2]
}

/// Whether `ulimit -v` is set, which also counts addresses that are only reserved.
#[cfg(all(feature = "cli", target_os = "linux", target_env = "gnu"))]
pub(crate) fn has_address_limit() -> bool {
    let [addresses, _] = system::process_limits();
    addresses.is_some()
}

/// The bytes that the process may still map under those limits.
pub(super) fn room_left() -> Option<u64> {
    let limits = system::process_limits().into_iter().zip(system::mapped()?);
    limits.filter_map(|(limit, mapped)| Some(limit?.saturating_sub(mapped))).min()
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

#[cfg(target_os = "linux")]
mod system {
    use rustix::process::{Resource, getrlimit};

    pub fn physical_memory() -> Option<u64> {
        let machine = rustix::system::sysinfo();
        u64::from(machine.mem_unit).checked_mul(machine.totalram as _)
    }

    /// The limits on the whole address space, and on its writable part.
    pub fn process_limits() -> [Option<u64>; 2] {
        [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current)
    }

    /// The bytes that count against each of [`process_limits`].
    pub fn mapped() -> Option<[u64; 2]> {
        let pages = std::fs::read_to_string("/proc/self/statm").ok()?;
        let bytes = |field| Some(pages.split(' ').nth(field)?.parse::<u64>().ok()? * rustix::param::page_size() as u64);
        Some([bytes(0)?, bytes(5)?])
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub fn physical_memory() -> Option<u64> {
        None
    }

    pub fn process_limits() -> [Option<u64>; 2] {
        [None; 2]
    }

    pub fn mapped() -> Option<[u64; 2]> {
        None
    }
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
