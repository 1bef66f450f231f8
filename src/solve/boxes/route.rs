//! The walks between the pushes of a solution.

use crate::geometry::{Bitboard, Direction, Shape, cpu, each_way};
use crate::level::Level;
use crate::solve::Push;

#[derive(Default)]
pub(super) struct Router<B> {
    /// The cells at each distance from where the player has to go.
    rings: Vec<B>,
}

impl<B: Bitboard> Router<B> {
    /// The moves that make `pushes` with the shortest walks between them, or `None` if one is out of reach.
    pub fn spell(&mut self, level: &Level, pushes: &[Push]) -> Option<Vec<u8>> {
        cpu::accelerated(
            #[inline(always)]
            || {
                let shape = Shape::<B>::new(level.floor_plane(), level.bounds());
                let (mut boxes, mut player) = (shape.set_of(level.box_cells()), shape.bit(level.player()));
                let mut letters = Vec::with_capacity(8 * pushes.len());
                for &Push { from, direction } in pushes {
                    let from = shape.bit(from);
                    let mut rings = shape.rings(shape.beside(from, direction.opposite()), boxes.clone());
                    self.rings.clear();
                    while let Some(ring) = Some(rings.next()?).filter(|ring| !ring.contains(player)) {
                        self.rings.push(ring);
                    }
                    for ring in self.rings.iter().rev() {
                        let [up, right, down, left] = each_way!(|way| u32::from(
                            shape.step(ring, way.opposite()).contains(player)
                        ) << way.index());
                        let way = Direction::from_index((up | right | down | left).trailing_zeros() as usize);
                        letters.push(way.letter());
                        player = shape.beside(player, way);
                    }
                    letters.push(direction.letter());
                    (boxes, player) = (boxes.moved(from, shape.beside(from, direction)), from);
                }
                Some(letters)
            },
        )
    }
}
