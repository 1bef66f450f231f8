//! A symmetric floor, and the group of its symmetries.

use crate::generate::draw::layout::{Layout, random_cell};
use crate::generate::draw::target::Target;
use crate::generate::orbits::Orbits;
use crate::generate::random::Random;
use crate::generate::spec::Spec;
use crate::geometry::Symmetry::{self, *};
use crate::geometry::{Cell, Plane, Rect};

/// The groups without their identities, each as often as it is to be picked.
const GROUPS: [&[Symmetry]; 10] = [
    &[MirrorLeftRight],
    &[MirrorLeftRight],
    &[HalfTurn],
    &[HalfTurn],
    BOTH_MIRRORS,
    BOTH_MIRRORS,
    TURNS,
    TURNS,
    DIAGONALS,
    ALL,
];
const BOTH_MIRRORS: &[Symmetry] = &[MirrorLeftRight, MirrorTopBottom, HalfTurn];
const TURNS: &[Symmetry] = &[Clockwise, HalfTurn, Anticlockwise];
const DIAGONALS: &[Symmetry] = &[Transpose, AntiTranspose, HalfTurn];
const ALL: &[Symmetry] = Symmetry::ALL.split_at(1).1;

/// The least and the most floor for each box, in tenths of a cell. Hand-made patterns have about 45.
const FLOOR_A_BOX: (usize, usize) = (34, 44);

/// The least and the most of its frame that a floor fills, in percent.
const FILL: (usize, usize) = (58, 78);

/// The longest side that is built on, whatever the size allows.
const LONGEST: usize = 58;

/// The user's room, or a new floor with no goals unless that came out in pieces.
pub(super) fn draw(spec: &Spec, floor_band: Option<Target>, random: &mut Random) -> Option<(Layout, Orbits)> {
    let bare = |floor| Layout { is_grouped: spec.grouped_goals, ..Layout::bare(floor) };
    if let Some(room) = spec.room {
        let layout = Layout { goals: room.goals.clone(), ..bare(room.floor.clone()) };
        return Some((layout, Orbits::of_room(&room.floor, &room.goals)));
    }
    let usual = spec.boxes * random.between(FLOOR_A_BOX.0, FLOOR_A_BOX.1) / 10 + 8;
    let wanted = floor_band.map_or(usual, |band| band.nearest(usual as f64) as usize);
    let orbits = group_in_a_frame(spec, wanted, random)?;
    let floor = carve(&orbits, wanted.min(orbits.frame.area() * 9 / 10), spec, random)?;
    (floor.region(floor.nth(0)?) == floor).then(|| (bare(floor), orbits))
}

fn group_in_a_frame(spec: &Spec, floor: usize, random: &mut Random) -> Option<Orbits> {
    let symmetries = random.pick(&GROUPS).filter(|group| !spec.mirrored || group.contains(&MirrorLeftRight))?;
    let (interior, area) = (spec.interior(), floor * 100 / random.between(FILL.0, FILL.1));
    let is_square = symmetries.contains(&Clockwise) || symmetries.contains(&Transpose);
    // An odd side has an axis of cells, which small orbits need.
    let odd = usize::from(!spec.boxes.is_multiple_of(symmetries.len() + 1) || random.chance(70));
    let side = |length: usize, most: usize| (length | odd).min((most.min(LONGEST) - odd) | odd);
    let (width, height) = if is_square {
        let side = side(area.isqrt(), interior.width.min(interior.height));
        (side, side)
    } else {
        let height = side((area * random.between(60, 100) / 100).isqrt(), interior.height);
        (side(area / height, interior.width), height)
    };
    let frame = Rect { width, height, ..interior };
    (width.min(height) >= 5 && frame.area() > 3 * spec.boxes).then(|| Orbits { frame, symmetries: symmetries.into() })
}

/// Stamps blocks with their images, each touching an earlier one, and then sets pillars into the open floor.
fn carve(orbits: &Orbits, wanted: usize, spec: &Spec, random: &mut Random) -> Option<Plane> {
    const BLOCKS: [(usize, usize); 8] = [(2, 2), (2, 3), (3, 2), (3, 3), (3, 3), (1, 4), (4, 1), (4, 3)];
    let (frame, mut floor) = (orbits.frame, Plane::new(spec.width, spec.height));
    let pillars = wanted * random.between(5, 12) / 100;
    let mut around = Cell::new(frame.left + random.below(frame.width), frame.top + frame.height / 2);
    while floor.count() < (wanted + pillars).min(frame.area()) {
        let (width, height) = random.pick(&BLOCKS)?;
        let left = around.x().saturating_sub(random.below(width)).clamp(frame.left, frame.right() - width);
        let top = around.y().saturating_sub(random.below(height)).clamp(frame.top, frame.bottom() - height);
        Rect { left, top, width, height }
            .cells()
            .flat_map(|cell| orbits.of(cell))
            .for_each(|cell| floor.set(cell, true));
        around = random_cell(&floor, random)?;
    }
    for _ in 0..4 * wanted {
        let cell = random_cell(&floor, random)?;
        let mut block = Rect { left: cell.x() - 1, top: cell.y() - 1, width: 3, height: 3 }.cells();
        if floor.count() > wanted && block.all(|near| floor.contains(near)) {
            orbits.of(cell).into_iter().for_each(|image| floor.set(image, false));
        }
    }
    Some(floor)
}
