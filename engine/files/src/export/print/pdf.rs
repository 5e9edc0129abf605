//! A PDF of sheets of cards. Each different picture is stored once, however often it is placed.

use std::collections::{BTreeSet, HashMap};
use std::io;

use pdf_writer::types::Predictor;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, TextStr};
use xxhash_rust::xxh3::xxh3_128;

use super::pixels;
use super::sheet::{MILLIMETRES_PER_INCH, Sheet};

const POINTS_PER_MILLIMETRE: f32 = 72.0 / MILLIMETRES_PER_INCH;
/// In millimetres.
const MARK_WIDTH: f32 = 0.15;
/// A card that takes more bytes than this for each pixel without loss has a painting or a photo on it, and is a JPEG.
const MOST_LOSSLESS_BYTES: f32 = 0.35;

pub struct Booklet {
    pdf: Pdf,
    sheet: Sheet,
    next_object: Ref,
    /// The picture of each face so far.
    faces: Vec<Ref>,
    /// By the hash of their pixels.
    pictures: HashMap<u128, Ref>,
}

fn name_of(picture: Ref) -> String {
    format!("Card{}", picture.get())
}

impl Booklet {
    pub fn new(sheet: Sheet, title: &str) -> Self {
        let (mut pdf, mut next_object) = (Pdf::new(), Ref::new(1));
        pdf.document_info(next_object.bump()).title(TextStr(title)).producer(TextStr("Roguewright"));
        Self { pdf, sheet, next_object, faces: Vec::new(), pictures: HashMap::new() }
    }

    /// How large the file is so far.
    pub fn bytes(&self) -> usize {
        self.pdf.len()
    }

    pub fn add(&mut self, rgba: &[u8]) -> io::Result<()> {
        let hash = xxh3_128(rgba);
        let picture = match self.pictures.get(&hash) {
            Some(known) => *known,
            None => self.store(&pixels::on_white(rgba))?,
        };
        self.pictures.insert(hash, picture);
        self.faces.push(picture);
        Ok(())
    }

    fn store(&mut self, rgb: &[u8]) -> io::Result<Ref> {
        let [width, height] = self.sheet.card.pixels();
        let lossless = pixels::deflated(rgb, width)?;
        let is_heavy = lossless.len() as f32 > (width * height) as f32 * MOST_LOSSLESS_BYTES;
        let jpeg = is_heavy.then(|| pixels::jpeg(rgb, [width, height])).transpose()?;
        let jpeg = jpeg.filter(|jpeg| jpeg.len() < lossless.len());

        let id = self.next_object.bump();
        let mut picture = self.pdf.image_xobject(id, jpeg.as_ref().unwrap_or(&lossless));
        picture.width(width as i32).height(height as i32).bits_per_component(8).color_space().device_rgb();
        if jpeg.is_some() {
            picture.filter(Filter::DctDecode);
        } else {
            picture.filter(Filter::FlateDecode);
            picture.decode_parms().predictor(Predictor::PngUp).colors(3).columns(width as i32);
        }
        Ok(id)
    }

    /// Lays out so many copies of each face, and returns the file.
    pub fn finish(mut self, copies: impl Iterator<Item = usize>) -> Vec<u8> {
        let cards = self.faces.iter().zip(copies).flat_map(|(face, copies)| std::iter::repeat_n(*face, copies));
        let cards: Vec<_> = cards.collect();
        let tree = self.next_object.bump();
        let pages: Vec<_> = cards.chunks(self.sheet.capacity()).map(|cards| self.page(tree, cards)).collect();
        self.pdf.pages(tree).count(pages.len() as i32).kids(pages);
        // A reader would otherwise shrink the sheets to fit the printer, and the cards with them.
        let mut catalog = self.pdf.catalog(self.next_object.bump());
        catalog.pages(tree).viewer_preferences().pair(Name(b"PrintScaling"), Name(b"None"));
        catalog.finish();
        self.pdf.finish()
    }

    fn page(&mut self, tree: Ref, cards: &[Ref]) -> Ref {
        let [paper_width, paper_height] = self.sheet.paper.millimetres().map(|length| length * POINTS_PER_MILLIMETRE);
        let [width, height] = self.sheet.card.millimetres();
        let mut content = Content::new();
        // From here on, lengths are those of a `Sheet`. A PDF's own are points from the bottom left corner.
        content.transform([POINTS_PER_MILLIMETRE, 0.0, 0.0, -POINTS_PER_MILLIMETRE, 0.0, paper_height]);
        for (card, [left, top]) in cards.iter().zip(self.sheet.places()) {
            content.save_state().transform([width, 0.0, 0.0, -height, left, top + height]);
            content.x_object(Name(name_of(*card).as_bytes())).restore_state();
        }
        content.set_line_width(MARK_WIDTH);
        for [from, to] in self.sheet.marks() {
            content.move_to(from[0], from[1]).line_to(to[0], to[1]);
        }
        content.stroke();

        let (id, contents) = (self.next_object.bump(), self.next_object.bump());
        self.pdf.stream(contents, &content.finish());
        let mut page = self.pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, paper_width, paper_height)).contents(contents);
        let mut resources = page.resources();
        let mut pictures = resources.x_objects();
        for card in BTreeSet::from_iter(cards) {
            pictures.pair(Name(name_of(*card).as_bytes()), *card);
        }
        id
    }
}
