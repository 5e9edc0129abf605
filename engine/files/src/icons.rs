//! The icons of game-icons.net, which a look names as `game:NAME`.
//!
//! The whole set is one zip of SVG files, each a white shape in a square of 512. Most programs have it
//! [built in](IconSet::built_in). The web player does not: an export holds the icons that its game uses, each at
//! its [path](path_of), and the credits that their licence asks for.

use std::io::{Cursor, Read};
use std::sync::{Arc, LazyLock};

use roguewright_engine::internal::analysis::closest;
use roguewright_engine::internal::declare::GAME_ICON_PREFIX;
use zip::ZipArchive;

/// Who has made the icons, and their licence. It has to go wherever any of them goes.
pub const CREDITS: &str = include_str!("../icons/CREDITS.txt");
/// What the credits say, for a screen that words them in a game's language.
pub const SOURCE: &str = "https://game-icons.net";
pub const LICENCE: &str = "CC BY 3.0 (https://creativecommons.org/licenses/by/3.0/)";
pub const ARTISTS: &str = "Lorc, Delapouite, John Colburn, Felbrigg, John Redman, Carl Olsen, Sbed, PriorBlue, \
    Willdabeast, Viscious Speed, Lord Berandas, Irongamer, HeavenlyDog, Lucas, Faithtoken, Skoll, Andy Meneely, \
    Cathelineau, Kier Heyl, Aussiesim, Sparker, Zeromancer, Rihlsul, Quoting, Guard13007, DarkZaitzev, SpencerDub, \
    GeneralAce135, Zajkonur, Catsu, Starseeker, Pepijn Poolman, Pierre Leducq, Caro Asercion, SeregaCthtuf";
pub(crate) const CREDITS_PATH: &str = "game-icons/CREDITS.txt";
const FOLDER: &str = "game-icons/";

/// Where an export keeps an icon: `game:bat` is `game-icons/bat.svg`. `None` for what cannot be the name of one.
pub fn path_of(icon: &str) -> Option<String> {
    let name = icon.strip_prefix(GAME_ICON_PREFIX)?;
    let is_plain = name.bytes().all(|letter| matches!(letter, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    is_plain.then(|| format!("{FOLDER}{name}.svg"))
}

/// All the icons.
#[derive(Debug)]
pub struct IconSet {
    archive: ZipArchive<Cursor<&'static [u8]>>,
    /// In order, as looks name them.
    names: Vec<String>,
}

impl IconSet {
    /// A program that calls this holds all of the set, which is over 3 MB. The web player must not.
    pub fn built_in() -> &'static Self {
        static SET: LazyLock<IconSet> = LazyLock::new(|| IconSet::of_zip(include_bytes!("../icons/game-icons.zip")));
        &SET
    }

    fn of_zip(zip: &'static [u8]) -> Self {
        #[expect(clippy::expect_used, reason = "the only zip is the one that is built in, and a test reads it")]
        let archive = ZipArchive::new(Cursor::new(zip)).expect("the game icons are a zip");
        let files = archive.file_names().flatten();
        let mut names: Vec<_> =
            files.filter_map(|file| Some(format!("{GAME_ICON_PREFIX}{}", file.strip_suffix(".svg")?))).collect();
        names.sort();
        Self { archive, names }
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub(crate) fn has(&self, icon: &str) -> bool {
        self.names.binary_search_by(|name| name.as_str().cmp(icon)).is_ok()
    }

    /// The icon that a misspelt name is likeliest to mean.
    pub(crate) fn nearest(&self, icon: &str) -> Option<String> {
        // The prefix would make all names look alike.
        let bare = self.names.iter().filter_map(|name| name.strip_prefix(GAME_ICON_PREFIX));
        let (name, _) = closest(icon.strip_prefix(GAME_ICON_PREFIX)?, bare.map(|name| (name, String::new())))?;
        Some(format!("{GAME_ICON_PREFIX}{name}"))
    }

    /// The SVG file that an export would have at this [path](path_of).
    pub fn read(&self, path: &str) -> Option<Arc<[u8]>> {
        let file = path.strip_prefix(FOLDER)?;
        let mut bytes = Vec::new();
        self.archive.clone().by_name(file).ok()?.read_to_end(&mut bytes).ok()?;
        Some(bytes.into())
    }
}
