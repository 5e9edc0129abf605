//! The subjects of events, rewards, shops and workbenches.

use egui::{Id, Role};
use roguewright_engine::internal::language::Message;
use roguewright_engine::internal::skin::{Collection, Command, Fact, Purpose, State};
use roguewright_engine::view::{AbilityView, BenchView, Goods, OfferView, SceneKind, SceneView};
use roguewright_engine::{EntityId, Happening, Input};

use super::hud::{self, Hud};
use crate::question::Question;
use crate::subject::{Action, Control, Subject, Tip};
use crate::{presenting, words};

/// In a party, the screen turns to whoever the page is for, or still has something to take.
pub fn whose_turn(scene: &SceneView, shown: EntityId) -> Option<EntityId> {
    let mut waiting = scene.offers.iter().filter(|offer| !offer.is_gone && scene.kind == SceneKind::Reward);
    let due =
        if waiting.clone().any(|offer| offer.hero == shown) { None } else { waiting.next().map(|offer| offer.hero) };
    scene.hero.or(due).or(Some(shown))
}

pub fn purpose(scene: &SceneView) -> Purpose {
    match scene.kind {
        SceneKind::Reward => Purpose::Reward,
        SceneKind::Shop => Purpose::Shop,
        SceneKind::Workbench => Purpose::Workbench,
        _ => Purpose::Event,
    }
}

pub fn subject<'a>(hud: Hud<'a>, scene: &'a SceneView, latest: &[Happening]) -> Subject<'a> {
    let mut screen = (hud.screen(purpose(scene)).of_entry(&scene.entry, &scene.look))
        .fact(Fact::Name, &scene.name)
        .fact(Fact::Text, &scene.story)
        .fact(Fact::Note, hud::news(latest));
    screen.salt = Id::unique((&scene.entry, &scene.story));
    let Some(hero) = hud.hero else { return screen };
    let others = hud.heroes().filter(|other| other.id != hero.id && !other.fallen && scene.hero.is_none());
    let tabs = others
        .map(|other| presenting::tab(words::about("turn-to-hero", &other.name), false, Action::ShowHero(other.id)));
    let offers: Vec<_> = scene.offers.iter().filter(|offer| offer.hero == hero.id).collect();
    screen = screen
        .list(Collection::Groups, groups(&offers))
        .list(Collection::Options, scene.options.iter().map(|each| option(each, hero.id)))
        .list(Collection::Tabs, tabs);
    if scene.can_leave {
        // Leaving something free behind is asked about first.
        let leaves = if forgone(hud, scene).is_empty() {
            Action::Input(Input::Continue)
        } else {
            Action::Command(Command::Continue)
        };
        screen = screen.control(Command::Continue, Control { action: Some(leaves), ..Control::new(Command::Continue) });
    }
    scene.bench.iter().fold(screen, with_bench)
}

/// A page as it is printed, outside any run, with every option open.
pub fn printed(page: &SceneView) -> Subject<'_> {
    let open = |option| presenting::ability(option).choice(Some(Action::Command(Command::Continue)));
    (Subject::new(purpose(page)).of_entry(&page.entry, &page.look))
        .fact(Fact::Name, &page.name)
        .fact(Fact::Text, &page.story)
        .list(Collection::Options, page.options.iter().map(open))
        .offers(Command::Continue, page.can_leave)
}

/// Offers that stand alone share a group, and each choice has its own.
fn groups<'a>(offers: &[&'a OfferView]) -> Vec<Subject<'a>> {
    let (choices, singles): (Vec<_>, Vec<_>) =
        offers.chunk_by(|a, b| a.group == b.group).partition(|group| group.len() > 1);
    let group = |offers: &[&'a OfferView]| {
        presenting::with_goods(Subject::default(), offers.iter().filter_map(|each| offer(each)))
    };
    let singles = Some(singles.concat()).filter(|singles| !singles.is_empty()).map(|singles| group(&singles));
    let open = choices.into_iter().filter(|choice| choice.iter().any(|offer| !offer.is_gone));
    singles.into_iter().chain(open.map(|choice| group(choice).fact(Fact::Max, 1_i64))).collect()
}

fn offer(offer: &OfferView) -> Option<(Collection, Subject<'_>)> {
    let (list, mut item) = presenting::goods(&offer.goods)?;
    if offer.is_gone {
        return Some((list, item.labelled(Role::Label, "").state(State::Empty, true)));
    }
    if let Some(price) = &offer.price {
        item.label = words::of(
            Message::of("offer-price", &item.label).with("price", &price.label).with("currency", &price.name),
        );
    }
    let is_refused = offer.why_not.is_some();
    let price = offer.price.iter().map(|price| presenting::cost(price).state(State::Refused, is_refused));
    let item = item.maybe(Fact::Note, offer.why_not.as_ref()).list(Collection::Prices, price);
    Some((list, item.choice((!is_refused).then_some(Action::Input(offer.input)))))
}

