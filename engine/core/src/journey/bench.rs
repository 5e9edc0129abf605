//! Joining parts into a card at a workbench.

use crate::choices::Obstacle;
use crate::content::{Pile, Recipe};
use crate::declare::fields::EntryId;
use crate::effects::{Compiled, Event, Exec};
use crate::kernel::parts::CRAFTED;
use crate::world::{Entity, EntityId, Scene, World};

/// What the parts on a bench would make.
#[derive(Clone, Copy)]
pub enum Product {
    /// A card of its own.
    Recipe(EntryId),
    /// A card that holds the parts.
    Fusion(EntryId),
}

/// What the parts on the scene's bench would make. A recipe comes before a fusion.
pub fn product(game: &Compiled, world: &World, scene: &Scene) -> Option<Product> {
    let (bench, parts) = (game.workbench(scene.entry)?, &scene.bench);
    let matches = |recipe: &&Recipe| {
        let wanted = recipe.parts.0.iter().map(|(part, copies)| (part.id(), copies.0 as usize));
        wanted.clone().map(|(_, copies)| copies).sum::<usize>() == parts.len()
            && wanted
                .clone()
                .all(|(entry, copies)| parts.iter().filter(|part| world[**part].entry == entry).count() == copies)
    };
    let recipe = bench.recipes.iter().find(matches).filter(|_| !parts.is_empty());
    let fusion = bench.makes.filter(|_| parts.len() >= bench.fewest_parts as usize);
    recipe.map(|recipe| Product::Recipe(recipe.makes.id())).or(fusion.map(|card| Product::Fusion(card.id())))
}

/// The parts of one hero that are best laid on the bench: the largest recipe that someone has all of, or else the
/// fewest that join.
pub fn best_parts(game: &Compiled, world: &World, scene: &Scene) -> Option<Vec<EntityId>> {
    let bench = game.workbench(scene.entry)?;
    let satchels = || world.heroes().filter(|hero| !hero.fallen).map(|hero| world.pile(hero.entity, Pile::Satchel));
    let gather = |recipe: &Recipe, satchel: &[EntityId]| {
        let mut parts = Vec::new();
        for (kind, copies) in &recipe.parts.0 {
            let held: Vec<_> = satchel.iter().copied().filter(|part| world[*part].entry == kind.id()).collect();
            parts.extend_from_slice(held.get(..copies.0 as usize)?);
        }
        Some(parts).filter(|parts| (1..=bench.most_parts as usize).contains(&parts.len()))
    };
    let recipes = bench.recipes.iter().flat_map(|recipe| satchels().filter_map(|satchel| gather(recipe, satchel)));
    let fusion = || satchels().find_map(|satchel| satchel.get(..bench.fewest_parts as usize)).map(<[_]>::to_vec);
    recipes.max_by_key(Vec::len).or_else(|| bench.makes.and_then(|_| fusion()))
}

/// Why a card cannot be laid on the bench.
pub fn obstacle(game: &Compiled, world: &World, scene: &Scene, part: EntityId) -> Option<Obstacle> {
    let most = game.workbench(scene.entry).map_or(0, |bench| bench.most_parts as usize);
    match scene.bench.first() {
        _ if world[part].pile != Some(Pile::Satchel) || scene.bench.contains(&part) => Some(Obstacle::Gone),
        _ if world.is_fallen(part) => Some(Obstacle::Fallen),
        Some(first) if world[*first].owner != world[part].owner => Some(Obstacle::AnothersPart),
        _ => (scene.bench.len() >= most).then_some(Obstacle::BenchFull),
    }
}

/// Uses up the parts on the bench, and gives their owner the card that they make.
pub fn craft(cx: &mut Exec<'_>) {
    let Some(product) = cx.world.scene().and_then(|scene| product(cx.game, cx.world, scene)) else { return };
    let parts = cx.world.scene_mut().map(|scene| std::mem::take(&mut scene.bench)).unwrap_or_default();
    let owner = parts.first().and_then(|part| cx.world[*part].owner);
    let entries: Vec<_> = parts.iter().map(|part| cx.world[*part].entry).collect();
    for part in parts {
        cx.world.remove(part);
    }
    let (Product::Recipe(entry) | Product::Fusion(entry)) = product;
    let card = cx.world.spawn(cx.game, Entity { entry, owner, ..Entity::default() });
    cx.world.put(card, cx.game.home_of(entry));
    if let Product::Fusion(_) = product {
        cx.world.add_parts(cx.game, card, &entries);
    }
    cx.raise(Event::new(&CRAFTED, owner).with_thing(card).with_topic(entry).with_amount(entries.len() as i64));
}
