//! Gaining, losing and counting consumables.

use crate::kernel::items::{GAINED, SLOTS, USED, has_room_for};
use crate::nodes::prelude::*;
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

/// Gives a hero an item. With no free slot it is lost; “Offer an item” lets the player make room.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Gain an item", extend("kind" = "gain_item", "category" = "Items", "icon" = "flask-conical"))]
#[schemars(extend("synonyms" = "potion flask consumable"))]
#[schemars(extend("sentence" = "{target} {target|gains|gain} {item}"))]
#[schemars(extend("variants" = ["target=me => self"]))]
struct GainItem {
    /// Which item.
    item: Which<section::Items>,
    /// Who gets it.
    #[schemars(extend("default" = { "kind": "me" }))]
    target: Actors,
}

impl Step for GainItem {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        cx.which(self.item).is_none_or(|item| !cx.things(self.target).iter().any(|hero| has_room_for(cx, *hero, item)))
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let Some(item) = cx.which(self.item) else { return Flow::Done };
        for &hero in cx.things(self.target).iter() {
            cx.raise(Event::new(&GAINED, hero).with_topic(item));
        }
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
#[schemars(title = "Someone's items", extend("kind" = "items", "category" = "Items", "icon" = "flask-conical"))]
#[schemars(extend("gives" = "consumables"))]
#[schemars(extend("sentence" = "{of's} items"))]
#[schemars(extend("synonyms" = "potions flasks"))]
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
#[schemars(title = "Holds an item", extend("kind" = "holds", "category" = "Items", "icon" = "key-round"))]
#[schemars(extend("sentence" = "{of} {of|holds|hold} {item}", "synonyms" = "has key"))]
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
