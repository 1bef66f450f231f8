//! The keywords that say what levels to make.
//!
//! A tuple is a range with both ends included, and a list holds choices.

use std::ops::RangeInclusive;

use pyo3::conversion::FromPyObjectOwned;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use sokomill::batch::{Order, Shard, Shortage, Shortfall};
use sokomill::format::WriteOptions;
use sokomill::{Band, Bands, GenerateOptions, Selection};

use crate::errors::bad_value;
use crate::keywords::Keywords;

/// A longer list is a mistake.
const MOST_CHOICES: usize = 1000;
const MOST_PICKS: usize = 1_000_000;

const BAND: &str = "a number, or a pair such as (20, 30) or (20, None)";

/// The whole order, and the columns that show it.
pub fn order(keywords: &Keywords) -> PyResult<(Order, WriteOptions)> {
    let required = |name| keywords.count(name)?.ok_or_else(|| bad_value(format!("`{name}` must be a whole number")));
    let mut levels = levels(keywords)?;
    levels.unsolvable = keywords.take("unsolvable", "a share from 0 to 1")?.unwrap_or(0.0);
    let mut order = Order::new(levels, required("n")?, required("seed")?);
    let mut columns = keywords.label(&mut order.label)?;
    let same = keywords.same()?;
    order.exclude = keywords.excluded(same.clone())?;
    order.same = same.unwrap_or(order.same);
    order.curriculum = keywords.count("curriculum")?;
    order.first_draw = keywords.count("first_draw")?.unwrap_or(0);
    if let Some([part, parts]) = keywords.take::<[u32; 2]>("shard", "a part and the number of parts, such as (2, 8)")? {
        order.shard = Shard::new(part, parts)
            .ok_or_else(|| bad_value("the part of a `shard` counts from 1 to the number of parts"))?;
    }
    order.prepare_output(&mut columns).map_err(bad_value)?;
    Ok((order, columns))
}

/// The warning for an order that ran dry.
pub fn explain(shortfall: &Shortfall) -> String {
    let remedy = match shortfall.cause {
        Shortage::ExcludedRooms => "; use a larger size, or same=\"level\" to let other starts in those rooms in",
        _ => "",
    };
    format!("{shortfall}{remedy}")
}

/// The shape, the rules and the bands.
pub fn levels(keywords: &Keywords) -> PyResult<GenerateOptions> {
    let mut options = GenerateOptions::default();
    options.preset = keywords.named("preset")?;
    let name = |value: &Bound<PyAny>, _| value.extract::<String>().ok();
    let styles = keywords.take_as("style", "a name, or a list of names", |value| one_or_more(value, name))?;
    options.styles = styles.iter().flatten().map(|name| name.parse().map_err(bad_value)).collect::<PyResult<_>>()?;
    let expected = "a width and a height such as (12, 10), a range such as ((6, 6), (10, 10)), or a list of those";
    options.sizes = keywords.take_as("size", expected, |value| one_or_more(value, sizes))?.unwrap_or_default();
    let expected = "a whole number from 1, a range such as (1, 3), or a list of those";
    let boxes = keywords.take_as("boxes", expected, |value| one_or_more(value, counts))?;
    options.boxes = boxes.into_iter().flatten().flatten().collect();
    // The package has turned whatever `room` was into a list of boards.
    let rooms: Vec<String> = keywords.take("room", "outlines")?.unwrap_or_default();
    let outline = |(at, room): (usize, &String)| room.parse().map_err(|error| bad_value(format!("room {at}: {error}")));
    options.rooms = rooms.iter().enumerate().map(outline).collect::<PyResult<_>>()?;
    options.on_goal = keywords.take("on_goal", "a whole number from 0")?;
    options.grouped_goals = is_second(keywords, "goals", ["any", "grouped"])?;
    options.mirrored = is_second(keywords, "symmetry", ["none", "mirror"])?;
    options.tidy = keywords.flag("tidy")?;
    options.bands = bands(keywords)?;
    options.model = crate::model::take(keywords)?;
    Ok(options)
}

