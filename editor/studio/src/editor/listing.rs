//! Which entries of a section are listed, and which of those are picked. The list and the table share both.

use std::collections::HashSet;
use std::sync::Arc;

use egui::{Margin, Modifiers, Popup, PopupCloseBehavior, Role, ScrollArea, TextEdit, Ui};
use roguewright_engine::internal::analysis::{Site, entry_name, whole_entry};
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_ui::controls::{Button, ListItem, caption};
use roguewright_ui::theme::palette;

use crate::project::Project;
use crate::search::rank;
use crate::widgets::dropdown::entry_item;

/// What a content pack has done with an entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// It is as the game beneath the pack has it.
    Beneath,
    Changed,
    New,
}

impl Standing {
    /// `None` in a game that is no pack.
    pub fn of(game: &Json, entry: &Path) -> Option<Self> {
        Some(match game.get("pack")?.get("base")?.at(entry) {
            None => Self::New,
            beneath if beneath == game.at(entry) => Self::Beneath,
            Some(_) => Self::Changed,
        })
    }
}

/// A condition of the filter. An entry is listed if it meets every chosen criterion.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Criterion {
    Draft,
    InPlay,
    HasProblems,
    Unused,
    Hero(Arc<str>),
    /// The entry has this tag, type or rarity.
    Tag(Arc<str>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    text: String,
    criteria: Vec<Criterion>,
}

/// What a listing is made from: the game's revision, how many problems it has, and the filter.
type Stamp = (u64, usize, Filter);

#[derive(Default)]
pub struct Listing {
    pub filter: Filter,
    pub picked: HashSet<Arc<str>>,
    /// Where a range that is picked with Shift starts.
    anchor: Option<Arc<str>>,
    stamp: Option<Stamp>,
    /// The entries that the filter lets through.
    pub ids: Vec<Arc<str>>,
}

impl Filter {
    pub fn is_searching(&self) -> bool {
        !self.text.trim().is_empty()
    }

    /// Returns a new entry with what it takes to be listed, and takes off what no new entry can be sure to meet.
    pub fn admit(&mut self, new: &Site<'_>) -> Json {
        self.text.clear();
        let mut entry = new.json().clone();
        // The fields that hold one value, and have been given it by a criterion.
        let mut settled = Vec::new();
        self.criteria.retain(|criterion| {
            let (field, value) = match criterion {
                Criterion::InPlay => return true,
                Criterion::HasProblems | Criterion::Unused => return false,
                Criterion::Draft => ("draft", true.into()),
                Criterion::Hero(id) => ("hero", Json::String(id.clone())),
                Criterion::Tag(id) => match new.entry(Section::Tags, id).and_then(|tag| tag.text("role")) {
                    Some("card_type") if new.field("type").is_some() => ("type", Json::String(id.clone())),
                    Some("rarity") if new.field("rarity").is_some() => ("rarity", Json::String(id.clone())),
                    _ => {
                        let tags = entry.get("tags").map_or(&[][..], Json::items).iter().cloned();
                        ("tags", Json::array(tags.chain([Json::String(id.clone())])))
                    }
                },
            };
            let fits = new.field(field).is_some() && (field == "tags" || !settled.contains(&field));
            if fits {
                settled.push(field);
                entry = entry.clone().with(field, value);
            }
            fits
        });
        entry
    }
}

fn tags(entry: &Json) -> impl Iterator<Item = &str> {
    let listed = entry.get("tags").map_or(&[][..], Json::items).iter();
    listed.chain(entry.get("type")).chain(entry.get("rarity")).filter_map(Json::as_str)
}

impl Listing {
    /// Makes the next refresh report a change.
    pub fn invalidate(&mut self) {
        self.stamp = None;
    }

    /// Brings `ids` up to date. Returns whether they may have changed.
    pub fn refresh(&mut self, section: &Site<'_>, project: &Project) -> bool {
        let revision = if self.filter.criteria.is_empty() { project.outline_revision() } else { project.revision() };
        let stamp = (revision, project.problems().len(), self.filter.clone());
        if self.stamp.replace(stamp.clone()) == Some(stamp) {
            return false;
        }
        let problems = if self.filter.criteria.is_empty() { &[] } else { project.problems() };
        let troubled = |code: Option<&str>| {
            let own = problems.iter().filter(|problem| problem.path.starts_with(&section.path));
            own.filter(|it| code.is_none_or(|code| it.code == code)).filter_map(|it| it.path.field_at(1)).collect()
        };
        let faulty: HashSet<_> = troubled(None);
        let unused: HashSet<_> = troubled(Some("unused"));
        let meets = |id: &str, entry: &Json, criterion: &Criterion| match criterion {
            Criterion::Draft => entry.flag("draft"),
            Criterion::InPlay => !entry.flag("draft"),
            Criterion::HasProblems => faulty.contains(id),
            Criterion::Unused => unused.contains(id),
            Criterion::Hero(hero) => entry.text("hero") == Some(hero),
            Criterion::Tag(tag) => tags(entry).any(|own| *own == **tag),
        };
        let entries = section.json().fields().map(|(id, entry)| (id, whole_entry(section.json(), entry)));
        let entries = entries.filter(|(id, entry)| self.filter.criteria.iter().all(|it| meets(id, entry, it)));
        self.ids = if self.filter.is_searching() {
            let words = entries.map(|(id, entry)| {
                (id, entry_name(&entry, id), tags(&entry).fold(id.to_string(), |all, tag| all + " " + tag))
            });
            let found = rank(&self.filter.text, words.collect(), |(_, name, other)| (name, other));
            found.into_iter().map(|(id, ..)| id.clone()).collect()
        } else {
            entries.map(|(id, _)| id.clone()).collect()
        };
        // Nothing that is out of sight is ever changed or deleted with the rest.
        self.picked = self.ids.iter().filter(|id| self.picked.contains(*id)).cloned().collect();
        true
    }

