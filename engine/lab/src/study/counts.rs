//! What a study counts. An upgrade counts as its card. Nothing here grows beyond a bound with the number of runs.

use roguewright_engine::internal::sim::EntryNumber;
use serde::{Deserialize, Serialize};

use crate::clusters::{Cluster, Subtotal};
use crate::ledger::{First, Join, Ledger, joined};
use crate::panel::{MOST_RATINGS, RatingNumber};
use crate::statistics::{Confidence, Moments};
use crate::{Estimate, Summary};

/// How many runs are listed one by one.
const LISTED: usize = 1000;

/// A moment of a run, which can be played again from its seed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ReplayPoint {
    /// It is the seed's second run, in which cards and relics are given by lot.
    pub is_experiment: bool,
    pub seed: u64,
    pub party: usize,
    /// How many inputs and changes by hand came before.
    pub position: u32,
    /// The run leaves the bot's course there, to try a combo.
    pub is_probe: bool,
}

impl ReplayPoint {
    pub fn of_run(party: usize, seed: u64) -> Self {
        Self { party, seed, ..Self::default() }
    }
}

/// Of one card, relic or item.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Uses {
    pub offers: u64,
    pub picks: u64,
    /// Those in which it was in a deck, or was played.
    pub fights: u64,
    pub plays: u64,
    pub damage: i128,
    pub first_pick: First<ReplayPoint>,
}
joined!(Uses { offers, picks, fights, plays, damage, first_pick });

/// In one encounter or room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Battles {
    pub health_lost: Moments,
    pub turns: u64,
    pub losses: u64,
    pub first: First<ReplayPoint>,
    pub first_loss: First<ReplayPoint>,
    #[serde(default, skip_serializing_if = "std::collections::BTreeMap::is_empty")]
    losses_by_cluster: Ledger<Cluster, u64>,
}
joined!(Battles { health_lost, turns, losses, first, first_loss, losses_by_cluster });

impl Battles {
    /// The share of them in which the run was lost.
    pub fn deadliness(&self, confidence: Confidence) -> Estimate {
        let mut subtotals = self.health_lost.clusters.clone();
        for (cluster, Subtotal(_, hits)) in subtotals.iter_mut() {
            *hits = self.losses_by_cluster.get(cluster).copied().unwrap_or_default().into();
        }
        Estimate::of_share(self.losses, self.health_lost.count, &subtotals, confidence)
    }
}

/// Of one enemy or mutation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Foes {
    /// The health that each took from the heroes.
    pub harm: Moments,
    pub last_blows: u64,
    pub first: First<ReplayPoint>,
}
joined!(Foes { harm, last_blows, first });

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sightings {
    pub runs: u64,
    pub first: First<ReplayPoint>,
}
joined!(Sightings { runs, first });

/// What a run was held up by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Loop {
    /// One turn had no end, with these cards or rules going round.
    Combo(Vec<EntryNumber>),
    /// An encounter or a room had no end.
    Stall(Option<EntryNumber>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    /// `None` if it stalled.
    pub is_won: Option<bool>,
    pub floors: u32,
    pub score: i64,
    pub place: Option<EntryNumber>,
}

/// By seed and party, for the lowest seeds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Endings(pub Ledger<(u64, usize), Ending>);

impl Join for Endings {
    fn join(&mut self, other: Self) {
        self.0.extend(Vec::from(other.0));
        while self.0.len() > LISTED {
            self.0.pop_last();
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    /// By party.
    pub summaries: Ledger<usize, Summary>,
    /// By party, how much better each run went than the baseline's with its seed.
    pub changes: Ledger<usize, Moments>,
    pub endings: Endings,
    /// In how many runs each entry was offered or in play.
    pub met: Ledger<EntryNumber, u64>,
    pub uses: Ledger<EntryNumber, Uses>,
    /// By encounter or room, and party.
    pub battles: Ledger<(EntryNumber, usize), Battles>,
    pub foes: Ledger<EntryNumber, Foes>,
    /// By mutation, or `None` for all alike: the health lost in each encounter, and to each enemy in real time.
    pub exposures: Ledger<(Option<EntryNumber>, EntryNumber), Moments>,
    /// By card or relic, party and act of its first offer: how the runs ended that were denied it, and given it.
    pub arms: Ledger<(EntryNumber, usize, u32), [Moments; 2]>,
    /// Where each was given, in a run that was lost and in one that was won.
    pub gifts: Ledger<EntryNumber, [First<ReplayPoint>; 2]>,
    pub loops: Ledger<Loop, Sightings>,
}
joined!(Counts { summaries, changes, endings, met, uses, battles, foes, exposures, arms, gifts, loops });

impl Counts {
    /// These are the counts of one seed. This notes whose luck they share.
    pub(super) fn put_in(&mut self, rating: Option<RatingNumber>, seed: u64) {
        if let Some(rating) = rating {
            for summary in self.summaries.values_mut() {
                summary.put_in(rating);
            }
            for of_runs in self.changes.values_mut().chain(self.arms.values_mut().flatten()) {
                of_runs.put_in(rating);
            }
        }
        // Without ratings the runs are independent, but the fights and the enemies of one run are not.
        let cluster = rating.unwrap_or((seed % u64::from(MOST_RATINGS)) as Cluster);
        for battles in self.battles.values_mut() {
            battles.health_lost.put_in(cluster);
            *battles.losses_by_cluster.at(cluster) = battles.losses;
        }
        for within_runs in self.foes.values_mut().map(|foes| &mut foes.harm).chain(self.exposures.values_mut()) {
            within_runs.put_in(cluster);
        }
    }

    /// These are the counts of one seed, so a loop counts once however often it is seen.
    pub(super) fn sight(&mut self, found: Loop, witness: ReplayPoint) {
        let sightings = self.loops.at(found);
        sightings.runs = 1;
        sightings.first.see(witness);
    }
}
