//! What to write.

use crate::format::{Client, Format, Layout, Record, Schema, Symbols};

/// What to write. Make one with [`WriteOptions::new`] and set fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WriteOptions {
    /// The format. The options for columns apply to those that [hold tables](Format::holds_tables).
    pub format: Format,
    /// The columns.
    pub layout: Layout,
    /// Whose action numbers to list in an `actions` column.
    pub actions: Option<Client>,
    /// Whether to start with the CSV header. Turn it off to add to a file.
    pub header: bool,
    /// The symbols for boards in tables and in XSB, if not the usual ones. A level that they cannot spell is refused.
    pub symbols: Option<Symbols>,
    /// The width and the height to [pad](crate::Level::padded) each level to. A larger level is refused.
    pub pad: Option<(usize, usize)>,
}

impl WriteOptions {
    /// The standard columns, with timings.
    pub fn new(format: Format) -> Self {
        Self { format, layout: Layout::default(), actions: None, header: true, symbols: None, pad: None }
    }

    /// The columns that a table with these options has.
    pub fn schema(&self) -> Schema<Record> {
        self.layout.schema(self.symbols, self.actions)
    }
}
