//! The feedback that is playing: which has been chosen for what has happened, and how far each beat has come.
//!
//! Feedback starts when its event is shown, and then runs by itself. Its sounds are handed to the speaker at once, with
//! their delays. Whoever draws a fighter or a card says where it is, as an [`Anchor`], and asks for its [`Posture`].
//! All other beats are drawn by the stage. A card that has left the hand is in no layout any more, so it is kept here
//! as a [`LooseCard`] for as long as feedback moves it.

mod cards;
mod occasion;
mod posture;
mod sounds;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub use cards::LooseCard;
use egui::{Context, Id, Pos2, Rect, Vec2};
pub use occasion::{Narrator, Occasion};
pub use posture::Posture;
use roguewright_engine::internal::skin::{Beat, BeatKind, Command, Fact, Moment, Spot, State, Traits, Whom};
use roguewright_engine::view::FighterView;

use crate::playback::Pace;
use crate::skin::{Feedback, GameSkin};
use crate::subject::{Key, Scope, Setting, Subject};

/// More than this at once could not be told apart, and the oldest make way.
const MOST_PLAYING: usize = 160;
/// How long something that has left the screen can still be aimed at, in seconds.
const ANCHOR_SECONDS: f64 = 3.0;
/// A beat is at most this many times as strong as it is set.
const MOST_STRENGTH: f32 = 4.0;
/// A line that is longer than this many letters is given no more time.
const MOST_LETTERS: usize = 200;
/// What is said while an editor tries out the feedback for a spoken line.
const ANY_LINE: &str = "You should not have come this far.";

/// Where something was last drawn, apart from what feedback did to it.
#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    pub center: Pos2,
    /// In points.
    pub size: Vec2,
    pub angle: f32,
    /// It is on the enemies' side, and so its forward is to the left.
    pub faces_left: bool,
}

impl Anchor {
    pub fn at(rect: Rect) -> Self {
        Self { center: rect.center(), size: rect.size(), angle: 0.0, faces_left: false }
    }
}

/// One feedback, playing for one occasion.
#[derive(Debug)]
pub struct Playing {
    pub occasion: Occasion,
    /// Those of the entry that it is about.
    about: Arc<Traits>,
    /// Those of the entry that has caused it.
    cause: Arc<Traits>,
    feedback: Feedback,
    /// For each beat, where 1 is as set. A beat whose condition has failed has 0.
    strengths: Vec<f32>,
    /// In seconds of egui's clock.
    start: f64,
    /// How many times the usual speed it plays at.
    rate: f64,
    /// Makes its particles differ from those of the last time.
    pub seed: u32,
}

/// A beat at this moment.
#[derive(Clone, Copy)]
pub struct Progress<'a> {
    pub playing: &'a Playing,
    pub beat: &'a Beat,
    /// Below 0 before it starts, and 1 as it ends.
    pub age: f32,
    pub strength: f32,
}

impl Playing {
    /// What the layouts and styles of its beats draw.
    pub fn subject(&self) -> Subject<'_> {
        let Occasion { moment, name, line, amount, entry, cause, look, is_friendly, .. } = &self.occasion;
        // A blow has the colour of what has dealt it, and not that of health.
        let is_blow = matches!(moment, Moment::Hurt | Moment::Attack) && !cause.is_empty();
        let (entry, traits) = if is_blow { (cause, &self.cause) } else { (entry, &self.about) };
        Subject::named(name)
            .of_entry(entry, look.as_deref().unwrap_or(&traits.look))
            .fact(Fact::Text, line)
            .maybe(Fact::Amount, *amount)
            .fact(Fact::Note, &self.cause.name)
            .state(State::Friendly, *is_friendly)
            .state(State::OwnEffect, self.cause.look.feedback.is_some())
            .state(State::Selected, *moment == Moment::Cue && look.is_some())
    }

    fn beats(&self, now: f64) -> impl Iterator<Item = Progress<'_>> {
        let beats = self.feedback.entry.beats.iter().zip(&self.strengths).filter(|(_, strength)| **strength > 0.0);
        beats.map(move |(beat, &strength)| {
            let elapsed = (now - self.start) * 1000.0 - f64::from(beat.timing.at) / self.rate;
            // A number or a line has to be read, so it stays for as long at any speed.
            let rate = if let BeatKind::Number(_) | BeatKind::Bubble(_) = beat.kind { 1.0 } else { self.rate };
            let age = elapsed * rate / f64::from(self.lasts(beat));
            Progress { playing: self, beat, age: age as f32, strength }
        })
    }

    /// How long a beat goes on, in milliseconds.
    pub fn lasts(&self, beat: &Beat) -> u32 {
        beat.timing.lasts + self.reading_time(beat)
    }

    /// How many milliseconds a beat adds for the length of what is said.
    fn reading_time(&self, beat: &Beat) -> u32 {
        let BeatKind::Bubble(bubble) = &beat.kind else { return 0 };
        bubble.per_letter * self.occasion.line.chars().take(MOST_LETTERS).count() as u32
    }

    /// What stands at a spot. `None` for the screen, and for a spot that this occasion lacks.
    pub fn key_at(&self, spot: Spot) -> Option<Key> {
        match spot {
            Spot::Target => self.occasion.target.map(Key::Thing),
            Spot::Source => self.occasion.source.map(Key::Thing),
            Spot::It => self.occasion.it,
            Spot::Screen => None,
            Spot::DrawPile => Some(Key::Button(Command::ShowDraw)),
            Spot::DiscardPile => Some(Key::Button(Command::ShowDiscard)),
            Spot::Deck => Some(Key::Button(Command::ShowDeck)),
        }
    }
}

