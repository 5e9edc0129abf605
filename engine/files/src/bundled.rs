//! The samples and templates that are built into the tools.

use std::hash::{BuildHasher, RandomState};

use roguewright_engine::internal::{Path, Site};
use roguewright_engine::{Document, Packages, ReadError};

#[derive(Clone, Copy, Debug)]
pub struct Bundled {
    pub id: &'static str,
    pub text: &'static str,
}

pub const TEMPLATES: [Bundled; 2] = [
    Bundled { id: "blank", text: include_str!("../../../samples/templates/blank.rogue.json") },
    Bundled { id: "deckbuilder", text: include_str!("../../../samples/templates/deckbuilder.rogue.json") },
];

pub const COOKBOOK: Bundled = Bundled { id: "cookbook", text: include_str!("../../../samples/cookbook.rogue.json") };

pub const SAMPLES: [Bundled; 3] = [
    Bundled { id: "deckbuilder", text: include_str!("../../../samples/deckbuilder.rogue.json") },
    COOKBOOK,
    Bundled { id: "reference", text: include_str!("../../../samples/reference.rogue.json") },
];

impl Bundled {
    pub fn document(&self) -> Result<Document, ReadError> {
        Document::parse(self.text)
    }

    /// A new game that starts as a copy of this one, with a title and a permanent id of its own.
    pub fn start(&self, title: &str) -> Result<Document, ReadError> {
        let (mut document, packages) = (self.document()?, Packages::standard());
        // The standard library seeds each `RandomState` from the operating system.
        let id = format!("{:016x}", RandomState::new().hash_one(title));
        for (field, value) in [("title", title), ("id", &id), ("description", "")] {
            let patches = Site::root(&document, &packages).assign(&Path::default().join(field), Some(value.into()));
            document.apply(patches);
        }
        Ok(document)
    }
}
