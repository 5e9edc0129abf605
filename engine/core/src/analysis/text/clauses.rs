//! The parts of a sentence that come from several fields at once.

use super::writer::Writer;
use super::{SpanStyle, Text};
use crate::analysis::{Hook, Origin, Site, Voice};
use crate::declare::{HookKind, Piece, Template, ThingClass, ThingsType};
use crate::document::{Json, Section};
use crate::number::Number;

/// "be hit" after "you" or, for `third_person`, after "an enemy".
pub fn conjugate(phrase: &str, third_person: bool) -> String {
    let (verb, rest) = phrase.split_at(phrase.find(' ').unwrap_or(phrase.len()));
    let verb = match (verb, third_person) {
        ("be", true) => "is".into(),
        ("be", false) => "are".into(),
        ("have", true) => "has".into(),
        (_, true) if verb.ends_with(['s', 'h', 'x', 'o']) => format!("{verb}es"),
        (_, true) if verb.ends_with("ly") => format!("{}ies", verb.trim_end_matches('y')),
        (_, true) => format!("{verb}s"),
        _ => verb.into(),
    };
    verb + rest
}

fn past(phrase: &str, third_person: bool) -> String {
    const IRREGULAR: [(&str, &str); 9] = [
        ("take", "took"),
        ("deal", "dealt"),
        ("draw", "drew"),
        ("lose", "lost"),
        ("spend", "spent"),
        ("have", "had"),
        ("get", "got"),
        ("leave", "left"),
        ("apply", "applied"),
    ];
    let (verb, rest) = phrase.split_at(phrase.find(' ').unwrap_or(phrase.len()));
    match IRREGULAR.iter().find(|(present, _)| *present == verb) {
        Some((_, past)) => format!("{past}{rest}"),
        None if verb == "be" => format!("{}{rest}", if third_person { "was" } else { "were" }),
        None => format!("{}ed{rest}", verb.trim_end_matches('e')),
    }
}

#[derive(Clone, Copy)]
enum Tense {
    Present,
    Conditional,
    Past,
}

/// What an event is about, when a rule does not narrow it.
pub fn noun(site: &Site<'_>, hook: &Hook) -> String {
    hook.has
        .topic
        .and_then(|section| site.packages.section(section))
        .map_or("thing".into(), |section| section.label.to_lowercase())
}

/// Whether a filter is set, and picks out where an event comes from and not what it is about.
fn narrows_origin(site: &Site<'_>, hook: &Hook, filter: &str) -> bool {
    let has = hook.has;
    let is_apart = !has.origins.is_empty() && !has.is_damage;
    if !is_apart {
        return false;
    }
    let Some(filter) = site.field(filter).filter(|filter| !filter.is_default()) else { return false };
    if filter.json().as_str().is_none() {
        return !has.things.intersects(site.scope.holder);
    }
    let mut topics = has.topic.and_then(|section| site.root.section(section)).into_iter().flat_map(Json::fields);
    has.has_tags_of_origin()
        && !topics.any(|(_, topic)| topic.get("tags").is_some_and(|tags| tags.items().contains(filter.json())))
}

/// A filter that is set, and picks out what an event is about.
fn narrowed_thing<'a>(site: &Site<'a>, hook: &Hook, name: &str) -> Option<Site<'a>> {
    site.field(name).filter(|filter| !filter.is_default() && (name == "of" || !narrows_origin(site, hook, name)))
}

/// Whether a condition or number reads as words for "it" followed by what is said of it.
pub fn is_about_it(site: &Site<'_>) -> bool {
    match site.json().kind() {
        Some("not") => site.field("condition").is_some_and(|inner| is_about_it(&inner)),
        _ => site.json().get("of").and_then(Json::kind) == Some("it"),
    }
}

fn article(word: &str) -> &'static str {
    if word.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']) { "an " } else { "a " }
}

