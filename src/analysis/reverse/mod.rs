//! The backward search: pulls boxes from the solved position, breadth-first.
//!
//! A pull undoes a push, so the positions found are exactly those that can be solved, and a position's depth is
//! its fewest pushes.

mod boxes;
mod layers;
mod one_box;

pub(crate) use boxes::{Reverse, State};
pub(crate) use one_box::OneBoxReverse;
