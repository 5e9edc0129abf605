//! The middle of the editor: an entry, the game's settings, or an empty section.

use egui::text::{CCursor, CCursorRange};
use egui::{Align, CentralPanel, Frame, Id, Layout, Margin, Popup, RichText, ScrollArea, TextEdit, Ui};
use roguewright_engine::internal::analysis::{Site, id_from_name};
use roguewright_engine::internal::declare::Shape;
use roguewright_engine::internal::document::{Json, Key, Patch, Path, Section};
use roguewright_ui::controls::{self, Button, muted};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use super::context::EditContext;
use super::form::{Form, is_paragraph, text_box};
use super::selection::ENTRY_COMMANDS;
use super::tree::Tree;
use super::value::ValueEditor;
use super::{matrix, panel_frame};
use crate::commands::{self, Command};
use crate::project::{Change, Edit};
use crate::requests::Request;
use crate::widgets::{card_faces, problems, with_article};

#[derive(Default)]
pub struct Page {
    form: Form,
    /// The entry's name should take the keyboard.
    wants_name: bool,
    /// Which upgrade is on show in place of the entry: 1 for the first, or 0 for the entry itself.
    upgrade: usize,
}

impl Page {
    pub fn focus_name(&mut self) {
        self.wants_name = true;
    }

    pub fn wants_name(&self) -> bool {
        self.wants_name
    }

    /// Prepares to show `path`. If no row holds it, the panel of the form that does is scrolled into view.
    pub fn arrive(&mut self, path: &Path, is_new_page: bool, is_in_row: bool) {
        let upgrade = (2..).take_while(|depth| path.field_at(*depth) == Some("upgrade")).count();
        if is_new_page || upgrade > 0 {
            self.upgrade = upgrade;
        }
        self.form.seek((!is_in_row).then(|| path.clone()));
    }

