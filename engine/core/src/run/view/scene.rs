//! The view of an event, a reward, a shop or a workbench.

use schemars::JsonSchema;
use serde::Serialize;

use super::build::Viewer;
use super::{AbilityView, Badge, CardFace, CostView, Look, Pile, Text, Way, secrets};
use crate::analysis::text::{self, Live};
use crate::choices::{Choice, Source};
use crate::declare::fields::EntryId;
use crate::document::Path;
use crate::journey::bench::{self, Product};
use crate::journey::trade;
use crate::language::Message;
use crate::run::{Input, face, pages};
use crate::tables::Data;
use crate::world;
use crate::world::{EntityId, Offer, Scene, SceneOption};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SceneView {
    pub kind: SceneKind,
    /// A JSON Pointer to the entry that it comes from.
    pub entry: String,
    pub name: String,
    /// That of its entry, with the picture or the icon of the page that is on show.
    pub look: Look,
    /// An empty line parts two paragraphs.
    pub story: String,
    /// [`Input::Take`] takes a place in this list.
    pub offers: Vec<OfferView>,
    /// A page's options, or a shop's services.
    pub options: Vec<AbilityView>,
    /// The hero whose page it is, if it is not the whole party's.
    pub hero: Option<EntityId>,
    pub bench: Option<BenchView>,
    /// [`Input::Continue`] leaves it.
    pub can_leave: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SceneKind {
    Event,
    Reward,
    Shop,
    Workbench,
}

/// Something that a hero can get.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Goods {
    Card(CardFace),
    /// A relic or a weapon that has ranks has as its amount the one that the hero would get.
    Relic(Badge),
    Item(Badge),
    /// With its amount.
    Resource(Badge),
    Weapon(Badge),
}

