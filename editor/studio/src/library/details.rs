//! The selected file or icon: a large view, where it is used, and what can be done with it.

use egui::{Frame, Label, RichText, Role, Sense, Ui, vec2};
use roguewright_engine::internal::analysis::{Site, closest};
use roguewright_engine::internal::declare::{ArtKind, capitalize};
use roguewright_engine::internal::document::Path;
use roguewright_files::{Asset, Catalog};
use roguewright_ui::controls::{Button, ListItem, caption, finish, muted};
use roguewright_ui::game_icons::{self, Style};
use roguewright_ui::theme::{self, palette};

use super::shelf::{Thing, file_name};
use super::slots::{self, Gift};
use super::thumbnails::{self, Ready, Thumbnails};
use crate::project::art::{giving, is_look_picture};
use crate::project::{Change, Edit, Project};
use crate::requests::Request;
use crate::widgets::dropdown::{Item, search_menu};

const MENU_WIDTH: f32 = 300.0;

pub fn show(
    ui: &mut Ui,
    project: &Project,
    catalog: &Catalog,
    thing: Thing<'_>,
    thumbnails: &mut Thumbnails,
    requests: &mut Vec<Request>,
) {
    let root = Site::root(project.document(), &project.packages);
    let height = (ui.available_width() * 0.75).min(ui.ctx().content_rect().height() * 0.27);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    finish(ui, response, Role::Image, &format!("Preview of {}", thing.label()));
    let ready = if let Thing::File(file) = thing { thumbnails.get(&file.path) } else { None };
    thumbnails::paint(ui.painter(), rect, ready);
    ui.add(Label::new(RichText::new(thing.label()).font(theme::bold(17.0))).wrap());
    let facts: Vec<_> = [thing.key().to_owned()].into_iter().chain(ready.and_then(Ready::measure)).collect();
    ui.add(Label::new(muted(facts.join("\n")).small()).wrap());
    ui.add_space(2.0);
    match thing {
        Thing::Icon { name, .. } => {
            game_icons::paint(ui.painter(), rect.center(), name, height * 0.8, palette().primary, Style::Shaded);
            give_button(ui, project, Gift::Icon, name, requests);
        }
        Thing::File(file) => match (&file.fault, ready) {
            (Some(cause), _) => {
                warning(ui, cause);
                replacements(ui, project, catalog, file, requests);
            }
            (None, Some(Ready::Failed(cause))) => warning(ui, cause),
            (None, _) => drop(ui.horizontal_wrapped(|ui| file_buttons(ui, project, file, requests))),
        },
    }
    uses(ui, &root, thing.uses(), requests);
}

fn warning(ui: &mut Ui, cause: &str) {
    Frame::new().fill(palette().warning.fill).corner_radius(6).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(format!("{}.", capitalize(cause))).color(palette().warning.ink));
    });
}

/// Puts a file or an icon into some fields, as one step.
fn putting(project: &Project, name: impl Into<String>, fields: &[Path], value: &str) -> Request {
    let size = fields.iter().any(is_look_picture).then(|| project.art.size_of(value)).flatten();
    Request::Edit(Edit::new(name, fields.iter().flat_map(|field| giving(project, field, value, size))))
}

fn give_button(ui: &mut Ui, project: &Project, gift: Gift, value: &str, requests: &mut Vec<Request>) {
    let root = Site::root(project.document(), &project.packages);
    let button = ui.add(Button::new("arrow-right-to-line", "Give to…").primary());
    if let Some(field) = search_menu(&button, MENU_WIDTH, || slots::menu(&root, gift)) {
        let name = if let Gift::File(kind) = gift { format!("give a {}", kind.noun()) } else { "give an icon".into() };
        requests.push(putting(project, name, &[field], value));
    }
}

