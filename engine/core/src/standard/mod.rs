//! What the engine comes with: its sections, its four kinds of rule and its own nodes, gathered as [`Packages`].
//!
//! This is the one place that names every family of nodes, so it lies above them all. Opening a document is here too,
//! since migrating an older one takes those declarations.

mod sections;
mod skin;

use std::sync::LazyLock;

use sections::merged;

use crate::analysis::to_version_2;
use crate::content::{Ability, Filter, Interceptor, Modifier, Terms, Trigger};
use crate::declare::{DeclarationError, reflect};
use crate::document::{Document, GAME, Migration, ReadError};
use crate::effects::{Package, Packages};
use crate::genres::realtime::caves;
use crate::{nodes, scenario};

/// From each earlier format version of a game to the next.
const MIGRATIONS: [Migration; GAME.version as usize - 1] = [|root| to_version_2(root, &Packages::standard())];

impl Document {
    /// Reads the text of a `.rogue.json` or `game.json` file, migrating an older version.
    ///
    /// Mistakes in the content are kept as they are: [`Document::check`] lists them.
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        GAME.read(text, &MIGRATIONS).map(Self::from_root)
    }
}

impl Packages {
    /// The engine's own packages.
    pub fn standard() -> Self {
        #[expect(clippy::expect_used, reason = "building depends on no input, and every test of the crate runs it")]
        static STANDARD: LazyLock<Packages> =
            LazyLock::new(|| build().expect("the standard packages are declared rightly"));
        STANDARD.clone()
    }
}

impl Default for Packages {
    fn default() -> Self {
        Self::standard()
    }
}

fn build() -> Result<Packages, DeclarationError> {
    let rules = Package::standard()
        .rule(merged(&[reflect::<Trigger>, reflect::<Filter>, reflect::<Terms>], 0))
        .rule(merged(&[reflect::<Modifier>, reflect::<Filter>, reflect::<Terms>], 0))
        .rule(merged(&[reflect::<Interceptor>, reflect::<Filter>, reflect::<Terms>], 0))
        .rule(merged(&[reflect::<Ability>, reflect::<Terms>], 0));
    Packages::empty(sections::root()?).with(skin::register(scenario::register(caves::register(nodes::register(rules)))))
}
