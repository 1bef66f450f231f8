//! Results that appear whole: each is written beside its real place, synced, and then swapped in.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::error::FileError;
use super::pause::writing_files;
use super::target::{PARTIAL, PARTIAL_MANIFEST, beside, followed};

/// Where the new files of a folder that is there already wait. It may be a mount point, so they wait inside it.
const INNER_STAGE: &str = ".sokomill.partial";

/// A kind of folder that is written as a whole, and may be replaced by another of its kind.
#[derive(Clone, Copy, Debug)]
pub struct Export {
    /// What messages call it, with its article.
    pub name: &'static str,
    /// Which of a folder's files, if any, such an export would not have.
    pub foreign: fn(&[String]) -> Option<&String>,
}

impl Export {
    /// The files of such an export in `folder`, in the order of their numbers. Anything else there is an error.
    pub(super) fn files(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        if !folder.exists() {
            return Ok(Vec::new());
        }
        let name = |entry: fs::DirEntry| entry.file_name().to_string_lossy().into_owned();
        let mut names = folder.read_dir()?.map(|entry| entry.map(name)).collect::<io::Result<Vec<_>>>()?;
        // The root of a file system has a `lost+found`.
        names.retain(|name| name != INNER_STAGE && name != "lost+found");
        names.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        match (self.foreign)(&names).or_else(|| names.iter().find(|name| !folder.join(name).is_file())) {
            Some(name) => {
                refuse(format!("it holds {name}, which is no part of {}; name a new or empty folder", self.name))
            }
            None => Ok(names.iter().map(|name| folder.join(name)).collect()),
        }
    }
}

/// A file or a folder that is being written under another name. Dropping it removes it, unless it is to be kept.
#[derive(Debug)]
pub struct Staged {
    pub(super) path: PathBuf,
    destination: PathBuf,
    /// The kind of folder; `None` for a file.
    pub(super) export: Option<Export>,
    pub(super) keep: bool,
    /// Locked, so that no other run writes the same output.
    locks: Vec<File>,
}

impl Staged {
    /// Opens `PATH.partial`, and leaves its contents alone.
    pub(super) fn partial(destination: &Path) -> io::Result<(Self, File)> {
        Self::open(followed(destination), PARTIAL)
    }

    /// An empty file. It leaves alone a partial one that another run could be resumed from.
    pub(super) fn file(destination: &Path) -> io::Result<(Self, File)> {
        let destination = followed(destination);
        let is_taken = beside(&destination, PARTIAL_MANIFEST).exists();
        let other = File::open(beside(&destination, PARTIAL)).ok().filter(|_| is_taken).map(locked).transpose()?;
        let (mut staged, file) = Self::open(destination, if is_taken { ".other.partial" } else { PARTIAL })?;
        staged.locks.extend(other);
        file.set_len(0)?;
        Ok((staged, file))
    }

    fn open(destination: PathBuf, suffix: &str) -> io::Result<(Self, File)> {
        if destination.is_dir() {
            return refuse("it is a folder; name a file in it".into());
        }
        check_replaceable(&destination)?;
        let path = beside(&destination, suffix);
        let file = locked(File::options().read(true).write(true).create(true).truncate(false).open(&path)?)?;
        if let Ok(older) = destination.metadata() {
            file.set_permissions(older.permissions())?;
        }
        Ok((Self { path, destination, export: None, keep: false, locks: vec![file.try_clone()?] }, file))
    }

    /// An empty folder, whose files are to take the place of an earlier export's.
    pub fn folder(destination: &Path, export: Export) -> Result<Self, FileError> {
        let real = followed(destination);
        let create = || {
            export.files(&real)?.iter().try_for_each(|file| check_replaceable(file))?;
            let path = if real.exists() { real.join(INNER_STAGE) } else { beside(&real, PARTIAL) };
            check_unprotected(&real)?;
            fs::create_dir_all(&path)?;
            // Not every system can open a folder.
            let locks = Vec::from_iter(File::open(&path).ok().map(locked).transpose()?);
            if !real.exists() {
                export.files(&path)?;
            }
            path.read_dir()?.try_for_each(|left| fs::remove_file(left?.path()))?;
            Ok(Self { path, destination: real.clone(), export: Some(export), keep: false, locks })
        };
        create().map_err(FileError::writing(destination))
    }

