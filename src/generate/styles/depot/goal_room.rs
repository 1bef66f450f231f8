//! The room that holds a depot's goals.

use crate::generate::draw::goals::are_grouped;
use crate::generate::random::Random;
use crate::generate::spec::Spec;
use crate::geometry::{Cell, Rect};

/// What sets one goal room apart. Walls among the goals, and a second way in, make the order of packing matter.
#[derive(Clone, Copy, Default)]
pub(super) struct Idea {
    walls: Walls,
    /// Whether it lies among the chambers, and not at the depot's side.
    pub is_central: bool,
    /// Whether two chambers lead into it.
    pub has_two_doors: bool,
}

#[derive(Clone, Copy, Default)]
enum Walls {
    #[default]
    None,
    /// Single walls stand among the goals.
    Pillars,
    /// A corner is walled off, so that the goals go round a bend.
    Bend,
    /// A wall juts in from the back, and parts the goals into two bays.
    Spur,
}

impl Idea {
    pub fn random(random: &mut Random) -> Self {
        use Walls::*;
        let walls = [None, None, Pillars, Pillars, Pillars, Bend, Bend, Spur, Spur][random.below(9)];
        let is_central = random.chance(25);
        Self { walls, is_central, has_two_doors: is_central || random.chance(30) }
    }
}

pub(super) struct GoalRoom {
    pub bounds: Rect,
    pub goals: Vec<Cell>,
    pub walls: Vec<Cell>,
}

/// The goals fill columns from the back wall, which is at the left. A lane in front of them lets boxes turn.
pub(super) fn draw(interior: Rect, idea: Idea, spec: &Spec, random: &mut Random) -> Option<GoalRoom> {
    let side = spec.boxes.isqrt();
    let mut rows = random.between((side - 1).max(3), side + side / 2 + 1).min(interior.height);
    let (above, below) = (usize::from(random.chance(20)), usize::from(random.chance(20)));
    let below = if spec.mirrored { above } else { below };
    rows += usize::from(spec.mirrored && rows % 2 != interior.height % 2);

    let mut walls = walls(idea.walls, spec.boxes.div_ceil(rows), rows, random);
    if spec.mirrored {
        walls.extend(walls.clone().iter().map(|wall| Cell::new(wall.x(), rows - 1 - wall.y())));
    }
    let from_top = random.chance(50);
    let by_columns = (0..).flat_map(|x| (0..rows).map(move |y| Cell::new(x, if from_top { y } else { rows - 1 - y })));
    let goals: Vec<_> = by_columns.filter(|cell| !walls.contains(cell)).take(spec.boxes).collect();

    let behind = usize::from(idea.is_central && random.chance(50));
    let width = behind + goals.last()?.x() + 1 + if random.chance(70) { 2 } else { 1 };
    let height = above + rows + below;
    let (spare_rows, spare_columns) = (interior.height.checked_sub(height)?, interior.width.checked_sub(width + 5)?);
    let top = 1 + match random.below(3) {
        _ if spec.mirrored => spare_rows / 2,
        0 if !idea.is_central => 0,
        1 if !idea.is_central => spare_rows,
        _ => random.between(0, spare_rows),
    };
    let left = 1 + if idea.is_central {
        random.between(spare_columns.min(4), spare_columns / 2 + 2).min(spare_columns)
    } else {
        0
    };
    let placed = |cells: Vec<Cell>| {
        cells.iter().map(|cell| Cell::new(left + behind + cell.x(), top + above + cell.y())).collect()
    };
    are_grouped(&goals).then(|| GoalRoom {
        bounds: Rect { left, top, width, height },
        goals: placed(goals),
        walls: placed(walls),
    })
}

/// The walls within a block of goals whose top left corner is at the origin.
fn walls(kind: Walls, columns: usize, rows: usize, random: &mut Random) -> Vec<Cell> {
    match kind {
        Walls::None => Vec::new(),
        Walls::Pillars => {
            let count = random.between(1, 1 + columns * rows / 12);
            (0..count).map(|_| Cell::new(random.between(1, columns - 1), random.below(rows))).collect()
        }
        Walls::Bend => {
            let (width, height) = (random.between(1, columns / 2 + 1), random.between(1, rows / 2));
            let left = if random.chance(50) { 0 } else { (columns + 1).saturating_sub(width) };
            Rect { left, top: if random.chance(50) { 0 } else { rows - height }, width, height }.cells().collect()
        }
        Walls::Spur => {
            let width = random.between(1, columns - 1);
            Rect { left: 0, top: random.between(1, rows - 2), width, height: 1 }.cells().collect()
        }
    }
}
