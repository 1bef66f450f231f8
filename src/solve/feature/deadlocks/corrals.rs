//! Corral deadlocks: small searches on the boxes that fence a corral.
//!
//! Take all other boxes off the board, and take a fence box off as soon as it can leave the corral and the fence. A
//! solution of the real position then stays a legal game, with the moves of the missing boxes left out. In that game
//! the boxes that remain end on targets. Also, each target that is empty now is at some time under one of them or
//! free for the player, since some box must get there. If a search of all such games shows that either cannot happen,
//! the position is lost.

use rustc_hash::FxHashSet;

use super::patterns::Pattern;
use crate::analysis::rules::Rules;
use crate::geometry::{Bit, Fixed, cpu, each_way};

/// A search that has seen this many positions gives up.
const MOST_POSITIONS: usize = 30;

/// The memory of harmless fences starts afresh at this many.
const MOST_HARMLESS: usize = 1 << 16;

/// Boxes, and the first cell of the player's region.
type Seen<B> = FxHashSet<(B, u32)>;

/// What a search is asked.
struct Corral<B> {
    fence: B,
    /// A box that gets to one of these cells is taken off.
    outside: B,
    empty_targets: B,
    player: Bit,
}

#[derive(Default)]
pub(super) struct Corrals<B> {
    /// The fences that could not be proved lost.
    harmless: Seen<B>,
    seen: Seen<B>,
    pending: Vec<(B, Bit)>,
    /// The positions searched so far.
    pub steps: u64,
}

impl<B: Fixed> Corrals<B> {
    pub fn bytes(&self) -> usize {
        2 * self.harmless.len() * size_of::<(B, u32)>()
    }

    /// Looks for a lost set of boxes around the corrals that the box on `moved` touches, and makes it as small as it can.
    #[inline(always)]
    pub fn find(&mut self, rules: &Rules<B>, boxes: &B, reach: &B, moved: Bit) -> Option<Pattern<B>> {
        let shape = &rules.shape;
        let shut_off = shape.floor().without(boxes).without(reach);
        let touched = shape.around(&B::single(moved)).and(&shut_off);
        if touched.is_empty() {
            return None;
        }
        let area = touched.flooded(&shut_off, shape);
        let nearest = shape.around(&area).and(boxes);
        // The boxes that touch those may be what holds them in place.
        let fence = nearest.or(&shape.around(&nearest).and(boxes));
        let player = shape.reach(reach, &fence).first();
        if self.harmless.len() > MOST_HARMLESS {
            self.harmless.clear();
        }
        if !self.harmless.insert((fence, player.0)) {
            return None;
        }
        let outside = shape.floor().without(&area.or(&fence));
        let mut corral = Corral { fence, outside, empty_targets: rules.targets.without(boxes), player };
        let mut pattern = self.search(rules, &corral)?;
        for bit in fence.bits() {
            corral.fence = pattern.boxes.without(&B::single(bit));
            pattern = self.search(rules, &corral).unwrap_or(pattern);
        }
        Some(pattern)
    }

    /// The fence as a pattern, if it is proved lost.
    #[inline(never)]
    fn search(&mut self, rules: &Rules<B>, corral: &Corral<B>) -> Option<Pattern<B>> {
        cpu::accelerated_for::<B, _>(
            #[inline(always)]
            || {
                let shape = &rules.shape;
                let exits = each_way!(|direction| shape.shift(&corral.outside, direction.opposite()));
                let (mut untouched, mut can_end) = (corral.empty_targets, false);
                self.seen.clear();
                self.pending.clear();
                self.pending.push((corral.fence, corral.player));
                let mut next = 0;
                while let Some(&(boxes, player)) = self.pending.get(next) {
                    next += 1;
                    self.steps += 1;
                    let (boxes, reach, moves) = rules.thin_out(
                        boxes,
                        player,
                        #[inline(always)]
                        |boxes, _, moves| {
                            boxes.without(&B::union(&each_way!(|out| moves[out.index()].and(&exits[out.index()]))))
                        },
                    );
                    if !self.seen.insert((boxes, reach.first().0)) {
                        continue;
                    }
                    untouched = untouched.without(&reach.or(&boxes));
                    can_end |= boxes.without(&rules.targets).is_empty() && rules.home.without(&reach).is_empty();
                    // Once no corral is left, a proof is too rare to be worth more search.
                    let is_open = shape.floor().without(&boxes) == reach;
                    if can_end && untouched.is_empty() || is_open || self.seen.len() > MOST_POSITIONS {
                        return None;
                    }
                    rules.each_child(
                        &boxes,
                        &moves,
                        #[inline(always)]
                        |child| self.pending.push((child.boxes, child.player)),
                    );
                }
                let reach = shape.reach(&B::single(corral.player), &corral.fence);
                Some(Pattern { boxes: corral.fence, reach, empty: can_end.then(|| untouched.first()) })
            },
        )
    }
}
