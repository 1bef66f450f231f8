//! What one draw is after: a target within each band.

use std::ops::RangeInclusive;

use crate::generate::bands::{ColumnBand, DrawBands};
use crate::generate::random::Random;
use crate::level::Level;

/// A band, and the point in it that this draw aims for. Aiming spreads the levels across the band.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub least: f64,
    pub most: f64,
    pub value: f64,
    /// Anything from `value` to this is on target.
    top: f64,
    /// The difference that counts as much as one push.
    unit: f64,
}

impl Target {
    fn new(least: f64, most: f64, unit: f64, random: &mut Random) -> Self {
        // An open band is spread over a little above its lower end.
        let span = if most.is_finite() { most - least } else { (least / 16.0).max(3.0 * unit) };
        let value = least + span * random.fraction();
        Self { least, most, value, top: value, unit }
    }

    /// Only a rising measure with two ends is aimed within its band. Of the others, any value in the band will do.
    fn of(band: &ColumnBand, random: &mut Random) -> Self {
        let (least, most, unit) = (*band.range.start(), *band.range.end(), band.unit());
        match (band.is_rising() && least > 0.0 && most.is_finite(), band.is_whole()) {
            (true, true) => Self::whole(&(least.ceil() as u64..=most as u64), unit, random),
            (true, false) => Self::new(least, most, unit, random),
            (false, _) => Self { least, most, value: least, top: most, unit },
        }
    }

    /// At least `value`.
    pub fn at_least(value: f64) -> Self {
        Self { least: value, most: f64::INFINITY, value, top: f64::INFINITY, unit: 1.0 }
    }

    /// Whether `value` is in the band.
    pub fn holds(&self, value: f64) -> bool {
        (self.least..=self.most).contains(&value)
    }

    /// Whether `value` is in the band, and within a few pushes of the target.
    pub fn is_near(&self, value: f64) -> bool {
        self.holds(value) && self.miss(value) <= 4.0
    }

    /// How far `value` lies from the target, in pushes.
    pub fn miss(&self, value: f64) -> f64 {
        let mut fit = Fit::default();
        fit.add(self, value);
        fit.miss()
    }

    /// The value on target that is nearest to `value`.
    pub fn nearest(&self, value: f64) -> f64 {
        value.min(self.top).max(self.value)
    }

    fn whole(band: &RangeInclusive<u64>, unit: f64, random: &mut Random) -> Self {
        let most = if *band.end() == u64::MAX { f64::INFINITY } else { *band.end() as f64 };
        let target = Self::new(*band.start().max(&1) as f64, most + 1.0, unit, random);
        Self { most, value: target.value.floor(), top: target.value.floor(), ..target }
    }
}

/// How far a start is from the targets. Distances are in pushes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fit {
    /// How far the measures fall short of their targets.
    pub short: f64,
    /// How far they pass them.
    pub beyond: f64,
    /// How far the columns that do not grow with the pushes lie outside their bands.
    pub outside: f64,
    pub below_band: bool,
    pub above_band: bool,
}

impl Fit {
    pub fn add(&mut self, target: &Target, value: f64) {
        self.short += (target.value - value).max(0.0) / target.unit;
        self.beyond += (value - target.top).max(0.0) / target.unit;
        self.below_band |= value < target.least;
        self.above_band |= value > target.most;
    }

    pub fn add_for(&mut self, band: &ColumnBand, target: &Target, value: f64) {
        if band.is_rising() {
            self.add(target, value);
        } else {
            self.outside += target.miss(value);
        }
    }

    pub fn is_in_band(&self) -> bool {
        !self.below_band && !self.above_band && self.outside == 0.0
    }

    pub fn miss(&self) -> f64 {
        self.short + self.beyond + self.outside
    }
}

#[derive(Default)]
pub(crate) struct Targets {
    pub pushes: Option<Target>,
    pub moves: Option<Target>,
    pub others: Vec<(ColumnBand, Target)>,
}

impl Targets {
    pub fn new(bands: &DrawBands, random: &mut Random) -> Self {
        Self {
            pushes: bands.pushes.as_ref().map(|band| Target::whole(band, 1.0, random)),
            moves: bands.moves.as_ref().map(|band| Target::whole(band, 3.0, random)),
            others: bands.others.iter().map(|band| (band.clone(), Target::of(band, random))).collect(),
        }
    }

    /// Any level at all.
    pub fn anything() -> Self {
        Self {
            pushes: Some(Target { least: 1.0, most: f64::INFINITY, value: 1.0, top: 1.0, unit: 1.0 }),
            ..Self::default()
        }
    }

    /// Adds a target of at least these pushes, unless a band already says how hard the level is to be.
    pub fn or_as_deep_as(mut self, pushes: usize) -> Self {
        let deep = Target { least: 1.0, ..Target::at_least(pushes as f64) };
        self.pushes = self.pushes.or((!self.bounds_depth()).then_some(deep));
        self
    }

    /// Whether a band says how hard the level is to be.
    pub fn bounds_depth(&self) -> bool {
        self.pushes.is_some() || self.moves.is_some() || self.others.iter().any(|other| other.0.is_rising())
    }

    /// The target for one of the other columns.
    pub fn on(&self, column: &str) -> Option<Target> {
        self.others.iter().find(|other| other.0.column == column).map(|other| other.1)
    }

    /// How `level` meets the bands that need no search.
    pub fn fit_of_size(&self, level: &Level) -> Fit {
        let mut fit = Fit::default();
        for (band, target) in &self.others {
            band.of_level(level).into_iter().for_each(|value| fit.add_for(band, target, value));
        }
        fit
    }

    /// Whether no band has an upper end.
    pub fn is_open(&self) -> bool {
        [self.pushes, self.moves]
            .iter()
            .flatten()
            .chain(self.others.iter().map(|other| &other.1))
            .all(|target| target.most.is_infinite())
    }

    pub fn is_on_pushes_alone(&self) -> bool {
        self.moves.is_none() && self.others.is_empty()
    }

    /// The greatest depth worth pulling to.
    pub fn greatest_depth(&self) -> usize {
        let pushes = self.pushes.map(|target| {
            if self.is_on_pushes_alone() && target.most.is_finite() { target.value } else { target.most }
        });
        pushes.unwrap_or(f64::INFINITY).min(self.moves.map_or(f64::INFINITY, |target| target.most)) as usize
    }
}
