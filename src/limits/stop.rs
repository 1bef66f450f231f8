//! Why a search ends early.

use crate::level::Limit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Limit(Limit),
    /// Other searches hold the memory. This one must free its own and start again.
    Crowded,
}