/// The bands.
pub fn bands(keywords: &Keywords) -> PyResult<Bands> {
    let mut given = Vec::new();
    for column in ["pushes", "moves", "challenge"] {
        given.extend(keywords.take_as(column, BAND, band_ends)?.map(|ends| (column.to_owned(), ends)));
    }
    let expected = "a dict of columns and bands, such as {\"box_changes\": (7, 9)}";
    given.extend(keywords.take_as("band", expected, band_dict)?.unwrap_or_default());
    let mut bands = Bands::default();
    for (column, [least, most]) in given {
        let band = Band::new(least, most).map_err(|error| bad_value(format!("the band of {column}: {error}")))?;
        bands.add(&column, band).map_err(bad_value)?;
    }
    Ok(bands)
}

/// The keywords `id` and `index`.
pub fn selection(keywords: &Keywords) -> PyResult<Selection> {
    let id = |value: &Bound<PyAny>, _| value.extract::<String>().ok()?.parse().ok();
    let ids = keywords.take_as("id", "an id, or a list of ids", |value| up_to(MOST_PICKS, value, id))?;
    let range = |value: &Bound<PyAny>, is_item| {
        let [least, most] = ends::<u64>(value, is_item)?.map(|end| Some(end as f64));
        Band::new(least, most).ok()
    };
    let expected = "a whole number, a range such as (10, 19), or a list of those";
    let indexes = keywords.take_as("index", expected, |value| up_to(MOST_PICKS, value, range))?;
    Ok(Selection::new(&ids.unwrap_or_default(), &indexes.unwrap_or_default()))
}

/// What `one` makes of the value, or else of each of its items. It is told whether it has an item.
fn one_or_more<'py, T>(
    value: &Bound<'py, PyAny>,
    one: impl Fn(&Bound<'py, PyAny>, bool) -> Option<T>,
) -> Option<Vec<T>> {
    up_to(MOST_CHOICES, value, one)
}

fn up_to<'py, T>(
    most: usize,
    value: &Bound<'py, PyAny>,
    one: impl Fn(&Bound<'py, PyAny>, bool) -> Option<T>,
) -> Option<Vec<T>> {
    if let Some(only) = one(value, false) {
        return Some(vec![only]);
    }
    let items = value.try_iter().ok()?.take(most + 1);
    let choices: Vec<_> = items.map(|item| one(&item.ok()?, true)).collect::<Option<_>>()?;
    (1..=most).contains(&choices.len()).then_some(choices)
}

/// The ends of a range: one value twice, or the two of a tuple. Among choices a list will do too, as JSON gives it.
fn ends<'py, T: FromPyObjectOwned<'py> + Copy>(value: &Bound<'py, PyAny>, is_item: bool) -> Option<[T; 2]> {
    let pair = || value.extract().ok().filter(|_| is_item || value.is_instance_of::<PyTuple>());
    value.extract().ok().map(|only| [only; 2]).or_else(pair)
}

fn sizes(value: &Bound<PyAny>, is_item: bool) -> Option<RangeInclusive<(usize, usize)>> {
    ends::<[usize; 2]>(value, is_item).map(|[least, most]| least.into()..=most.into())
}

/// The ends may come in either order. A range that is far too long is cut, and then refused for its last counts.
fn counts(value: &Bound<PyAny>, is_item: bool) -> Option<RangeInclusive<usize>> {
    let [one, other] = ends::<usize>(value, is_item)?;
    let least = one.min(other);
    Some(least..=one.max(other).min(least.saturating_add(MOST_CHOICES)))
}

/// Whether the keyword has the second of its two values.
fn is_second(keywords: &Keywords, name: &str, values: [&str; 2]) -> PyResult<bool> {
    let place = |value: &Bound<PyAny>| values.iter().position(|known| value.eq(known).unwrap_or(false));
    Ok(keywords.take_as(name, &format!("{:?} or {:?}", values[0], values[1]), place)? == Some(1))
}

/// One number, or two ends of which either may be `None`.
fn band_ends(value: &Bound<PyAny>) -> Option<[Option<f64>; 2]> {
    value.extract::<f64>().map(|only| [Some(only); 2]).ok().or_else(|| value.extract().ok())
}

fn band_dict(value: &Bound<PyAny>) -> Option<Vec<(String, [Option<f64>; 2])>> {
    let given = value.cast::<PyDict>().ok()?.iter().filter(|(_, band)| !band.is_none());
    given.map(|(column, band)| Some((column.extract().ok()?, band_ends(&band)?))).collect()
}
