//! The commands that make or rewrite a game's file: `new`, `new-id`, `import` and `tidy`.

use std::path::Path;

use anyhow::{Context, Result};
use roguewright_engine::internal::analysis::{Site, formula};
use roguewright_engine::internal::declare::humanize;
use roguewright_engine::{Packages, internal};
use roguewright_files::{self as files, Encoding, TEMPLATES};

use crate::terminal::print;

pub fn new(path: &Path, template: &str, packages: &Packages) -> Result<()> {
    let template = TEMPLATES.iter().find(|each| each.id == template).context("There is no such template.")?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let title = humanize(&name.trim_end_matches(".json").trim_end_matches(".rogue").replace('-', " "));
    let (document, art) = (template.start(&title)?, template.art());
    art.check_room_beside(&document, packages, path)?;
    files::create(path, &document)?;
    art.copy(&document, packages, path)?;
    eprintln!("Made {}. Open it in the studio with: roguewright-studio {0:?}", path.display());
    Ok(())
}

pub fn give_new_id(path: &Path, packages: &Packages) -> Result<()> {
    let files::Opened { mut document, text, .. } = files::open(path)?;
    let field = internal::document::Path::default().join("id");
    let id = files::new_game_id();
    document.apply(Site::root(&document, packages).assign(&field, Some(id.as_str().into())));
    files::save_over(path, &document, &text)?;
    print(&format!("{id}\n"))
}

pub fn import(path: &Path, source: &Path, encoding: Encoding, is_dry: bool, packages: &Packages) -> Result<()> {
    let files::Opened { mut document, text, .. } = files::open(path)?;
    let mut art = files::Art::beside(path);
    let import = match files::Import::is_level(source) {
        true => files::Import::rooms(source, &document, &art)?,
        false => files::Import::read(source, &document, encoding)?,
    };
    for note in &import.notes {
        eprintln!("note: {note}");
    }
    for (place, value) in import.entries.iter().flat_map(|entry| &entry.values) {
        let patches = Site::root(&document, packages).assign(place, Some(value.clone()));
        document
            .apply(patches)
            .with_context(|| format!("The game has something else at {place}. Nothing has been imported."))?;
    }
    if !is_dry {
        import.art.iter().for_each(|picture| drop(art.add(picture)));
        art.copy(&document, packages, path)?;
        files::save_over(path, &document, &text)?;
    }
    print(&import.entries.iter().map(|entry| format!("{entry}\n")).collect::<String>())
}

pub fn tidy(path: &Path, encoding: Encoding, packages: &Packages) -> Result<()> {
    let files::Opened { mut document, text, .. } = files::open_as(path, encoding)?;
    document.apply(formula::read_all(&Site::root(&document, packages)));
    Ok(files::save_over(path, &document, &text)?)
}
