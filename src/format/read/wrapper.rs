//! Finds the rows of JSON that wraps them, as `{"levels": […]}` does.

use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

/// Says whether a JSON value is a row, or at least the start of a file's rows.
pub(super) type IsRow<'a> = Box<dyn Fn(&Value) -> bool + Send + 'a>;

/// Follows strings through JSON, a byte at a time.
#[derive(Default)]
pub(super) struct Strings {
    pub inside: bool,
    escaped: bool,
}

impl Strings {
    /// Says whether `byte` is outside every string.
    pub fn pass(&mut self, byte: u8) -> bool {
        let was_inside = self.inside;
        match byte {
            _ if std::mem::take(&mut self.escaped) => {}
            b'\\' => self.escaped = self.inside,
            b'"' => self.inside = !self.inside,
            _ => {}
        }
        !was_inside && !self.inside
    }
}

/// `text` with `null` for the words that Python writes for numbers that are not finite.
pub(super) fn without_nan(text: &[u8]) -> Vec<u8> {
    let (mut out, mut strings, mut rest) = (Vec::new(), Strings::default(), text);
    while let Some((&byte, after)) = rest.split_first() {
        let words = [b"NaN".as_slice(), b"Infinity", b"-Infinity"];
        match strings.pass(byte).then(|| words.iter().find_map(|word| rest.strip_prefix(*word))).flatten() {
            Some(after_word) => {
                out.extend_from_slice(b"null");
                rest = after_word;
            }
            None => {
                out.push(byte);
                rest = after;
            }
        }
    }
    out
}

/// Whether the first value of `text`, which follows a `[`, is a row. An object that is too long to tell is one.
pub(super) fn starts_with_row(text: &[u8], is_row: &IsRow) -> bool {
    if !matches!(text.trim_ascii_start().first(), Some(b'{' | b'[' | b'"')) {
        return false;
    }
    match Deserializer::from_slice(&without_nan(text)).into_iter::<Value>().next() {
        Some(Ok(value)) => is_row(&value),
        Some(Err(error)) => error.is_eof() && text.trim_ascii_start().starts_with(b"{"),
        None => false,
    }
}

/// Whether the object that `head` starts with is all there is, is no row itself, and holds a list of rows.
pub(super) fn is_wrapper(head: &[u8], is_row: &IsRow) -> bool {
    let head = without_nan(head.trim_ascii_start());
    if !head.starts_with(b"{") {
        return false;
    }
    let mut values = Deserializer::from_slice(&head).into_iter::<&RawValue>();
    if let Some(Ok(first)) = values.next() {
        let is_one_of_many = !head[values.byte_offset()..].trim_ascii().is_empty();
        if is_one_of_many || serde_json::from_str(first.get()).is_ok_and(|value| is_row(&value)) {
            return false;
        }
    } else if Deserializer::from_slice(&head)
        .into_iter::<&RawValue>()
        .next()
        .is_some_and(|first| first.is_err_and(|error| !error.is_eof()))
    {
        return false;
    }
    let mut strings = Strings::default();
    (0..head.len()).any(|at| strings.pass(head[at]) && head[at] == b'[' && starts_with_row(&head[at + 1..], is_row))
}
