mod amounts;
mod unread;

use foldhash::HashSet;

use super::UO;
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{
    Action, Activator, AreaShape, Chain, Channel, Damage, DamageStage, Destination, Effect, Field,
    React, Rule, Rules, Severity, Spell, Summon, TargetKind, Trigger, Variable,
};

pub(super) static RULE: Rule = Rule::new(
    "ineffective-field",
    Severity::Warning,
    "A field of an effect or a spell can change nothing.",
)
.explain(
    "Another field overrules it, it needs one that is missing, nothing reads it, or it is an empty \
     list, an amount of nothing or a timer that never comes due. The spell still runs, but not as \
     it reads.",
)
.bad(&[
    MANIFEST,
    UO,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "ward"
system = "uo"
effect = [{ kind = "status", name = "ward", lasts = 9, effect = [{ kind = "react", to = "expiry", becomes = 0 }] }]
"#,
    ),
])
.good(&[
    MANIFEST,
    UO,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "ward"
system = "uo"
effect = [{ kind = "status", name = "ward", lasts = 9, effect = [{ kind = "react", to = "damage_taken", becomes = 0 }] }]
"#,
    ),
]);

/// Whether a field is idle, the field, and how to mend that.
type Test = (bool, &'static str, &'static str);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    let has_uo = context.pack.systems.iter().any(|it| matches!(it.rules, Rules::Uo(_)));
    let timed = context.pack.spells.iter().filter(|spell| spell.cooldown.is_some());
    let timed_groups = timed.filter_map(|spell| spell.cooldown_group.as_ref()).collect();
    for spell in context.pack.spells.iter().filter(|spell| !spell.origin.lost_a_field) {
        let mut report = |prefix: &str, tests: Vec<Test>| {
            for (_, field, help) in tests.into_iter().filter(|&(is_idle, ..)| is_idle) {
                let path = format!("{prefix}{field}");
                let message = format!("`{path}` of `{}` does nothing", spell.key);
                found.push(RULE.on(spell, &path, message).help(help));
            }
        };
        report("", of_spell(spell, context, &timed_groups));
        let rules = context.index.get(&spell.system).map(|system| &system.rules);
        let is_irresistible = !spell.resistable
            && unread::is_authored(spell)
            && matches!(rules, Some(Rules::Uo(rules)) if !rules.always_resistable);
        for (path, effect) in spell.all_effects() {
            let mut tests = of_action(&effect.action, spell, has_uo);
            if let Action::Resist(resist) = &effect.action {
                let is_idle = is_irresistible && resist.chance.is_none() && resist.window.is_none();
                tests.push((
                    is_idle,
                    "kind",
                    "mark the spell `resistable`, or give this a `chance`",
                ));
            }
            tests.extend(amounts::of_action(&effect.action));
            report(&format!("{path}."), tests);
        }
    }
}

fn of_spell(spell: &Spell, context: &Context<'_>, timed_groups: &HashSet<&String>) -> Vec<Test> {
    let mut tests = Vec::new();
    if let Some(how) = spell.activation {
        let is_idle = how.on_step && how.by != Activator::Fixture;
        tests.push((is_idle, "activation.on_step", "only a `fixture` is stepped on"));
        let raises = |(_, it): &(_, &Effect)| matches!(it.action, Action::Resurrect { .. });
        let is_idle = how.accept_within.is_some() && !spell.all_effects().iter().any(raises);
        tests.push((is_idle, "activation.accept_within", "it applies to a `resurrect` effect"));
    }
    if let Some(group) = &spell.cooldown_group {
        let is_idle = !timed_groups.contains(group);
        tests.push((is_idle, "cooldown_group", "no spell of this group has a `cooldown`"));
    }
    let Some(system) = context.index.get(&spell.system) else { return tests };
    let Rules::Uo(rules) = &system.rules else { return tests };
    tests.extend(unread::of_spell(spell, system, context));
    let is_idle = spell.reflectable && !(spell.harmful && spell.target == Some(TargetKind::Mobile));
    tests.push((is_idle, "reflectable", "only a `harmful` spell aimed at a mobile is turned back"));
    let is_idle = spell.circle.is_some() && rules.circle(spell).is_none() && spell.mana.is_none();
    tests.push((is_idle, "circle", "the system's `circles` lack it, so it gives no mana or delay"));
    let is_aimed = spell.target.unwrap_or_default() != TargetKind::None;
    tests.push((
        !is_aimed && spell.activation.is_none() && travels_nowhere(&spell.effects),
        "effect",
        "a `teleport` or a `gate` needs a place: give the spell a `target`, or a `choose` with one",
    ));
    if let Some(tactic) = &spell.tactic {
        let is_idle = tactic.picks.is_empty() && rules.creatures.table.is_some();
        tests.push((is_idle, "tactic", "creatures pick from the system's table; give it `picks`"));
        let is_idle = !tactic.picks.is_empty() && rules.creatures.table.is_none();
        tests.push((is_idle, "tactic.picks", "the system has no `creatures.table`; use `weight`"));
    }
    let is_timeless = spell.cast_delay.is_none() && rules.circle(spell).is_none();
    let is_idle = spell.cast_delay_scale.is_some() && is_timeless;
    tests.push((
        is_idle,
        "cast_delay_scale",
        "give the spell a `cast_delay` or a `circle` to scale",
    ));
    tests
}

/// Whether effects lead to the spell's place without a choice that gives it one.
fn travels_nowhere(effects: &[Effect]) -> bool {
    let first = effects.iter().find_map(|effect| match &effect.action {
        Action::Choose { options } if options.iter().any(|it| it.place.is_some()) => Some(false),
        Action::Teleport { to: Destination::Place } | Action::Gate { .. } => Some(true),
        _ => None,
    });
    first.unwrap_or(false)
}

