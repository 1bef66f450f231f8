//! What every search asks about a level. Each rule that discards a position says why it is sound.
//!
//! | Question | Module |
//! |---|---|
//! | Which sides of a box can the player walk between? | [`sides`] |
//! | How far is the player's walk, and which way does it go? | [`walk`] |
//! | Where can a lone box go, and in how many pushes? | [`poses`], `distances` |
//! | How many pushes are left at least? | [`bound`], [`relaxed`] |
//! | Is the position lost? | [`freeze`], [`pairs`] |
//! | Which pushes must come first? | [`corral`] |
//! | Which positions can be solved, and in how many pushes? | [`reverse`] |
//! | Has this position been seen? | [`states`] |
//!
//! [`tables`] builds what depends on the level alone.

pub(crate) mod board;
pub(crate) mod bound;
pub(crate) mod corral;
mod distances;
pub(crate) mod freeze;
mod matching;
pub(crate) mod pairs;
pub(crate) mod pose;
pub(crate) mod poses;
pub(crate) mod relaxed;
pub(crate) mod reverse;
pub(crate) mod sides;
mod small_matching;
pub(crate) mod states;
pub(crate) mod steps;
pub(crate) mod tables;
pub(crate) mod walk;
