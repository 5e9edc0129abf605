//! Fitting ratings to the results of trials, by regression.

use std::collections::BTreeMap;

use roguewright_engine::internal::sim::EntryNumber;

use super::regression::{self, Group, Observation};
use super::trials::{Fight, Gift, RatingTrials, Trial};
use crate::ratings::combos::{self, Pair};
use crate::ratings::weights::Weights;
use crate::ratings::{Ratings, USUAL_HEALTH};

// The standard deviations of the guessed worths, as shares of a fight's cost.
const ENTRY_PRIOR: f64 = 0.07;
const UPGRADE_PRIOR: f64 = 0.025;
const PAIR_PRIOR: f64 = 0.02;

/// The regression's columns: one for each entry, three for what all cards, all upgrades and all relics share, and one
/// for each pair that is met.
struct Columns {
    entries: usize,
    pairs: BTreeMap<Pair, usize>,
}

impl Columns {
    fn first_pair(&self) -> usize {
        self.entries + 3
    }

    /// An upgrade's column is what it adds to its card.
    fn of(&self, gift: Gift) -> Vec<usize> {
        let shared = self.entries;
        match gift {
            Gift::Card { card, upgrade: None } => vec![card.index(), shared],
            Gift::Card { card, upgrade: Some(upgrade) } => vec![card.index(), shared, upgrade.index(), shared + 1],
            Gift::Relic(relic) => vec![relic.index(), shared + 2],
        }
    }

    /// What some gifts add to a deck. `drafted` gives the card that one counts as in a pair, if any.
    fn filled(
        &mut self,
        deck: &[EntryNumber],
        gifts: &[Gift],
        drafted: impl Fn(EntryNumber) -> Option<EntryNumber>,
    ) -> Vec<(usize, f64)> {
        let before: Vec<_> = deck.iter().copied().filter_map(&drafted).collect();
        let mut after = before.clone();
        let mut cells = Vec::new();
        for &gift in gifts {
            let card = if let Gift::Card { card, .. } = gift { drafted(card) } else { None };
            let copies = after.iter().filter(|held| Some(**held) == card).count();
            let share = combos::strength(copies + 1) - combos::strength(copies);
            cells.extend(self.of(gift).into_iter().map(|column| (column, share)));
            after.extend(card);
        }
        let given = after[before.len()..].to_vec();
        for (cards, sign) in [(before, -1.0), (after, 1.0)] {
            combos::pairs_in(cards, |pair, strength| {
                if pair.iter().any(|card| given.contains(card)) {
                    let next = self.first_pair() + self.pairs.len();
                    cells.push((*self.pairs.entry(pair).or_insert(next), sign * strength));
                }
            });
        }
        cells
    }
}

/// The ratings that the trials show, with `guess` as the prior.
pub(super) fn fit(guess: &Ratings, rating_trials: &RatingTrials) -> Ratings {
    let mut fitted = guess.clone();
    let turns: Vec<_> = rating_trials.fights.iter().flat_map(|fight| turns_of(guess, &fight.trials)).collect();
    regression::fit(&mut fitted.weights.0, &turns, |column| Weights::prior_deviation(column, guess.unit));
    fit_worths(&mut fitted, rating_trials);
    fit_currencies(&mut fitted, rating_trials);
    fitted
}

/// The size of some costs, with enough added that a trifling fight does not count as much as a hard one.
fn cost_scale(ratings: &Ratings, costs: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = costs.len().max(1) as f64;
    (costs.sum::<f64>() / count).max(0.0) + 0.1 * USUAL_HEALTH * ratings.unit
}

/// The rows for fitting weights. Each turn of a fight is a group, of the trials that got so far.
fn turns_of(ratings: &Ratings, trials: &[Trial]) -> Vec<Group> {
    let group = |turn: usize| {
        let row = |trial: &Trial| {
            trial.turns.get(turn).map(|(cells, spent)| Observation::new(spent - trial.cost, cells.clone()))
        };
        let rows: Vec<_> = trials.iter().filter_map(row).collect();
        // The turns of one trial share their luck, so each tells less than it seems to.
        (rows.len() > 1).then(|| Group { noise: 0.7 * cost_scale(ratings, rows.iter().map(|row| -row.outcome)), rows })
    };
    (0..).map_while(group).collect()
}

fn fit_worths(ratings: &mut Ratings, rating_trials: &RatingTrials) {
    let mut columns = Columns { entries: ratings.worths.len(), pairs: BTreeMap::new() };
    // A starting card is always there, so it adds nothing to another's own worth.
    let drafted = |card| Some(ratings.combos.base(card)).filter(|card| !rating_trials.starting.contains(card));
    let scale_of = |fight: &Fight| cost_scale(ratings, fight.trials.iter().map(|trial| trial.cost));
    let usual = rating_trials.fights.iter().map(scale_of).sum::<f64>() / rating_trials.fights.len() as f64;
    let group = |fight: &Fight| {
        let scale = scale_of(fight);
        let row =
            |trial: &Trial| Observation::new(-trial.cost / scale, columns.filled(&fight.deck, &trial.gifts, drafted));
        // Runs are lost in the costly fights, so a share that is saved there counts for more.
        Group { rows: fight.trials.iter().map(row).collect(), noise: 0.4 * (usual / scale).sqrt() }
    };
    let groups: Vec<_> = rating_trials.fights.iter().map(group).collect();
    let (mut weights, mut prior_deviations) = (ratings.worths.clone(), vec![ENTRY_PRIOR; columns.first_pair()]);
    prior_deviations.resize(columns.first_pair() + columns.pairs.len(), PAIR_PRIOR);
    weights.resize(prior_deviations.len(), 0.0);
    for gift in &rating_trials.gift_pool {
        if let Gift::Card { card, upgrade: Some(upgrade) } = gift {
            weights[upgrade.index()] -= weights[card.index()];
            prior_deviations[upgrade.index()] = UPGRADE_PRIOR;
        }
    }
    regression::fit(&mut weights, &groups, |column| prior_deviations[column]);
    ratings.combos.savings = columns.pairs.iter().map(|(pair, column)| (*pair, weights[*column])).collect();
    let worth = |gift| columns.of(gift).into_iter().map(|column| weights[column]).sum::<f64>();
    for &gift in &rating_trials.gift_pool {
        match gift {
            Gift::Card { card, upgrade } => {
                ratings.worths[card.index()] = worth(Gift::Card { card, upgrade: None });
                if let Some(upgrade) = upgrade {
                    ratings.worths[upgrade.index()] = worth(gift);
                }
            }
            Gift::Relic(relic) => ratings.worths[relic.index()] = worth(gift),
        }
    }
}

/// A coin is worth what it buys of a middling bargain.
fn fit_currencies(ratings: &mut Ratings, rating_trials: &RatingTrials) {
    let mut bargains = BTreeMap::<EntryNumber, Vec<f64>>::new();
    for &(good, currency, price) in
        rating_trials.goods.iter().filter(|(good, _, price)| *price > 0 && ratings.worth(*good) > 0.0)
    {
        bargains.entry(currency).or_default().push(ratings.worth(good) / price as f64);
    }
    for (currency, mut bargains) in bargains {
        bargains.sort_by(f64::total_cmp);
        ratings.worths[currency.index()] = bargains[bargains.len() / 2];
    }
}
