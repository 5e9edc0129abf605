//! Whole runs that a learner plays to learn from.
//!
//! The heroes are lent health whenever a fight leaves them low, and pay it back afterwards. If they cannot, they go on
//! all the same. So every run sees the end of the game, and shows what each fight would have cost.

use std::sync::Arc;

use roguewright_engine::Run;
use roguewright_engine::internal::sim::{EntryNumber, Prize, SimState, StateSummary, Tweak};

use super::records::FightRecord;
use crate::bots::{Bot, Effort, ThinkingBot};
use crate::ratings::{Belongings, Ratings};
use crate::workers::WorkerPool;

/// A sample run ends after this many floors, fights, turns of one fight, or inputs.
const MOST_FLOORS: u32 = 200;
const MOST_FIGHTS: usize = 100;
const LONGEST_FIGHT: usize = 60;
const MOST_STEPS: u64 = 50_000;
/// Heroes who would have died go on with this many tenths of their health.
const REVIVED_TENTHS: i64 = 3;
/// A tick of real time takes about this share of the time of an input in a battle.
const TICKS_PER_STEP: u64 = 4;

/// How the heroes stood between two floors.
#[derive(Clone, Debug)]
pub struct Halt {
    pub now: StateSummary,
    pub held: Belongings,
}

/// One floor of a run. It ends where the next begins.
#[derive(Clone, Debug)]
pub struct Leg {
    pub from: Halt,
    pub act: u32,
    pub place: Option<EntryNumber>,
    pub encounter: Option<EntryNumber>,
    /// The health that its fights cost.
    pub cost: i64,
    /// The health that was given to heroes who would have died.
    pub forgiven: i64,
}

#[derive(Default)]
pub struct SampleRun {
    /// Each fight, with a copy of its start if that was asked for.
    pub fights: Vec<(FightRecord, Option<SimState>)>,
    pub legs: Vec<Leg>,
    /// How the last leg ended, and whether the run was won. `None` if it was cut short.
    pub end: Option<(Halt, bool)>,
    /// Each offer, with its floor.
    pub prizes: Vec<(Prize, u32)>,
    /// How much work it took, in inputs of a battle.
    pub steps: u64,
}

/// The fight that is under way.
struct Fight {
    record: FightRecord,
    start: Option<SimState>,
    effort: Effort,
    number: u32,
    turn: u32,
    health_before: i64,
    lent: i64,
}

struct Sampler<'a> {
    ratings: &'a Ratings,
    keeps_starts: bool,
    run: Run,
    sample: SampleRun,
    fight: Option<Fight>,
}

pub async fn play(
    run: Run,
    ratings: &Arc<Ratings>,
    seed: u64,
    keeps_starts: bool,
    workers: &WorkerPool<'_>,
) -> SampleRun {
    // Half of the runs stray now and then, or nothing would be learnt of what the bot takes to be bad.
    let bot = ThinkingBot::greedy(seed).with_ratings(ratings.clone());
    let mut bot = if seed.is_multiple_of(2) { bot.exploring() } else { bot };
    let mut sampler = Sampler { ratings, keeps_starts, run, sample: SampleRun::default(), fight: None };
    let (mut inputs, mut offered_on) = (Vec::new(), None);
    let mut before = sampler.run.visible().summary();
    let mut ticks = 0;
    while sampler.sample.steps + ticks < MOST_STEPS && sampler.follow_fight(&before) {
        workers.end_slice().await;
        let Sampler { run, sample, .. } = &mut sampler;
        before = run.visible().summary();
        if run.is_in_real_time() {
            lend(run);
        }
        if run.visible().prizes().next().is_some() && offered_on.replace(before.floor) != Some(before.floor) {
            sample.prizes.extend(run.visible().prizes().map(|prize| (prize, before.floor)));
        }
        run.inputs(&mut inputs);
        if inputs.is_empty() {
            let is_won = run.outcome() == Some(roguewright_engine::Outcome::Victory);
            sample.end = Some((halt(ratings, run), is_won));
            break;
        }
        let input = bot.choose(run, &inputs);
        let leaving = matches!(input, roguewright_engine::Input::Travel { .. }).then(|| halt(ratings, run));
        if sample.fights.len() >= MOST_FIGHTS || before.floor > MOST_FLOORS || run.apply(input).is_err() {
            break;
        }
        *if run.is_in_real_time() { &mut ticks } else { &mut sample.steps } += 1;
        if let Some(from) = leaving {
            let (act, place) = (from.now.act, run.visible().place());
            sample.legs.push(Leg { from, act, place, encounter: None, cost: 0, forgiven: 0 });
        }
    }
    sampler.sample.steps += ticks / TICKS_PER_STEP;
    sampler.sample
}

