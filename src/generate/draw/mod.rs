//! The operations that draws are made of, in any style.
//!
//! A draw makes a layout, which is a room with goals. It pulls the boxes back from the solved position to list the
//! starts by their depth, and offers levels until one lies in the bands.

mod beam;
pub(super) mod drawing;
pub(super) mod goals;
pub(super) mod harden;
pub(super) mod layout;
pub(super) mod rating;
pub(super) mod sketch;
mod starts;
pub(super) mod target;
pub(super) mod tools;
pub(super) mod unsolvable;
