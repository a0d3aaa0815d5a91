//! Columns, line ends, encodings and URIs.

use serde_json::json;
use spellwright_lsp::uri::PathStyle;

use super::{Client, LISTS, RATS, editing, places, shard, uri};
use crate::support::Folder;

#[test]
fn columns_are_not_counted_in_bytes_if_the_editor_has_another_way() {
    let offered = json!({ "general": { "positionEncodings": ["utf-8", "utf-16"] } });
    assert_eq!(Client::start(offered).capabilities["positionEncoding"], "utf-16");
}

#[test]
fn columns_count_in_the_encoding_that_was_agreed() {
    // `GET=` and a space are 5 units, é is 2, 1 and 1, and the rat 4, 2 and 1.
    let text =
        "[\u{e9}\u{1F400}]\r\n{\r\nID=0xee\r\n}\r\n[b]\r\n{\r\nGET=\u{e9}\u{1F400} lost\r\n}\r\n";
    for (offered, column) in [("utf-8", 11), ("utf-16", 8), ("utf-32", 7), ("ebcdic", 8)] {
        let folder = Folder::with(&[(RATS, text)]);
        let mut client = Client::start(json!({ "general": { "positionEncodings": [offered] } }));
        assert_eq!(client.capabilities["positionEncoding"], offered.replace("ebcdic", "utf-16"));
        client.open(&folder.path(RATS), text);
        let range = json!({ "start": { "line": 6, "character": column }, "end": { "line": 6, "character": column + 4 } });
        assert_eq!(client.settle()[0]["range"], range, "{offered}");
        client.type_in(6, [column, column + 4], "\u{e9}\u{1F400}");
        assert!(client.findings().is_empty(), "{offered}");
        assert_eq!(
            places(&client.ask("references", [6, column]))[2],
            format!("rats.dfn:6:{column}")
        );
    }
}

#[test]
fn a_file_in_windows_1252_is_counted_as_the_editor_shows_it() {
    let folder = shard();
    folder.write(LISTS, b"[caf\xe9]\r\n{\r\nID=0xee\r\n}\r\n[b]\r\n{\r\nGET=caf\xe9 rat\r\n}\r\n");
    let mut client = editing(&folder, RATS);
    assert_eq!(places(&client.ask("references", [0, 1]))[1], "lists.dfn:6:9");

    // Opening it changes nothing, so the note on its encoding stays.
    client.open(
        &folder.path(LISTS),
        "[caf\u{e9}]\r\n{\r\nID=0xee\r\n}\r\n[b]\r\n{\r\nGET=caf\u{e9} rat\r\n}\r\n",
    );
    assert_eq!(client.settle()[0]["code"], "text-encoding");
    assert_eq!(places(&client.ask("definition", [6, 9])), ["rats.dfn:0:0"]);
}

#[test]
fn a_byte_order_mark_that_the_editor_hides_is_still_reported() {
    let folder = shard();
    let text = folder.read(RATS);
    folder.write(RATS, format!("\u{FEFF}{text}"));
    let mut client = Client::start(json!({}));
    client.open(&folder.path(RATS), &text.replace("STR=9", "STR=8"));
    assert_eq!(client.settle()[0]["code"], "byte-order-mark");
    assert_eq!(places(&client.ask("references", [0, 1]))[0], "rats.dfn:0:1");
}

#[test]
fn a_shard_may_lie_in_a_folder_with_spaces_and_accents() {
    let folder = Folder::new();
    let shard = shard();
    folder.copy_in(shard.path("").to_str().unwrap(), "my sh\u{e2}rd #1");
    let found = editing(&folder, &format!("my sh\u{e2}rd #1/{LISTS}")).ask("definition", [3, 0]);
    assert_eq!(found["uri"], format!("{}my%20sh%C3%A2rd%20%231/{RATS}", uri(&folder.path(""))));
}

#[test]
fn uris_and_windows_paths_convert_both_ways() {
    let windows = PathStyle::Windows;
    for (uri, path) in [
        ("file:///C:/My%20Shard/a.dfn", r"C:\My Shard\a.dfn"),
        ("file://box/uo/a.dfn", r"\\box\uo\a.dfn"),
    ] {
        assert_eq!(
            (windows.path_of(uri).unwrap(), windows.uri_of(path)),
            (path.into(), uri.into())
        );
    }
    // VS Code escapes the colon, and a canonical path has a prefix.
    assert_eq!(windows.path_of("file:///c%3A/uo/a.dfn").unwrap(), r"c:\uo\a.dfn");
    assert_eq!(windows.uri_of(r"\\?\C:\uo\a.dfn"), "file:///C:/uo/a.dfn");
    assert_eq!(windows.uri_of(r"\\?\UNC\box\uo\a.dfn"), "file://box/uo/a.dfn");
    assert_eq!(PathStyle::Unix.path_of("untitled:Untitled-1"), None);
}
