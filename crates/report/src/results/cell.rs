//! Text, statuses and numbers as spreadsheets and other programs write them.

use tilebench_results::Status;

/// A cell's text. The sheet lets only UTF-8 through.
pub fn text(cell: &[u8]) -> &str {
    std::str::from_utf8(cell).unwrap_or_default().trim()
}

/// `wall_seconds` for `"Wall seconds"`.
pub fn word(cell: &[u8]) -> String {
    text(cell)
        .trim_matches(['"', '\u{feff}', ' '])
        .to_lowercase()
        .replace([' ', '-', '\u{a0}'], "_")
}

pub fn status(cell: &[u8]) -> Result<Status, String> {
    if let Some(&status) = Status::ALL.iter().find(|status| status.name().as_bytes() == cell) {
        return Ok(status);
    }
    match &*word(cell) {
        "timeout" => Ok(Status::TimeLimit),
        word => word.replace('_', "-").parse().map_err(|_| {
            let names: Vec<&str> = Status::ALL.iter().map(|status| status.name()).collect();
            format!("one of {}", names.join(", "))
        }),
    }
}

/// What a file writes before a fraction. The other sign may group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    /// The mark that a cell proves. `1,234` proves nothing.
    pub fn of(cell: &[u8]) -> Option<Self> {
        let text = text(cell);
        let mark = text.chars().rfind(|c| matches!(c, '.' | ','))?;
        ungrouped(text, mark).is_none().then_some(if mark == '.' {
            Self::Point
        } else {
            Self::Comma
        })
    }

    /// A number from 0 up; NaN for an empty cell; `None` for anything else.
    pub fn read(self, cell: &[u8]) -> Option<f64> {
        if (1..16).contains(&cell.len()) && cell.iter().all(u8::is_ascii_digit) {
            return Some(
                cell.iter().fold(0, |n: u64, digit| n * 10 + u64::from(digit - b'0')) as f64
            );
        }
        if cell.is_empty() {
            return Some(f64::NAN);
        }
        let text = text(cell);
        let valid = |text: &str| text.parse().ok().filter(|n: &f64| (0.0..1e30).contains(n));
        if let (Self::Point, Some(number)) = (self, valid(text)) {
            return Some(number);
        }
        const EMPTY: [&str; 8] = ["", "-", "na", "n/a", "#n/a", "nan", "null", "none"];
        if EMPTY.iter().any(|word| word.eq_ignore_ascii_case(text)) {
            return Some(f64::NAN);
        }
        let (decimal, group) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let (whole, fraction) = text.split_once(decimal).unwrap_or((text, ""));
        let groups = [group, ' ', '\u{a0}', '\u{202f}', '\'', '’'];
        match groups.iter().find_map(|&mark| ungrouped(whole, mark)) {
            Some(whole) => valid(&format!("{whole}.{fraction}")),
            // Whichever sign is there cannot be grouping thousands.
            None => valid(&text.replace(',', ".")),
        }
    }
}

/// The digits of `text`, if `mark` groups them in thousands.
fn ungrouped(text: &str, mark: char) -> Option<String> {
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let (first, rest) = text.split_once(mark)?;
    let grouped = (1..=3).contains(&first.len())
        && digits(first)
        && !first.starts_with('0')
        && rest.split(mark).all(|group| group.len() == 3 && digits(group));
    grouped.then(|| text.replace(mark, ""))
}

#[cfg(test)]
mod tests {
    use super::DecimalMark::{self, Comma, Point};

    #[test]
    fn numbers_read_in_either_convention() {
        let cases = [
            (Point, "1,234,567", 1_234_567.0),
            (Point, "1.234", 1.234),
            (Point, "1,234.5", 1234.5),
            (Point, "4.2E-05", 4.2e-5),
            (Comma, "1.234", 1234.0),
            (Comma, "1,234", 1.234),
            (Comma, "4,2E-05", 4.2e-5),
            (Comma, "1\u{a0}234,5", 1234.5),
            (Comma, "12.0", 12.0),
        ];
        for (mark, text, number) in cases {
            assert_eq!(mark.read(text.as_bytes()), Some(number), "{text}");
        }
        for text in ["-1", "inf", "12 34", "1,2,3", "3 ms"] {
            assert_eq!(Point.read(text.as_bytes()), None, "{text}");
        }
    }

    #[test]
    fn only_a_cell_with_one_reading_proves_the_decimal_mark() {
        let marks =
            ["0,123", "1,5", "1,234", "1.234,5", "0.5", "7"].map(|t| DecimalMark::of(t.as_bytes()));
        assert_eq!(marks, [Some(Comma), Some(Comma), None, Some(Comma), Some(Point), None]);
    }
}
