//! Judging a moment of a fight by how things would stand if the turn ended there, in points of the heroes' health.
//!
//! That takes playing the enemies' turn on a copy, which is most of all the time that bots take. Most plays only hurt an
//! enemy or add some Block, and what comes of those follows from the last turn that was played out. For Block that is
//! relied on only once it has proved true with the same statuses on the hero.

use std::sync::Arc;

use roguewright_engine::Input;
use roguewright_engine::internal::sim::{Aspect, Holder, Holding, SimState, StateSummary, VisibleState};
use smallvec::SmallVec;

use super::scratch::answer_all;
use crate::ratings::deck::DeckValue;
use crate::ratings::fight::FightFrame;
use crate::ratings::{Ratings, USUAL_HEALTH};

/// The worth of winning or losing, which is far more than any health.
pub const DECISIVE: f64 = 1e12;
// Worths in multiples of `Ratings::unit`.
const LIVING_HERO: f64 = 30.0;
const ITEM: f64 = 8.0;
/// An item is worth this share of that in a fight that is expected to cost that share of the heroes' health.
const ITEM_IN_DANGER: f64 = 0.15;
const DANGER: f64 = 0.7;
/// A unit of power is worth this many times the heroes' health.
const HORIZON: f64 = 2.5;
/// The health below this many tenths of the maximum counts double.
const CRITICAL_TENTHS: i64 = 3;

/// A moment in the middle of a turn, as far as it tells whether a play has done anything but damage and Block.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Glimpse {
    /// A hash of all the other features.
    rest: u64,
    /// A hash of which statuses and rules the heroes have.
    kinds: u64,
    /// What the enemies' health will cost.
    threat: f64,
    /// The least health that an enemy has.
    frailest: i64,
    shield: i64,
}

/// How things stand at some moment, and would if the turn ended there.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub now: StateSummary,
    pub worth: f64,
    /// If doing nothing is fatal, each hero is lent this much health, so that coming closer to surviving shows.
    loan: i64,
    glimpse: Glimpse,
    /// The health that the heroes and that the enemies would lose before the next turn.
    losses: [i64; 2],
}

impl Verdict {
    /// Whether later moments of this turn can be judged from it, and need no fresh start.
    pub fn is_ordinary(&self) -> bool {
        self.loan == 0 && self.worth.abs() < DECISIVE / 4.0
    }
}

#[derive(Debug)]
pub struct Evaluator {
    pub ratings: Arc<Ratings>,
    frame: FightFrame,
    item: f64,
    /// Whether an item could gain more than it is worth.
    wants_items: bool,
    /// The hashes with which Block has proved to stop damage, or to be worth nothing once that is stopped.
    proven: SmallVec<[u64; 32]>,
    scratch: Option<Box<SimState>>,
    inputs: Vec<Input>,
}

impl Evaluator {
    pub fn new(ratings: Arc<Ratings>) -> Self {
        Self {
            ratings,
            frame: FightFrame::default(),
            item: 0.0,
            wants_items: true,
            proven: SmallVec::new(),
            scratch: None,
            inputs: Vec::new(),
        }
    }

    /// Call it before the first choice of each fight.
    pub fn enter_fight(&mut self, visible: VisibleState<'_>) {
        self.frame = self.ratings.fight.frame(&self.ratings.deck.belongings(visible));
        // A relic may have come that does something with Block.
        self.proven.clear();
    }

    /// The health that the rest of the fight is expected to cost, as of the last [`Self::start`].
    pub fn rest_of_fight(&self, visible: VisibleState<'_>) -> f64 {
        self.ratings.fight.cost(visible, &self.frame)
    }

    /// The same, from another turn. It makes earlier verdicts void.
    pub fn rest_from(&mut self, visible: VisibleState<'_>) -> f64 {
        self.frame.move_to(&visible.summary(), visible.round());
        self.rest_of_fight(visible)
    }

    pub fn worth_of_items(&self, items: i64) -> f64 {
        self.ratings.unit * ITEM * ITEM_IN_DANGER * items as f64
    }

