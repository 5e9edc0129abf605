//! Which cards and relics the document ties to each other: one names the other, or few others name what both do.

use std::collections::BTreeMap;

use roguewright_engine::internal::sim::EntryNumber;

use super::fight::Link;

/// Those who name the same entry are kin only if there are at most this many.
const LARGEST_FAMILY: usize = 12;

/// How closely the document ties two entries, from 0 to 1.
#[derive(Default)]
pub struct Kinship(BTreeMap<[EntryNumber; 2], f64>);

impl Kinship {
    /// `is_given` says whether trials can add an entry.
    pub fn new(links: &[Link], is_given: impl Fn(EntryNumber) -> bool) -> Self {
        let mut families = BTreeMap::<_, Vec<_>>::new();
        for link in links.iter().filter(|link| is_given(link.holding) && link.holding != link.named) {
            let family = families
                .entry(link.named)
                .or_insert_with(|| is_given(link.named).then_some(link.named).into_iter().collect());
            family.push(link.holding);
        }
        let mut ties = BTreeMap::<_, f64>::new();
        for family in families.values().filter(|family| family.len() <= LARGEST_FAMILY) {
            for (place, &one) in family.iter().enumerate() {
                for &other in &family[place + 1..] {
                    let tie = ties.entry([one.min(other), one.max(other)]).or_default();
                    *tie = tie.max((2.0 / family.len() as f64).sqrt());
                }
            }
        }
        Self(ties)
    }

    pub fn tie(&self, members: [EntryNumber; 2]) -> f64 {
        self.0.get(&members).copied().unwrap_or_default()
    }

    /// All pairs that are tied, from the closest down.
    pub fn pairs(&self) -> Vec<[EntryNumber; 2]> {
        let mut pairs: Vec<_> = self.0.iter().collect();
        pairs.sort_by(|one, other| other.1.total_cmp(one.1));
        pairs.into_iter().map(|(members, _)| *members).collect()
    }
}
