use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::REGIONS;
use super::{Found, Subject, excerpt};
use crate::uox3::kinds::race::{BEARDMAX, BEARDMIN, HAIRMAX, HAIRMIN, SKINMAX, SKINMIN};
use crate::uox3::kinds::region::{INSTANCEID, X1, X2, Y1, Y2};
use crate::uox3::kinds::{location, race, region, spawn, zone};
use crate::uox3::server::{DfnLine, GET, TagName};

pub(super) static RULE: Rule = Rule::new(
    "incomplete-rectangle",
    Severity::Warning,
    "A rectangle, or another group of tags, lacks one of its lines.",
)
.explain(
    "A region's rectangle is made at its `Y2` from the latest `X1`, `Y1` and `X2`, so a missing \
     one is taken from the rectangle before, and a missing `Y2` loses it. So it is with \
     `INSTANCEID` in `[INSTALOG]` and `[SOSAREAS]`, `Z` in `[JAILS]`, and the upper end of a \
     race's hues. A spawn's missing corner is 0.",
)
.bad(&[(REGIONS, "[REGION 1]\n{\nX1=10\nY1=10\nY2=40\n}\n")])
.good(&[(REGIONS, "[REGION 1]\n{\nX1=10\nY1=10\nX2=40\nY2=40\n}\n")]);

const CORNERS: [TagName; 4] = [X1, Y1, X2, Y2];

/// Some tags, and the one that makes an entry of them.
type Group = (&'static [TagName], TagName);

pub(super) fn check(subject: Subject<'_>, found: &mut Found) {
    let groups: &[Group] = match subject.block.kind {
        kind if kind == &spawn::KIND => return found.extend(check_spawn(subject)),
        kind if kind == &region::KIND => &[(&[X1, Y1, X2], Y2)],
        kind if kind == &zone::INSTANT_LOGOUT || kind == &zone::SHIPWRECKS => {
            &[(&CORNERS, INSTANCEID)]
        }
        kind if kind == &zone::JAILS => &[(&[location::X, location::Y], location::Z)],
        kind if kind == &race::KIND => {
            &[(&[SKINMIN], SKINMAX), (&[HAIRMIN], HAIRMAX), (&[BEARDMIN], BEARDMAX)]
        }
        _ => return,
    };
    groups.iter().for_each(|&group| check_group(subject, group, found));
}

fn check_group(subject: Subject<'_>, (members, last): Group, found: &mut Found) {
    let mut pending: Vec<&DfnLine<'_>> = Vec::new();
    let lost = |entry: &DfnLine<'_>| {
        let fault = format!("`{}` is lost, since no `{last}` completes it", excerpt(entry.line));
        subject.report(&RULE, entry.line, fault).help(format!("add `{last}`, or correct the tag"))
    };
    // Whether the group so far has a finding already.
    let mut is_reported = false;
    for entry in subject.entries() {
        match entry.name() {
            None => is_reported |= !pending.is_empty(),
            Some(name) if name == last => {
                let missing = members.iter().find(|&&it| !pending.iter().any(|seen| seen.is(it)));
                if let Some(missing) = missing.filter(|_| !is_reported) {
                    let fault = format!("`{}` has no `{missing}` of its own", excerpt(entry.line));
                    let help = format!("put `{missing}` above it");
                    found.push(subject.report(&RULE, entry.line, fault).help(help));
                }
                pending.clear();
                is_reported = false;
            }
            Some(name) if members.contains(&name) => {
                if let Some(at) = pending.iter().position(|seen| seen.is(name)) {
                    let earlier = pending.remove(at);
                    found.extend((!is_reported).then(|| lost(earlier)));
                    is_reported = true;
                }
                pending.push(entry);
            }
            Some(_) => {}
        }
    }
    found.extend(pending.first().filter(|_| !is_reported).map(|entry| lost(entry)));
}

fn check_spawn(subject: Subject<'_>) -> Option<Diagnostic> {
    let missing = CORNERS.into_iter().find(|&tag| subject.last(tag).is_none())?;
    let given = CORNERS.into_iter().find_map(|tag| subject.last(tag))?;
    (subject.last(GET).is_none() && !subject.has_unknown_tag()).then(|| {
        let fault = format!("its area has no `{missing}`, which is then 0");
        subject.report(&RULE, given.line, fault).help(format!("add `{missing}`"))
    })
}
