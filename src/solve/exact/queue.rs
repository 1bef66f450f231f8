//! A priority queue of nodes that hold their own links.

use std::collections::BTreeMap;

/// The end of a list of nodes.
pub(super) const NIL: u32 = u32::MAX;

/// Keys below this index an array. Objectives with two counts have larger ones.
const DENSE_KEYS: u64 = 1 << 16;

/// For each key, the node added last. Taking the newest first follows a promising line to its end.
#[derive(Default)]
pub(super) struct Queue {
    dense: Vec<u32>,
    /// No dense key below this has a node.
    lowest: usize,
    sparse: BTreeMap<u64, u32>,
    len: usize,
}

impl Queue {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.dense.clear();
        self.dense.resize(64, NIL);
        self.sparse.clear();
        (self.lowest, self.len) = (0, 0);
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Adds `node`, and returns the link that it must keep for [`Self::pop`].
    #[inline(always)]
    pub fn push(&mut self, key: u64, node: u32) -> u32 {
        self.len += 1;
        match usize::try_from(key).ok().filter(|&at| at < self.dense.len()) {
            Some(at) => {
                self.lowest = self.lowest.min(at);
                std::mem::replace(&mut self.dense[at], node)
            }
            None => self.push_far(key, node),
        }
    }

    #[inline(never)]
    fn push_far(&mut self, key: u64, node: u32) -> u32 {
        if key >= DENSE_KEYS {
            return self.sparse.insert(key, node).unwrap_or(NIL);
        }
        self.dense.resize((key as usize + 1).next_power_of_two(), NIL);
        std::mem::replace(&mut self.dense[key as usize], node)
    }

    /// The least key and its newest node.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<(u64, u32)> {
        while let Some(&node) = self.dense.get(self.lowest) {
            if node != NIL {
                return Some((self.lowest as u64, node));
            }
            self.lowest += 1;
        }
        self.sparse.first_key_value().map(|(&key, &node)| (key, node))
    }

    /// Removes the node that [`Self::peek`] gave for `key`. `link` is what [`Self::push`] returned for it.
    #[inline(always)]
    pub fn pop(&mut self, key: u64, link: u32) {
        self.len -= 1;
        if key < DENSE_KEYS {
            self.dense[key as usize] = link;
        } else if link == NIL {
            self.sparse.pop_first();
        } else {
            self.sparse.insert(key, link);
        }
    }
}
