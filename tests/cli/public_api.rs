//! A snapshot of the library's public items, so that none changes or appears unnoticed.
//!
//! Stable Rust cannot list them, so they are read from the source, which rustfmt keeps regular: the
//! names that `lib.rs` exports, and for each its declaration and `impl` blocks without their bodies.

use std::fs;
use std::path::{Path, PathBuf};

use crate::project_file;

const SNAPSHOT: &str = "tests/fixtures/public-api.txt";

#[test]
fn the_public_api_is_the_promised_one() {
    let actual = public_api();
    if std::env::var_os("UPDATE_PUBLIC_API").is_some() {
        fs::write(project_file(SNAPSHOT), &actual).unwrap();
    }
    let promised = fs::read_to_string(project_file(SNAPSHOT))
        .unwrap()
        .replace('\r', "");
    assert!(
        actual == promised,
        "see docs/compatibility.md before changing {SNAPSHOT} to:\n{actual}"
    );
}

fn public_api() -> String {
    let root = items_of(&project_file("src/lib.rs"));
    let public = root.iter().filter(|item| item.head.starts_with("pub "));
    let mut snapshot = String::new();
    for export in public.filter(|item| !item.is_hidden()) {
        let path = export
            .head
            .strip_prefix("pub use ")
            .expect("lib.rs makes things public only by `pub use`");
        let (module, names) = path.trim_end_matches(';').rsplit_once("::").unwrap();
        let items: Vec<Item> = files_of(module)
            .iter()
            .flat_map(|file| items_of(file))
            .collect();
        for name in words(names) {
            let own: String = items
                .iter()
                .filter(|item| item.subject() == Some(name))
                .map(Item::promise)
                .collect();
            assert!(!own.is_empty(), "`{name}` is not declared in `{module}`");
            snapshot += &format!("{own}\n");
        }
    }
    snapshot
}

/// The source of a module and of the modules directly inside it.
fn files_of(module: &str) -> Vec<PathBuf> {
    let folder = project_file("src").join(module.replace("::", "/"));
    let inside = fs::read_dir(&folder)
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path());
    let mut files: Vec<PathBuf> = inside
        .chain([folder.with_extension("rs")])
        .filter(|path| path.is_file())
        .collect();
    files.sort();
    files
}

/// Something declared at the left margin of a file.
#[derive(Default)]
struct Item {
    attributes: Vec<String>,
    head: String,
    /// What is declared one level inside it.
    members: Vec<String>,
}

fn items_of(file: &Path) -> Vec<Item> {
    let text = fs::read_to_string(file).unwrap();
    let mut lines = text
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    let (mut items, mut attributes) = (Vec::<Item>::new(), Vec::new());
    while let Some(line) = lines.next() {
        let margin = line.len() - line.trim_start().len();
        if margin > 4
            || !line
                .trim_start()
                .starts_with(|first: char| first.is_alphabetic() || first == '#')
        {
            continue;
        }
        let whole = joined(line, &mut lines);
        match items.last_mut() {
            Some(item) if margin > 0 => item.members.push(whole),
            _ if whole.starts_with('#') => attributes.push(whole),
            _ => items.push(Item {
                attributes: std::mem::take(&mut attributes),
                head: whole,
                ..Item::default()
            }),
        }
    }
    items
}

/// A declaration on one line, however rustfmt has broken it, up to where its body opens.
fn joined<'a>(first: &str, rest: &mut impl Iterator<Item = &'a str>) -> String {
    let mut whole = first.trim().to_owned();
    let is_open = |text: &str| {
        text.matches('(').count() > text.matches(')').count()
            || text.starts_with("pub use ") && !text.ends_with(';')
    };
    while let Some(line) = is_open(&whole).then(|| rest.next()).flatten() {
        whole = format!("{whole} {}", line.trim());
    }
    whole
        .replace("( ", "(")
        .replace(", )", ")")
        .trim_end_matches(" {")
        .to_owned()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
}

impl Item {
    /// Whether it is public only for the project's own programs.
    fn is_hidden(&self) -> bool {
        let hides = |line: &String| line == "#[doc(hidden)]" || line == "#[cfg(fuzzing)]";
        self.attributes.iter().any(hides)
    }

    /// The name that it declares in public, or the type that it is an `impl` for.
    fn subject(&self) -> Option<&str> {
        match words(&self.head).collect::<Vec<_>>()[..] {
            [
                "pub",
                "struct" | "enum" | "fn" | "trait" | "type" | "const" | "static",
                name,
                ..,
            ] => Some(name),
            ["impl", .., name] => Some(name),
            _ => None,
        }
    }

    /// The part that other programs can rely on.
    fn promise(&self) -> String {
        let is_all_public = self.head.starts_with("pub enum");
        let is_promised = |member: &&String| {
            is_all_public || member.starts_with("pub ") || member.starts_with("type ")
        };
        let members = self
            .members
            .iter()
            .filter(is_promised)
            .map(|member| format!("    {member}\n"));
        // The field of a tuple struct is private.
        let head = if self.head.starts_with("pub struct") {
            self.head.split('(').next().unwrap()
        } else {
            &self.head
        };
        let attributes = self
            .attributes
            .iter()
            .map(|attribute| format!("{attribute}\n"));
        attributes
            .chain([format!("{head}\n")])
            .chain(members)
            .collect()
    }
}
