//! The levels that the page shows: the extremes, and a fair sample of the rest.

use std::collections::BTreeMap;

use serde::Serialize;
use sokomill::format::Record;
use sokomill::{Id, Level};

const SAMPLE: usize = 240;
const EXTREMES: usize = 20;

/// A card takes at most this much text, so all together take under 4 MB.
const MOST_BYTES: usize = 12_000;

#[derive(Clone, Serialize)]
pub struct Card {
    index: u64,
    id: String,
    title: String,
    board: String,
    status: Option<&'static str>,
    pushes: Option<u64>,
    moves: Option<u64>,
    challenge: Option<f64>,
    difficulty: Option<f64>,
    micros: Option<f64>,
    /// Replayed, so that the page can trust it.
    solution: Option<String>,
}

impl Card {
    fn new(record: &Record, level: &Level) -> Self {
        let solution = record.solution.as_ref().and_then(|moves| sokomill::verify(level, moves).ok());
        let fits = |moves: &String| level.tiles().len() + moves.len() <= MOST_BYTES;
        Self {
            index: record.index,
            id: level.id().to_string(),
            title: record.title.chars().take(120).collect(),
            board: level.board(),
            status: record.status.map(|status| status.name()),
            pushes: record.pushes.or(solution.as_ref().map(|solution| solution.pushes())),
            moves: record.moves.or(solution.as_ref().map(|solution| solution.moves())),
            challenge: record.metrics.as_ref().and_then(|metrics| metrics.challenge),
            difficulty: record.metrics.as_ref().and_then(|metrics| metrics.difficulty),
            micros: record.elapsed.map(|elapsed| elapsed.as_nanos() as f64 / 1e3),
            solution: solution.map(String::from).filter(fits),
        }
    }
}

/// The cards with the greatest keys: of ids alone, which are as good as random; of pushes; and of scores.
#[derive(Default)]
pub struct Gallery([BTreeMap<(u64, Id), Card>; 3]);

impl Gallery {
    pub fn offer(&mut self, record: &Record) {
        let Some(level) = record.level.as_ref().ok().filter(|level| level.tiles().len() <= MOST_BYTES) else { return };
        let score = record.metrics.as_ref().and_then(|metrics| metrics.challenge.or(metrics.difficulty));
        let score = score.map(|score| (score * 1e3) as u64);
        for (cards, (rank, room)) in
            self.0.iter_mut().zip([(Some(0), SAMPLE), (record.pushes, EXTREMES), (score, EXTREMES)])
        {
            let Some(key) = rank.map(|rank| (rank, level.id())) else { continue };
            if cards.len() < room || cards.first_key_value().is_some_and(|(least, _)| *least < key) {
                cards.entry(key).or_insert_with(|| Card::new(record, level));
                if cards.len() > room {
                    cards.pop_first();
                }
            }
        }
    }

    pub fn cards(self) -> Vec<Card> {
        let distinct: BTreeMap<_, _> =
            self.0.into_iter().flatten().map(|((_, id), card)| ((card.index, id), card)).collect();
        distinct.into_values().collect()
    }
}
