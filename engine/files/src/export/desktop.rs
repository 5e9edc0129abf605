//! A game with a player for Windows, macOS or Linux, under the game's own name and with its icon.

use std::io;
use std::path::Path;
use std::sync::Arc;

use quick_xml::escape::escape;

use super::icon::{ICON_FILE, Icon};
use super::{Contents, Identity, Platform, players};
use crate::error::FileError;
use crate::names::title_as_name;

/// Adds the program at `player` to a game's files.
pub(super) fn add_player(contents: &mut Contents, player: &Path, game: &Identity<'_>) -> Result<(), FileError> {
    let program = players::read(player)?;
    let added = Platform::of_program(&program).and_then(|platform| match platform {
        Platform::Windows => for_windows(contents, &program, game),
        Platform::MacOs => for_macos(contents, program, game),
        Platform::Linux => {
            for_linux(contents, program, game);
            Ok(())
        }
    });
    added.map_err(|cause| FileError::Read { path: player.into(), cause })
}

fn for_windows(contents: &mut Contents, program: &[u8], game: &Identity<'_>) -> io::Result<()> {
    let named = with_resources(program, game.title, &game.icon)
        .map_err(|cause| io::Error::other(format!("it is a damaged program for Windows ({cause})")))?;
    contents.add_program(format!("{}.exe", game.stem), named);
    Ok(())
}

/// A Windows program with the name and the icon that Explorer and the task bar show.
fn with_resources(program: &[u8], title: &str, icon: &Icon) -> Result<Arc<[u8]>, Box<dyn std::error::Error>> {
    /// American English in UTF-16, which is where Windows looks if it finds nothing in the user's language.
    const LANGUAGE: editpe::types::VersionU16 = editpe::types::VersionU16 { major: 0x0409, minor: 0x04b0 };
    /// The whole resource may take 64 KB.
    const MOST_LETTERS: usize = 200;
    let title: String = title.chars().filter(|letter| !letter.is_control()).take(MOST_LETTERS).collect();
    let names = editpe::VersionStringTable {
        key: format!("{:04X}{:04X}", { LANGUAGE.major }, { LANGUAGE.minor }),
        strings: ["FileDescription", "ProductName"].into_iter().map(|key| (key.into(), title.clone())).collect(),
    };
    let mut image = editpe::Image::parse(program)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(image::DynamicImage::from(icon.0.clone()))?;
    resources.set_version_info(&editpe::VersionInfo {
        strings: vec![names],
        vars: vec![LANGUAGE],
        ..Default::default()
    })?;
    image.set_resource_directory(resources)?;
    Ok(image.data().into())
}

/// The game goes inside the application, since macOS starts a downloaded one away from the files beside it.
fn for_macos(contents: &mut Contents, program: Arc<[u8]>, game: &Identity<'_>) -> io::Result<()> {
    let inside = format!("{}.app/Contents", title_as_name(game.title).unwrap_or(&game.stem));
    contents.move_into(&format!("{inside}/Resources"));
    let mut family = icns::IconFamily::new();
    for side in [32, 128, 256, 512] {
        family.add_icon(&icns::Image::from_data(
            icns::PixelFormat::RGBA,
            side,
            side,
            game.icon.at(side).into_raw(),
        )?)?;
    }
    let mut icns = Vec::new();
    family.write(&mut icns)?;
    let identifier: String = game.id.chars().filter(char::is_ascii_alphanumeric).collect();
    let properties = [
        ("CFBundleName", game.title),
        ("CFBundleExecutable", &game.stem),
        ("CFBundleIdentifier", &format!("roguewright.game-{identifier}")),
        ("CFBundleIconFile", "icon"),
        ("CFBundlePackageType", "APPL"),
        ("LSApplicationCategoryType", "public.app-category.games"),
    ]
    .map(|(key, text)| format!("<key>{key}</key><string>{}</string>\n", escape(text.replace(char::is_control, " "))));
    let plist = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\"><dict>\n{}\
         <key>NSHighResolutionCapable</key><true/>\n</dict></plist>\n",
        properties.concat()
    );
    contents.files.insert(format!("{inside}/Info.plist"), plist.as_bytes().into());
    contents.files.insert(format!("{inside}/Resources/icon.icns"), icns.into());
    contents.add_program(format!("{inside}/MacOS/{}", game.stem), program);
    Ok(())
}

/// A Linux program cannot hold an icon. Its window has it, and a script gives the game an entry in the desktop's menu.
fn for_linux(contents: &mut Contents, program: Arc<[u8]>, game: &Identity<'_>) {
    let title = game.title.replace(char::is_control, " ").replace('\\', r"\\").replace('\'', r"'\''");
    let script = include_str!("add-to-menu.sh").replace("{program}", &game.stem).replace("{icon}", ICON_FILE);
    contents.add_program(game.stem.clone(), program);
    contents.add_program("add-to-menu.sh".into(), script.replace("{title}", &title).as_bytes().into());
}

#[cfg(unix)]
pub(super) fn make_runnable(program: &Path) -> Result<(), FileError> {
    use std::os::unix::fs::PermissionsExt;
    let made = std::fs::set_permissions(program, std::fs::Permissions::from_mode(0o755));
    made.map_err(|cause| FileError::Write { path: program.into(), cause })
}

/// Other systems have no such mark for a file. The zip of the export has it all the same.
#[cfg(not(unix))]
pub(super) fn make_runnable(_: &Path) -> Result<(), FileError> {
    Ok(())
}
