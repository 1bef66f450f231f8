//! Boards on which the walls alone do not enclose the player: either boxes on goals stand in for part of the outer
//! wall, as the SOK format allows, or the wall has a gap.

use std::collections::VecDeque;

use super::tile::{BOX, GOAL};
use crate::geometry::{Cell, Direction, Plane, Rect};

/// The player's floor if boxes on goals close it, or else the cell of a gap.
///
/// `cells` are flags in rows of `width`, and `open` holds every cell that is not a wall. The boxes in the wall are
/// those on goals that touch the outside or the edge. They count as wall, so none may be one that play could move.
pub(super) fn floor_within(cells: &[u8], width: usize, open: &Plane, player: Cell) -> Result<Plane, Cell> {
    let whole = Rect { left: 0, top: 0, width, height: open.height() };
    let flags = |cell: Cell| cells[cell.index(width)];
    let placed: Vec<_> = open.cells().filter(|&cell| flags(cell) == BOX | GOAL).collect();
    let mut free = Area { whole, cells: open.clone() };
    placed.iter().for_each(|&cell| free.cells.set(cell, false));
    let mut edge = open.blank();
    free.cells.for_each(|cell| edge.set(cell, free.is_on_edge(cell)));
    let outside = Area { whole, cells: free.cells.regions(edge) };
    if outside.contains(player) {
        return Err(outside.gap(player).unwrap_or(player));
    }

    let touches_outside =
        |&cell: &Cell| outside.is_on_edge(cell) || Direction::ALL.iter().any(|&way| outside.contains(cell.step(way)));
    let in_wall: Vec<_> = placed.into_iter().filter(touches_outside).collect();
    let mut inside = open.clone();
    in_wall.iter().for_each(|&cell| inside.set(cell, false));
    let floor = Area { whole, cells: inside.region(player) };

    // Each push that the player could try, as the box and the cell beyond it.
    let pushes = || {
        let all = in_wall.iter().flat_map(|&cell| Direction::ALL.map(|way| (cell, way)));
        all.filter(|&(cell, way)| floor.contains(cell.step(way.opposite()))).map(|(cell, way)| (cell, cell.step(way)))
    };
    let sight = outside.sight();
    let mut visited = open.blank();
    for (doorway, beyond) in pushes().filter(|&(_, beyond)| outside.contains(beyond)) {
        // From a recess in the outline the edge can be seen. Where it cannot, the push leads into a room with a gap.
        let recess = outside.flood(beyond, &mut visited, |cell| sight[cell.index(width)] < 2);
        if recess.iter().any(|cell| sight[cell.index(width)] == 0) {
            return Err(outside.gap(beyond).unwrap_or(doorway));
        }
    }
    // A box that slides along the inside opens the wall where it stood.
    if let Some((cell, _)) = pushes().find(|&(_, beyond)| floor.contains(beyond)) {
        return Err(cell);
    }
    // A piece out there that a push could lead to is part of the puzzle, however open its room is.
    let mut loose = open.blank();
    outside.cells.for_each(|cell| loose.set(cell, flags(cell) != 0));
    let with_pieces = Area { whole, cells: outside.cells.regions(loose) };
    match pushes().find(|&(_, beyond)| with_pieces.contains(beyond)) {
        Some((doorway, beyond)) => Err(outside.gap(beyond).unwrap_or(doorway)),
        None => Ok(floor.cells),
    }
}

/// Some cells of a board.
struct Area {
    whole: Rect,
    cells: Plane,
}

impl Area {
    fn contains(&self, cell: Cell) -> bool {
        self.whole.contains(cell) && self.cells.contains(cell)
    }

    fn is_on_edge(&self, cell: Cell) -> bool {
        Direction::ALL.iter().any(|&way| !self.whole.contains(cell.step(way)))
    }

