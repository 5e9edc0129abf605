//! Counting what is offered, picked, played and suffered in one run.

use std::collections::{BTreeMap, BTreeSet};

use roguewright_engine::internal::sim::{EntryNumber, Holding, Note};
use roguewright_engine::{Input, Outcome, Run};

use super::{Catalogue, Counts, Ending, ReplayPoint};

/// A fight, or a stay in a room that is new.
struct Battle {
    ground: EntryNumber,
    start: ReplayPoint,
    first_turn: u32,
    is_real_time: bool,
    health_lost: i64,
    cards: BTreeSet<EntryNumber>,
    mutations: BTreeSet<EntryNumber>,
}

struct Foe {
    enemy: EntryNumber,
    mutation: Option<EntryNumber>,
    is_real_time: bool,
    harm: i64,
    first_seen: ReplayPoint,
}

pub(super) struct Observer<'a> {
    catalogue: &'a Catalogue,
    /// The floors and the fights that had been begun when the last battle was.
    progress: Option<(u32, u32)>,
    battle: Option<Battle>,
    /// The rooms that the heroes have left, and may come back to.
    left: Vec<Battle>,
    /// By serial.
    foes: BTreeMap<u32, Foe>,
    last_attacker: Option<u32>,
    /// Each offer counts once, however long it lies there: by floor, group and entry.
    offers: BTreeSet<(u32, u32, EntryNumber)>,
    met: BTreeSet<EntryNumber>,
}

impl<'a> Observer<'a> {
    pub fn new(catalogue: &'a Catalogue) -> Self {
        let (left, foes, offers, met) = Default::default();
        Self { catalogue, progress: None, battle: None, left, foes, last_attacker: None, offers, met }
    }

    pub fn before(&mut self, run: &Run, input: Input, now: ReplayPoint, counts: &mut Counts) {
        self.begin_battle(run, now, counts);
        self.met.extend(run.visible().event());
        for prize in run.visible().prizes() {
            let entry = self.catalogue[prize.entry].base;
            let uses = counts.uses.at(entry);
            self.met.insert(entry);
            uses.offers += u64::from(self.offers.insert((run.tally().floors, prize.group, entry)));
            if prize.take == input {
                uses.picks = uses.offers.min(uses.picks + 1);
                uses.first_pick.see(now);
            }
        }
    }

    /// `notes` tell of the input that has just been applied.
    pub fn after(&mut self, run: &Run, notes: &mut Vec<Note>, before: ReplayPoint, counts: &mut Counts) {
        let now = ReplayPoint { position: before.position + 1, ..before };
        // One input may end a battle and begin the next. Its blows belong to the first, its arrivals to the second.
        if self.battle.is_none() {
            self.begin_battle(run, now, counts);
        }
        let (arrivals, others): (Vec<_>, Vec<_>) =
            notes.drain(..).partition(|note| matches!(note, Note::Arrived { .. }));
        arrivals.iter().for_each(|note| self.count(run, *note, now, counts));
        others.into_iter().for_each(|note| self.count(run, note, now, counts));
        self.begin_battle(run, now, counts);
        if let Some(battle) = &mut self.battle {
            let mutation = |note| if let Note::Arrived { mutation, .. } = note { mutation } else { None };
            battle.mutations.extend(arrivals.into_iter().filter_map(mutation));
        }
        if !is_in_battle(run) && run.outcome().is_none() {
            self.end_battle(run, counts);
        }
    }

    fn count(&mut self, run: &Run, note: Note, now: ReplayPoint, counts: &mut Counts) {
        let base = |entry| self.catalogue[entry].base;
        match note {
            Note::Met(entry) => _ = self.met.insert(base(entry)),
            Note::Arrived { serial, enemy, mutation } => {
                let is_real_time = run.is_in_real_time();
                self.foes.insert(serial, Foe { enemy, mutation, is_real_time, harm: 0, first_seen: now });
            }
            Note::Played(card) => {
                counts.uses.at(base(card)).plays += 1;
                self.battle.iter_mut().for_each(|battle| _ = battle.cards.insert(base(card)));
            }
            Note::Struck { card, amount } => counts.uses.at(base(card)).damage += i128::from(amount),
            Note::Hurt { by, amount } => {
                self.last_attacker = by;
                let harm = by.and_then(|serial| self.foes.get_mut(&serial)).map(|foe| &mut foe.harm);
                for sum in harm.into_iter().chain(self.battle.as_mut().map(|battle| &mut battle.health_lost)) {
                    *sum = sum.saturating_add(amount);
                }
            }
        }
    }

