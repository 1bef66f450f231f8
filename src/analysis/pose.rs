//! A box's pose, and a position's poses kept in fours so that a vector holds them.

use wide::u32x4;

use crate::limits::BigVec;

/// A box's cell, with the group of its sides that the player can get to if no other box is in the way.
///
/// Pushing other boxes never takes the player across this one, so only its own pushes change its pose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pose(pub u32);

impl Pose {
    /// Stands for a move that the walls forbid.
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// For each pose, the pose that follows a move in each direction.
pub(crate) type Moves = BigVec<[Pose; 4]>;

/// The poses of four boxes. The last four of a position are filled up with [`Pose::NONE`].
pub(crate) type Quad = [Pose; 4];

/// Adds the pose of box `number` after those of the boxes before it.
#[inline(always)]
pub(crate) fn append(quads: &mut BigVec<Quad>, number: usize, pose: Pose) {
    match quads.last_mut() {
        Some(quad) if !number.is_multiple_of(4) => quad[number % 4] = pose,
        _ => quads.push([pose, Pose::NONE, Pose::NONE, Pose::NONE]),
    }
}

/// `quad` with `pose` for box `number`, if that is below four.
///
/// It is built in a register: a narrow write would stall the wide read after it.
#[inline(always)]
pub(crate) fn with_pose(quad: Quad, number: usize, pose: Pose) -> Quad {
    let chosen = u32x4::from_array([0, 1, 2, 3]).simd_eq(u32x4::splat(number as u32));
    let [a, b, c, d] = quad;
    let changed = chosen & u32x4::splat(pose.0) | !chosen & u32x4::from_array([a.0, b.0, c.0, d.0]);
    let [a, b, c, d] = changed.to_array();
    [Pose(a), Pose(b), Pose(c), Pose(d)]
}
