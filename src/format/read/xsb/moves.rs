//! Moves, and their headings, in the text under a board.

use std::borrow::Cow;

use crate::format::notes::{MOVE_WORDS, find_word};
use crate::verify::is_lurd;

/// The line if it is all moves, without the `*` that marks the current position.
pub(super) fn moves_in(line: &str) -> Option<Cow<'_, str>> {
    if is_lurd(line) {
        return Some(line.into());
    }
    let is_marked = line.bytes().any(|byte| matches!(byte, b'*' | b'[' | b']'));
    (is_marked && is_lurd(&line.replace(['*', '[', ']'], ""))).then(|| line.replace('*', "").into())
}

/// Moves with something between them, as letters or as words: `r, d, l` or `up -> left`.
pub(super) fn separated_moves(line: &str) -> Option<String> {
    let letters = |word| {
        let is_direction = ["up", "down", "left", "right"].iter().any(|name| name.eq_ignore_ascii_case(word));
        if is_direction { word.get(..1) } else { Some(word).filter(|word| is_lurd(word)) }
    };
    let words = line.split(|symbol: char| symbol.is_whitespace() || ",;.->→/[]'\"".contains(symbol));
    words.filter(|word| !word.is_empty()).map(letters).collect::<Option<String>>().filter(|moves| !moves.is_empty())
}

/// The two parts of a line such as `Solution: RRu`.
pub(super) fn heading_and_moves(line: &str) -> Option<(&str, String)> {
    let word_end = MOVE_WORDS.iter().find_map(|word| find_word(line, word))?;
    let colon = line[word_end..].rfind(':');
    let (heading, rest) = line.split_at(word_end + colon.map_or(0, |at| at + 1));
    let moves = moves_in(rest.trim()).map(Cow::into_owned).or_else(|| colon.and_then(|_| separated_moves(rest)))?;
    Some((heading, moves))
}

/// `Solution`, with no other word but for a remark after a colon or in brackets.
pub(super) fn is_bare_heading(line: &str) -> bool {
    line.trim_start_matches([';', ' ']).split_at_checked("solution".len()).is_some_and(|(word, rest)| {
        word.eq_ignore_ascii_case("solution") && !rest.trim_start().starts_with(char::is_alphabetic)
    })
}

/// Short, and capitalised as a word is.
pub(super) fn could_be_a_name(text: &str) -> bool {
    let is_word = text.starts_with(char::is_uppercase) && !text[1..].contains(char::is_uppercase);
    text.len() <= 8 && (is_word || text.starts_with(|first: char| first.is_ascii_digit()))
}
