//! The levels that must be kept out of a corpus or an environment.

use rustc_hash::FxHashSet;
use serde::{Serialize, Serializer};

use crate::format::{Record, Same};
use crate::level::{Id, Level};

/// Levels to keep out, such as a test set. By default every level in one of their rooms is kept out with them.
///
/// It is serialised as its [`digest`](Self::digest).
///
/// ```
/// use sokomill::Exclusion;
/// use sokomill::format::{Record, Same};
///
/// let record = |board: &str| Record::new(0, "".into(), board.parse().unwrap());
/// let (far, near) = (record("#######|#@$__.#|#######"), record("#######|#@_$_.#|#######"));
/// for (same, is_excluded) in [(None, true), (Some(Same::Level), false)] {
///     let mut exclusion = Exclusion::new(same);
///     exclusion.add(&far);
///     assert_eq!(exclusion.contains(&near), is_excluded);
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Exclusion {
    same: Same,
    keys: FxHashSet<Id>,
    /// Those of the tidied levels, where they differ.
    tidied_keys: FxHashSet<Id>,
    /// The records that have been added, of which many may share a key.
    pub(crate) records: u64,
}

impl Exclusion {
    /// Keeps out nothing yet. It compares what the user has named as `same`, or else rooms.
    pub fn new(same: Option<Same>) -> Self {
        Self {
            same: same.unwrap_or(Same::Room),
            keys: FxHashSet::default(),
            tidied_keys: FxHashSet::default(),
            records: 0,
        }
    }

    /// What it compares.
    pub fn same(&self) -> &Same {
        &self.same
    }

    /// Keeps out all that is the same as `record`. Returns `false` if that has no [key](Same::key) to compare.
    pub fn add(&mut self, record: &Record) -> bool {
        self.records += 1;
        let (Some(key), Ok(level)) = (self.same.key(record), &record.level) else { return false };
        self.keys.insert(key);
        if !matches!(self.same, Same::Column(_)) {
            self.tidied_keys.extend(self.same.key(&bare(level.tidied())).filter(|&tidied| tidied != key));
        }
        true
    }

    /// Whether `record` is kept out.
    #[inline]
    pub fn contains(&self, record: &Record) -> bool {
        !self.is_empty() && self.same.key(record).is_some_and(|key| self.keys.contains(&key))
    }

    /// [`Self::contains`] for a record of a run that may tidy its levels. Such a run must not make an excluded level
    /// with its nooks walled up either.
    pub(crate) fn contains_in_run(&self, record: &Record, tidies: bool) -> bool {
        let is_tidied_copy = || self.same.key(record).is_some_and(|key| self.tidied_keys.contains(&key));
        self.contains(record) || tidies && !self.tidied_keys.is_empty() && is_tidied_copy()
    }

    /// [`Self::contains_in_run`] for a level that has no row.
    pub(crate) fn contains_level(&self, level: &Level, tidies: bool) -> bool {
        !self.is_empty() && self.contains_in_run(&bare(level.clone()), tidies)
    }

    /// The distinct rooms, levels or cells that it holds.
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// Whether it keeps out nothing.
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// Text that tells whether two exclusions keep out the same, in whatever order they were filled.
    pub fn digest(&self) -> String {
        let number = |key: &Id| key.to_bytes().into_iter().fold(0, |number, byte| number << 8 | u128::from(byte));
        format!("{}:{:024x}", self.same, self.keys.iter().fold(0, |all, key| all ^ number(key)))
    }
}

fn bare(level: Level) -> Record {
    Record::new(0, "".into(), level)
}

impl Default for Exclusion {
    fn default() -> Self {
        Self::new(None)
    }
}

impl Serialize for Exclusion {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.digest().serialize(serializer)
    }
}
