//! The declarations of kinds of event and of modifiable values: their words, what they carry, and how they land.

use super::{Event, Exec, Landing};
use crate::declare::{HookKind, Kinds, Role, RunParts, Tracked};
use crate::document::Section;
use crate::hash::key_of;
use crate::world::BUCKETS;

/// The parts of an event that rules may read, and all that is known of it ahead of play. The checker refuses each
/// filter, step and owner that this rules out, so an event has to declare all that it can be.
#[derive(Clone, Copy, Debug)]
pub struct Has {
    /// The event happens to someone.
    pub subject: bool,
    /// Rules may read its amount.
    pub amount: bool,
    /// What a sentence calls the source, such as "the attacker".
    pub source: Option<&'static str>,
    /// The type of the thing, if formulas may read it: "card" or "status".
    pub thing: Option<&'static str>,
    /// The section that a rule's "only of" picks from.
    pub topic: Option<Section>,
    /// The role that its topic always has.
    pub topic_role: Option<&'static str>,
    /// Whom it can happen to.
    pub subjects: Kinds,
    /// What it can be about.
    pub things: Kinds,
    /// What it can have as its [origin](Event::origin).
    pub origins: Kinds,
    /// When it can happen.
    pub parts: RunParts,
    /// How much is known of its thing before it lands.
    pub beforehand: Beforehand,
    /// What else may carry the tag that “with tag” asks for, besides its topic, its thing and its origin.
    pub tagged: Option<&'static str>,
    pub is_damage: bool,
    /// Its source and its subject are as a rule on opposite sides.
    pub is_hostile: bool,
    /// The event happens to whoever has its thing, and so cannot be redirected.
    pub is_bound_to_owner: bool,
    /// Its subject is down or gone as it happens, and their own rules answer it all the same.
    pub is_heard_by_fallen: bool,
    /// The kinds of thing that its subject can have in play by then. A newcomer has few.
    pub subject_has: Kinds,
}

/// What an interceptor can know of the thing that an event is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beforehand {
    Thing,
    /// The landing makes the thing, of an entry that is known.
    Entry,
    Nothing,
}

impl Has {
    const SUBJECT: Self = Self {
        subject: true,
        amount: false,
        source: None,
        thing: None,
        topic: None,
        topic_role: None,
        subjects: Kinds::FIGHTERS,
        things: Kinds::empty(),
        origins: Kinds::empty(),
        parts: RunParts::all(),
        beforehand: Beforehand::Thing,
        tagged: None,
        is_damage: false,
        is_hostile: false,
        is_bound_to_owner: false,
        is_heard_by_fallen: false,
        subject_has: Kinds::all(),
    };

    /// Whether there is anything for “with tag” to look at.
    pub fn has_tags(&self) -> bool {
        self.tagged.is_some() || self.topic.is_some() || self.has_tags_of_origin()
    }

    /// Whether “with tag” looks at its origin. The tags of a status are never mixed up with those of its giver.
    pub fn has_tags_of_origin(&self) -> bool {
        !self.origins.is_empty() && self.things != Kinds::STATUS
    }
}

/// Turns an event's key into the hook of its interceptors. It leaves the low bits alone, so that one bucket of
/// listeners covers both hooks of an event.
const INTERCEPTOR_SALT: u64 = key_of("interceptor") << BUCKETS.ilog2();
const VALUE_SALT: u64 = key_of("value");

/// A kind of event, declared as a `static` and added to a [`Package`](crate::extend::Package).
///
/// ```
/// use roguewright_engine::extend::{EventKind, Package};
///
/// static RALLIED: EventKind =
///     EventKind::new("morale.rallied", "rally", "Someone takes heart.").with_amount().only_triggers();
///
/// let package = Package::new("morale").event(&RALLIED);
/// ```
#[derive(Debug)]
pub struct EventKind {
    pub(crate) id: &'static str,
    /// The hash of `id`, which is the hook of its triggers.
    pub(crate) key: u64,
    pub(crate) phrase: &'static str,
    #[doc(hidden)]
    pub help: &'static str,

    /// The id and the phrase of the event as its source sees it.
    pub(crate) from_source: Option<(&'static str, &'static str)>,
    /// The template of its line in the log. The engine's own events have the message `log-` and their id.
    pub(crate) log: Option<&'static str>,
    /// That line heads the lines that follow.
    pub(crate) heading: bool,
    #[doc(hidden)]
    pub has: Has,
    /// A section that a game must have entries in for this to happen.
    pub(crate) setting: Option<Section>,
    /// What a run has to keep track of for a rule to answer this.
    pub(crate) tracks: Tracked,
    pub(crate) interceptable: bool,
    pub(crate) triggers: bool,
    /// What it does to the world. `None` if it only marks a moment.
    pub(crate) land: Option<fn(&mut Exec<'_>, &mut Event) -> Landing>,
}

impl EventKind {
    /// `phrase` follows "When you", as in "play {what}"; `{what}` stands for the card, status or resource.
    pub const fn new(id: &'static str, phrase: &'static str, help: &'static str) -> Self {
        Self {
            id,
            key: key_of(id),
            phrase,
            help,

            from_source: None,
            log: None,
            heading: false,
            has: Has::SUBJECT,
            setting: None,
            tracks: Tracked::empty(),
            interceptable: true,
            triggers: true,
            land: None,
        }
    }

