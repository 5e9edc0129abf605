//! Nodes that say which status, resource, card or other entry is meant, where a step would otherwise name one.

use crate::document::Section;
use crate::nodes::prelude::*;

pub fn register(package: Package) -> Package {
    package.entry::<SameAs>().entry::<EventTopic>().entry::<RandomEntry>().entry::<NamedEntry>().condition::<Alike>()
}

/// The status, card, relic, item or enemy that some thing in play is one of.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The same as…", extend("kind" = "same_as", "category" = "Worked out", "icon" = "copy"))]
#[schemars(extend("sentence" = "the same as {of}", "synonyms" = "that it kind"))]
#[schemars(extend("variants" = ["sought=statuses => status", "sought=projectiles, for=players => status", "for=designers => chip"]))]
#[schemars(extend("typed" = ["{of}", "a copy of {of}"]))]
struct SameAs {
    /// The thing in play, or an offer.
    of: Thing,
}

impl EntryNode for SameAs {
    fn read(&self, cx: &mut Reader<'_>, _: Section) -> Option<EntryId> {
        cx.first(self.of).map(|thing| cx.world[thing].entry)
    }
}

/// The status, resource, card or enemy that the event is about. Type it as `event.topic`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The one in the event", extend("kind" = "event_topic", "category" = "Worked out", "icon" = "zap"))]
#[schemars(extend("needs" = ["event_topic"], "sentence" = "the one in the event"))]
struct EventTopic {}

impl EntryNode for EventTopic {
    fn read(&self, cx: &mut Reader<'_>, section: Section) -> Option<EntryId> {
        let event = cx.event()?;
        let about = [event.topic, event.thing.map(|thing| cx.world[thing].entry)];
        about.into_iter().flatten().find(|entry| cx.game[*entry].path.section() == Some(section))
    }
}

/// One of all those that the game has, at even odds. One that is still locked is left out.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "A random one", extend("kind" = "random_entry", "category" = "Worked out", "icon" = "dices"))]
#[schemars(extend("needs" = ["dice"], "sentence" = "a random[? {tag}] one"))]
struct RandomEntry {
    /// Only those with this tag, type or rarity.
    #[schemars(extend("label" = "With tag"))]
    tag: Option<Ref<section::Tags>>,
}

impl EntryNode for RandomEntry {
    fn read(&self, cx: &mut Reader<'_>, section: Section) -> Option<EntryId> {
        let (game, locked) = (cx.game, &cx.world.journey.locked);
        let fits = |entry: &EntryId| {
            self.tag.is_none_or(|tag| game[*entry].tags.contains(&tag.id())) && game[*entry].is_available(locked)
        };
        let open: Vec<_> = game.section(section).filter(fits).collect();
        cx.spend(game.section(section).count() / SCANNED_PER_STEP);
        open.get(cx.roll(open.len() as u64) as usize).copied()
    }
}

/// What a parameter of this procedure has been filled with.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "A parameter", extend("kind" = "named_entry", "category" = "Worked out", "icon" = "bookmark"))]
#[schemars(extend("sentence" = "{name}"))]
#[schemars(extend("typed" = ["the {name}"]))]
struct NamedEntry {
    /// Its name.
    name: EntryName,
}

impl EntryNode for NamedEntry {
    fn read(&self, cx: &mut Reader<'_>, _: Section) -> Option<EntryId> {
        cx.local(self.name.0)?.entry
    }
}

/// Whether something is the same card, status, relic or enemy as any of some others. Upgrades make no difference.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Is the same kind as…", extend("kind" = "alike", "category" = "Logic", "icon" = "equal"))]
#[schemars(extend("sentence" = "{of} is the same kind as {others}", "synonyms" = "copy duplicate twin same name"))]
struct Alike {
    /// What is asked about.
    of: Thing,
    /// What it is compared with. It does not count itself.
    #[schemars(extend("start" = { "kind": "pile" }))]
    others: Things,
}

impl ConditionNode for Alike {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        let Some(thing) = cx.first(self.of) else { return false };
        cx.things(self.others).iter().any(|other| *other != thing && cx.world.are_alike(cx.game, thing, *other))
    }
}
