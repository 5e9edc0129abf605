//! Pages as they are printed: those of openings and endings, and those of events.
//!
//! They are read from the document, so the pages of an unfinished game can be shown too.

use schemars::JsonSchema;
use serde::Serialize;

use super::face;
use super::view::{AbilityView, Look, SceneKind, SceneView, Text};
use crate::analysis::text::{self, Live};
use crate::analysis::{Site, entry_name};
use crate::content::StoryKind;
use crate::document::{Json, Path, Section};

/// An opening or an ending. It asks for no input, so a frontend turns its pages by itself, or passes over it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct StoryView {
    pub kind: StoryKind,
    /// A JSON Pointer to the act whose story it is. It is empty for the game's own.
    pub entry: String,
    /// The name of that act, or the title of the game.
    pub name: String,
    /// The number of that act among the game's.
    pub act: Option<u32>,
    /// There is at least one.
    pub pages: Vec<StoryPageView>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct StoryPageView {
    /// A JSON Pointer to where it is written.
    pub source: String,
    /// Empty if it has none of its own.
    pub title: String,
    /// An empty line parts two paragraphs.
    pub text: String,
    /// That of its act, with the page's own picture, icon and colour.
    pub look: Look,
}

/// A look with the picture, the icon and the colour that a page has of its own.
fn illustrated(look: Look, page: &Json) -> Look {
    let [picture, icon, color] = ["picture", "icon", "color"].map(|field| page.text(field).unwrap_or_default());
    look.illustrated(picture, icon, color)
}

/// The look of the page at `page`, which is its entry's until some page on the way there has its own.
pub(super) fn look_of_page(root: &Site<'_>, entry: Look, page: &Path) -> Look {
    let around = (1..=page.keys().len()).filter_map(|depth| root.at(&page.first(depth)));
    around.filter(is_page).fold(entry, |look, page| illustrated(look, page.json()))
}

fn is_page(site: &Site<'_>) -> bool {
    site.json().kind() == Some("page")
}

impl StoryView {
    /// A story of the act or the game at `holder`. `None` if it has no pages.
    pub(super) fn of(holder: &Site<'_>, kind: StoryKind) -> Option<Self> {
        let page = |page: &Site<'_>| StoryPageView {
            source: page.path.to_string(),
            title: page.json().text("title").unwrap_or_default().into(),
            text: page.json().text("story").unwrap_or_default().trim().into(),
            look: illustrated(Look::of(holder.json()), page.json()),
        };
        let pages: Vec<_> = holder.field(kind.field())?.children().iter().map(page).collect();
        let id = holder.path.field();
        let acts = holder.root.section(Section::Acts).into_iter().flat_map(Json::fields);
        let mut acts = acts.filter(|(_, act)| !act.flag("draft"));
        let title = || holder.json().text("title").unwrap_or_default().into();
        (!pages.is_empty()).then(|| Self {
            kind,
            entry: holder.path.to_string(),
            name: id.map_or_else(title, |id| entry_name(holder.json(), id)),
            act: acts.position(|(act, _)| Some(&**act) == id).map(|index| index as u32 + 1),
            pages,
        })
    }

    /// The stories of an act or of the game, in the order in which they are told.
    #[doc(hidden)]
    pub fn all_of(holder: &Site<'_>) -> Vec<Self> {
        let can_have = holder.path.keys().is_empty() || holder.path.section() == Some(Section::Acts);
        StoryKind::ALL.into_iter().filter(|_| can_have).filter_map(|kind| Self::of(holder, kind)).collect()
    }
}

impl SceneView {
    /// The pages of an event, and those that any entry's steps show, each with its place. No option has a way.
    #[doc(hidden)]
    pub fn pages_in(entry: &Site<'_>) -> Vec<(Path, Self)> {
        let mut pages = Vec::new();
        entry.walk(&mut |site| {
            let is_first = site.path == entry.path;
            if is_page(site) && !site.is_left_out() || is_first && entry.path.section() == Some(Section::Events) {
                pages.push((site.path.clone(), Self::printed(entry, site)));
            }
            is_first || !site.is_left_out()
        });
        pages
    }

    fn printed(entry: &Site<'_>, page: &Site<'_>) -> Self {
        let (live, look) = (Live::default(), Look::of(entry.json()));
        let option = |option: Site<'_>| AbilityView {
            name: option.json().text("label").unwrap_or_default().into(),
            look: look.clone(),
            costs: option.field("cost").map(|cost| face::costs(&cost, &live, None)).unwrap_or_default(),
            text: if option.json().flag("secret") { Text::default() } else { text::option_text(&option, &live) },
            ways: Vec::new(),
            why_not: None,
        };
        let written = page.field("options").map(|options| options.children()).unwrap_or_default();
        Self {
            kind: SceneKind::Event,
            entry: entry.path.to_string(),
            name: entry_name(entry.json(), entry.path.field().unwrap_or_default()),
            look: look_of_page(&entry.document_root(), look.clone(), &page.path),
            story: page.json().text("story").unwrap_or_default().into(),
            offers: Vec::new(),
            can_leave: written.iter().all(|option| option.json().flag("stays")),
            options: written.into_iter().map(option).collect(),
            hero: None,
            bench: None,
        }
    }
}
