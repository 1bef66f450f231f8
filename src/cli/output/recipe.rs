//! What an output is made from, and the command that makes it again.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sokomill::{Exclusion, Outline};
use xxhash_rust::xxh3::xxh3_64;

/// Everything that decides an output's contents, with defaults filled in.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    subcommand: String,
    /// Each option's values. A flag has none.
    options: BTreeMap<String, Vec<String>>,
    inputs: Vec<Input>,
    /// The digest of the excluded levels, which tells whether those files still hold the same levels.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    excluded: Option<String>,
    /// A hash of the user's rooms, for the same purpose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rooms: Option<String>,
    /// What the library was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    request: Option<serde_json::Value>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Input {
    path: String,
    /// Of the contents, if they can be read twice.
    xxh3: Option<String>,
}

impl Recipe {
    pub fn new(subcommand: &str) -> Self {
        Self { subcommand: subcommand.to_owned(), ..Self::default() }
    }

    pub fn value(&mut self, name: &str, value: impl Display) {
        self.options.entry(name.to_owned()).or_default().push(value.to_string());
    }

    pub fn optional(&mut self, name: &str, value: Option<impl Display>) {
        value.into_iter().for_each(|value| self.value(name, value));
    }

    /// One value of the items with commas between them, unless there are none.
    pub fn list(&mut self, name: &str, items: impl Iterator<Item = String>) {
        self.optional(name, items.reduce(|list, item| format!("{list},{item}")));
    }

    pub fn flag(&mut self, name: &str, set: bool) {
        self.options.extend(set.then(|| (name.to_owned(), Vec::new())));
    }

    pub fn input(&mut self, path: &str, hash: Option<u64>) {
        self.inputs.push(Input { path: path.to_owned(), xxh3: hash.map(|hash| format!("{hash:016x}")) });
    }

    pub fn exclude(&mut self, paths: &[PathBuf], exclusion: &Exclusion) {
        paths.iter().for_each(|path| self.value("exclude", path.display()));
        self.excluded = (!paths.is_empty()).then(|| exclusion.digest());
    }

    pub fn request(&mut self, request: &impl Serialize) {
        self.request = Some(serde_json::to_value(request).expect("a checked request is plain data"));
    }

    pub fn rooms(&mut self, paths: &[PathBuf], rooms: &[Outline]) {
        paths.iter().for_each(|path| self.value("room", path.display()));
        let drawn: Vec<_> = rooms.iter().map(Outline::to_string).collect();
        self.rooms = (!paths.is_empty()).then(|| format!("{:016x}", xxh3_64(drawn.join("\n").as_bytes())));
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.options.contains_key(name)
    }

    pub fn seed(&self) -> Option<u64> {
        self.options.get("seed")?.first()?.parse().ok()
    }

    /// The command, quoted for a shell.
    pub fn command(&self, output: Option<&Path>) -> String {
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

    /// The first way in which this recipe differs from an `earlier` one.
    pub(super) fn difference(&self, earlier: &Self) -> Option<String> {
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
            None if self.inputs != earlier.inputs => "the input files have changed".into(),
            None if self.excluded != earlier.excluded => "the excluded levels have changed".into(),
            None if self.rooms != earlier.rooms => "the rooms have changed".into(),
            None => return None,
        })
    }
}