/// What feedback is chosen and started with.
#[derive(Clone, Copy)]
pub struct Cueing<'a> {
    pub ctx: &'a Context,
    pub skin: &'a GameSkin,
    pub setting: &'a Setting,
    /// The fighters on show, whom formulas may ask about.
    pub fighters: &'a [FighterView],
    /// How many seconds from now it starts.
    pub delay: f64,
    pub is_heard: bool,
}

#[derive(Debug, Default)]
pub struct Feedbacks {
    pub pace: Pace,
    playing: Vec<Playing>,
    /// With when each was last drawn.
    anchors: HashMap<Key, (Anchor, f64)>,
    loose: Vec<LooseCard>,
    /// All that some feedback is about, so that the rest of a crowd costs one look each.
    involved: HashSet<Key>,
    /// When each feedback was last heard.
    heard: HashMap<Arc<str>, f64>,
    screen: Option<Rect>,
    /// How many points a layout's unit is.
    unit: f32,
    now: f64,
    started: u32,
    /// An editor keeps the time, so no further frame is asked for.
    is_rehearsing: bool,
}

impl Feedbacks {
    /// Starts a frame, and drops what is over.
    pub fn begin_frame(&mut self, now: f64, screen: Rect, unit: f32) {
        (self.now, self.screen, self.unit) = (now, Some(screen), unit);
        self.drop_landed_cards();
        // A card stays where its motions have left it, so they are kept with it.
        let is_loose = |it| self.loose.iter().any(|card| Some(Key::Thing(card.id)) == it);
        self.playing.retain(|it| it.beats(now).any(|beat| beat.age < 1.0) || is_loose(it.occasion.it));
        self.anchors.retain(|_, (_, drawn)| now - *drawn < ANCHOR_SECONDS);
        self.involved.clear();
        self.involved.extend(self.playing.iter().flat_map(parties));
    }

    pub fn clear(&mut self) {
        self.playing.clear();
        self.loose.clear();
    }

    /// Starts the feedback for an occasion. Returns how many seconds it holds play for, at the usual speed.
    pub fn start(&mut self, occasion: Occasion, cueing: Cueing<'_>) -> f64 {
        let skin = cueing.skin;
        let (about, cause) = (skin.traits(&occasion.entry), skin.traits(&occasion.cause));
        let named = [&cause, &about].into_iter().filter_map(|it| skin.entries.feedback.get(it.look.feedback.as_ref()?));
        let named: Vec<_> = named.filter(|feedback| feedback.entry.on == occasion.moment).collect();
        let usual =
            skin.feedback_for(occasion.moment).iter().filter(|it| !named.iter().any(|own| Arc::ptr_eq(own, it)));
        let start = cueing.ctx.input(|input| input.time) + cueing.delay;
        let (mut holds, mut has_main) = (0, false);
        for feedback in named.iter().copied().chain(usual) {
            let entry = &feedback.entry;
            let is_meant = (entry.adds || !has_main)
                && (entry.who == Whom::Anyone || (entry.who == Whom::Heroes) == occasion.is_friendly)
                && (entry.on != Moment::Cue || entry.cue.is_empty() || entry.cue == occasion.name)
                && entry.tag.as_ref().is_none_or(|tag| about.tags.contains(tag) || cause.tags.contains(tag));
            if !is_meant {
                continue;
            }
            self.started = self.started.wrapping_add(1);
            let (about, cause, feedback) = (about.clone(), cause.clone(), feedback.clone());
            let (occasion, rate, seed) = (occasion.clone(), self.pace.rate(), self.started);
            let mut playing = Playing { occasion, about, cause, feedback, strengths: Vec::new(), start, rate, seed };
            let (true, strengths) = strengths(&playing, cueing) else { continue };
            playing.strengths = strengths;
            has_main |= !entry.adds;
            let reading = playing.beats(start).map(|progress| playing.reading_time(progress.beat)).max();
            holds = holds.max(entry.holds + reading.unwrap_or_default());
            if cueing.is_heard {
                self.sound(&playing, cueing);
            }
            self.involved.extend(parties(&playing));
            self.playing.drain(..self.playing.len().saturating_sub(MOST_PLAYING - 1));
            self.playing.push(playing);
            cueing.ctx.request_repaint();
        }
        f64::from(holds) / 1000.0
    }

