//! The values of the selected layer or beat, or else of the entry itself, as short sentences.

use egui::{Align, Frame, Layout, RichText, SliderClamping, Ui, vec2};
use roguewright_engine::internal::analysis::{Site, entry_name, text};
use roguewright_engine::internal::declare::{Prominence, Shape, TextStyle};
use roguewright_engine::internal::document::{Json, Path};
use roguewright_player::preview::Traced;
use roguewright_ui::controls::{self, Button, muted, strong};
use roguewright_ui::theme::{self, palette};

use super::sentences::{self, Line};
use super::{Parts, entries, layers, paints, pins, selected_node};
use crate::editor::context::EditContext;
use crate::editor::value::{Setting, ValueEditor};
use crate::project::{Change, Edit};
use crate::requests::Request;
use crate::widgets::dropdown::{Item, search_menu};
use crate::widgets::problems;

const LABEL_WIDTH: f32 = 72.0;

#[derive(Default)]
pub struct Inspector {
    /// “More” is unfolded.
    shows_more: bool,
}

/// A label, and beside it controls that wrap.
pub fn labelled(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing = vec2(5.0, 4.0);
        ui.spacing_mut().interact_size.y = 24.0;
        ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, 24.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.add(egui::Label::new(muted(label)).truncate());
        });
        ui.vertical(|ui| ui.horizontal_wrapped(contents));
    });
}

fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(
        RichText::new(title.to_uppercase()).font(theme::bold(10.5)).extra_letter_spacing(0.8).color(palette().faint),
    );
}

/// One field as a chip or a tick box, with its unit.
pub fn field(ui: &mut Ui, cx: &mut EditContext<'_>, values: &mut ValueEditor, field: &Site<'_>) {
    let Some(declared) = &field.field else { return };
    match field.shape {
        _ if paints::is_paint(field) => paints::chip(ui, cx, field),
        Shape::Flag => {
            if ui
                .checkbox(&mut (*field.json() == Json::Bool(true)), field.label())
                .on_hover_text(&declared.help)
                .changed()
            {
                values.begin(cx, field);
            }
        }
        _ => {
            let (unit, is_set) = (declared.unit.as_deref().unwrap_or_default(), *field.json() != Json::Null);
            let label = match (unit, field.json()) {
                (_, Json::Null) if matches!(field.shape, Shape::Whole { .. }) && declared.unset.is_none() => {
                    "auto".into()
                }
                (_, Json::String(text)) if text.is_empty() => "none".into(),
                ("%", _) if is_set => format!("{}%", text::phrase(field)),
                ("degrees", _) => format!("{}°", text::phrase(field)),
                ("ms" | "Hz" | "pixels", _) if is_set => format!("{} {unit}", text::phrase(field)),
                _ => fact_label(field).unwrap_or_else(|| text::phrase(field)),
            };
            values.value(ui, cx, field, &label, Setting::Sentence);
        }
    }
}

/// The plain name of the fact, if this is a caption that is nothing but one fact.
fn fact_label(field: &Site<'_>) -> Option<String> {
    let caption = field.json().as_str().filter(|_| matches!(field.shape, Shape::Text(TextStyle::Caption)))?;
    let id = caption.strip_prefix('{')?.strip_suffix('}')?;
    let Shape::Choice(facts) = &field.packages.node("shown")?.field("fact")?.shape else { return None };
    Some(facts.iter().find(|fact| fact.id == id)?.label.clone())
}

/// A slider for a whole number. One drag, or all the steps by key while it has the focus, are one undo step.
pub fn slider(ui: &mut Ui, cx: &mut EditContext<'_>, field: &Site<'_>, [least, most]: [i64; 2], width: f32) {
    let mut number = field.json().as_number().map_or(least, |number| number.floor());
    ui.spacing_mut().slider_width = width;
    let slider = egui::Slider::new(&mut number, least..=most)
        .show_value(false)
        .clamping(SliderClamping::Edits)
        .trailing_fill(true);
    let response = ui.add(slider).accessible_name(field.label());
    let (key, pass) = (response.id.with("gesture"), ui.ctx().cumulative_pass_nr());
    if response.gained_focus() || response.contains_pointer() && ui.input(|input| input.pointer.primary_pressed()) {
        ui.data_mut(|data| data.insert_temp(key, pass));
    }
    if response.changed() {
        let edit =
            Edit::new(format!("change “{}”", field.label()), [Change::Set(field.path.clone(), Some(number.into()))]);
        cx.requests.push(Request::Edit(edit.during(key.with(ui.data(|data| data.get_temp::<u64>(key))))));
    }
}

