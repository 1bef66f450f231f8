//! Cuts a band into the equal parts of a curriculum.

use super::error::OrderError;
use crate::bands::{Band, Bands};
use crate::level::Metrics;

/// The columns that are cut before any other, in this order.
const PREFERRED: [&str; 4] = ["predicted", "challenge", "pushes", "moves"];

/// A band that ends beyond this counts as open.
const OPEN_END: f64 = 1e9;

/// Narrows the first band that has an upper end to its part number `part`, from 0.
///
/// The parts share the values that the column is written with, so none reaches outside the band.
pub(super) fn narrow(bands: &mut Bands, part: u64, parts: u64) -> Result<(), OrderError> {
    let rank = |column: &str| PREFERRED.iter().position(|name| *name == column).unwrap_or(PREFERRED.len());
    let closed = bands.iter_mut().filter(|(_, band)| band.most() < OPEN_END);
    let (column, band) = closed.min_by_key(|(column, _)| rank(column)).ok_or(OrderError::NoBandToCut)?;

    // From here on a value is counted in units of its last decimal.
    let scale = f64::from(10u32.pow(Metrics::decimals(column) as u32));
    let value = |units: i128| units as f64 / scale;
    let nearest = |end: f64| (end * scale).round() as i128;
    let lowest_possible = match column {
        "pushes" | "moves" => 1.0,
        "predicted" if band.least().is_finite() => -OPEN_END,
        _ => 0.0,
    };
    let lower_end = band.least().max(lowest_possible);
    let (least, most) = (nearest(lower_end), nearest(band.most().max(-OPEN_END)));
    let start = least + i128::from(value(least) < lower_end);
    let values = most + i128::from(value(most) <= band.most()) - start;
    if values < parts.into() {
        return Err(OrderError::NarrowBand(parts));
    }
    let edge = |part: u64| start + values.saturating_mul(part.into()) / i128::from(parts);
    *band = Band::new(Some(value(edge(part))), Some(value(edge(part + 1) - 1))).expect("each part has a value");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_stay_within_the_band() {
        for (column, band, expected) in [
            ("floor", "14.4..20.6", ["15..17", "18..20"]),
            ("predicted", "-1..0.9999", ["-1..-0.0001", "0..0.9999"]),
            ("pushes", "..4", ["1..2", "3..4"]),
            ("challenge", "1.0004..1.0046", ["1.001..1.002", "1.003..1.004"]),
            ("challenge", "2..6.999", ["2..4.499", "4.5..6.999"]),
        ] {
            let part = |part| {
                let mut bands = Bands::default();
                bands.add(column, band.parse().unwrap()).unwrap();
                narrow(&mut bands, part, 2).unwrap();
                bands.get(column).unwrap().to_string()
            };
            assert_eq!([0, 1].map(part), expected);
        }
    }
}
