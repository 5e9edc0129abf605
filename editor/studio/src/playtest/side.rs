//! The panel beside the game: its log, its state, the editor and the map.

use egui::{Align, Frame, Layout, Margin, Panel, Popup, RichText, Role, ScrollArea, Ui};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Path, Section};
use roguewright_engine::internal::timeline::Timeline;
use roguewright_player::{Session, focus};
use roguewright_ui::controls::{Button, ListItem, muted};
use roguewright_ui::theme::palette;

use super::Playtest;
use super::live::{LiveRun, Notice};
use crate::project::Project;
use crate::requests::Request;
use crate::widgets::chip::Chip;
use crate::widgets::dropdown::entry_item;

const LEAST_WIDTH: f32 = 230.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Log,
    State,
    Edit,
    Map,
}

/// The editor that the Edit panel shows. Its state is the caller's, who shares it with the Editor tab.
pub struct EditPanel<'a> {
    /// The place that is being edited.
    pub place: Path,
    pub show: &'a mut ShowEditor<'a>,
}

/// Draws the editor's page, with the values of the playtest's run on its rows.
type ShowEditor<'a> = dyn FnMut(&mut Ui, &Playtest, &mut Vec<Request>) + 'a;

#[derive(Debug, Default)]
pub struct Side {
    tab: Tab,
    /// The last click was in the editor, so keys are for it and not for the game.
    pub is_editor_in_use: bool,
    /// The width of the line of tabs in the other panels, so that the tabs stay put in the wider Edit panel.
    tabs_width: Option<f32>,
}

impl Playtest {
    pub fn open_editor(&mut self) {
        self.side.tab = Tab::Edit;
    }

    /// Whether keys are meant for the editor beside the game.
    pub fn is_editor_in_use(&self) -> bool {
        self.side.is_editor_in_use
    }

    pub fn is_editing(&self) -> bool {
        self.side.tab == Tab::Edit
    }

    pub(super) fn side_panel(
        &mut self,
        ui: &mut Ui,
        project: &Project,
        editor: EditPanel<'_>,
        requests: &mut Vec<Request>,
    ) {
        let root = Site::root(project.document(), &project.packages);
        let is_editing = self.is_editing();
        let room = ui.available_width();
        let (usual, share) = if is_editing { (480.0, 0.5) } else { (330.0, 0.3) };
        let frame = Frame::new().fill(palette().background).inner_margin(Margin::symmetric(10, 10));
        let panel = Panel::right(("playtest side", is_editing)).frame(frame).default_size(usual);
        let shown = panel.size_range(LEAST_WIDTH..=(room * share).max(LEAST_WIDTH)).show(ui, |ui| {
            ui.horizontal(|ui| tabs(ui, self));
            if is_editing {
                return edit_panel(ui, self, &root, editor, requests);
            }
            let tab = self.side.tab;
            let Some(live) = self.live() else { return };
            live.notices(ui, requests);
            match tab {
                Tab::State => live.state(ui, &root, requests),
                Tab::Map => live.places(ui),
                Tab::Log | Tab::Edit => {
                    let wanted = live.log.show(ui, live.session.log());
                    requests.extend(wanted.map(|pointer| Request::ShowBeside(Path::parse(&pointer))));
                }
            }
        });
        let side = &mut self.side;
        let pressed = ui.input(|input| {
            // A quick click is over within the frame, and leaves no press for egui to report.
            input.events.iter().rev().find_map(|event| match event {
                egui::Event::PointerButton { pos, pressed: true, .. } => Some(*pos),
                _ => None,
            })
        });
        if let Some(at) = pressed
            && !Popup::is_any_open(ui.ctx())
        {
            side.is_editor_in_use = shown.response.rect.contains(at) || ui.ctx().layer_id_at(at) != Some(ui.layer_id());
        }
        side.is_editor_in_use &= is_editing;
        focus::lend_keyboard(ui.ctx(), side.is_editor_in_use);
    }
}

