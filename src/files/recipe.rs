//! What an output is made from, and the command that makes it again.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::target::is_same;
use crate::Exclusion;
use crate::generate::Outline;

/// Everything that decides an output's contents, with defaults filled in.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Recipe {
    subcommand: String,
    /// For a table from Python, the calls that made it. They take the command's place.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    calls: Vec<String>,
    /// What the library was asked for, as it is serialised.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    request: Option<serde_json::Value>,
    /// Each option's values. A flag has none.
    options: BTreeMap<String, Vec<String>>,
    inputs: Vec<Input>,
    /// A digest of the excluded levels, which tells whether those files still hold the same levels.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    excluded: Option<String>,
    /// A hash of the user's rooms, for the same purpose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rooms: Option<String>,
    /// The other files that options name, such as a model.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    depends_on: Vec<Input>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Input {
    path: String,
    /// Of the contents, if they can be read twice.
    xxh3: Option<String>,
}

impl Recipe {
    /// A recipe with no options yet.
    pub fn new(subcommand: &str) -> Self {
        Self { subcommand: subcommand.to_owned(), ..Self::default() }
    }

    /// The recipe of a table that a program has made by these calls.
    pub fn of_calls(calls: Vec<String>) -> Self {
        Self { calls, ..Self::new("write") }
    }

    /// Stores the request, such as an [`Order`](crate::batch::Order), from which a program can make the output again.
    pub fn request(&mut self, request: &impl Serialize) {
        self.request = Some(serde_json::to_value(request).expect("a request is plain data"));
    }

    /// Adds a value of the option `name`.
    pub fn value(&mut self, name: &str, value: impl Display) {
        self.options.entry(name.to_owned()).or_default().push(value.to_string());
    }

    /// Adds the value, if there is one.
    pub fn optional(&mut self, name: &str, value: Option<impl Display>) {
        value.into_iter().for_each(|value| self.value(name, value));
    }

    /// One value of the items with commas between them, unless there are none.
    pub fn list(&mut self, name: &str, items: impl Iterator<Item = String>) {
        self.optional(name, items.reduce(|list, item| format!("{list},{item}")));
    }

    /// Adds an option that takes no value, if it is `set`.
    pub fn flag(&mut self, name: &str, set: bool) {
        self.options.extend(set.then(|| (name.to_owned(), Vec::new())));
    }

    /// Adds an input, with a hash of its `contents` if they are given.
    pub fn input(&mut self, name: &str, contents: Option<&Path>) {
        self.inputs.push(Input { path: name.to_owned(), xxh3: contents.and_then(hash_of) });
    }

    /// Adds the files whose levels are excluded.
    pub fn exclude(&mut self, paths: &[PathBuf], exclusion: &Exclusion) {
        paths.iter().for_each(|path| self.value("exclude", path.display()));
        self.excluded = (!paths.is_empty()).then(|| exclusion.digest());
    }

    /// Adds the files of the user's rooms.
    pub fn rooms(&mut self, paths: &[PathBuf], rooms: &[Outline]) {
        paths.iter().for_each(|path| self.value("room", path.display()));
        let drawn: Vec<_> = rooms.iter().map(Outline::to_string).collect();
        self.rooms = (!paths.is_empty()).then(|| format!("{:016x}", xxh3_64(drawn.join("\n").as_bytes())));
    }

