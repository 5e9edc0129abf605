//! From bouts to ratings.

use std::collections::BTreeMap;

use roguewright_engine::internal::lab::EntryNumber;

use super::regression::{self, Group, Row};
use super::sparring::{Bout, Gift, Sparring};
use super::weights::Weights;
use super::{Ratings, USUAL_HEALTH};

impl Ratings {
    /// These ratings are the guess from which the bouts lead away.
    pub(super) fn fitted_to(&self, sparring: &Sparring) -> Self {
        let mut fitted = self.clone();
        let turns: Vec<_> = sparring.fights.iter().flat_map(|bouts| self.turns_of(bouts)).collect();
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
        // An upgrade's column is what it adds to its card. The last three are what all cards, upgrades and relics share.
        let shared = self.worths.len();
        let columns = |gift: Gift| match gift {
            Gift::Card { card, upgrade: None } => vec![card.index(), shared],
            Gift::Card { card, upgrade: Some(upgrade) } => vec![card.index(), shared, upgrade.index(), shared + 1],
            Gift::Relic(relic) => vec![relic.index(), shared + 2],
        };
        let scale_of = |bouts: &[Bout]| self.scale(bouts.iter().map(|bout| bout.cost));
        let fights = || sparring.fights.iter().filter(|bouts| !bouts.is_empty()).map(Vec::as_slice);
        let usual = fights().map(scale_of).sum::<f64>() / sparring.fights.len() as f64;
        let group = |bouts: &[Bout]| {
            let scale = scale_of(bouts);
            let row = |bout: &Bout| {
                let cells = bout.gifts.iter().flat_map(|gift| columns(*gift)).map(|column| (column, 1.0));
                Row::new(-bout.cost / scale, cells.collect())
            };
            // Runs are lost in the costly fights, so a share that is saved there counts for more.
            Group { rows: bouts.iter().map(row).collect(), noise: 0.4 * (usual / scale).sqrt() }
        };
        let groups: Vec<_> = fights().map(group).collect();
        let (mut weights, mut doubts) = ([&self.worths[..], &[0.0; 3]].concat(), vec![0.07; shared + 3]);
        for gift in &sparring.wardrobe {
            if let Gift::Card { card, upgrade: Some(upgrade) } = gift {
                weights[upgrade.index()] -= weights[card.index()];
                doubts[upgrade.index()] = 0.025;
            }
        }
        regression::fit(&mut weights, &groups, |column| doubts[column]);
        let worth = |gift| columns(gift).into_iter().map(|column| weights[column]).sum::<f64>();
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
