//! The levels that the page shows: those that failed, the extremes, and a fair sample of the rest.

use std::collections::BTreeMap;

use super::card::{Card, MOST_BYTES, challenge, failure};
use crate::Id;
use crate::format::Record;

const SAMPLE: usize = 240;
const EXTREMES: usize = 20;

/// Failed levels have places of their own: this many for each status, and in all.
const FAILED: usize = 100;
const ALL_FAILED: usize = 400;
const MOST_STATUSES: usize = 16;

/// A card, with the number of its row.
type Numbered = (u64, Card);

#[derive(Default)]
pub(super) struct Gallery {
    /// The cards with the greatest keys: of ids alone, which are as good as random; and of pushes and scores, both ways.
    ranked: [BTreeMap<(u64, Id), Numbered>; 5],
    failed: BTreeMap<String, Vec<Numbered>>,
}

impl Gallery {
    pub fn offer(&mut self, row: u64, record: &Record) {
        if let Some(status) = failure(record) {
            return self.offer_failed(row, record, status);
        }
        let Some(level) = record.level.as_ref().ok().filter(|level| level.tiles().len() <= MOST_BYTES) else { return };
        let score = challenge(record).map(|score| (score * 1e3) as u64);
        let falling = |rank: Option<u64>| rank.map(|rank| !rank);
        let ranks = [Some(0), record.pushes, falling(record.pushes), score, falling(score)];
        for (at, (cards, rank)) in self.ranked.iter_mut().zip(ranks).enumerate() {
            let (Some(rank), room) = (rank, if at == 0 { SAMPLE } else { EXTREMES }) else { continue };
            let key = (rank, level.id());
            if cards.len() < room || cards.first_key_value().is_some_and(|(least, _)| *least < key) {
                cards.entry(key).or_insert_with(|| (row, Card::new(record)));
                if cards.len() > room {
                    cards.pop_first();
                }
            }
        }
    }

    fn offer_failed(&mut self, row: u64, record: &Record, status: &str) {
        if self.failed.len() < MOST_STATUSES && !self.failed.contains_key(status) {
            self.failed.insert(status.to_owned(), Vec::new());
        }
        if let Some(cards) = self.failed.get_mut(status).filter(|cards| cards.len() < FAILED) {
            cards.push((row, Card::new(record)));
        }
    }

    /// In the order of their rows.
    pub fn cards(self) -> Vec<Card> {
        let each = ALL_FAILED / self.failed.len().max(1);
        let failed = self.failed.into_values().flat_map(|cards| cards.into_iter().take(each));
        let distinct: BTreeMap<_, _> = self.ranked.into_iter().flat_map(BTreeMap::into_values).chain(failed).collect();
        distinct.into_values().collect()
    }
}
