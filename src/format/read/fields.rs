//! Named cells, from a table or from JSON.

use std::collections::HashSet;
use std::sync::Arc;

use arrow_array::ArrayRef;

use super::error::ReadError;
use crate::format::{OwnCell, OwnColumn, columns};

/// The most text that a row may take. Its cells' positions take eight times as much.
pub(super) const MAX_ROW: usize = 12 << 20;

/// The most columns of the user's own that a table may have. With ours added, it can still be read again.
pub(crate) const MOST_OWN_COLUMNS: usize = 10_000;

/// The most columns that a file may have.
pub(super) const MOST_COLUMNS: usize = MOST_OWN_COLUMNS + 100;

/// A column of a file.
#[derive(Clone)]
pub(super) struct Column {
    /// As the file spells it.
    pub name: Arc<str>,
    /// The name in the form that is compared.
    pub key: String,
    /// Its place among our columns, if it has one of their names.
    pub ours: Option<usize>,
    /// The column as one of the user's own, under the file's name for it.
    pub own: Arc<OwnColumn>,
    /// The same under a name that is none of ours.
    pub beside_ours: Arc<OwnColumn>,
}

impl Column {
    pub fn new(name: &str) -> Self {
        Self::of(OwnColumn::new(name.trim()))
    }

    /// The columns of a header. A name that repeats gets a number, as pandas gives it: `tag`, `tag.1`.
    ///
    /// `describe` may say more of each column, whose place it is given.
    pub fn all<'a>(names: impl Iterator<Item = &'a str>, describe: impl Fn(usize, &mut OwnColumn)) -> Vec<Self> {
        let mut taken = HashSet::new();
        let column = |(at, name): (usize, &str)| {
            let (mut column, mut repeat) = (Self::new(name), 0);
            while !taken.insert(if column.ours.is_some() { column.key.clone() } else { column.name.to_string() }) {
                repeat = if repeat < 10 { repeat + 1 } else { at + repeat };
                column = Self::new(&format!("{}.{repeat}", name.trim()));
            }
            let mut own = OwnColumn::clone(&column.own);
            describe(at, &mut own);
            Self::of(Arc::new(own))
        };
        names.enumerate().map(column).collect()
    }

    fn of(own: Arc<OwnColumn>) -> Self {
        let key = own.name().to_ascii_lowercase().replace([' ', '-'], "_");
        let ours = columns::stored_position(&key);
        let beside_ours = if ours.is_some() { own.renamed(format!("original_{key}")) } else { Arc::clone(&own) };
        Self { name: own.name().into(), key, ours, own, beside_ours }
    }
}

pub(super) struct Field<'a> {
    pub column: &'a Column,
    pub text: &'a str,
    /// Whether `text` is JSON other than a string. A null has no text.
    pub json: bool,
    /// For a cell of a typed table: the array that holds it, and its row there.
    pub array: Option<(&'a ArrayRef, usize)>,
}

impl<'a> Field<'a> {
    /// A cell of a file of text.
    #[inline]
    pub fn new(column: &'a Column, text: &'a str, json: bool) -> Self {
        Self { column, text, json, array: None }
    }

    /// The cell as one of the user's own, in `column`.
    pub fn keep_in(&self, column: &Arc<OwnColumn>) -> OwnCell {
        let array = self.array.map(|(array, row)| (Arc::clone(array), row));
        OwnCell { column: Arc::clone(column), text: self.text.to_owned(), json: self.json, array }
    }
}

/// A row's line, and what is wrong with it, if anything.
pub(super) struct RowEnd {
    pub line: u64,
    pub fault: Option<String>,
}

/// A file of rows with named cells.
pub(super) trait Rows: Send {
    /// Gives each cell of the next row to `take`.
    fn next_row(&mut self, take: &mut dyn FnMut(Field)) -> Result<Option<RowEnd>, ReadError>;

    /// The columns, if the file states them apart from its rows.
    fn header(&self) -> &[Column] {
        &[]
    }
}
