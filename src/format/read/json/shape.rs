//! Tells a row of JSON from a value that holds rows, such as `{"levels": […]}`.

use crate::format::Symbols;
use crate::format::read::fields::Column;
use crate::format::read::json_value::{Object, as_text, first_value};
use crate::format::read::{board_cell, prompt};

/// How deep rows are looked for.
pub const MAX_DEPTH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A board, or an object that has a board or one of the keys.
    Row,
    /// A list of rows, or an object of rows keyed by their names.
    Rows,
    /// A list or an object with rows somewhere deeper.
    Wrapper,
    /// Text or a chat with a board somewhere in it.
    Prompt,
    Other,
}

/// What makes a value a row.
pub struct Sought {
    /// As [`Column::key`] spells them.
    pub keys: Vec<String>,
    pub symbols: Option<Symbols>,
}

impl Sought {
    /// The shape of `value`, which may be cut off.
    pub fn shape(&self, value: &str, depth: usize) -> Shape {
        match value.as_bytes().first() {
            Some(b'{') if depth < MAX_DEPTH => self.object_shape(value, depth),
            Some(b'[') if depth < MAX_DEPTH && !prompt::is_chat(value) => {
                match self.shape(first_value(value[1..].trim_start()), depth + 1) {
                    Shape::Row | Shape::Prompt => Shape::Rows,
                    Shape::Rows | Shape::Wrapper => Shape::Wrapper,
                    Shape::Other => self.text_shape(value),
                }
            }
            Some(b'[' | b'"') => self.text_shape(&as_text(value)),
            _ => Shape::Other,
        }
    }

    fn text_shape(&self, text: &str) -> Shape {
        if board_cell::holds_board(text, self.symbols) {
            Shape::Row
        } else if prompt::board(text, self.symbols).is_some() {
            Shape::Prompt
        } else {
            Shape::Other
        }
    }

    fn object_shape(&self, text: &str, depth: usize) -> Shape {
        let object = Object::parse(text, 0);
        let mut shapes = Vec::new();
        for (name, value) in object.members.iter().copied().chain(object.cut_member(text)) {
            let shape = self.shape(value, depth + 1);
            if shape != Shape::Rows && self.keys.contains(&Column::new(&as_text(name)).key) {
                return Shape::Row;
            }
            shapes.push(shape);
        }
        let rows = shapes.iter().filter(|&&shape| shape == Shape::Row).count();
        match rows {
            // A few other members may describe the collection.
            2.. if rows > 2 * (shapes.len() - rows) => Shape::Rows,
            1.. => Shape::Row,
            0 if shapes.contains(&Shape::Rows) || shapes.contains(&Shape::Wrapper) => Shape::Wrapper,
            0 if shapes.contains(&Shape::Prompt) => Shape::Row,
            0 => Shape::Other,
        }
    }
}
