//! `NAME=#`: the dictionary's name for whichever body an NPC ends up with.

use foldhash::HashMap;
use spellwright_schema::{Mobile, Templates};

const FIRST_BODY_NAME: u32 = 3000;
const NAME: &str = "NAME";

pub(super) fn name_by_body(mobiles: &mut [Mobile], dictionary: Option<&HashMap<u32, &str>>) {
    let Some(dictionary) = dictionary else { return };
    let templates = Templates::new(mobiles);
    let naming = templates.written(|fields| {
        let is_by_body = fields.legacy.get(NAME).last().is_some_and(|raw| raw.starts_with('#'));
        (is_by_body || fields.name.is_some() || fields.name_list.is_some()).then_some(is_by_body)
    });
    let bodies = templates.written(|fields| fields.body.first().copied());
    let renamed = |(at, mobile): (usize, &Mobile)| {
        let (_, writer) = naming[at].filter(|(is_by_body, _)| *is_by_body)?;
        // An heir with one base and no body of its own has the right name from that base.
        let differs =
            writer.id == mobile.id || !mobile.body.is_empty() || !mobile.mixins.is_empty();
        let (body, _) = bodies[at].filter(|_| differs)?;
        Some((at, dictionary.get(&(FIRST_BODY_NAME + u32::from(body.0))).copied()))
    };
    let renamed: Vec<_> = mobiles.iter().enumerate().filter_map(renamed).collect();
    for (at, name) in renamed {
        let mobile = &mut mobiles[at];
        mobile.name = name.filter(|name| !name.is_empty()).map(Into::into);
        mobile.legacy.remove(NAME);
        let raw = mobile.name.as_ref().map_or("#".into(), |name| format!("#//{name}"));
        mobile.legacy.push(NAME, raw);
    }
}
