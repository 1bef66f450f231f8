//! Which positions a sweep prefers, and how many it takes. Each sweep draws a taste of its own.
//!
//! A taste only orders the search. What a sweep finds is judged by its true cost.

use rand::Rng;
use rand::rngs::ChaCha8Rng;

use super::course::Course;
use crate::analysis::walk::Push;
use crate::geometry::{Bit, Direction, Fixed};

/// The positions that do not stray differ only in the player, and few are worth taking.
const ON_COURSE: usize = 8;

/// One more box may stray for each of this many positions at an anchor. Narrower queues would find little.
const WIDTH_A_STRAY: usize = 32;

/// The most boxes that stray.
const STRAYS: [i32; 2] = [1, 4];

/// The percentage of a queue's positions that may share their holes, and the number that may share their boxes.
const SAME_HOLES: [i32; 2] = [40, 100];
const SAME_BOXES: [i32; 2] = [1, 2];

/// The percentage of the places inside the solution's lines at which they are cut in two.
const CUTS: [i32; 2] = [0, 10];

/// The weight of a step.
const WALK: i32 = 8;

/// The least and the most of each weight of a [`Taste`].
pub(super) struct Ranges {
    push: [i32; 2],
    /// As a percentage of the weight of a push.
    slope: [i32; 2],
    ageing: [i32; 2],
    margin: [i32; 2],
    /// The most that a box is drawn to a cell at random.
    noise: [i32; 2],
    /// What it costs a box to leave the cells that the solution's boxes pass.
    off_track: [i32; 2],
}

pub(super) const FOR_MOVES: Ranges =
    Ranges { push: [WALK; 2], slope: [175, 450], ageing: [0, 1], margin: [80, 400], noise: [0, 20], off_track: [0, 8] };

pub(super) const FOR_PUSHES: Ranges = Ranges {
    push: [40, 250],
    slope: [100, 200],
    ageing: [0, 2],
    margin: [600, 3000],
    noise: [0, 40],
    off_track: [0, 20],
};

pub(super) struct Taste {
    /// The weights of a step and of a push.
    pub walk: i32,
    push: i32,
    /// The weight of a push more or less in the bound on what is left.
    slope: i32,
    /// What a position loses for each anchor that it has strayed past.
    pub ageing: i32,
    /// A position is dropped if it is this much worse than the solution's own.
    pub margin: i32,
    /// The most that one push can improve a position.
    pub most_gain: i32,
    /// By bit, the weight of a box there.
    cells: Vec<i32>,
    /// By the boxes that stray, the positions that are taken at an anchor.
    pub widths: Vec<usize>,
    /// How many of those may share their holes, and how many their boxes.
    pub same_holes: u16,
    pub same_boxes: u16,
    pub cuts: u32,
}

fn between(random: &mut ChaCha8Rng, [least, most]: [i32; 2]) -> i32 {
    least + (random.next_u32() % (most - least + 1).cast_unsigned()).cast_signed()
}

impl Taste {
    /// A taste for about `width` positions at each anchor of the solution `pushes`.
    pub fn draw<B: Fixed>(
        ranges: &Ranges,
        width: usize,
        course: &Course<B>,
        pushes: &[Push],
        random: &mut ChaCha8Rng,
    ) -> Self {
        let Ranges { push, slope, ageing, margin, noise, off_track } = *ranges;
        let [push, slope, ageing, margin, noise, off_track, strays, same_holes, same_boxes, cuts] =
            [push, slope, ageing, margin, noise, off_track, STRAYS, SAME_HOLES, SAME_BOXES, CUTS]
                .map(|range| between(random, range));
        let (slope, strays) = (push * slope / 100, (strays as usize).min(1 + width / WIDTH_A_STRAY));
        let each = (width / strays).max(1);
        let same_holes = (each * same_holes as usize / 100).clamp(2, u16::MAX.into()) as u16;
        let (same_boxes, cuts) = (same_boxes as u16, cuts.cast_unsigned());

        let shape = &course.rules.shape;
        let mut cells = vec![off_track; shape.bit_count()];
        for cell in pushes.iter().flat_map(|push| [push.from, push.from.step(push.direction)]) {
            cells[shape.bit(cell).index()] = 0;
        }
        shape.floor().bits().for_each(|bit| cells[bit.index()] += between(random, [0, noise]));
        let widths = std::iter::once(ON_COURSE).chain(std::iter::repeat_n(each, strays)).collect();
        let most_gain = slope - push + noise + off_track;
        Self { walk: WALK, push, slope, ageing, margin, most_gain, cells, widths, same_holes, same_boxes, cuts }
    }

    pub fn width(&self) -> usize {
        self.widths.iter().sum()
    }

    #[inline(always)]
    pub fn of_push<B: Fixed>(&self, course: &Course<B>, from: Bit, direction: Direction) -> i32 {
        let to = course.rules.shape.beside(from, direction);
        let slope = i32::from(course.slopes[from.index()][direction.index()]);
        self.push + self.slope * slope + self.cells[to.index()] - self.cells[from.index()]
    }
}
