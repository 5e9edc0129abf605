//! Shows what happens in a run: it plays each input's events in order, and starts the feedback for them.

use std::time::Duration;

use egui::{Context, Event, Rect, Ui};
use roguewright_engine::internal::skin::{Command, Moment};
use roguewright_engine::view::{FighterView, Look, PlayEvent, Shown, View};
use roguewright_ui::controls::double_press;

use super::story::Reading;
use crate::feedback::{Narrator, Occasion};
use crate::playback::Playback;
use crate::session::Session;
use crate::stage::Stage;
use crate::{focus, sound};

/// Outside real time, the sounds of cues that fall due together are heard in turn.
const CUE_GAP: Duration = Duration::from_millis(180);
const MOST_CUES_AT_ONCE: usize = 8;
/// How long after each other the cards are dealt that are in hand when the screen opens, in seconds.
const DEAL_SECONDS: f64 = 0.08;

#[derive(Debug, Default)]
pub struct Showing {
    pub playback: Playback,
    pub stage: Stage,
    pub reading: Reading,
    telling: Telling,
    /// The screen has opened on a story, so the start of play is still to be shown.
    has_yet_to_begin: bool,
    /// The number of the act that has last been announced.
    act: Option<i64>,
}

/// What it takes to start the feedback for one event after another.
#[derive(Debug, Default)]
struct Telling {
    narrator: Narrator,
    /// The name and the sound of each cue that has fallen due in this frame.
    cues: Vec<(String, Option<String>)>,
}

impl Telling {
    /// Returns how many seconds the event holds the next one back. `fighters` are those on show just before it.
    fn tell(
        &mut self,
        stage: &mut Stage,
        ctx: &Context,
        event: &PlayEvent,
        fighters: &[FighterView],
        is_heard: bool,
    ) -> f64 {
        match event {
            PlayEvent::PlaceChanged { .. } => stage.feedback.clear(),
            PlayEvent::Cue { name, sound, .. } => self.cues.push((name.clone(), sound.clone())),
            _ => stage.feedback.follow_cards(event, fighters),
        }
        let occasions = self.narrator.read(event, fighters).into_iter();
        occasions.map(|occasion| stage.play_later(ctx, occasion, fighters, is_heard.then_some(0.0))).fold(0.0, f64::max)
    }
}

fn act_number(view: &View) -> Option<i64> {
    Some(view.act.as_ref()?.amount?.floor())
}

impl Showing {
    /// Opens the screen on a run that has just begun or been loaded, and so has no events to play.
    pub fn begin(&mut self, ctx: &Context, session: &Session) {
        self.take_stories(session);
        self.has_yet_to_begin = self.reading.is_due();
        if !self.has_yet_to_begin {
            self.begin_play(ctx, session);
        }
    }

    fn take_stories(&mut self, session: &Session) {
        for event in session.asides() {
            if let PlayEvent::StoryBegan { story, .. } = event {
                self.reading.add(story);
            }
        }
    }

    /// Turns a page of the story that is due, if one is. After the last, what has waited for it is shown.
    pub fn turn_page(&mut self, ctx: &Context, session: &Session, command: Command) {
        let was_due = self.reading.is_due();
        self.reading.act(command);
        if !was_due || self.reading.is_due() {
            return;
        }
        if std::mem::take(&mut self.has_yet_to_begin) {
            self.begin_play(ctx, session);
        } else {
            self.announce_act(ctx, session.view());
        }
    }

    fn begin_play(&mut self, ctx: &Context, session: &Session) {
        let view = session.view();
        self.announce_act(ctx, view);
        let Some(name) = view.encounter.as_ref().filter(|_| session.arena().is_none() && view.outcome.is_none()) else {
            return;
        };
        let mut delay = self.stage.play(ctx, Occasion::new(Moment::FightBegan).about("", name), &view.fighters);
        for line in session.asides().iter().flat_map(|event| self.telling.narrator.read(event, &view.fighters)) {
            delay += self.stage.play_later(ctx, line, &view.fighters, Some(delay));
        }
        for hero in &view.fighters {
            for (place, card) in hero.cards.iter().flat_map(|cards| &cards.hand).enumerate() {
                let dealt = Occasion::of_card(Moment::CardDrawn, hero.id, card.id, &card.face);
                self.stage.play_later(ctx, dealt, &view.fighters, Some((place + 1) as f64 * DEAL_SECONDS));
            }
        }
    }

