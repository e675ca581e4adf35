//! The cells of one kind of terrain, as bits.

/// The columns in a strip.
const STRIP: usize = 16;
/// The bit of the middle cell in a block of 3×3 cells, whose bits go row by row from the lowest.
const MIDDLE: usize = 1 << 4;

/// For each block of 3×3 cells, a bit for each step that leaves its middle and cuts no corner.
static EXITS: [u8; 512] = {
    let mut exits = [0; 512];
    let mut block = 0;
    while block < exits.len() {
        let up = block >> 1 & 1;
        let down = block >> 7 & 1;
        let left = block >> 3 & 1;
        let right = block >> 5 & 1;
        let up_left = up & left & block;
        let up_right = up & right & block >> 2;
        let down_left = down & left & block >> 6;
        let down_right = down & right & block >> 8;
        let straight = up | down << 1 | left << 2 | right << 3;
        let diagonal = up_left | up_right << 1 | down_left << 2 | down_right << 3;
        exits[block] = (straight | diagonal << 4) as u8;
        block += 1;
    }
    exits
};

/// Searches read these bits as they are, so a map needs no larger table and no loading.
#[derive(Debug, Default)]
pub(super) struct Terrain {
    /// One strip of columns after another, with a word for each row and an empty word at each end.
    /// A word also has the cell on either side of its strip, so three words in a row hold any block.
    /// There are no words if no cell is of this terrain.
    words: Vec<u32>,
    strip_words: usize,
}

impl Terrain {
    /// Those of `cells`, which are given row by row, that are of this `kind`.
    pub fn new(cells: &[u8], width: usize, kind: u8) -> Self {
        if !cells.contains(&kind) {
            return Self::default();
        }
        let strip_words = cells.len() / width + 2;
        let mut words = vec![0; width.div_ceil(STRIP) * strip_words];
        for (y, row) in cells.chunks(width).enumerate() {
            for left in (0..width).step_by(STRIP) {
                let word = &mut words[left / STRIP * strip_words + y + 1];
                let columns = row.iter().enumerate().take(left + STRIP + 1);
                for (x, &cell) in columns.skip(left.saturating_sub(1)) {
                    *word |= u32::from(cell == kind) << (x + 1 - left);
                }
            }
        }
        Self { words, strip_words }
    }

    pub fn has(&self, x: usize, y: usize) -> bool {
        self.exits(x, y).is_some()
    }

    /// A bit for each step that leaves a cell of the map, if it is of this terrain.
    #[inline(always)]
    pub fn exits(&self, x: usize, y: usize) -> Option<u8> {
        let first = x / STRIP * self.strip_words + y;
        let rows = self.words.get(first..first + 3)?;
        let three_of = |word: u32| (word >> (x % STRIP) & 7) as usize;
        let block = three_of(rows[0]) | three_of(rows[1]) << 3 | three_of(rows[2]) << 6;
        (block & MIDDLE != 0).then_some(EXITS[block])
    }
}
