//! The Theme page: a whole theme to start from, the game's colours, fonts, pictures and sounds, and a live preview.

use egui::{Align2, CentralPanel, Frame, Margin, Panel, Rect, Role, ScrollArea, Sense, StrokeKind, Ui, vec2};
use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::declare::Shape;
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_engine::internal::skin::{Purpose, default_theme};
use roguewright_player::preview::{Device, Example, Examples, Picture, Showing};
use roguewright_player::skin::GameSkin;
use roguewright_ui::controls::{finish, finish_toggle, muted};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, color_or, palette};

use super::layout::chooser;
use super::starters::{self, STARTERS};
use super::{Parts, no_examples, paints};
use crate::editor::context::EditContext;
use crate::editor::form::{self, Form};
use crate::editor::panel_frame;
use crate::editor::value::{Setting, ValueEditor, keep_together};
use crate::project::{Change, Edit};
use crate::requests::Request;
use crate::widgets::dropdown::Item;
use crate::widgets::{color, problems};

#[derive(Default)]
pub struct ThemePage {
    form: Form,
    previews: [Picture; 3],
    /// A picture of each starter, with the edition of the examples that they were made for.
    starters: Option<(u64, Vec<Picture>)>,
}

/// The title screen, a fight, and a screen between fights.
fn screens(examples: &Examples) -> [Example; 3] {
    let first = |purpose| examples.for_purpose(purpose).swap_remove(0);
    let between = [Purpose::Shop, Purpose::Event, Purpose::Reward].map(first).into_iter().find(|it| !it.is_made_up());
    [first(Purpose::Title), examples.fights().swap_remove(0), between.unwrap_or_else(|| first(Purpose::Ending))]
}

impl ThemePage {
    /// `examples` is `None` while they are being made.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        parts: Parts<'_>,
        site: &Site<'_>,
        examples: Option<Option<&Examples>>,
    ) {
        let (width, zoom) = (ui.available_width(), (ui.ctx().zoom_factor() * 10.0).round() as u32);
        let panel = Panel::right(("theme preview", zoom)).frame(Frame::new().fill(palette().sunken).inner_margin(12));
        panel.default_size(width * 0.42).size_range(200.0..=(width * 0.6).max(200.0)).show(ui, |ui| {
            match examples.flatten() {
                Some(examples) => {
                    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.preview(ui, examples));
                }
                None => no_examples(ui, examples.is_some()),
            }
        });
        self.form(ui, cx, parts, site, examples.flatten());
    }

    fn preview(&mut self, ui: &mut Ui, examples: &Examples) {
        for (picture, screen) in self.previews.iter_mut().zip(screens(examples)) {
            let showing = Showing::plain(examples, &screen, Device::Desktop);
            let (rect, response) =
                ui.allocate_exact_size(showing.size() * ui.available_width() / showing.size().x, Sense::hover());
            if ui.is_rect_visible(rect) {
                picture.show(ui, rect, showing);
            }
            finish(ui, response, Role::Image, &format!("Preview of {}", screen.name));
            ui.add_space(6.0);
        }
    }

    /// Fills the rest of `ui`.
    pub fn form(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        parts: Parts<'_>,
        site: &Site<'_>,
        examples: Option<&Examples>,
    ) {
        CentralPanel::no_frame().frame(panel_frame(Margin::ZERO)).show(ui, |ui| {
            ScrollArea::vertical().id_salt("theme").auto_shrink(false).show(ui, |ui| {
                Frame::new().inner_margin(Margin { left: 22, right: 22, top: 14, bottom: 120 }).show(ui, |ui| {
                    ui.label(egui::RichText::new("Theme").font(theme::bold(22.0)));
                    let help = "Layouts, feedback and styles that you have made or changed stay as they are.";
                    if cx.session.is_none() {
                        form::panel(ui, "Start from", help, |ui| self.starters(ui, cx, examples));
                    }
                    let help = "Most of the default theme's colours are mixed from these four.";
                    form::panel(ui, "Main colours", help, |ui| main_colors(ui, cx, parts.values, site));
                    form::panel(ui, "Named colours and fonts", "Layouts and feedback use these by name.", |ui| {
                        styles(ui, cx)
                    });
                    ui.add_space(6.0);
                    self.form.show(ui, cx, parts.values, parts.tree, site, "colors");
                    for problem in parts.values.problems_under(cx, &site.path) {
                        ui.horizontal_wrapped(|ui| problems::message(ui, problem, cx.requests));
                    }
                });
                parts.tree.drag(ui, cx);
            });
        });
    }

    fn starters(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, examples: Option<&Examples>) {
        let width = (ui.available_width() + 10.0) / STARTERS.len() as f32 - 10.5;
        let Some(examples) = examples else {
            // The page must not shift when the pictures come.
            ui.allocate_space(vec2(width, width * 9.0 / 16.0 + 24.0));
            return;
        };
        self.starters.take_if(|(edition, _)| *edition != examples.edition());
        let (game, packages) = (cx.root.root, cx.root.packages);
        let picture =
            |starter| Picture::in_skin(GameSkin::apart(ui.ctx(), &starters::worn_by(starter, game), packages));
        let (_, pictures) =
            self.starters.get_or_insert_with(|| (examples.edition(), STARTERS.iter().map(picture).collect()));
        let fight = examples.fights().swap_remove(0);
        let showing = Showing::plain(examples, &fight, Device::Desktop);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 10.0;
            for (starter, picture) in STARTERS.iter().zip(pictures) {
                let size = showing.size() * width / showing.size().x;
                let (rect, response) = ui.allocate_exact_size(size + vec2(0.0, 24.0), Sense::click());
                let (name, is_in_use) = (starter.text("title").unwrap_or_default(), starters::is_in_use(starter, game));
                let screen = Rect::from_min_size(rect.min, size);
                picture.show(ui, screen, showing);
                if is_in_use || response.hovered() {
                    ui.painter().rect_stroke(
                        screen,
                        3,
                        (2.0, if is_in_use { palette().accent } else { palette().muted }),
                        StrokeKind::Outside,
                    );
                }
                let label = paint::line(ui.painter(), name, theme::regular(theme::BODY), palette().text, width);
                paint::place(ui.painter(), rect.center_bottom(), Align2::CENTER_BOTTOM, label);
                let response = finish_toggle(ui, response, Role::RadioButton, &format!("{name} theme"), is_in_use);
                if response.on_hover_text(starter.text("description").unwrap_or_default()).clicked() {
                    cx.requests.push(Request::Edit(starters::taking_up(starter, game)));
                }
            }
        });
    }
}

