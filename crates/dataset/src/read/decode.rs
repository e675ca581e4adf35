//! Bytes to plain text: `\n` line ends and no colour codes.

use std::borrow::Cow;

use tilebench_files::Text;

use crate::ReadError;

/// Formats that people try, by how they start.
const FOREIGN: [(&[u8], &str); 4] = [
    (b"\xd0\xcf\x11\xe0", "an old or encrypted Office file: save it as .xlsx or CSV"),
    (b"\x1f\x8b", "compressed with gzip: unpack it first"),
    (b"%PDF", "a PDF: copy its text into a text file"),
    (b"{\\rtf", "rich text: save it as plain text"),
];

/// A file's text, decoded as a dataset's is, with `\n` for every line end. Fails if it is not text.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    decode(bytes).map(|decoded| decoded.text).map_err(ReadError::new)
}

pub fn decode(bytes: &[u8]) -> Result<Text<'_>, String> {
    const LINE_ENDS: [char; 4] = ['\r', '\u{85}', '\u{2028}', '\u{2029}'];
    if let Some((_, what)) = FOREIGN.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(format!("this is {what}"));
    }
    let mut decoded = tilebench_files::decode(bytes).map_err(|error| error.to_string())?;
    let text = &mut decoded.text;
    if text.contains('\r') || !text.is_ascii() && text.contains(LINE_ENDS) {
        *text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace(LINE_ENDS, "\n").into();
    }
    if text.contains('\u{1b}') {
        let lines = text.split_inclusive('\n');
        *text = lines.flat_map(anstream::adapter::strip_str).collect();
    }
    Ok(decoded)
}
