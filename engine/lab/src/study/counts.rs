//! What a study counts. An upgrade counts as its card. Nothing here grows beyond a bound with the number of runs.

use roguewright_engine::internal::sim::EntryNumber;
use serde::{Deserialize, Serialize};

use crate::clusters::{Cluster, Subtotal};
use crate::count_map::{CountMap, First, Join, joined};
use crate::seeds::{MOST_RATINGS, RatingNumber};
use crate::statistics::{Confidence, Estimate, Moments};
use crate::summary::Summary;

/// How many runs are listed one by one.
const LISTED: usize = 1000;

/// A moment of a run, which can be played again from its seed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ReplayPoint {
    /// Whether this is the seed's second run, in which cards and relics are given by lot.
    #[serde(rename = "is_experiment")]
    pub is_experiment: bool,
    #[serde(rename = "seed")]
    pub seed: u64,
    #[serde(rename = "party")]
    pub party: usize,
    /// How many inputs and changes by hand came before.
    #[serde(rename = "position")]
    pub position: u32,
    /// The run leaves the bot's course there, to try a combo.
    #[serde(rename = "is_probe")]
    pub is_probe: bool,
}

impl ReplayPoint {
    pub fn of_run(party: usize, seed: u64) -> Self {
        Self { party, seed, ..Self::default() }
    }
}

/// The counts of one card, relic or item.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Uses {
    #[serde(rename = "offers")]
    pub offers: u64,
    #[serde(rename = "picks")]
    pub picks: u64,
    /// The fights in which it was in a deck, or was played.
    #[serde(rename = "fights")]
    pub fights: u64,
    #[serde(rename = "plays")]
    pub plays: u64,
    #[serde(rename = "damage")]
    pub damage: i128,
    #[serde(rename = "first_pick")]
    pub first_pick: First<ReplayPoint>,
}
joined!(Uses { offers, picks, fights, plays, damage, first_pick });

/// The counts of the fights in one encounter or room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FightCounts {
    #[serde(rename = "health_lost")]
    pub health_lost: Moments,
    #[serde(rename = "turns")]
    pub turns: u64,
    #[serde(rename = "losses")]
    pub losses: u64,
    #[serde(rename = "first")]
    pub first: First<ReplayPoint>,
    #[serde(rename = "first_loss")]
    pub first_loss: First<ReplayPoint>,
    #[serde(default, skip_serializing_if = "std::collections::BTreeMap::is_empty")]
    #[serde(rename = "losses_by_cluster")]
    losses_by_cluster: CountMap<Cluster, u64>,
}
joined!(FightCounts { health_lost, turns, losses, first, first_loss, losses_by_cluster });

impl FightCounts {
    /// The share of the fights in which the run was lost.
    pub fn deadliness(&self, confidence: Confidence) -> Estimate {
        let mut subtotals = self.health_lost.clusters.clone();
        for (cluster, Subtotal(_, hits)) in subtotals.iter_mut() {
            *hits = self.losses_by_cluster.get(cluster).copied().unwrap_or_default().into();
        }
        Estimate::of_share(self.losses, self.health_lost.count, &subtotals, confidence)
    }
}

/// The counts of one enemy or mutation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EnemyCounts {
    /// The health that each took from the heroes.
    #[serde(rename = "harm")]
    pub harm: Moments,
    #[serde(rename = "last_blows")]
    pub last_blows: u64,
    #[serde(rename = "first")]
    pub first: First<ReplayPoint>,
}
joined!(EnemyCounts { harm, last_blows, first });

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Occurrences {
    #[serde(rename = "runs")]
    pub runs: u64,
    #[serde(rename = "first")]
    pub first: First<ReplayPoint>,
}
joined!(Occurrences { runs, first });

/// What a run was held up by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Loop {
    /// One turn had no end, with these cards or rules going round.
    #[serde(rename = "combo")]
    Combo(Vec<EntryNumber>),
    /// An encounter or a room had no end.
    #[serde(rename = "stall")]
    Stall(Option<EntryNumber>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    /// `None` if it stalled.
    #[serde(rename = "is_won")]
    pub is_won: Option<bool>,
    #[serde(rename = "floors")]
    pub floors: u32,
    #[serde(rename = "score")]
    pub score: i64,
    #[serde(rename = "place")]
    pub place: Option<EntryNumber>,
}

/// How single runs ended, by seed and party. Only the lowest seeds are kept.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Endings(pub CountMap<(u64, usize), Ending>);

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
    /// How the runs ended, by party.
    #[serde(rename = "summaries")]
    pub summaries: CountMap<usize, Summary>,
    /// By party, how much better each run went than the baseline's with its seed.
    #[serde(rename = "changes")]
    pub changes: CountMap<usize, Moments>,
    #[serde(rename = "endings")]
    pub endings: Endings,
    /// In how many runs each entry was offered or in play.
    #[serde(rename = "met")]
    pub met: CountMap<EntryNumber, u64>,
    #[serde(rename = "uses")]
    pub uses: CountMap<EntryNumber, Uses>,
    /// The fights, by encounter or room and by party.
    #[serde(rename = "battles")]
    pub fights: CountMap<(EntryNumber, usize), FightCounts>,
    #[serde(rename = "foes")]
    pub enemies: CountMap<EntryNumber, EnemyCounts>,
    /// By mutation, or `None` for all alike: the health lost in each encounter, and to each enemy in real time.
    #[serde(rename = "exposures")]
    pub exposures: CountMap<(Option<EntryNumber>, EntryNumber), Moments>,
    /// By card or relic, party and act of its first offer: how the runs ended that were denied it, and given it.
    #[serde(rename = "arms")]
    pub arms: CountMap<(EntryNumber, usize, u32), [Moments; 2]>,
    /// Where each was given, in a run that was lost and in one that was won.
    #[serde(rename = "gifts")]
    pub gifts: CountMap<EntryNumber, [First<ReplayPoint>; 2]>,
    #[serde(rename = "loops")]
    pub loops: CountMap<Loop, Occurrences>,
}
joined!(Counts { summaries, changes, endings, met, uses, fights, enemies, exposures, arms, gifts, loops });

impl Counts {
    /// Notes whose luck these counts share. They must be the counts of one seed.
    pub(super) fn assign_cluster(&mut self, rating: Option<RatingNumber>, seed: u64) {
        if let Some(rating) = rating {
            for summary in self.summaries.values_mut() {
                summary.assign_cluster(rating);
            }
            for of_runs in self.changes.values_mut().chain(self.arms.values_mut().flatten()) {
                of_runs.assign_cluster(rating);
            }
        }
        // Without ratings the runs are independent, but the fights and the enemies of one run are not.
        let cluster = rating.unwrap_or((seed % u64::from(MOST_RATINGS)) as Cluster);
        for fights in self.fights.values_mut() {
            fights.health_lost.assign_cluster(cluster);
            *fights.losses_by_cluster.at(cluster) = fights.losses;
        }
        for within_runs in self.enemies.values_mut().map(|enemies| &mut enemies.harm).chain(self.exposures.values_mut())
        {
            within_runs.assign_cluster(cluster);
        }
    }

    /// Notes a loop. These must be the counts of one seed, so that a loop counts once however often it is seen.
    pub(super) fn note_loop(&mut self, found: Loop, replay_point: ReplayPoint) {
        let occurrences = self.loops.at(found);
        occurrences.runs = 1;
        occurrences.first.see(replay_point);
    }
}
