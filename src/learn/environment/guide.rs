//! The oracle of an environment: a room for each board, and one solver for them all.

use super::levels::Supply;
use crate::learn::error::EnvironmentError;
use crate::level::{Level, Limit, Outcome, Placement, Position};
use crate::limits::Cancel;
use crate::solve::{Advice, Room, Scope, Searcher, SolveOptions};

pub(super) struct Guide {
    searcher: Searcher,
    rooms: Vec<Room>,
    /// By board, for its present position.
    pub advice: Vec<Advice>,
}

impl Guide {
    pub fn new(options: &SolveOptions, boards: usize, supply: &Supply, cancel: &Cancel) -> Self {
        let mut searcher = Searcher::with_shelf(options, boards);
        searcher.expect_repeats(supply.is_corpus());
        searcher.solver().obey(cancel);
        let unknown =
            Advice { distance: Outcome::Limit(Limit::Cancelled), best_moves: Outcome::Limit(Limit::Cancelled) };
        Self { searcher, rooms: Vec::new(), advice: vec![unknown; boards] }
    }

    /// The levels of a corpus come up again and again, so their tables are worth keeping.
    pub fn expect(&mut self, supply: &Supply) {
        self.searcher.expect_repeats(supply.is_corpus());
    }

    /// The boards must get their first levels in order.
    pub fn enter(&mut self, board: usize, level: &Level) {
        match self.rooms.get_mut(board) {
            Some(room) => room.enter(level, &self.searcher),
            None => self.rooms.push(Room::new(level.clone(), Scope::Game, &self.searcher)),
        }
    }

    pub fn advise(&mut self, board: usize, position: &Position) -> Result<&Advice, EnvironmentError> {
        let room = &mut self.rooms[board];
        self.advice[board] = room.advice(&Placement::of(position, room.level()), &mut self.searcher)?;
        match &self.advice[board] {
            advice if advice.limit() == Some(Limit::Cancelled) => Err(EnvironmentError::Cancelled),
            advice => Ok(advice),
        }
    }
}