    /// Adds a file that an option names, and that decides the output too.
    pub fn depend_on(&mut self, path: &Path) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.depends_on.push(Input { path: name, xxh3: hash_of(path) });
    }

    /// The first value of an option.
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.options.get(name)?.first().map(String::as_str)
    }

    pub(super) fn seed(&self) -> Option<u64> {
        self.get("seed")?.parse().ok()
    }

    /// The files among the inputs.
    pub(super) fn input_files(&self) -> impl Iterator<Item = &Path> {
        self.inputs.iter().filter(|input| input.xxh3.is_some()).map(|input| Path::new(&input.path))
    }

    /// The command, quoted for a shell.
    pub fn command(&self, output: Option<&Path>) -> String {
        if !self.calls.is_empty() {
            return self.calls.join("\n");
        }
        let as_path =
            |path: &str| if path.starts_with('-') && path != "-" { format!("./{path}") } else { path.to_owned() };
        let mut words = vec!["sokomill".to_owned(), self.subcommand.clone()];
        // A name that looks like an option goes last, after `--`. With `./` it would change the `source` column.
        let inputs = self.inputs.iter().map(|input| input.path.clone());
        let inputs_last = inputs.clone().any(|path| as_path(&path) != path);
        if !inputs_last {
            words.extend(inputs.clone());
        }
        for (name, values) in &self.options {
            words.extend(values.is_empty().then(|| format!("--{name}")));
            for value in values {
                words.extend(if value.starts_with('-') {
                    vec![format!("--{name}={value}")]
                } else {
                    vec![format!("--{name}"), value.clone()]
                });
            }
        }
        words.extend(output.into_iter().flat_map(|path| ["-o".to_owned(), as_path(&path.to_string_lossy())]));
        if inputs_last {
            words.extend(std::iter::once("--".to_owned()).chain(inputs));
        }
        shell_words::join(words)
    }

    /// Whether this recipe makes all that an `earlier` one did: it has the same options, and the same files are still
    /// among its inputs, which are those that are `listed`.
    pub(super) fn covers(&self, earlier: &Self, is_listed: impl Fn(&Path) -> bool) -> bool {
        let is_unchanged = |input: &Input| {
            let path = Path::new(&input.path);
            is_listed(path) && input.xxh3.is_some() && input.xxh3 == hash_of(path)
        };
        let with_those_inputs = Self { inputs: earlier.inputs.clone(), ..self.clone() };
        with_those_inputs.difference(earlier, None).is_none() && earlier.inputs.iter().all(is_unchanged)
    }

    /// The first way in which this recipe differs from an `earlier` one, which may have `rewritten` an input.
    ///
    /// The requests are not compared. They hold defaults that depend on the machine, and a job may go on elsewhere.
    pub(super) fn difference(&self, earlier: &Self, rewritten: Option<&Path>) -> Option<String> {
        let is_rewritten = |input: &Input| rewritten.is_some_and(|file| is_same(file, Path::new(&input.path)));
        let is_as_before = |(now, then): (&Input, &Input)| now == then || now.path == then.path && is_rewritten(now);
        let same_inputs =
            self.inputs.len() == earlier.inputs.len() && self.inputs.iter().zip(&earlier.inputs).all(is_as_before);
        let shown = |recipe: &Self, name: &String| match recipe.options.get(name) {
            Some(values) => format!("--{name} {}", values.join(" ")).trim_end().to_owned(),
            None => format!("no --{name}"),
        };
        let changed = self
            .options
            .keys()
            .chain(earlier.options.keys())
            .find(|&name| self.options.get(name) != earlier.options.get(name));
        Some(match changed {
            _ if self.subcommand != earlier.subcommand => format!("it was made by `{}`", earlier.subcommand),
            Some(name) => format!("it was made with {}, and this run has {}", shown(earlier, name), shown(self, name)),
            None if !same_inputs => "the input files have changed".into(),
            None if self.excluded != earlier.excluded => "the excluded levels have changed".into(),
            None if self.rooms != earlier.rooms => "the rooms have changed".into(),
            None => {
                let changed = self.depends_on.iter().find(|file| !earlier.depends_on.contains(file))?;
                format!("{} has changed", changed.path)
            }
        })
    }
}

fn hash_of(path: &Path) -> Option<String> {
    let mut hasher = Xxh3::new();
    read_blocks(path, |block| hasher.update(block)).ok()?;
    Some(format!("{:016x}", hasher.digest()))
}

pub(super) fn read_blocks(path: &Path, mut take: impl FnMut(&[u8])) -> io::Result<()> {
    let (mut file, mut block) = (File::open(path)?, vec![0; 1 << 16]);
    while let count @ 1.. = file.read(&mut block)? {
        take(&block[..count]);
    }
    Ok(())
}
