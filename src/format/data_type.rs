//! The types that a typed file gives its columns. For a user's column from CSV or JSON, they follow from the cells.
//!
//! Arrow's own inference would round large whole numbers and turn a mixed list into one of text. Here a column whose
//! cells no type holds exactly is kept as their text.

use std::collections::BTreeMap;
use std::sync::Arc;

use arrow_schema::{DataType, Field, FieldRef};
use serde_json::Value as Json;

use super::schema::{Column, ColumnType, Schema, Value};

/// Objects with more keys between them are maps, not records, and are kept as JSON text.
const MOST_FIELDS: usize = 256;

/// Arrow's files cannot describe types that nest much deeper.
const MOST_DEPTH: usize = 16;

/// A float holds every whole number up to this.
const EXACT: i128 = 1 << 53;

/// The types of a table's columns, over the rows seen so far.
#[derive(Clone, Debug)]
pub struct ColumnTypes {
    /// As the cells are stored while they wait: a column whose type is still open holds their text.
    pub(super) stored: Vec<FieldRef>,
    /// For each such column, the narrowest type that holds its cells so far.
    pub(super) open: Vec<Option<Shape>>,
}

impl ColumnTypes {
    /// The types before any row is seen.
    pub fn new<R: 'static>(schema: &Schema<R>) -> Self {
        let is_open = |column: &Column<R>| column.column_type() == ColumnType::Own && column.field.is_none();
        let columns = schema.columns().iter();
        Self {
            stored: columns.clone().map(|column| Arc::new(stored_field(column))).collect(),
            open: columns.map(|column| is_open(column).then_some(Shape::Unknown)).collect(),
        }
    }

    /// Whether a column's type depends on the rows.
    pub fn has_open_columns(&self) -> bool {
        self.open.iter().any(Option::is_some)
    }

    /// Makes room for `row`. The schema must be the one that these types were made for.
    pub fn add<R: 'static>(&mut self, schema: &Schema<R>, row: &R) {
        for (column, shape) in schema.columns().iter().zip(&mut self.open) {
            if let Some(shape) = shape
                && let Value::Own(cell) = column.value(row)
                && !cell.is_null()
            {
                shape.add(&cell.text, cell.json);
            }
        }
    }

    /// Each column's name and type.
    pub fn fields(&self) -> Vec<FieldRef> {
        let field = |(stored, shape): (&FieldRef, &Option<Shape>)| match shape {
            Some(shape) => Arc::new(Field::new(stored.name(), shape.data_type(), true)),
            None => Arc::clone(stored),
        };
        self.stored.iter().zip(&self.open).map(field).collect()
    }

    pub(super) fn unite(&mut self, other: &Self) {
        for (shape, other) in self.open.iter_mut().flatten().zip(other.open.iter().flatten()) {
            shape.unite(other.clone());
        }
    }
}

fn stored_field<R>(column: &Column<R>) -> Field {
    let data_type = match (column.column_type(), &column.field) {
        (_, Some(field)) => return Field::clone(field).with_name(column.name()).with_nullable(true),
        (ColumnType::Count | ColumnType::Integer, _) => DataType::Int64,
        (ColumnType::Decimal(_) | ColumnType::Time, _) => DataType::Float64,
        (ColumnType::Text | ColumnType::Own, _) => DataType::Utf8,
        (ColumnType::Numbers, _) => list_of(DataType::Int64),
    };
    Field::new(column.name(), data_type, true)
}

pub(super) fn list_of(item: DataType) -> DataType {
    DataType::List(Arc::new(Field::new("element", item, true)))
}

/// What the cells of a column have in common. Any of them may also be missing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// No value has been seen.
    Unknown,
    Bool,
    /// Whole numbers, with the least and the greatest.
    Whole(i128, i128),
    Float,
    Text,
    List(Box<Shape>),
    Struct(BTreeMap<String, Shape>),
    /// Nothing but their text holds them all.
    Mixed,
}

impl Shape {
    /// Makes room for a cell that is not null.
    pub fn add(&mut self, text: &str, is_json: bool) {
        match self {
            Self::Text | Self::Mixed => {}
            _ if !is_json => self.unite(Self::Text),
            _ => self.unite(match serde_json::from_str::<Json>(text) {
                Ok(json) if json.is_f64() && text.contains(['.', 'e', 'E']) => Self::Float,
                Ok(json) => Self::of(&json, 0),
                // JSON spells infinity as a number that is too large.
                Err(_) if text.contains(['e', 'E']) && text.parse::<f64>().is_ok() => Self::Float,
                Err(_) => Self::Mixed,
            }),
        }
    }

    fn of(json: &Json, depth: usize) -> Self {
        match json {
            _ if depth > MOST_DEPTH => Self::Mixed,
            Json::Null => Self::Unknown,
            Json::Bool(_) => Self::Bool,
            Json::Number(number) => match (number.as_i128(), number.as_f64()) {
                (Some(whole), _) => Self::Whole(whole, whole),
                // A larger one may have been a whole number, whose digits a float would lose.
                (_, Some(float)) if float.abs() < i64::MAX as f64 => Self::Float,
                _ => Self::Mixed,
            },
            Json::String(_) => Self::Text,
            Json::Array(items) => {
                let mut item = Self::Unknown;
                items.iter().for_each(|json| item.unite(Self::of(json, depth + 1)));
                Self::List(Box::new(item))
            }
            Json::Object(fields) if fields.len() > MOST_FIELDS => Self::Mixed,
            Json::Object(fields) => {
                Self::Struct(fields.iter().map(|(name, json)| (name.clone(), Self::of(json, depth + 1))).collect())
            }
        }
    }

    /// Makes room for every value of `other`.
    fn unite(&mut self, other: Self) {
        match (&mut *self, other) {
            (_, Self::Unknown) => {}
            (Self::Unknown, other) => *self = other,
            (Self::Whole(least, most), Self::Whole(low, high)) => *self = Self::Whole(low.min(*least), high.max(*most)),
            (&mut Self::Whole(least, most), Self::Float) | (Self::Float, Self::Whole(least, most))
                if -EXACT <= least && most <= EXACT =>
            {
                *self = Self::Float;
            }
            (Self::List(item), Self::List(other)) => item.unite(*other),
            (Self::Struct(fields), Self::Struct(others)) => {
                others.into_iter().for_each(|(name, other)| fields.entry(name).or_insert(Self::Unknown).unite(other));
                if fields.len() > MOST_FIELDS {
                    *self = Self::Mixed;
                }
            }
            (own, other) if *own == other => {}
            _ => *self = Self::Mixed,
        }
    }

    fn data_type(&self) -> DataType {
        self.exact_type().unwrap_or(DataType::Utf8)
    }

    /// `None` if no type holds every value as it is.
    fn exact_type(&self) -> Option<DataType> {
        Some(match self {
            Self::Unknown | Self::Text => DataType::Utf8,
            Self::Bool => DataType::Boolean,
            &Self::Whole(_, most) if most <= i64::MAX.into() => DataType::Int64,
            Self::Whole(0.., _) => DataType::UInt64,
            Self::Float => DataType::Float64,
            Self::List(item) => list_of(item.exact_type()?),
            // Parquet has no struct without fields.
            Self::Struct(fields) if !fields.is_empty() => {
                let field = |(name, shape): (&String, &Self)| Some(Field::new(name, shape.exact_type()?, true));
                DataType::Struct(fields.iter().map(field).collect::<Option<_>>()?)
            }
            Self::Whole(..) | Self::Struct(_) | Self::Mixed => return None,
        })
    }
}
