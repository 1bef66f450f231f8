//! Orders that mix styles, sizes, numbers of boxes and rooms.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::error::GenerateError;
use super::options::{GenerateOptions, MAX_BOXES, Preset};
use super::outline::Outline;
use super::random::Random;
use super::style::Style;

/// The picks that a draw tries before it gives up on finding one that can meet the options.
const MOST_PICKS: usize = 1000;

/// What each draw picks from, for [`GenerateOptions::mixed`]. Start from the default and set fields.
///
/// An empty list stands for the preset's value, or else for what is usual in the style.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mix {
    /// How the rooms look.
    pub styles: Vec<Style>,
    /// Widths and heights, each from the first to the last. The two are picked apart.
    pub sizes: Vec<RangeInclusive<(usize, usize)>>,
    /// Numbers of boxes. In a room that has goals, the usual number is theirs.
    pub boxes: Vec<usize>,
    /// Rooms to use in place of drawn ones. They bring their own sizes.
    pub rooms: Vec<Outline>,
}

/// One value from each list that has any.
#[derive(Clone, Copy)]
pub(super) struct Pick<'a> {
    style: Option<Style>,
    size: Option<(usize, usize)>,
    boxes: Option<usize>,
    room: Option<&'a Outline>,
}

impl GenerateOptions {
    /// Options under which each draw picks from `mix`, among the picks that can meet the bands.
    ///
    /// If there is only one pick, it sets the fields for size, boxes and style. Otherwise those have no effect.
    ///
    /// ```
    /// use sokomill::{GenerateOptions, Mix, Style};
    ///
    /// let mut mix = Mix::default();
    /// mix.styles = vec![Style::Depot];
    /// let options = GenerateOptions::mixed(None, mix);
    /// assert_eq!((options.width, options.height, options.boxes), (20, 14, 16));
    /// ```
    pub fn mixed(preset: Option<Preset>, mut mix: Mix) -> Self {
        let base = preset.map_or_else(Self::default, Self::from);
        if preset.is_some() {
            let size = (base.width, base.height);
            mix.styles.extend(mix.styles.is_empty().then_some(base.style));
            mix.sizes.extend((mix.sizes.is_empty() && mix.rooms.is_empty()).then_some(size..=size));
            mix.boxes.extend(mix.boxes.is_empty().then_some(base.boxes));
        }
        let first = mix.corners().next().expect("an empty list gives one pick").applied_to(&base);
        let is_plain = mix.rooms.is_empty() && mix.corners().all(|pick| pick.applied_to(&base) == first);
        Self { mix: (!is_plain).then(|| Arc::new(mix)), room: None, ..first }
    }

    /// What the draws pick from, unless there is only one pick.
    pub fn mix(&self) -> Option<&Mix> {
        self.mix.as_deref()
    }

    /// These options, or for a mix those of each pick, with sizes only at the ends of their ranges.
    pub fn variants(&self) -> Vec<Self> {
        match &self.mix {
            Some(mix) => mix.corners().map(|pick| pick.applied_to(self)).filter(|it| it.check().is_ok()).collect(),
            None => vec![self.clone()],
        }
    }
}

/// The values of a list, or one `None` if it is empty.
fn each<T>(values: impl Iterator<Item = T> + Clone) -> impl Iterator<Item = Option<T>> + Clone {
    let is_empty = values.clone().next().is_none();
    values.map(Some).chain(is_empty.then_some(()).into_iter().map(|()| None))
}

impl Mix {
    /// Every pick, with sizes only at the ends of their ranges.
    pub(super) fn corners(&self) -> impl Iterator<Item = Pick<'_>> {
        let sizes = self.sizes.iter().flat_map(|range| [*range.start(), *range.end()]);
        each(self.styles.iter().copied()).flat_map(move |style| {
            each(sizes.clone()).flat_map(move |size| {
                each(self.boxes.iter().copied())
                    .flat_map(move |boxes| each(self.rooms.iter()).map(move |room| Pick { style, size, boxes, room }))
            })
        })
    }

    /// The options of a random pick that can meet `options`.
    pub(super) fn pick(&self, options: &GenerateOptions, random: &mut Random) -> Option<GenerateOptions> {
        let pick = |_| {
            let size = self.sizes.get(random.below(self.sizes.len())).map(|range| {
                let (least, most) = (range.start(), range.end());
                (random.between(least.0, most.0), random.between(least.1, most.1))
            });
            let (style, boxes) = (random.pick(&self.styles), random.pick(&self.boxes));
            Pick { style, size, boxes, room: self.rooms.get(random.below(self.rooms.len())) }.applied_to(options)
        };
        (0..MOST_PICKS).map(pick).find(|picked| picked.check().is_ok() && !picked.is_plainly_out_of_reach())
    }

    /// Each value must go with some values of the other lists. The bands need only leave one pick.
    pub(super) fn check(&self, options: &GenerateOptions) -> Result<(), GenerateError> {
        if !self.rooms.is_empty() && !self.sizes.is_empty() {
            return Err(GenerateError::Conflict("rooms bring their own sizes; leave out the size"));
        }
        if self.sizes.iter().any(|range| range.start().0 > range.end().0 || range.start().1 > range.end().1) {
            return Err(GenerateError::Conflict("a range of sizes must have the smaller width and height first"));
        }
        // The outcome for each value: of the first pick that has it, or of a better one.
        let mut outcomes = FxHashMap::default();
        let mut any = None;
        for pick in self.corners() {
            let outcome = pick.applied_to(options).check();
            let own =
                outcome.clone().or_else(|error| matches!(error, GenerateError::Band(_)).then_some(()).ok_or(error));
            let room = pick.room.map(std::ptr::from_ref);
            for value in [Value::Style(pick.style), Value::Size(pick.size), Value::Boxes(pick.boxes), Value::Room(room)]
            {
                let place = outcomes.len();
                let known = outcomes.entry(value).or_insert_with(|| (place, own.clone()));
                known.1 = known.1.clone().or_else(|error| own.clone().or(Err(error)));
            }
            any = Some(any.map_or(outcome.clone(), |known: Result<_, _>| known.or(outcome)));
        }
        let unusable = outcomes.into_values().filter(|known| known.1.is_err()).min_by_key(|known| known.0);
        match unusable.map(|known| known.1).or(any) {
            // A band on a side may hold only sizes between the ends of a range.
            Some(Err(GenerateError::Band(_))) if self.pick(options, &mut Random::new(0, 0)).is_some() => Ok(()),
            outcome => outcome.unwrap_or(Ok(())),
        }
    }
}

/// A value of one of the lists.
#[derive(PartialEq, Eq, Hash)]
enum Value {
    Style(Option<Style>),
    Size(Option<(usize, usize)>),
    Boxes(Option<usize>),
    Room(Option<*const Outline>),
}

impl Pick<'_> {
    /// `options` with this pick in place of their mix.
    pub fn applied_to(self, options: &GenerateOptions) -> GenerateOptions {
        let goals = self.room.map(|room| room.goals.len()).filter(|&goals| goals > 0);
        let style = self.style.unwrap_or(if goals > Some(MAX_BOXES) { Style::Depot } else { Style::default() });
        let boxes = self.boxes.or(goals).unwrap_or(style.usual_boxes());
        let (width, height) = self.room.map(|room| room.size).or(self.size).unwrap_or_else(|| style.usual_size(boxes));
        GenerateOptions { width, height, boxes, style, mix: None, room: self.room.cloned(), ..options.clone() }
    }
}
