//! One number of a game, to be tried at other values: where it is, what it may be, and the game with it changed.
//! Playing those games is left to `tuning`.

use roguewright_engine::internal::analysis::text::{self, RowPiece};
use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::declare::{Family, Prominence, Shape, humanize};
use roguewright_engine::internal::document::{Json, Path};
use roguewright_engine::internal::sim;
use roguewright_engine::{Document, Game, Number, Packages};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TunableNumber {
    pub path: Path,
    /// The name of its entry.
    pub owner: String,
    /// Where in the entry it is, as in “Health” or “Bite: Deal [6] damage”.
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
        let label = label(&steps.collect::<Vec<_>>(), &format!("[{value}]"));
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

    /// The change that gives the number this value.
    pub fn change(&self, value: Number) -> (Path, Option<Json>) {
        (self.path.clone(), Some(Json::from(value)))
    }
}

/// A document with values set, or with `None` taken away.
pub fn changed(
    document: &Document,
    packages: &Packages,
    changes: impl IntoIterator<Item = (Path, Option<Json>)>,
) -> Document {
    let mut document = document.clone();
    for (path, value) in changes {
        document.apply(Site::root(&document, packages).assign(&path, value));
    }
    document
}

/// The game with these changes, or its first error.
pub(crate) fn game_with(game: &Game, changes: impl IntoIterator<Item = (Path, Option<Json>)>) -> Result<Game, String> {
    let packages = sim::packages(game);
    Game::compile(&changed(game.document(), packages, changes), packages)
        .map_err(|invalid| invalid.errors.first().map(|error| error.message.clone()).unwrap_or_default())
}

/// Names a number by what holds it, such as a move, and by the row or the formula that it is in, as the editor words
/// that. `steps` lead from below its entry down to it, and `shown` is what stands for it in those words.
fn label(steps: &[Site<'_>], shown: &str) -> String {
    let family = |site: &Site<'_>| site.record().and_then(|record| record.family);
    let row = steps.iter().rposition(|site| family(site).is_some_and(Family::is_row));
    // A row's words leave out the lists that stand beneath it. Then the outermost formula has to do.
    let below = row.map_or(0, |row| row + 1);
    let formula =
        (below..steps.len()).find(|place| family(&steps[*place]).is_some() && steps[*place].json().kind().is_some());
    let worded = row.into_iter().chain(formula).find_map(|place| Some((place, wording(&steps[place..], shown)?)));
    let holders = &steps[..worded.as_ref().map_or(steps.len(), |(place, _)| place + usize::from(Some(*place) != row))];
    let holders = holders.iter().filter(|site| worded.is_none() || !family(site).is_some_and(Family::is_row));
    let names = holders.filter_map(name_of).collect::<Vec<_>>().join(", ");
    match worded {
        Some((_, words)) if names.is_empty() => words,
        Some((_, words)) => format!("{names}: {words}"),
        None => names,
    }
}

/// The words of the first site, with `shown` in place of the number at the last. `None` if they leave that out.
pub(crate) fn wording(steps: &[Site<'_>], shown: &str) -> Option<String> {
    /// A number that the words will not have otherwise.
    const MARK: i64 = 731;
    let marked = steps.windows(2).rev().fold(Json::from(MARK), |value, pair| match pair[1].path.index() {
        Some(index) => {
            let items = pair[0].json().items().iter().enumerate();
            Json::array(items.map(|(place, item)| if place == index { value.clone() } else { item.clone() }))
        }
        None => pair[0].json().clone().with(pair[1].path.field().unwrap_or_default(), value),
    });
    let site = steps.first()?.with_value(marked);
    let words = if site.record()?.family.is_some_and(Family::is_row) {
        let words = |piece: RowPiece<'_>| {
            let (RowPiece::Words(words) | RowPiece::Slot(_, words)) = piece;
            words.trim().to_owned()
        };
        text::row(&site).into_iter().map(words).filter(|words| !words.is_empty()).collect::<Vec<_>>().join(" ")
    } else {
        text::phrase(&site)
    };
    let mark = MARK.to_string();
    words.contains(&mark).then(|| words.replace(&mark, shown).replace(" ,", ","))
}

/// The label of one key of a path. `None` if it would only be noise, as for a list whose rows have names of their own.
fn name_of(site: &Site<'_>) -> Option<String> {
    let node = site.record().filter(|record| record.family.is_some());
    match (site.path.index(), &site.shape) {
        (Some(index), _) => {
            let fields = ["name", "label", "status", "resource", "enemy", "place", "room"];
            let about = fields.into_iter().find_map(|field| site.json().text(field)).map(humanize);
            Some(node.map(|node| node.label.clone()).or(about).unwrap_or_else(|| format!("No. {}", index + 1)))
        }
        (None, shape) if shape.is_tree() || matches!(shape, Shape::List(_)) || site.path.field() == Some("numbers") => {
            None
        }
        _ if site.parent().is_some_and(|parent| matches!(parent.shape, Shape::Map { .. })) => {
            site.path.field().map(humanize)
        }
        _ if matches!(site.path.field(), Some("left" | "right")) => None,
        _ => Some(site.name()),
    }
}

pub fn float(number: Number) -> f64 {
    number.to_string().parse().unwrap_or_else(|_| number.floor() as f64)
}
