//! What the words of a program can mean at one place in it.

use std::sync::Arc;

use crate::content::ParameterType;
use crate::content::skin::SKIN_VALUES;
use crate::declare::fields::Binding;
use crate::declare::{HookKind, Kinds, NameKind, Need, Record, Role, RunParts, ThingClass, ThingsType};
use crate::document::{Json, Section};
use crate::effects::{Beforehand, Has, Packages, Perspective, ValueKind};

/// What a node may refer to at one place. Each field of a record can change it for what is inside.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub voice: Voice,
    /// The type of "this".
    pub this: ThingClass,
    /// What "this" can be, in more detail.
    pub holder: Kinds,
    /// Who "you" can be.
    pub me: Kinds,
    /// Who "the target" can be.
    pub targets: Kinds,
    /// When "this" is in play. A card's piles narrow it further.
    pub present: RunParts,
    /// The type of "it", inside a loop or a filter.
    pub item: Option<ThingClass>,
    /// What "it" is, where the list has a word for that: an enemy, a neighbour.
    pub item_noun: Option<Arc<str>>,
    /// "This" is something else that the entry has granted rules to.
    pub is_granted: bool,
    /// The `who` of the rule, if the event that it answers happens to them.
    pub affected: Option<Arc<str>>,
    /// The `who` of the rule, whichever party of its event that is.
    pub who: Option<Arc<str>>,
    /// "The target" can be used.
    pub target: bool,
    /// Dice may be rolled, since the value is never read for a preview.
    pub dice: bool,
    /// New steps aim at whoever runs them.
    pub is_victim: bool,
    /// The event or value that the enclosing rule answers.
    pub hook: Option<Hook>,
    /// The names given so far. A name's place here is its place among the program's locals.
    pub names: Arc<Vec<Named>>,
    /// The entry's own named numbers.
    pub numbers: Json,
    /// The place is in a layout or in feedback, whose formulas read only what is on show.
    pub is_skin: bool,
    /// The section in which a node that works out an entry has to find it.
    pub sought: Option<Section>,
}

/// Who "you" are in an entry's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Voice {
    #[default]
    Player,
    /// Whoever has a status or a granted rule.
    Bearer,
    Enemy,
}

/// A name that a parameter or an earlier step has given.
#[derive(Clone, Debug)]
pub struct Named {
    pub name: String,
    pub kind: NameKind,
    pub things: ThingsType,
    pub origin: Origin,
    /// For a name that stands for an entry, its section.
    pub section: Option<Section>,
    /// The term for one of the named things, where their list has one.
    pub noun: Option<Arc<str>>,
}

/// How a name came to stand for something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Parameter,
    /// The player picked it.
    Chosen,
    Step,
}

/// The event or value that a rule names.
#[derive(Clone, Copy, Debug)]
pub struct Hook {
    pub kind: HookKind,
    /// What the interpreter files the hook's listeners under.
    pub key: u64,
    pub role: Role,
    pub has: Has,
    pub event: Option<Perspective>,
    pub value: Option<&'static ValueKind>,
}

impl Hook {
    pub fn of_event(kind: HookKind, event: Perspective) -> Self {
        let key = if kind == HookKind::Interceptor { event.kind.interceptor_key() } else { event.kind.key };
        Self { kind, key, role: event.role, has: event.kind.has, event: Some(event), value: None }
    }

    pub fn of_value(value: &'static ValueKind) -> Self {
        Self {
            kind: HookKind::Value,
            key: value.key,
            role: value.role,
            has: value.has,
            event: None,
            value: Some(value),
        }
    }

