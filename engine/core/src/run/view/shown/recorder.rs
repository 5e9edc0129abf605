//! Watches one input, and turns it into typed events.
//!
//! Each time that an event of the rules lands, the recorder tells, in this order: the relic or status that is behind
//! it, those that have changed its number, its cue, all that has changed since the last time, and what the event itself
//! begins. When the input is over it looks once more, for what has changed unannounced and for the numbers that follow
//! from modifiers.

use std::any::Any;
use std::sync::Arc;

use super::describer::Describer;
use super::fighters::{Moment, ToldFighter, stamps, tell_badges};
use super::modifiers::{Belonging, UsedModifiers};
use super::{BadgeList, Cause, PlayEvent, Shown};
use crate::declare::fields::EntryId;
use crate::effects::{Compiled, Event, EventKind, Trace, Traced, Tracer, Watcher};
use crate::kernel::damage::SHIELD_BROKEN;
use crate::kernel::{damage, items, phases, piles, play, turns};
use crate::run::view::{Badge, secrets};
use crate::run::{Happening, Run, log};
use crate::world::{EntityId, Phase, World};

/// No one could watch more than this, so what a runaway does after so many looks or events is told as one change at
/// the end of its input. That bounds the time and the memory that watching takes.
const MOST_LOOKS: usize = 4000;
const MOST_EVENTS: usize = 2000;

/// The fight or the room, how many fights have begun, and whether it is a room.
type Place = (Option<EntryId>, u32, bool);

fn place(world: &World) -> Place {
    (world.progress.encounter, world.progress.fights, world.arena.is_some())
}

/// What has been told so far, which the world is compared with.
#[derive(Debug, Default)]
struct Told {
    /// `None` before anything has been told.
    place: Option<Place>,
    round: u32,
    score: Option<i64>,
    fighters: Vec<ToldFighter>,
    badges: Vec<Badge>,
    stamp: Option<u64>,
}

#[derive(Debug)]
pub struct Recorder {
    describer: Describer,
    told: Told,
    events: Vec<PlayEvent>,
    looks: usize,
    /// The name of the move or ability that is about to begin.
    label: String,
    /// The thing behind the last events. While it stays the same, it has fired once.
    behind: Option<EntityId>,
    modifiers: UsedModifiers,
}

impl Recorder {
    /// For an observer who has the run's view.
    pub fn new(run: &Run) -> Self {
        Self { told: Told::of(&mut Describer::of(run), &run.state.world), ..Self::from_nothing(run) }
    }

    /// For an observer who has seen nothing yet.
    pub fn from_nothing(run: &Run) -> Self {
        let mut describer = Describer::of(run);
        describer.limit_previews();
        Self {
            describer,
            told: Told::default(),
            events: Vec::new(),
            looks: 0,
            label: String::new(),
            behind: None,
            modifiers: UsedModifiers::default(),
        }
    }

    /// The events of the input that has left `run` as it is. `None` if the tracer had no recorder.
    pub fn finish(tracer: &mut Tracer, run: &Run) -> Option<Vec<PlayEvent>> {
        let watcher: Box<dyn Any> = tracer.watcher.take()?;
        let mut recorder = watcher.downcast::<Self>().ok()?;
        if !Arc::ptr_eq(&recorder.describer.scratch.game.0, &run.game.0) {
            // After an edit, no index means what it did.
            recorder.told = Told::default();
        }
        recorder.describer = Describer::of(run);
        recorder.look(&Moment { game: &run.game.0, world: &run.state.world, cause: None, is_last: true });
        recorder.events.extend(log::ending_cue(run).map(cue));
        recorder.events.extend(run.outcome().map(|outcome| PlayEvent::RunEnded { outcome }));
        Some(recorder.events)
    }

