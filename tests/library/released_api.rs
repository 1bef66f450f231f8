//! The public API of every release. If this stops compiling, so does someone's program.

#![allow(clippy::type_complexity)]

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::ops::RangeInclusive;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use sokomill::format::{
    Answer, Answers, Client, Encoder, Extra, Format, Invalid, ReadError, Reader, Record, Status, Unchecked, WriteError,
    WriteOptions, Writer, guard_formula,
};
use sokomill::{
    Algorithm, Analyzer, Draw, GenerateError, GenerateOptions, Generator, Id, Level, LevelError, Limit, Metrics,
    MoveError, Objective, Outcome, ParseIdError, Preset, Search, Solution, SolveError, SolveOptions, Solver, Style,
    Tile, UnknownName, generate, play, solve, verify,
};

/// Compiles only if each type has the bounds.
macro_rules! implement {
    ([$($bounds:tt)+] $($type:ty),+) => {{
        fn check<T: $($bounds)+>() {}
        $(check::<$type>();)+
    }};
}

/// Compiles only if the struct has these public fields.
macro_rules! fields {
    ($type:ty { $($field:ident: $kind:ty),+ }) => {
        $(let _: fn($type) -> $kind = |value| value.$field;)+
    };
}

const _FUNCTIONS: () = {
    let _: fn(&GenerateOptions, u64, u64) -> Result<Option<Level>, GenerateError> = generate;
    let _: fn(GenerateOptions, u64) -> Result<Generator, GenerateError> = Generator::new;
    let _: fn(&mut Generator, u64) -> Draw = Generator::draw;
    let _: fn(Style) -> u32 = Style::version;
    let _: fn(&Level) -> Result<Outcome, SolveError> = solve;
    let _: fn(SolveOptions) -> Solver = Solver::new;
    let _: fn(&Solver, Objective) -> Solver = Solver::with_objective;
    let _: fn(&Solver, Algorithm) -> Solver = Solver::with_algorithm;
    let _: fn(&mut Solver, &Level) -> Result<Search, SolveError> = Solver::solve;
    let _: fn(&mut Solver, &Level) -> Result<Outcome<u64>, SolveError> = Solver::optimum;
    let _: fn(Outcome) -> Outcome<u64> = |outcome| outcome.map(|solution| solution.moves());
    let _: fn(&Solver) -> Analyzer = Analyzer::new;
    let _: fn(&mut Analyzer, &Level) -> Result<Metrics, Limit> = Analyzer::measure;
    let _: fn(&Level, &str) -> Result<Solution, MoveError> = verify;
    let _: fn(&Level, &str) -> Result<Level, MoveError> = play;
    let _: fn(usize, &[Tile]) -> Result<Level, LevelError> = Level::from_tiles;
    let _: [fn(&Level) -> usize; 4] = [Level::width, Level::height, Level::boxes, Level::floor];
    let _: fn(&Level) -> usize = |level| level.tiles().len();
    let _: fn(&Level, usize, usize) -> bool = Level::is_floor;
    let _: fn(&Level) -> Id = Level::id;
    let _: fn(&Level) -> String = Level::board;
    let _: fn(Id) -> [u8; 12] = Id::to_bytes;
    let _: fn(&Solution) -> &str = Solution::as_str;
    let _: [fn(&Solution) -> u64; 2] = [Solution::pushes, Solution::moves];
    let _: fn(Objective, &Solution) -> (u64, u64) = Objective::cost;
    let _: fn(Objective) -> bool = Objective::moves_first;

    let _: fn(&'static [u8], &str, Option<Format>) -> Result<Reader<'static>, ReadError> = Reader::new;
    let _: fn(&mut Reader<'static>) -> Option<Result<Unchecked, ReadError>> = Reader::next_unchecked;
    let _: fn(Unchecked) -> Record = Unchecked::check;
    let _: fn(&'static [u8]) -> Result<Answers<'static>, ReadError> = Answers::new;
    let _: fn(u64, Arc<str>, Level) -> Record = Record::new;
    let _: for<'a> fn(&'a Record, &str) -> Option<&'a str> = Record::extra;
    let _: fn(Client, &str) -> Result<String, MoveError> = Client::moves;
    let _: fn(&str) -> std::borrow::Cow<str> = guard_formula;
    let _: fn(Format) -> WriteOptions = WriteOptions::new;
    let _: fn(WriteOptions) -> Encoder = Encoder::new;
    let _: fn(&Encoder, &Record, &mut Vec<u8>) -> Result<(), WriteError> = Encoder::encode;
    let _: fn(io::Sink, WriteOptions) -> io::Result<Writer<io::Sink>> = Writer::new;
    let _: fn(&mut Writer<io::Sink>, &Record) -> Result<(), WriteError> = Writer::write;
    let _: fn(&mut Writer<io::Sink>, &[u8]) -> Result<(), WriteError> = Writer::write_encoded;
    let _: fn(&mut Writer<io::Sink>) -> io::Result<()> = Writer::flush;
    let _: fn(Writer<io::Sink>) -> io::Result<io::Sink> = Writer::finish;
};

const _FIELDS: () = {
    type Band<T> = Option<RangeInclusive<T>>;
    type Count = Option<u64>;
    fields!(GenerateOptions { width: usize, height: usize, boxes: usize, style: Style, clear_goals: bool });
    fields!(GenerateOptions { pushes: Band<u64>, moves: Band<u64>, difficulty: Band<f64> });
    fields!(Draw { level: Option<Level>, pushes: Count, steps: u64 });
    fields!(SolveOptions { objective: Objective, algorithm: Algorithm, max_states: Count, memory: u64 });
    fields!(SolveOptions { time_limit: Option<Duration> });
    fields!(Search { outcome: Outcome, expanded: u64, elapsed: Duration });
    fields!(Metrics { box_changes: Count, box_lines: Count, detour: Count, states: Count, live_states: Count });
    fields!(Metrics { bottlenecks: Count, traps: Count, lures: Count, islands: Count, difficulty: Option<f64> });
    fields!(Metrics { dead_fraction: Option<f64>, surprise: Option<f64>, dead_cell_fraction: Option<f64> });
    fields!(Record { index: u64, source: Arc<str>, title: String, line: u64, level: Result<Level, Invalid> });
    fields!(Record { status: Option<Status>, objective: Option<Objective>, pushes: Count, moves: Count });
    fields!(Record { solution: Option<String>, expanded: Count, elapsed: Option<Duration>, detail: String });
    fields!(Record { metrics: Option<Box<Metrics>>, extra: Vec<Extra> });
    fields!(Invalid { error: LevelError, board: String });
    fields!(Extra { name: Arc<str>, text: String, json: bool });
    fields!(Answer { line: u64, id: Option<String>, index: Count, moves: String, actions: Option<String> });
    fields!(WriteOptions { format: Format, timings: bool, metrics: bool, actions: Option<Client>, header: bool });
    fields!(WriteOptions { extra: Vec<String> });
};

const _TRAITS: fn() = || {
    implement!([Clone + Debug + Send + Sync + UnwindSafe + RefUnwindSafe + 'static]
        Level, Solution, Outcome, Search, Metrics, Draw, GenerateOptions, SolveOptions, Solver, Generator,
        Record, Extra, Answer, WriteOptions, Encoder);
    implement!([Debug + Send + Sync] Analyzer, Unchecked, Writer<io::Sink>);
    implement!([Eq] Level, Solution, Outcome, SolveOptions, Extra, Answer, WriteOptions);
    implement!([Default + PartialEq] Metrics, GenerateOptions, SolveOptions, Answer, Objective, Algorithm, Style);
    implement!([Copy + Eq + Hash + Display + FromStr<Err = UnknownName>]
        Objective, Algorithm, Style, Preset, Format, Client, Status);
    implement!([Copy + Ord + Hash + Display + FromStr<Err = ParseIdError>] Id);
    implement!([Copy + Eq + Hash] Tile);
    implement!([Copy] Limit);
    implement!([Display + FromStr<Err = LevelError>] Level);
    implement!([Display + Into<String>] Solution);
    implement!([From<Preset>] GenerateOptions);
    implement!([From<Record>] Unchecked);
    implement!([Error + Clone + Eq + Send + Sync]
        LevelError, MoveError, SolveError, GenerateError, Limit, ParseIdError, UnknownName, Invalid);
    implement!([Error + From<io::Error> + Send + Sync] ReadError, WriteError);
    implement!([Iterator<Item = Result<Record, ReadError>> + Debug + Send] Reader);
    implement!([Iterator<Item = Result<Answer, ReadError>> + Debug + Send] Answers);
};

const _VARIANTS: fn() = || {
    // These two enums may be matched with no wildcard, so they can never grow.
    let _ = |outcome: Outcome| match outcome {
        Outcome::Solved(_) | Outcome::Unsolvable | Outcome::Limit(_) => {}
    };
    let _ = |tile: Tile| match tile {
        Tile::Empty | Tile::Wall | Tile::Goal | Tile::Box | Tile::BoxOnGoal | Tile::Player | Tile::PlayerOnGoal => {}
    };
    let _ = [Limit::States, Limit::Time, Limit::Memory];
    let _ = [SolveError::Unsupported(Algorithm::Auto), SolveError::Internal(String::new())];
    let _ = [GenerateError::TooLarge, GenerateError::TooSmall, GenerateError::Boxes];
    let _ = [GenerateError::Crowded(0), GenerateError::Band("")];
    let _ = [LevelError::NoPlayer, LevelError::TooLarge, LevelError::Syntax(String::new())];
    let _ = |error: LevelError| match error {
        LevelError::SecondPlayer { row, column, .. } | LevelError::Unclosed { row, column, .. } => row + column,
        LevelError::Unbalanced { boxes, goals, .. } => boxes + goals,
        _ => 0usize,
    };
    let _ = [MoveError::Syntax(String::new()), MoveError::Wall(1), MoveError::BoxIntoWall(1), MoveError::BoxIntoBox(1)];
    let _ = |error: MoveError| matches!(error, MoveError::Unfinished { moves: 0usize, boxes: 0usize, .. });
    let _ = [ReadError::Io(io::ErrorKind::Other.into()), ReadError::Content(String::new())];
    let _ = |error: ReadError| matches!(error, ReadError::Syntax { line: 0u64, cause, .. } if cause.is_empty());
    let _ = [WriteError::Io(io::ErrorKind::Other.into()), WriteError::Refused(String::new())];
};

/// New values go on the end of `ALL`.
#[test]
fn names_and_numbers_keep_their_places() {
    fn starts<T: Display + PartialEq>(all: &[T], released: &[T], names: &str) {
        assert!(all.starts_with(released), "{names}");
        assert_eq!(released.iter().map(T::to_string).collect::<Vec<_>>().join(" "), names);
    }
    use Algorithm as A;
    use Client as C;
    use Format as F;
    use Objective as O;
    use Status as S;
    starts(O::ALL, &[O::Pushes, O::Moves, O::PushesMoves, O::MovesPushes], "pushes moves pushes-moves moves-pushes");
    starts(A::ALL, &[A::Auto, A::Dijkstra, A::ZeroOne, A::Nested], "auto dijkstra zero-one nested");
    starts(Style::ALL, &[Style::Rooms, Style::Scatter, Style::Maze, Style::Aisles], "rooms scatter maze aisles");
    starts(Preset::ALL, &[Preset::Hdu, Preset::Leetcode, Preset::Boxoban], "hdu leetcode boxoban");
    starts(S::ALL, &[S::Solved, S::Unsolvable, S::Limit, S::Invalid], "solved unsolvable limit invalid");
    starts(
        C::ALL,
        &[C::GymSokoban, C::Jumanji, C::Envpool, C::Pufferlib, C::Ragen],
        "gym-sokoban jumanji envpool pufferlib ragen",
    );
    starts(F::ALL, &[F::Csv, F::Jsonl, F::Xsb, F::Slc, F::Hdu, F::Leetcode], "csv jsonl xsb slc hdu leetcode");
    starts(
        &F::ALL[6..],
        &[F::Judge, F::Boxoban, F::Npy, F::Ragen, F::ReasoningGym],
        "judge boxoban npy ragen reasoning-gym",
    );

    let tiles = [Tile::Empty, Tile::Wall, Tile::Box, Tile::Goal, Tile::BoxOnGoal, Tile::Player, Tile::PlayerOnGoal];
    assert_eq!(tiles.map(|tile| tile as u8), [0, 1, 2, 4, 6, 8, 12]);
    assert_eq!(Draw::MAX_STEPS, 100_000_000);
}
