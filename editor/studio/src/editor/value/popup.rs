//! The one value that is being typed or picked.
//!
//! What is typed goes into the document with each key, so it is kept however the designer leaves
//! the box. All of it is one step of the history, which Escape takes back.

use egui::{Id, Popup, PopupCloseBehavior, Rect, Ui};
use roguewright_engine::internal::analysis::{Site, is_identifier, text};
use roguewright_engine::internal::declare::Shape;
use roguewright_engine::internal::document::Path;
use roguewright_ui::controls::{Button, muted};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use super::offers::{Offer, offers};
use super::typing::{self, Typed};
use super::{ValueEditor, further_fields, knock_on};
use crate::editor::context::EditContext;
use crate::project::{Change, Edit};
use crate::requests::Request;
use crate::widgets::dropdown::{Item, Keys, Query, footnote};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    Value(Path),
    /// An item to be inserted at this place in a list.
    NewItem(Path),
    /// The key of this item of a map.
    Key(Path),
    /// An item to be added to this map.
    NewKey(Path),
}

impl Subject {
    pub fn path(&self) -> &Path {
        let (Self::Value(path) | Self::NewItem(path) | Self::Key(path) | Self::NewKey(path)) = self;
        path
    }

    /// The site that the subject fills, or the map whose key it is.
    fn site<'a>(&self, root: &Site<'a>) -> Option<Site<'a>> {
        match self {
            Self::Value(path) | Self::NewKey(path) => root.at(path),
            Self::NewItem(path) => root.at(&path.parent())?.new_item(path.index()?),
            Self::Key(path) => root.at(&path.parent()),
        }
    }
}

/// What a list of offers was made for: the revision, whether anything had been typed, and the text.
type Stamp = (u64, bool, String);

pub struct OpenValue {
    pub subject: Subject,
    /// `None` until the box is first drawn.
    query: Option<Query>,
    /// What the box said at first.
    original: String,
    pub has_typed: bool,
    /// Joins all that is typed into one undo step.
    gesture: Option<Id>,
    /// Whether the box was drawn, or opened, in this frame. If not, its place is gone.
    is_alive: bool,
    /// The value is a node that has just been picked.
    is_fresh_pick: bool,
    /// The text that was last read, and what it means.
    read: Option<(String, Typed)>,
    /// The offers are cached, since a list of every card is too slow to make for each frame.
    offered: Option<(Stamp, Vec<Item<Offer>>)>,
}

impl OpenValue {
    pub fn new(subject: Subject) -> Self {
        Self {
            subject,
            query: None,
            original: String::new(),
            has_typed: false,
            gesture: None,
            is_alive: true,
            is_fresh_pick: false,
            read: None,
            offered: None,
        }
    }

    /// A box with something typed in it already.
    pub fn typing(subject: Subject, typed: &str) -> Self {
        Self { query: Some(Query::continuing(typed)), has_typed: true, ..Self::new(subject) }
    }
}

impl ValueEditor {
    /// Closes the box of a map's key, and returns the rename that was typed there. Renaming a key changes its path,
    /// so it cannot go into the document with each keystroke.
    pub fn take_typed_name(&mut self, root: &Site<'_>) -> Option<Edit> {
        let open = self.open.as_ref().filter(|open| open.has_typed && matches!(open.subject, Subject::Key(_)))?;
        let map = open.subject.site(root)?;
        let name = open.query.as_ref()?.text.trim();
        let is_free = matches!(map.shape, Shape::Map { keys: None, .. }) && map.json().get(name).is_none();
        let changes =
            (is_free && is_identifier(name)).then(|| typing::assign(&open.subject, &map, Some(name.into())))?;
        self.open = None;
        Some(Edit::new("rename", changes))
    }

