//! The positions of two boxes that can be part of a solution.
//!
//! Take all boxes but two off the board, and a solution stays a legal game: it starts from two of the start's
//! boxes and ends on two goals. So a position is in no solution, under any objective, if it holds two boxes that
//! cannot get there from the start or cannot get on to goals.

use crate::analysis::board::Board;
use crate::analysis::tables::Tables;
use crate::geometry::{Bit, Bitboard, Direction, cpu};
use crate::limits::BigVec;

#[derive(Default)]
pub(crate) struct Pairs<B> {
    /// For each live bit, its number; and how many there are, or 0 while nothing is known.
    numbers: Vec<usize>,
    count: usize,
    bytes_a_pair: usize,
    /// For each two live cells: the player cells with which boxes there can be reached, and can also finish.
    reached: BigVec<B>,
    viable: BigVec<B>,
    /// Two boxes and the player.
    pending: Vec<[Bit; 3]>,
}

impl<B: Bitboard> Pairs<B> {
    /// The nodes that a search should have made before it builds the table, so that this adds little to its cost.
    pub fn nodes_to_pay(board: &Board<B>) -> usize {
        16 * board.live.count().pow(2)
    }

    pub fn forget(&mut self) {
        self.count = 0;
    }

    pub fn is_built(&self) -> bool {
        self.count > 0
    }

    pub fn bytes(&self) -> usize {
        self.count * self.count * self.bytes_a_pair
    }

    /// The memory that the table will take.
    pub fn bytes_for(board: &Board<B>) -> usize {
        board.live.count().pow(2) * Self::bytes_a_pair(board)
    }

    fn bytes_a_pair(board: &Board<B>) -> usize {
        2 * (size_of::<B>() + board.shape.floor().heap_bytes()) + size_of::<[Bit; 3]>()
    }

    /// Lists what pushes reach from each two boxes of the start, then what of that pulls reach from each two goals.
    pub fn build(&mut self, tables: &Tables<B>) {
        let (board, shape) = (&tables.board, &tables.board.shape);
        self.count = board.live.count();
        self.bytes_a_pair = Self::bytes_a_pair(board);
        self.numbers.resize(shape.bit_count(), 0);
        board.live.bits().enumerate().for_each(|(number, bit)| self.numbers[bit.index()] = number);
        for table in [&mut self.reached, &mut self.viable] {
            table.refill(B::default(), self.count * self.count);
        }
        cpu::accelerated_for::<B, _>(
            #[inline(always)]
            || {
                self.pending.extend(pairs_of(&tables.boxes).map(|[a, b]| [a, b, tables.player]));
                while let Some([a, b, player]) = self.pending.pop() {
                    if !self.reached[self.place(a, b)].contains(player) {
                        let boxes = B::single(a).or(&B::single(b));
                        let region = shape.reach(&B::single(player), &boxes);
                        for place in [self.place(a, b), self.place(b, a)] {
                            self.reached[place].add(&region);
                        }
                        let pushes = board.pushes(&region, &boxes);
                        for direction in Direction::ALL {
                            for from in pushes[direction.index()].bits() {
                                self.pending.push([shape.beside(from, direction), if from == a { b } else { a }, from]);
                            }
                        }
                    }
                }
                for [a, b] in pairs_of(&board.goals) {
                    let boxes = B::single(a).or(&B::single(b));
                    self.pending.extend(shape.regions(&boxes).map(|region| [a, b, region.first()]));
                }
                while let Some([a, b, player]) = self.pending.pop() {
                    let place = self.place(a, b);
                    if self.reached[place].without(&self.viable[place]).contains(player) {
                        let boxes = B::single(a).or(&B::single(b));
                        let region = shape.reach(&B::single(player), &boxes);
                        for place in [place, self.place(b, a)] {
                            self.viable[place].add(&region);
                        }
                        let pulls = shape.pulls(&region, &boxes);
                        for direction in Direction::ALL {
                            for from in pulls[direction.index()].bits() {
                                let to = shape.beside(from, direction);
                                self.pending.push([to, if from == a { b } else { a }, shape.beside(to, direction)]);
                            }
                        }
                    }
                }
            },
        );
    }

    /// Whether the box on `moved` is viable with each of the others of `boxes`, or nothing is known yet.
    #[inline(always)]
    pub fn allow(&self, boxes: &B, moved: Bit, player: Bit) -> bool {
        let mut viable = true;
        if self.is_built() {
            let row = &self.viable[self.numbers[moved.index()] * self.count..][..self.count];
            for other in boxes.without(&B::single(moved)).bits() {
                viable &= row[self.numbers[other.index()]].contains(player);
            }
        }
        viable
    }

    #[inline(always)]
    fn place(&self, a: Bit, b: Bit) -> usize {
        self.numbers[a.index()] * self.count + self.numbers[b.index()]
    }
}

fn pairs_of<B: Bitboard>(cells: &B) -> impl Iterator<Item = [Bit; 2]> {
    cells.bits().flat_map(move |a| cells.bits().take_while(move |b| b.0 < a.0).map(move |b| [a, b]))
}
