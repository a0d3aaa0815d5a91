//! `demo` embeds the fixtures, and Cargo cannot see that by itself.

fn main() {
    println!("cargo::rerun-if-changed=fixtures");
}
