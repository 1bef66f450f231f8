//! One run: a best-first search from one end, by one strategy, for a set amount of work.
//!
//! A position waits in the queue of its best ancestor's features, so bad moves open no new queues. Within a queue, a move
//! waits by its doubt and its staleness, and only then by its key.
//!
//! - Doubt adds up the policy's surprise at each move since the last progress, as in Levin tree search (Orseau and
//!   others, 2018). It fades along the way, so that a long line of likely moves is followed to its end.
//! - Staleness grows with how often that queue has already brought a box to the same place. Without it, a search that
//!   is stuck tries every combination of moves that change nothing.
//!
//! No child is dropped, so a run that empties its queues has a proof, unless there is a ceiling.

use super::features::KEY_BITS;
use super::guide::Guide;
use super::policy::BIT;
use super::positions::Number;
use super::queues::{Group, Queues};
use super::review::Review;
use super::world::{Ended, Move, World, cost};
use crate::geometry::Fixed;
use crate::limits::Budget;

/// A move is queued with its position's first listing if it is less of a surprise than this.
const LIKELY: i32 = 7 * BIT;

/// This much surprise raises no doubt.
const USUAL_SURPRISE: i32 = 80;

/// The part of its doubt that a position passes on, in percent.
const LASTING: i32 = 85;

/// Each doubling of a place's count weighs as much as this doubt.
const STALENESS: i32 = 32;

/// Waits that differ by less than this may count as equal.
const GRAIN: i32 = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    /// Queue the moves to the likely children.
    QueueLikely,
    /// Queue the moves to all children. Most positions never get this far.
    QueueAll,
    /// Make this move, and queue the likely ones after it.
    Make(Move),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// The wait, and below it the key.
    rank: u64,
    position: Number,
    task: Task,
    /// That of the position, or after the move.
    doubt: u16,
}

impl Entry {
    fn first(position: Number) -> Self {
        Self { rank: 0, position, task: Task::QueueLikely, doubt: 0 }
    }
}

/// How often each queue has made moves with each outcome. A few may share a count, which only changes the order.
struct Novelty(Box<[u16; 1 << 16]>);

impl Novelty {
    #[inline(always)]
    fn count(&mut self, group: Group, step: Move) -> &mut u16 {
        let hash = group.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ step.outcome().wrapping_mul(0xBF58_476D_1CE4_E5B9);
        &mut self.0[(hash >> 48) as usize]
    }

    /// The rank that a move has now.
    #[inline(always)]
    fn rank(&mut self, group: Group, step: Move, doubt: u16, key: u64) -> u64 {
        let doublings = (u16::BITS - self.count(group, step).leading_zeros()) as i32;
        let wait = (i32::from(doubt) + STALENESS * doublings) / GRAIN;
        (wait as u64).min(u64::MAX >> KEY_BITS) << KEY_BITS | key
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
            run.queues.push(Group::MAX, Entry::first(root));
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
                self.expand(world, Group::MAX, Entry::first(position), budget)?;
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
        let rank = self.novelty.rank(group, step, entry.doubt, entry.rank % (1 << KEY_BITS));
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
        let (position, all) = (entry.position, entry.task == Task::QueueAll);
        let Some(key) = self.guide.list(world, position, all, budget)? else { return Ok(()) };
        self.best = Some(self.best.map_or((key, position), |best| best.min((key, position))));
        let own_group = self.guide.ranking.group(key);
        let (group, doubt) = if own_group < group { (own_group, 0) } else { (group, entry.doubt) };
        let mut next_rank = self.guide.stopped_early.then_some(u64::MAX);
        for child in &self.guide.children {
            let more = (child.surprise - USUAL_SURPRISE).max(0);
            let doubt = (i32::from(doubt) * LASTING / 100 + more).min(u16::MAX.into()) as u16;
            let rank = self.novelty.rank(group, child.step, doubt, child.key);
            if all || child.surprise < LIKELY {
                self.queues.push(group, Entry { rank, position, task: Task::Make(child.step), doubt });
                world.steps += cost::QUEUEING;
            } else {
                next_rank = Some(rank.min(next_rank.unwrap_or(rank)));
            }
        }
        if let Some(rank) = next_rank {
            self.queues.push(group, Entry { rank, position, task: Task::QueueAll, doubt });
        }
        Ok(())
    }
}
