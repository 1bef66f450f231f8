//! `sokomill verify`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use sokomill::Objective;
use sokomill::batch::{BatchError, Sink};
use sokomill::files::{Sourced, Table, describe, open_bytes};
use sokomill::format::{Cells, Client, ReadOptions};
use sokomill::score::{AnswerBook, AnswerPlace, MatchedBy, ScoreOptions, Scored, Verdict, Verdicts};

use super::done::Done;
use crate::cli::advice;
use crate::cli::args::values::{self, one_of};
use crate::cli::args::{InputArgs, LimitArgs, RunArgs, TableArgs};
use crate::cli::progress::Progress;
use crate::cli::words::{self, counted, printable, say};

/// Replay stored solutions, check stored counts, or score answers from another file
#[derive(Args)]
#[command(after_help = "\
Examples:
  sokomill verify dataset.csv --optimal
  sokomill verify levels.csv --solutions answers.jsonl -o scores.csv
  sokomill verify levels.csv --solutions episodes.csv --actions jumanji --lenient --match level")]
pub struct Verify {
    #[command(flatten)]
    input: InputArgs,
    /// Take the answers from this file, matched by all that they give of id, index, title and board
    #[arg(long, value_name = "FILE")]
    solutions: Option<PathBuf>,
    /// The answers' column that holds the level's id, own id, index or title
    #[arg(long = "match", value_name = "COLUMN", requires = "solutions")]
    key: Option<String>,
    /// The column that holds the moves [default: answer, else response or the like, else solution]
    #[arg(long, value_name = "NAME")]
    answer_column: Option<String>,
    /// The solutions are this client's action numbers
    #[arg(long, value_name = "CLIENT", value_parser = one_of(Client::ALL, Client::name))]
    actions: Option<Client>,
    /// The trainers' rules: a blocked step changes nothing, waiting is allowed, and play ends when solved
    #[arg(long, help_heading = "Checking")]
    lenient: bool,
    /// Solve each level again, and hold the solution to the optimum
    #[arg(long, help_heading = "Checking")]
    optimal: bool,
    /// What optimal means [default: the row's objective, else pushes]
    #[arg(long, value_parser = values::optimal(), help_heading = "Checking")]
    objective: Option<Objective>,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    run: RunArgs,
}

/// Each answer's verdict, with a warning unless it is right.
type Marks = Vec<(Verdict, Option<String>)>;

struct Scores {
    table: Table<Scored>,
    progress: Progress,
    levels: u64,
    verdicts: Verdicts,
}

impl Sink<(Marks, Cells)> for Scores {
    type Error = anyhow::Error;

    fn take(&mut self, (marks, cells): (Marks, Cells), bytes: &[u8]) -> Result<()> {
        self.levels += 1;
        for (verdict, warning) in marks {
            self.verdicts.add(verdict);
            warning.inspect(|warning| self.progress.warn(warning));
        }
        Ok(self.table.write_encoded(cells, bytes)?)
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.table.flush()?)
    }
}

