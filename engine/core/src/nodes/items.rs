//! Gaining, losing and counting consumables.

use super::prelude::*;
use crate::content::{Aim, Occasion};
use crate::game::Compiled;
use crate::world::Class;

pub fn register(package: Package) -> Package {
    package
        .event(&GAINED)
        .event(&USED)
        .value(&SLOTS)
        .step::<GainItem>()
        .step::<LoseItems>()
        .things::<ItemsOf>()
        .condition::<Holds>()
}

pub static GAINED: EventKind =
    EventKind::new("item_gained", "gain {what}", "A hero gets an item, if they have a free slot.")
        .with_item()
        .known_beforehand(Beforehand::Entry)
        .logs("{subject} {subject|gains|gain} {what}")
        .lands(|cx, event| {
            let Some((hero, item)) = event.subject.zip(event.topic).filter(|_| cx.has_room()) else {
                return Landing::Nothing;
            };
            if !has_room_for(&mut cx.read(), hero, item) {
                cx.note(|| Traced::Cancelled(*event));
                return Landing::Nothing;
            }
            let thing = *event.thing.insert(cx.world.equip(cx.game, hero, item, Class::Item));
            if let Some(declared) = cx.game.item(item).filter(|item| item.usable == Occasion::AtOnce) {
                cx.world.remove(thing);
                let target = if declared.target == Aim::Enemy {
                    super::play::likeliest_target(cx.world, hero)
                } else {
                    Some(hero)
                };
                cx.call(declared.program, Env { target, ..Env::of(thing, Some(hero)) }, Vec::new());
            }
            Landing::Happened
        });

pub static USED: EventKind =
    EventKind::new("item_used", "use {what}", "A hero uses an item up. Its steps are about to run.")
        .with_item()
        .with_source("its target")
        .only_to(Kinds::HERO)
        .only_triggers()
        .heads("{subject} {subject|uses|use} {what}[ on {source}]");

static SLOTS: ValueKind =
    ValueKind::new("item_slots", "item slots", "the number of items {who} can hold", "How many items a hero can hold.")
        .without_uses();

pub fn slots(cx: &mut Reader<'_>, hero: EntityId) -> i64 {
    cx.modified(i64::from(cx.game.settings.run.item_slots).into(), &[&SLOTS], &Event::new(&GAINED, hero)).floor()
}

pub fn takes_slot(game: &Compiled, entry: EntryId) -> bool {
    game.item(entry).is_some_and(|item| !matches!(item.usable, Occasion::AtOnce | Occasion::Key))
}

/// Only items that take a slot can lack room.
pub fn has_room_for(cx: &mut Reader<'_>, hero: EntityId, entry: EntryId) -> bool {
    let held = cx.world.belongings(hero, Class::Item).filter(|item| takes_slot(cx.game, cx.world[*item].entry));
    !takes_slot(cx.game, entry) || (held.count() as i64) < slots(cx, hero)
}

/// Gives a hero an item. With no free slot it is lost; “Offer an item” lets the player make room.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Gain an item", extend("kind" = "gain_item", "category" = "Items", "icon" = "flask-conical", "synonyms" = "potion flask consumable"))]
#[schemars(extend("sentence" = "{target} {target|gains|gain} {item}", "text" = ["target=me => Gain {item}"]))]
struct GainItem {
    /// Which item.
    item: Ref<section::Items>,
    /// Who gets it.
    #[schemars(extend("default" = { "kind": "me" }))]
    target: Actors,
}

impl Step for GainItem {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        !cx.things(self.target).iter().any(|hero| has_room_for(cx, *hero, self.item.id()))
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        cx.things(self.target).iter().for_each(|&hero| cx.raise(Event::new(&GAINED, hero).with_topic(self.item.id())));
        Flow::Done
    }
}

/// Takes items away without running their steps.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Lose an item", extend("kind" = "lose_items", "category" = "Items", "icon" = "flask-conical-off"))]
#[schemars(extend("sentence" = "Lose {items}", "synonyms" = "potion flask consume destroy", "takes_items" = true))]
struct LoseItems {
    /// Which items.
    items: Consumables,
}

impl Step for LoseItems {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        for &item in cx.things(self.items).iter() {
            if cx.world[item].class == Class::Item {
                cx.world.remove(item);
            }
        }
        Flow::Done
    }
}

/// The items that someone holds, oldest first.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Someone's items", extend("kind" = "items", "category" = "Items", "icon" = "flask-conical", "gives" = "consumables"))]
#[schemars(extend("sentence" = "{of's} items", "each" = "{n|item|items} {of} {of|holds|hold}", "synonyms" = "potions flasks"))]
struct ItemsOf {
    /// Who holds them.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Actor,
}

impl ThingsNode for ItemsOf {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        out.extend(cx.first(self.of).into_iter().flat_map(|hero| cx.world.belongings(hero, Class::Item)));
    }
}

/// Whether someone holds a certain item, such as a key.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Holds an item", extend("kind" = "holds", "category" = "Items", "icon" = "key-round", "sentence" = "{of} {of|holds|hold} {item}", "synonyms" = "has key"))]
struct Holds {
    /// Which item.
    item: Ref<section::Items>,
    /// Who is asked about.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Actor,
}

impl ConditionNode for Holds {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.first(self.of).is_some_and(|hero| {
            cx.world.belongings(hero, Class::Item).any(|item| cx.world[item].entry == self.item.id())
        })
    }
}
