// REMOVE: callers use `SolveOptions::default().memory`.
pub fn default_memory() -> u64 {
    sokomill::SolveOptions::default().memory
}
