use tilebench_puzzle::State;

use tilebench_core::hardware::prefetch;

use tilebench_core::{Budget, Stop};

/// A hash table from states to small values, whose memory is charged to a [`Budget`].
///
/// States and values lie side by side without padding, with open addressing, so that a look-up is
/// one cache miss. A large table is cut into segments and grows one segment at a time, so that it
/// never needs room for two copies of itself and never keeps a limit waiting.
pub struct StateTable<'a, S: Copy, V: Copy> {
    segments: Vec<Box<[Slot<S, V>]>>,
    /// There are `2^bits` slots.
    bits: u32,
    len: usize,
    /// The `len` at which it grows.
    full: usize,
    budget: &'a Budget<'a>,
}

#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Slot<S: Copy, V: Copy> {
    state: S,
    value: V,
}

/// The place of one state in a [`StateTable`], taken or not.
pub struct Entry<'t, S: Copy, V: Copy> {
    slot: &'t mut Slot<S, V>,
    state: S,
    len: &'t mut usize,
}

impl<S: State, V: Copy> Entry<'_, S, V> {
    /// The state's value, if it has one.
    #[inline(always)]
    pub fn get(&self) -> Option<V> {
        ({ self.slot.state } != S::EMPTY).then_some(self.slot.value)
    }

    /// Gives the state this value.
    #[inline(always)]
    pub fn set(self, value: V) {
        *self.len += usize::from(self.get().is_none());
        *self.slot = Slot { state: self.state, value };
    }
}

impl<'a, S: State, V: Copy + Default> StateTable<'a, S, V> {
    const FIRST_BITS: u32 = (1 + (16 << 10) / size_of::<Slot<S, V>>()).ilog2();
    const SEGMENT_BITS: u32 = (1 + (16 << 20) / size_of::<Slot<S, V>>()).ilog2();
    /// Up to here a table is kept sparse: it fits the cache, and collisions are the main cost.
    const SPARSE_BITS: u32 = Self::FIRST_BITS + 5;

    /// An empty table.
    pub fn new(budget: &'a Budget<'a>) -> Result<Self, Stop> {
        let mut table = Self { segments: Vec::new(), bits: 0, len: 0, full: 0, budget };
        table.resize(Self::FIRST_BITS);
        table.add_segment()?;
        Ok(table)
    }

    /// The value of `state`.
    #[inline(always)]
    pub fn get(&self, state: &S) -> Option<V> {
        let (segment, index) = self.find(state);
        let slot = &self.segments[segment][index];
        ({ slot.state } != S::EMPTY).then_some(slot.value)
    }

    /// The place of `state`, to read and write with one look-up.
    #[inline(always)]
    pub fn entry(&mut self, state: S) -> Result<Entry<'_, S, V>, Stop> {
        if self.len >= self.full {
            self.grow()?;
        }
        let (segment, index) = self.find(&state);
        Ok(Entry { slot: &mut self.segments[segment][index], state, len: &mut self.len })
    }

    /// Gives `state` a value unless it has one, and says whether it was new.
    #[inline(always)]
    pub fn insert_new(&mut self, state: S, value: V) -> Result<bool, Stop> {
        let entry = self.entry(state)?;
        let is_new = entry.get().is_none();
        if is_new {
            entry.set(value);
        }
        Ok(is_new)
    }

    /// Starts fetching the place of a state that will soon be looked up.
    #[inline(always)]
    pub fn prefetch(&self, state: &S) {
        let (segment, index) = self.home(state);
        let slots = &self.segments[segment];
        // A look-up often runs on into the next cache line.
        prefetch(&slots[index]);
        prefetch(&slots[(index + 4) & (slots.len() - 1)]);
    }

    /// The number of states.
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn home(&self, state: &S) -> (usize, usize) {
        let slot = (state.scramble() >> (64 - self.bits)) as usize;
        (slot >> Self::SEGMENT_BITS, slot % (1 << Self::SEGMENT_BITS))
    }

    /// The slot that holds `state`, or else the empty one where it belongs.
    #[inline(always)]
    fn find(&self, state: &S) -> (usize, usize) {
        let (segment, mut index) = self.home(state);
        let slots = &self.segments[segment];
        loop {
            let found = slots[index].state;
            if found == S::EMPTY || found == *state {
                return (segment, index);
            }
            index = (index + 1) & (slots.len() - 1);
        }
    }

    fn resize(&mut self, bits: u32) {
        self.bits = bits;
        self.full = (1_usize << bits) / 10 * if bits <= Self::SPARSE_BITS { 3 } else { 6 };
    }

    fn add_segment(&mut self) -> Result<(), Stop> {
        let empty = Slot { state: S::EMPTY, value: V::default() };
        self.segments.push(self.budget.table(1 << self.bits.min(Self::SEGMENT_BITS), empty)?);
        Ok(())
    }

    /// Slots are chosen by the hash's top bits, so each old segment empties into the next new ones.
    /// After a failure the table is unusable, and the search must end.
    #[cold]
    fn grow(&mut self) -> Result<(), Stop> {
        self.resize(self.bits + if self.bits < Self::SPARSE_BITS { 2 } else { 1 });
        for old in std::mem::take(&mut self.segments) {
            self.budget.clock().check()?;
            self.add_segment()?;
            if self.bits > Self::SEGMENT_BITS {
                self.add_segment()?;
            }
            // Gathering the taken slots first spares a branch that no processor could predict.
            let mut taken = [0_u8; 256];
            for slots in old.chunks(taken.len()) {
                let mut count = 0;
                for (index, slot) in slots.iter().enumerate() {
                    taken[count % 256] = index as u8;
                    count += usize::from({ slot.state } != S::EMPTY);
                }
                for &index in &taken[..count] {
                    let slot = slots[usize::from(index)];
                    let (segment, mut index) = self.home(&{ slot.state });
                    let slots = &mut self.segments[segment];
                    while { slots[index].state } != S::EMPTY {
                        index = (index + 1) & (slots.len() - 1);
                    }
                    slots[index] = slot;
                }
            }
            self.budget.refund(size_of_val(&*old));
        }
        Ok(())
    }
}
