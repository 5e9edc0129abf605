//! The state of real-time play: a dungeon, and the room of it that the heroes are in.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::{EntityId, Flights, MISSING, Shot, Side, Task, World, stored_enum, stored_struct};
use crate::content::{Compass, DoorState, Gait};
use crate::declare::fields::{EntryId, RuleId};
use crate::number::Number;
use crate::space::{Body, Door, Point, Space, Square, Vision, radius};
use crate::tables::Tables;
use crate::time::{Remainder, ticks};

stored_enum!(Compass { North: ("north", 0), East: ("east", 1), South: ("south", 2), West: ("west", 3) });
stored_enum!(DoorState { Closed: ("closed", 0), Locked: ("locked", 1), Open: ("open", 2), Hidden: ("hidden", 3) });
stored_enum!(Gait {
    Chase: ("chase", 0),
    Still: ("still", 1),
    Flee: ("flee", 2),
    Wander: ("wander", 3),
    Ahead: ("ahead", 4),
});

stored_struct!(Point { "x": x, "y": y });
stored_struct!(Square { "x": x, "y": y });
stored_struct!(Remainder { "parts": parts });

/// The chambers that the heroes can walk between. A room that is played alone is a dungeon of one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dungeon {
    /// The heroes start in the first.
    pub chambers: Vec<Chamber>,
    /// The index of the chamber that the heroes are in.
    pub here: u32,
    /// The ticks that have been played in all of its chambers.
    pub ticks: u32,
    /// Where the hero comes into the room. `None` for its own start.
    pub entrance: Option<Point>,
    /// The way that the hero faces on coming in.
    pub heading: Compass,
}
stored_struct!(Dungeon {
    "chambers": chambers, "here": here, "ticks": ticks, "entrance": entrance, "heading": heading,
});

/// One room of a dungeon, with all that it remembers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Chamber {
    pub room: EntryId,
    /// Its place on the dungeon's grid of chambers.
    pub at: Square,
    pub doors: SmallVec<[Door; 4]>,
    pub is_visited: bool,
    /// Its challenge has been met.
    pub is_cleared: bool,
    /// The chamber has had enemies, so that clearing it is a fight won.
    pub is_fought: bool,
    /// The seed of its cave, if it is one.
    pub seed: u64,
    /// The items that the dungeon has hidden in it.
    pub gifts: Vec<EntryId>,
    pub pickups: Vec<Pickup>,
    /// Who was in it when the heroes left.
    pub stored_fighters: Vec<StoredFighter>,
}
stored_struct!(Chamber {
    "room": room, "at": at, "doors": doors, "is_visited": is_visited, "is_cleared": is_cleared, "is_fought": is_fought,
    "seed": seed, "gifts": gifts, "pickups": pickups, "sleepers": stored_fighters,
});

stored_struct!(Door { "side": side, "state": state, "key": key });

/// An item, a weapon or a relic that lies on the floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pickup {
    pub entry: EntryId,
    pub at: Point,
    /// The mutation of whoever dropped it, if picking it up lends that.
    pub mutation: Option<EntryId>,
    /// What it is bought with, unless it is free.
    pub currency: Option<EntryId>,
    /// How much of that it takes, before modifiers.
    pub price: i64,
}

stored_struct!(Pickup { "entry": entry, "at": at, "mutation": mutation, "currency": currency, "price": price });

/// What a chamber remembers of a fighter while the heroes are elsewhere.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StoredFighter {
    pub entry: EntryId,
    pub side: Side,
    pub at: Point,
    pub facing: Point,
    pub health: i64,
    pub max_health: i64,
    pub mutations: Vec<EntryId>,
    /// `None` if it has nothing more than a newcomer of its kind.
    pub marks: Option<StoredMarks>,
}

/// What play has left on a fighter who waits in a chamber.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StoredMarks {
    pub statuses: Vec<StoredMark>,
    pub variables: Vec<StoredMark>,
}

stored_struct!(StoredMarks { "statuses": statuses, "variables": variables });

/// A status with its stacks, or a variable with its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StoredMark {
    pub entry: EntryId,
    pub amount: Number,
    /// For a timed status, how long it has yet to last.
    pub ticks_left: Option<u32>,
}

