//! The lines of the story.

use std::collections::HashMap;

use super::working::Worked;
use super::{Happening, HappeningKind, Impact, WorkingLine};
use crate::analysis::text::{SpanStyle, Text};
use crate::content::PileSight;
use crate::declare::fields::EntryId;
use crate::declare::{Piece, Template};
use crate::document::{Path, Section};
use crate::effects::{Compiled, Detail, Event, EventKind, Reading, Trace, Traced};
use crate::kernel::{damage, resources, statuses, turns};
use crate::run::view::secrets;
use crate::world::{EntityId, World};

pub(super) struct LogFormatter<'a> {
    pub game: &'a Compiled,
    pub world: &'a World,
    pub detail: Detail,
    pub lines: Vec<Happening>,
    /// The name of the move or ability that the next event is about.
    label: &'a str,
    /// The working that waits for its event.
    pub worked: Option<Worked<'a>>,
    /// The event of the last line that is no reason.
    last: Option<&'a Event>,
    /// The index of that line.
    last_line: usize,
    /// The latest reading of each value node.
    pub readings: HashMap<&'a Path, &'a Reading>,
    /// What last became of each rule.
    pub verdicts: HashMap<&'a Path, String>,
    /// The modifiers whose condition has failed for the number that is being worked out.
    pub unapplied: Vec<WorkingLine>,
}

pub(super) fn is(event: &Event, kind: &EventKind) -> bool {
    std::ptr::eq(event.kind, kind)
}

pub(super) fn plain(words: &str) -> Text {
    let mut text = Text::default();
    text.words(words);
    text
}

impl<'a> LogFormatter<'a> {
    pub(super) fn new(game: &'a Compiled, world: &'a World, detail: Detail) -> Self {
        Self {
            game,
            world,
            detail,
            lines: Vec::new(),
            label: "",
            worked: None,
            last: None,
            last_line: 0,
            readings: HashMap::new(),
            verdicts: HashMap::new(),
            unapplied: Vec::new(),
        }
    }

    pub(super) fn read(&mut self, trace: &'a Trace) {
        match &trace.what {
            Traced::Reached(row) => self.reached(*row),
            Traced::Read(reading) => self.remember(reading),
            Traced::Decided(answer) => self.decided(trace, *answer),
            Traced::Skipped(rule, skip_reason) => self.skipped(trace, *rule, *skip_reason),
            Traced::Tweaked(description) => self.add(trace, HappeningKind::Action, None, plain(description)),
            Traced::Label(label) => self.label = label,
            Traced::Worked { event, base, working } => self.worked = Some(self.work_out(event, *base, working)),
            Traced::Warning(warning) => self.add(trace, HappeningKind::Warning, None, plain(warning)),
            Traced::Cue(cue) => self.cue(trace, cue),
            Traced::Hint(hint) => self.add(trace, HappeningKind::Hint, None, plain(hint)),
            Traced::Said(speaker, line) => self.said(trace, *speaker, line),
            Traced::Story(..) | Traced::Amount(_) => {}
            // Changed ammunition cancels every shot, which is neither news nor true to the eye.
            Traced::Cancelled(event) if is(event, &crate::kernel::weapons::FIRED) => self.add_sound(trace, event),
            Traced::Cancelled(event) => {
                let (verb, rest) = event
                    .kind
                    .phrase
                    .strip_prefix("be ")
                    .map_or(("does|do", event.kind.phrase), |rest| ("is|are", rest));
                let text = self.fill(&Template::parse(&format!("{{subject}} {{subject|{verb}}} not {rest}")), event);
                self.add(trace, HappeningKind::Prevented, Some(event), text);
            }
            Traced::Happened(event)
                if self.is_for_player()
                    && (self.is_about_hidden_variable(event) || self.sight_of_pile(event) == PileSight::Nothing) => {}
            Traced::Happened(event) => {
                self.happened(trace, event);
                self.add_sound(trace, event);
            }
        }
    }

    pub(super) fn is_for_player(&self) -> bool {
        self.detail == Detail::Story
    }

