//! What each feature of a fight is worth, in points of the heroes' health.

use roguewright_engine::internal::sim::{Aspect, EntryNumber, Feature, Holder, VisibleState};

const ASPECTS: usize = Aspect::Hand as usize + 1;
const KINDS: usize = 3 * ASPECTS;
/// Whatever statuses an enemy has, they remain this share of the threat that they were. Otherwise killing one could
/// seem a loss.
const LEAST_THREAT: f64 = 0.1;

/// One table of the weights that hold for any entry, and then one for each entry of what it adds to those.
/// Each kind of feature has two columns: what it is worth as such, and for each unit of the fight's reach.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights(pub Vec<f64>);

const TABLE: usize = 2 * KINDS;

fn kind(holder: Holder, aspect: Aspect) -> usize {
    2 * (holder as usize * ASPECTS + aspect as usize)
}

fn table(entry: EntryNumber) -> usize {
    (entry.index() + 1) * TABLE
}

fn is_presence_or_health(aspect: Aspect) -> bool {
    matches!(aspect, Aspect::Presence | Aspect::Health)
}

/// Stacks beyond the first few count for less and less, so that a rare great pile does not seem priceless.
fn measure(Feature { aspect, amount, .. }: Feature) -> f64 {
    const KNEE: f64 = 8.0;
    let size = amount.abs() as f64;
    if is_presence_or_health(aspect) || size <= KNEE {
        amount as f64
    } else {
        (2.0 * (KNEE * size).sqrt() - KNEE).copysign(amount as f64)
    }
}

impl Weights {
    pub fn guessed(unit: f64, entries: usize) -> Self {
        use {Aspect::*, Holder::*};
        let mut weights = vec![0.0; (entries + 1) * TABLE];
        for (holder, aspect, flat, by_remaining) in [
            (Hero, StatusFromHeroes, 1.0, 0.8),
            (Hero, StatusFromEnemies, -0.4, 0.0),
            (Hero, Pending, 2.0, 0.5),
            (Hero, Stock, 0.5, 0.0),
            (Hero, Hand, 0.5, 0.0),
            (Ally, Presence, 3.0, 0.0),
            (Ally, StatusFromHeroes, 0.8, 0.0),
            (Enemy, Presence, -4.0, 0.0),
            (Enemy, StatusFromHeroes, 0.8, 0.0),
            (Enemy, StatusFromEnemies, -0.4, 0.0),
            (Enemy, Pending, -1.0, 0.0),
        ] {
            weights[kind(holder, aspect)] = unit * flat;
            weights[kind(holder, aspect) + 1] = unit * by_remaining;
        }
        weights[kind(Ally, Health)] = 0.3;
        weights[kind(Enemy, Health)] = -0.5;
        Self(weights)
    }

    /// How far the truth may well be from the guess at this column.
    pub fn prior_deviation(column: usize, unit: f64) -> f64 {
        let aspect = column % TABLE / 2 % ASPECTS;
        let is_general = column < TABLE;
        match aspect {
            _ if aspect == Aspect::Health as usize => 0.15,
            _ if aspect == Aspect::Presence as usize => 3.0 * unit,
            _ if is_general => 0.3 * unit,
            _ => 1.5 * unit,
        }
    }

    /// The columns that a moment of a fight fills, and with what. A column may come more than once.
    pub fn columns(visible: VisibleState<'_>, fight_remaining: f64, mut fill: impl FnMut(usize, f64)) {
        visible.features(|feature| {
            let general = kind(feature.holder, feature.aspect);
            let amount = measure(feature);
            for column in [general, table(feature.entry) + general].into_iter().filter(|_| is_weighed(feature)) {
                fill(column, amount);
                if !is_presence_or_health(feature.aspect) {
                    fill(column + 1, amount * fight_remaining);
                }
            }
        });
    }

    pub fn sum(&self, visible: VisibleState<'_>, fight_remaining: f64) -> f64 {
        // `body` is what the present fighter's presence and health are worth, and `burden` what their other features
        // are.
        let mut total = 0.0;
        let mut body = 0.0_f64;
        let mut burden = 0.0_f64;
        let mut is_enemy = false;
        let close = |body: f64, burden: f64, is_enemy| {
            body + if is_enemy { burden.min((LEAST_THREAT - 1.0) * body) } else { burden }
        };
        visible.features(|feature| {
            if feature.aspect == Aspect::Presence {
                total += close(body, burden, is_enemy);
                body = 0.0;
                burden = 0.0;
                is_enemy = feature.holder == Holder::Enemy;
            }
            let general = kind(feature.holder, feature.aspect);
            let own = self.0.get(table(feature.entry) + general..).filter(|_| is_weighed(feature));
            let Some([flat, by_remaining, ..]) = own else { return };
            let weight = self.0[general] + flat + fight_remaining * (self.0[general + 1] + by_remaining);
            match feature.aspect {
                // Chance may have made an enemy seem harmless, but hurting them is never bad.
                Aspect::Health if is_enemy => body += measure(feature) * weight.min(-0.1),
                Aspect::Presence if is_enemy => body += weight.min(0.0),
                _ => burden += measure(feature) * weight,
            }
        });
        total + close(body, burden, is_enemy)
    }

    pub fn take_general(&mut self, other: &Self) {
        self.0[..TABLE].copy_from_slice(&other.0[..TABLE]);
    }

    pub fn take_own(&mut self, entry: EntryNumber, other: &Self, theirs: EntryNumber) {
        self.0[table(entry)..][..TABLE].copy_from_slice(&other.0[table(theirs)..][..TABLE]);
    }
}

/// The heroes' own health is what everything else is measured in.
fn is_weighed(feature: Feature) -> bool {
    feature.holder != Holder::Hero || !is_presence_or_health(feature.aspect)
}
