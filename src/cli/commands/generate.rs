//! `sokomill generate`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use sokomill::batch::{Corpus, Order, Shard, Shortage, Shortfall, Summary};
use sokomill::files::{LevelEncoder, Recipe, Resume, Rewrite};
use sokomill::format::{Group, Record, Same, Status, WriteOptions};

use super::done::Done;
use crate::cli::args::{self, BandArgs, MixArgs, OutputArgs, RunArgs, SearchArgs, values};
use crate::cli::output::{self, LevelSink};
use crate::cli::progress::Progress;
use crate::cli::words::{self, counted, grouped, say};
use crate::cli::{advice, input};

/// Make distinct, solvable levels, and write one row each with its solution
#[derive(Args)]
#[command(after_help = "\
Examples:
  sokomill generate -o levels.csv
  sokomill generate --style puzzle -n 3 --to xsb
  sokomill generate --style depot -n 50 -o depots.xsb
  sokomill generate --preset boxoban --pushes 30..35 -n 5000 --exclude test.csv -o train.csv
  sokomill generate --preset boxoban --challenge 3..7 --curriculum 4 -n 400 -o graded.csv
  sokomill generate --size 6x6..10x10 --boxes 1..3 --style rooms,maze --on-goal 0 -o mixed.csv")]
pub struct Generate {
    /// Distinct levels to write
    #[arg(short = 'n', long, default_value = "10000", value_parser = values::count)]
    count: u64,
    /// The same seed and options give the same levels [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    mix: MixArgs,
    /// Never write a level in a room that this file holds; repeatable
    #[arg(long, value_name = "FILE", help_heading = "Rules")]
    exclude: Vec<PathBuf>,
    /// What repeats and excluded levels share: level, room, outline or a column [default: level, or outline in crafted styles; room for --exclude]
    #[arg(long, value_name = "WHAT", help_heading = "Rules")]
    same: Option<Same>,
    #[command(flatten)]
    bands: BandArgs,
    /// Cut the band into N equal ones, and fill them with equal numbers of levels in rising order
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1000))]
    curriculum: Option<u64>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    run: RunArgs,
    /// Make only part K of N: every Nth draw, from the Kth
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Start at this draw, to add to a corpus of the same seed
    #[arg(long, value_name = "INDEX", value_parser = clap::value_parser!(u64).range(..1 << 53))]
    first_draw: Option<u64>,
    /// Go on from PATH.partial, which a run with the same options left
    #[arg(long)]
    resume: bool,
}

impl Generate {
    pub fn run(self) -> Result<Done> {
        let target = self.output.target();
        let mut writing = self.output.options(self.search.metrics)?;
        let mut order = self.order(&mut writing)?;
        let earlier = output::earlier_run(self.resume, &target, writing.format)?;
        order.seed = args::seed(self.seed.or(earlier.as_ref().and_then(Resume::seed)))?;
        order.exclude = input::exclusion(&self.exclude, self.same.clone(), &target)?;
        let recipe = self.recipe(&order, &writing)?;

        let mut corpus = Corpus::new(&order)?;
        let wanted = corpus.wanted();
        let Some(output) = output::open(earlier, &target, &writing, &recipe, |record| corpus.restore(record))? else {
            return Ok(Done::unless(corpus.summary().rows < wanted));
        };
        let resumed = corpus.summary().rows;

        let encoder = LevelEncoder::new(&writing);
        let encode = |mut record: Record, bytes: &mut Vec<u8>| {
            advice::add_for_record(&mut record);
            encoder.encode(&record, || format!("draw {}", record.index), bytes)
        };
        let mut sink = LevelSink { output, progress: Progress::new(self.run.quiet, target.is_stdout(), Some(wanted)) };
        let summary = sink.progress.follow(self.run.batch(), 0).fill_with(corpus, encode, &mut sink)?;
        let mut progress = sink.finish(&Rewrite::default())?;
        sum_up(&summary, order.seed, resumed, &mut progress);
        summary.shortfalls.iter().for_each(|shortfall| say!("{}", explain(shortfall, &order)));
        Ok(Done::unless(summary.rows < wanted || progress.has_warned()))
    }

