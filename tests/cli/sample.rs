//! The sample world, and the commands that describe Spellwright itself.

use std::path::Path;

use crate::support::{Folder, files_in, repository};

#[test]
fn the_committed_pack_is_what_the_fixtures_convert_to() {
    Folder::new().run(&["convert", &repository("fixtures"), "--check"]).exits(0);
}

#[test]
fn the_sample_has_no_warning_and_passes_its_scenarios() {
    let folder = Folder::new();
    for input in ["fixtures", "out"] {
        folder.run(&["check", &repository(input), "--deny-warnings"]).exits(0);
    }
    folder.run(&["test", &repository("out")]).exits(0);
}

#[test]
fn demo_works_in_an_empty_folder_twice_and_so_does_what_it_suggests() {
    let folder = Folder::new();
    folder.run(&["demo", "my demo"]).exits(0);
    let run = folder.run(&["demo", "my demo"]).exits(0).says("Vas Flam");
    assert!(!run.stdout.replace('\\', "/").contains("/../"), "{}", run.stdout);
    assert!(files_in(&folder.path("my demo/out")) == files_in(Path::new(&repository("out"))));
    assert!(folder.read("my demo/site/index.html").contains("Emberfall"));

    let suggested: Vec<_> =
        run.stdout.lines().filter(|line| line.starts_with("  spellwright ")).collect();
    assert!(suggested.len() > 3);
    for line in suggested {
        // Windows's shells differ from a POSIX one in that a backslash escapes nothing.
        assert!(!line.contains(r"\\"), "{line}");
        let words = shlex::split(&line.replace('\\', "/")).unwrap();
        folder.run(&words[1..].iter().map(String::as_str).collect::<Vec<_>>()).exits(0);
    }
}

#[test]
fn every_command_has_an_example_and_completes() {
    let folder = Folder::new();
    let help = folder.run(&["--help"]).exits(0).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names: Vec<_> = listed
        .take_while(|line| !line.is_empty())
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !matches!(*name, "" | "help"))
        .collect();
    assert_eq!(names.len(), 18);
    let completions = folder.run(&["completions", "bash"]).exits(0).stdout;
    for name in names {
        folder.run(&[name, "--help"]).exits(0).says(&format!("\n  spellwright {name}"));
        assert!(completions.contains(name));
    }
}

fn tombi_accepts(pack: &Path) -> bool {
    let mut tombi = std::process::Command::new("tombi");
    let output = tombi.args(["lint", "--offline"]).current_dir(pack).output().expect("tombi runs");
    println!("{}", String::from_utf8_lossy(&output.stderr));
    output.status.success()
}

#[test]
#[ignore = "needs tombi"]
fn tombi_accepts_the_pack_under_our_schemas_and_sees_a_typo() {
    let folder = Folder::new();
    folder.copy_in(&repository("out"), "out");
    assert!(tombi_accepts(&folder.path("out")));
    folder.edit("out/data/spells.toml", "mantra =", "mantar =");
    assert!(!tombi_accepts(&folder.path("out")));
}

#[test]
fn the_pack_is_the_same_with_windows_line_ends() {
    let folder = Folder::new();
    for (path, bytes) in files_in(Path::new(&repository("out"))) {
        folder.write(
            &format!("crlf/{path}"),
            String::from_utf8(bytes).unwrap().replace('\n', "\r\n"),
        );
    }
    folder.run(&["diff", &repository("out"), "crlf"]).exits(0).says("No differences");
}
