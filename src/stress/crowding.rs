//! Ways in which a position can look lost without being so. A rule that prunes too much mistakes one of them.

use crate::analysis::board::Board;
use crate::geometry::{Bit, Bitboard, Direction, Packed};

/// The cells of a tight room.
pub(super) type Set = Packed<2>;

/// Each is a count, taken around the box that has just been pushed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Crowding {
    /// The boxes that are joined to it and can never move again.
    Frozen,
    /// The boxes around floor that the player cannot reach, if none of them can be pushed for now.
    LockedFence,
    /// The same, whether or not one can.
    Fence,
    /// The boxes that are joined to it.
    Cluster,
    /// Those of them that are off the goals.
    ClusterOffGoals,
    /// The boxes that stand side by side with it in one line.
    Line,
    /// The boxes within a step of it, diagonals included.
    Window,
    /// The boxes along the same stretch of wall.
    AlongWall,
    /// The boxes off the goals that cannot be pushed for now.
    Blocked,
    /// The empty goals that the player cannot reach.
    SealedGoals,
    /// The separate parts of the free floor.
    Regions,
}

/// Freezing and corrals are the rules that most solvers have, so they come most often.
pub(super) const CROWDINGS: [Crowding; 15] = {
    use Crowding::*;
    [
        Frozen,
        LockedFence,
        Cluster,
        Line,
        Fence,
        Frozen,
        LockedFence,
        Window,
        Blocked,
        AlongWall,
        Frozen,
        LockedFence,
        ClusterOffGoals,
        SealedGoals,
        Regions,
    ]
};

impl Crowding {
    /// For a player who can walk on `region`, and has just pushed a box to `pushed`.
    pub fn count(self, board: &Board<Set>, boxes: &Set, region: &Set, pushed: Bit) -> usize {
        let (shape, last) = (&board.shape, Set::single(pushed));
        let joined = |among: &Set| if among.meets(&last) { last.flooded(among, shape) } else { Set::default() };
        let can_be_pushed = || Set::union(&board.pushes(region, boxes));
        let line = |way: Direction, among: &Set| {
            let grown = |line: &Set| line.or(&shape.step(line, way).or(&shape.step(line, way.opposite())).and(among));
            std::iter::successors(Some(last), |line| Some(grown(line)).filter(|it| it != line)).last().unwrap_or(last)
        };
        match self {
            Self::Frozen => joined(&frozen(board, boxes)).count(),
            Self::LockedFence | Self::Fence => {
                let corrals = shape.regions(boxes).filter(|it| !it.meets(region) && it.meets(&shape.around(&last)));
                let fences = corrals.map(|corral| shape.around(&corral).and(boxes));
                let is_locked = |fence: &Set| !fence.meets(&can_be_pushed()) && !fence.without(&board.goals).is_empty();
                fences.filter(|fence| self == Self::Fence || is_locked(fence)).map(|it| it.count()).max().unwrap_or(0)
            }
            Self::Cluster => joined(boxes).count(),
            Self::ClusterOffGoals => joined(boxes).without(&board.goals).count(),
            Self::Line => line(Direction::Up, boxes).count().max(line(Direction::Right, boxes).count()),
            Self::Window => {
                let (middle, cells) = (shape.cell(pushed), boxes.bits().map(|bit| shape.cell(bit)));
                cells.filter(|cell| cell.x().abs_diff(middle.x()) <= 1 && cell.y().abs_diff(middle.y()) <= 1).count()
            }
            Self::AlongWall => {
                let along = |side: Direction| {
                    let by_wall = shape.floor().without(shape.entered(side));
                    let stretch = line(Direction::from_index(side.index() + 1), &by_wall);
                    if by_wall.meets(&last) { stretch.and(boxes).count() } else { 0 }
                };
                Direction::ALL.into_iter().map(along).max().unwrap_or(0)
            }
            Self::Blocked => boxes.without(&board.goals).without(&can_be_pushed()).count(),
            Self::SealedGoals => board.goals.without(boxes).without(region).count(),
            Self::Regions => shape.regions(boxes).count(),
        }
    }
}

/// The boxes that walls and other such boxes hold in place.
fn frozen(board: &Board<Set>, boxes: &Set) -> Set {
    let (shape, mut stuck) = (&board.shape, *boxes);
    loop {
        let free = shape.floor().without(&stuck);
        let between = |way: Direction| shape.step(&free, way).and(&shape.step(&free, way.opposite()));
        let loose = stuck.and(&between(Direction::Up).or(&between(Direction::Right)));
        if loose.is_empty() {
            return stuck;
        }
        stuck = stuck.without(&loose);
    }
}
