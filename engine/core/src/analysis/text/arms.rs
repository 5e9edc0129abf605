//! What the text of a weapon or a relic says beside its own rows: how often it fires, and what its projectiles do.

use super::phraser::{Phraser, noun_of};
use super::wording::wording_of;
use super::{Text, own_text};
use crate::analysis::Site;
use crate::document::{Path, Section};
use crate::language::{Language, Message};

/// The fields of a projectile that change how it flies in a way that a player would want to be told of.
const FLIGHT: [&str; 5] = ["motion", "homing", "pierce", "bounces", "jumps"];

/// The ids of the projectiles that an entry shoots, each once.
fn projectiles(entry: &Site<'_>) -> Vec<String> {
    let mut found = Vec::new();
    entry.walk(&mut |site| {
        let shot = site.json().text("projectile").filter(|_| site.json().kind() == Some("shoot"));
        if let Some(id) = shot.filter(|id| !site.is_left_out() && !found.iter().any(|known| known == id)) {
            found.push(id.to_owned());
        }
        !site.is_left_out()
    });
    found
}

/// The parts of an entry's text: `text`, with those additions around it. A projectile has the rank of what shoots it,
/// so its numbers are those of that rank.
pub(super) fn around(phraser: Phraser<'_>, entry: &Site<'_>, text: Text) -> Vec<Text> {
    if !matches!(entry.path.section(), Some(Section::Weapons | Section::Relics))
        || entry.root.section(Section::Projectiles).is_none()
    {
        return vec![text];
    }
    let language = phraser.language(entry);
    let timer = entry.field("cooldown_seconds").filter(|_| entry.json().flag("own_timer"));
    let timer =
        timer.map(|seconds| language.sentences([Message::of("says-own_timer", phraser.value(&seconds)).into()]));
    let mut parts: Vec<_> = timer.into_iter().chain([text]).collect();
    for id in projectiles(entry) {
        let Some(projectile) = entry.document_root().at(&Path::entry(Section::Projectiles, &id)) else { continue };
        let about = |message: String| Message::new(message).with("name", noun_of(entry, Section::Projectiles, &id));
        // A designer who words a weapon by hand says how its shots fly.
        let traits = FLIGHT.into_iter().filter(|_| wording_of(entry).is_none()).filter_map(|name| {
            let field = projectile.field(name).filter(|field| !field.is_default())?;
            let id = format!("flight-{}", field.json().as_str().unwrap_or(name));
            Language::knows(&id).then(|| about(id).with("it", phraser.value(&field)).into())
        });
        parts.push(language.sentences(traits));
        let does = own_text(phraser, &projectile);
        parts.push(match projectile.field("program") {
            _ if does.spans().is_empty() => does,
            Some(steps) if wording_of(&projectile).is_none() => {
                language.sentences([about("projectile-hits".into()).with("program", phraser.value(&steps)).into()])
            }
            _ => language.text(&about("name-and-text".into()).with("text", does).into()),
        });
    }
    parts
}