fn option(option: &AbilityView, hero: EntityId) -> Subject<'_> {
    let way = option.ways.iter().find(|way| way.target == Some(hero));
    let text = way.map_or(&option.text, |way| &way.text);
    let anothers = (way.is_none() && !option.ways.is_empty()).then(|| words::say("refusal-anothers-option"));
    let reason = option.why_not.clone().or(anothers);
    let said = [text.to_string()].into_iter().chain(reason.clone()).filter(|words| !words.is_empty());
    presenting::ability(option)
        .labelled(Role::Button, words::named(&option.name, words::list("joint-sentences", said)))
        .explained(Tip::Keywords)
        .fact(Fact::Text, text)
        .maybe(Fact::Note, reason)
        .choice(way.map(|way| Action::Input(way.input)))
}

fn with_bench<'a>(screen: Subject<'a>, bench: &'a BenchView) -> Subject<'a> {
    let lying = |face, message, input| {
        let card = presenting::card(face).labelled(Role::Button, words::about(message, presenting::describe(face)));
        card.choice(Some(Action::Input(input)))
    };
    let empty = || Subject::default().state(State::Empty, true);
    let parts = (0..bench.most_parts).map(|place| {
        bench.fitted.get(place).map_or_else(empty, |part| lying(&part.face, "bench-take-off", part.input))
    });
    let product = bench.product.as_ref().map_or_else(empty, |product| lying(product, "bench-makes", Input::Craft));
    let spare = bench.spare.iter().map(|part| {
        let card = presenting::card(&part.face).maybe(Fact::Note, part.why_not.as_ref());
        card.choice(part.why_not.is_none().then_some(Action::Input(part.input)))
    });
    let recipes = bench.recipes.iter().map(|recipe| {
        let parts = recipe.parts.join(" + ");
        let card = presenting::card(&recipe.makes).labelled(Role::Label, format!("{}: {parts}", recipe.makes.name));
        card.explained(Tip::Whole).fact(Fact::Note, parts)
    });
    let owned = bench.spare.len() + bench.fitted.len();
    screen
        .fact(Fact::Amount, owned)
        .maybe(Fact::Max, Some(bench.fewest_parts).filter(|fewest| owned < *fewest))
        .list(Collection::Slots, parts.chain([product.state(State::Final, true)]))
        .list(Collection::Cards, spare)
        .list(Collection::Recipes, recipes)
        .control(Command::Craft, Control::giving(Command::Craft, bench.product.as_ref().map(|_| Input::Craft)))
}

pub fn forgoing(hud: Hud<'_>, scene: &SceneView) -> Question {
    let text = format!("{}\n\n{}", words::say("leave-text"), forgone(hud, scene).join("\n"));
    Question { title: "leave-title", text, stay: "leave-stay", go_ahead: "leave-go" }
}

/// A line for each free offer that could be taken, or each choice among such offers. Passing up a card keeps a deck
/// thin and is an ordinary move, so a card counts only if it is for a hero whose offers are not on show.
fn forgone(hud: Hud<'_>, scene: &SceneView) -> Vec<String> {
    let shown = hud.hero.map(|hero| hero.id);
    let is_gift = |offer: &&OfferView| {
        let is_free = offer.price.as_ref().is_none_or(|price| price.label == "0");
        let is_card_on_show = Some(offer.hero) == shown && matches!(&offer.goods, Goods::Card(face) if !face.is_part);
        is_free && !offer.is_gone && offer.why_not.is_none() && !is_card_on_show
    };
    let name = |offer: &&OfferView| match &offer.goods {
        Goods::Resource(badge) => format!("{} {}", badge.amount.unwrap_or_default(), badge.name),
        goods => goods.name().to_owned(),
    };
    let gifts: Vec<_> = scene.offers.iter().filter(is_gift).collect();
    let line = |group: &[&OfferView]| {
        let other = hud.heroes().find(|hero| hero.id == group[0].hero && Some(hero.id) != shown);
        let line = Message::of("leave-line", words::list("joint-or", group.iter().map(name)));
        format!("•  {}", words::of(line.with("hero", other.map(|hero| &hero.name))))
    };
    gifts.chunk_by(|a, b| (a.hero, a.group) == (b.hero, b.group)).map(line).collect()
}
