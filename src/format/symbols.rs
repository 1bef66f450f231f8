//! What the symbols of a board stand for.

use std::fmt;
use std::str::FromStr;

use crate::level::{Level, Tile};

/// Stands for RAGEN's `√`, the one symbol of a known set that is not ASCII.
pub(super) const TICK: u8 = 0xFF;

/// The flags of a symbol that a set does not have.
pub(super) const FOREIGN: u8 = 0x80;

/// The order in which [`Symbols`] are written.
const TILES: [Tile; 7] =
    [Tile::Wall, Tile::Empty, Tile::Goal, Tile::Box, Tile::BoxOnGoal, Tile::Player, Tile::PlayerOnGoal];

/// The sets that are told from a board's own text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SymbolSet {
    Xsb,
    Ragen,
    Web,
    ReasoningGym,
}

/// `spellings` has the symbols for each of [`Tile::ALL`].
const fn table(spellings: [&[u8]; 7]) -> [u8; 256] {
    let (mut table, mut tile) = ([FOREIGN; 256], 0);
    while tile < 7 {
        let mut at = 0;
        while at < spellings[tile].len() {
            table[spellings[tile][at] as usize] = Tile::ALL[tile].flags();
            at += 1;
        }
        tile += 1;
    }
    table
}

impl SymbolSet {
    pub const fn flags(self) -> &'static [u8; 256] {
        match self {
            Self::Xsb => &const { table([b" -_", b"#", b".", b"$b", b"*B", b"@p", b"+P"]) },
            Self::Ragen => &const { table([b" _", b"#", b"O", b"X", &[TICK], b"P", b"S"]) },
            Self::Web => &const { table([b" -_", b"#", b".", b"B", b"X", b"&", b"%"]) },
            Self::ReasoningGym => &const { table([b"-", b"+", b"X", b"@", b"$", b"*", b"%"]) },
        }
    }

    pub const fn knows(self, symbol: u8) -> bool {
        self.flags()[symbol as usize] != FOREIGN
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Xsb => "XSB",
            Self::Ragen => "RAGEN",
            Self::Web => "web solver",
            Self::ReasoningGym => "reasoning-gym",
        }
    }

    /// The set that explains most of `text`. No valid board is spelt wholly in two of them.
    pub fn guess(text: &[u8]) -> Self {
        if !text.contains(&b'#') && text.windows(3).any(|three| three.starts_with(b"++") || three == b"+ +") {
            return Self::ReasoningGym;
        }
        let foreign = |set: &Self| text.iter().filter(|&&symbol| !set.knows(symbol)).count();
        [Self::Xsb, Self::Ragen, Self::Web].into_iter().min_by_key(foreign).unwrap_or(Self::Xsb)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    Known(SymbolSet),
    /// One symbol for each of [`TILES`].
    Custom([char; 7]),
}

/// A set of symbols for boards.
///
/// It is parsed from one of [`Symbols::NAMES`], or from seven characters: wall, floor, goal, box, box on a goal,
/// player, and player on a goal. A set with no symbol for the last repeats the player's.
///
/// ```
/// use sokomill::format::{ReadOptions, Reader};
///
/// let mut options = ReadOptions::default();
/// options.symbols = Some("0124356".parse()?);
/// let mut reader = Reader::new("00000\n05420\n00000".as_bytes(), "grid", &options)?;
/// assert_eq!(reader.next().unwrap()?.level?.board(), "#####|#@$.#|#####");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbols(pub(super) Spelling);

const KNOWN: [SymbolSet; 4] = [SymbolSet::Xsb, SymbolSet::Ragen, SymbolSet::Web, SymbolSet::ReasoningGym];

/// The sets of [`Symbols::NAMES`] that follow the known ones.
const SPELT: [&str; 3] = ["#.O*@PP", "# ?$*@@", "0124356"];

/// lmgame's loader has no symbol for the player on a goal, so none is written. XSB's `+` is still read.
const LMGAME: [char; 7] = ['#', ' ', '?', '$', '*', '@', '@'];

