//! The row of a script that checks what the player is shown.

use schemars::JsonSchema;
use serde::Deserialize;

use super::runner::ScenarioRunner;
use super::{ScriptNode, Verdict};
use crate::declare::fields::Thing;
use crate::effects::Package;
use crate::run::view::{Badge, CardView, FighterView, View};
use crate::world::EntityId;

pub fn register(package: Package) -> Package {
    package.script::<ExpectShown>()
}

/// Checks that the player can read some words: on a card or a fighter, or else in the scene, on the map or as the name
/// of the music.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Expect words on show", extend("kind" = "expect_shown", "category" = "Expect", "icon" = "circle-check"))]
#[schemars(extend("sentence" = "Expect the player {never|not to see|to see} {words}[? on {of}]", "synonyms" = "view text see visible"))]
struct ExpectShown {
    /// They may be any part of a name, a text or a tooltip.
    #[schemars(extend("start" = "Some words"))]
    words: String,
    /// The card or the fighter that must show them. A fighter shows their badges, intent and piles too.
    #[schemars(extend("label" = "On a card or a fighter"))]
    of: Option<Thing>,
    /// They must not be there.
    #[schemars(extend("label" = "Not"))]
    never: bool,
}

fn of_badge(badge: &Badge) -> String {
    let amount = badge.amount.map(|amount| format!(" {amount}")).unwrap_or_default();
    format!("{}{amount}{}{}", badge.name, if badge.text.is_empty() { "" } else { ": " }, badge.text)
}

fn of_card(card: &CardView) -> Vec<String> {
    let face = &card.face;
    let costs = face.costs.iter().map(|cost| format!("{} {}", cost.label, cost.name));
    [face.name.clone(), face.text.to_string()].into_iter().chain(costs).chain(face.marks.iter().map(of_badge)).collect()
}

fn of_fighter(fighter: &FighterView) -> Vec<String> {
    let names = |cards: &[CardView]| cards.iter().map(|card| &*card.face.name).collect::<Vec<_>>().join(", ");
    let mut words =
        vec![fighter.name.clone(), fighter.look.icon.clone(), fighter.look.image.clone(), fighter.text.to_string()];
    words.extend(fighter.badges.iter().chain(&fighter.relics).map(of_badge));
    words.extend(fighter.intent.iter().map(|intent| format!("{}: {}", intent.name, intent.text)));
    words.extend(fighter.piles.iter().map(|pile| format!("{} {}: {}", pile.name, pile.count, names(&pile.cards))));
    words.extend((!fighter.next_cards.is_empty()).then(|| format!("Next: {}", names(&fighter.next_cards))));
    words
}

fn of_thing(view: &View, thing: EntityId) -> Vec<String> {
    let piles = view.fighters.iter().flat_map(|fighter| {
        let usual = fighter
            .cards
            .iter()
            .flat_map(|it| [&it.hand, &it.draw, &it.discard, &it.exhaust, &it.banish, &it.deck, &it.satchel]);
        usual.chain(fighter.piles.iter().map(|pile| &pile.cards))
    });
    let card = piles.flatten().find(|card| card.id == thing).map(of_card);
    card.or_else(|| view.fighters.iter().find(|fighter| fighter.id == thing).map(of_fighter)).unwrap_or_default()
}

fn of_surroundings(view: &View) -> Vec<String> {
    let mut words: Vec<_> = view.music.iter().cloned().collect();
    words.extend(view.map.iter().flat_map(|map| &map.boss).map(|boss| boss.name.clone()));
    words.extend(view.badges.iter().map(of_badge));
    if let Some(scene) = &view.scene {
        words.extend([scene.name.clone(), scene.story.clone()]);
        words.extend(scene.options.iter().map(|option| format!("{}: {}", option.name, option.text)));
        words.extend(scene.offers.iter().filter(|offer| !offer.is_gone).map(|offer| offer.goods.name().into()));
    }
    words
}

impl ScriptNode for ExpectShown {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let view = runner.run.view();
        let mut shown = match self.of.map(|of| runner.read(|reader| reader.first(of))) {
            Some(Some(thing)) => of_thing(&view, thing),
            Some(None) => return Verdict::Stuck("It is not there.".into()),
            None => of_surroundings(&view),
        };
        shown.retain(|words| !words.is_empty());
        let expected = format!("{}“{}”", if self.never { "no " } else { "" }, self.words);
        let is_met = shown.iter().any(|words| words.contains(&self.words)) != self.never;
        Verdict::comparing(&expected, if is_met { expected.clone() } else { format!("“{}”", shown.join("”, “")) })
    }
}