    /// Starts to show the input that has just been played. What was left of the last one is shown all at once.
    pub fn go_on(&mut self, ctx: &Context, session: &mut Session) {
        self.take_stories(session);
        let Self { playback, stage, telling, .. } = self;
        playback.skip(|event, shown| _ = telling.tell(stage, ctx, event, &shown.fighters, false));
        match session.take_played() {
            // A bot or a replay keeps its own time.
            Some(played) if session.is_driven() => {
                let mut shown = Shown::of(&played.before);
                for event in &played.events {
                    telling.tell(stage, ctx, event, &shown.fighters, true);
                    shown.advance(event);
                }
            }
            Some(played) => playback.start(played, ctx.input(|input| input.time)),
            None => {}
        }
        self.show_due(ctx, session);
    }

    /// Forgets all that was being shown, after a rewind or an edit.
    pub fn jump(&mut self, session: &mut Session) {
        self.playback.skip(|_, _| {});
        session.take_played();
        self.reading.skip_all();
        self.has_yet_to_begin = false;
        self.stage.feedback.clear();
        (self.telling, self.act) = (Telling::default(), act_number(session.view()));
    }

    /// Lets the input that is playing go on. A click or a key hurries it.
    pub fn play_on(&mut self, ui: &Ui, rect: Rect, session: &Session) {
        if !self.playback.is_playing() {
            return;
        }
        let is_typing = focus::is_keyboard_taken(ui);
        let is_press = |event: &Event| match event {
            Event::PointerButton { pos, pressed: true, .. } => rect.contains(*pos),
            Event::Key { pressed: true, repeat: false, .. } => !is_typing,
            _ => false,
        };
        if ui.input(|input| input.events.iter().any(is_press)) {
            self.playback.hurry();
            if !self.playback.is_ready() {
                // Neither this press nor its double may end a turn or answer a prompt that is yet to be seen.
                ui.input_mut(|input| input.events.retain(|event| !is_press(event)));
                double_press::note_change(ui.ctx());
            }
        }
        self.show_due(ui.ctx(), session);
        ui.ctx().request_repaint();
    }

    fn show_due(&mut self, ctx: &Context, session: &Session) {
        let (Self { playback, stage, telling, .. }, view) = (&mut *self, session.view());
        let (now, pace) = (ctx.input(|input| input.time), stage.feedback.pace);
        playback.advance(now, pace, view, |event, shown| telling.tell(stage, ctx, event, &shown.fighters, true));
        if !playback.is_playing() {
            if view.prompt.is_none() {
                stage.feedback.land_cards();
            }
            self.announce_act(ctx, view);
        }
    }

    fn announce_act(&mut self, ctx: &Context, view: &View) {
        let number = act_number(view);
        if !self.reading.is_due()
            && std::mem::replace(&mut self.act, number) != number
            && let Some((act, number)) = view.act.as_ref().zip(number).filter(|_| view.encounter.is_none())
        {
            self.stage.play(
                ctx,
                Occasion::new(Moment::ActBegan).about(&act.entry, &act.name).by(number),
                &view.fighters,
            );
        }
    }

    /// Plays the cues that have fallen due: the sounds that the engine has chosen for them, and their feedback.
    pub fn play_cues(&mut self, ctx: &Context, session: &mut Session) {
        let mut cues = std::mem::take(&mut self.telling.cues);
        cues.extend(session.take_cues().into_iter().map(|cue| (cue.text.to_string(), cue.sound)));
        let is_real_time = session.arena().is_some();
        if is_real_time {
            cues.sort_unstable();
            cues.dedup();
        }
        let mut sounds: Vec<_> = cues.iter().filter_map(|(_, sound)| sound.as_deref()).collect();
        // The last is often the one that matters, such as a victory.
        let last = sounds.pop();
        for (place, path) in (0..).zip(sounds.into_iter().take(MOST_CUES_AT_ONCE - 1).chain(last)) {
            sound::play(ctx, path, 1.0, if is_real_time { Duration::ZERO } else { CUE_GAP * place });
        }

        let (fighters, effects) = (&session.view().fighters, &session.run().game().theme().cues);
        for (name, _) in cues.iter().rev().take(MOST_CUES_AT_ONCE) {
            let flash = effects.iter().find(|effect| effect.cue == *name && !effect.flash.is_empty()).map(|effect| {
                let mut look = Box::<Look>::default();
                look.color.clone_from(&effect.flash);
                look
            });
            let cue =
                Occasion { look: flash, target: fighters.first().map(|hero| hero.id), ..Occasion::new(Moment::Cue) };
            self.stage.play(ctx, cue.about("", name), fighters);
        }
    }
}
