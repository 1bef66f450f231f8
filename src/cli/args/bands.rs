//! The options that bound a column.

use std::fmt;
use std::str::FromStr;

use anyhow::Result;
use clap::Args;
use sokomill::GenerateOptions;

use super::values::Band;
use crate::cli::output::Recipe;

#[derive(Args)]
#[command(next_help_heading = "Bands (A..B, A.., ..B or A; inclusive)")]
pub struct BandArgs {
    /// Only levels whose fewest pushes lie in this band
    #[arg(long, value_name = "A..B")]
    pushes: Option<Band<u64>>,
    /// Only levels whose fewest moves lie in this band
    #[arg(long, value_name = "A..B")]
    moves: Option<Band<u64>>,
    /// Only levels whose challenge, a score of how hard they play, lies in this band
    #[arg(long, value_name = "A..B")]
    challenge: Option<Band<f64>>,
    /// The same for difficulty, an older score
    #[arg(long, value_name = "A..B")]
    difficulty: Option<Band<f64>>,
    /// A band on any numeric column, such as box_changes=7..9 or floor=..30; repeatable
    #[arg(long, value_name = "COLUMN=A..B")]
    band: Vec<ColumnBand>,
}

#[derive(Clone, Debug)]
pub struct ColumnBand {
    pub column: String,
    pub band: Band<f64>,
}

impl FromStr for ColumnBand {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (column, band) = text.split_once('=').ok_or("expected a column and a band, such as box_changes=7..9")?;
        Ok(Self { column: column.trim().to_owned(), band: band.trim().parse()? })
    }
}

impl fmt::Display for ColumnBand {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}={}", self.column, self.band)
    }
}

impl BandArgs {
    /// The options that give the bands of `levels`, as they are typed.
    pub fn of(levels: &GenerateOptions) -> Vec<String> {
        let typed = |(column, range)| match (column, Band::of(&range, 0.0, f64::INFINITY)) {
            ("pushes" | "moves" | "challenge" | "difficulty", band) => format!("--{column} {band}"),
            (_, band) => format!("--band {column}={band}"),
        };
        levels.bands().map(typed).collect()
    }

    pub fn apply(&self, options: &mut GenerateOptions) -> Result<()> {
        options.pushes = self.pushes.map(|band| band.range(0, u64::MAX));
        options.moves = self.moves.map(|band| band.range(0, u64::MAX));
        options.difficulty = self.difficulty.map(|band| band.range(0.0, f64::INFINITY));
        let mut others = self.others();
        Ok(others.try_for_each(|other| options.add_band(&other.column, other.band.range(0.0, f64::INFINITY)))?)
    }

    #[allow(dead_code)] // REMOVE: the attribute, once `convert` calls this.
    pub fn bands(&self) -> Result<sokomill::Bands> {
        let mut bands = sokomill::Bands::default();
        for ColumnBand { column, band } in self.all() {
            bands.add(&column, sokomill::Band::new(band.least, band.most)?)?;
        }
        Ok(bands)
    }

    // REMOVE: once `convert` uses `bands`.
    pub fn all(&self) -> impl Iterator<Item = ColumnBand> {
        let real =
            |band: Band<u64>| Band { least: band.least.map(|it| it as f64), most: band.most.map(|it| it as f64) };
        [("pushes", self.pushes.map(real)), ("moves", self.moves.map(real)), ("difficulty", self.difficulty)]
            .into_iter()
            .filter_map(|(column, band)| Some(ColumnBand { column: column.to_owned(), band: band? }))
            .chain(self.others())
    }

    /// The bands that have no field in [`GenerateOptions`].
    fn others(&self) -> impl Iterator<Item = ColumnBand> {
        let challenge = self.challenge.map(|band| ColumnBand { column: "challenge".into(), band });
        challenge.into_iter().chain(self.band.iter().cloned())
    }

    pub fn describe(&self, recipe: &mut Recipe) {
        recipe.optional("pushes", self.pushes);
        recipe.optional("moves", self.moves);
        recipe.optional("challenge", self.challenge);
        recipe.optional("difficulty", self.difficulty);
        self.band.iter().for_each(|band| recipe.value("band", band));
    }
}
