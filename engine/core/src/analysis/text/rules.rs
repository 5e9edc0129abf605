//! The four kinds of rule as messages, and the events and values that they are about.
//!
//! All that limits a rule comes before it, as in “Once per turn, when you…”. At its end, it could be taken for a part
//! of the rule's last step.

use super::phraser::{Phraser, noun_of, term, voice};
use super::programs::bracketed;
use super::templates;
use crate::analysis::{Hook, Origin, Scope, Site, Voice};
use crate::declare::{HookKind, Kinds, Record, ThingClass};
use crate::document::{Json, Section};
use crate::language::{Language, Message, Text, Value};
use crate::number::Number;

/// What an entry of a section is called.
pub(super) fn section_term(site: &Site<'_>, section: Section) -> Value {
    let label = site.packages.section(section).map_or("thing".into(), |section| section.label.to_lowercase());
    known_term(&label)
}

fn known_term(word: &str) -> Value {
    let word = word.replace(' ', "_");
    term(if Language::knows(&format!("term-{word}")) { &word } else { "thing" })
}

/// What an event is about, when a rule does not narrow it.
pub fn topic_term(site: &Site<'_>, hook: &Hook) -> Value {
    match hook.has.topic {
        _ if hook.has.topic_role.is_some() => term("shield"),
        Some(section) => section_term(site, section),
        None => term("thing"),
    }
}

/// Whether a filter is set, and picks out where an event comes from and not what it is about.
fn narrows_origin(site: &Site<'_>, hook: &Hook, filter: &Site<'_>) -> bool {
    let has = hook.has;
    if has.origins.is_empty() || has.is_damage {
        return false;
    }
    if filter.json().as_str().is_none() {
        return !has.things.intersects(site.scope.holder);
    }
    let mut topics = has.topic.and_then(|section| site.root.section(section)).into_iter().flat_map(Json::fields);
    has.has_tags_of_origin()
        && !topics.any(|(_, topic)| topic.get("tags").is_some_and(|tags| tags.items().contains(filter.json())))
}

