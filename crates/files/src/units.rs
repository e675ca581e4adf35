//! Times, amounts of memory and counts, as people write them.

use std::time::Duration;

/// Reads `30s`, `250ms`, `1.5h` or `1h30m`. A bare number is seconds.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let bare = text.trim().parse().ok();
    let seconds =
        bare.or_else(|| Some(humantime::parse_duration(&text.to_lowercase()).ok()?.as_secs_f64()));
    // A century keeps deadlines within what every platform's clock can hold.
    seconds
        .filter(|seconds| (1e-9..3.2e9).contains(seconds))
        .map(Duration::from_secs_f64)
        .ok_or_else(|| invalid(text, "a time above zero, such as 30s, 500ms or 1h30m"))
}

/// Reads `2GiB`, `1.5G` or `500MB`. `K`, `M`, `G` and `T` alone are powers of 1024, as in Slurm.
/// A bare number is bytes.
pub fn parse_bytes(text: &str) -> Result<u64, String> {
    let unit = |unit: &str| {
        let Some(power) = unit.chars().next().and_then(|prefix| "kmgt".find(prefix)) else {
            return matches!(unit, "" | "b").then_some(1.0);
        };
        match &unit[1..] {
            "" | "i" | "ib" => Some(1024f64.powi(power as i32 + 1)),
            "b" => Some(1000f64.powi(power as i32 + 1)),
            _ => None,
        }
    };
    match quantity(text, unit) {
        Some(bytes) if (1.0..u64::MAX as f64).contains(&bytes) => Ok(bytes as u64),
        _ => Err(invalid(text, "an amount of memory above zero, such as 2GiB or 500MB")),
    }
}

/// Reads `1000000`, `1_000_000`, `1e6`, `250k`, `1.5M` or `2G`.
pub fn parse_count(text: &str) -> Result<u64, String> {
    let digits = text.trim().replace('_', "");
    let unit = |unit: &str| match unit {
        "k" => Some(1e3),
        "m" => Some(1e6),
        "g" | "b" => Some(1e9),
        _ => None,
    };
    let scaled = || {
        let count = digits.parse().ok().or_else(|| quantity(&digits, unit))?;
        let whole = (count - count.round()).abs() < 1e-4 && count < u64::MAX as f64;
        whole.then_some(count.round() as u64)
    };
    let count = digits.parse().ok().or_else(scaled).filter(|&count| count > 0);
    count.ok_or_else(|| invalid(text, "a whole number above zero, such as 1000000, 1e6 or 1M"))
}

/// An amount of memory to about three digits, such as `1.5 GiB`. [`parse_bytes`] reads it.
pub fn format_bytes(bytes: u64) -> String {
    let power = (bytes.max(1).ilog(1024) as usize).min(4);
    let amount = bytes as f64 / 1024f64.powi(power as i32);
    let amount = if amount < 100.0 { (amount * 10.0).round() / 10.0 } else { amount.round() };
    format!("{amount} {}", ["B", "KiB", "MiB", "GiB", "TiB"][power])
}

/// A number times the unit that follows it.
fn quantity(text: &str, unit: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let (number, name) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    Some(number.trim().parse::<f64>().ok()? * unit(&name.trim().to_lowercase())?)
}

fn invalid(text: &str, expected: &str) -> String {
    format!("`{text}` is not {expected}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_in_any_usual_unit() {
        let cases = [
            ("30s", 30_000),
            ("30", 30_000),
            ("0.5", 500),
            ("1h 30min", 5_400_000),
            ("1.5h", 5_400_000),
            ("2ms", 2),
        ];
        for (text, milliseconds) in cases {
            assert_eq!(parse_duration(text).unwrap(), Duration::from_millis(milliseconds));
        }
        for text in ["", "0", "0s", "-1", "nan", "inf", "1e99", "5 parsecs", "1h30", "1:30", "s"] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }

    #[test]
    fn memory_tells_binary_from_decimal_units() {
        let cases = [("2GiB", 2 << 30), ("1.5g", 3 << 29), ("500 MB", 500_000_000), ("64", 64)];
        for (text, bytes) in cases {
            assert_eq!(parse_bytes(text).unwrap(), bytes);
        }
        for text in ["", "0", "-1G", "2GiBs", "2é", "1,5G", "99999999999T", "1G 1M"] {
            assert!(parse_bytes(text).is_err(), "{text}");
        }
        assert_eq!([0, 1536, 2 << 30].map(format_bytes), ["0 B", "1.5 KiB", "2 GiB"]);
    }

    #[test]
    fn counts_are_whole_and_positive() {
        for text in ["1100000", "1_100_000", "1.1e6", "1.1M", "1100k"] {
            assert_eq!(parse_count(text).unwrap(), 1_100_000);
        }
        for text in ["", "0", "-5", "1.5", "1e30", "nan", "1,000", "ten"] {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }
}
