//! Writes a Spellwright pack as a spellbook site in HTML or Markdown.
