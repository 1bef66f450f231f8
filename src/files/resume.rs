//! Runs that go on from whatever a kill, a crash or a full disk has left.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::error::FileError;
use super::levels::LevelOutput;
use super::manifest::Manifest;
use super::output::Output;
use super::recipe::{Recipe, read_blocks};
use super::staged::Staged;
use super::table::Table;
use super::target::{MANIFEST, PARTIAL, PARTIAL_MANIFEST, Target, beside, followed};
use crate::format::{Encoder, Format, ReadOptions, Reader, Record, Schema, TableEncoder, WriteOptions};

/// An output that can be resumed, and what an earlier run has left of it.
#[derive(Debug)]
pub struct Resume {
    path: PathBuf,
    /// Without one, nothing that was left can be trusted.
    earlier: Option<Manifest>,
    left: Left,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Left {
    Nothing,
    Rows,
    Finished,
}

/// What [`Resume::open`] finds.
#[derive(Debug)]
pub enum Resumed {
    /// The output is finished already.
    Finished,
    /// The output to go on with.
    Open(Box<LevelOutput>),
}

impl Resume {
    /// A run that takes no notice of an earlier one. `None` if such an output cannot be resumed.
    pub fn afresh(target: &Target, format: Format) -> Option<Self> {
        Some(Self { path: target.resumable(format)?.to_owned(), earlier: None, left: Left::Nothing })
    }

    /// Looks for an earlier run. There need not be one, so that a job script can always resume.
    ///
    /// It is an error if another release has left the rows, or if someone has changed the finished file.
    pub fn find(target: &Target, format: Format) -> Result<Self, FileError> {
        let afresh = Self::afresh(target, format).ok_or(FileError::NotResumable)?;
        let (path, (rows, note)) = (&afresh.path, afresh.unfinished());
        if rows.exists() && note.exists() {
            if let Some(release) = Manifest::other_release(&note) {
                let cause =
                    format!("sokomill {release} began it, whose rows differ from ours; finish it with that version");
                return Err(afresh.refusal(cause));
            }
            let earlier = Manifest::load(&note);
            return Ok(Self { left: if earlier.is_some() { Left::Rows } else { Left::Nothing }, earlier, ..afresh });
        }
        // A kill may have come between the file's rename and its manifest's.
        let manifest = beside(path, MANIFEST);
        let places = [beside(&manifest, PARTIAL), note.clone(), manifest.clone()];
        if let Some(signed) = places.iter().filter_map(|place| Manifest::load(place)).find(|it| it.signs(path)) {
            let is_superseded =
                Manifest::load(&note).is_some_and(|it| it.recipe.difference(&signed.recipe, None).is_some());
            if !is_superseded {
                return Ok(Self { earlier: Some(signed), left: Left::Finished, ..afresh });
            }
        } else if manifest.exists() && path.exists() && !note.exists() && !looks_crashed(path, &manifest) {
            return Err(afresh.refusal(match Manifest::other_release(&manifest) {
                Some(release) if Manifest::load(&manifest).is_none() => format!("sokomill {release} made it"),
                _ => "it has been cut or changed since it was made".into(),
            }));
        }
        // The run starts again, with the seed that it had.
        let earlier = Manifest::load(&note).or_else(|| Manifest::load(&manifest).filter(|_| path.exists()));
        Ok(Self { earlier, ..afresh })
    }

    /// The seed of the earlier run.
    pub fn seed(&self) -> Option<u64> {
        self.earlier.as_ref()?.recipe.seed()
    }

    /// The file that holds the rows until they are finished.
    pub fn partial_file(&self) -> PathBuf {
        self.unfinished().0
    }

    /// Gives `take` every good row so far, and cuts off the rest. Refuses a run with another recipe.
    pub fn open(
        self,
        options: &WriteOptions,
        recipe: &Recipe,
        take: impl FnMut(&Record),
    ) -> Result<Resumed, FileError> {
        self.check(recipe)?;
        match self.earlier.as_ref().filter(|_| self.left == Left::Finished) {
            Some(manifest) => self.close(manifest, options, take).map(|()| Resumed::Finished),
            None => self.go_on(options, recipe, take).map(|output| Resumed::Open(Box::new(output))),
        }
    }

    /// [`Self::open`] for rows other than levels. `restore` gets the whole rows so far, and gives those to keep.
    ///
    /// A finished table is written again as it is.
    pub fn open_table<R: 'static>(
        self,
        format: Format,
        schema: Schema<R>,
        recipe: &Recipe,
        restore: impl FnOnce(&mut dyn Iterator<Item = Record>) -> Vec<R>,
    ) -> Result<Table<R>, FileError> {
        self.check(recipe)?;
        let (failed, (rows, note)) = (FileError::writing(&self.path), self.unfinished());
        let (mut staged, file) = Staged::partial(&self.path).map_err(&failed)?;
        staged.keep = true;
        let stored = match self.left {
            Left::Nothing => file.set_len(0).and_then(|()| file.sync_all()).map(|()| Vec::new()),
            Left::Rows => fs::read(rows),
            Left::Finished => fs::read(&self.path),
        };
        let stored = stored.map_err(&failed)?;
        let clean = &stored[..memchr::memchr(0, &stored).unwrap_or(stored.len())];
        let whole = &clean[..memchr::memrchr(b'\n', clean).map_or(0, |end| end + 1)];
        let reader = Reader::new(whole, "", &reading(&WriteOptions::new(format)));
        let kept = restore(&mut reader.into_iter().flatten().map_while(Result::ok));

        // The rows are written over themselves, so a kill meanwhile loses none.
        let (target, mut same_file) = (Target::new(Some(&self.path)), file.try_clone().map_err(&failed)?);
        let mut table = Table::on(Output::to_file(&target, staged, file, Sha256::new()), &target, format, schema)?;
        kept.iter().try_for_each(|row| table.write(row))?;
        table.flush()?;
        same_file.stream_position().and_then(|end| same_file.set_len(end)).map_err(&failed)?;
        Manifest::new(recipe, &self.path, None).stage(&note)?.finish()?;
        table.unfinished = Some(note);
        Ok(table.with_manifest(recipe))
    }

