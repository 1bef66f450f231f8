//! Keeps users' text from being taken for a formula, a line break or markup.

use std::borrow::Cow;

/// Text that already has the guard gets another, so that removing one always restores the original.
fn needs_guard(text: &[u8]) -> bool {
    matches!(text.iter().find(|&&byte| byte != b'\''), Some(b'=' | b'+' | b'-' | b'@' | b'\t' | b'\r'))
}

/// Puts `'` before text that a spreadsheet would run as a formula. Reading a table removes it.
pub fn guard_formula(text: &str) -> Cow<'_, str> {
    if needs_guard(text.as_bytes()) { format!("'{text}").into() } else { text.into() }
}

/// Whether `text` is a number with a sign, which a spreadsheet takes for that number and nothing else.
pub(super) fn is_signed_number(text: &str) -> bool {
    let is_numeral = |byte: u8| byte.is_ascii_digit() || b"+-.eE".contains(&byte);
    text.starts_with(['+', '-']) && text.bytes().all(is_numeral) && text.parse::<f64>().is_ok()
}

#[inline]
pub(super) fn unguard(text: &str) -> &str {
    match text.as_bytes() {
        [b'\'', rest @ ..] if needs_guard(rest) => &text[1..],
        _ => text,
    }
}

/// `text` with spaces for whatever would break a line, move a cursor, or be forbidden in XML.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(|symbol: char| symbol.is_control() || matches!(symbol, '\u{FFFE}' | '\u{FFFF}'), " ")
}
