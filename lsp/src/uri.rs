//! `file:` URIs and the paths that they stand for. The style of path is a parameter, so that both
//! can be tested anywhere.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// How an operating system writes paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathStyle {
    /// `/srv/shard`.
    Unix,
    /// `C:\shard`, or `\\host\share\shard`.
    Windows,
}

impl PathStyle {
    const NATIVE: Self = if cfg!(windows) { Self::Windows } else { Self::Unix };

    /// The path of a URI; `None` if it names no file here.
    pub fn path_of(self, uri: &str) -> Option<String> {
        let (_, rest) =
            uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
        let rest = percent_decode_str(rest).decode_utf8().ok()?;
        let (host, path) = match rest.strip_prefix("//") {
            Some(rest) => rest.split_at(rest.find('/')?),
            None => ("", &*rest),
        };
        match (self, host) {
            (Self::Unix, "" | "localhost") => Some(path.into()),
            (Self::Unix, _) => None,
            (Self::Windows, "" | "localhost") => Some(path.strip_prefix('/')?.replace('/', "\\")),
            (Self::Windows, _) => Some(format!("//{host}{path}").replace('/', "\\")),
        }
    }

    /// The URI of an absolute path, which on Windows may have the `\\?\` of a canonical one.
    pub fn uri_of(self, path: &str) -> String {
        let host_and_path = match self {
            Self::Unix => path.to_owned(),
            Self::Windows => {
                let path = path.replace('\\', "/");
                let plain = path.strip_prefix("//?/");
                match plain.map_or(path.strip_prefix("//"), |plain| plain.strip_prefix("UNC/")) {
                    Some(share) => share.to_owned(),
                    None => format!("/{}", plain.unwrap_or(&path)),
                }
            }
        };
        format!("file://{}", utf8_percent_encode(&host_and_path, ESCAPED))
    }
}

pub(crate) fn to_path(uri: &Uri) -> Option<PathBuf> {
    PathStyle::NATIVE.path_of(uri.as_str()).map(PathBuf::from)
}

pub(crate) fn from_path(path: &Path) -> Option<Uri> {
    PathStyle::NATIVE.uri_of(path.to_str()?).parse().ok()
}