fn file_buttons(ui: &mut Ui, project: &Project, file: &Asset, requests: &mut Vec<Request>) {
    give_button(ui, project, Gift::File(file.kind), &file.path, requests);
    if file.kind == ArtKind::Sound && ui.add(Button::new("volume-2", "Listen")).clicked() {
        requests.push(Request::Listen(file.path.clone()));
    }
    let help = "Makes an animation of this sprite sheet.";
    if file.kind == ArtKind::Image && ui.add(Button::new("film", "Slice into clips")).on_hover_text(help).clicked() {
        requests.push(Request::Slice(file.path.clone()));
    }
    let help = "Imports another file for all that uses this one.";
    if !file.uses.is_empty() && ui.add(Button::new("replace", "Replace…")).on_hover_text(help).clicked() {
        requests.push(Request::ReplaceArt(file.uses.clone(), file.kind));
    }
}

fn stem(path: &str) -> &str {
    file_name(path).rsplit_once('.').map_or(path, |(stem, _)| stem)
}

/// The ways to mend the uses of a file that is missing.
fn replacements(ui: &mut Ui, project: &Project, catalog: &Catalog, missing: &Asset, requests: &mut Vec<Request>) {
    let others = || catalog.files.iter().filter(|file| file.kind == missing.kind && file.fault.is_none());
    let name = format!("replace a {}", missing.kind.noun());
    // A file that has been moved or renamed is one that nothing uses.
    let unused = others().filter(|file| file.uses.is_empty());
    let likeliest = closest(stem(&missing.path), unused.map(|file| (&*file.path, stem(&file.path).to_owned())));
    if let Some((path, _)) = likeliest {
        let label = format!("Use {}", file_name(path));
        let item = ListItem { selected: true, icon_color: palette().accent, ..ListItem::new("wand-sparkles", &label) };
        if ui.add(item).on_hover_text(format!("{path} has a similar name, and is unused.")).clicked() {
            requests.push(putting(project, &name, &missing.uses, path));
        }
    }
    ui.horizontal_wrapped(|ui| {
        if ui.add(Button::new("folder-search", "Find the file…").primary()).clicked() {
            requests.push(Request::ReplaceArt(missing.uses.clone(), missing.kind));
        }
        let item = |file: &Asset| Item {
            detail: if file.uses.is_empty() { "unused" } else { "" }.into(),
            ..Item::new("file", file_name(&file.path), file.path.clone())
        };
        let button = ui.add(Button::new("replace", "Use another…"));
        if let Some(path) = search_menu(&button, MENU_WIDTH, || others().map(item).collect()) {
            requests.push(putting(project, &name, &missing.uses, &path));
        }
        if ui.add(Button::new("eraser", "Do without it")).on_hover_text("Empties the fields that name it.").clicked() {
            let changes = missing.uses.iter().map(|field| Change::Set(field.clone(), None));
            requests.push(Request::Edit(Edit::new(format!("do without a {}", missing.kind.noun()), changes)));
        }
    });
}

fn uses(ui: &mut Ui, root: &Site<'_>, fields: &[Path], requests: &mut Vec<Request>) {
    caption(ui, "Used by");
    if fields.is_empty() {
        Frame::new().inner_margin(egui::Margin::symmetric(8, 0)).show(ui, |ui| ui.label(muted("Nothing yet.").small()));
    }
    ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
    for field in fields {
        let size = vec2(ui.available_width(), ListItem::HEIGHT);
        if !ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, size).expand(2.0 * size.y)) {
            ui.add_space(size.y);
            continue;
        }
        let item = slots::item(root, field, ());
        ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
            let line = ListItem::new(&item.icon, &item.label).detail(&item.detail);
            let line = ListItem { icon_color: item.color, role: Role::Link, ..line };
            let width = size.x - if is_look_picture(field) { 26.0 } else { 0.0 };
            if ui.allocate_ui(vec2(width, size.y), |ui| ui.add(line)).inner.clicked() {
                requests.push(Request::Show(field.clone()));
            }
            let crop = format!("Crop and focus for {}", item.label);
            if is_look_picture(field) && ui.add(Button::icon("crop", &crop).quiet()).clicked() {
                requests.push(Request::Show(field.parent().join("framing")));
            }
        });
    }
}
