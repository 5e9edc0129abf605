//! Which files or icons are listed: those of a shelf that match the search.

use std::sync::Arc;

use egui::{Role, Ui};
use roguewright_engine::internal::declare::{ArtKind, GAME_ICON_PREFIX, capitalize};
use roguewright_engine::internal::document::Path;
use roguewright_files::icons::IconSet;
use roguewright_files::{Asset, Catalog};
use roguewright_ui::controls::{ListItem, caption};
use roguewright_ui::theme::palette;

use crate::search::rank;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shelf {
    #[default]
    Files,
    Pictures,
    Sounds,
    Fonts,
    Unused,
    Missing,
    UsedIcons,
    Icons,
}

/// A line of the list of shelves: the shelf, its icon, its name and its help.
type Line = (Shelf, &'static str, &'static str, &'static str);

const GROUPS: [(&str, &[Line]); 3] = [
    (
        "This game",
        &[
            (Shelf::Files, "folder", "All files", "What the game names, and what is in its art folder."),
            (Shelf::Pictures, "image", "Pictures", "Pictures and sprite sheets."),
            (Shelf::Sounds, "music", "Sounds", "Sound effects and music."),
            (Shelf::Fonts, "type", "Fonts", "The game's own fonts."),
        ],
    ),
    (
        "To tidy up",
        &[
            (Shelf::Unused, "circle-dashed", "Unused", "Files that nothing names. Exports leave them out."),
            (Shelf::Missing, "image-off", "Missing", "Files that the game names, and that cannot be found or read."),
        ],
    ),
    (
        "Bundled icons",
        &[
            (Shelf::UsedIcons, "check", "In use", "The icons that this game names."),
            (Shelf::Icons, "shapes", "All icons", "The icons of game-icons.net, which any game may use."),
        ],
    ),
];

/// A file by its place in the catalog, or an icon by its place in the set.
#[derive(Clone, Copy, Debug)]
pub enum Listed {
    File(usize),
    Icon(usize),
}

#[derive(Clone, Copy)]
pub enum Thing<'a> {
    File(&'a Asset),
    Icon { name: &'a str, uses: &'a [Path] },
}

impl Listed {
    pub fn of(self, catalog: &Catalog) -> Thing<'_> {
        match self {
            Self::File(place) => Thing::File(&catalog.files[place]),
            Self::Icon(place) => {
                let name = &IconSet::built_in().names()[place];
                Thing::Icon { name, uses: catalog.icons.get(name).map_or(&[], Vec::as_slice) }
            }
        }
    }
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

impl<'a> Thing<'a> {
    /// How the game names it.
    pub fn key(self) -> &'a str {
        match self {
            Self::File(file) => &file.path,
            Self::Icon { name, .. } => name,
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::File(file) => file_name(&file.path).into(),
            Self::Icon { name, .. } => capitalize(&name.trim_start_matches(GAME_ICON_PREFIX).replace('-', " ")),
        }
    }

    pub fn uses(self) -> &'a [Path] {
        match self {
            Self::File(file) => &file.uses,
            Self::Icon { uses, .. } => uses,
        }
    }
}

impl Shelf {
    fn holds(self, file: &Asset) -> bool {
        match self {
            Self::Files => true,
            Self::Pictures => matches!(file.kind, ArtKind::Image | ArtKind::Model),
            Self::Sounds => file.kind == ArtKind::Sound,
            Self::Fonts => file.kind == ArtKind::Font,
            Self::Unused => file.uses.is_empty(),
            Self::Missing => file.fault.is_some(),
            Self::UsedIcons | Self::Icons => false,
        }
    }

    fn contents(self, catalog: &Catalog) -> Vec<Listed> {
        let icons = IconSet::built_in().names();
        match self {
            Self::Icons => (0..icons.len()).map(Listed::Icon).collect(),
            Self::UsedIcons => catalog.icons.keys().flat_map(|it| icons.binary_search(it)).map(Listed::Icon).collect(),
            _ => (0..catalog.files.len()).filter(|at| self.holds(&catalog.files[*at])).map(Listed::File).collect(),
        }
    }
}

/// What a search has found, with what it was a search of.
struct Found {
    catalog: Arc<Catalog>,
    shelf: Shelf,
    query: String,
    things: Arc<[Listed]>,
}

#[derive(Default)]
pub struct Listing {
    pub shelf: Shelf,
    pub query: String,
    found: Option<Found>,
}

impl Listing {
    pub fn show_all_files(&mut self) {
        *self = Self::default();
    }

    pub fn shelves(&mut self, ui: &mut Ui, catalog: &Catalog) {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (group, lines) in GROUPS {
            caption(ui, group);
            for &(shelf, icon, name, help) in lines {
                let count = shelf.contents(catalog).len();
                let mark = (shelf == Shelf::Missing && count > 0).then(|| ("triangle-alert", palette().warning.ink));
                let count = count.to_string();
                let item = ListItem::new(icon, name).detail(&count);
                let item = ListItem { selected: shelf == self.shelf, mark, role: Role::Tab, ..item };
                if ui.add(item).on_hover_text(help).clicked() {
                    self.shelf = shelf;
                }
            }
        }
    }

    /// Best matches first. A thing is also found by its folder, and by the ids of the entries that use it.
    pub fn things(&mut self, catalog: &Arc<Catalog>) -> Arc<[Listed]> {
        let Self { shelf, query, found } = self;
        found.take_if(|found| !Arc::ptr_eq(&found.catalog, catalog) || found.shelf != *shelf || found.query != *query);
        let search = || {
            let with_words = |listed: Listed| {
                let thing = listed.of(catalog);
                let users = thing.uses().iter().filter_map(|field| field.field_at(1));
                let others: Vec<_> = thing.key().split(['/', ':']).chain(users).collect();
                (listed, thing.label(), others.join(" "))
            };
            let all = shelf.contents(catalog).into_iter().map(with_words).collect();
            let things = rank(query, all, |(_, label, others)| (label, others)).iter().map(|found| found.0).collect();
            Found { catalog: catalog.clone(), shelf: *shelf, query: query.clone(), things }
        };
        found.get_or_insert_with(search).things.clone()
    }
}
