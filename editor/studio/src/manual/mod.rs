//! The manual, in a window of its own that stays open while the designer works.
//!
//! It shows the pages of the folder `docs` as they are. It knows nothing of the open game.

mod blocks;
mod pages;

use std::collections::HashMap;

use blocks::{Block, Run, anchor};
use egui::{Align, ColorImage, Context, Frame, Layout, Rect, RichText, ScrollArea, TextEdit, TextureHandle, Ui, vec2};
pub use pages::about;
use pages::{PARTS, Page};
use roguewright_files::picture;
use roguewright_ui::controls::{Button, ListItem, caption, muted};
use roguewright_ui::theme::{self, palette};

const CONTENTS_WIDTH: f32 = 210.0;
const TEXT_SIZE: f32 = 14.5;
const INDENT: f32 = 22.0;
const PICTURE_SIDE: u32 = 1600;
const MOST_FINDS: usize = 40;

pub struct Manual {
    page: &'static Page,
    /// Each with its height when it was last drawn, so that those out of sight need not be laid out.
    blocks: Vec<(Block, Option<f32>)>,
    /// The width that those heights are for.
    width: f32,
    /// The heading to scroll to. An empty one is the top.
    goal: Option<String>,
    search: String,
    /// The links to the headings under which the search's words stand, each with its title.
    finds: Vec<(String, String)>,
    textures: HashMap<String, Option<TextureHandle>>,
}

/// The title of the page that a link such as `rules.md#formulas` leads to.
pub fn title_of(link: &str) -> &'static str {
    pages::follow("", link).map_or("", |(page, _)| page.title())
}

fn find(search: &str) -> Vec<(String, String)> {
    let wanted: Vec<_> = search.split_whitespace().map(str::to_lowercase).collect();
    let has_all = |text: &str| wanted.iter().all(|word| text.to_lowercase().contains(word));
    let parts = pages::all().flat_map(|page| page.text.split("\n#").map(move |part| (page, part)));
    let mut finds: Vec<_> = (parts.filter(|(_, part)| has_all(part)))
        .map(|(page, part)| {
            let heading = part.lines().next().unwrap_or_default().trim_start_matches(['#', ' ']);
            (format!("{}#{}", page.file, anchor(heading)), heading.replace('`', ""))
        })
        .collect();
    finds.sort_by_key(|(_, heading)| !has_all(heading));
    finds.truncate(MOST_FINDS);
    finds
}

impl Manual {
    /// Opens the page that a link such as `rules.md#formulas` leads to.
    pub fn at(link: &str) -> Option<Self> {
        let (page, heading) = pages::follow("", link)?;
        let blocks = blocks::parse(page.text).into_iter().map(|block| (block, None)).collect();
        Some(Self {
            page,
            blocks,
            width: 0.0,
            goal: Some(heading),
            search: String::new(),
            finds: Vec::new(),
            textures: HashMap::new(),
        })
    }

    /// Returns whether it is still open.
    pub fn show(&mut self, ctx: &Context) -> bool {
        let (screen, mut is_open, mut link) = (ctx.content_rect(), true, None);
        let size = vec2(860.0, 760.0).min(screen.size() - vec2(40.0, 130.0));
        let window = egui::Window::new("Manual").open(&mut is_open).default_size(size).min_size([420.0, 240.0]);
        window.default_pos(screen.right_top() + vec2(-size.x - 30.0, 54.0)).show(ctx, |ui| {
            ui.horizontal_top(|ui| {
                let down = Layout::top_down(Align::Min);
                ui.allocate_ui_with_layout(vec2(CONTENTS_WIDTH, ui.available_height()), down, |ui| {
                    link = self.contents(ui)
                });
                ui.separator();
                ui.vertical(|ui| {
                    ScrollArea::vertical()
                        .id_salt(self.page.file)
                        .auto_shrink(false)
                        .show(ui, |ui| self.text(ui, &mut link))
                });
            });
        });
        if let Some(next) = link.and_then(|link| Self::at(&link)) {
            *self = Self { search: std::mem::take(&mut self.search), finds: std::mem::take(&mut self.finds), ..next };
            ctx.request_repaint();
        }
        is_open
    }

