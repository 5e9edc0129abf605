//! What rules leave behind: variables, counted uses, granted rules, delayed steps and history.

use std::hint::cold_path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Class, EntityId, Listener, Presence, World, stored_enum, stored_struct};
use crate::content::Period;
use crate::declare::fields::{EntryId, RuleId, Steps};
use crate::number::Number;
use crate::tables::Tables;
use crate::time::Remainder;

/// A named value of a running program: a number, some things, or the result of a step.
#[derive(Clone, Debug, Default)]
pub struct Local {
    /// The number itself or, for the result of a step, the sum of its events' amounts.
    pub number: Number,
    /// The things themselves or, for the result of a step, those that it affected.
    pub things: SmallVec<[EntityId; 4]>,
    /// The amount that the step asked for, before any rule changed it.
    pub asked: i64,
    /// The damage that block and its like took.
    pub absorbed: i64,
    /// How much health, or how much of a resource or a status, was really taken away.
    pub lost: i64,
    /// The part of the amount that could not be applied, such as healing beyond the maximum.
    pub left_over: i64,
    /// Someone fell.
    pub killed: bool,
    /// The entry that a parameter stands for.
    pub entry: Option<EntryId>,
}
stored_struct!(Local {
    "number": number, "things": things, "asked": asked, "absorbed": absorbed, "lost": lost, "left_over": left_over,
    "killed": killed, "entry": entry,
});

/// What steps and rules that run later keep of the program that set them up. The fields are those of its
/// `effects::Env`, and its named values.
#[derive(Clone, Debug, Default)]
pub struct Capture {
    pub this: EntityId,
    pub me: Option<EntityId>,
    pub target: Option<EntityId>,
    pub item: Option<EntityId>,
    pub x: i64,
    pub locals: Vec<Local>,
}
stored_struct!(Capture { "this": this, "me": me, "target": target, "item": item, "x": x, "locals": locals });

impl Capture {
    /// Forgets the entries that the game no longer has.
    pub(super) fn repair(&mut self) {
        for local in &mut self.locals {
            local.entry = local.entry.filter(|entry| entry.0 != super::MISSING);
        }
    }

    pub(super) fn entities(&self) -> impl Iterator<Item = EntityId> {
        let named = self.locals.iter().flat_map(|local| local.things.iter().copied());
        [Some(self.this), self.me, self.target, self.item].into_iter().flatten().chain(named)
    }
}

/// The value that one holder has for a variable, without what mutations add.
#[derive(Clone, Copy, Debug, Default)]
pub struct Variable {
    pub holder: EntityId,
    pub variable: EntryId,
    pub value: Number,
}
stored_struct!(Variable { "holder": holder, "variable": variable, "value": value });

/// How often one instance of a rule with a limit has worked.
#[derive(Clone, Copy, Debug, Default)]
pub struct Uses {
    pub rule: RuleId,
    /// The [`Listener::acquired`] of that instance.
    pub acquired: u32,
    pub count: u32,
}
stored_struct!(Uses { "rule": rule, "acquired": acquired, "count": count });

/// Rules that something was given during play.
#[derive(Clone, Debug, Default)]
pub struct Grant {
    pub holder: EntityId,
    pub rules: SmallVec<[RuleId; 2]>,
    /// Orders it among things and other grants, and identifies it.
    pub acquired: u32,
    pub lasts: Period,
    /// How many more times its rules may work. `None` for no limit.
    pub uses_left: Option<u32>,
    pub capture: Capture,
}
stored_struct!(Grant {
    "holder": holder, "rules": rules, "acquired": acquired, "lasts": lasts, "uses_left": uses_left, "capture": capture,
});

/// A moment that steps can wait for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Moment {
    /// After your start-of-turn triggers.
    #[default]
    #[schemars(title = "the start of your turn")]
    TurnStart,
    /// After your end-of-turn triggers.
    #[schemars(title = "the end of your turn")]
    TurnEnd,
    /// After the end-of-round triggers.
    #[schemars(title = "the end of the round")]
    RoundEnd,
    /// Once the present card or move has settled.
    #[schemars(title = "the end of this action")]
    ActionEnd,
    /// After the start-of-fight triggers.
    #[schemars(title = "the start of the next fight")]
    FightStart,
    /// A tick of real time.
    #[schemars(skip)]
    Tick,
}
stored_enum!(Moment {
    TurnStart: ("turn_start", 0),
    TurnEnd: ("turn_end", 1),
    RoundEnd: ("round_end", 2),
    ActionEnd: ("action_end", 3),
    FightStart: ("fight_start", 4),
    Tick: ("tick", 5),
});
stored_enum!(Period {
    Action: ("action", 0),
    Turn: ("turn", 1),
    Round: ("round", 2),
    Encounter: ("encounter", 3),
    Act: ("act", 4),
    Run: ("run", 5),
    Profile: ("profile", 6),
});

