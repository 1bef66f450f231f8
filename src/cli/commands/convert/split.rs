//! Parts of a corpus, chosen by id alone so that a level stays in its part as the corpus grows.

use std::fmt;
use std::str::FromStr;

use sokomill::Id;

/// Names with their shares, which add up to 1.
#[derive(Clone, Debug)]
pub struct Split(pub Vec<(String, f64)>);

impl Split {
    /// The id's first six bytes, as a fraction of their range, fall among the shares laid end to end.
    pub fn part(&self, id: Id) -> usize {
        let mut point =
            id.to_bytes()[..6].iter().rev().fold(0.0, |fraction, &byte| (fraction + f64::from(byte)) / 256.0);
        let passed = self.0.iter().take_while(|(_, share)| {
            point -= share;
            point >= 0.0
        });
        passed.count().min(self.0.len() - 1)
    }
}

impl FromStr for Split {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parts: Vec<(String, f64)> = Vec::new();
        for part in text.split(',') {
            let (name, share) =
                part.trim().split_once('=').ok_or("expected parts such as train=0.8,valid=0.1,test=0.1")?;
            if name.is_empty() || !name.chars().all(|symbol| symbol.is_alphanumeric() || "_-".contains(symbol)) {
                return Err(format!("`{name}` cannot name a file; use letters, digits, _ and -"));
            }
            if parts.iter().any(|known| known.0.eq_ignore_ascii_case(name)) {
                return Err(format!("`{name}` is named twice"));
            }
            let share = share
                .parse()
                .ok()
                .filter(|share| *share > 0.0)
                .ok_or(format!("the share of `{name}` must be a number above 0"))?;
            parts.push((name.to_owned(), share));
        }
        match parts.iter().map(|part| part.1).sum::<f64>() {
            total if (total - 1.0).abs() < 1e-6 => Ok(Self(parts)),
            total => Err(format!("the shares add up to {}, not to 1", (total * 1e6).round() / 1e6)),
        }
    }
}

impl fmt::Display for Split {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.iter().map(|(name, share)| format!("{name}={share}")).collect::<Vec<_>>().join(","))
    }
}