stored_struct!(StoredMark { "entry": entry, "amount": amount, "ticks_left": ticks_left });
stored_struct!(StoredFighter {
    "entry": entry, "side": side, "at": at, "facing": facing, "health": health, "max_health": max_health,
    "mutations": mutations,
    "marks": marks,
});

/// A room in real time. Where things are is in `space`, which knows nothing of ticks. All else here is about when.
#[derive(Clone, Debug, Default)]
pub struct Arena {
    pub dungeon: Dungeon,
    /// The terrain, and a body for each fighter, in the same order.
    pub space: Space,
    /// The ticks since the heroes came into this room.
    pub tick: u32,
    /// One for each fighter, in the same order.
    pub timers: Vec<Timers>,
    /// The projectiles and areas, oldest first.
    pub shots: Vec<Shot>,
    pub flights: Flights,
    pub touches: Vec<Touch>,
    pub expiries: Vec<Expiry>,
    pub input: InputBuffer,
    /// The abilities, and the weapons with timers of their own, that have been used and have to wait.
    pub cooldowns: Vec<Cooldown>,
    /// For the slots of abilities from the first, how many ticks their keys have been down. It ends with one that is.
    pub holds: Vec<u32>,
    /// The way that the player is steering the hero. It is known only within a tick.
    pub steering: Point,
    /// How many ticks the key of the ability that is being used has been down. It is known only within a tick.
    pub charge: u32,
    /// The wall of the door that last stopped the hero.
    pub barred: Option<Compass>,
    /// The tick at which that door stopped them.
    pub barred_at: u32,
    /// What is left to do in this tick. It is empty whenever the run is at rest.
    pub agenda: VecDeque<Task>,
    /// The remainder of the delayed steps that are running. A delay that they start goes on from it.
    pub running_remainder: Remainder,
}
stored_struct!(Arena {
    "dungeon": dungeon, "tick": tick, "bodies": [stored_bodies, load_bodies], "shots": shots, "touches": touches,
    "expiries": expiries, "pilot": input, "barred": barred, "barred_at": barred_at,
    "cooldowns": cooldowns,
    "holds": holds,
});

/// When a fighter in a room does what.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timers {
    /// The first tick at which it can attack again, with a move or with its weapon.
    pub ready_at: u32,
    /// What rounding has left over of its waits between attacks.
    pub remainder: Remainder,
    /// Until this tick it looks as if it were casting.
    pub acting_until: u32,
    /// The fighter is a chaser that has lost its way, and goes straight ahead until the next roll.
    pub is_straying: bool,
    /// A turn passes in this tick, and its own next one has yet to start. It is never so between ticks.
    pub awaits_turn: bool,
}

/// A save has a fighter's body and its timers in one group.
#[derive(Default)]
struct StoredBody {
    body: Body,
    timers: Timers,
}
stored_struct!(StoredBody {
    "is_present": (body.is_present), "at": (body.at), "facing": (body.facing), "goal": (body.goal),
    "is_shoved": (body.is_shoved), "is_moving": (body.is_moving), "gait": (body.gait),
    "distance": (body.kept_distance), "ready_at": (timers.ready_at), "acting_until": (timers.acting_until),
    "is_straying": (timers.is_straying), "remainder": (timers.remainder),
    "dash_pace": (body.dash_pace),
    "is_untouchable": (body.is_untouchable),
    "is_airborne": (body.is_airborne),
});

/// The wait of one weapon, or of one ability.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cooldown {
    /// The `acquired` of the weapon, or of the ability's listener.
    pub acquired: u32,
    /// The ability. `None` for a weapon.
    pub rule: Option<RuleId>,
    /// The [`Arena::tick`] from which it can be used again.
    pub ready_at: u32,
    /// How many ticks the whole wait is.
    pub length: u32,
    pub remainder: Remainder,
}

stored_struct!(Cooldown {
    "acquired": acquired,
    "rule": rule,
    "ready_at": ready_at,
    "length": length,
    "remainder": remainder,
});

/// Two opponents who have touched.
#[derive(Clone, Copy, Debug, Default)]
pub struct Touch {
    /// The one on the heroes' side.
    pub friend: EntityId,
    pub enemy: EntityId,
    /// The [`Arena::tick`] before which they do not count as touching again.
    pub until: u32,
}
stored_struct!(Touch { "friend": friend, "enemy": enemy, "until": until });