    /// Tells all that has changed since the last look.
    fn look(&mut self, now: &Moment<'_>) {
        let Self { describer, told, events, .. } = self;
        let world = now.world;
        if told.place != Some(place(world)) {
            *told = Told::of(describer, world);
            let is_battle = world.progress.encounter.is_some() && world.arena.is_none();
            return events.push(PlayEvent::PlaceChanged { shown: told.shown(describer, world).into(), is_battle });
        }
        let stamps = stamps(now.game, world);
        told.update_line(describer, world, &stamps, events);
        let has_new_stamp = std::mem::replace(&mut told.stamp, stamps.last().copied()) != told.stamp;
        let mut have_badges_changed = has_new_stamp;
        for fighter in &mut told.fighters {
            have_badges_changed |= fighter.update(describer, now, &stamps, events);
        }
        if have_badges_changed && !now.is_last {
            // Intents go first, since they are few and a hand may use up the previews.
            for fighter in &mut told.fighters {
                fighter.catch_up_intent(describer, world, events);
            }
            for fighter in &mut told.fighters {
                fighter.catch_up_hand(describer, world, events);
            }
        }
        let viewer = describer.viewer(world);
        if has_new_stamp || now.is_last {
            let before = std::mem::replace(&mut told.badges, viewer.game_badges());
            tell_badges(now, (None, BadgeList::Badges), &before, &told.badges, events);
        }
        let before = std::mem::replace(&mut told.score, viewer.score());
        if before != told.score {
            events.push(PlayEvent::ScoreChanged { before, after: told.score });
        }
        if std::mem::replace(&mut told.round, world.progress.round) != told.round {
            events.push(PlayEvent::RoundBegan { round: told.round });
        }
    }

    fn is_shown(&self, fighter: &EntityId) -> bool {
        self.told.fighters.iter().any(|told| told.view.id == *fighter)
    }

    /// What an event of the rules begins or marks, apart from what it changes.
    fn mark(&mut self, game: &Compiled, world: &World, event: &Event) -> Option<PlayEvent> {
        let is = |kind: &EventKind| std::ptr::eq(event.kind, kind);
        if is(&turns::FIGHT_WON) {
            return Some(PlayEvent::FightWon);
        }
        let fighter = event.subject.filter(|subject| self.is_shown(subject))?;
        let other = event.source.filter(|source| self.is_shown(source));
        let name = || Some(game[event.thing.map(|thing| world[thing].entry).or(event.topic)?].name.clone());
        Some(match () {
            () if is(&turns::TURN_START) => PlayEvent::TurnBegan { fighter },
            () if is(&play::PLAYED) => {
                PlayEvent::CardPlayed { fighter, card: event.thing?, name: name()?, target: other }
            }
            () if is(&items::USED) => PlayEvent::ItemUsed { fighter, name: name()? },
            () if is(&turns::ACTED) => {
                PlayEvent::MoveBegan { fighter, name: std::mem::take(&mut self.label), target: other }
            }
            () if is(&damage::ATTACKED) => {
                PlayEvent::AttackBegan { attacker: other, target: fighter, amount: event.amount }
            }
            () if is(&phases::CHANGED) => PlayEvent::PhaseChanged { fighter, phase: event.amount },
            () if is(&piles::SHUFFLED) => PlayEvent::Shuffled { fighter },
            () => return None,
        })
    }

    /// The firing of the relic, status or mutation whose step a trace is of.
    fn firing(&self, game: &Compiled, world: &World, trace: &Trace) -> Option<PlayEvent> {
        game.steps.get(trace.step as usize)?;
        let thing = Belonging::of(world, trace.this).filter(|thing| self.is_shown(&thing.owner))?;
        (!self.modifiers.has_told_of(game, thing, trace.step)).then(|| thing.fired(game))
    }
}

