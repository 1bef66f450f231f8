//! Streaming readers. The format is told from the content.

mod answers;
mod batches;
mod board_cell;
mod bytes;
mod content;
mod dataset;
mod error;
mod fields;
mod folder;
mod hdu;
mod header;
mod json;
mod leetcode;
mod line_kind;
mod options;
mod parquet;
mod parser;
mod reader;
mod slc;
mod sniff;
mod store;
mod table;
mod text;
mod wrapper;
mod xsb;

pub(crate) use answers::MOVE_COLUMNS;
pub use answers::{Answer, Answers};
pub use error::ReadError;
pub use folder::level_files;
pub use options::ReadOptions;
pub use parser::Unchecked;
pub use reader::Reader;
