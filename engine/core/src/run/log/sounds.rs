//! Which sound goes with what happens: that of the entry in question, or else the theme's for that moment.

use super::formatter::{LogFormatter, is};
use super::{Happening, HappeningKind};
use crate::effects::{Event, EventKind, Trace};
use crate::kernel::{damage, items, offers, play, relics, rooms, statuses, turns, weapons};
use crate::language::Text;
use crate::run::Outcome;

impl LogFormatter<'_> {
    pub(super) fn cue(&mut self, trace: &Trace, name: &str) {
        let effect = self.game.settings.theme.cues.iter().find(|effect| effect.cue == name);
        self.add_cue(Some(trace), name, None, effect.map_or("", |effect| &effect.sound));
    }

    pub(super) fn add_sound(&mut self, trace: &Trace, event: &Event) {
        let (game, world) = (self.game, self.world);
        let sounds = &game.settings.theme.sounds;
        let is_any = |kinds: &[&EventKind]| kinds.iter().any(|kind| is(event, kind));
        let entry_of = |thing: Option<crate::world::EntityId>| thing.map(|thing| world[thing].entry);
        let about = event.topic.or(entry_of(event.thing));
        let is_hero = event.subject.is_some_and(|subject| world.is_hero(subject));
        let (moment, entry, usual): (_, _, &str) = match event {
            _ if is_any(&[&play::PLAYED, &items::USED]) => ("play", about, &sounds.play),
            _ if is(event, &weapons::FIRED) => ("shot", about, &sounds.shot),
            _ if is(event, &turns::ACTED) => ("act", entry_of(event.subject), ""),
            _ if is(event, &statuses::APPLIED) => ("status", about, ""),
            _ if is(event, &relics::GAINED) => ("gain", about, &sounds.gain),
            _ if is_any(&[&items::GAINED, &weapons::GAINED, &offers::BOUGHT]) => ("gain", None, &sounds.gain),
            _ if is(event, &damage::HEALTH_LOST) && is_hero => ("hurt", None, &sounds.hurt),
            _ if is(event, &damage::HEALTH_LOST) => ("hit", None, &sounds.hit),
            _ if is(event, &damage::DAMAGED) && event.absorbed > 0 => ("block", None, &sounds.block),
            _ if is(event, &damage::HEALED) => ("heal", None, &sounds.heal),
            _ if is(event, &damage::DEATH) && !is_hero => ("kill", None, &sounds.kill),
            _ if is_any(&[&turns::FIGHT_WON, &rooms::CLEARED]) => ("clear", None, &sounds.clear),
            _ => return,
        };
        let own = entry.map(|entry| game[entry].look.sound.as_str());
        if let Some(sound) = own.into_iter().chain([usual]).find(|sound| !sound.is_empty()) {
            self.add_cue(Some(trace), moment, Some(event), sound);
        }
    }

    pub(super) fn add_ending_sound(&mut self, outcome: &Outcome) {
        let sounds = &self.game.settings.theme.sounds;
        let (moment, sound) =
            if *outcome == Outcome::Victory { ("victory", &sounds.victory) } else { ("defeat", &sounds.defeat) };
        if !sound.is_empty() {
            self.add_cue(None, moment, None, sound);
        }
    }

    /// A cue is no line of the story, so it does not part two lines that would be joined.
    fn add_cue(&mut self, trace: Option<&Trace>, name: &str, event: Option<&Event>, sound: &str) {
        self.lines.push(Happening {
            kind: HappeningKind::Cue,
            event: None,
            depth: trace.map_or(0, |trace| trace.depth),
            text: Text::plain(name),
            cause: trace.and_then(|trace| self.game.steps.get(trace.step as usize)).map(|step| step.path.to_string()),
            working: Vec::new(),
            subject: event.and_then(|event| event.subject),
            impacts: Vec::new(),
            sound: (!sound.is_empty()).then(|| sound.into()),
        });
    }
}