fn tabs(ui: &mut Ui, playtest: &mut Playtest) {
    ui.set_min_height(28.0);
    ui.spacing_mut().item_spacing.x = 8.0;
    if !playtest.is_editing() {
        playtest.side.tabs_width = Some(ui.available_width());
    } else if let Some(width) = playtest.side.tabs_width {
        ui.add_space((ui.available_width() - width).max(0.0));
    }
    for (tab, label) in [(Tab::Log, "Log"), (Tab::State, "State"), (Tab::Edit, "Edit"), (Tab::Map, "Map")] {
        let name = format!("{label} panel");
        let button = Button::new("", label).named(&name);
        if ui.add(if tab == playtest.side.tab { button } else { button.quiet() }).clicked() {
            playtest.side.tab = tab;
            ui.ctx().request_repaint();
        }
    }
    let is_log = playtest.side.tab == Tab::Log;
    let Some(live) = playtest.live().filter(|live| is_log && live.session.arena().is_some()) else { return };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let explains = live.session.explains_real_time();
        let button = Button::icon("circle-question-mark", "Also tell what did not happen, and why");
        if ui.add(if explains { button.color(palette().accent) } else { button.quiet() }).clicked() {
            live.session.explain_real_time(!explains);
        }
    });
}

fn edit_panel(
    ui: &mut Ui,
    playtest: &mut Playtest,
    root: &Site<'_>,
    editor: EditPanel<'_>,
    requests: &mut Vec<Request>,
) {
    // Notices go below the rows, so that those do not move while a number is typed.
    if let Some(live) = playtest.live().filter(|live| live.notice.is_some() || live.stale_rules.is_some()) {
        let frame = Frame::new().inner_margin(Margin { top: 6, ..Margin::ZERO });
        Panel::bottom("notices")
            .frame(frame)
            .resizable(false)
            .show_separator_line(false)
            .show(ui, |ui| live.notices(ui, requests));
    }
    ui.horizontal(|ui| {
        let session = playtest.session();
        let response = ui.add(Chip::boxed("On screen", "Edit").with_arrow());
        Popup::menu(&response).width(260.0).show(|ui| {
            ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
                requests.extend(session.and_then(|session| on_screen(ui, session, root)).map(Request::ShowBeside));
            });
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.add(Button::icon("maximize-2", "Open in the editor").quiet()).clicked() {
                requests.push(Request::Show(editor.place.clone()));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(muted("Or right-click anything in the game.").small()).truncate())
            });
        });
    });
    let mut asked = Vec::new();
    (editor.show)(ui, playtest, &mut asked);
    requests.extend(asked.into_iter().map(|request| match request {
        Request::Show(path) => Request::ShowBeside(path),
        other => other,
    }));
}

/// Lists the entries that are in play, and returns the one that was clicked.
fn on_screen(ui: &mut Ui, session: &Session, root: &Site<'_>) -> Option<Path> {
    let mut entries: Vec<_> = session.timeline().chapter_entry().cloned().into_iter().collect();
    for holder in Timeline::sheet(session.run()) {
        let statuses = holder.figures.into_iter().map(|figure| figure.entry);
        let hand = holder.piles.into_iter().take(1).flat_map(|(_, cards)| cards);
        let things = [holder.thing].into_iter().chain(holder.belongings).chain(hand).map(|thing| thing.entry.first(2));
        for entry in things.chain(statuses.filter(|entry| entry.section() == Some(Section::Statuses))) {
            if !entries.contains(&entry) {
                entries.push(entry);
            }
        }
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut is_clicked = |entry: &Path| {
        let section = root.packages.section(entry.section()?)?;
        let id = entry.field_at(1)?;
        root.entry(section.section?, id)?;
        let item = entry_item(root, section.section?, id, ());
        let noun = section.label.to_lowercase();
        let line = ListItem { icon_color: item.color, role: Role::MenuItem, ..ListItem::new(&item.icon, &item.label) };
        ui.add(line.detail(&noun)).clicked().then_some(())
    };
    entries.into_iter().fold(None, |clicked, entry| is_clicked(&entry).map(|()| entry).or(clicked))
}

impl LiveRun {
    fn notices(&mut self, ui: &mut Ui, requests: &mut Vec<Request>) {
        // While the rules lag behind, what was said of the last edit that worked would mislead.
        let Some(Notice { text, is_warning, action }) = self.stale_rules.as_ref().or(self.notice.as_ref()) else {
            return;
        };
        let tint = if *is_warning { palette().warning } else { palette().value };
        let frame = Frame::new().fill(palette().panel).stroke((1.0, tint.ink.gamma_multiply(0.5))).corner_radius(8);
        frame.inner_margin(10).outer_margin(Margin::symmetric(4, 0)).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(RichText::new(text).small());
            let clicked = action.as_ref().filter(|(label, _)| ui.add(Button::new("", label).small()).clicked());
            requests.extend(clicked.map(|(_, request)| request.clone()));
        });
    }
}