fn halt(ratings: &Ratings, run: &Run) -> Halt {
    Halt { now: run.visible().summary(), held: ratings.deck.belongings(run.visible()) }
}

/// Heals each hero who is below half of their health. Returns by how much.
fn lend(run: &mut Run) -> i64 {
    let mut lent = 0;
    loop {
        let low = run.visible().hero_healths().find(|(_, health, max)| *health < max / 2);
        let Some((hero, health, max)) =
            low.filter(|(hero, _, max)| run.tweak(Tweak::health(run.game(), *hero, *max), None))
        else {
            return lent;
        };
        lent = (max - health).min(i64::from(i32::MAX)).saturating_add(lent);
        // A rule may have undone it.
        if run.visible().hero_healths().any(|it| it.0 == hero && it.1 <= health) {
            return lent;
        }
    }
}

impl Sampler<'_> {
    /// Takes note of what the last input has done to the fight, given how things stood before it. `false` if the fight
    /// has no end in sight.
    fn follow_fight(&mut self, before: &StateSummary) -> bool {
        let now = self.run.visible().summary();
        if now.is_asking {
            return true;
        }
        let number = self.run.tally().fights;
        if let Some(fight) = self.fight.take_if(|fight| !now.is_fighting || fight.number != number) {
            self.end_fight(fight, &now);
        }
        if !now.is_fighting {
            return !now.is_stalled;
        }
        let visible = self.run.visible();
        let fight = self.fight.get_or_insert_with(|| Fight {
            record: FightRecord::new(self.ratings, visible, now.health),
            start: self.keeps_starts.then(|| SimState::imagine(visible, 0)),
            effort: Effort::new(visible),
            number,
            turn: now.turn.wrapping_sub(1),
            health_before: if before.is_fighting { now.health } else { before.health },
            lent: 0,
        });
        if std::mem::replace(&mut fight.turn, now.turn) == now.turn {
            return !fight.effort.is_overgrown(visible);
        }
        fight.record.begin_turn(visible, &now, fight.lent);
        fight.lent += lend(&mut self.run);
        fight.record.costs.len() <= LONGEST_FIGHT
    }

    fn end_fight(&mut self, Fight { mut record, start, health_before, lent, .. }: Fight, now: &StateSummary) {
        if now.is_stalled {
            return;
        }
        record.end(now, lent);
        let health = now.health - lent;
        if let Some(leg) = self.sample.legs.last_mut() {
            leg.encounter = Some(record.encounter);
            leg.cost += health_before - health;
            if !now.is_fighting && !now.is_lost && lent > 0 {
                // Each hero is left with the same share of their maximum.
                let left = if health > 0 { health } else { now.max_health * REVIVED_TENTHS / 10 };
                let heroes: Vec<_> = self.run.visible().hero_healths().collect();
                for (hero, _, max) in heroes {
                    let share = (max as f64 * left as f64 / now.max_health.max(1) as f64) as i64;
                    self.run.tweak(Tweak::health(self.run.game(), hero, share.clamp(1, max.max(1))), None);
                }
                leg.forgiven += self.run.visible().summary().health - health;
            }
        }
        self.sample.fights.push((record, start));
    }
}
