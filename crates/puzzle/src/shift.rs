//! A move as the searches store it: the cell that a tile leaves and the cell that it enters.

use std::num::NonZeroU16;

use crate::{Move, MoveOrder, Size, Slide, State};

/// An action on [`Tiles`](crate::Tiles): the two cells of a move, in two bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift(NonZeroU16);

impl Shift {
    /// The cell that the tile leaves, and the blank enters.
    #[inline(always)]
    pub fn from(self) -> u8 {
        self.0.get() as u8
    }

    /// The cell that the tile enters.
    #[inline(always)]
    pub fn to(self) -> u8 {
        (self.0.get() >> 8) as u8
    }

    /// Which way the blank goes.
    #[inline(always)]
    pub fn direction(self) -> Move {
        let is_sideways = self.from().abs_diff(self.to()) == 1;
        Move::ALL[2 * usize::from(is_sideways) + usize::from(self.from() > self.to())]
    }

    /// What it moves in the state `before` it.
    #[inline(always)]
    pub fn slide(self, before: &impl State) -> Slide {
        Slide { tile: before.tile(self.from().into()), from: self.from(), to: self.to() }
    }
}

/// Up to four shifts in one word, the first lowest.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shifts(u64);

impl Iterator for Shifts {
    type Item = Shift;

    #[inline(always)]
    fn next(&mut self) -> Option<Shift> {
        let first = NonZeroU16::new(self.0 as u16);
        self.0 >>= 16;
        first.map(Shift)
    }
}

/// The shifts that may follow, by the blank's cell and the cell that it came from.
#[derive(Clone, Debug)]
pub(crate) struct ShiftTable([Shifts; ShiftTable::PLACES]);

impl ShiftTable {
    const PLACES: usize = 1 << 14;

    pub fn new(size: Size, order: MoveOrder) -> Box<Self> {
        let mut table = Box::new(Self([Shifts::default(); _]));
        for blank in 0..size.cells() {
            let neighbours =
                order.moves().into_iter().filter_map(|step| size.neighbour(blank, step));
            for came_from in neighbours.clone().chain([blank]) {
                let onward = neighbours.clone().filter(|&cell| cell != came_from);
                let word =
                    onward.rev().fold(0, |word, cell| word << 16 | (blank << 8 | cell) as u64);
                table.0[Self::index(blank, came_from)] = Shifts(word);
            }
        }
        table
    }

    /// A blank that came from its own cell may go any way.
    #[inline(always)]
    pub fn after(&self, blank: u8, came_from: u8) -> Shifts {
        self.0[Self::index(blank.into(), came_from.into())]
    }

    /// These are the low bits of the last [`Shift`], so they take no time to work out. The two cells
    /// are a row apart at most, so no two pairs share a place.
    #[inline(always)]
    fn index(blank: usize, came_from: usize) -> usize {
        (came_from << 8 | blank) % Self::PLACES
    }
}
