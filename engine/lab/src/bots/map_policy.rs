//! Choosing between fights: rewards, shops, events and the way over the map.

use roguewright_engine::Input;
use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::sim::{Holding, Prize, SimState, StateSummary, VisibleState, Waypoint};
use smallvec::SmallVec;

use super::is_undo_or_drop;
use super::scratch::{answer_all, copy, imagine, keep_distinct};
use crate::ratings::outlook::odds_of;
use crate::ratings::{Belongings, Ratings};

// Worths in log-odds of winning.
const LOST: f64 = -1000.0;
const LIVING_HERO: f64 = 2.0;
/// The cost of any input, so that the bot moves on rather than do what gains nothing.
const INPUT_COST: f64 = 0.0002;
/// A fight of which nothing has been learnt, for heroes who are healthy and for those who are not.
const UNKNOWN_FIGHT: [f64; 2] = [0.12, -0.35];
/// Each degree of the difficulty of a stop of which nothing has been learnt, likewise.
const DIFFICULTY: [f64; 2] = [0.004, -0.02];
/// The strength that a group of free offers is expected to give.
const PRIZE_GROUP: f64 = 0.05;
/// The heroes are healthy from this share of their maximum health.
const HEALTHY: f64 = 0.7;
/// A route is followed for this many floors, and each counts for this share of the one before.
const FLOORS_AHEAD: u32 = 4;
const FADING: f64 = 0.85;
/// An input whose outcome is left to luck is tried this many times.
const GUESSES: u64 = 4;

/// Chooses inputs outside fights, by trying each on a copy.
#[derive(Debug, Default)]
pub struct MapPolicy {
    imagined: Option<SimState>,
    /// The states after an input, and after an answer to what that input asks.
    tried: [Option<SimState>; 2],
    /// The best answer to what the last choice was found to ask, if luck has no part in that.
    answer: Option<Input>,
}

impl MapPolicy {
    pub fn choose(
        &mut self,
        visible: VisibleState<'_>,
        inputs: &[Input],
        ratings: &Ratings,
        dice: &mut Generator,
    ) -> Option<Input> {
        let is_travel = |input: &Input| matches!(input, Input::Travel { .. });
        let is_local =
            |input: &Input| !(is_travel(input) || is_undo_or_drop(input) || matches!(input, Input::Fit { .. }));
        let before = visible.summary();
        if let Some(answer) = self.answer.take().filter(|answer| before.is_asking && inputs.contains(answer)) {
            return Some(answer);
        }
        if inputs.iter().any(is_local) {
            let evaluator = MapEvaluator::new(ratings, visible);
            let mut local: Vec<_> = inputs.iter().copied().filter(is_local).collect();
            keep_distinct(visible, &mut local);
            let best_local = self.best_of(visible, &local, &evaluator, dice);
            if !inputs.iter().any(is_travel) || best_local.is_some_and(|(worth, _)| worth >= evaluator.idle) {
                return best_local.map(|(_, input)| input);
            }
        }
        let map = Routes { ratings, act: before.act, stops: visible.stops().collect() };
        let health = before.health as f64 / before.max_health.max(1) as f64;
        let appeal = |input: &Input| match input {
            Input::Travel { stop } => Some((*input, map.appeal(*stop, health, FLOORS_AHEAD))),
            _ => None,
        };
        best(inputs.iter().filter_map(appeal), dice).map(|(_, input)| input)
    }

    /// The best input, with its mean worth over as many guesses as its luck calls for.
    fn best_of(
        &mut self,
        visible: VisibleState<'_>,
        inputs: &[Input],
        evaluator: &MapEvaluator<'_>,
        dice: &mut Generator,
    ) -> Option<(f64, Input)> {
        let tried = &mut self.tried[usize::from(evaluator.before.is_asking)..];
        let seed = dice.below(u64::MAX - GUESSES);
        let (mut imagined_with, mut judged) = (None, SmallVec::<[_; 16]>::new());
        for &input in inputs {
            let prize = visible.prizes().find(|prize| prize.take == input).filter(|_| !evaluator.before.is_asking);
            if let Some(worth) =
                prize.and_then(|it| evaluator.with_card(it)).or((input == Input::Continue).then_some(evaluator.idle))
            {
                judged.push((input, worth, None));
                continue;
            }
            let (mut worth, mut answer) = (0.0, None);
            for guess in 0..GUESSES {
                if imagined_with.replace(guess) != Some(guess) {
                    imagine(&mut self.imagined, visible, seed + guess);
                }
                let imagined = self.imagined.as_ref()?;
                let (found, best_answer) = evaluator.evaluate(imagined, input, tried);
                worth += (found - INPUT_COST - worth) / (guess + 1) as f64;
                let has_rolled = tried[0].as_ref().is_some_and(|it| it.visible().luck() != imagined.visible().luck());
                answer = best_answer.filter(|_| !has_rolled);
                if !(has_rolled && matches!(input, Input::Choose { .. })) {
                    break;
                }
            }
            // What is free, good, and takes nothing else away needs no comparing.
            let is_alone = |prize: Prize| visible.prizes().filter(|other| other.group == prize.group).count() == 1;
            if worth > evaluator.idle && prize.is_some_and(|prize| prize.price.is_none() && is_alone(prize)) {
                return Some((worth, input));
            }
            judged.push((input, worth, answer));
        }
        let (worth, input) = best(judged.iter().map(|(input, worth, _)| (*input, *worth)), dice)?;
        self.answer = judged.iter().find(|(other, ..)| *other == input).and_then(|(.., answer)| *answer);
        Some((worth, input))
    }
}