    /// Draws the text box and its dropdown here, if the open subject is one that belongs here.
    pub fn show_open(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, belongs: impl Fn(&Subject) -> bool) -> bool {
        let Some(mut open) = self.open.take_if(|open| !self.in_dropdown && belongs(&open.subject)) else {
            return false;
        };
        let Some(site) = open.subject.site(&cx.root) else { return false };
        let is_new = open.gesture.is_none();
        let gesture = *open.gesture.get_or_insert_with(|| Id::unique(("typing", ui.ctx().cumulative_pass_nr())));
        let mut query = open.query.take().unwrap_or_else(|| {
            open.original = typing::starting_text(&open.subject, &site);
            Query::new(&open.original)
        });

        let keys = query.keys(ui);
        let hint = typing::hint(&open.subject, &site);
        let text_width = ui
            .painter()
            .layout_no_wrap(
                format!("{} ", if query.text.is_empty() { &hint } else { &query.text }),
                theme::regular(theme::BODY),
                palette().text,
            )
            .size()
            .x;
        let least_width = if matches!(open.subject, Subject::NewItem(_)) { 260.0 } else { 70.0 };
        let response = query.text_box(
            ui,
            &format!("Type {}", site.label().to_lowercase()),
            &hint,
            (text_width + 30.0).max(least_width).min(ui.max_rect().width()),
        );
        if is_new {
            response.scroll_to_me(None);
        }
        let mut typed = match open.read.take().filter(|(text, _)| *text == query.text && !response.changed()) {
            Some((_, typed)) => typed,
            None => typing::read(&open.subject, &site, &open.original, &query.text, cx.project),
        };
        if response.changed() {
            open.has_typed = true;
            self.retype(cx, gesture, &site, std::mem::take(&mut typed.changes));
        }

        // Enter accepts a text that makes sense as it is, unless something in the list has been singled out.
        let accepts_text = typed.is_valid && !query.has_navigated
            || !open.has_typed && !query.has_navigated && matches!(open.subject, Subject::Value(_));
        let stamp = (cx.project.revision(), open.has_typed, query.text.clone());
        let mut items = match open.offered.take().filter(|(of, _)| *of == stamp) {
            Some((_, items)) => items,
            None => offers(&open.subject, &site, if open.has_typed { &query.text } else { "" }, &typed, cx.project),
        };
        // What was just picked shows its parts alone, until something else is typed.
        if open.is_fresh_pick && !open.has_typed {
            items.clear();
        }
        // Enter finishes a word that has been begun. It adds one that has not only if that has been singled out.
        let would_append = !query.has_navigated
            && !query.text.ends_with(char::is_alphabetic)
            && matches!(items.get(query.highlighted), Some(Item { value: Offer::Text(_), .. }));
        let (picked, dropdown) = self.dropdown(
            ui,
            cx,
            response.rect,
            &open,
            &site,
            &mut query,
            &items,
            keys.without_enter(accepts_text || would_append),
            typed.fault.as_deref(),
        );
        let picked = picked.or_else(|| {
            let completes =
                |index: &usize| keys.tab == Some(false) && open.has_typed && !accepts_text && *index < items.len();
            Some(query.highlighted).filter(completes)
        });
        // The click that has opened the box may be in this very frame.
        let clicked_away = !is_new
            && ui.input(|input| {
                let is_outside = |at| !response.rect.contains(at) && !dropdown.is_some_and(|rect| rect.contains(at));
                input.pointer.any_click() && input.pointer.interact_pos().is_some_and(is_outside)
            });
        open.read = Some((query.text.clone(), typed));
        open.query = Some(query);
        open.is_alive = true;

        if self.open.is_some() {
            // A part of the value has been opened from the dropdown.
        } else if let Some(item) = picked.filter(|index| *index < items.len()).map(|index| items.swap_remove(index)) {
            self.accept(cx, item.value, open, &site, gesture);
        } else if keys.escape {
            cx.requests.push(Request::Abandon(gesture));
        } else if let Some(back) = keys.tab {
            self.tabbed = Some((open.subject.path().clone(), back));
        } else if keys.enter {
            self.step_out(cx, &open.subject);
        } else if !clicked_away {
            open.offered = Some((stamp, items));
            self.open = Some(open);
            return true;
        } else {
            self.open = Some(open);
            cx.requests.extend(self.take_typed_name(&cx.root).map(Request::Edit));
            self.close();
        }
        ui.ctx().request_repaint();
        true
    }

