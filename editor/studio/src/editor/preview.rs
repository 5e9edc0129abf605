//! An entry as players will see it, and where it is used.

use crate::widgets::{card_faces, portrait, sheet};
use egui::{Align, Frame, Layout, Rect, Role, Sense, Ui, vec2};
use roguewright_engine::Number;
use roguewright_engine::internal::analysis::text::{self, Live};
use roguewright_engine::internal::analysis::{Site, entry_name, whole_entry};
use roguewright_engine::internal::check::{how_to_use, is_used_by_itself, pool_holds, pool_sections};
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_engine::view::{Look, Passage, Text};
use roguewright_player::room::{self, tiles::Tile};
use roguewright_player::sprite::Sprite;
use roguewright_ui::controls::{self, Button, ListItem, caption, muted, strong};
use roguewright_ui::paint;
use roguewright_ui::theme::palette;

use super::Host;
use super::canvas::Canvas;
use super::context::EditContext;
use crate::commands::Command;
use crate::requests::{Request, Trial};
use crate::widgets::dropdown::entry_item;

#[derive(Default)]
pub struct Preview {
    uses: Uses,
    /// The log of a scenario's run.
    story: crate::widgets::log::LogView,
}

/// Where an entry is used, cached until the game or the entry on show changes.
#[derive(Default)]
struct Uses {
    /// The revision and the entry.
    of: Option<(u64, Path)>,
    /// The first use in each other entry.
    places: Vec<Path>,
}

const MOST_USES: usize = 12;

impl Preview {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        canvas: &mut Canvas,
        host: &dyn Host,
        entry: &Site<'_>,
    ) {
        let Some((section, id)) = entry.path.section().zip(entry.path.field_at(1)) else { return };
        if section == Section::Scenarios {
            return self.scenario_report(ui, cx, id);
        }
        if section == Section::Animations {
            canvas.show_animation(ui, cx, entry);
            return self.used_by(ui, cx, entry, section);
        }
        ui.add_space(14.0);
        let look = Look::of(entry.json());
        let trial = ui.with_layout(Layout::top_down(Align::Center), |ui| {
            if section == Section::Cards {
                card_faces::show(ui, entry);
            } else if section == Section::Tiles && look.tiling.sheet.is_some() {
                let (rect, _) = ui.allocate_exact_size(vec2(96.0, 96.0), Sense::hover());
                sheet::paint_alone(ui, rect, Tile { id, look: &look, passage: Passage::Ground });
                summary(ui, entry, id);
            } else {
                portraits(ui, entry, section);
                summary(ui, entry, id);
            }
            super::sprite_sheet::show(ui, entry, cx.project.revision());
            canvas.show_framing_button(ui, entry);
            if !look.flavor.is_empty() {
                ui.label(muted(&look.flavor).italics().small());
            }
            ui.add_space(8.0);
            Trial::invitation(section).is_some_and(|label| ui.add(Button::new("play", label)).clicked())
        });
        if trial.inner {
            cx.requests.push(Request::Try(Trial(entry.path.first(2))));
        }
        ui.add_space(6.0);
        match section {
            Section::MapRules => canvas.show_routes(ui, cx, entry),
            Section::Pools => contents(ui, entry),
            Section::DropTables => super::drops::show(ui, entry),
            _ => {}
        }
        host.show_balance(ui, &entry.path.first(2), cx.requests);
        self.used_by(ui, cx, entry, section);
    }

    fn scenario_report(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, id: &str) {
        let report = cx.project.scenarios.reports.iter().find(|(known, _)| known == id).map(|(_, report)| report);
        let (tint, icon, verdict) = match report.map(|report| report.passed()) {
            Some(true) => (palette().value, "circle-check", "It passes"),
            Some(false) => (palette().warning, "circle-x", "It fails"),
            None => (palette().plain, "circle-dashed", "It is a draft, or the game has errors"),
        };
        Frame::new().fill(tint.fill).corner_radius(8).inner_margin(10).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_wrapped(|ui| {
                controls::icon(ui, icon, tint.ink);
                ui.label(strong(verdict).color(tint.ink));
            });
            let Some(report) = report else { return };
            if let Some(fault) = &report.fault {
                ui.label(egui::RichText::new(fault).small());
            }
            for row in &report.rows {
                if let Some(mismatch) = &row.mismatch {
                    ui.label(egui::RichText::new(format!("{}\n{mismatch}", row.text)).small());
                }
            }
        });
        let wanted = report.and_then(|report| self.story.show(ui, &report.story));
        cx.requests.extend(wanted.map(|pointer| Request::Show(Path::parse(&pointer))));
    }

    fn used_by(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, entry: &Site<'_>, section: Section) {
        let key = Some((cx.project.revision(), entry.path.clone()));
        let uses = &mut self.uses;
        if uses.of != key {
            let mut places: Vec<_> =
                cx.project.usages(&[entry.path.first(2)]).into_iter().map(|(usage, _)| usage.path).collect();
            let is_in_entry = |path: &Path| path.section().is_some();
            places.dedup_by_key(|path| is_in_entry(path).then(|| path.first(2)));
            *uses = Uses { of: key, places };
        }
        // The game uses the entries of these sections by itself.
        if matches!(
            section,
            Section::Heroes
                | Section::Acts
                | Section::Tutorials
                | Section::Progression
                | Section::RunModifiers
                | Section::Mutations
        ) && uses.places.is_empty()
        {
            return;
        }
        caption(ui, "Used by");
        ui.spacing_mut().item_spacing.y = 0.0;
        for path in uses.places.iter().take(MOST_USES) {
            let item = path.section().zip(path.field_at(1)).and_then(|(section, id)| {
                let noun = cx.root.packages.section(section)?.label.to_lowercase();
                Some((entry_item(&cx.root, section, id, ()), noun))
            });
            let line = item.as_ref().map_or(ListItem::new("settings", "Game"), |(item, noun)| ListItem {
                icon_color: item.color,
                ..ListItem::new(&item.icon, &item.label).detail(noun)
            });
            if ui.add(ListItem { role: Role::Link, ..line }).clicked() {
                cx.requests.push(Request::Show(path.clone()));
            }
        }
        if uses.places.len() > MOST_USES {
            let more = format!("…and {} more", uses.places.len() - MOST_USES);
            if ui.add(ListItem::new("", &more)).clicked() {
                cx.requests.push(Request::Run(Command::FindUsages));
            }
        }
        let mut acts = entry.root.section(Section::Acts).into_iter().flat_map(Json::fields);
        let mutates = acts.any(|(_, act)| act.get("mutation_chance").is_some());
        let hint = match (section, is_used_by_itself(entry.root, section, entry.json())) {
            (Section::Cards | Section::Relics | Section::Items | Section::Weapons, true) => "Pools offer it.".into(),
            (Section::Enemies, true) => "Every room where enemies spawn.".into(),
            (Section::Mutations, _) if !mutates => {
                "No enemy arrives with it until an act has a share of mutated enemies.".into()
            }
            (Section::Mutations, _) => "Every act with a share of mutated enemies.".into(),
            _ if !uses.places.is_empty() => return,
            (Section::Encounters | Section::Rooms, true) => "Any run, since the game has no acts.".into(),
            (Section::Resources, true) => "All damage.".into(),
            (Section::Targets, _) => "Every study of whole runs, in the Balance tab. Shares are in percent.".into(),
            _ => format!("Nothing yet. {}", how_to_use(section)),
        };
        Frame::new().inner_margin(8).show(ui, |ui| ui.label(muted(hint).small()));
    }
}

