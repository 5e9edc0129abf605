//! The runs and the fights that ratings are learnt from.

use std::collections::BTreeSet;
use std::sync::Arc;

use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::document::Section;
use roguewright_engine::internal::sim::{self, EntryNumber, Holding, Prize, SimState, Tweak, VisibleState};
use roguewright_engine::{Game, Input, Run, Setup};

use super::Round;
use crate::bots::{Bot, Effort, Evaluator, Greedy, ThinkingBot};
use crate::error::LabError;
use crate::ratings::weights::Weights;
use crate::ratings::{Ratings, is_open_to};
use crate::workers::WorkerPool;

/// How many trials each fight gets.
const TRIALS: usize = 8;
/// A trial is given up after this many turns or inputs, or once it is overgrown.
const MOST_TURNS: usize = 20;
const MOST_INPUTS: usize = 250;
/// A sample run ends after this many fights, turns of one fight, or inputs.
const MOST_FIGHTS: usize = 100;
const LONGEST_FIGHT: u32 = 60;
const MOST_STEPS: usize = 50_000;
/// The sample runs' seeds are far from those of any study, so that the bots have not seen the runs that they are judged
/// by.
const FIRST_SEED: u64 = 1 << 62;
/// What each turn adds to the cost of a trial, in multiples of `Ratings::unit`.
const TURN_COST: f64 = 0.15;
/// One turn in this many begins with a random play.
const TURNS_PER_RANDOM_PLAY: usize = 8;

/// A card or a relic that is added for a trial.
#[derive(Clone, Copy, Debug)]
pub enum Gift {
    Card { card: EntryNumber, upgrade: Option<EntryNumber> },
    Relic(EntryNumber),
}

pub struct Trial {
    pub gifts: Vec<Gift>,
    /// The health that the trial cost.
    pub cost: f64,
    /// For each turn but the first: the columns of the weights at its start, and the cost until then.
    pub turns: Vec<(Vec<(usize, f64)>, f64)>,
}

pub struct Fight {
    /// The cards that the heroes came with.
    pub deck: Vec<EntryNumber>,
    pub trials: Vec<Trial>,
}

pub struct RatingTrials {
    pub fights: Vec<Fight>,
    /// The cards that a run begins with.
    pub starting: Vec<EntryNumber>,
    /// What shops were seen to sell, with the currency and the price.
    pub goods: Vec<(Holding, EntryNumber, i64)>,
    /// The cards and relics that trials may add.
    pub gift_pool: Vec<Gift>,
}

#[derive(Default)]
struct SampleRun {
    fights: Vec<SimState>,
    prizes: Vec<Prize>,
    owned: BTreeSet<EntryNumber>,
}

