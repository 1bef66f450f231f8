//! The rows of a table that need not hold levels, with every column as the user's own.

use std::sync::Arc;

use arrow_array::RecordBatchReader;

use super::batches::Batches;
use super::error::ReadError;
use super::fields::Rows;
use crate::format::{OwnCell, Schema};

pub(crate) struct AnyTable<'a>(Batches<'a>);

impl<'a> AnyTable<'a> {
    pub fn new(batches: impl RecordBatchReader + Send + 'a) -> Result<Self, ReadError> {
        Batches::of(batches).map(Self)
    }

    /// The columns that write the rows back as they are.
    pub fn schema(&self) -> Schema<Vec<OwnCell>> {
        let columns: Vec<_> = self.0.header().iter().map(|column| Arc::clone(&column.own)).collect();
        Schema::<Vec<OwnCell>>::new().with_own(&columns, |row| row)
    }

    pub fn next(&mut self) -> Result<Option<Vec<OwnCell>>, ReadError> {
        let mut row = Vec::new();
        Ok(self.0.next_row(&mut |field| row.push(field.keep_in(&field.column.own)))?.map(|_| row))
    }
}