/// How many things of each rarity a pool holds, for all heroes together, and how often that rarity is drawn.
fn contents(ui: &mut Ui, pool: &Site<'_>) {
    let held_of = |&section: &Section| {
        let all = pool.root.section(section).unwrap_or(&Json::Null);
        let entries = all.fields().map(|(_, entry)| whole_entry(all, entry));
        entries.filter(move |entry| !entry.flag("draft") && pool_holds(pool.json(), section, entry))
    };
    let held: Vec<_> = pool_sections(pool.json()).iter().flat_map(held_of).collect();
    let rarities = pool.field("rarities").iter().flat_map(Site::children).collect::<Vec<_>>();
    let total = rarities.iter().map(text::fixed_number).try_fold(Number::ZERO, |sum, weight| Some(sum + weight?));
    caption(ui, "Holds");
    if rarities.is_empty() {
        ui.add(ListItem::new(
            "boxes",
            &format!("{} {}", held.len(), pool.field("holds").map(|it| text::phrase(&it)).unwrap_or_default()),
        ));
    }
    for (weight, id) in rarities.iter().filter_map(|weight| Some((weight, weight.path.field()?))) {
        let share = total.and_then(|total| (text::fixed_number(weight)? * 100.into()).checked_div(total));
        let label = format!(
            "{} {}",
            held.iter().filter(|entry| entry.text("rarity") == Some(id)).count(),
            entry_item(pool, Section::Tags, id, ()).label
        );
        ui.add(
            ListItem::new("boxes", &label)
                .detail(&share.map(|share| format!("{}% of draws", share.round())).unwrap_or_default()),
        );
    }
}

