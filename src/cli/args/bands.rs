//! The options that bound a column.

use anyhow::{Context, Result, ensure};
use clap::Args;
use sokomill::{Band, Bands, GenerateOptions};

use sokomill::files::Recipe;

const NO_DIFFICULTY: &str = "the score `difficulty` needs sokomill 0.1.0; use --challenge, which takes its place";

#[derive(Args)]
#[command(next_help_heading = "Bands (A..B, A.., ..B or A; inclusive)")]
pub struct BandArgs {
    /// Only levels whose fewest pushes lie in this band
    #[arg(long, value_name = "A..B")]
    pushes: Option<Band>,
    /// Only levels whose fewest moves lie in this band
    #[arg(long, value_name = "A..B")]
    moves: Option<Band>,
    /// Only levels whose challenge, a score of how hard they play, lies in this band
    #[arg(long, value_name = "A..B")]
    challenge: Option<Band>,
    /// A band on any numeric column, such as box_changes=7..9 or floor=..30; repeatable
    #[arg(long, value_name = "COLUMN=A..B", value_parser = column_and_band)]
    band: Vec<(String, Band)>,
    /// Stored manifests hold this option, and must be told what to use.
    #[arg(long, hide = true, value_name = "A..B", value_parser = |_: &str| Err::<Band, _>(NO_DIFFICULTY))]
    difficulty: Option<Band>,
}

fn column_and_band(text: &str) -> Result<(String, Band)> {
    let (column, band) = text.split_once('=').context("expected a column and a band, such as box_changes=7..9")?;
    Ok((column.trim().to_owned(), band.trim().parse()?))
}

impl BandArgs {
    pub fn bands(&self) -> Result<Bands> {
        let mut bands = Bands::default();
        for (column, band) in self.named().chain(self.band.iter().map(|(column, band)| (column.as_str(), *band))) {
            bands.add(column, band)?;
        }
        Ok(bands)
    }

    pub fn apply(&self, options: &mut GenerateOptions) -> Result<()> {
        options.bands = self.bands()?;
        ensure!(options.bands.get("difficulty").is_none(), NO_DIFFICULTY);
        Ok(())
    }

    pub fn describe(&self, recipe: &mut Recipe) {
        self.named().for_each(|(column, band)| recipe.value(column, band));
        self.band.iter().for_each(|(column, band)| recipe.value("band", format!("{column}={band}")));
    }

    /// The options that give `bands`, as they are typed.
    pub fn spelling(bands: &Bands) -> Vec<String> {
        let typed = |(column, band)| match column {
            "pushes" | "moves" | "challenge" => format!("--{column} {band}"),
            _ => format!("--band {column}={band}"),
        };
        bands.iter().map(typed).collect()
    }

    /// The bands that were given by an option with their column's name.
    fn named(&self) -> impl Iterator<Item = (&str, Band)> {
        let named = [("pushes", self.pushes), ("moves", self.moves), ("challenge", self.challenge)];
        named.into_iter().filter_map(|(column, band)| Some((column, band?)))
    }
}
