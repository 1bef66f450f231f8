//! What the warden is asked, and what it answers.

use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
    pub output: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub words: Vec<String>,
    pub standard_input: String,
    /// The names and the texts of the files that the scratch folder starts with.
    pub files: Vec<(String, String)>,
    /// A pattern for the file that holds the answer; with none, standard output does.
    pub answer: Option<String>,
    pub limits: Limits,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Ending {
    Exit(i32),
    Signal(i32),
    Timeout,
    Memory,
    OutputLimit,
}

#[derive(Serialize, Deserialize)]
pub enum AnswerFile {
    Text(String),
    Missing,
    Several,
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    pub answer: AnswerFile,
    /// The last lines of standard output, and of standard error.
    pub last_words: [String; 2],
    pub wall: Duration,
    pub cpu: Duration,
    pub peak_kb: u64,
}
