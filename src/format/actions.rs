//! Moves as the action numbers of reinforcement-learning environments.

use crate::names::named_enum;
use crate::verify::MoveError;

named_enum! {
    /// A program that numbers the four moves.
    pub enum Client("client") {
        /// 1 up, 2 down, 3 left, 4 right.
        GymSokoban = "gym-sokoban",
        /// 0 up, 1 right, 2 down, 3 left.
        Jumanji = "jumanji",
        /// 0 up, 1 down, 2 left, 3 right.
        Envpool = "envpool",
        /// 1 down, 2 up, 3 left, 4 right.
        Pufferlib = "pufferlib",
        /// 1 up, 2 down, 3 left, 4 right.
        Ragen = "ragen",
    }
}

impl Client {
    /// The first number, and the moves in the order of their numbers.
    fn numbering(self) -> (u8, &'static [u8; 4]) {
        match self {
            Self::GymSokoban | Self::Ragen => (1, b"udlr"),
            Self::Jumanji => (0, b"urdl"),
            Self::Envpool => (0, b"udlr"),
            Self::Pufferlib => (1, b"dulr"),
        }
    }

    /// The number of each letter of plain LURD.
    pub(super) fn numbers(self, lurd: &str) -> impl Iterator<Item = u8> {
        let (first, order) = self.numbering();
        lurd.bytes().filter_map(move |letter| {
            order.iter().position(|&known| known == letter.to_ascii_lowercase()).map(|at| first + at as u8)
        })
    }

    /// Turns a list of action numbers, such as `[1, 4, 4]` or `1 4 4`, into LURD.
    pub fn moves(self, actions: &str) -> Result<String, MoveError> {
        let (first, order) = self.numbering();
        let words = actions.split(|symbol: char| symbol.is_whitespace() || "[](),;".contains(symbol));
        (1..)
            .zip(words.filter(|word| !word.is_empty()))
            .map(|(at, word): (usize, _)| {
                let letter =
                    word.parse::<u8>().ok().and_then(|number| order.get(usize::from(number.checked_sub(first)?)));
                letter.map(|&letter| char::from(letter)).ok_or_else(|| {
                    MoveError::Syntax(format!(
                        "action {at}, `{word:.20}`, is not one of {self}'s {first} to {}",
                        first + 3
                    ))
                })
            })
            .collect()
    }
}
