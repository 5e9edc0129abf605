//! What can be wrong with the messages and the texts of a language.

use std::collections::BTreeSet;

use super::GRAMMAR;
use crate::analysis::Site;
use crate::declare::{Piece, Template};
use crate::document::{Json, Path, Section};
use crate::language::{Language, is_known_code};
use crate::problem::Problem;

const CHOICES: [(&str, &[&str]); 2] =
    [("gender", &["masculine", "feminine", "neuter", "common"]), ("onset", &["vowel", "consonant"])];

/// Why a translation does not go with its source: it has a placeholder that the source lacks, or lacks one that the
/// source shows.
pub fn fault_in_text(source: &str, text: &str) -> Option<String> {
    let [source, text] = [source, text].map(Template::parse_plain);
    let [known, used] = [&source, &text].map(|template| template.fields().into_iter().collect::<BTreeSet<_>>());
    let unknown = used.difference(&known).next().map(|name| {
        let meant = known.difference(&used).next().map(|unused| format!(" Did you mean {{{unused}}}?"));
        format!("The source has no placeholder {{{name}}}.{}", meant.unwrap_or_default())
    });
    let is_shown =
        |name: &&&str| source.0.iter().any(|piece| matches!(piece, Piece::Field { name: own, .. } if own == **name));
    unknown.or_else(|| {
        known.difference(&used).find(is_shown).map(|name| format!("The placeholder {{{name}}} is left out."))
    })
}

/// The problems of the language, or of the game's own code of a language, at a site. Any other site has none.
pub fn problems(site: &Site<'_>) -> Vec<Problem> {
    let is_entry = site.path.section() == Some(Section::Languages) && site.path.keys().len() == 2;
    let code = match site.path.field() {
        Some(code) if is_entry => code,
        Some("language")
            if site.path.keys().len() == 1
                && let Some(code) = site.json().as_str() =>
        {
            code
        }
        _ => return Vec::new(),
    };
    let mut problems = Vec::new();
    let mut report = |code, path: &Path, message: String| problems.push(Problem::error(code, path, message));
    if !is_known_code(code) {
        report("bad_language", &site.path, format!("“{code}” is not the code of a language, such as fr or pt_br."));
    }
    for (field, group) in site.json().fields().filter(|(field, _)| matches!(&***field, "messages" | "texts")) {
        let path = site.path.join(field);
        if group.as_object().is_none() && *group != Json::Null {
            report("wrong_type", &path, format!("“{field}” should be a group of fields."));
        }
        for (key, value) in group.fields() {
            let fault = match (&**field, value.as_str()) {
                ("messages", Some(body)) => Language::in_game(site.root, code).fault_in(key, body),
                ("messages", None) => Some("A message should be a text.".into()),
                _ => fault_in_record(value),
            };
            fault.into_iter().for_each(|fault| report("bad_translation", &path.join(key), fault));
        }
    }
    problems
}

/// Why a noun cannot have this plural, gender and onset.
pub fn fault_in_grammar(grammar: &[String; 3]) -> Option<String> {
    let mut given = CHOICES.iter().zip(&grammar[1..]).filter(|(_, given)| !given.is_empty());
    let ((field, all), given) = given.find(|((_, all), given)| !all.contains(&given.as_str()))?;
    Some(format!("The {field} cannot be “{given}”. It is one of: {}.", all.join(", ")))
}

fn fault_in_record(record: &Json) -> Option<String> {
    let Some((source, text)) = record.text("source").zip(record.text("text")) else {
        return Some("A translation needs a “source” and a “text”.".into());
    };
    let is_known = |field: &str| matches!(field, "source" | "text") || GRAMMAR.contains(&field);
    if let Some((field, _)) = record.fields().find(|(field, value)| !is_known(field) || value.as_str().is_none()) {
        return Some(format!(
            "“{field}” does not belong here. A translation has the texts source, text, plural, gender and onset."
        ));
    }
    let grammar = GRAMMAR.map(|field| record.text(field).unwrap_or_default().to_owned());
    fault_in_grammar(&grammar).or_else(|| fault_in_text(source, text).filter(|_| !text.trim().is_empty()))
}
