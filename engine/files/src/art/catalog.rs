//! All that a game has of art, and all that it names, each with its uses.

use std::collections::{BTreeMap, HashSet};
use std::io;

use roguewright_engine::internal::declare::ArtKind;
use roguewright_engine::internal::document::Path;
use roguewright_engine::{Document, Packages};

use super::uses::{Uses, uses};
use super::{Art, FOLDER, path_within};
use crate::disk;
use crate::names::without_case;

/// A file that the game has or names.
#[derive(Clone, Debug)]
pub struct Asset {
    pub path: String,
    pub kind: ArtKind,
    /// The fields that name it.
    pub uses: Vec<Path>,
    /// Why it is of no use to those fields, as a clause. A file with no uses is not looked into.
    pub fault: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// In the order of their paths.
    pub files: Vec<Asset>,
    /// The fields that name each game icon.
    pub icons: BTreeMap<String, Vec<Path>>,
    /// Why the art folder could not be listed, as a clause.
    pub folder_fault: Option<String>,
}

impl Art {
    /// The files that a game names, those that it has been given, and those in its art folder.
    pub fn catalog(&self, document: &Document, packages: &Packages) -> Catalog {
        let Uses { files: named, icons: named_icons, .. } = uses(document, packages);
        let mut uses = BTreeMap::<&str, Vec<Path>>::new();
        for used in named {
            uses.entry(used.path).or_default().push(used.pointer);
        }
        let with_uses = |(path, uses): (&str, _)| {
            let fault = self.verify(path).err().map(|cause| match cause.kind() {
                io::ErrorKind::NotFound => "it is not in the game's folder".into(),
                _ => cause.to_string(),
            });
            Some(Asset { path: path.into(), kind: ArtKind::of_path(path)?, uses, fault })
        };
        let mut files: Vec<_> = uses.into_iter().filter_map(with_uses).collect();

        // Windows and macOS find a file whatever case the game names it in.
        let spelling = |path: &str| if cfg!(target_os = "linux") { path.into() } else { without_case(path) };
        let mut listed: HashSet<String> = files.iter().map(|file| spelling(&file.path)).collect();
        let stored = self.stored();
        let others = stored.iter().flatten().map(String::as_str).chain(self.added());
        files.extend(others.filter(|path| listed.insert(spelling(path))).filter_map(|path| {
            Some(Asset { path: path.into(), kind: ArtKind::of_path(path)?, uses: Vec::new(), fault: None })
        }));
        files.sort_by_cached_key(|file| without_case(&file.path));

        let mut icons = BTreeMap::<_, Vec<_>>::new();
        for (field, icon) in named_icons {
            icons.entry(icon.into()).or_default().push(field);
        }
        Catalog { files, icons, folder_fault: stored.err().map(|cause| cause.to_string()) }
    }

    /// The paths of the pictures, sounds and fonts in the art folder.
    pub fn stored(&self) -> io::Result<Vec<String>> {
        let Some(folder) = self.folder.as_ref().filter(|folder| disk::is_folder(&folder.join(FOLDER))) else {
            return Ok(Vec::new());
        };
        Ok(disk::files_under(&folder.join(FOLDER))?.iter().filter_map(|file| path_within(folder, file)).collect())
    }
}