impl Verify {
    pub fn run(self) -> Result<Done> {
        let target = self.table.target();
        target.spare(&self.solutions)?;
        let inputs = self.input.open(&target)?;
        let (options, layout) = (self.options(), inputs.layout.clone());
        let read_book = |path: &Path| {
            read_book(path, &self.input.reading.options(), &options).with_context(|| path.display().to_string())
        };
        let book = self.solutions.as_deref().map(read_book).transpose()?;
        let answer_columns = book.as_ref().map(AnswerBook::own_columns);
        match (&book, options.answer_column_in(answer_columns.unwrap_or(layout.own()))?) {
            (Some(book), column) => self.say_how_matched(book, column),
            (None, Some(column)) if self.answer_column.is_none() && !self.run.quiet => {
                say!("note: scoring the column `{column}`; --answer-column names another");
            }
            _ => {}
        }
        let answers = book.as_ref().map_or(AnswerPlace::InRows(&layout), AnswerPlace::InBook);
        let table = self.table.create(Scored::schema(answer_columns.unwrap_or_default(), layout.own()))?;
        let progress = Progress::new(self.run.quiet, target.is_stdout(), None);
        progress.count_in_background(inputs.counter());

        let encoder = table.encoder();
        let encode = |mut rows: Vec<Scored>, bytes: &mut Vec<u8>| {
            rows.iter_mut().for_each(|row| advice::add_for_judgement(&mut row.judgement));
            let marks = rows.iter().map(|row| (row.judgement.verdict, self.warning(row))).collect();
            (marks, encoder.encode(&rows, bytes))
        };
        let batch = progress.follow(self.run.batch(), 0).eager(!inputs.is_repeatable());
        let levels = inputs.items(|_| true).map(|item| item.map(Sourced));
        let mut scores = Scores { table, progress, levels: 0, verdicts: Verdicts::default() };
        let scored = batch.score(levels, answers, &options, encode, &mut scores);
        scored.map_err(|error| self.name_the_answer(error))?;

        let Scores { table, mut progress, levels, verdicts } = scores;
        table.finish()?;
        let unmatched = book.as_ref().map(AnswerBook::unmatched).transpose()?.flatten();
        if let Some((count, line)) = unmatched {
            progress
                .print(&format!("warning: {} matched no level, the first on line {line}", counted(count, "solution")));
        }
        progress.finish(&[format!("{}: {}", progress.pace(levels, "level"), words::verdicts(&verdicts))]);
        Ok(Done::unless(progress.has_warned() || unmatched.is_some()))
    }

    fn options(&self) -> ScoreOptions {
        let mut options = ScoreOptions::default();
        options.objective = self.objective;
        options.optimal = self.optimal;
        options.lenient = self.lenient;
        options.actions = self.actions;
        options.answer_column.clone_from(&self.answer_column);
        options.match_column.clone_from(&self.key);
        options.limits = self.limits.options(Objective::Pushes);
        options
    }

    /// Matching by position is said even when quiet if the answers have columns, since one of them may be the key.
    fn say_how_matched(&self, book: &AnswerBook, column: Option<&str>) {
        let name = |part: &MatchedBy| match (part, &self.key) {
            (MatchedBy::Column, Some(column)) => format!("`{column}`"),
            _ => part.to_string(),
        };
        let parts = book.matched_by().iter().map(name).collect::<Vec<_>>().join(" and ");
        let column = column.map_or_else(String::new, |column| format!(" in `{column}`"));
        let may_have_key = book.matched_by().contains(&MatchedBy::Position) && book.own_columns().len() > 1;
        if may_have_key || !self.run.quiet {
            let advice = if may_have_key { "; if a column names the level, give it to --match" } else { "" };
            say!("note: {}", printable(&format!("the answers{column} are matched by {parts}{advice}")));
        }
    }

    fn warning(&self, row: &Scored) -> Option<String> {
        let Scored { record, judgement, .. } = row;
        if judgement.verdict == Verdict::Ok && !judgement.our_fault {
            return None;
        }
        let place = self.solutions.as_ref().zip(row.answer_line);
        let place = place.map_or_else(String::new, |(path, line)| format!(" ({}, line {line})", path.display()));
        Some(format!("{}: {}: {:.200}{place}", describe(&record.source, record), judgement.verdict, judgement.detail))
    }

    fn name_the_answer(&self, error: anyhow::Error) -> anyhow::Error {
        match (error.downcast_ref(), &self.solutions) {
            (Some(BatchError::Answers(cause)), Some(path)) => anyhow::anyhow!("{}, {cause}", path.display()),
            _ => error,
        }
    }
}

fn read_book(path: &Path, reading: &ReadOptions, options: &ScoreOptions) -> Result<AnswerBook> {
    Ok(AnswerBook::read(open_bytes(path)?, reading, options)?)
}
