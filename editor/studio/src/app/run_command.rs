//! What each command does.

use egui::Context;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::ArtKind;
use roguewright_files::pack;
use roguewright_files::table::Format;
use roguewright_player::sound::{self, Volumes};

use super::Studio;
use crate::commands::{Command, Control};
use crate::dialogs::{self, Dialog};
use crate::files::{Destination, PendingClose, Purpose};
use crate::manual;
use crate::project::Way;
use crate::requests::Request;
use crate::workspace::{Tab, Workspace, allows};

impl Studio {
    pub(super) fn run(&mut self, command: Command, ctx: &Context) {
        use Command::*;
        if !allows(self.workspace.as_ref(), command) {
            return;
        }
        match (command, &mut self.workspace) {
            (StartScreen, _) => self.close_game(PendingClose::StartScreen),
            (Quit, _) => self.close_game(PendingClose::Quit),
            (Open, _) => self.ask_for_file(Purpose::Open),
            (ZoomIn, _) => egui::gui_zoom::zoom_in(ctx),
            (ZoomOut, _) => egui::gui_zoom::zoom_out(ctx),
            (ZoomReset, _) => ctx.set_zoom_factor(1.0),
            (Theme(theme), _) => ctx.set_theme(theme),
            (Mute, _) => {
                self.is_muted ^= true;
                sound::set_volumes(if self.is_muted { Volumes::SILENT } else { Volumes::default() });
                self.toast.say(if self.is_muted { "Sound is off." } else { "Sound is on." });
            }
            (Help, workspace) => self.dialog = Some(Dialog::help(workspace.as_ref())),
            (Manual, workspace) => self.manual = manual::Manual::at(dialogs::manual_page(workspace.as_ref())),
            (Tour, _) => self.close_game(PendingClose::Tour),
            (Cookbook, _) => self.dialog = Some(Dialog::Cookbook(Default::default())),
            (_, None) => {}
            (Palette, Some(workspace)) => self.dialog = Some(Dialog::palette(&workspace.project, ctx)),
            (Save, _) => self.save(Destination::OwnFile),
            (SaveAs, _) => self.ask_for_file(Purpose::Save),
            (SeparateGame, _) => self.dialog = Some(Dialog::SeparateGame),
            (ChangesSinceSave, Some(workspace)) => {
                let saved = workspace.project.saved().cloned();
                self.show_changes("What has changed since the last save".into(), || saved.ok_or_else(String::new));
            }
            (ChangesSinceFile, _) => self.ask_for_file(Purpose::EarlierVersion),
            (Conflicts, _) => self.offer_conflicts(),
            (Pack, Some(workspace)) => {
                self.dialog = Some(Dialog::Pack(pack::name_of(workspace.project.document()).unwrap_or_default().into()))
            }
            (PackChanges, Some(workspace)) => {
                let base = pack::base_of(workspace.project.document());
                self.show_changes("What the pack changes".into(), || {
                    base.ok_or("The pack has no game beneath it.".into())
                });
            }
            (Export, Some(workspace)) if workspace.project.has_errors() => {
                workspace.shows_problems = true;
                self.toast.say("The game has errors. Mend them, or mark their entries as drafts, and then export.");
            }
            (Export, _) => self.dialog = Some(Dialog::Export),
            (Print, Some(workspace)) => self.dialog = Some(Dialog::print(workspace, &self.print_order)),
            (Undo | Redo, Some(workspace)) => {
                let step = workspace.project.travel(if command == Undo { Way::Back } else { Way::Forth });
                if let Some((name, place)) = step {
                    workspace.editor.close();
                    workspace.reveal(&place);
                    self.toast.say(format!("{}: {name}", if command == Undo { "Undone" } else { "Redone" }));
                }
            }
            (NewEntry | DuplicateEntry, Some(workspace)) => {
                let is_one = command == NewEntry || workspace.selection().len() == 1;
                let edit = if command == NewEntry { workspace.new_entry() } else { workspace.duplicate_selection() };
                match edit.map(|edit| workspace.edit(&edit)) {
                    Some(Err(refusal)) => self.toast.say(refusal),
                    _ if is_one => workspace.editor.focus_name(),
                    _ => {}
                }
            }
            (Draft, Some(workspace)) => self.requests.push(Request::Edit(workspace.switch_drafts())),
            (Example, Some(workspace)) => self.requests.extend(dialogs::example(workspace).map(Request::Edit)),
            (RenameEntry, Some(workspace)) => self.dialog = Some(Dialog::rename(&workspace.page)),
            (DeleteEntry, Some(workspace)) => self.dialog = Some(Dialog::delete(workspace)),
            (FindUsages, Some(workspace)) => self.dialog = Some(Dialog::usages(workspace)),
            (ChangeMany, Some(workspace)) => self.dialog = Some(Dialog::change_many(workspace, None)),
            (Tag, Some(workspace)) => self.dialog = Some(Dialog::change_many(workspace, Some("tags"))),
            (Table, Some(workspace)) => workspace.editor.switch_view(),
            (ExportWorkbook, _) => self.ask_for_file(Purpose::ExportTable(Format::Workbook)),
            (ExportCsv, _) => self.ask_for_file(Purpose::ExportTable(Format::Csv)),
            (ImportTable, _) => self.ask_for_file(Purpose::ImportTable),
            (Play, Some(workspace)) => {
                workspace.editor.close();
                workspace.tab = Tab::Playtest;
            }
            (NewRun | ForgetProfile, Some(workspace)) => {
                if command == NewRun {
                    workspace.playtest.ask_for_lobby()
                } else {
                    workspace.playtest.forget_profile()
                }
                self.run(Play, ctx);
            }
            (Playback(control), Some(workspace)) => {
                // Time does not pass for the player while a text box has the keys.
                if control == Control::Go {
                    ctx.memory_mut(egui::Memory::stop_text_input);
                }
                workspace.playtest.control(control);
            }
            (SaveScenario, _) => self.save_as_scenario(),
            (Breakpoint, Some(workspace)) => {
                self.requests.extend(workspace.editor.stoppable_row(&workspace.root()).map(Request::Breakpoint))
            }
            (OnRows(_) | ChangeKind | CopyRows, Some(Workspace { project, editor, .. })) => {
                let root = Site::root(project.document(), &project.packages);
                self.requests.extend(editor.run(command, &root, ctx).map(Request::Edit));
            }
            (ClearBreakpoints, Some(workspace)) => workspace.playtest.breakpoints.clear(),
            (ImportRooms, _) => self.ask_for_file(Purpose::Levels),
            (ImportXml, _) => self.ask_for_file(Purpose::Xml),
            (ImportImage, Some(workspace)) => self
                .requests
                .extend(workspace.field_for(ArtKind::Image).map(|it| Request::ImportArt(it, ArtKind::Image))),
            (ImportArt, _) => self.ask_for_file(Purpose::ArtFiles),
            (ImportArtFolder, _) => self.ask_for_file(Purpose::ArtFolder),
            (MakeSound, Some(workspace)) => workspace.make_sound(None),
            (Library, Some(workspace)) => workspace.show(&crate::library::page()),
            (SaveFile(what), _) => self.ask_for_file(Purpose::SaveFile(what)),
            (OpenFile(what), _) => self.ask_for_file(Purpose::OpenFile(what)),
            (Balance, Some(workspace)) => {
                workspace.editor.close();
                workspace.tab = Tab::Balance;
            }
            (Study, Some(workspace)) => {
                workspace.balance.study_or_stop();
                self.run(Balance, ctx);
            }
            (Sweep, Some(workspace)) => {
                let place = workspace.section().map(|_| workspace.editor.focus().unwrap_or(&workspace.page).clone());
                workspace.balance.open_tuning(place, &Site::root(workspace.project.document(), &self.packages));
                self.run(Balance, ctx);
            }
            (CompareWithFile, _) => self.ask_for_file(Purpose::Baseline),
            (ExportFigures(form), _) => self.ask_for_file(Purpose::Figures(form)),
            (Problems, Some(workspace)) => workspace.shows_problems ^= true,
        }
    }
}
