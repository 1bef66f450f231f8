//! What every search asks about a level. Each rule that discards a position says why it is sound.
//!
//! | Question | Module |
//! |---|---|
//! | Which sides of a box can the player walk between? | [`sides`], [`masses`] |
//! | Where can one box be taken while the others stay? | [`macro_moves`] |
//! | How far is the player's walk, and which way does it go? | [`walk`] |
//! | Where can a lone box go, and in how many pushes? | [`poses`], `distances`, [`routes`] |
//! | Which boxes are in one another's way? | [`hotspots`] |
//! | How many pushes are left at least? | [`bound`], [`position_bound`], [`detours`], [`relaxed`] |
//! | Is the position lost? | [`freeze`], [`pairs`], [`deadlocks`] |
//! | Which pushes must come first? | [`corral`] |
//! | Which positions can be solved, and in how many pushes? | [`reverse`] |
//! | Has this position been seen? | [`states`], [`twins`] |
//!
//! [`tables`] builds what depends on the level alone, and [`way`] has the rules for either direction of play.

pub(crate) mod board;
pub(crate) mod bound;
pub(crate) mod corral;
pub(crate) mod deadlocks;
pub(crate) mod detours;
mod distances;
mod fences;
pub(crate) mod freeze;
pub(crate) mod hotspots;
pub(crate) mod macro_moves;
pub(crate) mod masses;
mod matching;
pub(crate) mod pairs;
mod patterns;
pub(crate) mod pose;
pub(crate) mod poses;
pub(crate) mod position_bound;
pub(crate) mod relaxed;
pub(crate) mod reverse;
pub(crate) mod routes;
pub(crate) mod sides;
mod small_matching;
pub(crate) mod states;
pub(crate) mod steps;
mod stragglers;
pub(crate) mod tables;
pub(crate) mod twins;
pub(crate) mod walk;
mod walled;
pub(crate) mod way;
