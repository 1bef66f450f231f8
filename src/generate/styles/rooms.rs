//! The style `rooms`: chambers, each built onto an earlier one.

use super::plain::{self, Edits};
use super::rules::Rules;
use crate::generate::random::Random;
use crate::generate::spec::Spec;
use crate::geometry::{Cell, Direction, Plane, Rect, each_way};

pub(super) static RULES: Rules =
    plain::rules("rooms", |drawing, targets| plain::draw(drawing, targets, draw_floor, Edits::MANY));

pub(super) fn draw_floor(floor: &mut Plane, spec: &Spec, random: &mut Random) {
    let (interior, boxes) = (spec.interior(), spec.boxes);
    let area = interior.area();
    // With several boxes, tight rooms make deeper levels and smaller searches.
    let share = if boxes == 1 { random.between(48, 62) } else { random.between(30, 38) };
    let wanted = (area * share / 100 + 6).max(5 * boxes).min(area);
    let longest = (2 + area.isqrt() / 4).clamp(4, 12);
    let side = |random: &mut Random| random.between((longest / 3).max(2), longest);

    let (width, height) = (side(random).min(interior.width), side(random).min(interior.height));
    let (left, top) = (random.between(1, interior.right() - width), random.between(1, interior.bottom() - height));
    let mut chambers = vec![Rect { left, top, width, height }];
    floor.fill(chambers[0]);
    let mut carved = width * height;
    for _ in 0..20 + area {
        if carved >= wanted {
            break;
        }
        let (from, way) = (chambers[random.below(chambers.len())], Direction::from_index(random.below(4)));
        let walled = random.chance(if area < 80 { 45 } else { 80 });
        let size = (side(random), side(random));
        let Some((chamber, door)) = annex(from, way, size, usize::from(walled), interior, random) else { continue };
        let Rect { left, top, width, height } = chamber;
        if !floor.meets(if walled {
            Rect { left: left - 1, top: top - 1, width: width + 2, height: height + 2 }
        } else {
            chamber
        }) {
            floor.fill(chamber);
            floor.set(door, true);
            carved += chamber.area() + usize::from(walled);
            chambers.push(chamber);
        }
    }

    let spot = |random: &mut Random| Cell::new(1 + random.below(interior.width), 1 + random.below(interior.height));
    // Second doors make loops, which let the player get behind a box.
    for _ in 0..area / 4 {
        let cell = spot(random);
        if is_doorway(floor, cell) {
            floor.set(cell, true);
        }
    }
    let mut pillars = random.below(2 + area / 20);
    while random.chance(40) {
        pillars += 1;
    }
    (0..pillars).for_each(|_| floor.set(spot(random), false));
}

/// Whether `cell` has floor on two opposite sides, and wall on the others.
pub(super) fn is_doorway(floor: &Plane, cell: Cell) -> bool {
    let [up, right, down, left] = each_way!(|way| floor.contains(cell.step(way)));
    up == down && left == right && up != left
}

/// A chamber of at most `size` that lies `gap` cells from `from`, with the first cell on the way there.
pub(super) fn annex(
    from: Rect,
    way: Direction,
    size: (usize, usize),
    gap: usize,
    interior: Rect,
    random: &mut Random,
) -> Option<(Rect, Cell)> {
    let upright = matches!(way, Direction::Up | Direction::Down);
    let turn = |rect: Rect| {
        if upright { Rect { left: rect.top, top: rect.left, width: rect.height, height: rect.width } } else { rect }
    };
    // From here on the new chamber lies to the left or the right.
    let (from, interior) = (turn(from), turn(interior));
    let (left, right, door_x) = if matches!(way, Direction::Right | Direction::Down) {
        (from.right() + gap, (from.right() + gap + size.0).min(interior.right()), from.right())
    } else {
        let right = from.left.saturating_sub(gap);
        (right.saturating_sub(size.0).max(interior.left), right, from.left - 1)
    };
    let door_y = from.top + random.below(from.height);
    let top = door_y.saturating_sub(random.below(size.1)).max(interior.top);
    let chamber = Rect { left, top, width: right.checked_sub(left)?, height: size.1.min(interior.bottom() - top) };
    let door = if upright { Cell::new(door_y, door_x) } else { Cell::new(door_x, door_y) };
    (chamber.width > gap.min(1) && chamber.height >= interior.height.min(2)).then(|| (turn(chamber), door))
}
