//! The kinds of level that are made from nothing.

use rand::RngExt;

use super::Cases;
use crate::generate::{GenerateOptions, Generator, Style};
use crate::geometry::Direction;
use crate::stress::case::Case;
use crate::stress::evolve::Merit;
use crate::stress::strain::Strain;
use crate::stress::trace::{Trace, detour};

#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// Walls and pieces anywhere; often unsolvable.
    Random,
    /// What `generate` makes.
    Styled,
    /// Unsolvable, one small change from solvable.
    NearMiss,
    Long,
    /// A box must come back to a cell where it has been.
    Returning,
    LeavingGoal,
    /// The player must walk over a goal.
    CrossingGoal,
    SealedPlayer,
    OnTheEdge,
    Oblong,
    OneRow,
    Largest,
}

pub(super) const KINDS: [Kind; 13] = {
    use Kind::*;
    [
        Random,
        Styled,
        NearMiss,
        Returning,
        CrossingGoal,
        OnTheEdge,
        Oblong,
        Long,
        LeavingGoal,
        SealedPlayer,
        OneRow,
        Largest,
        Random,
    ]
};

/// The shares of wall that a scattered case may have.
const DENSITIES: [f64; 4] = [0.0, 0.1, 0.2, 0.3];

const STYLES: [Style; 4] = [Style::Rooms, Style::Scatter, Style::Maze, Style::Aisles];

const CRAFTED: [Style; 3] = [Style::Puzzle, Style::Carved, Style::Depot];

/// A puzzle with more takes too long to make.
const MOST_PUZZLE_BOXES: usize = 3;

impl Cases {
    pub(super) fn build(&mut self, kind: Kind, growth: f64, boxes: usize) -> Case {
        let (width, height) = self.size(kind, growth);
        let boxes = boxes.min((width * height - 1) / 2);
        let is_styled = match kind {
            Kind::Styled | Kind::NearMiss | Kind::Long | Kind::Returning | Kind::LeavingGoal => true,
            Kind::Largest => self.random().random_bool(0.5),
            _ => false,
        };
        let styled = if is_styled { self.styled(width, height, boxes) } else { None };
        let case = styled.unwrap_or_else(|| self.scattered(width, height, boxes));
        match kind {
            Kind::Random | Kind::Styled | Kind::OneRow | Kind::Largest => case,
            Kind::NearMiss => self.evolver.near_miss(case),
            Kind::SealedPlayer => sealed(case),
            Kind::Long => {
                self.evolver.improve(case, |_, solution| Merit { score: solution.pushes(), is_enough: false })
            }
            // Levels with a detour tend to have these two.
            Kind::Returning => self.evolver.improve(case, |case, solution| Merit {
                score: detour(case, solution),
                is_enough: Trace::of(case, solution).returns,
            }),
            Kind::LeavingGoal => self.evolver.improve(case, |case, solution| Merit {
                score: detour(case, solution),
                is_enough: Trace::of(case, solution).goals_left > 0,
            }),
            Kind::CrossingGoal | Kind::Oblong => self
                .evolver
                .improve(case, |case, solution| Merit { score: 0, is_enough: Trace::of(case, solution).crosses_goal }),
            Kind::OnTheEdge => {
                let case = self.moved_to_the_edge(case);
                self.evolver.improve(case, |_, _| Merit { score: 0, is_enough: true })
            }
        }
    }

    pub(super) fn strained(&mut self, strain: Strain, growth: f64, boxes: usize) -> Case {
        let (width, height) = self.size(Kind::Largest, growth);
        // One box has nothing to get in its way.
        let boxes = boxes.max(2).min(self.options.most_boxes()).min((width * height - 1) / 2);
        if let Some(case) = (strain == Strain::Crafted).then(|| self.crafted(width, height, boxes)).flatten() {
            return case;
        }
        let case = self.styled(width, height, boxes).unwrap_or_else(|| self.scattered(width, height, boxes));
        self.evolver.strain(case, strain)
    }

    /// `None` if the style that is drawn does not take this shape.
    fn crafted(&mut self, width: usize, height: usize, boxes: usize) -> Option<Case> {
        let style = CRAFTED[self.random().random_range(0..CRAFTED.len())];
        let style = if style == Style::Depot && boxes < 6 { Style::Puzzle } else { style };
        let boxes = if style == Style::Puzzle { boxes.min(MOST_PUZZLE_BOXES) } else { boxes };
        let has_room = width.min(height) >= 5 && width * height >= 9 * boxes;
        has_room.then(|| self.generated(style, width, height, boxes))?
    }

