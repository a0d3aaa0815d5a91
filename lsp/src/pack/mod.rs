//! An editor's questions about a place in a pack's TOML. Keys come from the JSON Schemas, and ids
//! from the records of the last check.

mod names;
mod schema;
pub(crate) mod words;

use std::ops::Range;

use spellwright_check::Checked;
use spellwright_convert::editor::{SuggestionKind, Suggestions};
use spellwright_schema::{Kind, Pack, SourceFile};

pub(crate) use names::refuse_if_attachments_name;
use schema::Forms;
use words::{Role, Word, words};

/// One TOML file, with the pack around it.
#[derive(Clone, Copy)]
pub(crate) struct PackView<'a> {
    file: &'a SourceFile,
    checked: Option<&'a Checked>,
}

impl<'a> PackView<'a> {
    pub(crate) fn new(file: &'a SourceFile, checked: Option<&'a Checked>) -> Self {
        Self { file, checked }
    }

    fn pack(self) -> Option<&'a Pack> {
        Some(&self.checked?.readings.first()?.pack)
    }

    /// The forms of the table that a word is a key of, or a value in.
    fn table_of(self, words: &[Word<'_>], word: &Word<'_>) -> Option<Forms> {
        let keys =
            &word.path[..word.path.len().saturating_sub(usize::from(word.role == Role::Value))];
        let forms = Forms::at(&self.file.path, keys)?;
        Some(if word.role == Role::Header { forms } else { forms.narrowed(words, word) })
    }

    /// The forms that a word which is a value may take.
    fn forms_of(self, words: &[Word<'_>], word: &Word<'_>) -> Option<Forms> {
        let key = word.path.last().filter(|_| word.role == Role::Value)?;
        Some(self.table_of(words, word)?.field(key))
    }

    pub(crate) fn complete(self, offset: usize) -> Option<Suggestions> {
        // With a letter at the cursor there is always a word there.
        let (before, after) = self.file.text.split_at_checked(offset)?;
        let text = [before, "x", after].concat();
        let words = words(&text);
        let word = words.iter().find(|word| word.bytes.contains(&offset))?;
        let mut found = Suggestions::new(&text[word.bytes.start..offset], offset);
        let one_line = |meaning: &str| meaning.replace('\n', " ");
        if let Some(forms) = self.forms_of(&words, word) {
            let quote = if word.is_quoted { "" } else { "\"" };
            for (text, meaning) in forms.fixed_words() {
                found.offer(&[quote, text, quote].concat(), SuggestionKind::Word, || {
                    one_line(meaning)
                });
            }
            for text in
                ["true", "false"].into_iter().filter(|_| forms.is_switch() && !word.is_quoted)
            {
                found.offer(text, SuggestionKind::Word, String::new);
            }
            for record in self
                .pack()
                .zip(forms.kind())
                .into_iter()
                .flat_map(|(pack, kind)| pack.records(kind))
            {
                let detail = || record.kind().name().into();
                found.offer(&[quote, record.id(), quote].concat(), SuggestionKind::Name, detail);
            }
        } else if let Some(table) = self.table_of(&words, word) {
            table.keys().for_each(|(key, meaning)| {
                found.offer(key, SuggestionKind::Key, || one_line(meaning))
            });
        } else if word.role == Role::Header && word.path.is_empty() {
            Kind::ALL
                .iter()
                .for_each(|kind| found.offer(kind.name(), SuggestionKind::Key, String::new));
        }
        Some(found)
    }

    /// The key at an offset, with its meaning in Markdown.
    pub(crate) fn describe_key(self, offset: usize) -> Option<(Range<usize>, String)> {
        let words = words(&self.file.text);
        let word = word_at(&words, offset).filter(|word| word.role != Role::Value)?;
        let table = self.table_of(&words, word)?;
        let (key, meaning) =
            table.keys().find(|&(key, meaning)| key == word.text && !meaning.is_empty())?;
        Some((word.bytes.clone(), format!("**{key}**: {meaning}")))
    }
}

fn word_at<'w, 'a>(words: &'w [Word<'a>], offset: usize) -> Option<&'w Word<'a>> {
    let with_quotes =
        |word: &Word<'_>| word.bytes.start - usize::from(word.is_quoted)..=word.bytes.end;
    words.iter().find(|word| with_quotes(word).contains(&offset))
}
