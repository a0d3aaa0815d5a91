//! Each output format, read back by a parser that did not write it.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::Value;
use serde_sarif::sarif::{ResultLevel, Sarif};

use super::{RATS, TYPO, findings, text};
use crate::support::{BINARY, Folder};

/// A name and a tag that every format must escape.
fn awkward() -> Folder {
    Folder::with(&[("dfndata/npc/a b,&é.dfn", "[rat]\n{\n  <x\"&%0A\u{1B}]]>{0}=1\n}\n")])
}

fn sarif(folder: &Folder, input: &str) -> serde_sarif::sarif::Run {
    let log: Sarif =
        serde_json::from_str(&folder.run(&["check", input, "--format", "sarif"]).stdout).unwrap();
    assert_eq!(log.version, "2.1.0");
    log.runs.into_iter().next().unwrap()
}

/// The rule, URI, line and column of each result.
fn sarif_places(run: &serde_sarif::sarif::Run) -> Vec<(String, String, i64, i64)> {
    let rules = run.tool.driver.rules.as_ref().unwrap();
    let place = |result: &serde_sarif::sarif::Result| {
        let rule = &rules[result.rule_index.unwrap() as usize];
        assert_eq!(Some(&rule.id), result.rule_id.as_ref());
        assert!(rule.help.as_ref().unwrap().markdown.as_ref().unwrap().contains("Bad, in"));
        let place = result.locations.as_ref().unwrap()[0].physical_location.clone().unwrap();
        let (uri, region) = (place.artifact_location.unwrap().uri.unwrap(), place.region.unwrap());
        (rule.id.clone(), uri, region.start_line.unwrap(), region.start_column.unwrap())
    };
    run.results.iter().flatten().map(place).collect()
}

/// Asserts that SARIF and JUnit hold the findings that JSON does, in the same order.
pub(super) fn assert_formats_agree(folder: &Folder, input: &str) {
    let place = |found: &Value| (text(found, "rule").to_owned(), found["line"].as_i64().unwrap());
    let found = findings(folder, &[input]);
    let expected: Vec<_> = found.iter().map(place).collect();
    assert!(!expected.is_empty());
    let in_sarif = sarif_places(&sarif(folder, input)).into_iter();
    assert_eq!(in_sarif.map(|(rule, _, line, _)| (rule, line)).collect::<Vec<_>>(), expected);

    let xml = folder.run(&["check", input, "--format", "junit"]).stdout;
    let document = roxmltree::Document::parse(&xml).unwrap();
    let cases: Vec<_> =
        document.descendants().filter(|node| node.has_tag_name("testcase")).collect();
    assert_eq!(cases.len(), found.len());
    let names: BTreeSet<_> = cases.iter().map(|case| case.attribute("name")).collect();
    assert_eq!(names.len(), cases.len(), "two cases share a name");
    for (case, found) in cases.iter().zip(&found) {
        assert!(case.attribute("name").unwrap().starts_with(text(found, "rule")));
        assert_eq!(case.attribute("file"), found["file"].as_str());
        assert_eq!(case.attribute("line").unwrap(), found["line"].to_string());
    }
    for group in document.descendants().filter(|node| node.has_attribute("tests")) {
        let count = |name| group.descendants().filter(|node| node.has_tag_name(name)).count();
        assert_eq!(group.attribute("tests").unwrap(), count("testcase").to_string());
        assert_eq!(group.attribute("failures").unwrap(), count("failure").to_string());
    }
}

#[test]
fn json_has_the_promised_fields() {
    let found = findings(&Folder::with(&[(RATS, TYPO)]), &["."]);
    let [found] = found.as_slice() else { panic!("{found:?}") };
    let fields = ["rule", "severity", "file", "help"].map(|field| text(found, field));
    assert_eq!(fields, ["unknown-tag", "warning", RATS, "did you mean `FAME`?"]);
    assert_eq!((&found["line"], &found["column"]), (&4.into(), &1.into()));
    assert!(text(found, "message").contains("FAMAE"));
}

#[test]
fn sarif_and_junit_are_read_back_whatever_the_text_holds() {
    let folder = awkward();
    assert_formats_agree(&folder, ".");
    let run = sarif(&folder, ".");
    let uri = "dfndata/npc/a%20b%2C%26%C3%A9.dfn";
    assert_eq!(sarif_places(&run), [("unknown-tag".into(), uri.into(), 3, 3)]);
    assert_eq!(run.results.unwrap()[0].level, Some(ResultLevel::Warning));

    let xml = folder.run(&["check", ".", "--format", "junit"]).stdout;
    let document = roxmltree::Document::parse(&xml).unwrap();
    let failure = document.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    assert!(failure.attribute("message").unwrap().contains("<x\"&%0A\u{FFFD}]]>{0}"));
}

