//! Starts a solver so that its peak memory is its own.
//!
//! Linux counts in a process's peak what its parent held at the fork. That is little for our own program, but some
//! megabytes under Python. There a shell does the forking, and the warden adopts its child before the solver starts.

use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Pid, setpgid};

use crate::cli::host;

/// The child says who it is on descriptor 3, and waits there for a line. The solver's words are never parsed.
const SCRIPT: &str =
    r#"(read -r sokomill </proc/self/stat; echo "$sokomill" >&3; read -r sokomill <&3 && exec "$@" 3<&-); exit"#;

/// What the shell calls itself in its messages.
const SHELL_NAME: &str = "sokomill-launch";

/// A solver that is about to start, as a child of this process and the leader of a new group.
pub enum Launch {
    Direct(Command),
    Adopted { leader: Pid, gate: UnixStream },
}

fn needs_shell() -> bool {
    cfg!(target_os = "linux") && host::is_interpreter()
}

/// The command to set up and give to [`Launch::new`].
pub fn command(words: &[String]) -> Command {
    let shell = ["/bin/sh", "-c", SCRIPT, SHELL_NAME].into_iter().filter(|_| needs_shell());
    let words: Vec<_> = shell.chain(words.iter().map(String::as_str)).collect();
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).process_group(0);
    command
}

/// Fails if `errors`, the run's standard error, is the shell's report that the solver could not be started.
pub fn check_started(errors: &str) -> io::Result<()> {
    let cause = errors.strip_prefix(SHELL_NAME).and_then(|message| message.trim_end().rsplit(": ").next());
    cause.map_or(Ok(()), |cause| Err(io::Error::other(cause)))
}

impl Launch {
    /// Does all that should be off the solver's clock. This process must be a subreaper.
    pub fn new(mut command: Command) -> io::Result<Self> {
        if !needs_shell() {
            return Ok(Self::Direct(command));
        }
        let (gate, far_end) = UnixStream::pair()?;
        // SAFETY: `dup2` may be called between fork and exec, and takes no pointers.
        unsafe {
            command.pre_exec(move || match libc::dup2(far_end.as_raw_fd(), 3) {
                -1 => Err(io::Error::last_os_error()),
                _ => Ok(()),
            })
        };
        let mut shell = command.spawn()?;
        // This closes our copy of the far end, so that a shell that fails is not waited for.
        drop(command);
        let mut stat = String::new();
        BufReader::new(&gate).read_line(&mut stat)?;
        shell.kill()?;
        shell.wait()?;
        let leader = stat.split(' ').next().and_then(|id| Pid::from_raw(id.parse().ok()?));
        let leader = leader.ok_or_else(|| io::Error::other("/bin/sh did not start a process"))?;
        setpgid(Some(leader), Some(leader))?;
        Ok(Self::Adopted { leader, gate })
    }

    /// Returns the solver's process id.
    pub fn start(self) -> io::Result<Pid> {
        match self {
            Self::Direct(mut command) => Ok(Pid::from_child(&command.spawn()?)),
            Self::Adopted { leader, mut gate } => gate.write_all(b"\n").map(|()| leader),
        }
    }
}
