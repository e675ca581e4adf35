//! The finite-state machine that refuses a set of words (Aho and Corasick 1975).

use super::word::Word;

/// In place of a state: the move would end a refused word.
pub const REFUSED: u32 = u32::MAX;

/// The states, with the start first, and where each of the four letters leads from each.
pub fn refusing(words: &[Word]) -> Vec<[u32; 4]> {
    // First a tree of the words' beginnings, in which 0 stands for no branch.
    let mut rows = vec![[0; 4]];
    for word in words {
        let mut state = 0;
        let mut letters = word.letters();
        let last = letters.next_back().expect("the empty word is never refused");
        for letter in letters {
            if rows[state][letter] == 0 {
                rows[state][letter] = rows.len() as u32;
                rows.push([0; 4]);
            }
            state = rows[state][letter] as usize;
        }
        rows[state][last] = REFUSED;
    }

    // Where a state has no branch, it acts as the longest end of its word that is a state too.
    // States are numbered afresh by depth, which puts those that searches use most together.
    let (mut machine, mut queue) = (Vec::<[u32; 4]>::new(), vec![(0, None)]);
    while let Some(&(state, end)) = queue.get(machine.len()) {
        let mut row = end.map_or([0; 4], |end: u32| machine[end as usize]);
        for (next, branch) in row.iter_mut().zip(rows[state as usize]) {
            if branch == REFUSED {
                *next = REFUSED;
            } else if branch != 0 && *next != REFUSED {
                queue.push((branch, Some(*next)));
                *next = queue.len() as u32 - 1;
            }
        }
        machine.push(row);
    }
    machine
}
