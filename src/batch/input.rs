//! What a batch takes levels from.

use crate::format::{Record, Unchecked};
use crate::level::Level;

/// A level as it comes in: a [`Level`], a [`Record`], an [`Unchecked`] one, or a `Result` that holds one of those.
///
/// So a [`Reader`](crate::format::Reader) and a `Vec<Level>` can both be labelled. `E` is the error of the batch.
pub trait Input<E>: Send {
    /// Makes the record, on a worker's thread. `position` counts the batch's inputs from 0.
    fn into_record(self, position: u64) -> Result<Record, E>;
}

/// Its index is its position.
impl<E> Input<E> for Level {
    fn into_record(self, position: u64) -> Result<Record, E> {
        Ok(Record::new(position, "".into(), self))
    }
}

impl<E> Input<E> for Record {
    fn into_record(self, _: u64) -> Result<Record, E> {
        Ok(self)
    }
}

impl<E> Input<E> for Unchecked {
    fn into_record(self, _: u64) -> Result<Record, E> {
        Ok(self.check())
    }
}

/// An error ends the batch, once the rows before it have been delivered.
impl<T: Input<E>, F: Send, E: From<F>> Input<E> for Result<T, F> {
    fn into_record(self, position: u64) -> Result<Record, E> {
        self?.into_record(position)
    }
}
