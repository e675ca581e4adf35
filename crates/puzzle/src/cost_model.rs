//! What it costs to move a tile.

use std::{fmt, str::FromStr};

use tilebench_core::{Fixed, PathCost};

use crate::{Size, Tile};

/// The cost of moving tile t of a puzzle with n cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CostModel {
    /// 1.
    #[default]
    Unit,
    /// t.
    Heavy,
    /// √t.
    Sqrt,
    /// 1/t.
    Inverse,
    /// n − t.
    Reverse,
}

impl CostModel {
    /// Every model, the default first.
    pub const ALL: &[Self] = &[Self::Unit, Self::Heavy, Self::Sqrt, Self::Inverse, Self::Reverse];

    /// What `--cost` calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unit => "unit",
            Self::Heavy => "heavy",
            Self::Sqrt => "sqrt",
            Self::Inverse => "inverse",
            Self::Reverse => "reverse",
        }
    }

    /// The cost of moving `tile`, which is not the blank, in a puzzle with this many cells.
    pub fn of(self, tile: Tile, cells: usize) -> f64 {
        let tile = f64::from(tile);
        match self {
            Self::Unit => 1.0,
            Self::Heavy => tile,
            Self::Sqrt => tile.sqrt(),
            Self::Inverse => 1.0 / tile,
            Self::Reverse => cells as f64 - tile,
        }
    }
}

impl fmt::Display for CostModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for CostModel {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.iter().find(|model| model.name().eq_ignore_ascii_case(text.trim()));
        found.copied().ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|model| model.name()).collect();
            format!("unknown cost model `{text}`; choose from {}", names.join(", "))
        })
    }
}

/// A [`CostModel`] worked out for each tile of one size.
#[derive(Clone, Debug)]
pub struct Prices {
    model: CostModel,
    costs: [Fixed; 256],
    least: Fixed,
}

impl Prices {
    /// The costs of the tiles of this size. The blank's is 0.
    pub fn new(model: CostModel, size: Size) -> Self {
        let mut costs = [Fixed::ZERO; 256];
        let cells = size.cells();
        (1..cells).for_each(|tile| costs[tile] = Fixed::from_f64(model.of(tile as Tile, cells)));
        Self { model, costs, least: costs[1].min(costs[cells - 1]) }
    }

    /// The model.
    pub fn model(&self) -> CostModel {
        self.model
    }

    /// The cost of moving `tile`.
    #[inline(always)]
    pub fn of(&self, tile: Tile) -> Fixed {
        self.costs[usize::from(tile)]
    }

    /// The cost of the cheapest tile.
    pub fn least(&self) -> Fixed {
        self.least
    }
}
