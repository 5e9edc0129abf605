//! Enemies and mutations from a folder of XML files, one in each. It is all or nothing.

mod xml;

use std::fmt;
use std::path::{Path, PathBuf};

use roguewright_engine::Document;
use roguewright_engine::internal::limits::ENTRIES;
use roguewright_engine::internal::{Json, Path as Pointer, entry_name, id_from_name};

use crate::read::read_text;

/// What a folder would bring into a game.
#[derive(Clone, Debug)]
pub struct Import {
    pub entries: Vec<Imported>,
    /// What was read and is not used.
    pub notes: Vec<String>,
}

/// One enemy or mutation. It displays as a line.
#[derive(Clone, Debug)]
pub struct Imported {
    pub entry: Pointer,
    pub name: String,
    /// Otherwise the game has one of this name, which gets these values and keeps the rest.
    pub is_new: bool,
    pub values: Vec<(Pointer, Json)>,
    /// Those values in words.
    pub summary: String,
}

impl fmt::Display for Imported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = if self.entry.field_at(0) == Some("enemies") { "enemy" } else { "mutation" };
        write!(f, "{} {noun} {}: {}", if self.is_new { "New" } else { "Changed" }, self.name, self.summary)
    }
}

/// A line for each fault, with its file and, where there is one, its line.
#[derive(Clone, Debug, thiserror::Error)]
#[error("Nothing has been imported.\n{}", .0.join("\n"))]
pub struct ImportError(pub Vec<String>);

/// The XML files in and under a folder, in the order of their paths. Links to folders are not followed, since they can go round.
fn xml_files(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let (mut files, mut open) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = open.pop() {
        let fail = |cause: std::io::Error| format!("{}: cannot be read: {cause}.", folder.display());
        for entry in folder.read_dir().map_err(fail)? {
            let entry = entry.map_err(fail)?;
            let path = entry.path();
            // Hidden files are a desktop's own, such as the “._” twins that macOS leaves.
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            } else if entry.file_type().map_err(fail)?.is_dir() {
                open.push(path);
            } else if path.is_file() && path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("xml")) {
                files.push(path);
            }
        }
        if files.len() > ENTRIES {
            return Err(format!("There are more XML files than the limit of {ENTRIES} entries."));
        }
    }
    files.sort();
    Ok(files)
}

impl Import {
    pub fn read(folder: &Path, game: &Document) -> Result<Self, ImportError> {
        let (mut import, mut faults) = (Self { entries: Vec::new(), notes: Vec::new() }, Vec::new());
        for file in xml_files(folder).map_err(|fault| ImportError(vec![fault]))? {
            let shown = file.strip_prefix(folder).unwrap_or(&file).display();
            match read_text(&file).map(|text| xml::read(&text)) {
                Err(cause) => faults.push(format!("{shown}: cannot be read: {cause}.")),
                Ok(Err((line, cause))) => faults.push(format!("{shown}:{line}: {cause}")),
                Ok(Ok(None)) => {
                    import.notes.push(format!("{shown} is neither an enemy nor a modifier, and is passed over."))
                }
                Ok(Ok(Some(thing)))
                    if import
                        .entries
                        .iter()
                        .any(|other| other.entry.field_at(0) == Some(thing.section) && other.name == thing.name) =>
                {
                    faults.push(format!("{shown}:{}: Another file has the name “{}” too.", thing.line, thing.name));
                }
                Ok(Ok(Some(thing))) => {
                    import.notes.extend(
                        thing
                            .unused
                            .iter()
                            .map(|name| format!("{shown}: a mutation has no {name}, so that is passed over.")),
                    );
                    import.entries.push(import.entry(thing, game));
                }
            }
        }
        if faults.is_empty() && import.entries.is_empty() {
            faults.push(format!("{} has no XML file of an enemy or a modifier.", folder.display()));
        }
        if faults.is_empty() { Ok(import) } else { Err(ImportError(faults)) }
    }

    fn entry(&self, thing: xml::Thing, game: &Document) -> Imported {
        let mut known = game.root().get(thing.section).into_iter().flat_map(Json::fields);
        let namesake = known.find(|(id, entry)| entry_name(entry, id) == thing.name).map(|(id, _)| id.to_string());
        let is_taken = |id: &str| {
            let path = Pointer::entry(thing.section, id);
            game.root().at(&path).is_some() || self.entries.iter().any(|other| other.entry == path)
        };
        let (is_new, entry) = (
            namesake.is_none(),
            Pointer::entry(thing.section, &namesake.unwrap_or_else(|| id_from_name(&thing.name, is_taken))),
        );
        let blank = Json::object(
            [("name", (*thing.name).into())]
                .into_iter()
                .chain((thing.section == "enemies").then(|| ("health", 1.into()))),
        );
        let summary = thing.values.iter().map(|value| &*value.words).collect::<Vec<_>>().join(", ");
        let values = thing
            .values
            .into_iter()
            .map(|value| (value.field.split('/').fold(entry.clone(), |path, key| path.join(key)), value.json));
        Imported {
            values: is_new.then(|| (entry.clone(), blank)).into_iter().chain(values).collect(),
            entry,
            name: thing.name,
            is_new,
            summary,
        }
    }
}
