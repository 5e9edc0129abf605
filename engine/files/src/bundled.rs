//! The samples and templates that are built into the tools.

use std::hash::{BuildHasher, RandomState};

use roguewright_engine::internal::{Path, Site};
use roguewright_engine::{Document, Packages, ReadError};

#[derive(Clone, Copy, Debug)]
pub struct Bundled {
    pub id: &'static str,
    pub text: &'static str,
    pictures: &'static [(&'static str, &'static [u8])],
}

macro_rules! bundled {
    ($folder:literal $id:literal $(with $($picture:literal)*)?) => {
        Bundled {
            id: $id,
            text: include_str!(concat!("../../../samples/", $folder, $id, ".rogue.json")),
            pictures: &[$($((
                concat!("art/", $id, "/", $picture, ".png"),
                include_bytes!(concat!("../../../samples/art/", $id, "/", $picture, ".png")),
            )),*)?],
        }
    };
}

pub const TEMPLATES: [Bundled; 4] = [
    bundled!("templates/" "blank"),
    bundled!("templates/" "deckbuilder"),
    bundled!("templates/" "crawler"),
    bundled!("templates/" "survival"),
];

pub const COOKBOOK: Bundled = bundled!("" "cookbook");

pub const SAMPLES: [Bundled; 6] = [
    bundled!("" "deckbuilder"),
    bundled!("" "crawler" with
        "arrow" "boss" "carpet" "fire_staff" "fireball" "floor" "friend" "fruit" "grey_key" "heart" "hero" "moss"
        "pillar" "pit" "red_key" "skull" "slime" "spikes" "torch" "turret" "wall" "water" "water_bolt" "water_staff"),
    bundled!("" "survival"),
    bundled!("" "hybrid"),
    COOKBOOK,
    bundled!("" "reference"),
];

impl Bundled {
    pub fn art(&self) -> crate::Art {
        crate::Art::holding(self.pictures)
    }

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
