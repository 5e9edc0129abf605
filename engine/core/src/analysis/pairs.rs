//! Pairs that can never work: a filter and its event, a rule and its owner, a step and what it is aimed at.
//!
//! Nothing here knows an event or a step by name. Each declares its [`Kinds`] and [`RunParts`], a site's scope has the
//! same sets for the place that it is written in, and a pair is dead if the two have nothing in common. The engine's
//! tests play every pair, and fail if one that is allowed here does nothing.

use std::sync::Arc;

use super::{Hook, Site, text};
use crate::content::{Pile, Relation};
use crate::declare::{Family, Field, Kinds, Record, Role, RunParts, Shape, ThingClass};
use crate::document::{Json, Section};
use crate::effects::Beforehand;

/// A field of a node that cannot work where the node stands.
#[derive(Debug)]
pub struct DeadPair {
    pub field: Arc<str>,
    pub message: String,
    pub remedy: Option<Remedy>,
    /// Whether the engine plays the node as if the remedy had been applied. Otherwise the node does nothing, or comes
    /// to 0.
    pub is_passed_over: bool,
    /// The field is a filter that matches nothing. The checker offers to remove it. That is no [`Remedy`], which is
    /// applied unasked, because it would set going a rule that never fired.
    pub is_unmatched_filter: bool,
}

/// What a field was likely meant to be.
#[derive(Debug)]
pub struct Remedy {
    pub label: String,
    /// `None` for leaving the field out.
    pub value: Option<Json>,
}

impl DeadPair {
    fn new(field: &str, message: impl Into<String>) -> Self {
        Self {
            field: field.into(),
            message: message.into(),
            remedy: None,
            is_passed_over: false,
            is_unmatched_filter: false,
        }
    }

    fn unmatched_filter(field: &str, message: impl Into<String>) -> Self {
        Self { is_unmatched_filter: true, ..Self::new(field, message) }
    }

    fn passed_over(field: &str, message: impl Into<String>) -> Self {
        let remedy = Remedy { label: "Remove it.".into(), value: None };
        Self { remedy: Some(remedy), is_passed_over: true, ..Self::new(field, message) }
    }

    /// Suggests a value for the field at `site`, in the words that the editor would show for it.
    fn suggesting(self, site: &Site<'_>, value: Option<Json>) -> Self {
        let remedy = value.map(|value| {
            let label = format!("Use “{}”.", text::phrase(&site.with_value(value.clone())));
            Remedy { label, value: Some(value) }
        });
        Self { remedy, ..self }
    }
}

