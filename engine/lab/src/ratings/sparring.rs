//! The runs and the fights that ratings are learnt from.

use std::collections::BTreeSet;
use std::sync::Arc;

use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::sim::{self, EntryNumber, Holding, Prize, SimState, Tweak, VisibleState};
use roguewright_engine::{Game, Input, Run, Setup};

use super::weights::Weights;
use super::{Ratings, Round};
use crate::bots::{Effort, Greedy, Judge};
use crate::{Bot, LabError, ThinkingBot, WorkerPool};

/// How often each fight is fought.
const BOUTS: usize = 8;
/// A bout is given up after so many turns or inputs, or once it is overgrown.
const MOST_TURNS: usize = 20;
const MOST_INPUTS: usize = 250;
/// A scout turns back after so many fights, so many turns of one, or so many inputs.
const MOST_FIGHTS: usize = 100;
const LONGEST_FIGHT: u32 = 60;
const MOST_STEPS: usize = 50_000;
/// Far from those of any study, so that the bots have not seen the runs that they are judged by.
const FIRST_SEED: u64 = 1 << 62;

/// A card or a relic that is added for a bout.
#[derive(Clone, Copy, Debug)]
pub enum Gift {
    Card { card: EntryNumber, upgrade: Option<EntryNumber> },
    Relic(EntryNumber),
}

pub struct Bout {
    pub gifts: Vec<Gift>,
    /// The health that it cost.
    pub cost: f64,
    /// The columns of its weights at the start of each turn but the first, and the cost until then.
    pub turns: Vec<(Vec<(usize, f64)>, f64)>,
}

pub struct Fight {
    /// The cards that the heroes came with.
    pub deck: Vec<EntryNumber>,
    pub bouts: Vec<Bout>,
}

pub struct Sparring {
    pub fights: Vec<Fight>,
    /// The cards that a run begins with.
    pub starting: Vec<EntryNumber>,
    /// What shops were seen to sell.
    pub goods: Vec<(Holding, EntryNumber, i64)>,
    pub wardrobe: Vec<Gift>,
}

#[derive(Default)]
struct Expedition {
    fights: Vec<SimState>,
    prizes: Vec<Prize>,
    owned: BTreeSet<EntryNumber>,
}

pub(super) async fn spar(
    game: &Game,
    setup: &Setup,
    ratings: &Arc<Ratings>,
    round: Round,
    number: u32,
    crew: &WorkerPool<'_>,
) -> Result<Sparring, LabError> {
    let expeditions = crew
        .map(round.scouts, async |scout| {
            let mut setup = setup.clone();
            setup.seed = FIRST_SEED + (u64::from(number) << 32) + scout as u64;
            // If all drafted alike, no bout would show how another deck fares, or how the starting deck does late on.
            let taste = match scout % 2 {
                0 => Arc::new(ratings.with_whims(game, &mut Generator::new(scout as u64, number, "whims"))),
                _ => ratings.clone(),
            };
            let bot = ThinkingBot::greedy(setup.seed).with_ratings(taste);
            Ok(explore(Run::new(game, &setup)?, bot, crew).await)
        })
        .await?;
    let prizes = || expeditions.iter().flat_map(|expedition| &expedition.prizes);
    let owned = expeditions.iter().flat_map(|expedition| &expedition.owned).copied();
    let met: BTreeSet<_> = prizes().map(|prize| prize.entry).chain(owned).collect();
    let gift = |entry: sim::Listing<'_>| match entry.path.field_at(0).filter(|_| entry.path.keys().len() == 2)? {
        // What has a rarity may be offered, although no scout happened to see it.
        _ if entry.is_part || !super::is_open_to(&setup.party, &entry) => None,
        _ if !met.contains(&entry.number) && !entry.has_rarity => None,
        "cards" => Some(Gift::Card { card: entry.number, upgrade: entry.upgrade }),
        "relics" => Some(Gift::Relic(entry.number)),
        _ => None,
    };
    let wardrobe: Vec<_> = sim::listings(game).filter_map(gift).collect();
    let (relics, cards): (Vec<_>, Vec<_>) = wardrobe.iter().partition(|gift| matches!(gift, Gift::Relic(_)));
    let met_fights: Vec<_> = expeditions.iter().flat_map(|expedition| &expedition.fights).collect();
    let fights = crew
        .map(round.fights, async |index| {
            let Some(fight) = met_fights.get(index * met_fights.len() / round.fights) else { return Ok(None) };
            let mut sparrer = Sparrer::new(ratings, fight, Generator::new(index as u64, number, "sparring"));
            let seed = sparrer.dice.below(u64::MAX);
            let bouts = (0..BOUTS).map(|_| sparrer.bout(fight, seed, &cards, &relics)).collect();
            Ok(Some(Fight { deck: deck_of(fight.visible()), bouts }))
        })
        .await?;
    let good = |prize: &Prize| {
        let holding = wardrobe.iter().find_map(|gift| match *gift {
            Gift::Card { card, .. } => (card == prize.entry).then_some(Holding::Card(card)),
            Gift::Relic(relic) => (relic == prize.entry).then_some(Holding::Relic(relic)),
        });
        prize.price.zip(holding).map(|((currency, price), holding)| (holding, currency, price))
    };
    let (fights, starting) = (fights.into_iter().flatten().collect(), deck_of(Run::new(game, setup)?.visible()));
    Ok(Sparring { fights, starting, goods: prizes().filter_map(good).collect(), wardrobe })
}

