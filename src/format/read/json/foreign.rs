//! What is not JSON but stands in people's JSON all the same.

/// Python's words for numbers that are not finite, and the non-breaking spaces of text pasted from a web page.
/// Parsers read the number 1e999 as infinity.
const REPLACEMENTS: [(&[u8], &[u8]); 3] = [(b"NaN", b"null"), (b"Infinity", b"1e999"), ("\u{A0}".as_bytes(), b" ")];

/// The length of the longest.
pub const LONGEST: usize = "Infinity".len();

pub fn starts(text: &[u8]) -> bool {
    REPLACEMENTS.iter().any(|(word, _)| text.starts_with(word))
}

/// `text`, which starts outside a string, with JSON for each of them. Strings stay as they are.
pub fn replaced(mut text: &[u8]) -> Vec<u8> {
    let (mut out, mut is_in_string, mut is_escaped) = (Vec::with_capacity(text.len()), false, false);
    while let Some(&byte) = text.first() {
        let replacement = REPLACEMENTS.into_iter().find(|(word, _)| !is_in_string && text.starts_with(word));
        let (old, new) = replacement.unwrap_or((&text[..1], &text[..1]));
        out.extend_from_slice(new);
        text = &text[old.len()..];
        // No string goes on past a line's end, not even a broken one.
        is_in_string = !matches!(byte, b'\n' | b'\r') && is_in_string != (byte == b'"' && !is_escaped);
        is_escaped = is_in_string && byte == b'\\' && !is_escaped;
    }
    out
}
