//! The files of a split, which appear together with their manifests and their card, or not at all.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::card::{Card, MARK};
use super::error::{Complaint, FileError};
use super::levels::{Encoded, LevelOutput};
use super::manifest::Manifest;
use super::notice::Notice;
use super::output::Output;
use super::recipe::Recipe;
use super::rewrite::Rewrite;
use super::staged::commit;
use super::target::{MANIFEST, Target, beside};
use crate::format::{Format, Record, Same, WriteOptions};

/// A folder with a file of levels for each named part.
#[derive(Debug)]
pub struct PartFiles {
    outputs: Vec<LevelOutput>,
    names: Vec<String>,
    card: Option<Card>,
    options: WriteOptions,
    recipe: Recipe,
    /// Last, so that it is dropped after the files in it.
    folder: Folder,
}

/// A folder, which is removed again if it is new and nothing came of it.
#[derive(Debug)]
struct Folder {
    path: PathBuf,
    is_new: bool,
}

impl Drop for Folder {
    fn drop(&mut self) {
        if self.is_new {
            // This fails if there are files in it.
            let _ = fs::remove_dir(&self.path);
        }
    }
}

impl PartFiles {
    /// Where the parts with these names go.
    pub fn targets(folder: &Path, names: &[&str], format: Format) -> Vec<Target> {
        let extension = match format {
            Format::Boxoban | Format::Pddl => String::new(),
            Format::Leetcode | Format::Judge | Format::Ragen | Format::ReasoningGym => ".txt".into(),
            _ => format!(".{format}"),
        };
        names.iter().map(|name| Target::new(Some(&folder.join(format!("{name}{extension}"))))).collect()
    }

    /// Refuses a folder in which a part of another split would stay, as that would share levels with the new ones.
    pub fn create(folder: &Path, names: &[&str], options: &WriteOptions, recipe: &Recipe) -> Result<Self, FileError> {
        let (targets, failed) = (Self::targets(folder, names, options.format), FileError::writing(folder));
        let made = Folder { path: folder.to_owned(), is_new: !folder.exists() };
        for entry in fs::create_dir_all(folder).and_then(|()| folder.read_dir()).map_err(&failed)? {
            let name = entry.map_err(&failed)?.file_name().to_string_lossy().into_owned();
            let Some(part) = name.strip_suffix(MANIFEST).filter(|part| folder.join(part).exists()) else { continue };
            let is_a_part = Manifest::load(&folder.join(&name)).is_some_and(|it| it.recipe.get("split").is_some());
            if is_a_part && !targets.iter().any(|target| target.file() == Some(&folder.join(part))) {
                let cause = format!("it holds {part} from another split; remove that, or name another folder");
                return Err(failed(io::Error::other(cause)));
            }
        }
        Ok(Self {
            outputs: targets
                .iter()
                .map(|target| LevelOutput::create(target, options, recipe))
                .collect::<Result<_, _>>()?,
            names: names.iter().map(|&name| name.to_owned()).collect(),
            card: options.format.holds_tables().then(|| Card::new(options)),
            options: options.clone(),
            recipe: recipe.clone(),
            folder: made,
        })
    }

    /// Must be shown every record that is written, for the types of the columns.
    pub fn observe(&mut self, record: &Record) {
        self.card.iter_mut().for_each(|card| card.add(record));
    }

    /// See [`LevelOutput::write`].
    pub fn write(&mut self, part: usize, encoded: Encoded, bytes: &[u8]) -> Result<Option<Box<Complaint>>, FileError> {
        self.outputs[part].write(encoded, bytes)
    }

    /// Passes the rows so far on to the files.
    pub fn flush(&mut self) -> Result<(), FileError> {
        self.outputs.iter_mut().try_for_each(LevelOutput::flush)
    }

    /// The commands that made the inputs, as far as their manifests tell, and then the one that made the parts.
    fn history(&self) -> String {
        let made = |input: &Path| Manifest::load(&beside(input, MANIFEST)).filter(|manifest| manifest.signs(input));
        let mut commands: Vec<_> = self.recipe.input_files().filter_map(made).map(|it| it.command).collect();
        commands.dedup();
        commands.push(self.recipe.command(Some(&self.folder.path)));
        commands.join("\n")
    }

    /// See [`LevelOutput::finish`]. `apart` is what no two parts share, if that is so of anything.
    pub fn finish(mut self, rewrite: &Rewrite, apart: Option<&Same>) -> Result<Vec<Notice>, FileError> {
        let (folder, mut staged) = (&self.folder.path, Vec::new());
        let sizes: Vec<_> = self.names.iter().zip(&self.outputs).map(|(name, it)| (name.as_str(), it.count)).collect();
        let mut notices: Vec<_> = self.outputs.iter().flat_map(LevelOutput::cautions).collect();
        for mut output in std::mem::take(&mut self.outputs) {
            self.card.iter().for_each(|card| output.widen(&card.types));
            staged.extend(output.close(Some(folder))?);
        }
        let (staged, checksums): (Vec<_>, Vec<_>) = staged.into_iter().unzip();
        rewrite.check(staged.iter().map(|[levels, _]| levels), &self.options)?;
        let mut staged: Vec<_> = staged.into_iter().flatten().collect();
        if let Some(card) = &self.card {
            let path = folder.join("README.md");
            if path.exists() && !fs::read_to_string(&path).is_ok_and(|text| text.contains(MARK)) {
                notices.push(Notice::OwnCard(path));
            } else {
                staged.push(Output::stage(&path, &card.text(&sizes, &checksums, apart, &self.history()))?);
            }
        }
        commit(staged).map(|()| notices)
    }
}