    /// Where to write a folder's file called `name`.
    pub fn path_of(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// Puts it in its place.
    pub fn finish(self) -> Result<(), FileError> {
        commit(vec![self])
    }

    /// Syncs the files, and adds the renames that set the older ones aside and those that bring the new ones in.
    fn plan(&self, aside: &mut Vec<Rename>, bring: &mut Vec<Rename>) -> io::Result<()> {
        let Some(export) = self.export else {
            self.locks[0].sync_all()?;
            aside.extend(self.destination.exists().then(|| (self.destination.clone(), beside(&self.path, ".old"))));
            bring.push((self.path.clone(), self.destination.clone()));
            return Ok(());
        };
        let files = export.files(&self.path)?;
        files.iter().try_for_each(|file| File::options().append(true).open(file)?.sync_all())?;
        if !self.path.ends_with(INNER_STAGE) {
            sync_folder(&self.path);
            bring.push((self.path.clone(), self.destination.clone()));
            return Ok(());
        }
        let moved = |file: PathBuf, folder: &Path, suffix| {
            let to = beside(&folder.join(file.file_name().unwrap_or_default()), suffix);
            (file, to)
        };
        // The last file goes first, so that whatever a kill leaves is still taken for an export.
        aside.extend(export.files(&self.destination)?.into_iter().rev().map(|file| moved(file, &self.path, ".old")));
        bring.extend(files.into_iter().map(|file| moved(file, &self.destination, "")));
        Ok(())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        // The error that led here, if any, is the one to report.
        let _ = match (self.keep, self.export) {
            (true, _) => Ok(()),
            (_, None) => fs::remove_file(&self.path),
            (_, Some(_)) => fs::remove_dir_all(&self.path),
        };
    }
}

/// From one path to another.
type Rename = (PathBuf, PathBuf);

/// Puts all of `group` in place, or none of it.
///
/// Every older file is set aside before a new one comes in, so that even a kill leaves no mix of the two. The
/// exception is a single file, which may have a manifest: it takes the older one's place in one step.
pub(super) fn commit(mut group: Vec<Staged>) -> Result<(), FileError> {
    let (mut aside, mut bring) = (Vec::new(), Vec::new());
    for staged in &group {
        staged.plan(&mut aside, &mut bring).map_err(FileError::writing(&staged.destination))?;
    }
    if let [file] | [file, _] = &group[..] {
        aside.retain(|(older, _)| *older != file.destination);
    }
    let (_whole, mut done) = (writing_files(), Vec::new());
    for (from, to) in aside.iter().chain(&bring) {
        let replaces = group.iter().any(|staged| staged.destination == *to) && to.exists();
        if let Err(error) = fs::rename(from, to) {
            if done.into_iter().rev().try_for_each(|(from, to)| fs::rename(to, from)).is_err() {
                group.iter_mut().for_each(|staged| staged.keep = true);
            }
            return Err(FileError::writing(if to.extension() == Some("old".as_ref()) { from } else { to })(error));
        }
        // Once the older file is gone, going back would lose the new one too.
        if replaces { done.clear() } else { done.push((from, to)) }
    }
    for staged in &mut group {
        sync_folder(if staged.export.is_some() { &staged.destination } else { parent(&staged.destination) });
        // The name of the stage may be another run's by now.
        staged.keep = !staged.path.ends_with(INNER_STAGE);
    }
    aside.iter().try_for_each(|(_, older)| fs::remove_file(older).map_err(FileError::writing(older)))?;
    group.clear();
    Ok(())
}

fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes renames last. Some systems cannot, and the files themselves are safe without it.
fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

fn refuse<T>(cause: String) -> io::Result<T> {
    Err(io::Error::other(cause))
}

/// Where the file system has no locks, nothing keeps two runs apart.
fn locked(file: File) -> io::Result<File> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            refuse("another run is writing it; wait for that, or name another output".into())
        }
        _ => Ok(file),
    }
}

/// A rename takes no notice of a file's own permissions, and cannot replace a mount point.
fn check_replaceable(file: &Path) -> io::Result<()> {
    check_unprotected(file)?;
    match File::options().append(true).open(file) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        Ok(_) if is_mount_point(file) => {
            refuse("it is a mount point, and cannot be replaced whole; mount its folder".into())
        }
        _ => Ok(()),
    }
}

/// The system would let root write it all the same.
fn check_unprotected(path: &Path) -> io::Result<()> {
    if path.metadata().is_ok_and(|about| about.permissions().readonly()) {
        let cause = format!("{} is write-protected; allow writing, or name another output", path.display());
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, cause));
    }
    Ok(())
}

#[cfg(target_os = "linux")]
fn is_mount_point(path: &Path) -> bool {
    use rustix::fs::{AtFlags, CWD, StatxAttributes, StatxFlags, statx};

    statx(CWD, path, AtFlags::empty(), StatxFlags::empty())
        .is_ok_and(|about| about.stx_attributes.contains(StatxAttributes::MOUNT_ROOT))
}

#[cfg(not(target_os = "linux"))]
fn is_mount_point(_: &Path) -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_rename_brings_every_older_file_back() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["a", "b", "c"].map(|name| folder.path().join(name));
        let stage = |path: &PathBuf| {
            fs::write(path, "old").unwrap();
            Staged::file(path).unwrap().0
        };
        let group: Vec<_> = paths.iter().map(stage).collect();
        fs::remove_file(&group[2].path).unwrap();
        assert!(commit(group).is_err());
        assert_eq!(paths.map(|path| fs::read_to_string(path).unwrap()), ["old"; 3]);
        assert_eq!(folder.path().read_dir().unwrap().count(), 3);
    }
}
