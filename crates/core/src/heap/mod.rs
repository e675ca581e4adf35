//! A priority queue for priorities that are nearly all different.

mod calendar;
mod entry;

use std::collections::BinaryHeap;

use crate::{Age, Budget, Priority, Stop};
use calendar::Calendar;
use entry::Entry;

/// Up to this many items, a binary heap alone is quickest.
const FEW: usize = 48;

/// A priority queue that numbers its items, so that the order among equals is exact.
///
/// The values that wait in a search mostly lie in a narrow band that creeps upwards. Such items are
/// filed by value in a calendar, which compares only close neighbours. Those that fall outside it
/// go in a binary heap, and when they are many, the calendar is laid out afresh to hold them.
///
/// An empty one takes no memory, so it also suits a search that keeps thousands of lists.
#[derive(Debug)]
pub struct Heap<'a, T> {
    calendar: Calendar<'a, T>,
    strays: BinaryHeap<Entry<T>>,
    pushed: u64,
    budget: &'a Budget<'a>,
}

impl<'a, T> Heap<'a, T> {
    /// An empty heap.
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self { calendar: Calendar::new(budget), strays: BinaryHeap::new(), pushed: 0, budget }
    }

    /// Adds an item. All must be given the same `age`.
    #[inline(always)]
    pub fn push(&mut self, priority: Priority, item: T, age: Age) -> Result<(), Stop> {
        self.pushed += 1;
        let turn = if age == Age::Oldest { self.pushed } else { !self.pushed };
        if self.calendar.covers(priority) {
            return self.calendar.push(Entry { priority, turn, item });
        }
        self.push_stray(priority, turn, item)
    }

    /// Takes the best item.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Priority, T)> {
        if self.stray_is_best() { self.pop_stray() } else { self.calendar.pop() }
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        self.calendar.len() + self.strays.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// What [`pop`](Self::pop) would take.
    #[inline(always)]
    pub fn peek(&self) -> Option<(Priority, &T)> {
        let best = if self.stray_is_best() { self.strays.peek() } else { self.calendar.peek() };
        best.map(|entry| (entry.priority, &entry.item))
    }

    #[inline(always)]
    fn stray_is_best(&self) -> bool {
        let is_best =
            |stray: &Entry<T>| self.calendar.peek().is_none_or(|filed| stray.precedes(filed));
        self.strays.peek().is_some_and(is_best)
    }

    #[inline(never)]
    fn push_stray(&mut self, priority: Priority, turn: u64, item: T) -> Result<(), Stop> {
        if self.strays.len() == self.strays.capacity() {
            let more = self.budget.grow::<Entry<T>>(self.strays.capacity(), 4)?;
            self.strays.try_reserve_exact(more).map_err(|_| Stop::MemoryLimit)?;
        }
        self.strays.push(Entry { priority, turn, item });
        if self.strays.len() > FEW + self.calendar.len() / 2 {
            let mut strays = std::mem::take(&mut self.strays).into_vec();
            let laid_out = self.calendar.lay_out(&mut strays);
            self.strays = strays.into();
            return laid_out;
        }
        Ok(())
    }

    #[inline(never)]
    fn pop_stray(&mut self) -> Option<(Priority, T)> {
        self.strays.pop().map(|entry| (entry.priority, entry.item))
    }
}

impl<T> Drop for Heap<'_, T> {
    fn drop(&mut self) {
        self.budget.refund(self.strays.capacity() * size_of::<Entry<T>>());
    }
}
