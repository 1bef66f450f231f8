//! Random levels that are solvable by construction.
//!
//! Draw `i` depends on the options, the seed and `i` alone. Every choice here, down to the order in which random
//! numbers are taken, is part of a style's version, and `tests/library/pinned.rs` pins it.
//!
//! Each layer uses only those above it in this table.
//!
//! | Modules | Hold |
//! |---|---|
//! | `limits`, `error`, `random`, `mirror`, `orbits`, `outline` | Constants and small types |
//! | `bands`, `spec` | What one draw is to make |
//! | `draw` | The operations that draws are made of |
//! | `styles` | Each style's rules and method |
//! | `pick`, `mix`, `preset`, `options` | The request, and its checks |
//! | `generator` | The loop that makes one draw |

mod bands;
mod draw;
mod error;
mod generator;
mod limits;
mod mirror;
mod mix;
mod options;
mod orbits;
mod outline;
mod pick;
mod preset;
mod random;
mod spec;
mod styles;

pub use error::GenerateError;
pub use generator::{Draw, Generator};
pub use options::GenerateOptions;
pub use outline::{Outline, OutlineError};
pub use preset::Preset;
pub(crate) use random::Random;
pub use styles::{Style, StyleError};
