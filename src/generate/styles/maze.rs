//! The style `maze`. It has loops, since in a perfect maze the player could never get round a box to turn it.

use super::plain::{self, Edits};
use super::rules::Rules;
use crate::generate::random::Random;
use crate::generate::spec::Spec;
use crate::geometry::{Cell, Direction, Plane, Rect};

pub(super) static RULES: Rules =
    plain::rules("maze", |drawing, targets| plain::draw(drawing, targets, draw_floor, Edits::FEW));

fn draw_floor(floor: &mut Plane, spec: &Spec, random: &mut Random) {
    let interior = spec.interior();
    // Junctions lie on odd coordinates, so the maze itself has odd sides.
    let odd = Rect { width: (interior.width - 1) | 1, height: (interior.height - 1) | 1, ..interior };
    let mut maze = floor.blank();
    let mut path =
        vec![Cell::new(1 + 2 * random.below(odd.width.div_ceil(2)), 1 + 2 * random.below(odd.height.div_ceil(2)))];
    maze.set(path[0], true);
    while let Some(&here) = path.last() {
        let leads_on = |way: &Direction| odd.contains(here.step(*way)) && !maze.contains(here.step(*way).step(*way));
        match random.pick(&Direction::ALL.into_iter().filter(leads_on).collect::<Vec<_>>()) {
            Some(way) => {
                maze.set(here.step(way), true);
                maze.set(here.step(way).step(way), true);
                path.push(here.step(way).step(way));
            }
            None => drop(path.pop()),
        }
    }
    let loops = random.between(25, 45);
    for cell in odd.cells() {
        let is_post = cell.x() % 2 == 0 && cell.y() % 2 == 0;
        if !maze.contains(cell) && random.chance(if is_post { 8 } else { loops }) {
            maze.set(cell, true);
        }
    }
    // An even side repeats one column or row.
    let mut repeated = |side: usize| if side.is_multiple_of(2) { random.between(1, side - 1) } else { side };
    let (column, row) = (repeated(interior.width), repeated(interior.height));
    for cell in interior.cells() {
        let source = Cell::new(cell.x() - usize::from(cell.x() > column), cell.y() - usize::from(cell.y() > row));
        floor.set(cell, maze.contains(source));
    }
}
