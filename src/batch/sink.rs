//! Where a batch's rows go.

use super::error::BatchError;

/// Takes the results of a batch, in order and one at a time, on whichever thread has them.
pub trait Sink<T>: Send {
    /// What ends the batch early.
    type Error: From<BatchError> + Send;

    /// Takes the next result, with the bytes that were written while it was made.
    fn take(&mut self, result: T, bytes: &[u8]) -> Result<(), Self::Error>;

    /// Called whenever nothing more is ready, and after the last result.
    fn flush(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Ends the batch by saying true.
    fn is_full(&self) -> bool {
        false
    }
}

/// A closure as a sink.
pub(super) struct Each<F>(pub F);

impl<T, F: FnMut(T) -> Result<(), BatchError> + Send> Sink<T> for Each<F> {
    type Error = BatchError;

    fn take(&mut self, result: T, _: &[u8]) -> Result<(), BatchError> {
        self.0(result)
    }
}
