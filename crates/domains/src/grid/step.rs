//! Cells, and the steps between them.

use std::fmt;

/// A place on a map. It is shown as `x,y`, from `0,0` at the top left.
// Cells are numbered down one strip of 16 columns after another, so that neighbours are mostly near
// in memory, and a short search touches few pages. The bits are x / 16, y and x % 16.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell(u32);

impl Cell {
    #[inline(always)]
    pub(super) const fn new(x: usize, y: usize) -> Self {
        Self((x >> 4 << 16 | y << 4 | x & 15) as u32)
    }

    #[inline(always)]
    pub(super) fn number(self) -> usize {
        self.0 as usize
    }

    /// A number like [`number`](Self::number), but without gaps on a map of this height.
    #[inline(always)]
    pub(super) fn place(self, height: usize) -> usize {
        (self.number() >> 16) * height * 16 + (self.number() & 0xffff)
    }

    /// The inverse of [`place`](Self::place).
    pub(super) fn at_place(place: usize, height: usize) -> Self {
        Self(((place / (height * 16)) << 16 | (place % (height * 16))) as u32)
    }

    /// Its column.
    #[inline(always)]
    pub fn x(self) -> usize {
        self.number() >> 16 << 4 | self.number() & 15
    }

    /// Its row.
    #[inline(always)]
    pub fn y(self) -> usize {
        self.number() >> 4 & 4095
    }

    #[inline(always)]
    pub(super) fn after(self, step: Step) -> Self {
        const fn offsets(left: i32, right: i32) -> [i32; 8] {
            [-16, 16, left, right, left - 16, right - 16, left + 16, right + 16]
        }
        /// By the column within the strip.
        static OFFSETS: [[i32; 8]; 16] = {
            let mut all = [offsets(-1, 1); 16];
            all[0] = offsets(15 - (1 << 16), 1);
            all[15] = offsets(-1, (1 << 16) - 15);
            all
        };
        Self(self.0.wrapping_add_signed(OFFSETS[self.number() & 15][step.index()]))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x(), self.y())
    }
}

/// One of `u d l r ul ur dl dr`, which are tried in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step(u8);

impl Step {
    pub(super) const UP: Self = Self(0);

    /// The bits of the four straight steps.
    pub(super) const STRAIGHT: u8 = 0b1111;

    /// The steps whose bits are set.
    #[inline(always)]
    pub(super) fn each_of(mut bits: u8) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let step = (bits != 0).then_some(Self(bits.trailing_zeros() as u8));
            bits &= bits.wrapping_sub(1);
            step
        })
    }

    /// The bit of the opposite step.
    #[inline(always)]
    pub(super) fn undo_bit(self) -> u8 {
        u64::from_le_bytes([2, 1, 8, 4, 128, 64, 32, 16]).wrapping_shr(8 * u32::from(self.0)) as u8
    }

    /// How far it goes across, and how far down.
    #[inline(always)]
    pub(super) fn offsets(self) -> (isize, isize) {
        const ACROSS: [i8; 8] = [0, 0, -1, 1, -1, 1, -1, 1];
        const DOWN: [i8; 8] = [-1, 1, 0, 0, -1, -1, 1, 1];
        (ACROSS[self.index()].into(), DOWN[self.index()].into())
    }

    /// The step that goes this way across and down, which is not nowhere.
    #[inline(always)]
    pub(super) fn towards(across: isize, down: isize) -> Self {
        const STEPS: [[u8; 3]; 3] = [[4, 0, 5], [2, 0, 3], [6, 1, 7]];
        Self(STEPS[(down.signum() + 1) as usize][(across.signum() + 1) as usize])
    }

    /// Its bit in a set of steps.
    #[inline(always)]
    pub(super) fn bit(self) -> u8 {
        1 << self.index()
    }

    pub(super) fn name(self) -> &'static str {
        ["u", "d", "l", "r", "ul", "ur", "dl", "dr"][self.index()]
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0 & 7)
    }
}
