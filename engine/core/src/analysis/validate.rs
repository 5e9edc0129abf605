//! Checks each value against what may stand at its place.

use super::{DeadPair, Site, entry_name, formula, is_identifier, text};
use crate::content::skin::Blank;
use crate::declare::{
    ArtKind, Choice, Family, HookKind, NameKind, Need, Piece, Record, Shape, Slot, Target, Template, TextStyle,
    humanize,
};
use crate::document::{Json, Patch, Path};
use crate::limits;
use crate::number::Number;
use crate::problem::{Fix, Problem, Severity};

/// A file may hold as many faults as entries, so the search for the entry that was meant has these bounds.
const MOST_SKIMMED: usize = 10_000;
const MOST_COMPARED: usize = 400;
/// Beyond the first few entries, only ids that share this many bytes with the start of the typed one are compared.
const SHARED_START: usize = 3;
/// How many letters of a typed word are compared.
const MOST_LETTERS: usize = 64;
/// The least Jaro-Winkler similarity, in thousandths, at which a word is suggested.
const LEAST_LIKENESS: u32 = 800;

const ID_RULE: &str = "it must start with a letter, and hold only letters, digits and underscores.";

impl Site<'_> {
    /// The problems of this value and of all inside it.
    pub fn problems(&self) -> Vec<Problem> {
        let mut checker = Checker { problems: Vec::new(), left_out: false };
        checker.site(self);
        checker.problems
    }

    /// The problems of this value, but not of what is inside it.
    pub(crate) fn own_problems(&self) -> Vec<Problem> {
        let mut checker = Checker { problems: Vec::new(), left_out: false };
        checker.value(self);
        checker.problems
    }
}

struct Checker {
    problems: Vec<Problem>,
    /// Inside a draft or a switched-off row, where nothing can stop the game from playing.
    left_out: bool,
}

/// The likeliest of some `(id, label)` pairs to have been meant.
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = (&'a str, String)>) -> Option<(&'a str, String)> {
    let typed: String = typed.to_lowercase().chars().take(MOST_LETTERS).collect();
    let likeness = |text: &str| strsim::jaro_winkler(&typed, &text.to_lowercase());
    let scored = known.into_iter().map(|(id, label)| ((likeness(id).max(likeness(&label)) * 1000.0) as u32, id, label));
    scored
        .filter(|(score, ..)| *score >= LEAST_LIKENESS)
        .min_by_key(|(score, ..)| std::cmp::Reverse(*score))
        .map(|(_, id, label)| (id, label))
}

fn replace(site: &Site<'_>, label: String, value: Json) -> Option<Fix> {
    site.value.as_ref().map(|_| Fix { label, patch: Patch::Replace { path: site.path.clone(), value } })
}

/// A fix that also works where nothing is written yet.
fn set(site: &Site<'_>, path: &Path, label: String, value: Option<Json>) -> Option<Fix> {
    let [patch] = site.document_root().assign(path, value).try_into().ok()?;
    Some(Fix { label, patch })
}

fn did_you_mean<'a>(site: &Site<'_>, typed: &str, known: impl IntoIterator<Item = (&'a str, String)>) -> Option<Fix> {
    closest(typed, known).and_then(|(id, label)| replace(site, format!("Did you mean {label}?"), id.into()))
}

fn quoted(id: &str) -> (&str, String) {
    (id, format!("“{id}”"))
}

impl Checker {
    fn report(&mut self, mut problem: Problem) {
        if self.left_out {
            problem.severity = Severity::Warning;
        }
        self.problems.push(problem);
    }

    fn error(&mut self, code: &'static str, site: &Site<'_>, message: String, fix: Option<Fix>) {
        self.report(Problem::error(code, &site.path, message).fixed_by(fix));
    }

    fn wrong_type(&mut self, site: &Site<'_>, wanted: &str) {
        let json = site.json();
        let fix = match (&site.shape, json) {
            (Shape::Whole { .. } | Shape::Decimal, Json::String(text)) => {
                text.trim().parse::<Number>().ok().map(Json::from)
            }
            (Shape::Flag, Json::String(text)) => text.to_lowercase().parse::<bool>().ok().map(Json::from),
            (Shape::Text(_), Json::Number(text)) => Some((**text).into()),
            _ => None,
        };
        let fix = fix.and_then(|value| replace(site, format!("Use {value}."), value));
        self.error(
            "wrong_type",
            site,
            format!("{} should be {wanted}, but is {}.", site.subject(), json.describe()),
            fix,
        );
    }

