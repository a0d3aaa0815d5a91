use super::example::ANAREA;
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{
    AnareaSpell, CambridgeRules, CambridgeSpell, Chart, Discipline, Number, Rule, Rules, Severity,
    Spell, Table, did_you_mean,
};

pub(super) static RULE: Rule = Rule::new(
    "uncastable-spell",
    Severity::Error,
    "A Cambridge or Anarea spell lacks something that its rules need.",
)
.explain(
    "Both systems need a spell's `level`, and a `school` that they know. A Cambridge chart must \
     start at Excess 0 and have the columns that the spell names, and a backfire that casts a \
     spell needs an Excess. Anarea's bands must rise.",
)
.bad(&[
    MANIFEST,
    ANAREA,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "mist"
system = "vale"
school = "druid"
level = 2
"#,
    ),
])
.good(&[
    MANIFEST,
    ANAREA,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "mist"
system = "vale"
school = "druidic"
level = 2
"#,
    ),
]);

struct Faults<'a> {
    spell: &'a Spell,
    found: &'a mut Found,
}

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    for (spell, rules) in super::spells(context) {
        let mut faults = Faults { spell, found };
        match rules {
            Rules::Cambridge(rules) => faults.cambridge(context, rules),
            _ => faults.anarea(),
        }
    }
}

impl Faults<'_> {
    fn add(&mut self, path: &str, problem: &str, help: impl Into<String>) {
        let message = format!("`{}` {problem}", self.spell.key);
        self.found.push(RULE.on(self.spell, path, message).help(help));
    }

    fn level(&mut self) {
        if self.spell.level.is_none_or(|level| level < 1) {
            self.add("level", "has no level of 1 or more", "give it one, such as `level = 1`");
        }
    }

    fn school(&mut self, known: &[&str]) {
        let choices = || format!("set `school` to one of: {}", known.join(", "));
        match self.spell.school.as_deref() {
            None => self.add("school", "has no school", choices()),
            Some(school) if known.contains(&school) => {}
            Some(school) => {
                let help = did_you_mean(school, known.iter().copied()).unwrap_or_else(choices);
                self.add("school", &format!("is of the unknown school `{school}`"), help);
            }
        }
    }

    fn cambridge(&mut self, context: &Context<'_>, rules: &CambridgeRules) {
        let spell = self.spell;
        let schools = rules.schools.keys().chain([&rules.clerics.school]);
        self.school(&schools.map(String::as_str).collect::<Vec<_>>());
        let is_prayer = spell.school.as_ref() == Some(&rules.clerics.school);
        if !(is_prayer && spell.cambridge.as_ref().is_some_and(|own| own.common_level.is_some())) {
            self.level();
        }
        let Some(own) = &spell.cambridge else { return };
        let chart = super::chart_of(context, spell).map(Table::chart);
        if is_prayer && (own.chart.is_some() || own.backfire.is_some()) {
            let help = "a prayer has no Excess; remove `chart` and `backfire`";
            self.add("cambridge", "is a prayer with a chart or a backfire", help);
        } else if own.chart.is_some() == chart.is_some() {
            self.chart(own, chart.as_ref());
            self.backfire(context, own, chart.as_ref());
        }
    }

    fn chart(&mut self, own: &CambridgeSpell, chart: Option<&Chart>) {
        if chart.is_some_and(|chart| chart.row(0).is_err()) {
            let help = "start its bands at 0, the least Excess that succeeds";
            self.add("cambridge.chart", "has a chart with no row for Excess 0", help);
        }
        for (position, quantity) in own.gives.iter().enumerate() {
            let path = format!("cambridge.gives.{position}");
            let column = quantity.column.as_ref().unwrap_or(&quantity.name);
            let (problem, help) = match (&quantity.amount, chart) {
                (Some(_), _) if quantity.column.is_none() => continue,
                (Some(_), _) => ("from both a column and a formula", "remove one of them".into()),
                (None, Some(chart)) if chart.column(column).is_some() => continue,
                (None, Some(chart)) => {
                    ("from a column that its chart lacks", chart.column_hint(column))
                }
                (None, None) => ("from nowhere", "add an `amount`, or a `chart`".into()),
            };
            self.add(&path, &format!("gives `{}` {problem}", quantity.name), help);
        }
    }

    fn backfire(&mut self, context: &Context<'_>, own: &CambridgeSpell, chart: Option<&Chart>) {
        let backfire = own.backfire_with(chart);
        let Some(key) = &backfire.spell else { return };
        let other = context.index.spell(&self.spell.system, key);
        if other.is_some_and(|other| other.system != self.spell.system) {
            let help = "name a spell of its own system";
            self.add("cambridge.backfire.spell", "backfires into another system's spell", help);
        } else if backfire.excess.is_none() {
            let help = "add `excess = \"2d10\"`, or write `E = 2d10` in the chart's backfire row";
            self.add("cambridge.backfire", "backfires into a spell at no stated Excess", help);
        }
    }

    fn anarea(&mut self) {
        self.level();
        self.school(&Discipline::ALL.iter().map(|one| one.name()).collect::<Vec<_>>());
        let Some(own) = &self.spell.anarea else { return };
        let discipline = self.spell.school.as_deref().and_then(Discipline::named);
        if own.counterspell && discipline.is_some_and(|one| !one.is_thrown()) {
            let help = "only clerical, druidic and elementalist spells can be pure counterspells";
            self.add("anarea.counterspell", "is a counterspell of the wrong discipline", help);
        }
        if own.ult < Number::ZERO {
            self.add("anarea.ult", "takes less than no time to learn", "write 0 hours or more");
        }
        if own.concentration.is_some() && own.bracket.is_none() {
            let help = "add `bracket`, the seconds that it lasts";
            self.add("anarea.concentration", "needs concentration but does not last", help);
        }
        self.choices_and_bands(own);
    }

    fn choices_and_bands(&mut self, own: &AnareaSpell) {
        for (name, parameter) in &own.parameters {
            if parameter.step.is_some_and(|step| step <= Number::ZERO) {
                let path = format!("anarea.parameters.{name}.step");
                self.add(
                    &path,
                    &format!("sells `{name}` in steps of no size"),
                    "write a step above 0",
                );
            }
        }
        if let Some(position) = own.bands.windows(2).position(|pair| pair[0].from >= pair[1].from) {
            let path = format!("anarea.bands.{}", position + 1);
            self.add(
                &path,
                "has a band that does not start above the one before",
                "list bands from the lowest Throw up",
            );
        }
    }
}
