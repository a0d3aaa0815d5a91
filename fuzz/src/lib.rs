//! What the fuzz targets share.

use std::fs;

use spellwright_convert::{ExportTarget, Format, ReadOptions, export, read};
use spellwright_schema::{Limits, Pack, SourceFile};

/// Converts a file, named by the first byte of `input` and holding the rest. Whatever is written
/// must load again with no fault.
pub fn convert(format: Format, names: &[&str], input: &[u8]) {
    let Some((&pick, bytes)) = input.split_first() else { return };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(names[usize::from(pick) % names.len()]);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();

    let mut options = ReadOptions::default();
    options.from = Some(format);
    let Ok(mut reading) = read(&[folder.path().into()], &options) else { return };
    reading.keep_sound_records(&Limits::default());
    reading.report.to_markdown(&reading.pack, &reading.diagnostics);
    for target in [ExportTarget::Moongate, ExportTarget::Uox3] {
        export(&reading.pack, target).unwrap();
    }

    let files = reading.pack.to_files().into_iter();
    let files =
        files.map(|file| SourceFile::from_text(file.path, String::from_utf8(file.bytes).unwrap()));
    let mut again = Pack::default();
    let mut faults = again.layer_files(&files.collect::<Vec<_>>()).unwrap();
    faults.extend(again.check(&Limits::default()));
    assert_eq!(faults.iter().find(|fault| fault.is_error()).map(ToString::to_string), None);
}
