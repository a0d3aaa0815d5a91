//! Following every link of a site.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use pulldown_cmark::{Options, Parser};
use scraper::{Html, Selector};

use crate::support::files_in;

pub(super) fn select(page: &Html, selector: &str) -> Vec<String> {
    let selector = Selector::parse(selector).unwrap();
    page.select(&selector).map(|found| found.text().collect()).collect()
}

pub(super) fn attributes(page: &Html, selector: &str, name: &str) -> Vec<String> {
    let selector = Selector::parse(selector).unwrap();
    page.select(&selector).filter_map(|found| found.attr(name)).map(Into::into).collect()
}

/// A page as a browser would have it; Markdown is rendered first.
pub(super) fn parse(path: &str, bytes: &[u8]) -> Option<Html> {
    let text = || std::str::from_utf8(bytes).unwrap();
    match path.rsplit('.').next() {
        Some("html") => Some(Html::parse_document(text())),
        Some("md") => {
            let mut html = String::new();
            let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
            pulldown_cmark::html::push_html(&mut html, Parser::new_ext(text(), options));
            Some(Html::parse_document(&html))
        }
        _ => None,
    }
}

fn resolve(from: &str, link: &str) -> String {
    let mut parts: Vec<&str> = from.split('/').collect();
    if !link.is_empty() {
        parts.pop();
    }
    for part in link.split('/').filter(|part| !part.is_empty()) {
        match part {
            ".." => assert!(parts.pop().is_some(), "{from}: {link} leaves the site"),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Asserts that every link and anchor leads somewhere in the site, and that every page can be
/// reached from the home page. Returns the number of pages.
pub(super) fn assert_whole(site: &Path) -> usize {
    let files = files_in(site);
    let mut ids: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    let mut links: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (path, bytes) in &files {
        let Some(page) = parse(path, bytes) else { continue };
        ids.insert(path, attributes(&page, "[id]", "id"));
        let both = [attributes(&page, "[href]", "href"), attributes(&page, "[src]", "src")];
        links.insert(path, both.concat());
    }
    let mut waiting: Vec<String> = ["index.html", "README.md", "SUMMARY.md"].map(Into::into).into();
    let mut reached: BTreeSet<String> = waiting.iter().cloned().collect();
    while let Some(from) = waiting.pop() {
        for link in links.get(&*from).into_iter().flatten() {
            let (address, anchor) = link.split_once('#').unwrap_or((link, ""));
            let to = resolve(&from, address.split('?').next().unwrap());
            assert!(files.contains_key(&to), "{from}: {link} leads nowhere");
            assert!(anchor.is_empty() || ids[&*to].iter().any(|id| id == anchor), "{from}: {link}");
            if reached.insert(to.clone()) {
                waiting.push(to);
            }
        }
    }
    let lost: Vec<_> = links.keys().filter(|path| !reached.contains(**path)).collect();
    assert!(lost.is_empty(), "nothing links to {lost:?}");
    for (.., file) in search_index(&files) {
        assert!(files.contains_key(&file), "the search finds {file}");
    }
    links.len()
}

/// Each page's title, description and file. Markdown has none.
pub(super) fn search_index(files: &BTreeMap<String, Vec<u8>>) -> Vec<(String, String, String)> {
    let Some(script) = files.get("assets/search-index.js") else { return Vec::new() };
    let script = std::str::from_utf8(script).unwrap().trim_end();
    let json = script.strip_prefix("spellbook.index = ").and_then(|rest| rest.strip_suffix(';'));
    let mut index: serde_json::Value = serde_json::from_str(json.unwrap()).unwrap();
    serde_json::from_value(index["pages"].take()).unwrap()
}
