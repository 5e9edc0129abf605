//! Builds this platform's player, and puts it where exports look for it.

use std::env::consts::{EXE_SUFFIX, OS};
use std::fs;

use anyhow::Result;

use crate::{Checkout, notices};

pub fn build(checkout: &Checkout) -> Result<()> {
    const PACKAGE: &str = "-p roguewright-player";
    checkout.build(&format!("--release {PACKAGE}"))?;
    let (name, folder) = (format!("roguewright-player{EXE_SUFFIX}"), checkout.target.join("players").join(OS));
    fs::create_dir_all(&folder)?;
    fs::copy(checkout.target.join("release").join(&name), folder.join(&name))?;
    fs::write(folder.join(notices::FILE), notices::of(checkout, PACKAGE)?)?;
    eprintln!("The player: {}", folder.display());
    Ok(())
}
