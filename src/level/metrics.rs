//! The measures of a level's difficulty.

/// One field of [`Metrics`], as a column.
pub(crate) struct Measure {
    pub name: &'static str,
    /// The decimals that it is written with; 0 for a count.
    pub decimals: usize,
    pub value: fn(&Metrics) -> Option<f64>,
}

/// Declares [`Metrics`] and the table of its columns from one list.
macro_rules! metrics {
    ($($(#[$note:meta])* $name:ident: $kind:ty, $decimals:literal;)+) => {
        /// Measures of a level's difficulty. One that is not known, or has no meaning for the level, is `None`.
        #[derive(Clone, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub struct Metrics { $($(#[$note])* pub $name: Option<$kind>,)+ }

        impl Metrics {
            pub(crate) const COLUMNS: &'static [Measure] = &[$(Measure {
                name: stringify!($name),
                decimals: $decimals,
                value: |metrics| metrics.$name.map(|value| value as f64),
            }),+];

            pub(crate) fn set(&mut self, column: &str, value: f64) {
                $(if column == stringify!($name) { self.$name = Some(value as $kind); })+
            }
        }
    };
}

metrics! {
    /// A model's estimate of how hard people find the level, from how it plays; higher is harder.
    challenge: f64, 3;
    /// How hard the level is for a solver: log₁₀ of the states that the search for any solution expands, as the median
    /// over the eight orientations. It is at most 6, and may change between releases.
    effort: f64, 2;
    /// The fewest runs of pushes on one box, over all solutions.
    box_changes: u64, 0;
    /// The fewest runs of pushes on one box in one direction, over all solutions.
    box_lines: u64, 0;
    /// The fewest pushes, less the cheapest matching of boxes to goals by lone-box distance.
    detour: u64, 0;
    /// log₂ of the number of sequences of pushes that solve the level in the fewest pushes.
    optimal_solutions: f64, 3;
    /// The push counts at which all push-optimal solutions are in one and the same state.
    bottlenecks: u64, 0;
    /// The fewest chances, along a solution, to lose with a push whose harm does not show for five more.
    traps: u64, 0;
    /// The fewest chances, along a solution, to lose with a push that takes a box nearer to a goal.
    lures: u64, 0;
    /// The states that can be reached from the start.
    states: u64, 0;
    /// The states from which a solution remains.
    live_states: u64, 0;
    /// The share of those states from which no solution remains.
    dead_fraction: f64, 4;
    /// −log₂ of the chance that a simulated, greedy and noisy player solves the level.
    surprise: f64, 3;
    /// `surprise` for a player who gives up far sooner, on the level without its nooks.
    quick_surprise: f64, 3;
    /// The share of the floor cells from which a lone box can reach no goal.
    dead_cell_fraction: f64, 4;
    /// The masses of wall that the player can walk all the way round.
    islands: u64, 0;
    /// What the user's own [`Model`](crate::Model) says of the level.
    predicted: f64, 4;
}

impl Metrics {
    /// The decimals that a column of ours is written with.
    pub(crate) fn decimals(column: &str) -> usize {
        Self::COLUMNS.iter().find(|measure| measure.name == column).map_or(0, |measure| measure.decimals)
    }
}