    /// The list of pages, or of what the search has found. Returns the link that has been clicked.
    fn contents(&mut self, ui: &mut Ui) -> Option<String> {
        let search =
            ui.add(TextEdit::singleline(&mut self.search).hint_text("Search the manual").desired_width(f32::INFINITY));
        search.widget_info(|| egui::WidgetInfo::labeled(egui::Role::TextInput, true, "Search the manual"));
        if search.changed() {
            self.finds = find(&self.search);
        }
        let mut clicked = None;
        let mut item = |ui: &mut Ui, link: &str, title: &str, selected| {
            if ui.add(ListItem { selected, ..ListItem::new("", title) }).clicked() {
                clicked = Some(link.to_owned());
            }
        };
        ScrollArea::vertical().id_salt("contents").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            if self.search.trim().is_empty() {
                for (part, pages) in PARTS {
                    caption(ui, part);
                    pages.iter().for_each(|page| item(ui, page.file, page.title(), page.file == self.page.file));
                }
            } else if self.finds.is_empty() {
                caption(ui, "Nothing matches");
            } else {
                for of_page in self.finds.chunk_by(|(a, _), (b, _)| title_of(a) == title_of(b)) {
                    caption(ui, title_of(&of_page[0].0));
                    of_page.iter().for_each(|(link, heading)| item(ui, link, heading, false));
                }
            }
        });
        clicked
    }

    fn text(&mut self, ui: &mut Ui, link: &mut Option<String>) {
        ui.set_max_width(ui.available_width() - 14.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        let is_resized = std::mem::replace(&mut self.width, ui.available_width()) != self.width;
        // The window takes its size in its first frame, and a heading has no place before that.
        let goal = self.goal.take_if(|_| !is_resized && !ui.is_sizing_pass());
        let mut reader = Reader { page: self.page.file, link, textures: &mut self.textures };
        for (place, (block, height)) in self.blocks.iter_mut().enumerate() {
            let top = ui.cursor().min;
            match height
                .filter(|height| !is_resized && !ui.is_rect_visible(Rect::from_min_size(top, vec2(1.0, *height))))
            {
                Some(height) => ui.add_space(height),
                None => {
                    ui.push_id(place, |ui| reader.block(ui, block));
                    *height = Some(ui.cursor().top() - top.y);
                }
            }
            if goal.as_ref().is_some_and(|goal| matches!(block, Block::Heading(level, words) if anchor(words) == *goal || *level == 1 && goal.is_empty())) {
                ui.scroll_to_rect_animation(Rect::from_min_size(top, vec2(1.0, 1.0)), Some(Align::Min), egui::style::ScrollAnimation::none());
            }
        }
        if self.goal.is_some() {
            ui.ctx().request_repaint();
        }
    }
}

/// Draws the blocks of one page.
struct Reader<'a> {
    page: &'static str,
    /// The link that has been clicked, from the folder `docs`.
    link: &'a mut Option<String>,
    textures: &'a mut HashMap<String, Option<TextureHandle>>,
}

