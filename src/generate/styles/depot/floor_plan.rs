//! A depot's layout: a goal room, and chambers built on from it.

use super::goal_room::{self, GoalRoom, Idea};
use crate::generate::draw::layout::Layout;
use crate::generate::mirror::Mirror;
use crate::generate::random::Random;
use crate::generate::spec::Spec;
use crate::generate::styles::rooms::{annex, is_doorway};
use crate::geometry::{Cell, Direction, Plane, Rect, Symmetry};

/// The longest side that is built on, whatever the size allows.
const LONGEST: usize = 60;

/// The least and the most floor for each box, in tenths of a cell, before what is not needed is walled up.
const FLOOR_A_BOX: (usize, usize) = (75, 90);

/// A floor under construction. The goal room has its back to the left.
struct FloorPlan {
    interior: Rect,
    floor: Plane,
    goal_room: Rect,
    chambers: Vec<Rect>,
    mirror: Option<Mirror>,
}

/// `None` if it came out too small.
pub(super) fn draw(spec: &Spec, idea: Idea, random: &mut Random) -> Option<Layout> {
    // A goal room at a short side leaves the longest ways.
    let lies_across = (spec.width >= spec.height) != random.chance(20);
    let turn = if lies_across {
        [Symmetry::Identity, Symmetry::HalfTurn, Symmetry::MirrorLeftRight, Symmetry::MirrorTopBottom]
    } else {
        [Symmetry::Clockwise, Symmetry::Anticlockwise, Symmetry::Transpose, Symmetry::AntiTranspose]
    }[random.below(4)];
    let (width, height) = turn.size(spec.width.min(LONGEST), spec.height.min(LONGEST));
    let interior = Rect { left: 1, top: 1, width: width - 2, height: height - 2 };

    let GoalRoom { bounds: goal_room, goals, walls } = goal_room::draw(interior, idea, spec, random)?;
    let mirror = spec.mirrored.then(|| Mirror::both(interior)[1]);
    let mut plan = FloorPlan { interior, floor: Plane::new(width, height), goal_room, chambers: Vec::new(), mirror };
    plan.dig(goal_room);
    walls.into_iter().for_each(|cell| plan.set(cell, false));
    let wanted = spec.boxes * random.between(FLOOR_A_BOX.0, FLOOR_A_BOX.1) / 10 + 10;
    plan.build(wanted.min(interior.area() * 2 / 3), 1 + usize::from(idea.has_two_doors), random)?;
    plan.add_doors_and_pillars(random);

    let turned = |cell| turn.cell(cell, width, height);
    let mut layout = Layout::bare(Plane::new(spec.width, spec.height));
    plan.floor.for_each(|cell| layout.floor.set(turned(cell), true));
    layout.goals = goals.into_iter().map(turned).collect();
    let (width, height) = turn.size(width - 2, height - 2);
    layout.mirror = mirror.map(|_| Mirror::both(Rect { width, height, ..interior })[usize::from(lies_across)]);
    layout.reconnected()
}

fn grown(rect: Rect) -> Rect {
    Rect { left: rect.left - 1, top: rect.top - 1, width: rect.width + 2, height: rect.height + 2 }
}

impl FloorPlan {
    fn dig(&mut self, rect: Rect) {
        rect.cells().for_each(|cell| self.set(cell, true));
    }

    fn set(&mut self, cell: Cell, is_floor: bool) {
        self.floor.set(cell, is_floor);
        self.floor.set(self.mirror.map_or(cell, |mirror| mirror.image(cell)), is_floor);
    }

    /// Adds chambers until the floor has about `wanted` cells. The first ones, as many as `doors`, lead into the goal room.
    fn build(&mut self, wanted: usize, doors: usize, random: &mut Random) -> Option<()> {
        for _ in 0..4 * wanted {
            if self.floor.count() >= wanted {
                break;
            }
            // Building on the latest chambers makes long ways.
            let count = self.chambers.len();
            let latest = random.below(count).max(random.below(count));
            let from = if count < doors { self.goal_room } else { self.chambers[latest] };
            let way = Direction::from_index(random.below(4));
            let gap = if count < doors { random.between(1, 3) } else { [0, 1, 1, 1, 1, 2, 2, 3][random.below(8)] };
            self.add_chamber(from, way, gap, random);
        }
        (6 * self.floor.count() >= 5 * wanted).then_some(())
    }

    fn add_chamber(&mut self, from: Rect, way: Direction, gap: usize, random: &mut Random) -> Option<()> {
        // A box cannot be pushed away from a wall, so a door is in no corner of the chamber that it leads out to.
        let doors = match way {
            Direction::Left | Direction::Right => {
                Rect { top: from.top + 1, height: from.height.checked_sub(2)?, ..from }
            }
            Direction::Up | Direction::Down => Rect { left: from.left + 1, width: from.width.checked_sub(2)?, ..from },
        };
        let size = (random.between(3, 5), random.between(3, 5));
        let (chamber, door) =
            annex(Some(doors).filter(|doors| doors.area() > 0)?, way, size, gap, self.interior, random)?;
        let passage: Vec<_> = std::iter::successors(Some(door), |cell| Some(cell.step(way))).take(gap).collect();
        let is_clear = !self.floor.meets(if gap > 0 { grown(chamber) } else { chamber })
            && chamber.area() >= 6
            && !chamber.cells().any(|cell| grown(self.goal_room).contains(cell));
        is_clear.then(|| {
            self.dig(chamber);
            passage.into_iter().for_each(|cell| self.set(cell, true));
            self.chambers.push(chamber);
        })
    }

    /// Second doors let the player get behind a box, and pillars and jutting corners take away spare room.
    fn add_doors_and_pillars(&mut self, random: &mut Random) {
        let spot = |rect: Rect, random: &mut Random| {
            Cell::new(rect.left + random.below(rect.width), rect.top + random.below(rect.height))
        };
        for _ in 0..self.interior.area() / 3 {
            let cell = spot(self.interior, random);
            let is_beside_goals = grown(self.goal_room).contains(cell);
            if is_doorway(&self.floor, cell) && (!is_beside_goals || random.chance(30)) {
                self.set(cell, true);
            }
        }
        for chamber in self.chambers.clone() {
            for _ in 0..random.below(1 + chamber.area() / 4) {
                let cell = spot(chamber, random);
                let is_door = |near: Cell| self.floor.contains(near) && !chamber.contains(near);
                if !Direction::ALL.iter().any(|&way| is_door(cell.step(way))) {
                    self.set(cell, false);
                }
            }
        }
    }
}
