//! The levels of several files and folders as one stream.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use sokomill::format::{Format, Group, Layout, ReadError, ReadOptions, Reader, Record, Unchecked, level_files};
use xxhash_rust::xxh3::Xxh3;

use super::item::{Item, Origin};
use super::pipe::{ReadAhead, is_regular, open_bytes};
use crate::cli::advice;
use crate::cli::output::{PARTIAL, Recipe, Target, is_manifest};
use crate::cli::words::{printable, say};

struct Input {
    path: PathBuf,
    name: Arc<str>,
    /// Anything but a regular file can be read only once.
    regular: bool,
    open: Option<Reader<'static>>,
    first: Option<Record>,
}

pub struct Inputs {
    files: Vec<Input>,
    options: ReadOptions,
    pub layout: Layout,
    at: usize,
    position: u64,
}

fn open(path: &Path, options: &ReadOptions) -> Result<Reader<'static>, ReadError> {
    if is_regular(path) {
        return Reader::open(path, options);
    }
    Reader::with_options(open_bytes(path)?, &path.to_string_lossy(), options)
}

impl Inputs {
    /// Reads the first level of every file, so that a missing or foreign one is refused before any work.
    ///
    /// Refuses to read what writing `output` would destroy, unless that is to be rewritten `in_place`.
    pub fn open(paths: &[PathBuf], options: ReadOptions, output: &Target, in_place: bool) -> Result<Self> {
        let mut inputs = Self {
            files: Vec::new(),
            options,
            layout: Layout::default().with(Group::Timing, false),
            at: 0,
            position: 0,
        };
        for path in paths {
            let shown =
                |path: &Path| if path == Path::new("-") { "standard input".into() } else { path.display().to_string() };
            if output.is_at(path, PARTIAL) || output.is_at(path, "") && !in_place {
                bail!("writing {} would destroy the input {}; name another output", output.name(), path.display());
            }
            if is_manifest(path) && path.is_file() {
                say!("note: passed over {}, which describes another file", path.display());
                continue;
            }
            if !path.is_dir() {
                inputs.add(path).map_err(advice::for_file).with_context(|| shown(path))?;
                continue;
            }
            let (files, before) = (level_files(path).with_context(|| shown(path))?, inputs.files.len());
            for file in files.into_iter().filter(|file| !output.is_at(file, "")) {
                match inputs.add(&file) {
                    Err(error) if error.means_no_levels() => {
                        say!("note: passed over {}", printable(&format!("{}: {error}", file.display())));
                    }
                    other => other.map_err(advice::for_file).with_context(|| shown(&file))?,
                }
            }
            if inputs.files.len() == before {
                bail!("{}: the folder holds no level files", path.display());
            }
        }
        if let (Some(path), []) = (paths.first(), inputs.files.as_slice()) {
            bail!("{} describes another file and holds no levels; name that file", path.display());
        }
        Ok(inputs)
    }

    fn add(&mut self, path: &Path) -> Result<(), ReadError> {
        let regular = is_regular(path);
        let mut reader = open(path, &self.options)?;
        if let Some(column) =
            reader.board_column().filter(|&column| self.options.board_column.is_none() && column != "board")
        {
            say!("note: {}", printable(&format!("{}: reading the boards in `{column}`", path.display())));
        }
        let has_late_keys = regular && reader.format() == Format::Jsonl;
        self.layout.join(&if has_late_keys { open(path, &self.options)?.survey()? } else { reader.layout() });
        let first = reader.next().transpose()?;
        let (open, first) = if !regular || self.files.is_empty() { (Some(reader), first) } else { (None, None) };
        self.files.push(Input { path: path.to_owned(), name: path.to_string_lossy().into(), regular, open, first });
        Ok(())
    }

    /// Whether every file can be read again.
    pub fn is_repeatable(&self) -> bool {
        self.files.iter().all(|input| input.regular)
    }

    /// The items that are `wanted`, in a form that lets an eager batch answer a pipe as its rows come.
    pub fn items(
        self,
        wanted: impl Fn(&Item) -> bool + Send + 'static,
    ) -> Box<dyn Iterator<Item = Result<Item>> + Send> {
        let is_repeatable = self.is_repeatable();
        let items = self.filter(move |item| item.as_ref().map_or(true, &wanted));
        if is_repeatable { Box::new(items) } else { Box::new(ReadAhead::new(items)) }
    }

    /// A function that counts the levels by reading the files again, if they can be.
    pub fn counter(&self) -> impl FnOnce() -> Option<u64> + Send + use<> {
        let (paths, options) =
            (self.files.iter().map(|input| input.path.clone()).collect::<Vec<_>>(), self.options.clone());
        let count = move |path: &PathBuf| {
            let mut reader = open(path, &options).ok()?;
            Some(std::iter::from_fn(|| reader.next_unchecked()).count() as u64)
        };
        let is_repeatable = self.is_repeatable();
        move || if is_repeatable { paths.iter().map(count).sum() } else { None }
    }

    /// Only an output file keeps its recipe, so only then are the contents hashed.
    pub fn describe(&self, output: &Target, recipe: &mut Recipe) {
        let hash = |path: &Path| {
            let (mut file, mut hasher, mut block) = (File::open(path).ok()?, Xxh3::new(), vec![0; 1 << 16]);
            while let count @ 1.. = io::Read::read(&mut file, &mut block).ok()? {
                hasher.update(&block[..count]);
            }
            Some(hasher.digest())
        };
        for input in &self.files {
            recipe.input(&input.name, (input.regular && output.file().is_some()).then(|| hash(&input.path)).flatten());
        }
    }

    #[inline]
    fn read(&mut self) -> Result<Option<Item>, ReadError> {
        while let Some(input) = self.files.get_mut(self.at) {
            let reader = match &mut input.open {
                Some(reader) => reader,
                closed => closed.insert(open(&input.path, &self.options)?),
            };
            let next = if input.first.is_some() {
                input.first.take().map(Unchecked::from)
            } else {
                reader.next_unchecked().transpose()?
            };
            if let Some(unchecked) = next {
                let origin = Origin { file: Arc::clone(&input.name), position: self.position };
                self.position += 1;
                return Ok(Some(Item { unchecked, origin }));
            }
            input.open = None;
            self.at += 1;
        }
        Ok(None)
    }
}

impl Iterator for Inputs {
    type Item = Result<Item>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let read = self.read().map_err(|error| anyhow::Error::new(error).context(self.files[self.at].name.to_string()));
        if read.is_err() {
            self.at = self.files.len();
        }
        read.transpose()
    }
}
