//! One number of a game, to be tried at other values: where it is, what it may be, and the game with it changed.
//! Playing those games is left to `tuning`.

use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::declare::{Family, Prominence, Shape, humanize};
use roguewright_engine::internal::document::{Json, Patch, Path};
use roguewright_engine::internal::sim;
use roguewright_engine::{Game, Number};

use crate::error::LabError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TunableNumber {
    pub path: Path,
    /// The name of its entry.
    pub owner: String,
    /// Where in the entry it is, as in “Moves › Bite › Deal damage”.
    pub label: String,
    pub value: Number,
    /// Whether only whole values are tried: the field takes no others, or it holds one and counts something.
    pub is_whole: bool,
    /// The least and the greatest value that the field takes.
    limits: [i64; 2],
}

impl TunableNumber {
    /// The number at a site. `None` unless it is a plain number.
    pub fn at(site: &Site<'_>) -> Option<Self> {
        let value = site.json().as_number()?;
        let (is_whole, limits) = match &site.shape {
            Shape::Whole { least, most } => (true, [*least, *most]),
            Shape::Decimal => (value.as_whole().is_some_and(|whole| whole.abs() > 2), [i64::MIN, i64::MAX]),
            Shape::Node(slot) if slot.family == Family::Number => (value.as_whole().is_some(), [i64::MIN, i64::MAX]),
            _ => return None,
        };
        // Times and speeds count nothing.
        let unit = site.field.as_ref().and_then(|field| field.unit.as_deref()).unwrap_or_default();
        let is_whole = is_whole && (matches!(site.shape, Shape::Whole { .. }) || !unit.contains("second"));
        let root = site.document_root();
        let is_in_entry = site.path.section().is_some();
        let depth = if is_in_entry { 2 } else { 0 };
        let entry = root.at(&site.path.first(depth))?;
        let owner = entry.path.field().map_or("Game".into(), |id| entry_name(entry.json(), id));
        let steps = (depth + 1..=site.path.keys().len()).filter_map(|depth| root.at(&site.path.first(depth)));
        let label = steps.filter_map(|step| name_of(&step)).collect::<Vec<_>>().join(" › ");
        Some(Self { path: site.path.clone(), owner, label, value, is_whole, limits })
    }

    /// The numbers of an entry that bear on play, in the order of its form.
    pub fn all_in(entry: &Site<'_>) -> Vec<Self> {
        let mut tunables = Vec::new();
        entry.walk(&mut |site| {
            let prominence = site.field.as_ref().map(|field| field.prominence);
            let is_idle = site.path.field() == Some("look")
                || matches!(site.shape, Shape::Section(_))
                || prominence == Some(Prominence::Managed)
                || prominence.is_some_and(|it| it.is_foreign_to(site.root))
                || prominence == Some(Prominence::Rare) && site.is_default();
            if !is_idle {
                tunables.extend(Self::at(site));
            }
            !is_idle
        });
        tunables
    }

    /// The number's full name, as in “Furnace Warden: Health”.
    pub fn name(&self) -> String {
        format!("{}: {}", self.owner, self.label)
    }

    /// The range from half of the value to double it, within the field's limits.
    pub fn usual_range(&self) -> [Number; 2] {
        let value = float(self.value);
        let [one, other] = if value == 0.0 { [0.0, 10.0] } else { [value / 2.0, value * 2.0] };
        let [low, high] = [one.min(other), one.max(other)];
        (if self.is_whole { [low.floor(), high.ceil()] } else { [low, high] }).map(|end| self.nearest(end))
    }

    /// At most `count` values, evenly spaced over the range.
    pub fn spread(&self, range: [Number; 2], count: u32) -> Vec<Number> {
        let [from, to] = range.map(float);
        let mut values: Vec<_> = (0..count)
            .map(|step| self.nearest(from + (to - from) * f64::from(step) / f64::from(count.max(2) - 1)))
            .collect();
        values.dedup();
        values
    }

    /// The nearest value that a designer would write here.
    pub fn nearest(&self, wanted: f64) -> Number {
        let wanted = wanted.clamp(self.limits[0] as f64, self.limits[1] as f64);
        let parts: i64 = if self.is_whole { 1 } else { 100 };
        Number::whole((wanted * parts as f64).round() as i64).checked_div(parts.into()).unwrap_or_default()
    }

    /// The patches that give the number this value. `root` is the site of a whole document.
    pub fn patches(&self, root: &Site<'_>, value: Number) -> Vec<Patch> {
        root.assign(&self.path, Some(Json::from(value)))
    }

    pub(crate) fn game_with(&self, game: &Game, value: Number) -> Result<Game, LabError> {
        let packages = sim::packages(game);
        let mut document = game.document().clone();
        document.apply(self.patches(&Site::root(game.document(), packages), value));
        Game::compile(&document, packages).map_err(|invalid| {
            let cause = invalid.errors.first().map_or("", |error| &error.message);
            LabError::Refused(format!("{} cannot be {value}. {cause}", self.name()))
        })
    }
}

/// The label of one key of a path. `None` if it would only be noise, as for a list whose rows have names of their own.
fn name_of(site: &Site<'_>) -> Option<String> {
    let json = site.json();
    let key = site.path.field();
    let node = site.record().filter(|record| record.family.is_some());
    match (site.path.index(), &site.shape) {
        (Some(index), _) => {
            let about =
                ["name", "label", "status", "resource", "enemy", "event"].into_iter().find_map(|it| json.text(it));
            Some(match (node, about.map(humanize)) {
                (Some(node), Some(about)) => format!("{} ({about})", node.label),
                (Some(node), None) => node.label.clone(),
                (None, about) => about.unwrap_or_else(|| (index + 1).to_string()),
            })
        }
        (None, shape) if shape.is_tree() => None,
        _ if site.parent().is_some_and(|parent| matches!(parent.shape, Shape::Map { .. })) => key.map(humanize),
        _ => Some(site.name()),
    }
}

pub fn float(number: Number) -> f64 {
    number.to_string().parse().unwrap_or_else(|_| number.floor() as f64)
}
