//! Counting what is offered, picked, played and suffered in one run.

use std::collections::{BTreeMap, BTreeSet};

use roguewright_engine::internal::document::Section;
use roguewright_engine::internal::sim::{EntryNumber, Holding, Note};
use roguewright_engine::view::TICKS_PER_SECOND;
use roguewright_engine::{Input, Outcome, Run};

use super::counts::Uses;
use super::experiment::Design;
use super::real_time::RealTimeObserver;
use super::themes::Themes;
use super::{Catalogue, Counts, Ending, ReplayPoint};

/// A fight, or a stay in a room that is new.
struct Fight {
    location: EntryNumber,
    start: ReplayPoint,
    first_turn: u32,
    is_real_time: bool,
    health_lost: i64,
    cards: BTreeSet<EntryNumber>,
    mutations: BTreeSet<EntryNumber>,
}

struct Enemy {
    enemy: EntryNumber,
    mutation: Option<EntryNumber>,
    is_real_time: bool,
    harm: i64,
    first_seen: ReplayPoint,
}

/// The floors beyond this many are not counted one by one.
const MOST_FLOORS: u32 = 200;

/// The floor that the heroes are on, and their health there.
#[derive(Clone, Copy, Default)]
struct Floor {
    number: u32,
    health: i64,
    max_health: i64,
    lost: i64,
}

pub(super) struct Observer<'a> {
    catalogue: &'a Catalogue,
    design: &'a Design<'a>,
    themes: &'a Themes,
    floor: Floor,
    /// The theme of the deck halfway through the run, once the heroes have got there.
    archetype: Option<Option<EntryNumber>>,
    /// The run's counts of floors and fights when the last fight began.
    progress: Option<(u32, u32)>,
    fight: Option<Fight>,
    /// The rooms that the heroes have left, and may come back to.
    left: Vec<Fight>,
    /// The enemies that have come into play, by their serial numbers.
    enemies: BTreeMap<u32, Enemy>,
    last_attacker: Option<u32>,
    /// Each offer counts once, however long it lies there: by floor, group and entry.
    offers: BTreeSet<(u32, u32, EntryNumber)>,
    met: BTreeSet<EntryNumber>,
    /// The wares that have been seen on the floors of rooms, and have not been taken.
    lying: BTreeSet<EntryNumber>,
    real_time: RealTimeObserver,
}

impl<'a> Observer<'a> {
    pub fn new(design: &'a Design<'a>, themes: &'a Themes) -> Self {
        Self {
            catalogue: design.catalogue,
            design,
            themes,
            floor: Floor::default(),
            archetype: None,
            progress: None,
            fight: None,
            left: Vec::new(),
            enemies: BTreeMap::new(),
            last_attacker: None,
            offers: BTreeSet::new(),
            met: BTreeSet::new(),
            lying: BTreeSet::new(),
            real_time: RealTimeObserver::default(),
        }
    }

    pub fn before(&mut self, run: &Run, input: Input, inputs: &[Input], now: ReplayPoint, counts: &mut Counts) {
        self.begin_fight(run, now, counts);
        if let Input::Travel { .. } = input {
            self.leave_floor(run, now.party, counts);
        }
        if let (Some(page), Input::Choose { option: chosen, hero: chooser }) = (run.visible().page(), input) {
            for input in inputs {
                if let Input::Choose { option, hero } = *input
                    && hero == chooser
                {
                    counts.options.at((page, option)).offers += 1;
                }
            }
            let uses = counts.options.at((page, chosen));
            uses.picks += 1;
            uses.first_pick.see(now);
        }
        self.met.extend(run.visible().event());
        // Each prompt is a group of its own, known by its place in the run.
        for (pick, entry) in run.visible().picks().filter(|_| !matches!(input, Input::Unpick { .. })) {
            let uses = self.offer(run, u32::MAX - now.position, entry, counts);
            if pick == input {
                uses.picks += 1;
                uses.first_pick.see(now);
            }
        }
        // What lies in a room is looked for once a second.
        let looks = run.tally().ticks % TICKS_PER_SECOND == 1;
        for entry in run.visible().wares().take(if looks { usize::MAX } else { 0 }) {
            self.offer(run, u32::MAX, entry, counts);
            self.lying.insert(entry);
        }
        for prize in run.visible().prizes() {
            let uses = self.offer(run, prize.group, prize.entry, counts);
            if prize.take == input {
                uses.picks = uses.offers.min(uses.picks + 1);
                uses.first_pick.see(now);
            }
        }
    }

