//! Values as chips. Clicking one turns it into a text box with a dropdown, in place. A number can be dragged too.
//!
//! At most one value is open at a time, and [`ValueEditor`] holds it. Forms, trees and tables all draw their values
//! through that one editor, which knows nothing of them.

mod art;
mod drag;
mod knock_on;
mod offers;
mod popup;
mod sentences;
mod typing;

use egui::{RichText, Ui};
use popup::OpenValue;
pub use popup::Subject;
use roguewright_engine::Problem;
use roguewright_engine::internal::analysis::text::{self, RowPiece};
use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::declare::{Family, GAME_ICON_PREFIX, Prominence, Shape, TextStyle};
use roguewright_engine::internal::document::{Json, Path};
use roguewright_ui::controls::{Button, muted};
use roguewright_ui::theme::{self, Tint, palette};

use super::context::EditContext;
use crate::project::Change;
use crate::requests::Request;
use crate::widgets::chip::Chip;
use crate::widgets::with_article;

/// Where a chip stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Form,
    Sentence,
}

fn tint(site: &Site<'_>) -> Tint {
    let colors = palette();
    match &site.shape {
        Shape::Node(slot) if matches!(slot.family, Family::Things | Family::Location) => colors.target,
        Shape::Node(slot) if slot.family == Family::Entry => colors.reference,
        Shape::Choice(_) if site.path.field() == Some("who") => colors.target,
        Shape::Node(_) | Shape::Whole { .. } | Shape::Decimal | Shape::Name(_) | Shape::NewName => colors.value,
        Shape::Reference(_) | Shape::Hook(_) => colors.reference,
        _ => colors.plain,
    }
}

/// The fields of a node that its row does not show until they are set.
pub fn further_fields<'a>(site: &Site<'a>) -> Vec<Site<'a>> {
    let shown: Vec<_> = text::row(site)
        .into_iter()
        .filter_map(|piece| if let RowPiece::Slot(slot, _) = piece { Some(slot.path) } else { None })
        .collect();
    let is_further = |field: &Site<'_>| {
        let prominence = field.field.as_ref().map(|field| field.prominence);
        let is_offered = if field.shape.is_tree() {
            prominence == Some(Prominence::Rare) && field.is_default()
        } else {
            prominence != Some(Prominence::Managed)
        };
        let is_about_no_one = field.path.field() == Some("who");
        is_offered
            && !is_about_no_one
            && !matches!(field.shape, Shape::Topic)
            && !shown.contains(&field.path)
            && site.can_use(field)
    };
    site.children().into_iter().filter(is_further).collect()
}

#[derive(Default)]
pub struct ValueEditor {
    /// The value being typed or picked.
    open: Option<OpenValue>,
    /// The values drawn so far in this frame, in the order that Tab visits them.
    slots: Vec<Path>,
    /// The slot in which Tab was pressed in this frame, and whether Shift was held.
    tabbed: Option<(Path, bool)>,
    /// The dropdown is being drawn. Chips inside it are no slots, and do not open in place.
    in_dropdown: bool,
    dragged: Option<drag::NumberDrag>,
}

impl ValueEditor {
    pub fn begin_frame(&mut self) {
        self.slots.clear();
    }

    pub fn open(&mut self, subject: Subject) {
        self.open = Some(OpenValue::new(subject));
    }

    pub fn close(&mut self) {
        self.open = None;
    }

    /// What is being typed or picked.
    pub fn subject(&self) -> Option<&Subject> {
        self.open.as_ref().map(|open| &open.subject)
    }

    /// The first value drawn under `path` in this frame.
    pub fn first_slot_in(&self, path: &Path) -> Option<Path> {
        self.slots.iter().find(|slot| slot.starts_with(path)).cloned()
    }

    /// Makes a value a stop for Tab. If the value is open, draws its text box and returns `true`.
    pub fn slot(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, site: &Site<'_>) -> bool {
        if !matches!(site.shape, Shape::Flag) {
            self.slots.push(site.path.clone());
        }
        self.show_open(ui, cx, |subject| matches!(subject, Subject::Value(path) if path.starts_with(&site.path)))
    }

