//! Groups of options that several commands share.

mod bands;
mod shape;
pub mod values;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
pub use bands::BandArgs;
use clap::Args;
pub use shape::{MixArgs, ShapeArgs, seed};
use sokomill::batch::{Batch, LabelOptions};
use sokomill::files::{Inputs, Recipe, Rewrite, Table, Target};
use sokomill::format::{Client, Encoding, Format, Group, Layout, ReadOptions, Schema, Symbols, WriteOptions};
use sokomill::{Algorithm, Band, Id, Model, Objective, Selection, SolveError, SolveOptions};
use values::one_of;

use super::input;

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct RunArgs {
    /// Threads to use [default: all cores]
    #[arg(short = 'j', long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Show no progress bar and no summary
    #[arg(short, long)]
    pub quiet: bool,
}

impl RunArgs {
    pub fn batch(&self) -> Batch {
        self.threads.map_or_else(Batch::new, |threads| Batch::new().threads(threads.into()))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// Level files or folders of them; - is standard input
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: ReadArgs,
}

#[derive(Args)]
pub struct ReadArgs {
    /// The files' format [default: told from the content]
    #[arg(long, value_name = "FORMAT", value_parser = values::readable())]
    from: Option<Format>,
    /// The column that holds the board; a.b for a nested key [default: board, else the only one with boards]
    #[arg(long, value_name = "NAME")]
    board_column: Option<String>,
    /// A set such as puzzlescript, lmgame or gym-sokoban; or the seven symbols in the order of '# .$*@+'
    #[arg(long, value_name = "SET", allow_hyphen_values = true)]
    from_symbols: Option<Symbols>,
    /// The encoding of text, such as windows-1252 or shift_jis [default: UTF-8, or what the file itself states]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

impl ReadArgs {
    pub fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.format = self.from;
        options.board_column.clone_from(&self.board_column);
        options.symbols = self.from_symbols;
        options.encoding = self.encoding;
        options
    }

    pub fn describe(&self, recipe: &mut Recipe) {
        recipe.optional("from", self.from);
        recipe.optional("board-column", self.board_column.as_ref());
        recipe.optional("from-symbols", self.from_symbols);
        recipe.optional("encoding", self.encoding);
    }
}

impl InputArgs {
    /// For a command whose output holds no levels.
    pub fn open(&self, output: &Target) -> Result<Inputs> {
        input::open(&self.files, &self.reading.options(), output)
    }

