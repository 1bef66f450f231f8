//! Ctrl-C: end at once, with whole rows in the partial file and nothing else left behind.

use std::sync::{Mutex, MutexGuard, PoisonError};

type Action = Box<dyn FnOnce() + Send>;

/// What to do before exiting, by the number of its guard.
#[derive(Default)]
pub struct Actions(Vec<(u64, Action)>);

static ACTIONS: Mutex<Actions> = Mutex::new(Actions(Vec::new()));

/// An interrupt waits while this is held, so that what is done meanwhile is done wholly or not at all.
pub fn hold() -> MutexGuard<'static, Actions> {
    ACTIONS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn listen() {
    // Without a handler the signal still ends the process, and `--resume` mends a torn row.
    let _ = ctrlc::set_handler(|| {
        let mut actions = hold();
        std::mem::take(&mut actions.0).into_iter().rev().for_each(|(_, action)| action());
        std::process::exit(130);
    });
}

impl Actions {
    /// Has `action` run on an interrupt, for as long as the guard lives. Later actions run first.
    pub fn add(&mut self, action: impl FnOnce() + Send + 'static) -> Guard {
        let number = self.0.last().map_or(0, |(last, _)| last + 1);
        self.0.push((number, Box::new(action)));
        Guard(number)
    }
}

pub struct Guard(u64);

impl Drop for Guard {
    fn drop(&mut self) {
        hold().0.retain(|(number, _)| *number != self.0);
    }
}
