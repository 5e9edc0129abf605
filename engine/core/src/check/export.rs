//! The export gate: what a game looks like when it leaves the studio.

use crate::analysis::variants::OWN_FIELDS;
use crate::analysis::{Site, size, text};
use crate::compile::Game;
use crate::declare::Shape;
use crate::document::{Document, GAME, Json, Path, parse};
use crate::effects::Packages;
use crate::problem::{Invalid, Problem};

impl Document {
    /// The game as `game.json`: free of errors, with defaults written out and rules text added,
    /// and without drafts, switched-off rows and notes. It is a document like any other.
    pub fn export(&self, packages: &Packages) -> Result<Document, Invalid> {
        Game::compile(self, packages)?;
        let body = exported(&Site::root(self, packages));
        let root = body.fields().fold(GAME.header(), |root, (name, value)| root.with(name, value.clone()));
        let export = Document::from_root(root);
        // What is written out makes it larger than its source, so it may pass a limit that the source keeps.
        let unreadable = parse(&export.to_text()).err().map(|error| (error.code, error.message));
        let oversized = || size::refusal(&Site::root(&export, packages)).map(|problem| (problem.code, problem.message));
        if let Some((code, limit)) = unreadable.or_else(oversized) {
            let message =
                format!("With its defaults and rules text written out, the export could not be opened. {limit}");
            return Err(Problem::error(code, &Path::default(), message).into());
        }
        Ok(export)
    }
}

fn exported(site: &Site<'_>) -> Json {
    let children = site.children().into_iter().filter(|child| !child.is_left_out());
    match (&site.shape, site.json()) {
        (Shape::List(_), _) => Json::array(children.map(|item| exported(&item))),
        (Shape::Free, value) => value.clone(),
        (_, Json::Object(_)) => {
            let kind = if let Shape::Node(_) = site.shape { site.json().get("kind") } else { None };
            let public = children.filter(|child| child.field.as_ref().is_none_or(|field| !field.private));
            // An upgrade has to say what it clears, or it would take that from its card again.
            let card = (site.path.field() == Some("upgrade")).then(|| site.document_root().at(&site.path.parent()));
            let is_cleared = |name: &str| {
                !OWN_FIELDS.contains(&name)
                    && card.iter().flatten().any(|card| card.json().get(name).is_some_and(|value| *value != Json::Null))
            };
            let fields = public.filter_map(|child| {
                let name = child.path.field()?.to_owned();
                let value =
                    if child.field.is_some() && name == "rules_text" { rules_text(site) } else { exported(&child) };
                (value != Json::Null || is_cleared(&name)).then_some((name, value))
            });
            Json::object(kind.map(|kind| ("kind".to_owned(), kind.clone())).into_iter().chain(fields))
        }
        (_, value) => value.clone(),
    }
}

fn rules_text(entry: &Site<'_>) -> Json {
    let spans = text::entry_text(entry, &text::Live::default());
    (&serde_json::to_value(spans).unwrap_or_default()).into()
}
