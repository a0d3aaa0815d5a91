use foldhash::HashMap;

use super::UO;
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::model::CHECK_VARIABLES;
use crate::model::effect::variable::{GLOBALS, PROPERTIES};
use crate::references::for_each_formula;
use crate::{
    Action, Declarations, Effect, Element, Formula, Property, Record, Role, Rule, Rules, Severity,
    Skill, Spell, Variable, Vocabulary, did_you_mean,
};

pub(super) static RULE: Rule = Rule::new(
    "unknown-variable",
    Severity::Error,
    "A formula uses a variable that has no value there.",
)
.explain(
    "Every cast that reaches the formula would end in an error. A formula may name a mobile's \
     figures and skills, what its rule set gives, what an effect around it gives, and what a `let`, \
     `resist` or `choose` before it has set. A host's own attributes are `caster.custom.NAME`.",
)
.bad(&[
    MANIFEST,
    UO,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "mend"
system = "uo"
effect = [{ kind = "heal", amount = "caster.magrey / 10" }]
"#,
    ),
])
.good(&[
    MANIFEST,
    UO,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "mend"
system = "uo"
effect = [{ kind = "heal", amount = "caster.magery / 10" }]
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    for system in context.pack.systems.iter().filter(|it| matches!(it.rules, Rules::Uo(_))) {
        for_each_formula(system, |path, formula| {
            report(
                &context.declared,
                system,
                path,
                formula,
                given_by_rules(path),
                system.rules.vocabulary(),
                found,
            );
        });
    }
    let handed = handed_on(context);
    for spell in context.pack.spells.iter().filter(|spell| super::has_formulas(spell)) {
        let Some(system) = context.index.get(&spell.system) else { continue };
        let mut scopes = Scopes::default();
        scopes.walk(
            "effect",
            &spell.effects,
            &mut handed.get(spell.key.as_str()).cloned().unwrap_or_default(),
        );
        for_each_formula(spell, |path, formula| {
            let known = match path.split('.').next() {
                Some("effect") => scopes.at(path),
                Some("tactic") => vec!["circles"],
                Some("requires") => Vec::new(),
                _ => return,
            };
            report(
                &context.declared,
                spell,
                path,
                formula,
                &known,
                system.rules.vocabulary(),
                found,
            );
        });
    }
}

/// The variables that the `uo` rules set for one of their own formulas.
fn given_by_rules(path: &str) -> &'static [&'static str] {
    match path.trim_end_matches(|it: char| it == '.' || it.is_ascii_digit()) {
        "disturb_recovery" => &["progress"],
        "dispel_chance" => &["difficulty", "focus", "master_resistance"],
        "skill_chance" => &CHECK_VARIABLES,
        "damage_roll" => &["amount", "resisted", "advantage"],
        "damage_landing" => &["amount", "resistance", "vulnerable"],
        "regeneration.mana" => &["focus", "trance", "timer", "bonus", "armor"],
        "regeneration.mana_gain" => &["trance"],
        "creatures.table.attacks" | "creatures.table.hinders" => &["circles", "health", "roll"],
        _ if path.starts_with("creatures.table.") => &["circles"],
        _ => &[],
    }
}

/// The variables that some `cast` effect sets for a spell, by that spell's key.
fn handed_on<'a>(context: &Context<'a>) -> HashMap<&'a str, Vec<&'a str>> {
    let mut handed: HashMap<&str, Vec<&str>> = HashMap::default();
    for (_, effect) in context.pack.spells.iter().flat_map(Spell::all_effects) {
        if let Action::Cast { spell, with } = &effect.action {
            let key = spell.rsplit(':').next().unwrap_or(spell);
            handed.entry(key).or_default().extend(with.keys().map(String::as_str));
        }
    }
    handed
}

/// Each effect by its path, with the variables that are set before it.
#[derive(Default)]
struct Scopes<'a>(HashMap<String, (&'a Action, Vec<&'a str>)>);

/// What an effect sets for its own fields, and for the effects inside it.
fn gives(action: &Action, field: &str) -> Option<&'static str> {
    match (action, field) {
        (Action::Cure { .. }, "chance") => Some("poison_level"),
        (Action::React(_), "only" | "becomes" | "effect") => Some("amount"),
        (Action::Repeat(_), "first" | "every" | "effect") => Some("tick"),
        (Action::Channel(_), "every" | "effect") => Some("tick"),
        (Action::Chain(_), "effect") => Some("jump"),
        (Action::Area(_), "effect") => Some("victims"),
        (Action::Damage(_), "then") => Some("amount"),
        _ => None,
    }
}