    /// Picks or unpicks one entry. With Shift, picks all from the last click to this one.
    pub fn pick<'a>(&mut self, id: &Arc<str>, modifiers: Modifiers, order: impl Iterator<Item = &'a Arc<str>>) {
        let order: Vec<_> = order.collect();
        let place = |wanted: &Arc<str>| order.iter().position(|id| *id == wanted);
        match self.anchor.as_ref().filter(|_| modifiers.shift).and_then(place).zip(place(id)) {
            Some((from, to)) => self.picked.extend(order[from.min(to)..=from.max(to)].iter().map(|id| Arc::clone(id))),
            None => {
                if !self.picked.remove(id) {
                    self.picked.insert(id.clone());
                }
                self.anchor = Some(id.clone());
            }
        }
    }

    pub fn pick_all(&mut self) {
        self.picked = self.ids.iter().cloned().collect();
    }

    /// A text box of this width, and the menu of criteria.
    pub fn filter_controls(&mut self, ui: &mut Ui, section: &Site<'_>, width: f32) {
        let text = TextEdit::singleline(&mut self.filter.text).hint_text("Filter").margin(Margin::symmetric(10, 5));
        ui.add(text.desired_width(width)).accessible_name("Filter");
        let ink = if self.filter.criteria.is_empty() { palette().muted } else { palette().accent };
        let button = ui.add(Button::icon("list-filter", "More filters").quiet().color(ink));
        Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).width(230.0).show(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ScrollArea::vertical()
                .max_height(ui.ctx().content_rect().height() * 0.7)
                .show(ui, |ui| self.menu(ui, section));
        });
    }

    fn menu(&mut self, ui: &mut Ui, section: &Site<'_>) {
        let entries = || section.json().fields().map(|(_, entry)| entry);
        let among = |name, used: HashSet<&str>, criterion: fn(Arc<str>) -> Criterion| {
            let known = section.root.section(name).into_iter().flat_map(Json::fields);
            known.filter(|(id, _)| used.contains(&***id)).map(|(id, _)| criterion(id.clone())).collect::<Vec<_>>()
        };
        let groups = [
            ("Only", vec![Criterion::HasProblems, Criterion::Unused, Criterion::Draft, Criterion::InPlay]),
            (
                "For",
                among(Section::Heroes, entries().filter_map(|entry| entry.text("hero")).collect(), Criterion::Hero),
            ),
            ("Tagged", among(Section::Tags, entries().flat_map(tags).collect(), Criterion::Tag)),
        ];
        for (title, criteria) in groups.into_iter().filter(|(_, criteria)| !criteria.is_empty()) {
            caption(ui, title);
            for criterion in criteria {
                let is_on = self.filter.criteria.contains(&criterion);
                let label = criterion.label(section);
                let item = ListItem::new(if is_on { "square-check" } else { "square" }, &label);
                if ui.add(ListItem { role: Role::MenuItem, ..item }).clicked() {
                    self.filter.criteria.retain(|other| *other != criterion);
                    if !is_on {
                        self.filter.criteria.push(criterion);
                    }
                }
            }
        }
    }

    /// The criteria that are chosen, each to be taken off with a click.
    pub fn criteria(&mut self, ui: &mut Ui, section: &Site<'_>) {
        if !self.filter.criteria.is_empty() {
            ui.horizontal_wrapped(|ui| {
                self.filter.criteria.retain(|criterion| {
                    let label = criterion.label(section);
                    !ui.add(Button::new("x", &label).named(&format!("Take off: {label}")).small()).clicked()
                })
            });
        }
    }
}

impl Criterion {
    fn label(&self, site: &Site<'_>) -> String {
        match self {
            Self::Draft => "Drafts".into(),
            Self::InPlay => "In play".into(),
            Self::HasProblems => "With problems".into(),
            Self::Unused => "Never used".into(),
            Self::Hero(id) => entry_item(site, Section::Heroes, id, ()).label,
            Self::Tag(id) => entry_item(site, Section::Tags, id, ()).label,
        }
    }
}