    fn is_about_hidden_variable(&self, event: &Event) -> bool {
        event.topic.is_some_and(|topic| secrets::is_hidden_variable(self.game, topic))
    }

    /// How much players see of the pile that an event's card goes to.
    fn sight_of_pile(&self, event: &Event) -> PileSight {
        self.game.pile(event.own_pile.0).filter(|_| event.pile.is_own()).map_or(PileSight::Cards, |pile| pile.shows)
    }

    fn said(&mut self, trace: &Trace, speaker: EntityId, line: &str) {
        let mut text = self.who(Some(speaker)).capitalized();
        text.words(&format!(" {} “{line}”", if self.is_you(Some(speaker)) { "say" } else { "says" }));
        self.add(trace, HappeningKind::Speech, None, text);
        self.lines[self.last_line].subject = Some(speaker);
    }

    fn happened(&mut self, trace: &Trace, event: &'a Event) {
        // The end of the heroes' turn is a landmark. Each enemy's would only be noise.
        let is_noise = is(event, &turns::TURN_END) && !event.subject.is_some_and(|fighter| self.world.is_hero(fighter));
        // In real time, turns and moves go by too fast to be told of.
        let is_routine = || {
            [&turns::ROUND_START, &turns::TURN_END, &turns::ACTED, &turns::FIGHT_WON]
                .into_iter()
                .any(|kind| is(event, kind))
        };
        let is_noise = is_noise || self.world.arena.is_some() && is_routine();
        let Some(line) = event.kind.log.filter(|_| !is_noise) else { return };
        let continues = self.last.filter(|last| (last.subject, last.cause.step) == (event.subject, event.cause.step));
        let what = self.what(event);
        match (continues, self.lines.get_mut(self.last_line)) {
            // The health that a hit costs belongs to that hit's line.
            (Some(last), Some(hit))
                if is(last, &damage::DAMAGED) && is(event, &damage::HEALTH_LOST) && last.amount > last.absorbed =>
            {
                hit.impacts.push(Impact::Hurt { amount: event.amount });
                let unblocked = last.amount - last.absorbed;
                if event.left_over > 0 {
                    if !hit.working.is_empty() {
                        hit.working.push(WorkingLine {
                            text: plain("All the health that was left"),
                            result: format!("{} lost", event.amount),
                            cause: None,
                        });
                    }
                } else if event.amount != unblocked {
                    hit.text.words(&format!(", which costs {} health", event.amount));
                }
                self.last = Some(event);
            }
            (Some(last), Some(list))
                if is(last, event.kind)
                    && !event.kind.heading
                    && event.kind.has.thing == Some("card")
                    && line.ends_with("{what}") =>
            {
                list.text.words(", ");
                list.text.append(what);
            }
            _ => {
                let kind = match event.subject {
                    _ if !event.kind.heading => HappeningKind::Effect,
                    Some(_) => HappeningKind::Action,
                    None => HappeningKind::Heading,
                };
                let mut text = self.fill(&Template::parse(line), event);
                if is(event, &damage::DAMAGED) && event.absorbed > 0 {
                    text.words(&if event.absorbed == event.amount {
                        " (all blocked)".into()
                    } else {
                        format!(" ({} blocked)", event.absorbed)
                    });
                }
                self.add(trace, kind, Some(event), text);
            }
        }
    }

