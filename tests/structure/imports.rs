//! Which of a crate's modules name each other, read from its source and followed through re-exports.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// A path in the code, or a module's from the crate's root.
type Segments = Vec<String>;

/// For each module, the siblings that it or its descendants name.
pub type Imports = BTreeMap<Segments, BTreeSet<Segments>>;

const DECLARING: [&str; 9] =
    ["struct", "enum", "fn", "trait", "type", "const", "static", "macro_rules", "ext"];

struct Module {
    paths: Vec<Segments>,
    /// Those of its top-level `use` lines. A glob ends in `*`.
    used: Vec<Segments>,
    declared: BTreeSet<String>,
}

/// Every path in some code, with those of `use` trees spelt out. Its own tests are left out.
fn collect_paths(tokens: TokenStream, prefix: &[String], found: &mut Vec<Segments>) {
    let mut path = prefix.to_vec();
    let mut is_joined = true;
    for token in tokens {
        let is_joint = matches!(&token, TokenTree::Punct(mark) if mark.as_char() == ':');
        let is_in_tests = path == ["tests"];
        if !is_joined && !is_joint {
            found.push(std::mem::replace(&mut path, prefix.to_vec()));
        }
        let was_joined = is_joined;
        is_joined = is_joint;
        match token {
            TokenTree::Ident(name) => path.push(name.to_string()),
            TokenTree::Punct(mark) if mark.as_char() == '*' && was_joined => path.push("*".into()),
            TokenTree::Group(group) if is_in_tests && group.delimiter() == Delimiter::Brace => {}
            TokenTree::Group(group) => {
                collect_paths(group.stream(), if was_joined { &path } else { &[] }, found)
            }
            _ => {}
        }
    }
    found.push(path);
}

fn used_in(tokens: &[TokenTree]) -> Vec<Segments> {
    let is_the_end = |token: &TokenTree| token.to_string() == ";";
    let mut used = Vec::new();
    for statement in tokens.split(is_the_end) {
        let is_use = |token: &TokenTree| matches!(token, TokenTree::Ident(word) if word == "use");
        if let Some(start) = statement.iter().position(is_use) {
            collect_paths(statement[start + 1..].iter().cloned().collect(), &[], &mut used);
        }
    }
    for path in &mut used {
        path.pop_if(|last| last == "self");
    }
    used
}

/// The names of its items, among them those that a macro or an attribute declares.
fn collect_declared(tokens: &[TokenTree], is_in_a_macro: bool, found: &mut BTreeSet<String>) {
    let mut previous = String::new();
    for (at, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Ident(name) => {
                let has_a_body = matches!(tokens.get(at + 1), Some(TokenTree::Group(body)) if body.delimiter() == Delimiter::Brace);
                if DECLARING.contains(&&*previous) || (is_in_a_macro && has_a_body) {
                    found.insert(name.to_string());
                }
                previous = name.to_string();
            }
            TokenTree::Group(group) => {
                let inside = Vec::from_iter(group.stream());
                match &*previous {
                    "ext" => found.extend(inside.first().map(TokenTree::to_string)),
                    "!" | "#" => collect_declared(&inside, previous == "!", found),
                    _ => {}
                }
                previous.clear();
            }
            _ if previous == "macro_rules" => {}
            _ => previous = token.to_string(),
        }
    }
}

impl Module {
    fn read(source: &str) -> Self {
        let stream: TokenStream = source.parse().unwrap();
        let tokens = Vec::from_iter(stream.clone());
        let mut paths = Vec::new();
        collect_paths(stream, &[], &mut paths);
        let mut declared = BTreeSet::new();
        collect_declared(&tokens, false, &mut declared);
        Self { paths, used: used_in(&tokens), declared }
    }
}

struct Crate(BTreeMap<Segments, Module>);

impl Crate {
    /// The module that declares what a path names, where the path is read in `module`.
    fn home(&self, module: &[String], path: &[String], hops: usize) -> Option<Segments> {
        let Some((first, rest)) = path.split_first() else { return Some(module.to_vec()) };
        let child = [module, std::slice::from_ref(first)].concat();
        let here = self.0.get(module)?;
        match first.as_str() {
            "crate" => return self.home(&[], rest, hops),
            "super" => return self.home(module.split_last()?.1, rest, hops),
            "self" | "*" => return self.home(module, rest, hops),
            _ if self.0.contains_key(&child) => return self.home(&child, rest, hops),
            _ if here.declared.contains(first) => return Some(module.to_vec()),
            _ => {}
        }

        let hops = hops.checked_sub(1)?;
        here.used.iter().find_map(|used| match used.split_last()? {
            (last, [_, ..]) if last == first => self.home(module, &[used, rest].concat(), hops),
            (last, from) if last == "*" => self.home(module, &[from, path].concat(), hops),
            _ => None,
        })
    }
}

fn module_of(file: &Path) -> Segments {
    let parts = file.with_extension("");
    let parts = parts.iter().map(|part| part.to_string_lossy().into_owned());
    parts.filter(|part| !["mod", "lib", "main"].contains(&part.as_str())).collect()
}

pub fn imports(files: &[(PathBuf, String)]) -> Imports {
    const MOST_HOPS: usize = 4;
    let modules = files.iter().map(|(file, source)| (module_of(file), Module::read(source)));
    let whole = Crate(modules.collect());
    let mut imports = Imports::new();
    for (own, module) in whole.0.iter().filter(|(own, _)| !own.contains(&"tests".into())) {
        let paths = BTreeSet::from_iter(module.paths.iter().filter(|path| !path.is_empty()));
        for home in paths.into_iter().filter_map(|path| whole.home(own, path, MOST_HOPS)) {
            // Neither has this depth where one is the other's ancestor.
            let Some(depth) = own.iter().zip(&home).position(|(one, other)| one != other) else {
                continue;
            };
            imports.entry(own[..=depth].to_vec()).or_default().insert(home[..=depth].to_vec());
        }
    }
    imports
}

/// Each import that is part of a circle, as `a::b -> a::c`.
pub fn circles(imports: &Imports) -> Vec<String> {
    let leads_to = |from: &Segments, goal: &Segments| {
        let mut seen = BTreeSet::new();
        let mut ahead = vec![from];
        while let Some(module) = ahead.pop() {
            if seen.insert(module) {
                ahead.extend(imports.get(module).into_iter().flatten());
            }
        }
        seen.contains(goal)
    };
    let mut found = Vec::new();
    for (module, named) in imports {
        for other in named.iter().filter(|other| leads_to(other, module)) {
            found.push(format!("{} -> {}", module.join("::"), other.join("::")));
        }
    }
    found
}