impl Site<'_> {
    /// The fields of the node here that cannot work. What is inside them is not looked at.
    pub fn dead_pairs(&self) -> Vec<DeadPair> {
        let Some(record) = self.record() else { return Vec::new() };
        let has_hook = || record.fields.iter().any(|field| matches!(field.shape, Shape::Hook(_)));
        let found = match record.family {
            Some(Family::Step) => {
                let aims = record.fields.iter().filter_map(|field| self.dead_aim(field));
                return aims.chain(self.uncounted_grant(&record)).collect();
            }
            Some(Family::Rule) if !has_hook() => vec![self.dead_ability(), self.dead_piles()],
            Some(Family::Rule) if let Some(hook) = self.scope_hook() => {
                let mut found = self.dead_filters(&hook);
                found.push(self.dead_piles().or_else(|| self.absent_owner(&hook)));
                found.extend(self.uncounted_uses(&hook).map(Some));
                found
            }
            Some(Family::Number) if let Some(hook) = self.scope_hook() => {
                let mut found = self.dead_filters(&hook);
                found.push(self.dead_like(&hook));
                found
            }
            Some(Family::Entry) => vec![self.dead_likeness()],
            _ => Vec::new(),
        };
        found.into_iter().flatten().collect()
    }

    /// The node here with every remedy of its dead pairs applied.
    pub fn remedied(&self) -> Json {
        self.dead_pairs().into_iter().fold(self.json().clone(), |node, pair| match pair.remedy {
            Some(Remedy { value: Some(value), .. }) => node.with(&pair.field, value),
            Some(Remedy { value: None, .. }) => node.without(&pair.field),
            None => node,
        })
    }

    /// Whether setting this field of the node here to anything could work. An editor offers no other.
    pub fn can_use(&self, field: &Site<'_>) -> bool {
        let Some(name) = field.path.field() else { return true };
        if !field.is_default() {
            return true;
        }
        let sample = match field.shape {
            Shape::List(_) => Json::array([Json::Null]),
            _ => field.starting_value().unwrap_or_else(|| "any".into()),
        };
        let is_aim = matches!(field.shape, Shape::Node(slot) if slot.family == Family::Things);
        is_aim
            || self.with_value(self.json().clone().with(name, sample)).dead_pairs().iter().all(|it| &*it.field != name)
    }

    /// The field, if it is not at its default.
    fn set_field(&self, name: &str) -> Option<Self> {
        self.json().get(name)?;
        self.field(name).filter(|field| !field.is_default())
    }

    /// What a message calls an event or a value: `event “start a turn”`.
    fn hook_name(&self, hook: &Hook) -> String {
        let noun = if hook.value.is_some() { "value" } else { "event" };
        format!("{noun} “{}”", text::hook_label(self, hook, false))
    }

    fn dead_filters(&self, hook: &Hook) -> Vec<Option<DeadPair>> {
        // What a host's steps put in their events is more than their declarations tell.
        let is_hosts = hook.id().contains('.');
        if is_hosts {
            return Vec::new();
        }
        if hook.knows() == Beforehand::Nothing {
            let set = ["of", "tag", "only_this"].map(|name| {
                self.set_field(name)?;
                let message = format!(
                    "No one knows what the {} is about until it has happened. Use a rule that starts with “When”.",
                    self.hook_name(hook)
                );
                Some(DeadPair::unmatched_filter(name, message))
            });
            return set.into_iter().chain([self.dead_who(hook)]).collect();
        }
        vec![self.dead_who(hook), self.dead_topic(hook), self.dead_tag(hook), self.dead_only_this(hook)]
    }

    fn dead_topic(&self, hook: &Hook) -> Option<DeadPair> {
        let (role, of) = (hook.has.topic_role?, self.set_field("of")?);
        let message = format!("The {} is never about {}.", self.hook_name(hook), text::phrase(&of));
        (of.entry_named()?.text("role") != Some(role)).then(|| DeadPair::unmatched_filter("of", message))
    }

    fn dead_who(&self, hook: &Hook) -> Option<DeadPair> {
        if !hook.has.subject {
            self.set_field("who")?;
            let message = format!(
                "The {} happens to no one in particular, so it cannot be narrowed to someone.",
                self.hook_name(hook)
            );
            return Some(DeadPair::passed_over("who", message));
        }
        let parties = if hook.role == Role::Subject { hook.has.subjects } else { Kinds::FIGHTERS };
        let is_too_early = hook.role == Role::Subject && !hook.has.subject_has.intersects(self.scope.holder);
        // On the map there are only heroes, so whoever has the rule there is one.
        let is_on_map = RunParts::MAP.union(RunParts::START).contains(hook.has.parts);
        let me = if is_on_map && self.scope.me.contains(Kinds::HERO) { Kinds::HERO } else { self.scope.me };
        let meets = |who: &Json| {
            let relation = serde_json::from_value(who.as_str().into()).unwrap_or(Relation::Anyone);
            parties.intersects(match relation {
                Relation::Me if is_too_early => Kinds::empty(),
                Relation::Me => me,
                Relation::Ally | Relation::Side => me.side(),
                Relation::Enemy => me.opponents(),
                Relation::Anyone => Kinds::FIGHTERS,
            })
        };
        if parties == Kinds::FIGHTERS {
            return None;
        }
        let who = self.field("who").filter(|who| !meets(who.json()))?;
        let whom = match parties {
            Kinds::HERO => "heroes",
            Kinds::FOE => "the heroes' enemies",
            _ => "enemies and summoned allies",
        };
        let name = self.hook_name(hook);
        let message = if is_too_early && parties.intersects(self.scope.me) {
            format!("Whoever the {name} happens to has only just come, and has no {} yet.", self.scope.holder.noun())
        } else {
            format!("The {name} happens only to {whom}, and “{}” is never one of them here.", text::phrase(&who))
        };
        Some(DeadPair::new("who", message).suggesting(&who, ["me", "enemy"].map(Json::from).into_iter().find(meets)))
    }

    fn dead_tag(&self, hook: &Hook) -> Option<DeadPair> {
        if hook.has.has_tags() {
            return None;
        }
        self.set_field("tag")?;
        let message = format!(
            "The {} is about nothing that carries tags. To ask about a fighter's tags, use “Only if”.",
            self.hook_name(hook)
        );
        Some(DeadPair::unmatched_filter("tag", message))
    }

    fn dead_only_this(&self, hook: &Hook) -> Option<DeadPair> {
        self.set_field("only_this")?;
        let has = hook.has;
        let holder = self.scope.holder;
        // Stacks that are on their way count as being about the status that they will join.
        let things = if hook.knows() == Beforehand::Thing { has.things } else { has.things & Kinds::STATUS };
        if things.union(has.origins).intersects(holder) {
            return None;
        }
        let name = self.hook_name(hook);
        let noun = holder.noun();
        let message = if has.things.intersects(holder) {
            format!("The {noun} is not there until the {name} has happened. Use a rule that starts with “When”.")
        } else {
            format!("The {name} is never about one {noun}, nor caused by one, so it cannot be narrowed to this {noun}.")
        };
        Some(DeadPair::unmatched_filter("only_this", message))
    }

    fn dead_like(&self, hook: &Hook) -> Option<DeadPair> {
        let like = self.set_field("like")?;
        let message = format!("The {} is never about anything of that kind.", self.hook_name(hook));
        (!like.kinds().intersects(hook.has.things)).then(|| DeadPair::unmatched_filter("like", message))
    }

    /// A node that takes its entry from a thing which is never one of the section that is sought.
    fn dead_likeness(&self) -> Option<DeadPair> {
        let (thing, section) = (self.field("of")?, self.scope.sought?);
        let wanted = match section {
            Section::Enemies => Kinds::SELF_ACTING,
            Section::Statuses => Kinds::STATUS,
            Section::Projectiles => Kinds::PROJECTILE,
            _ => ThingClass::of_section(section).map_or(Kinds::empty(), Kinds::of_class) | Kinds::OFFER,
        };
        let noun = self.packages.section(section)?.label.to_lowercase();
        let message = format!("“{}” is no {noun} here.", text::phrase(&thing));
        (!thing.kinds().intersects(wanted)).then(|| DeadPair::new("of", message))
    }

    fn dead_ability(&self) -> Option<DeadPair> {
        let message =
            "Only heroes use abilities, and no hero ever has this one. Make it a rule of the encounter, or a move.";
        (!self.scope.me.contains(Kinds::HERO)).then(|| DeadPair::new("kind", message))
    }

    fn dead_piles(&self) -> Option<DeadPair> {
        let piles = self.set_field("piles")?;
        if !self.scope.holder.contains(Kinds::CARD) {
            return Some(DeadPair::passed_over("piles", "Only a card is in a pile, and this is not a card's rule."));
        }
        let is_nowhere =
            self.scope.holder == Kinds::CARD && *piles.json() == Json::array([]) && !self.json().flag("only_this");
        let message = "The rule works only while its card is in one of these piles, and there are none.";
        is_nowhere.then(|| DeadPair::new("piles", message).suggesting(&piles, Some(Json::array(["hand".into()]))))
    }

    /// A rule whose owner is out of play, or whose card is in another pile, whenever its event happens.
    fn absent_owner(&self, hook: &Hook) -> Option<DeadPair> {
        if !self.scope.present.intersects(hook.has.parts) {
            let message = format!(
                "What has this rule is never in play when the {} happens. Make it a rule of the game.",
                self.hook_name(hook)
            );
            return Some(DeadPair::new(if hook.value.is_some() { "value" } else { "event" }, message));
        }
        let is_placed = self.scope.holder == Kinds::CARD && !self.json().flag("only_this");
        if !is_placed {
            return None;
        }
        let piles = self.field("piles")?;
        let holds_cards = |pile: &Json| {
            let id = pile.as_str().unwrap_or_default();
            let is_fleeting = self.entry(Section::Piles, id).is_some_and(|own| !own.flag("lasting"));
            match Pile::built_in(id) {
                Some(Pile::Draw) => RunParts::ARRIVAL | RunParts::BATTLE | RunParts::ROOM,
                Some(pile) if pile.is_kept() => RunParts::all(),
                _ if is_fleeting => RunParts::BATTLE | RunParts::ROOM,
                _ => RunParts::all(),
            }
        };
        if piles.json().items().iter().any(|pile| holds_cards(pile).intersects(hook.has.parts)) {
            return None;
        }
        let message = format!(
            "The rule works while its card is in the {}, which is empty when the {} happens.",
            text::phrase(&piles),
            self.hook_name(hook)
        );
        Some(DeadPair::new("piles", message).suggesting(&piles, Some(Json::array(["deck".into()]))))
    }

    fn uncounted_uses(&self, hook: &Hook) -> impl Iterator<Item = DeadPair> {
        let is_uncounted = hook.value.is_some_and(|value| !value.has_uses);
        let set = ["limit", "then"].into_iter().filter(move |name| is_uncounted && self.set_field(name).is_some());
        set.map(move |name| {
            let message = format!(
                "The {} holds all the time and is never used up, so there are no uses to count or to answer.",
                self.hook_name(hook)
            );
            DeadPair::passed_over(name, message)
        })
    }

    /// A step that grants rules for so many uses, none of which ever has a use.
    fn uncounted_grant(&self, record: &Record) -> Option<DeadPair> {
        self.set_field("uses")?;
        let rules = record.fields.iter().find(|field| field.shape.row_family() == Some(Family::Rule))?;
        let rules: Vec<_> =
            self.field(&rules.name)?.children().into_iter().filter(|rule| !rule.is_left_out()).collect();
        let is_uncounted =
            |rule: &Site<'_>| rule.scope_hook().and_then(|hook| hook.value).is_some_and(|it| !it.has_uses);
        let message = "These rules change values that hold all the time, so there are no uses to count.";
        (!rules.is_empty() && rules.iter().all(is_uncounted)).then(|| DeadPair::passed_over("uses", message))
    }

    /// A field of a step that names only things which the step does nothing to.
    fn dead_aim(&self, declared: &Field) -> Option<DeadPair> {
        let Shape::Node(slot) = declared.shape else { return None };
        // Elsewhere, the type of a value says all that there is to know.
        let is_vague =
            self.scope.this == ThingClass::Any || self.scope.hook.is_some_and(|it| it.thing() == ThingClass::Any);
        if slot.family != Family::Things || declared.acts_on.is_none() && !is_vague {
            return None;
        }
        let wanted = declared.acts_on.map_or(Kinds::of_class(slot.things.class), |acts_on| acts_on.kinds());
        let field = self.field(&declared.name)?;
        let is_sound = field.things_type().is_some_and(|given| slot.things.accepts(given));
        let given = field.kinds();
        if !is_sound || given.is_empty() || given.intersects(wanted) {
            return None;
        }

        let noun = declared.acts_on.map_or(slot.things.noun(), |acts_on| acts_on.noun());
        let message = format!("This step acts only on {noun}, and “{}” is never that here.", text::phrase(&field));
        // A weapon, a mutation or a projectile stands for its owner where a fighter is needed.
        let is_passed_over = wanted.intersects(self.scope.me)
            && !given.intersects(Kinds::FIGHTERS | Kinds::SETTING)
            && slot.things.class == ThingClass::Fighter;
        let works = |value: &Json| {
            let site = field.with_value(value.clone());
            site.kinds().intersects(wanted) && site.problems().is_empty()
        };
        let remedy = ["me", "chosen", "party", "enemies"].map(|kind| Json::node(kind, [])).into_iter().find(works);
        Some(DeadPair { is_passed_over, ..DeadPair::new(&declared.name, message).suggesting(&field, remedy) })
    }
}