    fn check(&self, recipe: &Recipe) -> Result<(), FileError> {
        let rewritten = (self.left == Left::Finished).then_some(self.path.as_path());
        let earlier = self.earlier.as_ref().filter(|_| self.left != Left::Nothing);
        let Some(difference) = earlier.and_then(|it| recipe.difference(&it.recipe, rewritten)) else { return Ok(()) };
        let release = Manifest::other_release(&beside(&self.path, MANIFEST)).filter(|_| rewritten.is_some());
        let by = release.map_or_else(String::new, |release| format!(" (sokomill {release} made it)"));
        Err(self.refusal(difference + &by))
    }

    /// Does what a run that had written its file may not have got to.
    fn close(
        &self,
        manifest: &Manifest,
        options: &WriteOptions,
        mut take: impl FnMut(&Record),
    ) -> Result<(), FileError> {
        if self.path.metadata().is_ok_and(|about| about.len() > 0) {
            let failed = FileError::reading(&self.path);
            for record in Reader::open(&self.path, &reading(options)).map_err(&failed)? {
                take(&record.map_err(&failed)?);
            }
        }
        let (place, note) = (beside(&self.path, MANIFEST), self.unfinished().1);
        if note.exists() {
            manifest.stage(&place)?.finish()?;
            fs::remove_file(&note).map_err(FileError::writing(&note))?;
        }
        Ok(())
    }

    fn go_on(
        &self,
        options: &WriteOptions,
        recipe: &Recipe,
        take: impl FnMut(&Record),
    ) -> Result<LevelOutput, FileError> {
        let (failed, (rows, note)) = (FileError::writing(&self.path), self.unfinished());
        let (mut staged, mut file) = Staged::partial(&self.path).map_err(&failed)?;
        staged.keep = true;
        let mut good = GoodRows::default();
        if self.left == Left::Rows {
            good.read(&rows, options, take).map_err(&failed)?;
        }
        // The old rows must be gone for good before a new manifest vouches for the file.
        let cut = file.set_len(good.length).and_then(|()| file.seek(SeekFrom::Start(good.length)));
        cut.and_then(|_| file.sync_all()).map_err(&failed)?;
        Manifest::new(recipe, &self.path, None).stage(&note)?.finish()?;

        let (target, mut options) = (Target::new(Some(&self.path)), options.clone());
        options.header = good.length == 0;
        let mut output =
            LevelOutput::on(Output::to_file(&target, staged, file, good.checksum), &target, &options, recipe)?;
        (output.count, output.unfinished) = (good.count, Some(note));
        Ok(output)
    }

    /// The partial file and its manifest.
    fn unfinished(&self) -> (PathBuf, PathBuf) {
        let real = followed(&self.path);
        (beside(&real, PARTIAL), beside(&real, PARTIAL_MANIFEST))
    }

    fn refusal(&self, cause: String) -> FileError {
        FileError::OtherRun { path: self.path.clone(), cause }
    }
}

/// Whether a finished file or its manifest is empty or holds zeros, as a crash leaves it and an editor does not.
fn looks_crashed(file: &Path, manifest: &Path) -> bool {
    [file, manifest].into_iter().any(|path| {
        let (mut is_empty, mut has_zeros) = (true, false);
        let read = read_blocks(path, |block| (is_empty, has_zeros) = (false, has_zeros || block.contains(&0)));
        read.is_ok() && (is_empty || has_zeros)
    })
}

fn reading(written: &WriteOptions) -> ReadOptions {
    ReadOptions { format: Some(written.format), symbols: written.symbols, ..ReadOptions::default() }
}

/// The start of a partial file that is as a run wrote it.
#[derive(Default)]
struct GoodRows {
    count: u64,
    length: u64,
    checksum: Sha256,
}

impl GoodRows {
    /// A row is good if it has a result, its id and its solution fit its board, and writing it gives its very bytes.
    fn read(&mut self, path: &Path, options: &WriteOptions, mut take: impl FnMut(&Record)) -> io::Result<()> {
        // A crash leaves pages of zeros, which a long cell could hide.
        let (mut clean, mut has_zeros) = (0, false);
        read_blocks(path, |block| {
            let zero = memchr::memchr(0, block);
            clean += if has_zeros { 0 } else { zero.unwrap_or(block.len()) as u64 };
            has_zeros |= zero.is_some();
        })?;
        let mut stored = BufReader::new(File::open(path)?.take(clean));
        let Ok(reader) = Reader::new(File::open(path)?.take(clean), "", &reading(options)) else { return Ok(()) };
        let encoder =
            Encoder::new(WriteOptions { layout: reader.layout(), actions: None, pad: None, ..options.clone() });
        // The header counts as a part of the first row.
        let mut expected = TableEncoder::new(options.schema(), options.format).map_or_else(Vec::new, |it| it.header());
        let mut found = Vec::new();
        for mut record in reader.map_while(Result::ok) {
            let is_sound = encoder.encode(&record, &mut expected).is_ok() && record.status.is_some();
            found.clear();
            stored.by_ref().take(expected.len() as u64).read_to_end(&mut found)?;
            if !is_sound || found != expected || record.replay_solution().is_some() {
                break;
            }
            self.checksum.update(&found);
            (self.count, self.length) = (self.count + 1, self.length + found.len() as u64);
            expected.clear();
            take(&record);
        }
        Ok(())
    }
}
