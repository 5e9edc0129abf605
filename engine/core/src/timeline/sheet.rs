//! The whole state of a run as a designer may see and change it, hidden cards and variables included.

use super::Timeline;
use crate::content::{Pile, PileName};
use crate::declare::fields::EntryId;
use crate::document::{Path, Section};
use crate::effects::Compiled;
use crate::number::Number;
use crate::run::Run;
use crate::time::TICKS_PER_SECOND;
use crate::world::{Delay, EntityId, Fighter, Moment, World};

/// In a crowd, only those nearest to the hero are listed.
const MOST_FIGHTERS: usize = 12;
const MOST_DELAYS: usize = 12;

/// A fighter, or the game itself with its shared variables.
#[derive(Clone, Debug)]
pub struct Holder {
    pub thing: Holding,
    pub is_fighter: bool,
    /// Resources, then statuses, then variables.
    pub figures: Vec<Figure>,
    /// Relics, items, weapons and mutations.
    pub belongings: Vec<Holding>,
    /// A hero's piles. The draw pile is listed from its top.
    pub piles: Vec<(Pile, Vec<Holding>)>,
    /// The game's own piles in which they hold cards, each by its name.
    pub own_piles: Vec<(String, Vec<Holding>)>,
}

/// One entity: a fighter, a card or a belonging.
#[derive(Clone, Debug)]
pub struct Holding {
    pub id: EntityId,
    pub entry: Path,
    pub name: String,
}

/// A number that can be set by hand: a resource, the stacks of a status, or a variable.
#[derive(Clone, Debug)]
pub struct Figure {
    /// The fighter, or one of their belongings.
    pub of: EntityId,
    pub what: EntryId,
    pub entry: Path,
    pub name: String,
    pub value: Number,
}

struct Lister<'a> {
    game: &'a Compiled,
    world: &'a World,
}

impl Lister<'_> {
    fn holding(&self, id: EntityId) -> Holding {
        let entry = &self.game[self.world[id].entry];
        Holding { id, entry: entry.path.clone(), name: entry.name.clone() }
    }

    fn figure(&self, of: EntityId, what: EntryId, value: Number) -> Figure {
        Figure { of, what, entry: self.game[what].path.clone(), name: self.game[what].name.clone(), value }
    }

    /// An entity's variables: those that have been set, and the stats of its entry.
    fn variables(&self, of: EntityId) -> Vec<Figure> {
        let (game, world) = (self.game, self.world);
        let is_listed = |variable: &EntryId| {
            let is_shared = game.variable(*variable).is_some_and(|variable| variable.shared);
            world.variables.iter().any(|set| (set.holder, set.variable) == (of, *variable))
                || game[world[of].entry].stats.iter().any(|(stat, _)| stat == variable)
                || is_shared && of == EntityId::GAME
        };
        let listed = game.section(Section::Variables).filter(is_listed);
        listed.map(|variable| self.figure(of, variable, world.variable(game, of, variable))).collect()
    }

    fn fighter(&self, fighter: &Fighter) -> Holder {
        let (game, world, id) = (self.game, self.world, fighter.entity);
        let pools = fighter.pools.iter().filter(|pool| {
            let absorbs = game.absorbing.contains(&game.resource_index(pool.resource));
            world.is_hero(id) || pool.now != 0 || pool.max != 0 || absorbs
        });
        let mut figures: Vec<_> = pools.map(|pool| self.figure(id, pool.resource, pool.now.into())).collect();
        let statuses = game.section(Section::Statuses).filter(|status| world.statuses(id, *status).next().is_some());
        figures.extend(statuses.map(|status| self.figure(id, status, world.stacks(id, status).into())));
        figures.extend(self.variables(id));
        let belongings: Vec<_> = fighter.relics.iter().chain(&fighter.belongings).map(|id| self.holding(*id)).collect();
        for thing in &belongings {
            let named = |figure: Figure| Figure { name: format!("{} of {}", figure.name, thing.name), ..figure };
            figures.extend(self.variables(thing.id).into_iter().map(named));
        }
        let is_in_battle = world.is_in_fight() && world.arena.is_none();
        let piles = [Pile::Hand, Pile::Draw, Pile::Discard, Pile::Exhaust, Pile::Deck, Pile::Satchel]
            .into_iter()
            .filter(|pile| match pile {
                Pile::Deck => game.section(Section::Cards).next().is_some(),
                Pile::Satchel => !world.pile(id, *pile).is_empty(),
                _ => is_in_battle,
            })
            .filter(|_| world.is_hero(id))
            .map(|pile| {
                let cards = world.pile(id, pile).iter().map(|card| self.holding(*card));
                (pile, if pile == Pile::Draw { cards.rev().collect() } else { cards.collect() })
            });
        let thing = Holding { name: world.name_of(game, id), ..self.holding(id) };
        let own_piles = game.section(Section::Piles).filter_map(|pile| {
            let cards: Vec<_> =
                world.cards_in(id, PileName::Own(pile)).into_iter().map(|card| self.holding(card)).collect();
            (!cards.is_empty()).then(|| (game[pile].name.clone(), cards))
        });
        Holder { thing, is_fighter: true, figures, belongings, piles: piles.collect(), own_piles: own_piles.collect() }
    }
}

