//! The ways in which each kind of node can be said, as they follow from its declaration.

use std::sync::Arc;

use super::words::{self, Word};
use crate::analysis::text::phrase;
use crate::analysis::text::row::procedure_sentence;
use crate::analysis::text::rules::topic_term;
use crate::analysis::{Hook, Site};
use crate::declare::{Family, Field, HookKind, Piece, Prominence, Record, Shape, Template, Wording};
use crate::document::{Json, Section};
use crate::language::{ENGLISH, Language};
use crate::number::Number;

/// A match keeps one bit for each part.
const MOST_PARTS: usize = u64::BITS as usize;

/// One sentence of one kind of node.
pub struct Pattern {
    pub record: Arc<Record>,
    /// The node with what the sentence takes for granted, such as its event.
    pub seed: Json,
    pub parts: Vec<Part>,
    /// The field of the node that holds the sentence's fields, if that is not the node itself.
    holder: Option<Arc<str>>,
    /// The stems of the other words that the node is known by.
    synonyms: Vec<String>,
    /// The stems of its event or value. One of them has to be typed.
    hook_words: Vec<String>,
}

pub struct Part {
    pub token: Token,
    /// The sentence is not whole without it.
    pub is_needed: bool,
    /// It is a text or a new name.
    pub takes_any_words: bool,
    /// It is a list of rows, the first of which may end the sentence.
    pub is_body: bool,
    /// The optional clause that it is in, by the place of that clause's first part.
    clause: Option<usize>,
}

pub enum Token {
    /// A word, by its stem.
    Word(String),
    Field(Arc<str>),
}

impl Part {
    fn word(&self) -> Option<&str> {
        if let Token::Word(stem) = &self.token { Some(stem) } else { None }
    }
}

fn is_among(stem: &str, typed: &[Word]) -> bool {
    typed.iter().any(|word| word.is(stem))
}

impl Pattern {
    pub fn is_row(&self) -> bool {
        self.record.family.is_some_and(Family::is_row)
    }

    pub fn is_known_as(&self, word: &Word) -> bool {
        !word.is_small() && self.synonyms.contains(&word.stem)
    }

    fn needed_words(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter(|part| part.is_needed).filter_map(Part::word)
    }

    /// How many of the pattern's words were typed. `None` if it is not worth trying.
    pub fn likeness(&self, typed: &[Word], is_at_end: bool) -> Option<usize> {
        let is_likely = if self.is_row() {
            (self.needed_words().any(|stem| is_among(stem, typed))
                || typed.first().is_some_and(|word| self.is_known_as(word)))
                && (self.hook_words.is_empty() || self.hook_words.iter().any(|stem| is_among(stem, typed)))
        } else {
            self.needed_words().take(if is_at_end { 1 } else { MOST_PARTS }).all(|stem| is_among(stem, typed))
        };
        let own_words = self.parts.iter().filter_map(Part::word);
        is_likely.then(|| own_words.filter(|stem| !words::is_small(stem) && is_among(stem, typed)).count())
    }

    /// Whether a part can be matched. One in an optional clause can be only if a word of that clause was typed.
    pub fn is_open(&self, part: &Part, typed: &[Word]) -> bool {
        let beside = self.parts.iter().filter(|other| part.clause.is_some() && other.clause == part.clause);
        let mut own_words = beside.filter_map(Part::word).peekable();
        own_words.peek().is_none() || own_words.any(|stem| is_among(stem, typed))
    }

    /// Whether the field at `index` may follow a match that has got to the part `next`, as it does in the sentence.
    /// An optional field may only in a sentence that is typed in full.
    pub fn is_in_place(&self, index: usize, next: usize, typed: &[Word]) -> bool {
        let skips_no_word = |between: &[Part]| between.iter().all(|part| !part.is_needed || part.word().is_none());
        let is_whole = || self.needed_words().all(|stem| is_among(stem, typed));
        self.parts.get(next..index).is_some_and(skips_no_word) && (self.parts[index].clause.is_none() || is_whole())
    }

    /// The site of one of the sentence's fields, in `node` at `site`.
    pub fn field<'a>(&self, site: &Site<'a>, node: &Json, name: &str) -> Option<Site<'a>> {
        let node = site.with_value(node.clone());
        self.holder.as_ref().map_or(Some(node.clone()), |holder| node.field(holder))?.field(name)
    }

    pub fn with_field(&self, node: Json, name: &str, value: Json) -> Json {
        let Some(holder) = &self.holder else { return node.with(name, value) };
        let fields = node.get(holder).cloned().unwrap_or_else(Json::empty_object).with(name, value);
        node.with(holder, fields)
    }
}

