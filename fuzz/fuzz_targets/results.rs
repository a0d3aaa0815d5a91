#![no_main]

use spellwright_schema::internal::{Piece, TableNames, parse_result};
use spellwright_schema::{Id, Pack, Table};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut pack = Pack::default();
    for id in ["loot", "magic_item_table_f"] {
        let mut table = Table::default();
        table.id = Id::new(id);
        table.grid = vec![vec!["d2".into(), "Find".into()], vec!["1-2".into(), text.into()]];
        // The same text as the prose above a table.
        let _ = table.dice_named_by(text);
        pack.tables.push(table);
    }
    let pieces = parse_result(text, 0, &TableNames::new(&pack));
    assert_eq!(pieces.iter().map(Piece::written).collect::<String>(), text);
});
