//! One move applied to many states: the inner loop of a [`Batch`](super::batch::Batch).
//!
//! A batch knows where its blank is, so a word lists just the tiles, in reading order, a nibble
//! each. The top nibble is the slack. A sideways move leaves the tiles as they are, and a vertical
//! one carries a tile past a few others. Either takes 1 from the slack if the tile rises, and the
//! words that come out negative are dropped.
#![allow(unsafe_code)]

use crate::slopes::Slope;

/// How many states past the last survivor a kernel may write.
pub(super) const PADDING: usize = 8;
const SLACK_SHIFT: u32 = 60;

/// The word for a packed state. The slack must be under 8.
pub(super) fn word(state: u64, blank: u8, slack: u32) -> u64 {
    let before = (1 << (4 * blank)) - 1;
    state & before | (state >> 4) & !before | u64::from(slack) << SLACK_SHIFT
}

/// What a [`Slope`] does to words.
#[derive(Clone, Copy)]
struct Carry {
    rising: u16,
    /// The shifts of the tile's nibble, before and after.
    from: u32,
    to: u32,
    /// The bits that stay, and where the tiles that it passes end up.
    fixed: u64,
    passed: u64,
    /// The left rotation that takes them there.
    turn: u32,
}

impl Carry {
    #[inline(always)]
    fn of(slope: &Slope) -> Self {
        let blank = u32::from(slope.blank_shift);
        let tile = u32::from(slope.tile_shift);
        let (from, to, turn) =
            if tile < blank { (tile, blank - 4, 60) } else { (tile - 4, blank, 4) };
        let window = (16 << from.max(to)) - (1 << from.min(to));
        Self { rising: slope.rising, from, to, fixed: !window, passed: window & !(15 << to), turn }
    }
}

/// An implementation that this processor can run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kernel(Instructions);

