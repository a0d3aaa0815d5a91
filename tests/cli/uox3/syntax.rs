//! The syntax tree gives every byte back, and an edit changes only what it is about.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spellwright_convert::dfn::{Edit, Role, Tree};
use spellwright_schema::Files;

use crate::support::{corpus, files_in};

const SAMPLE: &str = "// Rats\r\n[rat] // small\r\n{ a title\r\n  str = 5 // weak\r\nRUNS\r\nNAME=é=x\r\n}\r\n\r\n[bat]\r\n{\r\nID=1\r\n}\r\nEOF";

/// Each block as `header tag:value …`.
fn summary(text: &str) -> Vec<String> {
    let tree = Tree::parse(text);
    let describe = |block| {
        let entries = tree.entries(block).map(|(_, line)| line.tag_and_value());
        let entries: String = entries.map(|(tag, value)| format!(" {tag}:{value}")).collect();
        format!("{}{entries}", tree.header(block))
    };
    tree.blocks().iter().map(describe).collect()
}

#[test]
fn blocks_are_split_as_the_server_splits_them() {
    let cut = "EOF\n[ a b ] // c\r\n{ title\r\n x = 1 = 2//d\rbare\n} rest\n";
    assert_eq!(summary(cut), ["a b x:1 bare:"]);
    assert_eq!(summary("[a]\nx=1\n}\n[b]\n{\ny=2\n}"), ["a y:2"]);
    assert_eq!(summary("[a]\n{\n[b]\n{\ny=2\n}\n[c]\n{\nz=3"), ["a [b]: {: y:2", "c z:3"]);
    let too_long = format!("[a]\n{{\nx=1\n//{}\ny=2\n}}", "-".repeat(2046));
    assert_eq!(summary(&too_long), ["a x:1"]);
    assert_eq!(Tree::parse(&too_long).to_string(), too_long);
}

#[test]
fn an_edit_changes_its_own_line_and_keeps_the_line_ends() {
    let tree = Tree::parse(SAMPLE);
    let lines = tree.lines();
    let changes = |edit: Edit, old: &str, new: &str| {
        assert_eq!(tree.print_with(vec![edit]).unwrap(), SAMPLE.replacen(old, new, 1));
    };
    changes(tree.set_value(&lines[3], "7 9"), "= 5 //", "= 7 9 //");
    changes(tree.set_value(&lines[4], "1"), "RUNS", "RUNS=1");
    changes(tree.set_value(&lines[5], "a rat"), "é=x", "a rat");
    changes(tree.set_code(&lines[3], "DEX=1"), "str = 5", "DEX=1");
    changes(tree.remove_line(&lines[4]), "RUNS\r\n", "");
    changes(tree.remove_line(&lines[3]), "str = 5", "");
    changes(tree.insert_after(&lines[3], ["DEX=1"]), "RUNS", "DEX=1\r\nRUNS");
    changes(tree.append_block(["[cat]", "{", "}"]), "EOF", "\r\n[cat]\r\n{\r\n}\r\nEOF");
    changes(tree.remove_block(&tree.blocks()[1]), "[bat]\r\n{\r\nID=1\r\n}\r\n", "");
    let overlapping = vec![tree.remove_block(&tree.blocks()[0]), tree.remove_line(&lines[4])];
    assert_eq!(tree.print_with(overlapping), None);
}

#[test]
fn a_comment_belongs_to_its_own_line_or_the_next_with_code() {
    let comments = Tree::parse(SAMPLE).comments();
    let found: Vec<_> = comments
        .iter()
        .map(|it| (&SAMPLE[it.bytes.clone()], it.subject, it.block.clone()))
        .collect();
    assert_eq!(found, [("Rats", 1, 1..8), ("small", 1, 1..8), ("weak", 3, 1..8)]);
}

fn mutated() -> impl Strategy<Value = String> {
    let pieces =
        ["", "\n", "\r", "\r\n", "[", "]", "{", "}", "=", "//", " ", "\t", "ü", "\0", "[x]\n"];
    let change = (0..SAMPLE.len(), 0..4_usize, prop::sample::select(pieces.to_vec()));
    prop::collection::vec(change, 0..12).prop_map(|changes| {
        let mut text = SAMPLE.to_owned();
        for (at, length, piece) in changes {
            text.replace_range(
                text.floor_char_boundary(at)..text.floor_char_boundary(at + length),
                piece,
            );
        }
        text
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(1000)
    })]

    #[test]
    fn a_mutated_file_prints_back_and_takes_an_edit(text in mutated()) {
        let tree = Tree::parse(&text);
        prop_assert_eq!(&tree.to_string(), &text);
        for (at, line) in tree.lines().iter().enumerate().filter(|(_, it)| it.role() == Role::Entry) {
            let edited = tree.print_with(vec![tree.set_value(line, "new")]).unwrap();
            let again = Tree::parse(&edited);
            prop_assert_eq!(again.lines().len(), tree.lines().len());
            for (position, (old, new)) in tree.lines().iter().zip(again.lines()).enumerate() {
                if position == at {
                    prop_assert_eq!(new.tag_and_value(), (old.tag_and_value().0, "new"));
                    prop_assert_eq!(new.comment(), old.comment());
                } else {
                    prop_assert_eq!(new.whole(), old.whole());
                }
            }
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_stock_file_prints_back_to_its_bytes() {
    for release in ["current", "0.99.3"] {
        let files = files_in(Path::new(&corpus(&format!("uox3/{release}/dfndata"))));
        assert!(files.len() > 100);
        for (name, bytes) in files {
            let file = Files::default().decode(Path::new(&name), &name, &bytes);
            let mark = if file.has_bom { "\u{feff}" } else { "" };
            let printed = format!("{mark}{}", Tree::parse(&file.text));
            assert!(*file.encoding.encode(&printed).0 == *bytes, "{name} of {release}");
        }
    }
}
