//! Drawing an example as it would look on a screen of some size, and finding where a part is used.

use std::sync::Arc;

use egui::{Rect, Ui, UiBuilder, Vec2, vec2};
use roguewright_engine::internal::skin::{Collection, Fact, Layer, LayerKind, Purpose, State};

use super::examples::{Example, Examples, Source};
use crate::playback::Pace;
use crate::presenting;
use crate::skin::{self, GameSkin, Layout};
use crate::stage::trace::{Traced, Tracing};
use crate::stage::{Format, Presence, Stage};
use crate::subject::{Setting, States, Subject};

/// The room that a card is shown in, in points. It is scaled to fill all but a margin.
const CARD_SCREEN: Vec2 = vec2(250.0, 320.0);
const CARD_MARGIN: f32 = 0.085;
/// The size of a layout that has none, and is drawn by itself.
const ANY_SIZE: Vec2 = vec2(260.0, 56.0);
/// So many examples of each screen are looked through for a part.
const MOST_SEARCHED: usize = 6;
const MOST_NESTING: u32 = 6;

/// The screens that every layout has to work on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Device {
    #[default]
    Desktop,
    Phone,
    PhoneSideways,
}

impl Device {
    pub const ALL: [Self; 3] = [Self::Desktop, Self::Phone, Self::PhoneSideways];

    pub fn label(self) -> &'static str {
        match self {
            Self::Desktop => "Desktop",
            Self::Phone => "Phone",
            Self::PhoneSideways => "Phone, sideways",
        }
    }

    /// The id of the state that holds on it, and on no other.
    pub fn state(self) -> Option<&'static str> {
        match self {
            Self::Desktop => None,
            Self::Phone => Some("upright"),
            Self::PhoneSideways => Some("compact"),
        }
    }
}

/// An example, and how to show it.
#[derive(Clone, Copy)]
pub struct Showing<'a> {
    pub examples: &'a Examples,
    pub example: &'a Example,
    pub device: Device,
    /// The layout that is being edited, which is used whatever it asks for.
    pub layout: Option<&'a Layout>,
    /// The states that this layout is shown in.
    pub states: &'a [State],
}

impl<'a> Showing<'a> {
    pub fn plain(examples: &'a Examples, example: &'a Example, device: Device) -> Self {
        Self { examples, example, device, layout: None, states: &[] }
    }

    /// The size of the whole picture, in points of the device.
    pub fn size(self) -> Vec2 {
        match (self.example.source, self.device) {
            (Source::Card(_), _) => CARD_SCREEN,
            (_, Device::Desktop) => vec2(1280.0, 720.0),
            (_, Device::Phone) => vec2(360.0, 640.0),
            (_, Device::PhoneSideways) => vec2(740.0, 320.0),
        }
    }

    /// The largest picture of it that fits in the middle of `room`.
    pub fn fitted_in(self, room: Rect) -> Rect {
        Rect::from_center_size(room.center(), self.size() * (room.size() / self.size()).min_elem().max(0.01))
    }
}

/// A picture of a screen or a card. It stands still, and takes no input.
#[derive(Debug)]
pub struct Picture {
    pub(super) stage: Stage,
}

impl Default for Picture {
    fn default() -> Self {
        let mut stage = Stage::default();
        (stage.feedback.pace, stage.tracing) = (Pace { reduced_motion: true, ..Pace::default() }, Tracing::Places);
        Self { stage }
    }
}

impl Picture {
    /// A picture in another skin than that of the open game.
    pub fn in_skin(skin: Arc<GameSkin>) -> Self {
        let mut picture = Self::default();
        picture.stage.skin = Some(skin);
        picture
    }

