//! `sokomill verify`.

mod answers;

use std::collections::HashMap;
use std::path::PathBuf;

use answers::{AnswerBook, Unused};
use anyhow::{Result, bail};
use clap::Args;
use sokomill::format::{Client, Record, Status};
use sokomill::{Level, Objective, Outcome, Solver};

use crate::cli::args::values::one_of;
use crate::cli::args::{InputArgs, LimitArgs, RunArgs};
use crate::cli::input::{Item, Origin};
use crate::cli::output::{Table, TableArgs, Value};
use crate::cli::pipeline::{self, Sink};
use crate::cli::progress::Progress;
use crate::cli::verdict::{Claim, Judgement, Verdict, Verdicts, judge};
use crate::cli::{Done, counted};

const COLUMNS: [&str; 9] = ["index", "id", "title", "verdict", "detail", "pushes", "moves", "optimum", "source"];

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

/// The verdict on one answer.
struct Row {
    values: [Value; 9],
    verdict: Verdict,
    warning: Option<String>,
    answer: Option<usize>,
}

struct Rows<'a> {
    book: Option<&'a AnswerBook>,
    table: Table,
    progress: Progress,
    levels: u64,
    verdicts: Verdicts,
    unused: Unused,
}

impl Sink<Vec<Row>> for Rows<'_> {
    fn take(&mut self, rows: Vec<Row>, _: &[u8]) -> Result<()> {
        self.levels += 1;
        for row in rows {
            self.verdicts.add(row.verdict);
            let answer = self.book.zip(row.answer);
            if let Some((book, number)) =
                answer.filter(|(book, number)| !self.unused.remove(number) && book.get(*number).id.is_none())
            {
                bail!("{}: several levels have this index; give the solutions an id column", book.place(number));
            }
            if let Some(warning) = row.warning {
                self.progress.warn(
                    &answer.map_or_else(
                        || warning.clone(),
                        |(book, number)| format!("{warning} ({})", book.place(number)),
                    ),
                );
            }
            self.table.write(row.values)?;
        }
        Ok(())
    }

    fn pause(&mut self) -> Result<()> {
        self.progress.set(self.levels);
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
        let progress = Progress::new(&self.run, target.is_stdout(), None);
        progress.count_in_background(&inputs, |total| total);
        let solver = Solver::new(self.limits.options(Objective::Pushes));
        let new_worker = || {
            let mut checker = Checker { command: &self, book: book.as_ref(), solver: &solver, solvers: HashMap::new() };
            move |item: Item, _: &mut Vec<u8>| checker.check(item)
        };
        let (table, unused) =
            (Table::create(&self.table, &COLUMNS)?, book.as_ref().map(AnswerBook::all).unwrap_or_default());
        let mut rows = Rows { book: book.as_ref(), table, progress, levels: 0, verdicts: Verdicts::default(), unused };
        pipeline::run(self.run.threads(), inputs, new_worker, &mut rows)?;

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

struct Checker<'a> {
    command: &'a Verify,
    book: Option<&'a AnswerBook>,
    solver: &'a Solver,
    solvers: HashMap<Objective, Solver>,
}

