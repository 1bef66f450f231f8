//! What several searches ask about a level. Each rule that discards a position says why it is sound.
//!
//! | Question | Module |
//! |---|---|
//! | Which sides of a box can the player walk between? | [`sides`], [`masses`] |
//! | Where can one box be taken while the others stay? | [`macro_moves`] |
//! | How far is the player's walk, and which way does it go? | [`walk`] |
//! | Where can a lone box go? | [`poses`] |
//! | How many pushes are left at least? | [`bound`], [`relaxed`] |
//! | Is the position lost? | [`freeze`] |
//! | Which pushes must come first? | [`corral`] |
//! | Which positions can be solved, and in how many pushes? | [`reverse`] |
//! | Has this position been seen? | [`states`], [`binomials`] |
//!
//! [`tables`] builds what depends on the level alone, and [`rules`] has the rules for either direction of play.

pub(crate) mod binomials;
pub(crate) mod board;
pub(crate) mod bound;
pub(crate) mod corral;
pub(crate) mod freeze;
pub(crate) mod macro_moves;
pub(crate) mod masses;
pub(crate) mod pose;
pub(crate) mod poses;
pub(crate) mod relaxed;
pub(crate) mod reverse;
pub(crate) mod rules;
pub(crate) mod sides;
pub(crate) mod states;
pub(crate) mod steps;
pub(crate) mod tables;
pub(crate) mod walk;