    fn add(&mut self, trace: &Trace, kind: HappeningKind, event: Option<&'a Event>, words: Text) {
        let step = self.game.steps.get(trace.step as usize);
        let is_verbatim = matches!(kind, HappeningKind::Hint | HappeningKind::Speech);
        // A rule's effects say whose they are. A card's or a move's stand under its own line, but a shot has none.
        let is_shot = step.is_some_and(|step| self.game[step.entry].path.section() == Some(Section::Projectiles));
        let mut text = Text::default();
        let names_its_cause = !is_verbatim
            && event.is_none_or(|event| (is_shot || !event.cause.own_action) && kind != HappeningKind::Action);
        if names_its_cause && let Some(step) = step {
            text.append(self.name(step.entry));
            text.words(": ");
        } else if let Some(contact) =
            event.filter(|event| step.is_none() && is(event, &damage::DAMAGED) && event.attack)
        {
            text.append(self.who(contact.source).capitalized());
            text.words(", by touch: ");
        }
        let words = if text.is_empty() && !is_verbatim { words.capitalized() } else { words };
        text.append(words);
        let happened = event.filter(|_| kind == HappeningKind::Effect);
        let working = happened.map_or_else(Vec::new, |event| self.working(event));
        self.last_line = self.lines.len();
        self.lines.push(Happening {
            kind,
            event: event.map(|event| event.kind.id),
            depth: trace.depth.saturating_sub(is_shot.into()),
            text,
            cause: step.map(|step| step.path.to_string()),
            working,
            subject: event.and_then(|event| event.subject),
            impacts: happened.and_then(|event| self.impact(event)).into_iter().collect(),
            sound: None,
        });
        self.last = event.filter(|_| kind != HappeningKind::Prevented);
    }

    fn impact(&self, event: &Event) -> Option<Impact> {
        if is(event, &damage::DAMAGED) {
            (event.absorbed > 0).then_some(Impact::Blocked { amount: event.absorbed })
        } else if is(event, &damage::HEALTH_LOST) {
            Some(Impact::Hurt { amount: event.amount })
        } else if is(event, &damage::HEALED) {
            Some(Impact::Healed { amount: event.amount })
        } else if is(event, &resources::GAINED) || is(event, &statuses::APPLIED) {
            let gained = &self.game[event.topic?];
            Some(Impact::Gained { entry: gained.path.to_string(), name: gained.name.clone(), amount: event.amount })
        } else {
            None
        }
    }

    pub(super) fn name(&self, entry: EntryId) -> Text {
        let mut text = Text::default();
        text.push(&self.game[entry].name, SpanStyle::Keyword, Some(&self.game[entry].path));
        text
    }

    fn what(&self, event: &Event) -> Text {
        event
            .topic
            .or(event.thing.map(|thing| self.world[thing].entry))
            .filter(|_| !self.is_for_player() || self.sight_of_pile(event) == PileSight::Cards)
            .map_or_else(|| plain("a card"), |entry| self.name(entry))
    }

    /// A lone hero is "you".
    fn is_you(&self, fighter: Option<EntityId>) -> bool {
        self.world.hero_count() == 1 && fighter.is_some_and(|fighter| self.world.is_hero(fighter))
    }

    fn who(&self, fighter: Option<EntityId>) -> Text {
        plain(&match fighter {
            _ if self.is_you(fighter) => "you".into(),
            Some(fighter) => self.world.name_of(self.game, fighter),
            None => "someone".into(),
        })
    }

    fn fill(&self, template: &Template, event: &Event) -> Text {
        let mut text = Text::default();
        for piece in &template.0 {
            match piece {
                Piece::Words(words) | Piece::Keyword(words) => text.words(words),
                Piece::Field { name, possessive } => match name.as_str() {
                    "subject" if *possessive => text.append(self.who(event.subject).possessive()),
                    "subject" => text.append(self.who(event.subject)),
                    "source" => text.append(self.who(event.source)),
                    "amount" => text.push(&event.amount.to_string(), SpanStyle::Number, None),
                    "pile" if event.pile.is_own() => text.append(self.name(event.own_pile.0)),
                    "pile" => text.words(event.pile.label()),
                    "move" => text.words(if self.label.is_empty() { "a move" } else { self.label }),
                    _ => text.append(self.what(event)),
                },
                Piece::Form { field, one, other } => {
                    let is_one = if field == "amount" { event.amount == 1 } else { !self.is_you(event.subject) };
                    text.words(if is_one { one } else { other });
                }
                Piece::Optional { inner, .. } if event.source.is_some() => text.append(self.fill(inner, event)),
                Piece::Optional { .. } | Piece::Quantity(_) => {}
            }
        }
        text
    }
}