    /// Counts an offer, unless it has been counted on this floor.
    fn offer<'c>(&mut self, run: &Run, group: u32, entry: EntryNumber, counts: &'c mut Counts) -> &'c mut Uses {
        let entry = self.catalogue[entry].base;
        let uses = counts.uses.at(entry);
        self.met.insert(entry);
        uses.offers += u64::from(self.offers.insert((run.tally().floors, group, entry)));
        uses
    }

    /// Counts the floor that the heroes were on, and begins the next.
    fn leave_floor(&mut self, run: &Run, party: usize, counts: &mut Counts) {
        let now = run.visible().summary();
        let next = Floor { number: now.floor + 1, health: now.health, max_health: now.max_health.max(1), lost: 0 };
        let Floor { number, health, max_health, lost } = std::mem::replace(&mut self.floor, next);
        if (1..=MOST_FLOORS).contains(&number) {
            let floor = counts.floors.at((party, number));
            floor.health.add(health.saturating_mul(1000) / max_health);
            floor.lost.add(lost.saturating_mul(1000) / max_health);
        }
        let ratings = self.design.ratings;
        if self.archetype.is_none() && run.outcome().is_none() && ratings.outlook.is_past_halfway(now.floor) {
            self.archetype = Some(self.themes.of(&ratings.deck, &ratings.deck.belongings(run.visible())));
        }
    }

    /// `notes` tell of the input that has just been applied.
    pub fn after(&mut self, run: &Run, notes: &mut Vec<Note>, before: ReplayPoint, counts: &mut Counts) {
        let now = ReplayPoint { position: before.position + 1, ..before };
        // One input may end a fight and begin the next. Its blows belong to the first, its arrivals to the second.
        if self.fight.is_none() {
            self.begin_fight(run, now, counts);
        }
        let (arrivals, others): (Vec<_>, Vec<_>) =
            notes.drain(..).partition(|note| matches!(note, Note::Arrived { .. }));
        for note in &arrivals {
            self.count(run, *note, now, counts);
        }
        for note in others {
            self.count(run, note, now, counts);
        }
        self.begin_fight(run, now, counts);
        if let Some(fight) = &mut self.fight {
            let mutation = |note| if let Note::Arrived { mutation, .. } = note { mutation } else { None };
            fight.mutations.extend(arrivals.into_iter().filter_map(mutation));
        }
        self.real_time.pass_time(run, now.party, counts);
        if !is_in_fight(run) && run.outcome().is_none() {
            self.end_fight(run, counts);
        }
    }

    fn count(&mut self, run: &Run, note: Note, now: ReplayPoint, counts: &mut Counts) {
        let base = |entry| self.catalogue[entry].base;
        self.real_time.count(run, note, |serial| Some(self.enemies.get(&serial)?.enemy), counts);
        match note {
            Note::Met(entry) => {
                self.met.insert(base(entry));
                if matches!(self.catalogue[entry].section(), Some(Section::Weapons | Section::Relics)) {
                    self.real_time.gain(run, entry);
                }
                if self.lying.remove(&entry) {
                    let uses = counts.uses.at(entry);
                    uses.picks = uses.offers.min(uses.picks + 1);
                    uses.first_pick.see(now);
                }
            }
            Note::Wounded { .. } => {}
            Note::Arrived { serial, enemy, mutation } => {
                let is_real_time = run.is_in_real_time();
                self.enemies.insert(serial, Enemy { enemy, mutation, is_real_time, harm: 0, first_seen: now });
            }
            Note::Played(card) => {
                counts.uses.at(base(card)).plays += 1;
                if let Some(fight) = &mut self.fight {
                    fight.cards.insert(base(card));
                }
            }
            Note::Struck { card, amount } => counts.uses.at(base(card)).damage += i128::from(amount),
            Note::Hurt { by, amount } => {
                self.last_attacker = by;
                let harm = by.and_then(|serial| self.enemies.get_mut(&serial)).map(|enemy| &mut enemy.harm);
                let in_fight = self.fight.as_mut().map(|fight| &mut fight.health_lost);
                for sum in harm.into_iter().chain(in_fight).chain([&mut self.floor.lost]) {
                    *sum = sum.saturating_add(amount);
                }
            }
        }
    }

    fn begin_fight(&mut self, run: &Run, start: ReplayPoint, counts: &mut Counts) {
        let tally = run.tally();
        let progress = Some((tally.floors, tally.fights));
        let is_new = self.progress != progress && is_in_fight(run);
        let Some(location) = run.visible().battleground() else { return };
        if !is_new {
            self.come_back(location);
            return;
        }
        self.left.extend(self.fight.take_if(|fight| fight.is_real_time));
        self.end_fight(run, counts);
        let mut cards = BTreeSet::new();
        let is_real_time = run.is_in_real_time();
        run.visible().holdings(|holding| match holding {
            Holding::Card(card) if !is_real_time => _ = cards.insert(self.catalogue[card].base),
            _ => {}
        });
        let first_turn = tally.turns;
        let mutations = BTreeSet::new();
        self.progress = progress;
        self.fight = Some(Fight { location, start, first_turn, is_real_time, health_lost: 0, cards, mutations });
    }

    /// Resumes the fight of a room that the heroes come back to.
    fn come_back(&mut self, room: EntryNumber) {
        if let Some(fight) = self.fight.as_mut().filter(|fight| fight.is_real_time && fight.location != room)
            && let Some(earlier) = self.left.iter_mut().rfind(|earlier| earlier.location == room)
        {
            std::mem::swap(fight, earlier);
        }
    }

    fn end_fight(&mut self, run: &Run, counts: &mut Counts) {
        if let Some(fight) = self.fight.take() {
            self.count_fight(fight, run.outcome() == Some(Outcome::Defeat), run, counts);
        }
    }

    fn count_fight(&mut self, fight: Fight, is_lost: bool, run: &Run, counts: &mut Counts) {
        self.met.insert(fight.location);
        for card in fight.cards {
            counts.uses.at(card).fights += 1;
        }
        let fights = counts.fights.at((fight.location, fight.start.party));
        fights.health_lost.add(fight.health_lost);
        fights.first.see(fight.start);
        if is_lost {
            fights.losses += 1;
            fights.first_loss.see(fight.start);
        }
        if !fight.is_real_time {
            fights.turns += u64::from(run.tally().turns.saturating_sub(fight.first_turn)) + 1;
            for mutation in fight.mutations.into_iter().map(Some).chain([None]) {
                counts.exposures.at((mutation, fight.location)).add(fight.health_lost);
            }
        }
    }

    /// Returns whether anything was offered that a lot could decide on.
    pub fn finish(mut self, run: &Run, end: ReplayPoint, counts: &mut Counts) -> bool {
        self.end_fight(run, counts);
        for room in std::mem::take(&mut self.left) {
            self.count_fight(room, false, run, counts);
        }
        let is_won = run.outcome().filter(|it| !matches!(it, Outcome::Stalled(_))).map(|it| it == Outcome::Victory);
        std::mem::take(&mut self.real_time).finish(run, end.party, counts);
        self.leave_floor(run, end.party, counts);
        if let Some(theme) = self.archetype {
            let archetype = counts.archetypes.at((end.party, theme));
            archetype.results.add(self.design.measure.of_run(run));
            archetype.first_win.0 = Some(ReplayPoint::of_run(end.party, end.seed)).filter(|_| is_won == Some(true));
        }
        for (serial, enemy) in self.enemies {
            for entry in enemy.mutation.into_iter().chain([enemy.enemy]) {
                let enemies = counts.enemies.at(entry);
                self.met.insert(entry);
                enemies.harm.add(enemy.harm);
                enemies.last_blows += u64::from(is_won == Some(false) && self.last_attacker == Some(serial));
                enemies.first.see(enemy.first_seen);
            }
            if enemy.is_real_time {
                for mutation in enemy.mutation.map(Some).into_iter().chain([None]) {
                    counts.exposures.at((mutation, enemy.enemy)).add(enemy.harm);
                }
            }
        }
        counts.met.extend(self.met.into_iter().map(|entry| (entry, 1)));
        counts.summaries.at(end.party).add(end.seed, run);
        let tally = run.tally();
        let place = run.visible().battleground();
        counts
            .endings
            .0
            .insert((end.seed, end.party), Ending { is_won, floors: tally.floors, score: tally.score, place });
        !counts.options.is_empty() || self.offers.iter().any(|(_, _, entry)| self.catalogue[*entry].is_giftable())
    }
}

fn is_in_fight(run: &Run) -> bool {
    run.is_in_real_time() || run.visible().summary().is_fighting
}