    /// The entry itself, or its upgrade while that is on show.
    pub fn variant<'a>(&self, site: &Site<'a>) -> Site<'a> {
        forms(site).take(self.upgrade + 1).last().unwrap_or_else(|| site.clone())
    }

    /// Fills the rest of `ui`. `variant` is what [`Page::variant`] gave at the start of the frame.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        values: &mut ValueEditor,
        tree: &mut Tree,
        site: &Site<'_>,
        variant: &Site<'_>,
    ) {
        let margin = Margin { left: 22, right: if cx.session.is_some() { 10 } else { 22 }, top: 14, bottom: 120 };
        CentralPanel::no_frame().frame(panel_frame(Margin::ZERO)).show(ui, |ui| {
            let mut area = ScrollArea::vertical().id_salt(site.path.to_string()).auto_shrink(false);
            if self.wants_name {
                area = area.vertical_scroll_offset(0.0);
            }
            area.show(ui, |ui| {
                Frame::new().inner_margin(margin).show(ui, |ui| self.contents(ui, cx, values, tree, site, variant));
                tree.drag(ui, cx);
            });
        });
    }

    fn contents(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        values: &mut ValueEditor,
        tree: &mut Tree,
        site: &Site<'_>,
        variant: &Site<'_>,
    ) {
        if let Shape::Section(section) = &site.shape {
            ui.vertical_centered(|ui| {
                ui.add_space(ui.clip_rect().height() * 0.22);
                let (rect, _) = ui.allocate_exact_size(egui::vec2(64.0, 64.0), egui::Sense::hover());
                paint::icon(ui.painter(), rect.center(), &section.icon, 48.0, palette().faint);
                ui.heading(format!("No {} yet", section.plural.to_lowercase()));
                ui.label(muted(&section.help));
                ui.add_space(8.0);
                if ui.add(Button::new("plus", &format!("Add {}", with_article(&section.label))).primary()).clicked() {
                    cx.requests.push(Request::Run(Command::NewEntry));
                }
                if ui.add(Button::new("lightbulb", "Add an example")).clicked() {
                    cx.requests.push(Request::Run(Command::Example));
                }
                let has_recipes = section.field("rules").is_some() || section.category == "Try";
                if has_recipes && ui.add(Button::new("book-open", "Browse the cookbook…")).clicked() {
                    cx.requests.push(Request::Run(Command::Cookbook));
                }
                self.loose_problems(ui, cx, values, site);
            });
            return;
        }
        let heading = self.heading(ui, cx, site, variant);
        ui.add_space(4.0);
        self.differences(ui, cx, variant);
        lost_upgrade(ui, cx, site);
        self.loose_problems(ui, cx, values, variant);
        self.form.show(ui, cx, values, tree, variant, heading);
        if site.path.section() == Some(Section::Mutations) {
            matrix::show(ui, cx, site);
        }
    }

    /// The heading and the form of an entry whose page has more below them.
    pub fn top(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        values: &mut ValueEditor,
        tree: &mut Tree,
        site: &Site<'_>,
    ) {
        let heading = self.heading(ui, cx, site, site);
        self.form.show(ui, cx, values, tree, site, heading);
    }

    /// The line with the name, the id and the menu. Returns the field that it shows.
    pub fn heading(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        site: &Site<'_>,
        variant: &Site<'_>,
    ) -> &'static str {
        let heading = if site.path.keys().is_empty() { "title" } else { "name" };
        ui.horizontal(|ui| {
            ui.set_min_height(32.0);
            if let Some(name) = variant.field(heading) {
                self.name(ui, cx, variant, &name);
            }
            if let Some(id) = site.path.field() {
                self.id_and_menu(ui, cx, site, id);
            }
        });
        heading
    }

    /// What a variant stores of its own, each with a way back to its base.
    fn differences(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, variant: &Site<'_>) {
        let Some(own) = variant.overridden_fields() else { return };
        ui.horizontal_wrapped(|ui| {
            let lead =
                if own.is_empty() { "Nothing differs from its base yet. Change anything." } else { "Differs in" };
            ui.label(muted(lead).small());
            for field in own {
                let label = field.name();
                let name = format!("Take back: {label}");
                let button = Button::new("undo-2", &label).named(&name).small().color(palette().accent);
                if ui.add(button).on_hover_text("Click to follow the base again.").clicked() {
                    cx.edit("follow the base", Change::Patch(Patch::Remove { path: field.path }));
                }
            }
            let is_upgrade = variant.path.keys().len() > 2;
            if is_upgrade && ui.add(Button::new("trash-2", "Remove the upgrade").quiet().small()).clicked() {
                cx.edit("remove an upgrade", Change::Set(variant.path.clone(), None));
            }
        });
    }

    fn name(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, entry: &Site<'_>, name: &Site<'_>) {
        // The id may change with each key, so the box is known by its place on the page.
        let id = Id::unique("entry name");
        let before = name.json().as_str().unwrap_or_default();
        let mut typed = before.to_owned();
        // A dialog that has just closed holds the keyboard for one more frame.
        if self.wants_name && ui.memory(|memory| memory.top_modal_layer().is_some()) {
            ui.ctx().request_repaint();
        } else if std::mem::take(&mut self.wants_name) {
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(typed.chars().count()))));
            state.store(ui.ctx(), id);
            ui.memory_mut(|memory| memory.request_focus(id));
            ui.data_mut(|data| data.insert_temp(id.with("visit"), u64::MAX - cx.project.revision()));
        }
        let gesture = text_box(ui, id, &mut typed, |ui, typed| {
            let width = ui.painter().layout_no_wrap(typed.clone(), theme::bold(22.0), palette().text).size().x + 4.0;
            let typed_is_empty = typed.is_empty();
            let edit = TextEdit::singleline(typed)
                .id(id)
                .font(theme::bold(22.0))
                .frame(Frame::NONE)
                .hint_text(name.label().to_owned());
            let response = ui
                .add(edit.desired_width(width.max(if typed_is_empty { 70.0 } else { 0.0 }).min(
                    ui.available_width()
                        - if entry.field("upgrade").is_some() {
                            130.0 + 60.0 * forms(entry).count() as f32
                        } else {
                            50.0
                        },
                )))
                .accessible_name(name.label());
            if response.hovered() || response.has_focus() {
                ui.painter().hline(response.rect.x_range(), response.rect.bottom() + 1.0, (1.0, palette().focus));
            }
            response
        });
        let Some(gesture) = gesture else { return };
        let mut edit = Edit::new(
            format!("change a {}", name.label().to_lowercase()),
            [Change::Set(name.path.clone(), Some((*typed).into()))],
        )
        .during(gesture);
        if let Some((section, old)) = entry.path.section().zip(entry.path.field())
            && entry.path.keys().len() == 2
            && section != Section::Languages
        {
            let id_for = |name| id_from_name(name, |id| id != old && entry.entry(section, id).is_some());
            let follows =
                !cx.project.is_published(&entry.path) && entry.json().get("was").is_none() && id_for(before) == old;
            let to = id_for(&typed);
            if follows && to != old {
                edit = edit.showing(entry.path.parent().join(&*to));
                edit.changes.push(Change::RenameEntry { entry: entry.path.clone(), to, remember: false });
            }
        }
        cx.requests.push(Request::Edit(edit));
    }

    fn id_and_menu(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, entry: &Site<'_>, id: &str) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let menu = Popup::menu(&ui.add(Button::icon("ellipsis", "Entry menu").quiet())).width(290.0);
            let command = menu.show(|ui| commands::menu(ui, &ENTRY_COMMANDS)).and_then(|shown| shown.inner);
            cx.requests.extend(command.map(Request::Run));
            self.upgrade_tabs(ui, cx, entry);
            if entry.json().get("draft") == Some(&Json::Bool(true)) {
                ui.label(RichText::new("Draft").color(palette().warning.ink));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let label =
                    egui::Label::new(RichText::new(id).color(palette().faint)).truncate().sense(egui::Sense::click());
                if ui.add(label).on_hover_text("What formulas and frontends call it. Click to change it.").clicked() {
                    cx.requests.push(Request::Run(Command::RenameEntry));
                }
            });
        });
    }

    /// A tab for a card and for each of its upgrades, from right to left. The last one on show can be given another.
    fn upgrade_tabs(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, entry: &Site<'_>) {
        let forms: Vec<_> = forms(entry).collect();
        let Some(next) = forms.last().and_then(|last| last.field("upgrade")) else { return };
        let shown = self.upgrade.min(forms.len() - 1);
        let adding = if forms.len() == 1 {
            Button::new("", "Add upgrade")
        } else {
            Button::icon("plus", "Add a further upgrade")
        };
        if shown + 1 == forms.len() && ui.add(adding.quiet()).clicked() {
            self.upgrade = forms.len();
            cx.edit("add an upgrade", Change::Set(next.path, Some(Json::empty_object())));
        }
        for level in (0..forms.len()).rev().filter(|_| forms.len() > 1) {
            let title = card_faces::title(level);
            let tab = Button::new("", &title);
            if ui.add(if level == shown { tab } else { tab.quiet() }).clicked() {
                self.upgrade = level;
            }
        }
    }

    /// The problems that are on no row of a tree.
    fn loose_problems(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, values: &ValueEditor, site: &Site<'_>) {
        let depth = site.path.keys().len();
        for problem in values.problems_under(cx, &site.path) {
            // The preview says so, where it does not push the page down while a new entry is being made.
            if problem.code == "unused" {
                continue;
            }
            let field = problem.path.field_at(depth).and_then(|name| site.field(name));
            let is_in_row = matches!(problem.path.keys().get(depth + 1), Some(Key::Index(_)));
            if field.as_ref().is_some_and(|field| field.shape.is_tree() && is_in_row || is_paragraph(field)) {
                continue;
            }
            let tint = if problem.is_error() { palette().error } else { palette().warning };
            Frame::new()
                .fill(tint.fill.gamma_multiply(0.6))
                .corner_radius(6)
                .inner_margin(Margin::symmetric(10, 2))
                .show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.horizontal_wrapped(|ui| {
                        if let Some(field) = &field {
                            ui.label(RichText::new(field.name()).small());
                        }
                        problems::message(ui, problem, cx.requests);
                    });
                });
        }
    }
}

/// An entry, and then each of its upgrades.
fn forms<'a>(entry: &Site<'a>) -> impl Iterator<Item = Site<'a>> + use<'a> {
    std::iter::successors(Some(entry.clone()), |form| {
        form.field("upgrade").filter(|upgrade| upgrade.value.is_some() && upgrade.record().is_some())
    })
}

/// Says that a variant lacks the upgrade of its base, and offers to copy it.
fn lost_upgrade(ui: &mut Ui, cx: &mut EditContext<'_>, card: &Site<'_>) {
    let Some(upgrade) = card.base_upgrade() else { return };
    ui.horizontal_wrapped(|ui| {
        controls::icon(ui, "info", palette().warning.ink);
        ui.label(RichText::new("Its base has an upgrade, and it has none.").small().color(palette().warning.ink));
        if ui.add(Button::new("copy", "Copy the base's upgrade").small()).clicked() {
            cx.edit("copy an upgrade", Change::Set(card.path.join("upgrade"), Some(upgrade)));
        }
    });
}
