//! Fighting a sample run's fights again, with some cards taken away and other cards and relics added, all at random.
//!
//! The trials of one fight have the same enemies and most of the same cards, so what their costs differ by is the doing
//! of the rest.

use std::sync::Arc;

use roguewright_engine::Input;
use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::sim::{EntryNumber, SimState};

use super::records::FightRecord;
use crate::bots::{DECISIVE, Effort, Evaluator, Greedy};
use crate::ratings::Ratings;

/// How many trials each fight gets.
pub const TRIALS: usize = 5;
/// The fewest and the most cards that a trial adds, and the most relics.
const CARDS: [usize; 2] = [3, 6];
const MOST_RELICS: usize = 2;
/// The percentage of the drafted cards, and of the starting cards, that it takes away.
const TAKEN_AWAY: [usize; 2] = [35, 10];
/// A trial is given up after this many turns or inputs, or once it is overgrown.
const MOST_TURNS: usize = 25;
const MOST_INPUTS: usize = 300;
/// One turn in this many begins with a random play: in a learner's first round, and later.
const TURNS_PER_RANDOM_PLAY: [usize; 2] = [2, 10];

/// What trials may add. An entry may be listed several times, to be tried more often.
#[derive(Default)]
pub struct GiftPool {
    /// Each with its upgrade.
    pub cards: Vec<(EntryNumber, Option<EntryNumber>)>,
    pub relics: Vec<EntryNumber>,
    /// Pairs that may be more than their halves. Half of the trials get one whole, mostly one of the first.
    pub pairs: Vec<[EntryNumber; 2]>,
    /// Nothing has been learnt yet, so much is worth trying.
    pub is_first_round: bool,
}

impl GiftPool {
    pub fn is_empty(&self) -> bool {
        self.cards.is_empty() && self.relics.is_empty()
    }

    fn draw(&self, dice: &mut Generator) -> Vec<EntryNumber> {
        let mut gifts = Vec::new();
        for _ in 0..CARDS[0] + dice.index(CARDS[1] - CARDS[0] + 1) {
            let card = self.cards.get(dice.index(self.cards.len()));
            gifts.extend(card.map(|(card, upgrade)| upgrade.filter(|_| dice.index(3) == 0).unwrap_or(*card)));
        }
        for _ in 0..dice.index(MOST_RELICS + 1) {
            gifts.extend(self.relics.get(dice.index(self.relics.len())));
        }
        gifts
    }
}

/// The trials of one fight.
pub fn rematches(fight: &SimState, pool: &GiftPool, ratings: &Arc<Ratings>, dice: &mut Generator) -> Vec<FightRecord> {
    let mut runner = TrialRunner {
        evaluator: Evaluator::new(ratings.clone()),
        greedy: Greedy::default(),
        state: fight.clone(),
        inputs: Vec::new(),
    };
    let seed = dice.below(u64::MAX);
    (0..TRIALS).map(|_| runner.trial(fight, seed, pool, dice)).collect()
}

struct TrialRunner {
    evaluator: Evaluator,
    greedy: Greedy,
    state: SimState,
    inputs: Vec<Input>,
}

impl TrialRunner {
    fn trial(&mut self, fight: &SimState, seed: u64, pool: &GiftPool, dice: &mut Generator) -> FightRecord {
        let Self { evaluator, greedy, state, inputs } = self;
        // Below the maximum, healing can show. Above a half, it is seldom fatal.
        let usual = |max: i64| max - max / 8;
        state.clone_from(fight);
        state.set_healths(|_, max| usual(max));
        let health = state.visible().summary().health;
        let deck = &evaluator.ratings.deck;
        let odds = |card| TAKEN_AWAY[usize::from(deck.facts[deck.base(card).index()].is_starting)];
        let gone = fight.visible().deck().filter(|(.., card)| dice.index(100) < odds(*card));
        let gone: Vec<_> = gone.map(|(card, ..)| card).collect();
        let place = dice.index(pool.pairs.len()).min(dice.index(pool.pairs.len()));
        let pair = pool.pairs.get(place).filter(|_| dice.index(2) == 0);
        // A half that only prepares the other would never be played, so each is played once as soon as it can be.
        let mut unplayed: Vec<_> = pair.into_iter().flatten().copied().collect();
        state.rematch(&[pool.draw(dice), unplayed.clone()].concat(), &gone, seed);
        let mut record = FightRecord::new(&evaluator.ratings, state.visible(), health);
        let effort = Effort::new(state.visible());
        let mut now = state.visible().summary();
        let (mut lent, mut turn) = (0, None);
        evaluator.enter_fight(state.visible());
        greedy.forget();
        for _ in 0..MOST_INPUTS {
            if !now.is_fighting || record.costs.len() > MOST_TURNS || effort.is_overgrown(state.visible()) {
                break;
            }
            let is_fresh = turn.replace(now.turn) != Some(now.turn);
            if is_fresh {
                record.begin_turn(state.visible(), &now, lent);
                lent += state.set_healths(|health, max| if health < max / 2 { usual(max) } else { health });
            }
            state.inputs(inputs);
            // A card that the bot would never play could never be found to be good.
            let is_exploring = is_fresh && dice.index(TURNS_PER_RANDOM_PLAY[usize::from(!pool.is_first_round)]) == 0;
            let random_play = inputs.get(dice.index(inputs.len())).copied();
            let random_play = random_play.filter(|it| is_exploring && matches!(it, Input::Play { .. }));
            let card_of = |input: &Input| {
                if let Input::Play { card, .. } = input { state.visible().entry_of(*card) } else { None }
            };
            let due = inputs
                .iter()
                .find(|input| !unplayed.is_empty() && card_of(input).is_some_and(|it| unplayed.contains(&it)));
            unplayed.retain(|half| due.is_none_or(|input| card_of(input) != Some(*half)));
            let random_play = due.copied().or(random_play);
            // With items, a trial would cost less by what they are worth elsewhere.
            inputs.retain(|input| !matches!(input, Input::Consume { .. }));
            let choice = random_play.or_else(|| greedy.choose(evaluator, dice, state.visible(), inputs));
            let bargain = Some(greedy.last_bargain).filter(|it| random_play.is_none() && it.gain < DECISIVE / 4.0);
            if let (Some(Input::Play { card, .. }), Some(bargain)) = (choice, bargain) {
                record.plays.extend(state.visible().entry_of(card).map(|card| (card, bargain)));
            }
            if !state.apply(choice.unwrap_or(Input::EndTurn)) {
                break;
            }
            now = state.visible().summary();
        }
        record.end(&now, lent);
        record
    }
}
