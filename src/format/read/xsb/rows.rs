//! Collects the lines of one board.

use crate::format::board::MAX_TEXT;
use crate::format::line_kind::{LineKind, has_pieces, is_all_boxes_on_goals};

/// Rows joined by `|`.
#[derive(Default)]
pub(super) struct Rows {
    pub text: Vec<u8>,
    /// The line that the board starts on.
    pub line: u64,
    pub too_large: bool,
    /// The length of `text` at the last line that surely is a row.
    sure: usize,
    widest: usize,
    open_groups: isize,
}

impl Rows {
    pub fn has_begun(&self) -> bool {
        self.sure > 0
    }

    /// Whether the next line goes on with the last. Run-length text may wrap after a row, after a count, or in a group.
    pub fn wraps(&self, counts: bool) -> bool {
        self.text.last().is_some_and(|&last| last == b'|' || counts && (last.is_ascii_digit() || self.open_groups > 0))
    }

    /// `counts` says whether digits are run lengths.
    #[inline]
    pub fn add(&mut self, line: &[u8], kind: LineKind, counts: bool) {
        if self.text.len() + line.len() > MAX_TEXT {
            self.too_large = true;
            self.sure = self.sure.max(1);
            return;
        }
        if self.text.is_empty() {
            self.text.reserve(16 * line.len().min(256));
        } else if !self.wraps(counts) {
            self.text.push(b'|');
        }
        let line = line.trim_ascii_end();
        self.text.extend_from_slice(line);
        if kind != LineKind::PlainRow {
            self.open_groups +=
                line.iter().map(|&byte| isize::from(byte == b'(') - isize::from(byte == b')')).sum::<isize>();
        }
        if kind.is_row() {
            self.sure = self.text.len();
            self.widest = self.widest.max(line.len());
        }
    }

    /// Drops what followed the last sure row, and returns the last line of that.
    ///
    /// Rows of boxes on goals may stand in for the top and the bottom wall. `above` are those that came before the
    /// first sure row. A line of stars that is wider than the board is a divider.
    pub fn close(&mut self, above: &[Vec<u8>]) -> Vec<u8> {
        let doubtful = self.text.split_off(self.sure.min(self.text.len()));
        let widest = self.widest;
        let belongs = |line: &[u8]| is_all_boxes_on_goals(line) && line.len() <= widest;
        let mut rest = doubtful.split(|&byte| byte == b'|').filter(|line| !line.is_empty()).peekable();
        while let Some(row) = rest.next_if(|line| belongs(line)) {
            self.text.push(b'|');
            self.text.extend_from_slice(row);
        }
        for row in above.iter().rev().take_while(|line| belongs(line)) {
            self.text.splice(..0, row.iter().copied().chain(*b"|"));
            self.line -= 1;
        }
        rest.last().unwrap_or_default().to_vec()
    }

    /// A line or two of bare wall is a divider, not a level.
    pub fn is_board(&self) -> bool {
        self.too_large || memchr::memchr_iter(b'|', &self.text).nth(1).is_some() || has_pieces(&self.text)
    }
}