    /// Draws it so that it fills `rect`, which has the proportions of [`Showing::size`]. Returns where each layer is.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, showing: Showing<'_>) -> &[Traced] {
        let Showing { examples, example, layout, .. } = showing;
        let stage = &mut self.stage;
        let of_device = Showing { example: &Example { source: Source::Page, ..example.clone() }, ..showing }.size();
        let mut format = Format::fitting(of_device, 1.0);
        format.unit *= rect.width() / showing.size().x;
        let skin = stage.skin.clone().unwrap_or_else(|| skin::current(ui.ctx()));
        stage.setting = match example.source {
            Source::Still(index) => examples.stills[index].2.setting(),
            _ => Setting::of_title(&skin.theme),
        };
        let states = showing.states.iter().fold(States::default(), |states, state| states.with(*state, true));
        stage.setting.edited = layout.map(|layout| (layout.clone(), states));
        match example.source {
            Source::Still(index) => examples.stills[index].2.show(stage, ui, rect, format, example.purpose),
            Source::Card(index) => {
                let card = presenting::card(&examples.cards[index]);
                stage.show_as(ui, rect, format, None, |renderer| renderer.inset(&card, CARD_MARGIN));
            }
            Source::Page => {
                let page = examples.pages.subject(example.purpose, ui);
                stage.show_as(ui, rect, format, None, |renderer| {
                    renderer.backdrop("", None);
                    renderer.screen(&page, Presence::Pictured);
                });
            }
            Source::Nothing => {
                stage.show_as(ui, rect, format, None, |renderer| {
                    renderer.backdrop("", None);
                    layout.into_iter().for_each(|layout| renderer.alone(&made_up(examples), layout, ANY_SIZE));
                });
            }
        }
        &stage.trace
    }

    /// Like [`Picture::show`], and paints nothing.
    pub fn measure(&mut self, ui: &mut Ui, rect: Rect, showing: Showing<'_>) -> &[Traced] {
        let mut unseen = ui.new_child(UiBuilder::new().max_rect(rect).invisible());
        unseen.set_clip_rect(rect);
        self.show(&mut unseen, rect, showing)
    }
}

/// A subject with every fact that a part is likely to show.
fn made_up(examples: &Examples) -> Subject<'_> {
    let plain = |name| Subject::named(name).fact(Fact::Text, "What it does goes here.");
    let subject = plain("Name")
        .fact(Fact::Note, "Its cause")
        .fact(Fact::Amount, 7_i64)
        .fact(Fact::Max, 12_i64)
        .fact(Fact::Key, "E");
    let mut subject = subject
        .list(Collection::Notes, [plain("Keyword")])
        .list(Collection::Cards, examples.cards.iter().take(1).map(presenting::card));
    subject.icon = "game:sparkles";
    subject
}

/// Whether these layers draw the layout with this id, themselves or through others.
pub(super) fn draws(skin: &GameSkin, layers: &[Layer], id: &str, nesting: u32) -> bool {
    layers.iter().any(|layer| {
        let named = match &layer.kind {
            LayerKind::Box(frame) => return draws(skin, &frame.layers, id, nesting),
            LayerKind::Button(button) => Some(&button.layout),
            LayerKind::List(list) => list.layout.as_ref(),
            LayerKind::Part(part) => part.layout.as_ref(),
            _ => None,
        };
        let inner = named.filter(|_| nesting < MOST_NESTING).and_then(|named| skin.entries.layouts.get(named));
        inner.is_some_and(|inner| *inner.id == *id || draws(skin, &inner.entry.layers, id, nesting + 1))
    })
}

impl Examples {
    /// What a layout can be shown with. A part is shown where it is used, in one example of each such screen.
    pub fn for_layout(&self, layout: &Layout, ui: &mut Ui) -> Vec<Example> {
        let (skin, mut found) = (skin::current(ui.ctx()), Vec::<Example>::new());
        let hosts = skin.entries.layouts.iter().filter(|host| {
            layout.entry.purpose == Purpose::Part
                && host.entry.purpose != Purpose::Part
                && skin.entries.layouts.is_current(host)
        });
        for host in hosts.filter(|host| draws(&skin, &host.entry.layers, &layout.id, 0)) {
            let shows_it = |example: &Example| {
                let showing = Showing::plain(self, example, Device::Desktop);
                let rect = Rect::from_min_size(egui::Pos2::ZERO, showing.size());
                Picture::default().measure(ui, rect, showing).iter().any(|traced| traced.layout.id == layout.id)
            };
            if found.iter().all(|known| known.purpose != host.entry.purpose) {
                found.extend(self.for_purpose(host.entry.purpose).into_iter().take(MOST_SEARCHED).find(shows_it));
            }
        }
        if found.is_empty() { self.for_purpose(layout.entry.purpose) } else { found }
    }
}
