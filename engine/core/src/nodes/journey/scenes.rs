//! Steps that call for a scene: a fight, a page of an event, a shop, a reward or a workbench.
//!
//! A scene is not played inside its step. It joins the run's list, and so does the rest of the
//! program, so that a run can be saved in any scene with no program under way.

use crate::content::Tier;
use crate::declare::Tracked;
use crate::document::Section;
use crate::kernel::draws::draw_unseen;
use crate::kernel::scenes::call_for;
use crate::nodes::prelude::*;
use crate::world::{AddedMenu, Capture, Scene, SceneKind, SceneStage};

pub fn register(package: Package) -> Package {
    package
        .step::<Fight>()
        .step::<StartEvent>()
        .step::<Page>()
        .step::<AddOptions>()
        .step::<OfferReward>()
        .step::<OpenShop>()
        .step::<OpenWorkbench>()
        .step::<Hint>()
}

/// Starts a fight. The steps below run once it is won.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Start a fight", extend("kind" = "fight", "category" = "Run", "icon" = "swords", "scene" = true))]
#[schemars(extend("sentence" = "Start {tier} fight[? against {encounter}]"))]
#[schemars(extend("synonyms" = "battle combat ambush elite boss"))]
#[schemars(extend("variants" = ["encounter=default => drawn"]))]
#[schemars(extend("typed" = ["encounter=default => Start {tier} fight", "Fight {encounter}"]))]
struct Fight {
    /// Which of the act's lists its encounter is drawn from.
    tier: Tier,
    /// This very encounter, in place of a drawn one.
    #[schemars(extend("label" = "A certain encounter"))]
    encounter: Option<Ref<section::Encounters>>,
}

impl Step for Fight {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let (game, journey) = (cx.game, &cx.world.journey);
        let act = journey.act.and_then(|act| game.act(act));
        let known_boss = journey.boss.filter(|_| self.tier == Tier::Boss && !journey.has_met_boss);
        let fixed = self.encounter.map(Ref::id).or_else(|| journey.stop()?.encounter).or(known_boss);
        let encounter = fixed.or_else(|| match act {
            Some(act) => draw_unseen(cx, ids(act.encounters(self.tier))),
            None => draw_unseen(cx, game.section(Section::Encounters)),
        });
        match encounter {
            Some(encounter) => {
                cx.world.journey.has_met_boss |= cx.world.journey.boss == Some(encounter);
                let tier = cx.world.tracks(game, Tracked::TIER).then_some(self.tier);
                call_for(cx, Scene { tier, ..Scene::new(SceneKind::Fight, encounter) });
            }
            None => cx.warn("The act has no encounter that can be drawn for this fight."),
        }
        Flow::Done
    }
}

/// Shows an event. The steps below run once it is over.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Start an event", extend("kind" = "start_event", "category" = "Run", "icon" = "scroll-text"))]
#[schemars(extend("scene" = true))]
#[schemars(extend("sentence" = "Start {event}[? once for each of {each}]"))]
#[schemars(extend("synonyms" = "story rest treasure"))]
#[schemars(extend("typed" = ["each=default => Start {event}"]))]
struct StartEvent {
    /// Which event.
    #[schemars(extend("unset" = "one of the act's events"))]
    event: Option<Ref<section::Events>>,
    /// These heroes each see it in turn, as at a rest. Otherwise one hero chooses for the party.
    #[schemars(extend("label" = "Once for each hero", "acts_on" = "heroes", "start" = { "kind": "party" }))]
    each: Option<Actors>,
}

impl Step for StartEvent {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let (game, journey) = (cx.game, &cx.world.journey);
        let act = journey.act.and_then(|act| game.act(act));
        let fixed = self.event.map(Ref::id).or_else(|| journey.stop()?.event);
        let drawn = fixed.or_else(|| match act {
            Some(act) => draw_unseen(cx, ids(&act.events)),
            None => draw_unseen(cx, game.section(Section::Events)),
        });
        let Some((entry, event)) = drawn.and_then(|entry| Some((entry, game.event(entry)?))) else {
            cx.warn("The act has no event that can be drawn.");
            return Flow::Done;
        };
        let choosers = self.each.map_or(vec![None], |each| {
            cx.things(each)
                .iter()
                .copied()
                .filter(|hero| cx.world.is_hero(*hero) && !cx.world.is_fallen(*hero))
                .map(Some)
                .collect()
        });
        for me in choosers {
            let capture = Capture { me, ..Capture::default() };
            call_for(cx, Scene { menu: Some(event.options), capture, ..Scene::new(SceneKind::Page, entry) });
        }
        Flow::Done
    }
}