    /// Replaces what this gesture has done so far.
    fn retype(&mut self, cx: &mut EditContext<'_>, gesture: Id, site: &Site<'_>, changes: Vec<Change>) {
        let name = if site.field.is_some() { format!("change “{}”", site.name()) } else { "change a value".into() };
        cx.requests.push(Request::Edit(Edit { is_retyped: true, ..Edit::new(name, changes).during(gesture) }));
    }

    #[expect(clippy::too_many_arguments, reason = "the parts of one widget, which are borrowed apart")]
    fn dropdown(
        &mut self,
        ui: &Ui,
        cx: &mut EditContext<'_>,
        anchor: Rect,
        open: &OpenValue,
        site: &Site<'_>,
        query: &mut Query,
        items: &[Item<Offer>],
        keys: Keys,
        fault: Option<&str>,
    ) -> (Option<usize>, Option<Rect>) {
        let has_parts = matches!(open.subject, Subject::Value(_))
            && !open.has_typed
            && site.record().is_some_and(|record| {
                !record.fields.is_empty() && !record.family.is_some_and(|family| family.is_row())
            });
        let is_search = matches!(open.subject, Subject::NewItem(_));
        let finds_nothing = open.has_typed && items.iter().all(|item| matches!(item.value, Offer::Request(_)));
        let fault = fault.or(is_search.then_some("Nothing goes by that.")).filter(|_| finds_nothing);
        let whole = self.enclosing_value(cx, &open.subject);
        if items.is_empty() && !has_parts && fault.is_none() && whole.is_none() {
            return (None, None);
        }
        let width = if matches!(site.shape, Shape::Node(_) | Shape::Hook(_)) { 420.0 } else { 290.0 };
        let popup = Popup::new(Id::unique("dropdown"), ui.ctx().clone(), anchor, ui.layer_id())
            .close_behavior(PopupCloseBehavior::IgnoreClicks);
        let shown = popup.open(true).gap(6.0).width(width).accessible_name("Suggestions").show(|ui| {
            ui.set_width(width);
            self.in_dropdown = true;
            if let Some(whole) = whole {
                let label = format!("{} in: {}", site.label(), text::phrase(&whole));
                if ui.add(Button::new("chevron-left", &label).quiet().small()).clicked() {
                    self.open(Subject::Value(whole.path));
                }
            }
            if has_parts {
                self.parts(ui, cx, site);
            }
            self.in_dropdown = false;
            if let Some(fault) = fault {
                footnote(ui, egui::RichText::new(fault).small().color(palette().warning.ink));
            }
            let picked = query.list(ui, items, keys);
            let example = match items.get(query.highlighted).map(|item| &item.value).filter(|_| is_search) {
                Some(Offer::Node(seed)) => {
                    text::sentences(&site.with_value(site.completed(seed.clone())), &text::Live::default())
                }
                Some(Offer::Sentence(sentence)) => sentence.rules_text.clone(),
                _ => Default::default(),
            };
            if !example.is_empty() && !example.to_string().contains("do nothing") {
                footnote(ui, paint::rules_text(&example, theme::SMALL));
            }
            picked
        });
        shown.map_or((None, None), |shown| (shown.inner, Some(shown.response.rect)))
    }

