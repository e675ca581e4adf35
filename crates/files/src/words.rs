//! Counts as people read them.

/// `181,440`
pub fn thousands(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", thousands(count / 1000), count % 1000),
    }
}

/// `1 board`, `2,000 boards`
pub fn plural(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count), if count == 1 { "" } else { "s" })
}

/// [`plural`] for the length of a list.
pub fn counted(count: usize, noun: &str) -> String {
    plural(count as u64, noun)
}
