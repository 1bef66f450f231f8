//! A board as text with `|` between its rows, in any of the symbol sets. Every text format ends up here.

use std::borrow::Cow;
use std::str::FromStr;

use crate::level::{Draft, Level, LevelError, MAX_SIDE, Tile, run_length};

/// Stands for RAGEN's `√`, the one symbol that is not ASCII.
pub(super) const TICK: u8 = 0xFF;
const FOREIGN: u8 = 0x80;

/// The longest text that a board of legal size needs, with spaces between its cells.
pub(super) const MAX_TEXT: usize = 2 * MAX_SIDE * (MAX_SIDE + 1);

/// A meaning for each symbol.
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
            Self::Web => &const { table([b" -_", b"#", b".", b"B", b"X", b"&", b""]) },
            Self::ReasoningGym => &const { table([b"-", b"+", b"X", b"@", b"$", b"*", b"%"]) },
        }
    }

    pub const fn knows(self, symbol: u8) -> bool {
        self.flags()[symbol as usize] != FOREIGN
    }

    fn name(self) -> &'static str {
        match self {
            Self::Xsb => "XSB",
            Self::Ragen => "RAGEN",
            Self::Web => "web solver",
            Self::ReasoningGym => "reasoning-gym",
        }
    }

    /// The set that explains most of `text`. No valid board is spelt wholly in two of them.
    fn guess(text: &[u8]) -> Self {
        if !text.contains(&b'#') && text.windows(3).any(|three| three == b"+ +") {
            return Self::ReasoningGym;
        }
        let foreign = |set: &Self| text.iter().filter(|&&symbol| !set.knows(symbol)).count();
        [Self::Xsb, Self::Ragen, Self::Web].into_iter().min_by_key(foreign).unwrap_or(Self::Xsb)
    }
}

/// Reads rows joined by `|`, in `symbols` or else in the set that they seem to use.
pub(super) fn parse(text: &str, symbols: Option<SymbolSet>) -> Result<Draft, LevelError> {
    if let Some(draft) = parse_rectangle(text.as_bytes(), symbols.unwrap_or(SymbolSet::Xsb)) {
        return Ok(draft);
    }
    if text.len() > MAX_TEXT {
        return Err(LevelError::TooLarge);
    }
    let mut bytes: Cow<[u8]> = match text.is_ascii() {
        true => text.as_bytes().into(),
        false => {
            text.chars().map(|symbol| if symbol == '√' { TICK } else { u32::from(symbol).min(0x80) as u8 }).collect()
        }
    };
    if bytes.iter().any(|&byte| run_length::is_syntax(byte)) {
        bytes = run_length::expand(&bytes, MAX_TEXT).map_err(|error| LevelError::Syntax(error.to_string()))?.into();
    }
    let set = symbols.unwrap_or_else(|| SymbolSet::guess(&bytes));
    if set == SymbolSet::ReasoningGym {
        bytes.to_mut().retain(|&byte| byte != b' ');
    }
    let rows = || bytes.split(|&byte| byte == b'|').map(<[u8]>::trim_ascii_end);
    let mut draft = Draft::new(rows().map(<[u8]>::len).max().unwrap_or(0), rows().count())?;
    for (y, row) in rows().enumerate() {
        for (x, &symbol) in row.iter().enumerate() {
            if !set.knows(symbol) {
                return Err(foreign_symbol(text, set, symbol, x, y));
            }
            draft.cells[y * draft.width + x] = set.flags()[usize::from(symbol)];
        }
    }
    Ok(draft)
}

/// The common case in one pass: rows of equal length, all in one set of symbols.
fn parse_rectangle(text: &[u8], set: SymbolSet) -> Option<Draft> {
    let width = text.iter().position(|&byte| byte == b'|').filter(|&width| width > 0)?;
    if !(text.len() + 1).is_multiple_of(width + 1) {
        return None;
    }
    let (mut draft, table) = (Draft::new(width, (text.len() + 1) / (width + 1)).ok()?, set.flags());
    let mut seen = 0;
    let mut start = 0;
    for cells in draft.cells.chunks_exact_mut(width) {
        let row = &text[start..start + width];
        for x in 0..width {
            cells[x] = table[usize::from(row[x])];
            seen |= cells[x];
        }
        seen |= if text.get(start + width).is_none_or(|&end| end == b'|') { 0 } else { FOREIGN };
        start += width + 1;
    }
    (seen & FOREIGN == 0).then_some(draft)
}

fn foreign_symbol(text: &str, set: SymbolSet, symbol: u8, x: usize, y: usize) -> LevelError {
    let (row, column) = (y + 1, x + 1);
    let symbol = match symbol {
        b'\t' => return LevelError::Tab { row, column },
        TICK => '√',
        0x80 => text.chars().find(|&symbol| !symbol.is_ascii() && symbol != '√').unwrap_or('?'),
        ascii => char::from(ascii),
    };
    LevelError::Symbol { row, column, symbol, set: set.name() }
}

/// The `|` form of a board in a table's cell or a string, where line breaks may part the rows.
pub(super) fn join_lines(text: &str) -> String {
    let (text, bare) = (text.trim_matches(['\n', '\r']), text.trim());
    // Leading spaces are cells, unless the board writes its floor in another way.
    let text = if bare.contains('_') && !bare.contains(' ') { bare } else { text };
    if memchr::memchr(b'\n', text.as_bytes()).is_none() {
        return text.to_owned();
    }
    text.lines().map(|line| line.strip_suffix('|').unwrap_or(line)).collect::<Vec<_>>().join("|")
}

/// Reads one board whose rows are parted by line breaks or `|`, in any symbol set, with or without run lengths.
impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        parse(&join_lines(text), None)?.check()
    }
}
