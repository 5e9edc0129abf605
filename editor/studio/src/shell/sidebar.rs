//! The list of sections.

use std::sync::Arc;

use egui::{Frame, Panel, Role, ScrollArea, Ui};
use roguewright_engine::internal::declare::Record;
use roguewright_engine::internal::document::{Path, Section};
use roguewright_ui::controls::{ListItem, caption};
use roguewright_ui::theme::palette;

use crate::commands::Command;
use crate::editor::{shows_defaults, theme_page};
use crate::library;
use crate::requests::Request;
use crate::widgets::problems;
use crate::workspace::{Tab, Workspace};

/// With `is_narrow`, the list shows icons alone.
pub fn show(ui: &mut Ui, workspace: &mut Workspace, is_narrow: bool, requests: &mut Vec<Request>) {
    let project = &workspace.project;
    let shows_library = workspace.tab == Tab::Library;
    let (files, lacks_some) = workspace.library.summary(ui.ctx(), project, shows_library);
    let heading = |ui: &mut Ui, text: &str| if is_narrow { ui.add_space(8.0) } else { caption(ui, text) };
    let tab = |ui: &mut Ui, item: ListItem<'_>, help: &str| {
        let help = if is_narrow { item.text } else { help };
        let (detail, mark) = if is_narrow { ("", None) } else { (item.detail, item.mark) };
        let is_selected = item.selected;
        let response = ui.add(ListItem { role: Role::Tab, detail, mark, ..item });
        let shown = egui::Id::unique("shown section");
        if is_selected
            && ui.data_mut(|data| data.get_temp_mut_or(shown, None).replace(response.id)) != Some(response.id)
        {
            response.scroll_to_me(None);
        }
        response.on_hover_text(help).clicked()
    };
    let sections: Vec<_> = project.packages.sections().collect();
    let mut opened = None;
    let worst = problems::worst_under(project.problems(), &Path::default());
    let shown_section = if workspace.tab == Tab::Editor { workspace.section() } else { None };
    let mut list = |ui: &mut Ui, group: &[&Arc<Record>]| {
        heading(ui, &group[0].category);
        let is_unused = |section: &&Arc<Record>| {
            !workspace.unfolded.contains(&section.category)
                && !section.section.is_some_and(shows_defaults)
                && project.document().root().get(&section.id).is_none()
                && shown_section.map(Section::id) != Some(&*section.id)
        };
        // One section takes no less room folded.
        let has_several = group.iter().copied().filter(is_unused).count() > 1;
        let is_folded = |section: &&Arc<Record>| has_several && is_unused(section);
        let (folded, listed): (Vec<&Arc<Record>>, Vec<_>) = group.iter().copied().partition(is_folded);
        let playtest = ListItem { selected: workspace.is_playing(), ..ListItem::new("play", "Playtest") };
        if group[0].category == "Try" && tab(ui, playtest, "Play the game as it is now.") {
            requests.push(Request::Run(Command::Play));
        }
        let game = ListItem {
            selected: workspace.tab == Tab::Editor && workspace.page.keys().is_empty(),
            ..ListItem::new("settings", "Game")
        };
        if group[0].category == "Run" && tab(ui, game, "The title, how a turn goes, and rules that always hold.") {
            requests.push(Request::Show(Path::default()));
        }
        let theme = ListItem {
            selected: workspace.tab == Tab::Editor && workspace.page == theme_page(),
            mark: problems::mark(worst.get("theme").copied()),
            ..ListItem::new("paintbrush", "Theme")
        };
        if group[0].section == Some(Section::Layouts) && tab(ui, theme, "The game's colours, fonts, logo and sounds.") {
            requests.push(Request::Show(theme_page()));
        }
        for section in listed {
            let path = Path::default().join(&*section.id);
            let count = project.document().root().at(&path).map_or(0, |entries| entries.fields().count()).to_string();
            let mark = problems::mark(worst.get(&*section.id).copied());
            let item = ListItem {
                selected: shown_section.map(Section::id) == Some(&*section.id),
                mark,
                ..ListItem::new(&section.icon, &section.plural).detail(&count)
            };
            if tab(ui, item, &section.help) {
                requests.push(Request::Show(path));
            }
        }
        if group[0].section == Some(Section::Layouts) {
            // The name leaves room for a mark or for a count.
            let mark = lacks_some.then(|| ("triangle-alert", palette().warning.ink));
            let count = if lacks_some { String::new() } else { files.to_string() };
            let item = ListItem { selected: shows_library, mark, ..ListItem::new("images", library::TITLE) };
            if tab(ui, item.detail(&count), "The game's pictures, sounds and fonts, and the bundled icons.") {
                requests.push(Request::Show(library::page()));
            }
        }
        let balance = ListItem { selected: workspace.tab == Tab::Balance, ..ListItem::new("chart-column", "Balance") };
        if group[0].category == "Try" && tab(ui, balance, "Let a bot play the game thousands of times.") {
            requests.push(Request::Run(Command::Balance));
        }
        // The sections that the game does not use are one line, until that is opened.
        let names = folded.iter().map(|section| &*section.plural).collect::<Vec<_>>().join(", ");
        let item = ListItem { icon_color: palette().faint, is_muted: true, ..ListItem::new("chevron-right", &names) };
        if !folded.is_empty() && tab(ui, item, &names) {
            opened = Some(group[0].category.clone());
        }
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    let groups: Vec<_> = sections.chunk_by(|a, b| a.category == b.category).collect();
    // The ways to try the game stay in sight, however far the rest scrolls.
    let Some((tries, rest)) = groups.split_last() else { return };
    Panel::bottom(("try", is_narrow)).frame(Frame::NONE).resizable(false).show(ui, |ui| list(ui, tries));
    // Nothing else tells that there are more sections below.
    ui.spacing_mut().scroll.dormant_handle_opacity = 0.35;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for group in rest {
            list(ui, group);
        }
    });
    workspace.unfolded.extend(opened);
}