    /// The problems to show under `path`. A half-typed formula is no mistake yet, so its problems are left out.
    pub fn problems_under<'a>(&self, cx: &EditContext<'a>, path: &Path) -> Vec<&'a Problem> {
        let typed_in = self.open.as_ref().filter(|open| open.has_typed).map(|open| open.subject.path());
        let is_shown = |problem: &&Problem| problem.path.starts_with(path) && Some(&problem.path) != typed_in;
        cx.problems.iter().copied().filter(is_shown).collect()
    }

    /// A node as a sentence with chips. With `leads`, its first words are set off as a keyword.
    pub fn sentence(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, site: &Site<'_>, leads: bool) {
        let mut pieces = text::row(site);
        let being_set = self.open.as_ref().map(|open| open.subject.path().first(site.path.keys().len() + 1));
        if let Some(field) = being_set.filter(|path| path.parent() == site.path).and_then(|path| site.at(&path)) {
            let is_shown = pieces
                .iter()
                .any(|piece| matches!(piece, RowPiece::Slot(slot, _) if slot.path.starts_with(&field.path)));
            if !is_shown && !field.shape.is_tree() && field.path.field() != Some("note") {
                pieces.extend([
                    RowPiece::Words(field.label().to_lowercase()),
                    RowPiece::Slot(field.clone(), text::phrase(&field)),
                ]);
            }
        }
        for (index, piece) in pieces.iter().enumerate() {
            match piece {
                RowPiece::Words(words) if words.trim().is_empty() => {}
                RowPiece::Words(words) => {
                    let text = match words.trim() {
                        words if leads && (index == 0 || words == "if") => {
                            RichText::new(words).font(theme::bold(theme::BODY)).color(palette().accent)
                        }
                        "as" => muted("as"),
                        words => RichText::new(words),
                    };
                    ui.add(egui::Label::new(text).extend());
                }
                RowPiece::Slot(slot, label) => self.value(ui, cx, slot, label, Setting::Sentence),
            }
        }
    }

    /// Any value that is not a tree or a group.
    pub fn value(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, site: &Site<'_>, label: &str, setting: Setting) {
        match &site.shape {
            Shape::List(_) => self.list_chips(ui, cx, site),
            Shape::Map { .. } => self.map_chips(ui, cx, site),
            _ => self.chip(ui, cx, site, label, setting, site.label()),
        }
    }

    fn chip(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        site: &Site<'_>,
        label: &str,
        setting: Setting,
        name: &str,
    ) {
        if !self.in_dropdown && self.slot(ui, cx, site) {
            return;
        }
        let is_blank = *site.json() == Json::Null || site.json().as_str() == Some("");
        let is_required = site.field.as_ref().is_none_or(|field| field.is_required());
        let label = match (label, &site.shape) {
            (_, Shape::Text(TextStyle::Color)) if !is_blank => {
                theme::SWATCHES.iter().find(|(_, hex)| *hex == label).map_or(label, |(name, _)| name)
            }
            (_, Shape::Text(TextStyle::Icon)) if !is_blank => label.strip_prefix(GAME_ICON_PREFIX).unwrap_or(label),
            (_, Shape::Text(TextStyle::Art(_))) if !is_blank => label.rsplit('/').next().unwrap_or(label),
            ("" | "…", _) if is_required => "choose…",
            ("" | "…", _) => "none",
            _ => label,
        };
        let has_list =
            !matches!(site.shape, Shape::Node(_) | Shape::Whole { .. } | Shape::Decimal | Shape::Text(TextStyle::Line));
        let is_file = !is_blank && matches!(site.shape, Shape::Text(TextStyle::Art(_)));
        let capitalized = if is_file { label.into() } else { roguewright_engine::internal::declare::capitalize(label) };
        let mut chip = match setting {
            Setting::Form if has_list => Chip::boxed(&capitalized, name).with_arrow(),
            Setting::Form => Chip::boxed(label, name),
            Setting::Sentence => Chip::tinted(label, name, tint(site)),
        };
        chip.icon = match (&site.shape, site.json().as_str().filter(|_| !is_blank)) {
            (Shape::Text(TextStyle::Icon), Some(icon)) => Some((icon, palette().text)),
            (Shape::Text(TextStyle::Color), Some(color)) if setting == Setting::Sentence => {
                Some(("palette", theme::color_or(color, palette().muted)))
            }
            _ => None,
        };
        chip.is_blank = is_blank;
        chip.is_faulty = self.problems_under(cx, &site.path).iter().any(|problem| problem.is_error());
        let can_be_dragged = !self.in_dropdown && !cx.is_read_only() && drag::plain_number(site).is_some();
        chip.can_be_dragged = can_be_dragged;
        let response = ui.add(chip);
        if can_be_dragged {
            cx.requests.extend(drag::follow(&mut self.dragged, &response, site).map(Request::Edit));
        }
        let help = site.field.as_ref().map_or("", |field| &field.help);
        let response = if help.is_empty() || self.open.is_some() { response } else { response.on_hover_text(help) };
        if response.clicked() {
            self.begin(cx, site);
        }
    }

    /// Starts to change a value in the way that suits it.
    pub fn begin(&mut self, cx: &mut EditContext<'_>, site: &Site<'_>) {
        match site.shape {
            Shape::Flag => {
                let flipped = Json::from(*site.json() != Json::Bool(true));
                cx.edit(format!("switch “{}”", site.label()), Change::Set(site.path.clone(), Some(flipped)));
            }
            Shape::List(_) => self.add_item(cx, site, site.json().items().len(), ""),
            Shape::Map { .. } => self.open(Subject::NewKey(site.path.clone())),
            _ => self.open(Subject::Value(site.path.clone())),
        }
    }

    fn add_button(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, site: &Site<'_>, is_empty: bool) {
        if let Some(unset) = site.field.as_ref().and_then(|field| field.unset.as_ref())
            && is_empty
        {
            ui.label(RichText::new(unset).color(palette().faint));
        }
        if ui.add(Button::icon("plus", &format!("Add to {}", site.label())).quiet().color(palette().text)).clicked() {
            self.begin(cx, site);
        }
    }

    fn list_chips(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, site: &Site<'_>) {
        let items = site.children();
        for item in &items {
            self.chip(ui, cx, item, &text::phrase(item), Setting::Sentence, site.label());
        }
        if !self.show_open(ui, cx, |subject| matches!(subject, Subject::NewItem(path) if path.parent() == site.path)) {
            self.add_button(ui, cx, site, items.is_empty());
        }
    }

    fn map_chips(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, site: &Site<'_>) {
        let items = site.children();
        for item in &items {
            let name = key_name(site, &item.path);
            let amount = text::phrase(item);
            keep_together(ui, &format!("{amount}{name}"), 46.0);
            let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 1.0);
            self.chip(ui, cx, item, &amount, Setting::Sentence, &format!("{}, {name}", site.label()));
            ui.spacing_mut().item_spacing.x = if items.len() > 1 { gap + 4.0 } else { 2.0 };
            if !self.show_open(ui, cx, |subject| *subject == Subject::Key(item.path.clone())) {
                let mut chip = Chip::tinted(&name, site.label(), palette().reference);
                chip.is_faulty =
                    cx.problems.iter().any(|problem| problem.path == item.path && problem.code.ends_with("reference"));
                if ui.add(chip).clicked() {
                    self.open(Subject::Key(item.path.clone()));
                }
            }
            ui.spacing_mut().item_spacing.x = gap;
        }
        if !self.show_open(ui, cx, |subject| *subject == Subject::NewKey(site.path.clone())) {
            self.add_button(ui, cx, site, items.is_empty());
        }
    }

    /// Adds a record to a list at once, or asks which node or entry to add.
    pub fn add_item(&mut self, cx: &mut EditContext<'_>, list: &Site<'_>, index: usize, typed: &str) {
        let Some(item) = list.new_item(index) else { return };
        match item.record().zip(item.starting_value()) {
            Some((record, value)) => {
                let edit = crate::project::Edit::new(
                    format!("add {}", with_article(&record.label)),
                    [Change::Insert(item.path.clone(), value)],
                );
                // A new record's first field says what it is or what it is called, so that field opens at once.
                let first =
                    record.fields.first().filter(|field| matches!(field.shape, Shape::Reference(_) | Shape::Text(_)));
                if let Some(field) = first {
                    self.open(Subject::Value(item.path.join(&field.name)));
                }
                cx.requests.push(Request::Edit(edit.showing(item.path)));
            }
            None if matches!(item.shape, Shape::Whole { .. }) => {
                cx.edit("add a number", Change::Insert(item.path.clone(), 1.into()));
                self.open(Subject::Value(item.path));
            }
            None => self.open = Some(OpenValue::typing(Subject::NewItem(item.path), typed)),
        }
    }
}

/// What the key of a map's item is called.
fn key_name(map: &Site<'_>, item: &Path) -> String {
    let id = item.field().unwrap_or_default();
    let entry = if let Shape::Map { keys: Some(keys), .. } = &map.shape { map.entry(keys.section, id) } else { None };
    entry.map_or_else(|| id.into(), |entry| entry_name(entry, id))
}

/// Starts a new line unless this text, and `extra` more, fit on the present one.
pub fn keep_together(ui: &mut Ui, text: &str, extra: f32) {
    let width = ui.painter().layout_no_wrap(text.into(), theme::regular(theme::BODY), palette().text).size().x + extra;
    if width > ui.available_size_before_wrap().x && ui.cursor().left() > ui.max_rect().left() + 1.0 {
        ui.end_row();
        ui.set_row_height(ui.spacing().interact_size.y);
    }
}
