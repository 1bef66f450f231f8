//! The wording of messages and summaries.

use sokomill::batch::Summary;
use sokomill::format::Status;
use sokomill::score::{Verdict, Verdicts};

/// `eprintln!` that does not panic when standard error is closed or full.
macro_rules! say {
    ($($words:tt)*) => {{
        use std::io::Write as _;
        let _ = writeln!(std::io::stderr(), $($words)*);
    }};
}
pub(crate) use say;

/// Text from a file or a program, with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A count with commas between its thousands.
pub fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// A count and its noun, which gains an `s` unless the count is one.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// The counts that are not 0, each with its words: `3 solved, 1 invalid`.
pub fn listed<'a>(counts: impl IntoIterator<Item = (u64, &'a str)>) -> String {
    let parts =
        counts.into_iter().filter(|entry| entry.0 > 0).map(|(count, words)| format!("{} {words}", grouped(count)));
    parts.collect::<Vec<_>>().join(", ")
}

/// A line on the levels that were left out, or nothing if there were none.
pub fn dropped<'a>(counts: impl IntoIterator<Item = (u64, &'a str)>) -> String {
    Some(listed(counts)).filter(|list| !list.is_empty()).map_or_else(String::new, |list| format!("dropped: {list}"))
}

pub fn statuses(summary: &Summary) -> String {
    let counts = listed(Status::ALL.iter().map(|&status| (summary.with_status(status), status.name())));
    if counts.is_empty() { "none".into() } else { counts }
}

/// A line on the solutions' pushes, or nothing if there are none.
pub fn spread(summary: &Summary) -> String {
    match [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| summary.pushes.quantile(share)) {
        [Some(least), Some(low), Some(median), Some(high), Some(most)] => {
            format!("pushes: {least} to {most}, median {median}, middle half {low} to {high}")
        }
        _ => String::new(),
    }
}

pub fn verdicts(counts: &Verdicts) -> String {
    listed(Verdict::ALL.iter().map(|&verdict| (counts.count(verdict), verdict.name())))
}
