//! What each feature of a fight is worth, in points of the heroes' health.

use roguewright_engine::internal::sim::{Aspect, EntryNumber, Feature, Holder, VisibleState};

const ASPECTS: usize = Aspect::Hand as usize + 1;
const KINDS: usize = 3 * ASPECTS;
/// However much ails an enemy, they remain this share of the threat that they were. Otherwise killing one could seem a loss.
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

fn is_bodily(aspect: Aspect) -> bool {
    matches!(aspect, Aspect::Presence | Aspect::Health)
}

/// Stacks beyond the first few count for less and less, so that a rare great pile does not seem priceless.
fn measure(Feature { aspect, amount, .. }: Feature) -> f64 {
    const KNEE: f64 = 8.0;
    let size = amount.abs() as f64;
    if is_bodily(aspect) || size <= KNEE {
        amount as f64
    } else {
        (2.0 * (KNEE * size).sqrt() - KNEE).copysign(amount as f64)
    }
}

impl Weights {
    pub fn guessed(unit: f64, entries: usize) -> Self {
        use {Aspect::*, Holder::*};
        let mut weights = vec![0.0; (entries + 1) * TABLE];
        for (holder, aspect, flat, by_reach) in [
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
            (weights[kind(holder, aspect)], weights[kind(holder, aspect) + 1]) = (unit * flat, unit * by_reach);
        }
        (weights[kind(Ally, Health)], weights[kind(Enemy, Health)]) = (0.3, -0.5);
        Self(weights)
    }

    /// How far the truth may well be from the guess at this column.
    pub fn doubt(column: usize, unit: f64) -> f64 {
        let (aspect, is_general) = (column % TABLE / 2 % ASPECTS, column < TABLE);
        match aspect {
            _ if aspect == Aspect::Health as usize => 0.15,
            _ if aspect == Aspect::Presence as usize => 3.0 * unit,
            _ if is_general => 0.3 * unit,
            _ => 1.5 * unit,
        }
    }

    /// The columns that a moment of a fight fills, and with what. A column may come more than once.
    pub fn columns(visible: VisibleState<'_>, reach: f64, mut fill: impl FnMut(usize, f64)) {
        visible.features(|feature| {
            let (general, amount) = (kind(feature.holder, feature.aspect), measure(feature));
            for column in [general, table(feature.entry) + general].into_iter().filter(|_| is_weighed(feature)) {
                fill(column, amount);
                if !is_bodily(feature.aspect) {
                    fill(column + 1, amount * reach);
                }
            }
        });
    }

    pub fn sum(&self, visible: VisibleState<'_>, reach: f64) -> f64 {
        // Of the fighter whose features are coming: what they are worth as a body, and by what they bear.
        let (mut total, mut body, mut burden, mut is_enemy) = (0.0, 0.0_f64, 0.0_f64, false);
        let close = |body: f64, burden: f64, is_enemy| {
            body + if is_enemy { burden.min((LEAST_THREAT - 1.0) * body) } else { burden }
        };
        visible.features(|feature| {
            if feature.aspect == Aspect::Presence {
                total += close(body, burden, is_enemy);
                (body, burden, is_enemy) = (0.0, 0.0, feature.holder == Holder::Enemy);
            }
            let general = kind(feature.holder, feature.aspect);
            let own = self.0.get(table(feature.entry) + general..).filter(|_| is_weighed(feature));
            let Some([flat, by_reach, ..]) = own else { return };
            let weight = self.0[general] + flat + reach * (self.0[general + 1] + by_reach);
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
    feature.holder != Holder::Hero || !is_bodily(feature.aspect)
}
