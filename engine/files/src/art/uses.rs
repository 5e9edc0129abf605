//! Where a game names its art.

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::{ArtKind, Shape, TextStyle};
use roguewright_engine::internal::document::{Json, Path};
use roguewright_engine::{Document, Packages};

pub struct Use<'a> {
    pub pointer: Path,
    pub path: &'a str,
    /// The look or the theme that names it.
    pub holder: &'a Json,
}

/// The art in looks and in the theme. A path that could not be followed safely is left out: it is an error of the game.
pub fn uses<'a>(document: &'a Document, packages: &Packages) -> Vec<Use<'a>> {
    let root = document.root();
    let mut found = Vec::new();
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
fn gather<'a>(shape: &Shape, [holder, value]: [&'a Json; 2], pointer: &dyn Fn() -> Path, found: &mut Vec<Use<'a>>) {
    match shape {
        Shape::Text(TextStyle::Art(kind)) => {
            let path = value.as_str().filter(|path| ArtKind::of_path(path) == Some(*kind));
            found.extend(path.map(|path| Use { pointer: pointer(), path, holder }));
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
