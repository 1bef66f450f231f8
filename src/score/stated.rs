//! What a row states: its answer, and the counts and the status beside a stored solution.

use std::borrow::Cow;

use super::claim::Claim;
use super::move_list;
use super::options::ScoreOptions;
use super::verdict::{Judgement, Obstacle, Verdict};
use crate::format::{OwnCell, Record, Status, count, is_missing};
use crate::level::Objective;

/// A level's own row, or a row of answers.
pub(super) struct Stated<'a> {
    /// For a level's own row, whose cells with our names are in the record.
    pub record: Option<&'a Record>,
    pub own: &'a [OwnCell],
    /// Whether the table has a column of answers. A row that lacks it is then not judged on the stored solution.
    pub has_answers: bool,
    pub options: &'a ScoreOptions,
}

impl Stated<'_> {
    fn own(&self, name: &str) -> Option<&str> {
        let is_called = |cell: &&OwnCell| {
            let set_aside = cell.name().strip_prefix("original_").filter(|_| self.record.is_some());
            cell.name().eq_ignore_ascii_case(name) || set_aside.is_some_and(|own| own.eq_ignore_ascii_case(name))
        };
        self.own.iter().find(is_called).map(|cell| cell.text.trim())
    }

    /// A cell that is not empty. Beside our own results, the user's `original_NAME` is about another solution.
    fn filled(&self, name: &str) -> Option<Cow<'_, str>> {
        let ours = self.record.and_then(|record| match name {
            "solution" => record.solution.as_deref().map(Cow::from),
            "status" => record.status.map(|status| status.name().into()),
            "pushes" => record.pushes.map(|count| count.to_string().into()),
            "moves" => record.moves.map(|count| count.to_string().into()),
            _ => None,
        });
        let is_void = self.record.is_some_and(|record| record.is_edited);
        ours.or_else(|| self.own(name).filter(|_| !is_void).map(Cow::from)).filter(|text| !is_missing(text))
    }

    fn error(&self) -> Option<&str> {
        self.own("error")
            .filter(|text| !is_missing(text) && !["false", "0"].iter().any(|no| text.eq_ignore_ascii_case(no)))
    }

    fn is_called_unsolvable(&self) -> bool {
        self.filled("status").is_some_and(|status| status.parse() == Ok(Status::Unsolvable))
            || ["pushes", "moves"].iter().any(|name| self.filled(name).is_some_and(|count| count == "-1"))
    }

    /// What the row's counts count, where it does not say.
    pub fn implied_objective(&self) -> Objective {
        let is_count = |name| self.filled(name).is_some_and(|text| count(&text).is_some());
        let has_only_moves = self.filled("solution").is_none() && !is_count("pushes") && is_count("moves");
        if has_only_moves && !self.has_answers { Objective::Moves } else { Objective::Pushes }
    }

    pub fn claim(&self, objective: Objective) -> Claim {
        let client = self.options.actions;
        let missing =
            || self.error().map(|error| Claim::no_answer(format!("there is an error in its place: {error:.200}")));
        if self.has_answers {
            return match self.options.answer_columns().find_map(|name| self.own(name)) {
                Some(answer) if !is_missing(answer) => Claim::read(answer, client),
                Some(_) => missing().unwrap_or(Claim::Moves(String::new())),
                None => missing().unwrap_or_else(|| Claim::no_answer("the row has no answer")),
            };
        }
        let names = if client.is_some() { ["actions", "solution"] } else { ["solution", "actions"] };
        let listed = || self.filled("moves").filter(|text| count(text).is_none() && text != "-1");
        if let Some(text) = names.into_iter().find_map(|name| self.filled(name)).or_else(listed) {
            return Claim::read(&text, client);
        }
        match self.filled(objective.unit()).and_then(|text| count(&text)) {
            _ if self.is_called_unsolvable() => Claim::Unsolvable,
            Some(count @ 1..) => Claim::Count(count),
            _ => match self.record.filter(|record| record.is_edited) {
                Some(record) => Claim::no_answer(&record.detail),
                None => missing().unwrap_or(Claim::Moves(String::new())),
            },
        }
    }

    /// Holds a stored solution to what the row says of it, and looks for the moves of a row that seems to have none.
    pub fn amend(&self, judgement: &mut Judgement, claim: &Claim) {
        if self.has_answers {
            return;
        }
        if let Some(detail) = self.false_claim(judgement, claim) {
            (judgement.verdict, judgement.detail, judgement.limit) = (Verdict::WrongAnswer, detail, None);
        }
        if judgement.verdict == Verdict::NoAnswer
            && let Some(cell) = self.own.iter().find(|cell| Claim::read(&cell.text, self.options.actions).has_moves())
        {
            judgement.detail = format!("there is no solution, but `{:.40}` seems to hold moves", cell.name());
            judgement.obstacle = Some(Obstacle::OtherColumn);
        }
    }

    fn false_claim(&self, judgement: &Judgement, claim: &Claim) -> Option<String> {
        let Some(solution) = &judgement.solution else {
            let is_solved = || self.filled("status").is_some_and(|status| status.parse() == Ok(Status::Solved));
            let is_false = *claim == Claim::Unsolvable && judgement.verdict == Verdict::Ok && is_solved();
            return is_false.then(|| "called solved, but it is unsolvable".into());
        };
        if self.is_called_unsolvable() {
            return Some("called unsolvable, but its solution works".into());
        }
        [("pushes", solution.pushes()), ("moves", solution.moves())].into_iter().find_map(|(name, counted)| {
            let claimed = self.filled(name)?;
            let is_false = count(&claimed)
                .map_or_else(|| !move_list::read(&claimed, self.options.actions).has_moves(), |count| count != counted);
            is_false.then(|| format!("the row gives `{name}` as {claimed:.20}, but its solution has {counted}"))
        })
    }
}
