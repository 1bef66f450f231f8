//! Inside the warden: runs one job, with all the processes that it starts.
//!
//! Memory in use and processes that leave their group are found through Linux's `/proc`. Elsewhere the memory
//! limit is checked only at the end, and only the group is ended.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::ExitStatus;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use super::job::{AnswerFile, Ending, Job, Limits, Run};
use super::launch::{self, Launch};
use super::usage;

/// How often time, memory and output are looked at, unless looking takes long.
const TICK: Duration = Duration::from_millis(10);

/// How much of what a solver printed last is kept.
const LAST_LINES: usize = 3;
const LINE_LENGTH: usize = 200;

pub fn run(job: &Job, abandoned: &(dyn Fn() -> bool + Sync)) -> io::Result<Run> {
    #[cfg(target_os = "linux")]
    process::set_child_subreaper(Some(process::getpid()))?;
    let scratch = tempfile::Builder::new().prefix("sokomill-").tempdir()?;
    let [mut stdin, stdout, stderr] = [tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?];
    stdin.write_all(job.standard_input.as_bytes()).and_then(|()| stdin.rewind())?;
    job.files.iter().try_for_each(|(name, text)| fs::write(scratch.path().join(name), text))?;
    let mut command = launch::command(&job.words);
    command.current_dir(&scratch).env("TMPDIR", scratch.path());
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let most = job.limits.output.saturating_add(usage::disk([&stdout, &stderr], scratch.path()));
    // A limit on file size would cap shared memory too, which some runtimes cannot start without. So output is watched.
    let has_overflowed = || usage::disk([&stdout, &stderr], scratch.path()) > most;
    // SAFETY: `setrlimit` may be called between fork and exec.
    unsafe {
        command.pre_exec(|| Ok(process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?))
    };

    let launch = Launch::new(command)?;
    let (sender, receiver) = mpsc::channel();
    let (watched, wall, leader) = std::thread::scope(|scope| {
        let watcher = scope.spawn(move || watch(&receiver, job.limits, &has_overflowed, abandoned));
        let (started, sender) = (Instant::now(), sender);
        let leader = launch.start()?;
        let _ = sender.send(leader);
        wait_without_reaping(leader);
        let wall = started.elapsed();
        drop(sender);
        io::Result::Ok((watcher.join().unwrap_or_default(), wall, leader))
    })?;
    let (status, cpu, peak) = end_all(leader);
    let (peak, mut overflowed) = (peak.max(watched.1), has_overflowed());
    let mut read = |mut file: File| {
        let mut bytes = Vec::new();
        file.rewind()?;
        overflowed |= file.take(most.saturating_add(1)).read_to_end(&mut bytes)? as u64 > most;
        io::Result::Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{FEFF}').to_owned())
    };
    let (printed, errors) = (read(stdout)?, read(stderr)?);
    launch::check_started(&errors)?;
    let last_words = [last_words(&printed), last_words(&errors)];
    let answer = match job.answer.as_ref().map(|pattern| matching_files(scratch.path(), pattern, job)).as_deref() {
        None => AnswerFile::Text(printed),
        Some([]) => AnswerFile::Missing,
        Some([path]) => File::open(path).and_then(&mut read).map_or(AnswerFile::Missing, AnswerFile::Text),
        Some(_) => AnswerFile::Several,
    };
    let ending = match (watched.0, status.signal()) {
        _ if overflowed => Ending::OutputLimit,
        (Some(ending), _) => ending,
        _ if peak > job.limits.memory => Ending::Memory,
        _ if wall > job.limits.time => Ending::Timeout,
        (None, Some(signal)) => Ending::Signal(signal),
        (None, None) => Ending::Exit(status.code().unwrap_or(-1)),
    };
    let answer = if overflowed { AnswerFile::Missing } else { answer };
    Ok(Run { ending, answer, last_words, wall, cpu, peak_kb: peak / 1024 })
}

