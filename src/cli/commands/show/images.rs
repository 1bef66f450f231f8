//! `show -o DIR/`: a picture for each level or step, in the layout of Hugging Face's image folders.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use sokomill::batch::{Batch, Sink};
use sokomill::files::{Export, Inputs, Origin, Staged};
use sokomill::format::{Encoder, Format, Group, Record, Schema, TableEncoder, WriteOptions};
use sokomill::picture::Painter;
use sokomill::{Direction, Id, Level, Solver};

use super::replay;
use crate::cli::advice;
use crate::cli::progress::Progress;

const METADATA: &str = "metadata.jsonl";

/// The column that the loader finds a row's picture by.
const FILE_NAME: &str = "file_name";

const EXPORT: Export = Export {
    name: "a folder of pictures from sokomill",
    foreign: |names| {
        let is_number = |digits: &str| digits.len() >= 4 && digits.bytes().all(|byte| byte.is_ascii_digit());
        let is_picture = |name: &str| {
            name.strip_prefix("level-")
                .and_then(|name| name.strip_suffix(".png"))
                .is_some_and(|name| name.split('-').all(is_number))
        };
        names.iter().find(|&name| !is_picture(name) && name != METADATA)
    },
};

/// One position along a solution.
struct Frame {
    file_name: String,
    level_id: Id,
    level_index: u64,
    step: u64,
    position: Level,
    next: Option<Direction>,
    moves_left: u64,
}

pub struct Images {
    pub painter: Painter,
    /// With `--steps`, what solves a level that comes with no solution.
    pub solver: Option<Solver>,
    pub batch: Batch,
    pub progress: Progress,
}

struct Drawing<'a> {
    folder: &'a Staged,
    painter: &'a Painter,
    levels: Encoder,
    frames: TableEncoder<Frame>,
}

struct Metadata {
    file: BufWriter<File>,
    progress: Progress,
    pictures: u64,
}

/// The pictures of a level, or why it has none.
type Drawn = Result<u64, String>;

impl Sink<Drawn> for Metadata {
    type Error = anyhow::Error;

    fn take(&mut self, drawn: Drawn, rows: &[u8]) -> Result<()> {
        match drawn {
            Ok(pictures) => self.pictures += pictures,
            Err(warning) => self.progress.warn(&warning),
        }
        Ok(self.file.write_all(rows)?)
    }
}

/// The columns of the levels' own rows, which their pictures keep.
pub fn columns(inputs: &Inputs) -> WriteOptions {
    let mut columns = WriteOptions::new(Format::Jsonl);
    columns.layout = inputs.layout.clone().with(Group::Timing, false);
    // The loader would take a column `image` for the pictures.
    columns.layout.reserve(&[FILE_NAME, "image"]);
    columns
}

fn frame_schema() -> Schema<Frame> {
    Schema::<Frame>::new()
        .text(FILE_NAME, |frame| Some(frame.file_name.as_str().into()))
        .text("level_id", |frame| Some(frame.level_id.to_string().into()))
        .count("level_index", |frame| Some(frame.level_index))
        .count("step", |frame| Some(frame.step))
        .text("board", |frame| Some(frame.position.board().into()))
        .text("move", |frame| Some(String::from_iter(frame.next.map(Direction::letter)).into()))
        .count("moves_left", |frame| Some(frame.moves_left))
}

impl Images {
    /// Returns whether every level was drawn.
    pub fn save(
        self,
        levels: impl Iterator<Item = Result<(Record, Origin)>> + Send,
        columns: WriteOptions,
        path: &Path,
    ) -> Result<bool> {
        let failed = || format!("cannot write the folder {}", path.display());
        let (metadata, first) = (path.join(METADATA), format!(r#"{{"{FILE_NAME}":"level-"#));
        let is_ours =
            |file: File| BufReader::new(file).fill_buf().is_ok_and(|start| start.starts_with(first.as_bytes()));
        ensure!(
            File::open(&metadata).map_or(true, is_ours),
            "{} is not sokomill's; name a new or empty folder",
            metadata.display()
        );
        let folder = Staged::folder(path, EXPORT)?;
        let frames = TableEncoder::new(frame_schema(), Format::Jsonl).expect("JSONL holds tables");
        let drawing = &Drawing { folder: &folder, painter: &self.painter, levels: Encoder::new(columns), frames };
        let new_worker = || {
            let mut solver = self.solver.clone();
            move |(record, origin), rows: &mut Vec<u8>| drawing.draw(&record, &origin, solver.as_mut(), rows)
        };
        let file = BufWriter::new(File::create(folder.path_of(METADATA)).with_context(failed)?);
        let mut metadata = Metadata { file, progress: self.progress, pictures: 0 };
        metadata.progress.follow(self.batch, 0).run(levels, new_worker, &mut metadata)?;

        let Metadata { mut file, mut progress, pictures } = metadata;
        ensure!(pictures > 0, "there is no level to show");
        file.flush().with_context(failed)?;
        folder.finish()?;
        progress.finish(&[progress.pace(pictures, "picture")]);
        Ok(!progress.has_warned())
    }
}

impl Drawing<'_> {
    fn draw(&self, record: &Record, origin: &Origin, solver: Option<&mut Solver>, rows: &mut Vec<u8>) -> Result<Drawn> {
        let Ok(level) = &record.level else {
            return Ok(Err(origin.complaint(record).iter().map(advice::for_complaint).collect()));
        };
        let stem = format!("level-{:06}", origin.position);
        let Some(solver) = solver else {
            let file_name = format!("{stem}.png");
            self.save(level, &file_name)?;
            let mut row = Vec::new();
            let _ = self.levels.encode(record, &mut row)?;
            write!(rows, r#"{{"{FILE_NAME}":"{file_name}","#)?;
            rows.extend_from_slice(&row[1..]);
            return Ok(Ok(1));
        };
        let solution = match replay::solution(record, level, solver, &origin.describe(record)) {
            Ok(solution) => solution,
            Err(error) => return Ok(Err(error.to_string())),
        };
        let mut position = level.start();
        for (next, step) in solution.directions().map(Some).chain([None]).zip(0..) {
            let frame = Frame {
                file_name: format!("{stem}-{step:04}.png"),
                level_id: level.id(),
                level_index: record.index,
                step,
                position: position.to_level(),
                next,
                moves_left: solution.moves() - step,
            };
            self.save(&frame.position, &frame.file_name)?;
            let _ = self.frames.encode([frame], rows);
            next.map(|direction| position.step(direction)).transpose()?;
        }
        Ok(Ok(solution.moves() + 1))
    }

    fn save(&self, level: &Level, file_name: &str) -> Result<()> {
        let (path, png) = (self.folder.path_of(file_name), self.painter.png(level)?);
        fs::write(&path, png).with_context(|| format!("cannot write {}", path.display()))
    }
}
