//! Reads text that holds an answer and nothing else.

use super::claim::{Claim, says_unsolvable};
use crate::format::{Client, plan};
use crate::verify::letters;

/// The names of the directions, each with its letter of LURD.
const WORDS: [(&str, char); 8] = [
    ("up", 'u'),
    ("right", 'r'),
    ("down", 'd'),
    ("left", 'l'),
    ("north", 'u'),
    ("east", 'r'),
    ("south", 'd'),
    ("west", 'l'),
];
const COMPASS: [(&str, char); 4] = [("n", 'u'), ("e", 'r'), ("s", 'd'), ("w", 'l')];
const ARROWS: [(&str, char); 8] =
    [("↑", 'u'), ("→", 'r'), ("↓", 'd'), ("←", 'l'), ("⬆", 'u'), ("➡", 'r'), ("⬇", 'd'), ("⬅", 'l')];

/// Words that say nothing in a list of moves, and words that part its items.
const FILLERS: [&str; 9] = ["move", "push", "go", "walk", "step", "action", "steps", "times", "spaces"];
const LINKS: [&str; 2] = ["then", "and"];

const NUMBERS: [&str; 9] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// What may stand around a move, and what parts one item of a list from the next.
const DECORATION: &str = "\"'`*_$:•“”‘’\u{FE0F}";
const SEPARATORS: &str = ",;|./->!\n，、)]}";
const OPENING: &str = "([{";

/// How moves are spelt. Two alphabets never mix in one list: `we` beside `right` is English, and `s` beside `d` is WASD.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Alphabet {
    Plain,
    Compass,
    Arrows,
}

#[derive(PartialEq, Eq)]
enum Token {
    /// As LURD.
    Moves(String, Alphabet),
    /// How often a move is made.
    Count(u64),
    /// A count such as `x3`, which cannot belong to the move after it if one stands before it.
    Times(u64),
    /// A number such as `3.`, which starts an item of a numbered list or is a count that ends a sentence.
    Ordinal(u64),
    /// The end of an item.
    Break,
}

/// Reads a list of moves, a plan, action numbers, a count, or a word that the level is unsolvable.
pub(super) fn read(text: &str, client: Option<Client>) -> Claim {
    let text = text.trim();
    let has_letters = text.contains(char::is_alphabetic);
    if text.is_empty() || has_letters && letters(text).is_ok() {
        return Claim::Moves(text.to_owned());
    }
    if plan::starts(text) {
        return plan::read(plan::lines(text)).map_or_else(unreadable, Claim::Plan);
    }
    let bare = text.trim_matches(|symbol: char| DECORATION.contains(symbol) || symbol.is_whitespace());
    if says_unsolvable(&bare.replace('*', "")) {
        return Claim::Unsolvable;
    }
    if bare.is_ascii() && !has_letters && bare.contains(|symbol: char| symbol.is_ascii_digit()) {
        return match client {
            Some(client) => client.parse(bare).map_or_else(unreadable, |numbers| Claim::Actions(client, numbers)),
            None => bare.parse().map_or(Claim::UnknownActions, Claim::Count),
        };
    }
    match tokens(text).and_then(lurd) {
        Ok(moves) if moves.is_empty() && has_letters => unreadable(format!("`{text:.20}` holds no move")),
        read => read.map_or_else(unreadable, Claim::Moves),
    }
}

/// Whether a line could be part of a list: it has a move or a number, and no other words.
pub(super) fn is_part_of_list(line: &str) -> bool {
    tokens(line).is_ok_and(|tokens| tokens.iter().any(|token| *token != Token::Break))
}

/// Whether a list of moves could hold this word.
pub(super) fn is_known_word(word: &str) -> bool {
    tokens(word).is_ok()
}

pub(super) fn unreadable(cause: impl ToString) -> Claim {
    Claim::Unreadable(cause.to_string())
}

fn tokens(text: &str) -> Result<Vec<Token>, String> {
    let (mut tokens, mut rest) = (Vec::new(), text);
    let ends_word = |symbol: char| {
        symbol.is_whitespace() || [DECORATION, SEPARATORS, OPENING].iter().any(|set| set.contains(symbol))
    };
    while let Some(symbol) = rest.chars().next() {
        if let Some(group) = run_length_group(rest) {
            tokens.push(Token::Moves(group.to_owned(), Alphabet::Plain));
            rest = &rest[group.len()..];
        } else if ends_word(symbol) {
            // A count beside a bracket would be for the whole group, so it must not reach the nearest move.
            let follows_count = matches!(tokens.last(), Some(Token::Count(_) | Token::Times(_)));
            if SEPARATORS.contains(symbol) || OPENING.contains(symbol) && follows_count {
                tokens.push(Token::Break);
            }
            rest = &rest[symbol.len_utf8()..];
        } else {
            let (word, after) = rest.split_at(rest.find(ends_word).unwrap_or(rest.len()));
            match word.parse() {
                Ok(number) if after.starts_with(['.', ')', ':']) => tokens.push(Token::Ordinal(number)),
                _ => push_word(&word.to_lowercase(), &mut tokens).ok_or_else(|| format!("`{word:.20}` is no move"))?,
            }
            rest = after;
        }
    }
    Ok(tokens)
}

/// The start of `text`, if that is a repeated group such as `2(RU)`.
fn run_length_group(text: &str) -> Option<&str> {
    let inside = text.strip_prefix(|symbol: char| symbol.is_ascii_digit())?;
    let inside = inside.trim_start_matches(|symbol: char| symbol.is_ascii_digit()).strip_prefix('(')?;
    let after = inside.trim_start_matches(|symbol: char| "lurdLURD".contains(symbol)).strip_prefix(')')?;
    Some(&text[..text.len() - after.len()])
}

