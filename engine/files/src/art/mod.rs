//! A game's pictures, sounds and fonts: finding them beside it, importing them, and copying them along with it.
//!
//! A game names each file by its path from the game's folder. [`Art`] finds it there, or else among the files that it
//! holds in memory. No path and no link leads out of that folder.
//!
//! Reading a file checks only its header. Importing it, and looking for problems, decode it. Importing has two steps:
//! making a [`NewArt`] is slow and changes nothing, and [adding](Art::add) that is quick.

mod catalog;
mod formats;
mod new;
mod thumbnail;
mod uses;
mod verdicts;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use roguewright_engine::internal::declare::ArtKind;
use roguewright_engine::internal::document::{self, Fix, Json, Patch};
use roguewright_engine::view::Look;

pub use catalog::{Asset, Catalog};
pub use new::NewArt;
use roguewright_engine::{Document, Packages, Problem, Severity};
pub use thumbnail::Thumbnail;
use uses::{Use, Uses, uses};
use verdicts::{Verdicts, Version};

use crate::disk::Files;
use crate::error::FileError;
use crate::icons::{self, IconSet};
use crate::names::{Spellings, file_stem, why_unfit_for_windows};
use crate::picture::Size;
use crate::read::read_bytes;
use crate::write::save_below;
use crate::{disk, fonts};

/// So many unknown icons get a suggestion, each of which is a search of all the names.
const MOST_SUGGESTIONS: usize = 20;
/// Where imported files go, within the game's folder.
const FOLDER: &str = "art";

type ReadBuiltIn = fn(&str) -> Option<Arc<[u8]>>;

#[derive(Clone, Debug, Default)]
pub struct Art {
    folder: Option<PathBuf>,
    /// What is in no folder yet, or no longer: that of a sample, and what has been imported.
    held: Files,
    /// The held files that are saved with the game even if nothing names them, each with whether it has been.
    added: BTreeMap<String, bool>,
    /// Reads the icons and the fonts that an export would have in its folder. It is a pointer, so that a program
    /// which never [asks for them](Self::with_built_in) is linked without them.
    built_in: Option<ReadBuiltIn>,
    verdicts: Verdicts,
}

/// What has come of [adding](Art::add) a file.
#[derive(Debug)]
pub struct Added {
    /// Its path in the game.
    pub path: String,
    /// `false` if the game had this very file already.
    pub is_new: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("it leads out of the game's folder")]
struct LeadsOut;

pub(crate) fn folder_of(game: &Path) -> PathBuf {
    game.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")).into()
}

/// The path by which a game in `folder` would name a file, if it can.
fn path_within(folder: &Path, file: &Path) -> Option<String> {
    let parts = file.strip_prefix(folder).ok()?.iter().map(|part| part.to_str());
    Some(parts.collect::<Option<Vec<_>>>()?.join("/")).filter(|path| ArtKind::of_path(path).is_some())
}

fn check_ordinary(file: &Path) -> io::Result<()> {
    if disk::is_taken(file) && !disk::is_ordinary(file) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    Ok(())
}

pub(crate) fn read_file(file: &Path) -> io::Result<Vec<u8>> {
    check_ordinary(file)?;
    read_bytes(file)
}

fn why_misnamed<'a>(path: &'a str, spellings: &mut Spellings<'a>) -> Option<String> {
    let clash = spellings.clash(path).map(|[first, own]| {
        format!("“{own}” and “{first}” differ only by case, and Windows and macOS take them for one. Rename either.")
    });
    why_unfit_for_windows(path).map(|why| format!("Windows cannot store “{path}”: {why}. Rename it.")).or(clash)
}

