//! The text between two boards, and its division into titles, moves and notes.

use std::cell::Cell;

use smallvec::SmallVec;

use super::moves::{could_be_a_name, heading_and_moves, is_bare_heading, moves_in, separated_moves};
use super::titles::{self, Habit, Prose, Title};
use crate::format::notes::{self, find_word, is_keyed, title_value};
use crate::format::read::parser::Moves;

const MOST_LINES: usize = 1_000_000;

/// A line of text. Blank lines are not kept.
struct Line {
    text: String,
    /// The blank lines before it, since the last board.
    paragraph: usize,
    /// Whether it is a comment, perhaps of several lines, and so can be neither a title nor moves.
    is_comment: bool,
    /// Whether it has been taken for a title or for moves. The other lines are notes.
    is_taken: Cell<bool>,
}

/// What the text around a board says of it.
#[derive(Default)]
pub(super) struct About {
    pub title: Title,
    pub moves: Vec<Moves>,
    pub notes: String,
}

/// The board before the text.
pub(super) struct Earlier<'a> {
    pub about: &'a mut About,
    pub is_solved_by: &'a dyn Fn(&str) -> bool,
}

#[derive(Default)]
pub(super) struct Between {
    lines: Vec<Line>,
    paragraph: usize,
    habit: Habit,
    boards: u64,
    /// The notes of the collection, which are whole once the first level is.
    pub collection: String,
}

impl Between {
    /// Returns false if there are too many lines to keep.
    pub fn add(&mut self, text: String, is_comment: bool) -> bool {
        if is_comment || !text.starts_with("```") && !text.starts_with("~~~") {
            let is_comment = is_comment || text.starts_with("::");
            self.lines.push(Line { text, paragraph: self.paragraph, is_comment, is_taken: Cell::new(false) });
        }
        self.lines.len() < MOST_LINES
    }

    pub fn add_blank(&mut self) {
        self.paragraph += 1;
    }

    /// Whether the latest line is a heading of moves.
    pub fn awaits_moves(&self) -> bool {
        self.lines.last().is_some_and(|line| line.paragraph == self.paragraph && is_bare_heading(&line.text))
    }

    /// Gives the `earlier` board what is its own, and returns what is the next board's. The text is then empty.
    pub fn divide(&mut self, mut earlier: Option<Earlier>, has_next: bool) -> About {
        let mut prose = SmallVec::<[Prose; 4]>::new();
        let (mut at, mut moves_paragraph) = (0, None);
        while let Some(line) = self.lines.get(at) {
            let taken = earlier.as_mut().map_or(0, |earlier| self.take_moves(at, has_next, earlier));
            if taken > 0 {
                self.lines[at..at + taken].iter().for_each(|line| line.is_taken.set(true));
                at += taken;
                moves_paragraph = Some(self.lines[at - 1].paragraph);
                continue;
            }
            at += 1;
            if !line.is_comment && moves_paragraph != Some(line.paragraph) && titles::may_be_title(&line.text) {
                let (text, paragraph, is_taken) = (line.text.as_str(), line.paragraph, &line.is_taken);
                prose.push(Prose { text, paragraph, is_taken, is_after_moves: moves_paragraph.is_some() });
            }
        }
        let mut earlier = earlier.map(|earlier| earlier.about);
        let next = has_next.then_some(self.paragraph);
        let found = titles::find(&prose, earlier.as_ref().map(|about| &about.title), next, &mut self.habit);
        drop(prose);
        if let (Some(about), Some(below)) = (&mut earlier, found.below) {
            let above = std::mem::replace(&mut about.title, below);
            if !above.text.is_empty() {
                let is_collections = self.boards == 1 && !titles::is_numbered(&above.text);
                notes::add(if is_collections { &mut self.collection } else { &mut about.notes }, &above.into_note());
            }
        }
        let mut about = About { title: found.above.unwrap_or_default(), ..About::default() };
        if self.lines.iter().any(|line| !line.is_taken.get()) {
            let (before, after) = self.lines.split_at(self.start_of_next(&about.title, next, earlier.is_some()));
            add_notes(before, earlier.map_or(&mut self.collection, |earlier| &mut earlier.notes));
            add_notes(after, &mut about.notes);
        }
        self.lines.clear();
        (self.paragraph, self.boards) = (0, self.boards + 1);
        about
    }

