use std::collections::VecDeque;

use crate::{Budget, Stop};

/// A double-ended queue whose memory is charged to a [`Budget`].
#[derive(Debug)]
pub struct Queue<'a, T> {
    items: VecDeque<T>,
    budget: &'a Budget<'a>,
}

impl<'a, T> Queue<'a, T> {
    /// An empty queue.
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self { items: VecDeque::new(), budget }
    }

    /// Adds an item, as the newest.
    #[inline(always)]
    pub fn push(&mut self, item: T) -> Result<(), Stop> {
        if self.items.len() == self.items.capacity() {
            self.grow()?;
        }
        self.items.push_back(item);
        Ok(())
    }

    /// Takes the item that has waited longest.
    #[inline(always)]
    pub fn pop_oldest(&mut self) -> Option<T> {
        self.items.pop_front()
    }

    /// Takes the item that came last.
    #[inline(always)]
    pub fn pop_newest(&mut self) -> Option<T> {
        self.items.pop_back()
    }

    /// The item that has `older` items before it.
    #[inline(always)]
    pub fn get(&self, older: usize) -> Option<&T> {
        self.items.get(older)
    }

    /// The number of items.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether there are none.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// The bytes charged for it.
    pub(crate) fn bytes(&self) -> usize {
        self.items.capacity() * size_of::<T>()
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Stop> {
        let len = self.items.capacity();
        // A queue moves each time that it grows.
        let more = self.budget.grow::<T>(len, 4)?;
        self.items.try_reserve_exact(len + more - self.items.len()).map_err(|_| Stop::MemoryLimit)
    }
}

impl<T> Drop for Queue<'_, T> {
    fn drop(&mut self) {
        self.budget.refund(self.bytes());
    }
}
