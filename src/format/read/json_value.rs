//! JSON values taken apart by `serde_json`, with every part left as it is written.

use std::borrow::Cow;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::fields::MOST_COLUMNS;

/// An object's names and values. If it is broken or cut off, these are the ones before the fault.
pub(super) struct Object<'a> {
    pub members: Vec<(&'a str, &'a str)>,
    /// The name whose value holds the fault.
    cut_name: Option<&'a str>,
    pub fault: Option<serde_json::Error>,
}

impl<'a> Object<'a> {
    /// Reads `text`, which should be one object with about `expected` members.
    pub fn parse(text: &'a str, expected: usize) -> Self {
        let mut object = Self { members: Vec::with_capacity(expected), cut_name: None, fault: None };
        let mut json = serde_json::Deserializer::from_str(text);
        object.fault = json.deserialize_map(&mut object).and_then(|()| json.end()).err();
        object
    }

    /// The member that holds the fault, with all the rest of `text` for its value.
    pub fn cut_member(&self, text: &'a str) -> Option<(&'a str, &'a str)> {
        let name = self.cut_name?;
        let after_name = &text[name.as_ptr().addr() - text.as_ptr().addr() + name.len()..];
        Some((name, after_name.trim_start().strip_prefix(':')?.trim_start()))
    }

    /// The names and the values as text.
    pub fn cells(&self) -> impl Iterator<Item = (Cow<'a, str>, Cow<'a, str>)> {
        self.members.iter().map(|(name, value)| (as_text(name), as_text(value)))
    }
}

impl<'de> Visitor<'de> for &mut Object<'de> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some(name) = map.next_key::<&RawValue>()? {
            if self.members.len() == MOST_COLUMNS {
                return Err(serde::de::Error::custom(format_args!("there are more than {MOST_COLUMNS} columns")));
            }
            let value = map.next_value::<&RawValue>().inspect_err(|_| self.cut_name = Some(name.get()))?;
            self.members.push((name.get(), value.get()));
        }
        Ok(())
    }
}

/// The items of the list `text`.
pub(super) fn items(text: &str) -> Option<Vec<&str>> {
    let items: Vec<&RawValue> = serde_json::from_str(text).ok()?;
    Some(items.into_iter().map(RawValue::get).collect())
}

/// The value that `text` starts with, or all of `text` if that value is broken or cut off.
pub(super) fn first_value(text: &str) -> &str {
    <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(text)).map_or(text, RawValue::get)
}

/// What a JSON string says.
#[inline]
pub(super) fn unquoted(string: &str) -> Result<Cow<'_, str>, serde_json::Error> {
    let is_plain = |inner: &&str| !inner.bytes().fold(false, |found, byte| found | (byte == b'\\'));
    match string.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(is_plain) {
        Some(inner) => Ok(inner.into()),
        None => serde_json::from_str::<String>(string).map(Cow::from),
    }
}

/// A value as the text of a cell: what a string says, nothing for null, and otherwise the JSON.
pub(super) fn as_text(value: &str) -> Cow<'_, str> {
    match value.as_bytes() {
        b"null" => "".into(),
        [b'"', ..] => unquoted(value).unwrap_or(value.into()),
        _ => value.into(),
    }
}
