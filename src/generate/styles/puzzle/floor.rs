//! The layout that annealing starts from.

use super::looks::Looks;
use crate::generate::draw::layout::{Layout, random_cell};
use crate::generate::random::Random;
use crate::generate::spec::Spec;
use crate::geometry::{Cell, Direction, Plane, Rect};
use crate::level::fill_nooks;

/// The changes to walls that are tried on a new floor, to bring it near its plan.
pub(super) const SHAPING_EDITS: usize = 60;

/// The sets of goals that are tried for one that makes the wanted figure.
const GOAL_TRIES: usize = 40;

/// A layout with about the wanted looks.
pub(super) fn draw(spec: &Spec, looks: &Looks, random: &mut Random) -> Option<Layout> {
    let mut room = match looks.floor() {
        Some(cells) => shaped(Layout::of_floor(blocks(spec, cells, random)?, spec, random)?, spec, looks, random),
        None => Layout::room(spec, |_, _, _| {}, random)?,
    };
    room.is_grouped |= looks.wants_grouped_goals();
    (0..GOAL_TRIES).filter_map(|_| room.clone().with_goals(spec, random)).find(|layout| looks.allows_goals(layout))
}

/// A cluster of blocks and bars in the middle, with some pillars.
fn blocks(spec: &Spec, cells: usize, random: &mut Random) -> Option<Plane> {
    const BLOCKS: [(usize, usize); 8] = [(2, 2), (2, 2), (2, 3), (3, 2), (1, 3), (3, 1), (3, 3), (3, 3)];
    let (interior, mut floor) = (spec.interior(), Plane::new(spec.width, spec.height));
    let mut around = Cell::new(interior.left + interior.width / 2, interior.top + interior.height / 2);
    for _ in 0..10 * cells {
        if floor.count() >= cells {
            break;
        }
        let (width, height) = random.pick(&BLOCKS)?;
        let left = around.x().saturating_sub(random.below(width)).clamp(1, interior.right() - width);
        let top = around.y().saturating_sub(random.below(height)).clamp(1, interior.bottom() - height);
        floor.fill(Rect { left, top, width, height });
        if (width, height) == (3, 3) && random.chance(70) {
            floor.set(Cell::new(left + 1, top + 1), false);
        }
        around = random_cell(&floor, random)?;
    }
    Some(floor)
}

/// Changes walls, and keeps what brings the floor nearer to its plan. That takes no search.
fn shaped(mut room: Layout, spec: &Spec, looks: &Looks, random: &mut Random) -> Layout {
    let mut miss = looks.floor_miss(&room.floor);
    for _ in 0..SHAPING_EDITS {
        let Some(mut edited) = room.with_walls_changed(3, spec, random) else { continue };
        fill_nooks(&mut edited.floor, |_| false);
        let new = looks.floor_miss(&edited.floor);
        if new < miss + 0.3 * random.fraction() && edited.floor.count() > 2 * spec.boxes + 2 && edited.keeps_its_rules()
        {
            (room, miss) = (edited, new);
        }
    }
    room
}

/// The layout with one goal moved, or all of them by a step, so that they still make the wanted figure.
pub(super) fn with_goals_moved(layout: &Layout, spec: &Spec, looks: &Looks, random: &mut Random) -> Option<Layout> {
    if spec.room.is_none() && random.chance(25) {
        let way = Direction::from_index(random.below(4));
        let goals = layout.goals.iter().map(|goal| goal.step(way)).collect();
        return Some(Layout { goals, ..layout.clone() }).filter(Layout::keeps_its_rules);
    }
    (0..GOAL_TRIES / 4).filter_map(|_| layout.with_a_goal_moved(spec, random)).find(|layout| looks.allows_goals(layout))
}
