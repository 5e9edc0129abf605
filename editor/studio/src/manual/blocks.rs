//! A page of Markdown as a flat list of blocks.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// A run of words in one style.
#[derive(Clone, Debug, Default)]
pub struct Run {
    pub text: String,
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_code: bool,
    pub link: Option<String>,
}

#[derive(Debug)]
pub enum Block {
    /// Its level from 1, and its words.
    Heading(usize, String),
    /// In a list it has a depth, and the first paragraph of an item has a bullet or a number.
    Paragraph {
        runs: Vec<Run>,
        depth: usize,
        marker: String,
    },
    Code(String),
    /// One row of a table, with the share of the width that each column gets.
    Row {
        cells: Vec<Vec<Run>>,
        shares: Vec<f32>,
        is_head: bool,
    },
    /// Its path, and what it shows.
    Picture(String, String),
}

/// The name by which a link leads to a heading, as on GitHub.
pub fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|letter| letter.is_alphanumeric() || " -_".contains(*letter));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

fn words(runs: &[Run]) -> String {
    runs.iter().map(|run| &*run.text).collect()
}

/// Long cells get more room, but not so much that the short ones break at each word.
fn rows(table: Vec<Vec<Vec<Run>>>) -> impl Iterator<Item = Block> {
    let longest =
        |column| table.iter().filter_map(|row| row.get(column)).map(|cell: &Vec<Run>| words(cell).len()).max();
    let widths: Vec<_> = (0..table.first().map_or(0, Vec::len))
        .map(|it| (longest(it).unwrap_or(0).clamp(8, 160) as f32).powf(0.6))
        .collect();
    let shares: Vec<_> = widths.iter().map(|width| width / widths.iter().sum::<f32>()).collect();
    table.into_iter().enumerate().map(move |(place, cells)| Block::Row {
        cells,
        shares: shares.clone(),
        is_head: place == 0,
    })
}

pub fn parse(markdown: &str) -> Vec<Block> {
    let (mut blocks, mut runs, mut style) = (Vec::new(), Vec::<Run>::new(), Run::default());
    // The next number of each list that is open, or `None` for one with bullets.
    let (mut lists, mut marker) = (Vec::<Option<u64>>::new(), String::new());
    let mut table: Vec<Vec<Vec<Run>>> = Vec::new();
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        let ends_paragraph = matches!(
            event,
            Event::Start(Tag::List(_) | Tag::CodeBlock(_) | Tag::Image { .. })
                | Event::End(TagEnd::Paragraph | TagEnd::Item)
        );
        if ends_paragraph && !words(&runs).trim().is_empty() {
            let (runs, marker) = (std::mem::take(&mut runs), std::mem::take(&mut marker));
            blocks.push(Block::Paragraph { runs, depth: lists.len(), marker });
        } else if ends_paragraph {
            runs.clear();
        }
        match event {
            Event::Text(text) | Event::InlineHtml(text) => runs.push(Run { text: text.into_string(), ..style.clone() }),
            Event::Code(text) => runs.push(Run { text: text.into_string(), is_code: true, ..style.clone() }),
            Event::SoftBreak | Event::HardBreak => runs.push(Run { text: " ".into(), ..style.clone() }),
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => style.is_bold ^= true,
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => style.is_italic ^= true,
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                style.link = Some(dest_url.into_string())
            }
            Event::End(TagEnd::Link) => style.link = None,
            Event::End(TagEnd::Image) => {
                blocks.push(Block::Picture(style.link.take().unwrap_or_default(), words(&std::mem::take(&mut runs))))
            }
            Event::Start(Tag::List(first)) => lists.push(first),
            Event::End(TagEnd::List(_)) => drop(lists.pop()),
            Event::Start(Tag::Item) => {
                let number = lists.last_mut().and_then(Option::as_mut).map(|next| std::mem::replace(next, *next + 1));
                marker = number.map_or("•".into(), |number| format!("{number}."));
            }
            Event::End(TagEnd::Heading(level)) => {
                blocks.push(Block::Heading(level as usize, words(&std::mem::take(&mut runs))))
            }
            Event::End(TagEnd::CodeBlock) => {
                blocks.push(Block::Code(words(&std::mem::take(&mut runs)).trim_end().into()))
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => table.push(Vec::new()),
            Event::End(TagEnd::TableCell) => {
                table.last_mut().into_iter().for_each(|row| row.push(std::mem::take(&mut runs)))
            }
            Event::End(TagEnd::Table) => blocks.extend(rows(std::mem::take(&mut table))),
            _ => {}
        }
    }
    blocks
}
