//! The levels of `generate` and `solve` on their way out, with what the user is told of them.

use std::path::PathBuf;

use anyhow::Result;
use sokomill::batch::Sink;
use sokomill::files::{Encoded, LevelOutput, Notice, Recipe, Resume, Resumed, Rewrite, Target};
use sokomill::format::{Format, Record, WriteOptions};

use super::interrupt;
use super::progress::Progress;
use super::words::{counted, say};

/// What an earlier run has left if this one is to `resume`. `None` for an output that cannot be resumed.
pub fn earlier_run(resume: bool, target: &Target, format: Format) -> Result<Option<Resume>> {
    Ok(if resume { Some(Resume::find(target, format)?) } else { Resume::afresh(target, format) })
}

/// A line for the summary, or nothing.
pub fn resumed_after(rows: u64) -> String {
    if rows == 0 { String::new() } else { format!("resumed after {}", counted(rows, "row")) }
}

/// An output of levels that says on an interrupt how to go on, if that is possible.
pub struct Opened(LevelOutput, Option<interrupt::Guard>);

/// Gives `take` the rows that the `earlier` run made. `None` if that has finished the output.
pub fn open(
    earlier: Option<Resume>,
    target: &Target,
    writing: &WriteOptions,
    recipe: &Recipe,
    mut take: impl FnMut(&Record),
) -> Result<Option<Opened>> {
    let Some(earlier) = earlier else { return Ok(Some(Opened(LevelOutput::create(target, writing, recipe)?, None))) };
    let (partial, mut rows) = (earlier.partial_file(), 0);
    let had_rows = partial.metadata().is_ok_and(|about| about.len() > 0);
    let count = |record: &Record| {
        rows += 1;
        take(record);
    };
    let Resumed::Open(output) = earlier.open(writing, recipe, count)? else {
        say!("note: {} is already finished, with {}", target.name(), counted(rows, "row"));
        return Ok(None);
    };
    if had_rows && rows == 0 {
        say!("note: starting again over {}; --resume goes on from the good rows of such a file", partial.display());
    }
    Ok(Some(Opened(*output, Some(hint_at_resuming(partial)))))
}

/// Says on an interrupt how to go on, for as long as the guard lives.
pub fn hint_at_resuming(partial: PathBuf) -> interrupt::Guard {
    interrupt::hold().add(move || say!("\ninterrupted: {} holds whole rows; add --resume to go on", partial.display()))
}

/// Takes a batch's levels to an output, and its warnings to the user.
pub struct LevelSink {
    pub output: Opened,
    pub progress: Progress,
}

impl LevelSink {
    pub fn finish(self, rewrite: &Rewrite) -> Result<Progress> {
        let Self { output: Opened(output, hint), mut progress } = self;
        let notices = output.finish(rewrite)?;
        drop(hint);
        notices.into_iter().for_each(|notice| progress.notify(notice));
        Ok(progress)
    }
}

impl Sink<Encoded> for LevelSink {
    type Error = anyhow::Error;

    #[inline]
    fn take(&mut self, encoded: Encoded, bytes: &[u8]) -> Result<()> {
        if let Some(complaint) = self.output.0.write(encoded, bytes)? {
            self.progress.notify(Notice::Level(*complaint));
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.output.0.flush()?)
    }
}
