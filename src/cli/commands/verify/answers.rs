//! Matches the answers of `--solutions` to levels.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Context, Result, bail};
use sokomill::format::{Answer, Answers, Record};

use crate::cli::input;

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Id(String),
    Index(u64),
    Position(u64),
}

pub struct AnswerBook {
    name: String,
    answers: Vec<Answer>,
    by_key: HashMap<Key, Vec<usize>>,
}

/// The answers that have found no level yet.
pub type Unused = BTreeSet<usize>;

impl AnswerBook {
    /// An answer goes by its id, else by its index, else by its position in the file.
    pub fn read(path: &Path) -> Result<Self> {
        let read = || -> Result<Vec<Answer>> { Ok(Answers::new(input::open_bytes(path)?)?.collect::<Result<_, _>>()?) };
        let mut answers = read().with_context(|| path.display().to_string())?;
        while answers.pop_if(|last| last.moves.is_empty() && last.id.is_none() && last.index.is_none()).is_some() {}
        if answers.is_empty() {
            bail!("{}: the file holds no solutions", path.display());
        }
        let mut by_key: HashMap<_, Vec<_>> = HashMap::new();
        for (number, answer) in answers.iter().enumerate() {
            let key =
                answer.id.clone().map(Key::Id).or(answer.index.map(Key::Index)).unwrap_or(Key::Position(number as u64));
            by_key.entry(key).or_default().push(number);
        }
        Ok(Self { name: path.display().to_string(), answers, by_key })
    }

    pub fn all(&self) -> Unused {
        (0..self.answers.len()).collect()
    }

    /// Where an answer stands, for a message.
    pub fn place(&self, number: usize) -> String {
        format!("{}, line {}", self.name, self.answers[number].line)
    }

    pub fn get(&self, number: usize) -> &Answer {
        &self.answers[number]
    }

    /// The numbers of the answers for a level, of which there may be several.
    pub fn matching(&self, record: &Record, position: u64) -> Vec<usize> {
        let ids = [
            record.level.as_ref().ok().map(|level| level.id().to_string()),
            record.extra("original_id").map(|id| id.trim().to_owned()),
        ];
        let keys = ids.into_iter().flatten().map(Key::Id).chain([Key::Index(record.index), Key::Position(position)]);
        keys.filter_map(|key| self.by_key.get(&key)).flatten().copied().collect()
    }
}