fn of_action(action: &Action, spell: &Spell, has_uo: bool) -> Vec<Test> {
    const FILL: &str = "put something in the list, or remove the effect";
    match action {
        Action::Damage(damage) => of_damage(damage),
        Action::React(react) => of_reaction(react, has_uo),
        Action::Summon(summon) => of_summon(summon, spell),
        Action::Field(field) => of_field(field),
        Action::Modify(modify) => vec![
            (modify.changes().next().is_none(), "stats", "list `stats`, `skills` or `resistances`"),
            (
                modify.cuts_pools && modify.stats.iter().all(|stat| stat.pool().is_none()),
                "cuts_pools",
                "only strength, dexterity and intelligence have a pool",
            ),
        ],
        Action::Resist(resist) => {
            const WINDOW: &str = "a `window` makes it a plain skill check; keep one of the two";
            let has_window = resist.window.is_some();
            vec![
                (has_window && resist.chance.is_some(), "chance", WINDOW),
                (has_window && resist.circle.is_some(), "circle", WINDOW),
            ]
        }
        Action::Let { name, .. } => vec![(
            is_built_in(name),
            "name",
            "formulas read the engine's own variable of that name; choose another",
        )],
        Action::Cast { with, .. } => vec![(
            with.keys().any(|name| is_built_in(name)),
            "with",
            "formulas read the engine's own variable of one of these names; choose another",
        )],
        Action::Create { items, .. } => vec![(items.is_empty(), "items", FILL)],
        Action::Choose { options } => vec![(options.is_empty(), "option", FILL)],
        Action::Repeat(repeat) => vec![(repeat.effects.is_empty(), "effect", FILL)],
        Action::Area(area) => vec![
            (
                area.shape == AreaShape::Circle && area.width.is_some(),
                "width",
                "only a `cone` or a `line` has one; give the area that `shape`",
            ),
            (area.effects.is_empty(), "effect", FILL),
        ],
        Action::Group { effects }
        | Action::Delay { effects, .. }
        | Action::Chain(Chain { effects, .. })
        | Action::Channel(Channel { effects, .. }) => {
            vec![(effects.is_empty(), "effect", FILL)]
        }
        _ => Vec::new(),
    }
}

/// Whether no `let` can hide a variable.
fn is_built_in(name: &str) -> bool {
    !matches!(
        Variable::named(name),
        Variable::Local
            | Variable::BaseDamage
            | Variable::DamageDelay
            | Variable::Mobile(_, crate::Property::Named(_))
    )
}

fn of_damage(damage: &Damage) -> Vec<Test> {
    let is_unresisted = damage.direct || damage.skips == Some(DamageStage::Roll);
    vec![
        (
            is_unresisted && damage.resisted_share.is_some(),
            "resisted_share",
            "this damage cannot be resisted; remove `direct` or `skips`",
        ),
        (damage.blameless && damage.leech > 0, "leech", "`blameless` damage has no one to heal"),
        (damage.direct && damage.skips.is_some(), "skips", "`direct` damage skips every stage"),
    ]
}

fn of_reaction(react: &React, has_uo: bool) -> Vec<Test> {
    const COST: &str = "a `mana_cost` reaction reads only `only` and `becomes`";
    let (is_cost, has_effects) = (react.to == Trigger::ManaCost, !react.effects.is_empty());
    vec![
        (is_cost && has_effects, "effect", COST),
        (
            react.element.is_some() && react.to != Trigger::BlowDealt,
            "element",
            "it changes a `blow_dealt`; to answer one element only, use `only = \"element.NAME\"`",
        ),
        (is_cost && react.once, "once", COST),
        (is_cost && !has_uo, "to", "only spells under the `uo` rules ask for their `mana_cost`"),
        (
            react.to == Trigger::Expiry && react.becomes.is_some(),
            "becomes",
            "an expiry has no amount; give the reaction an `effect`",
        ),
        (
            react.becomes.is_none() && react.element.is_none() && !has_effects && !react.once,
            "to",
            "give the reaction `becomes`, `once` or an `effect`",
        ),
    ]
}

fn of_summon(summon: &Summon, spell: &Spell) -> Vec<Test> {
    let (has_list, has_creatures) = (summon.list.is_some(), !summon.creatures.is_empty());
    let is_picked = summon.pick.is_some();
    vec![
        (!has_list && !has_creatures, "creatures", "name `creatures` or a `list`"),
        (has_list && is_picked, "list", "`pick` chooses among `creatures`; keep one of the two"),
        (has_list && has_creatures && !is_picked, "creatures", "the `list` takes their place"),
        (summon.ownerless && summon.slots.is_some(), "slots", "an `ownerless` creature takes none"),
        (
            summon.hunts && spell.target == Some(TargetKind::Location),
            "hunts",
            "it hunts the spell's target; give the spell `target = \"mobile\"`",
        ),
    ]
}

fn of_field(field: &Field) -> Vec<Test> {
    const TOUCH: &str = "give the field an `effect` for those that it touches";
    let is_inert = field.effects.is_empty();
    vec![
        (field.pieces == 0, "pieces", "a field needs at least one piece"),
        (field.under_mobiles && !field.blocks, "under_mobiles", "it matters only with `blocks`"),
        (is_inert && field.every.is_some(), "every", TOUCH),
        (is_inert && field.rests.is_some(), "rests", TOUCH),
    ]
}