    /// What the event does once the interceptors have let it through.
    #[must_use]
    pub const fn lands(self, land: fn(&mut Exec<'_>, &mut Event) -> Landing) -> Self {
        Self { land: Some(land), ..self }
    }

    /// Its line in the log, with `{subject}`, `{source}`, `{amount}` and `{what}`.
    #[must_use]
    pub const fn logs(self, line: &'static str) -> Self {
        Self { log: Some(line), ..self }
    }

    /// Lets rules read and change its amount.
    #[must_use]
    pub const fn with_amount(mut self) -> Self {
        self.has.amount = true;
        self
    }

    /// Lets rules read who did it, by this name.
    #[must_use]
    pub const fn with_source(mut self, name: &'static str) -> Self {
        self.has.source = Some(name);
        self
    }

    /// Lets rules read the card that it is about.
    #[must_use]
    pub const fn with_card(self) -> Self {
        self.about("card", Kinds::CARD, Section::Cards)
    }

    /// Lets a rule answer only one entry of this section.
    #[must_use]
    pub const fn with_topic(mut self, section: &'static str) -> Self {
        self.has.topic = Section::from_id(section);
        self
    }

    /// [`Self::with_topic`] for the engine's own events.
    pub(crate) const fn with_topic_in(mut self, section: Section) -> Self {
        self.has.topic = Some(section);
        self
    }

    pub(crate) const fn with_topic_role(mut self, role: &'static str) -> Self {
        self.has.topic_role = Some(role);
        self
    }

    /// Offers the same event as its source sees it: "deal damage" beside "take damage".
    #[must_use]
    pub const fn seen_by_source(self, id: &'static str, phrase: &'static str) -> Self {
        Self { from_source: Some((id, phrase)), ..self }
    }

    /// Lets rules react to the event, but not prevent it.
    #[must_use]
    pub const fn only_triggers(self) -> Self {
        Self { interceptable: false, ..self }
    }

    pub(crate) const fn in_rooms(self) -> Self {
        Self { setting: Some(Section::Rooms), ..self.during(RunParts::ROOM) }
    }

    pub(crate) const fn during(mut self, parts: RunParts) -> Self {
        self.has.parts = parts;
        self
    }

    /// Declares that the event happens to no other kind of fighter.
    pub(crate) const fn only_to(mut self, subjects: Kinds) -> Self {
        self.has.subjects = subjects;
        self
    }

    /// The steps that raise it name their card, status or other belonging as its origin.
    pub(crate) const fn with_origins(mut self, origins: Kinds) -> Self {
        self.has.origins = origins;
        self
    }

    pub(crate) const fn known_beforehand(mut self, beforehand: Beforehand) -> Self {
        self.has.beforehand = beforehand;
        self
    }

    pub(crate) const fn bound_to_owner(mut self) -> Self {
        self.has.is_bound_to_owner = true;
        self
    }

    pub(crate) const fn heard_by_fallen(mut self) -> Self {
        self.has.is_heard_by_fallen = true;
        self
    }

    /// Its subject has just come into play, with no belongings but these.
    pub(crate) const fn of_newcomer(mut self, belongings: Kinds) -> Self {
        self.has.subject_has = Kinds::FIGHTERS.union(belongings);
        self
    }

    pub(crate) const fn of_damage(mut self) -> Self {
        self.has.is_damage = true;
        self.tagged("damage").hostile()
    }

    pub(crate) const fn hostile(mut self) -> Self {
        self.has.is_hostile = true;
        self
    }

    pub(crate) const fn tagged(mut self, carrier: &'static str) -> Self {
        self.has.tagged = Some(carrier);
        self
    }

    /// Declares that the event is about whatever keeps a variable, which formulas cannot read.
    pub(crate) const fn with_variable(mut self) -> Self {
        self.has.things = Kinds::all();
        self.with_topic_in(Section::Variables)
    }

    const fn about(mut self, word: &'static str, things: Kinds, section: Section) -> Self {
        self.has.thing = Some(word);
        self.has.things = things;
        self.with_topic_in(section)
    }

    /// Lets rules read the offer that it is about. That is a thing only in a game that tracks offers.
    pub(crate) const fn with_offer(mut self) -> Self {
        self.has.thing = Some("offer");
        self.has.things = Kinds::OFFER;
        self.tagged("offer")
    }

    /// Lets a rule answer only what has come from one pool, and read the offer.
    pub(crate) const fn with_offer_from_pool(self) -> Self {
        Self { tracks: Tracked::OFFERS, ..self.with_offer().with_topic_in(Section::Pools) }
    }

    pub(crate) const fn only_interceptors(self) -> Self {
        Self { triggers: false, ..self }
    }

    pub(crate) const fn with_status(self) -> Self {
        self.about("status", Kinds::STATUS, Section::Statuses)
    }

    pub(crate) const fn with_relic(self) -> Self {
        self.about("relic", Kinds::RELIC, Section::Relics)
    }

    pub(crate) const fn with_item(self) -> Self {
        self.about("consumable", Kinds::ITEM, Section::Items)
    }

    pub(crate) const fn with_weapon(self) -> Self {
        self.about("thing", Kinds::WEAPON, Section::Weapons)
    }

    pub(crate) const fn with_projectile(self) -> Self {
        self.about("thing", Kinds::PROJECTILE, Section::Projectiles)
    }

    /// Declares that the event happens to no one. Its phrase is then a whole clause.
    pub(crate) const fn impersonal(mut self) -> Self {
        self.has.subject = false;
        self
    }

    /// Its line in the log heads the lines that follow.
    pub(crate) const fn heading(self) -> Self {
        Self { heading: true, ..self }
    }

    pub(crate) fn allows(&self, hook: HookKind) -> bool {
        if hook == HookKind::Interceptor { self.interceptable } else { self.triggers }
    }

    #[inline]
    pub(crate) fn interceptor_key(&self) -> u64 {
        self.key ^ INTERCEPTOR_SALT
    }

    pub(crate) fn perspectives(&'static self) -> impl Iterator<Item = Perspective> {
        let own = Perspective { id: self.id, phrase: self.phrase, role: Role::Subject, kind: self };
        let source = self.from_source.map(|(id, phrase)| Perspective { id, phrase, role: Role::Source, kind: self });
        [own].into_iter().chain(source)
    }
}

/// An event as one of its parties sees it. This is what a rule names.
#[derive(Clone, Copy, Debug)]
pub struct Perspective {
    pub id: &'static str,
    pub phrase: &'static str,
    pub role: Role,
    pub kind: &'static EventKind,
}

/// A value that modifiers can change, declared as a `static` and added to a [`Package`](crate::extend::Package).
#[derive(Debug)]
pub struct ValueKind {
    #[doc(hidden)]
    pub id: &'static str,
    /// The hook of its modifiers.
    pub(crate) key: u64,
    pub(crate) label: &'static str,
    pub(crate) clause: &'static str,
    #[doc(hidden)]
    pub help: &'static str,
    /// The party of the event that a modifier's "who" means.
    pub(crate) role: Role,
    pub(crate) has: Has,
    /// There is a moment at which it is used, which a modifier's limit counts and its “after each use” answers.
    pub(crate) has_uses: bool,
}

impl ValueKind {
    /// `label` names it in the editor, and `clause` in rules text: "the damage {who} {who|takes|take}".
    pub const fn new(id: &'static str, label: &'static str, clause: &'static str, help: &'static str) -> Self {
        Self {
            id,
            key: key_of(id) ^ VALUE_SALT,
            label,
            clause,
            help,
            role: Role::Subject,
            has: Has::SUBJECT,
            has_uses: true,
        }
    }

