//! A row of `bench` or `stress`, as it is read back.

use crate::format::Record;

/// What such a row says besides its level.
#[derive(Clone, Copy)]
pub(super) struct TrialRow<'a> {
    pub solver: &'a str,
    pub verdict: &'a str,
    pub micros: Option<f64>,
}

impl<'a> TrialRow<'a> {
    pub fn of(record: &'a Record) -> Option<Self> {
        let (solver, verdict) = (record.own("solver")?, record.own("verdict")?);
        let micros = record.own("wall_us").and_then(|text| text.trim().replace(',', ".").parse::<f64>().ok());
        Some(Self { solver, verdict, micros: micros.filter(|micros| micros.is_finite()) })
    }

    pub fn is_right(self) -> bool {
        self.verdict == "ok"
    }
}