/// Adds what a word in small letters says. `None` if it has no place in a list.
fn push_word(word: &str, tokens: &mut Vec<Token>) -> Option<()> {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    let (stem, start) = (word.trim_end_matches(is_digit), word.trim_start_matches(is_digit));
    let (last_digits, first_digits) = (word[stem.len()..].parse().ok(), word[..word.len() - start.len()].parse().ok());
    if FILLERS.contains(&word) {
        return Some(());
    } else if LINKS.contains(&word) {
        tokens.push(Token::Break);
    } else if let Some(at) = NUMBERS.iter().position(|number| *number == word) {
        tokens.push(Token::Count(at as u64 + 1));
    } else if let Some(at) = ["once", "twice", "thrice"].iter().position(|times| *times == word) {
        tokens.push(Token::Times(at as u64 + 1));
    } else if let Some(moves) = moves_of(word) {
        tokens.push(moves);
    } else if ["", "x", "×"].contains(&start) {
        // A sign that stands alone, as in `right x 3`, says nothing.
        tokens.extend(if word == start { None } else { Some(Token::Count(first_digits?)) });
    } else {
        let name = stem.trim_end_matches(['x', '×']);
        if !name.is_empty() {
            // In `RU2` the count may be for both moves or for the last.
            tokens.push(moves_of(name).filter(|moves| matches!(moves, Token::Moves(lurd, _) if lurd.len() == 1))?);
        }
        tokens.push(Token::Times(last_digits?));
    }
    Some(())
}

fn moves_of(word: &str) -> Option<Token> {
    let spelt = |names: &[(&str, char)]| {
        let (mut lurd, mut rest) = (String::new(), word);
        while !rest.is_empty() {
            let (after, letter) = names.iter().find_map(|&(name, letter)| Some((rest.strip_prefix(name)?, letter)))?;
            lurd.push(letter);
            rest = after;
        }
        Some(lurd)
    };
    let is_lurd =
        word.ends_with(|last: char| !last.is_ascii_digit()) && word.chars().all(|it| "lurd0123456789".contains(it));
    let plain = spelt(&WORDS).or_else(|| is_lurd.then(|| word.to_owned()));
    (plain.map(|lurd| Token::Moves(lurd, Alphabet::Plain)))
        .or_else(|| Some(Token::Moves(spelt(&COMPASS)?, Alphabet::Compass)))
        .or_else(|| Some(Token::Moves(spelt(&ARROWS)?, Alphabet::Arrows)))
}

/// The moves of a whole list, as LURD with run lengths.
fn lurd(mut tokens: Vec<Token>) -> Result<String, String> {
    let alphabet_of = |token: &Token| if let Token::Moves(_, alphabet) = token { Some(*alphabet) } else { None };
    let alphabet = tokens.iter().filter_map(alphabet_of).find(|&it| it != Alphabet::Arrows).unwrap_or(Alphabet::Arrows);
    let is_numbered = matches!(tokens.iter().find(|token| **token != Token::Break), Some(Token::Ordinal(_)));
    let mut previous = None;
    for token in &mut tokens {
        match *token {
            // Between words or letters, an arrow to the right only says "then".
            Token::Moves(ref lurd, Alphabet::Arrows) if alphabet != Alphabet::Arrows && lurd == "r" => {
                *token = Token::Break
            }
            Token::Moves(_, other) if other != alphabet => return Err("the moves are spelt in two ways".into()),
            Token::Ordinal(number) if is_numbered => {
                // Markdown lets every item be number 1.
                let is_next = previous.map_or(number <= 1, |last| number == last + 1 || (number, last) == (1, 1));
                if !is_next {
                    return Err(format!("item {number} of the list is out of order"));
                }
                (previous, *token) = (Some(number), Token::Break);
            }
            Token::Ordinal(count) => *token = Token::Count(count),
            _ => {}
        }
    }
    let items: Vec<_> = tokens.split(|token| *token == Token::Break).filter(|item| !item.is_empty()).collect();
    if items.len() > 1 && items.iter().zip(1..).all(|(item, number)| item[0] == Token::Count(number)) {
        return Err("the numbers may count the items or the moves".into());
    }
    let moves = items.into_iter().map(item_moves).collect::<Option<String>>();
    moves.ok_or_else(|| "it is not clear which move a number belongs to".into())
}

/// The moves of one item. Its counts all stand before their moves, or all after them.
fn item_moves(item: &[Token]) -> Option<String> {
    let counts_first = !matches!(item.first(), Some(Token::Moves(..)));
    let ends_with_count = !matches!(item.last(), Some(Token::Moves(..)));
    let (mut moves, mut rest) = (String::new(), item);
    while !rest.is_empty() {
        let (lurd, count, after) = match rest {
            [Token::Count(count) | Token::Times(count), Token::Moves(lurd, _), after @ ..] if counts_first => {
                (lurd, *count, after)
            }
            [Token::Moves(lurd, _), Token::Times(count), after @ ..] if !counts_first => (lurd, *count, after),
            [Token::Moves(lurd, _), Token::Count(count), after @ ..] if !counts_first && ends_with_count => {
                (lurd, *count, after)
            }
            [Token::Moves(lurd, _), after @ ..] => (lurd, 1, after),
            _ => return None,
        };
        moves += &if count == 1 { lurd.clone() } else { format!("{count}({lurd})") };
        rest = after;
    }
    Some(moves)
}