    /// The area's cells in a straight line from `start`, with `start` first.
    fn ray(&self, start: Cell, way: Direction) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(start), move |cell| Some(cell.step(way))).take_while(|&cell| self.contains(cell))
    }

    /// For each cell of the board, the number of directions in which the area runs straight to the edge.
    fn sight(&self) -> Vec<u8> {
        let mut sight = vec![0; self.whole.area()];
        for start in self.cells.cells().filter(|&cell| self.is_on_edge(cell)) {
            for way in Direction::ALL.into_iter().filter(|way| !self.whole.contains(start.step(way.opposite()))) {
                self.ray(start, way).for_each(|cell| sight[cell.index(self.whole.width)] += 1);
            }
        }
        sight
    }

    /// The cells not yet `visited` that are reached from `start` over cells that are `allowed`.
    fn flood(&self, start: Cell, visited: &mut Plane, allowed: impl Fn(Cell) -> bool) -> Vec<Cell> {
        let (mut reached, mut pending) = (Vec::new(), vec![start]);
        while let Some(cell) = pending.pop() {
            if self.contains(cell) && !visited.contains(cell) && allowed(cell) {
                visited.set(cell, true);
                reached.push(cell);
                pending.extend(Direction::ALL.map(|way| cell.step(way)));
            }
        }
        reached
    }

    /// A shortest walk to the edge from `start`, from the edge backwards.
    fn way_out(&self, start: Cell) -> Vec<Cell> {
        let at = |cell: Cell| cell.index(self.whole.width);
        let mut came_by = vec![None; self.whole.area()];
        let mut queue = VecDeque::from([start]);
        while let Some(cell) = queue.pop_front() {
            if self.is_on_edge(cell) {
                let before = |&cell: &Cell| came_by[at(cell)].map(|way: Direction| cell.step(way.opposite()));
                return std::iter::successors(Some(cell), before).collect();
            }
            for way in Direction::ALL {
                let next = cell.step(way);
                if self.contains(next) && next != start && came_by[at(next)].is_none() {
                    came_by[at(next)] = Some(way);
                    queue.push_back(next);
                }
            }
        }
        Vec::new()
    }

    /// The length of the shortest straight line through `cell` that has a wall at both ends.
    fn span(&self, cell: Cell) -> Option<usize> {
        let to_wall = |way: Direction| {
            let (steps, last) = self.ray(cell, way).enumerate().last()?;
            self.whole.contains(last.step(way)).then_some(steps)
        };
        Direction::ALL[..2].iter().filter_map(|&way| Some(to_wall(way)? + 1 + to_wall(way.opposite())?)).min()
    }

    /// Where the way out from `start` passes through the wall: coming from the edge, the first narrow place.
    fn gap(&self, start: Cell) -> Option<Cell> {
        let way_out = self.way_out(start);
        let mut spans = way_out.iter().filter_map(|&cell| Some((cell, self.span(cell)?)));
        let Some(mut narrowest) = spans.next() else { return way_out.last().copied() };
        for (cell, span) in spans {
            if span > narrowest.1 || narrowest.1 == 1 {
                break;
            }
            if span < narrowest.1 {
                narrowest = (cell, span);
            }
        }
        Some(narrowest.0)
    }
}

#[cfg(test)]
mod tests {
    use crate::level::{Level, LevelError};

    fn gap(board: &str) -> Option<(usize, usize)> {
        match board.parse::<Level>() {
            Ok(_) => None,
            Err(LevelError::Unclosed { row, column }) => Some((row, column)),
            Err(error) => panic!("{board}: {error}"),
        }
    }

    #[test]
    fn a_box_on_a_goal_in_a_doorway_is_no_wall() {
        assert_eq!(gap("#########|###_____#|#@*___$.#|###_____#|######_##"), Some((5, 7)));
        // The room beyond is empty, and the puzzle may need it to turn round in.
        assert_eq!(gap("##########|#_$.##___#|#@___*___#|######___#|_____##_##"), Some((5, 8)));
        assert!(gap("######|#____#|#@$__*.|#____#|######").is_some());
    }

    #[test]
    fn a_box_on_a_goal_may_be_part_of_the_outer_wall() {
        for board in [
            "##*##|#@$.#|#####",
            "__###|_*__#|#@$.#|#####",
            "###___###|#_#___#_#|#_##*##_#|#@$____.#|#########",
            "__***__|_*___*_|*_@$._*|_*___*_|__***__",
        ] {
            assert_eq!(gap(board), None, "{board}");
        }
    }

    #[test]
    fn the_gap_is_named_and_not_the_edge_beyond_it() {
        assert_eq!(gap("______###|______#_#|###_###_#|#@$.____#|#########"), Some((3, 4)));
        assert_eq!(gap("###___###|#_#___#_#|#_##_##_#|#@$____.#|#########"), Some((3, 5)));
        assert_eq!(gap("########|#@$.#__#|#___#__#|#______#|###__###"), Some((5, 4)));
        assert_eq!(gap("##*####|#@$.__#|#_____#|#####_#"), Some((4, 6)));
    }

    #[test]
    fn padding_keeps_the_id_or_is_refused() {
        let level: Level = "##*##|#@$.#|#####".parse().unwrap();
        assert_eq!(level.padded(9, 9).map(|padded| padded.id()), Some(level.id()));
        for board in ["#####|#@$.#|#__##|#*###", "#####|#@$.#|#___*|#####", "__###|_*__#|#@$.#|#####"] {
            assert_eq!(board.parse::<Level>().unwrap().padded(9, 9), None, "{board}");
        }
    }
}
