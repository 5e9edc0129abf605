//! Zip files.

use std::io::{self, Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Packs files by their names. The same files always give the same bytes.
pub fn zip<'a>(files: impl Iterator<Item = (&'a str, &'a [u8])>) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::default()).unix_permissions(0o644);
    for (name, bytes) in files {
        archive.start_file(name, options)?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

#[cfg(any(test, target_arch = "wasm32"))]
pub fn unzip(bytes: &[u8], most_bytes: u64) -> io::Result<Vec<(std::path::PathBuf, Vec<u8>)>> {
    use std::io::Read;
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut files = Vec::new();
    let mut room = most_bytes;
    for index in 0..archive.len() {
        let file = archive.by_index(index)?;
        let mut bytes = Vec::new();
        let Some(path) = file.enclosed_name().filter(|_| file.is_file()) else { continue };
        file.take(room + 1).read_to_end(&mut bytes)?;
        let too_large = || io::Error::other(format!("it holds more than the limit of {} MiB", most_bytes >> 20));
        room = room.checked_sub(bytes.len() as u64).ok_or_else(too_large)?;
        files.push((path, bytes));
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unzipping_keeps_within_its_folder_and_its_limit() {
        let archive = zip([("a/b.txt", &b"hello"[..]), ("../out.txt", b"no")].into_iter()).unwrap();
        assert_eq!(unzip(&archive, 5).unwrap(), [("a/b.txt".into(), b"hello".to_vec())]);
        assert!(unzip(&archive, 4).unwrap_err().to_string().contains("limit"));
    }
}
