//! The warden: a second, small copy of this program, which starts solvers on a thread's behalf.
//!
//! Being small, it adds little to a child's peak memory, which counts its parent's. Being every stray
//! process's last parent, it can end them all. And when its input closes, however that came about, it cleans up.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};

use super::job::{Job, Run};
use crate::cli::{host, interrupt};

/// The argument that makes this program a warden. It is no part of the interface.
const ROLE: &str = "--internal-warden";

/// A run, or why the program could not be started.
type Reply = Result<Run, String>;

/// The running process and its input. Dropping it waits until everything is cleaned up.
struct Process(Child, Option<ChildStdin>);

impl Drop for Process {
    fn drop(&mut self) {
        self.1 = None;
        let _ = self.0.wait();
    }
}

pub struct Warden {
    process: Arc<Mutex<Option<Process>>>,
    replies: BufReader<ChildStdout>,
    _on_interrupt: interrupt::Guard,
}

impl Warden {
    pub fn start() -> Result<Self> {
        let mut command = host::command()?;
        // Ctrl-C goes to the terminal's group, and must not end the warden before it has cleaned up.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut actions = interrupt::hold();
        let mut child = command
            .arg(ROLE)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context("cannot start a helper process")?;
        let (jobs, replies) = (child.stdin.take(), child.stdout.take().context("the helper process has no output")?);
        let process = Arc::new(Mutex::new(Some(Process(child, jobs))));
        let shared = Arc::clone(&process);
        let guard = actions.add(move || drop(shared.lock().unwrap_or_else(PoisonError::into_inner).take()));
        Ok(Self { process, replies: BufReader::new(replies), _on_interrupt: guard })
    }

    pub fn run(&mut self, job: &Job) -> Result<Reply> {
        let mut line = serde_json::to_string(job)? + "\n";
        let mut process = self.process.lock().unwrap_or_else(PoisonError::into_inner);
        let sent = process.as_mut().and_then(|process| process.1.as_mut()).map(|jobs| jobs.write_all(line.as_bytes()));
        drop(process);
        line.clear();
        if !matches!(sent, Some(Ok(()))) || self.replies.read_line(&mut line)? == 0 {
            // An interrupt ends the warden too; in that case this never returns.
            drop(interrupt::hold());
            anyhow::bail!("the helper process that runs solvers has ended");
        }
        Ok(serde_json::from_str(&line)?)
    }
}

/// Takes jobs until standard input closes, if this process was started as a warden.
pub fn serve_if_warden(arguments: &[OsString]) -> Option<u8> {
    arguments.get(1).filter(|&argument| argument == ROLE)?;
    let (sender, jobs) = std::sync::mpsc::channel::<Job>();
    std::thread::spawn(move || {
        std::io::stdin()
            .lines()
            .map_while(|line| serde_json::from_str(&line.ok()?).ok())
            .all(|job| sender.send(job).is_ok())
    });
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().ok()?.recv().ok();
    while let Some(job) = next() {
        // No job comes during another, so the channel can only have closed.
        let abandoned = || {
            jobs.lock().is_ok_and(|jobs| {
                jobs.try_recv().is_err_and(|error| error == std::sync::mpsc::TryRecvError::Disconnected)
            })
        };
        #[cfg(unix)]
        let reply: Reply = super::process_tree::run(&job, &abandoned).map_err(|error| error.to_string());
        #[cfg(not(unix))]
        let reply: Reply = (job, abandoned, Err("outside solvers need a Unix system".into())).2;
        if abandoned() || writeln!(std::io::stdout(), "{}", serde_json::to_string(&reply).ok()?).is_err() {
            break;
        }
    }
    Some(0)
}
