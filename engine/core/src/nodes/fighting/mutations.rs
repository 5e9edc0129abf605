//! Giving fighters mutations.

use crate::kernel::mutations::{CHANCE, MUTATED, draw};
use crate::nodes::prelude::*;
use crate::world::Stream;

pub fn register(package: Package) -> Package {
    package.event(&MUTATED).value(&CHANCE).step::<Mutate>()
}

/// Gives fighters a mutation, if its filter allows and they do not have it. A hero keeps it for the run.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Mutate", extend("kind" = "mutate", "category" = "Fighters", "icon" = "dna"))]
#[schemars(extend("sentence" = "Give {target} {mutation}"))]
struct Mutate {
    /// Who gets it.
    #[schemars(extend("default" = { "kind": "chosen" }))]
    target: Actors,
    /// Which mutation.
    #[schemars(extend("unset" = "a random mutation"))]
    mutation: Option<Ref<section::Mutations>>,
}

impl Step for Mutate {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        for &fighter in cx.things(self.target).iter() {
            if let Some(mutation) = self.mutation.map(Ref::id).or_else(|| draw(cx, fighter, Stream::Effects)) {
                cx.raise(Event::new(&MUTATED, fighter).by(cx.me()).with_topic(mutation));
            }
        }
        Flow::Done
    }
}
