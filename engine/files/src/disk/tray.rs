//! What stands for a disk in a browser: a tray of uploads, and a tray of files that are about to be downloaded.
//!
//! The two never mix. What is written cannot be read back, and a game has only the art that came in its own zip. A
//! path is what the designer has seen: the name of a file, or that of a zip or a folder followed by a path in it. So
//! any message may show it.

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use roguewright_engine::internal::declare::ArtKind;

use super::Files;
use crate::archive::{self, MOST_UNZIPPED_BYTES};
use crate::names::{EXTENSION, GAME_FILE};

#[derive(Default)]
pub struct Trays {
    /// The latest upload of each name.
    uploads: BTreeMap<PathBuf, Upload>,
    /// What has been written since the last download, in order. The last is the main file, and the rest is its art.
    written: Vec<(PathBuf, Vec<u8>)>,
}

struct Upload {
    bytes: Vec<u8>,
    /// What came in the same zip.
    art: Files,
}

fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => plain.push(name),
            Component::ParentDir => drop(plain.pop()),
            _ => {}
        }
    }
    plain
}

/// The path of the game in a zip, and the game.
fn unpack(zip: &[u8]) -> io::Result<(PathBuf, Upload)> {
    let mut files = archive::unzip(zip, MOST_UNZIPPED_BYTES)?;
    files.retain(|(path, _)| !path.starts_with("__MACOSX"));
    let ending_in = |ending: &str| files.iter().position(|(path, _)| path.to_string_lossy().ends_with(ending));
    let place = ending_in(EXTENSION).or_else(|| ending_in(GAME_FILE));
    let (game, bytes) = files.swap_remove(place.ok_or_else(|| io::Error::other("there is no game in it"))?);
    let art = files.into_iter().filter_map(|(path, bytes)| {
        let path = path_beside(&game, &path).filter(|path| ArtKind::of_path(path).is_some())?;
        Some((path, Arc::from(bytes)))
    });
    let art = art.collect();
    Ok((game, Upload { bytes, art }))
}

/// The path from the folder of `main` to `file`, as a game or a zip writes it.
fn path_beside(main: &Path, file: &Path) -> Option<String> {
    let parts = file.strip_prefix(main.parent()?).ok()?.iter().map(|part| part.to_str());
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
}

impl Trays {
    /// Takes a file in, and returns its path. Of a zip, that is the path of the game in it.
    pub fn upload(&mut self, name: &str, bytes: Vec<u8>) -> io::Result<PathBuf> {
        let mut path = plain(name.as_ref());
        let upload = if name.to_lowercase().ends_with(".zip") {
            let (game, upload) = unpack(&bytes)?;
            path.push(game);
            upload
        } else {
            Upload { bytes, art: Files::new() }
        };
        self.uploads.insert(path.clone(), upload);
        Ok(path)
    }

    /// Takes in the files of one folder, by paths that start with its name, in place of any earlier folder of that
    /// name. Returns the folder's path.
    pub fn upload_folder(&mut self, files: Vec<(String, Vec<u8>)>) -> PathBuf {
        let folder = PathBuf::from(files.first().map(|(name, _)| name_of(name.as_ref())).unwrap_or_default());
        self.uploads.retain(|path, _| !path.starts_with(&folder));
        let uploads =
            files.into_iter().map(|(name, bytes)| (plain(name.as_ref()), Upload { bytes, art: Files::new() }));
        self.uploads.extend(uploads);
        folder
    }

    /// The files in a folder and in all below it, in order, without hidden ones.
    pub fn files_under(&self, folder: &Path) -> impl Iterator<Item = &PathBuf> {
        let folder = plain(folder);
        let is_hidden = |path: &Path| path.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
        let is_inside = move |path: &&PathBuf| {
            path.strip_prefix(&folder).is_ok_and(|rest| !rest.as_os_str().is_empty() && !is_hidden(rest))
        };
        self.uploads.keys().filter(is_inside)
    }

    pub fn read(&self, path: &Path) -> Option<&[u8]> {
        self.uploads.get(&plain(path)).map(|upload| &upload.bytes[..])
    }

    /// The art that has been uploaded with a game.
    pub fn packed_with(&self, game: &Path) -> Files {
        self.uploads.get(&plain(game)).map(|upload| upload.art.clone()).unwrap_or_default()
    }

    pub fn write(&mut self, path: &Path, bytes: &[u8]) {
        let path = plain(path);
        self.written.retain(|(other, _)| *other != path);
        self.written.push((path, bytes.into()));
    }

