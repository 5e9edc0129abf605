//! Fluent messages as they are parsed, and those that come with the engine.

use std::collections::{BTreeSet, HashMap};
use std::ops::Deref;
use std::sync::OnceLock;

use fluent_syntax::ast::{Attribute, Entry, Expression, InlineExpression, Pattern, PatternElement};
use fluent_syntax::parser;
use foldhash::fast::RandomState;

use super::ENGLISH;
use super::resolver::FUNCTIONS;

/// The codes of the languages that come with the engine, each with what its speakers call it.
pub const BUILT_IN: [(&str, &str); 3] = [(ENGLISH, "English"), ("de", "Deutsch"), ("ja", "日本語")];
const SOURCES: [&str; 3] = [
    concat!(include_str!("../../languages/en/rules.ftl"), include_str!("../../languages/en/player.ftl")),
    concat!(include_str!("../../languages/de/rules.ftl"), include_str!("../../languages/de/player.ftl")),
    concat!(include_str!("../../languages/ja/rules.ftl"), include_str!("../../languages/ja/player.ftl")),
];

/// What one message can ask of another, and so what any message may read.
pub(super) const ASKED: [&str; 8] = ["case", "form", "plural", "listed", "tense", "negated", "voice", "nested"];
/// The parser recurses into braces, so a message of a game is refused if it has more of them than this.
const MOST_BRACES: usize = 200;
const MOST_BYTES: usize = 10_000;

/// One message, or one helper, which Fluent calls a term.
#[derive(Debug)]
pub struct Definition {
    pub(super) pattern: Pattern<String>,
    pub(super) attributes: Vec<Attribute<String>>,
}

pub(super) enum Found {
    BuiltIn(&'static Definition),
    Own(Definition),
}

impl Deref for Found {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        match self {
            Self::BuiltIn(definition) => definition,
            Self::Own(definition) => definition,
        }
    }
}

impl Definition {
    /// The id, with its dash if it is a helper's, and the definition.
    fn of(entry: Entry<String>) -> Option<(String, Self)> {
        match entry {
            Entry::Message(it) => Some((it.id.name, Self { pattern: it.value?, attributes: it.attributes })),
            Entry::Term(it) => {
                Some((format!("-{}", it.id.name), Self { pattern: it.value, attributes: it.attributes }))
            }
            _ => None,
        }
    }

    /// Reads what follows `id =` in a Fluent file. Its lines need no indent.
    pub fn parse(id: &str, body: &str) -> Result<Self, String> {
        if body.len() > MOST_BYTES || body.matches(['{', '(']).count() > MOST_BRACES {
            return Err(format!("A message has at most {MOST_BYTES} bytes and {MOST_BRACES} braces and brackets."));
        }
        let lines: String = body.trim().lines().flat_map(|line| ["\n    ", line.trim()]).collect();
        let resource = parser::parse_runtime(format!("{id} ={lines}\n")).map_err(|(_, errors)| {
            let cause = errors.first().map(|error| error.kind.to_string()).unwrap_or_default();
            format!("This is no Fluent message. {}.", cause.trim_end_matches('.'))
        })?;
        let parsed = resource.body.into_iter().find_map(Self::of);
        parsed.map(|(_, definition)| definition).ok_or_else(|| "A message needs some words.".into())
    }

    /// Calls `visit` with each expression in it, and whether that only picks a variant.
    fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a InlineExpression<String>, bool)) {
        for pattern in [&self.pattern].into_iter().chain(self.attributes.iter().map(|attribute| &attribute.value)) {
            walk_pattern(pattern, visit);
        }
    }

    fn variables_where(&self, counts_selectors: bool) -> BTreeSet<&str> {
        let mut names = BTreeSet::new();
        self.walk(&mut |expression, is_selector| match expression {
            InlineExpression::VariableReference { id } if counts_selectors || !is_selector => {
                names.insert(&*id.name);
            }
            _ => {}
        });
        names
    }

    pub(super) fn has_letters(&self) -> bool {
        fn in_pattern(pattern: &Pattern<String>) -> bool {
            pattern.elements.iter().any(|element| match element {
                PatternElement::TextElement { value } => value.contains(char::is_alphabetic),
                PatternElement::Placeable { expression: Expression::Select { variants, .. } } => {
                    variants.iter().any(|it| in_pattern(&it.value))
                }
                PatternElement::Placeable { .. } => false,
            })
        }
        let mut calls_helper = self.references().iter().any(|id| id.starts_with('-'));
        self.walk(&mut |expression, _| {
            calls_helper |= matches!(expression, InlineExpression::FunctionReference { id, .. } if id.name == "ONLY")
        });
        // English helpers and the words around an optional part are English too.
        calls_helper || in_pattern(&self.pattern)
    }

    pub(super) fn variables(&self) -> BTreeSet<&str> {
        self.variables_where(true)
    }

    /// The variables that it uses other than to pick a variant.
    pub(super) fn shown(&self) -> BTreeSet<&str> {
        self.variables_where(false)
    }

    /// The ids of the messages and helpers that it uses.
    pub(super) fn references(&self) -> BTreeSet<String> {
        let mut ids = BTreeSet::new();
        self.walk(&mut |expression, _| {
            ids.extend(match expression {
                InlineExpression::MessageReference { id, .. } => Some(id.name.clone()),
                InlineExpression::TermReference { id, .. } => Some(format!("-{}", id.name)),
                InlineExpression::FunctionReference { id, .. } if !FUNCTIONS.contains(&&*id.name) => {
                    Some(helper_id(&id.name))
                }
                _ => None,
            });
        });
        ids
    }
}

