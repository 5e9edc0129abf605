//! The panel above a view, which shows a room of the game with it while its numbers are changed.

use egui::{Sense, Ui};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::Path;
use roguewright_player::preview::{ViewExample, ViewPainter};
use roguewright_ui::controls::muted;

use super::context::EditContext;
use crate::derived::Derived;

#[derive(Default)]
pub struct ViewPreview {
    example: Derived<(u64, Path), Option<ViewExample>>,
    painter: ViewPainter,
}

impl ViewPreview {
    pub fn show(&mut self, ui: &mut Ui, cx: &EditContext<'_>, view: &Site<'_>) {
        if !cx.project.has_errors() {
            self.example.get(ui.ctx(), (cx.project.revision(), view.path.clone()), || {
                let (document, packages) = (cx.project.document().clone(), cx.project.packages.clone());
                let id = view.path.field().unwrap_or_default().to_owned();
                move || ViewExample::new(&document, &packages, &id)
            });
        }
        let (area, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        match self.example.latest().filter(|((_, path), _)| *path == view.path) {
            Some((_, Some(example))) => {
                let _colors = roguewright_ui::theme::GameColors::hold();
                self.painter.paint(ui, area, example);
            }
            _ => {
                drop(ui.put(area, egui::Label::new(muted("It is shown here once the game has a room, and no errors."))))
            }
        }
    }
}
