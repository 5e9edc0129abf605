//! Where a game names its art.

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::{ArtKind, GAME_ICON_PREFIX, Shape, TextStyle};
use roguewright_engine::internal::document::{Json, Path};
use roguewright_engine::{Document, Packages};

pub struct Use<'a> {
    pub pointer: Path,
    pub path: &'a str,
    /// The look or the theme that names it.
    pub holder: &'a Json,
}

#[derive(Default)]
pub struct Uses<'a> {
    pub files: Vec<Use<'a>>,
    /// The names of game icons, known or not, and where each stands.
    pub icons: Vec<(Path, &'a str)>,
}

/// The art in looks and in the theme. A path that could not be followed safely is left out: it is an error of the game.
pub fn uses<'a>(document: &'a Document, packages: &Packages) -> Uses<'a> {
    let root = document.root();
    let mut found = Uses::default();
    if let Some((site, theme)) = Site::root(document, packages).field("theme").zip(root.get("theme")) {
        gather(&site.shape, [theme; 2], &|| site.path.clone(), &mut found);
    }
    for (section, field) in packages.sections().filter_map(|it| Some((&it.id, it.field("look")?))) {
        for (id, entry) in root.get(section).into_iter().flat_map(Json::fields) {
            for (upgrades, variant) in std::iter::successors(Some(entry), |entry| entry.get("upgrade")).enumerate() {
                let pointer =
                    || (0..upgrades).fold(Path::entry(section, id), |path, _| path.join("upgrade")).join("look");
                if let Some(look) = variant.get("look") {
                    gather(&field.shape, [look; 2], &pointer, &mut found);
                }
            }
        }
    }
    found
}

/// A large game has thousands of looks and little art, so a pointer is made only where it is needed.
fn gather<'a>(shape: &Shape, [holder, value]: [&'a Json; 2], pointer: &dyn Fn() -> Path, found: &mut Uses<'a>) {
    match shape {
        Shape::Text(TextStyle::Art(kind)) => {
            let path = value.as_str().filter(|path| ArtKind::of_path(path) == Some(*kind));
            found.files.extend(path.map(|path| Use { pointer: pointer(), path, holder }));
        }
        Shape::Text(TextStyle::Icon) => {
            let icon = value.as_str().filter(|icon| icon.starts_with(GAME_ICON_PREFIX));
            found.icons.extend(icon.map(|icon| (pointer(), icon)));
        }
        Shape::Record(record) => {
            for (field, value) in value.fields().filter_map(|(name, value)| Some((record.field(name)?, value))) {
                gather(&field.shape, [holder, value], &|| pointer().join(&field.name), found);
            }
        }
        Shape::List(item) => {
            for (index, value) in value.items().iter().enumerate() {
                gather(item, [holder, value], &|| pointer().join(index), found);
            }
        }
        _ => {}
    }
}
