//! The levels of several files and tables as one stream.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};

use super::error::FileError;
use super::item::{Item, Origin};
use super::notice::Notice;
use super::recipe::Recipe;
use crate::format::{Format, Group, Layout, ReadError, ReadOptions, Reader, Record, Unchecked};

/// The items of a pipe that are read ahead of the work.
const READ_AHEAD: usize = 256;

/// The levels of one source.
enum Rows {
    Read(Reader<'static>),
    Held(Arc<[Record]>, usize),
}

impl Rows {
    #[inline]
    fn next(&mut self) -> Result<Option<Unchecked>, ReadError> {
        match self {
            Self::Read(reader) => reader.next_unchecked().transpose(),
            Self::Held(records, taken) => {
                Ok(records.get(*taken).inspect(|_| *taken += 1).cloned().map(Unchecked::from))
            }
        }
    }
}

type Open = Arc<dyn Fn() -> Result<Rows, ReadError> + Send + Sync>;

struct Source {
    name: Arc<str>,
    /// For a regular file.
    path: Option<PathBuf>,
    /// `None` for what can be read only once.
    open: Option<Open>,
    rows: Option<Rows>,
    first: Option<Unchecked>,
}

/// The levels of several sources, one after another, with the columns that they need together.
///
/// The first level of each is read when it is added, so that a missing or foreign one is refused before any work.
pub struct Inputs {
    /// The columns that the rows of all sources need.
    pub layout: Layout,
    sources: Vec<Source>,
    pub(super) listen: Arc<dyn Fn(Notice) + Send + Sync>,
    at: usize,
    position: u64,
}

impl Inputs {
    /// No levels yet. `listen` hears of files that are passed over, and of how the others are read.
    pub fn new(listen: impl Fn(Notice) + Send + Sync + 'static) -> Self {
        let layout = Layout::default().with(Group::Timing, false);
        Self { sources: Vec::new(), layout, listen: Arc::new(listen), at: 0, position: 0 }
    }

    /// Adds a source that `open` starts afresh on every call, such as a table in memory.
    pub fn with_table(
        mut self,
        name: &str,
        open: impl Fn() -> Result<Reader<'static>, ReadError> + Send + Sync + 'static,
    ) -> Result<Self, FileError> {
        let failed = FileError::reading(Path::new(name));
        let (reader, open) = (open().map_err(&failed)?, Arc::new(move || open().map(Rows::Read)));
        self.add(name, &reader.layout(), Rows::Read(reader), Some(open), None).map(|()| self).map_err(failed)
    }

    /// Adds a source that can be read only once.
    pub fn with_stream(mut self, name: &str, reader: Reader<'static>) -> Result<Self, FileError> {
        let added = self.add(name, &reader.layout(), Rows::Read(reader), None, None);
        added.map(|()| self).map_err(FileError::reading(Path::new(name)))
    }

    /// Adds records that have the columns of `layout`.
    #[must_use]
    pub fn with_records(mut self, name: &str, layout: &Layout, records: Vec<Record>) -> Self {
        let records: Arc<[Record]> = records.into();
        let open: Open = Arc::new(move || Ok(Rows::Held(Arc::clone(&records), 0)));
        self.layout.join(layout);
        self.sources.push(Source { name: name.into(), path: None, open: Some(open), rows: None, first: None });
        self
    }

    /// A file that `is_rewritten` is read to its end for its columns. So is JSON, whose later rows may bring more keys.
    pub(super) fn add_file(&mut self, path: &Path, options: &ReadOptions, is_rewritten: bool) -> Result<(), ReadError> {
        let name = path.to_string_lossy();
        let is_regular = path.is_file() && !["-", "/dev/fd", "/dev/stdin"].iter().any(|it| path.starts_with(it));
        let reader =
            if is_regular { Reader::open(path, options)? } else { Reader::new(open_bytes(path)?, &name, options)? };
        if let Some(column) = reader.board_column().filter(|&it| options.board_column.is_none() && it != "board") {
            (self.listen)(Notice::BoardColumn(name.to_string(), column.to_owned()));
        }
        if !is_regular {
            return self.add(&name, &reader.layout(), Rows::Read(reader), None, None);
        }
        let is_surveyed = is_rewritten || reader.format() == Format::Jsonl;
        let layout = if is_surveyed { Reader::open(path, options)?.survey()? } else { reader.layout() };
        let (file, options) = (path.to_owned(), options.clone());
        let open = Arc::new(move || Reader::open(&file, &options).map(Rows::Read));
        self.add(&name, &layout, Rows::Read(reader), Some(open), Some(path.to_owned()))
    }

