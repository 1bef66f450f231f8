//! For training agents: exact labels for the positions of a level, levels by seed, and an environment to play in.
//!
//! [`Batch::states`](crate::batch::Batch::states) labels positions in bulk. An [`Oracle`](crate::Oracle) answers for
//! one position at a time.

mod environment;
mod pool;
mod sampler;
mod states;
mod views;

pub use environment::{Environment, EnvironmentError, EnvironmentOptions, Levels, Snapshot, Start, Transition};
pub use pool::{Pool, PoolError};
pub use sampler::Sampler;
pub(crate) use states::Tracer;
pub use states::{Along, LevelStates, State, StatesOptions};
pub use views::{GymRoom, coordinates, stack};
