//! The levels that the page shows: all of them if they fit. Otherwise a fair sample, those that failed, and the extremes.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::card::{Card, MOST_BYTES, challenge, failure};
use super::trial_row::TrialRow;
use crate::Id;
use crate::format::Record;

/// The room for the sample, which is some thousands of small levels.
const SAMPLE_BYTES: usize = 2_200_000;

const EXTREMES: usize = 20;

/// Failed levels have places of their own: this many for each status, and in all.
const FAILED: usize = 100;
const ALL_FAILED: usize = 400;
const MOST_STATUSES: usize = 16;

/// A card, with the number of its row.
type Numbered = (u64, Card);

#[derive(Default)]
pub(super) struct Gallery {
    /// By a key that is as good as random, each with its bytes. The least keys go when room runs out.
    sample: BTreeMap<u64, (Numbered, usize)>,
    sample_bytes: usize,
    /// The greatest key that has gone.
    dropped: Option<u64>,
    /// The cards with the most and the least pushes and challenge.
    ranked: [BTreeMap<(u64, Id), Numbered>; 4],
    failed: BTreeMap<String, Vec<Numbered>>,
}

impl Gallery {
    pub fn offer(&mut self, row: u64, record: &Record, file: &str) {
        let level = record.level.as_ref().ok().filter(|level| level.tiles().len() <= MOST_BYTES);
        let (status, is_trial) = (failure(record), TrialRow::of(record).is_some());
        if let Some(level) = level.filter(|_| status.is_none() || !is_trial) {
            // A benchmark has a row for each solver, and one card will do.
            let key = xxh3_64_with_seed(&level.id().to_bytes(), if is_trial { record.index } else { row });
            self.offer_to_sample(key, row, record, file);
        }
        if let Some(status) = status {
            return self.offer_failed(row, record, file, status);
        }
        let Some(level) = level.filter(|_| !is_trial) else { return };
        let score = challenge(record).map(|score| (score * 1e3) as u64);
        let falling = |rank: Option<u64>| rank.map(|rank| !rank);
        let ranks = [record.pushes, falling(record.pushes), score, falling(score)];
        for (cards, rank) in self.ranked.iter_mut().zip(ranks) {
            let Some(key) = rank.map(|rank| (rank, level.id())) else { continue };
            if cards.len() < EXTREMES || cards.first_key_value().is_some_and(|(least, _)| *least < key) {
                cards.entry(key).or_insert_with(|| (row, Card::new(record, file)));
                if cards.len() > EXTREMES {
                    cards.pop_first();
                }
            }
        }
    }

    fn offer_to_sample(&mut self, key: u64, row: u64, record: &Record, file: &str) {
        if self.dropped >= Some(key) || self.sample.contains_key(&key) {
            return;
        }
        let card = Card::new(record, file);
        let bytes = card.bytes();
        self.sample_bytes += bytes;
        self.sample.insert(key, ((row, card), bytes));
        while self.sample_bytes > SAMPLE_BYTES
            && let Some((key, (_, bytes))) = self.sample.pop_first()
        {
            (self.dropped, self.sample_bytes) = (Some(key), self.sample_bytes - bytes);
        }
    }

    /// Whether levels were left out for lack of room.
    pub fn is_sample(&self) -> bool {
        self.dropped.is_some()
    }

    fn offer_failed(&mut self, row: u64, record: &Record, file: &str, status: &str) {
        if self.failed.len() < MOST_STATUSES && !self.failed.contains_key(status) {
            self.failed.insert(status.to_owned(), Vec::new());
        }
        if let Some(cards) = self.failed.get_mut(status).filter(|cards| cards.len() < FAILED) {
            cards.push((row, Card::new(record, file)));
        }
    }

    /// In the order of their rows.
    pub fn cards(self) -> Vec<Card> {
        let each = ALL_FAILED / self.failed.len().max(1);
        let failed = self.failed.into_values().flat_map(|cards| cards.into_iter().take(each));
        let (sample, extremes) = (self.sample.into_values().map(|it| it.0), self.ranked.map(BTreeMap::into_values));
        let distinct: BTreeMap<_, _> = extremes.into_iter().flatten().chain(sample).chain(failed).collect();
        distinct.into_values().collect()
    }
}