    pub fn id(&self) -> &'static str {
        self.event.map(|event| event.id).or(self.value.map(|value| value.id)).unwrap_or_default()
    }

    /// The fields by which some rule can narrow the event or value.
    pub fn filters(&self) -> Vec<&'static str> {
        let has = self.has;
        // An offer has no rules of its own.
        let is_about_things = !has.things.union(has.origins).difference(Kinds::OFFER).is_empty();
        let filters = [
            ("who", has.subject),
            ("of", has.topic.is_some()),
            ("tag", has.has_tags()),
            ("only_this", is_about_things),
        ];
        filters.into_iter().filter(|(_, is_taken)| *is_taken).map(|(name, _)| name).collect()
    }

    /// What each of the [filters](Hook::filters) looks at.
    pub fn filter_meanings(&self, packages: &Packages) -> Vec<(&'static str, String)> {
        let has = self.has;
        let topic = has.topic.and_then(|section| packages.section(section)).map(|section| section.label.to_lowercase());
        let things = (!has.things.is_empty()).then(|| has.things.noun());
        let origin = |kinds: Kinds| {
            if kinds.contains(Kinds::STATUS) { "card, status or other belonging" } else { "card or other belonging" }
        };
        let meaning = |filter: &str| match filter {
            "who" if self.role == Role::Source => has.source.unwrap_or("whoever causes it").into(),
            "who" => match has.subjects {
                Kinds::HERO => "the hero",
                Kinds::FOE | Kinds::SELF_ACTING => "the enemy",
                _ => "whoever it happens to",
            }
            .into(),
            "of" if has.is_damage => "the card that deals it".into(),
            "of" => format!("which {}", topic.clone().unwrap_or_default()),
            "tag" => {
                let about = topic.iter().map(String::as_str).chain(things).filter(|_| !has.is_damage);
                let mut carriers: Vec<_> = about.chain(has.tagged).map(|noun| format!("the {noun}")).collect();
                carriers.dedup();
                carriers
                    .extend(has.has_tags_of_origin().then(|| format!("the {} that causes it", origin(has.origins))));
                format!("a tag of {}", carriers.join(", or of "))
            }
            _ => match (things.filter(|_| !has.is_damage), has.origins.is_empty()) {
                (Some(noun), true) => format!("it is about this very {noun}"),
                (Some(noun), false) => format!("it is about this very {noun}, or this causes it"),
                (None, _) => "what has the rule causes it".into(),
            },
        };
        self.filters().into_iter().map(|filter| (filter, meaning(filter))).collect()
    }

    pub fn help(&self) -> &'static str {
        self.event.map(|event| event.kind.help).or(self.value.map(|value| value.help)).unwrap_or_default()
    }

    /// How much a rule on this hook knows of the thing that the event is about.
    pub fn knows(&self) -> Beforehand {
        if self.kind == HookKind::Trigger { Beforehand::Thing } else { self.has.beforehand }
    }

    /// The type of the card or status that the event is about.
    pub fn thing(&self) -> ThingClass {
        self.has.thing.and_then(ThingsType::from_word).unwrap_or_default().class
    }
}

/// What "this" is in the programs of a section, and when that is in play.
fn holder_in(section: Section) -> (Kinds, RunParts) {
    let after_start = RunParts::all().difference(RunParts::START);
    let in_fights = RunParts::ARRIVAL | RunParts::BATTLE;
    // A room stays in play through the scenes that are called for in it.
    let in_rooms = RunParts::ARRIVAL | RunParts::ROOM | RunParts::SCENE;
    match section {
        Section::Heroes => (Kinds::HERO, RunParts::all()),
        Section::Enemies => (Kinds::SELF_ACTING, in_fights | in_rooms),
        Section::Cards => (Kinds::CARD, RunParts::all()),
        Section::Statuses => (Kinds::STATUS, RunParts::all()),
        Section::Relics => (Kinds::RELIC, RunParts::all()),
        Section::Items => (Kinds::ITEM, RunParts::all()),
        Section::Weapons => (Kinds::WEAPON, RunParts::all()),
        Section::Mutations => (Kinds::MUTATION, after_start),
        Section::Projectiles => (Kinds::PROJECTILE, in_rooms),
        Section::Procedures => (Kinds::all(), RunParts::all()),
        Section::Acts => (Kinds::SETTING, after_start),
        Section::Encounters => (Kinds::SETTING, in_fights),
        Section::Rooms => (Kinds::SETTING, in_rooms),
        Section::Events
        | Section::Rewards
        | Section::Shops
        | Section::Workbenches
        | Section::Pools
        | Section::Tiles
        | Section::DropTables
        | Section::MapRules
        | Section::Places
        | Section::RunModifiers
        | Section::Progression
        | Section::Tutorials
        | Section::Resources
        | Section::Piles
        | Section::Tags
        | Section::Variables
        | Section::Constants
        | Section::Layouts
        | Section::Feedback
        | Section::Animations
        | Section::Styles
        | Section::TileSheets
        | Section::Views
        | Section::Languages
        | Section::Targets
        | Section::Scenarios => (Kinds::SETTING, RunParts::all()),
    }
}

impl Scope {
    /// The scope of the game's own settings and rules.
    pub fn of_game() -> Self {
        Self { holder: Kinds::SETTING, me: Kinds::SETTING.owners(), ..Self::default() }
    }

