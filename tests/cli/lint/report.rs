//! Findings as people read them: in `report.md`, and on the terminal.

use super::{RATS, TYPO, places};
use crate::support::Folder;

/// Thirty unknown tags, and after them one malformed number.
fn noisy_shard() -> Folder {
    let tags: String = (1..=30).map(|number| format!("MOOD{number}=sly\n")).collect();
    Folder::with(&[(RATS, &format!("[rat]\n{{\n{tags}TOPROV=300 5\n}}\n"))])
}

fn report_of(folder: &Folder) -> String {
    folder.run(&["convert", "dfndata", "-o", "pack"]).exits(0);
    folder.read("pack/report.md")
}

#[test]
fn the_report_opens_with_what_needs_a_person_and_ends_with_statistics() {
    let report = report_of(&noisy_shard());
    let expected = [
        "# Conversion report\n\n## What needs a person\n",
        "| Warning: malformed-number | 1 |",
        "| Warning: unknown-tag | 30 |",
        "## Warning: malformed-number\n",
        "## Warning: unknown-tag\n",
        "'MOOD20'",
        "And 10 more",
        "## Summary\n",
        "## Warning: unknown-tag, continued\n",
        "'MOOD21'",
        "'MOOD30'",
        "## Records written\n",
    ];
    let offsets = expected.map(|text| report.find(text).unwrap_or_else(|| panic!("no {text}")));
    assert!(offsets[0] == 0 && offsets.is_sorted(), "{report}");
}

#[test]
fn a_harmful_finding_comes_before_a_rarer_one() {
    let rat = "[rat]\n{\nID=0x00ee\nTOPROV=300 5\nEQUIPITEM=no_hat\nEQUIPITEM=no_boots\n}\n";
    let boots = ("dfndata/items/a.dfn", "[boots]\n{\nID=0x170b\n}\n");
    let report = report_of(&Folder::with(&[(RATS, rat), boots]));
    let rows = ["| Warning: dangling-reference | 2 |", "| Warning: malformed-number | 1 |"];
    assert!(rows.map(|row| report.find(row).expect(&report)).is_sorted(), "{report}");
}

#[test]
fn the_report_honours_comments_and_levels() {
    let rat = "[rat]\n{\nMOOD=sly // spellwright: allow(unknown-tag)\nFAMAE=1\nTOPROV=300 5\n}\n";
    let project = "[check.rules]\nmalformed-number = \"off\"\nunknown-tag = \"error\"\n";
    let folder = Folder::with(&[(RATS, rat), ("spellwright.toml", project)]);
    let report = report_of(&folder);
    assert!(report.contains("| Error: unknown-tag | 1 |") && report.contains("'FAMAE' is not"));
    assert!(!report.contains("'MOOD' is not") && !report.contains("malformed-number"), "{report}");
    folder.run(&["check", "pack"]).says("1 mobile");
}

#[test]
fn the_report_lists_an_error_that_costs_a_record_even_if_it_is_allowed() {
    let mobiles = "[[mobile]]\nid = \"rat\"\n\n[[mobile]]\nid = \"bat\"\n\
                   base_id = \"bird\" # spellwright: allow(unknown-id)\n";
    let folder = Folder::with(&[("p/pack.toml", "format = 1\n"), ("p/data/all.toml", mobiles)]);
    folder.run(&["convert", "p", "-o", "pack"]).exits(1);
    let report = folder.read("pack/report.md");
    let offsets = ["| Error: unknown-id | 1 |", "| Left out | 1 |"].map(|row| report.find(row));
    assert!(offsets[0].is_some() && offsets.is_sorted(), "{report}");
    assert!(!report.contains("unused-suppression"));
}

#[test]
fn a_file_that_only_patches_has_its_comments_read() {
    let patch =
        "[[mobile]]\nid = \"rat\"\nfame = 5 # spellwright: allow(unknown-kye, unknown-id)\n";
    let folder = Folder::with(&[(RATS, &TYPO.replace("FAMAE", "FAME")), ("tuning/a.toml", patch)]);
    assert_eq!(places(&folder, &["dfndata", "tuning"]), ["unknown-rule:3", "unused-suppression:3"]);
}

#[test]
fn a_rule_with_many_findings_is_cut_short_on_the_terminal_unless_asked_for() {
    let folder = noisy_shard();
    let printed = |flags: &[&str]| {
        let run = folder.run(&[&["check"], flags].concat());
        ["warning[unknown-tag]: ", "warning[malformed-number]: "]
            .map(|start| run.stdout.matches(start).count())
    };
    assert_eq!(printed(&[]), [5, 1]);
    assert_eq!(printed(&["--all"]), [30, 1]);
    assert_eq!(printed(&["--format", "concise"]), [30, 1]);
    assert_eq!(printed(&["--rule", "unknown-tag"]), [30, 0]);
    folder.run(&["check"]).says("25 more warning[unknown-tag]").says("0 errors, 31 warnings.");
    folder.run(&["check", "--rule", "unknown-tga"]).exits(2).says("did you mean `unknown-tag`?");
}
