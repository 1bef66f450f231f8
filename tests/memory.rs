//! The memory limit in a program that leaves its allocator alone. It has a process to itself, to measure.

#![cfg(target_os = "linux")]

use sokomill::batch::{Batch, LabelOptions};
use sokomill::{Level, Limit, Objective};

const LIMIT_MB: u64 = 60;

fn status_mb(name: &str) -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    line.trim().trim_end_matches(" kB").parse::<u64>().unwrap() / 1024
}

#[test]
fn the_limit_holds_after_the_allocator_has_learnt_to_keep_large_blocks() {
    // Freeing this makes glibc serve blocks up to its size from its heaps. Its pages are never touched.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(30 << 20)));
    let before = status_mb("VmRSS:");
    let crowd =
        "############|#@_........#|#__________#|#_$_$_$_$__#|#__$_$_$_$_#|#__________#|#__________#|############";
    let levels = vec![crowd.parse::<Level>().unwrap(); 6];
    for (objective, metrics) in [(Objective::Moves, false), (Objective::Pushes, true)] {
        let mut options = LabelOptions::default();
        (options.solve.objective, options.solve.memory, options.metrics) = (objective, LIMIT_MB << 20, metrics);
        let mut limits = Vec::new();
        let labelled = Batch::new().threads(6).label(levels.clone(), &options, |row| {
            limits.push(row.limit);
            Ok(())
        });
        labelled.unwrap();
        assert_eq!(limits, [Some(Limit::Memory); 6]);
    }
    let peak = status_mb("VmHWM:") - before;
    assert!(peak <= LIMIT_MB * 5 / 4, "{peak} MB");
}
