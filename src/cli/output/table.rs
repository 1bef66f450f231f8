//! Tables of verdicts, as CSV or JSONL.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Args;
use sokomill::Outcome;
use sokomill::format::{Format, guard_formula};

use super::{Output, Target};
use crate::cli::args::values::one_of;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct TableArgs {
    /// Where to write the rows [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// The format to write [default: by the output's extension, else csv]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(&[Format::Csv, Format::Jsonl], Format::name))]
    to: Option<Format>,
}

impl TableArgs {
    pub fn target(&self) -> Target {
        Target::new(self.output.as_deref())
    }
}

pub enum Value {
    Missing,
    /// Digits, with a sign or a decimal point if need be.
    Number(String),
    Text(String),
}

impl Value {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn count(count: Option<impl Into<i128>>) -> Self {
        count.map_or(Self::Missing, |count| Self::Number(count.into().to_string()))
    }

    /// An optimum, or -1 where there is none.
    pub fn outcome(outcome: Option<Outcome<u64>>) -> Self {
        match outcome {
            Some(Outcome::Solved(optimum)) => Self::count(Some(optimum)),
            Some(Outcome::Unsolvable) => Self::count(Some(-1)),
            _ => Self::Missing,
        }
    }

    pub fn micros(time: Option<Duration>) -> Self {
        time.map_or(Self::Missing, |time| Self::Number(format!("{:.3}", time.as_secs_f64() * 1e6)))
    }
}

enum Rows {
    Csv(Box<csv::Writer<Output>>),
    Jsonl(Box<Output>),
}

pub struct Table {
    rows: Rows,
    columns: Vec<&'static str>,
    failed: String,
}

impl Table {
    pub fn create(args: &TableArgs, columns: &[&'static str]) -> Result<Self> {
        let target = args.target();
        let rows = match args.to.unwrap_or_else(|| target.format_by_name()) {
            Format::Csv => Rows::Csv(Box::new(csv::Writer::from_writer(Output::create(&target)?))),
            Format::Jsonl => Rows::Jsonl(Box::new(Output::create(&target)?)),
            other => bail!("verdicts are written as csv or jsonl, not as {other}; rename the output, or use --to"),
        };
        let mut table = Self { rows, columns: columns.to_vec(), failed: format!("cannot write {}", target.name()) };
        if let Rows::Csv(_) = table.rows {
            table.write(columns.iter().map(Value::text))?;
        }
        Ok(table)
    }

    /// Writes one value for each column.
    pub fn write(&mut self, values: impl IntoIterator<Item = Value>) -> Result<()> {
        let written = match &mut self.rows {
            Rows::Csv(csv) => {
                let cells = values.into_iter().map(|value| match value {
                    Value::Missing => String::new(),
                    Value::Number(digits) => digits,
                    Value::Text(text) => guard_formula(&text).into_owned(),
                });
                csv.write_record(cells).map_err(|error| match error.into_kind() {
                    csv::ErrorKind::Io(error) => error,
                    other => std::io::Error::other(format!("{other:?}")),
                })
            }
            Rows::Jsonl(output) => {
                let cells = self.columns.iter().zip(values).map(|(name, value)| match value {
                    Value::Missing => format!("\"{name}\":null"),
                    Value::Number(digits) => format!("\"{name}\":{digits}"),
                    Value::Text(text) => format!("\"{name}\":{}", serde_json::Value::from(text)),
                });
                output.write_all(format!("{{{}}}\n", cells.collect::<Vec<_>>().join(",")).as_bytes())
            }
        };
        written.with_context(|| self.failed.clone())
    }

    pub fn flush(&mut self) -> Result<()> {
        match &mut self.rows {
            Rows::Csv(csv) => csv.flush(),
            Rows::Jsonl(output) => output.flush(),
        }
        .with_context(|| self.failed.clone())
    }

    pub fn finish(self) -> Result<()> {
        let output = match self.rows {
            Rows::Csv(csv) => csv.into_inner().map_err(csv::IntoInnerError::into_error),
            Rows::Jsonl(output) => Ok(*output),
        };
        output.and_then(Output::finish).map(drop).context(self.failed)
    }
}
