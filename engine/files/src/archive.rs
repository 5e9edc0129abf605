//! Zip files.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};
use std::sync::Arc;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Files by their paths in a game or in an export, with `/` between the parts.
pub type Files = BTreeMap<String, Arc<[u8]>>;

pub(crate) const MOST_UNZIPPED_BYTES: u64 = 512 << 20;

/// Packs files by their names. The same files always give the same bytes.
pub fn zip<'a>(files: impl Iterator<Item = (&'a str, &'a [u8])>) -> io::Result<Vec<u8>> {
    zip_with_programs(files, &[])
}

/// The files that `programs` names can be run once they are unpacked.
pub(crate) fn zip_all(files: &Files, programs: &[String]) -> io::Result<Vec<u8>> {
    zip_with_programs(files.iter().map(|(name, bytes)| (name.as_str(), &**bytes)), programs)
}

fn zip_with_programs<'a>(files: impl Iterator<Item = (&'a str, &'a [u8])>, programs: &[String]) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::default()).system(zip::System::Unix);
    for (name, bytes) in files {
        let mode = if programs.iter().any(|program| program == name) { 0o755 } else { 0o644 };
        archive.start_file(name, options.unix_permissions(mode))?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// The files of a zip, by their paths in it.
pub fn unzip_all(bytes: &[u8]) -> io::Result<Files> {
    let files = unzip(bytes, MOST_UNZIPPED_BYTES)?.into_iter();
    Ok(files.map(|(path, bytes)| (path.to_string_lossy().replace('\\', "/"), bytes.into())).collect())
}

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
