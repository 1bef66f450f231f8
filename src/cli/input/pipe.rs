//! Input that comes when it comes: standard input and other pipes.

use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc::{Receiver, sync_channel};

/// The items that are read ahead of the work.
const READ_AHEAD: usize = 256;

/// Whether `path` is a file that can be read again, and without waiting.
pub(super) fn is_regular(path: &Path) -> bool {
    path.is_file() && path != Path::new("-") && !path.starts_with("/dev/fd") && !path.starts_with("/dev/stdin")
}

#[cfg(unix)]
pub fn open_bytes(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    use std::fs::File;
    use std::os::fd::AsFd;

    // The standard library's handle would hide waiting bytes in a buffer of its own.
    let file =
        if path == Path::new("-") { io::stdin().as_fd().try_clone_to_owned()?.into() } else { File::open(path)? };
    Ok(if is_regular(path) { Box::new(file) } else { Box::new(unix::Pausing { file, has_said: false }) })
}

#[cfg(not(unix))]
pub fn open_bytes(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(std::fs::File::open(path)?) })
}

#[cfg(unix)]
mod unix {
    use std::fs::File;
    use std::io::{self, Read};
    use std::os::fd::AsRawFd;

    /// Silence for this long is a pause.
    const PAUSE_MILLISECONDS: libc::c_int = 100;

    /// Tells a reader of each pause, in the way that `sokomill::format::Reader` asks for.
    pub struct Pausing {
        pub file: File,
        pub has_said: bool,
    }

    impl Read for Pausing {
        fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
            let mut watched = libc::pollfd { fd: self.file.as_raw_fd(), events: libc::POLLIN, revents: 0 };
            // SAFETY: `watched` is valid for the one entry that is named.
            if !std::mem::take(&mut self.has_said)
                && unsafe { libc::poll(&raw mut watched, 1, PAUSE_MILLISECONDS) } == 0
            {
                self.has_said = true;
                return Err(io::ErrorKind::Interrupted.into());
            }
            self.file.read(out)
        }
    }
}

/// Items that another thread reads, so that it is known whether the next one is there yet.
pub(super) struct ReadAhead<T> {
    receiver: Receiver<T>,
    ready: Option<T>,
}

impl<T: Send + 'static> ReadAhead<T> {
    pub fn new(mut items: impl Iterator<Item = T> + Send + 'static) -> Self {
        let (sender, receiver) = sync_channel(READ_AHEAD);
        std::thread::spawn(move || items.try_for_each(|item| sender.send(item)).is_ok());
        Self { receiver, ready: None }
    }
}

impl<T> Iterator for ReadAhead<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let item = self.ready.take().or_else(|| self.receiver.recv().ok());
        self.ready = self.receiver.try_recv().ok();
        item
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::from(self.ready.is_some()), None)
    }
}
