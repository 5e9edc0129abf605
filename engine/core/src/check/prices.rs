//! Warnings about paying: a hero who can pay for none of their cards, and stock that a shop would give away.

use super::{IncrementalChecker, pool_holds};
use crate::analysis::{Site, entry_name, text};
use crate::document::{Json, Path, Section};
use crate::kernel::{play, resources};
use crate::number::Number;
use crate::problem::Problem;

impl IncrementalChecker {
    /// An entry, merged with its base.
    fn whole(&self, section: Section, id: &str) -> Option<&Json> {
        Some(&self.sections.get(&section)?.get(id)?.whole)
    }

    pub(super) fn price_warnings(&self, root: &Site<'_>, problems: &mut Vec<Problem>) {
        let heroes = root.field(Section::Heroes.id()).into_iter().flat_map(|heroes| heroes.children());
        problems.extend(heroes.filter(|hero| !hero.is_left_out()).filter_map(|hero| self.stranded_hero(root, &hero)));
        let offers = self.all_facts().flat_map(|facts| &facts.unpriced_offers);
        problems.extend(offers.filter_map(|path| self.free_stock(root.root.at(path)?, path)));
    }

    fn stranded_hero(&self, root: &Site<'_>, hero: &Site<'_>) -> Option<Problem> {
        let deck = hero.json().get("deck")?.fields().filter_map(|(id, _)| root.at(&Path::entry(Section::Cards, id)));
        let mut lacking = None;
        for card in deck.filter(|card| !card.json().flag("unplayable")) {
            let costs = card.field("cost")?.children();
            let too_dear = costs.iter().find_map(|cost| {
                let id = cost.path.field()?;
                let price = text::fixed_number(cost)?;
                let most = self.most_in_first_fight(root, hero, id).filter(|most| *most < price)?;
                Some((entry_name(self.whole(Section::Resources, id)?, id), most))
            });
            // One card that they can pay for is enough.
            lacking = lacking.or(Some(too_dear?));
        }
        let (resource, most) = lacking?;
        let name = entry_name(hero.json(), hero.path.field()?);
        let message = format!("{name} can pay for none of their starting cards, with {most} {resource}.");
        Some(Problem::warning("stranded_hero", &hero.path.join("deck"), message))
    }

    /// The most of a resource that a hero can pay before playing any card. `None` if a rule or a formula may change
    /// that.
    fn most_in_first_fight(&self, root: &Site<'_>, hero: &Site<'_>, id: &str) -> Option<Number> {
        let resource = self.whole(Section::Resources, id).filter(|resource| resource.text("role") != Some("health"))?;
        let given = hero.field("resources")?.child(&id.into())?;
        let most = if given.value.is_some() { text::fixed_number(&given)? } else { Number::ZERO };
        let builds_up = resource.text("each_turn") == Some("add") && !resource.flag("capped") && most > Number::ZERO;

        let listed = |(field, section): (&str, Section)| {
            let ids = hero.json().get(field).into_iter().flat_map(|list| {
                list.items().iter().filter_map(Json::as_str).chain(list.fields().map(|(id, _)| &**id))
            });
            ids.filter_map(move |id| self.whole(section, id))
        };
        let acts = root.root.section(Section::Acts).into_iter().flat_map(Json::fields).map(|(_, act)| act);
        let owners = [hero.json(), root.root].into_iter().chain(acts).chain(listed(("deck", Section::Cards)));
        let gear = [("relics", Section::Relics), ("items", Section::Items), ("statuses", Section::Statuses)]
            .into_iter()
            .flat_map(listed);
        let may_be_changed =
            owners.filter_map(|owner| owner.get("rules")).chain(gear).any(|rules| may_affect(rules, id));
        (!builds_up && !may_be_changed).then_some(most)
    }

    /// `offer` is a step that stocks a shop and names no price.
    fn free_stock(&self, offer: &Json, path: &Path) -> Option<Problem> {
        let has_price = |ware: &Json| ware.get("price").is_some_and(|price| *price != Json::Null);
        let named = [
            ("card", Section::Cards),
            ("relic", Section::Relics),
            ("item", Section::Items),
            ("resource", Section::Resources),
        ];
        let message = match offer.text("pool") {
            Some(id) => {
                let pool = self.whole(Section::Pools, id)?;
                let section = pool
                    .text("holds")
                    .filter(|holds| *holds != "parts")
                    .map_or(Some(Section::Cards), Section::from_id)?;
                let by_rarity = |ware: &Json| {
                    pool.get("prices").zip(ware.text("rarity")).is_some_and(|(all, it)| all.get(it).is_some())
                };
                let wares = self.sections.get(&section)?.iter().filter(|(_, facts)| !facts.is_draft);
                let mut wares = wares.map(|(id, facts)| (id, &facts.whole));
                let (id, ware) =
                    wares.find(|(_, ware)| !by_rarity(ware) && !has_price(ware) && pool_holds(pool, section, ware))?;
                let name = entry_name(ware, id);
                format!(
                    "{name} has no price, so the shop would give it away. \
                     Set one here, on it, or for its rarity in the pool."
                )
            }
            None => {
                let (id, section) =
                    named.into_iter().find_map(|(field, section)| Some((offer.text(field)?, section)))?;
                let name = entry_name(self.whole(section, id).filter(|ware| !has_price(ware))?, id);
                format!("{name} has no price, so the shop would give it away. Set one here, or 0 if that is meant.")
            }
        };
        Some(Problem::warning("unpriced_stock", path, message))
    }
}

/// Whether anything in these rules may give the resource, or change what is paid or refilled.
fn may_affect(rules: &Json, resource: &str) -> bool {
    let is_modifier = rules.text("value").is_some_and(|value| [play::COST.id, resources::REFILL.id].contains(&value));
    // What a procedure or a status goes on to do is not looked into.
    let may_give =
        rules.text("resource") == Some(resource) || rules.get("procedure").is_some() || rules.get("status").is_some();
    let mut inner = rules.items().iter().chain(rules.fields().map(|(_, value)| value));
    is_modifier || may_give || inner.any(|value| may_affect(value, resource))
}
