//! What a study counts. An upgrade counts as its card. Nothing here grows beyond a bound with the number of runs.

use std::collections::BTreeMap;

use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::sim::{EntryNumber, Skill};
use serde::{Deserialize, Serialize};

use crate::clusters::{Cluster, Subtotal};
use crate::count_map::{CountMap, First, Join, joined};
use crate::seeds::{RatingNumber, cluster_of};
use crate::statistics::{Confidence, Estimate, Moments};
use crate::summary::Summary;

/// How many runs are listed one by one.
const LISTED: usize = 1000;

/// A moment of a run, which can be played again from its seed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ReplayPoint {
    /// Whether this is one of the seed's further runs, in which offers are decided by lot.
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
    /// Which of the seed's experiments it is, from 0.
    #[serde(default, skip_serializing_if = "is_zero")]
    #[serde(rename = "experiment")]
    pub experiment: u32,
}

pub(super) fn is_zero<T: Default + PartialEq>(number: &T) -> bool {
    *number == T::default()
}

impl ReplayPoint {
    pub fn of_run(party: usize, seed: u64) -> Self {
        Self { party, seed, ..Self::default() }
    }

    /// The seed of the run itself. Each experiment has a map and offers of its own.
    pub(super) fn run_seed(self) -> u64 {
        if self.is_experiment {
            Generator::new(self.seed, self.experiment, "experiments").below(u64::MAX)
        } else {
            self.seed
        }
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
    /// For a weapon or a relic, the ticks for which the heroes had it.
    #[serde(default, skip_serializing_if = "is_zero")]
    #[serde(rename = "ticks")]
    pub ticks: u64,
    /// For each enemy that it has felled in a room, the ticks since that one's first wound.
    #[serde(default, skip_serializing_if = "is_empty")]
    #[serde(rename = "kill_ticks")]
    pub kill_ticks: Moments,
}
joined!(Uses { offers, picks, fights, plays, damage, first_pick, ticks, kill_ticks });

fn is_empty(moments: &Moments) -> bool {
    moments.count == 0
}

/// The counts of one stretch of real time, of the runs that began it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeCounts {
    /// The leading hero's level as it began.
    #[serde(rename = "level")]
    pub level: Moments,
    /// What the heroes lost in it, in thousandths of their maximum health.
    #[serde(rename = "lost")]
    pub lost: Moments,
}
joined!(TimeCounts { level, lost });

impl TimeCounts {
    pub const SECONDS: u32 = 30;
}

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
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(rename = "losses_by_cluster")]
    losses_by_cluster: CountMap<Cluster, u64>,
}
joined!(FightCounts { health_lost, turns, losses, first, first_loss, losses_by_cluster });

impl FightCounts {
    /// The share of the fights in which the run was lost.
    pub fn deadliness(&self, confidence: Confidence) -> Estimate {
        let fights = self.health_lost.clusters.iter().map(|(cluster, Subtotal(fights, _))| (*cluster, *fights));
        self.share_of(self.health_lost.count, fights, confidence)
    }

    /// The runs that were lost here as a share of some total, which is given by cluster too.
    pub fn share_of(
        &self,
        total: u64,
        totals: impl Iterator<Item = (Cluster, u64)>,
        confidence: Confidence,
    ) -> Estimate {
        let losses = |cluster| self.losses_by_cluster.get(&cluster).copied().unwrap_or_default();
        let subtotals = totals.map(|(cluster, total)| (cluster, Subtotal(total, losses(cluster).into())));
        Estimate::of_share(self.losses, total, &subtotals.collect::<Vec<_>>().into(), confidence)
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
    /// For each that has fallen in a room, the ticks since its first wound.
    #[serde(default, skip_serializing_if = "is_empty")]
    #[serde(rename = "kill_ticks")]
    pub kill_ticks: Moments,
}
joined!(EnemyCounts { harm, last_blows, first, kill_ticks });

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

/// What a lot decides on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Subject {
    /// Getting a card, a relic or an item that is on offer.
    #[serde(rename = "gain")]
    Gain(EntryNumber),
    /// Getting the second, for heroes who hold the first.
    #[serde(rename = "beside")]
    Beside([EntryNumber; 2]),
    /// Keeping one copy of a starting card.
    #[serde(rename = "starting")]
    Starting(EntryNumber),
    #[serde(rename = "upgrade")]
    Upgrade(EntryNumber),
    /// Choosing an option of a page, and not another of its options.
    #[serde(rename = "option")]
    Option(u32, u32),
}

