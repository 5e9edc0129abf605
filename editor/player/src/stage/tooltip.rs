//! The tooltip: what the thing under the pointer is, each keyword that it names, the cards that it makes, and its
//! upgrade.

use std::sync::Arc;

use egui::{Id, Rect, Vec2, pos2};
use roguewright_engine::internal::skin::{Collection, Fact, Purpose, State};
use roguewright_engine::view::{Explanation, Look, Text};

use super::Renderer;
use crate::presenting;
use crate::subject::{Scope, Subject, Tip, Value};

/// How long something is hovered before its words appear, and before its cards do, in seconds.
const WORDS_DELAY: f64 = 0.2;
const CARDS_DELAY: f64 = 0.7;
/// The room between a tooltip and what it explains, or the edge of the screen, in units.
pub const GAP: f32 = 10.0;

/// What a tooltip needs of the subject that it explains, which is gone by the time that it is drawn.
pub struct Wanted {
    pub id: Id,
    /// On the screen.
    pub area: Rect,
    is_whole: bool,
    entry: String,
    look: Option<Look>,
    text: Text,
    /// Its name, its note and its flavour text.
    words: [String; 3],
    /// What play has left on it, if it is a card.
    marks: Vec<Wanted>,
}

/// The explanation that was last asked for, since it takes too long to make for each frame.
#[derive(Debug, Default)]
pub struct Explained(Option<(Id, Arc<Explanation>)>);

impl Wanted {
    pub fn of(subject: &Subject<'_>, id: Id, area: Rect) -> Self {
        Self {
            id,
            area,
            is_whole: subject.tip == Tip::Whole,
            entry: subject.entry.into(),
            look: subject.look.cloned(),
            text: if let Some(Value::Rich(text)) = subject.value(Fact::Text) {
                (*text).clone()
            } else {
                Text::default()
            },
            words: [Fact::Name, Fact::Note, Fact::Flavor]
                .map(|fact| subject.value(fact).map(Value::to_string).unwrap_or_default()),
            marks: subject
                .items(Collection::Badges)
                .iter()
                .filter(|_| subject.purpose == Purpose::Card)
                .map(|mark| Self::of_mark(mark, id, area))
                .collect(),
        }
    }

    fn of_mark(mark: &Subject<'_>, id: Id, area: Rect) -> Self {
        let mut wanted = Self { is_whole: true, ..Self::of(mark, id, area) };
        wanted.words[0].extend(mark.value(Fact::Amount).map(|amount| format!(" {amount}")));
        wanted
    }

    /// The note about the thing itself, if there is anything to say.
    fn note(&self) -> Option<Subject<'_>> {
        let [name, note, flavor] = &self.words;
        let mut own = self.look.iter().fold(Subject::default(), |own, look| own.of_entry(&self.entry, look));
        if self.is_whole {
            own = own.fact(Fact::Name, name).fact(Fact::Text, &self.text);
        }
        (self.is_whole && !name.is_empty() || !note.is_empty() || !flavor.is_empty())
            .then(|| own.fact(Fact::Note, note))
    }

    fn subject<'a>(&'a self, explanation: &'a Explanation, shows_cards: bool) -> Option<Subject<'a>> {
        let own = self.note();
        let keywords = explanation.keywords.iter().map(|keyword| presenting::badge(keyword).fact(Fact::Flavor, ""));
        let keywords = self.marks.iter().filter_map(Self::note).chain(keywords);
        let notes: Vec<_> =
            if self.is_whole { own.into_iter().chain(keywords).collect() } else { keywords.chain(own).collect() };
        let upgrade = explanation.upgrade.iter().map(|face| presenting::card(face).state(State::Raised, true));
        let cards: Vec<_> =
            explanation.cards.iter().map(presenting::card).chain(upgrade).filter(|_| shows_cards).collect();
        let silent = |item: Subject<'a>| item.labelled(egui::Role::Label, "");
        (notes.len() + cards.len() > 0).then(|| {
            let tooltip = Subject::new(Purpose::Tooltip).list(Collection::Notes, notes.into_iter().map(silent));
            tooltip.list(Collection::Cards, cards.into_iter().map(silent))
        })
    }
}

impl Renderer<'_> {
    pub(super) fn tooltip(&mut self) {
        let Some(wanted) = self.found.tooltip.take() else { return };
        let is_asked_for = self.stage.habits.uses_touch;
        let [shows_words, shows_cards] = [WORDS_DELAY, CARDS_DELAY]
            .map(|delay| is_asked_for || self.stage.memory.has_lasted(wanted.id.with("tip"), delay));
        if !shows_words {
            return;
        }
        let key = Id::unique((&wanted.entry, wanted.text.to_string()));
        let explained = &mut self.stage.explained.0;
        explained.take_if(|(known, _)| *known != key);
        let explanation =
            explained.get_or_insert_with(|| (key, self.skin.explain(&wanted.entry, &wanted.text).into())).1.clone();
        let Some(subject) = wanted.subject(&explanation, shows_cards) else { return };

        let scope = Scope::new(self.skin, self.setting, &subject, wanted.id.with("tooltip"));
        let Some(layout) = scope.layout(None) else { return };
        let room = self.canvas.shrink(GAP / 2.0);
        let size = self.layout_size(layout, room.size(), scope).max(Vec2::splat(1.0));
        let about =
            Rect::from_two_pos(self.pen.to_units(wanted.area.min), self.pen.to_units(wanted.area.max)).expand(GAP);
        // It goes beside what it explains, or else above or below, wherever it has to shrink least.
        let [right, left] = [room.with_min_x(about.right()), room.with_max_x(about.left())];
        let is_in_hand = about.bottom() > room.bottom() - GAP;
        let [first, second] =
            if is_in_hand && about.center().x > room.center().x * 0.9 { [left, right] } else { [right, left] };
        let sides = [first, second, room.with_max_y(about.top()), room.with_min_y(about.bottom())];
        let scale_in = |side: &Rect| (side.size() / size).min_elem().min(1.0);
        let best = sides.into_iter().reduce(|best, side| if scale_in(&side) > scale_in(&best) { side } else { best });
        let side = best.filter(|side| scale_in(side) > 0.75).unwrap_or(room);
        let (scale, shown) = (scale_in(&side), size * scale_in(&side));
        // Beside a card at the foot of the screen, it keeps above the rest of the hand.
        let top = if is_in_hand { about.top() + about.height() * 0.2 - shown.y } else { about.top() + GAP };
        let corner = pos2(about.center().x - shown.x / 2.0, top).min(side.max - shown).max(side.min);
        let pen = self.pen.placing(egui::Pos2::ZERO, self.pen.to_screen(corner), scale, 0.0);
        self.layout(&pen, layout, size, scope);
    }
}