impl Timeline {
    /// Lists the fighters and all that they hold. `run` is the timeline's own, or one that was peeked at.
    pub fn sheet(run: &Run) -> Vec<Holder> {
        let (game, world) = (&*run.game.0, &run.state.world);
        let lister = Lister { game, world };
        let hero = world.fighters_in_room().next().map(|(_, body)| body.at);
        let is_listed = |fighter: &&Fighter| world.is_hero(fighter.entity) || world.line.contains(&fighter.entity);
        let mut fighters: Vec<_> = world.fighters.iter().filter(is_listed).collect();
        fighters.sort_by_key(|fighter| {
            let gap = world.body(fighter.entity).zip(hero).map(|(body, hero)| (body.at - hero).length_squared());
            (!world.is_hero(fighter.entity), gap)
        });
        let thing = lister.holding(EntityId::GAME);
        let figures = lister.variables(EntityId::GAME);
        let own = (!figures.is_empty()).then_some(Holder {
            thing,
            is_fighter: false,
            figures,
            belongings: vec![],
            piles: vec![],
            own_piles: vec![],
        });
        fighters.into_iter().take(MOST_FIGHTERS).map(|fighter| lister.fighter(fighter)).chain(own).collect()
    }

    /// The steps that are waiting for their moment, most of which a player is not shown. Each has the row that has put
    /// it off, and whose it is and when it is due, in words. In a crowd, only the oldest are listed.
    pub fn delays(run: &Run) -> Vec<(Path, String)> {
        let (game, world) = (&*run.game.0, &run.state.world);
        let describe = |delay: &Delay| {
            let (count, unit) = match delay.moment {
                Moment::Tick => (delay.wait.div_ceil(TICKS_PER_SECOND), "second"),
                Moment::TurnStart | Moment::TurnEnd => (delay.wait, "turn"),
                Moment::RoundEnd => (delay.wait, "round"),
                Moment::ActionEnd => (delay.wait, "action"),
                Moment::FightStart => (delay.wait, "fight"),
            };
            let source = &game[world[delay.capture.this].entry].name;
            let plural = if count == 1 { "" } else { "s" };
            (game[delay.program].path.parent(), format!("{source}, in {count} {unit}{plural}"))
        };
        world.delays.iter().take(MOST_DELAYS).map(describe).collect()
    }

    /// An entry of the game at the present position, for a [`Tweak`](super::Tweak) to name.
    pub fn entry(&self, section: Section, id: &str) -> Option<EntryId> {
        self.run().game.0.find(section, id)
    }
}
