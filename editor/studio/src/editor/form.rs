//! A record's fields as a form: short ones on one wrapping line, long ones in panels, rare ones folded away.

use egui::{Frame, Id, Margin, RichText, Stroke, TextEdit, Ui, vec2};
use roguewright_engine::Number;
use roguewright_engine::internal::analysis::{Site, text};
use roguewright_engine::internal::declare::{Prominence, Shape, TextStyle};
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_ui::controls::{Button, muted, strong};
use roguewright_ui::theme::{color_or, palette};

use super::context::EditContext;
use super::look::theme_page;
use super::story;
use super::tree::Tree;
use super::value::{Setting, ValueEditor, keep_together};
use crate::project::{Change, Edit};
use crate::requests::Request;
use crate::widgets::color;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Size {
    Short,
    Paragraph,
    Panel,
    /// Words about the entry, which follow what it does.
    Afterword,
}

fn size(field: &Site<'_>) -> Size {
    match &field.shape {
        Shape::Text(TextStyle::Paragraph)
            if field.path.section() == Some(Section::Scenarios) || field.path.field_at(0) == Some("theme") =>
        {
            Size::Paragraph
        }
        Shape::Text(TextStyle::Paragraph | TextStyle::Wording) if field.path.keys().len() > 1 => Size::Afterword,
        Shape::Text(TextStyle::Paragraph | TextStyle::Sentence | TextStyle::Story) => Size::Paragraph,
        _ if field.field.as_ref().is_some_and(|field| field.prominence == Prominence::Wide) => Size::Panel,
        Shape::Record(_) => Size::Panel,
        Shape::Map { values, .. } if matches!(**values, Shape::Whole { .. }) => Size::Panel,
        Shape::List(_) if field.shape.is_tree() || field.path.keys().len() == 1 => Size::Panel,
        _ => Size::Short,
    }
}

/// Whether a field shows its problems itself.
pub fn is_paragraph(field: &Site<'_>) -> bool {
    matches!(size(field), Size::Paragraph | Size::Afterword)
}

fn prominence(field: &Site<'_>) -> Prominence {
    match field.field.as_ref().map(|field| field.prominence).unwrap_or_default() {
        own if own.is_foreign_to(field.root) => Prominence::Rare,
        other => other,
    }
}

fn help<'a>(field: &'a Site<'_>) -> &'a str {
    field.field.as_ref().map_or("", |field| &field.help)
}

pub fn panel(ui: &mut Ui, title: &str, help: &str, contents: impl FnOnce(&mut Ui)) {
    let colors = palette();
    ui.add_space(2.0);
    Frame::new()
        .fill(colors.panel)
        .stroke(Stroke::new(1.0, colors.line))
        .corner_radius(9)
        .inner_margin(Margin::symmetric(12, 10))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(strong(title)).on_hover_text(help);
            contents(ui);
        });
}

/// A text box on a value of the document. Each visit to the box is one undo step; it has no undo of its own.
/// Returns the visit's gesture if the text has changed.
pub fn text_box(
    ui: &mut Ui,
    id: Id,
    text: &mut String,
    add: impl FnOnce(&mut Ui, &mut String) -> egui::Response,
) -> Option<Id> {
    let response = add(ui, text);
    if let Some(mut state) = TextEdit::load_state(ui.ctx(), id) {
        state.clear_undoer();
        state.store(ui.ctx(), id);
    }
    if response.gained_focus() {
        let visit = ui.ctx().cumulative_pass_nr();
        ui.data_mut(|data| data.insert_temp(id.with("visit"), visit));
    }
    response.changed().then(|| id.with(ui.data(|data| data.get_temp::<u64>(id.with("visit")))))
}

#[derive(Default)]
pub struct Form {
    /// “More options” is unfolded.
    shows_more: bool,
    /// A place whose panel should be scrolled into view.
    sought_panel: Option<Path>,
}

impl Form {
    /// Asks for the panel that holds `place` to be scrolled into view.
    pub fn seek(&mut self, place: Option<Path>) {
        self.sought_panel = place;
    }

