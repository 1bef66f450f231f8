//! The outputs of `convert`, and the rows on their way there.

use anyhow::{Result, ensure};
use rustc_hash::{FxHashMap, FxHashSet};
use sokomill::batch::Sink;
use sokomill::format::{Column, Record};
use sokomill::{Id, Symmetry};

use super::Convert;
use super::card::Card;
use super::columns::{SortKey, Title};
use crate::cli::input::Origin;
use crate::cli::output::{Encoded, LevelEncoder, LevelOutput};
use crate::cli::progress::Progress;
use crate::cli::words::{self, counted, grouped};

/// What a worker makes of a record.
pub enum Converted {
    Kept(Kept),
    OffBand,
    Excluded,
}

pub struct Kept {
    /// `None` if the level is invalid.
    pub key: Option<Id>,
    pub row: Row,
    /// What was wrong with the record.
    pub fault: Option<String>,
    pub lost_measures: bool,
}

pub enum Row {
    /// The worker has written its bytes.
    Encoded(Encoded),
    /// It is still to be described, placed, named or turned.
    Whole(Box<(Record, Origin)>),
}

/// A row that waits until all have been read.
struct Held {
    key: Option<Id>,
    place: SortKey,
    row: Box<(Record, Origin)>,
}

#[derive(Default)]
struct Dropped {
    off_band: u64,
    excluded: u64,
    repeats: u64,
    unsplit: u64,
    measures: u64,
}

pub struct Parts<'a> {
    command: &'a Convert,
    encoder: &'a LevelEncoder,
    pub outputs: Vec<LevelOutput>,
    pub progress: Progress,
    pub card: Option<Card>,
    pub sort: Option<Column<Record>>,
    pub title: Option<Title>,
    /// For each output, the levels that have been sent to it.
    numbers: Vec<u64>,
    seen: FxHashSet<Id>,
    held: Vec<Held>,
    held_bytes: u64,
    memory: u64,
    dropped: Dropped,
    bytes: Vec<u8>,
}

impl Sink<Converted> for Parts<'_> {
    type Error = anyhow::Error;

    fn take(&mut self, converted: Converted, bytes: &[u8]) -> Result<()> {
        match converted {
            Converted::OffBand => self.dropped.off_band += 1,
            Converted::Excluded => self.dropped.excluded += 1,
            Converted::Kept(Kept { key: Some(key), .. }) if self.command.unique && !self.seen.insert(key) => {
                self.dropped.repeats += 1;
            }
            Converted::Kept(kept) => return self.keep(kept, bytes),
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        self.outputs.iter_mut().try_for_each(LevelOutput::flush)
    }
}

impl<'a> Parts<'a> {
    pub fn new(command: &'a Convert, encoder: &'a LevelEncoder, outputs: Vec<LevelOutput>, progress: Progress) -> Self {
        Self {
            command,
            encoder,
            numbers: vec![0; outputs.len()],
            outputs,
            progress,
            card: None,
            sort: None,
            title: None,
            seen: FxHashSet::default(),
            held: Vec::new(),
            held_bytes: 0,
            memory: command.memory.unwrap_or_else(crate::cli::machine::default_memory),
            dropped: Dropped::default(),
            bytes: Vec::new(),
        }
    }

    /// Whether workers must pass records on [whole](Row::Whole).
    pub fn needs_records(&self) -> bool {
        self.must_hold() || self.card.is_some() || self.title.is_some() || self.command.augment
    }

    fn must_hold(&self) -> bool {
        self.sort.is_some() || self.command.split.as_ref().is_some_and(|split| split.counts().next().is_some())
    }

    fn keep(&mut self, Kept { key, row, fault, lost_measures }: Kept, bytes: &[u8]) -> Result<()> {
        fault.iter().for_each(|fault| self.progress.warn(fault));
        self.dropped.measures += u64::from(lost_measures);
        let part = self.command.split.as_ref().map_or(Some(0), |split| Some(split.part(key?)));
        match (row, part) {
            (row, None) => {
                let warning = match row {
                    Row::Encoded(encoded) => encoded.warning,
                    Row::Whole(row) => row.1.complaint(&row.0),
                };
                warning.iter().for_each(|warning| self.progress.warn(warning));
                self.dropped.unsplit += 1;
                Ok(())
            }
            (Row::Encoded(encoded), Some(part)) => self.outputs[part].write(encoded, bytes, &mut self.progress),
            (Row::Whole(row), _) if self.must_hold() => self.hold(key, row),
            (Row::Whole(row), Some(part)) => self.write(*row, part),
        }
    }

