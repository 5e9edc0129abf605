//! Exporting a game: as data for a frontend, or with a player for a desktop or a browser.
//!
//! An [`Export`] is made whole in memory, and only then written. The `manifest` in its folder says which files earlier
//! exports wrote, so that those are replaced or cleared out and no others are. Cards for paper are in `print`.

#[cfg(not(target_arch = "wasm32"))]
mod building;
mod desktop;
mod icon;
mod manifest;
mod players;
pub mod print;
mod web;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[cfg(not(target_arch = "wasm32"))]
pub use building::Checkout;
pub use icon::ICON_FILE;
use icon::Icon;
use manifest::Manifest;
pub use players::{Players, exported_game};
use roguewright_engine::{Document, Invalid, Packages, Problem};

use crate::art::{Art, folder_of};
use crate::disk::Files;
use crate::error::FileError;
use crate::icons::{self, IconSet};
use crate::names::without_case;
pub use crate::names::{GAME_FILE, file_stem};
use crate::pack::{self, Pack};
pub use crate::platform::{Platform, PlayerKind};
use crate::write::{check_readable, save_below};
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
    /// A folder and a zip of it, with a copy of this program.
    Desktop(PathBuf),
    /// A folder and a zip of it, with the web player that is in this folder.
    Web(PathBuf),
    /// One HTML file that holds the game, its art, and the web player that is in this folder.
    Page(PathBuf),
    /// One file with what a content pack changes in the game beneath it.
    Pack,
}

/// The files of an export, by their paths in its folder.
#[derive(Clone, Debug)]
struct Contents {
    files: Files,
    /// The one that holds the game.
    game_file: String,
    /// Those that can be run. The first starts the game.
    programs: Vec<String>,
}

impl Contents {
    fn of_one(name: String, bytes: Arc<[u8]>) -> Self {
        Self { files: [(name.clone(), bytes)].into(), game_file: name, programs: Vec::new() }
    }

    fn add_program(&mut self, name: String, bytes: Arc<[u8]>) {
        self.programs.push(name.clone());
        self.files.insert(name, bytes);
    }

    fn move_into(&mut self, folder: &str) {
        let files = std::mem::take(&mut self.files).into_iter();
        self.files = files.map(|(name, bytes)| (format!("{folder}/{name}"), bytes)).collect();
        self.game_file = format!("{folder}/{}", self.game_file);
    }

    /// Adds a zip of all the files. A browser downloads nothing else.
    fn with_zip(mut self, name: String) -> io::Result<Self> {
        let zip = archive::zip_all(&self.files, &self.programs)?.into();
        if !disk::LASTS {
            return Ok(Self::of_one(name, zip));
        }
        self.files.insert(name, zip);
        Ok(self)
    }
}

/// What a game is known by among a player's other programs.
struct Identity<'a> {
    document: &'a Document,
    id: &'a str,
    title: &'a str,
    /// The title as the name of a file, without an ending.
    stem: String,
    icon: Icon,
}

/// All the files of an export, before any is written. The same game always gives the same bytes.
#[derive(Clone, Debug)]
pub struct Export {
    folder: PathBuf,
    contents: Contents,
    /// Several games may share a folder of data or of pages, but one with a player beside it holds one game.
    owns_folder: bool,
}

impl Export {
    /// `out` is the file or the folder, as the form has it. The game must have no errors, and no art outside its folder.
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
        let owns_folder = matches!(form, Form::Desktop(_) | Form::Web(_));
        let game_file = if *form == Form::Json { file_name(out)? } else { GAME_FILE.into() };
        let mut contents = Contents::of_one(game_file, exported.to_text().as_bytes().into());
        contents.files.extend(art.gather(&exported, packages).into_iter().filter(|(path, _)| art.verify(path).is_ok()));
        contents.files.extend(icon_files(&exported, packages));
        if owns_folder {
            keep_lost_art(&mut contents.files, &exported, packages, out);
        }
        let contents = match form {
            Form::Pack => as_pack(contents.files, document, packages, out)?,
            _ => with_player(contents, &exported, form, out)?,
        };
        Ok(Self { folder: if owns_folder { out.into() } else { folder_of(out) }, contents, owns_folder })
    }

    /// The program or the page that starts the game, once it is written. For data alone it is the game's file.
    pub fn start(&self) -> PathBuf {
        self.folder.join(self.contents.programs.first().unwrap_or(&self.contents.game_file))
    }

    /// The game comes last, so that a frontend that watches it finds its art in place.
    fn files(&self) -> impl Iterator<Item = (&String, &Arc<[u8]>)> {
        let Contents { files, game_file, .. } = &self.contents;
        files.iter().filter(move |(name, _)| *name != game_file).chain(files.get_key_value(game_file))
    }

    /// `source` is the game's own file. Unless this `overwrites`, it writes nothing if that would replace a file
    /// that is not as an export has left it.
    pub fn write(&self, source: Option<&Path>, overwrites: bool) -> Result<(), FileError> {
        let source = source.filter(|_| disk::LASTS).and_then(|source| disk::resolve(source).ok());
        let mut manifest = Manifest::read(&self.folder);
        let mut due = Vec::new();
        let mut foreign = Vec::new();
        for (name, bytes) in self.files() {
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
        if written.is_ok() && self.owns_folder && !is_project_folder {
            manifest.clear_out(self.files().map(|(name, _)| name.as_str()));
        }
        written.and(manifest.write())?;
        self.contents.programs.iter().try_for_each(|name| desktop::make_runnable(&self.folder.join(name)))
    }
}