    /// `heading` is the field that the page shows at its top.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        values: &mut ValueEditor,
        tree: &mut Tree,
        site: &Site<'_>,
        heading: &str,
    ) {
        // Players never see a scenario, so it needs no look.
        let is_unseen =
            |field: &Site<'_>| site.path.section() == Some(Section::Scenarios) && field.path.field() == Some("look");
        let is_upgrade = site.path.keys().len() > 2;
        let is_editable = |field: &Site<'_>| {
            !(is_upgrade && field.field.as_ref().is_some_and(|field| field.private))
                && prominence(field) != Prominence::Managed
                && !matches!(field.shape, Shape::Section(_))
                && field.path != theme_page()
                && field.path.field() != Some(heading)
                && self.applies(cx, values, site, field)
        };
        // What is set is never hidden, but a field does not leave the fold while that is open.
        let is_folded =
            |field: &Site<'_>| prominence(field) == Prominence::Rare && (field.is_default() || self.shows_more);
        let (rare, usual): (Vec<_>, Vec<_>) =
            site.children().into_iter().filter(|field| is_editable(field) && !is_unseen(field)).partition(is_folded);
        self.fields(ui, cx, values, tree, &usual);
        if rare.is_empty() {
            return;
        }
        let more =
            ui.add(Button::new(if self.shows_more { "chevron-down" } else { "chevron-right" }, "More options").quiet());
        if self.shows_more {
            self.fields(ui, cx, values, tree, &rare);
        }
        self.shows_more ^= more.on_hover_text(rare.iter().map(Site::label).collect::<Vec<_>>().join(", ")).clicked();
    }

    /// Whether a field of `site` means anything, as its siblings stand.
    fn applies(&self, cx: &EditContext<'_>, values: &ValueEditor, site: &Site<'_>, field: &Site<'_>) -> bool {
        if field.is_default() && field.field.as_ref().is_some_and(|declared| !declared.belongs_at(&field.path)) {
            return false;
        }
        let Some((sibling, wanted)) = field.field.as_ref().and_then(|field| field.only_with.as_ref()) else {
            return true;
        };
        let is_met = |sibling: Site<'_>| {
            if wanted.is_empty() {
                !sibling.is_default()
            } else {
                wanted.iter().any(|value| sibling.json().as_str() == Some(value))
            }
        };
        site.field(sibling).is_some_and(is_met) || !values.problems_under(cx, &field.path).is_empty()
    }

    fn group(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        values: &mut ValueEditor,
        tree: &mut Tree,
        site: &Site<'_>,
    ) {
        let is_shown = |field: &Site<'_>| {
            self.applies(cx, values, site, field)
                && (prominence(field) != Prominence::Rare || !field.is_default() || self.shows_more)
        };
        self.fields(ui, cx, values, tree, &site.children().into_iter().filter(is_shown).collect::<Vec<_>>());
    }

    fn fields(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        values: &mut ValueEditor,
        tree: &mut Tree,
        fields: &[Site<'_>],
    ) {
        let of_size = |wanted| fields.iter().filter(move |field| size(field) == wanted);
        if of_size(Size::Short).next().is_some() {
            wrapping_line(ui, |ui| {
                for field in of_size(Size::Short) {
                    self.short_field(ui, cx, values, field);
                }
            });
            ui.add_space(2.0);
        }
        for field in of_size(Size::Paragraph) {
            self.paragraph(ui, cx, values, field);
        }
        for field in of_size(Size::Panel) {
            let is_sought = self.sought_panel.take_if(|place| place.starts_with(&field.path)).is_some();
            let top = ui.cursor();
            panel(ui, field.label(), help(field), |ui| match field.shape {
                Shape::Record(_) => self.group(ui, cx, values, tree, field),
                _ if field.shape.is_tree() => tree.show(ui, cx, values, field),
                _ => wrapping_line(ui, |ui| values.value(ui, cx, field, "", Setting::Form)),
            });
            if is_sought {
                ui.scroll_to_rect(top.with_max_y(ui.cursor().top()), None);
            }
        }
        for field in of_size(Size::Afterword) {
            self.paragraph(ui, cx, values, field);
        }
    }

    fn short_field(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, values: &mut ValueEditor, field: &Site<'_>) {
        let label = field.label();
        let value = text::phrase(field);
        if matches!(field.shape, Shape::Flag) {
            keep_together(ui, label, 28.0);
            let outline = std::mem::replace(&mut ui.visuals_mut().widgets.inactive.bg_stroke.color, palette().faint);
            let checkbox = ui.checkbox(&mut (*field.json() == Json::Bool(true)), label);
            ui.visuals_mut().widgets.inactive.bg_stroke.color = outline;
            if checkbox.on_hover_text(help(field)).changed() {
                values.begin(cx, field);
            }
        } else {
            // Words such as “no set time” take no unit.
            let is_unset = *field.json() == Json::Null;
            let unit = field.field.as_ref().and_then(|field| field.unit.as_deref()).filter(|_| !is_unset);
            let is_several = matches!(field.shape, Shape::List(_) | Shape::Map { .. });
            // The width that a chip adds to its text.
            let room = if is_several {
                56.0
            } else if matches!(field.shape, Shape::Text(TextStyle::Color)) {
                125.0
            } else if value.is_empty() {
                90.0
            } else if unit.is_none() {
                62.0
            } else {
                50.0
            };
            keep_together(ui, &format!("{label}{value}{}", unit.unwrap_or_default()), room);
            ui.add(egui::Label::new(muted(label)).extend()).on_hover_text(help(field));
            if let Shape::Text(TextStyle::Color) = field.shape {
                color_picker(ui, cx, field);
            }
            values.value(ui, cx, field, &value, Setting::Form);
            if let Some(unit) = unit {
                let is_one = field.json().as_number() == Some(Number::ONE);
                ui.add(egui::Label::new(muted(if is_one { singular(unit) } else { unit.into() })).extend());
            }
        }
        ui.add_space(if matches!(field.shape, Shape::Map { .. }) { 0.0 } else { 3.0 });
    }

    fn paragraph(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, values: &mut ValueEditor, field: &Site<'_>) {
        let id = Id::unique(&field.path);
        let is_wording = matches!(field.shape, Shape::Text(TextStyle::Wording));
        let entry = field.enclosing_entry().filter(|_| is_wording);
        let mut typed = field.json().as_str().unwrap_or_default().to_owned();
        ui.horizontal(|ui| {
            ui.label(muted(field.label())).on_hover_text(help(field));
            if let Some(entry) = &entry
                && typed.is_empty()
                && ui.add(Button::new("pencil", "Start from the generated text").quiet().small()).clicked()
            {
                cx.edit(
                    "write custom wording",
                    Change::Set(field.path.clone(), Some((*text::starting_wording(entry)).into())),
                );
            }
        });
        let gesture = if story::is_story(field) {
            story::text_box(ui, cx, field, field.label());
            None
        } else {
            text_box(ui, id, &mut typed, |ui, typed| {
                let edit = TextEdit::multiline(typed)
                    .id(id)
                    .desired_rows(1)
                    .desired_width(f32::INFINITY)
                    .margin(Margin::symmetric(8, 6));
                ui.add(edit.hint_text(help(field).to_owned())).accessible_name(field.label())
            })
        };
        for problem in values.problems_under(cx, &field.path) {
            ui.horizontal_wrapped(|ui| crate::widgets::problems::message(ui, problem, cx.requests));
        }
        if let Some(entry) = entry
            && !typed.is_empty()
        {
            let known = text::placeholders(&entry)
                .into_iter()
                .filter(|(_, site)| !site.is_default())
                .map(|(name, site)| format!("{{{name}}} is {}. ", text::phrase(&site)));
            ui.label(
                RichText::new(known.collect::<String>() + "Put *stars* around a keyword.")
                    .small()
                    .color(palette().faint),
            );
        }
        if let Some(gesture) = gesture {
            let edit = Edit::new(
                format!("change “{}”", field.label()),
                [Change::Set(field.path.clone(), Some((*typed).into()))],
            );
            cx.requests.push(Request::Edit(edit.during(gesture)));
        }
    }
}