    fn site(&mut self, site: &Site<'_>) {
        let was_left_out = self.left_out;
        self.left_out |= site.is_left_out();
        if self.value(site) {
            for child in &site.significant_children() {
                self.site(child);
            }
        }
        self.left_out = was_left_out;
    }

    /// Checks the value itself, and says whether what is inside it can be checked.
    fn value(&mut self, site: &Site<'_>) -> bool {
        super::translation::problems(site).into_iter().for_each(|problem| self.report(problem));
        match (&site.shape, site.json()) {
            (Shape::Free | Shape::Arguments(None) | Shape::Upgrade, _) | (Shape::Flag, Json::Bool(_)) => {}
            (_, Json::Null) => {
                if site.field.as_ref().is_none_or(|field| field.is_required()) {
                    let is_number = matches!(site.shape, Shape::Whole { .. } | Shape::Decimal)
                        || matches!(site.shape, Shape::Node(slot) if slot.family == Family::Number);
                    let start = site.field.as_ref().and_then(|field| field.start.clone()).unwrap_or_else(|| 1.into());
                    let fix = Some(start).filter(|start| is_number && start.as_number().is_some()).and_then(|value| {
                        let label = format!("Use “{}”.", text::phrase(&site.with_value(value.clone())));
                        set(site, &site.path, label, Some(value))
                    });
                    self.error("missing_value", site, format!("{} is empty. Fill it in.", site.subject()), fix);
                }
            }
            (Shape::Flag, _) => self.wrong_type(site, "yes or no (true or false)"),
            (Shape::Whole { .. } | Shape::Decimal, Json::Number(text)) => self.number(site, text),
            (Shape::Whole { .. } | Shape::Decimal, _) => self.wrong_type(site, "a number"),
            (Shape::Text(style), Json::String(text)) => self.text(site, *style, text),
            (Shape::NewName, Json::String(text)) => self.text(site, TextStyle::Identifier, text),
            (Shape::Text(_) | Shape::NewName, _) => self.wrong_type(site, "text"),
            (Shape::Choice(choices), Json::String(id)) => self.choice(site, choices, id),
            (Shape::Reference(_), Json::String(typed))
                if site.is_computable()
                    && site.entry_named().is_none()
                    && let Ok(node @ Json::Object(_)) = formula::parse(typed, site) =>
            {
                let message =
                    format!("{} should be an id or a node, but is a formula written as text.", site.subject());
                self.error("wrong_type", site, message, replace(site, format!("Read it as {typed}."), node));
            }
            (Shape::Reference(target), Json::String(id)) => self.reference(site, target, id, false),
            (Shape::Hook(kind), Json::String(id)) => self.hook(site, *kind, id),
            (Shape::Name(kind), Json::String(name)) => self.name(site, *kind, name),
            (Shape::Choice(_) | Shape::Reference(_) | Shape::Hook(_) | Shape::Name(_), _) => {
                self.wrong_type(site, "a name")
            }
            (Shape::Topic, _) => {
                let fix = Fix { label: "Remove it.".into(), patch: Patch::Remove { path: site.path.clone() } };
                let message = format!("The event or value is about no entry, so {} cannot narrow it.", site.subject());
                self.error("no_topic", site, message, Some(fix));
            }
            (Shape::Node(slot), _) => return self.node(site, *slot),
            (Shape::List(_), Json::Array(_)) => return true,
            (Shape::List(_), _) => self.wrong_type(site, "a list"),
            (Shape::Map { keys: Some(target), .. }, Json::Object(_)) => {
                for item in site.children() {
                    self.reference(&item, target, item.path.field().unwrap_or_default(), true);
                }
                return true;
            }
            (Shape::Map { .. } | Shape::Section(_), Json::Object(fields)) => {
                for id in fields.keys().filter(|id| !is_identifier(id)) {
                    let message = format!("“{id}” cannot be an id: {ID_RULE}");
                    self.report(Problem::error("bad_id", &site.path.join(id), message));
                }
                return true;
            }
            (Shape::Record(record) | Shape::Arguments(Some(record)), Json::Object(_)) => {
                self.unknown_fields(site, record);
                return true;
            }
            (Shape::Map { .. } | Shape::Section(_) | Shape::Record(_) | Shape::Arguments(_), _) => {
                self.wrong_type(site, "a group of fields");
            }
        }
        false
    }

