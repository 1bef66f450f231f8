//! Inside the warden: runs one job, with all the processes that it starts.
//!
//! Memory in use and processes that leave their group are found through Linux's `/proc`. Elsewhere the memory
//! limit is checked only at the end, and only the group is ended.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::job::{AnswerFile, Ending, Job, Limits, Run};

/// How often time and memory are looked at.
const TICK: Duration = Duration::from_millis(10);

pub fn run(job: &Job, abandoned: &(dyn Fn() -> bool + Sync)) -> io::Result<Run> {
    #[cfg(target_os = "linux")]
    // SAFETY: this option takes no pointers.
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1)
    };
    let scratch = tempfile::Builder::new().prefix("sokomill-").tempdir()?;
    let [mut stdin, stdout, stderr] = [tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?];
    match &job.input_name {
        Some(name) => fs::write(scratch.path().join(name), &job.input)?,
        None => stdin.write_all(job.input.as_bytes()).and_then(|()| stdin.rewind())?,
    }
    let mut command = Command::new(&job.words[0]);
    command.args(&job.words[1..]).current_dir(&scratch).env("TMPDIR", scratch.path()).process_group(0);
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let most = job.limits.output;
    // SAFETY: `setrlimit` may be called between fork and exec, and reads only the struct that it is given.
    unsafe {
        command.pre_exec(move || {
            for (resource, limit) in
                [(libc::RLIMIT_CORE, 0), (libc::RLIMIT_FSIZE, most.saturating_add(1) as libc::rlim_t)]
            {
                libc::setrlimit(resource, &libc::rlimit { rlim_cur: limit, rlim_max: limit });
            }
            Ok(())
        })
    };

    let (sender, receiver) = mpsc::channel();
    let (watched, wall, leader) = std::thread::scope(|scope| {
        let watcher = scope.spawn(move || watch(&receiver, job.limits, abandoned));
        let (started, sender) = (Instant::now(), sender);
        let leader = command.spawn()?.id() as libc::pid_t;
        let _ = sender.send(leader);
        wait_without_reaping(leader);
        let wall = started.elapsed();
        drop(sender);
        io::Result::Ok((watcher.join().unwrap_or_default(), wall, leader))
    })?;
    let (status, cpu, peak) = end_all(leader);
    let (peak, mut overflowed) = (peak.max(watched.1), status.signal() == Some(libc::SIGXFSZ));
    let mut read = |mut file: File| {
        let mut bytes = Vec::new();
        file.rewind()?;
        overflowed |= file.take(most.saturating_add(1)).read_to_end(&mut bytes)? as u64 > most;
        io::Result::Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{FEFF}').to_owned())
    };
    let (printed, errors) = (read(stdout)?, read(stderr)?);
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
    let last_error =
        format!("{:.200}", errors.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default().trim());
    let answer = if overflowed { AnswerFile::Missing } else { answer };
    Ok(Run { ending, answer, last_error, wall, cpu, peak_kb: peak / 1024 })
}

/// The input file counts only if nothing else matches, for a solver that adds its answer to it.
fn matching_files(folder: &Path, pattern: &str, job: &Job) -> Vec<std::path::PathBuf> {
    let pattern = format!("{}/{pattern}", glob::Pattern::escape(&folder.to_string_lossy()));
    let mut found: Vec<_> =
        glob::glob(&pattern).into_iter().flatten().flatten().filter(|path| path.is_file()).collect();
    if let (Some(name), 2..) = (&job.input_name, found.len()) {
        found.retain(|path| *path != folder.join(name));
    }
    found
}

/// Gets the leader's id, then looks on until the channel closes. Returns why it stepped in, and the most bytes it saw.
fn watch(channel: &mpsc::Receiver<libc::pid_t>, limits: Limits, abandoned: &dyn Fn() -> bool) -> (Option<Ending>, u64) {
    let Ok(leader) = channel.recv() else { return (None, 0) };
    let (started, mut peak) = (Instant::now(), 0);
    while channel.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        peak = descendants().iter().map(|process| process.resident).sum::<u64>().max(peak);
        if peak > limits.memory || started.elapsed() > limits.time || abandoned() {
            kill(-leader);
            kill(leader);
            return (Some(if peak > limits.memory { Ending::Memory } else { Ending::Timeout }), peak);
        }
    }
    (None, peak)
}

/// Until it is reaped, the leader's id cannot pass to another process, so its group is safe to signal.
fn wait_without_reaping(leader: libc::pid_t) {
    let mut about = std::mem::MaybeUninit::<libc::siginfo_t>::zeroed();
    // SAFETY: `about` is valid for writing.
    while unsafe { libc::waitid(libc::P_PID, leader as libc::id_t, about.as_mut_ptr(), libc::WEXITED | libc::WNOWAIT) }
        != 0
        && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
    {}
}

/// A negative id names a group.
fn kill(id: libc::pid_t) {
    // SAFETY: `kill` takes no pointers.
    unsafe { libc::kill(id, libc::SIGKILL) };
}

/// Ends and reaps every process below this one. Returns the leader's status, all CPU time, and the largest peak in bytes.
fn end_all(leader: libc::pid_t) -> (ExitStatus, Duration, u64) {
    let (mut leader_status, mut cpu, mut peak) = (0, Duration::ZERO, 0);
    let time = |time: libc::timeval| Duration::from_micros(time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64);
    kill(-leader);
    loop {
        // SAFETY: zeros are a valid `rusage`, and both pointers are valid for writing.
        let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
        match unsafe { libc::wait4(-1, &raw mut status, libc::WNOHANG, &raw mut usage) } {
            -1 => return (ExitStatus::from_raw(leader_status), cpu, peak),
            0 => {
                // Only children are signalled: their ids stay theirs until they are reaped here.
                descendants()
                    .iter()
                    .filter(|process| process.parent as u32 == std::process::id())
                    .for_each(|child| kill(child.id));
                std::thread::sleep(Duration::from_millis(1));
            }
            id => {
                leader_status = if id == leader { status } else { leader_status };
                cpu += time(usage.ru_utime) + time(usage.ru_stime);
                peak = peak.max(usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 });
            }
        }
    }
}

struct Process {
    id: libc::pid_t,
    parent: libc::pid_t,
    /// In bytes.
    resident: u64,
}

fn descendants() -> Vec<Process> {
    // SAFETY: `sysconf` takes no pointers.
    let page = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as u64;
    let read = |entry: fs::DirEntry| {
        let id = entry.file_name().to_str()?.parse().ok()?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        // After the name in brackets come the state and the parent, and twenty fields on, the resident pages.
        let mut fields = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?.split_whitespace();
        Some(Process {
            id,
            parent: fields.nth(1)?.parse().ok()?,
            resident: fields.nth(19)?.parse::<u64>().ok()? * page,
        })
    };
    let mut others: Vec<_> = fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(read).collect();
    let (mut found, mut parents) = (Vec::new(), vec![std::process::id() as libc::pid_t]);
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |process| process.parent == parent) {
            parents.push(child.id);
            found.push(child);
        }
    }
    found
}