fn deck_of(visible: VisibleState<'_>) -> Vec<EntryNumber> {
    let mut deck = Vec::new();
    visible.holdings(|holding| deck.extend(if let Holding::Card(card) = holding { Some(card) } else { None }));
    deck
}

/// Plays a run with its heroes healed whenever they run low, so that it gets to the end.
async fn explore(mut run: Run, mut bot: ThinkingBot, crew: &WorkerPool<'_>) -> Expedition {
    let (mut expedition, mut inputs, mut fights, mut floor) = (Expedition::default(), Vec::new(), 0, None);
    let (mut effort, mut first_turn) = (Effort::default(), 0);
    for _ in 0..MOST_STEPS {
        crew.end_slice().await;
        let (visible, now) = (run.visible(), run.visible().summary());
        if now.is_fighting && !now.is_asking && std::mem::replace(&mut fights, run.tally().fights) != fights {
            effort = Effort::new(visible);
            first_turn = now.turn;
            expedition.fights.push(SimState::imagine(visible, 0));
            visible.holdings(|holding| {
                if let Holding::Card(entry) | Holding::Relic(entry) = holding {
                    expedition.owned.insert(entry);
                }
            });
        }
        let is_endless = effort.is_overgrown(visible) || now.turn.saturating_sub(first_turn) > LONGEST_FIGHT;
        if now.is_stalled || now.is_fighting && !now.is_asking && is_endless {
            // Its bouts would be the slowest of all, and would end alike.
            expedition.fights.pop();
            break;
        }
        if visible.prizes().next().is_some() && floor.replace(now.floor) != Some(now.floor) {
            expedition.prizes.extend(visible.prizes());
        }
        let low = visible.hero_healths().find(|(_, health, max)| *health < max / 2);
        if let Some((of, _, to)) = low.filter(|_| now.is_fighting || run.is_in_real_time()) {
            run.tweak(Tweak::health(run.game(), of, to), None);
        }
        run.inputs(&mut inputs);
        if inputs.is_empty() || expedition.fights.len() >= MOST_FIGHTS || run.apply(bot.choose(&run, &inputs)).is_err()
        {
            break;
        }
    }
    expedition
}

struct Sparrer {
    judge: Judge,
    greedy: Greedy,
    dice: Generator,
    sketch: SimState,
    inputs: Vec<Input>,
}

impl Sparrer {
    fn new(ratings: &Arc<Ratings>, fight: &SimState, dice: Generator) -> Self {
        let judge = Judge::new(ratings.clone());
        Self { judge, greedy: Greedy::default(), dice, sketch: fight.clone(), inputs: Vec::new() }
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

    /// All the bouts of one fight have the same seed, and so the same enemies.
    fn bout(&mut self, fight: &SimState, seed: u64, cards: &[Gift], relics: &[Gift]) -> Bout {
        let gifts = self.gifts(cards, relics);
        let entries = gifts.iter().map(|gift| match *gift {
            Gift::Card { card, upgrade } => upgrade.unwrap_or(card),
            Gift::Relic(relic) => relic,
        });
        let Self { judge, greedy, dice, sketch, inputs } = self;
        // Below the maximum, healing can show. Above a half, it is seldom fatal.
        let usual = |max: i64| max - max / 4;
        sketch.clone_from(fight);
        sketch.set_healths(|_, max| usual(max));
        let start = sketch.visible().summary();
        sketch.rematch(&entries.collect::<Vec<_>>(), seed);
        let (mut now, mut lent, mut turns, unit) = (sketch.visible().summary(), 0, Vec::new(), judge.ratings.unit);
        let cost = |health: i64, turns: usize| (start.health - health) as f64 + 0.15 * unit * turns as f64;
        let (effort, mut is_fresh) = (Effort::new(sketch.visible()), true);
        greedy.forget();
        for _ in 0..MOST_INPUTS {
            if !now.is_fighting || turns.len() >= MOST_TURNS || effort.is_overgrown(sketch.visible()) {
                break;
            }
            sketch.inputs(inputs);
            // A card that the bot would never play could never be found to be good.
            let is_whim = std::mem::take(&mut is_fresh) && dice.index(8) == 0;
            let whim = inputs.get(dice.index(inputs.len())).filter(|it| is_whim && matches!(it, Input::Play { .. }));
            let whim = whim.copied();
            // With items, a bout would cost less by what they are worth elsewhere.
            inputs.retain(|input| !matches!(input, Input::Consume { .. }));
            let choice = whim.or_else(|| greedy.choose(judge, dice, sketch.visible(), inputs));
            if !sketch.apply(choice.unwrap_or(Input::EndTurn)) {
                break;
            }
            let before = std::mem::replace(&mut now, sketch.visible().summary());
            if now.turn != before.turn && now.is_fighting {
                let mut cells = Vec::new();
                Weights::columns(sketch.visible(), Ratings::reach(&before), |column, value| {
                    cells.push((column, value))
                });
                turns.push((cells, cost(now.health - lent, turns.len() + 1)));
                lent += sketch.set_healths(|health, max| if health < max / 2 { usual(max) } else { health });
                (now, is_fresh) = (sketch.visible().summary(), true);
            }
        }
        let is_failed = now.is_fighting || now.is_lost || now.is_stalled;
        let penalty = if is_failed { start.max_health as f64 / 2.0 } else { 0.0 };
        Bout { gifts, cost: cost(now.health - lent, turns.len()) + penalty, turns }
    }
}
