//! What the text of a weapon or a relic says beside its own rows: how often it fires, and what its projectiles do.

use super::phraser::{Phraser, noun_of};
use super::{Text, own_text};
use crate::analysis::Site;
use crate::document::{Path, Section};
use crate::language::Message;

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

/// `text` with those additions. A projectile has the rank of what shoots it, so its numbers are those of that rank.
pub(super) fn around(phraser: Phraser<'_>, entry: &Site<'_>, text: Text) -> Text {
    if !matches!(entry.path.section(), Some(Section::Weapons | Section::Relics))
        || entry.root.section(Section::Projectiles).is_none()
    {
        return text;
    }
    let language = phraser.language(entry);
    let timer = entry.field("cooldown_seconds").filter(|_| entry.json().flag("own_timer"));
    let timer =
        timer.map(|seconds| language.sentences([Message::of("says-own_timer", phraser.value(&seconds)).into()]));
    let effects = projectiles(entry).into_iter().filter_map(|id| {
        let does = own_text(phraser, &entry.document_root().at(&Path::entry(Section::Projectiles, &id))?);
        let name = noun_of(entry, Section::Projectiles, &id);
        (!does.spans().is_empty())
            .then(|| language.text(&Message::new("name-and-text").with("name", name).with("text", does).into()))
    });
    language.paragraph(timer.into_iter().chain([text]).chain(effects))
}