pub(super) async fn run_trials(
    game: &Game,
    setup: &Setup,
    ratings: &Arc<Ratings>,
    round: Round,
    number: u32,
    workers: &WorkerPool<'_>,
) -> Result<RatingTrials, LabError> {
    let samples = workers
        .map(round.sample_runs, async |run_index| {
            let mut setup = setup.clone();
            setup.seed = FIRST_SEED + (u64::from(number) << 32) + run_index as u64;
            // If all drafted alike, no trial would show how another deck fares, or how the starting deck does late on.
            let drafting = match run_index % 2 {
                0 => Arc::new(perturbed(ratings, game, &mut Generator::new(run_index as u64, number, "whims"))),
                _ => ratings.clone(),
            };
            let bot = ThinkingBot::greedy(setup.seed).with_ratings(drafting);
            Ok(explore(Run::new(game, &setup)?, bot, workers).await)
        })
        .await?;
    let prizes = || samples.iter().flat_map(|sample| &sample.prizes);
    let owned = samples.iter().flat_map(|sample| &sample.owned).copied();
    let met: BTreeSet<_> = prizes().map(|prize| prize.entry).chain(owned).collect();
    let gift = |entry: sim::Listing<'_>| match entry.path.section()? {
        _ if entry.path.keys().len() != 2 => None,
        // An entry with a rarity may be offered, although no sample run happened to see it.
        _ if entry.is_part || !is_open_to(&setup.party, &entry) => None,
        _ if !met.contains(&entry.number) && !entry.has_rarity => None,
        Section::Cards => Some(Gift::Card { card: entry.number, upgrade: entry.upgrade }),
        Section::Relics => Some(Gift::Relic(entry.number)),
        _ => None,
    };
    let gift_pool: Vec<_> = sim::listings(game).filter_map(gift).collect();
    let (relics, cards): (Vec<_>, Vec<_>) = gift_pool.iter().partition(|gift| matches!(gift, Gift::Relic(_)));
    let met_fights: Vec<_> = samples.iter().flat_map(|sample| &sample.fights).collect();
    let fights = workers
        .map(round.fights, async |index| {
            let Some(fight) = met_fights.get(index * met_fights.len() / round.fights) else { return Ok(None) };
            let mut runner = TrialRunner::new(ratings, fight, Generator::new(index as u64, number, "sparring"));
            let seed = runner.dice.below(u64::MAX);
            let trials = (0..TRIALS).map(|_| runner.trial(fight, seed, &cards, &relics)).collect();
            Ok(Some(Fight { deck: deck_of(fight.visible()), trials }))
        })
        .await?;
    let good = |prize: &Prize| {
        let holding = gift_pool.iter().find_map(|gift| match *gift {
            Gift::Card { card, .. } => (card == prize.entry).then_some(Holding::Card(card)),
            Gift::Relic(relic) => (relic == prize.entry).then_some(Holding::Relic(relic)),
        });
        prize.price.zip(holding).map(|((currency, price), holding)| (holding, currency, price))
    };
    let fights = fights.into_iter().flatten().collect();
    let starting = deck_of(Run::new(game, setup)?.visible());
    Ok(RatingTrials { fights, starting, goods: prizes().filter_map(good).collect(), gift_pool })
}

/// A copy of the ratings, with some cards liked more and some less.
fn perturbed(ratings: &Ratings, game: &Game, dice: &mut Generator) -> Ratings {
    /// The most by which a card's rating is changed.
    const MOST_NOISE: f64 = 0.15;
    let mut perturbed = ratings.clone();
    let is_card =
        |entry: &sim::Listing<'_>| entry.path.section() == Some(Section::Cards) && entry.path.keys().len() == 2;
    for card in sim::listings(game).filter(is_card) {
        let noise = MOST_NOISE * (dice.index(201) as f64 / 100.0 - 1.0);
        perturbed.worths[card.number.index()] += noise;
        if let Some(upgrade) = card.upgrade {
            perturbed.worths[upgrade.index()] += noise;
        }
    }
    perturbed
}

fn deck_of(visible: VisibleState<'_>) -> Vec<EntryNumber> {
    let mut deck = Vec::new();
    visible.holdings(|holding| {
        if let Holding::Card(card) = holding {
            deck.push(card);
        }
    });
    deck
}

/// Plays a run with its heroes healed whenever they run low, so that it gets to the end.
async fn explore(mut run: Run, mut bot: ThinkingBot, workers: &WorkerPool<'_>) -> SampleRun {
    let mut sample = SampleRun::default();
    let mut inputs = Vec::new();
    let mut fights = 0;
    let mut floor = None;
    let mut effort = Effort::default();
    let mut first_turn = 0;
    for _ in 0..MOST_STEPS {
        workers.end_slice().await;
        let visible = run.visible();
        let now = run.visible().summary();
        if now.is_fighting && !now.is_asking && std::mem::replace(&mut fights, run.tally().fights) != fights {
            effort = Effort::new(visible);
            first_turn = now.turn;
            sample.fights.push(SimState::imagine(visible, 0));
            visible.holdings(|holding| {
                if let Holding::Card(entry) | Holding::Relic(entry) = holding {
                    sample.owned.insert(entry);
                }
            });
        }
        let is_endless = effort.is_overgrown(visible) || now.turn.saturating_sub(first_turn) > LONGEST_FIGHT;
        if now.is_stalled || now.is_fighting && !now.is_asking && is_endless {
            // This fight's trials would be the slowest of all, and would end alike.
            sample.fights.pop();
            break;
        }
        if visible.prizes().next().is_some() && floor.replace(now.floor) != Some(now.floor) {
            sample.prizes.extend(visible.prizes());
        }
        let low = visible.hero_healths().find(|(_, health, max)| *health < max / 2);
        if let Some((of, _, to)) = low.filter(|_| now.is_fighting || run.is_in_real_time()) {
            run.tweak(Tweak::health(run.game(), of, to), None);
        }
        run.inputs(&mut inputs);
        if inputs.is_empty() || sample.fights.len() >= MOST_FIGHTS || run.apply(bot.choose(&run, &inputs)).is_err() {
            break;
        }
    }
    sample
}

