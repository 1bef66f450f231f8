//! The solvable starts of a layout, by their depth: the pulls that lead to them from the solved position.

use super::beam;
use super::layout::{Layout, Start};
use crate::analysis::reverse::{OneBoxReverse, Reverse, State};
use crate::generate::random::Random;
use crate::geometry::{Bitboard, Family, PerWidth, Width, with_width};

/// A state of the beam search is charged as this many states of the breadth-first search.
const BEAM_EFFORT: u64 = 20;

struct Searches;

impl Family for Searches {
    type Of<B: Bitboard> = Reverse<B>;
}

/// What a reverse search found.
#[derive(Clone, Copy)]
pub(crate) struct Depths {
    /// The greatest depth with a start that may be used, or 0.
    pub deepest: usize,
    /// Whether the search ran out of steps with depths still to come.
    pub cut_short: bool,
    pub steps: u64,
}

#[derive(Default)]
pub(crate) struct Starts {
    /// The most boxes that may start on goals.
    pub most_on_goals: usize,
    one_box: OneBoxReverse,
    boxes: PerWidth<Searches>,
    /// Which of `boxes` holds the starts; `None` for one box.
    width: Option<Width>,
    /// The steps that one of their states counts for. Larger floors take longer to flood.
    weight: u64,
}

impl Starts {
    /// Pulls breadth-first to the depth `deepest`, or until about `most_steps` are spent on several boxes.
    ///
    /// A start's depth is then exactly its fewest pushes.
    pub fn search(&mut self, layout: &Layout, deepest: usize, most_steps: u64) -> Depths {
        if let [goal] = layout.goals[..] {
            self.width = None;
            self.one_box.search(&layout.floor, goal, deepest);
            let layers = &self.one_box.layers;
            return Depths { deepest: layers.depth(), cut_short: false, steps: layers.states().len() as u64 };
        }
        let bounds = layout.floor.bounds();
        self.weight = match bounds.area() as u64 {
            area @ ..=512 => area.div_ceil(64),
            area => 60 + area / 50,
        };
        let most_states = (most_steps / self.weight) as usize;
        with_width!(*self.width.insert(Width::for_floor(bounds)), self.boxes, |reverse| {
            let is_whole = reverse.search(&layout.floor, bounds, &layout.goals, deepest, most_states);
            Depths { cut_short: !is_whole, ..depths(reverse, self.most_on_goals, self.weight) }
        })
    }

    /// Replaces the starts of a search that was cut short by those of a beam.
    pub fn search_by_beam(&mut self, deepest: usize, random: &mut Random) -> Depths {
        with_width!(self.width.expect("only several boxes are cut short"), self.boxes, |reverse| {
            beam::pull(reverse, deepest, random);
            depths(reverse, self.most_on_goals, self.weight * BEAM_EFFORT)
        })
    }

    /// A random start of this depth, of those with the fewest boxes on goals.
    pub fn pick(&mut self, depth: usize, random: &mut Random) -> Option<Start> {
        let Some(width) = self.width else {
            let (cell, sides) = random.pick(self.one_box.layers.at(depth))?;
            return Some(Start { boxes: vec![cell], player: cell.step(sides.iter().next()?) });
        };
        with_width!(width, self.boxes, |reverse| pick(reverse, self.most_on_goals, depth, random))
    }
}

/// The player never starts on a goal.
fn is_usable<B: Bitboard>(state: &State<B>, goals: &B, most_on_goals: usize) -> bool {
    state.boxes.and(goals).count() <= most_on_goals && !state.region.without(goals).is_empty()
}

fn depths<B: Bitboard>(reverse: &Reverse<B>, most_on_goals: usize, weight: u64) -> Depths {
    let deepest = reverse.layers.deepest(|state| is_usable(state, &reverse.goals, most_on_goals));
    Depths { deepest: deepest.unwrap_or(0), cut_short: false, steps: reverse.layers.states().len() as u64 * weight }
}

fn pick<B: Bitboard>(reverse: &Reverse<B>, most_on_goals: usize, depth: usize, random: &mut Random) -> Option<Start> {
    let Reverse { shape, goals, layers, .. } = reverse;
    let usable = || layers.at(depth).iter().filter(|state| is_usable(state, goals, most_on_goals));
    let on_goals = |state: &State<B>| state.boxes.and(goals).count();
    let fewest = usable().map(on_goals).min()?;
    let best = || usable().filter(|state| on_goals(state) == fewest);
    let state = best().nth(random.below(best().count()))?;
    let boxes = state.boxes.bits().map(|bit| shape.cell(bit)).collect();
    Some(Start { boxes, player: shape.cell(state.region.first()) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Plane, Rect};

    /// Edits can wall off all other floor.
    #[test]
    fn a_floor_that_is_all_goals_has_no_starts() {
        for width in 1..=3 {
            let (mut floor, row) = (Plane::new(5, 3), Rect { left: 1, top: 1, width, height: 1 });
            floor.fill(row);
            let layout = Layout { goals: row.cells().collect(), ..Layout::bare(floor) };
            assert_eq!(Starts { most_on_goals: usize::MAX, ..Starts::default() }.search(&layout, 9, 1000).deepest, 0);
        }
    }
}
