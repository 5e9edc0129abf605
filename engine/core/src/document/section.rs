//! The sections of a game: the top-level fields of its document, each of which holds entries of one type by their ids.

use std::fmt;

use super::Key;

macro_rules! sections {
    ($($name:ident: $id:literal,)*) => {
        /// One of a game's sections.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Section {
            $($name),*
        }

        impl Section {
            /// In the order in which the studio lists them, and in which a compiled game numbers their entries.
            pub const ALL: [Self; [$($id),*].len()] = [$(Self::$name),*];

            /// The section's key in a document.
            pub const fn id(self) -> &'static str {
                match self {
                    $(Self::$name => $id),*
                }
            }

            pub const fn from_id(id: &str) -> Option<Self> {
                $(if is_same(id, $id) {
                    return Some(Self::$name);
                })*
                None
            }
        }
    };
}

sections! {
    Heroes: "heroes",
    Cards: "cards",
    Statuses: "statuses",
    Enemies: "enemies",
    Mutations: "mutations",
    Relics: "relics",
    Items: "items",
    Procedures: "procedures",
    Encounters: "encounters",
    Events: "events",
    Rewards: "rewards",
    Shops: "shops",
    Workbenches: "workbenches",
    Pools: "pools",
    Rooms: "rooms",
    Tiles: "tiles",
    Weapons: "weapons",
    Projectiles: "projectiles",
    DropTables: "drop_tables",
    TileSheets: "tile_sheets",
    Views: "views",
    Acts: "acts",
    MapRules: "map_rules",
    Places: "places",
    RunModifiers: "run_modifiers",
    Progression: "progression",
    Tutorials: "tutorials",
    Resources: "resources",
    Piles: "piles",
    Tags: "tags",
    Variables: "variables",
    Constants: "constants",
    Layouts: "layouts",
    Feedback: "feedback",
    Animations: "animations",
    Styles: "styles",
    Languages: "languages",
    Scenarios: "scenarios",
    Targets: "targets",
}

impl Section {
    /// The sections that a whole theme is made of.
    pub const SKIN: [Self; 4] = [Self::Layouts, Self::Feedback, Self::Animations, Self::Styles];

    /// Whether it says only how a game is drawn and heard.
    pub fn is_skin(self) -> bool {
        Self::SKIN.contains(&self) || matches!(self, Self::TileSheets | Self::Views)
    }

    /// Whether its entries are part of a compiled game. The others are read from the document by whoever needs them.
    pub fn is_compiled(self) -> bool {
        !self.is_skin() && !matches!(self, Self::Languages | Self::Targets)
    }
}

/// String equality for `const` contexts, where `==` is not available.
const fn is_same(a: &str, b: &str) -> bool {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    if a.len() != b.len() {
        return false;
    }
    let mut index = 0;
    while index < a.len() && a[index] == b[index] {
        index += 1;
    }
    index == a.len()
}

impl From<Section> for Key {
    fn from(section: Section) -> Self {
        section.id().into()
    }
}

/// A section displays as its id.
impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}