/// The input with the highest score, and that score. Ties are broken at random.
fn best(scored: impl Iterator<Item = (Input, f64)>, dice: &mut Generator) -> Option<(f64, Input)> {
    let scored = scored.map(|(input, score)| (score, dice.below(1 << 16), input));
    scored.max_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1))).map(|(score, _, it)| (score, it))
}

struct MapEvaluator<'a> {
    ratings: &'a Ratings,
    before: StateSummary,
    held: Belongings,
    had_prizes: bool,
    /// The worth of leaving things as they are.
    idle: f64,
}

impl<'a> MapEvaluator<'a> {
    fn new(ratings: &'a Ratings, visible: VisibleState<'_>) -> Self {
        let (before, held) = (visible.summary(), ratings.deck.belongings(visible));
        let idle = ratings.worth(ratings.standing(&before, &held)) + LIVING_HERO * before.heroes as f64;
        Self { ratings, before, held, had_prizes: visible.prizes().next().is_some(), idle }
    }

    /// The worth of taking an offer, if that is a card and is not paid for in health. No copy is needed for that.
    fn with_card(&self, prize: Prize) -> Option<f64> {
        let deck = &self.ratings.deck;
        let mut held = deck.facts[prize.entry.index()]
            .is_card
            .then(|| deck.exchanged(&self.held, None, Some(Holding::Card(prize.entry))))?;
        if let Some((currency, price)) = prize.price {
            held.wealth.iter_mut().find(|(coin, _)| *coin == currency)?.1 -= price;
        }
        let standing = self.ratings.standing(&self.before, &held);
        Some(self.ratings.worth(standing) + LIVING_HERO * self.before.heroes as f64 - INPUT_COST)
    }

    /// The worth of the state after an input. While `slots` has room, a prompt gets its best answer, which is returned
    /// too; further prompts get any.
    fn evaluate(&self, state: &SimState, input: Input, slots: &mut [Option<SimState>]) -> (f64, Option<Input>) {
        let [slot, deeper @ ..] = slots else { return (f64::MIN, None) };
        let after = copy(slot, state);
        let mut answers = Vec::new();
        after.apply(input);
        if !deeper.is_empty() && after.visible().is_asking() && !after.visible().summary().is_fighting {
            after.inputs(&mut answers);
            keep_distinct(after.visible(), &mut answers);
            let judged = answers.into_iter().map(|answer| (self.evaluate(after, answer, deeper).0, Some(answer)));
            return judged.max_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or((f64::MIN, None));
        }
        answer_all(after, &mut answers);
        (self.worth(after.visible()), None)
    }

    /// The worth of a state, in log-odds of winning.
    fn worth(&self, visible: VisibleState<'_>) -> f64 {
        let (now, ratings) = (visible.summary(), self.ratings);
        if now.is_stalled || now.is_lost {
            return LOST * if now.is_stalled { 2.0 } else { 1.0 };
        }
        let mut standing = ratings.standing(&now, &ratings.deck.belongings(visible));
        if !self.had_prizes {
            let mut groups: SmallVec<[_; 8]> =
                visible.prizes().filter(|it| it.price.is_none()).map(|it| it.group).collect();
            groups.dedup();
            standing.strength += PRIZE_GROUP * groups.len() as f64;
        }
        let fight = visible.battleground().filter(|_| now.is_fighting && !self.before.is_fighting);
        let worth = match fight.map(|encounter| ratings.outlook.chance_in(encounter, standing)) {
            None => ratings.worth(standing),
            Some(Some(chance)) => ratings.worth_with(standing, Some(odds_of(chance))),
            Some(None) => ratings.worth(standing) + UNKNOWN_FIGHT[usize::from(standing.health < HEALTHY)],
        };
        worth + LIVING_HERO * now.heroes as f64
    }
}

struct Routes<'a> {
    ratings: &'a Ratings,
    act: u32,
    stops: SmallVec<[Waypoint<'a>; 64]>,
}

impl Routes<'_> {
    /// By what share a stop raises the chance to win, with the best route that goes on from it for some floors.
    fn appeal(&self, stop: u32, health: f64, floors: u32) -> f64 {
        let Some(stop) = self.stops.get(stop as usize).filter(|_| floors > 0) else { return 0.0 };
        let guess = f64::from(stop.difficulty.clamp(-3, 3)) * DIFFICULTY[usize::from(health < HEALTHY)];
        let learnt = self.ratings.outlook.place(self.act, stop.place);
        let (advantage, health) = learnt.map_or((guess, health), |place| place.at(health));
        /// A stop with very many ways on is judged by some of them.
        const MOST_WAYS: usize = 4;
        let onward = stop.next.iter().take(MOST_WAYS).map(|next| self.appeal(*next, health, floors - 1));
        advantage + FADING * onward.reduce(f64::max).unwrap_or_default()
    }
}