    /// Judges doing nothing. Only the verdicts that follow from the last of these can be compared.
    pub fn start(&mut self, imagined: &SimState) -> Verdict {
        let visible = imagined.visible();
        let now = visible.summary();
        self.frame.move_to(&now, visible.round());
        let rest = if now.items > 0 { self.rest_of_fight(visible) } else { 0.0 };
        let is_in_danger = rest > DANGER * now.health as f64;
        self.item = self.ratings.unit * ITEM * if is_in_danger { ITEM_IN_DANGER } else { 1.0 };
        let mut start = Verdict { now, worth: 0.0, loan: 0, glimpse: self.glimpse(visible), losses: [0; 2] };
        let idle = self.play_out_copy(imagined, start, &start);
        self.wants_items = rest > 2.0 * self.item || 2 * (now.health - idle.losses[0]) < now.max_health;
        if idle.worth >= -DECISIVE / 2.0 {
            return idle;
        }
        start.loan = now.max_health;
        self.play_out_copy(imagined, start, &start)
    }

    /// Whether an input is worth trying, as of the last [`Self::start`].
    pub fn cares_for(&self, input: &Input) -> bool {
        self.wants_items || !matches!(input, Input::Consume { .. })
    }

    /// Judges a state that has come of the moment `before`, in the same turn.
    pub fn judge(&mut self, state: &SimState, now: StateSummary, before: &Verdict) -> Verdict {
        self.foretell(state, now, before).unwrap_or_else(|(open, foretold)| {
            let verdict = self.play_out_copy(state, open, before);
            self.learn_of_block(&verdict, foretold, before);
            verdict
        })
    }

    /// Like [`Self::judge`], but may use the state up. Its prompts must have been answered.
    pub fn judge_and_spoil(&mut self, state: &mut SimState, now: StateSummary, before: &Verdict) -> Verdict {
        self.foretell(state, now, before).unwrap_or_else(|(open, foretold)| {
            let verdict = self.play_out(state, open, before);
            self.learn_of_block(&verdict, foretold, before);
            verdict
        })
    }