/// Steps that wait for a later moment.
#[derive(Clone, Debug)]
pub struct Delay {
    pub program: Steps,
    pub moment: Moment,
    /// How many such moments are still to pass. At 0 the steps are due.
    pub wait: u32,
    /// In a room, what rounding the wait to ticks has left over.
    pub remainder: Remainder,
    pub capture: Capture,
}
stored_struct!(Delay {
    "program": program, "moment": moment, "wait": wait, "capture": capture, "remainder": remainder,
});

/// Only a blank for a save to fill in. `Steps` has no default, since a host could run it.
impl Default for Delay {
    fn default() -> Self {
        Self {
            program: Steps(0),
            moment: Moment::default(),
            wait: 0,
            remainder: Remainder::default(),
            capture: Capture::default(),
        }
    }
}

/// An event that has happened in this fight, of a kind that some rule counts. Its fields are those of the
/// `effects::Event`, and the counts of [`Progress`](super::Progress) at the time.
#[derive(Clone, Copy, Debug, Default)]
pub struct PastEvent {
    /// The key of the event's id.
    pub kind: u64,
    pub subject: Option<EntityId>,
    pub source: Option<EntityId>,
    pub thing: Option<EntityId>,
    pub topic: Option<EntryId>,
    pub tag: Option<EntryId>,
    /// The event's origin, if some count may ask for it.
    pub origin: Option<EntityId>,
    pub amount: i64,
    pub round: u32,
    pub turn: u32,
    pub action: u32,
}
stored_struct!(PastEvent {
    "kind": kind, "subject": subject, "source": source, "thing": thing, "topic": topic, "tag": tag, "amount": amount,
    "round": round, "turn": turn, "action": action, "origin": origin,
});

impl World {
    /// Where a value that lasts so long is kept: a card's lasting values go to its card in the deck.
    pub fn lasting_holder(&self, holder: EntityId, lasts: Period) -> EntityId {
        self[holder].origin.filter(|_| lasts > Period::Encounter).unwrap_or(holder)
    }

    fn variable_holder(&self, game: &Tables, holder: EntityId, variable: EntryId) -> EntityId {
        match game.variable(variable) {
            Some(declared) if !declared.shared && declared.lasts != Period::Profile => {
                self.lasting_holder(holder, declared.lasts)
            }
            _ => EntityId::GAME,
        }
    }

    /// A variable's value before modifiers.
    pub fn variable(&self, game: &Tables, holder: EntityId, variable: EntryId) -> Number {
        let holder = self.variable_holder(game, holder, variable);
        let set = self.variables.iter().find(|set| set.holder == holder && set.variable == variable);
        let starting = || {
            let declared = || game.variable(variable).map(|declared| declared.starts_at);
            self.stat(game, holder, variable).or_else(declared).unwrap_or_default()
        };
        set.map_or_else(starting, |set| set.value) + self.mutations_part(game, holder, variable)
    }

    fn stat(&self, game: &Tables, of: EntityId, variable: EntryId) -> Option<Number> {
        game[self[of].entry].stats.iter().find(|(id, _)| *id == variable).map(|(_, value)| *value)
    }

    /// What a fighter's mutations add to a variable. It is not stored, so that it comes and goes with them.
    fn mutations_part(&self, game: &Tables, holder: EntityId, variable: EntryId) -> Number {
        if self[holder].class != Class::Fighter {
            return Number::ZERO;
        }
        let parts = self.belongings(holder, Class::Mutation).filter_map(|it| self.stat(game, it, variable));
        parts.fold(Number::ZERO, |sum, part| sum + part)
    }

    pub fn set_variable(&mut self, game: &Tables, holder: EntityId, variable: EntryId, value: Number) {
        let holder = self.variable_holder(game, holder, variable);
        let value = value - self.mutations_part(game, holder, variable);
        match self.variables.iter_mut().find(|set| set.holder == holder && set.variable == variable) {
            Some(set) => set.value = value,
            None => {
                self.variables.push(Variable { holder, variable, value });
                self.shortest_period = Period::Action;
            }
        }
    }

    /// Makes a card like another in its variables, its granted rules, its further upgrades and its parts.
    pub fn copy_marks(&mut self, game: &Tables, from: EntityId, to: EntityId) {
        self[to].stacks = self[from].stacks;
        for grant in self.grants_on(from).cloned().collect::<Vec<_>>() {
            self.add_grant(game, Grant { holder: to, ..grant });
        }
        let holders = [Some(from), self[from].origin];
        let held: Vec<_> = self.variables.iter().filter(|set| holders.contains(&Some(set.holder))).copied().collect();
        for set in held {
            self.set_variable(game, to, set.variable, set.value);
        }
        self.add_parts(game, to, &self.parts(from).collect::<Vec<_>>());
    }

