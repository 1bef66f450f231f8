//! The binary from outside.

mod answers;
mod columns;
mod corpora;
mod daily;
mod files;
mod found;
mod generating;
mod large;
mod measures;
mod models;
#[cfg(target_os = "linux")]
mod outside;
mod packs;
mod pddl;
mod pictures;
#[cfg(unix)]
mod races;
mod released;
mod safety;
#[cfg(unix)]
mod stress;
mod training;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use sha2::Digest;

type Row = HashMap<String, String>;

const ROOM: &str = "#####\n#@$.#\n#####\n\n";

/// A scratch folder to run commands in.
struct Desk(tempfile::TempDir);

struct Ran {
    out: String,
    err: String,
}

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn rows(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn column(text: &str, name: &str) -> Vec<String> {
    rows(text).into_iter().map(|mut row| row.remove(name).unwrap()).collect()
}

/// The rows of one of the project's own files, whose cells are parted by tabs.
fn table(name: &str) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').quoting(false).from_path(project(name)).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

/// Push-optimal results without what a release may change: which solution is found, and at what cost.
fn promised(text: &str) -> Vec<Row> {
    let mut rows = rows(text);
    for row in &mut rows {
        row.retain(|name, _| !["solution", "moves", "expanded", "solve_us"].contains(&name.as_str()));
    }
    rows
}

fn sha256(text: &str) -> String {
    sha2::Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Waits for something that another process does.
#[cfg(unix)]
fn wait_until(mut happened: impl FnMut() -> bool) {
    let started = std::time::Instant::now();
    while !happened() {
        assert!(started.elapsed().as_secs() < 120, "it never happened");
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
}

/// Sends Ctrl-C to a child, which must die of it, since only that stops a script.
#[cfg(unix)]
#[track_caller]
fn interrupt(mut child: std::process::Child) {
    use std::os::unix::process::ExitStatusExt;

    // SAFETY: `kill` takes no pointers.
    unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGINT) };
    assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGINT));
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in a folder, in order.
    fn list(&self, name: &str) -> Vec<String> {
        let mut names: Vec<_> = self
            .path(name)
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sokomill"));
        command
            .args(shell_words::split(line.trim_start_matches("sokomill ")).unwrap())
            .current_dir(&self.0)
            .stdin(Stdio::null());
        command
    }

    /// Runs a command, which must exit with `status`.
    #[track_caller]
    fn run(&self, status: i32, line: &str) -> Ran {
        let output = self.command(line).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert_eq!(output.status.code(), Some(status), "{line}: {err}");
        Ran { out, err }
    }

    #[track_caller]
    fn out(&self, line: &str) -> String {
        self.run(0, line).out
    }

    /// The command must be refused with a message that holds `words`.
    #[track_caller]
    fn refuses(&self, line: &str, words: &str) {
        let message = self.run(2, line).err;
        assert!(message.contains(words), "{line}: {message}");
    }
}
