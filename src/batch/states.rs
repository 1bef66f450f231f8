//! Labels the positions of a stream of levels.

use super::error::BatchError;
use super::input::Input;
use super::pipeline::{self, Worker};
use super::runner::{Batch, Counting};
use super::sink::{Each, Sink};
use crate::limits::Cancel;
use crate::solve::Searcher;
use crate::states::{LevelStates, StatesOptions, Tracer};

impl Batch {
    /// Labels positions of each level with their exact distance and best moves, and gives them to `take` in the order
    /// of the levels.
    ///
    /// ```
    /// use sokomill::Level;
    /// use sokomill::batch::Batch;
    /// use sokomill::learn::StatesOptions;
    ///
    /// let levels: Vec<Level> = vec!["######|#@$_.#|######".parse()?];
    /// let mut distances = Vec::new();
    /// Batch::new().states(levels, &StatesOptions::default(), |level| {
    ///     distances.extend(level.states().map(|state| state.advice.distance.as_number()));
    ///     Ok(())
    /// })?;
    /// assert_eq!(distances, [Some(2), Some(1), Some(0)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn states(
        &self,
        levels: impl IntoIterator<Item: Input<BatchError>, IntoIter: Send>,
        options: &StatesOptions,
        take: impl FnMut(LevelStates) -> Result<(), BatchError> + Send,
    ) -> Result<(), BatchError> {
        self.states_with(levels, options, &mut Each(take))
    }

    /// [`Self::states`] for a sink.
    pub fn states_with<S: Sink<LevelStates>>(
        &self,
        levels: impl IntoIterator<Item: Input<S::Error>, IntoIter: Send>,
        options: &StatesOptions,
        sink: &mut S,
    ) -> Result<(), S::Error> {
        options.check().map_err(BatchError::Options)?;
        self.trace_all(levels.into_iter(), options, sink)
    }

    fn trace_all<I: Input<S::Error>, S: Sink<LevelStates>>(
        &self,
        levels: impl Iterator<Item = I> + Send,
        options: &StatesOptions,
        sink: &mut S,
    ) -> Result<(), S::Error> {
        let searcher = Searcher::new(&options.solve, self.settings.threads);
        let new_worker = |stop: &Cancel| -> Worker<(I, u64), LevelStates, S::Error> {
            let mut tracer = Tracer::new(&searcher, options, stop);
            Box::new(move |(input, position), output| {
                let traced = tracer.trace(input.into_record(position)?);
                let states = traced.map_err(|(record, error)| BatchError::Solve { record, error })?;
                output.held += states.heap_bytes();
                Ok(states)
            })
        };
        pipeline::run(&self.settings, &mut levels.zip(0..).map(Ok), &new_worker, &mut Counting::new(self, sink))
    }
}
