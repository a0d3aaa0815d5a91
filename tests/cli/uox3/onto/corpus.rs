//! `--onto` on the stock shards.

use std::collections::BTreeSet;

use spellwright_convert::dfn::Tree;

use super::{changed_lines, export, patch};
use crate::support::{Folder, corpus, files_in};

fn stock(release: &str) -> Folder {
    let folder = Folder::new();
    folder.copy_in(&corpus(&format!("uox3/{release}")), "shard");
    folder
}

#[test]
#[ignore = "needs the corpus"]
fn no_edit_changes_no_byte_and_one_edit_changes_one_line() {
    for release in ["0.99.3", "current"] {
        let folder = stock(release);
        let before = files_in(&folder.path("shard"));
        folder.run(&["convert", "shard", "-o", "pack"]).exits(0);
        export(&folder, &["--prune", "--strict"]).exits(0).says("Nothing to change");
        assert!(files_in(&folder.path("shard")) == before);

        patch(&folder, "[[spell]]\nkey = \"clumsy\"\nmana = 7\n");
        export(&folder, &["--strict"]).exits(0);
        let lines = changed_lines(&before, &files_in(&folder.path("shard")));
        assert!(
            matches!(&lines[..], [old, new] if old.starts_with("-MANA=") && new == "+MANA=7"),
            "{lines:?}"
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn a_merged_pack_goes_onto_the_new_release() {
    let folder = stock("current");
    let (base, before) = (corpus("uox3/0.99.3"), files_in(&folder.path("shard")));
    folder.copy_in(&base, "mine");
    folder.write("mine/dfndata/npc/own.dfn", "[kiln_king]\n{\nGET=lich\nSTR=010\n}\n");
    folder.write(
        "edits/a.toml",
        "[[spell]]\nkey = \"clumsy\"\ncast_delay = 2.5\n[[mobile]]\nid = \"lich\"\nluck = 77\n",
    );
    folder.run(&["convert", "mine", "edits", "-o", "edited"]).exits(0);
    let merge = folder.run(&["merge", &base, "edited", "shard", "-o", "pack"]);
    // The releases' own delays differ, which is the one conflict.
    assert!(merge.code < Some(2), "{}", merge.stderr);
    export(&folder, &["--strict", "--prune"]).exits(0);
    let mut lines = changed_lines(&before, &files_in(&folder.path("shard")));
    assert_eq!(lines.extract_if(.., |line| line.starts_with("-DELAY=")).count(), 1);
    assert_eq!(
        lines,
        ["+[kiln_king]", "+{", "+GET=lich", "+STR=10", "+}", "+", "+EOF", "+LUCK=77", "+DELAY=2.5"]
    );
}

#[test]
#[ignore = "needs the corpus"]
fn a_fresh_export_has_every_block_and_comment() {
    let folder = stock("current");
    folder.run(&["convert", "shard", "-o", "pack"]).exits(0);
    folder.run(&["export", "pack", "--to", "uox3", "-o", "new"]).exits(0);
    let contents = |root: &str| {
        let (mut headers, mut comments, mut all_text) =
            (BTreeSet::new(), BTreeSet::new(), String::new());
        for (path, bytes) in files_in(&folder.path(root)).iter().filter(|it| it.0.ends_with(".dfn"))
        {
            let text = String::from_utf8_lossy(bytes);
            let (tree, category) = (Tree::parse(&text), path.split('/').next().unwrap());
            // A header's number may be spelt in another base.
            let plain = |word: &str| match word
                .strip_prefix("0x")
                .and_then(|hex| u32::from_str_radix(hex, 16).ok())
            {
                Some(number) => number.to_string(),
                None => word.to_owned(),
            };
            headers.extend(tree.blocks().iter().map(|block| {
                let words: Vec<_> =
                    tree.header(block).to_lowercase().split_whitespace().map(plain).collect();
                format!("{category}: {}", words.join(" "))
            }));
            // A file with no block has no record to carry its comments.
            if !tree.blocks().is_empty() {
                comments.extend(tree.comments().iter().map(|comment| comment.text.to_owned()));
            }
            all_text.push_str(&text);
        }
        (headers, comments, all_text)
    };
    let ((headers, comments, _), (new_headers, new_comments, text)) =
        (contents("shard/dfndata"), contents("new/dfndata"));
    assert_eq!(headers.difference(&new_headers).collect::<Vec<_>>(), [""; 0]);
    let missing: Vec<_> =
        comments.difference(&new_comments).filter(|it| !text.contains(*it)).collect();
    assert!(
        missing.len() * 100 < comments.len(),
        "{} of {}: {missing:?}",
        missing.len(),
        comments.len()
    );
}