fn color_picker(ui: &mut Ui, cx: &mut EditContext<'_>, field: &Site<'_>) {
    let now = color_or(field.json().as_str().unwrap_or_default(), palette().sunken);
    if let Some((picked, gesture)) = color::picker(ui, field.label(), now) {
        let edit = Edit::new(format!("change “{}”", field.label()), [Change::Set(field.path.clone(), Some(picked))]);
        cx.requests.push(Request::Edit(edit.during(gesture)));
    }
}

pub fn wrapping_line(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(7.0, 8.0);
        ui.spacing_mut().interact_size.y = 28.0;
        ui.horizontal_wrapped(contents);
    });
}

/// A unit as it follows the number 1, such as “cell a second” for “cells a second”.
fn singular(unit: &str) -> String {
    let (noun, rest) = unit.split_at(unit.find(' ').unwrap_or(unit.len()));
    let endings = [("ies", "y"), ("oes", "o"), ("s", "")];
    let changed =
        endings.into_iter().find_map(|(plural, one)| Some(format!("{}{one}{rest}", noun.strip_suffix(plural)?)));
    changed.filter(|_| unit != "ms").unwrap_or_else(|| unit.into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_unit_follows_the_number_one() {
        let units = ["cells a second", "enemies at once", "heroes", "items", "ms", "% of a mutant's drops"];
        let expected = ["cell a second", "enemy at once", "hero", "item", "ms", "% of a mutant's drops"];
        assert_eq!(units.map(super::singular), expected);
    }
}