fn unknown_icons(code: &'static str, icons: &[(document::Path, &str)]) -> Vec<Problem> {
    let unknown = icons.iter().filter(|(_, icon)| !IconSet::built_in().has(icon));
    let problem = |(index, (pointer, icon)): (usize, &(document::Path, &str))| {
        let mut problem = Problem::warning(code, pointer, format!("There is no icon “{icon}”."));
        let nearest = (index < MOST_SUGGESTIONS).then(|| IconSet::built_in().nearest(icon)).flatten();
        problem.fix = nearest.map(|name| Fix {
            label: format!("Did you mean “{name}”?"),
            patch: Patch::Replace { path: pointer.clone(), value: name.as_str().into() },
        });
        problem
    };
    unknown.enumerate().map(problem).collect()
}

impl Art {
    /// The codes of the problems that [`Self::problems`] finds.
    pub const PROBLEMS: [&str; 6] =
        ["missing_art", "art_outside", "uneven_sheet", "art_name", "unknown_icon", "missing_glyphs"];

    pub fn beside(game: &Path) -> Self {
        Self { folder: Some(folder_of(game)), ..Self::default() }
    }

    /// The art that goes with a game's file: what is beside it, or in a browser what came in the same zip.
    pub fn of_file(game: &Path) -> Self {
        let Some(packed) = disk::packed_with(game) else { return Self::beside(game) };
        let added = packed.keys().map(|path| (path.clone(), true)).collect();
        Self { added, ..Self::holding(packed) }
    }

    pub fn holding(files: impl IntoIterator<Item = (String, Arc<[u8]>)>) -> Self {
        Self { held: files.into_iter().collect(), ..Self::default() }
    }

    /// The same art, in which every game icon and every script's font can be read as if the game had been exported.
    /// A program that calls this holds over 5 MB of them, so the web player must not.
    pub fn with_built_in(self) -> Self {
        let read: ReadBuiltIn = |path| {
            let font = fonts::built_in().find(|(own, _)| *own == path);
            font.map(|(_, bytes)| bytes.into()).or_else(|| IconSet::built_in().read(path))
        };
        Self { built_in: Some(read), ..self }
    }

    /// The paths, in an export, of the icons that a game names, and of those that the default theme does.
    pub fn icons_named_by(document: &Document, packages: &Packages) -> BTreeSet<String> {
        let own = uses(document, packages);
        let named = uses::default_icons(&own, packages).into_iter().chain(own.icons);
        named.filter_map(|(_, icon)| icons::path_of(icon)).collect()
    }

