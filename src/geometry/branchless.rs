//! Stack operations with no branch, for conditions that the processor cannot predict.

pub(crate) trait Branchless<T> {
    fn push_if(&mut self, wanted: bool, item: T);
    fn drop_last_if(&mut self, spent: bool);
}

impl<T> Branchless<T> for Vec<T> {
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, item: T) {
        self.push(item);
        self.drop_last_if(!wanted);
    }

    #[inline(always)]
    fn drop_last_if(&mut self, spent: bool) {
        self.truncate(self.len() - usize::from(spent));
    }
}