    /// For a command that writes its levels out again, and so may replace its input.
    pub fn open_to_rewrite(&self, outputs: &[Target], recipe: &mut Recipe, merges: bool) -> Result<(Inputs, Rewrite)> {
        self.reading.describe(recipe);
        Ok(input::none().with_files_to_rewrite(&self.files, &self.reading.options(), outputs, recipe, merges)?)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Picking")]
pub struct PickArgs {
    /// Only the levels whose index is one of these, such as 3,10..19
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    index: Vec<Band>,
    /// Only the levels with these ids
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    id: Vec<Id>,
}

impl PickArgs {
    pub fn selection(&self) -> Selection {
        Selection::new(&self.id, &self.index)
    }

    pub fn describe(&self, recipe: &mut Recipe) {
        recipe.list("index", self.index.iter().map(Band::to_string));
        recipe.list("id", self.id.iter().map(Id::to_string));
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Where to write; a name ending in .gz is compressed [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// The format to write [default: by the output's extension, else csv]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Format::ALL, Format::name))]
    pub to: Option<Format>,
    /// Spell boards in a set such as ragen, lmgame or puzzlescript; or in seven symbols in the order of '# .$*@+'
    #[arg(long, value_name = "SET", allow_hyphen_values = true)]
    to_symbols: Option<Symbols>,
    /// Fill each level up with wall to this size, as arrays need
    #[arg(long, value_name = "WxH", value_parser = values::padded_size)]
    pad: Option<(usize, usize)>,
    /// Add the solution as this client's action numbers
    #[arg(long, value_name = "CLIENT", value_parser = one_of(Client::ALL, Client::name))]
    pub actions: Option<Client>,
    /// Leave out the time column, so that equal options give equal bytes
    #[arg(long)]
    pub no_timings: bool,
}

impl OutputArgs {
    pub fn target(&self) -> Target {
        Target::new(self.output.as_deref())
    }

    /// `metrics` says whether the user asked for those columns.
    pub fn options(&self, metrics: bool) -> Result<WriteOptions> {
        let mut options = WriteOptions::new(self.target().format(self.to)?);
        options.actions = self.actions;
        options.layout = Layout::default().with(Group::Timing, !self.no_timings).with(Group::Measures, metrics);
        if !options.format.holds_tables() && (metrics || self.actions.is_some()) {
            let flag = if metrics { "--metrics or --model" } else { "--actions" };
            bail!("{} has no place for {flag}; write csv, jsonl or parquet, and convert that", options.format);
        }
        (options.symbols, options.pad) = (self.to_symbols, self.pad);
        if self.to_symbols.is_some() && !options.format.holds_tables() && options.format != Format::Xsb {
            bail!("{} has symbols of its own; --to-symbols is for csv, jsonl, parquet and xsb", options.format);
        }
        Ok(options)
    }

    pub fn describe(&self, options: &WriteOptions, recipe: &mut Recipe) {
        recipe.value("to", options.format);
        recipe.optional("to-symbols", self.to_symbols);
        recipe.optional("pad", self.pad.map(values::size_text));
        recipe.optional("actions", self.actions);
        recipe.flag("no-timings", self.no_timings);
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct TableArgs {
    /// Where to write the rows [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// The format to write [default: by the output's extension, else csv]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(&[Format::Csv, Format::Jsonl, Format::Parquet], Format::name))]
    to: Option<Format>,
}

impl TableArgs {
    pub fn target(&self) -> Target {
        Target::new(self.output.as_deref())
    }

    pub fn format(&self) -> Result<Format> {
        Ok(self.target().format(self.to)?)
    }

    pub fn create<R: 'static>(&self, schema: Schema<R>) -> Result<Table<R>> {
        Ok(Table::create(&self.target(), self.to, schema)?)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// End the search of a level after expanding this many states
    #[arg(long, value_name = "N", value_parser = values::count)]
    pub max_states: Option<u64>,
    /// End the search of a level after this long
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    pub time_limit: Option<Duration>,
    /// Memory for all threads' solving together, such as 200M [default: 2G, or half of a smaller machine]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    pub memory: Option<u64>,
}

impl LimitArgs {
    pub fn options(&self, objective: Objective) -> SolveOptions {
        let mut options = SolveOptions::default();
        (options.objective, options.max_states, options.time_limit) = (objective, self.max_states, self.time_limit);
        options.memory = self.memory.unwrap_or(options.memory);
        options
    }

    pub fn describe(&self, recipe: &mut Recipe) {
        recipe.optional("max-states", self.max_states);
        recipe.optional("time-limit", self.time_limit.map(|limit| limit.as_secs_f64()));
        recipe.optional("memory", self.memory);
    }
}

#[derive(Args)]
#[command(next_help_heading = "Solving")]
pub struct SearchArgs {
    /// What to minimise; moves include pushes, a second word breaks ties, and any solves large levels [default: pushes; any to generate depots and patterns]
    #[arg(long, value_parser = one_of(Objective::ALL, Objective::name))]
    pub objective: Option<Objective>,
    /// The search; all but auto are baselines for the fewest pushes with one box
    #[arg(long, default_value = "auto", value_parser = one_of(Algorithm::ALL, Algorithm::name))]
    pub algorithm: Algorithm,
    /// Add the difficulty columns
    #[arg(long)]
    pub metrics: bool,
    /// Add those and `predicted`, from a model that Python's sokomill.fit has saved
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    #[command(flatten)]
    pub limits: LimitArgs,
}

impl SearchArgs {
    pub fn wants_measures(&self) -> bool {
        self.metrics || self.model.is_some()
    }

    pub fn model(&self, output: &Target) -> Result<Option<Model>> {
        output.spare(&self.model)?;
        Ok(self.model.as_deref().map(Model::load).transpose()?)
    }

    /// `default` is the objective if none is named. The judges' format shows no solution, so for it none is built.
    /// Adds the columns that the objective and the measures need to `writing`.
    pub fn options(
        &self,
        default: Objective,
        model: Option<Model>,
        writing: &mut WriteOptions,
    ) -> Result<LabelOptions> {
        let mut options = LabelOptions::default();
        writing.layout.set(Group::Prediction, model.is_some() && writing.layout.has(Group::Measures));
        options.model = model;
        options.solve = self.limits.options(self.objective.unwrap_or(default));
        options.solve.algorithm = self.algorithm;
        options.metrics = writing.layout.has(Group::Measures);
        options.count_only = writing.format == Format::Judge;
        let is_any = options.solve.objective == Objective::Any;
        writing.layout.set(Group::LowerBound, is_any);
        if is_any && options.count_only {
            bail!("judge shows optimal counts, which --objective any does not find; change one of the two");
        }
        if self.algorithm != Algorithm::Auto && options.solve.objective != Objective::Pushes {
            bail!(SolveError::Unsupported(self.algorithm));
        }
        Ok(options)
    }

    pub fn describe(&self, options: &LabelOptions, recipe: &mut Recipe) {
        recipe.value("objective", options.solve.objective);
        recipe.value("algorithm", options.solve.algorithm);
        recipe.flag("metrics", options.metrics && !options.skip_graph);
        recipe.optional("model", self.model.as_ref().map(|path| path.display()));
        self.model.iter().for_each(|path| recipe.depend_on(path));
        self.limits.describe(recipe);
    }
}
