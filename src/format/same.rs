//! What counts as the same, where levels are compared.

use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;

use super::{Column, Group, Layout, Record};
use crate::level::Id;
use crate::names::serde_as_text;

/// What two records must share to count as the same. It is parsed from `level`, `room`, `outline` or the name of a column.
///
/// ```
/// use sokomill::format::{Record, Same};
///
/// let record = |board: &str| Record::new(0, "".into(), board.parse().unwrap());
/// let (near, far) = (record("#######|#@_$._#|#######"), record("#######|#@$_._#|#######"));
/// assert_ne!(Same::Level.key(&near), Same::Level.key(&far));
/// assert_eq!(Same::Room.key(&near), Same::Room.key(&far));
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Same {
    /// Their [`Level::id`](crate::Level::id).
    #[default]
    Level,
    /// Their [`Level::room_id`](crate::Level::room_id).
    Room,
    /// Their [`Level::outline_id`](crate::Level::outline_id).
    Outline,
    /// Their cell in this column.
    Column(Column<Record>),
}

impl Same {
    /// What is equal for records that are the same. `None` if the level is invalid, or the cell is empty.
    #[inline]
    pub fn key(&self, record: &Record) -> Option<Id> {
        let level = record.level.as_ref().ok()?;
        match self {
            Self::Level => Some(level.id()),
            Self::Room => Some(level.room_id()),
            Self::Outline => Some(level.outline_id()),
            Self::Column(column) => {
                let text = column.value(record).to_string();
                (!text.is_empty()).then(|| Id::of_bytes(text.as_bytes()))
            }
        }
    }
}

impl FromStr for Same {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(match text {
            "level" | "id" => Self::Level,
            "room" | "room_id" => Self::Room,
            "outline" | "outline_id" => Self::Outline,
            name => {
                let mut all = Layout::default().with(Group::LowerBound, true).with(Group::Measures, true);
                all.add_own(name);
                all.add_own(&format!("original_{name}"));
                Self::Column(all.column(name).expect("it is a column of ours, or else the own one"))
            }
        })
    }
}

impl fmt::Display for Same {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Level => "level",
            Self::Room => "room",
            Self::Outline => "outline",
            Self::Column(column) => column.name(),
        })
    }
}

serde_as_text!(Same);