/// The end of `text` on one line, without colours.
fn last_words(text: &str) -> String {
    let lines = text.rsplit(['\n', '\r']).map(console::strip_ansi_codes).filter(|line| !line.trim().is_empty());
    let mut lines: Vec<_> = lines.take(LAST_LINES).map(|line| format!("{:.LINE_LENGTH$}", line.trim())).collect();
    lines.reverse();
    lines.join(" / ")
}

/// The input file counts only if nothing else matches, for a solver that adds its answer to it.
fn matching_files(folder: &Path, pattern: &str, job: &Job) -> Vec<std::path::PathBuf> {
    let pattern = format!("{}/{pattern}", glob::Pattern::escape(&folder.to_string_lossy()));
    let mut found: Vec<_> =
        glob::glob(&pattern).into_iter().flatten().flatten().filter(|path| path.is_file()).collect();
    if found.len() > 1 {
        found.retain(|path| job.files.iter().all(|(name, _)| *path != folder.join(name)));
    }
    found
}

/// Gets the leader's id, then looks on until the channel closes. Returns why it stepped in, and the most bytes it saw.
fn watch(
    channel: &mpsc::Receiver<Pid>,
    limits: Limits,
    has_overflowed: &dyn Fn() -> bool,
    abandoned: &dyn Fn() -> bool,
) -> (Option<Ending>, u64) {
    let Ok(leader) = channel.recv() else { return (None, 0) };
    let (started, mut pause, mut before, mut peak) = (Instant::now(), TICK, 0, 0);
    while channel.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        let (looked, memory) = (Instant::now(), usage::memory());
        // While processes start or end, one look can count shared pages twice.
        peak = memory.min(std::mem::replace(&mut before, memory)).max(peak);
        let ending = match () {
            () if peak > limits.memory => Ending::Memory,
            () if has_overflowed() => Ending::OutputLimit,
            () if started.elapsed() > limits.time || abandoned() => Ending::Timeout,
            () => {
                pause = (4 * looked.elapsed()).clamp(TICK, 10 * TICK);
                continue;
            }
        };
        kill_with_group(leader);
        return (Some(ending), peak);
    }
    (None, peak)
}

/// Until it is reaped, the leader's id cannot pass to another process, so its group is safe to signal.
fn wait_without_reaping(leader: Pid) {
    let wait = || process::waitid(WaitId::Pid(leader), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT);
    let _ = rustix::io::retry_on_intr(wait);
}

/// The leader may have left its group. Either may have ended already.
fn kill_with_group(leader: Pid) {
    let _ = process::kill_process_group(leader, Signal::KILL);
    let _ = process::kill_process(leader, Signal::KILL);
}

/// Ends and reaps every process below this one. Returns the leader's status, all CPU time, and the largest peak in bytes.
fn end_all(leader: Pid) -> (ExitStatus, Duration, u64) {
    let (mut leader_status, mut cpu, mut peak) = (0, Duration::ZERO, 0);
    let time = |time: libc::timeval| Duration::from_micros(time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64);
    kill_with_group(leader);
    loop {
        // Only `wait4` tells what a child used, and rustix does not have it.
        // SAFETY: zeros are a valid `rusage`, and both pointers are valid for writing.
        let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
        match unsafe { libc::wait4(-1, &raw mut status, libc::WNOHANG, &raw mut usage) } {
            -1 => return (ExitStatus::from_raw(leader_status), cpu, peak),
            0 => {
                // Only children are signalled: their ids stay theirs until they are reaped here.
                for child in usage::children().into_iter().filter_map(Pid::from_raw) {
                    let _ = process::kill_process(child, Signal::KILL);
                }
                std::thread::sleep(Duration::from_millis(1));
            }
            id => {
                leader_status = if id == leader.as_raw_pid() { status } else { leader_status };
                cpu += time(usage.ru_utime) + time(usage.ru_stime);
                peak = peak.max(usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 });
            }
        }
    }
}