/// Shows a page of story with options of its own, to whoever this step is run for.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Show a page", extend("kind" = "page", "category" = "Run", "icon" = "book-open", "scene" = true))]
#[schemars(extend("sentence" = "Show a page with the picture {picture} icon {icon}"))]
#[schemars(extend("synonyms" = "story next event dialogue"))]
#[schemars(extend("variants" = ["for=players => unsaid"]))]
struct Page {
    /// What the page says. An empty line parts two paragraphs.
    #[expect(dead_code, reason = "views read it from the document")]
    #[schemars(extend("style" = "story", "start" = "What happens next"))]
    story: String,
    /// A picture of its own. With neither this nor an icon, it looks like the page that leads to it.
    #[expect(dead_code, reason = "views read it from the document")]
    #[schemars(extend("style" = "image"))]
    picture: String,
    /// An icon of its own, for a page that has no picture.
    #[expect(dead_code, reason = "views read it from the document")]
    #[schemars(extend("style" = "icon", "unset" = "none"))]
    icon: Option<String>,
    /// What the player may do.
    #[schemars(extend("start" = [{ "label": "Leave" }]))]
    options: MenuId,
}

impl Step for Page {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        call_for(
            cx,
            Scene { menu: Some(self.options), capture: cx.capture(), ..Scene::new(SceneKind::Page, cx.entry()) },
        );
        Flow::Done
    }
}

/// Adds options to the event, or services to the shop, that is on show or about to be. They are there for this visit.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Add options", extend("kind" = "add_options", "category" = "Offers", "icon" = "list-plus"))]
#[schemars(extend("synonyms" = "service rest campfire shop choice"))]
#[schemars(extend("sentence" = "Add these options"))]
struct AddOptions {
    /// What the player may do besides.
    #[schemars(extend("start" = [{ "label": "New option" }], "opens" = ["later"]))]
    options: MenuId,
}

impl Step for AddOptions {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let capture = cx.capture();
        let has_menu = |scene: &&mut Scene| scene.menu.is_some() && scene.stage != SceneStage::Waiting;
        match cx.world.journey.scenes.iter_mut().rfind(has_menu) {
            // A shop is stocked once for each hero, and again when it is restocked.
            Some(scene)
                if scene.added.iter().any(|added| (added.menu, added.capture.this) == (self.options, capture.this)) => {
            }
            Some(scene) => scene.added.push(AddedMenu { menu: self.options, capture }),
            None => cx.warn("No event or shop is on show, so there is nothing to add options to."),
        }
        Flow::Done
    }
}

/// Lays out a reward to take or leave. In a fight, it waits until that is won.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Offer a reward", extend("kind" = "offer_reward", "category" = "Run", "icon" = "gift"))]
#[schemars(extend("scene" = true))]
#[schemars(extend("sentence" = "Offer {reward}"))]
#[schemars(extend("synonyms" = "loot prize spoils treasure"))]
#[schemars(extend("typed" = ["Collect {reward}"]))]
struct OfferReward {
    /// Which reward.
    reward: Ref<section::Rewards>,
}

impl Step for OfferReward {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        call_for(cx, Scene::new(SceneKind::Reward, self.reward.id()));
        Flow::Done
    }
}

/// Opens a shop. The steps below run once the player leaves it.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Open a shop", extend("kind" = "open_shop", "category" = "Run", "icon" = "store", "scene" = true))]
#[schemars(extend("sentence" = "Open {shop}", "synonyms" = "merchant buy trader"))]
struct OpenShop {
    /// Which shop.
    shop: Ref<section::Shops>,
}

impl Step for OpenShop {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let menu = cx.game.shop(self.shop.id()).map(|shop| shop.services);
        call_for(cx, Scene { menu, ..Scene::new(SceneKind::Shop, self.shop.id()) });
        Flow::Done
    }
}

/// Opens a workbench. The steps below run once the player leaves it.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Open a workbench", extend("kind" = "open_workbench", "category" = "Run", "icon" = "hammer"))]
#[schemars(extend("scene" = true))]
#[schemars(extend("sentence" = "Open {workbench}", "synonyms" = "craft fuse recipe"))]
struct OpenWorkbench {
    /// Which workbench.
    workbench: Ref<section::Workbenches>,
}

impl Step for OpenWorkbench {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        call_for(cx, Scene::new(SceneKind::Workbench, self.workbench.id()));
        Flow::Done
    }
}

/// Tells the player something, as a tutorial does. It changes nothing in the game.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Show a hint", extend("kind" = "hint", "category" = "Player", "icon" = "lightbulb", "aside" = true))]
#[schemars(extend("sentence" = "Show the hint {text}"))]
#[schemars(extend("synonyms" = "tutorial tip message teach"))]
#[schemars(extend("typed" = ["Say “{text}”"]))]
struct Hint {
    /// What it says.
    #[schemars(extend("start" = "Something worth knowing"))]
    text: String,
}

impl Step for Hint {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        cx.note(|| Traced::Hint(self.text.clone()));
        Flow::Done
    }
}
