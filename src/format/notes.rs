//! The notes of a level or of a collection: lines such as `Author: Ann`, and free text.
//!
//! Readers build notes with [`add`], which brings them to a form that [`write`] and reading again keep.

use super::cell_text::one_line;

/// Lines that start with one of these and a colon describe a level or a collection, and are never a title.
const KEYS: [&str; 14] = [
    "author",
    "collection",
    "copyright",
    "date",
    "date created",
    "date of last change",
    "description",
    "difficulty",
    "email",
    "homepage",
    "set",
    "set name",
    "setname",
    "url",
];

const TITLE_KEYS: [&str; 5] = ["title", "levelname", "level name", "level_name", "name"];

/// The keys that say whose work it is.
pub(super) const CREDITS: [&str; 2] = ["Author", "Copyright"];

/// Words that make a line a heading of moves, when moves follow on the same line.
pub(super) const MOVE_WORDS: [&str; 5] = ["solution", "savegame", "snapshot", "moves", "lurd"];

/// The notes of a collection for which SLC has elements of these names.
pub(super) const SLC_KEYS: [&str; 3] = ["Title", "Email", "Url"];

/// What stands in SLC for a title that is not known, since its schema requires one.
pub(super) const SLC_UNTITLED: &str = "Levels";

/// What follows the colon, if `line` starts with one of `keys`.
#[inline]
pub(super) fn value_of<'a>(line: &'a str, keys: &[&str]) -> Option<&'a str> {
    let colon = line.bytes().position(|byte| byte == b':')?;
    let key = line[..colon].trim_start_matches([';', ' ']).trim_ascii_end();
    keys.iter().any(|known| key.eq_ignore_ascii_case(known)).then(|| line[colon + 1..].trim())
}

/// The first value of `key` in `notes`.
pub(super) fn value<'a>(notes: &'a str, key: &str) -> Option<&'a str> {
    notes.lines().find_map(|line| value_of(line, &[key]))
}

pub(super) fn is_keyed(line: &str) -> bool {
    value_of(line, &KEYS).is_some()
}

pub(super) fn title_value(line: &str) -> Option<&str> {
    value_of(line, &TITLE_KEYS)
}

/// The rest of a `Comment:` line.
pub(super) fn comment_start(line: &str) -> Option<&str> {
    value_of(line, &["comment"])
}

/// The rest of a `Comment-End:` line.
pub(super) fn comment_end(line: &str) -> Option<&str> {
    let (word, rest) = line.trim_start().split_at_checked("comment-end".len())?;
    let is_end = word.eq_ignore_ascii_case("comment-end") || word.eq_ignore_ascii_case("comment_end");
    is_end.then(|| rest.trim_start_matches([':', ' ']))
}

/// The end of `word` in `line`, in any letter case.
pub(super) fn find_word(line: &str, word: &str) -> Option<usize> {
    let start = line.as_bytes().windows(word.len()).position(|part| part.eq_ignore_ascii_case(word.as_bytes()))?;
    Some(start + word.len())
}

/// Whether a line has a key, and could not be taken for moves.
fn is_field(line: &str) -> bool {
    (is_keyed(line) || title_value(line).is_some()) && MOVE_WORDS.iter().all(|word| find_word(line, word).is_none())
}

/// Adds the lines of `text`. A blank line is kept only between two lines of free text.
pub(super) fn add(notes: &mut String, text: &str) {
    let mut is_apart = false;
    for line in text.lines().map(one_line) {
        let mut line = line.trim_end();
        while let Some(rest) = comment_start(line).or_else(|| comment_end(line)) {
            line = rest.trim_start();
        }
        if line.is_empty() {
            is_apart = true;
            continue;
        }
        let is_free = !is_field(line);
        if std::mem::take(&mut is_apart) && is_free && notes.lines().next_back().is_some_and(|last| !is_field(last)) {
            notes.push('\n');
        }
        notes.extend([if is_free { line } else { line.trim_start() }, "\n"]);
    }
}

/// Adds the line `key: value`, unless `value` is blank.
pub(super) fn add_keyed(notes: &mut String, key: &str, value: &str) {
    if !value.trim().is_empty() {
        add(notes, &format!("{key}: {}", one_line(value.trim())));
    }
}

/// Whose notes they are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Level,
    Collection,
}

/// Appends `notes` as lines of XSB. Free text goes between `Comment:` and `Comment-End:`, where no reader takes it for
/// a title, moves or a board.
pub(super) fn write(notes: &str, owner: Owner, out: &mut Vec<u8>) {
    if notes.is_empty() {
        return;
    }
    let mut clean = String::new();
    add(&mut clean, notes);
    let is_bare = |line: &&str| is_field(line) && (owner == Owner::Collection || title_value(line).is_none());
    let lines: Vec<_> = clean.lines().collect();
    for run in lines.chunk_by(|above, below| is_bare(above) == is_bare(below)) {
        let (start, end) = if is_bare(&run[0]) { ("", "\n") } else { ("Comment:\n", "\nComment-End:\n") };
        out.extend([start, &run.join("\n"), end].concat().bytes());
    }
}