impl Goods {
    pub fn name(&self) -> &str {
        match self {
            Self::Card(CardFace { name, .. }) => name,
            Self::Relic(badge) | Self::Item(badge) | Self::Weapon(badge) | Self::Resource(badge) => &badge.name,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct OfferView {
    pub input: Input,
    /// Whom it is for.
    pub hero: EntityId,
    pub goods: Goods,
    /// Only a shop has prices.
    pub price: Option<CostView>,
    /// Taking an offer takes away the others of its group.
    pub group: u32,
    pub is_gone: bool,
    pub why_not: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BenchView {
    /// The parts that lie on it, in order.
    pub fitted: Vec<PartView>,
    /// The other parts that the heroes have.
    pub spare: Vec<PartView>,
    pub fewest_parts: usize,
    pub most_parts: usize,
    /// What [`Input::Craft`] would make.
    pub product: Option<CardFace>,
    pub recipes: Vec<RecipeView>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PartView {
    pub face: CardFace,
    /// What lays it on the bench, or takes it off.
    pub input: Input,
    pub why_not: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RecipeView {
    pub makes: CardFace,
    /// The names of its parts, once for each copy.
    pub parts: Vec<String>,
}

impl Viewer<'_> {
    pub(super) fn scene(&self) -> Option<SceneView> {
        let scene = self.world.scene().filter(|_| self.run.outcome().is_none())?;
        let kind = match scene.kind {
            world::SceneKind::Page => SceneKind::Event,
            world::SceneKind::Reward => SceneKind::Reward,
            world::SceneKind::Shop => SceneKind::Shop,
            world::SceneKind::Workbench => SceneKind::Workbench,
            world::SceneKind::Steps | world::SceneKind::Fight | world::SceneKind::Dungeon | world::SceneKind::Room => {
                return None;
            }
        };
        let entry = &self.game[scene.entry];
        // A story stands beside the options that go with it.
        let page = scene.menu.map_or_else(|| entry.path.clone(), |menu| self.game[menu].path.parent());
        let story = self.site(&page).json().text("story").filter(|_| kind != SceneKind::Reward).map(str::to_owned);
        Some(SceneView {
            kind,
            entry: entry.path.to_string(),
            name: entry.name.clone(),
            look: pages::look_of_page(&self.site(&Path::default()), entry.look.clone(), &page),
            story: story.unwrap_or_default(),
            offers: (0..).zip(&scene.offers).map(|(index, offer)| self.offer(scene, index, offer)).collect(),
            options: self.options(scene),
            hero: scene.capture.me,
            bench: self.bench(scene).filter(|_| kind == SceneKind::Workbench),
            can_leave: self.run.why_not(Input::Continue).is_none(),
        })
    }

    fn why_not(&self, input: Input) -> Option<String> {
        self.run.why_not(input).map(|refused| refused.reason)
    }

    pub(super) fn goods(&self, entry: EntryId, amount: i64) -> Goods {
        let at_next_rank = || {
            let held = self.world.first_standing_hero().map_or(0, |hero| self.world.rank_held(hero, entry));
            let (rank, live) = self.at_rank(entry, (held + 1).min(self.game.ranks(entry)));
            self.badge(entry, rank, self.text(entry, &live))
        };
        match self.game[entry].data {
            Data::Card(_) => Goods::Card(self.printed_face(entry)),
            Data::Relic(_) => Goods::Relic(at_next_rank()),
            Data::Weapon(_) => Goods::Weapon(at_next_rank()),
            Data::Item(_) => Goods::Item(self.described(entry)),
            _ => Goods::Resource(self.badge(entry, Some(amount.into()), Text::default())),
        }
    }

    fn offer(&self, scene: &Scene, index: u32, offer: &Offer) -> OfferView {
        let price = trade::price(self.game, self.world, scene, offer).map(|(currency, price)| CostView {
            entry: self.game[currency].path.to_string(),
            name: self.game[currency].name.clone(),
            look: self.game[currency].look.clone(),
            label: price.to_string(),
            changed_by: price.saturating_sub(offer.price),
        });
        let input = Input::Take { offer: index };
        let Offer { hero, entry, amount, group, is_gone, .. } = *offer;
        OfferView { input, hero, goods: self.goods(entry, amount), price, group, is_gone, why_not: self.why_not(input) }
    }

    fn options(&self, scene: &Scene) -> Vec<AbilityView> {
        let heroes = self.world.standing_heroes();
        let options = (0..).zip(scene.options(self.game)).map(
            |(index, SceneOption { menu, row, declared: option, capture, .. })| {
                let site = self.site(&menu.path.join(row));
                // An option that a relic has added looks like that relic.
                let is_own =
                    scene.menu.is_some_and(|own| std::ptr::eq(menu, &self.game[own])) || capture.this == EntityId::GAME;
                let source = if is_own { scene.entry } else { self.world[capture.this].entry };
                let words = |live: &Live| if option.secret { Text::default() } else { text::option_text(&site, live) };
                let choices = heroes
                    .iter()
                    .filter_map(|&hero| Choice::of(self.game, self.world, Source::MenuOption { index, hero }));
                let mut ways = Vec::new();
                let mut why_not = None;
                let mut prices = None;
                for choice in choices {
                    let (own, reason) = self.ways(&choice, 0, words);
                    ways.extend(own.into_iter().map(|way| {
                        // Where the words are the designer's own, they may leave a price unsaid.
                        let losses = if option.secret || secrets::is_worded(&site) { Vec::new() } else { way.losses };
                        Way { target: Some(choice.me), losses, ..way }
                    }));
                    let requirement = site.field("if").filter(|_| choice.obstacle(self.world).is_none());
                    let required = requirement.map(|condition| {
                        self.game.language().words(Message::of("refusal-only-if", text::for_players(&condition)))
                    });
                    why_not = why_not.or(reason.map(|reason| required.unwrap_or(reason)));
                    prices.get_or_insert_with(|| choice.prices(self.world));
                }

                AbilityView {
                    name: option.label.clone(),
                    look: self.game[source].look.clone(),
                    costs: site
                        .field("cost")
                        .map(|cost| face::costs(&cost, &Live::default(), prices.as_deref()))
                        .unwrap_or_default(),
                    text: if let [only] = &ways[..] { only.text.clone() } else { words(&Live::default()) },
                    why_not: why_not.filter(|_| ways.is_empty()),
                    ways,
                }
            },
        );
        options.collect()
    }

    fn bench(&self, scene: &Scene) -> Option<BenchView> {
        let (game, world) = (self.game, self.world);
        let declared = game.workbench(scene.entry)?;
        let part = |part: EntityId, input| PartView { face: self.face(part), input, why_not: self.why_not(input) };
        let owned = world.heroes().flat_map(|hero| world.pile(hero.entity, Pile::Satchel));
        let entries: Vec<_> = scene.bench.iter().map(|part| world[*part].entry).collect();
        let recipes = declared.recipes.iter().map(|recipe| {
            let parts =
                recipe.parts.0.iter().flat_map(|(part, copies)| vec![game[part.id()].name.clone(); copies.0 as usize]);
            RecipeView { makes: self.printed_face(recipe.makes.id()), parts: parts.collect() }
        });
        Some(BenchView {
            fitted: scene.bench.iter().map(|&id| part(id, Input::Unfit { part: id })).collect(),
            spare: owned.filter(|id| !scene.bench.contains(id)).map(|&id| part(id, Input::Fit { part: id })).collect(),
            fewest_parts: declared.fewest_parts as usize,
            most_parts: declared.most_parts as usize,
            product: bench::product(game, world, scene).map(|product| match product {
                Product::Recipe(card) => self.printed_face(card),
                Product::Fusion(card) => self.fused(card, &entries, &Live::default(), None),
            }),
            recipes: recipes.collect(),
        })
    }
}
