//! Running other people's solvers. This limits what they use and cleans up after them; it is no sandbox.

mod answer;
mod command;
mod job;
#[cfg(unix)]
mod process_tree;
mod runner;
mod warden;

use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
pub use command::Program;
pub use runner::{Runner, Trial};
use sokomill::format::{Format, Record, WriteOptions, Writer};
use sokomill::score::Rules;
use sokomill::{GenerateOptions, Level, Objective, Preset};
pub use warden::serve_if_warden;

use super::args::{LimitArgs, ShapeArgs, values};
use super::machine;
use super::output::Recipe;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Protocol {
    /// An XSB board in; LURD, or "unsolvable", out
    Xsb,
    /// HDU 1254 input with one case in; the fewest pushes, or -1, out
    Hdu,
    /// A LeetCode 1263 grid in; the fewest pushes, or -1, out
    Leetcode,
}

impl Protocol {
    pub fn format(self) -> Format {
        match self {
            Self::Xsb => Format::Xsb,
            Self::Hdu => Format::Hdu,
            Self::Leetcode => Format::Leetcode,
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Xsb => "xsb",
            Self::Hdu => "hdu",
            Self::Leetcode => "json",
        }
    }

    /// What the solver gets: the board alone, with no text of the user's.
    pub fn input(self, level: &Level) -> Result<String> {
        let mut writer = Writer::new(Vec::new(), WriteOptions::new(self.format()))?;
        writer.write(&Record::new(0, "".into(), level.clone()))?;
        Ok(String::from_utf8(writer.finish()?)?.trim_end().to_owned() + "\n")
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Claims {
    Pushes,
    Moves,
    Any,
}

#[derive(Args)]
#[command(next_help_heading = "Outside solvers")]
pub struct OutsideArgs {
    /// What the solver reads and answers
    #[arg(long, default_value = "xsb")]
    pub protocol: Protocol,
    /// What the solver promises to minimise [default: any; pushes for hdu and leetcode]
    #[arg(long)]
    claims: Option<Claims>,
    /// Read the answer from the file that matches this, in the solver's scratch folder
    #[arg(long, value_name = "GLOB")]
    answer_file: Option<glob::Pattern>,
    /// The most that a solver may print, or write to one file
    #[arg(long, value_name = "SIZE", default_value = "16M", value_parser = values::bytes)]
    output_limit: u64,
}

impl OutsideArgs {
    /// What answers are held to.
    pub fn rules(&self) -> Rules {
        let claims = self.claims.unwrap_or(if self.protocol == Protocol::Xsb { Claims::Any } else { Claims::Pushes });
        let mut rules = Rules::default();
        rules.objective = if claims == Claims::Moves { Objective::Moves } else { Objective::Pushes };
        rules.optimal = claims != Claims::Any;
        rules
    }

    /// A judge's protocol implies its problem's largest size, which entries often build into their arrays.
    pub fn shape(&self, shape: &ShapeArgs) -> Result<GenerateOptions> {
        let preset = match self.protocol {
            Protocol::Xsb => return Ok(shape.options()),
            Protocol::Hdu => Preset::Hdu,
            Protocol::Leetcode => Preset::Leetcode,
        };
        let options = ShapeArgs { preset: shape.preset.or(Some(preset)), ..*shape }.options();
        if options.boxes != 1 {
            bail!("the protocol {} has room for one box; use --boxes 1, or --protocol xsb", self.protocol.format());
        }
        Ok(options)
    }

    fn limits(&self, limits: &LimitArgs) -> job::Limits {
        job::Limits {
            time: limits.time_limit.unwrap_or(DEFAULT_TIME_LIMIT),
            memory: limits.memory.unwrap_or_else(machine::default_memory),
            output: self.output_limit,
        }
    }

    pub fn describe(&self, recipe: &mut Recipe) {
        recipe.value("protocol", self.protocol.format());
        recipe.optional(
            "claims",
            self.claims.and_then(|claims| claims.to_possible_value()).as_ref().map(|value| value.get_name()),
        );
        recipe.optional("answer-file", self.answer_file.as_ref());
        recipe.optional("output-limit", Some(self.output_limit).filter(|&limit| limit != 16 << 20));
    }
}
