//! Showing the open dialog, and doing what the designer has decided in it.

use egui::Context;

use super::Studio;
use crate::commands::Command;
use crate::dialogs::{Answer, DialogResult, Reading};
use crate::files::{PendingClose, Purpose};
use crate::requests::Request;

impl Studio {
    pub(super) fn show_dialog(&mut self, ctx: &Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        match dialog.show(ctx, self.workspace.as_ref(), &mut self.exporting) {
            DialogResult::Open => {
                self.dialog = Some(dialog);
                return;
            }
            DialogResult::Cancelled if !self.saving.is_unsettled() => self.saving.cancel_close(),
            DialogResult::Cancelled | DialogResult::Dismissed => {}
            DialogResult::Answered(answer) => self.carry_out(*answer),
        }
        ctx.request_repaint();
    }

    fn carry_out(&mut self, answer: Answer) {
        match answer {
            Answer::Request(request) => self.requests.push(request),
            Answer::Announce(edit, message) => {
                self.requests.extend(edit.map(Request::Edit));
                self.toast.say(message);
            }
            Answer::ShowProblems => {
                if let Some(workspace) = &mut self.workspace {
                    workspace.shows_problems = true;
                }
            }
            Answer::AskForFile(purpose) => self.ask_for_file(purpose),
            Answer::FileChosen(purpose, file) => self.file_chosen(purpose, file),
            Answer::StartPack(name) => self.close_game(PendingClose::Pack(name)),
            Answer::ReadManual(link) => self.manual = crate::manual::Manual::at(link),
            Answer::TryExport => self.try_export(),
            #[cfg(not(target_arch = "wasm32"))]
            Answer::BuildPlayer(kind) => self.build_player(kind),
            #[cfg(not(target_arch = "wasm32"))]
            Answer::ArtChosen(files) => self.import_art(files),
            Answer::ReadAs(Reading::Game, file, encoding) => self.open_as(&file, encoding),
            Answer::ReadAs(Reading::Translation, file, encoding) => self.import_translation(file, encoding),
            Answer::ReadAs(Reading::Table, file, encoding) => self.import_table(file, encoding),
            Answer::Save(to) => self.save(to),
            Answer::SaveAndClose(close) => {
                self.saving.close_once_saved(close);
                self.requests.push(Request::Run(Command::Save));
            }
            Answer::CloseUnsaved(close) => self.close_game_now(close),
            Answer::Reload(file) => {
                self.saving.cancel_close();
                self.reload(file);
            }
            Answer::ExportOver(out) => self.export_to(out, true),
            Answer::Print(order) => {
                self.print_order = order;
                self.ask_for_file(Purpose::Print(self.print_order.form));
            }
            Answer::PrintOver(out) => self.print_to(out, true),
            Answer::ImportTable(source, choices) => self.finish_import(source, choices),
            Answer::Recover(left) => self.recover(left),
            Answer::DiscardDraft(left, others) => {
                self.recovery.discard(left);
                self.offer_drafts(others);
            }
        }
    }
}
