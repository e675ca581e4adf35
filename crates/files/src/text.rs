//! Bytes to text.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::FileError;
use crate::units::format_bytes;

/// How much the detector sees from the first byte that is not ASCII. It is slow, and needs no more.
const SAMPLE_BYTES: usize = 1 << 16;

/// What [`decode`] made of some bytes.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Text<'a> {
    /// The text, less its byte-order mark. UTF-8 is borrowed.
    pub text: Cow<'a, str>,
    /// The encoding's name, if it is a legacy one and therefore a guess.
    pub guessed: Option<&'static str>,
}

/// Bytes that are binary, damaged, or in an encoding that cannot be told.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("this is a binary file, or text in a damaged or unusual encoding: save it as UTF-8")]
#[non_exhaustive]
pub struct NotText;

/// Decodes UTF-8, UTF-16 with a byte-order mark, or the legacy encoding that a browser would guess.
///
/// ```
/// assert_eq!(tilebench_files::decode(b"Jos\xe9 Garc\xeda")?.text, "José García");
/// # Ok::<(), tilebench_files::NotText>(())
/// ```
pub fn decode(bytes: &[u8]) -> Result<Text<'_>, NotText> {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    let (text, encoding, malformed) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if malformed || text.contains('\0') {
        return Err(NotText);
    }
    Ok(Text { text, guessed: (encoding.output_encoding() != UTF_8).then(|| encoding.name()) })
}

/// The bytes of a file, or of standard input for `-`. It fails if there are more than `most`.
pub fn read_bytes(path: &Path, most: u64) -> Result<Vec<u8>, FileError> {
    let unreadable = |cause| FileError::new(path, cause);
    let input: Box<dyn Read> = match path == "-" {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).map_err(unreadable)?),
    };
    let mut bytes = Vec::new();
    let stated = path.metadata().map_or(0, |file| file.len());
    if stated > most
        || input.take(most + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > most
    {
        return Err(FileError::new(path, format!("such a file is at most {}", format_bytes(most))));
    }
    Ok(bytes)
}

/// The same bytes, [decoded](decode).
pub fn read_text(path: &Path, most: u64) -> Result<String, FileError> {
    let bytes = read_bytes(path, most)?;
    Ok(decode(&bytes).map_err(|why| FileError::new(path, why))?.text.into_owned())
}
