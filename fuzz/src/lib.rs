//! What the fuzz targets share.

use std::fs;

use spellwright_convert::{ExportTarget, Format, ReadOptions, export, read};
use spellwright_schema::{Limits, Pack, SourceFile};

/// Reads a mudlib that exists only in memory, and writes its missing forms.
pub fn read_mudlib(files: &[(&str, String)]) {
    let root = std::path::Path::new("no-such-folder");
    let mut options = ReadOptions::default();
    (options.from, options.all_spells) = (Some(Format::Lpc), true);
    for (name, text) in files {
        options.files.set_unsaved(&root.join(name), text.as_str());
    }
    if let Ok(reading) = read(&[root.into()], &options) {
        export(&reading.pack, ExportTarget::Lpc).unwrap();
    }
}

/// Reads a tabletop file that exists only in memory, named by the first byte of `input` and holding
/// the rest. It writes nothing, so it tries far more inputs than [`convert`] does.
pub fn read_spells(names: &[&str], input: &[u8]) {
    let Some((&pick, bytes)) = input.split_first() else { return };
    let path = std::path::Path::new("no-such-folder").join(names[usize::from(pick) % names.len()]);
    let mut options = ReadOptions::default();
    options.from = Some(Format::Tabletop);
    options.files.set_unsaved(&path, String::from_utf8_lossy(bytes));
    let _ = read(&[path], &options);
}

/// The words that `input` picks, one for each byte, so that most inputs are nearly valid code.
pub fn words(vocabulary: &[&str], input: &[u8]) -> String {
    let word = |byte: &u8| vocabulary[usize::from(*byte) % vocabulary.len()];
    input.iter().map(word).collect::<Vec<_>>().join(" ")
}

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
