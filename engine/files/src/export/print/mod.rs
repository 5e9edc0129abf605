//! Cards on paper: one PDF of sheets with cut marks, or a PNG file for each card.
//!
//! A [`Printout`] is told all of its cards first, so that it can refuse at once what passes a limit or would replace
//! someone's file. It is then given their pixels one by one, and holds only the compressed result. Nothing is written
//! before the last has come, so a printout that is given up leaves no trace. This module draws no card.

mod pdf;
mod pixels;
mod sheet;

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use pdf::Booklet;
use roguewright_engine::internal::limits::DOCUMENT_BYTES;
pub use sheet::{CardSize, Paper, Sheet};

use crate::error::FileError;
use crate::names::file_stem;
use crate::output::{Output, OutputKind};
use crate::write::save_bytes;
use crate::{archive, disk};

/// The most different cards in a printout. An upgrade counts as one more.
pub const MOST_FACES: usize = 500;
/// The most cards in a PDF, with all their copies.
pub const MOST_CARDS: usize = 5000;
const MOST_PDF_BYTES: usize = DOCUMENT_BYTES;
/// That of all the PNG files together.
const MOST_PNG_BYTES: usize = 512 << 20;

/// A PDF is never taken for an earlier output, since notes may have been added to it.
const PDF: OutputKind<'static> = OutputKind::Other(&|_| false);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Pdf,
    /// A folder with one file for each different card. In a browser, a zip takes the place of the folder.
    Png,
}

/// One of the different cards of a printout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Face {
    /// The id of the card's entry.
    pub id: String,
    pub is_upgrade: bool,
    /// How often it is in a PDF.
    pub copies: usize,
}

/// What is to be printed, and how.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Order {
    pub faces: Vec<Face>,
    pub sheet: Sheet,
    pub form: Form,
}

/// Why an order cannot be printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("There are no cards to print.")]
    Empty,
    #[error("These are {0} different cards, and the limit is {MOST_FACES}. Print them in parts.")]
    Faces(usize),
    #[error("These are {0} cards with their copies, and the limit is {MOST_CARDS}.")]
    Cards(usize),
    #[error("The cards take more than the limit of {} MiB. Print them in parts, or at a smaller size.", .0 >> 20)]
    Bytes(usize),
}

#[derive(Debug, thiserror::Error)]
pub enum PrintError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("The game no longer has the card “{0}”.")]
    Missing(String),
    #[error(transparent)]
    File(#[from] FileError),
}

impl Order {
    /// How many cards a PDF has, with all their copies.
    pub fn cards(&self) -> usize {
        self.faces.iter().fold(0, |sum, face| sum.saturating_add(face.copies))
    }

    pub fn sheets(&self) -> usize {
        self.cards().div_ceil(self.sheet.capacity())
    }

    pub fn check(&self) -> Result<(), Refusal> {
        match (self.faces.len(), self.cards()) {
            (_, 0) => Err(Refusal::Empty),
            (faces, _) if faces > MOST_FACES => Err(Refusal::Faces(faces)),
            (_, cards) if cards > MOST_CARDS && self.form == Form::Pdf => Err(Refusal::Cards(cards)),
            _ => Ok(()),
        }
    }

    /// The name of each face's PNG file. It comes from the id, so that printing a card again replaces its own file.
    fn file_names(&self) -> Vec<String> {
        let mut taken = HashSet::new();
        let name_of = |face: &Face| {
            // No stem has a hyphen, so no card is named like another's upgrade.
            let name = |stem: &str| format!("{stem}{}.png", if face.is_upgrade { "-upgraded" } else { "" });
            let free = name(&file_stem(&face.id, |stem| taken.contains(&name(stem))));
            taken.insert(free.clone());
            free
        };
        self.faces.iter().map(name_of).collect()
    }
}

/// An order that is being carried out.
pub struct Printout<'a> {
    order: &'a Order,
    out: PathBuf,
    overwrites: bool,
    made: Made,
}

enum Made {
    Pdf(Box<Booklet>),
    Png(Vec<Vec<u8>>),
}

impl<'a> Printout<'a> {
    /// `out` is the PDF, or the folder of the PNG files. With `overwrites`, others' files there are replaced.
    pub fn new(order: &'a Order, title: &str, out: &Path, overwrites: bool) -> Result<Self, PrintError> {
        order.check()?;
        let made = match order.form {
            Form::Pdf => Output::new(out, PDF, overwrites).map(|_| Made::Pdf(Booklet::new(order.sheet, title).into())),
            Form::Png => png_outputs(order, out, overwrites).map(|_| Made::Png(Vec::new())),
        };
        Ok(Self { order, out: out.into(), overwrites, made: made? })
    }