    /// The scope at the top of an entry.
    pub fn of_entry(section: Section, entry: &Json) -> Self {
        let (voice, this) = match section {
            Section::Cards => (Voice::Player, ThingClass::Card),
            Section::Statuses => (Voice::Bearer, ThingClass::Status),
            Section::Relics => (Voice::Player, ThingClass::Relic),
            Section::Items => (Voice::Player, ThingClass::Consumable),
            Section::Mutations => (Voice::Bearer, ThingClass::Any),
            Section::Heroes => (Voice::Player, ThingClass::Fighter),
            Section::Enemies => (Voice::Enemy, ThingClass::Fighter),
            Section::Procedures
            | Section::Encounters
            | Section::Events
            | Section::Rewards
            | Section::Shops
            | Section::Workbenches
            | Section::Pools
            | Section::Rooms
            | Section::Tiles
            | Section::Weapons
            | Section::Projectiles
            | Section::DropTables
            | Section::Acts
            | Section::MapRules
            | Section::Places
            | Section::RunModifiers
            | Section::Progression
            | Section::Tutorials
            | Section::Resources
            | Section::Piles
            | Section::Tags
            | Section::Variables
            | Section::Constants
            | Section::Layouts
            | Section::Feedback
            | Section::Animations
            | Section::Styles
            | Section::TileSheets
            | Section::Views
            | Section::Languages
            | Section::Targets
            | Section::Scenarios => (Voice::Player, ThingClass::Any),
        };
        let parameters = entry.get("parameters").map_or(&[][..], Json::items).iter().map(|parameter| {
            let things = parameter.text("type").and_then(ThingsType::from_word);
            let section = serde_json::from_value(parameter.text("type").into()).ok().and_then(ParameterType::section);
            Named {
                name: parameter.text("name").unwrap_or_default().into(),
                section,
                kind: match (things, section) {
                    (Some(_), _) => NameKind::Things,
                    (_, Some(_)) => NameKind::Entry,
                    _ => NameKind::Number,
                },
                things: things.unwrap_or_default(),
                origin: Origin::Parameter,
                noun: None,
            }
        });
        let numbers = entry.get("numbers").cloned().unwrap_or_default();
        let (holder, present) = holder_in(section);
        // Whoever runs a procedure or steps on a tile is "you" there.
        let me =
            if matches!(section, Section::Procedures | Section::Tiles) { Kinds::FIGHTERS } else { holder.owners() };
        let names = Arc::new(parameters.collect());
        Self { voice, this, holder, me, present, names, numbers, is_skin: section.is_skin(), ..Self::default() }
    }

    /// Whether a node of this kind means something here.
    pub fn allows(&self, node: &Record) -> bool {
        node.needs.iter().all(|need| self.has(*need)) && !self.hides(node)
    }

    /// Whether this is in a skin, and the node reads what is not on show.
    pub(super) fn hides(&self, node: &Record) -> bool {
        self.is_skin && node.family.is_some_and(|family| !family.is_row()) && !SKIN_VALUES.contains(&&*node.id)
    }

    pub fn has(&self, need: Need) -> bool {
        let event = |part: fn(&Has) -> bool| self.hook.is_some_and(|hook| part(&hook.has));
        match need {
            Need::Target => self.target,
            Need::Skin => self.is_skin,
            Need::Item => self.item.is_some(),
            Need::Dice => self.dice,
            Need::Event => self.hook.is_some(),
            Need::EventAmount => event(|has| has.amount),
            Need::EventSubject => event(|has| has.subject),
            Need::EventSource => event(|has| has.source.is_some()),
            Need::EventThing => {
                self.hook.is_some_and(|hook| hook.has.thing.is_some() && hook.knows() == Beforehand::Thing)
            }
            Need::EventTopic => self.hook.is_some_and(|hook| {
                hook.knows() != Beforehand::Nothing && hook.has.topic.is_some() && hook.has.topic == self.sought
            }),
            Need::Interception => self.hook.is_some_and(|hook| hook.kind == HookKind::Interceptor),
            Need::Status => self.holder.contains(Kinds::STATUS),
            Need::Hero => self.me.contains(Kinds::HERO),
            Need::Damage => event(|has| has.is_damage),
            Need::Redirection => event(|has| !has.is_bound_to_owner),
        }
    }

    /// The innermost use of a name.
    pub fn named(&self, name: &str) -> Option<(usize, &Named)> {
        self.names.iter().enumerate().rfind(|(_, named)| named.name == name)
    }

    pub fn binding(&self, name: &str) -> Option<Binding> {
        let fixed = || self.numbers.get(name).and_then(Json::as_number).map(Binding::Fixed);
        self.named(name).map(|(slot, _)| Binding::Local(slot as u32)).or_else(fixed)
    }

    /// The names that a slot of this kind may use. A result also serves as its amount, and as its things.
    pub fn names_for(&self, kind: NameKind) -> Vec<&str> {
        let visible = self
            .names
            .iter()
            .filter(|named| self.named(&named.name).is_some_and(|(_, last)| std::ptr::eq(last, *named)));
        let locals = visible
            .filter(|named| match kind {
                NameKind::Entry => named.kind == kind && named.section == self.sought,
                _ => named.kind == kind || named.kind == NameKind::Result,
            })
            .map(|named| &*named.name);
        let numbers = self.numbers.fields().map(|(name, _)| &**name);
        locals.chain(numbers.filter(|name| kind == NameKind::Number && self.named(name).is_none())).collect()
    }

    /// The local that the next name given here takes.
    pub fn next_local(&self) -> u32 {
        self.names.len() as u32
    }
}
