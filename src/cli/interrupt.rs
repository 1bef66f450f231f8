//! Ctrl-C: end at once, with whole rows in the partial file and nothing else left behind.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

type Action = Box<dyn FnOnce() + Send>;

/// What to do before exiting, by the number of its guard.
#[derive(Default)]
pub struct Actions(BTreeMap<u64, Action>);

static ACTIONS: Mutex<Actions> = Mutex::new(Actions(BTreeMap::new()));

/// An interrupt waits while this is held, so that what is done meanwhile is done wholly or not at all.
pub fn hold() -> MutexGuard<'static, Actions> {
    ACTIONS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn listen() {
    // Without a handler the signal still ends the process, and `--resume` mends a torn row.
    let _ = ctrlc::set_handler(|| {
        let mut actions = hold();
        std::mem::take(&mut actions.0).into_values().rev().for_each(|action| action());
        std::process::exit(130);
    });
}

impl Actions {
    /// Has `action` run on an interrupt, for as long as the guard lives. Later actions run first.
    pub fn add(&mut self, action: impl FnOnce() + Send + 'static) -> Guard {
        let number = self.0.last_key_value().map_or(0, |(last, _)| last + 1);
        self.0.insert(number, Box::new(action));
        Guard(number)
    }
}

pub struct Guard(u64);

impl Drop for Guard {
    fn drop(&mut self) {
        hold().0.remove(&self.0);
    }
}
