//! How much is left to do in a position and in its children, with a plan or without.

use super::Plan;
use crate::geometry::{Bit, Fixed};

pub(in crate::solve::feature) struct Progress<B> {
    plan: Option<Plan<B>>,
    aim: B,
    /// The stages that the position last evaluated lacks at most one box of: the steps then left, and the cell that lacks it.
    near: Vec<(i32, B)>,
    /// What is left in the position last evaluated, and with one of its boxes lifted.
    left: i32,
    left_without: i32,
    lifted: Bit,
    /// The cells on which the lifted box would leave less.
    gains: B,
}

impl<B: Fixed> Progress<B> {
    /// Counts the cells of `aim` that have no box.
    pub fn by_cells(aim: B) -> Self {
        Self { plan: None, aim, near: Vec::new(), left: 0, left_without: 0, lifted: Bit::default(), gains: aim }
    }

    /// Counts the steps after the latest stage that has all its boxes.
    pub fn by_plan(plan: Plan<B>) -> Self {
        let aim = plan.stages[0];
        Self { plan: Some(plan), ..Self::by_cells(aim) }
    }

    /// What is left with these boxes, from which the other methods then start.
    #[inline(always)]
    pub fn evaluate(&mut self, boxes: &B) -> i32 {
        self.left = self.aim.without(boxes).count() as i32;
        if let Some(plan) = &self.plan {
            self.near.clear();
            let lacking = (0..).zip(plan.stages.iter().map(|stage| stage.without(boxes)));
            self.near.extend(lacking.filter(|(_, lacking)| lacking.count() < 2));
            self.left = self.near.iter().find(|near| near.1.is_empty()).map_or(0, |near| near.0);
        }
        self.left
    }

    #[inline(always)]
    pub fn lift(&mut self, from: Bit) {
        self.lifted = from;
        self.left_without = self.left + i32::from(self.aim.contains(from));
        if let Some(plan) = &self.plan {
            self.gains = B::single(from);
            for &(left, lacking) in self.near.iter().filter(|near| !plan.stages[near.0 as usize].contains(from)) {
                if lacking.is_empty() {
                    self.left_without = left;
                    break;
                }
                self.gains.add(&lacking);
            }
        }
    }

    /// What is left once the lifted box is on `to`.
    #[inline(always)]
    pub fn left_with(&self, to: Bit) -> i32 {
        match &self.plan {
            _ if !self.gains.contains(to) => self.left_without,
            None => self.left_without - 1,
            Some(plan) => {
                let is_completed =
                    |near: &&(i32, B)| near.1.contains(to) && !plan.stages[near.0 as usize].contains(self.lifted);
                self.near.iter().find(is_completed).map_or(self.left, |near| near.0)
            }
        }
    }

    /// Those of `boxes` that the last `left` steps would cut off.
    #[inline(always)]
    pub fn doomed(&self, left: i32, boxes: &B) -> i32 {
        self.plan.as_ref().map_or(0, |plan| plan.doomed[left as usize].and(boxes).count() as i32)
    }

    /// [`Self::doomed`] for `others` and a box on `to`.
    #[inline(always)]
    pub fn doomed_with(&self, left: i32, others: &B, to: Bit) -> i32 {
        let is_doomed = self.plan.as_ref().is_some_and(|plan| plan.doomed[left as usize].contains(to));
        self.doomed(left, others) + i32::from(is_doomed)
    }
}
