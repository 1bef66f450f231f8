//! An output of rows other than levels.

use anyhow::{Context, Result, ensure};
use sokomill::format::{Cells, Format, Schema, TableEncoder, TableWriter};

use super::file::Output;
use super::target::Target;

pub struct Table<R> {
    writer: TableWriter<R, Output>,
    failed: String,
}

impl<R: 'static> Table<R> {
    pub fn create(target: &Target, format: Format, schema: Schema<R>) -> Result<Self> {
        ensure!(
            format.holds_tables(),
            "these rows are written as csv, jsonl or parquet, not as {format}; rename the output, or use --to"
        );
        let failed = format!("cannot write {}", target.name());
        let writer = TableWriter::new(Output::create(target)?, schema, format).with_context(|| failed.clone())?;
        Ok(Self { writer, failed })
    }

    pub fn encoder(&self) -> TableEncoder<R> {
        self.writer.encoder().clone()
    }

    pub fn write(&mut self, row: &R) -> Result<()> {
        self.writer.write(row).with_context(|| self.failed.clone())
    }

    pub fn write_encoded(&mut self, cells: Cells, bytes: &[u8]) -> Result<()> {
        self.writer.write_encoded(cells, bytes).with_context(|| self.failed.clone())
    }

    pub fn flush(&mut self) -> Result<()> {
        self.writer.flush().with_context(|| self.failed.clone())
    }

    pub fn finish(self) -> Result<()> {
        self.writer.finish().and_then(Output::finish).map(drop).context(self.failed)
    }
}
