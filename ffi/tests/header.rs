//! The committed header is the one that the Rust declarations give.

use std::error::Error;
use std::fs;
use std::path::Path;

#[test]
fn the_header_has_not_drifted() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml"))?;
    let builder = cbindgen::Builder::new().with_config(config).with_src(folder.join("src/lib.rs"));
    let mut generated = Vec::new();
    builder.generate()?.write(&mut generated);
    let header = folder.join("include/spellwright.h");
    if std::env::var_os("SPELLWRIGHT_UPDATE").is_some() {
        fs::write(&header, &generated)?;
    }
    let is_current = fs::read_to_string(header)?.lines().eq(str::from_utf8(&generated)?.lines());
    assert!(is_current, "run `SPELLWRIGHT_UPDATE=1 cargo test --workspace --test header`");
    Ok(())
}