impl Reader<'_> {
    fn block(&mut self, ui: &mut Ui, block: &Block) {
        ui.add_space(match block {
            Block::Heading(..) => 16.0,
            Block::Row { is_head: false, .. } => 0.0,
            _ => 8.0,
        });
        match block {
            Block::Heading(level, words) => {
                drop(ui.label(RichText::new(words).font(theme::bold([24.0, 19.0, 16.0][(level - 1).min(2)]))))
            }
            Block::Paragraph { runs, depth, marker } => {
                ui.horizontal_top(|ui| {
                    let left = ui.cursor().left();
                    ui.add_space(INDENT * depth.saturating_sub(1) as f32);
                    ui.label(muted(marker).size(TEXT_SIZE));
                    ui.add_space(left + INDENT * *depth as f32 - ui.cursor().left());
                    ui.vertical(|ui| self.runs(ui, runs, false));
                });
            }
            Block::Code(code) => {
                Frame::new().fill(palette().plain.fill).corner_radius(6).inner_margin(8).show(ui, |ui| {
                    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                        if ui.add(Button::icon("copy", "Copy").quiet().small()).clicked() {
                            ui.ctx().copy_text(code.clone());
                        }
                        ui.with_layout(Layout::top_down(Align::Min), |ui| {
                            ui.add(egui::Label::new(RichText::new(code).color(palette().value.ink)).wrap())
                        });
                    });
                });
            }
            Block::Row { cells, shares, is_head } => {
                const GAP: f32 = 10.0;
                let room = ui.available_width() - GAP * cells.len() as f32;
                ui.horizontal_top(|ui| {
                    ui.spacing_mut().item_spacing.x = GAP;
                    for (cell, share) in cells.iter().zip(shares) {
                        ui.allocate_ui_with_layout(vec2(room * share, 0.0), Layout::top_down(Align::Min), |ui| {
                            ui.set_width(room * share);
                            self.runs(ui, cell, *is_head);
                        });
                    }
                });
                ui.add(egui::Separator::default().spacing(8.0));
            }
            Block::Picture(path, caption) => {
                if let Some(texture) = self.textures.entry(path.clone()).or_insert_with(|| texture(ui.ctx(), path)) {
                    let size = texture.resolution_vec2() * ui.available_width() / texture.resolution_vec2().x;
                    ui.add(egui::Image::new((texture.id(), size)).corner_radius(6).alt_text(caption));
                    ui.add_space(4.0);
                    ui.label(muted(caption).small());
                }
            }
        }
    }

    fn runs(&mut self, ui: &mut Ui, runs: &[Run], is_bold: bool) {
        ui.spacing_mut().interact_size.y = TEXT_SIZE * 1.4;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
            for run in runs {
                let font = if is_bold || run.is_bold { theme::bold(TEXT_SIZE) } else { theme::regular(TEXT_SIZE) };
                let text = RichText::new(&run.text).font(font);
                let text = if run.is_italic { text.italics() } else { text };
                // A link to anything but a page, such as a file of the source, stays plain words.
                match run.link.as_ref().and_then(|link| pages::follow(self.page, link)) {
                    Some((page, heading)) if ui.link(text.clone().color(palette().accent)).clicked() => {
                        *self.link = Some(format!("{}#{heading}", page.file))
                    }
                    Some(_) => {}
                    None => drop(ui.label(if run.is_code { text.color(palette().value.ink) } else { text })),
                }
            }
        });
    }
}

fn texture(ctx: &Context, path: &str) -> Option<TextureHandle> {
    let decoded = picture::decode(pages::picture(path)?, [1, 1], PICTURE_SIDE, |_| 1.0).ok()?;
    let image = ColorImage::from_rgba_premultiplied(decoded.size.map(|side| side as usize), &decoded.pixels);
    Some(ctx.load_texture(
        path,
        image,
        egui::TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear)),
    ))
}

#[cfg(test)]
mod tests {
    use roguewright_engine::internal::document::Section;

    use super::*;

    fn leads_somewhere(from: &str, link: &str) -> bool {
        pages::follow(from, link).is_some_and(|(page, heading)| {
            let is_it = |block: &Block| matches!(block, Block::Heading(_, words) if anchor(words) == heading);
            heading.is_empty() || blocks::parse(page.text).iter().any(is_it)
        })
    }

    #[test]
    fn every_page_and_picture_is_built_in_and_every_link_leads_somewhere() {
        let docs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
        let files = roguewright_files::disk::files_under(&docs).unwrap();
        assert_eq!(
            files.iter().filter(|file| file.extension().is_some_and(|it| it == "md")).count(),
            pages::all().count()
        );
        let mut broken = Vec::new();
        for page in pages::all() {
            for block in blocks::parse(page.text) {
                let runs = match block {
                    Block::Paragraph { runs, .. } => runs,
                    Block::Row { cells, .. } => cells.concat(),
                    Block::Picture(path, _) if pages::picture(&path).is_none() => {
                        vec![Run { link: Some(path + "?"), ..Run::default() }]
                    }
                    _ => continue,
                };
                let is_file = |link: &str| !link.contains('#') && docs.join(page.file).with_file_name(link).exists();
                let links = runs.into_iter().filter_map(|run| run.link).filter(|link| !link.starts_with("https:"));
                broken.extend(
                    links.filter(|link| !leads_somewhere(page.file, link) && !is_file(link)).map(|it| (page.file, it)),
                );
            }
        }
        assert_eq!(broken, []);
        assert!(Section::ALL.into_iter().all(|section| leads_somewhere("", about(section))));
    }
}