struct TrialRunner {
    evaluator: Evaluator,
    greedy: Greedy,
    dice: Generator,
    state: SimState,
    inputs: Vec<Input>,
}

impl TrialRunner {
    fn new(ratings: &Arc<Ratings>, fight: &SimState, dice: Generator) -> Self {
        let evaluator = Evaluator::new(ratings.clone());
        Self { evaluator, greedy: Greedy::default(), dice, state: fight.clone(), inputs: Vec::new() }
    }

    fn gifts(&mut self, cards: &[Gift], relics: &[Gift]) -> Vec<Gift> {
        let dice = &mut self.dice;
        let counts = [(cards, 1 + dice.index(4)), (relics, dice.index(3))];
        let lists = counts.into_iter().flat_map(|(list, count)| std::iter::repeat_n(list, count));
        let drawn = lists.filter_map(|list| match *list.get(dice.index(list.len()))? {
            Gift::Card { card, upgrade } => Some(Gift::Card { card, upgrade: upgrade.filter(|_| dice.index(3) == 0) }),
            relic => Some(relic),
        });
        drawn.collect()
    }

    /// Fights one trial. All the trials of one fight have the same seed, and so the same enemies.
    fn trial(&mut self, fight: &SimState, seed: u64, cards: &[Gift], relics: &[Gift]) -> Trial {
        let gifts = self.gifts(cards, relics);
        let entries = gifts.iter().map(|gift| match *gift {
            Gift::Card { card, upgrade } => upgrade.unwrap_or(card),
            Gift::Relic(relic) => relic,
        });
        let Self { evaluator, greedy, dice, state, inputs } = self;
        // Below the maximum, healing can show. Above a half, it is seldom fatal.
        let usual = |max: i64| max - max / 4;
        state.clone_from(fight);
        state.set_healths(|_, max| usual(max));
        let start = state.visible().summary();
        state.rematch(&entries.collect::<Vec<_>>(), seed);
        let mut now = state.visible().summary();
        let mut lent = 0;
        let mut turns = Vec::new();
        let unit = evaluator.ratings.unit;
        let cost = |health: i64, turns: usize| (start.health - health) as f64 + TURN_COST * unit * turns as f64;
        let effort = Effort::new(state.visible());
        let mut is_fresh = true;
        greedy.forget();
        for _ in 0..MOST_INPUTS {
            if !now.is_fighting || turns.len() >= MOST_TURNS || effort.is_overgrown(state.visible()) {
                break;
            }
            state.inputs(inputs);
            // A card that the bot would never play could never be found to be good.
            let is_exploring = std::mem::take(&mut is_fresh) && dice.index(TURNS_PER_RANDOM_PLAY) == 0;
            let random_play =
                inputs.get(dice.index(inputs.len())).filter(|it| is_exploring && matches!(it, Input::Play { .. }));
            let random_play = random_play.copied();
            // With items, a trial would cost less by what they are worth elsewhere.
            inputs.retain(|input| !matches!(input, Input::Consume { .. }));
            let choice = random_play.or_else(|| greedy.choose(evaluator, dice, state.visible(), inputs));
            if !state.apply(choice.unwrap_or(Input::EndTurn)) {
                break;
            }
            let before = std::mem::replace(&mut now, state.visible().summary());
            if now.turn != before.turn && now.is_fighting {
                let mut cells = Vec::new();
                Weights::columns(state.visible(), Ratings::fight_remaining(&before), |column, value| {
                    cells.push((column, value))
                });
                turns.push((cells, cost(now.health - lent, turns.len() + 1)));
                lent += state.set_healths(|health, max| if health < max / 2 { usual(max) } else { health });
                now = state.visible().summary();
                is_fresh = true;
            }
        }
        let is_failed = now.is_fighting || now.is_lost || now.is_stalled;
        let penalty = if is_failed { start.max_health as f64 / 2.0 } else { 0.0 };
        Trial { gifts, cost: cost(now.health - lent, turns.len()) + penalty, turns }
    }
}
