//! Running other people's solvers. This limits what they use and cleans up after them; it is no sandbox.

mod command;
mod entrant;
mod job;
#[cfg(unix)]
mod launch;
#[cfg(unix)]
mod process_tree;
mod results;
mod runner;
#[cfg(unix)]
mod usage;
mod warden;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use command::Program;
pub use entrant::Entrant;
pub use results::{Results, name, ratio_text, time_text};
pub use runner::Runner;
use sokomill::bench::Protocol;
use sokomill::{GenerateOptions, Objective};
pub use warden::serve_if_warden;

use super::args::values::{self, one_of};
use super::args::{LimitArgs, ShapeArgs};
use sokomill::files::{Recipe, Target};

pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(next_help_heading = "Outside solvers")]
pub struct OutsideArgs {
    /// A TOML file of solvers, each a [[solver]] with name, command, and any of protocol, claims and answer-file
    #[arg(long, value_name = "FILE")]
    solvers: Option<PathBuf>,
    /// What the solver reads and answers: an XSB board and LURD, {domain} and a PDDL problem and a plan, or a judge's input and the fewest pushes
    #[arg(long, default_value = "xsb", value_parser = one_of(Protocol::ALL, Protocol::name))]
    pub protocol: Protocol,
    /// What the solver promises to minimise [default: any; pushes for hdu and leetcode]
    #[arg(long, value_parser = one_of(Objective::ALL, Objective::name))]
    pub claims: Option<Objective>,
    /// Read the answer from the file that matches this, in the solver's scratch folder
    #[arg(long, value_name = "GLOB")]
    answer_file: Option<glob::Pattern>,
    /// The most that a solver may print and write to its scratch folder, in all
    #[arg(long, value_name = "SIZE", default_value = "16M", value_parser = values::bytes)]
    output_limit: u64,
}

impl OutsideArgs {
    /// The solvers of these commands, and then those of the file. Refuses an `output` that is one of their files.
    pub fn entrants(&self, commands: &[String], output: &Target) -> Result<Vec<Entrant>> {
        let mut all = commands.iter().map(|command| Entrant::new(command, self)).collect::<Result<Vec<_>>>()?;
        if let Some(path) = &self.solvers {
            all.extend(Entrant::all_in(path, self).with_context(|| path.display().to_string())?);
        }
        output.spare(self.files(&all))?;
        Ok(all)
    }

    fn files(&self, entrants: &[Entrant]) -> Vec<PathBuf> {
        self.solvers.iter().cloned().chain(entrants.iter().flat_map(|it| it.program.files())).collect()
    }

    /// Adds the options that give `entrants`, but for their commands. A solver that is rebuilt makes another recipe.
    pub fn describe_all(&self, entrants: &[Entrant], recipe: &mut Recipe) {
        self.describe(recipe);
        recipe.optional("solvers", self.solvers.as_ref().map(|path| path.display()));
        recipe.value("protocol", self.protocol);
        recipe.optional("claims", self.claims);
        recipe.optional("answer-file", self.answer_file.as_ref());
        self.files(entrants).iter().for_each(|path| recipe.depend_on(path));
    }

    /// The protocol that allows least. Levels that suit it suit the others.
    pub fn strictest(&self, entrants: &[Entrant]) -> Protocol {
        entrants.iter().map(|entrant| entrant.protocol).max().unwrap_or(self.protocol)
    }

    /// The levels to make. A judge's protocol implies its preset.
    pub fn shape(&self, shape: &ShapeArgs, entrants: &[Entrant]) -> Result<GenerateOptions> {
        let protocol = self.strictest(entrants);
        let options = ShapeArgs { preset: shape.preset.or(protocol.preset()), ..shape.clone() }.options();
        ensure!(
            protocol.takes_any_level() || options.most_boxes() == 1,
            "the protocol {protocol} has room for one box; use --boxes 1, or --protocol xsb"
        );
        Ok(options)
    }

    fn limits(&self, limits: &LimitArgs) -> job::Limits {
        job::Limits {
            time: limits.time_limit.unwrap_or(DEFAULT_TIME_LIMIT),
            memory: limits.options(Objective::Any).memory,
            output: self.output_limit,
        }
    }

    /// Adds the option that holds for every solver.
    pub fn describe(&self, recipe: &mut Recipe) {
        recipe.optional("output-limit", Some(self.output_limit).filter(|&limit| limit != 16 << 20));
    }
}
