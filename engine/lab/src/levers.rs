//! The edits that would make an entry weaker or stronger, or bring it into play, from which findings take their
//! proposals.
//!
//! They are guesses from the shape of the entry, such as “a card that costs more is weaker”. Trying one measures it.

use roguewright_engine::Number;
use roguewright_engine::internal::analysis::{Site, entry_name, named_at};
use roguewright_engine::internal::declare::capitalize;
use roguewright_engine::internal::document::{Json, Path, Section, parse};
use serde::{Deserialize, Serialize};

use crate::tunable::{float, wording};

/// What health is multiplied by to be less, and to be more.
const HEALTH: [f64; 2] = [0.85, 1.15];
/// What a card's or a relic's main amount is multiplied by, likewise.
const AMOUNT: [f64; 2] = [0.67, 1.5];
/// The steps whose amount is seldom the good part of a card.
const DRAWBACKS: [&str; 4] = ["lose_health", "lose", "discard", "choose"];

/// Some values to set in a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    /// How the entry then is, as in “at cost 2”.
    #[serde(rename = "words")]
    pub words: String,
    /// Each path with its value as JSON text, or with none if the value is taken away.
    #[serde(rename = "changes")]
    changes: Vec<(String, Option<String>)>,
}

impl Edit {
    fn new(words: String, changes: impl IntoIterator<Item = (Path, Option<Json>)>) -> Self {
        let stored = |(path, value): (Path, Option<Json>)| (path.to_string(), value.map(|value| value.to_string()));
        Self { words, changes: changes.into_iter().map(stored).collect() }
    }

    fn set(words: impl Into<String>, path: Path, value: impl Into<Json>) -> Self {
        Self::new(words.into(), [(path, Some(value.into()))])
    }

    pub fn changes(&self) -> impl Iterator<Item = (Path, Option<Json>)> {
        self.changes.iter().map(|(path, value)| (Path::parse(path), value.as_deref().and_then(|it| parse(it).ok())))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Levers {
    /// For a fight, weaker means easier.
    #[serde(rename = "weaken")]
    pub weaken: Option<Edit>,
    #[serde(rename = "strengthen")]
    pub strengthen: Option<Edit>,
    /// What would make it come up at all, or more often.
    #[serde(rename = "bring_in")]
    pub bring_in: Option<Edit>,
}

impl Levers {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn of(entry: &Site<'_>, is_unreachable: bool) -> Self {
        let Some(section) = entry.path.section().filter(|_| entry.path.keys().len() == 2) else {
            return Self::default();
        };
        let is_offered = matches!(section, Section::Cards | Section::Relics | Section::Items);
        let [weaken, strengthen] = match section {
            Section::Cards => {
                let cost = costs(entry).first().map_or(0.0, |(_, cost)| *cost);
                let dearer = || repriced(entry, 1.0);
                let cheaper = || repriced(entry, -1.0).filter(|_| cost > 0.0);
                // Becoming free changes a card more than a greater amount does, so that comes last.
                [
                    dearer().or_else(|| rescaled(entry, AMOUNT[0])),
                    cheaper().filter(|_| cost > 1.0).or_else(|| rescaled(entry, AMOUNT[1])).or_else(cheaper),
                ]
            }
            Section::Relics | Section::Items | Section::Statuses => AMOUNT.map(|factor| rescaled(entry, factor)),
            Section::Heroes | Section::Enemies => {
                HEALTH.map(|factor| with_health(std::slice::from_ref(entry), factor, false))
            }
            Section::Encounters | Section::Rooms => {
                let enemies = enemies_of(entry);
                HEALTH.map(|factor| with_health(&enemies, factor, true))
            }
            _ => [None, None],
        }
        .map(|edit| edit.or_else(|| is_offered.then(|| left_out(entry))));
        Self {
            weaken,
            strengthen,
            bring_in: if is_unreachable { Some(way_in(entry, section)) } else { more_often(entry) },
        }
    }
}

/// A whole number stays whole, and moves by at least 1.
fn scaled(value: Number, factor: f64) -> Json {
    let (old, wanted) = (float(value), float(value) * factor);
    let whole = if factor > 1.0 { wanted.round().max(old + 1.0) } else { wanted.round().min(old - 1.0) };
    let hundredths = if value.as_whole().is_some() { whole * 100.0 } else { (wanted * 100.0).round() };
    Number::whole(hundredths as i64).checked_div(100.into()).unwrap_or_default().into()
}

/// The card, and its upgrade if it has one.
fn forms<'a>(entry: &Site<'a>) -> impl Iterator<Item = Site<'a>> + use<'a> {
    [entry.clone()].into_iter().chain(entry.field("upgrade").filter(|upgrade| upgrade.value.is_some()))
}

/// The first cost of each form of a card, if that is a plain number.
fn costs(entry: &Site<'_>) -> Vec<(Path, f64)> {
    let cost = |form: Site<'_>| {
        let cost = form.field("cost")?.children().into_iter().next()?;
        Some((cost.path.clone(), float(cost.json().as_number()?)))
    };
    forms(entry).map_while(cost).collect()
}

fn repriced(entry: &Site<'_>, more: f64) -> Option<Edit> {
    let costs: Vec<_> = costs(entry).into_iter().map(|(path, cost)| (path, (cost + more).max(0.0) as i64)).collect();
    let words = format!("at cost {}", costs.first()?.1);
    Some(Edit::new(words, costs.into_iter().map(|(path, cost)| (path, Some(cost.into())))))
}

