//! Judges all that is claimed for a level, searching only where that is needed.

use std::sync::Arc;

use super::claim::Claim;
use super::judge::{Judge, Searching};
use super::row::Scored;
use super::rules::Rules;
use super::spool::Entry;
use super::verdict::{Judgement, Verdict};
use crate::format::{Client, MOVE_COLUMNS, Record, Status, is_missing};
use crate::level::Objective;
use crate::solve::{SolveError, SolveOptions, Solver};

/// How answers are read and judged in bulk. Start from the default and set fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScoreOptions {
    /// [`Rules::objective`]. The default is each row's own, or else pushes.
    pub objective: Option<Objective>,
    /// [`Rules::optimal`].
    pub optimal: bool,
    /// [`Rules::lenient`].
    pub lenient: bool,
    /// Whose action numbers the answers are, if they are numbers.
    pub actions: Option<Client>,
    /// The column of the levels' own rows that holds the answers. The default is as for
    /// [`Answers`](crate::format::Answers).
    pub answer_column: Option<String>,
    /// The limits of the searches that check answers. Its objective is not used.
    pub limits: SolveOptions,
}

/// One for each thread.
pub(crate) struct Marker<'a> {
    options: &'a ScoreOptions,
    judge: Judge,
}

/// One answer to be judged.
struct Paper {
    /// `None` if the level has no answer.
    claim: Option<Claim>,
    /// Whether the claim is the row's stored solution, whose counts are then claims too.
    is_stored: bool,
    entry: Option<Entry>,
}

impl<'a> Marker<'a> {
    pub fn new(options: &'a ScoreOptions, solver: Solver) -> Self {
        Self { options, judge: Judge::new(solver, Searching::WhenNeeded) }
    }

    /// A row for each of `answers`, and one if there is none. With no list at all, the record's own answer is judged.
    pub fn mark(&mut self, record: &Arc<Record>, answers: Option<Vec<Entry>>) -> Result<Vec<Scored>, SolveError> {
        let only_moves = record.solution.is_none() && record.pushes.is_none() && record.moves.is_some();
        let implied = if only_moves { Objective::Moves } else { Objective::Pushes };
        let objective = self.options.objective.or(record.objective).unwrap_or(implied).exact();
        let rules = Rules { objective, optimal: self.options.optimal, lenient: self.options.lenient };
        let papers = match answers {
            None => vec![self.own_paper(record, objective)],
            Some(answers) if answers.is_empty() => vec![Paper { claim: None, is_stored: false, entry: None }],
            Some(answers) => answers.into_iter().map(|entry| self.paper(entry)).collect(),
        };
        let mut rows = Vec::with_capacity(papers.len());
        for Paper { claim, is_stored, entry } in papers {
            let claim = claim.unwrap_or_else(|| Claim::no_answer("the solutions have none for this level"));
            let mut judgement = match &record.level {
                Ok(level) => self.judge.judge(level, &claim, rules)?,
                Err(invalid) => Judgement::new(Verdict::Invalid, format!("line {}: {invalid}", record.line)),
            };
            if is_stored {
                check_stored_claims(&mut judgement, record);
            }
            let answer_line = entry.as_ref().map(|entry| entry.line);
            let own = entry.map_or_else(|| record.own.clone(), |entry| entry.own);
            rows.push(Scored { record: Arc::clone(record), judgement, answer_line, own });
        }
        Ok(rows)
    }

    fn paper(&self, entry: Entry) -> Paper {
        let text = entry.actions.as_deref().filter(|actions| self.options.actions.is_some() && !actions.is_empty());
        let claim = Claim::read(text.unwrap_or(&entry.moves), self.options.actions);
        Paper { claim: Some(claim), is_stored: false, entry: Some(entry) }
    }

    /// Someone's answer in the level's own row goes before the stored solution, even if it is empty.
    fn own_paper(&self, record: &Record, objective: Objective) -> Paper {
        let client = self.options.actions;
        let answer = match self.options.answer_column.as_deref() {
            Some(column) if column.eq_ignore_ascii_case("solution") => None,
            Some(column) => Some(record.own(column).unwrap_or_default()),
            None => MOVE_COLUMNS.iter().take_while(|&&name| name != "solution").find_map(|name| record.own(name)),
        };
        if let Some(answer) = answer {
            return Paper { claim: Some(Claim::read(answer, client)), is_stored: false, entry: None };
        }
        let (moves, actions) = (record.solution.as_deref(), record.own("actions"));
        let texts = if client.is_some() { [actions, moves] } else { [moves, actions] };
        let count = if objective.moves_first() { record.moves } else { record.pushes };
        let claim = match texts.into_iter().flatten().find(|text| !text.is_empty()) {
            Some(text) => Claim::read(text, client),
            None if record.status == Some(Status::Unsolvable) => Claim::Unsolvable,
            None => count.filter(|&count| count > 0).map_or(Claim::Moves(String::new()), Claim::Count),
        };
        Paper { claim: Some(claim), is_stored: true, entry: None }
    }
}

/// A legal solution is still wrong if the row's own columns say something else of it.
fn check_stored_claims(judgement: &mut Judgement, record: &Record) {
    let Some(solution) = &judgement.solution else { return };
    let counts = [("pushes", record.pushes, solution.pushes()), ("moves", record.moves, solution.moves())];
    let false_count = counts.into_iter().find_map(|(name, claimed, counted)| {
        let claimed = match claimed {
            Some(claimed) => (claimed != counted).then(|| claimed.to_string()),
            None => record
                .own(&format!("original_{name}"))
                .filter(|text| !is_missing(text.trim()))
                .map(|text| format!("`{text:.20}`")),
        };
        Some(format!("the row claims {} {name}, but its solution has {counted}", claimed?))
    });
    let false_status =
        || (record.status == Some(Status::Unsolvable)).then(|| "called unsolvable, but its solution works".into());
    if let Some(detail) = false_count.or_else(false_status) {
        judgement.verdict = Verdict::WrongAnswer;
        judgement.detail = detail;
    }
}
