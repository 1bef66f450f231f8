//! Which stored records lie in a band.

use sokomill::format::{Group, Layout, Record, Status};
use sokomill::{BandError, Bands, Metrics, Objective};

use crate::level;

fn contains(column: &str, band: &str, set: impl FnOnce(&mut Record)) -> Result<bool, BandError> {
    let mut bands = Bands::default();
    bands.add(column, band.parse()?)?;
    let mut record = Record::new(0, "".into(), level("######|#@$_.#|######"));
    set(&mut record);
    bands.filter(&Layout::default().with(Group::Measures, true))?.contains(&record)
}

#[test]
fn a_count_is_in_a_band_only_if_it_is_proved_to_be_the_fewest() {
    let solved = |column, objective, lower_bound| {
        contains(column, "2", |record| {
            (record.status, record.objective, record.lower_bound) = (Some(Status::Solved), objective, lower_bound);
            (record.pushes, record.moves, record.solution) = (Some(2), Some(2), Some("RR".into()));
        })
    };
    assert_eq!(solved("pushes", Some(Objective::PushesMoves), None), Ok(true));
    assert_eq!(solved("pushes", Some(Objective::Any), Some(2)), Ok(true));
    assert_eq!(solved("pushes", Some(Objective::Any), Some(1)), Err(BandError::NoOptimum("pushes")));
    assert_eq!(solved("moves", Some(Objective::PushesMoves), None), Err(BandError::NoOptimum("moves")));
    assert_eq!(solved("pushes", None, None), Err(BandError::NoOptimum("pushes")));
}

#[test]
fn a_missing_value_is_an_error_unless_the_level_can_have_none() {
    let with_status = |column, status| contains(column, "0..", |record| record.status = Some(status));
    assert_eq!(with_status("pushes", Status::Unsolvable), Ok(false));
    assert_eq!(with_status("challenge", Status::Unsolvable), Ok(false));
    assert_eq!(with_status("states", Status::Unsolvable), Err(BandError::Unmeasured("states".into())));
    assert_eq!(with_status("challenge", Status::Solved), Err(BandError::Unmeasured("challenge".into())));
    assert!(matches!(with_status("pushes", Status::Limit), Err(BandError::GaveUp(_))));

    let too_large = contains("challenge", "0..", |record| {
        record.metrics.insert(Box::new(Metrics::default())).islands = Some(0);
    });
    assert_eq!(too_large, Err(BandError::GaveUp("challenge".into())));
}