impl Symbols {
    /// The sets that have a name.
    pub const NAMES: &'static [&'static str] =
        &["xsb", "ragen", "web", "reasoning-gym", "puzzlescript", "lmgame", "gym-sokoban"];

    pub(super) const XSB: Self = Self::known(SymbolSet::Xsb);

    pub(super) const fn known(set: SymbolSet) -> Self {
        Self(Spelling::Known(set))
    }

    /// Whether rows in these symbols cannot be told from other text by XSB's wall and the letters of the known sets.
    pub(super) fn has_own_wall(self) -> bool {
        matches!(self.0, Spelling::Custom(_) | Spelling::Known(SymbolSet::ReasoningGym))
    }

    /// One symbol for each of [`TILES`].
    fn spelling(self) -> [char; 7] {
        match self.0 {
            Spelling::Custom(symbols) => symbols,
            Spelling::Known(SymbolSet::Xsb) => ['#', ' ', '.', '$', '*', '@', '+'],
            Spelling::Known(SymbolSet::Ragen) => ['#', '_', 'O', 'X', '√', 'P', 'S'],
            Spelling::Known(SymbolSet::Web) => ['#', ' ', '.', 'B', 'X', '&', '%'],
            Spelling::Known(SymbolSet::ReasoningGym) => ['+', '-', 'X', '@', '$', '*', '%'],
        }
    }

    /// The symbols of a table's boards if these are `asked` for, in the order of a user's own seven.
    pub(crate) fn in_tables(asked: Option<Self>) -> [char; 7] {
        asked.filter(|&asked| asked != Self::XSB).map_or(['#', '_', '.', '$', '*', '@', '+'], Self::spelling)
    }

    /// The rows of `level` with `separator` between them. `None` if it has a player on a goal and the set does not.
    pub fn spell(self, level: &Level, separator: char) -> Option<String> {
        if self == Self::XSB && separator == '|' {
            return Some(level.board());
        }
        let (symbols, mut text) = (self.spelling(), String::new());
        for (at, tile) in level.tiles().enumerate() {
            if tile == Tile::PlayerOnGoal && symbols[5] == symbols[6] {
                return None;
            }
            text.extend((at > 0 && at % level.width() == 0).then_some(separator));
            text.push(symbols[TILES.iter().position(|&known| known == tile)?]);
        }
        Some(text)
    }

    /// What `symbol` stands for. Where a set has a letter in one case only, the other means the same.
    pub(super) fn tile(self, symbol: char) -> Option<Tile> {
        let symbols = self.spelling();
        let exact = symbols.iter().position(|&own| own == symbol);
        match exact.or_else(|| symbols.iter().position(|own| own.eq_ignore_ascii_case(&symbol))) {
            Some(at) => Some(TILES[at]),
            // Files write the floor as `_` or `-` where spaces would be lost.
            None if symbols[1] == ' ' && matches!(symbol, '_' | '-') => Some(Tile::Empty),
            None => (symbols == LMGAME && symbol == '+').then_some(Tile::PlayerOnGoal),
        }
    }
}

/// Text that is neither the name of a set of symbols nor seven symbols.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "expected one of {}; or seven different visible characters other than |, for wall, floor, goal, box, box on a goal, \
     player, and player on a goal",
    Symbols::NAMES.join(", ")
)]
#[non_exhaustive]
pub struct ParseSymbolsError;

impl FromStr for Symbols {
    type Err = ParseSymbolsError;

    fn from_str(text: &str) -> Result<Self, ParseSymbolsError> {
        let spelt = match Self::NAMES.iter().position(|name| name.eq_ignore_ascii_case(text)) {
            Some(at) if at < KNOWN.len() => return Ok(Self::known(KNOWN[at])),
            Some(at) => SPELT[at - KNOWN.len()],
            None if text == "# .$*@+" => return Ok(Self::XSB),
            None => text,
        };
        let symbols: [char; 7] = spelt.chars().collect::<Vec<_>>().try_into().map_err(|_| ParseSymbolsError)?;
        let repeats = |at: usize| symbols[..at.min(5)].contains(&symbols[at]);
        let is_unfit = |symbol: char| symbol == '|' || symbol.is_control() || symbol.is_whitespace() && symbol != ' ';
        if (1..7).any(repeats) || spelt.contains(is_unfit) || symbols[0] == ' ' {
            return Err(ParseSymbolsError);
        }
        Ok(Self(Spelling::Custom(symbols)))
    }
}

/// Writes what parses as the same set.
impl fmt::Display for Symbols {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Spelling::Known(set) => out.write_str(Self::NAMES[set as usize]),
            Spelling::Custom(symbols) => out.write_str(&String::from_iter(symbols)),
        }
    }
}
