//! What a typed text means for the value that is open.

use roguewright_engine::Number;
use roguewright_engine::internal::analysis::{Site, formula, is_identifier, text};
use roguewright_engine::internal::declare::{ArtKind, Family, Shape, TextStyle};
use roguewright_engine::internal::document::{Json, Patch};

use super::Subject;
use crate::project::{Change, Project};

#[derive(Default)]
pub struct Typed {
    /// What the text does to the document as it was when the box opened.
    pub changes: Vec<Change>,
    /// The text is a whole value, and not just a search.
    pub is_valid: bool,
    pub fault: Option<String>,
}

pub fn starting_text(subject: &Subject, site: &Site<'_>) -> String {
    match (subject, &site.shape) {
        (Subject::Value(_), Shape::Node(slot)) if !slot.family.is_row() => formula::print(site),
        (Subject::Value(_), Shape::Text(TextStyle::Icon | TextStyle::Color | TextStyle::Art(_))) => String::new(),
        (Subject::Value(_), Shape::Whole { .. } | Shape::Decimal | Shape::Text(_) | Shape::NewName) => {
            match site.json() {
                Json::Null => String::new(),
                value => value.as_str().map_or_else(|| value.to_string(), str::to_owned),
            }
        }
        (Subject::Key(path), Shape::Map { keys: None, .. }) => path.field().unwrap_or_default().into(),
        _ => String::new(),
    }
}

pub fn hint(subject: &Subject, site: &Site<'_>) -> String {
    match (subject, &site.shape) {
        (_, Shape::Node(slot)) if slot.family.is_row() => format!("Type to find {}", slot.family.noun()),
        (Subject::Value(_), Shape::Node(slot)) => slot.family.noun().into(),
        (Subject::Value(_), Shape::Choice(_) | Shape::Reference(_)) if *site.json() != Json::Null => text::phrase(site),
        (_, Shape::Whole { .. } | Shape::Decimal) => "a number".into(),
        (_, Shape::NewName | Shape::Map { keys: None, .. } | Shape::Text(TextStyle::Identifier)) => "a name".into(),
        (_, Shape::Text(TextStyle::Art(kind))) => format!("a {}", kind.noun()),
        (_, Shape::Text(TextStyle::Color)) => "a colour, or #rrggbb".into(),
        (_, Shape::Text(TextStyle::Line | TextStyle::Wording | TextStyle::Caption)) => site.label().into(),
        _ => "Search".into(),
    }
}

/// The changes that give the subject a value, or take it away.
pub fn assign(subject: &Subject, site: &Site<'_>, value: Option<Json>) -> Vec<Change> {
    let id = value.as_ref().and_then(Json::as_str);
    match (subject, id) {
        (Subject::Value(path), _) | (Subject::Key(path), None) => vec![Change::Set(path.clone(), value)],
        (Subject::NewItem(path), _) => value.map(|value| Change::Insert(path.clone(), value)).into_iter().collect(),
        (Subject::Key(path), Some(id)) if path.field() == Some(id) => Vec::new(),
        (Subject::Key(path), Some(id)) => {
            let is_name = matches!(site.shape, Shape::Map { keys: None, .. });
            let uses = is_name.then(|| Change::RenameUses {
                entry: path.first(2),
                from: path.field().unwrap_or_default().into(),
                to: id.into(),
            });
            uses.into_iter().chain([Change::Patch(Patch::Rename { path: path.clone(), to: id.into() })]).collect()
        }
        (Subject::NewKey(map), Some(id)) => {
            let item = site.child(&id.into());
            // Adding a card that is in the deck already adds one more of it.
            let more =
                item.as_ref().and_then(|item| item.json().as_number()).map(|count| Json::from(count + Number::ONE));
            vec![Change::Set(map.join(id), more.or_else(|| item?.starting_value()))]
        }
        (Subject::NewKey(_), None) => Vec::new(),
    }
}