impl<'a> Scopes<'a> {
    fn walk(&mut self, list: &str, effects: &'a [Effect], known: &mut Vec<&'a str>) {
        for (index, effect) in effects.iter().enumerate() {
            let (path, action) = (format!("{list}.{index}"), &effect.action);
            self.0.insert(path.clone(), (action, known.clone()));
            known.extend(match action {
                Action::Let { name, .. } | Action::Report { name, .. } => Some(name.as_str()),
                Action::Resist(_) => Some("resisted"),
                Action::Check { .. } => Some("passed"),
                Action::Choose { .. } => Some("choice"),
                _ => None,
            });
            for (below, inner) in effect.lists() {
                let mut inside = known.iter().copied().chain(gives(action, "effect")).collect();
                self.walk(&format!("{path}.{below}"), inner, &mut inside);
            }
        }
    }

    fn at(&self, path: &str) -> Vec<&'a str> {
        let innermost = path
            .rmatch_indices('.')
            .find_map(|(at, _)| Some((self.0.get(&path[..at])?, &path[at + 1..])));
        let Some(((action, known), field)) = innermost else { return Vec::new() };
        known.iter().copied().chain(gives(action, field)).collect()
    }
}

fn report(
    declared: &Declarations,
    record: &dyn Record,
    path: &str,
    formula: &Formula,
    locals: &[&str],
    vocabulary: Vocabulary,
    found: &mut Found,
) {
    for (name, meaning) in formula.variables().zip(formula.meanings()) {
        let is_known = match meaning {
            _ if path == "skill_chance" => locals.contains(&name),
            Variable::Local if let Some(element) = name.strip_prefix(Element::VARIABLE_PREFIX) => {
                declared.element(element).is_some() && locals.contains(&"amount")
            }
            Variable::Local => {
                locals.contains(&name) || Vocabulary::lists(vocabulary.variables, name)
            }
            Variable::Mobile(Role::Other, _) if !locals.contains(&"amount") => false,
            Variable::Mobile(_, Property::Named(attribute)) => {
                declared.figure(attribute).is_some()
                    || [Vocabulary::COMMON_ATTRIBUTES, vocabulary.attributes]
                        .into_iter()
                        .any(|known| Vocabulary::lists(known, attribute))
            }
            _ => true,
        };
        if !is_known {
            let message = format!("`{name}` has no value in `{path}` of {}", record.address());
            found.push(
                RULE.on(record, path, message).help(help(declared, name, locals, vocabulary)),
            );
        }
    }
}

fn help(declared: &Declarations, name: &str, locals: &[&str], vocabulary: Vocabulary) -> String {
    if name.starts_with("other.") && !locals.contains(&"amount") {
        return "`other` is known only inside a `react`".into();
    }
    if let Some(element) = name.strip_prefix(Element::VARIABLE_PREFIX) {
        return match declared.element(element) {
            Some(_) => "an element is known only inside a `react`".into(),
            None => did_you_mean(element, declared.elements().map(Element::name))
                .unwrap_or_else(|| "add it to the `elements` of a system".into()),
        };
    }
    let figures =
        PROPERTIES.iter().map(|it| it.0).chain(Skill::ALL.iter().map(|skill| skill.name()));
    let figures: Vec<&str> = figures
        .chain(vocabulary.attributes.iter().copied())
        .chain(["karma", "fame"])
        .chain(declared.figures())
        .collect();
    if figures.contains(&name) {
        return format!("say whose it is: `caster.{name}` or `target.{name}`");
    }
    let owned = ["caster", "target"]
        .into_iter()
        .flat_map(|role| figures.iter().map(move |it| format!("{role}.{it}")));
    let owned: Vec<String> = owned.collect();
    let all = owned
        .iter()
        .map(String::as_str)
        .chain(locals.iter().copied())
        .chain(GLOBALS.iter().map(|it| it.0));
    did_you_mean(name, all).unwrap_or_else(|| "set it with a `let` effect before this one".into())
}
