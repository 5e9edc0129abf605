//! The list of layouts or of feedback, the default theme's too, and customising one of those.

use egui::{Frame, Popup, ScrollArea, TextEdit, Ui};
use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::declare::Shape;
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_engine::internal::skin::{Purpose, default_theme};
use roguewright_ui::controls::{Button, ListItem, caption, muted};
use roguewright_ui::theme::palette;

use crate::commands::{self, Command};
use crate::editor::context::EditContext;
use crate::editor::selection::ENTRY_COMMANDS;
use crate::project::{Change, Edit};
use crate::requests::Request;
use crate::search::rank;
use crate::widgets::problems;

#[derive(Default)]
pub struct EntryList {
    search: String,
}

/// The groups of the list, in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Own,
    Presets,
    Things,
    Screens,
    Backdrops,
    Parts,
    Moments,
}

impl Group {
    fn of_default(section: Section, entry: &Json) -> Self {
        match Purpose::of(entry) {
            _ if section == Section::Feedback => {
                if entry.flag("only_named") {
                    Self::Presets
                } else {
                    Self::Moments
                }
            }
            Purpose::Card | Purpose::Fighter => Self::Things,
            Purpose::Backdrop => Self::Backdrops,
            Purpose::Part | Purpose::Tooltip | Purpose::Focus => Self::Parts,
            _ => Self::Screens,
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Own => "Your own",
            Self::Presets => "Presets",
            Self::Things => "Cards and fighters",
            Self::Screens => "Screens",
            Self::Backdrops => "Backdrops",
            Self::Parts => "Parts",
            Self::Moments => "For each moment",
        }
    }
}

impl EntryList {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, shown: &Site<'_>) {
        let (Some(section), Shape::Record(record)) = (shown.path.section(), &shown.shape) else { return };
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            let hint = format!("Find {}", record.plural.to_lowercase());
            ui.add(
                TextEdit::singleline(&mut self.search)
                    .hint_text(hint.clone())
                    .desired_width(ui.available_width() - 50.0),
            )
            .accessible_name(&hint);
            if ui.add(Button::icon("plus", &format!("New {}", record.label.to_lowercase()))).clicked() {
                self.search.clear();
                cx.requests.push(Request::Run(Command::NewEntry));
            }
        });
        let own = cx.project.document().root().section(section).unwrap_or(&Json::Null);
        let defaults = default_theme().section(section).unwrap_or(&Json::Null);
        // A copy of a default entry stays where that is listed.
        let novel =
            own.fields().filter(|(id, _)| defaults.get(id).is_none()).map(|(id, entry)| (Group::Own, id, entry));
        let usual =
            defaults.fields().map(|(id, entry)| (Group::of_default(section, entry), id, own.get(id).unwrap_or(entry)));
        let mut all: Vec<_> = novel.chain(usual).collect();
        all.sort_by_key(|(group, _, entry)| (*group == Group::Screens).then(|| Purpose::of(entry) as u8));
        let named = all.into_iter().map(|(group, id, entry)| (group, id.to_string(), entry_name(entry, id))).collect();
        let mut lines = rank(&self.search, named, |(_, id, name): &(Group, String, String)| (name, id));
        lines.sort_by_key(|(group, ..)| *group);

        let worst = problems::worst_under(cx.project.problems(), &shown.path.first(1));
        ScrollArea::vertical().id_salt(section.id()).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            if lines.is_empty() {
                caption(ui, "Nothing matches");
            }
            for members in lines.chunk_by(|a, b| a.0 == b.0) {
                caption(ui, members[0].0.title());
                for (_, id, name) in members {
                    let is_own = own.get(id).is_some();
                    let path = Path::entry(section, id);
                    let icon_color = if is_own { palette().accent } else { palette().faint };
                    let (selected, mark) = (path == shown.path, problems::mark(worst.get(&**id).copied()));
                    let response = ui.add(ListItem {
                        selected,
                        mark,
                        icon_color,
                        ..ListItem::new(&record.icon, name).detail(if is_own && defaults.get(id).is_some() {
                            "yours"
                        } else {
                            ""
                        })
                    });
                    let last = ui.scope_id().with("last shown");
                    if selected
                        && ui.data_mut(|data| data.get_temp_mut_or(last, None).replace(path.clone())).as_ref()
                            != Some(&path)
                    {
                        response.scroll_to_me(None);
                    }
                    if response.clicked() || response.secondary_clicked() && !selected {
                        cx.requests.push(Request::Show(path));
                    }
                    if is_own {
                        let command =
                            Popup::context_menu(&response).width(290.0).show(|ui| commands::menu(ui, &ENTRY_COMMANDS));
                        cx.requests.extend(command.and_then(|shown| shown.inner).map(Request::Run));
                    }
                }
            }
        });
    }
}

/// Says how the entry stands to the default theme, with the way to the game's own copy of it, or back.
pub fn origin(ui: &mut Ui, cx: &mut EditContext<'_>, entry: &Site<'_>) {
    let (Some(default), Shape::Record(record)) = (default_theme().at(&entry.path), &entry.shape) else { return };
    let noun = record.label.to_lowercase();
    if !cx.is_read_only() {
        let button = Button::new("undo-2", "Back to the default").quiet().small();
        if cx.selection.row().is_none()
            && ui.add(button).on_hover_text(format!("Deletes your copy of this {noun}.")).clicked()
        {
            cx.edit("go back to the default", Change::Set(entry.path.clone(), None));
        }
        return;
    }
    Frame::new().fill(palette().panel).stroke((1.0, palette().line)).corner_radius(8).inner_margin(10).show(ui, |ui| {
        ui.set_width(ui.available_width());
        let text = format!(
            "This {noun} is the default theme's. Your copy takes its place, and the rest go on following the default."
        );
        ui.label(muted(text).small());
        if ui.add(Button::new("pencil", "Customise").primary()).clicked() {
            let edit =
                Edit::new(format!("customise a {noun}"), [Change::Set(entry.path.clone(), Some(default.clone()))]);
            cx.requests.push(Request::Edit(edit));
        }
    });
}
