//! Reading a file in pieces gives what reading it whole does.

use proptest::prelude::*;

use super::*;

/// Lines that a file can be made of, with some that look like the start of a record and are not.
const LINES: &[&str] = &[
    "[[item]]\nid = 'a'",
    "[[item]] # On a header.\nid = 'b'",
    "[[mobile]]\nid = 'c'",
    "[[loot]]\nid = 'd'\nentries = [\n  # On an entry.\n  { item_id = 'a' },\n]",
    "[[ item ]]\nid = 'e'",
    "[[system]]\nname = 'f'",
    "",
    "  # On its own line.",
    "name = 'x' # On a field.",
    "comment = '''\n[[item]]\n# No comment.'''",
    "comment = '''\n# No comment.'''",
    "[item.legacy]\nTAG = 'y'",
    "source_file = 'z.dfn'",
    "item = [{ id = 'g' }]",
];

/// All that a reading says of its records, with the places of some fields.
fn describe(parts: Vec<Pack>) -> Vec<String> {
    let mut pack = Pack::default();
    parts.into_iter().for_each(|part| pack.append(part));
    let records = pack.all_records().into_iter().map(|record| {
        let origin = record.origin();
        let places = ["", "id", "name", "legacy.TAG", "entries.0"].map(|path| origin.span_of(path));
        let source = (&origin.file, &origin.group, &origin.section);
        format!("{} {source:?} {:?} {places:?}", record.to_value(), origin.comments)
    });
    records.collect()
}

fn in_pieces(text: &str) -> Option<Vec<String>> {
    let file = SourceFile::from_text("a.toml", text);
    read_in_pieces(&file, &Index::new(&Pack::default())).map(describe)
}

#[test]
fn a_sound_file_is_read_in_pieces() {
    let text = format!("source_file = 'z.dfn'\n{}\n", LINES[..4].join("\n\n# Above.\n"));
    assert_eq!(in_pieces(&text).map(|records| records.len()), Some(4));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(5000))]

    #[test]
    fn pieces_give_what_the_whole_does(
        lines in prop::collection::vec(prop::sample::select(LINES), 0..7),
        line_end in prop::sample::select(&["\n", "\r\n"][..]),
    ) {
        let text = lines.join("\n").replace('\n', line_end);
        if let Some(records) = in_pieces(&text) {
            let file = SourceFile::from_text("a.toml", text);
            let whole = Reader::new(&file, &Index::new(&Pack::default())).read_whole();
            prop_assert!(whole.diagnostics.is_empty());
            prop_assert_eq!(records, describe(whole.added));
        }
    }
}
