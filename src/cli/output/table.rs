//! An output of rows other than levels, as CSV or JSONL.

use std::io::Write;

use anyhow::{Context, Result, bail};
use sokomill::format::{Format, Schema, TableEncoder};

use super::file::Output;
use super::target::Target;

pub struct Table<R> {
    pub encoder: TableEncoder<R>,
    output: Output,
    failed: String,
}

impl<R: 'static> Table<R> {
    pub fn create(target: &Target, format: Format, schema: Schema<R>) -> Result<Self> {
        let Some(encoder) = TableEncoder::new(schema, format) else {
            bail!("verdicts are written as csv or jsonl, not as {format}; rename the output, or use --to");
        };
        let mut table =
            Self { encoder, output: Output::create(target)?, failed: format!("cannot write {}", target.name()) };
        table.write_encoded(&table.encoder.header())?;
        Ok(table)
    }

    pub fn write(&mut self, row: &R) -> Result<()> {
        let mut bytes = Vec::new();
        self.encoder.encode(row, &mut bytes);
        self.write_encoded(&bytes)
    }

    pub fn write_encoded(&mut self, bytes: &[u8]) -> Result<()> {
        self.output.write_all(bytes).with_context(|| self.failed.clone())
    }

    pub fn flush(&mut self) -> Result<()> {
        self.output.flush().with_context(|| self.failed.clone())
    }

    pub fn finish(self) -> Result<()> {
        self.output.finish().map(drop).context(self.failed)
    }
}