    /// The value's own fields, to change without typing a formula.
    fn parts(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, site: &Site<'_>) {
        egui::Frame::new().inner_margin(6).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                self.sentence(ui, cx, site, false);
                for field in further_fields(site) {
                    if ui.add(Button::new("plus", field.label()).quiet().small()).clicked() {
                        self.begin(cx, &field);
                    }
                }
            });
            ui.label(muted("Click a part to change it, or type to replace it all.").small());
        });
    }

    /// The formula that the subject is a part of.
    fn enclosing_value<'a>(&self, cx: &EditContext<'a>, subject: &Subject) -> Option<Site<'a>> {
        let Subject::Value(path) = subject else { return None };
        cx.root.at(&path.parent()).filter(|whole| matches!(whole.shape, Shape::Node(slot) if !slot.family.is_row()))
    }

    /// Closes a part of a formula by going back to the formula.
    fn step_out(&mut self, cx: &mut EditContext<'_>, subject: &Subject) {
        if let Some(whole) = self.enclosing_value(cx, subject) {
            self.open(Subject::Value(whole.path));
        }
    }

    /// Carries out the offer that was picked.
    fn accept(&mut self, cx: &mut EditContext<'_>, offer: Offer, mut open: OpenValue, site: &Site<'_>, gesture: Id) {
        let mut changes = Vec::new();
        let is_spelled_out = matches!(offer, Offer::Sentence(_));
        let value = match offer {
            Offer::Text(text) => {
                let typed = typing::read(&open.subject, site, &open.original, &text, cx.project);
                self.retype(cx, gesture, site, typed.changes);
                open.query = Some(Query::continuing(&text));
                open.has_typed = true;
                self.open = Some(open);
                return;
            }
            Offer::Request(request) => {
                cx.requests.push(request);
                return;
            }
            Offer::Clear => None,
            Offer::Value(value) => Some(value),
            Offer::Node(seed) if matches!(open.subject, Subject::Value(_)) => Some(site.changed_kind(seed)),
            Offer::Node(seed) => Some(site.completed(seed)),
            Offer::Sentence(sentence) => {
                changes.extend(sentence.new_entries.into_iter().map(|(path, entry)| Change::Set(path, Some(entry))));
                Some(sentence.node)
            }
            Offer::NewEntry(path, entry) => {
                changes.push(Change::Set(path.clone(), Some(entry)));
                path.field().map(Into::into)
            }
        };
        let is_row = matches!(site.shape, Shape::Node(slot) if slot.family.is_row());
        let has_parts = value.as_ref().is_some_and(|value| value.fields().count() > 1);
        let knock_on = value.as_ref().map_or_else(Vec::new, |value| knock_on::changes(site, value, cx.project));
        changes.extend(typing::assign(&open.subject, site, value));
        changes.extend(knock_on);
        match &open.subject {
            Subject::NewItem(path) if matches!(site.shape, Shape::Node(_)) => {
                let noun = if let Shape::Node(slot) = site.shape { slot.family.noun() } else { "an item" };
                cx.requests.push(Request::Edit(Edit::new(format!("add {noun}"), changes).showing(path.clone())));
            }
            _ => self.retype(cx, gesture, site, changes),
        }
        match open.subject {
            Subject::Value(_) if has_parts && !is_row && !is_spelled_out => {
                self.open = Some(OpenValue { is_fresh_pick: true, ..OpenValue::new(open.subject) })
            }
            _ => self.step_out(cx, &open.subject),
        }
    }

    /// Follows Tab to the next value, and lets go of the keyboard once nothing is open.
    /// Returns the value that has just been opened, if one has.
    pub fn end_frame(&mut self, ui: &Ui) -> Option<&Path> {
        if let Some((path, back)) = self.tabbed.take() {
            let here = self.slots.iter().position(|slot| path.starts_with(slot));
            let next = here
                .and_then(|here| here.checked_add_signed(if back { -1 } else { 1 }))
                .and_then(|next| self.slots.get(next));
            if let Some(next) = next.cloned() {
                self.open(Subject::Value(next));
            }
        }
        self.open.take_if(|open| !std::mem::take(&mut open.is_alive));
        match &self.open {
            Some(OpenValue { subject: Subject::Value(path), query: None, .. }) => {
                ui.ctx().request_repaint();
                return Some(path);
            }
            Some(_) => {}
            None if ui.memory(|memory| memory.top_modal_layer().is_none()) && !Popup::is_any_open(ui.ctx()) => {
                ui.memory_mut(|memory| memory.surrender_focus(Query::id()))
            }
            None => {}
        }
        None
    }
}
