//! Numbers as spreadsheets and data frames write them.

/// A whole number, also as `12.0` or `1.2E+3`.
pub(crate) fn count(text: &str) -> Option<u64> {
    text.parse().ok().or_else(|| {
        let whole = number(text).filter(|number| *number >= 0.0 && number.fract() == 0.0 && !may_be_grouped(text));
        whole.map(|number| number as u64)
    })
}

/// A finite number with a decimal point or a decimal comma.
pub(super) fn number(text: &str) -> Option<f64> {
    text.parse().or_else(|_| text.replace(',', ".").parse()).ok().filter(|number: &f64| number.is_finite())
}

/// Whether the mark in `text` may part thousands: `1,000` is 1 or a thousand, depending on the country.
pub(super) fn may_be_grouped(text: &str) -> bool {
    text.rsplit_once(['.', ',']).is_some_and(|(head, tail)| tail.len() == 3 && head.trim_start_matches('-') != "0")
}

/// Whether `text` is empty, or a word for an empty cell.
pub(crate) fn is_missing(text: &str) -> bool {
    text.len() <= 4 && ["", "na", "n/a", "nan", "null", "none"].iter().any(|word| text.eq_ignore_ascii_case(word))
}
