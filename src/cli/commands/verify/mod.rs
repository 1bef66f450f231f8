//! `sokomill verify`.

mod answers;
mod checker;

use std::path::PathBuf;

use answers::{AnswerBook, Unused};
use anyhow::{Result, bail};
use checker::{Checker, Row, schema};
use clap::Args;
use sokomill::batch::Sink;
use sokomill::format::Client;
use sokomill::{Objective, Solver};

use crate::cli::args::values::one_of;
use crate::cli::args::{InputArgs, LimitArgs, RunArgs, TableArgs};
use crate::cli::commands::done::Done;
use crate::cli::input::Item;
use crate::cli::output::Table;
use crate::cli::progress::Progress;
use crate::cli::words::{Verdicts, counted};

/// Replay stored solutions, check stored counts, or score answers from another file
#[derive(Args)]
#[command(after_help = "\
Examples:
  sokomill verify dataset.csv --optimal
  sokomill verify levels.csv --solutions answers.jsonl -o scores.csv
  sokomill verify levels.csv --solutions episodes.csv --actions jumanji")]
pub struct Verify {
    #[command(flatten)]
    input: InputArgs,
    /// Take the solutions from this file, matched by id, else by index, else by position
    #[arg(long, value_name = "FILE")]
    solutions: Option<PathBuf>,
    /// The solutions are this client's action numbers
    #[arg(long, value_name = "CLIENT", value_parser = one_of(Client::ALL, Client::name))]
    actions: Option<Client>,
    /// Solve each level again, and hold the solution to the optimum
    #[arg(long, help_heading = "Checking")]
    optimal: bool,
    /// What optimal means [default: the row's objective, else pushes]
    #[arg(long, value_parser = one_of(Objective::ALL, Objective::name), help_heading = "Checking")]
    objective: Option<Objective>,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    run: RunArgs,
}

struct Rows<'a> {
    book: Option<&'a AnswerBook>,
    table: Table<Row>,
    progress: Progress,
    levels: u64,
    verdicts: Verdicts,
    unused: Unused,
}

impl Sink<Vec<Row>> for Rows<'_> {
    type Error = anyhow::Error;

    fn take(&mut self, rows: Vec<Row>, _: &[u8]) -> Result<()> {
        self.levels += 1;
        for row in rows {
            self.verdicts.add(row.judgement.verdict);
            let answer = self.book.zip(row.answer);
            if let Some((book, number)) =
                answer.filter(|(book, number)| !self.unused.remove(number) && book.get(*number).id.is_none())
            {
                bail!("{}: several levels have this index; give the solutions an id column", book.place(number));
            }
            if let Some(warning) = &row.warning {
                self.progress.warn(
                    &answer.map_or_else(
                        || warning.clone(),
                        |(book, number)| format!("{warning} ({})", book.place(number)),
                    ),
                );
            }
            self.table.write(&row)?;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        self.table.flush()
    }
}

impl Verify {
    pub fn run(self) -> Result<Done> {
        let target = self.table.target();
        if self.solutions.as_ref().is_some_and(|solutions| target.is_at(solutions, "")) {
            bail!("writing {} would destroy the solutions; name another output", target.name());
        }
        let (inputs, book) = (self.input.open(&target)?, self.solutions.as_deref().map(AnswerBook::read).transpose()?);
        let progress = Progress::new(self.run.quiet, target.is_stdout(), None);
        progress.count_in_background(inputs.counter());
        let solver = Solver::new(self.limits.options(Objective::Pushes));
        let new_worker = || {
            let mut checker = Checker::new(&self, book.as_ref(), &solver);
            move |item: Item, _: &mut Vec<u8>| checker.check(item)
        };
        let (table, unused) = (self.table.create(schema())?, book.as_ref().map(AnswerBook::all).unwrap_or_default());
        let mut rows = Rows { book: book.as_ref(), table, progress, levels: 0, verdicts: Verdicts::default(), unused };
        rows.progress.follow(self.run.batch(), 0).run(inputs, new_worker, &mut rows)?;

        let Rows { table, mut progress, levels, verdicts, unused, .. } = rows;
        table.finish()?;
        if let (Some(book), Some(&first)) = (&book, unused.first()) {
            let line = book.get(first).line;
            progress.print(&format!(
                "warning: {} matched no level, the first on line {line}",
                counted(unused.len() as u64, "solution")
            ));
        }
        progress.finish(&[format!("{}: {}", progress.pace(levels, "level"), verdicts.listed())]);
        Ok(Done::unless(progress.has_warned() || !unused.is_empty()))
    }
}