/// Every pattern for a slot of this family.
pub fn all(site: &Site<'_>, family: Family) -> Vec<Pattern> {
    let mut patterns = Vec::new();
    for record in site.packages.nodes(family) {
        let blank = Json::node(&record.id, []);
        let hook_field = record.fields.iter().find_map(|field| match field.shape {
            Shape::Hook(kind) => Some((&field.name, kind)),
            _ => None,
        });
        let hooks: Vec<_> = match hook_field {
            None => vec![(blank.clone(), None)],
            Some((name, kind)) => {
                let ids = site.packages.hooks(kind).into_iter().map(|(_, id)| id);
                ids.map(|id| (blank.clone().with(name, id.into()), site.find_hook(kind, id))).collect()
            }
        };
        for (seed, hook) in hooks {
            let builder = |seed| Builder::new(site, record, seed, hook);
            patterns.extend(builder(seed.clone()).sentence(&record.sentence));
            // An event's wordings say no more than its sentence does.
            let wordings = record
                .wordings
                .iter()
                .chain(&record.typed)
                .filter(|_| hook.is_none_or(|hook| hook.kind == HookKind::Value));
            patterns.extend(wordings.filter_map(|it| builder(assumed(site, record, &seed, it)?).build(&it.template)));
        }
        if record.fields.iter().any(|field| matches!(field.shape, Shape::Arguments(_))) {
            patterns.extend(calls(site, record));
        }
        // Its name in the picker, and for a node with no fields whatever it is called in this place.
        let called = record.fields.is_empty().then(|| phrase(&site.with_value(blank.clone())));
        for name in [record.label.clone()].into_iter().chain(called) {
            let words = Template(vec![Piece::Words(name)]);
            patterns.extend(Builder::new(site, record, blank.clone(), None).build(&words));
        }
    }
    patterns
}

/// A pattern for each of the game's procedures.
fn calls(site: &Site<'_>, record: &Arc<Record>) -> Vec<Pattern> {
    let call = |id: &Arc<str>| {
        let seed = Json::node(&record.id, [("procedure", Json::String(id.clone()))]);
        let (template, arguments) = procedure_sentence(&site.with_value(seed.clone()))?;
        let builder = Builder { fields: arguments.record()?, ..Builder::new(site, record, seed, None) };
        Some(Pattern { holder: arguments.path.field().map(Into::into), ..builder.build(&template)? })
    };
    site.root.section(Section::Procedures).into_iter().flat_map(Json::fields).filter_map(|(id, _)| call(id)).collect()
}

/// The seed with the values that a wording is for. `None` if it is for a whole class of values.
fn assumed(site: &Site<'_>, record: &Record, seed: &Json, wording: &Wording) -> Option<Json> {
    wording.conditions.0.iter().try_fold(seed.clone(), |seed, (name, value)| {
        let Some(field) = record.field(name).filter(|_| value != "default") else {
            return (!name.contains('.')).then_some(seed);
        };
        let value = match &field.shape {
            Shape::Flag => value.parse::<bool>().ok()?.into(),
            Shape::Choice(choices) => choices.iter().find(|choice| choice.id == *value)?.id.as_str().into(),
            Shape::Reference(target) if target.section == Section::Piles => value.as_str().into(),
            _ if let Ok(number) = value.parse::<Number>() => number.into(),
            Shape::Node(_) => {
                let node = site.packages.node(value).filter(|node| site.scope.allows(node))?;
                node.fields.is_empty().then(|| Json::node(value, []))?
            }
            _ => return None,
        };
        Some(seed.with(name, value))
    })
}

/// Turns one template into a pattern.
struct Builder<'s, 'a> {
    site: &'s Site<'a>,
    record: &'s Arc<Record>,
    /// What declares the template's fields.
    fields: Arc<Record>,
    seed: Json,
    hook: Option<Hook>,
    hook_words: Vec<String>,
    parts: Vec<Part>,
    clause: Option<usize>,
}

