//! What the player may see, as bare numbers: far quicker to make than a view, for bots.

use super::Run;
use crate::content::{Pile, ResourceRole};
use crate::world::{Actor, Class, Phase, SceneKind, Side};

/// Like a view, it gives away neither the order of a draw pile nor a future roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Glance {
    /// A fight is under way, and not decided.
    pub is_fighting: bool,
    pub is_asking: bool,
    pub is_at_workbench: bool,
    pub turn: u32,
    pub floor: u32,
    pub heroes: SideGlance,
    pub allies: SideGlance,
    pub enemies: SideGlance,
    /// The granted rules and delayed steps of the heroes' side.
    pub pending: i64,
    pub hand: i64,
    /// The heroes' resources that are for spending: those that last the fight, and those that last the run.
    pub fuel: i64,
    pub wealth: i64,
    pub relics: i64,
    pub items: i64,
    pub parts: i64,
    /// The cards in the heroes' decks. An upgraded one is counted as what it was, too.
    pub starting_cards: i64,
    pub found_cards: i64,
    pub unplayable_cards: i64,
    pub upgraded_cards: i64,
    /// How far down the game's list of rarities the found cards are, added up.
    pub rarity: i64,
    /// How many things can be taken from the reward on show.
    pub prizes: i64,
}

/// Sums over the fighters who are standing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SideGlance {
    pub standing: i64,
    pub health: i64,
    pub max_health: i64,
    /// Of the statuses that the heroes' side gave, and of those that the other did.
    pub stacks_from_heroes: i64,
    pub stacks_from_enemies: i64,
}

/// Sums stay far from overflowing, whatever a game's numbers.
fn capped(amount: i64) -> i64 {
    amount.clamp(-1_000_000, 1_000_000)
}

#[doc(hidden)]
impl Run {
    pub fn glance(&self) -> Glance {
        let (game, world) = (&*self.game.0, &self.state.world);
        let scene = world.open_scene();
        let offers = scene.iter().filter(|scene| scene.kind == SceneKind::Reward).flat_map(|scene| &scene.offers);
        let mut groups: Vec<_> = offers.filter(|offer| !offer.is_gone).map(|offer| offer.group).collect();
        groups.dedup();
        let givers =
            world.grants.iter().map(|grant| grant.capture.me).chain(world.delays.iter().map(|delay| delay.capture.me));
        let mut glance = Glance {
            is_fighting: world.progress.phase.is_fighting() && world.progress.phase != Phase::Victory,
            is_asking: self.state.is_paused(),
            is_at_workbench: scene.is_some_and(|scene| scene.kind == SceneKind::Workbench),
            turn: world.progress.hero_turns,
            floor: world.journey.floor,
            pending: givers.filter(|giver| world.side(*giver) == Side::Heroes).count() as i64,
            prizes: groups.len() as i64,
            ..Glance::default()
        };
        for actor in world.standing() {
            let side = match actor.side {
                _ if world.is_hero(actor.entity) => &mut glance.heroes,
                Side::Heroes => &mut glance.allies,
                Side::Enemies => &mut glance.enemies,
            };
            let health = game.health.map(|health| world.pool(game, actor.entity, health)).unwrap_or_default();
            side.standing += 1;
            side.health += capped(health.now);
            side.max_health += capped(health.max);
            for status in actor.statuses.iter().map(|status| world[*status]) {
                let is_ours = world.side(status.source) == Side::Heroes;
                *(if is_ours { &mut side.stacks_from_heroes } else { &mut side.stacks_from_enemies }) +=
                    capped(status.stacks).abs();
            }
        }
        world.heroes().for_each(|hero| self.count_belongings(hero, &mut glance));
        glance
    }

    fn count_belongings(&self, hero: &Actor, glance: &mut Glance) {
        let (game, world, id) = (&*self.game.0, &self.state.world, hero.entity);
        for (pool, declared) in
            hero.pools.iter().zip(&game.resources).filter(|(_, declared)| declared.role == ResourceRole::Plain)
        {
            *(if declared.lasting { &mut glance.wealth } else { &mut glance.fuel }) += capped(pool.now);
        }
        glance.hand += world.pile(id, Pile::Hand).len() as i64;
        glance.relics += hero.relics.len() as i64;
        glance.items += world.belongings(id, Class::Item).count() as i64;
        glance.parts += world.pile(id, Pile::Satchel).len() as i64;
        let starting = game.hero(world[id].entry).map_or(&[][..], |hero| &hero.deck.0);
        for entry in world.pile(id, Pile::Deck).iter().map(|card| &game[world[*card].entry]) {
            let is_starting =
                || starting.iter().any(|(card, _)| entry.path.keys().starts_with(game[card.id()].path.keys()));
            glance.upgraded_cards += i64::from(entry.path.keys().len() > 2);
            if entry.usable.as_ref().is_none_or(|usable| usable.unplayable) {
                glance.unplayable_cards += 1;
            } else if is_starting() {
                glance.starting_cards += 1;
            } else {
                glance.found_cards += 1;
                let rarity = entry.ware.and_then(|ware| ware.rarity);
                glance.rarity += game
                    .rarities
                    .iter()
                    .position(|listed| Some(*listed) == rarity.map(|tag| tag.id()))
                    .unwrap_or_default() as i64;
            }
        }
    }
}
