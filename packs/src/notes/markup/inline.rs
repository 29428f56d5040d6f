//! Notation within a line. Nothing looks further ahead than `REACH`, so a line costs what it is long.

use super::{Fate, Scanner, WikiLink};
use crate::notes::labels::is_among;
use crate::notes::marks::says_secret;
use crate::notes::paths::note_called;
use garou_play::language::dice::one_sum;
use std::ops::Range;

const REACH: usize = 600;
const COMMENTS: [(&str, &str); 4] = [("%%", "%%"), ("||", "||"), ("<!--", "-->"), (">!", "!<")];
const HTML: &str = "a abbr article aside b big blockquote br button caption center code dd del details \
    div dl dt em figcaption figure font footer h1 h2 h3 h4 h5 h6 header hr i iframe img input ins kbd li \
    mark ol p pre s script section small span strike strong style sub summary sup table tbody td th \
    thead tr u ul";

/// What stands between an opening at the start of a text and its close, and the length of it all.
fn enclosed<'a>(text: &'a str, open: &str, close: &str) -> Option<(&'a str, usize)> {
    let rest = text.strip_prefix(open)?;
    let near = &rest[..rest.floor_char_boundary(REACH)];
    // Looking no further than the next bracket of its kind keeps a run of them cheap.
    let stops = [open.as_bytes()[open.len() - 1], close.as_bytes()[0]];
    let end = near.bytes().position(|byte| stops.contains(&byte))?;
    near[end..].starts_with(close).then(|| (&near[..end], open.len() + end + close.len()))
}

/// The part of `2d6|nodice`, `/r 2d6 # wolves` or `[[Omens^table]]` that a list can roll or draw.
fn to_roll(formula: &str) -> Option<String> {
    if let Some((link, _)) = enclosed(formula, "[[", "]]") {
        return Some(note_called(link.split(['^', '|']).next()?));
    }
    let dice = match formula.strip_prefix('/') {
        Some(command) => command.split_once(' ').map(|(_, dice)| dice)?,
        None => formula,
    };
    let dice = dice.split(['|', '#', '\\']).next()?.trim();
    one_sum(dice).map(|_| dice.to_owned())
}

