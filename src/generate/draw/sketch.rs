//! A level under construction, and the edits that change it an orbit of cells at a time.
//!
//! An edit may make the level unsolvable. Whoever makes it must find out.

use super::goals;
use super::layout::{Layout, Start, random_cell};
use crate::analysis::walk::{Push, Walker};
use crate::generate::orbits::{Orbit, Orbits};
use crate::generate::random::Random;
use crate::generate::spec::Spec;
use crate::geometry::{Cell, Direction, Plane};
use crate::level::{Level, Solution, fill_nooks};
use crate::verify::verify_letters;

/// The cells that are tried for one piece.
const TRIES: usize = 30;

#[derive(Clone)]
pub(crate) struct Sketch {
    pub layout: Layout,
    pub start: Start,
}

impl Sketch {
    /// The finished level, with all of the sketch's floor.
    pub fn level(&self, spec: &Spec) -> Level {
        if spec.is_trimmed {
            return self.layout.untrimmed(&self.start, spec).tidied_sparing(&self.layout.floor);
        }
        self.layout.level(&self.start, spec)
    }

    pub fn boxes_on_goals(&self) -> usize {
        self.start.boxes.iter().filter(|cell| self.layout.goals.contains(cell)).count()
    }

    /// The floor that holds no box.
    pub fn free_floor(&self) -> Plane {
        let mut free = self.layout.floor.clone();
        self.start.boxes.iter().for_each(|&cell| free.set(cell, false));
        free
    }

    /// The solution that `pushes` make, if the sketch still allows them. `level` is the sketch's.
    pub fn replayed(&self, level: &Level, pushes: &[Push], spec: &Spec) -> Option<Solution> {
        let mut free = self.free_floor();
        for &Push { from, direction } in pushes {
            let is_box = self.layout.floor.contains(from) && !free.contains(from);
            if !is_box || !free.contains(from.step(direction)) || !free.contains(from.step(direction.opposite())) {
                return None;
            }
            free.set(from, true);
            free.set(from.step(direction), false);
        }
        let letters = Walker::default().moves_for(&self.layout.untrimmed(&self.start, spec), pushes)?;
        verify_letters(level, letters).ok()
    }

    fn holds_piece(&self, cell: Cell) -> bool {
        cell == self.start.player || self.start.boxes.contains(&cell) || self.layout.goals.contains(&cell)
    }

    /// Turns a cell beside the floor, and its images, from floor to wall or back.
    pub fn with_a_wall_changed(&self, orbits: &Orbits, spec: &Spec, random: &mut Random) -> Option<Self> {
        let cell = beside(random_cell(&self.layout.floor, random)?, random);
        if spec.room.is_some() || !orbits.frame.contains(cell) {
            return None;
        }
        let mut edited = self.clone();
        orbits.of(cell).into_iter().for_each(|image| edited.layout.set_floor(image, !self.layout.floor.contains(cell)));
        edited.without_nooks(orbits).filter(|edited| edited.layout.floor != self.layout.floor)
    }

    /// Walls up the dead ends and the floor that is cut off, unless that would bury a piece or break the symmetry.
    pub fn without_nooks(mut self, orbits: &Orbits) -> Option<Self> {
        let (mut floor, mirror) = (self.layout.floor.clone(), self.layout.mirror);
        fill_nooks(&mut floor, |cell| {
            let mirrored = mirror.map(|mirror| mirror.image(cell));
            orbits.of(cell).into_iter().chain(mirrored).any(|image| self.holds_piece(image))
        });
        self.layout.floor = floor;
        self.layout = self.layout.reconnected()?;
        let Self { layout: Layout { floor, .. }, start } = &self;
        let is_whole = floor.contains(start.player) && start.boxes.iter().all(|&cell| floor.contains(cell));
        (is_whole && self.layout.can_be_filled()).then_some(self)
    }

    /// Moves a box and its images, mostly by a step.
    pub fn with_a_box_moved(&self, orbits: &Orbits, random: &mut Random) -> Option<Self> {
        let old = orbits.of(random.pick(&self.start.boxes)?);
        let new = self.place_for_boxes(orbits, old.len(), Some(old[0]).filter(|_| random.chance(65)), random)?;
        let mut edited = self.clone();
        replace(&mut edited.start.boxes, &old, new);
        Some(edited)
    }

