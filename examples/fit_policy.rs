//! Fits the large-level search's policy to the solutions in a file, and prints its weights.
//!
//! `docs/large-levels.md` says how to use it.

use std::io::Write;
use std::path::PathBuf;

use sokomill::format::{ReadOptions, Reader};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = PathBuf::from(std::env::args_os().nth(1).ok_or("name a file of levels with solutions")?);
    let mut solved = Vec::new();
    for record in Reader::open(&path, &ReadOptions::default())? {
        let record = record?;
        if let (Ok(level), Some(moves)) = (&record.level, &record.solution) {
            solved.push((level.clone(), sokomill::verify(level, moves)?));
        }
    }
    Ok(std::io::stdout().write_all(&sokomill::fit_policy(&solved))?)
}
