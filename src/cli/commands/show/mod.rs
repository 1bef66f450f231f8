//! `sokomill show`.

mod images;
mod replay;
mod terminal;

use std::io::{IsTerminal, Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::Args;
use images::Images;
use sokomill::files::{Output, Target};
use sokomill::picture::{Painter, Panel, Sheet, animation};
use sokomill::{Objective, Solver};

use crate::cli::advice;
use crate::cli::args::values;
use crate::cli::args::{InputArgs, LimitArgs, PickArgs, RunArgs};
use crate::cli::commands::done::Done;
use crate::cli::progress::Progress;
use crate::cli::words::{printable, say};

const DEFAULT_COUNT: u64 = 24;

/// The side of a cell in a folder of pictures.
const IMAGE_CELL: u16 = 16;

/// Draw levels in the terminal, as an SVG or PNG sheet, as a GIF of the solution, or as a folder of pictures
#[derive(Args)]
#[command(after_help = "\
Examples:
  sokomill show levels.csv
  sokomill show levels.csv -n 12 -o sheet.png
  sokomill show levels.csv --index 7 -o solution.gif
  sokomill show levels.csv --steps -o pictures/")]
pub struct Show {
    #[command(flatten)]
    input: InputArgs,
    /// The most levels to show [default: 24; all as plain text or in a folder; one in a GIF]
    #[arg(short = 'n', long, value_parser = values::count)]
    count: Option<u64>,
    /// A .svg, .png, .gif or .txt file, or DIR/ for a clean picture of each level [default: standard output]
    #[arg(short, long, value_name = "PATH", help_heading = "Output")]
    output: Option<PathBuf>,
    /// In a folder, draw every step of each solution
    #[arg(long, help_heading = "Output")]
    steps: bool,
    /// Levels side by side
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..), help_heading = "Output")]
    columns: Option<u16>,
    /// A cell's side in a picture
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u16).range(1..=256), help_heading = "Output")]
    cell: Option<u16>,
    #[command(flatten)]
    pick: PickArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    run: RunArgs,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Medium {
    Plain,
    Colour,
    Svg,
    Png,
    Gif,
}

fn medium(target: &Target) -> Result<Medium> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let colours =
        stdout().is_terminal() && !is_set("NO_COLOR") && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    Ok(match target.extension().as_str() {
        "svg" => Medium::Svg,
        "png" => Medium::Png,
        "gif" => Medium::Gif,
        "" if target.is_stdout() && colours => Medium::Colour,
        "" | "txt" | "xsb" => Medium::Plain,
        other => bail!("cannot draw a .{other} file; name a .svg, .png, .gif or .txt file"),
    })
}

impl Show {
    pub fn run(self) -> Result<Done> {
        let target = Target::new(self.output.as_deref());
        let is_folder = |path: &&Path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        if let Some(folder) = self.output.as_deref().filter(is_folder) {
            return self.fill_folder(folder, &target);
        }
        ensure!(
            !self.steps,
            "--steps writes a folder of pictures; name one with -o DIR/, or name a .gif file and leave out --steps"
        );
        let medium = medium(&target)?;
        let most = match medium {
            Medium::Gif => 1,
            Medium::Plain if !stdout().is_terminal() || !target.is_stdout() => self.count.unwrap_or(u64::MAX),
            _ => self.count.unwrap_or(DEFAULT_COUNT),
        };
        let (inputs, mut output) = (self.input.open(&target)?, Output::create(&target)?.with_colours());
        let (mut panels, mut solution, mut shown, mut faults, mut more) = (Vec::new(), None, 0, false, false);
        let selection = self.pick.selection();
        for item in inputs {
            let (record, origin) = item?.check();
            if !selection.contains(&record) {
                continue;
            }
            if shown == most {
                more = self.count.is_none();
                break;
            }
            let (Ok(level), Some(panel)) = (&record.level, Panel::of(&record)) else {
                origin.complaint(&record).inspect(|it| say!("warning: {}", printable(&advice::for_complaint(it))));
                faults = true;
                continue;
            };
            shown += 1;
            match medium {
                Medium::Plain => output.write_all(terminal::plain(&panel).as_bytes())?,
                _ => panels.push(panel),
            }
            if medium == Medium::Gif {
                solution = Some(replay::solution(&record, level, &mut self.solver(), &origin.describe(&record))?);
            }
        }
        if shown == 0 {
            bail!(
                "there is no level to show{}",
                if selection.is_everything() { "" } else { " with that --index or --id" }
            );
        }
        let cell = self.cell.map(usize::from);
        let sheet = |panels| Sheet::new(panels).cell(cell).columns(self.columns.map(usize::from));
        output.write_all(&match (medium, solution) {
            (Medium::Gif, Some(solution)) => animation(&panels[0].level, &solution, cell)?,
            (Medium::Png, _) => sheet(panels).png()?,
            (Medium::Svg, _) => sheet(panels).svg().into_bytes(),
            _ => self.side_by_side(&panels).into_bytes(),
        })?;
        output.finish()?;
        if more {
            say!(
                "note: there are more levels; choose with {}--index or --id",
                if medium == Medium::Gif { "" } else { "-n, " }
            );
        }
        Ok(Done::unless(faults))
    }

    fn side_by_side(&self, panels: &[Panel]) -> String {
        let widest = panels.iter().map(terminal::width).max().unwrap_or(1);
        let columns = self.columns.map_or(usize::from(console::Term::stdout().size().1 + 2) / widest, usize::from);
        panels.chunks(columns.max(1)).map(terminal::coloured).collect()
    }

    fn solver(&self) -> Solver {
        Solver::new(self.limits.options(Objective::Any))
    }

    fn fill_folder(&self, folder: &Path, target: &Target) -> Result<Done> {
        let inputs = self.input.open(target)?;
        let (columns, selection) = (images::columns(&inputs), self.pick.selection());
        let chosen = inputs.map(|item| Ok(item?.check()));
        let chosen = chosen.filter(|item| item.as_ref().map_or(true, |(record, _)| selection.contains(record)));
        let images = Images {
            painter: Painter::new(self.cell.unwrap_or(IMAGE_CELL).into()),
            solver: self.steps.then(|| self.solver()),
            batch: self.run.batch(),
            progress: Progress::new(self.run.quiet, false, None),
        };
        let most = self.count.and_then(|count| count.try_into().ok()).unwrap_or(usize::MAX);
        Ok(Done::unless(!images.save(chosen.take(most), columns, folder)?))
    }
}
