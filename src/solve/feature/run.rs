//! One run: a best-first search from one end, by one strategy, for a set amount of work.
//!
//! A position waits in the queue of its best ancestor's features, so bad moves open no new queues. Within a queue,
//! novelty comes before the key: a move waits longer the more often that queue has already brought a box to the same
//! place. Without it, a search that is stuck tries every combination of moves that change nothing. The children that
//! advisors name keep their parent's place. No child is dropped, so a run that empties its queues has a proof,
//! unless there is a ceiling.

use super::features::KEY_BITS;
use super::guide::Guide;
use super::positions::Number;
use super::queues::{Group, Queues};
use super::review::Review;
use super::world::{Ended, Move, World, cost};
use crate::geometry::Fixed;
use crate::limits::Budget;

/// Advisors give up after naming this many children that are lost or old.
const MOST_REFUSALS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    /// Make the children that the advisors name.
    Advise,
    /// Queue the moves to all children. Most positions never get this far.
    QueueAll,
    /// Make this move, and advise on the result.
    Make(Move),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// The staleness, and below it the key.
    rank: u64,
    position: Number,
    task: Task,
}

/// How often each queue has made moves with each outcome. A few may share a count, which only changes the order.
struct Novelty(Box<[u16; 1 << 16]>);

impl Novelty {
    #[inline(always)]
    fn count(&mut self, group: Group, step: Move) -> &mut u16 {
        let hash = group.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ step.outcome().wrapping_mul(0xBF58_476D_1CE4_E5B9);
        &mut self.0[(hash >> 48) as usize]
    }

    /// The logarithm of the count, in its place in a rank.
    #[inline(always)]
    fn staleness(&mut self, group: Group, step: Move) -> u64 {
        u64::from(u16::BITS - self.count(group, step).leading_zeros()) << KEY_BITS
    }
}

/// Where a run begins, and how far it goes.
pub(super) struct Course {
    /// Whether it searches from the start, and not from the goals.
    pub pushes: bool,
    /// Whether it also begins at each position on the way to its end's front.
    pub resumes: bool,
    /// About how many steps it takes.
    pub work: u64,
}

pub(super) struct Run<B> {
    guide: Guide<B>,
    queues: Queues<Entry>,
    novelty: Novelty,
    /// The least key so far, and its position.
    best: Option<(u64, Number)>,
}

impl<B: Fixed> Run<B> {
    pub fn search(world: &mut World<B>, guide: Guide<B>, course: Course, budget: &mut Budget) -> Result<(), Ended> {
        let Course { pushes, resumes, work } = course;
        let mut run = Self { guide, queues: Queues::new(), novelty: Novelty(Box::new([0; _])), best: None };
        world.run += 1;
        world.steps += cost::RUN;
        for &root in &world.ends[usize::from(pushes)].roots {
            world.positions[root].run = world.run;
            run.queues.push(Group::MAX, Entry { rank: 0, position: root, task: Task::Advise });
        }
        if let Some(front) = world.ends[usize::from(pushes)].front.filter(|_| resumes) {
            run.resume(world, front, budget)?;
        }
        let (mut until, mut review) = (world.work() + work, Review::new(work));
        while world.work() < until {
            if review.finds_lost(world, run.best.map(|best| best.1), budget) {
                run.best = None;
            }
            let Some((group, entry)) = run.queues.pop() else {
                return if world.ceiling.is_some() { Ok(()) } else { Err(Ended::Unsolvable) };
            };
            world.steps += cost::QUEUEING;
            if let Some(position) = run.position_for(world, group, entry) {
                budget.spend(|| world.bytes() + run.queues.bytes())?;
                let (before, best) = (world.work(), run.best_group());
                run.expand(world, group, Entry { position, ..entry }, budget)?;
                // A step that makes progress is free and is followed up at once, so an easy way is gone to its end.
                if run.best_group() < best {
                    until += world.work() - before;
                    run.queues.favour_best();
                }
            }
        }
        world.ends[usize::from(pushes)].front = run.best.map(|best| best.1);
        Ok(())
    }

    /// Expands the positions on the way to `front`, so the run can leave that way wherever its own features say.
    fn resume(&mut self, world: &mut World<B>, front: Number, budget: &mut Budget) -> Result<(), Ended> {
        let line: Vec<_> = std::iter::successors(Some(front), |&number| world.positions.parent(number)).collect();
        for &position in line.iter().rev() {
            if world.positions[position].run != world.run && !world.is_lost(position) {
                budget.spend(|| world.bytes() + self.queues.bytes())?;
                world.positions[position].run = world.run;
                self.expand(world, Group::MAX, Entry { rank: 0, position, task: Task::Advise }, budget)?;
            }
        }
        Ok(())
    }

    fn best_group(&self) -> Option<Group> {
        self.best.map(|best| self.guide.ranking.group(best.0))
    }

    /// The position whose children `entry` needs, if it is due and not lost.
    fn position_for(&mut self, world: &mut World<B>, group: Group, entry: Entry) -> Option<Number> {
        let Task::Make(step) = entry.task else { return (!world.is_lost(entry.position)).then_some(entry.position) };
        let rank = self.novelty.staleness(group, step) | key_of(entry.rank);
        if rank > entry.rank {
            self.queues.push(group, Entry { rank, ..entry });
            return None;
        }
        if world.is_lost(entry.position) {
            return None;
        }
        let child = world.admit(entry.position, step).filter(|&child| !world.is_lost(child))?;
        let count = self.novelty.count(group, step);
        *count = count.saturating_add(1);
        Some(child)
    }

    fn expand(&mut self, world: &mut World<B>, group: Group, entry: Entry, budget: &Budget) -> Result<(), Ended> {
        let position = entry.position;
        let Some(key) = self.guide.list(world, position, entry.task == Task::QueueAll, budget)? else { return Ok(()) };
        self.best = Some(self.best.map_or((key, position), |best| best.min((key, position))));
        let group = group.min(self.guide.ranking.group(key));
        if entry.task == Task::QueueAll {
            for child in &self.guide.children {
                let rank = self.novelty.staleness(group, child.step) | child.key;
                self.queues.push(group, Entry { rank, position, task: Task::Make(child.step) });
            }
            world.steps += cost::QUEUEING * self.guide.children.len() as u64;
            return Ok(());
        }
        self.advise(world, group, entry);
        let ranks = self.guide.children.iter().map(|child| self.novelty.staleness(group, child.step) | child.key);
        if let Some(rank) = ranks.min() {
            self.queues.push(group, Entry { rank, position, task: Task::QueueAll });
        }
        Ok(())
    }

    /// Queues each advisor's best child that is new and not lost, and takes those tried off the list.
    fn advise(&mut self, world: &mut World<B>, group: Group, parent: Entry) {
        let (mut waiting, mut refusals) = (u16::MAX, 0);
        while refusals < MOST_REFUSALS {
            let named = self.guide.children.iter().enumerate().filter(|(_, child)| child.advisors & waiting != 0);
            let Some((at, &child)) = named.min_by_key(|(_, child)| child.key) else { return };
            self.guide.children.swap_remove(at);
            let Some(position) = world.admit(parent.position, child.step) else {
                refusals += 1;
                continue;
            };
            waiting &= !child.advisors;
            let rank = parent.rank - key_of(parent.rank) + child.key;
            self.queues
                .push(group.min(self.guide.ranking.group(child.key)), Entry { rank, position, task: Task::Advise });
        }
    }
}

#[inline(always)]
fn key_of(rank: u64) -> u64 {
    rank & ((1 << KEY_BITS) - 1)
}
