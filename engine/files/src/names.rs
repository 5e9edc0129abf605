//! The names of files: those that Roguewright gives, and which ones every platform can store. Windows is the strictest,
//! and a game made elsewhere is played there.

use std::collections::HashMap;

use roguewright_engine::internal::analysis::id_from_name;

/// The ending of a game's file name.
pub const EXTENSION: &str = ".rogue.json";
/// The exported game that a player looks for beside itself.
pub const GAME_FILE: &str = "game.json";

/// Windows takes these for devices, in any case and with any ending.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];
/// Windows takes these for devices too, if one digit follows them.
const PORTS: [&str; 2] = ["com", "lpt"];
const FORBIDDEN_LETTERS: &str = "<>:\"\\|?*";
/// The most UTF-16 code units in a name on Windows. Other systems allow as many bytes.
const LONGEST_NAME: usize = 255;
/// At up to four bytes for a letter, this leaves room for an ending.
const LONGEST_STEM_LETTERS: usize = 50;

fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(' ').to_lowercase();
    let port = stem.strip_suffix(|last: char| last.is_ascii_digit() || "¹²³".contains(last));
    DEVICES.contains(&stem.as_str()) || port.is_some_and(|port| PORTS.contains(&port))
}

/// Why Windows cannot store a path, whose parts are separated by `/`.
pub(crate) fn why_unfit_for_windows(path: &str) -> Option<String> {
    path.split('/').find_map(|name| {
        if let Some(letter) = name.chars().find(|letter| FORBIDDEN_LETTERS.contains(*letter)) {
            Some(format!("it allows no “{letter}” in a name"))
        } else if name.ends_with(['.', ' ']) {
            Some("it allows no name to end in a dot or a space".into())
        } else if is_device(name) {
            Some(format!("it keeps the name “{name}” for a device"))
        } else {
            (name.encode_utf16().count() > LONGEST_NAME).then(|| format!("it allows {LONGEST_NAME} letters in a name"))
        }
    })
}

/// A key that is equal for all paths that Windows and macOS take for one.
pub(crate) fn without_case(path: &str) -> String {
    path.to_lowercase()
}

/// Finds files and folders whose paths differ only by case.
#[derive(Default)]
pub(crate) struct Spellings<'a> {
    /// The first spelling of each path, by that path [`without_case`].
    first: HashMap<String, &'a str>,
}

impl<'a> Spellings<'a> {
    /// Notes a path. If it, or a folder on its way, has been spelled otherwise before, returns that and this spelling.
    pub fn clash(&mut self, path: &'a str) -> Option<[&'a str; 2]> {
        let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        folders.chain([path]).find_map(|own| {
            let first = *self.first.entry(without_case(own)).or_insert(own);
            (first != own).then_some([first, own])
        })
    }
}

/// A title as it is, if every platform can store a file of that name.
pub(crate) fn title_as_name(title: &str) -> Option<&str> {
    let is_plain =
        !title.starts_with(['.', ' ']) && !title.contains(|letter: char| letter == '/' || letter.is_control());
    let fits = (1..=LONGEST_STEM_LETTERS).contains(&title.chars().count());
    (is_plain && fits && why_unfit_for_windows(title).is_none()).then_some(title)
}

/// A name for a file, without its ending, made from a title. A number is added if it is `taken` or is that of a device.
pub fn file_stem(title: &str, taken: impl Fn(&str) -> bool) -> String {
    let start: String = title.chars().take(LONGEST_STEM_LETTERS).collect();
    id_from_name(&start, |stem| is_device(stem) || taken(stem))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_windows_cannot_store_is_told_from_what_only_looks_like_it() {
        let long = format!("{}.png", "a".repeat(252));
        for path in
            ["aux.png", "art/CON/a.png", "Nul.tar.png", "com1.wav", "lpt².png", "prn .png", "a?.png", "a./b.png"]
        {
            assert!(why_unfit_for_windows(path).is_some(), "{path}");
        }
        assert!(why_unfit_for_windows(&long).is_some());
        for path in ["art/auxiliary.png", "com10.png", "com.png", "my.con.png", "é (1)/#2.png", &long[1..]] {
            assert_eq!(why_unfit_for_windows(path), None, "{path}");
        }
    }

    #[test]
    fn every_title_gives_a_name_that_can_be_stored() {
        let stems =
            ["Con", "AUX!", "com1", "What? Why: \"now\"...", "Control"].map(|title| file_stem(title, |_| false));
        assert_eq!(stems, ["con_2", "aux_2", "com1_2", "what_why_now", "control"]);
        assert!(file_stem(&"𐐀".repeat(300), |_| false).len() + "-run-1000.recording.json".len() <= LONGEST_NAME);
    }
}