/// The entry's own picture, or those of an encounter's enemies.
fn portraits(ui: &mut Ui, entry: &Site<'_>, section: Section) {
    // A room is shown by its own look, whatever is placed in it.
    let listed = entry.json().get("enemies").filter(|_| section != Section::Rooms).map_or(&[][..], Json::items);
    let placed = |each: &Json| {
        let enemy = entry.document_root().at(&Path::entry(Section::Enemies, each.text("enemy")?))?;
        let look = Look::of(enemy.value.as_ref()?);
        Some((filled_in(room::fighter(&look, "/enemies", each.flag("ally"))), false))
    };
    let mut looks: Vec<_> = listed.iter().filter_map(placed).collect();
    if looks.is_empty() {
        let mut look = Look::of(entry.json());
        let is_fighter = entry.field("health").is_some();
        if !is_fighter {
            let icon = entry.packages.section(section).map_or("", |section| &section.icon);
            let plain = Sprite::new(&look, icon, palette().focus);
            look = filled_in(Sprite::of_thing(&look, &format!("/{section}")).unwrap_or(plain));
        }
        looks.push((look, section == Section::Heroes));
    }
    let radius = (ui.available_width() / (2.0 * looks.len() as f32)).min(62.0);
    let (rect, _) = ui.allocate_exact_size(vec2(2.0 * radius * looks.len() as f32, 2.0 * radius), Sense::hover());
    for (place, (look, is_hero)) in looks.iter().enumerate() {
        portrait::portrait(
            ui.painter(),
            rect.left_center() + vec2(radius * (2 * place + 1) as f32, 0.0),
            radius,
            look,
            *is_hero,
        );
    }
}

/// A sprite's look, with the icon and the colour that it is drawn with.
fn filled_in(sprite: Sprite<'_>) -> Look {
    let mut look = sprite.look.clone();
    look.icon = paint::known_icon(&sprite.look.icon, sprite.icon).into();
    look.color = sprite.ink().to_hex().chars().take("#rrggbb".len()).collect();
    look
}

fn summary(ui: &mut Ui, entry: &Site<'_>, id: &str) {
    let live = Live::default();
    ui.label(strong(entry_name(entry.json(), id)));
    if let Some(health) = entry.field("health") {
        let (rect, _): (Rect, _) = ui.allocate_exact_size(vec2(130.0, 15.0), Sense::hover());
        portrait::health_bar(ui.painter(), rect, &text::phrase(&health));
    }
    // An event's story is on its pages, which are drawn above.
    if let Some(story) = entry.json().text("story").filter(|_| entry.path.section() != Some(Section::Events)) {
        ui.label(muted(story).small());
    }
    let rules = entry
        .field("program")
        .filter(|_| entry.field("rules").is_none())
        .map_or_else(|| text::entry_text(entry, &live), |program| text::sentences(&program, &live));
    let moves = ["moves", "options", "services"]
        .into_iter()
        .filter_map(|list| entry.field(list))
        .flat_map(|list| list.children())
        .collect::<Vec<_>>();
    let named = |each: &Site<'_>| {
        (each.json().text("name").or(each.json().text("label")).map(str::to_owned), text::option_text(each, &live))
    };
    let phases = entry.field("phases").iter().flat_map(Site::children).collect::<Vec<_>>();
    let phases = (2..).zip(&phases).flat_map(|(number, phase)| {
        let title =
            phase.json().text("name").map_or(format!("Phase {number}"), |name| format!("Phase {number}: {name}"));
        let moves = phase.field("moves").iter().flat_map(Site::children).map(|each| named(&each)).collect::<Vec<_>>();
        [(Some(title), text::sentences(phase, &live))].into_iter().chain(moves)
    });
    let moves = moves.iter().map(named).chain(phases);
    let paragraphs: Vec<(Option<String>, Text)> =
        Some((None, rules)).filter(|(_, rules)| !rules.is_empty()).into_iter().chain(moves).collect();
    for (title, text) in paragraphs {
        Frame::new()
            .fill(palette().panel)
            .stroke((1.0, palette().line))
            .corner_radius(8)
            .inner_margin(10)
            .outer_margin(egui::Margin::symmetric(8, 0))
            .show(ui, |ui| {
                ui.with_layout(Layout::top_down_justified(Align::Min).with_cross_justify(false), |ui| {
                    ui.set_width(ui.available_width());
                    ui.spacing_mut().item_spacing.y = 2.0;
                    if let Some(title) = title {
                        ui.label(strong(title));
                    }
                    if text.is_empty() {
                        ui.label(muted("It has no rules text.").small())
                    } else {
                        ui.label(paint::rules_text(&text, 13.0))
                    }
                })
            });
    }
}
