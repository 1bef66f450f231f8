//! Distributions of bounded size.

use serde::Serialize;

use crate::batch::Distribution;

pub(super) const BINS_A_DECADE: f64 = 20.0;
const MOST_BARS: u64 = 48;

/// Values from 10^(k / `BINS_A_DECADE`) up to the next such power fall in bin k.
pub(super) fn log_bin(value: f64) -> u64 {
    (value.max(1.0).log10() * BINS_A_DECADE) as u64
}

#[derive(Serialize)]
pub(super) struct Histogram {
    /// The first bar's least value, and the values in each bar.
    start: u64,
    step: u64,
    bars: Vec<u64>,
    least: u64,
    median: u64,
    most: u64,
}

/// Counts a value that may be missing. Beyond 2⁵², JavaScript's numbers are not exact.
pub(super) fn count(values: &mut Distribution, value: Option<u64>) {
    values.extend(value.map(|value| value.min(1 << 52)));
}

/// Each value, with the number of occurrences up to and including it.
pub(super) fn cumulative(values: &Distribution) -> Vec<(u64, u64)> {
    let running = values.counts().scan(0, |total, (value, count)| {
        *total += count;
        Some((value, *total))
    });
    running.collect()
}

impl Histogram {
    pub fn of(values: &Distribution) -> Option<Self> {
        let (least, median, most) = (values.quantile(0.0)?, values.quantile(0.5)?, values.quantile(1.0)?);
        let mut steps = (0..17).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let step = steps.find(|step| most / step - least / step < MOST_BARS)?;
        let mut bars = vec![0; (most / step - least / step + 1) as usize];
        values.counts().for_each(|(value, count)| bars[(value / step - least / step) as usize] += count);
        Some(Self { start: least / step * step, step, bars, least, median, most })
    }
}