    /// The path that the file which was written last has in the coming download. Several files make one zip.
    pub fn download_path(&self) -> Option<PathBuf> {
        let name = self.written.last()?.0.file_name()?.to_string_lossy();
        if self.written.len() == 1 {
            return Some(PathBuf::from(&*name));
        }
        let stem = name.trim_end_matches(".json").trim_end_matches(".rogue");
        Some(Path::new(&format!("{stem}.zip")).join(&*name))
    }

    /// The name and the content of the download, if anything has been written since this was last called.
    pub fn take_download(&mut self) -> Option<(String, io::Result<Vec<u8>>)> {
        let name = name_of(&self.download_path()?);
        let mut written = std::mem::take(&mut self.written);
        if written.len() == 1 {
            return written.pop().map(|(_, bytes)| (name, Ok(bytes)));
        }
        let (main, _) = written.last()?;
        let files: Vec<_> =
            written.iter().filter_map(|(file, bytes)| Some((path_beside(main, file)?, bytes))).collect();
        Some((name, archive::zip(files.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice())))))
    }
}

/// The file that the designer has uploaded or downloaded, which may be a zip.
pub fn name_of(path: &Path) -> String {
    path.iter().next().unwrap_or_default().to_string_lossy().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picture(name: &str) -> Arc<[u8]> {
        name.as_bytes().into()
    }

    fn zip_with(picture: &[u8]) -> Vec<u8> {
        let files = [
            ("__MACOSX/Bog/._bog.rogue.json", &b"no game"[..]),
            ("Bog/art/card.png", picture),
            ("Bog/bog.rogue.json", b"the game"),
        ];
        archive::zip(files.into_iter()).unwrap()
    }

    #[test]
    fn an_upload_goes_by_the_name_that_the_designer_saw() {
        let mut trays = Trays::default();
        assert_eq!(trays.upload("cards.csv", b"id".into()).unwrap(), Path::new("cards.csv"));
        let game = trays.upload("Bog (2).ZIP", zip_with(b"")).unwrap();
        assert_eq!((&*game, &*name_of(&game)), (Path::new("Bog (2).ZIP/Bog/bog.rogue.json"), "Bog (2).ZIP"));
        assert_eq!(trays.read(&game).unwrap(), b"the game");
        let no_game = archive::zip([("notes.txt", &b""[..])].into_iter()).unwrap();
        assert_eq!(trays.upload("notes.zip", no_game).unwrap_err().to_string(), "there is no game in it");
    }

    #[test]
    fn a_folder_replaces_its_namesake_and_its_files_find_each_other() {
        let mut trays = Trays::default();
        let files =
            |names: &[&str]| names.iter().map(|name| (format!("Cave/{name}"), name.as_bytes().into())).collect();
        trays.upload_folder(files(&["old.tmx"]));
        let folder = trays.upload_folder(files(&["maps/a.tmx", "tiles.png", ".git/config"]));
        assert_eq!(
            trays.files_under(&folder).collect::<Vec<_>>(),
            ["Cave/maps/a.tmx", "Cave/tiles.png"].map(Path::new)
        );
        assert_eq!(trays.read(Path::new("Cave/maps/../tiles.png")).unwrap(), b"tiles.png");
        assert_eq!(trays.files_under(Path::new("Cave/tiles.png")).count(), 0);
    }

    #[test]
    fn each_game_keeps_its_own_art_whatever_is_uploaded_or_written_later() {
        let mut trays = Trays::default();
        let [first, second] = ["hero", "boss"].map(|name| {
            let game = trays.upload("bog.zip", zip_with(&picture(name))).unwrap();
            trays.write(&game.with_file_name("art/card.png"), &picture("wall"));
            trays.packed_with(&game)
        });
        assert_eq!([first, second].map(|art| art["art/card.png"].clone()), ["hero", "boss"].map(picture));
    }

    #[test]
    fn a_download_holds_what_was_written_since_the_last() {
        let mut trays = Trays::default();
        trays.write(Path::new("old.zip/art/card.png"), b"picture");
        trays.write(Path::new("old.zip/bog.rogue.json"), b"game");
        assert_eq!(trays.download_path().unwrap(), Path::new("bog.zip/bog.rogue.json"));
        let (name, zip) = trays.take_download().unwrap();
        let files = [("art/card.png".into(), b"picture".to_vec()), ("bog.rogue.json".into(), b"game".to_vec())];
        assert_eq!((&*name, archive::unzip(&zip.unwrap(), 100).unwrap()), ("bog.zip", files.into()));

        trays.write(Path::new("bog.zip/bog.rogue.json"), b"no art");
        let (name, bytes) = trays.take_download().unwrap();
        assert_eq!((&*name, &*bytes.unwrap()), ("bog.rogue.json", &b"no art"[..]));
        assert!(trays.take_download().is_none() && trays.read(Path::new("bog.rogue.json")).is_none());
    }
}
