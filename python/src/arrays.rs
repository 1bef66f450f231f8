//! `to_arrays`.

use numpy::{PyArray1, PyArray4, PyArrayMethods};
use pyo3::prelude::*;
use sokomill::files::{Inputs, Target};
use sokomill::format::ReadOptions;
use sokomill::learn::Stack;

use crate::errors::{bad_value, from_file};
use crate::input::Source;
use crate::signals;

/// A row that is left out would shift the labels of all later ones, so an invalid level raises.
#[pyfunction]
pub fn to_arrays(py: Python, levels: Source, pad_to: Option<[usize; 2]>) -> PyResult<Bound<PyArray4<u8>>> {
    let cancel = signals::on_signal();
    let work = || {
        let inputs = levels.open(Inputs::new(drop), &ReadOptions::default(), &Target::new(None))?;
        let mut stack = Stack::default();
        for item in inputs.take_while(|_| !cancel.is_cancelled()) {
            let (record, origin) = item.map_err(from_file)?.check();
            if let Some(complaint) = origin.complaint(&record) {
                return Err(from_file(complaint.into()));
            }
            record.level.iter().for_each(|level| stack.push(level));
        }
        let (count, largest) = (stack.count(), stack.size());
        let [width, height] = pad_to.unwrap_or(largest);
        if width < largest[0] || height < largest[1] {
            return Err(bad_value(format!("the levels need a `pad_to` of {:?}", <(_, _)>::from(largest))));
        }
        let cells = stack.padded([width, height]);
        let cells = cells.map_err(|_| bad_value("the array would not fit in memory; pass fewer levels at a time"))?;
        Ok((cells, [count, height, width, 2]))
    };
    let (cells, shape) = signals::here(py, work)??;
    PyArray1::from_vec(py, cells.into_flattened()).reshape(shape)
}