/// The helper that is called as a function by this name: `-whose` for `WHOSE`.
pub(super) fn helper_id(function: &str) -> String {
    format!("-{}", function.to_lowercase())
}

fn walk_pattern<'a>(pattern: &'a Pattern<String>, visit: &mut impl FnMut(&'a InlineExpression<String>, bool)) {
    for element in &pattern.elements {
        if let PatternElement::Placeable { expression } = element {
            walk_expression(expression, visit);
        }
    }
}

fn walk_expression<'a>(expression: &'a Expression<String>, visit: &mut impl FnMut(&'a InlineExpression<String>, bool)) {
    match expression {
        Expression::Inline(inline) => walk_inline(inline, false, visit),
        Expression::Select { selector, variants } => {
            walk_inline(selector, true, visit);
            variants.iter().for_each(|variant| walk_pattern(&variant.value, visit));
        }
    }
}

fn walk_inline<'a>(
    inline: &'a InlineExpression<String>,
    is_selector: bool,
    visit: &mut impl FnMut(&'a InlineExpression<String>, bool),
) {
    visit(inline, is_selector);
    match inline {
        InlineExpression::Placeable { expression } => walk_expression(expression, visit),
        InlineExpression::FunctionReference { arguments, .. } => {
            arguments.positional.iter().for_each(|argument| walk_inline(argument, is_selector, visit));
        }
        _ => {}
    }
}

/// The messages of one of the engine's languages. They are parsed when it is first used.
#[derive(Debug)]
pub(super) struct Catalog {
    text: &'static str,
    definitions: HashMap<String, Definition, RandomState>,
    sources: OnceLock<HashMap<&'static str, SourceMessage>>,
}

impl Catalog {
    fn at(index: usize) -> &'static Self {
        static CATALOGS: [OnceLock<Catalog>; SOURCES.len()] = [const { OnceLock::new() }; SOURCES.len()];
        CATALOGS[index].get_or_init(|| {
            // A test sees to it that there are no errors.
            let resource = parser::parse_runtime(SOURCES[index].to_owned()).unwrap_or_else(|(rest, _)| rest);
            let definitions = resource.body.into_iter().filter_map(Definition::of).collect();
            Self { text: SOURCES[index], definitions, sources: OnceLock::new() }
        })
    }

    pub fn built_in(code: &str) -> Option<&'static Self> {
        BUILT_IN.iter().position(|(own, _)| *own == code).map(Self::at)
    }

    pub fn english() -> &'static Self {
        Self::at(0)
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        (0..SOURCES.len()).map(Self::at)
    }

    pub fn get(&self, id: &str) -> Option<&Definition> {
        self.definitions.get(id)
    }

    pub fn source(&self, id: &str) -> Option<&str> {
        let sources = self.sources.get_or_init(|| split(self.text).into_iter().map(|it| (it.id, it)).collect());
        sources.get(id).map(|message| &*message.body)
    }
}

/// A message as its file has it, for a translator.
#[derive(Clone, Debug)]
pub struct SourceMessage {
    pub id: &'static str,
    /// The heading that it stands under.
    pub group: &'static str,
    /// The comment above it.
    pub note: String,
    pub body: String,
}

/// The messages and helpers of one of the engine's languages, in their order.
pub fn source_messages(code: &str) -> Vec<SourceMessage> {
    Catalog::built_in(code).map_or_else(Vec::new, |catalog| split(catalog.text))
}

/// The parser keeps no source, and in our own files each message starts a line.
fn split(text: &'static str) -> Vec<SourceMessage> {
    let (mut messages, mut group, mut note) = (Vec::<SourceMessage>::new(), "", Vec::new());
    for line in text.lines() {
        if let Some(heading) = line.strip_prefix("## ") {
            group = heading;
        } else if let Some(comment) = line.strip_prefix("# ") {
            note.push(comment);
        } else if let Some((more, last)) = line.strip_prefix("    ").zip(messages.last_mut()) {
            last.body.extend([if last.body.is_empty() { "" } else { "\n" }, more]);
        } else if let Some((id, body)) = line.split_once(" =").filter(|_| !line.starts_with('#')) {
            messages.push(SourceMessage { id, group, note: note.join(" "), body: body.trim().into() });
            note.clear();
        }
    }
    messages
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Language;

    #[test]
    fn every_language_has_every_message_and_each_is_sound() {
        let ids = |code| source_messages(code).into_iter().map(|it| it.id).filter(|id| !id.starts_with('-'));
        for ((code, _), text) in BUILT_IN.into_iter().zip(SOURCES) {
            assert_eq!(parser::parse(text).err().map(|(_, errors)| errors), None, "{code}");
            assert_eq!(ids(code).collect::<Vec<_>>(), ids(ENGLISH).collect::<Vec<_>>(), "{code}");
            let catalog = Catalog::built_in(code).unwrap();
            for SourceMessage { id, body, .. } in source_messages(code) {
                assert_eq!(Language::built_in(code).fault_in(id, &body), None, "{code} {id}");
                let borrowed = catalog.get(id).unwrap().references().into_iter().find(|it| catalog.get(it).is_none());
                assert_eq!(borrowed, None, "{code} {id}");
            }
        }
    }
}
