//! The feature search: finds a solution of a large level without proving it the shortest.
//!
//! It follows FESS (Shoham and Schaeffer, 2020): macro moves, a queue for each combination of features, and a packing
//! plan. A fitted [`policy`] orders the moves. Many short runs from both ends share one table of positions, and end when they meet in it.
//! `docs/large-levels.md` explains the method.
//!
//! Features, plans and the policy only order the search. A position is dropped only by the rules of
//! [`deadlocks`], the matching and [corral pruning](crate::analysis::corral), which are sound.

mod deadlocks;
mod detours;
mod features;
mod guide;
mod helpers;
mod line;
mod plan;
mod policy;
mod portfolio;
mod position_bound;
mod positions;
mod queues;
mod review;
mod routes;
mod run;
mod strategies;
#[cfg(test)]
mod tests;
mod world;

pub(super) use helpers::{Helpers, with_helpers};
#[cfg(feature = "fit")]
pub use policy::fit_policy;
pub(super) use portfolio::{Portfolio, Turn, portfolio};
