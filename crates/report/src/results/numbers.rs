//! A column of numbers in as little memory as holds them exactly.

/// Four bytes a number until one needs eight. Empty cells are NaN, and trailing ones take no room.
pub enum Numbers {
    Narrow(Vec<f32>),
    Wide(Vec<f64>),
}

impl Default for Numbers {
    fn default() -> Self {
        Self::Narrow(Vec::new())
    }
}

impl Numbers {
    /// Stores the number at `position`, which is past every position stored so far.
    pub fn append(&mut self, position: usize, number: f64) {
        match self {
            _ if !number.is_finite() => {}
            Self::Narrow(all) if f64::from(number as f32) == number => {
                all.resize(position, f32::NAN);
                all.push(number as f32);
            }
            Self::Narrow(all) => {
                *self = Self::Wide(all.iter().map(|&narrow| f64::from(narrow)).collect());
                self.append(position, number);
            }
            Self::Wide(all) => {
                all.resize(position, f64::NAN);
                all.push(number);
            }
        }
    }

    pub fn get(&self, position: usize) -> f64 {
        match self {
            Self::Narrow(all) => all.get(position).map_or(f64::NAN, |&narrow| narrow.into()),
            Self::Wide(all) => all.get(position).copied().unwrap_or(f64::NAN),
        }
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Self::Narrow(all) => all.is_empty(),
            Self::Wide(all) => all.is_empty(),
        }
    }
}
