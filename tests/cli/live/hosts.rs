//! The example hosts in C and C#. `.ci/run` builds the library and the Rust host for these tests.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{BINARY, Folder, repository};

const SEED: &str = "7";

fn built(below: &str) -> PathBuf {
    let path = Path::new(BINARY).with_file_name(below);
    assert!(path.exists(), "{path:?} is missing; run `cargo build --workspace --lib --examples`");
    path
}

/// The folder of the shared library.
fn library() -> PathBuf {
    let mut path = built("libspellwright_ffi.so");
    path.pop();
    path
}

#[track_caller]
fn output(command: &mut Command) -> String {
    let output = command.env("LD_LIBRARY_PATH", library()).output();
    let output = output.unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(output.status.success(), "{command:?}:\n{stdout}\n{stderr}");
    stdout
}

/// A folder with `pack`: the classic spells alone, which valgrind loads far sooner than the sample.
fn folder_with_pack() -> Folder {
    let folder = Folder::with(&[("source/pack.toml", "format = 2\n")]);
    folder.run(&["convert", "source", "--preset", "magery", "-o", "pack"]).exits(0);
    folder
}

fn rust_events(pack: &Path) -> String {
    let events = output(Command::new(built("examples/host")).arg(pack).arg(SEED));
    for expected in [r#""element":"fire""#, r#""status":"poison""#, "and 100 strength"] {
        assert!(events.contains(expected), "no {expected} in:\n{events}");
    }
    events
}

/// Compiles a C program with the example's world, and gives a command that runs it under valgrind.
fn c_program(folder: &Folder, source: &str) -> Command {
    let program = folder.path("program");
    output(
        Command::new("cc")
            .args(["-std=c11", "-g", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-o"])
            .arg(&program)
            .args([source, "examples/c/world.c", "-Iffi/include", "-Iexamples/c"])
            .arg("-L")
            .arg(library())
            .arg("-lspellwright_ffi")
            .current_dir(repository("")),
    );
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--quiet", "--error-exitcode=9", "--leak-check=full"]);
    // Blocks that Rust's libraries hold for the whole process by a pointer to their interior are
    // "possibly lost" to valgrind. A real leak is definite or indirect.
    valgrind.arg("--errors-for-leak-kinds=definite,indirect").arg(program);
    valgrind.arg(folder.path("pack"));
    valgrind
}

#[test]
#[ignore = "needs the C library, a C compiler and valgrind"]
fn the_c_host_gives_the_rust_hosts_events_and_is_clean_under_valgrind() {
    let folder = folder_with_pack();
    let events = output(c_program(&folder, "examples/c/host.c").arg(SEED));
    assert_eq!(events, rust_events(&folder.path("pack")));
}

#[test]
#[ignore = "needs the C library, a C compiler and valgrind"]
fn a_c_hosts_mistakes_come_back_as_values() {
    output(&mut c_program(&folder_with_pack(), "ffi/tests/misuse.c"));
}

#[test]
#[ignore = "needs the C library and the .NET SDK"]
fn the_c_sharp_host_gives_the_rust_hosts_events() {
    let (folder, pack) = (Folder::new(), PathBuf::from(repository("out")));
    folder.copy_in(&repository("examples/csharp"), "source");
    let dotnet = |arguments: &[&str]| {
        let mut command = Command::new("dotnet");
        command.env("DOTNET_CLI_TELEMETRY_OPTOUT", "1").env("DOTNET_NOLOGO", "1");
        output(command.args(arguments).current_dir(folder.path("")))
    };
    dotnet(&["build", "source", "--disable-build-servers", "--output", "built"]);
    assert_eq!(dotnet(&["built/Host.dll", &repository("out"), SEED]), rust_events(&pack));
}