impl<'s, 'a> Builder<'s, 'a> {
    fn new(site: &'s Site<'a>, record: &'s Arc<Record>, seed: Json, hook: Option<Hook>) -> Self {
        let fields = record.clone();
        Self { site, record, fields, seed, hook, hook_words: Vec::new(), parts: Vec::new(), clause: None }
    }

    fn is_row(&self) -> bool {
        self.record.family.is_some_and(Family::is_row)
    }

    /// The row's sentence, which the first step inside the row may follow.
    fn sentence(self, template: &Template) -> Option<Pattern> {
        let is_body = |field: &&Arc<Field>| {
            field.shape.row_family() == Some(Family::Step) && field.prominence != Prominence::Rare
        };
        let body = self.record.fields.iter().find(is_body);
        let body = body.map(|field| Piece::Field { name: field.name.to_string(), possessive: false });
        self.build(&Template(template.0.iter().cloned().chain(body).collect()))
    }

    /// `None` if the template has a part that cannot be read back.
    fn build(mut self, template: &Template) -> Option<Pattern> {
        self.template(template)?;
        self.parts.truncate(MOST_PARTS);
        let synonyms = words::split(&format!("{} {}", self.record.label, self.record.synonyms));
        Some(Pattern {
            record: self.record.clone(),
            seed: self.seed,
            parts: self.parts,
            holder: None,
            synonyms: synonyms.into_iter().map(|word| word.stem).collect(),
            hook_words: self.hook_words,
        })
    }

    fn template(&mut self, template: &Template) -> Option<()> {
        for piece in &template.0 {
            match piece {
                Piece::Words(text) | Piece::Keyword(text) => self.words(text),
                Piece::Form { forms, .. } => self.words(forms.first()?),
                Piece::Quantity(inner) => self.template(inner)?,
                Piece::Optional { inner, .. } => {
                    let outer = self.clause.replace(self.parts.len());
                    self.template(inner)?;
                    self.clause = outer;
                }
                Piece::Field { name, .. } => match (self.fields.field(name).cloned(), self.hook, &**name) {
                    (Some(field), Some(hook), _) if matches!(field.shape, Shape::Hook(_)) => self.hook(&hook),
                    (Some(_), Some(hook), "who") if !hook.has.subject => {}
                    (Some(field), ..) => self.field(&field),
                    // The words of a value stand for the whole rule.
                    (None, Some(hook), "clause") => self.hook(&hook),

                    (None, ..) => return None,
                },
            }
        }
        Some(())
    }

    fn words(&mut self, text: &str) {
        for word in words::split(text) {
            let is_needed = self.clause.is_none() && !if self.is_row() { word.is_small() } else { word.is_article() };
            let token = Token::Word(word.stem);
            self.parts.push(Part { token, is_needed, takes_any_words: false, is_body: false, clause: self.clause });
        }
    }

    fn field(&mut self, field: &Field) {
        // A value is told from others by its choices, so those cannot be left to their defaults.
        let is_telling = !self.is_row()
            && self.clause.is_none()
            && match &field.shape {
                Shape::Reference(target) => target.section == Section::Piles,
                shape => matches!(shape, Shape::Choice(_)),
            };
        self.parts.push(Part {
            token: Token::Field(field.name.clone()),
            is_needed: field.is_required() || is_telling,
            is_body: field.shape.is_tree(),
            takes_any_words: matches!(field.shape, Shape::Text(_) | Shape::NewName),
            clause: self.clause,
        });
    }

    /// The words of an event or a value. What an event is about can be typed as an entry, a tag or its plain noun.
    fn hook(&mut self, hook: &Hook) {
        let said = hook.event.map(|event| event.phrase).or(hook.value.map(|value| value.label)).unwrap_or_default();
        let stems = words::split(&said.replace("{what}", "")).into_iter().filter(|word| !word.is_small());
        self.hook_words = stems.map(|word| word.stem).collect();
        let Some((before, after)) = said.split_once("{what}") else { return self.words(said) };
        self.words(before);
        let start = self.parts.len();
        for name in ["of", "tag"].into_iter().filter(|name| hook.filters().contains(name)) {
            if let Some(field) = self.fields.field(name).cloned() {
                self.field(&field);
            }
        }
        self.words(&Language::built_in(ENGLISH).text(&topic_term(self.site, hook)).to_string());
        self.parts[start..].iter_mut().for_each(|part| part.is_needed = false);
        self.words(after);
    }
}
