//! Drawing the cards of an order, and writing them as a PDF or as PNG files.

use std::path::Path as FilePath;

use egui::ColorImage;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::analysis::text::Live;
use roguewright_engine::internal::document::{Path, Section};
use roguewright_engine::view::CardFace;
use roguewright_engine::{Document, Packages};
use roguewright_files::Art;
use roguewright_files::export::print::{Face, Order, PrintError, Printout};
use roguewright_player::printer::CardPrinter;

use crate::job::Progress;
use crate::project::Project;

/// A copy of what cards are drawn from, to hand to a job.
pub struct CardSource {
    document: Document,
    packages: Packages,
    art: Art,
}

impl CardSource {
    pub fn of(project: &Project) -> Self {
        Self { document: project.document().clone(), packages: project.packages.clone(), art: project.art.clone() }
    }

    /// The picture of each face at a size in pixels, unless the game lacks it. Each is drawn when it is asked for.
    pub fn pictures(&self, faces: &[Face], size: [usize; 2]) -> impl Iterator<Item = Result<ColorImage, PrintError>> {
        let mut printer = CardPrinter::new(&self.document, &self.packages, self.art.clone(), size);
        faces.iter().map(move |face| {
            self.face(face).map(|face| printer.print(&face)).ok_or_else(|| PrintError::Missing(face.id.clone()))
        })
    }

    fn face(&self, face: &Face) -> Option<CardFace> {
        let card = Site::root(&self.document, &self.packages).at(&Path::entry(Section::Cards, &face.id))?;
        let card = if face.is_upgrade { card.field("upgrade")? } else { card };
        card.value.is_some().then(|| CardFace::of(&card, &Live::default(), None))
    }

    /// Gives `None`, and writes nothing, if it is stopped. With `overwrites`, it replaces others' files.
    pub async fn print(
        &self,
        order: &Order,
        out: &FilePath,
        overwrites: bool,
        progress: &Progress,
    ) -> Option<Result<(), PrintError>> {
        let mut printout = match Printout::new(order, self.document.title(), out, overwrites) {
            Ok(printout) => printout,
            Err(error) => return Some(Err(error)),
        };
        progress.pass(0, order.faces.len()).await?;
        for (index, picture) in self.pictures(&order.faces, order.sheet.card.pixels()).enumerate() {
            if let Err(error) = picture.and_then(|picture| printout.add(picture.as_raw())) {
                return Some(Err(error));
            }
            progress.pass(index + 1, order.faces.len()).await?;
        }
        Some(printout.write().map_err(Into::into))
    }
}
