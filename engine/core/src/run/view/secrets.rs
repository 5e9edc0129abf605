//! What a player is not told: the values of hidden variables, and what is waiting to happen behind the scenes.
//!
//! What a hidden variable *does* is seen like anything else: a hit costs its damage, and a price is on its tag. Its
//! value, its changes, and any number that is only foretold from it are kept back. The designer's tools read the
//! world itself, and a story of more than [`Detail::Story`](crate::effects::Detail), and so see everything.

use crate::analysis::{Site, named_at, text};
use crate::declare::fields::EntryId;
use crate::document::{Path, Section};
use crate::effects::Compiled;
use crate::world::Capture;

pub fn is_hidden_variable(game: &Compiled, entry: EntryId) -> bool {
    game.variable(entry).is_some_and(|variable| !variable.visible)
}

pub fn has_hidden_variables(game: &Compiled) -> bool {
    game.section(Section::Variables).any(|variable| is_hidden_variable(game, variable))
}

/// The hidden variable that this very node reads.
pub fn hidden_variable_at(game: &Compiled, node: &Site<'_>) -> Option<EntryId> {
    let id = node.json().text("variable").filter(|_| node.json().kind() == Some("variable"))?;
    game.find(Section::Variables, id).filter(|variable| is_hidden_variable(game, *variable))
}

/// Whether a number may be worked out from a hidden variable, directly or by way of a name or an event.
pub fn may_come_from_hidden(game: &Compiled, number: &Site<'_>) -> bool {
    has_hidden_variables(game)
        && has_node(number, |node| hidden_variable_at(game, node).is_some() || is_passed_in(node))
}

/// Whether a number in here has been worked out elsewhere, and so may hold a hidden variable or a roll not yet seen.
pub fn has_number_passed_in(site: &Site<'_>) -> bool {
    has_node(site, is_passed_in)
}

fn is_passed_in(node: &Site<'_>) -> bool {
    matches!(node.json().kind(), Some("named" | "event_amount")) && text::fixed_number(node).is_none()
}

fn has_node(site: &Site<'_>, is_sought: impl Fn(&Site<'_>) -> bool) -> bool {
    let mut has = false;
    site.walk(&mut |node| {
        has = has || is_sought(node);
        !has
    });
    has
}

/// Whether generated text for this place would have the name of a hidden variable in it.
pub fn names_hidden_variable(site: &Site<'_>) -> bool {
    let is_hidden = |id: &str| site.entry(Section::Variables, id).is_some_and(|variable| !variable.flag("visible"));
    has_node(site, |node| named_at(node).iter().any(|(section, id, _)| *section == Section::Variables && is_hidden(id)))
}

/// Whether this is an entry, a move or an option that has custom wording.
pub fn is_worded(site: &Site<'_>) -> bool {
    site.json().kind().is_none() && site.json().text("text").is_some_and(|words| !words.trim().is_empty())
}

/// Whether these steps must not be put into words: they are kept secret, or they name a hidden variable that custom
/// wording keeps back.
pub fn is_left_unsaid(root: &Site<'_>, steps: &Site<'_>) -> bool {
    is_kept_secret(root, &steps.path)
        || enclosing(root, &steps.path).any(|site| is_worded(&site)) && names_hidden_variable(steps)
}

/// The place itself, and each that holds it, from the inside out.
pub fn enclosing<'a>(root: &Site<'a>, path: &Path) -> impl Iterator<Item = Site<'a>> {
    let paths = std::iter::successors(Some(path.clone()), |path| (!path.keys().is_empty()).then(|| path.parent()));
    paths.filter_map(|path| root.at(&path))
}

/// Whether this is part of a move or an option that is kept secret.
pub fn is_kept_secret(root: &Site<'_>, path: &Path) -> bool {
    enclosing(root, path).any(|site| site.json().flag("secret"))
}

/// Whether a step is part of something whose text players can read.
pub fn is_printed(step: &Path) -> bool {
    use Section::{Places, Projectiles, Rewards, Rooms, Tiles, Tutorials};
    let is_in_unprinted_section =
        matches!(step.section(), Some(Rooms | Tiles | Projectiles | Tutorials | Rewards | Places));
    // The game's own rules have no text either.
    !is_in_unprinted_section && step.field_at(0).is_some_and(|field| field != "rules")
}

/// The text of a badge for some granted rules or delayed steps. Where the designer has worded the entry, the move or
/// the option that they are part of, it is those words, since they may leave things unsaid.
pub fn wording(root: &Site<'_>, rows: &Site<'_>, live: &text::Live) -> text::Text {
    match enclosing(root, &rows.path).find(is_worded) {
        Some(worded) => text::option_text(&worded, &text::Live::default()),
        None => text::sentences(rows, live),
    }
}

/// The numbers that granted rules or delayed steps remember, unless a hidden variable may have gone into them.
pub fn remembered(game: &Compiled, rows: &Site<'_>, capture: &Capture) -> text::Live {
    let entry = rows.document_root().at(&rows.path.first(2));
    let is_secret = has_hidden_variables(game) && entry.is_none_or(|entry| names_hidden_variable(&entry));
    text::Live {
        locals: capture.locals.iter().map(|local| (!is_secret).then_some(local.number)).collect(),
        ..text::Live::default()
    }
}