/// Whether a field is one that a designer sets, and is not shown as rows.
fn is_value(field: &Site<'_>) -> bool {
    let is_managed = field.field.as_ref().is_some_and(|field| field.prominence == Prominence::Managed);
    !is_managed && !field.shape.is_tree() && (paints::is_paint(field) || !matches!(field.shape, Shape::Record(_)))
}

fn is_in_use(values: &ValueEditor, field: &Site<'_>) -> bool {
    !field.is_default() || values.subject().is_some_and(|subject| subject.path().starts_with(&field.path))
}

impl Inspector {
    /// `drawn` is the selected layer as the canvas has it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        parts: &mut Parts<'_>,
        entry: &Site<'_>,
        drawn: Option<&Traced>,
    ) {
        ui.spacing_mut().item_spacing.y = 4.0;
        let (node, id) = (selected_node(cx, entry), entry.path.field().unwrap_or_default());
        match &node {
            Some(node) => {
                ui.horizontal(|ui| {
                    if ui
                        .add(
                            Button::icon("chevron-left", &format!("Settings of {}", entry_name(entry.json(), id)))
                                .quiet(),
                        )
                        .clicked()
                    {
                        cx.selection.set(None);
                        ui.ctx().request_repaint();
                    }
                    ui.add(egui::Label::new(RichText::new(layers::name(node)).font(theme::bold(17.0))).truncate());
                });
            }
            None if cx.is_read_only() => {
                drop(ui.label(RichText::new(entry_name(entry.json(), id)).font(theme::bold(22.0))))
            }
            None => drop(parts.page.heading(ui, cx, entry, entry)),
        }
        entries::origin(ui, cx, entry);
        let site = node.as_ref().unwrap_or(entry);
        // A row's problems are on the row, and a long list of them would push the values out of sight.
        let is_its_own = |path: &Path| {
            !path.keys()[site.path.keys().len()..]
                .windows(2)
                .any(|pair| ["layers", "beats"].iter().any(|list| pair[0] == (*list).into()))
        };
        for problem in parts.values.problems_under(cx, &site.path).into_iter().filter(|it| is_its_own(&it.path)) {
            ui.horizontal_wrapped(|ui| problems::message(ui, problem, cx.requests));
        }
        ui.push_id(site.path.to_string(), |ui| {
            // What cannot be changed still has to be read.
            ui.visuals_mut().disabled_alpha = 0.8;
            ui.add_enabled_ui(!cx.is_read_only(), |ui| {
                self.sentences(ui, cx, parts.values, site, drawn);
                if let Some(list) = site.field("states") {
                    states(ui, cx, parts.values, &list);
                }
            })
        });
        if entry.field("layers").is_some() && !cx.is_read_only() {
            verdict(ui, cx);
        }
    }

    fn sentences(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        values: &mut ValueEditor,
        site: &Site<'_>,
        drawn: Option<&Traced>,
    ) {
        let Some(record) = site.record() else { return };
        let mut lines = sentences::lines(&record.id);
        lines.retain(|line| match *line {
            Line::With(needed, ..) => site.field(needed).is_some_and(|it| !it.is_default()),
            Line::Says("Cue", _) => site.json().text("on") == Some("cue"),
            _ => true,
        });
        for line in &lines {
            match *line {
                Line::Heading(title) => heading(ui, title),
                Line::Pins => pins::show(ui, cx, values, site, drawn),
                Line::Says(label, sentence) | Line::With(_, label, sentence) => labelled(ui, label, |ui| {
                    for (words, name) in sentences::pieces(sentence) {
                        if !words.is_empty() {
                            ui.add(egui::Label::new(words).extend());
                        }
                        name.and_then(|name| site.field(name)).into_iter().for_each(|it| field(ui, cx, values, &it));
                    }
                }),
                Line::Slider(label, name, range) => labelled(ui, label, |ui| {
                    let Some(number) = site.field(name) else { return };
                    slider(ui, cx, &number, range, (ui.available_width() - 68.0).max(50.0));
                    field(ui, cx, values, &number);
                }),
            }
        }

        let named: Vec<_> = lines.into_iter().flat_map(Line::fields).chain(["name"]).collect();
        let others = site
            .children()
            .into_iter()
            .filter(|it| is_value(it) && !it.path.field().is_some_and(|name| named.contains(&name)));
        ui.add_space(4.0);
        self.shows_more ^= ui
            .add(Button::new(if self.shows_more { "chevron-down" } else { "chevron-right" }, "More").quiet())
            .clicked();
        for other in others {
            if self.shows_more || is_in_use(values, &other) {
                plain_line(ui, cx, values, &other);
            }
        }
    }
}

