//! Exporting a game: as data for a frontend, or with a player for a desktop or a browser.
//!
//! An [`Export`] is made whole in memory, and only then written. The `manifest` in its folder says which files earlier
//! exports wrote, so that those are replaced or cleared out and no others are. Cards for paper are in `print`.

mod manifest;

mod players;
pub mod print;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use manifest::Manifest;

pub use players::Players;
use roguewright_engine::{Document, Invalid, Packages, Problem};

use crate::art::Art;
use crate::art::folder_of;
use crate::disk::Files;
use crate::error::FileError;
use crate::icons::{self, IconSet};
use crate::names::without_case;
pub use crate::names::{GAME_FILE, file_stem};
use crate::write::save_below;
use crate::{archive, disk, fonts};

const LICENCES: &str = concat!(
    "The player is part of Roguewright. This licence covers the player, and not the game.\n\n",
    include_str!("../../../../LICENSE"),
    "\n\nIts icons are from Lucide, under the ISC licence. ",
    "It holds the fonts Inter, Cinzel, Alegreya Sans, Patrick Hand and Jersey 15:\n\n",
    include_str!("../../../../editor/ui/fonts/LICENSE.txt"),
);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    /// One file, with its art beside it.
    Json,
    /// A folder, with a copy of this program.
    Desktop(PathBuf),
    /// A folder and a zip of it, with the web player that is in this folder.
    Web(PathBuf),
}

/// All the files of an export, before any is written. The same game always gives the same bytes.
#[derive(Clone, Debug)]
pub struct Export {
    folder: PathBuf,
    /// The game comes last, so that a frontend that watches it finds its art in place.
    files: Vec<(String, Arc<[u8]>)>,
    program: Option<String>,
    /// Several games may share a folder of data, but one with a player holds one game.
    has_player: bool,
}

impl Export {
    /// `out` is the file, or for a player the folder. The game must have no errors, and no art outside its folder.
    pub fn new(
        document: &Document,
        packages: &Packages,
        art: &Art,
        form: &Form,
        out: &Path,
    ) -> Result<Self, FileError> {
        let exported = document.export(packages)?;
        if let Some(error) = art.problems(&exported, packages).into_iter().find(Problem::is_error) {
            return Err(Invalid::from(error).into());
        }
        let mut files = art.gather(&exported, packages);
        files.retain(|path, _| art.verify(path).is_ok());
        let text = Arc::from(exported.to_text().as_bytes());
        let has_player = *form != Form::Json;
        if has_player {
            // Art that has gone missing from the project, or has been damaged there, stays as it was last exported.
            let manifest = Manifest::read(out);
            for path in Art::named_by(&exported, packages) {
                if !files.contains_key(path)
                    && let Some(bytes) = manifest.earlier_copy(path)
                {
                    files.insert(path.into(), bytes.into());
                }
            }
        }
        files.extend(icon_files(&exported, packages));
        if has_player {
            files.extend(font_files(&exported));
        }
        // A program may have no ending, and so must not be named like a folder of art.
        let is_folder = |stem: &str| files.keys().any(|path| without_case(path).starts_with(&format!("{stem}/")));
        let stem = file_stem(document.title(), |stem| stem == "art" || is_folder(stem));
        let mut folder = out.to_owned();
        let mut game_file = GAME_FILE.to_owned();
        let mut program = None;
        if has_player {
            files.insert("player-licences.txt".into(), LICENCES.as_bytes().into());
        }
        match form {
            Form::Json => {
                folder = folder_of(out);
                game_file = file_name(out)?;
            }
            Form::Desktop(player) => {
                let (ending, bytes) = players::desktop_program(player)?;
                files.insert(program.insert(stem + ending).clone(), bytes);
                files.extend([players::notices(&folder_of(player))]);
            }
            Form::Web(player) => {
                files.extend(players::web_files(player, document.title())?);
                files.extend([players::notices(player)]);
                let zip = zipped(&files, &text).map_err(|cause| FileError::Write { path: out.into(), cause })?;
                files.insert(stem + ".zip", zip.into());
            }
        }
        Ok(Self { folder, files: files.into_iter().chain([(game_file, text)]).collect(), program, has_player })
    }