    /// Moves a goal and its images, unless the user has drawn them.
    pub fn with_a_goal_moved(&self, orbits: &Orbits, spec: &Spec, random: &mut Random) -> Option<Self> {
        let drawn = spec.room.map_or(0, |room| room.goals.len());
        let old = orbits.of(random.pick(&self.layout.goals[drawn..])?);
        let near = random.pick(&self.layout.goals).filter(|_| random.chance(65));
        let new = self.place_for_goals(orbits, old.len(), near, random)?;
        let mut edited = self.clone();
        replace(&mut edited.layout.goals, &old, new);
        Some(edited).filter(|edited| edited.layout.keeps_its_rules())
    }

    pub fn with_the_player_moved(&self, random: &mut Random) -> Option<Self> {
        let player = random_cell(&self.free_floor(), random).filter(|cell| !self.layout.goals.contains(cell))?;
        Some(Self { start: Start { player, ..self.start.clone() }, ..self.clone() })
    }

    /// Walks and makes this many pulls. Gives the pushes that undo them too, so a solution is never lost.
    pub fn pulled(&self, pulls: usize, random: &mut Random) -> Option<(Self, Vec<Push>)> {
        let (mut edited, mut pushes) = (self.clone(), Vec::new());
        for _ in 0..pulls {
            let region = edited.free_floor().region(edited.start.player);
            let all =
                edited.start.boxes.iter().enumerate().flat_map(|(at, &from)| Direction::ALL.map(|way| (at, from, way)));
            let possible: Vec<_> = all
                .filter(|&(_, from, way)| region.contains(from.step(way)) && region.contains(from.step(way).step(way)))
                .collect();
            let Some((at, from, way)) = random.pick(&possible) else { break };
            (edited.start.boxes[at], edited.start.player) = (from.step(way), from.step(way).step(way));
            pushes.insert(0, Push { from: from.step(way), direction: way.opposite() });
        }
        edited.start = edited.layout.with_player_placed(edited.start.clone(), random)?;
        Some((edited, pushes)).filter(|it| !it.1.is_empty())
    }

    /// An orbit of `size` cells without a box, from which a box can be pushed. It touches `near`, if that is given.
    pub fn place_for_boxes(
        &self,
        orbits: &Orbits,
        size: usize,
        near: Option<Cell>,
        random: &mut Random,
    ) -> Option<Orbit> {
        let floor = &self.layout.floor;
        let can_move = |cell: Cell| {
            Direction::ALL
                .iter()
                .any(|&way| floor.contains(cell.step(way)) && floor.contains(cell.step(way.opposite())))
        };
        self.place(orbits, size, near, random, &|cell| !self.start.boxes.contains(&cell) && can_move(cell))
    }

    /// An orbit of `size` cells without a goal, onto which a box can be pushed. It touches `near`, if that is given.
    pub fn place_for_goals(
        &self,
        orbits: &Orbits,
        size: usize,
        near: Option<Cell>,
        random: &mut Random,
    ) -> Option<Orbit> {
        let Layout { floor, goals, .. } = &self.layout;
        self.place(orbits, size, near, random, &|cell| !goals.contains(&cell) && goals::can_be_filled(floor, cell))
    }

    fn place(
        &self,
        orbits: &Orbits,
        size: usize,
        near: Option<Cell>,
        random: &mut Random,
        is_fit: &dyn Fn(Cell) -> bool,
    ) -> Option<Orbit> {
        let floor = &self.layout.floor;
        (0..TRIES).find_map(|_| {
            let cell = match near {
                Some(near) if self.layout.is_grouped => beside(near, random),
                Some(near) => Cell::new(near.x() + random.below(3) - 1, near.y() + random.below(3) - 1),
                None => random_cell(floor, random)?,
            };
            let orbit = (floor.contains(cell) && is_fit(cell)).then(|| orbits.of(cell))?;
            (orbit.len() == size && !orbit.contains(&self.start.player)).then_some(orbit)
        })
    }
}

fn beside(cell: Cell, random: &mut Random) -> Cell {
    cell.step(Direction::from_index(random.below(4)))
}

fn replace(cells: &mut Vec<Cell>, old: &Orbit, new: Orbit) {
    cells.retain(|cell| !old.contains(cell));
    cells.extend(new);
}
