//! A game's pictures: finding them beside it, importing them, and copying them along with it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use roguewright_engine::internal::limits::{DOCUMENT_BYTES, IMAGE_SIDE};
use roguewright_engine::internal::{Json, Path as Pointer, id_from_name, is_art_path};
use roguewright_engine::{Document, Packages, Problem};

use crate::{FileError, save_bytes};

/// A PNG file's signature and the start of its header, after which come its width and its height.
const PNG_START: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR";

#[derive(Clone, Debug, Default)]
pub struct Art {
    folder: Option<PathBuf>,
    /// Pictures that are in no folder yet, or no longer: those of a sample, and those that have been imported.
    held: BTreeMap<String, Arc<[u8]>>,
}

fn folder_of(game: &Path) -> PathBuf {
    game.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")).into()
}

/// Its width and height, if it is a picture that can be used.
fn size(bytes: &[u8]) -> io::Result<[u32; 2]> {
    let side = |at: usize| Some(u32::from_be_bytes(bytes.strip_prefix(PNG_START)?.get(at..at + 4)?.try_into().ok()?));
    match side(0).zip(side(4)) {
        None => Err(io::Error::other("it is not a PNG picture")),
        Some((width, height)) if width.max(height) > IMAGE_SIDE => Err(io::Error::other(format!(
            "it is {width} by {height} pixels, and the limit is {IMAGE_SIDE} by {IMAGE_SIDE}"
        ))),
        Some((width, height)) => Ok([width, height]),
    }
}

fn read_picture(file: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
    if !fs::metadata(file)?.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let mut bytes = Vec::new();
    File::open(file)?.take(most_bytes as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > DOCUMENT_BYTES {
        Err(io::Error::other("it is larger than the limit of 64 MiB"))
    } else {
        size(&bytes).map(|_| bytes)
    }
}

/// Each look that has an image, and the path of that image.
fn images<'a>(document: &'a Document, packages: &Packages) -> Vec<(Pointer, &'a Json, &'a str)> {
    let mut images = Vec::new();
    for section in packages.sections() {
        for (id, entry) in document.root().get(&section.id).into_iter().flat_map(Json::fields) {
            for (upgrades, variant) in std::iter::successors(Some(entry), |entry| entry.get("upgrade")).enumerate() {
                let found = variant.get("look").and_then(|look| Some((look, look.text("image")?)));
                images.extend(found.filter(|(_, image)| is_art_path(image)).map(|(look, image)| {
                    let path = (0..upgrades).fold(Pointer::entry(&section.id, id), |path, _| path.join("upgrade"));
                    (path.join("look").join("image"), look, image)
                }));
            }
        }
    }
    images
}

impl Art {
    pub fn beside(game: &Path) -> Self {
        Self { folder: Some(folder_of(game)), held: BTreeMap::new() }
    }

    /// Only the pictures that a crash would lose.
    pub(crate) fn unsaved(&self) -> Self {
        Self { folder: None, held: self.held.clone() }
    }

    /// Takes in those of a game's pictures that `other` has.
    pub(crate) fn adopt(&mut self, other: &Self, document: &Document, packages: &Packages) {
        let pictures = images(document, packages).into_iter();
        self.held.extend(pictures.filter_map(|(.., image)| Some((image.into(), Arc::from(&*other.read(image).ok()?)))));
    }

    pub(crate) fn holding(pictures: &[(&str, &[u8])]) -> Self {
        Self { folder: None, held: pictures.iter().map(|(path, bytes)| ((*path).into(), (*bytes).into())).collect() }
    }

    /// The game has been saved to another file. What it no longer uses stays at hand, for an undo.
    pub fn move_beside(&mut self, game: &Path) {
        self.folder = Some(folder_of(game));
    }

    /// Not even a link leads out of the game's folder.
    fn file(&self, path: &str) -> io::Result<PathBuf> {
        let folder =
            self.folder.as_ref().filter(|_| is_art_path(path)).ok_or(io::ErrorKind::NotFound)?.canonicalize()?;
        Some(folder.join(path).canonicalize()?)
            .filter(|file| file.starts_with(folder))
            .ok_or_else(|| io::Error::other("it leads out of the game's folder"))
    }

    fn read_up_to(&self, path: &str, most_bytes: usize) -> io::Result<Arc<[u8]>> {
        match (self.file(path), self.held.get(path)) {
            (Err(_), Some(bytes)) => Ok(bytes.clone()),
            (file, _) => read_picture(&file?, most_bytes).map(Arc::from),
        }
    }

    pub fn read(&self, path: &str) -> io::Result<Arc<[u8]>> {
        self.read_up_to(path, DOCUMENT_BYTES)
    }

    /// Takes a picture in, and returns its path in the game and its size. It is written when the game is next saved.
    pub fn import(&mut self, file: &Path) -> Result<(String, [u32; 2]), FileError> {
        let fail = |cause| FileError::Read { path: file.into(), cause };
        let bytes = read_picture(file, DOCUMENT_BYTES).map_err(fail)?;
        let inside = self.folder.as_ref().and_then(|folder| {
            let relative = file.canonicalize().ok()?.strip_prefix(folder.canonicalize().ok()?).ok()?.to_owned();
            Some(relative.iter().map(|part| part.to_str()).collect::<Option<Vec<_>>>()?.join("/"))
                .filter(|path| is_art_path(path))
        });
        let path = inside.unwrap_or_else(|| {
            let path = |stem: &str| format!("art/{stem}.png");
            let is_taken = |stem: &str| {
                self.read(&path(stem)).map_or_else(
                    |error| error.kind() != io::ErrorKind::NotFound && self.file(&path(stem)).is_ok(),
                    |other| *other != *bytes,
                )
            };
            path(&id_from_name(&file.file_stem().unwrap_or_default().to_string_lossy(), is_taken))
        });
        let size = size(&bytes).map_err(fail)?;
        self.held.insert(path.clone(), bytes.into());
        Ok((path, size))
    }

