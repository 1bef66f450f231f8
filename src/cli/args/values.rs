//! The values that options take.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command};
use sokomill::format::Format;
use sokomill::{Objective, Style};

/// A parser for one of the library's named enums, which lists the names in help and completions.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find = move |text: String| all.iter().copied().find(|&value| name(value) == text).ok_or("unknown name");
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(find)
}

pub fn readable() -> impl TypedValueParser<Value = Format> {
    let formats = Format::ALL.iter().copied().filter(|format| ![Format::Judge, Format::Npy].contains(format));
    one_of(formats.collect::<Vec<_>>().leak(), Format::name)
}

/// The objectives that have an optimum.
pub fn optimal() -> impl TypedValueParser<Value = Objective> {
    let objectives = Objective::ALL.iter().copied().filter(|&objective| objective != Objective::Any);
    one_of(objectives.collect::<Vec<_>>().leak(), Objective::name)
}

/// A parser for a style with or without its version, which lists the names in help and completions.
#[derive(Clone)]
pub struct StyleParser;

impl TypedValueParser for StyleParser {
    type Value = Style;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<Style, clap::Error> {
        Style::from_str.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue>>> {
        Some(Box::new(Style::ALL.iter().map(|style| style.name().into())))
    }
}

/// A whole number, perhaps with `_` or `,` between its thousands.
pub fn count(text: &str) -> Result<u64, String> {
    let grouped = text.split([',', '_']).skip(1).all(|group| group.len() == 3);
    text.replace([',', '_'], "").parse().ok().filter(|_| grouped).ok_or_else(|| "expected a whole number".into())
}

pub fn size(text: &str) -> Result<(usize, usize), String> {
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some((width.parse().ok()?, height.parse().ok()?)));
    sides.ok_or_else(|| "expected a width and a height, such as 12x10".into())
}

/// A size that levels can be padded to.
pub fn padded_size(text: &str) -> Result<(usize, usize), String> {
    let (width, height) = size(text)?;
    let is_possible = [width, height].iter().all(|side| (3..=2048).contains(side));
    is_possible.then_some((width, height)).ok_or_else(|| "each side must be from 3 to 2048".into())
}

/// One size, or the first and the last.
pub fn sizes(text: &str) -> Result<RangeInclusive<(usize, usize)>, String> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    Ok(size(least)?..=size(most)?)
}

pub fn size_text((width, height): (usize, usize)) -> String {
    format!("{width}x{height}")
}

pub fn sizes_text(sizes: &RangeInclusive<(usize, usize)>) -> String {
    let (least, most) = (size_text(*sizes.start()), size_text(*sizes.end()));
    if least == most { least } else { format!("{least}..{most}") }
}

/// One small number, or the first and the last.
#[derive(Clone, Debug)]
pub struct Counts {
    pub all: RangeInclusive<usize>,
    /// Whether it was typed with both ends.
    pub is_range: bool,
}

impl FromStr for Counts {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        match (least.parse::<usize>(), most.strip_prefix('=').unwrap_or(most).parse::<usize>()) {
            (Ok(least), Ok(most)) if least <= most && most - least <= 100 => {
                Ok(Self { all: least..=most, is_range: text.contains("..") })
            }
            _ => Err("expected a number of boxes up to 64, or a range such as 1..3 with the lower end first"),
        }
    }
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text
        .strip_suffix('s')
        .unwrap_or(text)
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .filter(|seconds| !seconds.is_zero())
        .ok_or_else(|| "expected a number of seconds above 0, such as 2.5".into())
}

pub fn bytes(text: &str) -> Result<u64, String> {
    let upper = text.to_ascii_uppercase();
    let bare = upper.trim_end_matches('B').trim_end_matches('I');
    let shift = ['K', 'M', 'G', 'T'].iter().position(|&unit| bare.ends_with(unit)).map_or(0, |at| 10 * (at + 1));
    let number = bare[..bare.len() - usize::from(shift > 0)].trim().parse::<f64>().ok();
    let bytes = number.map(|number| (number * (1u64 << shift) as f64) as u64).filter(|&bytes| bytes >= 1 << 20);
    bytes.ok_or_else(|| "expected a size of at least 1M, such as 200M or 1.5G".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_units() {
        assert_eq!(["200M", "1.5gb", "2048KiB"].map(|text| bytes(text).unwrap()), [200 << 20, 3 << 29, 2 << 20]);
        assert!(["200", "M", "-1G", "é"].iter().all(|text| bytes(text).is_err()));
    }
}
