//! Which of the lines between two boards are titles, and for which board.
//!
//! This follows the Sokoban File Format 0.17, by Brian Damgaard. Packs that put `Title:` above their boards, or a
//! name below them, are outside it. There a line belongs to the board that it touches.

use std::cell::Cell;

use crate::format::notes::{is_keyed, title_value};

/// Words that stand before a level's number.
const LABELS: [&str; 6] = ["level", "maze", "puzzle", "problem", "room", "stage"];

#[derive(Default)]
pub(super) struct Title {
    pub text: String,
    /// Whether it comes from a `Title:` line.
    is_keyed: bool,
    pub paragraph: usize,
}

impl Title {
    /// The title as a line of notes, now that another has taken its place.
    pub fn into_note(self) -> String {
        if self.is_keyed { format!("Title: {}", self.text) } else { self.text }
    }
}

/// Where a file has put the titles that could be told so far.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Habit {
    #[default]
    Unknown,
    Above,
    Below,
}

/// A line that [may be a title](may_be_title).
pub(super) struct Prose<'a> {
    pub text: &'a str,
    /// The blank lines between it and the earlier board.
    pub paragraph: usize,
    /// Whether any moves stand between it and the earlier board.
    pub is_after_moves: bool,
    /// Set if it turns out to be a title.
    pub is_taken: &'a Cell<bool>,
}

impl Prose<'_> {
    fn take(&self) -> Title {
        self.is_taken.set(true);
        let keyed = title_value(self.text);
        let text = keyed.unwrap_or_else(|| as_title(self.text)).to_owned();
        Title { text, is_keyed: keyed.is_some(), paragraph: self.paragraph }
    }
}

pub(super) struct Titles {
    /// For the earlier board, in place of any that it had.
    pub below: Option<Title>,
    /// For the next board.
    pub above: Option<Title>,
}

pub(super) fn may_be_title(line: &str) -> bool {
    !is_keyed(line) && !as_title(line).is_empty()
}

/// `earlier` is the title that the earlier board has so far. A line that touched the next board would be in the
/// paragraph `next`.
pub(super) fn find(prose: &[Prose], earlier: Option<&Title>, next: Option<usize>, habit: &mut Habit) -> Titles {
    let touches_next = |line: &Prose| Some(line.paragraph) == next;
    let (mut below, mut keyed_above) = (None, None);
    for line in prose.iter().filter(|line| title_value(line.text).is_some()) {
        let touches = line.paragraph == 0;
        let lacks_keyed = below.is_none() && earlier.is_some_and(|title| !title.is_keyed);
        let is_below = match (touches, touches_next(line)) {
            _ if line.is_after_moves => false,
            (true, true) => *habit != Habit::Above || lacks_keyed,
            (true, false) => true,
            (false, true) => false,
            (false, false) => lacks_keyed,
        };
        match earlier {
            // Of two that touch a board, the one below is the level's and the one above was the collection's.
            Some(_) if is_below && (lacks_keyed || *habit == Habit::Above && touches) => {
                (below, *habit) = (Some(line.take()), Habit::Below);
            }
            // Before the first board, and apart from it, it names the collection.
            None if !touches_next(line) => {}
            _ if line.is_after_moves && !touches_next(line) && *habit != Habit::Above => {}
            _ => keyed_above = Some(line),
        }
    }

    let mut plain = prose;
    if let (None, Some(title), [first, rest @ ..]) = (&below, earlier, prose)
        && first.paragraph == 0
        && title_value(first.text).is_none()
        && !title.is_keyed
        && is_title_below(first, title, prose, next, *habit)
    {
        (below, *habit, plain) = (Some(first.take()), Habit::Below, rest);
    }
    let above = next.and_then(|_| keyed_above.map(Prose::take).or_else(|| plain_title(plain, *habit)));
    if *habit == Habit::Unknown && above.as_ref().is_some_and(|title| Some(title.paragraph) == next) {
        *habit = Habit::Above;
    }
    Titles { below, above }
}

/// Whether `first`, which touches the earlier board from below, is its title and not a note or the next one's title.
fn is_title_below(first: &Prose, title: &Title, prose: &[Prose], next: Option<usize>, habit: Habit) -> bool {
    let is_alone = prose.iter().filter(|line| line.paragraph == 0).count() == 1;
    let is_comment = first.text.starts_with(';');
    match habit {
        Habit::Below => title.text.is_empty() && (is_alone || is_comment),
        Habit::Above => false,
        Habit::Unknown if next == Some(0) => is_comment && title.text.is_empty(),
        // What stood apart above the first board may have named the collection.
        Habit::Unknown if is_comment => title.text.is_empty() || prose.iter().all(|line| line.paragraph == 0),
        Habit::Unknown => is_alone && title.text.is_empty(),
    }
}

/// The title in the last paragraph: its only line, a Markdown heading, or a level's number. The end of a longer note
/// is no title.
fn plain_title(prose: &[Prose], habit: Habit) -> Option<Title> {
    let last = prose.last().filter(|last| habit != Habit::Below || last.paragraph > 0)?;
    match &prose[prose.partition_point(|line| line.paragraph < last.paragraph)..] {
        _ if title_value(last.text).is_some() => None,
        [only] => Some(only.take()),
        _ if last.text.starts_with('#') || is_numbered(last.text) => Some(last.take()),
        [.., number, name] if is_numbered(number.text) && is_name(name.text, number.text) => {
            let mut title = number.take();
            title.text = format!("{} {}", title.text, name.take().text);
            Some(title)
        }
        // A level's number, with a remark under it.
        [first, ..] if is_numbered(first.text) => Some(first.take()),
        _ => None,
    }
}

/// Whether `line`, under a level's `number`, is its name: it is in quotation marks, or short and under a label.
fn is_name(line: &str, number: &str) -> bool {
    let is_quoted = line.starts_with(['\'', '"', '‘', '“']) && line.ends_with(['\'', '"', '’', '”']);
    is_quoted || number.starts_with(char::is_alphabetic) && line.len() <= 40 && !line.contains(['.', ':', ','])
}

/// Whether a line is a number, perhaps after a word such as `Level`.
pub(super) fn is_numbered(line: &str) -> bool {
    let title = as_title(line);
    let label = title.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let word = label.trim_end_matches([' ', '#']);
    label.len() < title.len() && (word.is_empty() || LABELS.iter().any(|known| known.eq_ignore_ascii_case(word)))
}

/// A line without the `;` of a comment or the `#` of a Markdown heading.
fn as_title(line: &str) -> &str {
    let heading = line.starts_with('#').then(|| line.trim_start_matches('#').strip_prefix(' ')).flatten();
    match heading {
        Some(heading) => heading.trim_end_matches('#').trim(),
        None => line[line.bytes().take_while(|&byte| byte == b';').count()..].trim(),
    }
}
