//! Which blocks, scripts and dictionary entries a line names.

use super::Subject;
use crate::uox3::kinds::{item, nested_kind};
use crate::uox3::server::{DfnLine, ListLine, Shape, Target, ValueSpec, get_targets};

/// Calls `each` with every name in a line, and what it should be the name of.
pub(in crate::uox3) fn visit<'a>(
    subject: Subject<'a>,
    entry: &DfnLine<'a>,
    each: &mut impl FnMut(&'a str, &Target),
) {
    if let Some(tag) = entry.tag().filter(|_| !entry.lacks_value()) {
        visit_value(subject, entry.text(), &tag.value, each);
    }
}

/// The same for a value, or the start of one.
pub(in crate::uox3) fn visit_value<'a>(
    subject: Subject<'a>,
    text: &'a str,
    spec: &ValueSpec,
    each: &mut impl FnMut(&'a str, &Target),
) {
    if let Some((kind, name)) = spec.lookup.and_then(|lookup| lookup(text)) {
        return each(name, &Target::Blocks(vec![kind]));
    }
    match (spec.shape, &spec.target) {
        (Shape::Parts(_), _) => {
            spec.split(text).for_each(|(text, part)| visit_value(subject, text, part, each));
        }
        (Shape::WeightedEntry | Shape::NumberOrList, target) => {
            let line = ListLine::new(text);
            let is_blank = line.is_blank() && spec.target_kind() == Some(&item::KIND);
            match (line.nested, target) {
                (Some(nested), _) => each(line.name, &Target::Blocks(vec![nested_kind(nested)])),
                (None, Some(target)) if !is_blank => each(line.name, target),
                (None, _) => {}
            }
        }
        (_, None) => {}
        (Shape::Bases, Some(target)) => {
            get_targets(&subject.library.conventions, text).for_each(|name| each(name, target));
        }
        (Shape::Names(separator), Some(target)) => {
            text.split(separator).for_each(|name| each(name.trim_ascii(), target));
        }
        (_, Some(Target::DictionaryEntry)) if !text.bytes().all(|byte| byte.is_ascii_digit()) => {}
        (_, Some(target)) => each(text, target),
    }
}
