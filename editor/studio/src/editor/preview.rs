//! An entry as players will see it, and where it is used.

use egui::{Align, Frame, Layout, Rect, Role, Sense, Ui, vec2};
use roguewright_engine::Number;
use roguewright_engine::internal::analysis::text::{self, Live};
use roguewright_engine::internal::analysis::{Site, entry_name, whole_entry};
use roguewright_engine::internal::check::{how_to_use, is_used_by_itself, pool_holds};
use roguewright_engine::internal::document::{Json, Path};
use roguewright_engine::view::{CardFace, Look, Text};
use roguewright_player::card::{self, CardStyle};
use roguewright_player::fighter;
use roguewright_player::sprite::Sprite;
use roguewright_ui::controls::{self, Button, ListItem, caption, finish, muted, strong};
use roguewright_ui::paint;
use roguewright_ui::theme::palette;

use super::Editor;
use super::dropdown::entry_item;
use crate::commands::Command;
use crate::requests::Request;
use crate::requests::Trial;

/// They are kept until the game or the entry changes.
#[derive(Default)]
pub struct Uses {
    of: Option<(u64, Path)>,
    /// The first use in each other entry.
    places: Vec<Path>,
}

const MOST_USES: usize = 12;

impl Editor<'_> {
    pub(super) fn preview(&mut self, ui: &mut Ui, entry: &Site<'_>) {
        let Some((section, id)) = entry.path.field_at(0).zip(entry.path.field_at(1)) else { return };
        if section == "scenarios" {
            return self.scenario_report(ui, id);
        }
        ui.add_space(14.0);
        let trial = ui.with_layout(Layout::top_down(Align::Center), |ui| {
            if section == "cards" {
                card_face(ui, entry);
            } else {
                figures(ui, entry, section);
                summary(ui, entry, id);
            }
            super::sheet::show(ui, entry, self.project.revision());
            let flavor = Look::of(entry.json()).flavor;
            if !flavor.is_empty() {
                ui.label(muted(flavor).italics().small());
            }
            ui.add_space(8.0);
            Trial::invitation(section).is_some_and(|label| ui.add(Button::new("play", label)).clicked())
        });
        self.requests.extend(trial.inner.then(|| Request::Try(Trial(entry.path.first(2)))));
        ui.add_space(6.0);
        match section {
            "map_rules" => {
                self.routes(ui, entry);
                self.solution(ui, entry);
            }
            "pools" => contents(ui, entry),
            "drop_tables" => super::drops::show(ui, entry),
            _ => {}
        }
        self.balance.beside(ui, &entry.path.first(2), self.project, self.requests);
        self.used_by(ui, entry, section);
    }

    fn scenario_report(&mut self, ui: &mut Ui, id: &str) {
        let report = self.project.scenarios.reports.iter().find(|(known, _)| known == id).map(|(_, report)| report);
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
            report
                .iter()
                .filter_map(|report| report.fault.as_ref())
                .for_each(|fault| drop(ui.label(egui::RichText::new(fault).small())));
            for row in report.iter().flat_map(|report| &report.rows) {
                row.mismatch.iter().for_each(|mismatch| {
                    drop(ui.label(egui::RichText::new(format!("{}\n{mismatch}", row.text)).small()))
                });
            }
        });
        let wanted = report.and_then(|report| self.state.story.show(ui, &report.story));
        self.requests.extend(wanted.map(|pointer| Request::Show(Path::parse(&pointer))));
    }

    fn used_by(&mut self, ui: &mut Ui, entry: &Site<'_>, section: &str) {
        let (key, uses) = (Some((self.project.revision(), entry.path.clone())), &mut self.state.uses);
        if uses.of != key {
            let mut places: Vec<_> =
                self.project.usages(&[entry.path.first(2)]).into_iter().map(|(usage, _)| usage.path).collect();
            let is_in_entry = |path: &Path| path.field_at(0).is_some_and(|id| entry.packages.section(id).is_some());
            places.dedup_by_key(|path| is_in_entry(path).then(|| path.first(2)));
            *uses = Uses { of: key, places };
        }
        // The game uses these by itself.
        if matches!(section, "heroes" | "acts" | "tutorials" | "progression" | "run_modifiers" | "mutations")
            && uses.places.is_empty()
        {
            return;
        }
        caption(ui, "Used by");
        ui.spacing_mut().item_spacing.y = 0.0;
        for path in uses.places.iter().take(MOST_USES) {
            let user = path.field_at(0).and_then(|section| self.root.packages.section(section)).zip(path.field_at(1));
            let item =
                user.map(|(section, id)| (entry_item(&self.root, &section.id, id, ()), section.label.to_lowercase()));
            let line = item.as_ref().map_or(ListItem::new("settings", "Game"), |(item, noun)| ListItem {
                icon_color: item.color,
                ..ListItem::new(&item.icon, &item.label).detail(noun)
            });
            if ui.add(ListItem { role: Role::Link, ..line }).clicked() {
                self.requests.push(Request::Show(path.clone()));
            }
        }
        if uses.places.len() > MOST_USES {
            let more = format!("…and {} more", uses.places.len() - MOST_USES);
            self.requests
                .extend(ui.add(ListItem::new("", &more)).clicked().then_some(Request::Run(Command::FindUsages)));
        }
        let mut acts = entry.root.get("acts").into_iter().flat_map(Json::fields);
        let mutates = acts.any(|(_, act)| act.get("mutation_chance").is_some());
        let hint = match (section, is_used_by_itself(entry.root, section, entry.json())) {
            ("cards" | "relics" | "items", true) => "Pools offer it.".into(),
            ("enemies", true) => "Every room where enemies spawn.".into(),
            ("mutations", _) if !mutates => {
                "No enemy arrives with it until an act has a share of mutated enemies.".into()
            }
            ("mutations", _) => "Every act with a share of mutated enemies.".into(),
            _ if !uses.places.is_empty() => return,
            ("encounters" | "rooms", true) => "Any run, since the game has no acts.".into(),
            ("resources", true) => "All damage.".into(),
            _ => format!("Nothing yet. {}", how_to_use(section)),
        };
        Frame::new().inner_margin(8).show(ui, |ui| ui.label(muted(hint).small()));
    }
}

