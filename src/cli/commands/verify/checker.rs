//! Judges what is claimed for one level.

use std::collections::HashMap;

use anyhow::Result;
use sokomill::format::{Record, Schema, Status};
use sokomill::score::{Claim, Judgement, Rules, Verdict};
use sokomill::{Level, Objective, Outcome, Solver};

use super::Verify;
use super::answers::AnswerBook;
use crate::cli::advice;
use crate::cli::input::{Item, Origin};

/// The verdict on one answer.
pub struct Row {
    record: Record,
    pub judgement: Judgement,
    optimum: Option<Outcome<u64>>,
    pub warning: Option<String>,
    pub answer: Option<usize>,
}

pub fn schema() -> Schema<Row> {
    Schema::<Row>::new()
        .count("index", |row| Some(row.record.index))
        .text("id", |row| Some(row.record.level.as_ref().ok()?.id().to_string().into()))
        .text("title", |row| Some(row.record.title.as_str().into()))
        .text("verdict", |row| Some(row.judgement.verdict.name().into()))
        .text("detail", |row| Some(row.judgement.detail.as_str().into()))
        .count("pushes", |row| Some(row.judgement.solution.as_ref()?.pushes()))
        .count("moves", |row| Some(row.judgement.solution.as_ref()?.moves()))
        .integer("optimum", |row| row.optimum.as_ref()?.as_number())
        .text("source", |row| Some((*row.record.source).into()))
}

pub struct Checker<'a> {
    command: &'a Verify,
    book: Option<&'a AnswerBook>,
    solver: &'a Solver,
    solvers: HashMap<Objective, Solver>,
}

impl<'a> Checker<'a> {
    pub fn new(command: &'a Verify, book: Option<&'a AnswerBook>, solver: &'a Solver) -> Self {
        Self { command, book, solver, solvers: HashMap::new() }
    }

    /// A row for each answer to the level, and one if there is none.
    pub fn check(&mut self, item: Item) -> Result<Vec<Row>> {
        let ((record, origin), optimal) = (item.check(), self.command.optimal);
        let mut answers: Vec<_> =
            self.book.iter().flat_map(|book| book.matching(&record, origin.position)).map(Some).collect();
        answers.resize(answers.len().max(1), None);
        let only_moves = record.solution.is_none() && record.pushes.is_none() && record.moves.is_some();
        let implied = if only_moves { Objective::Moves } else { Objective::Pushes };
        let objective = self.command.objective.or(record.objective).unwrap_or(implied);
        let (mut ours, mut rows) = (None, Vec::new());
        for answer in answers {
            let judgement = match (&record.level, self.claim(&record, answer, objective)) {
                (Err(invalid), _) => Judgement::new(Verdict::Invalid, format!("line {}: {invalid}", record.line)),
                (_, Err(judgement)) => judgement,
                (_, Ok(Claim::Count(_))) if !optimal => {
                    Judgement::new(Verdict::NoAnswer, "there is a count but no solution; --optimal checks the count")
                }
                (Ok(level), Ok(claim)) => {
                    // Only a search can check that a level is unsolvable.
                    if ours.is_none() && (optimal || claim == Claim::Unsolvable) {
                        ours = Some(self.solve(level, objective)?);
                    }
                    let mut rules = Rules::default();
                    (rules.objective, rules.optimal) = (objective, optimal);
                    let judgement = rules.judge(level, &claim, ours.as_ref());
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
    fn claim(&self, record: &Record, answer: Option<usize>, objective: Objective) -> Result<Claim, Judgement> {
        let (moves, actions) = match (self.book, answer) {
            (Some(book), Some(number)) => (Some(book.get(number).moves.as_str()), book.get(number).actions.as_deref()),
            (Some(_), None) => return Err(Judgement::new(Verdict::NoAnswer, "the solutions have none for this level")),
            (None, _) => (record.solution.as_deref(), record.extra("actions")),
        };
        let texts = if self.command.actions.is_some() { [actions, moves] } else { [moves, actions] };
        let count = if objective.moves_first() { record.moves } else { record.pushes };
        match texts.into_iter().flatten().find(|text| !text.is_empty()) {
            Some(text) => self.read(text),
            None if self.book.is_some() => Ok(Claim::Moves(String::new())),
            None if record.status == Some(Status::Unsolvable) => Ok(Claim::Unsolvable),
            None => Ok(count.filter(|&count| count > 0).map_or(Claim::Moves(String::new()), Claim::Count)),
        }
    }

    /// Text with letters is LURD; numbers alone are actions, or a count.
    fn read(&self, text: &str) -> Result<Claim, Judgement> {
        let illegal = |cause: &dyn ToString| Judgement::new(Verdict::IllegalSolution, cause.to_string());
        match self.command.actions {
            _ if Claim::says_unsolvable(text) => Ok(Claim::Unsolvable),
            _ if text.contains(char::is_alphabetic)
                || !text.contains(|symbol: char| symbol.is_ascii_digit() || symbol == '[') =>
            {
                Ok(Claim::Moves(text.to_owned()))
            }
            Some(client) => client.moves(text).map(Claim::Moves).map_err(|error| illegal(&error)),
            None => text
                .parse()
                .map(Claim::Count)
                .map_err(|_| illegal(&"these seem to be action numbers; say whose with --actions")),
        }
    }
}

/// A legal solution is still wrong if the row's own columns say something else of it.
fn check_stored_claims(mut judgement: Judgement, record: &Record) -> Judgement {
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
        Some(detail) => {
            (judgement.verdict, judgement.detail) = (Verdict::WrongAnswer, detail);
            judgement
        }
        None => judgement,
    }
}

fn row(
    record: &Record,
    origin: &Origin,
    mut judgement: Judgement,
    optimum: Option<Outcome<u64>>,
    answer: Option<usize>,
) -> Row {
    advice::add_for_limit(&mut judgement.detail, judgement.limit);
    let warning = (judgement.verdict != Verdict::Ok || judgement.our_fault)
        .then(|| format!("{}: {}: {:.200}", origin.describe(record), judgement.verdict, judgement.detail));
    let mut record = record.clone();
    record.source = origin.file.clone();
    Row { record, judgement, optimum, warning, answer }
}
