//! Small arrays in hot loops.

/// [`std::array::from_fn`] that is always inlined. The standard one is left as a call in builds with several
/// code units, which makes the searches seven times slower.
#[inline(always)]
pub(crate) fn array_of<T: Copy + Default, const N: usize>(value: impl Fn(usize) -> T) -> [T; N] {
    let mut array = [T::default(); N];
    let mut at = 0;
    while at < N {
        array[at] = value(at);
        at += 1;
    }
    array
}
