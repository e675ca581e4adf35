use std::ops::{Deref, DerefMut};

use crate::hardware::reserve;
use crate::{Budget, Stop};

/// A vector whose memory is charged to a [`Budget`].
#[derive(Debug)]
pub struct List<'a, T> {
    items: Vec<T>,
    /// The items that are paid for. Room beyond them is only reserved, and so takes no memory.
    paid: usize,
    budget: &'a Budget<'a>,
}

impl<'a, T> List<'a, T> {
    /// An empty list.
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self { items: Vec::new(), paid: 0, budget }
    }

    /// Adds an item at the end.
    #[inline(always)]
    pub fn push(&mut self, item: T) -> Result<(), Stop> {
        if self.items.len() == self.paid {
            self.grow()?;
        }
        self.items.push(item);
        Ok(())
    }

    /// Takes the last item.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    /// Keeps the first `len` items, and all the memory.
    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    /// Takes every item, first to last, and keeps the memory.
    #[inline(always)]
    pub fn drain(&mut self) -> impl Iterator<Item = T> {
        self.items.drain(..)
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Stop> {
        self.paid += self.budget.grow::<T>(self.paid, 8)?;
        if self.paid > self.items.capacity() {
            // Moving is dear, so a large list moves seldom.
            let needed = self.paid - self.items.len();
            let wanted = if self.paid < 1 << 14 { needed } else { 4 * self.paid };
            let items = &mut self.items;
            reserve(items, wanted).or_else(|| reserve(items, needed)).ok_or(Stop::MemoryLimit)?;
        }
        Ok(())
    }
}

impl<T> Deref for List<'_, T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for List<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

impl<T> Drop for List<'_, T> {
    fn drop(&mut self) {
        self.budget.refund(self.paid * size_of::<T>());
    }
}