    /// One of the engine's own values, whose words in rules text are the message `value-` and its id.
    pub(crate) const fn standard(id: &'static str, label: &'static str, help: &'static str) -> Self {
        Self::new(id, label, label, help)
    }

    /// Declares that the value is read for an event of this kind, whose parts its modifiers may read.
    #[must_use]
    pub const fn read_for(self, event: &EventKind) -> Self {
        Self { has: event.has, ..self }
    }

    /// A modifier's "who" is the event's source, not its subject.
    #[must_use]
    pub const fn of_source(self) -> Self {
        Self { role: Role::Source, ..self }
    }

    /// Declares it a value of a hero's card.
    pub(crate) const fn of_card(mut self) -> Self {
        self.has.thing = Some("card");
        self.has.things = Kinds::CARD;
        self.has.topic = Some(Section::Cards);
        self.of_heroes()
    }

    /// Declares it a value of whatever keeps a variable.
    pub(crate) const fn of_variable(mut self) -> Self {
        self.has.things = Kinds::all();
        self.has.topic = Some(Section::Variables);
        self
    }

    /// Lets a modifier apply to only one entry of this section.
    pub(crate) const fn with_topic_in(mut self, section: Section) -> Self {
        self.has.topic = Some(section);
        self
    }

    /// Declares it a value of a move, whose tag a modifier can ask for.
    pub(crate) const fn of_move(mut self) -> Self {
        self.has.subjects = Kinds::SELF_ACTING;
        self.tagged("move").without_uses().during(RunParts::BATTLE.union(RunParts::ROOM))
    }

    pub(crate) const fn of_heroes(mut self) -> Self {
        self.has.subjects = Kinds::HERO;
        self
    }

    pub(crate) const fn during(mut self, parts: RunParts) -> Self {
        self.has.parts = parts;
        self
    }

    pub(crate) const fn tagged(mut self, carrier: &'static str) -> Self {
        self.has.tagged = Some(carrier);
        self
    }

    /// Declares that the value is read whenever something wants to know it, and never used up.
    pub(crate) const fn without_uses(self) -> Self {
        Self { has_uses: false, ..self }
    }
}
