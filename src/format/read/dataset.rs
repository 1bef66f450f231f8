//! Levels from rows of named cells: finds the column that holds the boards, and reads each row as a record.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::error::ReadError;
use super::fields::{Column, Field, RowEnd, Rows};
use super::options::ReadOptions;
use super::parser::{Board, Moves, Parser};
use super::store::{Store, layout_of_header};
use super::{board_cell, prompt};
use crate::format::{Group, Layout, OwnCell, Record, Symbols};
use crate::level::LevelError;

/// The rows that are looked at for a board before giving up.
const MOST_ROWS_TRIED: usize = 10;

/// A row that was read ahead.
struct Held {
    cells: Vec<(Column, OwnCell)>,
    end: RowEnd,
}

/// Where a row has its board.
struct Place {
    /// As the user would name it.
    name: String,
    /// The column's key, and the path within its object if the board is nested.
    key: String,
    path: Option<String>,
    /// Whether the board stands amid other text there.
    is_prompt: bool,
}

pub(super) struct Dataset<'a> {
    rows: Box<dyn Rows + 'a>,
    held: VecDeque<Held>,
    place: Place,
    symbols: Option<Symbols>,
    store: Store,
    layout: Layout,
}

impl Place {
    /// The place called `name`, if `row` has its column.
    fn named(name: &str, row: &Held, symbols: Option<Symbols>) -> Option<Self> {
        let cell = |key: &str| row.cells.iter().find(|cell| cell.0.key == key).map(|cell| &cell.1);
        let (key, path) = match name.split_once('.') {
            Some((column, path)) if cell(&Column::new(name).key).is_none() => {
                (Column::new(column).key, Some(path.to_owned()))
            }
            _ => (Column::new(name).key, None),
        };
        let cell = cell(&key)?;
        let mut place = Self { name: name.to_owned(), key, path, is_prompt: false };
        place.is_prompt = place.text_in(&cell.text).is_some_and(|text| prompt::is_one(&text, symbols));
        Some(place)
    }

    /// The text at this place, in the `cell` of its column.
    #[inline]
    fn text_in<'t>(&self, cell: &'t str) -> Option<Cow<'t, str>> {
        self.path.as_ref().map_or(Some(cell.into()), |path| board_cell::nested(cell, path).map(Cow::from))
    }

    #[inline]
    fn board_in(&self, cell: &str, symbols: Option<Symbols>) -> Option<Board> {
        let text = self.text_in(cell)?;
        Some(if self.is_prompt { prompt::read(&text, symbols) } else { board_cell::read(&text, symbols) })
    }

    /// Stores every cell but the one that is the board and nothing else.
    #[inline]
    fn put(&self, store: &mut Store, record: &mut Record, field: &Field) {
        if field.column.key != self.key || self.path.is_some() || self.is_prompt {
            store.put(record, field);
        }
    }
}

impl Held {
    fn give(&self, take: &mut dyn FnMut(Field)) {
        for (column, cell) in &self.cells {
            let array = cell.array.as_ref().map(|(array, row)| (array, *row));
            take(Field { column, text: &cell.text, json: cell.json, array });
        }
    }

    /// The places that hold a board and nothing else, or failing that the prompts with one.
    fn candidates(&self, symbols: Option<Symbols>) -> Vec<String> {
        let find = |is_sought: &dyn Fn(&str) -> bool| {
            let places = self.cells.iter().map(|(column, cell)| board_cell::find(&column.name, &cell.text, is_sought));
            places.flatten().collect::<Vec<_>>()
        };
        let boards = find(&|text| board_cell::holds_board(text, symbols));
        if boards.is_empty() { find(&|text| prompt::board(text, symbols).is_some()) } else { boards }
    }
}

impl<'a> Dataset<'a> {
    pub fn new(mut rows: Box<dyn Rows + 'a>, options: &ReadOptions) -> Result<Self, ReadError> {
        let wanted = options.board_column.as_deref();
        let mut held = VecDeque::new();
        let mut candidates = Vec::new();
        let mut place = None;
        while place.is_none() && candidates.is_empty() && held.len() < MOST_ROWS_TRIED {
            let mut cells = Vec::new();
            let mut keep = |field: Field| cells.push((field.column.clone(), field.keep_in(&field.column.own)));
            let Some(end) = rows.next_row(&mut keep)? else { break };
            let row = Held { cells, end };
            place = Place::named(wanted.unwrap_or("board"), &row, options.symbols);
            if place.is_none() && wanted.is_none() {
                candidates = row.candidates(options.symbols);
                if let [only] = &candidates[..] {
                    place = Place::named(only, &row, options.symbols);
                }
            }
            held.push_back(row);
        }
        let first = held.iter().find(|row| row.end.fault.is_none());
        let columns = first.iter().flat_map(|row| &row.cells).map(|cell| &cell.0);
        let place = match place {
            Some(place) => place,
            // With no sound row, the rows' own faults say more.
            None if first.is_none() => {
                Place { name: "board".into(), key: "board".into(), path: None, is_prompt: false }
            }
            None => {
                let columns = columns.map(|column| column.name.to_string()).collect();
                return Err(ReadError::BoardColumn { wanted: options.board_column.clone(), candidates, columns });
            }
        };
        let (mut store, mut layout) = (Store::default(), Layout::default().with(Group::Timing, false));
        for row in held.iter().filter(|row| row.end.fault.is_none()) {
            let mut record = Record::blank(0, "".into());
            row.give(&mut |field| place.put(&mut store, &mut record, &field));
            store.finish(&mut record, Some(&mut layout));
        }
        if first.is_none() {
            layout = layout_of_header(rows.header(), &place.key);
        }
        Ok(Self { rows, held, place, symbols: options.symbols, store, layout })
    }

    pub fn board_column(&self) -> &str {
        &self.place.name
    }
}

impl Parser for Dataset<'_> {
    fn layout(&self) -> Layout {
        self.layout.clone()
    }

    fn survey(&mut self) -> Result<(), ReadError> {
        let mut record = Record::blank(0, "".into());
        while self.rows.next_row(&mut |field| self.place.put(&mut self.store, &mut record, &field))?.is_some() {
            self.store.finish(&mut record, Some(&mut self.layout));
            record.own.clear();
        }
        Ok(())
    }

    fn next(&mut self, record: &mut Record, _: &mut Vec<Moves>) -> Result<Option<Board>, ReadError> {
        let (place, symbols, store) = (&self.place, self.symbols, &mut self.store);
        let mut board = None;
        let mut take = |field: Field| {
            place.put(store, record, &field);
            if field.column.key == place.key {
                board = place.board_in(field.text, symbols);
            }
        };
        let RowEnd { line, fault } = match self.held.pop_front() {
            Some(row) => {
                row.give(&mut take);
                row.end
            }
            None => match self.rows.next_row(&mut take)? {
                Some(end) => end,
                None => return Ok(None),
            },
        };
        record.line = line;
        store.finish(record, None);
        Ok(Some(match (fault, board) {
            (None, Some(board)) => board,
            (fault, _) => {
                Board::Broken(LevelError::Syntax(fault.unwrap_or_else(|| format!("the row has no `{}`", place.name))))
            }
        }))
    }
}
