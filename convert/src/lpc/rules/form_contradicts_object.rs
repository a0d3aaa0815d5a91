use spellwright_schema::internal::slug;
use spellwright_schema::{Components, Diagnostic, MudSkill, Rule, Severity, Span, Spell};

use super::example::{FORM, FORM_PATH, OBJECT};
use crate::lpc::link::component_name;
use crate::lpc::object::{Definition, Given};

pub(super) static RULE: Rule = Rule::new(
    "form-contradicts-object",
    Severity::Warning,
    "A form says one thing and the spell's object another.",
)
.explain(
    "The verb, mana, casting time, difficulty, element, form, their minimums and the components \
     are compared wherever both sides give a plain value. Players get what the object does, but \
     the pack holds what the form says, so mend whichever is wrong before you rely on it.",
)
.bad(&[
    OBJECT,
    (
        FORM_PATH,
        "Name:   Mist\nObject: /d/Moor/spells/mist.c\nCost:   15 mana\nSkills: Water, Illusion\n",
    ),
])
.good(&[OBJECT, FORM]);

struct Comparison<'a> {
    spell: &'a Spell,
    found: Vec<Diagnostic>,
}

pub(crate) fn faults(spell: &Spell, definition: &Definition) -> Vec<Diagnostic> {
    let settings = &definition.settings;
    let own = spell.cdlib.as_deref().cloned().unwrap_or_default();
    let mut comparison = Comparison { spell, found: Vec::new() };
    let verb = definition.verb.clone().map(|verb| (verb, definition.span.clone()));
    comparison.compare("", "the verb", spell.verb.as_ref(), &verb);
    comparison.compare("mana", "the mana", spell.mana.as_ref(), &settings.mana);
    if let Some((mana, span)) = &settings.mana {
        if let Some(cases) = own.mana_cases {
            let said = format!("{} on the caster and {} on others", cases.on_self, cases.on_other);
            comparison.differ("mana", "the mana", &said, &mana.to_string(), span);
        }
        if let Some(range) = own.mana_range.filter(|range| !(range.low..=range.high).contains(mana))
        {
            let said = format!("{} to {}", range.low, range.high);
            comparison.differ("mana", "the mana", &said, &mana.to_string(), span);
        }
    }
    comparison.compare("cast_delay", "the casting time", spell.cast_delay.as_ref(), &settings.time);
    comparison.compare(
        "cdlib.difficulty",
        "the difficulty",
        own.difficulty.as_ref(),
        &settings.task,
    );
    for ((skill, minimum), span) in settings.skills.iter().flatten() {
        let kind = MudSkill::of(skill);
        let rival = spell.skills.iter().find(|listed| MudSkill::of(listed) == kind);
        if let Some(rival) = rival.filter(|_| !spell.skills.contains(skill)) {
            let what = if kind == MudSkill::Element { "the element" } else { "the form skill" };
            comparison.differ("skills", what, rival, skill, span);
        }
        let minimum = minimum.map(|minimum| (minimum, span.clone()));
        comparison.compare(
            "skills",
            &format!("the minimum of {skill}"),
            own.minimums.get(skill),
            &minimum,
        );
    }
    if let (Some(Components::List(listed)), Some((ids, span))) =
        (&spell.components, &settings.ingredients)
        && !agree(listed, ids)
    {
        let names: Vec<_> = ids.iter().map(|id| component_name(id)).collect();
        comparison.differ(
            "components",
            "the components",
            &in_words(listed),
            &in_words(&names),
            span,
        );
    }
    comparison.found
}

/// An id such as `_moor_rue_herb` is not a form's wording, so one shared word is agreement.
fn agree(listed: &[String], ids: &[String]) -> bool {
    let words = |names: &[String]| -> foldhash::HashSet<String> {
        let joined = slug(&names.join(" "));
        joined
            .split('_')
            .map(|word| word.trim_end_matches('s').into())
            .filter(|word: &String| word.len() > 2)
            .collect()
    };
    let covers = |names: &[String], other: &[String]| {
        let known = words(other);
        names.chunks(1).all(|name| !words(name).is_disjoint(&known))
    };
    covers(listed, ids) && covers(ids, listed)
}

fn in_words(names: &[String]) -> String {
    if names.is_empty() { "none".into() } else { names.join(" and ") }
}

impl Comparison<'_> {
    fn compare<T: PartialEq + ToString>(
        &mut self,
        path: &str,
        what: &str,
        said: Option<&T>,
        given: &Given<T>,
    ) {
        if let (Some(said), Some((done, span))) = (said, given)
            && said != done
        {
            self.differ(path, what, &said.to_string(), &done.to_string(), span);
        }
    }

    fn differ(&mut self, path: &str, what: &str, said: &str, done: &str, span: &Span) {
        let message = format!("the form gives {what} as {said}, but the object sets {done}");
        let help = format!("correct the form, or the call at {}:{}", span.file().name, span.line());
        self.found.push(RULE.at(self.spell.origin.span_of(path), message).help(help));
    }
}
