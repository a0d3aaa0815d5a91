//! Runs the README and the manual as a reader would: each page from top to bottom, in a fresh
//! folder that holds `fixtures/` and `out/`.
//!
//! A `console` block holds `$ spellwright …` lines, each followed by what it prints. A line of
//! `...` stands for any lines, and `...` at the end of a line for the rest of it. A command shown
//! with no output may print anything. Every command must exit 0, unless it ends in a comment such
//! as `# exits 1`. A block marked `file=PATH` is written to that path.

use std::fs;
use std::io::Read;
use std::path::MAIN_SEPARATOR;
use std::path::Path;
use std::process::{Command, Stdio};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use rayon::prelude::*;

use crate::support::{BINARY, Folder, files_in, repository};

const ANY: &str = "...";
const EXITS: &str = "# exits ";

/// The path and text of each page.
fn pages() -> Vec<(String, String)> {
    let manual = files_in(Path::new(&repository("docs"))).into_keys();
    let names = manual.filter(|name| name.ends_with(".md")).map(|name| format!("docs/{name}"));
    names
        .chain(["README.md", "ARCHITECTURE.md"].map(String::from))
        .map(|name| (name.clone(), fs::read_to_string(repository(&name)).unwrap()))
        .collect()
}

/// The label and text of each fenced block.
fn blocks(page: &str) -> Vec<(String, String)> {
    let (mut blocks, mut open) = (Vec::new(), None);
    for event in Parser::new(page) {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))), _) => {
                open = Some((label.to_string(), String::new()));
            }
            (Event::Text(more), Some((_, text))) => text.push_str(&more),
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match (shown.split_first(), printed.split_first()) {
        (Some((line, rest)), _) if line.trim() == ANY => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..]))
        }
        (Some((line, rest)), Some((first, others))) => {
            let same =
                line.strip_suffix(ANY).map_or(line == first, |start| first.starts_with(start));
            same && matches(rest, others)
        }
        (shown, printed) => shown.is_none() && printed.is_none(),
    }
}

/// A command's exit status, and its two streams as a terminal would show them.
fn run(folder: &Folder, line: &str) -> (Option<i32>, String) {
    let mut words = shlex::split(line).unwrap_or_else(|| panic!("cannot split `{line}`"));
    assert_eq!(words.remove(0), "spellwright", "only spellwright runs in a console block");
    let mut input = Stdio::null();
    if let Some(at) = words.iter().position(|word| word == "<") {
        input = fs::File::open(folder.path(&words.split_off(at)[1])).unwrap().into();
    }
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut child = Command::new(BINARY)
        .args(words)
        .current_dir(folder.path(""))
        .env("NO_COLOR", "1")
        .stdin(input)
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    let mut printed = String::new();
    reader.read_to_string(&mut printed).unwrap();
    (child.wait().unwrap().code(), printed)
}

fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

/// Each command of a page that does not print or exit as the page shows.
fn follow(name: &str, page: &str) -> Vec<String> {
    let folder = Folder::new();
    for part in ["fixtures", "out"] {
        folder.copy_in(&repository(part), part);
    }
    let mut faults = Vec::new();
    for (label, text) in blocks(page) {
        if let Some(path) = label.split_whitespace().find_map(|word| word.strip_prefix("file=")) {
            folder.write(path, &text);
        } else if label == "console" {
            for step in format!("\n{text}").split("\n$ ").skip(1) {
                let step = step.replace("\\\n", "");
                let (command, shown) = step.split_once('\n').unwrap_or((&step, ""));
                let (command, status) = command.split_once(EXITS).unwrap_or((command, "0"));
                let (code, printed) = run(&folder, command);
                // The manual writes paths with `/`, whatever the system does.
                let [shown, printed] = [shown, &printed].map(|it| it.replace(MAIN_SEPARATOR, "/"));
                let (shown, printed) = (lines(&shown), lines(&printed));
                let prints_as_shown = shown.is_empty() || matches(&shown, &printed);
                if !prints_as_shown || code != Some(status.trim().parse().unwrap()) {
                    let start = printed[..printed.len().min(40)].join("\n");
                    faults
                        .push(format!("--- {name}: `{command}` exited {code:?} with:\n{start}\n"));
                }
            }
        }
    }
    faults
}

#[test]
fn every_command_prints_what_its_page_shows() {
    let faults: Vec<String> =
        pages().par_iter().flat_map_iter(|(name, page)| follow(name, page)).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn every_link_between_pages_leads_to_a_file() {
    for (name, page) in pages() {
        for event in Parser::new_ext(&page, pulldown_cmark::Options::ENABLE_TABLES) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
            else {
                continue;
            };
            let file = dest_url.split('#').next().unwrap();
            let beside = Path::new(&repository(&name)).with_file_name(file);
            assert!(file.is_empty() || file.contains("://") || beside.exists(), "{name}: {file}");
        }
    }
}

#[test]
fn the_readme_lists_every_page() {
    let readme = fs::read_to_string(repository("README.md")).unwrap();
    for (name, _) in pages().iter().filter(|(name, _)| name != "README.md") {
        assert!(readme.contains(&format!("]({name})")), "the README does not link {name}");
    }
}

#[test]
fn shown_output_must_be_what_was_printed() {
    assert!(matches(&["a", ANY, "d ..."], &["a", "b", "c", "d and more"]));
    assert!(!matches(&["a", "c"], &["a", "b", "c"]));
    assert!(!matches(&["a"], &["a", "b"]));
    assert!(!matches(&[ANY, "z"], &["a", "b"]));
}

#[test]
fn the_exit_status_must_be_the_one_shown_even_where_the_output_matches() {
    let faults = |steps: &str| follow("page", &format!("```console\n{steps}\n```\n")).len();
    assert_eq!(faults("$ spellwright check nowhere\nerror: cannot read nowhere..."), 1);
    assert_eq!(faults("$ spellwright check nowhere  # exits 1\nerror: cannot read nowhere..."), 1);
    assert_eq!(faults("$ spellwright check nowhere  # exits 2\nerror: cannot read nowhere..."), 0);
    assert_eq!(faults("$ spellwright explain  # exits 1\n..."), 1);
}
