//! What a designer can do to a document, and the patches that each such change comes to.

use roguewright_engine::internal::analysis::{Site, Usage, follow_name, redirect, rename_entry, rename_name};
use roguewright_engine::internal::document::{Json, Key, Patch, Path};
use roguewright_engine::{Document, Packages};

#[derive(Clone, Debug)]
pub enum Change {
    /// `None` takes the value away.
    Set(Path, Option<Json>),
    /// Into a list, ahead of the item now at this path.
    Insert(Path, Json),
    /// Gives an entry another id. With `remember`, players' saves still find it by the old one.
    RenameEntry {
        entry: Path,
        to: String,
        remember: bool,
    },
    /// Makes the uses of a name in an entry follow it.
    RenameUses {
        entry: Path,
        from: String,
        to: String,
    },
    /// Makes one use of the entry `from` name another, or takes it out.
    Redirect {
        usage: Usage,
        from: String,
        to: Option<String>,
    },
    Patch(Patch),
}

impl Change {
    /// Returns the patches that take it back, or `None` if it does not fit the document.
    pub fn apply(&self, document: &mut Document, packages: &Packages) -> Option<Vec<Patch>> {
        // The site is let go of first, so that the document is changed in place and not copied.
        let patches = self.patches(&Site::root(document, packages))?;
        document.apply(patches)
    }

    fn patches(&self, root: &Site<'_>) -> Option<Vec<Patch>> {
        Some(match self {
            Self::Set(path, Some(Json::String(name))) if path.keys().len() == 3 && path.field() == Some("name") => {
                // A variant's name is stored with all else that it changes, so its wording is changed after that.
                [root.assign(path, Some(Json::String(name.clone()))), follow_name(root, &path.parent(), name)].concat()
            }
            Self::Set(path, value) => root.assign(path, value.clone()),
            Self::Insert(path, value) => root.insert(path, value.clone()),
            Self::Patch(patch) => vec![patch.clone()],
            Self::RenameEntry { entry, to, remember } => {
                rename_entry(root, entry.section()?, entry.field()?, to, *remember)
            }
            Self::RenameUses { entry, from, to } => rename_name(root, &root.at(entry)?, from, to),
            Self::Redirect { usage, from, to } => redirect(root, usage, from, to.as_deref()),
        })
    }
}

/// Where a row ends up when it is moved to `to`. `None` if that is where it is, or inside itself.
pub fn landing(from: &Path, to: &Path) -> Option<Path> {
    let list = from.parent();
    let removed = from.index()?;
    let keys = to.keys().iter().enumerate().map(|(depth, key)| match key {
        Key::Index(index) if depth == list.keys().len() && to.starts_with(&list) && *index > removed => {
            Key::Index(index - 1)
        }
        key => key.clone(),
    });
    Some(keys.collect()).filter(|landing| landing != from && !to.starts_with(from))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(from: &str, to: &str, expected: Option<&str>) {
        assert_eq!(landing(&Path::parse(from), &Path::parse(to)), expected.map(Path::parse), "{from} to {to}");
    }

    #[test]
    fn a_move_allows_for_the_gap_that_it_leaves() {
        check("/p/0", "/p/3", Some("/p/2"));
        check("/p/2", "/p/0", Some("/p/0"));
        check("/p/0", "/p/1/then/0", Some("/p/0/then/0"));
        check("/p/1/then/0", "/p/2", Some("/p/2"));
    }

    #[test]
    fn a_row_cannot_move_into_itself_or_to_where_it_is() {
        check("/p/1", "/p/1/then/0", None);
        check("/p/1", "/p/1", None);
        check("/p/1", "/p/2", None);
    }
}
