//! What play has left on one thing, and its entry does not say: its visible variables, and the rules that it has been
//! granted.

use super::build::Viewer;
use super::{Badge, Text, secrets};
use crate::analysis::text::Live;
use crate::analysis::{Scope, Site, Voice};
use crate::content::Pile;
use crate::declare::fields::EntryId;
use crate::document::{Path, Section};
use crate::effects::{Compiled, Env, Meter, Reader};
use crate::hash::key_of;
use crate::kernel::variables;
use crate::language::{Message, Value};
use crate::world::{Class, EntityId, Grant, Stored, World, mix};

fn is_shown(game: &Compiled, grant: &Grant) -> bool {
    grant.rules.first().is_some_and(|rule| !game[*rule].is_secret)
}

/// A word that changes whenever the marks or the upgrades of a card do, unless only a modifier has changed them.
pub(super) fn stamp(game: &Compiled, world: &World, card: EntityId) -> u64 {
    const KEY: u64 = key_of("mark");
    let holders = [Some(card), world[card].origin];
    let variables = world
        .variables
        .iter()
        .filter(|set| holders.contains(&Some(set.holder)) && !secrets::is_hidden_variable(game, set.variable));
    let grants = world.grants_on(card).filter(|grant| is_shown(game, grant));
    let words = variables.flat_map(|set| [set.variable.0.into(), set.value.fingerprint(game)]);
    let words =
        words.chain(grants.flat_map(|grant| [grant.acquired, grant.uses_left.unwrap_or_default()].map(u64::from)));
    words.fold(world[card].stacks as u64, |stamp, word| mix(stamp.wrapping_add(1), KEY, word))
}

impl Viewer<'_> {
    /// The visible variables that a thing has a value for, or the shared ones of the game.
    pub(super) fn variables(&self, holder: EntityId) -> impl Iterator<Item = Badge> {
        let (game, world) = (self.game, self.world);
        let holders = [Some(holder), world[holder].origin];
        let is_held = move |id: &EntryId| match game.variable(*id).filter(|variable| variable.visible) {
            None => false,
            Some(variable) if variable.shared || holder == EntityId::GAME => {
                variable.shared && holder == EntityId::GAME
            }
            Some(_) => {
                game[world[holder].entry].stats.iter().any(|(stat, _)| stat == id)
                    || world.variables.iter().any(|set| holders.contains(&Some(set.holder)) && set.variable == *id)
            }
        };
        // As with its text, only a card in hand shows what modifiers make of its numbers.
        let is_at_rest = world[holder].class == Class::Card && world[holder].pile != Some(Pile::Hand);
        game.section(Section::Variables).filter(is_held).map(move |id| {
            let mut meter = Meter::new(game.settings.limits.steps_per_action);
            let mut reader = Reader::new(game, world, &mut meter, Env::of(holder, world[holder].owner));
            let value =
                if is_at_rest { world.variable(game, holder, id) } else { variables::read(&mut reader, holder, id) };
            self.badge(id, Some(value), Text::default())
        })
    }

    /// A badge for each set of rules that a thing has been granted.
    pub(super) fn grants(&self, holder: EntityId) -> impl Iterator<Item = Badge> {
        let (game, root) = (self.game, self.site(&Path::default()));
        self.world.grants_on(holder).filter(|grant| is_shown(game, grant)).filter_map(move |grant| {
            let rule = &game[*grant.rules.first()?];
            // On the card that has them, the rules speak of “this card”.
            let rules = self.site(&rule.path.parent());
            let is_granted = rules.scope.is_granted && self.world[holder].class == Class::Fighter;
            // Wherever they have come from, “you” is the player only on what a hero has.
            let voice = match (self.world.is_hero(holder), rules.scope.voice) {
                (true, _) => Voice::Player,
                (false, Voice::Player) if holder != EntityId::GAME => Voice::Bearer,
                (false, voice) => voice,
            };
            let rules = Site { scope: Scope { is_granted, voice, ..rules.scope.clone() }, ..rules };
            let uses = grant.uses_left.map(|left| i64::from(left).into());
            let mut badge = self.badge(
                rule.entry,
                uses,
                secrets::wording(&root, &rules, &secrets::remembered(game, &rules, &grant.capture)),
            );
            if let Some(step) = rules.parent().filter(|step| step.json().kind().is_some()) {
                let own = |field| step.json().text(field).filter(|text| !text.trim().is_empty());
                badge.name = own("name").map_or(badge.name, Into::into);
                badge.look = badge.look.illustrated("", own("icon").unwrap_or_default(), "");
            }
            Some(badge)
        })
    }

    pub(super) fn marks(&self, thing: EntityId) -> Vec<Badge> {
        self.variables(thing).chain(self.grants(thing)).collect()
    }

    /// The rules text of a status, a relic or an item, and after it its marks.
    pub(super) fn marked_text(&self, thing: EntityId, live: &Live) -> Text {
        let language = self.game.language();
        let marks = self.marks(thing).into_iter().map(|mark| {
            let said = mark.amount.filter(|_| mark.text.is_empty()).map_or_else(|| mark.text.into(), Value::from);
            language.sentences([Message::new("name-and-text")
                .with("name", Text::keyword(&mark.name))
                .with("text", said)
                .into()])
        });
        language.paragraph([self.text(self.world[thing].entry, live)].into_iter().chain(marks))
    }
}
