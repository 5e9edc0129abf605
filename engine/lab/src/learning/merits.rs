//! A first opinion of each card, from what the bot judged its plays to gain.
//!
//! A card's merit is the share of all that a fight's plays gained which came from it, beyond what its fuel would have
//! gained otherwise. That has far less luck in it than what the fight cost, though it repeats the bot's mistakes. So it
//! is only one column of the regression that finds the cards' powers.

use super::records::FightRecord;
use crate::ratings::deck::DeckValue;

/// Fuel that is spent on the next best card gains this share of what fuel gains on average.
const NEXT_BEST: f64 = 0.7;
/// A merit is pulled toward that of its base, or of a usual card, as if by this many fights.
const DOUBT: f64 = 4.0;

/// By entry: how far its merit is above that of a usual card or, for an upgrade, above that of its base. Each fight
/// comes with how much it counts, which is 1 on average.
pub fn merits<'a>(deck: &DeckValue, fights: impl Iterator<Item = (&'a FightRecord, f64)>) -> Vec<f64> {
    let mut sums = vec![(0.0, 0.0); deck.facts.len()];
    for (record, weight) in fights {
        let [gain, spent] =
            record.plays.iter().fold([0.0; 2], |[gain, spent], (_, it)| [gain + it.gain, spent + it.spent]);
        if gain <= 0.0 {
            continue;
        }
        for (card, bargain) in &record.plays {
            sums[card.index()].0 += weight * (bargain.gain / gain - NEXT_BEST * bargain.spent / spent.max(1.0));
        }
        record.held.cards().for_each(|(card, share)| sums[card.index()].1 += weight * share);
    }
    // A card that is made in a fight is played without being held.
    let held = || sums.iter().filter(|(_, copies)| *copies > 0.0);
    let usual = held().map(|it| it.0).sum::<f64>() / held().map(|it| it.1).sum::<f64>().max(1.0);
    let above = |entry: usize, prior: f64| match sums[entry] {
        (_, 0.0) => 0.0,
        (merit, copies) => (merit - prior * copies) / (copies + DOUBT),
    };
    let merit = |(entry, base): (usize, usize)| {
        if entry == base { above(entry, usual) } else { above(entry, usual + above(base, usual)) }
    };
    deck.facts.iter().map(|facts| facts.base.index()).enumerate().map(merit).collect()
}