    /// The first line that belongs to the next board: that of the paragraph which has its `title`, or else touches it.
    /// The paragraph that touches the earlier board, or starts the file, is only the next board's from its title on.
    fn start_of_next(&self, title: &Title, next: Option<usize>, has_earlier: bool) -> usize {
        let has_title = !title.text.is_empty();
        let Some(paragraph) = next.map(|next| if has_title { title.paragraph } else { next }) else {
            return self.lines.len();
        };
        if paragraph > if has_earlier { 0 } else { self.lines[0].paragraph } {
            return self.lines.partition_point(|line| line.paragraph < paragraph);
        }
        let title_line = self.lines.iter().rposition(|line| line.is_taken.get() && line.paragraph == paragraph);
        title_line.filter(|_| has_title).unwrap_or(self.lines.len())
    }

    /// Files the moves that start at line `at` or that it heads, and returns how many lines they take.
    fn take_moves(&self, at: usize, has_next: bool, earlier: &mut Earlier) -> usize {
        let line = &self.lines[at];
        if line.is_comment || title_value(&line.text).is_some() {
            return 0;
        }
        let is_moves = moves_in(&line.text).is_some();
        let is_claimed = !is_moves && find_word(&line.text, "solution").is_some();
        let moves_of = |line: &'_ Line| {
            let plain = moves_in(&line.text).map(String::from);
            plain.or_else(|| is_claimed.then(|| separated_moves(&line.text)).flatten()).filter(|_| !line.is_comment)
        };
        let inline = if is_moves { None } else { heading_and_moves(&line.text) };
        let is_heading_of = |next: &Line| {
            let is_joined = next.paragraph == line.paragraph && line.paragraph > 0 && !is_keyed(&line.text);
            (is_claimed || is_joined) && !next.is_comment && {
                moves_in(&next.text).is_some() || is_claimed && separated_moves(&next.text).is_some()
            }
        };
        let (heading, mut lurd, first) = match inline {
            _ if is_moves && has_next && self.is_a_name(at, earlier) => return 0,
            _ if is_moves => ("", String::new(), at),
            Some((heading, moves)) => (heading, moves, at + 1),
            None if self.lines.get(at + 1).is_some_and(is_heading_of) => {
                if !is_claimed && has_next && self.is_a_name(at + 1, earlier) {
                    return 0;
                }
                (line.text.as_str(), String::new(), at + 1)
            }
            // A level that starts solved has a heading and no moves.
            None if is_bare_heading(&line.text) => (line.text.as_str(), String::new(), self.lines.len()),
            None => return 0,
        };
        let paragraph =
            if lurd.is_empty() { self.lines.get(first).map(|line| line.paragraph) } else { Some(line.paragraph) };
        let rest = self.lines[first..].iter().take_while(|line| Some(line.paragraph) == paragraph);
        let mut taken = usize::from(first > at);
        for moves in rest.map_while(moves_of) {
            lurd = if lurd.is_empty() { moves } else { lurd + &moves };
            taken += 1;
        }
        // A heading that says no more than `Solution` and its counts is not worth keeping.
        let says_more = !is_bare_heading(heading) || heading.bytes().filter(u8::is_ascii_alphabetic).count() > 8;
        let heading = if says_more { heading.to_owned() } else { String::new() };
        // Moves for reverse play start with the player's jump.
        earlier.about.moves.push(Moves { is_claimed: is_claimed && !lurd.contains('['), lurd, heading });
        taken
    }

    /// Whether a line that spells moves, such as `Dull` or `3D`, is really the next board's title.
    fn is_a_name(&self, at: usize, earlier: &Earlier) -> bool {
        let text = &self.lines[at].text;
        let is_last = self.lines[at + 1..].iter().all(|line| line.is_comment || is_keyed(&line.text));
        is_last && could_be_a_name(text) && !(earlier.is_solved_by)(text)
    }
}

/// Adds those of `lines` that have not been taken.
fn add_notes(lines: &[Line], to: &mut String) {
    let mut paragraph = None;
    for line in lines.iter().filter(|line| !line.is_taken.get()) {
        if paragraph.replace(line.paragraph).is_some_and(|last| last < line.paragraph) {
            notes::add(to, &format!("\n{}", line.text));
        } else {
            notes::add(to, &line.text);
        }
    }
}
