//! One feedback played by itself in a fight of the game, at whatever time an editor asks for.

use egui::{Rect, Ui};
use roguewright_engine::internal::skin::{Moment, Purpose, Whom};
use roguewright_engine::view::{FighterView, Side};

use super::examples::{Example, Examples, Source};
use super::screen::{Device, Picture, Showing};
use crate::feedback::{Cueing, Occasion};
use crate::playback::Pace;
use crate::skin::{self, Feedback};
use crate::stage::trace::Tracing;
use crate::subject::Key;

#[derive(Debug)]
pub struct Rehearsal(Picture);

/// What is played, and how far it has come.
#[derive(Clone, Copy)]
pub struct Take<'a> {
    pub feedback: &'a Feedback,
    pub seconds: f64,
    /// The amount of the moment, such as the damage.
    pub amount: i64,
    /// Its sounds start in this frame.
    pub is_heard: bool,
}

impl Default for Rehearsal {
    fn default() -> Self {
        let mut picture = Picture::default();
        (picture.stage.feedback.pace, picture.stage.tracing) = (Pace::default(), Tracing::Off);
        Self(picture)
    }
}

impl Examples {
    /// The fights that feedback can be tried in: battles or, in a game that has none, rooms.
    pub fn fights(&self) -> Vec<Example> {
        let [battles, rooms] = [Purpose::Battle, Purpose::Room].map(|purpose| self.for_purpose(purpose));
        if battles[0].is_made_up() && !rooms[0].is_made_up() { rooms } else { battles }
    }
}

impl Rehearsal {
    /// Draws the fight as large as fits in `room`.
    pub fn show(&mut self, ui: &mut Ui, room: Rect, examples: &Examples, fight: &Example, take: Take<'_>) {
        let showing = Showing::plain(examples, fight, Device::Desktop);
        if let Source::Still(index) = fight.source {
            let (still, skin) = (&examples.stills[index].2, skin::current(ui.ctx()));
            let (setting, fighters) = (&still.setting(), &still.view.fighters);
            let cueing =
                Cueing { ctx: ui.ctx(), skin: &skin, setting, fighters, delay: -take.seconds, is_heard: take.is_heard };
            self.0.stage.feedback.rehearse(take.feedback, occasion(take, fighters), cueing);
        }
        self.0.show(ui, showing.fitted_in(room), showing);
    }
}

/// The likeliest way for the feedback's moment to come about between these fighters.
fn occasion(take: Take<'_>, fighters: &[FighterView]) -> Occasion {
    use Moment::*;
    let (moment, who) = (take.feedback.entry.on, take.feedback.entry.who);
    let [hero, enemy] = [Side::Heroes, Side::Enemies].map(|side| fighters.iter().find(|fighter| fighter.side == side));
    let is_for_foe = matches!(
        moment,
        Hurt | Attack | Blocked | ShieldBroken | StatusGained | Move | Came | Fell | Left | CardPlayed
    );
    let is_friendly = who == Whom::Heroes || who == Whom::Anyone && !is_for_foe || enemy.is_none();
    let (target, source) = if is_friendly { (hero, enemy.filter(|_| is_for_foe).or(hero)) } else { (enemy, hero) };
    let card = hero.and_then(|hero| hero.cards.as_ref()?.hand.first());
    let badge = target.and_then(|target| Some((target.id, target.badges.iter().chain(&target.relics).next()?)));
    let (it, entry, name) = match (moment, badge) {
        (StatusGained | Fired | Acquired, Some((holder, badge))) => {
            (Some(Key::held(holder, &badge.entry)), &*badge.entry, &*badge.name)
        }
        (Move | Came | Fell | Left, _) => target.map_or((None, "", ""), |it| (None, &it.entry, &it.name)),
        _ => card.map_or((None, "", ""), |card| (Some(Key::Thing(card.id)), &card.face.entry, &card.face.name)),
    };
    Occasion {
        target: target.map(|fighter| fighter.id),
        source: source.map(|fighter| fighter.id),
        it,
        is_friendly,
        cause: card.map(|card| card.face.entry.clone()).unwrap_or_default(),
        ..Occasion::new(moment).about(entry, name).by(take.amount)
    }
}