    /// A warning for each image that cannot be shown, or that its frames and rows do not divide.
    pub fn problems(&self, document: &Document, packages: &Packages) -> Vec<Problem> {
        let faults = images(document, packages).into_iter().filter_map(|(pointer, look, image)| {
            let look = roguewright_engine::view::Look::of(&Json::object([("look", look.clone())]));
            let (code, message) = match self.read_up_to(image, PNG_START.len() + 8).and_then(|header| size(&header)) {
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                    ("missing_image", format!("“{image}” is not in the game's folder, so a placeholder is drawn."))
                }
                Err(cause) => ("missing_image", format!("“{image}” cannot be shown: {cause}.")),
                Ok([width, height]) if width % look.frames == 0 && height % look.rows() == 0 => return None,
                Ok([width, height]) => (
                    "uneven_sheet",
                    format!(
                        "“{image}” is {width} by {height} pixels, which does not divide into {} frames and {} rows.",
                        look.frames,
                        look.rows()
                    ),
                ),
            };
            Some(Problem::warning(code, &pointer, message))
        });
        faults.collect()
    }

    /// Puts the pictures that a game uses beside the file `game`. One that is there already is kept unless this `replaces`.
    pub fn copy(&self, document: &Document, packages: &Packages, game: &Path, replaces: bool) -> Result<(), FileError> {
        let there = Self::beside(game);
        for (.., image) in images(document, packages) {
            let file = folder_of(game).join(image);
            let is_due = |bytes: &Arc<[u8]>| {
                file.symlink_metadata().is_err() || replaces && there.read(image).ok().as_ref() != Some(bytes)
            };
            if let Some(bytes) = self.read(image).ok().filter(is_due) {
                file.parent()
                    .map_or(Ok(()), fs::create_dir_all)
                    .map_err(|cause| FileError::Write { path: file.clone(), cause })?;
                save_bytes(&file, bytes)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{SAMPLES, export};

    fn codes(art: &Art, document: &Document) -> Vec<&'static str> {
        art.problems(document, &Packages::standard()).into_iter().map(|problem| problem.code).collect()
    }

    fn showing(look: &str) -> Document {
        Document::parse(&format!(
            r#"{{ "format": "roguewright", "version": 1, "title": "T", "relics": {{ "a": {{ "look": {look} }} }} }}"#
        ))
        .unwrap()
    }

    #[test]
    fn every_sample_has_its_art_and_an_export_takes_it_along() {
        for sample in SAMPLES {
            let (folder, document) = (tempfile::tempdir().unwrap(), sample.document().unwrap());
            let out = folder.path().join("my game/game.json");
            export(&document, &Packages::standard(), &sample.art(), None, &out).unwrap();
            assert_eq!(codes(&Art::beside(&out), &document), [""; 0], "{}", sample.id);
        }
    }

    #[test]
    fn a_picture_that_cannot_be_shown_is_a_warning_that_says_why() {
        let (folder, hero) = (tempfile::tempdir().unwrap(), SAMPLES[1].art().read("art/crawler/hero.png").unwrap());
        let huge = [PNG_START, &9000_u32.to_be_bytes(), &16_u32.to_be_bytes()].concat();
        for (name, bytes) in [("hero.png", &hero[..]), ("text.png", b"hello"), ("huge.png", &huge)] {
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        let art = Art::beside(&folder.path().join("game.rogue.json"));
        for (look, words) in [
            (r#"{ "image": "gone.png" }"#, "is not in the game's folder"),
            (r#"{ "image": "text.png" }"#, "not a PNG"),
            (r#"{ "image": "huge.png" }"#, "the limit is 8192"),
            (r#"{ "image": "hero.png", "frames": 5 }"#, "does not divide into 5 frames"),
        ] {
            let problems = art.problems(&showing(look), &Packages::standard());
            assert!(
                matches!(&problems[..], [only] if !only.is_error() && only.message.contains(words)),
                "{problems:?}"
            );
        }
    }

    #[test]
    fn no_path_leads_out_of_the_folder() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("game")).unwrap();
        fs::write(folder.path().join("secret.png"), SAMPLES[1].art().read("art/crawler/wall.png").unwrap()).unwrap();
        let art = Art::beside(&folder.path().join("game/game.rogue.json"));
        for path in ["../secret.png", &folder.path().join("secret.png").to_string_lossy().replace('\\', "/")] {
            let problems = showing(&format!(r#"{{ "image": "{path}" }}"#)).check(&Packages::standard());
            assert!(art.read(path).is_err() && problems.iter().any(|problem| problem.code == "bad_image"), "{path}");
        }
        #[cfg(unix)]
        {
            std::os::unix::fs::symlink("../secret.png", folder.path().join("game/link.png")).unwrap();
            assert!(art.read("link.png").is_err());
        }
    }

    #[test]
    fn an_import_never_takes_the_name_of_another_picture() {
        let (folder, mut art) = (tempfile::tempdir().unwrap(), Art::default());
        let mut import = |picture: &str| {
            fs::write(folder.path().join("My Hero.png"), SAMPLES[1].art().read(picture).unwrap()).unwrap();
            art.import(&folder.path().join("My Hero.png")).unwrap().0
        };
        assert_eq!(
            ["art/crawler/hero.png", "art/crawler/boss.png", "art/crawler/hero.png"].map(&mut import),
            ["art/my_hero.png", "art/my_hero_2.png", "art/my_hero.png"]
        );
    }
}