impl Scanner<'_> {
    /// With `has_cells`, two bars may be an empty cell.
    pub(super) fn read_inline(&mut self, range: Range<usize>, has_cells: bool) {
        let source = self.source;
        let signs = ['%', '|', '<', '>', '!', '-', '`', '[', '{', '@', '\\'];
        let mut at = range.start;
        while let Some(found) = source[at..range.end].find(signs) {
            at += found;
            let rest = &source[at..range.end];
            let length =
                self.comment_sign(at, rest, has_cells).or_else(|| match rest.as_bytes()[0] {
                    b'`' => Some(self.code_span(at, rest)),
                    b'[' | b'!' => self.wiki_link(at, rest).or_else(|| self.bracketed(at, rest)),
                    b'<' => self.placeholder(at, rest).or_else(|| self.html(at, rest)),
                    b'{' => self.placeholder(at, rest),
                    b'@' => self.mention(at, rest),
                    b'\\' => rest[1..].starts_with('`').then_some(2),
                    _ => None,
                });
            at += length.unwrap_or(1);
        }
        // A `>!` that is not closed hides its line.
        if let Some((from, _)) = self.comment.take_if(|(_, close)| *close == "!<") {
            self.veils.push(from..range.end);
        }
    }

    fn comment_sign(&mut self, at: usize, rest: &str, has_cells: bool) -> Option<usize> {
        let sign = match self.comment {
            Some((from, close)) => {
                if !rest.starts_with(close) {
                    return None;
                }
                self.veils.push(from..at + close.len());
                self.comment = None;
                close
            }
            None => {
                let (open, close) =
                    COMMENTS.into_iter().find(|(open, _)| rest.starts_with(open))?;
                let inside = &rest[open.len()..];
                let is_a_spoiler =
                    || inside.find('|').is_some_and(|bar| inside[bar..].starts_with("||"));
                if (open == "||" && has_cells && !is_a_spoiler())
                    || (open == ">!" && inside.starts_with('['))
                {
                    return Some(1);
                }
                self.comment = Some((at, close));
                open
            }
        };
        self.rewrite(at..at + sign.len(), "");
        Some(sign.len())
    }

    /// Nothing in code is a mark. A plug-in's code is dropped, but for its dice.
    fn code_span(&mut self, at: usize, rest: &str) -> usize {
        let after = rest.trim_start_matches('`');
        let run = &rest[..rest.len() - after.len()];
        let Some((code, _)) = after[..after.floor_char_boundary(REACH)].split_once(run) else {
            return run.len();
        };
        let length = code.len() + 2 * run.len();
        let code = code.trim();
        let formula = code.split_once(':').filter(|(key, _)| key.starts_with("dice"));
        if let Some((_, formula)) = formula {
            let rolled = to_roll(formula.trim()).map(|dice| format!("{{{dice}}}"));
            self.rewrite(at..at + length, &rolled.unwrap_or(formula.replace('|', " ")));
        } else if ["=", "$=", "INPUT[", "VIEW[", "BUTTON["]
            .iter()
            .any(|sign| code.starts_with(sign))
        {
            self.rewrite(at..at + length, "");
        }
        length
    }

    fn wiki_link(&mut self, at: usize, rest: &str) -> Option<usize> {
        let is_an_embed = rest.starts_with('!');
        let (inside, length) = enclosed(rest, if is_an_embed { "![[" } else { "[[" }, "]]")?;
        if inside.contains("%%") || inside.contains("||") {
            return None;
        }
        if let Some(dice) = to_roll(inside) {
            let label = enclosed(&rest[length..], "{", "}").map_or(0, |(_, length)| length);
            self.rewrite(at..at + length + label, &format!("{{{dice}}}"));
            return Some(length + label);
        }

        let (path, alias) = inside.split_once('|').unwrap_or((inside, ""));
        let target = note_called(path.trim_end_matches('\\'));
        let shown = match alias {
            _ if is_an_embed => String::new(),
            "" if target.is_empty() => path.trim_start_matches(['#', '^']).to_owned(),
            "" => target.clone(),
            alias => alias.replace('|', " "),
        };
        self.rewrite(at..at + length, &shown);
        self.links.push(WikiLink { range: at..at + length, target, shown });
        Some(length)
    }

    /// BBCode, or one of Kanka's mentions: `[character:12|Odette]`.
    fn bracketed(&mut self, at: usize, rest: &str) -> Option<usize> {
        let (inside, length) = enclosed(rest, "[", "]")?;
        let label = inside.trim_start_matches('/');
        let (name, details) = label.split_once([':', '=', '|', ' ']).unwrap_or((label, ""));
        let name = name.to_ascii_lowercase();
        if self.bbcode.contains(&name) || is_among(&name, "br hr") {
            self.tag(at..at + length, &name, inside.starts_with('/'), says_secret(label));
            return Some(length);
        }
        let (id, shown) = details.split_once('|').unwrap_or((details, ""));
        let is_a_mention = label[name.len()..].starts_with(':')
            && name.starts_with(char::is_alphabetic)
            && id.parse::<u64>().is_ok()
            && !says_secret(label);
        if !is_a_mention {
            return None;
        }
        self.rewrite(at..at + length, &shown.replace('|', " "));
        Some(length)
    }

    fn html(&mut self, at: usize, rest: &str) -> Option<usize> {
        let inside = rest[1..].split(['<', '>']).next()?;
        let label = inside.trim_start_matches('/');
        let name = label.split([' ', '/', '\n']).next()?.to_ascii_lowercase();
        let is_hiding = says_secret(label)
            || label.replace(' ', "").contains("display:none")
            || name == "details";
        if !is_among(&name, HTML) && !says_secret(&name) {
            return None;
        }
        // Attributes that run over the line's end may hold a mark.
        let is_whole = rest[1 + inside.len()..].starts_with('>');
        if !is_whole && !label.contains('=') && label.len() > name.len() {
            return None;
        }
        let length = 1 + inside.len() + usize::from(is_whole);
        if inside.ends_with('/') || is_among(&name, "br hr img input") {
            self.rewrite(at..at + length, " ");
        } else {
            self.tag(at..at + length, &name, inside.starts_with('/'), is_hiding || !is_whole);
        }
        Some(length)
    }

    fn tag(&mut self, range: Range<usize>, name: &str, is_closing: bool, is_hiding: bool) {
        let is_a_heading = is_among(name, "h1 h2 h3 h4 h5 h6");
        let is_a_block = is_a_heading || is_among(name, "p li div tr section blockquote summary");
        let parting = match (is_a_block, is_a_heading, is_closing) {
            (true, ..) if self.is_in_a_row => " ",
            (_, true, false) => "\n\n**",
            (_, true, true) => "**\n\n",
            (true, ..) => "\n\n",
            _ if is_among(name, "td th br hr") => " ",
            _ => "",
        };
        self.rewrite(range.clone(), parting);
        if is_closing {
            return self.close(name, range.end);
        }
        let is_dropped = is_among(name, "s del strike style script iframe img");
        let fate = is_hiding.then_some(Fate::Veiled).or(is_dropped.then_some(Fate::Dropped));
        self.open(name, fate, range.start);
    }

    /// A template's `{{title}}` or `<% code %>`, or a site generator's `{% secret %}`.
    fn placeholder(&mut self, at: usize, rest: &str) -> Option<usize> {
        let pairs = [("{{", "}}"), ("{%", "%}"), ("<%", "%>")];
        let (open, close) = pairs.into_iter().find(|(open, _)| rest.starts_with(open))?;
        let whole = enclosed(rest, open, close);
        let first_word = rest[open.len()..rest.floor_char_boundary(40)].split_whitespace().next();
        let inside = whole.map(|(inside, _)| inside).or(first_word)?;
        let name = inside.trim_matches([' ', '<', '>', '%']);
        let closed = name.strip_prefix('/').or(name.strip_prefix("end"));
        let length = whole.map_or(open.len(), |(_, length)| length);
        match closed {
            Some(name) if says_secret(name) => self.close("{", at + length),
            _ if says_secret(name) => self.open("{", Some(Fate::Veiled), at),
            _ if whole.is_none() => return None,
            _ => {}
        }
        self.rewrite(at..at + length, "");
        Some(length)
    }

    /// Foundry's `@UUID[Actor.x]{Wolves}`, or the sign before World Anvil's `@[Odette](person:x)`.
    fn mention(&mut self, at: usize, rest: &str) -> Option<usize> {
        let after_kind = rest[1..].trim_start_matches(|next: char| next.is_ascii_alphabetic());
        let kind = rest.len() - after_kind.len();
        let (id, reference) = enclosed(after_kind, "[", "]")?;
        if kind == 1 {
            self.rewrite(at..at + 1, "");
            return Some(1);
        }
        let is_a_name = !id.contains('.');
        let label = enclosed(&after_kind[reference..], "{", "}");
        let (shown, length) = label.unwrap_or((if is_a_name { id } else { "" }, 0));
        self.rewrite(at..at + kind + reference + length, &shown.replace('|', " "));
        Some(kind + reference + length)
    }
}