/// Only lots of the same stratum are compared with each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Stratum {
    #[serde(rename = "party")]
    pub party: usize,
    /// The lot's chance, in percent.
    #[serde(rename = "chance")]
    pub chance: u32,
    /// The act of the lot, if nothing better is known of how the run stood then.
    #[serde(rename = "act")]
    pub act: u32,
}

/// The outcomes of lots are counted in these parts of a win, or of a point of the score.
pub const PARTS: f64 = 1000.0;

/// The counts of one floor, in thousandths of the heroes' maximum health.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FloorCounts {
    /// What they came with.
    #[serde(rename = "health")]
    pub health: Moments,
    /// What they lost there, whatever they healed.
    #[serde(rename = "lost")]
    pub lost: Moments,
}
joined!(FloorCounts { health, lost });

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
    /// What shards of the first format have in place of `lots`: by card or relic, party and act, in whole wins.
    #[serde(rename = "arms")]
    pub arms: CountMap<(EntryNumber, usize, u32), [Moments; 2]>,
    /// Where each was given, in a run that was lost and in one that was won.
    #[serde(rename = "gifts")]
    pub gifts: CountMap<EntryNumber, [First<ReplayPoint>; 2]>,
    #[serde(rename = "loops")]
    pub loops: CountMap<Loop, Occurrences>,
    /// How much better than expected the runs ended that a lot denied something, and that it gave it. In [`PARTS`].
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(rename = "lots")]
    pub lots: CountMap<(Subject, Stratum), [Moments; 2]>,
    /// What the ratings have taken each subject's lots to be worth: their weight, and the weighted sum in [`PARTS`].
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(rename = "forecasts")]
    pub forecasts: CountMap<Subject, Subtotal>,
    /// In how many experiments the ratings have held each pair to be more than its halves.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(rename = "beliefs")]
    pub beliefs: CountMap<[EntryNumber; 2], u64>,
    /// By party, the measure of each experiment.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(rename = "experiments")]
    pub experiments: CountMap<usize, Moments>,
    /// By page and option: how often it could be chosen, and was.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(rename = "options")]
    pub options: CountMap<(u32, u32), Uses>,
    /// By party and floor.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(rename = "floors")]
    pub floors: CountMap<(usize, u32), FloorCounts>,
    /// By party and the theme of its deck, if it had one: the measure of the runs that got halfway.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(rename = "archetypes")]
    pub archetypes: CountMap<(usize, Option<EntryNumber>), ArchetypeCounts>,
    /// By party, the runs of the players other than the study's own.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(rename = "players")]
    pub players: CountMap<(usize, Skill), PlayerCounts>,
    /// By party, and by the number of the stretch of real time.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(rename = "times")]
    pub times: CountMap<(usize, u32), TimeCounts>,
}
joined!(Counts {
    summaries,
    changes,
    endings,
    met,
    uses,
    fights,
    enemies,
    exposures,
    arms,
    gifts,
    loops,
    lots,
    forecasts,
    beliefs,
    experiments,
    options,
    floors,
    archetypes,
    players,
    times
});

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArchetypeCounts {
    #[serde(rename = "results")]
    pub results: Moments,
    #[serde(rename = "first_win")]
    pub first_win: First<ReplayPoint>,
}
joined!(ArchetypeCounts { results, first_win });

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerCounts {
    #[serde(rename = "summary")]
    pub summary: Summary,
    /// As in [`Counts::changes`].
    #[serde(rename = "changes")]
    pub changes: Moments,
}
joined!(PlayerCounts { summary, changes });

impl Counts {
    /// Notes whose luck these counts share. They must be the counts of one seed.
    pub(super) fn assign_cluster(&mut self, rating: Option<RatingNumber>, seed: u64) {
        if let Some(rating) = rating.map(cluster_of) {
            let others = self.players.values_mut().map(|player| &mut player.summary);
            for summary in self.summaries.values_mut().chain(others) {
                summary.assign_cluster(rating);
            }
            let of_runs = (self.changes.values_mut().chain(self.lots.values_mut().flatten()))
                .chain(self.players.values_mut().map(|player| &mut player.changes))
                .chain(self.archetypes.values_mut().map(|archetype| &mut archetype.results))
                .chain(self.floors.values_mut().flat_map(|floor| [&mut floor.health, &mut floor.lost]));
            of_runs.for_each(|moments| moments.assign_cluster(rating));
        }
        // Without ratings the runs are independent, but the fights and the enemies of one run are not.
        let cluster = cluster_of(rating.unwrap_or(seed));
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
