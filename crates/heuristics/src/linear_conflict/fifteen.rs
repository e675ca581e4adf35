//! Linear conflict on 4x4, where a line's four tiles come out of a state in one multiplication.

use tilebench_puzzle::{Cost, Move, Slide};

use super::{BASE, HomeLine, LinearConflict, penalty_of};

/// What [`LinearConflict::look_up`] works out, tabled for each slide.
#[derive(Clone, Debug)]
pub(super) struct Fifteen {
    /// By [`Slide::place`].
    slides: [Change; Slide::PLACES],
    /// The rows, and then the columns.
    lines: [Line; 8],
}

#[derive(Clone, Copy, Debug, Default)]
struct Change {
    /// What undoing the slide adds to the number of its line.
    undone: i16,
    /// What the slide adds to the Manhattan distance.
    distance: i8,
    line: u8,
}

#[derive(Clone, Copy, Debug)]
struct Line {
    /// Its cells in a packed state.
    mask: u64,
    /// Times this, they lie side by side in the top 16 bits.
    gather: u64,
    /// The two digits of each two tiles, as a number.
    pairs: [u8; 256],
}

impl Fifteen {
    pub fn new(conflict: &LinearConflict) -> Box<Self> {
        let mut fifteen = Box::new(Self {
            slides: [Change::default(); _],
            lines: [Line { mask: 0, gather: 0, pairs: [0; 256] }; 8],
        });
        for tile in 1..16 {
            for (axis, home) in conflict.lines[tile].iter().enumerate() {
                let line = 4 * axis + usize::from(conflict.homes[tile][axis]);
                if fifteen.lines[line].mask == 0 {
                    fifteen.lines[line] = Line::new(home, [1, 4][axis]);
                }
                for from in 0..16 {
                    let across = [[Move::Up, Move::Down], [Move::Left, Move::Right]][axis];
                    for to in
                        across.into_iter().filter_map(|way| conflict.size.neighbour(from, way))
                    {
                        let undone = home.shares[from] - home.shares[to];
                        let slide = Slide { tile: tile as u8, from: from as u8, to: to as u8 };
                        fifteen.slides[slide.place()] = Change {
                            undone: ((undone + 1) >> 8) as i16,
                            distance: undone as i8,
                            line: line as u8,
                        };
                    }
                }
            }
        }
        fifteen
    }

    #[inline(always)]
    pub fn update(&self, before: Cost, slide: Slide, after: u64) -> Cost {
        let change = &self.slides[slide.place()];
        let line = &self.lines[usize::from(change.line % 8)];
        let tiles = (after & line.mask).wrapping_mul(line.gather);
        let pair = |shift: u32| usize::from(line.pairs[usize::from((tiles >> shift) as u8)]);
        let number = pair(48) + BASE * BASE * pair(56);
        let earlier = number.wrapping_add_signed(change.undone.into());
        before.wrapping_add_signed(change.distance.into()) + penalty_of(number)
            - penalty_of(earlier)
    }
}

impl Line {
    fn new(home: &HomeLine, stride: u32) -> Self {
        let bit = |place: u32| 4 * (u32::from(home.first_cell) + place * stride);
        Self {
            mask: (0..4).map(|place| 15 << bit(place)).sum(),
            gather: (0..4).fold(0, |gather, place| gather | 1 << (48 + 4 * place - bit(place))),
            pairs: std::array::from_fn(|two| {
                home.digits[two % 16] + BASE as u8 * home.digits[two / 16]
            }),
        }
    }
}
