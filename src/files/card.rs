//! The dataset card of a split: a README.md that tells Hugging Face's `load_dataset` the files and their types.
//!
//! Without one it takes the manifests for data, and guesses a column's type from its first rows.

use arrow_schema::DataType;
use serde_json::{Value as Json, json};

use crate::format::{ColumnTypes, Format, Record, Schema, WriteOptions};

/// Tells our card from a README.md of the user's own.
pub(super) const MARK: &str =
    "<!-- sokomill rewrites this card with the split. Delete this line to keep your own changes. -->";

#[derive(Debug)]
pub(super) struct Card {
    format: Format,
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

    /// `parts` are the names of the parts, with their rows. No two share what `same` names.
    pub fn text(&self, parts: &[(&str, u64)], same: &str, command: &str) -> String {
        // The loader refuses an empty part, and a hyphen in a name.
        let parts: Vec<_> = parts.iter().filter(|part| part.1 > 0).collect();
        let file = |name: &str| format!("{name}.{}", self.format);
        let files: Vec<_> =
            parts.iter().map(|(name, _)| json!({"split": name.replace('-', "_"), "path": file(name)})).collect();
        // JSON is YAML too, and quotes any name safely.
        let mut card = format!("---\nconfigs: {}\n", json!([{"config_name": "default", "data_files": files}]));
        if self.format != Format::Parquet {
            card += "dataset_info:\n  features:\n";
            (0..self.has_gaps.len()).for_each(|at| card += &format!("  - {}\n", self.feature(at)));
        }
        card += &format!("---\n{MARK}\n\n# Sokoban levels\n\n| File | Levels |\n|---|---|\n");
        parts.iter().for_each(|(name, rows)| card += &format!("| {} | {rows} |\n", file(name)));
        card += &match same {
            "level" => "\nNo level is in two parts, even turned or mirrored.".into(),
            "room" => "\nNo room, with its goals, is in two parts, even turned or mirrored.".into(),
            column => format!("\nNo value of the column {} is in two parts.", json!(column)),
        };
        card += " In `board`, `|` parts the rows; `#` is a wall, `_` \
            floor, `.` a goal,\n`$` a box, `*` a box on a goal, `@` the player and `+` the player on a goal. A \
            `solution` is LURD, with capitals on pushes.\n\nThe parts were made by:\n\n";
        command.lines().for_each(|line| card += &format!("    {line}\n"));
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