/// `original` is what the box said when it opened.
pub fn read(subject: &Subject, site: &Site<'_>, original: &str, typed: &str, project: &Project) -> Typed {
    let Subject::Value(path) = subject else { return Typed::default() };
    let trimmed = typed.trim();
    let is_required = site.field.as_ref().is_none_or(|field| field.is_required());
    let set = |value| vec![Change::Set(path.clone(), value)];
    let valid = |value| Typed { changes: set(value), is_valid: true, fault: None };
    // What cannot be read is kept as it was typed, and shows as a problem.
    let kept = |fault| Typed { changes: set(Some(trimmed.into())), is_valid: false, fault: Some(fault) };
    match &site.shape {
        Shape::Text(TextStyle::Color) if trimmed.len() == 7 && egui::Color32::from_hex(trimmed).is_ok() => {
            valid(Some(trimmed.into()))
        }
        Shape::Node(slot) if slot.family.is_row() => Typed::default(),
        Shape::Text(TextStyle::Line | TextStyle::Wording | TextStyle::Caption) => valid(Some(typed.into())),
        Shape::Node(_) | Shape::Whole { .. } | Shape::Decimal | Shape::NewName
            if trimmed.is_empty() && !is_required =>
        {
            valid(None)
        }
        _ if trimmed.is_empty() => Typed::default(),
        Shape::Text(TextStyle::Art(kind)) => match &files_called(trimmed, *kind, project)[..] {
            [path] => valid(Some((**path).into())),
            [] => {
                Typed { fault: Some(format!("The game has no {} “{trimmed}”.", kind.noun())), ..Typed::default() }
            }
            _ => Typed::default(),
        },
        Shape::Whole { .. } | Shape::Decimal => match trimmed.parse::<Number>() {
            Ok(number) => valid(Some(number.into())),
            Err(cause) => kept(format!("“{trimmed}” {cause}.")),
        },
        Shape::NewName | Shape::Text(TextStyle::Identifier) if is_identifier(trimmed) => {
            let uses = Change::RenameUses { entry: path.first(2), from: original.into(), to: trimmed.into() };
            Typed { changes: [vec![uses], set(Some(trimmed.into()))].concat(), ..valid(None) }
        }
        Shape::NewName | Shape::Text(TextStyle::Identifier) => Typed {
            fault: Some("A name starts with a letter, and holds only letters, digits and underscores.".into()),
            ..Typed::default()
        },
        Shape::Reference(_) if is_formula(trimmed) => {
            match site.as_node_slot().map(|slot| formula::parse(trimmed, &slot)) {
                Some(Ok(value)) => valid(Some(value)),
                unread => Typed { fault: unread.and_then(Result::err), ..Typed::default() },
            }
        }
        Shape::Node(slot) => match formula::parse(trimmed, site) {
            Ok(value) => valid(Some(value)),
            Err(fault) if slot.family == Family::Number || is_formula(trimmed) => kept(fault),
            Err(fault) => Typed { fault: Some(fault), ..Typed::default() },
        },
        _ => Typed::default(),
    }
}

/// The game's files that go by this name, with or without their folder and their extension, in either case.
/// A file's exact path is the name of that file alone.
pub fn files_called(name: &str, kind: ArtKind, project: &Project) -> Vec<String> {
    let exists = |path: &str| ArtKind::of_path(path) == Some(kind) && project.art.read(path).is_ok();
    let lower = name.replace('\\', "/").to_lowercase();
    let is_called = |path: &str| {
        let path = path.to_lowercase();
        let stem = path.rsplit_once('.').map_or(&*path, |(stem, _)| stem);
        [&*path, stem]
            .iter()
            .any(|whole| whole.strip_suffix(&lower).is_some_and(|it| it.is_empty() || it.ends_with('/')))
    };
    let at_hand = project.art.at_hand(project.document(), &project.packages);
    let called: Vec<String> =
        at_hand.iter().filter(|path| is_called(path) && exists(path)).map(|path| path.to_string()).collect();
    // A file in the game's folder that nothing names yet is not at hand.
    if called.iter().any(|path| path == name) || called.is_empty() && exists(name) { vec![name.into()] } else { called }
}

/// Whether a text is more than words to search for.
pub fn is_formula(typed: &str) -> bool {
    typed.trim_start().starts_with(|letter: char| letter.is_ascii_digit())
        || typed.contains(|letter: char| !(letter.is_alphanumeric() || " _'’".contains(letter)))
}