    fn number(&mut self, site: &Site<'_>, text: &str) {
        let wrong = |wanted: &str| format!("“{}” should be {wanted}, but is {text}.", site.name());
        let fault = match (text.parse::<Number>(), &site.shape) {
            (Err(cause), _) => format!("{text} {cause}."),
            (Ok(number), Shape::Whole { least, most }) => match number.as_whole() {
                None => wrong("a whole number"),
                Some(whole) if whole < *least => wrong(&format!("at least {least}")),
                Some(whole) if whole > *most => wrong(&format!("at most {most}")),
                Some(_) => return,
            },
            _ => return,
        };
        let nearest = match (text.parse::<Number>(), &site.shape) {
            (Ok(number), Shape::Whole { least, most }) => Some(number.round().clamp(*least, *most)),
            _ => None,
        };
        let fix = nearest.and_then(|nearest| replace(site, format!("Use {nearest}."), nearest.into()));
        self.error("out_of_range", site, fault, fix);
    }

    fn text(&mut self, site: &Site<'_>, style: TextStyle, text: &str) {
        let is_color = |hex: &str| hex.len() == 6 && hex.bytes().all(|digit| digit.is_ascii_hexdigit());
        match style {
            TextStyle::Identifier if !is_identifier(text) => {
                self.error("bad_id", site, format!("“{text}” cannot be a name in formulas: {ID_RULE}"), None);
            }
            TextStyle::Color if !text.is_empty() && !text.strip_prefix('#').is_some_and(is_color) => {
                let message = format!("“{text}” is not a colour. Write it as #rrggbb.");
                self.report(Problem::warning("bad_color", &site.path, message));
            }
            TextStyle::Art(kind) if !text.is_empty() && ArtKind::of_path(text) != Some(kind) => {
                let endings = kind.extensions().join(", .");
                let endings =
                    endings.rsplit_once(", ").map_or(endings.clone(), |(most, last)| format!("{most} or {last}"));
                let message = format!(
                    "“{text}” must be a .{endings} file inside the game's folder, written with / and without “..”."
                );
                self.error("bad_art", site, message, None);
            }
            TextStyle::Wording | TextStyle::Sentence if !text.is_empty() => self.wording(site, style, text),
            TextStyle::Caption => self.caption(site, text),
            _ => {}
        }
    }

    fn wording(&mut self, site: &Site<'_>, style: TextStyle, wording: &str) {
        let template = Template::parse_plain(wording);
        let known: Vec<String> = match style {
            _ if template.fields().is_empty() => Vec::new(),
            TextStyle::Sentence => site.scope.names.iter().map(|named| named.name.clone()).collect(),
            _ => site.parent().iter().flat_map(text::placeholders).map(|(name, _)| name).collect(),
        };
        for name in template.fields().into_iter().filter(|name| !known.iter().any(|known| known == name)) {
            let offered = known.iter().map(|name| format!("{{{name}}}")).collect::<Vec<_>>().join(", ");
            let offered = if known.is_empty() { "There are none here".into() } else { format!("Use one of {offered}") };
            self.error("unknown_placeholder", site, format!("There is no placeholder {{{name}}}. {offered}."), None);
        }
        let has_digit =
            |piece: &Piece| matches!(piece, Piece::Words(words) if words.contains(|c: char| c.is_ascii_digit()));
        if style == TextStyle::Wording && template.0.iter().any(has_digit) {
            let message = "A number typed into the wording will not follow the rules. Use a placeholder.";
            self.report(Problem::warning("fixed_number", &site.path, message));
        }
    }

    fn caption(&mut self, site: &Site<'_>, caption: &str) {
        for name in Template::parse_plain(caption).fields() {
            let message = match Blank::named(name) {
                None => {
                    format!("There is no placeholder {{{name}}}. Use a fact, such as {{name}}, {{text}} or {{amount}}.")
                }
                Some(Blank::Number) if site.root.at(&site.path.parent().join("number")).is_none() => {
                    "{number} stands for the layer's formula, and it has none.".into()
                }
                Some(_) => continue,
            };
            self.error("unknown_placeholder", site, message, None);
        }
    }

    fn choice(&mut self, site: &Site<'_>, choices: &[Choice], id: &str) {
        if !choices.iter().any(|choice| choice.id == id) {
            let offered = choices.iter().map(|choice| &*choice.id).collect::<Vec<_>>().join(", ");
            let fix = did_you_mean(site, id, choices.iter().map(|choice| quoted(&choice.id)));
            self.error(
                "unknown_choice",
                site,
                format!("{} cannot be “{id}”. It is one of: {offered}.", site.subject()),
                fix,
            );
        }
    }

