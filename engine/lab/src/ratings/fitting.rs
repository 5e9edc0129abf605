//! From bouts to ratings.

use std::collections::BTreeMap;

use roguewright_engine::internal::sim::EntryNumber;

use super::combos::{self, Pair};
use super::regression::{self, Group, Row};
use super::sparring::{Bout, Fight, Gift, Sparring};
use super::weights::Weights;
use super::{Ratings, USUAL_HEALTH};

/// One for each entry, three for what all cards, all upgrades and all relics share, and one for each pair that is met.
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
        let (mut after, mut cells) = (before.clone(), Vec::new());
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

impl Ratings {
    /// These ratings are the guess from which the bouts lead away.
    pub(super) fn fitted_to(&self, sparring: &Sparring) -> Self {
        let mut fitted = self.clone();
        let turns: Vec<_> = sparring.fights.iter().flat_map(|fight| self.turns_of(&fight.bouts)).collect();
        regression::fit(&mut fitted.weights.0, &turns, |column| Weights::doubt(column, self.unit));
        fitted.fit_worths(sparring);
        fitted.fit_currencies(sparring);
        fitted
    }

    /// The size of some costs, with enough added that a trifling fight does not count as much as a hard one.
    fn scale(&self, costs: impl ExactSizeIterator<Item = f64>) -> f64 {
        let count = costs.len().max(1) as f64;
        (costs.sum::<f64>() / count).max(0.0) + 0.1 * USUAL_HEALTH * self.unit
    }

    /// Each turn of a fight is a group, of the bouts that got so far.
    fn turns_of(&self, bouts: &[Bout]) -> Vec<Group> {
        let group = |turn: usize| {
            let row =
                |bout: &Bout| bout.turns.get(turn).map(|(cells, spent)| Row::new(spent - bout.cost, cells.clone()));
            let rows: Vec<_> = bouts.iter().filter_map(row).collect();
            // The turns of one bout share their luck, so each tells less than it seems to.
            (rows.len() > 1).then(|| Group { noise: 0.7 * self.scale(rows.iter().map(|row| -row.outcome)), rows })
        };
        (0..).map_while(group).collect()
    }

    fn fit_worths(&mut self, sparring: &Sparring) {
        let mut columns = Columns { entries: self.worths.len(), pairs: BTreeMap::new() };
        // A starting card is always there, so it adds nothing to another's own worth.
        let drafted = |card| Some(self.combos.base(card)).filter(|card| !sparring.starting.contains(card));
        let scale_of = |fight: &Fight| self.scale(fight.bouts.iter().map(|bout| bout.cost));
        let usual = sparring.fights.iter().map(scale_of).sum::<f64>() / sparring.fights.len() as f64;
        let group = |fight: &Fight| {
            let scale = scale_of(fight);
            let row = |bout: &Bout| Row::new(-bout.cost / scale, columns.filled(&fight.deck, &bout.gifts, drafted));
            // Runs are lost in the costly fights, so a share that is saved there counts for more.
            Group { rows: fight.bouts.iter().map(row).collect(), noise: 0.4 * (usual / scale).sqrt() }
        };
        let groups: Vec<_> = sparring.fights.iter().map(group).collect();
        let (mut weights, mut doubts) = (self.worths.clone(), vec![0.07; columns.first_pair()]);
        doubts.resize(columns.first_pair() + columns.pairs.len(), 0.02);
        weights.resize(doubts.len(), 0.0);
        for gift in &sparring.wardrobe {
            if let Gift::Card { card, upgrade: Some(upgrade) } = gift {
                weights[upgrade.index()] -= weights[card.index()];
                doubts[upgrade.index()] = 0.025;
            }
        }
        regression::fit(&mut weights, &groups, |column| doubts[column]);
        self.combos.savings = columns.pairs.iter().map(|(pair, column)| (*pair, weights[*column])).collect();
        let worth = |gift| columns.of(gift).into_iter().map(|column| weights[column]).sum::<f64>();
        for &gift in &sparring.wardrobe {
            match gift {
                Gift::Card { card, upgrade } => {
                    self.worths[card.index()] = worth(Gift::Card { card, upgrade: None });
                    upgrade.into_iter().for_each(|upgrade| self.worths[upgrade.index()] = worth(gift));
                }
                Gift::Relic(relic) => self.worths[relic.index()] = worth(gift),
            }
        }
    }

    /// A coin is worth what it buys of a middling bargain.
    fn fit_currencies(&mut self, sparring: &Sparring) {
        let mut bargains = BTreeMap::<EntryNumber, Vec<f64>>::new();
        for &(good, currency, price) in
            sparring.goods.iter().filter(|(good, _, price)| *price > 0 && self.worth(*good) > 0.0)
        {
            bargains.entry(currency).or_default().push(self.worth(good) / price as f64);
        }
        for (currency, mut bargains) in bargains {
            bargains.sort_by(f64::total_cmp);
            self.worths[currency.index()] = bargains[bargains.len() / 2];
        }
    }
}
