//! What is printed on a card. It is read from the document, so an unfinished card has a face too.

use super::view::{CardFace, CostView, Look};
use crate::analysis::text::{self, Live};
use crate::analysis::{Site, entry_name};
use crate::document::Json;

impl Look {
    #[doc(hidden)]
    pub fn of(entry: &Json) -> Self {
        let field = |name| entry.get("look").and_then(|look| look.text(name)).unwrap_or_default().to_owned();
        Self { icon: field("icon"), color: field("color"), flavor: field("flavor") }
    }
}

/// The cost at `site`: as written, or with the prices that it has in play.
pub fn costs(site: &Site<'_>, live: &Live, prices: Option<&[i64]>) -> Vec<CostView> {
    let parts = site.children().into_iter().enumerate().map(|(index, part)| {
        let id = part.path.field().unwrap_or_default();
        let resource = site.entry("resources", id).unwrap_or(&Json::Null);
        let printed = text::number_in(&part, live).map(|number| number.floor());
        let now = prices.and_then(|prices| prices.get(index)).copied();
        let label = match now.or(printed) {
            _ if part.json().kind() == Some("x") => "X".into(),
            Some(price) => price.to_string(),
            None => "?".into(),
        };
        let changed_by = now.zip(printed).map_or(0, |(now, printed)| now.saturating_sub(printed));
        CostView { resource: entry_name(resource, id), look: Look::of(resource), label, changed_by }
    });
    parts.collect()
}

impl CardFace {
    #[doc(hidden)]
    pub fn of(card: &Site<'_>, live: &Live, prices: Option<&[i64]>) -> Self {
        let tag = |field| card.json().text(field).and_then(|id| Some((card.entry("tags", id)?, id)));
        let mut look = Look::of(card.json());
        if let Some(of_type) = tag("type").map(|(entry, _)| Look::of(entry)) {
            for (own, inherited) in [(&mut look.icon, of_type.icon), (&mut look.color, of_type.color)] {
                if own.is_empty() {
                    *own = inherited;
                }
            }
        }
        Self {
            entry: card.path.to_string(),
            name: entry_name(card.json(), card.path.field().unwrap_or_default()),
            look,
            card_type: tag("type").map(|(entry, id)| entry_name(entry, id)),
            rarity: tag("rarity").map(|(entry, id)| entry_name(entry, id)),
            is_part: card.json().flag("part"),
            costs: card.field("cost").map_or_else(Vec::new, |cost| costs(&cost, live, prices)),
            text: text::entry_text(card, live),
        }
    }
}
