use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Mixin, Mobile, NameIndex, Record, Rule, Severity, Templates, nearest};

pub(super) static RULE: Rule = Rule::new(
    "missing-body",
    Severity::Warning,
    "A creature has no body, of its own or inherited.",
)
.explain(
    "A server shows it as a default body or not at all. In a patch this usually means a mistyped \
     id, which adds a new creature where an old one was to be changed. Bases are left alone, and \
     so is a pack in which no creature has a body.",
)
.bad(&[
    MANIFEST,
    (
        "templates/mobiles/undead.toml",
        r#"[[mobile]]
id = "wight"
body = 0x1A

[[mobile]]
id = "barrow_wight"
hits = 900
"#,
    ),
])
.good(&[
    MANIFEST,
    (
        "templates/mobiles/undead.toml",
        r#"[[mobile]]
id = "wight"
body = 0x1A

[[mobile]]
id = "barrow_wight"
base_id = "wight"
hits = 900
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    let mobiles = &context.pack.mobiles;
    if mobiles.iter().all(|mobile| mobile.body.is_empty()) {
        return;
    }
    let templates = Templates::new(mobiles);
    let bodies = templates.written(|mobile| may_give_body(mobile, context).then_some(()));
    let bases: foldhash::HashSet<usize> = templates.bases().collect();
    let mut embodied = None;
    for (at, mobile) in mobiles.iter().enumerate() {
        let is_base = bases.contains(&at) || mobile.id.starts_with("base");
        if bodies[at].is_some() || is_base || mobile.draw_from.is_some() {
            continue;
        }
        let ids = embodied.get_or_insert_with(|| {
            let with_body = mobiles.iter().zip(&bodies).filter(|(_, body)| body.is_some());
            NameIndex::new(with_body.map(|(mobile, _)| mobile.id.as_str()))
        });
        let help = "give it a body (`body`, or `ID` in UOX3), or a base that has one";
        let help = match nearest(&mobile.id, ids.around(&mobile.id)) {
            Some(near) => format!("did you mean `{near}`? If it is new, {help}"),
            None => help.into(),
        };
        found.push(RULE.on(mobile, "", format!("{} has no body", mobile.address())).help(help));
    }
}

/// Whether a template's own fields give a body, need none, or cannot be judged.
fn may_give_body(mobile: &Mobile, context: &Context<'_>) -> bool {
    let is_random =
        !mobile.variants.is_empty() || mobile.mixins.iter().any(|it| matches!(it, Mixin::OneOf(_)));
    // A missing base, or a line that the reader could not use, is reported already.
    let is_incomplete = !mobile.legacy.is_empty()
        || mobile.origin.lost_a_field
        || mobile.base_id.as_ref().is_some_and(|base| context.index.get(base).is_none());
    let is_of_a_mud = !mobile.magic_resistance.is_empty();
    !mobile.body.is_empty() || mobile.race.is_some() || is_random || is_incomplete || is_of_a_mud
}