    fn glimpse(&self, visible: VisibleState<'_>) -> Glimpse {
        let (mut glimpse, mut max_health) = (Glimpse { frailest: i64::MAX, ..Glimpse::default() }, 0);
        let hash =
            |key: u64| (key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_mul(key | 1);
        visible.features(
            #[inline(always)]
            |feature| {
                let kind = u64::from(feature.entry.0) << 24 | u64::from(feature.fighter) << 8 | feature.aspect as u64;
                let whole = || hash(kind ^ (feature.amount as u64) << 44 ^ (feature.amount as u64) >> 20);
                match (feature.holder, feature.aspect) {
                    (_, Aspect::Fuel | Aspect::Hand) | (Holder::Enemy, Aspect::Shield) => return,
                    (Holder::Hero, Aspect::Shield) => return glimpse.shield += feature.amount,
                    (Holder::Enemy, Aspect::Health) => {
                        glimpse.threat += self.ratings.fight.cost_of_health(feature, max_health, &self.frame);
                        return glimpse.frailest = glimpse.frailest.min(feature.amount);
                    }
                    (_, Aspect::MaxHealth) => max_health = feature.amount,
                    (Holder::Hero, Aspect::StatusFromHeroes | Aspect::StatusFromEnemies | Aspect::Pending) => {
                        glimpse.kinds = glimpse.kinds.wrapping_add(hash(kind));
                    }
                    _ => {}
                }
                glimpse.rest = glimpse.rest.wrapping_add(whole());
            },
        );
        glimpse
    }

    /// What has to have been proved, for Block to be foretold from `before`: for what it stops, and for what is left.
    fn proofs(before: &Verdict, block: i64) -> [Option<u64>; 2] {
        let (loss, kinds) = (before.losses[0].max(0), before.glimpse.kinds);
        [(loss > 0).then_some(kinds), (block > loss).then_some(!kinds)]
    }

    /// The verdict, if it follows from the one before. If not, one that lacks its worth, and the worth that it would
    /// have if Block were known to be plain.
    #[expect(clippy::result_large_err, reason = "both sides are a verdict")]
    fn foretell(
        &self,
        state: &SimState,
        now: StateSummary,
        before: &Verdict,
    ) -> Result<Verdict, (Verdict, Option<f64>)> {
        let mut verdict = Verdict { now, ..*before };
        if !(now.is_fighting && now.turn == before.now.turn && before.loan == 0) {
            return Err((verdict, None));
        }
        verdict.glimpse = self.glimpse(state.visible());
        let (glimpse, [loss, drain]) = (verdict.glimpse, before.losses);
        let block = glimpse.shield - before.glimpse.shield;
        let is_plain = glimpse.rest == before.glimpse.rest
            && glimpse.frailest > drain
            && now.items == before.now.items
            && before.is_ordinary()
            && !(now.is_asking || before.now.is_asking)
            && (block > 0 && now.heroes == 1 || block == 0 && glimpse.threat < before.glimpse.threat);
        if !is_plain {
            return Err((verdict, None));
        }
        verdict.losses[0] -= block.min(loss.max(0));
        let health = |loss: i64| worth_of_health(now.health - loss, now.max_health);
        verdict.worth += before.glimpse.threat - glimpse.threat + health(verdict.losses[0]) - health(loss);
        let is_proven = Self::proofs(before, block).iter().flatten().all(|due| self.proven.contains(due));
        if block == 0 || is_proven { Ok(verdict) } else { Err((verdict, Some(verdict.worth))) }
    }

    fn learn_of_block(&mut self, found: &Verdict, foretold: Option<f64>, before: &Verdict) {
        /// The two may differ by this much, since the enemies' statuses are bounded by their health.
        const TOLERANCE: f64 = 0.3;
        if foretold.is_some_and(|worth| (worth - found.worth).abs() < TOLERANCE * self.ratings.unit) {
            let proofs = Self::proofs(before, found.glimpse.shield - before.glimpse.shield);
            self.proven.extend(proofs.into_iter().flatten());
        }
    }

    fn play_out_copy(&mut self, state: &SimState, open: Verdict, before: &Verdict) -> Verdict {
        let mut scratch = self.scratch.take().unwrap_or_else(|| Box::new(state.clone()));
        (*scratch).clone_from(state);
        let now = if open.now.is_asking { answer_all(&mut scratch, &mut self.inputs) } else { open.now };
        let verdict = self.play_out(&mut scratch, Verdict { now, ..open }, before);
        self.scratch = Some(scratch);
        Verdict { now: open.now, ..verdict }
    }

    /// Ends the turn, and gives the verdict its worth.
    fn play_out(&mut self, state: &mut SimState, open: Verdict, before: &Verdict) -> Verdict {
        let (mut after, mut lent) = (open.now, 0);
        if after.is_fighting && after.turn == before.now.turn {
            if open.loan > 0 {
                lent = state.set_healths(|health, _| health.saturating_add(open.loan));
            }
            state.skip_draws();
            state.apply(Input::EndTurn);
            after = answer_all(state, &mut self.inputs);
        }
        let (ratings, visible) = (&*self.ratings, state.visible());
        let health = after.health - lent;
        let lasting = worth_of_health(health, before.now.max_health)
            + after.max_health as f64
            + ratings.unit * LIVING_HERO * after.heroes as f64
            + self.item * after.items as f64;
        let worth = match after {
            StateSummary { is_stalled: true, .. } => lasting - 2.0 * DECISIVE,
            _ if after.is_lost || lent > 0 && health <= 0 => lasting - self.rest_of_fight(visible) - DECISIVE,
            StateSummary { is_fighting: true, .. } => lasting - self.rest_of_fight(visible),
            _ => {
                let mut power = 0.0;
                visible.holdings(|holding| {
                    if let Holding::Wealth(coin, amount) = holding {
                        power += ratings.deck.weights[DeckValue::own(coin)] * amount as f64;
                    }
                });
                lasting + HORIZON * USUAL_HEALTH * ratings.unit * power + DECISIVE / 2.0
            }
        };
        Verdict { worth, losses: [open.now.health - health, open.now.enemy_health - after.enemy_health], ..open }
    }

    /// What the cards and the fuel that are left may yet bring. Each is worth something only with the other.
    pub fn potential(&self, now: &StateSummary) -> f64 {
        self.ratings.unit * (2.0 * now.fuel.clamp(0, now.hand) as f64 + (now.hand * now.fuel.clamp(0, 1)) as f64)
    }
}

/// The last points of health are worth the most.
fn worth_of_health(health: i64, max_health: i64) -> f64 {
    (health + health.min(max_health * CRITICAL_TENTHS / 10)) as f64
}
