//! Which columns a table of levels has.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::Arc;

use super::columns::{self, Group, OURS};
use super::numbers::number;
use super::own::{ACTIONS, OwnCell, OwnColumn, add_own};
use super::record::Record;
use super::schema::{Column, ColumnType, Schema, Value};
use super::{Client, Symbols};
use crate::level::{Id, Level};

/// The columns of a table of levels: some of ours, and then the user's own. Readers give one, and writers take one.
///
/// The default has the [basic](Group::Basic) columns and the timing.
///
/// ```
/// use sokomill::format::{Group, Layout};
///
/// let layout = Layout::default().with(Group::Measures, true).with(Group::Timing, false);
/// assert!(layout.column("challenge").is_some() && layout.column("solve_us").is_none());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Places in [`OURS`].
    pub(super) ours: BTreeSet<usize>,
    pub(super) own: Vec<Arc<OwnColumn>>,
    /// Whether a column `actions` comes from a table without our ids, and so is the user's.
    pub(super) has_users_actions: bool,
    /// Own columns that are left out on purpose.
    dropped: Vec<String>,
    /// Whether the solutions are new, so that no stored `actions` spells them.
    has_new_solutions: bool,
    /// Names that no own column may have.
    reserved: &'static [&'static str],
}

impl Default for Layout {
    fn default() -> Self {
        let empty = Self {
            ours: BTreeSet::new(),
            own: Vec::new(),
            has_users_actions: false,
            dropped: Vec::new(),
            has_new_solutions: false,
            reserved: &[],
        };
        empty.with(Group::Basic, true).with(Group::Timing, true)
    }
}

impl Layout {
    /// The layout with all columns of `group`, or with none of them.
    #[must_use]
    pub fn with(mut self, group: Group, is_wanted: bool) -> Self {
        self.set(group, is_wanted);
        self
    }

    /// Adds all columns of `group`, or removes them.
    pub fn set(&mut self, group: Group, is_wanted: bool) {
        self.ours.retain(|&at| OURS[at].group != group);
        self.ours.extend((0..OURS.len()).filter(|&at| is_wanted && OURS[at].group == group));
    }

    /// Whether it has any column of `group`.
    pub fn has(&self, group: Group) -> bool {
        self.ours.iter().any(|&at| OURS[at].group == group)
    }

    /// The user's own columns.
    pub fn own(&self) -> &[Arc<OwnColumn>] {
        &self.own
    }

    /// Adds a column for the [own cells](Record::own) of this name.
    pub fn add_own(&mut self, name: &str) {
        add_own(&mut self.own, &OwnColumn::new(name), 0);
    }

