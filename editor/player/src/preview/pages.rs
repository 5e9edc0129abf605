//! The pages that an entry holds, drawn by the game's own layouts straight from the document.
//!
//! No run is needed, so a page follows each key that is typed, and shows whatever else is wrong with the game.

use egui::{Rect, Ui, Vec2, vec2};
use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::document::{Path, Section};
use roguewright_engine::internal::skin::Fact;
use roguewright_engine::view::{Look, SceneView};
use roguewright_engine::view::{StoryKind, StoryView};
use roguewright_ui::theme::parse_color;

use super::Device;
use crate::playback::Pace;
use crate::run_screen::{scene, story};
use crate::skin;
use crate::stage::{Format, Presence, Stage};
use crate::subject::Setting;

/// One page of an event, an opening or an ending.
#[derive(Debug)]
pub struct WrittenPage {
    /// Where its text is written.
    pub text: Path,
    /// What tells it from the other pages of its entry.
    pub name: String,
    content: Content,
    /// The entry, the name and the look of the act in which it is met.
    act: Option<(String, String, Look)>,
}

#[derive(Debug)]
enum Content {
    Event(Box<SceneView>),
    /// With the index of the page.
    Story(StoryView, usize),
}

pub(super) fn page_name(story: &StoryView, page: usize) -> String {
    let kind = match story.kind {
        StoryKind::Opening => "Opening",
        StoryKind::Victory => "Victory",
        StoryKind::Defeat => "Defeat",
        _ => "Ending",
    };
    if story.pages.len() > 1 { format!("{kind}, page {}", page + 1) } else { kind.into() }
}

/// Names a page of an event after the option that leads to it.
fn scene_name(entry: &Site<'_>, page: &Path) -> String {
    let around = (3..page.keys().len()).rev().filter_map(|depth| entry.at(&page.first(depth)));
    match around.filter_map(|row| row.json().text("label").map(str::to_owned)).next() {
        Some(option) => format!("After “{option}”"),
        None if *page == entry.path => "First page".into(),
        None => "Page".into(),
    }
}

/// The act itself, or the first act that draws this event, or else the game's first.
fn act_of(entry: &Site<'_>) -> Option<(String, String, Look)> {
    let acts = entry.document_root().field(Section::Acts.id())?.children();
    let has_it = |act: &&Site<'_>| {
        let mut events = act.json().get("events").into_iter().flat_map(|events| events.items());
        act.path == entry.path || events.any(|event| event.as_str() == entry.path.field())
    };
    let act = acts.iter().find(has_it).or(acts.first())?;
    Some((act.path.to_string(), entry_name(act.json(), act.path.field()?), Look::of(act.json())))
}

impl WrittenPage {
    /// Every page of an entry in the order of the document or, at the root, the game's own opening and endings.
    pub fn all_in(entry: &Site<'_>) -> Vec<Self> {
        let act = act_of(entry);
        let page = |place: Path, name, content| Self { text: place.join("story"), name, content, act: act.clone() };
        let mut pages = Vec::new();
        for story in StoryView::all_of(entry) {
            for (index, each) in story.pages.iter().enumerate() {
                let content = Content::Story(story.clone(), index);
                pages.push(page(Path::parse(&each.source), page_name(&story, index), content));
            }
        }
        // The root holds every entry, whose pages are not the game's own.
        for (place, scene) in if entry.path.keys().is_empty() { Vec::new() } else { SceneView::pages_in(entry) } {
            let name = scene_name(entry, &place);
            pages.push(page(place, name, Content::Event(scene.into())));
        }
        pages
    }

    /// The size of its whole picture, in points of the device.
    pub fn size(device: Device) -> Vec2 {
        match device {
            Device::Desktop => vec2(1280.0, 720.0),
            Device::Phone => vec2(360.0, 640.0),
            Device::PhoneSideways => vec2(740.0, 320.0),
        }
    }

    /// Draws it so that it fills `rect`, which has the proportions of [`WrittenPage::size`].
    pub fn show(&self, ui: &mut Ui, rect: Rect, device: Device) {
        let act = self.act.as_ref().map(|(entry, _, look)| (&**entry, look));
        let (subject, scenery) = match &self.content {
            Content::Event(page) => {
                let subject = scene::printed(page).maybe(Fact::Act, self.act.as_ref().map(|(_, name, _)| name));
                (Some(subject), if page.look.layout.is_some() { Some((&*page.entry, &page.look)) } else { act })
            }
            Content::Story(story, page) => {
                (story::subject(story, *page), story.pages.get(*page).map(|page| (&*story.entry, &page.look)))
            }
        };
        let Some(subject) = subject else { return };
        let skin = skin::current(ui.ctx());
        let looks = subject.look.into_iter().chain(act.map(|(_, look)| look));
        let mut backgrounds = looks.map(|look| &look.background).chain([&skin.theme.background]);
        let mut stage = Stage::new(("written page", ui.scope_id(), &self.text));
        stage.feedback.pace = Pace { reduced_motion: true, ..Pace::default() };
        stage.setting = Setting {
            act_color: act.and_then(|(_, look)| parse_color(&look.color)),
            background: backgrounds.find(|path| !path.is_empty()).cloned().unwrap_or_default(),
            ..Setting::default()
        };
        let mut format = Format::fitting(Self::size(device), 1.0);
        format.unit *= rect.width() / Self::size(device).x;
        stage.show_as(ui, rect, format, None, |renderer| {
            let (entry, look) = scenery.unzip();
            renderer.backdrop(entry.unwrap_or_default(), look);
            renderer.screen(&subject, Presence::Pictured);
        });
    }
}