impl Phraser<'_> {
    pub(super) fn rule(self, site: &Site<'_>, record: &Record) -> Value {
        let is_set = |name| site.field(name).is_some_and(|field| !field.is_default());
        // The lists of rows are put just once, since they may be long.
        let bare = site.with_value(["program", "then"].into_iter().fold(site.json().clone(), Json::without));
        let terms = |id: &'static str| self.with_fields(Message::new(id), &bare);
        let mut rule = match site.scope_hook() {
            Some(_) if let Some(opening) = self.opening(site) => return opening,
            Some(hook) if hook.kind == HookKind::Value => self.modifier(site, &hook),
            Some(hook) => self.reaction(site, &hook),
            None if record.id == "ability" => self.message(site, record).into(),
            None => return self.by_templates(site, record),
        };
        let priority = site.json().get("priority").and_then(Json::as_number).unwrap_or_default();
        let is_placed = site.scope.this == ThingClass::Card && !is_set("only_this") && record.id != "ability";
        let leads = [
            (record.id == "modifier" && is_set("if"), "rule-while"),
            (priority > Number::ZERO, "rule-early"),
            (priority < Number::ZERO, "rule-late"),
            (is_set("reentrant"), "rule-reentrant"),
            (is_set("while_fallen"), "rule-fallen"),
            (is_set("limit"), "rule-limited"),
            (is_placed || record.id == "ability" && is_set("piles"), "rule-placed"),
        ];
        for (_, id) in leads.into_iter().filter(|(applies, _)| *applies) {
            rule = rule.within(terms(id).with("granted", site.scope.is_granted));
        }
        rule
    }

    /// “Start each fight with 8 Block”, for what is there from the start of every fight.
    fn opening(self, rule: &Site<'_>) -> Option<Value> {
        let json = rule.json();
        let is_first_turn = json.text("event") == Some("turn_start")
            && json.get("limit") == Some(&1.into())
            && json.text("per") == Some("encounter");
        let plain_fields: &[&str] =
            if is_first_turn { &["event", "program", "limit", "per"] } else { &["event", "program", "per"] };
        let is_plain = |field: &Site<'_>| {
            field.is_default() || field.field.as_ref().is_some_and(|it| it.private || plain_fields.contains(&&*it.name))
        };
        let is_always_there = rule.path.keys().len() == 4 && (Kinds::RELIC | Kinds::HERO).contains(rule.scope.holder);
        if !(is_first_turn || json.text("event") == Some("fight_start"))
            || !is_always_there
            || !rule.children().iter().all(is_plain)
        {
            return None;
        }
        let gift = |step: Site<'_>| {
            let is_gift = matches!(step.json().kind()?, "gain" | "apply_status") && !step.is_left_out();
            let of = step.field("resource").or_else(|| step.field("status")).filter(|of| {
                of.entry_named().is_some_and(|it| !it.flag("lasting") && it.text("role") != Some("health"))
            })?;
            let amount =
                step.field("amount").filter(|amount| self.fixed(amount).is_some_and(|it| it > Number::ZERO))?;
            let so_many = Message::new("so-many").with("amount", self.value(&amount)).with("of", self.value(&of));
            // What refills is there in any case, so this is on top of it.
            let so_many = if of.entry_named()?.text("each_turn").is_some_and(|it| it == "refill" || it == "add") {
                so_many.called("so-many-more")
            } else {
                so_many
            };
            (is_gift && step.field("target")?.json().kind() == Some("me")).then(|| so_many.into())
        };
        let gifts: Vec<_> = rule.field("program")?.children().into_iter().map(gift).collect::<Option<_>>()?;
        (self.for_players && !gifts.is_empty())
            .then(|| Message::of("rule-opening", Value::list("joint-and", gifts)).into())
    }

    /// A trigger or an interceptor.
    fn reaction(self, site: &Site<'_>, hook: &Hook) -> Value {
        let own_words = format!("at-{}", hook.id());
        let clause = match hook.kind {
            HookKind::Trigger if Language::knows(&own_words) => self.about(site, hook, own_words),
            HookKind::Trigger => Message::of("when", self.happening(site, hook)).into(),
            _ => Message::of("before", self.happening(site, hook)).into(),
        };
        let message = self.with_fields(Message::new("rule"), site).with("clause", clause);
        // An If as the only step counts against the limit even when it does nothing, and the rule's own does not.
        let steps = site.json().get("program").map_or(&[][..], Json::items);
        let starts_with_if = steps.first().and_then(Json::kind) == Some("if") && site.json().get("limit").is_some();
        match message.argument("program").filter(|_| starts_with_if).cloned() {
            Some(program) => message.with("program", bracketed(program)).into(),
            None => message.into(),
        }
    }

    /// “you play an Attack”, in whichever `tense` it is asked for.
    pub(super) fn happening(self, site: &Site<'_>, hook: &Hook) -> Value {
        self.about(site, hook, format!("event-{}", hook.id()))
    }

    /// The message `id` about an event or a value, with all that the filters at `site` narrow it to.
    fn about(self, site: &Site<'_>, hook: &Hook, id: String) -> Value {
        self.narrowed(site, hook, Message::new(id.clone()), &id)
    }

    fn narrowed(self, site: &Site<'_>, hook: &Hook, message: Message, id: &str) -> Value {
        let set = |name| site.field(name).filter(|filter| !filter.is_default());
        let (who, noun) = (who(site, self.for_players), topic_term(site, hook));
        let holder = known_term(site.scope.holder.noun());
        let this = |noun: Value| {
            Message::new(if site.scope.is_granted { "this-granted" } else { "this-thing" }).with("noun", noun)
        };
        let (mut about, mut from, mut tags) = (Vec::<Value>::new(), Vec::<Value>::new(), Vec::new());
        match set("only_this") {
            Some(filter) if narrows_origin(site, hook, &filter) => from.push(this(holder).into()),
            Some(_) => about.push(this(if hook.has.is_damage { holder } else { noun.clone() }).into()),
            None => {}
        }
        about.extend(set("of").map(|of| self.value(&of)));
        let declared =
            hook.event.map(|event| event.phrase).or(hook.value.map(|value| value.clause)).unwrap_or_default();
        let has_place =
            if Language::knows(id) { Language::has_place_for(id, "what") } else { declared.contains("{what}") };
        let mut message = message.with("tag", Value::unset());
        // There is “Fire damage”, but a type of card is what damage is dealt with.
        let is_adjective = |tag: &Site<'_>| !(hook.has.is_damage && self.value(tag).has_key("card_type"));
        if let Some(tag) = set("tag").filter(|tag| Language::has_place_for(id, "tag") && is_adjective(tag)) {
            message = message.with("tag", self.value(&tag));
        } else if let Some(tag) = set("tag") {
            let tagged =
                |noun: Value| Message::new("what-tagged").with("tag", self.value(&tag)).with("noun", noun).into();
            if narrows_origin(site, hook, &tag) {
                from.push(tagged(term("source")));
            } else if has_place && about.is_empty() {
                about.push(tagged(noun.clone()));
            } else {
                tags.push(("narrowed-with", self.value(&tag)));
            }
        }
        let any = || Value::from(Message::new("what-any").with("noun", noun.clone())).keyed("default");
        let what = if has_place && !about.is_empty() { about.remove(0) } else { any() };
        let said = if Language::knows(id) {
            message.with("who", who).with("what", what).into()
        } else {
            templates::hook(hook, who, what)
        };
        let with = match hook.has.topic {
            Some(Section::Pools) => "narrowed-from",
            Some(Section::Events) => "narrowed-in",
            _ => "narrowed-with",
        };
        let narrowings =
            about.into_iter().map(|by| (with, by)).chain(tags).chain(from.into_iter().map(|by| ("narrowed-from", by)));
        narrowings.fold(said, |said, (id, by)| said.within(Message::new(id).with("by", by)))
    }

    fn modifier(self, site: &Site<'_>, hook: &Hook) -> Value {
        let Some(amount) = site.field("amount") else { return Value::unset() };
        let (change, number) =
            (site.field("change"), self.fixed(&amount).filter(|_| self.placeholder(&amount).is_none()));
        let change = change.as_ref().and_then(|change| change.json().as_str()).unwrap_or_default();
        let percent = |factor: Number| {
            Value::from(Message::of("percent", Number::max(factor - Number::ONE, Number::ONE - factor) * 100.into()))
                .keyed("percent")
                .keyed("plain")
        };
        let quantity = matches!(change, "add" | "subtract").then(|| self.quantity(&amount));
        let is_more = (change == "add") == number.is_none_or(|number| number >= Number::ZERO);
        let shift = match (change, number, &quantity) {
            (_, Some(number), Some(_)) => Some((is_more, Value::from(number.max(-number)))),
            (_, None, Some(quantity)) => Some((is_more, quantity.leading.clone())),
            ("multiply", Some(factor), _) if factor > Number::ZERO && factor < 2.into() && factor != Number::ONE => {
                Some((factor > Number::ONE, percent(factor)))
            }
            _ => None,
        };
        // Some values have a sentence of their own for the commonest changes.
        let own = |way: &str| Some(format!("{way}-{}", hook.id())).filter(|id| Language::knows(id));
        let is_plain = |by: &Value| {
            by.has_key("plain") || number.is_some() || quantity.as_ref().is_some_and(|it| it.rest.is_some())
        };
        let special = match (&shift, change, number) {
            (_, "set" | "at_most" | "multiply", Some(Number::ZERO)) if let Some(id) = own("forbid") => Some(id),
            (_, "set" | "at_least" | "add", Some(Number::ONE)) if let Some(id) = own("allow") => Some(id),
            (Some((_, by)), ..) if is_plain(by) => own("shift"),
            (_, "multiply", Some(factor)) if factor == 2.into() => own("double"),
            (_, "set", Some(_)) => own("set"),
            (_, "at_most", Some(_)) => own("limit"),
            _ => None,
        };
        let id = match (&shift, change) {
            (Some((true, _)), _) => "modifier-more",
            (Some((false, _)), _) => "modifier-less",
            (_, "multiply") => "modifier-multiply",
            _ => "modifier-bound",
        };
        let (is_more, by) = shift.unwrap_or_else(|| (true, self.value(&amount)));
        let message =
            Message::new(id).with("by", by).with("more", is_more).with("change", Value::key(change.to_owned()));
        let sentence = match special {
            Some(id) => self.narrowed(site, hook, message.called(id.clone()), &id),
            None => message.with("value", self.about(site, hook, format!("value-{}", hook.id()))).into(),
        };
        let mut sentence = quantity.into_iter().fold(sentence, |sentence, quantity| quantity.around(sentence));
        for (field, id) in [("in_order", "modifier-in-order"), ("then", "modifier-then")] {
            if let Some(field) = site.field(field).filter(|field| !field.is_default()) {
                sentence =
                    sentence.within(Message::new(id).with("with", self.value(&field)).with("nested", self.nesting > 0));
            }
        }
        sentence
    }

    /// Rules that go to someone else are quoted, in the words that they will have there.
    pub(super) fn granting(self, grant: &Site<'_>, message: Message) -> Message {
        let Some((to, rules)) = grant.field("to").zip(grant.field("rules")) else { return message };
        let latest = grant
            .scope
            .names
            .iter()
            .rfind(|named| named.things.class == ThingClass::Card && named.origin != Origin::Parameter);
        let is_one_card = to.things_type().is_some_and(|things| things.class == ThingClass::Card && !things.many);
        let is_just_named = is_one_card
            && to.json().kind() == Some("named_things")
            && latest.map(|named| &*named.name) == to.json().text("name");
        if is_just_named || matches!(to.json().kind(), Some("me" | "this")) {
            return message;
        }
        let rules = Site { scope: Scope { is_granted: false, ..rules.scope.clone() }, ..rules };
        let quoted: Text = Self { nesting: 0, stand_in: None, ..self }.sentences(&rules);
        message.called("grant-quoted").with("rules", quoted)
    }
}

/// Whom the rule at a site is about.
fn who(site: &Site<'_>, for_players: bool) -> Value {
    let relation = site.json().text("who").unwrap_or("me").to_owned();
    let is_long = relation == "side";
    let (is_me, is_enemy) = (relation == "me", relation == "enemy" && site.scope.voice == Voice::Player);
    let message = Message::new("who").with("relation", Value::key(relation)).with("voice", voice(site));
    // A fighter of the section Enemies may be summoned to the heroes' side, so players know it by its name.
    let own = site
        .path
        .section()
        .zip(site.path.field_at(1))
        .filter(|_| for_players && is_me && site.scope.voice == Voice::Enemy);
    let message =
        own.map_or(message, |(section, id)| Message::new("who-named").with("name", noun_of(site, section, id)));
    let agreement = if is_me && site.scope.voice == Voice::Player { "you" } else { "one" };
    Value::from(message)
        .keyed(agreement)
        .keyed_if(is_me, "default")
        .keyed_if(is_enemy, "enemies")
        .keyed_if(is_long, "long")
}
