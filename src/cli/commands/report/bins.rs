//! Distributions of bounded size.

use std::collections::BTreeMap;

use serde::Serialize;

pub const BINS_A_DECADE: f64 = 20.0;
const MOST_BARS: u64 = 48;

/// Values from 10^(k / `BINS_A_DECADE`) up to the next such power fall in bin k.
pub fn log_bin(value: f64) -> u64 {
    (value.max(1.0).log10() * BINS_A_DECADE) as u64
}

/// How often each whole number occurs.
#[derive(Default)]
pub struct Counts(BTreeMap<u64, u64>);

#[derive(Serialize)]
pub struct Histogram {
    /// The first bar's least value, and the values in each bar.
    start: u64,
    step: u64,
    bars: Vec<u64>,
    least: u64,
    median: u64,
    most: u64,
}

impl Counts {
    pub fn add(&mut self, value: Option<u64>) {
        // Beyond this, JavaScript's numbers are not exact.
        value.into_iter().for_each(|value| *self.0.entry(value.min(1 << 52)).or_default() += 1);
    }

    /// Each value, with the number of occurrences up to and including it.
    pub fn cumulative(&self) -> impl Iterator<Item = (u64, u64)> {
        self.0.iter().scan(0, |total, (&value, &count)| {
            *total += count;
            Some((value, *total))
        })
    }

    pub fn quantile(&self, share: f64) -> Option<u64> {
        let total: u64 = self.0.values().sum();
        self.cumulative().find(|&(_, below)| below as f64 >= share * total as f64).map(|(value, _)| value)
    }

    pub fn histogram(&self) -> Option<Histogram> {
        let (least, most) = (*self.0.first_key_value()?.0, *self.0.last_key_value()?.0);
        let mut steps = (0..17).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let step = steps.find(|step| most / step - least / step < MOST_BARS)?;
        let mut bars = vec![0; (most / step - least / step + 1) as usize];
        self.0.iter().for_each(|(value, count)| bars[(value / step - least / step) as usize] += count);
        Some(Histogram { start: least / step * step, step, bars, least, median: self.quantile(0.5)?, most })
    }
}