    /// Shows one feedback alone, whatever it asks for. A delay below 0 is how far it has come. It then stands still.
    pub fn rehearse(&mut self, feedback: &Feedback, mut occasion: Occasion, cueing: Cueing<'_>) {
        if occasion.moment == Moment::Spoke {
            occasion.line = ANY_LINE.into();
        }
        let (about, cause) = (cueing.skin.traits(&occasion.entry), cueing.skin.traits(&occasion.cause));
        let (feedback, start) = (feedback.clone(), cueing.ctx.input(|input| input.time) + cueing.delay);
        let mut playing =
            Playing { occasion, about, cause, feedback, strengths: Vec::new(), start, rate: 1.0, seed: 1 };
        playing.strengths = strengths(&playing, cueing).1;
        if cueing.is_heard {
            self.sound(&playing, Cueing { delay: 0.0, ..cueing });
        }
        (self.playing, self.is_rehearsing) = (vec![playing], true);
    }

    /// Says where something is drawn in this frame.
    pub fn place(&mut self, key: Key, anchor: Anchor) {
        self.anchors.insert(key, (anchor, self.now));
    }

    pub fn anchor(&self, key: Key) -> Option<Anchor> {
        self.anchors.get(&key).map(|(anchor, _)| *anchor)
    }

    /// Where a spot is. Outside a battle, what happens to a hero is shown at what it is about, or at their health.
    pub fn anchor_at(&self, playing: &Playing, spot: Spot) -> Option<Anchor> {
        if spot == Spot::Screen {
            return self.screen.map(Anchor::at);
        }
        let key = playing.key_at(spot)?;
        let stand_ins = playing.occasion.it.into_iter().chain(playing.occasion.target.map(Key::Health));
        let keys = [key].into_iter().chain(stand_ins.filter(|_| spot == Spot::Target));
        // What is still on show goes before what has left the screen.
        let newest = keys
            .filter_map(|key| self.anchors.get(&key))
            .reduce(|best, next| if next.1 > best.1 + 0.5 { next } else { best });
        newest.map(|(anchor, _)| *anchor)
    }

    pub fn is_involved(&self, key: Key) -> bool {
        self.involved.contains(&key)
    }

    /// The beats that are under way, the oldest first.
    pub fn running(&self) -> impl Iterator<Item = Progress<'_>> {
        self.beats().filter(|beat| (0.0..1.0).contains(&beat.age))
    }

    fn beats(&self) -> impl Iterator<Item = Progress<'_>> {
        self.playing.iter().flat_map(|playing| playing.beats(self.now))
    }

    pub fn is_busy(&self) -> bool {
        !self.is_rehearsing && self.beats().any(|beat| beat.age < 1.0)
    }
}

fn parties(playing: &Playing) -> impl Iterator<Item = Key> + '_ {
    [Spot::Target, Spot::Source, Spot::It].into_iter().filter_map(|spot| playing.key_at(spot))
}

/// Whether the feedback's own condition holds, and the strength of each beat.
fn strengths(playing: &Playing, cueing: Cueing<'_>) -> (bool, Vec<f32>) {
    let mut subject = playing.subject();
    subject.fighter = cueing.fighters.iter().find(|fighter| Some(fighter.id) == playing.occasion.target);
    let scope = Scope::new(cueing.skin, cueing.setting, &subject, Id::NULL);
    let strength = |beat: &Beat| {
        let percent =
            if scope.allows(beat.timing.condition.as_ref()) { beat.timing.strength.read(&scope).round() } else { 0 };
        (percent as f32 / 100.0).clamp(0.0, MOST_STRENGTH)
    };
    let feedback = &playing.feedback.entry;
    (scope.allows(feedback.condition.as_ref()), feedback.beats.iter().map(strength).collect())
}