/// The theme's own colours. One that is not set shows the colour of the style that would follow it.
fn main_colors(ui: &mut Ui, cx: &mut EditContext<'_>, values: &mut ValueEditor, theme: &Site<'_>) {
    form::wrapping_line(ui, |ui| {
        for field in theme.field("colors").iter().flat_map(Site::children) {
            let (written, style) = (field.json().as_str().unwrap_or_default(), field.path.field().unwrap_or_default());
            keep_together(ui, field.label(), 135.0);
            if let Some((picked, gesture)) =
                color::picker(ui, field.label(), color_or(written, paints::color_of(ui, style)))
            {
                let edit =
                    Edit::new(format!("change “{}”", field.label()), [Change::Set(field.path.clone(), Some(picked))]);
                cx.requests.push(Request::Edit(edit.during(gesture)));
            }
            ui.add(egui::Label::new(muted(field.label())).extend());
            values.value(ui, cx, &field, if written.is_empty() { "As usual" } else { written }, Setting::Form);
        }
    });
}

/// Each colour that follows nothing, and each font. A change to one of the default theme makes it the game's own.
fn styles(ui: &mut Ui, cx: &mut EditContext<'_>) {
    let root = cx.root.clone();
    let [defaults, own] = [default_theme(), root.root].map(|root| root.section(Section::Styles).unwrap_or(&Json::Null));
    let ids = defaults.fields().chain(own.fields().filter(|(id, _)| defaults.get(id).is_none())).map(|(id, _)| id);
    let all = ids.filter_map(|id| Some((id.to_string(), root.entry(Section::Styles, id)?.clone())));
    let (fonts, colors): (Vec<_>, Vec<_>) = all.partition(|(_, style)| style.text("role") == Some("font"));
    let setting = |id: &str, style: Json| {
        Edit::new("change a style", [Change::Set(Path::entry(Section::Styles, id), Some(style))])
    };
    form::wrapping_line(ui, |ui| {
        for (id, style) in colors.into_iter().filter(|(_, style)| style.get("follows").is_none()) {
            let name = entry_name(&style, &id);
            keep_together(ui, &name, 46.0);
            if let Some((picked, gesture)) = color::picker(ui, &name, paints::color_of(ui, &id)) {
                cx.requests.push(Request::Edit(setting(&id, style.with("color", picked)).during(gesture)));
            }
            ui.add(egui::Label::new(muted(name)).extend());
            ui.add_space(6.0);
        }
    });
    let declared = root.packages.section(Section::Styles).and_then(|styles| styles.field("typeface"));
    let Some(Shape::Choice(typefaces)) = declared.map(|field| &field.shape) else { return };
    ui.add_space(4.0);
    form::wrapping_line(ui, |ui| {
        for (id, style) in fonts {
            let name = entry_name(&style, &id);
            let now =
                &typefaces.iter().find(|it| Some(&*it.id) == style.text("typeface")).unwrap_or(&typefaces[0]).label;
            keep_together(ui, &format!("{name}{now}"), 50.0);
            ui.add(egui::Label::new(muted(&name)).extend());
            let items =
                || typefaces.iter().map(|it| Item::new("type", &it.label, it.id.clone()).with_help(&it.help)).collect();
            if let Some(typeface) = chooser(ui, &name, now, items) {
                cx.requests.push(Request::Edit(setting(&id, style.with("typeface", (*typeface).into()))));
            }
        }
    });
}
