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
    let is_under_nohup = hang_up::is_ignored();
    // Without a handler the signal still ends the process, and `--resume` mends a torn row.
    let _ = ctrlc::set_handler(|| {
        let mut actions = hold();
        std::mem::take(&mut actions.0).into_iter().rev().for_each(|(_, action)| action());
        std::process::exit(130);
    });
    if is_under_nohup {
        hang_up::ignore();
    }
}

#[cfg(unix)]
mod hang_up {
    pub fn is_ignored() -> bool {
        // SAFETY: zeros are a valid `sigaction`, which is only written, since no new one is given.
        unsafe {
            let mut present = std::mem::zeroed::<libc::sigaction>();
            libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut present) == 0
                && present.sa_sigaction == libc::SIG_IGN
        }
    }

    pub fn ignore() {
        // SAFETY: ignoring a signal runs no code.
        unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    }
}

#[cfg(not(unix))]
mod hang_up {
    pub fn is_ignored() -> bool {
        false
    }

    pub fn ignore() {}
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
