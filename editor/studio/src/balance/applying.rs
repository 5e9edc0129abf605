//! Making the edits that a finding proposes, or that a tuning has found.

use egui::Ui;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Json, Path};
use roguewright_lab::Version;
use roguewright_ui::controls::Button;

use crate::project::{Change, Edit, Project};
use crate::requests::Request;

/// Some values to set, which were found for the game as it was studied.
pub struct Application<'a> {
    /// What follows “Undo”.
    pub name: String,
    pub changes: Vec<(Path, Option<Json>)>,
    pub studied: &'a Version,
    pub project: &'a Project,
}

impl Application<'_> {
    pub fn is_applied(&self) -> bool {
        let root = Site::root(self.project.document(), &self.project.packages);
        let holds =
            |site: Site<'_>, value: &Option<Json>| value.as_ref().map_or(site.is_default(), |it| it == site.json());
        self.changes.iter().all(|(path, value)| root.at(path).is_some_and(|site| holds(site, value)))
    }

    /// A path counts rows, so it may lead elsewhere in an entry that has been edited since.
    pub fn still_fits(&self) -> bool {
        let [then, now] = [self.studied.game().document(), self.project.document()].map(|document| document.root());
        self.changes.iter().all(|(path, _)| then.at(&path.first(2)) == now.at(&path.first(2)))
    }

    pub fn request(self) -> Request {
        Request::Edit(Edit::new(self.name, self.changes.into_iter().map(|(path, value)| Change::Set(path, value))))
    }

    /// Shows the button that makes the edit. `style` may make it small or prominent.
    pub fn button(self, ui: &mut Ui, style: impl for<'a> FnOnce(Button<'a>) -> Button<'a>) -> Option<Request> {
        let (is_applied, name) = (self.is_applied(), format!("Apply: {}", self.name));
        let button =
            if is_applied { Button::new("check", "Applied") } else { Button::new("check", "Apply").named(&name) };
        let why = if is_applied {
            "The game has this now."
        } else {
            "The entry has been edited since. Measure it again first."
        };
        let response = ui.add_enabled(!is_applied && self.still_fits(), style(button));
        response.on_disabled_hover_text(why).clicked().then(|| self.request())
    }
}
