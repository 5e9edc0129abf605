//! A node as a row of the editor: words, with a slot for each value.

use super::Live;
use super::phraser::Phraser;
use super::rules::topic_term;
use super::templates::conjugate;
use crate::analysis::{Hook, Site, entry_name};
use crate::declare::{Piece, Prominence, Shape, Template, TextStyle};
use crate::language::{ENGLISH, Language, Message, Value};

#[allow(clippy::large_enum_variant, reason = "a row is a handful of pieces that live for one frame")]
pub enum RowPiece<'a> {
    Words(String),
    /// A value, and what its chip says.
    Slot(Site<'a>, String),
}

/// The sentence of the procedure that a step calls, and the arguments that fill it.
pub fn procedure_sentence<'a>(site: &Site<'a>) -> Option<(Template, Site<'a>)> {
    let (id, procedure) = site.procedure()?;
    let arguments = site.field("with")?;
    let mut template = match procedure.text("sentence").filter(|sentence| !sentence.trim().is_empty()) {
        Some(sentence) => Template::parse_plain(sentence.trim_end_matches('.')),
        None => Template(vec![Piece::Keyword(entry_name(procedure, id))]),
    };
    let said: Vec<String> = template.fields().into_iter().map(str::to_owned).collect();
    for field in arguments.record()?.fields.iter().filter(|field| !said.iter().any(|name| **name == *field.name)) {
        template.0.extend([Piece::Words(" ".into()), Piece::Field { name: field.name.to_string(), possessive: false }]);
    }
    Some((template, arguments))
}

/// How an event or a value reads in a picker or a chip.
pub fn hook_label(site: &Site<'_>, hook: &Hook, third_person: bool) -> String {
    match (hook.event, hook.value) {
        (Some(event), _) if hook.has.subject => {
            let any = Language::built_in(ENGLISH).words(Message::new("what-any").with("noun", topic_term(site, hook)));
            conjugate(event.phrase, third_person).replace("{what}", &any)
        }
        (Some(event), _) => event.phrase.into(),
        (_, value) => value.map_or("", |value| value.label).into(),
    }
}

/// The row for the node or record at `site`: its sentence, then any other field that is set.
/// Lists of rows and stories are left for the caller to show beneath it.
pub fn row<'a>(site: &Site<'a>) -> Vec<RowPiece<'a>> {
    let mut pieces = Vec::new();
    let Some(record) = site.record() else { return pieces };
    if let Some((template, arguments)) = procedure_sentence(site) {
        fill(&template, &arguments, &mut pieces);
        return pieces;
    }
    fill(&record.sentence, site, &mut pieces);
    let shown = record.sentence.fields();
    let is_beneath = |field: &Site<'_>| field.shape.is_tree() || matches!(field.shape, Shape::Text(TextStyle::Story));
    for field in site.children().into_iter().filter(|field| !field.is_default() && !is_beneath(field)) {
        let Some(declared) = field.field.clone().filter(|declared| declared.prominence != Prominence::Managed) else {
            continue;
        };
        if !shown.contains(&&*declared.name) {
            match field.shape {
                Shape::Flag => {}
                Shape::NewName => pieces.push(RowPiece::Words("as".into())),
                _ => pieces.push(RowPiece::Words(declared.label.to_lowercase())),
            }
            pieces.push(slot(site, field));
        }
    }
    pieces
}

fn slot<'a>(owner: &Site<'a>, field: Site<'a>) -> RowPiece<'a> {
    let hook = if let Shape::Hook(_) = field.shape { owner.scope_hook() } else { None };
    let label = match hook {
        Some(hook) => hook_label(owner, &hook, is_singular(owner, "who")),
        None => super::phrase(&field),
    };
    RowPiece::Slot(field, label)
}

fn is_singular(site: &Site<'_>, field: &str) -> bool {
    site.field(field).is_some_and(|field| {
        let value = Phraser::for_designers(&Live::default()).value(&field);
        match &field.shape {
            Shape::Choice(_) => super::phrase(&field) != "you",
            _ => value.has_key("one") || value.has_key("yes") || value.as_number() == Some(1.into()),
        }
    })
}

fn fill<'a>(template: &Template, site: &Site<'a>, pieces: &mut Vec<RowPiece<'a>>) {
    let say = |pieces: &mut Vec<_>, text: &str| match pieces.last_mut() {
        Some(RowPiece::Words(words)) => words.push_str(text),
        _ => pieces.push(RowPiece::Words(text.into())),
    };
    for piece in &template.0 {
        match piece {
            Piece::Words(words) | Piece::Keyword(words) => say(pieces, words),
            Piece::Form { field, forms } => {
                say(pieces, Language::built_in(ENGLISH).form_for(is_singular(site, field).then(|| 1.into()), forms))
            }
            Piece::Field { name, possessive } => {
                let is_about_no_one = name == "who" && site.scope_hook().is_some_and(|hook| !hook.has.subject);
                if let Some(field) = site.field(name).filter(|field| !is_about_no_one && !field.shape.is_tree()) {
                    pieces.push(match slot(site, field) {
                        RowPiece::Slot(field, label) if *possessive => {
                            let owner = Value::from(&label).keyed_if(label == "you", "you");
                            RowPiece::Slot(field, Language::built_in(ENGLISH).words(Message::of("possessive", owner)))
                        }
                        piece => piece,
                    });
                }
            }
            Piece::Optional { inner, rare } => {
                if !rare || inner.fields().iter().any(|name| site.field(name).is_some_and(|field| !field.is_default()))
                {
                    fill(inner, site, pieces);
                }
            }
            Piece::Quantity(inner) => fill(inner, site, pieces),
        }
    }
}