#[test]
fn a_clean_check_gives_valid_empty_reports() {
    let folder = Folder::with(&[(RATS, &TYPO.replace("FAMAE", "FAME"))]);
    assert_eq!(sarif(&folder, ".").results, Some(Vec::new()));
    let xml = folder.run(&["check", ".", "--format", "junit"]).exits(0).stdout;
    let document = roxmltree::Document::parse(&xml).unwrap();
    let case = document.descendants().find(|node| node.has_tag_name("testcase")).unwrap();
    assert!(case.attribute("name").unwrap().contains("1 mobile") && !case.has_children());
}

#[test]
fn a_github_annotation_is_one_line_with_its_text_escaped() {
    let printed = awkward().run(&["check", ".", "--format", "github"]).exits(0).stdout;
    let start = "::warning file=dfndata/npc/a b%2C&é.dfn,line=3,col=3,title=unknown-tag::";
    assert!(printed.starts_with(start) && printed.contains("&%250A"), "{printed}");
    assert_eq!(printed.lines().count(), 1);
}

#[test]
fn text_quotes_the_line_and_lets_no_control_character_through() {
    for format in ["text", "concise"] {
        let run = awkward().run(&["check", ".", "--format", format]).says("a b,&é.dfn:3:3");
        assert!(!run.stdout.contains('\u{1B}'));
    }
}

#[test]
fn junit_names_differ_across_files_and_for_findings_at_one_place() {
    let twice = "[bat]\n{\nNAME=a bat\nFAMAE=150 // spellwright: allow(era-gap, get-cycle)\n}\n";
    let folder = Folder::with(&[(RATS, TYPO), ("dfndata/npc/bats.dfn", twice)]);
    assert_eq!(findings(&folder, &["."]).len(), 4);
    assert_formats_agree(&folder, ".");
}

#[test]
fn a_sarif_region_ends_after_the_faulty_text_counted_in_characters() {
    let folder = Folder::with(&[(RATS, "[rat]\n{\n  FÄMÄE=150\n}\n")]);
    let log = folder.run(&["check", "--format", "sarif", "--rule", "unknown-tag"]).json();
    let region = &log["runs"][0]["results"][0]["locations"][0]["physicalLocation"]["region"];
    let ends = ["startLine", "startColumn", "endLine", "endColumn"].map(|key| region[key].as_u64());
    assert_eq!(ends, [3, 3, 3, 8].map(Some));
}

#[test]
fn sarif_fingerprints_are_distinct_and_survive_moved_lines() {
    let fingerprints = |text: &str, input| -> Vec<String> {
        let results = sarif(&Folder::with(&[(RATS, text)]), input).results.unwrap().into_iter();
        results.map(|it| it.partial_fingerprints.unwrap()["spellwright/v1"].clone()).collect()
    };
    let twice = TYPO.replace('}', "FAMAE=150\n}");
    let before = fingerprints(&twice, ".");
    assert!(before.len() == 2 && before[0] != before[1]);
    let after = fingerprints(&format!("[bat]\n{{\nFAMAE=150\n}}\n{twice}"), "dfndata");
    assert!(after[1..] == before && !before.contains(&after[0]));
}

#[test]
fn sarif_and_github_paths_start_at_the_repository_from_any_working_folder() {
    let path = format!("shard/{RATS}");
    let folder = Folder::with(&[
        ("repo/.git/HEAD", ""),
        ("repo/docs/notes.txt", ""),
        (&format!("repo/{path}"), TYPO),
    ]);
    let absolute = folder.path("repo/shard");
    for (working_folder, input) in [
        ("repo", "shard"),
        ("repo/shard/dfndata/npc", "rats.dfn"),
        ("repo/docs", "../shard"),
        ("", "repo/shard"),
        ("repo/docs", absolute.to_str().unwrap()),
    ] {
        for (format, expected) in
            [("sarif", format!("\"uri\": \"{path}\"")), ("github", format!(" file={path},"))]
        {
            let mut command = Command::new(BINARY);
            command.args(["check", input, "--format", format]);
            let output = command.current_dir(folder.path(working_folder)).output().unwrap();
            let printed = String::from_utf8(output.stdout).unwrap();
            assert!(printed.contains(&expected), "{input} from {working_folder}: {printed}");
        }
    }
}