/// `files` are those of the whole game, of which a pack holds the ones that the game beneath it does not name.
fn as_pack(mut files: Files, document: &Document, packages: &Packages, out: &Path) -> Result<Contents, FileError> {
    let base = pack::base_of(document).ok_or(FileError::NoPack)?;
    let exported = base.export(packages)?;
    files.extend(font_files(document));
    files.remove(GAME_FILE);
    let (art, icons) = (Art::named_by(&exported, packages), Art::icons_named_by(&exported, packages));
    let fonts = fonts::needed_by(&exported);
    files.retain(|path, _| !art.contains(&**path) && !icons.contains(path) && !fonts.contains(&&**path));
    // The licences go along only with what they are about.
    for (licence, ending) in [(icons::CREDITS_PATH, ".svg"), (fonts::LICENCE.0, ".ttf")] {
        if !files.keys().any(|path| path.ends_with(ending)) {
            files.remove(licence);
        }
    }
    let text = Pack::between(&base, document, files, packages)?.to_text();
    check_readable(out, &text)?;
    Ok(Contents::of_one(file_name(out)?, text.as_bytes().into()))
}

/// Adds to a game and its art all that the form needs to play it.
fn with_player(mut contents: Contents, game: &Document, form: &Form, out: &Path) -> Result<Contents, FileError> {
    let (Form::Desktop(player) | Form::Web(player) | Form::Page(player)) = form else { return Ok(contents) };
    let failure = |cause| FileError::Write { path: out.into(), cause };
    let files = &mut contents.files;
    files.extend(font_files(game));
    // A program may have no ending, and so must not be named like a folder of art.
    let is_folder = |stem: &str| files.keys().any(|path| without_case(path).starts_with(&format!("{stem}/")));
    let identity = Identity {
        document: game,
        id: game.root().get("id").and_then(|id| id.as_str()).unwrap_or_default(),
        title: game.title(),
        stem: file_stem(game.title(), |stem| stem == "art" || is_folder(stem)),
        icon: Icon::of(game, files).map_err(failure)?,
    };
    files.insert(ICON_FILE.into(), identity.icon.png(512).map_err(failure)?);
    let mut licences = LICENCES.to_owned();
    if matches!(form, Form::Desktop(_)) {
        licences += &format!("\n\nIt also holds these fonts and icons:\n\n{}\n\n{}", fonts::LICENCE.1, icons::CREDITS);
    }
    let player_folder = if matches!(form, Form::Desktop(_)) { folder_of(player) } else { player.clone() };
    files.insert("player-licences.txt".into(), licences.as_bytes().into());
    files.insert(players::NOTICES.into(), players::notices(&player_folder));
    match form {
        Form::Page(_) => {
            let page = web::single_page(files, player, &identity)?;
            return Ok(Contents::of_one(file_name(out)?, page.as_bytes().into()));
        }
        Form::Web(_) => web::add_player(&mut contents, player, &identity)?,
        _ => desktop::add_player(&mut contents, player, &identity)?,
    }
    contents.with_zip(identity.stem + ".zip").map_err(failure)
}

/// Art that has gone missing from the project, or has been damaged there, stays as it was last exported to `folder`.
fn keep_lost_art(files: &mut Files, game: &Document, packages: &Packages, folder: &Path) {
    let mut lost = Art::named_by(game, packages);
    lost.retain(|path| !files.contains_key(*path));
    if lost.is_empty() {
        return;
    }
    let manifest = Manifest::read(folder);
    let bundled = manifest.earlier_copy(web::BUNDLE).and_then(|zip| archive::unzip_all(&zip).ok()).unwrap_or_default();
    let place = manifest.game_folder();
    for path in lost {
        let earlier = manifest.earlier_copy(&format!("{place}{path}")).map(Arc::from);
        files.extend(earlier.or_else(|| bundled.get(path).cloned()).map(|bytes| (path.into(), bytes)));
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
    let fault = || FileError::Write { path: out.into(), cause: io::Error::other("it is not the name of a file") };
    name.map(str::to_owned).ok_or_else(fault)
}

/// `None` for what is not there, or is nothing that an export could have written.
fn content(path: &Path) -> Option<Vec<u8>> {
    let bytes = (disk::is_taken(path) && disk::is_ordinary(path)).then(|| disk::read(path, players::MOST_BYTES + 1));
    bytes?.ok().filter(|bytes| bytes.len() <= players::MOST_BYTES)
}
