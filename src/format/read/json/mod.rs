//! Rows of JSON.

mod foreign;
mod rows;
mod shape;

pub(super) use rows::Objects;