    /// Takes the next face of the order: [`CardSize::pixels`] of red, green, blue and alpha, row by row, with the
    /// colours multiplied by the alpha.
    pub fn add(&mut self, rgba: &[u8]) -> Result<(), PrintError> {
        let size = self.order.sheet.card.pixels();
        let failed = |cause| FileError::Write { path: self.out.clone(), cause };
        if rgba.len() != size[0] * size[1] * 4 {
            return Err(failed(io::Error::other("a card has been drawn at the wrong size")).into());
        }
        let (bytes, most) = match &mut self.made {
            Made::Pdf(booklet) => {
                booklet.add(rgba).map_err(failed)?;
                (booklet.bytes(), MOST_PDF_BYTES)
            }
            Made::Png(files) => {
                files.push(pixels::png(rgba, size).map_err(failed)?);
                (files.iter().map(Vec::len).sum(), MOST_PNG_BYTES)
            }
        };
        if bytes > most { Err(Refusal::Bytes(most).into()) } else { Ok(()) }
    }

    pub fn write(self) -> Result<(), FileError> {
        let Self { order, out, overwrites, made } = self;
        let failed = |cause| FileError::Write { path: out.clone(), cause };
        match made {
            Made::Pdf(booklet) => {
                let bytes = booklet.finish(order.faces.iter().map(|face| face.copies));
                Output::new(&out, PDF, overwrites)?.write(bytes)
            }
            Made::Png(files) if disk::LASTS => {
                let outputs = png_outputs(order, &out, overwrites)?;
                disk::make_folder(&out).map_err(failed)?;
                outputs.iter().zip(files).try_for_each(|(output, bytes)| output.write(bytes))
            }
            Made::Png(files) => {
                let zip = zipped(order, &files).map_err(failed)?;
                // A download takes the place of nothing.
                save_bytes(&out.with_added_extension("zip"), zip)
            }
        }
    }
}

fn zipped(order: &Order, files: &[Vec<u8>]) -> io::Result<Vec<u8>> {
    archive::zip(order.file_names().iter().zip(files).map(|(name, bytes)| (name.as_str(), bytes.as_slice())))
}

/// Fails with the names of all the files that are in the way, so that one question covers them.
fn png_outputs(order: &Order, folder: &Path, overwrites: bool) -> Result<Vec<Output<'static>>, FileError> {
    if disk::is_taken(folder) && disk::is_ordinary(folder) {
        return Err(FileError::Write { path: folder.into(), cause: io::Error::other("it is a file, not a folder") });
    }
    let (mut outputs, mut foreign) = (Vec::new(), Vec::new());
    for name in order.file_names() {
        match Output::new(&folder.join(&name), OutputKind::Picture, overwrites) {
            Err(FileError::NotOurs { .. }) => foreign.push(name),
            other => outputs.push(other?),
        }
    }
    if foreign.is_empty() { Ok(outputs) } else { Err(FileError::Foreign { folder: folder.into(), files: foreign }) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(faces: &[(&str, bool, usize)]) -> Order {
        let faces = faces.iter().map(|&(id, is_upgrade, copies)| Face { id: id.into(), is_upgrade, copies });
        Order { faces: faces.collect(), ..Order::default() }
    }

    #[test]
    fn files_have_distinct_names_that_every_platform_can_store_in_a_zip_too() {
        let ids =
            [("cut", false), ("cut", true), ("cut_upgraded", false), ("Cut", false), ("aux", false), ("../x", true)];
        let order = order(&ids.map(|(id, is_upgrade)| (id, is_upgrade, 1)));
        let names = ["cut.png", "cut-upgraded.png", "cut_upgraded.png", "cut_2.png", "aux_2.png", "x-upgraded.png"];
        let files: Vec<_> = (0..6).map(|byte| vec![byte]).collect();
        let expected: Vec<_> = names.map(PathBuf::from).into_iter().zip(files.clone()).collect();
        assert_eq!(archive::unzip(&zipped(&order, &files).unwrap(), 100).unwrap(), expected);
    }

    #[test]
    fn an_order_past_a_limit_is_refused() {
        assert_eq!(order(&[]).check(), Err(Refusal::Empty));
        assert_eq!(order(&[("cut", false, 10); MOST_FACES]).check(), Ok(()));
        assert_eq!(order(&[("cut", false, 1); MOST_FACES + 1]).check(), Err(Refusal::Faces(501)));
        let many = order(&[("cut", false, MOST_CARDS + 1)]);
        assert_eq!(many.check(), Err(Refusal::Cards(5001)));
        assert_eq!(Order { form: Form::Png, ..many }.check(), Ok(()));
    }
}
