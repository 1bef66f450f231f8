//! Bulk work on all cores: fill an order for a corpus, label levels or their positions, or score answers.
//!
//! ```
//! use sokomill::batch::{Batch, Order};
//! use sokomill::format::{Format, WriteOptions, Writer};
//! use sokomill::{GenerateOptions, Preset};
//!
//! let mut levels = GenerateOptions::from(Preset::Boxoban);
//! levels.pushes = Some(15..=20);
//! let mut csv = Writer::new(Vec::new(), WriteOptions::new(Format::Csv))?;
//! let summary = Batch::new()
//!     .on_progress(|rows| eprint!("\r{rows}"))
//!     .fill(&Order::new(levels, 20, 7), |row| Ok(csv.write(&row)?))?;
//! assert_eq!(summary.rows, 20);
//! assert!(summary.pushes.quantile(0.0) >= Some(15));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Batch::fill`], [`Batch::label`] and [`Batch::score`] give typed rows to a closure. Their `_with` forms also
//! encode on every thread, as the command does, and [`Batch::run`] takes any work at all.

mod corpus;
mod curriculum;
mod distribution;
mod error;
mod fill;
mod fit;
mod input;
mod label;
mod order;
mod pipeline;
mod recorder;
mod runner;
mod score;
mod shard;
mod shortfall;
mod sink;
mod states;
mod summary;

pub use corpus::Corpus;
pub use distribution::Distribution;
pub use error::{BatchError, OrderError};
pub use fit::Results;
pub use input::Input;
pub use label::LabelOptions;
pub use order::Order;
pub use runner::Batch;
pub use shard::{Shard, ShardError};
pub use shortfall::{Shortage, Shortfall};
pub use sink::Sink;
pub use summary::Summary;

pub use crate::limits::Cancel;
