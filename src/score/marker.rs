//! Gives a level the rows for all of its answers.

use std::sync::Arc;

use super::book::AnswerBook;
use super::claim::Claim;
use super::judge::{Judge, Searching};
use super::options::ScoreOptions;
use super::row::Scored;
use super::rules::Rules;
use super::spool::Entry;
use super::stated::Stated;
use super::verdict::{Judgement, Verdict};
use crate::format::{Layout, Record};
use crate::solve::{SolveError, Solver};

/// Where the answers are.
#[derive(Clone, Copy, Debug)]
pub enum AnswerPlace<'a> {
    /// In the levels' own rows, which have this layout.
    InRows(&'a Layout),
    /// In a file of their own.
    InBook(&'a AnswerBook),
}

/// One for each thread.
pub(crate) struct Marker<'a> {
    options: &'a ScoreOptions,
    has_answers: bool,
    judge: Judge,
}

impl<'a> Marker<'a> {
    /// `has_answers` says whether the table has a column of answers.
    pub fn new(options: &'a ScoreOptions, has_answers: bool, solver: Solver) -> Self {
        Self { options, has_answers, judge: Judge::new(solver, Searching::WhenNeeded) }
    }

    /// A row for each of `answers`, and one if there is none. With no list at all, the record's own answer is judged.
    pub fn mark(&mut self, record: &Arc<Record>, answers: Option<Vec<Entry>>) -> Result<Vec<Scored>, SolveError> {
        let (options, has_answers) = (self.options, self.has_answers);
        let row = |judgement, answer_line, own| Scored { record: Arc::clone(record), judgement, answer_line, own };
        let Some(answers) = answers else {
            let stated = Stated { record: Some(record), own: &record.own, has_answers, options };
            return Ok(vec![row(self.judge_row(record, &stated)?, None, Vec::new())]);
        };
        if answers.is_empty() {
            let claim = Claim::no_answer("the solutions have none for this level");
            return Ok(vec![row(self.judge(record, &claim, self.rules(record, None))?, None, Vec::new())]);
        }
        let mark = |Entry { line, text, own, .. }| {
            let judgement = match text {
                Some(text) => self.judge(record, &Claim::read(&text, options.actions), self.rules(record, None))?,
                None => self.judge_row(record, &Stated { record: None, own: &own, has_answers, options })?,
            };
            Ok(row(judgement, Some(line), own))
        };
        answers.into_iter().map(mark).collect()
    }

    fn judge_row(&mut self, record: &Record, stated: &Stated) -> Result<Judgement, SolveError> {
        let rules = self.rules(record, Some(stated));
        let claim = stated.claim(rules.objective);
        let mut judgement = self.judge(record, &claim, rules)?;
        stated.amend(&mut judgement, &claim);
        Ok(judgement)
    }

    fn judge(&mut self, record: &Record, claim: &Claim, rules: Rules) -> Result<Judgement, SolveError> {
        match &record.level {
            Ok(level) => self.judge.judge(level, claim, rules),
            Err(invalid) => Ok(Judgement::new(Verdict::Invalid, format!("line {}: {invalid}", record.line))),
        }
    }

    fn rules(&self, record: &Record, stated: Option<&Stated>) -> Rules {
        let &ScoreOptions { objective, optimal, lenient, .. } = self.options;
        let objective = objective.or(record.objective).or_else(|| stated.map(Stated::implied_objective));
        Rules { objective: objective.unwrap_or_default().exact(), optimal, lenient }
    }
}