impl Watcher for Recorder {
    fn see(&mut self, world: &World, trace: &Trace) {
        if let Traced::Story(..) = trace.what {
            return self.events.extend(log::aside_of(&self.describer.scratch.game.0, trace));
        }
        // Until its fighters have arrived, a fight has nothing to show.
        if self.looks >= MOST_LOOKS || self.events.len() >= MOST_EVENTS || world.progress.phase == Phase::Arrive {
            return;
        }
        let game = &*self.describer.scratch.game.0.clone();
        let is_secret = |event: &Event| event.topic.is_some_and(|topic| secrets::is_hidden_variable(game, topic));
        let landed = match &trace.what {
            Traced::Label(label) => return self.label.clone_from(label),
            Traced::Happened(event) | Traced::Cancelled(event) if is_secret(event) => return,
            // The hit that broke the shield tells of the loss.
            Traced::Happened(event) if std::ptr::eq(event.kind, &SHIELD_BROKEN) => return,
            Traced::Worked { event, base, working } => return self.modifiers.note(world, trace, event, *base, working),
            Traced::Happened(event) => Some(event),
            Traced::Cancelled(event) => {
                self.modifiers.forget(trace, event);
                None
            }
            Traced::Cue(_) | Traced::Said(..) => None,
            _ => return,
        };
        self.looks += 1;
        let firing = self.firing(game, world, trace);
        let first = self.events.len();
        self.events.extend(log::cue_of(game, world, trace).map(cue));
        let entry = game.steps.get(trace.step as usize).map(|step| &game[step.entry]);
        let cause = landed.map(|event| {
            let (entry, name) = entry.map(|entry| (entry.path.to_string(), entry.name.clone())).unzip();
            (event.subject, Cause { event: event.kind.id, by: event.source, entry, name })
        });
        self.look(&Moment { game, world, cause, is_last: false });
        let mark = match &trace.what {
            Traced::Happened(event) => self.mark(game, world, event),
            Traced::Cancelled(event) => {
                let fighter = event.subject.filter(|subject| self.is_shown(subject));
                fighter.map(|fighter| PlayEvent::Prevented { fighter, event: event.kind.id })
            }
            Traced::Said(speaker, _) if self.is_shown(speaker) => log::aside_of(game, trace),
            _ => None,
        };
        self.events.extend(mark);
        if let Some(event) = landed {
            if self.events.len() > first {
                let things = self.modifiers.take(game, trace, event).into_iter();
                let shown = things.filter(|thing| self.is_shown(&thing.owner));
                let fired: Vec<_> = shown.map(|thing| thing.fired(game)).collect();
                self.events.splice(first..first, fired);
            }
            if [&turns::ACTION_END, &turns::TURN_START].into_iter().any(|kind| std::ptr::eq(event.kind, kind)) {
                self.modifiers.clear();
            }
        }
        // A rule that has done nothing visible is not told of, since it may have answered something hidden.
        if self.events.len() > first
            && self.behind.replace(trace.this) != Some(trace.this)
            && let Some(firing) = firing.filter(|firing| !self.events[first..].contains(firing))
        {
            self.events.insert(first, firing);
        }
    }
}

fn cue(line: Happening) -> PlayEvent {
    PlayEvent::Cue { name: line.text.to_string(), sound: line.sound }
}

impl Told {
    fn of(describer: &mut Describer, world: &World) -> Self {
        let viewer = describer.viewer(world);
        let stamps = stamps(viewer.game, world);
        let line: Vec<_> = viewer.line().map(|fighter| fighter.entity).collect();
        let line = line.into_iter().filter_map(|id| world.fighter(id));
        Self {
            place: Some(place(world)),
            round: world.progress.round,
            score: viewer.score(),
            badges: viewer.game_badges(),
            stamp: stamps.last().copied(),
            fighters: line.map(|fighter| ToldFighter::of(describer, world, fighter, &stamps)).collect(),
        }
    }

    fn shown(&self, describer: &Describer, world: &World) -> Shown {
        let game = &*describer.scratch.game.0;
        Shown {
            encounter: world.progress.encounter.map(|encounter| game[encounter].name.clone()),
            turn: self.round,
            score: self.score,
            fighters: self.fighters.iter().map(|fighter| fighter.whole(describer, world)).collect(),
            badges: self.badges.clone(),
            board: world.board(game).copied(),
            outcome: None,
        }
    }

    /// Tells who has left, come or moved.
    fn update_line(&mut self, describer: &mut Describer, world: &World, stamps: &[u64], events: &mut Vec<PlayEvent>) {
        let line: Vec<_> = describer.viewer(world).line().map(|fighter| fighter.entity).collect();
        if !self.fighters.iter().map(|told| &told.view.id).eq(&line) {
            let gone = self.fighters.extract_if(.., |told| !line.contains(&told.view.id));
            events.extend(gone.map(|told| PlayEvent::FighterLeft { fighter: told.view.id }));
        }
        for (place, fighter) in line.into_iter().filter_map(|id| world.fighter(id)).enumerate() {
            let Some(ahead) = self.fighters[place..].iter().position(|told| told.view.id == fighter.entity) else {
                let told = ToldFighter::of(describer, world, fighter, stamps);
                events.push(PlayEvent::FighterCame { fighter: told.whole(describer, world).into(), place });
                self.fighters.insert(place, told);
                continue;
            };
            self.fighters[place..=place + ahead].rotate_right(1);
            let view = &mut self.fighters[place].view;
            let (side, cell) = (fighter.side, Some(fighter.cell).filter(|cell| cell.lane > 0));
            if ahead > 0 || (view.side, view.cell) != (side, cell) {
                (view.side, view.cell) = (side, cell);
                events.push(PlayEvent::FighterMoved { fighter: fighter.entity, place, side, cell });
            }
        }
    }
}
