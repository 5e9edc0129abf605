//! Writing stories: the box that paragraphs are typed in, and a preview of each page as players will see it.
//!
//! A story is any text of the style `Story`, in a form or in a row of a tree. A click on a page of the preview leads
//! to its box, wherever that is.

use egui::text::{CCursor, CCursorRange};
use egui::{Context, CursorIcon, Id, Margin, Role, Sense, StrokeKind, TextEdit, Ui};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::{Shape, TextStyle};
use roguewright_engine::internal::document::Path;
use roguewright_player::preview::{Device, WrittenPage};
use roguewright_ui::controls::{Button, finish, muted};
use roguewright_ui::theme::palette;

use super::context::EditContext;
use super::form;
use crate::project::{Change, Edit};
use crate::requests::Request;

/// An empty box has room for so many lines, and grows with its text.
const LEAST_LINES: usize = 3;
/// The share of the window's width or height that a page may take while it is enlarged.
const ENLARGED: f32 = 0.6;

pub fn is_story(field: &Site<'_>) -> bool {
    matches!(field.shape, Shape::Text(TextStyle::Story))
}

/// The story that a row has, if it has one.
pub fn of_row<'a>(row: &Site<'a>) -> Option<Site<'a>> {
    row.field("story").filter(is_story)
}

fn sought() -> Id {
    Id::unique("the story that wants the keyboard")
}

/// Gives the keyboard to the box of this story, once that is drawn.
pub fn focus(ctx: &Context, story: &Path) {
    ctx.data_mut(|data| data.insert_temp(sought(), story.to_string()));
    ctx.request_repaint();
}

/// A box in which Enter starts a new line.
pub fn text_box(ui: &mut Ui, cx: &mut EditContext<'_>, story: &Site<'_>, name: &str) {
    let id = Id::unique(&story.path);
    let mut typed = story.json().as_str().unwrap_or_default().to_owned();
    let is_sought = ui.data(|data| data.get_temp::<String>(sought())).is_some_and(|it| it == story.path.to_string());
    let help = story.field.as_ref().map_or("", |field| &field.help);
    let gesture = form::text_box(ui, id, &mut typed, |ui, typed| {
        let edit = TextEdit::multiline(typed).id(id).desired_rows(LEAST_LINES).desired_width(f32::INFINITY);
        let response = ui.add(edit.margin(Margin::symmetric(8, 6)).hint_text(help.to_owned())).accessible_name(name);
        if is_sought {
            ui.data_mut(|data| data.remove::<String>(sought()));
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(typed.chars().count()))));
            state.store(ui.ctx(), id);
            response.request_focus();
            // The tree brings a row into view, and two requests to scroll would add up.
            if story.path.parent().index().is_none() {
                response.scroll_to_me(None);
            }
        }
        response
    });
    if let Some(gesture) = gesture {
        let change = Change::Set(story.path.clone(), Some((*typed).into()));
        cx.requests.push(Request::Edit(Edit::new(format!("change “{}”", story.label()), [change]).during(gesture)));
    }
}

/// The pages of the entry on show.
#[derive(Default)]
pub struct Pages {
    /// The revision and the entry that `pages` are of.
    of: Option<(u64, Path)>,
    pages: Vec<WrittenPage>,
    device: Device,
    /// The page whose text had the keyboard in the last frame.
    typed_in: Option<Path>,
}

impl Pages {
    /// Reads the pages of this entry, or of the game itself, if it has changed. Returns whether it has any.
    pub fn follow(&mut self, cx: &EditContext<'_>, entry: &Site<'_>) -> bool {
        let key = Some((cx.project.revision(), entry.path.clone()));
        if self.of != key {
            (self.of, self.pages) = (key, WrittenPage::all_in(entry));
        }
        !self.pages.is_empty()
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for device in Device::ALL {
                let button = Button::new("", device.label()).small();
                if ui.add(if device == self.device { button } else { button.quiet() }).clicked() {
                    self.device = device;
                }
            }
        });
        let (device, size) = (self.device, WrittenPage::size(self.device));
        let focused = ui.memory(|memory| memory.focused());
        let typed_in = self.pages.iter().map(|page| &page.text).find(|text| Some(Id::unique(text)) == focused);
        let has_moved = std::mem::replace(&mut self.typed_in, typed_in.cloned()).as_ref() != typed_in;
        for page in &self.pages {
            ui.add_space(4.0);
            ui.add(egui::Label::new(muted(&page.name).small()).truncate());
            let (rect, response) =
                ui.allocate_exact_size(size * (ui.available_width() / size.x).min(1.0), Sense::click());
            if ui.is_rect_visible(rect) {
                page.show(ui, rect, device);
            }
            let is_typed_in = typed_in == Some(&page.text);
            let outline = if is_typed_in || response.hovered() { palette().accent } else { palette().line };
            ui.painter().rect_stroke(rect, 2, (1.5, outline), StrokeKind::Inside);
            if is_typed_in && has_moved {
                response.scroll_to_me(None);
            }
            let response = finish(ui, response, Role::Link, &format!("Preview: {}", page.name));
            let large = size * (ui.ctx().content_rect().size() * ENLARGED / size).min_elem();
            if large.x > rect.width() {
                response.clone().on_hover_ui(|ui| {
                    ui.set_max_width(large.x);
                    let (rect, _) = ui.allocate_exact_size(large, Sense::hover());
                    page.show(ui, rect, device);
                });
            }
            if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                cx.requests.push(Request::Show(page.text.clone()));
                focus(ui.ctx(), &page.text);
            }
        }
        ui.add_space(8.0);
    }
}