    fn reference(&mut self, site: &Site<'_>, target: &Target, id: &str, is_key: bool) {
        let section =
            || site.packages.section(target.section).map_or("entry".into(), |section| section.label.to_lowercase());
        let noun = || target.role.as_ref().map_or_else(section, |role| role.replace('_', " "));
        match site.entry(target.section, id) {
            None => {
                let candidates = site.candidates(target).enumerate().take(MOST_SKIMMED);
                let start = id.get(..id.floor_char_boundary(SHARED_START)).unwrap_or_default();
                let starts_alike =
                    |other: &str| other.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
                let likely = candidates.filter(|(place, (other, _))| *place < MOST_COMPARED / 2 || starts_alike(other));
                let known = likely.take(MOST_COMPARED).map(|(_, (id, entry))| (&**id, entry_name(entry, id)));
                let fix = closest(id, known).map(|(to, name)| {
                    let path = site.path.clone();
                    let patch = if is_key {
                        Patch::Rename { path, to: to.into() }
                    } else {
                        Patch::Replace { path, value: to.into() }
                    };
                    Fix { label: format!("Did you mean {name}?"), patch }
                });
                let fix = fix.or_else(|| {
                    if !is_identifier(id) {
                        return None;
                    }
                    let role = target.role.as_deref().map(|role| ("role", role.into()));
                    let entry = Json::object([("name", (*humanize(id)).into())].into_iter().chain(role));
                    set(site, &Path::entry(target.section, id), "Create it.".into(), Some(entry))
                });
                self.error("missing_reference", site, format!("There is no {} “{id}”.", noun()), fix);
            }
            Some(entry) if target.role.as_deref().is_some_and(|role| entry.text("role") != Some(role)) => {
                self.error(
                    "wrong_role",
                    site,
                    format!("{} is not marked as a {}.", entry_name(entry, id), noun()),
                    None,
                );
            }
            Some(entry) if entry.flag("draft") && !self.left_out => {
                let message = format!("{} is a draft, which is left out of play.", entry_name(entry, id));
                let fix = set(site, &Path::entry(target.section, id).join("draft"), "Put it in play.".into(), None);
                self.error("draft_reference", site, message, fix);
            }
            Some(_) => {}
        }
    }

    fn hook(&mut self, site: &Site<'_>, kind: HookKind, id: &str) {
        if site.find_hook(kind, id).is_none() {
            let message = match kind {
                HookKind::Trigger => format!("There is no event “{id}” to react to."),
                HookKind::Interceptor => format!("There is no event “{id}” that can be intercepted."),
                HookKind::Value => format!("There is no value “{id}” that can be changed."),
            };
            let fix = did_you_mean(site, id, site.packages.hooks(kind).into_iter().map(|(_, id)| quoted(id)));
            self.error("unknown_event", site, message, fix);
        }
    }

    fn name(&mut self, site: &Site<'_>, kind: NameKind, name: &str) {
        let known = site.scope.names_for(kind);
        if !known.contains(&name) {
            let message = match site.scope.binding(name) {
                Some(_) => format!("“{name}” names something of another kind than is needed here."),
                None => format!("Nothing above this step is named “{name}”."),
            };
            self.error("unknown_name", site, message, did_you_mean(site, name, known.into_iter().map(quoted)));
        }
    }

    fn node(&mut self, site: &Site<'_>, slot: Slot) -> bool {
        match (slot.family, site.json()) {
            (Family::Number, Json::Number(text)) => self.number(site, text),
            (Family::Condition, Json::Bool(_)) => {}
            (family, Json::String(typed)) if !family.is_row() => {
                let found = site.json().describe();
                let message = format!("{} should be {}, but is {found}.", site.subject(), family.noun());
                match formula::parse(typed, site) {
                    Ok(value) => {
                        self.error("wrong_type", site, message, replace(site, format!("Read it as {typed}."), value))
                    }
                    Err(cause) => self.error("wrong_type", site, format!("{message} {cause}"), None),
                }
            }
            (_, Json::Object(_)) if site.depth >= limits::PROGRAM_DEPTH => {
                let message =
                    format!("{} is nested deeper than the limit of {} levels.", site.subject(), limits::PROGRAM_DEPTH);
                self.error("too_deep", site, message, None);
            }
            (_, Json::Object(_)) => match site.record() {
                Some(record) => {
                    self.known_node(site, slot, &record);
                    return true;
                }
                None => self.unknown_kind(site, slot.family),
            },
            (family, _) => self.wrong_type(site, family.noun()),
        }
        false
    }