fn plain_line(ui: &mut Ui, cx: &mut EditContext<'_>, values: &mut ValueEditor, value: &Site<'_>) {
    ui.horizontal_wrapped(|ui| {
        if !matches!(value.shape, Shape::Flag) {
            ui.label(muted(value.label()));
        }
        field(ui, cx, values, value);
    });
}

/// Each state of a layer, with only what it changes.
fn states(ui: &mut Ui, cx: &mut EditContext<'_>, values: &mut ValueEditor, list: &Site<'_>) {
    heading(ui, "States");
    for state in list.children() {
        let (condition, changes): (Vec<_>, Vec<_>) =
            state.children().into_iter().partition(|it| it.path.field() == Some("when"));
        let frame = Frame::new().fill(palette().panel).stroke((1.0, palette().line)).corner_radius(8).inner_margin(8);
        frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_wrapped(|ui| {
                ui.label(strong("While").color(palette().accent));
                condition.iter().for_each(|condition| field(ui, cx, values, condition));
            });
            let (used, unused): (Vec<_>, Vec<_>) =
                changes.into_iter().filter(is_value).partition(|it| is_in_use(values, it));
            used.iter().for_each(|change| plain_line(ui, cx, values, change));
            ui.horizontal(|ui| {
                let button = ui.add(Button::new("plus", "Change").named("Change more in this state").quiet().small());
                let item = |it: &Site<'_>| {
                    Item::new("", it.label(), it.path.clone()).with_help(it.field.as_ref().map_or("", |it| &it.help))
                };
                match search_menu(&button, 260.0, || unused.iter().map(item).collect())
                    .and_then(|path| cx.root.at(&path))
                {
                    Some(paint) if paints::is_paint(&paint) => {
                        cx.edit("change a state", Change::Set(paint.path.clone(), paint.starting_value()))
                    }
                    Some(other) => values.begin(cx, &other),
                    None => {}
                }
                if ui.add(Button::icon("trash-2", "Delete this state").quiet().small()).clicked() {
                    cx.edit("delete a state", Change::Set(state.path.clone(), None));
                }
            });
        });
    }
    let help = list.field.as_ref().map_or("", |field| &field.help);
    let end = list.new_item(list.json().items().len());
    if let Some(end) = end.filter(|_| ui.add(Button::new("plus", "Add a state").quiet()).on_hover_text(help).clicked())
    {
        cx.requests.extend(
            end.starting_value()
                .map(|state| Request::Edit(Edit::new("add a state", [Change::Insert(end.path.clone(), state)]))),
        );
    }
}

/// Whether anything is wrong with the layout, once the game has been drawn with it.
fn verdict(ui: &mut Ui, cx: &EditContext<'_>) {
    let (icon, color, words) = match cx.problems.len() {
        0 if !cx.project.legibility.is_current() || cx.project.has_errors() => return,
        0 => ("check", palette().value.ink, "All its text fits and can be read.".to_owned()),
        1 => ("info", palette().warning.ink, "It has a problem, which is marked.".to_owned()),
        count => ("info", palette().warning.ink, format!("It has {count} problems, which are marked.")),
    };
    ui.add_space(8.0);
    ui.horizontal_wrapped(|ui| {
        controls::icon(ui, icon, color);
        ui.label(RichText::new(words).color(color));
    });
}
