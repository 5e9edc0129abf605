//! A text box with a list under it that narrows as one types.

use egui::text::{CCursor, CCursorRange};
use egui::{
    Color32, EventFilter, Id, Key, Margin, Modifiers, Popup, PopupCloseBehavior, Response, Role, ScrollArea, Sense,
    TextEdit, Ui,
};
use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_engine::view::Look;
use roguewright_ui::controls::{ListItem, muted};
use roguewright_ui::paint::known_icon;
use roguewright_ui::theme::{color_or, palette};

const MOST_VISIBLE: f32 = 9.5;

pub struct Item<T> {
    pub icon: String,
    pub color: Color32,
    pub label: String,
    pub detail: String,
    pub help: String,
    /// More words that find the item.
    pub synonyms: String,
    pub value: T,
}

impl<T> Item<T> {
    pub fn new(icon: &str, label: &str, value: T) -> Self {
        Self {
            icon: icon.into(),
            color: palette().text,
            label: label.into(),
            detail: String::new(),
            help: String::new(),
            synonyms: String::new(),
            value,
        }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Item<U> {
        let Self { icon, color, label, detail, help, synonyms, value } = self;
        Item { icon, color, label, detail, help, synonyms, value: change(value) }
    }

    pub fn with_help(self, help: &str) -> Self {
        Self { help: help.into(), ..self }
    }
}

/// An entry as a line of any list: its own icon and colour, or its card type's, or its section's.
pub fn entry_item<T>(root: &Site<'_>, section: Section, id: &str, value: T) -> Item<T> {
    let entry = root.entry(section, id).unwrap_or(&Json::Null);
    let own = Look::of(entry);
    let of_type = entry.text("type").and_then(|id| root.entry(Section::Tags, id)).map(Look::of).unwrap_or_default();
    let of_section = root.packages.section(section).map_or("", |record| &record.icon);
    let icon = known_icon(&own.icon, known_icon(&of_type.icon, of_section));
    let color = lightened(color_or(&own.color, color_or(&of_type.color, palette().muted)));
    Item { color, synonyms: id.into(), ..Item::new(icon, &entry_name(entry, id), value) }
}

/// The [`entry_item`] of the entry that `path` leads to or into, or a line for the game's settings if there is none.
pub fn item_at<T>(root: &Site<'_>, path: &Path, value: T) -> Item<T> {
    match path.section().zip(path.field_at(1)) {
        Some((section, id)) => entry_item(root, section, id, value),
        None => Item { color: lightened(palette().muted), ..Item::new("settings", "Game", value) },
    }
}

/// Makes a colour of the game's legible as an icon on the studio's panels.
fn lightened(color: Color32) -> Color32 {
    color.lerp_to_gamma(palette().bright, 0.15)
}

/// The keys that a list has taken in this frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Keys {
    /// How many lines the arrow keys move the highlight down.
    step: isize,
    pub enter: bool,
    /// Whether Tab was pressed: `Some(true)` with Shift.
    pub tab: Option<bool>,
    pub escape: bool,
}

