//! A floor as a bitboard, and movement on it.

use super::cpu::shared;
use super::{Bit, Bitboard, Cell, Direction, Plane, Rect, Symmetry, each_way};

/// Lays the floor's bounding rectangle out in bits, so that walls around it take no room.
#[derive(Clone, Default)]
pub(crate) struct Shape<B> {
    bounds: Rect,
    stride: u32,
    floor: B,
    /// By direction: the floor cells that a step from another floor cell arrives on.
    entered: [B; 4],
    offsets: [i32; 4],
}

impl<B: Bitboard> Shape<B> {
    /// `bounds` are the bounds of `floor`, and must fit a `B`.
    #[inline(always)]
    pub fn new(floor: &Plane, bounds: Rect) -> Self {
        shared::<B, _>(
            #[inline(always)]
            || {
                let stride = B::stride(bounds.width);
                let (mut cells, mut rightward) = (B::default(), B::default());
                let row_words = if B::LONG_ROWS { bounds.width.div_ceil(64) } else { 1 };
                for y in 0..bounds.height {
                    for x in (0..row_words).map(|word| 64 * word) {
                        let inside = u64::MAX >> 64usize.saturating_sub(bounds.width - x);
                        let (start, cell) = (Bit((y * stride + x) as u32), Cell::new(bounds.left + x, bounds.top + y));
                        let word = floor.window(cell) & inside;
                        cells.add_word(start, word);
                        let joined_to_left = x > 0 && floor.contains(cell.step(Direction::Left));
                        rightward.add_word(start, word & (word << 1 | u64::from(joined_to_left)));
                    }
                }
                let (stride, downward) = (stride as u32, cells.raised(stride as u32).and(&cells));
                Self {
                    bounds,
                    stride,
                    floor: cells,
                    entered: [downward.lowered(stride), rightward.clone(), downward, rightward.lowered(1)],
                    offsets: [-(stride as i32), 1, stride as i32, -1],
                }
            },
        )
    }

    #[inline(always)]
    pub fn floor(&self) -> &B {
        &self.floor
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    #[inline(always)]
    pub fn stride(&self) -> u32 {
        self.stride
    }

    /// The length of a table with an entry for every bit.
    #[inline(always)]
    pub fn bit_count(&self) -> usize {
        self.stride as usize * self.bounds.height
    }

    #[inline(always)]
    pub fn entered(&self, direction: Direction) -> &B {
        &self.entered[direction.index()]
    }

    #[inline(always)]
    pub fn bit(&self, cell: Cell) -> Bit {
        Bit((cell.y() - self.bounds.top) as u32 * self.stride + (cell.x() - self.bounds.left) as u32)
    }

    #[inline(always)]
    pub fn cell(&self, bit: Bit) -> Cell {
        Cell::new(self.bounds.left + (bit.0 % self.stride) as usize, self.bounds.top + (bit.0 / self.stride) as usize)
    }

    /// Where `symmetry` takes `bit`, unless it changes the bounds.
    pub fn image(&self, bit: Bit, symmetry: Symmetry) -> Option<Bit> {
        let (Rect { width, height, .. }, stride) = (self.bounds, self.stride as usize);
        let image = symmetry.cell(Cell::new(bit.index() % stride, bit.index() / stride), width, height);
        (symmetry.size(width, height) == (width, height)).then(|| Bit((image.y() * stride + image.x()) as u32))
    }

    #[inline(always)]
    pub fn set_of(&self, cells: &[Cell]) -> B {
        let mut set = B::default();
        cells.iter().for_each(|&cell| set.toggle(self.bit(cell)));
        set
    }

    /// The neighbour of `bit`, which must be floor.
    #[inline(always)]
    pub fn beside(&self, bit: Bit, direction: Direction) -> Bit {
        Bit(bit.0.wrapping_add_signed(self.offsets[direction.index()]))
    }

    /// The bits one step from `set`. They may be walls or wrap round a row, so keep only those that a step
    /// in `direction` is known to arrive on.
    #[inline(always)]
    pub fn shift(&self, set: &B, direction: Direction) -> B {
        match direction {
            Direction::Up => set.lowered(self.stride),
            Direction::Right => set.raised(1),
            Direction::Down => set.raised(self.stride),
            Direction::Left => set.lowered(1),
        }
    }

    /// [`Self::shift`] in `direction` and against it.
    #[inline(always)]
    pub fn shift_both(&self, set: &B, direction: Direction) -> B {
        self.shift(set, direction).or(&self.shift(set, direction.opposite()))
    }

    /// The floor cells one step from `set`.
    #[inline(always)]
    pub fn step(&self, set: &B, direction: Direction) -> B {
        self.shift(set, direction).and(self.entered(direction))
    }

    /// The floor cells one step from `set` in any direction.
    #[inline(always)]
    pub fn around(&self, set: &B) -> B {
        shared::<B, _>(
            #[inline(always)]
            || {
                let upright = self.shift_both(set, Direction::Up).and(&self.floor);
                upright.or(&self.step(set, Direction::Right)).or(&self.step(set, Direction::Left))
            },
        )
    }

    /// Where a player can walk from `start`.
    #[inline(always)]
    pub fn reach(&self, start: &B, boxes: &B) -> B {
        start.flooded(&self.floor.without(boxes), self)
    }

    /// The cells that a player on `start` can walk to in no steps, in one, in two, and so on.
    #[inline(always)]
    pub fn rings(&self, start: Bit, boxes: B) -> impl Iterator<Item = B> {
        let (mut inner, mut ring) = (B::default(), B::single(start));
        // Neighbours differ in chessboard colour, so a step leads to the ring before or the ring after.
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let outer = self.around(&ring).without(&inner.or(&boxes));
                inner = std::mem::replace(&mut ring, outer);
                (!inner.is_empty()).then(|| inner.clone())
            },
        )
    }

    /// The separate regions that `boxes` leave.
    pub fn regions(&self, boxes: &B) -> impl Iterator<Item = B> {
        let mut rest = self.floor.without(boxes);
        std::iter::from_fn(move || {
            let region = (!rest.is_empty()).then(|| B::single(rest.first()).flooded(&rest, self))?;
            rest = rest.without(&region);
            Some(region)
        })
    }

    /// By direction, the boxes that a player on one of `player` can pull.
    #[inline(always)]
    pub fn pulls(&self, player: &B, boxes: &B) -> [B; 4] {
        shared::<B, _>(
            #[inline(always)]
            || {
                each_way!(|pull| {
                    let back = pull.opposite();
                    let with_room = player.and(self.entered(back)).without(&self.shift(boxes, back));
                    self.step(&with_room, back).and(boxes)
                })
            },
        )
    }

    /// The cells to which a box on `set` can be pulled if the player may appear anywhere.
    #[inline(always)]
    pub fn pulled(&self, set: &B) -> B {
        shared::<B, _>(
            #[inline(always)]
            || B::union(&each_way!(|pull| self.step(set, pull).and(self.entered(pull.opposite())))),
        )
    }

    /// The cells from which a lone box can reach one of `goals` if the player may appear anywhere.
    ///
    /// Other boxes and the need to walk can only get in the way, so a box outside this set is lost.
    #[inline(always)]
    pub fn live(&self, goals: &B) -> B {
        let (mut live, mut fresh) = (goals.clone(), goals.clone());
        while !fresh.is_empty() {
            fresh = self.pulled(&fresh).without(&live);
            live = live.or(&fresh);
        }
        live
    }
}