    /// The paths that a game names.
    pub fn named_by<'a>(document: &'a Document, packages: &Packages) -> BTreeSet<&'a str> {
        uses(document, packages).files.into_iter().map(|used| used.path).collect()
    }

    /// The paths that can be picked without importing a file: those that a game names, and those that are held.
    pub fn at_hand<'a>(&'a self, document: &'a Document, packages: &Packages) -> BTreeSet<&'a str> {
        Self::named_by(document, packages).into_iter().chain(self.held.keys().map(String::as_str)).collect()
    }

    /// All of a game's art that can be read.
    pub(crate) fn gather(&self, document: &Document, packages: &Packages) -> Files {
        let paths = Self::named_by(document, packages).into_iter();
        paths.filter_map(|path| Some((path.into(), self.read(path).ok()?))).collect()
    }

    /// The paths of the files that are saved with the game even if nothing names them.
    pub(crate) fn added(&self) -> impl Iterator<Item = &str> {
        self.added.keys().map(String::as_str)
    }

    /// The paths of the files that are saved with a game.
    fn to_save<'a>(&'a self, document: &'a Document, packages: &Packages) -> BTreeSet<&'a str> {
        Self::named_by(document, packages).into_iter().chain(self.added()).collect()
    }

    /// The part of a game's art that a crash would lose.
    pub(crate) fn only_held(&self, document: &Document, packages: &Packages) -> Files {
        let paths = self.to_save(document, packages).into_iter();
        paths.filter_map(|path| Some((path.into(), self.held.get(path)?.clone()))).collect()
    }

    /// Whether a file has been added since the game was last saved.
    pub fn has_unsaved(&self) -> bool {
        self.added.values().any(|is_saved| !is_saved)
    }

    /// The game has been saved with `saved`, an earlier clone of this art.
    pub fn note_saved(&mut self, saved: &Self) {
        for path in saved.added() {
            // From now on it is a file in the folder like any other. Each download has to have it again.
            if disk::LASTS {
                self.added.remove(path);
            } else if let Some(is_saved) = self.added.get_mut(path) {
                *is_saved = true;
            }
        }
    }

    /// The game has been saved to another file. What has been imported stays at hand, for an undo.
    pub fn move_beside(&mut self, game: &Path) {
        self.folder = Some(folder_of(game));
    }

    /// The file that a path names. Not even a link leads out of the game's folder.
    fn file(&self, path: &str) -> io::Result<PathBuf> {
        let folder = disk::resolve(self.folder.as_ref().ok_or(io::ErrorKind::NotFound)?)?;
        let file = disk::resolve(&folder.join(path))?;
        if file.starts_with(folder) { Ok(file) } else { Err(io::Error::other(LeadsOut)) }
    }

    /// Decodes a file unless that has been done since it last changed, and returns its size if it is a picture.
    pub(crate) fn verify(&self, path: &str) -> io::Result<Option<Size>> {
        match (self.file(path), self.held.get(path)) {
            (Err(_), Some(bytes)) => self.verdicts.of(path, Version::Held(bytes.clone()), || Ok(bytes.clone())),
            (file, _) => {
                let file = file?;
                let version = Version::Stored(file.clone(), disk::stamp(&file)?);
                self.verdicts.of(path, version, || Ok(read_file(&file)?.into()))
            }
        }
    }

    /// The size of a picture that decodes.
    pub fn size_of(&self, path: &str) -> Option<Size> {
        self.verify(path).ok().flatten()
    }

    pub fn read(&self, path: &str) -> io::Result<Arc<[u8]>> {
        if let Some(bytes) = self.built_in.and_then(|read| read(path)) {
            return Ok(bytes);
        }
        let kind = ArtKind::of_path(path).ok_or(io::ErrorKind::NotFound)?;
        let bytes = match (self.file(path), self.held.get(path)) {
            (Err(_), Some(bytes)) => bytes.clone(),
            (file, _) => read_file(&file?)?.into(),
        };
        formats::check_header(kind, &bytes)?;
        Ok(bytes)
    }

    /// Reads and decodes a file to import. One that lies in the game's folder is going to stay where it is.
    pub fn read_new(&self, file: &Path) -> Result<NewArt, FileError> {
        let new = NewArt::read(file).map_err(|cause| FileError::Read { path: file.into(), cause })?;
        let inside = self
            .folder
            .as_ref()
            .filter(|_| disk::LASTS)
            .and_then(|folder| path_within(&disk::resolve(folder).ok()?, &disk::resolve(file).ok()?));
        Ok(NewArt { inside, ..new })
    }

    /// Takes a file in, under a name that no other has. It is written when the game is next saved.
    pub fn add(&mut self, new: &NewArt) -> Added {
        let path = new.inside.clone().unwrap_or_else(|| {
            let path = |stem: &str| format!("{FOLDER}/{stem}.{}", new.extension);
            let is_taken = |stem: &str| {
                self.read(&path(stem)).map_or_else(
                    |error| error.kind() != io::ErrorKind::NotFound && self.file(&path(stem)).is_ok(),
                    |other| other != new.bytes,
                )
            };
            path(&file_stem(&new.name, is_taken))
        });
        let is_new = self.file(&path).is_err() && !self.added.contains_key(&path);
        self.verdicts.note(&path, Version::Held(new.bytes.clone()), new.size);
        self.held.insert(path.clone(), new.bytes.clone());
        if is_new {
            self.set_added(&path, true);
        }
        Added { path, is_new }
    }

    /// Takes back the adding of a file, or does it again. A file that has been saved meanwhile stays in its folder.
    pub fn set_added(&mut self, path: &str, is_added: bool) {
        if is_added {
            self.added.insert(path.into(), self.file(path).is_ok());
        } else {
            self.added.remove(path);
        }
    }

    /// A warning for each file that cannot be used, that does not divide into its frames, or that Windows cannot store.
    /// An unknown game icon is a warning too, and so is a letter that no font has. A link that leads out of the game's folder is an error.
    pub fn problems(&self, document: &Document, packages: &Packages) -> Vec<Problem> {
        let [missing, outside, uneven, name, unknown_icon, glyphs] = Self::PROBLEMS;
        let problem = |Use { pointer, path, holder }| {
            let warning = |code, message: String| Problem::warning(code, &pointer, message);
            let size = match self.verify(path) {
                Ok(size) => size,
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                    return Some(warning(missing, format!("“{path}” is not in the game's folder.")));
                }
                Err(cause) if cause.get_ref().is_some_and(|cause| cause.is::<LeadsOut>()) => {
                    let mut error = warning(outside, format!("“{path}” is a link, and {cause}. Copy the file in."));
                    error.severity = Severity::Error;
                    return Some(error);
                }
                Err(cause) => return Some(warning(missing, format!("“{path}” cannot be used: {cause}."))),
            };
            let [width, height] = size?;
            if pointer.field() != Some("image") {
                return None;
            }
            let look = Look::of(&Json::object([("look", Json::clone(holder))]));
            let (frames, rows) = (look.frames, look.rows());
            (width % frames != 0 || height % rows != 0).then(|| {
                let parts = format!("{frames} frames and {rows} rows");
                warning(uneven, format!("“{path}” is {width} by {height} pixels, which does not divide into {parts}."))
            })
        };
        let Uses { files, icons, .. } = uses(document, packages);
        let mut spellings = Spellings::default();
        let misnamed: Vec<_> = files
            .iter()
            .filter_map(|used| Some(Problem::warning(name, &used.pointer, why_misnamed(used.path, &mut spellings)?)))
            .collect();
        let own_fonts = files.iter().filter(|used| ArtKind::of_path(used.path) == Some(ArtKind::Font));
        let own_fonts: Vec<_> = own_fonts.filter_map(|used| self.read(used.path).ok()).collect();
        let of_files = files.into_iter().filter_map(problem).chain(misnamed);
        of_files
            .chain(unknown_icons(unknown_icon, &icons))
            .chain(crate::fonts::missing_letters(glyphs, document, &own_fonts))
            .collect()
    }

    /// Refuses a place for the game where another file has the name of some of its art, and would be shown instead.
    pub fn check_room_beside(&self, document: &Document, packages: &Packages, game: &Path) -> Result<(), FileError> {
        let there = Self::beside(game);
        let is_other = |path: &&str| matches!([&there, self].map(|art| art.read(path)), [Ok(a), Ok(b)] if a != b);
        if there.folder == self.folder {
            return Ok(());
        }
        let clash = self.to_save(document, packages).into_iter().find(is_other);
        clash.map_or(Ok(()), |path| Err(FileError::OtherArt { path: folder_of(game).join(path) }))
    }

    /// Puts the art that a game uses or has been given beside the file `game`. A file that is there already is kept.
    pub fn copy(&self, document: &Document, packages: &Packages, game: &Path) -> Result<(), FileError> {
        for path in self.to_save(document, packages) {
            let file = folder_of(game).join(path);
            if !disk::is_taken(&file)
                && let Ok(bytes) = self.read(path)
            {
                save_below(&file, &bytes)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;
    use std::io::Cursor;

    use crate::bundled::SAMPLES;

    fn showing(look: &str) -> Document {
        Document::parse(&format!(
            r#"{{ "format": "roguewright", "version": 1, "title": "T", "relics": {{ "a": {{ "look": {look} }} }} }}"#
        ))
        .unwrap()
    }

    #[test]
    fn a_game_is_not_saved_where_another_picture_has_the_name_of_its_own() {
        let (folder, art, packages) = (tempfile::tempdir().unwrap(), SAMPLES[1].art(), Packages::standard());
        let (document, game) = (showing(r#"{ "image": "art/crawler/hero.png" }"#), folder.path().join("a.rogue.json"));
        art.copy(&document, &packages, &game).unwrap();
        art.check_room_beside(&document, &packages, &game).unwrap();
        let other = [&art.read("art/crawler/hero.png").unwrap()[..], b"more"].concat();
        fs::write(folder.path().join("art/crawler/hero.png"), other).unwrap();
        assert!(matches!(art.check_room_beside(&document, &packages, &game), Err(FileError::OtherArt { .. })));
    }

    #[test]
    fn art_that_cannot_be_used_is_a_warning_that_says_why() {
        let (folder, hero) = (tempfile::tempdir().unwrap(), SAMPLES[1].art().read("art/crawler/hero.png").unwrap());
        let mut huge = Vec::new();
        image::GrayImage::new(9000, 16).write_to(&mut Cursor::new(&mut huge), image::ImageFormat::Png).unwrap();
        for (name, bytes) in
            [("hero.png", &hero[..]), ("text.png", b"hello"), ("text.wav", b"hello"), ("huge.png", &huge)]
        {
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        let art = Art::beside(&folder.path().join("game.rogue.json"));
        for (look, words) in [
            (r#"{ "image": "gone.png" }"#, "is not in the game's folder"),
            (r#"{ "image": "text.png" }"#, "not a PNG"),
            (r#"{ "sound": "text.wav" }"#, "not WAV"),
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
    fn a_path_that_windows_cannot_store_is_a_warning_that_says_why() {
        let picture = SAMPLES[1].art().read("art/crawler/wall.png").unwrap();
        for ([image, background], words) in [
            (["art/aux.png", "b.png"], "keeps the name “aux.png” for a device"),
            (["a.png", "why?/b.png"], "allows no “?”"),
            (["art/a.png", "art/A.png"], "differ only by case"),
            (["art/a.png", "Art/b.png"], "“Art” and “art” differ only by case"),
        ] {
            let art = Art::holding([image, background].map(|path| (path.into(), picture.clone())));
            let game = showing(&format!(r#"{{ "image": "{image}", "background": "{background}" }}"#));
            let problems = art.problems(&game, &Packages::standard());
            assert!(matches!(&problems[..], [only] if only.message.contains(words)), "{problems:?}");
        }
    }

    #[test]
    fn the_art_of_a_story_is_found_wherever_its_page_is() {
        let game = r#"{ "format": "roguewright", "version": 1, "title": "not.png",
            "opening": [{ "story": "nor.png", "picture": "a.png" }],
            "events": { "e": { "options": [
                { "program": [{ "kind": "page", "picture": "b.png", "icon": "game:bat" }] }
            ] } }
        }"#;
        let catalog = Art::default().catalog(&Document::parse(game).unwrap(), &Packages::standard());
        let fields = catalog.files.iter().map(|file| file.uses[0].to_string());
        assert!(fields.eq(["/opening/0/picture", "/events/e/options/0/program/0/picture"]));
        assert!(catalog.icons.keys().eq(["game:bat"]));
    }

    #[test]
    fn no_path_leads_out_of_the_folder() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("game")).unwrap();
        fs::write(folder.path().join("secret.png"), SAMPLES[1].art().read("art/crawler/wall.png").unwrap()).unwrap();
        let art = Art::beside(&folder.path().join("game/game.rogue.json"));
        for path in ["../secret.png", &folder.path().join("secret.png").to_string_lossy().replace('\\', "/")] {
            let problems = showing(&format!(r#"{{ "image": "{path}" }}"#)).check(&Packages::standard());
            assert!(art.read(path).is_err() && problems.iter().any(|problem| problem.code == "bad_art"), "{path}");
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
            art.add(&art.read_new(&folder.path().join("My Hero.png")).unwrap()).path
        };
        assert_eq!(
            ["art/crawler/hero.png", "art/crawler/boss.png", "art/crawler/hero.png"].map(&mut import),
            ["art/my_hero.png", "art/my_hero_2.png", "art/my_hero.png"]
        );
    }
}