impl Checker<'_> {
    fn check(&mut self, item: Item) -> Result<Vec<Row>> {
        let (record, origin) = item.check();
        let mut answers: Vec<_> =
            self.book.iter().flat_map(|book| book.matching(&record, origin.position)).map(Some).collect();
        answers.resize(answers.len().max(1), None);
        let only_moves = record.solution.is_none() && record.pushes.is_none() && record.moves.is_some();
        let objective = self.command.objective.or(record.objective).unwrap_or(if only_moves {
            Objective::Moves
        } else {
            Objective::Pushes
        });
        let mut ours = None;
        let mut rows = Vec::new();
        for answer in answers {
            let judgement = match (&record.level, self.claim(&record, answer, objective, &origin)?) {
                (Err(invalid), _) => Verdict::Invalid.because(format!("line {}: {invalid}", record.line)),
                (_, Err(judgement)) => judgement,
                (Ok(level), Ok(claim)) => {
                    // Only a search can check a claim that comes with no moves.
                    if ours.is_none() && (self.command.optimal || !matches!(claim, Claim::Moves(_))) {
                        ours = Some(self.solve(level, objective)?);
                    }
                    let judgement = judge(
                        level,
                        &claim,
                        objective,
                        self.command.optimal || matches!(claim, Claim::Count(_)),
                        ours.as_ref(),
                    );
                    if self.book.is_some() { judgement } else { check_stored_claims(judgement, &record) }
                }
            };
            let optimum = ours.clone().map(|ours| ours.map(|best| objective.cost(&best).0));
            rows.push(row(&record, &origin, judgement, optimum, answer));
        }
        Ok(rows)
    }

    fn solve(&mut self, level: &Level, objective: Objective) -> Result<Outcome> {
        let solver = self.solvers.entry(objective).or_insert_with(|| self.solver.with_objective(objective));
        Ok(solver.solve(level)?.outcome)
    }

    /// What is claimed for the record, or the verdict if nothing can be made of it.
    fn claim(
        &self,
        record: &Record,
        answer: Option<usize>,
        objective: Objective,
        origin: &Origin,
    ) -> Result<Result<Claim, Judgement>> {
        let stored_actions = || record.extra("actions").filter(|actions| !actions.is_empty());
        let text = match (self.book, answer) {
            (Some(book), Some(number)) => {
                let answer = book.get(number);
                answer.actions.as_deref().filter(|_| self.command.actions.is_some()).or(Some(&answer.moves))
            }
            (Some(_), None) => return Ok(Err(Verdict::NoAnswer.because("the solutions have none for this level"))),
            (None, _) if self.command.actions.is_some() => stored_actions().or(record.solution.as_deref()),
            (None, _) => record.solution.as_deref().or_else(stored_actions),
        };
        let count = if objective.moves_first() { record.moves } else { record.pushes };
        Ok(Ok(match (text.unwrap_or_default(), self.command.actions) {
            ("", _) if self.book.is_none() && record.status == Some(Status::Unsolvable) => Claim::Unsolvable,
            ("", _) => match count.filter(|&count| self.book.is_none() && count > 0) {
                Some(count) if self.command.optimal => Claim::Count(count),
                Some(_) => {
                    return Ok(Err(
                        Verdict::NoAnswer.because("there is a count but no solution; --optimal checks the count")
                    ));
                }
                None => Claim::Moves(String::new()),
            },
            (text, _) if Claim::says_unsolvable(text) => Claim::Unsolvable,
            (text, client)
                if !text.contains(char::is_alphabetic)
                    && text.contains(|symbol: char| symbol.is_ascii_digit() || symbol == '[') =>
            {
                match client.map(|client| client.moves(text)) {
                    Some(Ok(moves)) => Claim::Moves(moves),
                    Some(Err(error)) => return Ok(Err(Verdict::IllegalSolution.because(error))),
                    None if text.contains([',', '[', ' ']) => {
                        let place =
                            self.book.zip(answer).map_or_else(|| origin.describe(record), |(book, at)| book.place(at));
                        bail!("{place}: the solution is a list of action numbers; say whose with --actions")
                    }
                    None => text.parse().map_or_else(|_| Claim::Moves(text.to_owned()), Claim::Count),
                }
            }
            (text, _) => Claim::Moves(text.to_owned()),
        }))
    }
}

/// A legal solution is still wrong if the row's own columns say something else of it.
fn check_stored_claims(judgement: Judgement, record: &Record) -> Judgement {
    let Some(solution) = &judgement.solution else { return judgement };
    let counts = [("pushes", record.pushes, solution.pushes()), ("moves", record.moves, solution.moves())];
    let fault = counts.into_iter().find_map(|(name, claimed, counted)| {
        let claimed = claimed.filter(|&claimed| claimed != counted).map(|claimed| claimed.to_string());
        let claimed =
            claimed.or_else(|| record.extra(&format!("original_{name}")).map(|text| format!("`{text:.20}`")))?;
        Some(format!("the row claims {claimed} {name}, but its solution has {counted}"))
    });
    match fault.or_else(|| {
        (record.status == Some(Status::Unsolvable)).then(|| "called unsolvable, but its solution works".into())
    }) {
        Some(detail) => Judgement { verdict: Verdict::WrongAnswer, detail, ..judgement },
        None => judgement,
    }
}

fn row(
    record: &Record,
    origin: &Origin,
    judgement: Judgement,
    optimum: Option<Outcome<u64>>,
    answer: Option<usize>,
) -> Row {
    let Judgement { verdict, detail, solution, our_fault } = judgement;
    let warning = (verdict != Verdict::Ok || our_fault)
        .then(|| format!("{}: {}: {detail:.200}", origin.describe(record), verdict.name()));
    let values = [
        Value::count(Some(record.index)),
        record.level.as_ref().map_or(Value::Missing, |level| Value::text(level.id())),
        Value::text(&record.title),
        Value::text(verdict.name()),
        Value::Text(detail),
        Value::count(solution.as_ref().map(|solution| solution.pushes())),
        Value::count(solution.as_ref().map(|solution| solution.moves())),
        Value::outcome(optimum),
        Value::text(&origin.file),
    ];
    Row { values, verdict, warning, answer }
}
