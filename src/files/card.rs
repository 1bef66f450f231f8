//! The dataset card of a split: a README.md that tells Hugging Face's `load_dataset` the files and their types.
//!
//! Without one it takes the manifests for data, and guesses a column's type from its first rows.

use arrow_schema::DataType;
use serde_json::{Value as Json, json};

use super::manifest::RELEASE;
use crate::format::{ColumnTypes, Format, Record, Same, Schema, Symbols, WriteOptions};

/// Tells our card from a README.md of the user's own.
pub(super) const MARK: &str =
    "<!-- sokomill rewrites this card with the split. Delete this line to keep your own changes. -->";

#[derive(Debug)]
pub(super) struct Card {
    format: Format,
    symbols: [char; 7],
    schema: Schema<Record>,
    /// Over the rows of all parts, each column's type and whether any cell is missing.
    pub types: ColumnTypes,
    has_gaps: Vec<bool>,
}

impl Card {
    pub fn new(writing: &WriteOptions) -> Self {
        let schema = writing.schema();
        Self {
            format: writing.format,
            symbols: Symbols::in_tables(writing.symbols),
            has_gaps: vec![false; schema.columns().len()],
            types: ColumnTypes::new(&schema),
            schema,
        }
    }

    pub fn add(&mut self, record: &Record) {
        self.types.add(&self.schema, record);
        for (column, has_gaps) in self.schema.columns().iter().zip(&mut self.has_gaps) {
            *has_gaps |= column.value(record).is_empty();
        }
    }

    /// `parts` are the names of the parts, with their rows, and `checksums` their SHA-256. No two share what is kept `apart`.
    pub fn text(&self, parts: &[(&str, u64)], checksums: &[String], apart: Option<&Same>, history: &str) -> String {
        // The loader refuses an empty part, a hyphen in a name, and the name `all`.
        let split =
            |name: &str| if name.eq_ignore_ascii_case("all") { "all_levels".into() } else { name.replace('-', "_") };
        let parts: Vec<_> = parts.iter().filter(|part| part.1 > 0).collect();
        let file = |name: &str| format!("{name}.{}", self.format);
        let files: Vec<_> = parts.iter().map(|(name, _)| json!({"split": split(name), "path": file(name)})).collect();
        // The loader's cache goes by the folder's name and this header, never by the files. With the same header, a new
        // split would load as the rows of an old one.
        let description = format!("SHA-256 of the parts: {}", checksums.join(" "));
        let config = json!({"config_name": "default", "description": description, "data_files": files});
        // JSON is YAML too, and quotes any name safely.
        let mut card = format!("---\nconfigs: {}\n", json!([config]));
        if self.format != Format::Parquet {
            card += "dataset_info:\n  features:\n";
            (0..self.has_gaps.len()).for_each(|at| card += &format!("  - {}\n", self.feature(at)));
        }
        card += &format!("---\n{MARK}\n\n# Sokoban levels\n\n| File | Levels |\n|---|---|\n");
        parts.iter().for_each(|(name, rows)| card += &format!("| {} | {rows} |\n", file(name)));
        card += &match apart {
            Some(Same::Level) => "\nNo level is in two parts, even turned or mirrored.".into(),
            Some(Same::Room) => "\nNo room, with its goals, is in two parts, even turned or mirrored.".into(),
            Some(column) => format!("\nNo value of the column {} is in two parts.", json!(column.to_string())),
            None => "\nSome levels are in more than one part.".into(),
        };
        card += "\n\nIn `board`, `|` parts the rows. A `solution` is LURD, with capitals on pushes.\n\n";
        card += "| Cell | Symbol |\n|---|---|\n";
        let cells = ["Wall", "Floor", "Goal", "Box", "Box on a goal", "Player", "Player on a goal"];
        for (cell, symbol) in cells.into_iter().zip(self.symbols) {
            card += &format!("| {cell} | {} |\n", code(symbol));
        }
        card += &format!("\nThe parts were made with sokomill {RELEASE} by:\n\n");
        history.split(['\n', '\r']).for_each(|line| card += &format!("    {line}\n"));
        card
    }

    fn feature(&self, at: usize) -> Json {
        let fields = self.types.fields();
        let (kind, has_gaps) = (fields[at].data_type(), self.has_gaps[at]);
        let kind = match (self.format, kind) {
            // CSV is read by pandas, which has no missing whole number.
            (Format::Csv, DataType::Int64) if has_gaps => &DataType::Float64,
            (Format::Csv, DataType::Boolean | DataType::List(_) | DataType::Struct(_)) => &DataType::Utf8,
            _ => kind,
        };
        named(self.schema.columns()[at].name(), kind)
    }
}

/// A symbol as Markdown shows it.
fn code(symbol: char) -> String {
    match symbol {
        ' ' => "a space".into(),
        '`' => "`` ` ``".into(),
        symbol => format!("`{symbol}`"),
    }
}

fn named(name: &str, kind: &DataType) -> Json {
    let mut feature = feature_of(kind);
    feature["name"] = name.into();
    feature
}

fn feature_of(kind: &DataType) -> Json {
    match kind {
        DataType::Boolean => json!({"dtype": "bool"}),
        DataType::Int64 => json!({"dtype": "int64"}),
        DataType::Float64 => json!({"dtype": "float64"}),
        DataType::List(item) => json!({"list": feature_of(item.data_type())}),
        DataType::Struct(fields) => {
            json!({"struct": fields.iter().map(|field| named(field.name(), field.data_type())).collect::<Json>()})
        }
        _ => json!({"dtype": "string"}),
    }
}
