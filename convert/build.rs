//! The presets are embedded, and Cargo cannot see that by itself.

fn main() {
    println!("cargo::rerun-if-changed=presets");
}
