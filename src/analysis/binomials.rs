//! Counts the ways to place boxes, which is how a set of boxes gets its rank.

/// C(n, k + 1) at `[n][k]`, by Pascal's rule. Entries that wrap are far above any rank in use.
pub(crate) const fn binomials<const BOXES: usize, const CELLS: usize>() -> [[u32; BOXES]; CELLS] {
    let (mut rows, mut at) = ([[0u32; BOXES]; CELLS], BOXES);
    while at < CELLS * BOXES {
        let (n, k) = (at / BOXES, at % BOXES);
        rows[n][k] = rows[n - 1][k].wrapping_add(if k == 0 { 1 } else { rows[n - 1][k - 1] });
        at += 1;
    }
    rows
}

/// C(cells, boxes), if that is at most `most`.
pub(crate) fn sets_of(boxes: usize, cells: usize, most: u64) -> Option<usize> {
    let (chosen, cells) = (boxes.min(cells.checked_sub(boxes)?) as u64, cells as u64);
    let sets = (0..chosen).try_fold(1, |sets, k| Some(sets * (cells - k) / (k + 1)).filter(|&sets| sets <= most));
    sets.map(|sets| sets as usize)
}
