//! The lines of the story.

use std::collections::HashMap;

use super::working::Worked;
use super::{Happening, HappeningKind, Impact, WorkingLine};
use crate::analysis::{Hook, Site, text};
use crate::content::{Occasion, PileSight};
use crate::declare::fields::EntryId;
use crate::declare::{HookKind, Template};
use crate::document::{Path, Section};
use crate::effects::{Compiled, Detail, Event, EventKind, Reading, Trace, Traced};
use crate::kernel::{damage, items, mutations, resources, statuses, turns};
use crate::language::{ENGLISH, Language, Message, SpanStyle, Text, Value};
use crate::run::view::secrets;
use crate::world::{EntityId, NameParts, World};

/// One line names at most so many cards.
const MOST_LISTED: usize = 20;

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
    /// What that line says, in case more is to be added to it.
    last_words: Option<Line>,
    /// The index of that line.
    last_line: usize,
    /// The events that are landing, each with the place where its line belongs.
    landing: Vec<(&'static EventKind, usize)>,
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

/// The words of a line, before they are put in a language.
struct Line {
    words: Message,
    /// The cards that it is about, if it can list several.
    listed: Vec<Value>,
    /// What stands before it, to say what has caused it.
    cause: Option<Message>,
}

impl From<Message> for Line {
    fn from(words: Message) -> Self {
        Self { words, listed: Vec::new(), cause: None }
    }
}

fn as_written(words: impl Into<Value>) -> Line {
    Message::of("as-written", words).into()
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
            last_words: None,
            last_line: 0,
            landing: Vec::new(),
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
            Traced::Tweaked(description) => {
                self.add(trace, HappeningKind::Action, None, as_written(description.to_string()))
            }
            Traced::Landing(kind) => self.landing.push((kind, self.lines.len())),
            Traced::Label(label) => self.label = label,
            Traced::Worked { event, base, working } => self.worked = Some(self.work_out(event, *base, working)),
            Traced::Warning(warning) => self.add(trace, HappeningKind::Warning, None, as_written(warning.to_string())),
            Traced::Cue(cue) => self.cue(trace, cue),
            Traced::Hint(hint) => self.add(trace, HappeningKind::Hint, None, as_written(self.with_keys(hint))),
            Traced::Said(speaker, line) => self.said(trace, *speaker, line),
            Traced::Maximum(fighter, resource, by) => {
                let words = Message::new("log-maximum")
                    .with("subject", self.who(Some(*fighter), None))
                    .with("what", self.game.noun(*resource));
                self.add(
                    trace,
                    HappeningKind::Effect,
                    None,
                    words.with("more", *by > 0).with("amount", by.saturating_abs()).into(),
                );
                self.lines[self.last_line].subject = Some(*fighter);
            }
            Traced::Story(..) | Traced::Amount(_) => {}
            // Changed ammunition cancels every shot, which is neither news nor true to the eye.
            Traced::Cancelled(event) if is(event, &crate::kernel::weapons::FIRED) => self.add_sound(trace, event),
            Traced::Cancelled(event) => {
                // To a player, damage that is no longer aimed at someone is damage that they do not take.
                let kind = if is(event, &crate::kernel::damage::TARGETED) { "damaged" } else { event.kind.id };
                let ([who, _], what, id) = (self.parties(trace, event), self.what(event), format!("event-{kind}"));
                let hook = event.kind.perspectives().next().map(|own| Hook::of_event(HookKind::Interceptor, own));
                let clause = match hook.filter(|_| !Language::knows(&id)) {
                    Some(hook) => text::declared_words(&hook, who, what),
                    None => Message::new(id).with("who", who).with("what", what).into(),
                };
                self.add(trace, HappeningKind::Prevented, Some(event), Message::of("log-prevented", clause).into());
            }
            Traced::Happened(event)
                if self.is_for_player()
                    && (self.is_about_hidden_variable(event) || self.sight_of_pile(event) == PileSight::Nothing) => {}
            Traced::Happened(event) => {
                let before = self.lines.len();
                self.happened(trace, event);
                self.add_sound(trace, event);
                if let Some((_, place)) = self.landing.pop_if(|(kind, _)| is(event, kind)) {
                    self.lines[place..].rotate_left(before - place);
                    (self.last, self.last_words) = (None, None);
                }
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

    fn with_keys(&self, words: &str) -> Text {
        text::with_keys(&Site::root(&self.game.document, &self.game.packages), words)
    }

    fn said(&mut self, trace: &Trace, speaker: EntityId, line: &str) {
        let words =
            Message::new("log-said").with("subject", self.who(Some(speaker), None)).with("line", self.with_keys(line));
        self.add(trace, HappeningKind::Speech, None, words.into());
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
        let Some(words) = (!is_noise).then(|| self.words_for(trace, event)).flatten() else { return };
        let continues = self.last.filter(|last| (last.subject, last.cause.step) == (event.subject, event.cause.step));
        let is_listable = !event.kind.heading && event.kind.has.thing == Some("card") && event.kind.log.is_none();
        match continues.zip(self.last_words.take()) {
            // The health that a hit costs belongs to that hit's line.
            Some((last, mut line))
                if is(last, &damage::DAMAGED) && is(event, &damage::HEALTH_LOST) && last.amount > last.absorbed =>
            {
                let language = self.game.language();
                let hit = &mut self.lines[self.last_line];
                hit.impacts.push(Impact::Hurt { amount: event.amount });
                if event.left_over > 0 && !hit.working.is_empty() {
                    let (text, result) =
                        (Message::new("working-all-left").into(), Message::of("working-lost", event.amount));
                    hit.working.push(WorkingLine {
                        text: language.text(&text),
                        result: language.words(result),
                        cause: None,
                    });
                } else if event.left_over == 0 && event.amount != last.amount - last.absorbed {
                    line.words = line.words.with("lost", event.amount);
                }
                self.last = Some(event);
                self.reword(line);
            }
            Some((last, mut line))
                if is(last, event.kind)
                    && is_listable
                    && (last.pile, last.own_pile) == (event.pile, event.own_pile) =>
            {
                line.listed.push(self.what(event));
                self.reword(line);
            }
            _ => {
                let kind = match event.subject {
                    _ if !event.kind.heading => HappeningKind::Effect,
                    Some(_) => HappeningKind::Action,
                    None => HappeningKind::Heading,
                };
                let listed = if is_listable { vec![self.what(event)] } else { Vec::new() };
                self.add(trace, kind, Some(event), Line { words, listed, cause: None });
            }
        }
    }

    /// The message for an event. `None` if the log does not tell of such events.
    fn words_for(&self, trace: &Trace, event: &Event) -> Option<Message> {
        // What is used at once is never had, and the lines that follow say what it has given.
        let item = event.topic.and_then(|item| self.game.item(item)).filter(|_| is(event, &items::GAINED));
        let is_used_at_once = item.is_some_and(|item| item.usable == Occasion::AtOnce);
        let id = if is_used_at_once { "log-item-taken".into() } else { format!("log-{}", event.kind.id) };
        if event.kind.log.is_none() && !Language::knows(&id) {
            return None;
        }
        let [subject, source] = self.parties(trace, event);
        let words = Message::new(id)
            .with("subject", subject)
            .with("source", source.keyed_if(event.source.is_none(), "default"))
            .with("what", self.what(event))
            .with("amount", event.amount)
            .with("size", event.amount.saturating_abs())
            .with(
                "blocked",
                Value::from(event.absorbed).keyed_if(event.absorbed > 0 && event.absorbed == event.amount, "all"),
            )
            .with("lost", Value::unset())
            .with(
                "pile",
                if event.pile.is_own() { self.game.noun(event.own_pile.0) } else { text::pile_term(event.pile) },
            )
            .with(
                "move",
                if self.label.is_empty() { Message::new("log-some-move").into() } else { Value::from(self.label) },
            );
        Some(match event.kind.log {
            Some(template) => {
                let values = |name: &str| words.argument(name).or(words.argument("what")).cloned().into();
                Message::of("as-written", text::fill(&Template::parse(template), Language::built_in(ENGLISH), &values))
            }
            None => words,
        })
    }

    fn render(&self, line: &Line, kind: HappeningKind) -> Text {
        let listed = (!line.listed.is_empty()).then(|| Value::list("joint-commas", line.listed.iter().cloned()));
        let words = listed.into_iter().fold(line.words.clone(), |words, what| words.with("what", what));
        match line.cause.clone() {
            Some(cause) => self.game.language().text(&cause.with("it", words).into()).capitalized(),
            None if kind == HappeningKind::Hint => self.game.language().text(&words.into()),
            None => self.game.language().text(&words.into()).capitalized(),
        }
    }

    /// Gives the last line that is no reason other words.
    fn reword(&mut self, line: Line) {
        self.lines[self.last_line].text = self.render(&line, self.lines[self.last_line].kind);
        // The time to list cards must not grow with the square of their number.
        self.last_words = Some(line).filter(|line| line.listed.len() < MOST_LISTED);
    }

    fn add(&mut self, trace: &Trace, kind: HappeningKind, event: Option<&'a Event>, mut line: Line) {
        let step = self.game.steps.get(trace.step as usize);
        let is_verbatim = matches!(kind, HappeningKind::Hint | HappeningKind::Speech);
        // A rule's effects say whose they are. A card's or a move's stand under its own line, but a shot has none.
        let is_shot = step.is_some_and(|step| self.game[step.entry].path.section() == Some(Section::Projectiles));
        let names_its_cause = !is_verbatim
            && event.is_none_or(|event| (is_shot || !event.cause.own_action) && kind != HappeningKind::Action);
        if names_its_cause && let Some(step) = step {
            line.cause = Some(Message::new("log-caused").with("cause", self.name(step.entry)));
        } else if let Some(contact) =
            event.filter(|event| step.is_none() && is(event, &damage::DAMAGED) && event.attack)
        {
            let [_, source] = self.parties(trace, contact);
            line.cause = Some(Message::new("log-touch").with("cause", source));
        }
        let happened = event.filter(|_| kind == HappeningKind::Effect);
        let working = happened.map_or_else(Vec::new, |event| self.working(event));
        self.last_line = self.lines.len();
        self.lines.push(Happening {
            kind,
            event: event.map(|event| event.kind.id),
            depth: trace.depth.saturating_sub(is_shot.into()),
            text: self.render(&line, kind),
            cause: step.map(|step| step.path.to_string()),
            working,
            subject: event.and_then(|event| event.subject),
            impacts: happened.and_then(|event| self.impact(event)).into_iter().collect(),
            sound: None,
        });
        self.last = event.filter(|_| kind != HappeningKind::Prevented);
        self.last_words = Some(line);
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

    fn what(&self, event: &Event) -> Value {
        let entry = event.topic.or(event.thing.map(|thing| self.world[thing].entry));
        let seen = entry.filter(|_| !self.is_for_player() || self.sight_of_pile(event) == PileSight::Cards);
        seen.map_or_else(|| Message::new("log-some-card").into(), |entry| self.game.noun(entry))
    }

    /// The subject and the source of an event, by the names that they had then.
    fn parties(&self, trace: &Trace, event: &Event) -> [Value; 2] {
        let [mut subject, source] = trace.names.as_deref().cloned().unwrap_or_default();
        // The mutation is the news, and not yet a part of the name.
        if let Some(name) = subject.as_mut().filter(|_| is(event, &mutations::MUTATED)) {
            name.mutations.retain(|mutation| Some(*mutation) != event.topic);
        }
        [self.who(event.subject, subject), self.who(event.source, source)]
    }

    /// A lone hero is "you".
    fn who(&self, fighter: Option<EntityId>, name: Option<NameParts>) -> Value {
        match fighter {
            Some(hero) if self.world.hero_count() == 1 && self.world.is_hero(hero) => {
                Value::from(Message::new("log-you")).keyed("you")
            }
            Some(fighter) => {
                Value::from(name.unwrap_or_else(|| self.world.name_parts(self.game, fighter)).words(self.game))
                    .keyed("one")
            }
            None => Value::from(Message::new("log-someone")).keyed("one"),
        }
    }
}