/// How many things of each rarity a pool holds, for all heroes together, and how often that rarity is drawn.
fn contents(ui: &mut Ui, pool: &Site<'_>) {
    let holds = pool.json().text("holds").unwrap_or("cards");
    let section = if holds == "parts" { "cards" } else { holds };
    let all = pool.root.get(section).unwrap_or(&Json::Null);
    let held = all.fields().map(|(_, entry)| whole_entry(all, entry));
    let held: Vec<_> = held.filter(|entry| !entry.flag("draft") && pool_holds(pool.json(), section, entry)).collect();
    let rarities = pool.field("rarities").iter().flat_map(Site::children).collect::<Vec<_>>();
    let total = rarities.iter().map(text::fixed_number).try_fold(Number::ZERO, |sum, weight| Some(sum + weight?));
    caption(ui, "Holds");
    if rarities.is_empty() {
        ui.add(ListItem::new("boxes", &format!("{} {holds}", held.len())));
    }
    for (weight, id) in rarities.iter().filter_map(|weight| Some((weight, weight.path.field()?))) {
        let share = total.and_then(|total| (text::fixed_number(weight)? * 100.into()).checked_div(total));
        let label = format!(
            "{} {}",
            held.iter().filter(|entry| entry.text("rarity") == Some(id)).count(),
            entry_item(pool, "tags", id, ()).label
        );
        ui.add(
            ListItem::new("boxes", &label)
                .detail(&share.map(|share| format!("{}% of draws", share.round())).unwrap_or_default()),
        );
    }
}

fn card_face(ui: &mut Ui, entry: &Site<'_>) {
    let face = CardFace::of(entry, &Live::default(), None);
    let scale = ((ui.available_width() - 24.0) / card::SIZE.x).clamp(1.0, 1.5);
    let (rect, response) = ui.allocate_exact_size(card::SIZE * scale, Sense::hover());
    card::paint(ui.painter(), rect, &face, CardStyle { with_rarity: true, ..CardStyle::default() });
    finish(ui, response, Role::Image, &format!("Preview of {}", card::describe(&face)));
}

/// The entry's own picture, or those of an encounter's enemies.
fn figures(ui: &mut Ui, entry: &Site<'_>, section: &str) {
    let enemies = entry
        .json()
        .get("enemies")
        .map_or(&[][..], Json::items)
        .iter()
        .filter(|_| section != "rooms")
        .filter_map(|each| Some((entry.entry("enemies", each.text("enemy")?)?, each.flag("ally"))));
    let mut looks: Vec<_> = enemies.map(|(enemy, is_ally)| (Look::of(enemy), is_ally)).collect();
    if looks.is_empty() {
        let (mut look, is_fighter) = (Look::of(entry.json()), entry.field("health").is_some());
        if !is_fighter {
            let icon = entry.packages.section(section).map_or("", |section| &section.icon);
            let sprite =
                Sprite::of_thing(&look, &format!("/{section}")).unwrap_or(Sprite::new(&look, icon, palette().focus));
            let icon = paint::known_icon(&look.icon, sprite.icon).into();
            (look.color, look.icon) = (sprite.ink().to_hex().chars().take(7).collect(), icon);
        }
        looks.push((look, section == "heroes"));
    }
    let radius = (ui.available_width() / (2.0 * looks.len() as f32)).min(62.0);
    let (rect, _) = ui.allocate_exact_size(vec2(2.0 * radius * looks.len() as f32, 2.0 * radius), Sense::hover());
    for (place, (look, is_friend)) in looks.iter().enumerate() {
        fighter::portrait(
            ui.painter(),
            rect.left_center() + vec2(radius * (2 * place + 1) as f32, 0.0),
            radius,
            look,
            *is_friend,
        );
    }
}

fn summary(ui: &mut Ui, entry: &Site<'_>, id: &str) {
    let live = Live::default();
    ui.label(strong(entry_name(entry.json(), id)));
    if let Some(health) = entry.field("health") {
        let (rect, _): (Rect, _) = ui.allocate_exact_size(vec2(130.0, 15.0), Sense::hover());
        fighter::health_bar(ui.painter(), rect, 1.0, 1.0, &text::phrase(&health));
    }
    entry.json().text("story").into_iter().for_each(|story| drop(ui.label(muted(story).small())));
    let rules = entry
        .field("program")
        .filter(|_| entry.field("rules").is_none())
        .map_or_else(|| text::entry_text(entry, &live), |program| text::sentences(&program, &live));
    let moves = ["moves", "options", "services"]
        .into_iter()
        .filter_map(|list| entry.field(list))
        .flat_map(|list| list.children())
        .collect::<Vec<_>>();
    let moves = moves
        .iter()
        .map(|each| (each.json().text("name").or(each.json().text("label")), text::option_text(each, &live)));
    let paragraphs: Vec<(Option<&str>, Text)> =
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
                    title.into_iter().for_each(|title| drop(ui.label(strong(title))));
                    if text.is_empty() {
                        ui.label(muted("It has no rules text.").small())
                    } else {
                        ui.label(paint::rules_text(&text, 13.0))
                    }
                })
            });
    }
}
