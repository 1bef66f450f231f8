//! A room with its goals, before boxes and player are placed.

use super::goals;
use crate::generate::mirror::Mirror;
use crate::generate::random::Random;
use crate::generate::spec::Spec;
use crate::geometry::{Cell, Direction, Plane, Rect};
use crate::level::tile::{BOX, GOAL, PLAYER, WALL};
use crate::level::{Draft, Level};

/// Draws floor inside the outer wall of a blank plane.
pub(crate) type DrawFloor = fn(&mut Plane, &Spec, &mut Random);

/// The floor is all one region, and holds the goals.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    pub floor: Plane,
    /// Those that are drawn in the user's room come first.
    pub goals: Vec<Cell>,
    /// Whether the goals must touch one another.
    pub is_grouped: bool,
    /// The axis about which the floor must mirror.
    pub mirror: Option<Mirror>,
}

/// Boxes, and one cell of the player's region.
#[derive(Clone)]
pub(crate) struct Start {
    pub boxes: Vec<Cell>,
    pub player: Cell,
}

pub(crate) fn random_cell(cells: &Plane, random: &mut Random) -> Option<Cell> {
    cells.nth(random.below(cells.count()))
}

impl Layout {
    /// A floor with no goals yet.
    pub fn bare(floor: Plane) -> Self {
        Self { floor, goals: Vec::new(), is_grouped: false, mirror: None }
    }

    /// The user's room with the goals that are drawn in it, or a new floor with none, unless that came out too small.
    pub fn room(spec: &Spec, draw_floor: DrawFloor, random: &mut Random) -> Option<Self> {
        if let Some(room) = spec.room {
            return Some(Self {
                goals: room.goals.clone(),
                is_grouped: spec.grouped_goals,
                ..Self::bare(room.floor.clone())
            });
        }
        let mut drawn = Plane::new(spec.width, spec.height);
        draw_floor(&mut drawn, spec, random);
        Self::of_floor(drawn, spec, random)
    }

    /// One region of the `drawn` floor, mirrored if it must be, unless that is too small.
    pub fn of_floor(mut drawn: Plane, spec: &Spec, random: &mut Random) -> Option<Self> {
        let mirror = spec.mirrored.then(|| Mirror::random(spec.interior(), random));
        if let Some(mirror) = mirror {
            drawn = mirror.folded(&drawn);
        }
        let floor = drawn.region(random_cell(&drawn, random)?);
        let count = floor.count();
        // In a strip, walls always cut the floor into short pieces.
        let is_strip = spec.width.min(spec.height) <= 5;
        if 2 * count < drawn.count() && !is_strip || count <= 2 * spec.boxes {
            return None;
        }
        Some(Self { is_grouped: spec.grouped_goals, mirror, ..Self::bare(floor) }).filter(Self::keeps_its_rules)
    }

    /// Adds goals until there is one for each box.
    pub fn with_goals(mut self, spec: &Spec, random: &mut Random) -> Option<Self> {
        while self.goals.len() < spec.boxes {
            self.goals.push(goals::free_cell(&self.floor, &self.goals, self.is_grouped, random)?);
        }
        Some(self)
    }

    /// Whether a box could be pushed onto each goal.
    pub fn can_be_filled(&self) -> bool {
        self.goals.iter().all(|&goal| goals::can_be_filled(&self.floor, goal))
    }

    /// Whether the goals are on the floor, and are grouped and mirrored as they must be.
    pub fn keeps_its_rules(&self) -> bool {
        self.goals.iter().all(|&goal| self.floor.contains(goal))
            && (!self.is_grouped || goals::are_grouped(&self.goals))
            && self.mirror.is_none_or(|mirror| mirror.holds(&self.floor))
    }

    /// The layout with one goal moved or a wall or two changed, unless that breaks it.
    pub fn edited(&self, spec: &Spec, random: &mut Random) -> Option<Self> {
        if spec.room.is_some() || random.chance(20) {
            return self.with_a_goal_moved(spec, random);
        }
        self.with_walls_changed(2, spec, random)
    }

