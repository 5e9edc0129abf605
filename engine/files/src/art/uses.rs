//! Where a game names its art.

use std::collections::HashSet;

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::{ArtKind, GAME_ICON_PREFIX, Shape, TextStyle};
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_engine::internal::skin::default_theme;
use roguewright_engine::{Document, Packages};

pub struct Use<'a> {
    pub pointer: Path,
    pub path: &'a str,
    /// The look, the theme, the page or the entry of a skin that names it.
    pub holder: &'a Json,
}

#[derive(Default)]
pub struct Uses<'a> {
    pub files: Vec<Use<'a>>,
    /// The names of game icons, known or not, and where each stands.
    pub icons: Vec<(Path, &'a str)>,
    /// The layouts and feedback that are named, which may be the default theme's.
    skin_entries: HashSet<(Section, &'a str)>,
}

/// All art that a game names. A path that could not be followed safely is left out: it is an error of the game.
pub fn uses<'a>(document: &'a Document, packages: &Packages) -> Uses<'a> {
    let root = document.root();
    let mut found = Uses::default();
    if let Some((site, theme)) = Site::root(document, packages).field("theme").zip(root.get("theme")) {
        gather(packages, &site.shape, [theme; 2], &|| site.path.clone(), &mut found);
    }
    for (section, field) in packages.sections().filter_map(|it| Some((&it.id, it.field("look")?))) {
        for (id, entry) in root.get(section).into_iter().flat_map(Json::fields) {
            for (upgrades, variant) in std::iter::successors(Some(entry), |entry| entry.get("upgrade")).enumerate() {
                let pointer =
                    || (0..upgrades).fold(Path::entry(section, id), |path, _| path.join("upgrade")).join("look");
                if let Some(look) = variant.get("look") {
                    gather(packages, &field.shape, [look; 2], &pointer, &mut found);
                }
            }
        }
    }
    skin_uses(root, packages, |_, _, _| true, &mut found);
    let site = Site::root(document, packages);
    let is_skin = |name: &str| Section::from_id(name).is_some_and(Section::is_skin);
    for (name, value) in root.fields().filter(|(name, _)| &***name != "theme" && !is_skin(name)) {
        outside_looks(&site, [root, value], &|| Path::default().join(name), &mut found);
    }
    found
}

/// The art in any other field, such as that of a page of story. Such a field can be deep in any program, and following
/// the schema there is slow. So only a text that reads like a file or an icon has its shape looked up.
fn outside_looks<'a>(
    root: &Site<'_>,
    [holder, value]: [&'a Json; 2],
    pointer: &dyn Fn() -> Path,
    found: &mut Uses<'a>,
) {
    let reads_like_art = |text: &str| {
        text.starts_with(GAME_ICON_PREFIX)
            || text.rsplit_once('.').is_some_and(|(_, ending)| ArtKind::of_extension(ending).is_some())
    };
    if value.as_str().is_some_and(reads_like_art)
        && let Some(site) = root.at(&pointer())
    {
        gather(root.packages, &site.shape, [holder, value], pointer, found);
    }
    for (name, inner) in value.fields().filter(|(name, _)| &***name != "look") {
        outside_looks(root, [value, inner], &|| pointer().join(name), found);
    }
    for (index, inner) in value.items().iter().enumerate() {
        outside_looks(root, [holder, inner], &|| pointer().join(index), found);
    }
}

/// The icons that the default theme draws for a game with these uses. It has no files.
pub fn default_icons(game: &Uses<'_>, packages: &Packages) -> Vec<(Path, &'static str)> {
    let is_drawn =
        |section, id: &str, entry: &Json| !entry.flag("only_named") || game.skin_entries.contains(&(section, id));
    let mut found = Uses::default();
    skin_uses(default_theme(), packages, is_drawn, &mut found);
    found.icons
}

fn skin_uses<'a>(
    root: &'a Json,
    packages: &Packages,
    is_wanted: impl Fn(Section, &str, &Json) -> bool,
    found: &mut Uses<'a>,
) {
    let sections = Section::ALL.into_iter().filter(|section| section.is_skin());
    for (section, record) in sections.filter_map(|section| Some((section, packages.section(section)?))) {
        let entries = root.section(section).into_iter().flat_map(Json::fields);
        for (id, entry) in entries.filter(|(id, entry)| is_wanted(section, id, entry)) {
            gather(packages, &Shape::Record(record.clone()), [entry; 2], &|| Path::entry(section, id), found);
        }
    }
}

/// A large game has thousands of looks and little art, so a pointer is made only where it is needed.
fn gather<'a>(
    packages: &Packages,
    shape: &Shape,
    [holder, value]: [&'a Json; 2],
    pointer: &dyn Fn() -> Path,
    found: &mut Uses<'a>,
) {
    match shape {
        Shape::Text(TextStyle::Art(kind)) => {
            let path = value.as_str().filter(|path| ArtKind::of_path(path) == Some(*kind));
            found.files.extend(path.map(|path| Use { pointer: pointer(), path, holder }));
        }
        Shape::Text(TextStyle::Icon) => {
            let icon = value.as_str().filter(|icon| icon.starts_with(GAME_ICON_PREFIX));
            found.icons.extend(icon.map(|icon| (pointer(), icon)));
        }
        Shape::Reference(target) if matches!(target.section, Section::Layouts | Section::Feedback) => {
            found.skin_entries.extend(value.as_str().map(|id| (target.section, id)));
        }
        Shape::Record(record) => {
            for (field, value) in value.fields().filter_map(|(name, value)| Some((record.field(name)?, value))) {
                gather(packages, &field.shape, [holder, value], &|| pointer().join(&field.name), found);
            }
        }
        Shape::Node(slot) if slot.family.is_row() => {
            if let Some(node) = value.kind().and_then(|kind| packages.node(kind)) {
                gather(packages, &Shape::Record(node.clone()), [holder, value], pointer, found);
            }
        }
        Shape::List(item) => {
            for (index, value) in value.items().iter().enumerate() {
                gather(packages, item, [holder, value], &|| pointer().join(index), found);
            }
        }
        _ => {}
    }
}
