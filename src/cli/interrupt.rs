//! Signals: end at once, with whole rows written and no solver left running.

use std::io;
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

/// Has SIGINT, SIGTERM and SIGHUP run the actions first. The process then ends by that signal, since only that
/// stops a shell's script.
#[cfg(unix)]
pub fn listen() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let wanted = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| signal != SIGHUP || !is_under_nohup());
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    let end = move || {
        let signal = signals.forever().next()?;
        let (mut actions, _pause) = (hold(), sokomill::files::pause_writing());
        std::mem::take(&mut actions.0).into_iter().rev().for_each(|(_, action)| action());
        signal_hook::low_level::emulate_default_handler(signal).ok()
    };
    std::thread::Builder::new().spawn(end).map(drop)
}

/// Ctrl-C ends the process as it is, and `--resume` mends a torn row.
#[cfg(not(unix))]
pub fn listen() -> io::Result<()> {
    Ok(())
}

#[cfg(unix)]
fn is_under_nohup() -> bool {
    // SAFETY: zeros are a valid `sigaction`, which is only written, since no new one is given.
    unsafe {
        let mut present = std::mem::zeroed::<libc::sigaction>();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut present) == 0 && present.sa_sigaction == libc::SIG_IGN
    }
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