impl Writer<'_> {
    /// Writes a placeholder that is no field.
    pub(super) fn derived(&mut self, site: &Site<'_>, name: &str) {
        match (name, site.scope_hook()) {
            ("clause", Some(hook)) => self.clause(site, &hook),
            ("happening", Some(hook)) => self.happening(site, &hook, Tense::Past),
            ("what", Some(hook)) => self.what(site, &hook),
            ("terms", _) => self.terms(site),
            ("place", _) if site.scope.this == ThingClass::Card && !site.json().flag("only_this") => {
                self.template(&Template::parse("While this is in your {piles}: "), site);
            }
            ("place", _) => {}
            ("item", _) => self.words(site.scope.item_noun.as_deref().unwrap_or("one")),
            ("source", _) => self.words(site.scope.hook.and_then(|hook| hook.has.source).unwrap_or("the source")),
            ("sought", _) => {
                let section = site.scope.sought.and_then(|section| site.packages.section(section));
                self.words(&section.map_or("one".into(), |section| section.label.to_lowercase()));
            }
            ("named", _) => self.named(site),
            ("negated", _) => self.negated(site),
            ("a_tag", _) => self.tag(site, ""),
            ("percent", _) => {
                let factor = site.field("amount").and_then(|amount| self.fixed(&amount)).unwrap_or(Number::ONE);
                let change = (factor - Number::ONE).max(Number::ONE - factor) * 100.into();
                self.out.push(&format!("{change}%"), SpanStyle::Number, None);
            }
            ("which", _) => self.which(site, self.is_plural),
            ("which_are", _) => self.which(site, true),
            ("your", _) => self.words(if site.scope.voice == Voice::Player { "your" } else { "its" }),
            // A card counts as having left the hand while its own requirement is read.
            ("other", _) => {
                let is_usual = |name| site.field(name).is_some_and(|field| field.is_default());
                let is_own = site.path.keys().contains(&"requires".into()) && is_usual("of") && is_usual("pile");
                self.words(if is_own { "other " } else { "" });
            }
            _ => match name.split_once('_').and_then(|(form, name)| Some((form, site.nested_field(name)?))) {
                Some((form, field)) => self.form_of(form, &field),
                None => self.words("…"),
            },
        }
    }

    /// Writes `{form_field}`: a field in another grammatical form.
    pub(super) fn form_of(&mut self, form: &str, field: &Site<'_>) {
        match form {
            // "card in your hand", after "for each" or "a random"; "cards in your hand"; and either, as the list around
            // it is.
            "one" | "many" | "each" => self.each_of(field, form == "many" || form == "each" && self.is_plural),
            "any" => {
                let one = self.capture(|writer| writer.each_of(field, false));
                let words = one.to_string();
                self.words(if words.starts_with("one ") { "" } else { article(&words) });
                self.out.append(one);
            }
            // "cards in your hand" or "of those cards", after a number.
            "counted" => {
                let many = self.capture(|writer| writer.each_of(field, true));
                self.words(if many.to_string().starts_with("th") { "of " } else { "" });
                self.out.append(many);
            }
            "signed" | "size" | "percent" => match (form, self.fixed(field)) {
                ("signed", Some(number)) if number >= Number::ZERO => {
                    self.out.push(&format!("+{number}"), SpanStyle::Number, None)
                }
                ("size", Some(number)) => self.out.push(&number.max(-number).to_string(), SpanStyle::Number, None),
                ("percent", Some(number)) => {
                    self.out.push(&format!("{}%", number * 100.into()), SpanStyle::Number, None)
                }
                _ => self.value(field),
            },
            // What a pool calls one of its things, or several.
            "noun" | "nouns" => {
                let pool = field.json().as_str().and_then(|id| field.entry(Section::Pools, id)).unwrap_or(&Json::Null);
                let noun = pool
                    .text("noun")
                    .filter(|noun| !noun.is_empty())
                    .unwrap_or(pool.text("holds").unwrap_or("cards").trim_end_matches('s'));
                self.words(&format!("{noun}{}", if form == "nouns" { "s" } else { "" }));
            }
            // “Dig” (1 Gold): gain a relic.
            "labelled" => {
                for (index, option) in field.children().iter().enumerate() {
                    let label = option.json().text("label").unwrap_or_default();
                    self.words(&format!("{}“{label}”", if index == 0 { "" } else { "; or " }));
                    self.template(&Template::parse("[ ({cost})]"), option);
                    if !option.json().flag("secret") {
                        let does = super::option_text(option, self.live).lowercased().without_stop();
                        self.words(if does.is_empty() { "" } else { ": " });
                        self.out.append(does);
                    }
                }
            }
            "past" => {
                if let Some(hook) = field.scope_hook() {
                    self.happening(field, &hook, Tense::Past);
                }
            }
            "nth" => {
                self.value(field);
                let number = self.fixed(field).map_or(0, Number::floor);
                let last_digit = if (11..=13).contains(&(number % 100)) { 0 } else { number % 10 };
                self.words(["th", "st", "nd", "rd"].get(last_digit as usize).unwrap_or(&"th"));
            }
            // "is an Attack" or "lane": what is said of "it", without those words for it.
            _ => {
                let mut text = self.capture(|writer| writer.value(field));
                if let Some(first) = text.0.first_mut().filter(|first| first.text.starts_with("that ")) {
                    let subject = field.scope.item_noun.as_ref().map_or(2, |noun| 1 + noun.split(' ').count());
                    first.text = first.text.splitn(subject + 1, ' ').nth(subject).unwrap_or_default().into();
                }
                self.out.append(text);
            }
        }
    }

    /// A filter's condition: "that is an Attack" reads better than "where that card is an Attack".
    fn which(&mut self, filter: &Site<'_>, is_plural: bool) {
        let Some(condition) = filter.field("where").filter(is_about_it) else {
            return self.template(&Template::parse("where {where}"), filter);
        };
        let mut said = self.capture(|writer| writer.form_of("said", &condition));
        if is_plural && let Some(first) = said.0.first_mut() {
            let verb = [("is a ", "are "), ("is an ", "are "), ("is ", "are "), ("has ", "have ")]
                .into_iter()
                .find(|(one, _)| first.text.starts_with(one));
            if let Some((one, many)) = verb {
                first.text = first.text.replacen(one, many, 1);
            }
        }
        self.words("that ");
        self.out.append(said);
    }

    fn each_of(&mut self, things: &Site<'_>, is_plural: bool) {
        let outer = std::mem::replace(&mut self.is_plural, is_plural);
        let is_named = |field| things.field(field).is_none_or(|list| list.json().kind() == Some("named_things"));
        let is_rest = things.json().kind() == Some("except") && is_named("from");
        match things.record().and_then(|record| record.each.clone()) {
            Some(each) if !is_rest => self.template(&each, things),
            _ => {
                self.words(if is_plural { "" } else { "one of " });
                self.value(things);
            }
        }
        self.is_plural = outer;
    }

    fn clause(&mut self, site: &Site<'_>, hook: &Hook) {
        let own_words = hook
            .event
            .filter(|event| hook.kind == HookKind::Trigger && event.id == event.kind.id)
            .and_then(|event| event.kind.clause);
        match own_words.or(hook.value.map(|value| value.clause)) {
            Some(clause) => self.template(&Template::parse(clause), site),
            None => {
                self.words("When ");
                self.happening(
                    site,
                    hook,
                    if hook.kind == HookKind::Interceptor { Tense::Conditional } else { Tense::Present },
                );
            }
        }
        if hook.value.is_some_and(|value| !value.clause.contains("{what}")) {
            self.narrowing(site, hook);
        }
        if hook.value.is_some() {
            self.origin(site, hook);
        }
    }

    /// "you play an Attack", or "you would play an Attack".
    fn happening(&mut self, site: &Site<'_>, hook: &Hook, tense: Tense) {
        let Some((event, who)) = hook.event.zip(site.field("who")) else { return };
        let phrase = match (hook.has.subject, tense) {
            (false, _) => event.phrase.into(),
            (true, Tense::Past) => format!("{{who}} {}", past(event.phrase, self.is_singular(&who))),
            (true, Tense::Conditional) => format!("{{who}} would {}", event.phrase),
            (true, Tense::Present) => format!("{{who}} {}", conjugate(event.phrase, self.is_singular(&who))),
        };
        let template = Template::parse(&phrase);
        self.template(&template, site);
        if !template.0.iter().any(|piece| matches!(piece, Piece::Field { name, .. } if name == "what")) {
            self.narrowing(site, hook);
        }
        self.origin(site, hook);
    }

    /// Says which card or other belonging the event has to come from.
    fn origin(&mut self, site: &Site<'_>, hook: &Hook) {
        if narrows_origin(site, hook, "only_this") {
            self.words(&format!(
                " from {} {}",
                if site.scope.is_granted { "that" } else { "this" },
                site.scope.holder.noun()
            ));
        } else if narrows_origin(site, hook, "tag") {
            self.words(" from ");
            self.tag(site, "source");
        }
    }

    /// Says what a rule is narrowed to, where its phrase has no place for that.
    fn narrowing(&mut self, site: &Site<'_>, hook: &Hook) {
        if narrowed_thing(site, hook, "only_this").or_else(|| narrowed_thing(site, hook, "of")).is_some() {
            self.words(match hook.has.topic {
                Some(Section::Pools) => " from ",
                Some(Section::Events) => " in ",
                _ => " with ",
            });
            self.what(site, hook);
        } else if let Some(tag) = narrowed_thing(site, hook, "tag") {
            self.words(" with ");
            self.value(&tag);
        }
    }

    fn what(&mut self, site: &Site<'_>, hook: &Hook) {
        let set = |name| narrowed_thing(site, hook, name);
        let noun = noun(site, hook);
        if set("only_this").is_some() {
            let noun = if hook.has.is_damage { site.scope.holder.noun() } else { &noun };
            self.words(&format!("{} {noun}", if site.scope.is_granted { "that" } else { "this" }));
        } else if let Some(of) = set("of") {
            self.value(&of);
        } else if set("tag").is_some() {
            self.tag(site, &noun);
        } else {
            self.words(&format!("{}{noun}", article(&noun)));
        }
    }

    /// "an Attack" for a card type, and "a Fire card" or just "Fire" for any other tag.
    fn tag(&mut self, site: &Site<'_>, noun: &str) {
        let Some(tag) = site.field("tag") else { return };
        let name: Text = self.capture(|writer| writer.value(&tag));
        let entry = tag.json().as_str().and_then(|id| site.entry(Section::Tags, id));
        let is_type = entry.is_some_and(|tag| tag.text("role") == Some("card_type"));
        self.words(if is_type || !noun.is_empty() { article(&name.to_string()) } else { "" });
        self.out.append(name);
        self.words(&if is_type || noun.is_empty() { String::new() } else { format!(" {noun}") });
    }

    /// Players never see the names that a designer gives to steps' results.
    fn named(&mut self, site: &Site<'_>) {
        let Some((_, named)) = site.json().text("name").and_then(|name| site.scope.named(name)) else {
            return self.words("them");
        };
        let ThingsType { class, many } = named.things;
        let picks: Vec<_> = site
            .scope
            .names
            .iter()
            .filter(|other| other.origin == Origin::Chosen && other.things == named.things)
            .collect();
        let noun = match (&named.nouns, class) {
            (Some(nouns), _) => &*nouns[usize::from(many)],
            (None, ThingClass::Card) => ["card", "cards"][usize::from(many)],
            (None, ThingClass::Offer) => ["offer", "offers"][usize::from(many)],
            (None, _) => ["one", "ones"][usize::from(many)],
        };
        self.words(&match (named.origin, many) {
            (Origin::Parameter, _) => format!("the {}", named.name.replace('_', " ")),
            (Origin::Chosen, false) if picks.len() == 2 => {
                format!("the {} {noun}", if picks[0].name == named.name { "first" } else { "second" })
            }
            (_, false) => format!("that {noun}"),
            (Origin::Chosen, true) => format!("the chosen {noun}"),
            (Origin::Step, true) if noun == "ones" => "them".into(),
            (Origin::Step, true) => format!("those {noun}"),
        });
    }

    /// The node's `condition`, turned round at its verb where it has one that allows that.
    fn negated(&mut self, site: &Site<'_>) {
        const OPPOSITES: [(&str, &str); 7] = [
            (" is any ", " is no "),
            (" is ", " is not "),
            (" are ", " are not "),
            (" has ", " has no "),
            (" have ", " have no "),
            (" kills", " does not kill"),
            ("you do", "you do not"),
        ];
        let Some(condition) = site.field("condition") else { return };
        let mut text = self.capture(|writer| writer.value(&condition));
        let is_simple = !matches!(condition.json().kind(), Some("and" | "or" | "not" | "all" | "compare"));
        let verb = text
            .0
            .iter_mut()
            .find_map(|span| Some((OPPOSITES.iter().find(|(verb, _)| span.text.contains(verb))?, span)));
        match verb {
            Some(((verb, opposite), span)) if is_simple => span.text = span.text.replacen(verb, opposite, 1),
            _ => self.words("it is not so that "),
        }
        self.out.append(text);
    }

    fn terms(&mut self, site: &Site<'_>) {
        if site.json().flag("while_fallen") {
            self.words(", even while fallen");
        }
        match site.json().get("priority").and_then(Json::as_number).map(|priority| priority.cmp(&Number::ZERO)) {
            Some(std::cmp::Ordering::Greater) => self.words(", before other effects"),
            Some(std::cmp::Ordering::Less) => self.words(", after other effects"),
            _ => {}
        }
        let limit = match site.json().get("limit").and_then(Json::as_number).and_then(Number::as_whole) {
            None => return,
            Some(1) => " (once per {per})",
            Some(2) => " (twice per {per})",
            Some(_) => " ({limit} times per {per})",
        };
        self.template(&Template::parse(limit), site);
    }
}
