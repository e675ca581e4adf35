//! An `.xlsx` workbook as one tab-separated text for each sheet, a line for each row.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::limits::WORKBOOK_BYTES;

/// The start of every ZIP archive, which a workbook is.
pub const MAGIC: &[u8] = b"PK\x03\x04";
/// The most rows and columns that a worksheet has.
const SHEET: (u32, u32) = (1 << 20, 1 << 14);

/// The name and the text of each visible worksheet.
pub fn sheets(bytes: &[u8]) -> Result<Vec<(String, String)>, String> {
    check_unpacked_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let shown = |sheet: &&calamine::Sheet| {
        sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
    };
    let names: Vec<String> =
        workbook.sheets_metadata().iter().filter(shown).map(|sheet| sheet.name.clone()).collect();
    let mut sheets = Vec::new();
    let mut room = WORKBOOK_BYTES;
    for name in names {
        // Cell by cell: a whole range would take memory for all that lies between two far cells.
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(unreadable)?;
        let mut rows: Vec<(String, u32)> = Vec::new();
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let ((row, column), Some(value)) = (cell.get_position(), spell(cell.get_value()))
            else {
                continue;
            };
            if row >= SHEET.0 || column >= SHEET.1 {
                return Err(unreadable("a cell lies outside the sheet"));
            }
            rows.resize(rows.len().max(row as usize + 1), Default::default());
            let (text, tabs) = &mut rows[row as usize];
            if column <= *tabs && !text.is_empty() {
                return Err(unreadable("its cells are out of order"));
            }
            room =
                room.checked_sub(value.len() + (column - *tabs) as usize).ok_or_else(too_large)?;
            text.extend((*tabs..column).map(|_| '\t'));
            text.push_str(&value);
            *tabs = column;
        }
        // Rows are padded alike, so that an empty last cell can be the blank.
        let width = rows.iter().map(|&(_, tabs)| tabs).max().unwrap_or(0);
        let padding = |(text, tabs): &(String, u32)| {
            if text.is_empty() { 0 } else { (width - tabs) as usize }
        };
        room = room
            .checked_sub(rows.iter().map(padding).sum::<usize>() + rows.len())
            .ok_or_else(too_large)?;
        let lines = rows.iter().map(|row| format!("{}{}\n", row.0, "\t".repeat(padding(row))));
        sheets.push((name, lines.collect()));
    }
    Ok(sheets)
}

fn spell(value: &DataRef<'_>) -> Option<String> {
    let text = match value {
        DataRef::Int(number) => return Some(number.to_string()),
        DataRef::Float(number) => return Some(number.to_string()),
        DataRef::String(text) => text,
        DataRef::SharedString(text) => *text,
        DataRef::Empty => return None,
        DataRef::Bool(_) => "boolean",
        DataRef::Error(_) => "error",
        _ => "date",
    };
    // The rows of a board in one cell stay on the row's line.
    let text = text.trim().replace("\r\n", "\n").replace(['\n', '\r'], " / ").replace('\t', " ");
    let quoted = || format!("\"{}\"", text.replace('"', "\"\""));
    (!text.is_empty()).then(|| if text.contains('"') { quoted() } else { text.clone() })
}

/// The sizes that an archive declares may be false, so each part is also unpacked and counted.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), String> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut room = WORKBOOK_BYTES as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let declared = part.size();
        room = room.checked_sub(declared).ok_or_else(too_large)?;
        if io::copy(&mut part.take(declared + 1), &mut io::sink()).map_err(unreadable)? > declared {
            return Err(unreadable("a part is larger than it declares"));
        }
    }
    Ok(())
}

fn too_large() -> String {
    format!(
        "the workbook unpacks to more than the limit of {} MiB: save the boards as CSV",
        WORKBOOK_BYTES >> 20
    )
}

fn unreadable(cause: impl ToString) -> String {
    let cause = cause.to_string();
    format!(
        "not a readable .xlsx workbook ({:.200}): save it as .xlsx or CSV, or unpack it",
        tilebench_files::words::printable(&cause)
    )
}