    fn begin_battle(&mut self, run: &Run, start: ReplayPoint, counts: &mut Counts) {
        let tally = run.tally();
        let progress = Some((tally.floors, tally.fights));
        let is_new = self.progress != progress && is_in_battle(run);
        let Some(ground) = run.visible().battleground() else { return };
        if !is_new {
            return self.come_back(ground);
        }
        self.left.extend(self.battle.take_if(|battle| battle.is_real_time));
        self.end_battle(run, counts);
        let (mut cards, is_real_time) = (BTreeSet::new(), run.is_in_real_time());
        run.visible().holdings(|holding| match holding {
            Holding::Card(card) if !is_real_time => _ = cards.insert(self.catalogue[card].base),
            _ => {}
        });
        let (first_turn, mutations) = (tally.turns, BTreeSet::new());
        self.progress = progress;
        self.battle = Some(Battle { ground, start, first_turn, is_real_time, health_lost: 0, cards, mutations });
    }

    /// Coming back into a room goes on with its battle.
    fn come_back(&mut self, room: EntryNumber) {
        if let Some(battle) = self.battle.as_mut().filter(|battle| battle.is_real_time && battle.ground != room)
            && let Some(earlier) = self.left.iter_mut().rfind(|earlier| earlier.ground == room)
        {
            std::mem::swap(battle, earlier);
        }
    }

    fn end_battle(&mut self, run: &Run, counts: &mut Counts) {
        if let Some(battle) = self.battle.take() {
            self.count_battle(battle, run.outcome() == Some(Outcome::Defeat), run, counts);
        }
    }

    fn count_battle(&mut self, battle: Battle, is_lost: bool, run: &Run, counts: &mut Counts) {
        self.met.insert(battle.ground);
        battle.cards.into_iter().for_each(|card| counts.uses.at(card).fights += 1);
        let battles = counts.battles.at((battle.ground, battle.start.party));
        battles.health_lost.add(battle.health_lost);
        battles.first.see(battle.start);
        if is_lost {
            battles.losses += 1;
            battles.first_loss.see(battle.start);
        }
        if !battle.is_real_time {
            battles.turns += u64::from(run.tally().turns.saturating_sub(battle.first_turn)) + 1;
            for mutation in battle.mutations.into_iter().map(Some).chain([None]) {
                counts.exposures.at((mutation, battle.ground)).add(battle.health_lost);
            }
        }
    }

    /// Returns whether anything was offered that an experiment could give.
    pub fn finish(mut self, run: &Run, end: ReplayPoint, counts: &mut Counts) -> bool {
        self.end_battle(run, counts);
        std::mem::take(&mut self.left).into_iter().for_each(|room| self.count_battle(room, false, run, counts));
        let is_won = run.outcome().filter(|it| !matches!(it, Outcome::Stalled(_))).map(|it| it == Outcome::Victory);
        for (serial, foe) in self.foes {
            for entry in foe.mutation.into_iter().chain([foe.enemy]) {
                let foes = counts.foes.at(entry);
                self.met.insert(entry);
                foes.harm.add(foe.harm);
                foes.last_blows += u64::from(is_won == Some(false) && self.last_attacker == Some(serial));
                foes.first.see(foe.first_seen);
            }
            for mutation in foe.mutation.map(Some).into_iter().chain([None]).filter(|_| foe.is_real_time) {
                counts.exposures.at((mutation, foe.enemy)).add(foe.harm);
            }
        }
        counts.met.extend(self.met.into_iter().map(|entry| (entry, 1)));
        counts.summaries.at(end.party).add(end.seed, run);
        let (tally, place) = (run.tally(), run.visible().battleground());
        counts
            .endings
            .0
            .insert((end.seed, end.party), Ending { is_won, floors: tally.floors, score: tally.score, place });
        self.offers.iter().any(|(_, _, entry)| self.catalogue[*entry].is_giftable())
    }
}

fn is_in_battle(run: &Run) -> bool {
    run.is_in_real_time() || run.visible().summary().is_fighting
}