#[derive(Clone, Copy, Debug)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Kernel {
    /// Every kernel that can run here, slowest first.
    fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let vector = {
            use std::arch::is_x86_feature_detected as has;
            let avx2 = has!("avx2") && has!("popcnt");
            let avx512 = avx2 && has!("avx512f");
            [avx2.then_some(Instructions::Avx2), avx512.then_some(Instructions::Avx512)]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let vector = [None];
        [Instructions::Portable].into_iter().chain(vector.into_iter().flatten()).map(Self)
    }

    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self(Instructions::Portable))
    }

    /// Writes the successors that stay within the bound to the front of `out`, and counts them.
    #[inline(always)]
    pub fn advance(self, parents: &[u64], slope: &Slope, out: &mut [u64]) -> usize {
        let carry = Carry::of(slope);
        if carry.from == carry.to {
            self.run::<false>(parents, &carry, out)
        } else {
            self.run::<true>(parents, &carry, out)
        }
    }

    #[inline(always)]
    fn run<const VERTICAL: bool>(self, parents: &[u64], carry: &Carry, out: &mut [u64]) -> usize {
        assert!(out.len() >= parents.len() + PADDING);
        match self.0 {
            Instructions::Portable => portable::<VERTICAL>(parents, carry, out),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` saw the features, and the room in `out` was just checked.
            Instructions::Avx2 => unsafe { x86::avx2::<VERTICAL>(parents, carry, out) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Instructions::Avx512 => unsafe { x86::avx512::<VERTICAL>(parents, carry, out) },
        }
    }
}

#[inline(always)]
fn portable<const VERTICAL: bool>(parents: &[u64], carry: &Carry, out: &mut [u64]) -> usize {
    let mut kept = 0;
    for &parent in parents {
        let tile = (parent >> carry.from) & 15;
        let moved =
            parent & carry.fixed | parent.rotate_left(carry.turn) & carry.passed | tile << carry.to;
        let rise = (u64::from(carry.rising) >> tile & 1) << SLACK_SHIFT;
        let child = if VERTICAL { moved } else { parent }.wrapping_sub(rise);
        out[kept] = child;
        kept += (!child >> 63) as usize;
    }
    kept
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{Carry, SLACK_SHIFT, portable};

    /// For each set of four lanes, the 32-bit permutation that packs the *other* lanes to the front.
    static PACK: [[i32; 8]; 16] = {
        let mut table = [[0; 8]; 16];
        let mut at = 0;
        while at < 16 * 4 {
            let dropped = at / 4;
            let lane = at % 4;
            if dropped >> lane & 1 == 0 {
                let place = (!dropped & ((1_usize << lane) - 1)).count_ones() as usize;
                table[dropped][2 * place] = 2 * lane as i32;
                table[dropped][2 * place + 1] = 2 * lane as i32 + 1;
            }
            at += 1;
        }
        table
    };

    /// # Safety
    /// `out` must be at least as long as `parents`.
    #[target_feature(enable = "avx2,popcnt")]
    pub unsafe fn avx2<const VERTICAL: bool>(
        parents: &[u64],
        carry: &Carry,
        out: &mut [u64],
    ) -> usize {
        let all = |value: u64| _mm256_set1_epi64x(value as i64);
        let from = all(carry.from.into());
        let to = all(carry.to.into());
        let nibble = all(15);
        let fixed = all(carry.fixed);
        let passed = all(carry.passed);
        let one_slack = all(1 << SLACK_SHIFT);
        // Shifting this left by a tile's number brings that tile's bit to the slack.
        let rising = all(u64::from(carry.rising.reverse_bits()) << (SLACK_SHIFT - 15));
        let (vectors, rest) = parents.as_chunks::<4>();
        let mut kept = 0;
        for vector in vectors {
            // SAFETY: `vector` is 32 bytes.
            let mut child = unsafe { _mm256_loadu_si256(vector.as_ptr().cast()) };
            let tile = _mm256_and_si256(_mm256_srlv_epi64(child, from), nibble);
            if VERTICAL {
                let turned = if carry.turn == 4 {
                    _mm256_slli_epi64::<4>(child)
                } else {
                    _mm256_srli_epi64::<4>(child)
                };
                let others = _mm256_or_si256(
                    _mm256_and_si256(child, fixed),
                    _mm256_and_si256(turned, passed),
                );
                child = _mm256_or_si256(others, _mm256_sllv_epi64(tile, to));
            }
            child = _mm256_sub_epi64(
                child,
                _mm256_and_si256(_mm256_sllv_epi64(rising, tile), one_slack),
            );
            let dropped = _mm256_movemask_pd(_mm256_castsi256_pd(child)) as usize & 15;
            // SAFETY: a row of `PACK` is 32 bytes. `kept` is at most the number of parents before
            // this vector, so four more fit in `out`.
            unsafe {
                let pack = _mm256_loadu_si256(PACK[dropped].as_ptr().cast());
                let packed = _mm256_permutevar8x32_epi32(child, pack);
                _mm256_storeu_si256(out.as_mut_ptr().add(kept).cast(), packed);
            }
            kept += 4 - dropped.count_ones() as usize;
        }
        kept + portable::<VERTICAL>(rest, carry, &mut out[kept..])
    }

    /// # Safety
    /// `out` must be at least eight longer than `parents`.
    #[target_feature(enable = "avx512f,popcnt")]
    pub unsafe fn avx512<const VERTICAL: bool>(
        parents: &[u64],
        carry: &Carry,
        out: &mut [u64],
    ) -> usize {
        let all = |value: u64| _mm512_set1_epi64(value as i64);
        let from = all(((64 - carry.from) % 64).into());
        let turn = all(carry.turn.into());
        let fixed = all(carry.fixed);
        let passed = all(carry.passed);
        // What each of the sixteen tiles adds to the word, in two vectors.
        let additions = [0, 8].map(|first| {
            let tiles = _mm512_add_epi64(_mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7), all(first));
            let placed =
                if VERTICAL { _mm512_sllv_epi64(tiles, all(carry.to.into())) } else { all(0) };
            _mm512_mask_sub_epi64(
                placed,
                (carry.rising >> first) as u8,
                placed,
                all(1 << SLACK_SHIFT),
            )
        });
        let mut kept = 0;
        let mut advance = |first: usize, lanes: __mmask8| {
            // SAFETY: `lanes` covers only states inside `parents`.
            let mut child =
                unsafe { _mm512_maskz_loadu_epi64(lanes, parents.as_ptr().add(first).cast()) };
            let addition = _mm512_permutex2var_epi64(
                additions[0],
                _mm512_rolv_epi64(child, from),
                additions[1],
            );
            if VERTICAL {
                let turned = _mm512_and_si512(_mm512_rolv_epi64(child, turn), passed);
                child = _mm512_or_si512(_mm512_and_si512(child, fixed), turned);
            }
            child = _mm512_add_epi64(child, addition);
            let keep = _mm512_mask_cmpge_epi64_mask(lanes, child, all(0));
            let packed = _mm512_maskz_compress_epi64(keep, child);
            // SAFETY: `kept` is at most `parents.len()`, so eight more fit in `out`.
            unsafe { _mm512_storeu_si512(out.as_mut_ptr().add(kept).cast(), packed) };
            kept += keep.count_ones() as usize;
        };
        let whole = parents.len() / 8;
        (0..whole).for_each(|vector| advance(8 * vector, 0xff));
        advance(8 * whole, (1 << (parents.len() % 8)) - 1);
        kept
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use tilebench_puzzle::Move;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn every_kernel_makes_the_move_that_a_slope_makes(
            nodes in prop::collection::vec((any::<u64>(), prop::sample::select(&[0_u32, 0, 1, 7][..])), 0..70),
            blank in 0_u8..16,
            apart in prop::sample::select(&[1_u8, 2, 3, 4, 8, 12, 13, 14, 15][..]),
            rising: u16,
        ) {
            let cell = (blank + apart) % 16;
            let (blank_shift, tile_shift) = (4 * blank, 4 * cell);
            let slope = Slope { rising, blank_shift, tile_shift, row: 0, direction: Move::Up };
            let nodes = nodes.iter().map(|&(state, slack)| (state & !(15 << blank_shift), slack));
            let parents: Vec<u64> = nodes.clone().map(|(state, slack)| word(state, blank, slack)).collect();
            let expected: Vec<u64> = nodes.filter_map(|(state, slack)| {
                let (child, rises) = slope.apply(state);
                Some(word(child, cell, slack.checked_sub(rises.into())?))
            }).collect();
            for kernel in Kernel::available() {
                let mut out = vec![0; parents.len() + PADDING];
                let kept = kernel.advance(&parents, &slope, &mut out);
                prop_assert_eq!(&out[..kept], &expected[..], "{:?}", kernel);
            }
        }
    }
}
