//! The samples and templates that are built into the tools.

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::Path;
use roguewright_engine::{Document, Packages, ReadError};

#[derive(Clone, Copy, Debug)]
pub struct Bundled {
    pub id: &'static str,
    pub text: &'static str,
}

/// Each list is of the files in one folder of `samples/art`, or of the `art` that is `in` another folder of samples.
macro_rules! art {
    ($folder:literal: $($name:literal)*) => { art!($folder in "": $($name)*) };
    ($folder:literal in $within:literal: $($name:literal)*) => {
        &[$((
            concat!("art/", $folder, "/", $name),
            include_bytes!(concat!("../../../samples/", $within, "art/", $folder, "/", $name)),
        )),*]
    };
}

macro_rules! bundled {
    ($folder:literal $id:literal) => {
        Bundled { id: $id, text: include_str!(concat!("../../../samples/", $folder, $id, ".rogue.json")) }
    };
}

/// The art that the samples share. A game's folder gets only what that game uses.
const ART: [&[(&str, &[u8])]; 7] = [
    art!("crawler":
        "acolyte.png" "arrow.png" "bat.png" "bellringer.png" "boss.png" "carpet.png" "coin.png" "ferryman.png"
        "fire_staff.png" "fireball.png" "floor.png" "friend.png" "fruit.png" "grey_key.png" "heart.png" "hero.png"
        "hound.png" "moss.png" "pillar.png" "pit.png" "red_key.png" "sexton.png" "shade.png" "skull.png" "slime.png"
        "spikes.png" "torch.png" "turret.png" "wall.png" "watcher.png" "water.png" "water_bolt.png" "water_staff.png"
        "wick_eater.png" "wisp.png"),
    art!("crawler" in "templates/": "apple.png" "rat.png" "scout.png" "warlock.png"),
    art!("models": "miner.glb"),
    art!("tiles": "roots.png" "stone.png"),
    art!("sounds":
        "block.wav" "card.wav" "clear.wav" "defeat.wav" "gain.wav" "heal.wav" "hit.wav" "hurt.wav" "kill.wav" "shot.wav"
        "victory.wav" "chase.ogg" "deep.ogg"),
    art!("story": "pithead.svg" "rockfall.svg"),
    art!("titles": "cave.png" "mine.png"),
];

pub const TEMPLATES: [Bundled; 4] = [
    bundled!("templates/" "blank"),
    bundled!("templates/" "deckbuilder"),
    bundled!("templates/" "crawler"),
    bundled!("templates/" "survival"),
];

/// Whole looks that a game can start from in place of the default theme. They hold a skin and a theme, and no rules.
pub const THEMES: [Bundled; 2] = [bundled!("themes/" "paper"), bundled!("themes/" "pixel")];

pub const COOKBOOK: Bundled = bundled!("" "cookbook");

pub const SAMPLES: [Bundled; 6] = [
    bundled!("" "deckbuilder"),
    bundled!("" "crawler"),
    bundled!("" "survival"),
    bundled!("" "hybrid"),
    COOKBOOK,
    bundled!("" "reference"),
];

/// A permanent id that no other game has. Players' saves, profiles and recordings are kept by it.
pub fn new_game_id() -> String {
    format!("{:016x}", crate::random::fresh_number())
}

impl Bundled {
    pub fn art(&self) -> crate::art::Art {
        crate::art::Art::holding(ART.into_iter().flatten().map(|(path, bytes)| ((*path).into(), (*bytes).into())))
    }

    pub fn document(&self) -> Result<Document, ReadError> {
        Document::parse(self.text)
    }

    /// A new game that starts as a copy of this one, with a title and a permanent id of its own.
    pub fn start(&self, title: &str) -> Result<Document, ReadError> {
        self.copy_with(&[("title", title), ("description", "")])
    }

    /// The same game with a permanent id of its own, for a designer to go on from.
    pub fn copy(&self) -> Result<Document, ReadError> {
        self.copy_with(&[])
    }

    fn copy_with(&self, fields: &[(&str, &str)]) -> Result<Document, ReadError> {
        let mut document = self.document()?;
        let packages = Packages::standard();
        let id = new_game_id();
        for &(field, value) in fields.iter().chain(&[("id", id.as_str())]) {
            let patches = Site::root(&document, &packages).assign(&Path::default().join(field), Some(value.into()));
            document.apply(patches);
        }
        Ok(document)
    }
}