impl Keys {
    /// Drops Enter if it is meant for something other than the list.
    pub fn without_enter(self, is_taken: bool) -> Self {
        Self { enter: self.enter && !is_taken, ..self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Cursor {
    #[default]
    SelectAll,
    ToEnd,
    Placed,
}

/// The text in the box, and the state of the list under it.
#[derive(Clone, Debug, Default)]
pub struct Query {
    pub text: String,
    pub highlighted: usize,
    /// The arrow keys have been used since the text last changed.
    pub has_navigated: bool,
    cursor: Cursor,
    /// Tab, the arrows and Escape are for the list, and do not move the focus.
    keeps_keys: bool,
    /// The highlighted line is the answer, so passing over another does not change it.
    ignores_hover: bool,
}

impl Query {
    /// The text starts selected, so that typing replaces it.
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Typing goes on after the text.
    pub fn continuing(text: &str) -> Self {
        Self { cursor: Cursor::ToEnd, ..Self::new(text) }
    }

    pub fn chosen_by_click(self) -> Self {
        Self { ignores_hover: true, ..self }
    }

    pub fn id() -> Id {
        Id::unique("query")
    }

    /// Takes the keys that the list answers. Call it before [`Query::text_box`].
    pub fn keys(&mut self, ui: &Ui) -> Keys {
        self.keeps_keys = true;
        ui.input_mut(|input| {
            let mut count = |modifiers, key| input.count_and_consume_key(modifiers, key) as isize;
            Keys {
                step: count(Modifiers::NONE, Key::ArrowDown) - count(Modifiers::NONE, Key::ArrowUp),
                tab: [true, false]
                    .into_iter()
                    .find(|back| count(if *back { Modifiers::SHIFT } else { Modifiers::NONE }, Key::Tab) > 0),
                enter: count(Modifiers::NONE, Key::Enter) > 0,
                escape: count(Modifiers::NONE, Key::Escape) > 0,
            }
        })
    }

    pub fn text_box(&mut self, ui: &mut Ui, name: &str, hint: &str, width: f32) -> Response {
        let id = Self::id();
        if self.cursor != Cursor::Placed || ui.memory(|memory| memory.focused().is_none()) {
            let end = CCursor::new(self.text.chars().count());
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::two(
                if self.cursor == Cursor::SelectAll { CCursor::new(0) } else { end },
                end,
            )));
            // All such boxes share one id, and must not share what can be undone.
            state.clear_undoer();
            state.store(ui.ctx(), id);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let filter = EventFilter {
            tab: self.keeps_keys,
            escape: self.keeps_keys,
            horizontal_arrows: true,
            vertical_arrows: true,
        };
        let edit = TextEdit::singleline(&mut self.text)
            .id(id)
            .hint_text(hint.to_owned())
            .event_filter(filter)
            .margin(Margin::symmetric(8, 4));
        // The box takes its place first, so that it wraps to the next line as a chip would.
        let (rect, _) = ui.allocate_exact_size(egui::vec2(width, 26.0), Sense::hover());
        let response = ui.place(rect, edit.desired_width(width)).accessible_name(name);
        // A dialog is first laid out unseen, where nothing keeps the focus or a selection.
        if response.changed() || response.has_focus() && !ui.is_sizing_pass() {
            self.cursor = Cursor::Placed;
        }
        if response.changed() {
            self.highlighted = 0;
            self.has_navigated = false;
        }
        response
    }

    pub fn filter<T>(&self, items: Vec<Item<T>>) -> Vec<Item<T>> {
        crate::search::rank(&self.text, items, |item| (&item.label, &item.synonyms))
    }

    /// Returns the item that was clicked, or that Enter picked.
    pub fn list<T>(&mut self, ui: &mut Ui, items: &[Item<T>], keys: Keys) -> Option<usize> {
        if items.is_empty() {
            return None;
        }
        self.highlighted = (self.highlighted as isize + keys.step).rem_euclid(items.len() as isize) as usize;
        self.has_navigated |= keys.step != 0;
        let mut picked = keys.enter.then_some(self.highlighted);
        let height = ListItem::HEIGHT * (items.len() as f32).min(MOST_VISIBLE);
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = ScrollArea::vertical().id_salt(&self.text).min_scrolled_height(height).max_height(height);
        if keys.step != 0 {
            area = area.vertical_scroll_offset((ListItem::HEIGHT * (self.highlighted as f32 + 1.5) - height).max(0.0));
        }
        area.show_rows(ui, ListItem::HEIGHT, items.len(), |ui, visible| {
            for (index, item) in visible.clone().zip(&items[visible]) {
                let line = ListItem::new(&item.icon, &item.label).detail(&item.detail);
                let response = ui.add(ListItem {
                    icon_color: item.color,
                    selected: index == self.highlighted,
                    role: Role::ListBoxOption,
                    sense: Sense::CLICK,
                    ..line
                });
                if !self.ignores_hover && response.hovered() && ui.input(|input| input.pointer.is_moving()) {
                    self.highlighted = index;
                }
                picked = picked.or(response.clicked().then_some(index));
            }
        });
        if let Some(item) = items.get(self.highlighted).filter(|item| !item.help.is_empty()) {
            ui.add(egui::Separator::default().spacing(9.0));
            footnote(ui, muted(&item.help).small());
        }
        picked
    }
}

/// A line of help in a dropdown.
pub fn footnote(ui: &mut Ui, text: impl Into<egui::WidgetText>) {
    // A menu's own layout would stretch the words across it.
    let label = |ui: &mut Ui| ui.vertical(|ui| ui.add(egui::Label::new(text).wrap()));
    egui::Frame::new().inner_margin(Margin::symmetric(8, 4)).show(ui, label);
}

/// A menu under `button` that narrows as one types.
pub fn search_menu<T>(button: &Response, width: f32, items: impl FnOnce() -> Vec<Item<T>>) -> Option<T> {
    let menu = Popup::menu(button).width(width).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = menu.show(|ui| {
        let id = button.id.with("query");
        let mut query: Query = ui.data(|data| data.get_temp(id)).filter(|_| !button.clicked()).unwrap_or_default();
        let keys = query.keys(ui);
        query.text_box(ui, "Search", "Type to search", ui.available_width());
        let mut items = query.filter(items());
        let picked = query.list(ui, &items, keys);
        ui.data_mut(|data| data.insert_temp(id, query));
        if items.is_empty() {
            footnote(ui, muted("There is none."));
        }
        if picked.is_some() || keys.escape {
            ui.close();
        }
        picked.map(|place| items.swap_remove(place).value)
    });
    shown?.inner
}

/// A menu of the entries of a section, to draw or to place with. `picked` falls back on the first entry.
/// Returns the picked entry, or `None` if the section is empty.
pub fn brush_menu(
    ui: &mut Ui,
    root: &Site<'_>,
    section: Section,
    name: &str,
    picked: &mut Option<String>,
) -> Option<Item<String>> {
    let ids = || crate::project::playable(root, section);
    let item = |id: String| entry_item(root, section, &id.clone(), id);
    *picked = ids().find(|id| Some(id) == picked.as_ref()).or_else(|| ids().next());
    let Some(brush) = picked.clone().map(item) else {
        ui.label(muted(format!("The game has no {} yet.", section.id().replace('_', " "))));
        return None;
    };
    ui.label(muted(name));
    let mut chip = super::chip::Chip::boxed(&brush.label, name).with_arrow();
    chip.icon = Some((&brush.icon, brush.color));
    if let Some(other) = search_menu(&ui.add(chip), 220.0, || ids().map(item).collect()) {
        *picked = Some(other);
    }
    Some(brush)
}
