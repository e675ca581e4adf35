//! Turns tiles into a board, or says exactly why they are none.

use smallvec::SmallVec;
use tilebench_puzzle::{Board, Error, Size};

use super::tiles::{Flaw, Tiles, sizes_of};
use tilebench_files::words::counted;
use tilebench_files::words::listed;

/// The order in which a file lists a board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Order {
    pub column_major: bool,
    /// Each number is the cell of a tile, not the tile in a cell.
    pub positions: bool,
}

/// The board that `tiles` make at this size. Without a 0, the highest number is the blank.
pub fn board<'a>(tiles: &Tiles<'a>, size: Size, order: Order) -> Result<Board, Flaw<'a>> {
    let cells = size.cells();
    if tiles.len() != cells {
        let found = counted(tiles.len(), "tile");
        return Err(tiles.spots[0].flaw(format!("{found} where a {size} board has {cells}")));
    }
    let from_one = !tiles.values.contains(&0) && tiles.values.contains(&(cells as u32));
    let number = |&value: &u32| match value as usize {
        value if from_one && order.positions => value - 1,
        value if from_one && value == cells => 0,
        value => value,
    };
    let numbers: SmallVec<[usize; 25]> = tiles.values.iter().map(number).collect();
    let mut board = Board::new(size, &numbers).map_err(|error| explain(tiles, size, &error))?;
    if order.positions {
        board = inverse(&board);
    }
    if order.column_major {
        let listed_at = |(row, col)| col * size.rows() + row;
        board = rearranged(size, |cell| board.tiles()[listed_at(size.position(cell))]);
    }
    Ok(board)
}

/// The board whose tiles are the cells of this one's.
pub fn inverse(board: &Board) -> Board {
    let cells = board.cells_by_tile();
    rearranged(board.size(), |tile| cells[tile])
}

/// The size with its rows and columns exchanged.
pub fn turned(size: Size) -> Size {
    Size::new(size.cols(), size.rows()).unwrap_or(size)
}

fn rearranged(size: Size, tile_at: impl Fn(usize) -> u8) -> Board {
    let tiles: SmallVec<[u8; 32]> = (0..size.cells()).map(tile_at).collect();
    Board::new(size, &tiles).expect("rearranging a permutation gives a permutation")
}

fn explain<'a>(tiles: &Tiles<'a>, size: Size, error: &Error) -> Flaw<'a> {
    let name =
        |tile: usize| if tile == 0 { "the blank".to_owned() } else { format!("tile {tile}") };
    match *error {
        Error::RepeatedTile { tile, missing, cell } => tiles.spots[cell].pointed(format!(
            "{} appears twice and {} is missing",
            name(tile),
            name(missing)
        )),
        Error::TileRange { tile, missing, cell, .. } => {
            let tile = if tile == u32::MAX as usize { "a number".to_owned() } else { name(tile) };
            let missing = name(missing);
            tiles.spots[cell].pointed(format!(
                "{tile} is too large for a {size} board, and {missing} is missing"
            ))
        }
        _ => tiles.spots[0].flaw(error.to_string()),
    }
}

/// That a board, the `item`th if its line does not tell, has `count` tiles and not `cells`.
pub fn misfit(item: Option<usize>, count: usize, cells: usize) -> String {
    let subject = item.map(|item| format!("board {item} has ")).unwrap_or_default();
    format!("{subject}{} where the others have {cells}", counted(count, "tile"))
}

/// Why the number of tiles gives no size, in a file that states none.
pub fn no_size(tiles: &Tiles<'_>) -> String {
    let count = tiles.len();
    let found = counted(tiles.len(), "tile");
    let side = count.isqrt().clamp(2, Size::MAX_SIDE);
    let nearest =
        if count > side * side + side || (5..9).contains(&count) { side + 1 } else { side }
            .min(Size::MAX_SIDE);
    let square = format!("a {nearest}x{nearest} board has {}", nearest * nearest);
    if !tiles.is_board() {
        return format!("{found} where {square}; for a board that is not square, give --size");
    }
    let sizes: Vec<Size> = sizes_of(count).collect();
    let near = count.abs_diff(nearest * nearest) == 1;
    let hint = if near { format!(" ({square})") } else { String::new() };
    let choices = listed(&sizes, "or");
    let example = sizes[0];
    format!("{found} could be {choices}: say which, as in --size {example} (rows x columns){hint}")
}