    fn hold(&mut self, key: Option<Id>, row: Box<(Record, Origin)>) -> Result<()> {
        // What the allocator, the measures and the list itself take beside a record.
        const OVERHEAD: usize = 450;
        self.held_bytes += (size_of_val(&*row) + row.0.heap_bytes() + OVERHEAD) as u64;
        ensure!(
            self.held_bytes <= self.memory,
            "--sort and exact counts hold all rows, and the first {} fill the memory; raise --memory",
            grouped(self.held.len() as u64)
        );
        let place = self.sort.as_ref().map_or(SortKey::Missing, |column| SortKey::of(&column.value(&row.0)));
        self.held.push(Held { key, place, row });
        Ok(())
    }

    /// Writes the rows that had to wait.
    pub fn release(&mut self) -> Result<()> {
        let (mut held, split) = (std::mem::take(&mut self.held), self.command.split.as_ref());
        if let Some(column) = &self.sort {
            let is_empty = !held.is_empty() && held.iter().all(|held| held.place == SortKey::Missing);
            ensure!(!is_empty, "no row has a `{}` to sort by; run `sokomill solve` first", column.name());
            held.sort_by(|a, b| a.place.compare(&b.place, self.command.reverse));
        }
        let counted_parts = match split {
            Some(split) if self.must_hold() => split.fill_counts(held.iter().filter_map(|held| held.key))?,
            _ => FxHashMap::default(),
        };
        for Held { key, row, .. } in held {
            let part =
                |(split, key)| counted_parts.get(&key).copied().unwrap_or_else(|| super::Split::part(split, key));
            self.write(*row, split.zip(key).map_or(0, part))?;
        }
        for (split, (part, count)) in split.iter().flat_map(|split| split.counts().map(move |count| (split, count))) {
            if self.numbers[part] != count {
                let (name, has) = (&split.0[part].0, counted(self.numbers[part], "level"));
                self.progress.warn(&format!("{name} has {has}, not {count}: levels that are the same stay together"));
            }
        }
        Ok(())
    }

    fn write(&mut self, (mut record, origin): (Record, Origin), part: usize) -> Result<()> {
        self.numbers[part] += 1;
        if let Some(title) = &self.title {
            record.title = title.of(&record, self.numbers[part]);
        }
        self.card.iter_mut().for_each(|card| card.add(&record));
        let turns = if self.command.augment && record.level.is_ok() { &Symmetry::ALL[1..] } else { &[] };
        let turned: Result<Vec<_>, _> = turns.iter().map(|&symmetry| record.transformed(symmetry)).collect();
        let turned = turned.map_err(|error| {
            anyhow::anyhow!("{}: {error}; remove that column, or leave out --augment", origin.describe(&record))
        })?;
        for record in std::iter::once(&record).chain(&turned) {
            self.bytes.clear();
            let encoded = self.encoder.encode(record, || origin.describe(record), &mut self.bytes);
            self.outputs[part].write(encoded, &self.bytes, &mut self.progress)?;
        }
        Ok(())
    }

    /// The summary's lines on what was left out.
    pub fn losses(&self) -> [String; 2] {
        let Dropped { off_band, excluded, repeats, unsplit, measures } = self.dropped;
        let rows = words::dropped([
            (repeats, "as duplicates"),
            (excluded, "as excluded"),
            (off_band, "as off the bands"),
            (unsplit, "as invalid"),
            (self.outputs.iter().map(|output| output.refused).sum(), "that the format cannot express"),
        ]);
        let changed = counted(measures, "level");
        let note = format!("tidying changed the floor of {changed}, whose measures are left out; measure them again");
        [rows, if measures == 0 { String::new() } else { note }]
    }
}
