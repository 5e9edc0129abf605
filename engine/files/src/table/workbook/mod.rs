//! Workbooks, in the `.xlsx` format.

mod read;
mod write;

use std::io::{self, Cursor, Read};

pub use read::read;
pub use write::write;

/// The name of the hidden sheet that dropdowns take their items from.
const LISTS: &str = "Dropdown lists";
const AUTHOR: &str = "Roguewright";
/// What rust_xlsxwriter says that it is: Excel 2007.
const WRITER_VERSION: &str = "<AppVersion>12.0000<";

const MOST_UNZIPPED_BYTES: u64 = 128 << 20;
/// A few bytes of styles take hundreds in memory.
const MOST_STYLE_BYTES: u64 = 8 << 20;

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// The signature of an `.xls` file, and of any workbook with a password.
const COMPOUND_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP_SIGNATURE) || bytes.starts_with(COMPOUND_SIGNATURE)
}

/// Whether a spreadsheet program has saved it since it was exported, and may have added colours, notes or charts.
pub fn has_been_saved_again(bytes: &[u8]) -> bool {
    let part = |name| -> io::Result<String> {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
        io::read_to_string(archive.by_name(name)?.take(MOST_STYLE_BYTES))
    };
    let says = |name, words: &str| part(name).is_ok_and(|text| text.contains(words));
    // Excel puts its user's name here, and LibreOffice leaves that but writes its own version.
    let has_our_name = says("docProps/core.xml", &format!("<cp:lastModifiedBy>{AUTHOR}<"));
    !has_our_name || !says("docProps/app.xml", WRITER_VERSION)
}

fn unreadable(cause: impl std::fmt::Display) -> String {
    format!("It cannot be read as an .xlsx workbook ({cause}). Save it as one, or as CSV.")
}

/// Refuses a workbook that unpacks to too much, before anything of it is held in memory.
fn check_unzipped_size(bytes: &[u8]) -> Result<(), String> {
    let too_large =
        |limit: u64| format!("Unpacked, the workbook or a part of it passes the limit of {} MiB.", limit >> 20);
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut room = MOST_UNZIPPED_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let size = part.size();
        room = room.checked_sub(size).ok_or_else(|| too_large(MOST_UNZIPPED_BYTES))?;
        if size > MOST_STYLE_BYTES && part.name_raw().to_ascii_lowercase().ends_with(b"styles.xml") {
            return Err(too_large(MOST_STYLE_BYTES));
        }
        if io::copy(&mut part.take(size + 1), &mut io::sink()).map_err(unreadable)? > size {
            return Err(unreadable("a part is larger than it claims"));
        }
    }
    Ok(())
}
