//! Entries from other tools: enemies and mutations from XML files, and rooms from level editors. It is all or nothing.

mod rooms;
mod xml;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fmt, io};

use roguewright_engine::Document;
use roguewright_engine::internal::analysis::{entry_name, id_from_name};
use roguewright_engine::internal::document::{Json, Path as Pointer, Section};
use roguewright_engine::internal::limits::ENTRIES;

use crate::art::NewArt;
use crate::disk;
use crate::encoding::Encoding;
use crate::error::ImportError;
use crate::read::read_bytes;

/// What a folder or a level would bring into a game.
#[derive(Clone, Debug)]
pub struct Import {
    pub entries: Vec<Imported>,
    /// What was read and is not used.
    pub notes: Vec<String>,
    /// The pictures that the entries name, by the paths that the game's art gives them in this order.
    pub art: Vec<NewArt>,
}

/// One entry. It displays as a line.
#[derive(Clone, Debug)]
pub struct Imported {
    pub entry: Pointer,
    pub name: String,
    /// Otherwise the game has one of this name, which gets these values and keeps the rest.
    pub is_new: bool,
    pub values: Vec<(Pointer, Json)>,
    /// The values in words.
    pub summary: String,
}

impl fmt::Display for Imported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = match self.entry.section() {
            Some(Section::Enemies) => "enemy",
            Some(Section::Mutations) => "mutation",
            Some(Section::TileSheets) => "tile sheet",
            Some(Section::Tiles) => "tile",
            _ => "room",
        };
        write!(f, "{} {noun} {}: {}", if self.is_new { "New" } else { "Changed" }, self.name, self.summary)
    }
}

/// The XML files in and under a folder, in the order of their paths.
fn xml_files(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let fail = |path: &Path, cause: io::Error| format!("{}: cannot be read: {cause}.", path.display());
    let mut files = disk::files_under(folder).map_err(|cause| fail(folder, cause))?;
    // A folder is listed only if it is a link, or cannot be read. The latter might hold enemies.
    for listed in files.iter().filter(|path| disk::is_folder(path) && !path.is_symlink()) {
        disk::files_under(listed).map_err(|cause| fail(listed, cause))?;
    }
    files.retain(|path| disk::is_ordinary(path) && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("xml")));
    if files.len() > ENTRIES {
        return Err(format!("There are more XML files than the limit of {ENTRIES} entries."));
    }
    Ok(files)
}

impl Import {
    /// `encoding` is that of the files which do not say what theirs is.
    pub fn read(folder: &Path, game: &Document, encoding: Encoding) -> Result<Self, ImportError> {
        let files = xml_files(folder).map_err(|fault| ImportError(vec![fault]))?;
        let named =
            |file: &PathBuf| (file.strip_prefix(folder).unwrap_or(file).display().to_string(), read_bytes(file));
        let import = Self::parse(files.iter().map(named), game, encoding)?;
        if import.entries.is_empty() {
            return Err(ImportError(vec![format!("{} has no XML file of an enemy or a modifier.", folder.display())]));
        }
        Ok(import)
    }

    /// Each file comes as its name and its bytes.
    pub fn parse(
        files: impl Iterator<Item = (String, io::Result<Vec<u8>>)>,
        game: &Document,
        encoding: Encoding,
    ) -> Result<Self, ImportError> {
        let mut import = Self { entries: Vec::new(), notes: Vec::new(), art: Vec::new() };
        let mut faults = Vec::new();
        let mut places = Places::of(game);
        let mut names = HashSet::new();
        for (file, bytes) in files {
            match bytes.map(|bytes| xml::read(&xml::decode(&bytes, encoding)?)) {
                Err(cause) => faults.push(format!("{file}: cannot be read: {cause}.")),
                Ok(Err((line, cause))) => faults.push(format!("{file}:{line}: {cause}")),
                Ok(Ok(None)) => {
                    import.notes.push(format!("{file} is neither an enemy nor a modifier, and is passed over."))
                }
                Ok(Ok(Some(found))) if !names.insert((found.section, found.name.clone())) => {
                    faults.push(format!("{file}:{}: Another file has the name “{}” too.", found.line, found.name));
                }
                Ok(Ok(Some(found))) => {
                    let note = |name| format!("{file}: a mutation has no {name}, so that is passed over.");
                    import.notes.extend(found.unused.iter().map(note));
                    import.entries.push(places.place(found));
                }
            }
        }
        if faults.is_empty() { Ok(import) } else { Err(ImportError(faults)) }
    }
}

/// Which entries there are, by section and name, and which ids are taken.
struct Places {
    named: HashMap<(Section, String), Pointer>,
    taken: HashSet<Pointer>,
}

impl Places {
    fn of(game: &Document) -> Self {
        let mut places = Self { named: HashMap::new(), taken: HashSet::new() };
        for section in [Section::Enemies, Section::Mutations, Section::Rooms, Section::Tiles, Section::TileSheets] {
            for (id, entry) in game.root().section(section).into_iter().flat_map(Json::fields) {
                places.named.entry((section, entry_name(entry, id))).or_insert_with(|| Pointer::entry(section, id));
                places.taken.insert(Pointer::entry(section, id));
            }
        }
        places
    }

    /// The entry that has a name, or else a free place for one, and whether it is new.
    fn claim(&mut self, section: Section, name: &str) -> (Pointer, bool) {
        if let Some(namesake) = self.named.get(&(section, name.into())) {
            return (namesake.clone(), false);
        }
        let entry =
            Pointer::entry(section, &id_from_name(name, |id| self.taken.contains(&Pointer::entry(section, id))));
        self.taken.insert(entry.clone());
        (entry, true)
    }

    fn place(&mut self, xml::XmlEntry { section, name, values, .. }: xml::XmlEntry) -> Imported {
        let (entry, is_new) = self.claim(section, &name);
        let health = (section == Section::Enemies).then(|| ("health", 1.into()));
        let blank = is_new.then(|| (entry.clone(), Json::object([("name", (*name).into())].into_iter().chain(health))));
        let summary = values.iter().map(|value| &*value.words).collect::<Vec<_>>().join(", ");
        let inside = |field: &str| field.split('/').fold(entry.clone(), |path, key| path.join(key));
        let values =
            blank.into_iter().chain(values.into_iter().map(|value| (inside(value.field), value.json))).collect();
        Imported { entry, name, is_new, values, summary }
    }
}
