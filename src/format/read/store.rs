//! Puts a row's cells in their places in a record, and decides whose each is.
//!
//! In a row with an id of ours, the columns with our names are ours. In any other row they are the user's: they are
//! read as claims, and kept as `original_NAME`. Only the title is taken over from any row.

use super::fields::{Column, Field};
use crate::format::columns::{Group, OURS};
use crate::format::own::{ACTIONS, add_own};
use crate::format::{Layout, OwnCell, Record, Status, Trust, is_missing};
use crate::level::Id;

/// The cells of one row that have our names. They wait for its end, since the id may come last.
#[derive(Default)]
pub(super) struct Store {
    /// The first `count` are this row's. The rest only keep their memory.
    waiting: Vec<Waiting>,
    count: usize,
}

struct Waiting {
    /// Its column's place in [`OURS`].
    ours: usize,
    /// Its place among the row's own cells, should it be one.
    place: usize,
    cell: OwnCell,
}

impl Store {
    #[inline]
    pub fn put(&mut self, record: &mut Record, field: &Field) {
        let column = field.column;
        let Some(ours) = column.ours else {
            // A spreadsheet leaves empty columns with no name.
            if !column.key.is_empty() || !is_missing(field.text.trim_ascii()) {
                record.own.push(field.keep_in(&column.own));
            }
            return;
        };
        let place = record.own.len();
        match self.waiting.get_mut(self.count) {
            Some(old) if field.array.is_none() && std::sync::Arc::ptr_eq(&old.cell.column, &column.beside_ours) => {
                field.text.clone_into(&mut old.cell.text);
                (old.cell.json, old.place) = (field.json, place);
            }
            Some(old) => *old = Waiting { ours, place, cell: field.keep_in(&column.beside_ours) },
            None => self.waiting.push(Waiting { ours, place, cell: field.keep_in(&column.beside_ours) }),
        }
        self.count += 1;
    }

    /// Ends the row. `layout`, if there is one, gains the columns that the record needs.
    pub fn finish(&mut self, record: &mut Record, layout: Option<&mut Layout>) {
        let cells = &self.waiting[..std::mem::take(&mut self.count)];
        let is_ours = is_ours(cells);
        let has_cell = |name: &str| cells.iter().any(|it| OURS[it.ours].column.name() == name);
        let mut kept = 0;
        for Waiting { ours, place, cell } in cells {
            let (name, text) = (OURS[*ours].column.name(), cell.text.as_str());
            let is_prose = matches!(name, "title" | "source" | "detail");
            let is_empty = if is_prose { text.is_empty() } else { is_missing(text.trim_ascii()) };
            let fits = match name {
                _ if is_empty => true,
                "detail" if !is_ours => false,
                // We write it only among the other measures, and a user may have added one to our rows.
                "effort" if is_ours && !has_cell("challenge") => false,
                _ => (OURS[*ours].set)(record, if is_prose { text } else { text.trim_ascii() }).is_some(),
            };
            if !fits || !is_ours && name != "title" {
                keep(record, place + kept, cell);
                kept += 1;
            }
        }
        // The solution of a level that starts solved has no moves.
        if record.solution.is_none()
            && (record.status == Some(Status::Solved) || record.pushes.is_some())
            && has_cell("solution")
        {
            record.solution = Some(String::new());
        }
        if !is_ours {
            record.trust = Trust::Claimed;
        }
        if let Some(layout) = layout {
            layout.ours.extend(cells.iter().filter(|_| is_ours).map(|cell| cell.ours));
            layout.set(Group::Timing, layout.has(Group::Timing) || !is_ours);
            layout.has_users_actions |= !is_ours && record.own(ACTIONS).is_some();
            record.own.iter().enumerate().for_each(|(at, cell)| add_own(&mut layout.own, &cell.column, at));
        }
    }
}

/// The layout of a table that has no rows, and so no id to go by. It is ours if it has the columns that we always write.
pub(super) fn layout_of_header(header: &[Column], board: &str) -> Layout {
    let mut layout = Layout::default().with(Group::Timing, false);
    let is_ours = layout.ours.iter().all(|&at| header.iter().any(|column| column.ours == Some(at)));
    layout.set(Group::Timing, !is_ours);
    for column in header.iter().filter(|column| column.key != board && column.key != "title") {
        match column.ours.filter(|_| is_ours) {
            Some(at) => layout.ours.extend([at]),
            None => add_own(&mut layout.own, &column.beside_ours, 0),
        }
    }
    layout
}

/// An invalid level has no id, so our row for one is known by its status beside an empty id.
fn is_ours(cells: &[Waiting]) -> bool {
    let text = |name: &str| cells.iter().find(|it| OURS[it.ours].column.name() == name).map(|it| it.cell.text.trim());
    text("id").is_some_and(|id| id.parse::<Id>().is_ok() || is_missing(id) && text("status") == Some("invalid"))
}

/// Makes `cell` one of the user's own, under a name that the row does not have yet.
fn keep(record: &mut Record, place: usize, cell: &OwnCell) {
    let mut cell = cell.clone();
    while record.own.iter().any(|other| other.name() == cell.name()) {
        cell.column = cell.column.renamed(format!("original_{}", cell.name()));
    }
    record.own.insert(place, cell);
}
