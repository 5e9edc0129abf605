//! What no longer fits its layout in a language, which is found by drawing the translated game.

use std::collections::HashSet;
use std::task::Poll;

use egui::{RichText, ScrollArea, Ui};
use roguewright_engine::Document;
use roguewright_files::translation::Unit;
use roguewright_player::preview::{Audit, Examples, Flaw};
use roguewright_ui::controls::{Button, muted};
use roguewright_ui::theme::palette;

use crate::job::{Job, Progress};
use crate::project::Project;

/// Words that are cut off.
struct Cut {
    words: String,
    /// A JSON Pointer to the entry that they are about, or nothing.
    entry: String,
    place: String,
}

#[derive(Default)]
pub struct Fitting {
    /// The revision of the game and the language that are being drawn, or have been.
    of: Option<(u64, String)>,
    job: Option<Job<Vec<Cut>>>,
    cuts: Vec<Cut>,
}

impl Fitting {
    pub fn is_working(&self) -> bool {
        self.job.as_ref().is_some_and(|job| job.share_done().is_none_or(|done| done < 1.0))
    }

    /// Whether a unit's translation is among the words that are cut off.
    pub fn is_cut(&self, unit: &Unit) -> bool {
        let text = unit.wording.text.trim();
        let is_of = |cut: &Cut| !cut.entry.is_empty() && unit.key.starts_with(&format!("{}/", cut.entry));
        let is_in = |cut: &Cut| {
            cut.words.to_lowercase() == text.to_lowercase()
                || is_of(cut) && (cut.words.contains(text) || unit.key.ends_with("/text"))
        };
        !text.is_empty() && self.cuts.iter().any(is_in)
    }

    /// Lists what is cut off. Returns whether that has just been found.
    pub fn show(&mut self, ui: &mut Ui, project: &Project, code: &str) -> bool {
        let is_behind = self.of.as_ref().is_some_and(|(revision, _)| *revision != project.revision());
        let is_asked = is_behind && ui.add(Button::new("refresh-cw", "Look again").small()).clicked();
        if is_asked || self.of.as_ref().is_none_or(|(_, drawn)| drawn != code) {
            (self.of, self.cuts) = (Some((project.revision(), code.into())), Vec::new());
            self.job = Some(Job::start(ui.ctx(), search(project, code)));
        }
        if let Some(job) = &self.job {
            let Poll::Ready(cuts) = job.poll(ui.ctx()) else {
                ui.horizontal(|ui| (ui.spinner(), ui.label(muted("Drawing every card and screen in this language…"))));
                return false;
            };
            if cuts.is_none() {
                self.of = Some((u64::MAX, code.into()));
            }
            (self.job, self.cuts) = (None, cuts.unwrap_or_default());
            return true;
        }
        if self.cuts.is_empty() {
            ui.label(muted(if project.has_errors() { "Mend the game's errors first." } else { "Everything fits." }));
        }
        ScrollArea::vertical().id_salt("cut off").max_height(170.0).show(ui, |ui| {
            for Cut { words, place, .. } in &self.cuts {
                ui.add(
                    egui::Label::new(
                        RichText::new(format!("“{}” is cut off on {place}.", words.replace('\n', " ")))
                            .color(palette().warning.ink),
                    )
                    .truncate(),
                );
            }
        });
        false
    }
}

fn search(project: &Project, code: &str) -> impl AsyncFnOnce(&Progress) -> Option<Vec<Cut>> + use<> {
    let (document, packages, art, errors) =
        (project.document().clone(), project.packages.clone(), project.art.clone(), project.errors());
    let code = code.to_owned();
    async move |progress: &Progress| {
        let document: Document = document.translated(&packages, &code);
        let (audit, examples) = (Audit::new(&document, &packages, art), Examples::of(&document, &packages, &errors)?);
        let (cases, mut seen, mut cuts) = (audit.cases(&examples), HashSet::new(), Vec::new());
        for (done, (example, device)) in cases.iter().enumerate() {
            progress.pass(done, cases.len()).await?;
            for finding in audit.findings(&examples, example, *device) {
                if let Some(Flaw::Cut(words)) = finding.layer.flaw
                    && seen.insert(words.clone())
                {
                    cuts.push(Cut {
                        words,
                        entry: finding.layer.entry,
                        place: format!("{} ({})", example.name, device.label()),
                    });
                }
            }
        }
        progress.reach(1, 1)?;
        Some(cuts)
    }
}