    /// The order, checked, but without its seed and its excluded levels.
    fn order(&self, writing: &mut WriteOptions) -> Result<Order> {
        let mut levels = self.mix.options(&self.output.target())?;
        self.bands.apply(&mut levels)?;
        levels.model = self.search.model(&self.output.target())?;
        let mut order = Order::new(levels, self.count, 0);
        // A band's own column is shown.
        if order.label.metrics && writing.format.holds_tables() {
            writing.layout.set(Group::Measures, true);
        }
        order.same = self.same.clone().unwrap_or(order.same);
        let skip_graph = order.label.skip_graph && !self.search.metrics;
        order.label = self.search.options(order.label.solve.objective, order.label.model, writing)?;
        order.label.skip_graph = skip_graph;
        order.curriculum = self.curriculum;
        order.shard = self.shard.unwrap_or(Shard::WHOLE);
        order.first_draw = self.first_draw.unwrap_or(0);
        order.prepare_output(writing)?;
        Ok(order)
    }

    fn recipe(&self, order: &Order, writing: &WriteOptions) -> Result<Recipe> {
        let mut recipe = Recipe::new("generate");
        recipe.request(order);
        recipe.value("count", self.count);
        recipe.value("seed", order.seed);
        self.mix.describe(&order.levels.resolved()?, &mut recipe);
        recipe.optional("same", self.same.as_ref());
        self.bands.describe(&mut recipe);
        recipe.optional("curriculum", self.curriculum);
        recipe.optional("shard", self.shard);
        recipe.optional("first-draw", self.first_draw);
        recipe.exclude(&self.exclude, &order.exclude);
        self.output.describe(writing, &mut recipe);
        self.search.describe(&order.label, &mut recipe);
        Ok(recipe)
    }
}

/// Says how many levels were found, why no more, and which options to change.
fn explain(shortfall: &Shortfall, order: &Order) -> String {
    let Shortfall { bands, wanted, found, cause, .. } = shortfall;
    let bands = BandArgs::spelling(bands);
    let place = order.curriculum.map_or_else(String::new, |_| format!(" in the band {}", bands.join(" ")));
    let loosen = if bands.is_empty() { String::new() } else { format!("loosen {}, or ", bands.join(" or ")) };
    let has_rooms = !order.levels.rooms.is_empty();
    let widen = if has_rooms { "give more rooms" } else { "use a larger --size, more --boxes or another --style" };
    let remedy = match cause {
        Shortage::Repeats | Shortage::ExcludedLevels => format!("{loosen}{widen}"),
        Shortage::ExcludedRooms => format!("{loosen}{widen}; or let other starts in those rooms in with --same level"),
        Shortage::TooLargeToMeasure if has_rooms => {
            "use fewer --boxes, or --style rooms with a band of --pushes".into()
        }
        Shortage::TooLargeToMeasure => "use a smaller --size or fewer --boxes, or a band of --pushes".into(),
        Shortage::SeldomLost => format!("{loosen}use more --boxes"),
        _ if has_rooms => format!("{loosen}change the rooms or --boxes"),
        _ => format!("{loosen}change --size, --boxes or --style"),
    };
    format!("only {} of {} found{place}: {cause}; {remedy}", grouped(*found), counted(*wanted, "level"))
}

fn sum_up(summary: &Summary, seed: u64, resumed: u64, progress: &mut Progress) {
    let all_solved = summary.with_status(Status::Solved) == summary.rows;
    progress.finish(&[
        format!("{}, seed {seed}", progress.pace(summary.rows - resumed, "level")),
        words::spread(summary),
        if all_solved { String::new() } else { words::statuses(summary) },
        words::dropped([
            (summary.duplicates, "as duplicates"),
            (summary.excluded, "as excluded"),
            (summary.missed, "for missing the options"),
        ]),
        output::resumed_after(resumed),
    ]);
}