/// The timer of something that lasts so many seconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Expiry {
    /// A status, or a mutation that is lent.
    pub status: EntityId,
    /// The [`Arena::tick`] at which it ends.
    pub at: u32,
}
stored_struct!(Expiry { "status": status, "at": at });

/// What the player held in the last tick, and the presses that came too early to be acted on.
#[derive(Clone, Copy, Debug, Default)]
pub struct InputBuffer {
    /// The direction that was held.
    pub walk: Option<Compass>,
    /// A bit for each button that was held.
    pub buttons: u32,
    /// A step to take once the present one is over.
    pub next_step: Option<Compass>,
    /// The hero fires as soon as their weapon is ready.
    pub fires_next: bool,
}
stored_struct!(InputBuffer { "walk": walk, "buttons": buttons, "next_step": next_step, "fires_next": fires_next });

impl Pickup {
    pub fn new(entry: EntryId, at: Square) -> Self {
        Self { entry, at: at.center(), ..Self::default() }
    }
}

impl Arena {
    fn stored_bodies(&self) -> Vec<StoredBody> {
        self.space.bodies.iter().zip(&self.timers).map(|(&body, &timers)| StoredBody { body, timers }).collect()
    }

    fn load_bodies(&mut self, stored: Vec<StoredBody>) {
        (self.space.bodies, self.timers) = stored.into_iter().map(|stored| (stored.body, stored.timers)).unzip();
    }

    /// Gives it a body and timers for each of so many fighters. Those that it adds are not in the room yet.
    pub fn make_rows(&mut self, fighters: usize) {
        self.space.bodies.resize(fighters, Body::default());
        self.timers.resize(fighters, Timers::default());
    }

    pub fn cooldown(&self, acquired: u32, rule: Option<RuleId>) -> Option<&Cooldown> {
        self.cooldowns.iter().find(|it| (it.acquired, it.rule) == (acquired, rule))
    }

    /// How many ticks it is until a weapon or an ability can be used.
    pub fn wait_of(&self, acquired: u32, rule: Option<RuleId>) -> u32 {
        self.cooldown(acquired, rule).map_or(0, |it| it.ready_at.saturating_sub(self.tick))
    }

    /// Makes a weapon or an ability wait so long.
    pub fn cool_down(&mut self, acquired: u32, rule: Option<RuleId>, seconds: Number) {
        let mut remainder = self.cooldown(acquired, rule).map(|it| it.remainder).unwrap_or_default();
        let length = remainder.wait(seconds);
        self.cooldowns.retain(|it| (it.acquired, it.rule) != (acquired, rule) && it.ready_at >= self.tick);
        self.cooldowns.push(Cooldown { acquired, rule, ready_at: self.tick.saturating_add(length), length, remainder });
    }

    /// Sets the time at which a status or a lent mutation ends.
    pub fn expire(&mut self, status: EntityId, seconds: Number) {
        self.expiries.retain(|expiry| expiry.status != status);
        self.expiries.push(Expiry { status, at: self.tick.saturating_add(ticks(seconds)) });
    }
}

impl Chamber {
    pub fn door(&self, side: Compass) -> Option<&Door> {
        self.doors.iter().find(|door| door.side == side)
    }
}

impl Dungeon {
    pub fn chamber(&self) -> Option<&Chamber> {
        self.chambers.get(self.here as usize)
    }

    pub fn chamber_mut(&mut self) -> Option<&mut Chamber> {
        self.chambers.get_mut(self.here as usize)
    }

    pub fn index_at(&self, at: Square) -> Option<usize> {
        self.chambers.iter().position(|chamber| chamber.at == at)
    }

    /// Drops what the game no longer has. A room that is gone stays, empty, and a door whose key is gone is unlocked.
    pub(super) fn repair(&mut self) {
        for chamber in &mut self.chambers {
            chamber.room = Some(chamber.room).filter(|room| room.0 != MISSING).unwrap_or_default();
            chamber.gifts.retain(|gift| gift.0 != MISSING);
            chamber.pickups.retain(|pickup| pickup.entry.0 != MISSING);
            for pickup in &mut chamber.pickups {
                pickup.mutation.take_if(|mutation| mutation.0 == MISSING);
                pickup.currency.take_if(|currency| currency.0 == MISSING);
            }
            chamber.stored_fighters.retain(|stored| stored.entry.0 != MISSING);
            for stored in &mut chamber.stored_fighters {
                stored.mutations.retain(|mutation| mutation.0 != MISSING);
                if let Some(marks) = &mut stored.marks {
                    marks.statuses.retain(|it| it.entry.0 != MISSING);
                    marks.variables.retain(|it| it.entry.0 != MISSING);
                }
            }
            for door in &mut chamber.doors {
                door.key.take_if(|key| key.0 == MISSING);
            }
        }
    }
}

