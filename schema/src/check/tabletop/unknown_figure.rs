use super::example::ANAREA;
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::references::for_each_formula;
use crate::{
    CambridgeStat, Characteristic, Discipline, Formula, Record, Rule, Rules, Severity, Spell,
    Table, did_you_mean,
};

pub(super) static RULE: Rule = Rule::new(
    "unknown-figure",
    Severity::Error,
    "A Cambridge or Anarea formula uses a figure that is not known at that point.",
)
.explain(
    "Figures are worked out in order, and each formula may use only those that come before it: a \
     caster's spell points cannot depend on a Throw. The settings that describe a caster, such as \
     `max_sp`, cannot roll dice either.",
)
.bad(&[MANIFEST, ("data/systems/vale.toml", "rules = \"anarea\"\nsp_cost = \"2 * spell.lvl\"\n")])
.good(&[MANIFEST, (ANAREA.0, "rules = \"anarea\"\nsp_cost = \"2 * spell.level\"\n")]);

/// The fields that may roll dice, by the start of their paths.
const ROLLED: [&str; 10] = [
    "die",
    "clerics.die",
    "ban_days",
    "sp_dice",
    "throw",
    "abort_blowback",
    "cambridge",
    "anarea.bands",
    "effect",
    "require",
];

type Names = Vec<String>;

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    for system in &context.pack.systems {
        match system.rules {
            Rules::Cambridge(_) => each_formula(system, found, cambridge_setting),
            Rules::Anarea(_) => each_formula(system, found, anarea_setting),
            _ => {}
        }
    }
    for (spell, rules) in super::spells(context) {
        let chart = super::chart_of(context, spell).map(Table::chart);
        let own = spell.cambridge.as_deref();
        if own.is_some_and(|own| own.chart.is_some() && chart.is_none()) {
            continue;
        }
        let given = own.map(|own| own.quantities(chart.as_ref())).unwrap_or_default();
        let given: Names = given.iter().map(|one| format!("cast.{}", one.name)).collect();
        each_formula(spell, found, |path| match rules {
            Rules::Cambridge(rules) => {
                cambridge_spell(path, spell.school.as_ref() == Some(&rules.clerics.school), &given)
            }
            _ => anarea_spell(path, spell),
        });
    }
}

fn each_formula(record: &dyn Record, found: &mut Found, known_at: impl Fn(&str) -> Names) {
    for_each_formula(record, |path, formula| {
        let mut report = |problem: String, help: String| {
            let message = format!("`{path}` of {} {problem}", record.address());
            found.push(RULE.on(record, path, message).help(help));
        };
        if formula.is_random() && !ROLLED.iter().any(|start| path.starts_with(start)) {
            report("rolls dice".into(), "it must give the same value every time".into());
        }
        let known = known_at(path);
        for name in unknown(path, formula, &known) {
            let listed = || format!("it can use: {}", known.join(", "));
            let help = did_you_mean(name, known.iter().map(String::as_str)).unwrap_or_else(listed);
            report(format!("uses `{name}`, which is not known there"), help);
        }
    });
}

/// In an effect, only the `cast.` figures are the rule set's to give.
fn unknown<'a>(path: &str, formula: &'a Formula, known: &Names) -> Vec<&'a str> {
    let is_shared = path.starts_with("effect") || path.starts_with("require");
    let own = formula.variables().filter(|name| !is_shared || name.starts_with("cast."));
    own.filter(|name| !known.iter().any(|it| it == name)).collect()
}

fn add(names: &mut Names, group: &str, members: impl IntoIterator<Item: AsRef<str>>) {
    names.extend(members.into_iter().map(|name| format!("{group}.{}", name.as_ref())));
}

fn cambridge_setting(path: &str) -> Names {
    let mut names = Names::new();
    add(&mut names, "caster", CambridgeStat::ALL.iter().map(|stat| stat.name()).chain(["level"]));
    let (spell, cast): (&[&str], &[&str]) = match path {
        "clerics.piety" => (&[], &[]),
        "clerics.level" => (&["common_level"], &[]),
        "hurry_penalty" | "split_second_penalty" => (&["level"], &["time", "standard_time"]),
        "ban_days" => (&["level"], &["excess"]),
        _ => (&["level"], &[]),
    };
    add(&mut names, "spell", spell);
    add(&mut names, "cast", cast);
    names
}

fn cambridge_spell(path: &str, is_prayer: bool, given: &[String]) -> Names {
    let mut names = cambridge_setting(path);
    // What a spell requires is checked before anything is rolled.
    let is_rolled = !path.starts_with("require");
    add(&mut names, "cast", if is_prayer { Some("points") } else { is_rolled.then_some("excess") });
    let position = path.strip_prefix("cambridge.gives.").and_then(|rest| rest.split('.').next());
    let earlier = match position.and_then(|position| position.parse().ok()) {
        Some(position) => position,
        None if !is_rolled || path.starts_with("cambridge.backfire") => 0,
        None => given.len(),
    };
    names.extend(given.iter().take(earlier).cloned());
    names
}

fn anarea_setting(path: &str) -> Names {
    let field = path.split('.').next().unwrap_or_default();
    match field {
        "chmod" => return vec!["value".into()],
        "chmod_half" => return vec!["value".into(), "chmod".into()],
        "sp_dice" => return Names::new(),
        _ => {}
    }
    // Each of these settings gives the figures beside it to all that come later.
    let order: [(&str, &[&str]); 5] = [
        ("at", &["at", "sp_roll"]),
        ("max_sp", &["max_sp", "sp", "ist"]),
        ("break_points", &[]),
        ("sll", &["sll"]),
        ("spell_sll", &["usl"]),
    ];
    let earlier = order.iter().take_while(|(setting, _)| *setting != field);
    let characteristics = || Characteristic::ALL.iter().map(|one| one.name());
    let mut names = Names::new();
    add(&mut names, "caster", characteristics().chain(["mul"]));
    add(&mut names, "caster", Discipline::ALL.iter().map(|one| one.name()));
    add(&mut names, "caster", earlier.flat_map(|(_, gives)| *gives));
    for modifier in ["chmod", "chmod_half"] {
        add(&mut names, modifier, characteristics().chain((field != "at").then_some("at")));
    }
    match field {
        "extension" => add(&mut names, "cast", ["brackets"]),
        "at" | "max_sp" | "break_points" | "sll" | "ult_modifier" | "light_concentration" => {}
        _ => names.extend(["spell.level", "caster.level"].map(String::from)),
    }
    names
}

fn anarea_spell(path: &str, spell: &Spell) -> Names {
    if path == "anarea.sll" {
        return anarea_setting("spell_sll");
    }
    let mut names = anarea_setting(path);
    add(&mut names, "cast", spell.anarea.iter().flat_map(|own| own.parameters.keys()));
    match path.split('.').take(2).collect::<Vec<_>>()[..] {
        ["anarea", "parameters"] => names.push("steps".into()),
        ["anarea", "bands"] => add(&mut names, "cast", ["throw"]),
        ["anarea" | "requires", _] => {}
        _ => add(&mut names, "cast", ["throw", "amount"]),
    }
    names
}
