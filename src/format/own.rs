//! A user's own columns, which travel untouched beside ours.

use std::sync::Arc;

use arrow_array::ArrayRef;
use arrow_schema::FieldRef;

/// The column that spells a solution as a client's action numbers. Whose numbers is not stored, so when read it
/// travels with the user's own.
pub(super) const ACTIONS: &str = "actions";

/// A column of the user's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnColumn {
    pub(super) name: String,
    /// Its type, where every input that has the column states the same one.
    pub(super) field: Option<FieldRef>,
    /// Whether its file writes 3,125 for 3.125, as a spreadsheet that separates by semicolons does.
    pub(super) has_decimal_commas: bool,
}

impl OwnColumn {
    /// A column whose type follows from its cells.
    pub fn new(name: &str) -> Arc<Self> {
        Arc::new(Self { name: name.to_owned(), field: None, has_decimal_commas: false })
    }

    /// The name. In a table of levels, one of our names has `original_` in front.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn renamed(&self, name: String) -> Arc<Self> {
        Arc::new(Self { name, ..self.clone() })
    }
}

/// A cell of the user's own.
#[derive(Clone, Debug)]
pub struct OwnCell {
    /// Its column.
    pub column: Arc<OwnColumn>,
    /// The cell as a file of text spells it.
    pub text: String,
    /// Whether `text` is JSON other than a string. A null has no text.
    pub json: bool,
    /// For a cell of a typed table: the array that holds it, and its row there.
    pub array: Option<(ArrayRef, usize)>,
}

impl OwnCell {
    /// Its column's name.
    pub fn name(&self) -> &str {
        &self.column.name
    }

    pub(super) fn is_null(&self) -> bool {
        self.json && self.text.is_empty()
    }
}

/// The cell of `column`, which most likely stands `at` that place among a row's `cells`.
#[inline]
pub(super) fn cell_of<'a>(cells: &'a [OwnCell], column: &OwnColumn, at: usize) -> Option<&'a OwnCell> {
    cells.get(at).into_iter().chain(cells).find(|cell| cell.name() == column.name)
}

/// Adds `column` to `columns`, unless one of that name is there. That most likely stands `at` that place.
///
/// Where the two state different types, the type must follow from the cells.
pub(crate) fn add_own(columns: &mut Vec<Arc<OwnColumn>>, column: &Arc<OwnColumn>, at: usize) {
    let Some(at) = (at..columns.len()).chain(0..at.min(columns.len())).find(|&at| columns[at].name == column.name)
    else {
        return columns.push(Arc::clone(column));
    };
    let data_type = |column: &OwnColumn| column.field.as_ref().map(|field| field.data_type().clone());
    if !Arc::ptr_eq(&columns[at], column) && data_type(&columns[at]) != data_type(column) {
        Arc::make_mut(&mut columns[at]).field = None;
    }
}
