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

/// What a taste is drawn from: the least and the most of each value. Weights are in eighths of a step.
pub(super) struct Palate {
    pub push: [i32; 2],
    pub slope: [i32; 2],
    pub ageing: [i32; 2],
    pub margin: [i32; 2],
    /// The most that a box is drawn to a cell at random.
    pub noise: [i32; 2],
    /// What it costs a box to leave the cells that the solution's boxes pass.
    pub off_track: [i32; 2],
    /// The most boxes that stray.
    pub strays: [i32; 2],
    /// The percentage of a queue's positions that may share their holes.
    pub same_holes: [i32; 2],
    pub same_boxes: [i32; 2],
    /// The percentage of the places inside the solution's lines at which they are cut in two.
    pub cuts: [i32; 2],
}

pub(super) const FOR_MOVES: Palate = Palate {
    push: [8, 8],
    slope: [4, 20],
    ageing: [0, 3],
    margin: [100, 400],
    noise: [0, 8],
    off_track: [0, 8],
    strays: [2, 6],
    same_holes: [5, 40],
    same_boxes: [1, 4],
    cuts: [0, 30],
};

pub(super) const FOR_PUSHES: Palate = Palate {
    push: [30, 150],
    slope: [30, 150],
    ageing: [0, 6],
    margin: [400, 1600],
    noise: [0, 40],
    off_track: [0, 40],
    strays: [2, 6],
    same_holes: [5, 40],
    same_boxes: [1, 3],
    cuts: [0, 30],
};

pub(super) fn tune(name: &str, usual: [i32; 2]) -> [i32; 2] {
    static ALL: std::sync::LazyLock<std::collections::HashMap<String, [i32; 2]>> = std::sync::LazyLock::new(|| {
        std::env::var("T")
            .unwrap_or_default()
            .split_whitespace()
            .map(|it| {
                let (k, v) = it.split_once('=').unwrap();
                let (a, b) = v.split_once(':').unwrap_or((v, v));
                (k.to_owned(), [a.parse().unwrap(), b.parse().unwrap()])
            })
            .collect()
    });
    ALL.get(name).copied().unwrap_or(usual)
}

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

pub(super) fn between(random: &mut ChaCha8Rng, [least, most]: [i32; 2]) -> i32 {
    least + (random.next_u32() % (most - least + 1).cast_unsigned()).cast_signed()
}

impl Taste {
    /// A taste for about `width` positions at each anchor of the solution `pushes`.
    pub fn draw<B: Fixed>(
        palate: &Palate,
        width: usize,
        course: &Course<B>,
        pushes: &[Push],
        random: &mut ChaCha8Rng,
    ) -> Self {
        let mut draw = |name, range| between(random, tune(name, range));
        let (push, slope, ageing) =
            (draw("push", palate.push), draw("slope", palate.slope), draw("ageing", palate.ageing));
        let slope = if tune("tie", [0; 2])[0] > 0 { push * slope / 100 } else { slope };
        let (margin, noise, off_track) =
            (draw("margin", palate.margin), draw("noise", palate.noise), draw("off", palate.off_track));
        let strays = draw("strays", palate.strays) as usize;
        let each = (width / strays).max(1);
        let same_holes = (each * draw("holes", palate.same_holes) as usize / 100).clamp(2, u16::MAX.into()) as u16;
        let (same_boxes, cuts) = (draw("boxes", palate.same_boxes) as u16, draw("cuts", palate.cuts).cast_unsigned());

        let shape = &course.rules.shape;
        let mut cells = vec![off_track; shape.bit_count()];
        for cell in pushes.iter().flat_map(|push| [push.from, push.from.step(push.direction)]) {
            cells[shape.bit(cell).index()] = 0;
        }
        shape.floor().bits().for_each(|bit| cells[bit.index()] += between(random, [0, noise]));
        let widths = std::iter::once(ON_COURSE).chain(std::iter::repeat_n(each, strays)).collect();
        let most_gain = slope - push + noise + off_track;
        Self { walk: 8, push, slope, ageing, margin, most_gain, cells, widths, same_holes, same_boxes, cuts }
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