    fn generated(&mut self, style: Style, width: usize, height: usize, boxes: usize) -> Option<Case> {
        let options = self.options.clone().shaped(style, (width + 2, height + 2), boxes);
        Generator::new(options, self.random().random()).ok()?.draw(0).level.as_ref().map(Case::of)
    }

    /// A level of the options' own large style, with at least so many boxes.
    pub(super) fn large(&mut self, boxes: usize) -> Option<Case> {
        let (seed, options) = (self.random().random(), &self.options);
        let with = |boxes| Generator::new(GenerateOptions { boxes: vec![boxes], ..options.clone() }, seed).ok();
        (boxes..=options.most_boxes()).find_map(with)?.draw(0).level.as_ref().map(Case::of)
    }

    /// The cells across and down inside the wall. `growth` rises from 0 to 1 in the course of a run.
    pub(super) fn size(&mut self, kind: Kind, growth: f64) -> (usize, usize) {
        let (outer_width, outer_height) = self.options.largest_size();
        let (widest, highest) = (outer_width - 2, outer_height - 2);
        let mut side = |most: usize| {
            let most = (3 + ((most as f64 - 3.0) * growth * growth).round() as usize).min(most);
            self.random().random_range(most.div_ceil(2)..=most)
        };
        let (width, height) = (side(widest), side(highest));
        let upright = self.random().random_bool(0.5) && highest >= 3 || widest < 3;
        let thin = |breadth: usize| match upright {
            true => (breadth.min(widest), height.max(3)),
            false => (width.max(3), breadth.min(highest)),
        };
        let (width, height) = match kind {
            Kind::OneRow => thin(1),
            Kind::Oblong => thin(self.random().random_range(2..=3)),
            Kind::Largest if growth == 1.0 => (widest, highest),
            _ if width * height < 3 => thin(2),
            _ => (width, height),
        };
        let least = self.demands.protocol.least_side();
        let (mut width, mut height) = (width.max(least).min(widest), height.max(least).min(highest));
        while width * height > self.ceiling.cells() && width.max(height) > 3 {
            *if width > height { &mut width } else { &mut height } -= 1;
        }
        let least_cells = if self.demands.least_boxes > 1 { 4 * self.demands.least_boxes } else { 0 };
        while width * height < least_cells && (width, height) != (widest, highest) {
            *if width < widest && (width <= height || height == highest) { &mut width } else { &mut height } += 1;
        }
        (width, height)
    }

    fn scattered(&mut self, width: usize, height: usize, boxes: usize) -> Case {
        let density = DENSITIES[self.random().random_range(0..DENSITIES.len())];
        let mut case = Case::empty(width, height);
        let places = rand::seq::index::sample(self.random(), width * height, 2 * boxes + 1);
        case.pieces = places.into_iter().map(|number| case.cell(number)).collect();
        for cell in case.interior().cells() {
            case.set_wall(cell, !case.pieces.contains(&cell) && self.random().random_bool(density));
        }
        case
    }

    fn styled(&mut self, width: usize, height: usize, boxes: usize) -> Option<Case> {
        // Where there is hardly room, the generator would search long and in vain.
        if width.min(height) < 3 || width * height < 6 * boxes + 3 {
            return None;
        }
        let style = match self.random().random_bool(0.5) {
            true => STYLES[self.random().random_range(0..STYLES.len())],
            false => self.options.styles_used()[0],
        };
        self.generated(style, width, height, boxes)
    }

    fn moved_to_the_edge(&mut self, mut case: Case) -> Case {
        let is_on_edge = |cell: &_| Direction::ALL.into_iter().any(|way| case.beside(*cell, way).is_none());
        let edge: Vec<_> = case.interior().cells().filter(is_on_edge).collect();
        for piece in 0..case.pieces.len() {
            let cell = edge[self.random().random_range(0..edge.len())];
            if !case.pieces.contains(&cell) {
                case.place(piece, cell);
            }
        }
        case
    }
}

/// Walls the player in, but for the pieces beside them.
fn sealed(mut case: Case) -> Case {
    for way in Direction::ALL {
        if let Some(cell) = case.beside(case.pieces[0], way) {
            case.set_wall(cell, !case.pieces.contains(&cell));
        }
    }
    case
}