    /// Turns up to `most` cells in a chain from floor to wall or back.
    pub fn with_walls_changed(&self, most: usize, spec: &Spec, random: &mut Random) -> Option<Self> {
        let (mut layout, mut cell) = (self.clone(), random_cell(&self.floor, random)?);
        for _ in 0..random.between(1, most) {
            cell = cell.step(Direction::from_index(random.below(4)));
            if !spec.interior().contains(cell) || layout.goals.contains(&cell) {
                return None;
            }
            layout.set_floor(cell, !layout.floor.contains(cell));
        }
        layout.reconnected().filter(|layout| layout.floor != self.floor)
    }

    /// `None` if the user has drawn all the goals.
    pub fn with_a_goal_moved(&self, spec: &Spec, random: &mut Random) -> Option<Self> {
        let drawn = spec.room.map_or(0, |room| room.goals.len());
        let goal = drawn + random.below(self.goals.len() - drawn);
        let beside = self.goals.get(goal)?.step(Direction::from_index(random.below(4)));
        let near = random.chance(50) && self.floor.contains(beside) && !self.goals.contains(&beside);
        let mut layout = self.clone();
        layout.goals[goal] =
            if near { beside } else { goals::free_cell(&self.floor, &self.goals, self.is_grouped, random)? };
        Some(layout).filter(Self::keeps_its_rules)
    }

    /// Changes `cell` and its image.
    pub fn set_floor(&mut self, cell: Cell, is_floor: bool) {
        self.floor.set(cell, is_floor);
        self.floor.set(self.mirror.map_or(cell, |mirror| mirror.image(cell)), is_floor);
    }

    /// Drops the floor that new walls have cut off, unless that breaks the layout.
    pub fn reconnected(mut self) -> Option<Self> {
        let kept = self.goals.first().copied().or_else(|| self.floor.nth(self.floor.count() / 2));
        self.floor = self.floor.region(kept.filter(|&cell| self.floor.contains(cell))?);
        Some(self).filter(Self::keeps_its_rules)
    }

    /// Walls up the floor that is not `used`, as far as the room may change.
    pub fn narrowed(&self, used: &Plane, spec: &Spec) -> Self {
        let (used, mut narrow) = (self.with_images(used), self.clone());
        self.floor.for_each(|cell| narrow.floor.set(cell, used.contains(cell)));
        narrow.reconnected().filter(|_| spec.room.is_none()).unwrap_or_else(|| self.clone())
    }

    fn with_images(&self, cells: &Plane) -> Plane {
        self.mirror.map_or_else(|| cells.clone(), |mirror| mirror.doubled(cells))
    }

    /// `start` with the player anywhere in its region but on a goal, if there is such a cell.
    pub fn with_player_placed(&self, mut start: Start, random: &mut Random) -> Option<Start> {
        let mut open = self.floor.clone();
        start.boxes.iter().for_each(|&cell| open.set(cell, false));
        let mut region = open.region(start.player);
        self.goals.iter().for_each(|&goal| region.set(goal, false));
        start.player = random_cell(&region, random)?;
        Some(start)
    }

    /// The finished level, with the pieces where `start` has them.
    pub fn level(&self, start: &Start, spec: &Spec) -> Level {
        if spec.is_trimmed {
            let level = self.untrimmed(start, spec);
            return level.tidied_sparing(&self.with_images(&level.traffic([])));
        }
        let mut draft = self.draft(start, spec);
        if let Some(room) = spec.room {
            let whole = Rect { left: 0, top: 0, width: spec.width, height: spec.height };
            let outside = whole.cells().filter(|&cell| !room.walls.contains(cell) && !room.floor.contains(cell));
            outside.for_each(|cell| draft[cell] = 0);
        }
        checked(draft)
    }

    /// A level in which every cell is where the layout has it.
    pub fn untrimmed(&self, start: &Start, spec: &Spec) -> Level {
        checked(self.draft(start, spec))
    }

    fn draft(&self, start: &Start, spec: &Spec) -> Draft {
        let mut draft = Draft::filled(spec.width, spec.height, WALL).expect("the size has been checked");
        self.floor.for_each(|cell| draft[cell] = 0);
        for (cells, flag) in [(self.goals.as_slice(), GOAL), (&start.boxes, BOX), (&[start.player], PLAYER)] {
            cells.iter().for_each(|&cell| draft[cell] |= flag);
        }
        draft
    }
}

fn checked(draft: Draft) -> Level {
    draft.check().expect("a layout is walled in, with a box for each goal")
}
