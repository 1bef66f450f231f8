//! A room with its goals, before boxes and player are placed.

use super::goals;
use super::mirror::Mirror;
use super::options::GenerateOptions;
use super::random::Random;
use crate::geometry::{Cell, Direction, Plane, Rect};
use crate::level::tile::{BOX, GOAL, PLAYER, WALL};
use crate::level::{Draft, Level};

/// The floor is all one region, and holds the goals.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Layout {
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
pub(super) struct Start {
    pub boxes: Vec<Cell>,
    pub player: Cell,
}

fn random_cell(cells: &Plane, random: &mut Random) -> Option<Cell> {
    cells.nth(random.below(cells.count()))
}

impl Layout {
    /// A floor with no goals yet.
    pub fn bare(floor: Plane) -> Self {
        Self { floor, goals: Vec::new(), is_grouped: false, mirror: None }
    }

    /// The user's room, or a new one in the options' style, unless it came out too small.
    pub fn new(options: &GenerateOptions, random: &mut Random) -> Option<Self> {
        Self::room(options, random)?.with_goals(options, random)
    }

    /// [`Self::new`] with only those goals that the user has drawn.
    pub fn room(options: &GenerateOptions, random: &mut Random) -> Option<Self> {
        let is_grouped = options.grouped_goals;
        if let Some(room) = &options.room {
            return Some(Self { goals: room.goals.clone(), is_grouped, ..Self::bare(room.floor.clone()) });
        }
        let mut drawn = options.style.draw(options, random);
        let mirror = options.mirrored.then(|| Mirror::random(options.interior(), random));
        if let Some(mirror) = mirror {
            drawn = mirror.folded(&drawn);
        }
        let floor = drawn.region(random_cell(&drawn, random)?);
        let count = floor.count();
        // In a strip, walls always cut the floor into short pieces.
        let is_strip = options.width.min(options.height) <= 5;
        if 2 * count < drawn.count() && !is_strip || count <= 2 * options.boxes {
            return None;
        }
        Some(Self { is_grouped, mirror, ..Self::bare(floor) }).filter(Self::is_lawful)
    }

    /// Adds goals until there is one for each box.
    pub fn with_goals(mut self, options: &GenerateOptions, random: &mut Random) -> Option<Self> {
        while self.goals.len() < options.boxes {
            self.goals.push(goals::free_cell(&self.floor, &self.goals, self.is_grouped, random)?);
        }
        Some(self)
    }

    /// Whether a box could be pushed onto each goal.
    pub fn can_be_filled(&self) -> bool {
        self.goals.iter().all(|&goal| goals::can_be_filled(&self.floor, goal))
    }

    /// Whether it keeps to its own rules.
    pub fn is_lawful(&self) -> bool {
        self.goals.iter().all(|&goal| self.floor.contains(goal))
            && (!self.is_grouped || goals::are_grouped(&self.goals))
            && self.mirror.is_none_or(|mirror| mirror.holds(&self.floor))
    }

    /// The layout with one goal moved or a wall or two changed, unless that breaks it.
    pub fn edited(&self, options: &GenerateOptions, random: &mut Random) -> Option<Self> {
        if options.room.is_some() || random.chance(20) {
            return self.with_a_goal_moved(options, random);
        }
        self.with_walls_changed(2, options, random)
    }

    /// Turns up to `most` cells in a chain from floor to wall or back.
    pub fn with_walls_changed(&self, most: usize, options: &GenerateOptions, random: &mut Random) -> Option<Self> {
        let (mut layout, mut cell) = (self.clone(), random_cell(&self.floor, random)?);
        for _ in 0..random.between(1, most) {
            cell = cell.step(Direction::from_index(random.below(4)));
            if !options.interior().contains(cell) || layout.goals.contains(&cell) {
                return None;
            }
            layout.set_floor(cell, !layout.floor.contains(cell));
        }
        layout.reconnected().filter(|layout| layout.floor != self.floor)
    }

    /// `None` if the user has drawn all the goals.
    pub fn with_a_goal_moved(&self, options: &GenerateOptions, random: &mut Random) -> Option<Self> {
        let drawn = options.room.as_ref().map_or(0, |room| room.goals.len());
        let goal = drawn + random.below(self.goals.len() - drawn);
        let beside = self.goals.get(goal)?.step(Direction::from_index(random.below(4)));
        let near = random.chance(50) && self.floor.contains(beside) && !self.goals.contains(&beside);
        let mut layout = self.clone();
        layout.goals[goal] =
            if near { beside } else { goals::free_cell(&self.floor, &self.goals, self.is_grouped, random)? };
        Some(layout).filter(Self::is_lawful)
    }

    /// Changes `cell` and its image.
    fn set_floor(&mut self, cell: Cell, is_floor: bool) {
        self.floor.set(cell, is_floor);
        self.floor.set(self.mirror.map_or(cell, |mirror| mirror.image(cell)), is_floor);
    }

    /// Drops the floor that new walls have cut off, unless that breaks the layout.
    pub fn reconnected(mut self) -> Option<Self> {
        self.floor = self.floor.region(Some(self.goals[0]).filter(|&goal| self.floor.contains(goal))?);
        Some(self).filter(Self::is_lawful)
    }

    /// Walls up the floor that is not `used`, as far as the room may change.
    pub fn narrowed(&self, used: &Plane, options: &GenerateOptions) -> Self {
        let (used, mut narrow) = (self.with_images(used), self.clone());
        self.floor.for_each(|cell| narrow.floor.set(cell, used.contains(cell)));
        narrow.reconnected().filter(|_| options.room.is_none()).unwrap_or_else(|| self.clone())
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

    /// The level that the options ask for, with the pieces where `start` has them.
    pub fn level(&self, start: &Start, options: &GenerateOptions) -> Level {
        if options.is_trimmed() {
            let level = self.untrimmed(start, options);
            return level.tidied_sparing(&self.with_images(&level.traffic([])));
        }
        let mut draft = self.draft(start, options);
        if let Some(room) = &options.room {
            let whole = Rect { left: 0, top: 0, width: options.width, height: options.height };
            let outside = whole.cells().filter(|&cell| !room.walls.contains(cell) && !room.floor.contains(cell));
            outside.for_each(|cell| draft[cell] = 0);
        }
        checked(draft)
    }

    /// A level in which every cell is where the layout has it.
    pub fn untrimmed(&self, start: &Start, options: &GenerateOptions) -> Level {
        checked(self.draft(start, options))
    }

    fn draft(&self, start: &Start, options: &GenerateOptions) -> Draft {
        let mut draft = Draft::filled(options.width, options.height, WALL).expect("the size has been checked");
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