impl World {
    /// The body of a fighter who is in the room.
    #[inline]
    pub fn body(&self, fighter: EntityId) -> Option<&Body> {
        self.arena.as_ref()?.space.bodies.get(self[fighter].row as usize).filter(|body| body.is_present)
    }

    #[inline]
    pub fn body_mut(&mut self, fighter: EntityId) -> Option<&mut Body> {
        let row = self[fighter].row as usize;
        self.arena.as_mut()?.space.bodies.get_mut(row).filter(|body| body.is_present)
    }

    /// Gives a fighter's body the size and the flags that follow from its entry and its mutations.
    pub fn fit_body(&mut self, game: &Tables, fighter: EntityId) {
        let Some(build) = game.body(self[fighter].entry).map(|body| &body.build) else { return };
        let scales = self.mutations(game, fighter).map(|mutation| Number::from((i64::from(mutation.scale), 100)));
        let size = scales.fold(build.size, |size, scale| size * scale);
        let row = self[fighter].row as usize;
        if let Some(body) = self.arena.as_mut().and_then(|arena| arena.space.bodies.get_mut(row)) {
            (body.radius, body.flies, body.is_solid) = (radius(size), build.flies, build.solid);
        }
    }

    /// The timers of a fighter who is in the room.
    pub fn timers(&self, fighter: EntityId) -> Option<&Timers> {
        self.body(fighter)?;
        self.arena.as_ref()?.timers.get(self[fighter].row as usize)
    }

    pub fn timers_mut(&mut self, fighter: EntityId) -> Option<&mut Timers> {
        self.body(fighter)?;
        let row = self[fighter].row as usize;
        self.arena.as_mut()?.timers.get_mut(row)
    }

    /// How a fighter sees.
    pub fn vision(&self, game: &Tables, fighter: EntityId) -> Vision {
        Vision::of_fighter(game.enemy(self[fighter].entry))
    }

    /// Whether two fighters are in the room, and the first sees the second.
    pub fn sees(&self, game: &Tables, fighter: EntityId, other: EntityId) -> bool {
        let (Some(arena), Some(from), Some(to)) = (&self.arena, self.body(fighter), self.body(other)) else {
            return false;
        };
        self.vision(game, fighter).sees(&arena.space.terrain, from.at, to.at)
    }

    pub fn chamber(&self) -> Option<&Chamber> {
        self.arena.as_ref()?.dungeon.chamber()
    }

    pub fn chamber_mut(&mut self) -> Option<&mut Chamber> {
        self.arena.as_mut()?.dungeon.chamber_mut()
    }

    /// Whether any hero holds this item.
    pub fn is_held(&self, item: EntryId) -> bool {
        self.heroes().flat_map(|hero| &hero.belongings).any(|thing| self[*thing].entry == item)
    }

    /// The fighters who stand in the room, with their bodies.
    pub fn fighters_in_room(&self) -> impl Iterator<Item = (&super::Fighter, &Body)> {
        let bodies = self.arena.as_ref().map_or(&[][..], |arena| &arena.space.bodies);
        self.fighters.iter().zip(bodies).filter(|(fighter, body)| body.is_present && !fighter.fallen)
    }

    /// The nearest fighter on the other side.
    pub fn nearest_opponent(&self, fighter: EntityId) -> Option<EntityId> {
        let at = self.body(fighter)?.at;
        let side = self.side(Some(fighter));
        // Enemies go for the hero, and only the hero has to be looked for.
        let candidates = self.fighters_in_room().take(if side == Side::Enemies { 1 } else { usize::MAX });
        let opponents = candidates.filter(|(other, _)| other.side != side);
        opponents.min_by_key(|(_, body)| (body.at - at).length_squared()).map(|(other, _)| other.entity)
    }
}