    /// Keeps these names free: an own column that has one is written as `original_NAME`.
    pub fn reserve(&mut self, names: &'static [&'static str]) {
        self.reserved = names;
    }

    /// Leaves out the own column of this name, in any letter case.
    fn drop_own(&mut self, name: &str) {
        let dropped = self.own.extract_if(.., |column| column.name().eq_ignore_ascii_case(name));
        self.dropped.extend(dropped.map(|column| column.name().to_owned()));
    }

    /// Says that the rows get new solutions. Stored `actions` spell the old ones, so ours are left out, and the
    /// user's become `original_actions`.
    pub fn renew_solutions(&mut self) {
        self.has_new_solutions = true;
        if !self.has_users_actions {
            self.drop_own(ACTIONS);
        }
    }

    /// The user's own columns alone, to be [joined](Self::join) to the columns of new labels.
    #[must_use]
    pub fn only_own(&self) -> Self {
        Self { ours: BTreeSet::new(), ..self.clone() }
    }

    /// Adds the columns of `other`, so that the rows of both fit.
    pub fn join(&mut self, other: &Self) {
        self.ours.extend(&other.ours);
        other.own.iter().enumerate().for_each(|(at, column)| add_own(&mut self.own, column, at));
        self.has_users_actions |= other.has_users_actions;
    }

    /// The names of all columns, in their order.
    pub fn names(&self) -> Vec<String> {
        self.schema(None, None).columns().iter().map(|column| column.name().to_owned()).collect()
    }

    /// The column that a user means by `name`, in any letter case, to bound, sort or compare rows by it.
    ///
    /// Where one of our columns is empty or absent, it gives the user's own cell that had that name. Every
    /// table has `room_id` and `outline_id`, which are never written.
    pub fn column(&self, name: &str) -> Option<Column<Record>> {
        let own = |name: &str| {
            let exact = self.own.iter().find(|column| column.name() == name);
            exact.or_else(|| self.own.iter().find(|column| column.name().eq_ignore_ascii_case(name))).cloned()
        };
        let key = name.to_ascii_lowercase();
        let ours = columns::position(&key).filter(|at| self.ours.contains(at)).map(|at| OURS[at].column.clone());
        let own = if columns::stored_position(&key).is_some() { own(&format!("original_{name}")) } else { own(name) };
        let (ours, own) = match (ours, own) {
            (None, None) if name == "room_id" => return Some(id_column(name, Level::room_id)),
            (None, None) if name == "outline_id" => return Some(id_column(name, Level::outline_id)),
            (ours, None) => return ours,
            (ours, Some(own)) => (ours, own),
        };
        let kind = ours.as_ref().map_or(ColumnType::Own, Column::column_type);
        Some(Column::new(name, kind, move |record: &Record| {
            let value = ours.as_ref().map_or(Value::Missing, |ours| ours.value(record));
            match record.own.iter().find(|cell| cell.name() == own.name()) {
                Some(cell) if value.is_empty() => as_compared(cell),
                _ => value,
            }
        }))
    }

    /// The columns as they are written: with boards in `symbols`, and with the `actions` of a client.
    pub(super) fn schema(&self, symbols: Option<Symbols>, actions: Option<Client>) -> Schema<Record> {
        let mut layout = self.clone();
        if actions.is_some() {
            layout.renew_solutions();
        }
        let mut schema = Schema::new();
        for column in self.ours.iter().map(|&at| &OURS[at].column) {
            schema.push(match (column.name(), symbols) {
                ("board", Some(symbols)) => spelled_board(symbols),
                ("detail", _) => layout.clone().detail(),
                _ => column.clone(),
            });
        }
        if let Some(client) = actions {
            schema.push(Column::new(ACTIONS, ColumnType::Numbers, move |record: &Record| {
                record.solution.as_ref().map_or(Value::Missing, |moves| Value::Numbers(client.numbers(moves).collect()))
            }));
        }
        let taken: Vec<_> = self.reserved.iter().copied().chain(layout.has_new_solutions.then_some(ACTIONS)).collect();
        schema.with_own_beside(&taken, &layout.own, |record| &record.own)
    }

    /// The column `detail`, which also takes in each own cell that has no column, so that none is lost.
    ///
    /// That happens where a late row of a stream brings a column that the first lacked.
    fn detail(self) -> Column<Record> {
        Column::new("detail", ColumnType::Text, move |record: &Record| {
            let mut detail = Cow::from(&record.detail);
            for (at, cell) in record.own.iter().enumerate() {
                let has_column = || self.own.get(at).into_iter().chain(&self.own).any(|it| it.name() == cell.name());
                if !cell.text.is_empty() && !has_column() && !self.dropped.iter().any(|name| name == cell.name()) {
                    let joint = if detail.is_empty() { "" } else { "; " };
                    write!(detail.to_mut(), "{joint}{}: {}", cell.name(), cell.text).expect("writes to memory");
                }
            }
            Value::Text(detail)
        })
    }
}

fn id_column(name: &str, id: fn(&Level) -> Id) -> Column<Record> {
    Column::new(name, ColumnType::Text, move |record: &Record| {
        record.level.as_ref().map_or(Value::Missing, |level| Value::Text(id(level).text().into()))
    })
}

fn spelled_board(symbols: Symbols) -> Column<Record> {
    Column::new("board", ColumnType::Text, move |record: &Record| match &record.level {
        Ok(level) => symbols.spell(level, '|').map_or(Value::Missing, |rows| Value::Text(rows.into())),
        Err(_) => Value::Text(record.board()),
    })
}

/// An own cell as it is compared with others: a decimal comma makes a number.
fn as_compared(cell: &OwnCell) -> Value<'_> {
    let decimal = (cell.column.has_decimal_commas && cell.text.contains(',')).then(|| number(cell.text.trim()));
    decimal.flatten().map_or_else(|| Value::of_own(cell), Value::Decimal)
}
