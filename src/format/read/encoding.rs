//! From a file's bytes to text.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use quick_xml::events::Event;

use super::text::Input;

/// A character encoding, parsed from a name that browsers know, such as `windows-1252`, `shift_jis` or `utf-16le`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

/// Text that names no known [`Encoding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected an encoding such as utf-8, windows-1252, windows-1251, shift_jis, gbk or utf-16le")]
#[non_exhaustive]
pub struct ParseEncodingError;

impl FromStr for Encoding {
    type Err = ParseEncodingError;

    fn from_str(name: &str) -> Result<Self, ParseEncodingError> {
        let known = |name: &str| encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        // Python writes `latin-1` and `utf_8`.
        known(name).or_else(|| known(&name.replace(['-', '_'], ""))).map(Self).ok_or(ParseEncodingError)
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.0.name())
    }
}

/// Decodes `input`, whose first bytes are `start`. A byte order mark outranks the `named` encoding, and that outranks
/// XML's declaration. Anything else is taken for UTF-8 and passed on unchecked, for [`Garbled::text`] to check.
pub(super) fn decode<'a>(input: Input<'a>, start: &[u8], named: Option<Encoding>) -> (Input<'a>, Garbled) {
    let encoding = match named {
        Some(Encoding(named)) if named != UTF_8 || start.starts_with(b"<") => Some(named),
        _ => xml_encoding(start),
    };
    let decoded = DecodeReaderBytesBuilder::new()
        .encoding(encoding)
        .bom_override(true)
        .strip_bom(true)
        .utf8_passthru(encoding.is_none())
        .build(input);
    (Box::new(decoded), Garbled { is_decoded: encoding.is_some(), first_line: Arc::default() })
}

/// XML is decoded even if it is UTF-8, since its parser stops at a bad byte.
fn xml_encoding(start: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let declared = || match quick_xml::Reader::from_reader(start).read_event().ok()? {
        Event::Decl(declaration) => encoding_rs::Encoding::for_label(declaration.encoding()?.ok()?.as_bytes()),
        _ => None,
    };
    // A declaration that could be read as ASCII is wrong if it says UTF-16.
    start.starts_with(b"<").then(|| declared().map_or(UTF_8, encoding_rs::Encoding::output_encoding))
}

/// Remembers the first line of a file that is not in its encoding. Clones share that memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Garbled {
    /// Whether the decoder has already put U+FFFD for bad bytes.
    is_decoded: bool,
    first_line: Arc<OnceLock<u64>>,
}

impl Garbled {
    /// `bytes`, which come from `line`, as text.
    #[inline]
    pub fn text<'b>(&self, bytes: &'b [u8], line: u64) -> Cow<'b, str> {
        match str::from_utf8(bytes) {
            Ok(text) if !self.is_decoded || !text.contains(char::REPLACEMENT_CHARACTER) => text.into(),
            _ => {
                self.first_line.get_or_init(|| line);
                String::from_utf8_lossy(bytes)
            }
        }
    }

    pub fn first_line(&self) -> Option<u64> {
        self.first_line.get().copied()
    }
}