/// The greatest amount of a step or a rule of one form: that step, its amount, and where that number is written, which
/// may be among the entry's named numbers.
fn main_amount<'a>(form: &Site<'a>) -> Option<[Site<'a>; 3]> {
    let written = |amount: &Site<'a>| match amount.json().text("name").filter(|_| amount.json().kind() == Some("named"))
    {
        Some(name) => form.at(&form.path.join("numbers").join(name)),
        None => Some(amount.clone()),
    };
    let mut greatest: Option<(Number, [Site<'a>; 3])> = None;
    form.walk(&mut |site| {
        let is_row = site.record().and_then(|record| record.family).is_some_and(|family| family.is_row());
        let is_good = is_row && site.json().kind().is_some_and(|kind| !DRAWBACKS.contains(&kind));
        if let Some(amount) = site.field("amount").filter(|_| is_good && !site.is_left_out())
            && let Some(number) = written(&amount)
            && let Some(value) = number.json().as_number().filter(|value| *value > Number::default())
            && greatest.as_ref().is_none_or(|(most, _)| value > *most)
        {
            greatest = Some((value, [site.clone(), amount, number]));
        }
        site.path == form.path || !(site.is_left_out() || matches!(site.path.field(), Some("upgrade" | "look")))
    });
    greatest.map(|(_, sites)| sites)
}

fn rescaled(entry: &Site<'_>, factor: f64) -> Option<Edit> {
    let amounts: Vec<_> = forms(entry).map_while(|form| main_amount(&form)).collect();
    let value = |[.., number]: &[Site<'_>; 3]| Some(scaled(number.json().as_number()?, factor));
    let first = value(amounts.first()?).filter(|value| value.as_number() != Some(Number::default()))?;
    let step = capitalize(&wording(&amounts[0][..2], &first.to_string())?);
    let words = format!("with “{step}” in place of {}", amounts[0][2].json());
    Some(Edit::new(words, amounts.iter().map(|sites| (sites[2].path.clone(), value(sites)))))
}

fn enemies_of<'a>(entry: &Site<'a>) -> Vec<Site<'a>> {
    let mut enemies = Vec::<Site<'a>>::new();
    entry.walk(&mut |site| {
        for (section, id, _) in named_at(site).into_iter().filter(|(section, ..)| *section == Section::Enemies) {
            let path = Path::entry(section, &id);
            enemies.extend(entry.document_root().at(&path).filter(|_| enemies.iter().all(|known| known.path != path)));
        }
        !site.is_left_out()
    });
    enemies
}

/// Health may be a number or a formula, whose small numbers are taken to be factors or counts.
fn with_health(fighters: &[Site<'_>], factor: f64, names_them: bool) -> Option<Edit> {
    let numbers = |fighter: &Site<'_>| {
        let mut numbers = Vec::new();
        fighter.field("health").into_iter().for_each(|health| {
            health.walk(&mut |site| {
                numbers.extend(site.json().as_number().map(|value| (site.path.clone(), value)));
                true
            });
        });
        let greatest = numbers.iter().map(|(_, value)| float(*value)).fold(0.0, f64::max);
        numbers.retain(|(_, value)| float(*value) > (greatest / 4.0).max(1.0));
        numbers.into_iter().map(|(path, value)| (path, Some(scaled(value, factor)))).collect::<Vec<_>>()
    };
    let changes: Vec<_> = fighters.iter().flat_map(numbers).collect();
    let whose = match fighters {
        _ if !names_them => String::new(),
        [only] => format!(" for {}", entry_name(only.json(), only.path.field()?)),
        _ => " for its enemies".into(),
    };
    let words = match &changes[..] {
        [] => return None,
        [(path, Some(health))] if path.field() == Some("health") => {
            format!("with {health} health{whose} in place of {}", fighters[0].document_root().at(path)?.json())
        }
        _ => format!(
            "with {:.0}% {} health{whose}",
            100.0 * (factor - 1.0).abs(),
            if factor < 1.0 { "less" } else { "more" }
        ),
    };
    Some(Edit::new(words, changes))
}

/// An edit that lets runs reach an entry or, failing that, takes it out of the game.
fn way_in(entry: &Site<'_>, section: Section) -> Edit {
    let id = entry.path.field().unwrap_or_default();
    let in_play =
        |section| entry.root.section(section).into_iter().flat_map(Json::fields).filter(|(_, it)| !it.flag("draft"));
    let listed_as = |list: &str| {
        let (act, whole) = in_play(Section::Acts).next()?;
        let ids = whole.get(list).map_or(&[][..], Json::items).iter().cloned().chain([id.into()]);
        let words = format!("in {}", entry_name(whole, act));
        Some(Edit::set(words, Path::entry(Section::Acts, act).join(list), Json::array(ids)))
    };
    let like_others = || {
        let rarity = in_play(section)
            .filter_map(|(_, other)| other.text("rarity"))
            .find(|it| entry.json().text("rarity") != Some(it))?;
        let words = format!("with the rarity {}", entry_name(entry.entry(Section::Tags, rarity)?, rarity));
        Some(Edit::set(words, entry.path.join("rarity"), rarity))
    };
    let edit = match section {
        Section::Cards | Section::Relics | Section::Items => like_others(),
        Section::Encounters => listed_as("ordinary"),
        Section::Events => listed_as("events"),
        _ => None,
    };
    edit.unwrap_or_else(|| left_out(entry))
}

fn left_out(entry: &Site<'_>) -> Edit {
    Edit::set("as a draft, which leaves it out of the game", entry.path.join("draft"), true)
}

fn more_often(entry: &Site<'_>) -> Option<Edit> {
    if let Some(condition) = entry.field("drawn_if").filter(|condition| !condition.is_default()) {
        return Some(Edit::new(format!("without its “{}”", condition.label()), [(condition.path, None)]));
    }
    let weight = entry.field("weight")?;
    let more = scaled(weight.json().as_number()?, 4.0);
    Some(Edit::set(format!("with a weight of {more}"), weight.path, more))
}
