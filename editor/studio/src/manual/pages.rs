//! The manual's pages and pictures, which are built in so that they need no network and no folder.

use roguewright_engine::internal::document::Section;

pub struct Page {
    /// Its path from the folder `docs`.
    pub file: &'static str,
    pub text: &'static str,
}

impl Page {
    pub fn title(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }
}

macro_rules! pages {
    ($($file:literal)*) => { &[$(Page { file: $file, text: include_str!(concat!("../../../../docs/", $file)) }),*] };
}

/// The parts of the manual, each with its pages.
pub const PARTS: [(&str, &[Page]); 5] = [
    (
        "First steps",
        pages!("studio.md" "tutorials/deckbuilder.md" "tutorials/crawler.md" "tutorials/survival.md" "tutorials/look.md"),
    ),
    (
        "Making a game",
        pages!("rules.md" "cards-and-enemies.md" "runs.md" "rooms.md" "action.md" "caves.md" "views.md" "look.md" "art.md" "languages.md" "tables.md" "reference.md"),
    ),
    ("Testing it", pages!("playtest.md" "scenarios.md" "balance.md" "lab.md" "printing.md")),
    ("Sharing it", pages!("exporting.md" "player.md" "teams.md" "packs.md")),
    (
        "For programmers",
        pages!("command-line.md" "files.md" "frontends.md" "csharp.md" "extending.md" "architecture.md" "performance.md" "contributing.md"),
    ),
];

pub fn all() -> impl Iterator<Item = &'static Page> {
    PARTS.iter().flat_map(|(_, pages)| *pages)
}

/// The page that a link on the page `from` leads to, and the heading that it names there.
pub fn follow(from: &str, link: &str) -> Option<(&'static Page, String)> {
    let (path, heading) = link.split_once('#').unwrap_or((link, ""));
    let file = match (from.rsplit_once('/'), path.strip_prefix("../")) {
        _ if path.is_empty() => from.into(),
        (Some(_), Some(above)) => above.into(),
        (Some((folder, _)), None) => format!("{folder}/{path}"),
        (None, _) => path.into(),
    };
    Some((all().find(|page| page.file == file)?, heading.into()))
}

/// The page that explains a section's entries.
pub fn about(section: Section) -> &'static str {
    use Section::*;
    match section {
        Cards | Enemies | Encounters | Piles => "cards-and-enemies.md",
        Statuses | Relics | Items | Procedures | Resources | Tags | Variables | Constants => "rules.md",
        Heroes | Mutations | Events | Rewards | Shops | Workbenches | Pools | Acts | MapRules | Places => "runs.md",
        RunModifiers | Progression | Tutorials => "runs.md",
        Rooms | Tiles => "rooms.md",
        Weapons | Projectiles => "action.md",
        DropTables => "caves.md",
        Layouts | Feedback | Styles => "look.md",
        Animations => "art.md",
        TileSheets | Views => "views.md",
        Languages => "languages.md",
        Targets => "balance.md#targets",
        Scenarios => "scenarios.md",
    }
}

/// The picture whose path ends like this. The studio in a browser is spared their size.
pub fn picture(path: &str) -> Option<&'static [u8]> {
    macro_rules! pictures {
        ($($name:literal)*) => { &[$(($name, include_bytes!(concat!("../../../../docs/images/", $name, ".png")))),*] };
    }
    const PICTURES: &[(&str, &[u8])] = if cfg!(target_arch = "wasm32") {
        &[]
    } else {
        pictures!(
            "balance" "battle" "feedback" "gamepad" "languages" "layouts" "live" "player" "theme"
            "tutorial-crawler-1" "tutorial-crawler-2" "tutorial-deckbuilder-1" "tutorial-deckbuilder-2"
            "tutorial-look-1" "tutorial-look-2" "tutorial-survival-1"
        )
    };
    let name = path.rsplit('/').next()?.strip_suffix(".png")?;
    PICTURES.iter().find(|(own, _)| *own == name).map(|(_, bytes)| *bytes)
}
