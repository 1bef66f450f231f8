//! One machine's part of a job.

use std::fmt;
use std::str::FromStr;

use crate::names::serde_as_text;

/// Every Nth item, from the Kth. It is written `K/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    pub(super) offset: u64,
    pub(super) parts: u64,
}

impl Shard {
    /// Every item.
    pub const WHOLE: Self = Self { offset: 0, parts: 1 };

    /// Part number `part` of `parts`, if it is from 1 to `parts`.
    pub fn new(part: u32, parts: u32) -> Option<Self> {
        (1..=parts).contains(&part).then(|| Self { offset: u64::from(part) - 1, parts: parts.into() })
    }

    /// Whether the item with this number, from 0, is this shard's.
    pub fn holds(self, number: u64) -> bool {
        self.parts == 1 || number % self.parts == self.offset
    }

    /// How many of the first `total` items are this shard's.
    pub fn share(self, total: u64) -> u64 {
        total / self.parts + u64::from(self.offset < total % self.parts)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.offset + 1, self.parts)
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let shard = text.split_once('/').and_then(|(part, parts)| Self::new(part.parse().ok()?, parts.parse().ok()?));
        shard.ok_or(ShardError)
    }
}

serde_as_text!(Shard);

/// Text that is no [`Shard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected K/N with K from 1 to N, such as 2/8")]
pub struct ShardError;