    fn add(
        &mut self,
        name: &str,
        layout: &Layout,
        mut rows: Rows,
        open: Option<Open>,
        path: Option<PathBuf>,
    ) -> Result<(), ReadError> {
        let first = rows.next()?;
        self.layout.join(layout);
        // A folder may hold more files than can be open at once.
        let (rows, first) = if open.is_none() || self.sources.is_empty() { (Some(rows), first) } else { (None, None) };
        self.sources.push(Source { name: name.into(), path, open, rows, first });
        Ok(())
    }

    pub(super) fn source_count(&self) -> usize {
        self.sources.len()
    }

    /// Whether every source can be read again. If not, a batch should be [eager](crate::batch::Batch::eager).
    pub fn is_repeatable(&self) -> bool {
        self.sources.iter().all(|source| source.open.is_some())
    }

    /// The same levels from their start, if they can be read again. It gives no notices.
    pub fn again(&self) -> Option<Self> {
        let closed = |source: &Source| {
            let (name, path) = (Arc::clone(&source.name), source.path.clone());
            Some(Source { name, path, open: Some(source.open.clone()?), rows: None, first: None })
        };
        let sources = self.sources.iter().map(closed).collect::<Option<_>>()?;
        Some(Self { sources, layout: self.layout.clone(), ..Self::new(drop) })
    }

    /// A function that counts the levels by reading them again, if they can be.
    pub fn counter(&self) -> impl FnOnce() -> Option<u64> + Send + use<> {
        let again = self.again();
        move || Some(again?.count() as u64)
    }

    /// The items that are `wanted`, in a form that lets an eager batch answer a pipe as its rows come.
    pub fn items(
        self,
        wanted: impl Fn(&Item) -> bool + Send + 'static,
    ) -> Box<dyn Iterator<Item = Result<Item, FileError>> + Send> {
        let is_repeatable = self.is_repeatable();
        let items = self.filter(move |item| item.as_ref().map_or(true, &wanted));
        if is_repeatable { Box::new(items) } else { Box::new(ReadAhead::new(items)) }
    }

    /// Adds the sources to `recipe`. The contents of files are read for it only if it `is_kept` in a manifest.
    pub(super) fn describe(&self, recipe: &mut Recipe, is_kept: bool) {
        self.sources.iter().for_each(|source| recipe.input(&source.name, source.path.as_deref().filter(|_| is_kept)));
    }

    #[inline]
    fn read(&mut self) -> Result<Option<Item>, ReadError> {
        while let Some(source) = self.sources.get_mut(self.at) {
            let rows = match &mut source.rows {
                Some(rows) => rows,
                closed => closed.insert(source.open.as_ref().expect("only what can be opened again is closed")()?),
            };
            if let Some(unchecked) = if source.first.is_some() { source.first.take() } else { rows.next()? } {
                let origin = Origin { file: Arc::clone(&source.name), position: self.position };
                self.position += 1;
                return Ok(Some(Item { unchecked, origin }));
            }
            if let Some(Rows::Read(reader)) = source.rows.take()
                && let Some(line) = reader.garbled_line()
            {
                (self.listen)(Notice::Garbled(source.name.to_string(), line));
            }
            self.at += 1;
        }
        Ok(None)
    }
}

impl Iterator for Inputs {
    type Item = Result<Item, FileError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let failed = |inputs: &mut Self, error| {
            let at = std::mem::replace(&mut inputs.at, inputs.sources.len());
            FileError::reading(Path::new(&*inputs.sources[at].name))(error)
        };
        self.read().map_err(|error| failed(self, error)).transpose()
    }
}

impl fmt::Debug for Inputs {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.sources.iter().map(|source| &source.name)).finish()
    }
}

/// The bytes of a file, or for `-` of standard input.
pub fn open_bytes(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Items that another thread reads, so that it is known whether the next one is there yet.
struct ReadAhead<T> {
    receiver: Receiver<T>,
    ready: Option<T>,
}

impl<T: Send + 'static> ReadAhead<T> {
    fn new(mut items: impl Iterator<Item = T> + Send + 'static) -> Self {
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
