//! The systems that a game can be exported for, and where the player for each comes from.

use std::{fmt, io};

use serde::{Deserialize, Serialize};

/// A desktop system that a game can be exported for. By default it is the one that this program runs on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Platform {
    #[cfg_attr(windows, default)]
    Windows,
    #[cfg_attr(target_os = "macos", default)]
    MacOs,
    #[cfg_attr(not(any(windows, target_os = "macos")), default)]
    Linux,
}

impl Platform {
    pub const ALL: [Self; 3] = [Self::Windows, Self::MacOs, Self::Linux];

    pub fn name(self) -> &'static str {
        ["Windows", "macOS", "Linux"][self as usize]
    }

    /// The name of its folder among the players, and on the command line.
    pub fn folder(self) -> &'static str {
        ["windows", "macos", "linux"][self as usize]
    }

    /// The platform that a program is for, by its first bytes.
    pub(crate) fn of_program(bytes: &[u8]) -> io::Result<Self> {
        match bytes {
            [b'M', b'Z', ..] => Ok(Self::Windows),
            [0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => Ok(Self::MacOs),
            [0x7f, b'E', b'L', b'F', ..] => Ok(Self::Linux),
            _ => Err(io::Error::other("it is not a program for Windows, Linux or macOS")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerKind {
    Desktop(Platform),
    Web,
}

impl PlayerKind {
    /// The Cargo command that builds it in a checkout. `None` for a player that this computer cannot build.
    pub fn command(self) -> Option<&'static str> {
        match self {
            Self::Desktop(platform) => (platform == Platform::default()).then_some("player"),
            Self::Web => Some("web-player"),
        }
    }

    /// Where it can be had.
    pub(crate) fn advice(self) -> String {
        match self.command() {
            Some(command) => {
                format!("The release archive has it. In Roguewright's source folder, this builds it: cargo {command}")
            }
            None => {
                format!("It can only be built on {self}. The release archive has it, and exports for every system.")
            }
        }
    }
}

impl fmt::Display for PlayerKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Desktop(platform) => platform.name(),
            Self::Web => "the web",
        })
    }
}
