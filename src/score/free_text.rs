//! Reads an answer as models and logs write it.

use super::claim::{Claim, says_unsolvable};
use crate::format::Client;
use crate::geometry::Direction;
use crate::verify::letters;

/// Each direction's word and arrow, in the order of [`Direction::ALL`].
const NAMES: [[&str; 2]; 4] = [["up", "↑"], ["right", "→"], ["down", "↓"], ["left", "←"]];

/// Words that say nothing in a list of moves.
const FILLERS: [&str; 5] = ["move", "push", "go", "then", "and"];

/// What may stand around moves and between them.
const SEPARATORS: &str = ",;|[]{}\"'`*./->_!";

impl Claim {
    /// Reads `RURD`, `R,U,R,D`, `right, up`, `Right || Up`, `["RIGHT", "UP"]` and the like, or a word that the level is
    /// unsolvable. With a `client`, numbers are its actions, also as one run of digits; without, one number is a count.
    ///
    /// In longer text, the answer is what stands in the last `<answer>` tags. Failing that it is in the last
    /// `\boxed{}`, after the last `answer:`, in the last code block, or on the last line.
    pub fn read(text: &str, client: Option<Client>) -> Self {
        let whole = read_plain(text, client);
        if !matches!(whole, Self::Unreadable(_)) {
            return whole;
        }
        let lower = text.to_ascii_lowercase();
        if let Some(tagged) = between(text, &lower, "<answer>", "</answer>") {
            return read_plain(tagged, client);
        }
        let thinking_end = lower.rfind("</think>").map_or(0, |at| at + "</think>".len());
        let (text, lower) = (&text[thinking_end..], &lower[thinking_end..]);
        let places = [
            Some(text),
            between(text, lower, "\\boxed{", "}"),
            between(text, lower, "answer:", "\n\n"),
            between(text, lower, "solution:", "\n\n"),
            last_code_block(text),
            last_line(text, client),
        ];
        let mut claims = places.into_iter().flatten().map(|place| read_plain(place, client));
        claims
            .find(|claim| !matches!(claim, Self::Unreadable(_)) && *claim != Self::Moves(String::new()))
            .unwrap_or(whole)
    }
}

/// What follows the last `start`, up to `end` or the end of the text. `lower` is `text` in small letters.
fn between<'a>(text: &'a str, lower: &str, start: &str, end: &str) -> Option<&'a str> {
    let from = lower.rfind(start)? + start.len();
    let from = text.len() - text[from..].trim_start().len();
    Some(&text[from..lower[from..].find(end).map_or(text.len(), |length| from + length)])
}

fn last_code_block(text: &str) -> Option<&str> {
    let mut parts = text.rsplit("```").skip(1);
    let block = parts.next().filter(|_| parts.next().is_some())?;
    // The first line may name a language.
    Some(block.split_once('\n').map_or(block, |(_, code)| code))
}

/// The last line, unless it is only the end of moves that began on the line before.
fn last_line(text: &str, client: Option<Client>) -> Option<&str> {
    let (before, last) = text.trim_end().rsplit_once('\n')?;
    let previous = before.rsplit('\n').next().unwrap_or_default();
    (previous.trim().is_empty() || matches!(read_plain(previous, client), Claim::Unreadable(_))).then_some(last)
}

/// Reads text that holds the answer and nothing else.
fn read_plain(text: &str, client: Option<Client>) -> Claim {
    let text = text.trim();
    let has_letters = text.contains(char::is_alphabetic);
    if text.is_empty() || has_letters && letters(text).is_ok() {
        return Claim::Moves(text.to_owned());
    }
    if says_unsolvable(text.trim_matches(['*', '`', '"'])) {
        return Claim::Unsolvable;
    }
    if !has_letters && text.contains(|symbol: char| symbol.is_ascii_digit()) {
        return match client {
            Some(client) => client.parse(text).map_or_else(unreadable, |numbers| Claim::Actions(client, numbers)),
            None => text.parse().map_or(Claim::UnknownActions, Claim::Count),
        };
    }
    read_words(text).map_or_else(unreadable, Claim::Moves)
}

fn unreadable(cause: impl ToString) -> Claim {
    Claim::Unreadable(cause.to_string())
}

/// The moves as LURD.
fn read_words(text: &str) -> Result<String, String> {
    let is_list_number =
        |word: &str| word.strip_suffix(['.', ')', ':']).is_some_and(|number| number.parse::<u32>().is_ok());
    let words = text.split_whitespace().filter(|word| !is_list_number(word));
    let mut lurd = String::new();
    for word in words.flat_map(|word| word.split(|symbol| SEPARATORS.contains(symbol))) {
        if FILLERS.iter().any(|filler| word.eq_ignore_ascii_case(filler)) {
            continue;
        }
        // Brackets may hold a list as well as a group.
        let bare =
            if word.contains(|symbol: char| symbol.is_ascii_digit()) { word } else { word.trim_matches(['(', ')']) };
        match directions(bare) {
            Some(moves) => lurd.push_str(&moves),
            None if letters(bare).is_ok() => lurd.push_str(bare),
            None => return Err(format!("`{word:.20}` is no move")),
        }
    }
    Ok(lurd)
}

/// The moves of a word that is made of directions' names or arrows.
fn directions(mut word: &str) -> Option<String> {
    let mut lurd = String::new();
    while !word.is_empty() {
        let starts = |name: &&str| word.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
        let (way, name) = (0..4).find_map(|way| Some((way, NAMES[way].into_iter().find(starts)?)))?;
        lurd.push(Direction::ALL[way].letter());
        word = &word[name.len()..];
    }
    Some(lurd)
}
