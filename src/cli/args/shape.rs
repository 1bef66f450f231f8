//! The options that say what levels to make.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use sokomill::{GenerateOptions, Preset, Style};

use super::values::{self, Counts, StyleParser, one_of};
use crate::cli::input;
use sokomill::files::{Recipe, Target};

const PRESETS: &str = "hdu: 9x9, one box. leetcode: 22x22, one box. boxoban: 10x10, four boxes, none on a goal. \
                       boxoban-original: the same, by Boxoban's own method";

/// The seed that was given, or a random one that is short enough to type, and to survive a spreadsheet.
pub fn seed(given: Option<u64>) -> Result<u64> {
    given.map_or_else(|| Ok(getrandom::u64()? >> 24), Ok)
}

/// One size and style, with the boxes.
#[derive(Args, Clone)]
#[command(next_help_heading = "Levels")]
pub struct ShapeArgs {
    /// Size with the outer wall, at most 256 a side [default: as for generate]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    pub size: Option<(usize, usize)>,
    /// Such as 3 or 5..8 [default: as for generate]
    #[arg(long, value_name = "N")]
    pub boxes: Option<Counts>,
    #[arg(long, help = PRESETS, value_parser = one_of(Preset::ALL, Preset::name))]
    pub preset: Option<Preset>,
    /// How the rooms look [default: rooms]
    #[arg(long, value_parser = StyleParser)]
    pub style: Option<Style>,
    /// The same seed and options give the same levels [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl ShapeArgs {
    pub fn options(&self) -> GenerateOptions {
        let mut options = GenerateOptions::default();
        options.preset = self.preset;
        options.styles.extend(self.style);
        options.sizes.extend(self.size.map(|size| size..=size));
        options.boxes.extend(self.boxes.iter().flat_map(|boxes| boxes.all.clone()));
        options
    }

    /// Adds all but the seed.
    pub fn describe(&self, recipe: &mut Recipe) {
        recipe.optional("size", self.size.map(values::size_text));
        recipe.optional("boxes", self.boxes.as_ref().map(|it| format!("{}..{}", it.all.start(), it.all.end())));
        recipe.optional("preset", self.preset);
        recipe.optional("style", self.style.map(Style::versioned_name));
    }
}

/// Lists for each draw to pick from, and rules that every level keeps to.
#[derive(Args)]
#[command(next_help_heading = "Levels (each draw picks from a list or a range)")]
pub struct MixArgs {
    /// Crafted: puzzle (small and deep), pattern (symmetric), depot (with a goal room). The others draw plain rooms [default: rooms]
    #[arg(long, value_delimiter = ',', value_parser = StyleParser)]
    style: Vec<Style>,
    /// Size with the outer wall, such as 9x9 or 6x6..10x10 [default: 12x12; in a crafted style, to suit the boxes]
    #[arg(long, value_name = "WxH", value_delimiter = ',', value_parser = values::sizes)]
    size: Vec<RangeInclusive<(usize, usize)>>,
    /// Such as 3 or 1..3; up to 16, but carved 8, puzzle 10, depot 6..64, pattern 8..64 [default: 1; carved, puzzle 4; depot, pattern 16]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    boxes: Vec<Counts>,
    #[arg(long, help = PRESETS, value_parser = one_of(Preset::ALL, Preset::name), hide_possible_values = true)]
    preset: Option<Preset>,
    /// Use the outlines in this file, and keep any goals drawn in them; repeatable
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    room: Vec<PathBuf>,
    /// At most N boxes start on goals
    #[arg(long, value_name = "N", help_heading = "Rules")]
    on_goal: Option<usize>,
    /// grouped: the goals touch one another
    #[arg(long, value_name = "HOW", value_parser = ["any", "grouped"], hide_possible_values = true, help_heading = "Rules")]
    goals: Option<String>,
    /// mirror: the walls mirror left to right, or top to bottom
    #[arg(long, value_name = "HOW", value_parser = ["none", "mirror"], hide_possible_values = true, help_heading = "Rules")]
    symmetry: Option<String>,
    /// Wall up nooks, and drop the walls that touch no floor
    #[arg(long, help_heading = "Rules")]
    tidy: bool,
    /// Make this share of the levels, from 0 to 1, unsolvable in ways that take a search to see
    #[arg(long, value_name = "SHARE", help_heading = "Rules")]
    unsolvable: Option<f64>,
}

impl MixArgs {
    pub fn options(&self, output: &Target) -> Result<GenerateOptions> {
        let mut options = GenerateOptions::default();
        options.preset = self.preset;
        options.styles.clone_from(&self.style);
        options.sizes.clone_from(&self.size);
        options.boxes = self.boxes.iter().flat_map(|counts| counts.all.clone()).collect();
        options.rooms = input::rooms(&self.room, output)?;
        options.on_goal = self.on_goal;
        options.grouped_goals = self.goals.as_deref() == Some("grouped");
        options.mirrored = self.symmetry.as_deref() == Some("mirror");
        options.tidy = self.tidy;
        options.unsolvable = self.unsolvable.unwrap_or(0.0);
        Ok(options)
    }

    /// `options` must be this one's, [resolved](GenerateOptions::resolved).
    pub fn describe(&self, options: &GenerateOptions, recipe: &mut Recipe) {
        recipe.list("style", options.styles.iter().map(|style| style.versioned_name()));
        recipe.list("size", options.sizes.iter().map(values::sizes_text));
        recipe.list("boxes", options.boxes.iter().map(usize::to_string));
        recipe.rooms(&self.room, &options.rooms);
        recipe.optional("on-goal", options.on_goal);
        recipe.optional("goals", options.grouped_goals.then_some("grouped"));
        recipe.optional("symmetry", options.mirrored.then_some("mirror"));
        recipe.flag("tidy", options.tidy);
        recipe.optional("unsolvable", self.unsolvable.filter(|&share| share > 0.0));
    }
}
