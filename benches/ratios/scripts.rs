//! A Fireball in Lua beside the one in data.

use crate::bench::{Bench, Outcome, Target};
use crate::engine::{classic, fireball};

const SCRIPT: &str = r#"
function NAME.cast(caster, target)
  spell.apply({ kind = "damage", amount = "10..16", element = "fire", after = 0.5 })
end"#;

pub(crate) fn run(bench: &mut Bench) -> Outcome {
    let with_script_for = |key: &str, casts| {
        let folder = tempfile::tempdir()?;
        std::fs::create_dir_all(folder.path().join("scripts/spells"))?;
        let script = format!("NAME = {{}}{SCRIPT}").replace("NAME", key);
        std::fs::write(folder.path().join(format!("scripts/spells/{key}.lua")), script)?;
        fireball(&classic(folder.path())?, 0, casts)
    };
    let data = fireball(&classic(tempfile::tempdir()?.path())?, 0, 200_000)?;
    let beside = with_script_for("harm", 200_000)?;
    bench.report(
        "a data Fireball in a pack with scripts, over one without",
        beside / data,
        "×",
        Target::AtMost(1.1),
    );
    bench.report(
        "a Lua Fireball, over the data one",
        with_script_for("fireball", 20_000)? / data,
        "×",
        Target::None,
    );
    Ok(())
}
