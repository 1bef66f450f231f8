//! Parts of a corpus. Shares go by a level's key alone, so that it stays in its part as the corpus grows.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, bail};
use rustc_hash::FxHashMap;
use sokomill::Id;

use crate::cli::words::{counted, grouped};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    /// Exactly this many levels.
    Count(u64),
    /// This share of the levels that the counts leave.
    Share(f64),
    /// What the other parts leave.
    Rest,
}

/// Names with their amounts, which leave no level over.
#[derive(Clone, Debug)]
pub struct Split(pub Vec<(String, Amount)>);

impl Split {
    pub fn counts(&self) -> impl Iterator<Item = (usize, u64)> {
        self.0.iter().enumerate().filter_map(|(part, (_, amount))| match *amount {
            Amount::Count(count) => Some((part, count)),
            _ => None,
        })
    }

    fn total_share(&self) -> f64 {
        self.0.iter().map(|part| if let Amount::Share(share) = part.1 { share } else { 0.0 }).sum()
    }

    /// The part for a key that no count has taken.
    ///
    /// Its first six bytes, as a fraction of their range, fall among the shares laid end to end.
    pub fn part(&self, key: Id) -> usize {
        let mut point =
            key.to_bytes()[..6].iter().rev().fold(0.0, |fraction, &byte| (fraction + f64::from(byte)) / 256.0);
        let mut last = 0;
        for (part, (_, amount)) in self.0.iter().enumerate() {
            point -= match amount {
                Amount::Count(_) => continue,
                Amount::Share(share) => *share,
                Amount::Rest => 1.0 - self.total_share(),
            };
            last = part;
            if point < 0.0 {
                break;
            }
        }
        last
    }

    /// The parts of the keys that the counts take. `keys` has each level's.
    ///
    /// The keys are taken in an order that is unrelated to the shares. One with too many levels to fit is passed over.
    pub fn fill_counts(&self, keys: impl Iterator<Item = Id>) -> Result<FxHashMap<Id, usize>> {
        let mut keys: Vec<_> = keys.collect();
        let wanted = self.counts().fold(0u64, |sum, (_, count)| sum.saturating_add(count));
        if wanted > keys.len() as u64 {
            bail!("--split asks for {}, and there are only {}", counted(wanted, "level"), grouped(keys.len() as u64));
        }
        keys.sort_unstable_by_key(|key| {
            key.to_bytes().iter().rev().fold(0, |number, &byte| number << 8 | u128::from(byte))
        });
        let mut taken = FxHashMap::default();
        for (part, mut missing) in self.counts() {
            for group in keys.chunk_by(PartialEq::eq) {
                if group.len() as u64 <= missing && !taken.contains_key(&group[0]) {
                    taken.insert(group[0], part);
                    missing -= group.len() as u64;
                }
            }
        }
        Ok(taken)
    }
}

impl FromStr for Split {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parts: Vec<(String, Amount)> = Vec::new();
        for part in text.split(',') {
            let (name, amount) = part
                .trim()
                .split_once('=')
                .ok_or("expected parts such as train=0.8,valid=0.1,test=0.1 or test=2000,train=rest")?;
            if name.is_empty() || !name.chars().all(|symbol| symbol.is_alphanumeric() || "_-".contains(symbol)) {
                return Err(format!("`{name}` cannot name a file; use letters, digits, _ and -"));
            }
            if parts.iter().any(|known| known.0.eq_ignore_ascii_case(name)) {
                return Err(format!("`{name}` is named twice"));
            }
            let amount = match (amount.replace('_', "").parse(), amount.parse()) {
                _ if amount == "rest" => Amount::Rest,
                // Alone, 1 is the whole.
                (Ok(count @ 1..), _) if count > 1 || text.contains(',') => Amount::Count(count),
                (_, Ok(share)) if share > 0.0 => Amount::Share(share),
                _ => return Err(format!("the share of `{name}` must be a number above 0, or `rest`")),
            };
            parts.push((name.to_owned(), amount));
        }
        let split = Self(parts);
        let total = (split.total_share() * 1e6).round() / 1e6;
        match split.0.iter().filter(|part| part.1 == Amount::Rest).count() {
            0 if total == 0.0 => Err("counts need a part for the other levels, such as train=rest".into()),
            0 if (split.total_share() - 1.0).abs() >= 1e-6 => Err(format!("the shares add up to {total}, not to 1")),
            1 if total >= 1.0 => Err(format!("the shares add up to {total}, which leaves no rest")),
            2.. => Err("only one part can take the rest".into()),
            _ => Ok(split),
        }
    }
}

impl fmt::Display for Split {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let typed = |(name, amount): &(String, Amount)| match amount {
            Amount::Count(count) => format!("{name}={count}"),
            // Beside others, a share keeps its point, so that it is not read back as a count.
            Amount::Share(share) if self.0.len() > 1 && share.fract() == 0.0 => format!("{name}={share:.1}"),
            Amount::Share(share) => format!("{name}={share}"),
            Amount::Rest => format!("{name}=rest"),
        };
        out.write_str(&self.0.iter().map(typed).collect::<Vec<_>>().join(","))
    }
}