    /// `source` is the game's own file. Unless this `overwrites`, it writes nothing if that would replace a file
    /// that is not as an export has left it.
    pub fn write(&self, source: Option<&Path>, overwrites: bool) -> Result<(), FileError> {
        let source = source.filter(|_| disk::LASTS).and_then(|source| disk::resolve(source).ok());
        let mut manifest = Manifest::read(&self.folder);
        let mut due = Vec::new();
        let mut foreign = Vec::new();
        for (name, bytes) in &self.files {
            let path = self.folder.join(name);
            if source.is_some() && disk::resolve(&path).ok() == source {
                return Err(FileError::OverGame { path });
            }
            match content(&path) {
                // The manifest claims a file only if it is written, since it may be the project's own.
                Some(there) if *there == **bytes => continue,
                Some(there) if there.is_empty() || manifest.has(name, &there) => {}
                _ if disk::is_taken(&path) => foreign.push(name.clone()),
                _ => {}
            }
            due.push((name, bytes));
        }
        if !foreign.is_empty() && !overwrites {
            return Err(FileError::Foreign { folder: self.folder.clone(), files: foreign });
        }
        let written = due.into_iter().try_for_each(|(name, bytes)| {
            save_below(&self.folder.join(name), bytes).map(|()| manifest.note(name, bytes))
        });
        let is_project_folder = source.as_deref().and_then(Path::parent) == disk::resolve(&self.folder).ok().as_deref();
        if written.is_ok() && self.has_player && !is_project_folder {
            manifest.clear_out(self.files.iter().map(|(name, _)| name.as_str()));
        }
        written.and(manifest.write())?;
        self.program.iter().try_for_each(|name| players::make_runnable(&self.folder.join(name)))
    }
}

/// The game icons that a game uses and, if there are any, their credits.
fn icon_files(document: &Document, packages: &Packages) -> Files {
    let paths = Art::icons_named_by(document, packages).into_iter();
    let mut files: Files = paths.filter_map(|path| IconSet::built_in().read(&path).map(|svg| (path, svg))).collect();
    if !files.is_empty() {
        files.insert(icons::CREDITS_PATH.into(), icons::CREDITS.as_bytes().into());
    }
    files
}

/// The fonts that a player lacks for a game's scripts and, if there are any, their licence.
fn font_files(document: &Document) -> Files {
    let needed = fonts::needed_by(document);
    let licence = (!needed.is_empty()).then_some((fonts::LICENCE.0, fonts::LICENCE.1.as_bytes()));
    fonts::built_in()
        .filter(|(path, _)| needed.contains(path))
        .chain(licence)
        .map(|(path, bytes)| (path.into(), bytes.into()))
        .collect()
}

fn file_name(out: &Path) -> Result<String, FileError> {
    let name = out.file_name().and_then(|name| name.to_str()).filter(|_| !out.is_dir());
    let fault = || FileError::Write { path: out.into(), cause: std::io::Error::other("it is not the name of a file") };
    name.map(str::to_owned).ok_or_else(fault)
}

fn zipped(files: &Files, game: &[u8]) -> std::io::Result<Vec<u8>> {
    archive::zip(files.iter().map(|(name, bytes)| (name.as_str(), &**bytes)).chain([(GAME_FILE, game)]))
}

/// `None` for what is not there, or is nothing that an export could have written.
fn content(path: &Path) -> Option<Vec<u8>> {
    let bytes = (disk::is_taken(path) && disk::is_ordinary(path)).then(|| disk::read(path, players::MOST_BYTES + 1));
    bytes?.ok().filter(|bytes| bytes.len() <= players::MOST_BYTES)
}