    fn unknown_kind(&mut self, site: &Site<'_>, family: Family) {
        let Some(kind) = site.json().kind() else {
            let message = format!("{} should be {}, but it has no “kind”.", site.subject(), family.noun());
            return self.error("missing_value", site, message, None);
        };
        if let Some((other, given)) = site.packages.node(kind).and_then(|other| Some((other, other.family?))) {
            let message = format!("“{}” is {}, but {} is needed here.", other.label, given.noun(), family.noun());
            return self.error("wrong_type", site, message, None);
        }
        let known = site.packages.nodes(family).map(|record| (&*record.id, format!("“{}”", record.label)));
        let fix = closest(kind, known).and_then(|(id, label)| {
            replace(site, format!("Did you mean {label}?"), site.json().clone().with("kind", id.into()))
        });
        self.error("unknown_kind", site, format!("“{kind}” is not {} that this engine knows.", family.noun()), fix);
    }

    fn known_node(&mut self, site: &Site<'_>, slot: Slot, record: &Record) {
        self.unknown_fields(site, record);
        if site.scope.hides(record) {
            let message = format!("“{}” cannot be used here: a layout reads only what is on show.", record.label);
            self.error("out_of_scope", site, message, None);
        } else if let Some(need) = record.needs.iter().find(|need| !site.scope.has(**need)) {
            let reason = match need {
                Need::Target => "only cards, abilities and moves have a target",
                Need::Item => "it belongs inside “for each” or a filter, and in delayed steps it needs a name first",
                Need::Dice => "nothing can be rolled here, since this is read for previews too",
                Need::Event => "it belongs in a rule that answers an event",
                Need::EventAmount => "there is no event with an amount here",
                Need::EventSubject => "there is no event that happens to someone here",
                Need::EventSource => "there is no event that someone causes here",
                Need::EventThing if site.scope.hook.is_some_and(|hook| hook.has.thing.is_some()) => {
                    "it is not there until the event has happened. Narrow the rule with “Only of” or “With tag”"
                }
                Need::EventThing => "there is no event about a card, a status or an offer here",
                Need::EventTopic => "there is no event about such an entry here",
                Need::Hero => "only a hero gains things from a pool",
                Need::Damage => "the event here is no damage",
                Need::Redirection => "this can happen only to whoever has the card or the status",
                Need::Interception => "it belongs in a rule that starts with “Before”",
                Need::Status => "it belongs in the rules of a status",
                Need::Skin => "it belongs in a layout or in feedback",
            };
            self.error("out_of_scope", site, format!("“{}” cannot be used here: {reason}.", record.label), None);
        } else if let Some(given) =
            site.things_type().filter(|given| slot.family == Family::Things && !slot.things.accepts(*given))
        {
            let message = format!("{} should be {}, but this is {}.", site.subject(), slot.things.noun(), given.noun());
            self.error("wrong_type", site, message, None);
        }
        for DeadPair { field, mut message, remedy, is_unmatched_filter, .. } in site.dead_pairs() {
            let path = site.path.join(&field);
            let fix = match remedy {
                Some(remedy) => set(site, &path, remedy.label, remedy.value),
                None if is_unmatched_filter => set(site, &path, "Remove the filter.".into(), None),
                None => None,
            };
            if site.json().flag("off") {
                message.push_str(" The row is switched off.");
            }
            self.report(Problem::error("never_works", &path, message).fixed_by(fix));
        }
    }

    fn unknown_fields(&mut self, site: &Site<'_>, record: &Record) {
        let own: &[&str] = match site.shape {
            Shape::Node(_) => &["kind"],
            _ if site.path.keys().is_empty() => &["format", "version", "$schema"],
            _ => &[],
        };
        for (name, _) in
            site.json().fields().filter(|(name, _)| record.field(name).is_none() && !own.contains(&&***name))
        {
            let path = site.path.join(name);
            let unused = record.fields.iter().filter(|field| site.json().get(&field.name).is_none());
            let fix = match closest(name, unused.map(|field| quoted(&field.name))) {
                Some((to, label)) => Fix {
                    label: format!("Did you mean {label}?"),
                    patch: Patch::Rename { path: path.clone(), to: to.into() },
                },
                None => Fix { label: "Remove it.".into(), patch: Patch::Remove { path: path.clone() } },
            };
            self.report(
                Problem::error("unknown_field", &path, format!("There is no field “{name}” here.")).fixed_by(Some(fix)),
            );
        }
    }
}