    /// The grants that a thing has. A card in a fight also has those of its card in the deck.
    pub fn grants_on(&self, thing: EntityId) -> impl Iterator<Item = &Grant> {
        let holders = [Some(thing), self[thing].origin];
        self.grants.iter().filter(move |grant| holders.contains(&Some(grant.holder)))
    }

    pub fn grant_of(&self, listener: Listener) -> Option<&Grant> {
        if listener.granted { self.grants.iter().find(|grant| grant.acquired == listener.acquired) } else { None }
    }

    pub fn add_grant(&mut self, game: &Tables, grant: Grant) {
        let grant = Grant { acquired: self.next_acquired(), ..grant };
        // A card in the fight has the rules of its card in the deck.
        for (index, entity) in self.entities.iter().enumerate().filter(|(_, entity)| entity.presence == Presence::Here)
        {
            if index == grant.holder.index() || entity.origin == Some(grant.holder) {
                self.listeners.add_grant(game, &grant, EntityId::at(index));
            }
        }
        self.shortest_period = self.shortest_period.min(grant.lasts);
        self.grants.push(grant);
    }

    pub fn times_used(&self, listener: Listener) -> u32 {
        let uses = self.uses.iter().find(|uses| uses.rule == listener.rule && uses.acquired == listener.acquired);
        uses.map_or(0, |uses| uses.count)
    }

    /// Counts one working of a rule against its limit, and against its grant's.
    pub fn count_use(&mut self, game: &Tables, listener: Listener) {
        let Listener { rule, acquired, .. } = listener;
        if game[rule].terms.limit.is_some() {
            match self.uses.iter_mut().find(|uses| uses.rule == rule && uses.acquired == acquired) {
                Some(uses) => uses.count = uses.count.saturating_add(1),
                None => {
                    self.uses.push(Uses { rule, acquired, count: 1 });
                    self.shortest_period = self.shortest_period.min(game[rule].terms.per);
                }
            }
        }
        if listener.granted {
            let grant = self.grants.iter_mut().find(|grant| grant.acquired == acquired);
            if let Some(left) = grant.and_then(|grant| grant.uses_left.as_mut()) {
                *left = left.saturating_sub(1);
            }
            self.keep_grants(|grant| grant.uses_left != Some(0));
        }
    }

    pub fn keep_grants(&mut self, keep: impl Fn(&Grant) -> bool) {
        for grant in self.grants.extract_if(.., |grant| !keep(grant)) {
            self.listeners.retain(|listener| listener.acquired != grant.acquired);
        }
    }

    /// Resets and removes all that lasts no longer than `period`.
    #[inline(always)]
    pub fn end_period(&mut self, game: &Tables, period: Period) {
        if self.shortest_period <= period {
            cold_path();
            self.forget(game, period);
        }
    }

    /// Whether the end of an action may have something to forget or to start.
    #[inline(always)]
    pub fn has_work_at_action_end(&self) -> bool {
        (self.shortest_period == Period::Action) | !self.delays.is_empty()
    }

    #[inline(never)]
    fn forget(&mut self, game: &Tables, period: Period) {
        self.variables.retain(|set| game.variable(set.variable).is_some_and(|declared| declared.lasts > period));
        self.uses.retain(|uses| game[uses.rule].terms.per > period);
        self.keep_grants(|grant| grant.lasts > period);
        let variables = self.variables.iter().filter_map(|set| Some(game.variable(set.variable)?.lasts));
        let uses = self.uses.iter().map(|uses| game[uses.rule].terms.per);
        let all = variables.chain(uses).chain(self.grants.iter().map(|grant| grant.lasts));
        self.shortest_period = all.min().unwrap_or(Period::Profile);
    }

    /// Brings the steps that wait for this moment one closer. `whose` is set for a fighter's own moments.
    #[inline]
    pub fn pass_moment(&mut self, moment: Moment, whose: Option<EntityId>) {
        if !self.delays.is_empty() {
            cold_path();
            self.count_down(moment, whose);
        }
    }

    #[inline(never)]
    fn count_down(&mut self, moment: Moment, whose: Option<EntityId>) {
        for delay in self.delays.iter_mut().filter(|delay| delay.moment == moment) {
            if whose.is_none() || delay.capture.me == whose {
                delay.wait = delay.wait.saturating_sub(1);
            }
        }
    }
}
