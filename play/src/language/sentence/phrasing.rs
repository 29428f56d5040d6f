//! The ways to say each verb, compiled once.
//!
//! | In a phrasing | Matches |
//! |---|---|
//! | `give\|hand` | either word, in any tense or number |
//! | `cards!` | just that form of the word |
//! | `(a b / c)`, `[a b / c]` | one of these runs; in square brackets, or none |
//! | `{text}` | what that field takes: a card, a time, free words |
//! | `{text:place}` | the same, narrowed by a word of [`Narrow`] |
//! | `{die=d6}` | nothing, and fills that field. `$me` is the seat's PC |
//! | `<text drown>` | what is inside, and fills that field with those words |
//! | `{who}`, `{anybody}`, `{anywhere}` | the PC who acts; a person or a place that makes no difference |
//! | `$walk` | a part in [`super::vocabulary`]; `$monster` is the pack's word |
//! | `*` | up to four words of any kind |
//! | `~` | the verb's keys, as each is [said](Field::said). They may also open and close any phrasing |
//! | `^` | nothing, and makes the act secret |

use super::tokens::stem;
use super::vocabulary::{HEDGES, NOISE, NOT_VERBS, PARTS};
use crate::language::{Catalogue, Field, Takes, Verb};
use std::collections::HashMap;
use std::iter::Peekable;
use std::sync::OnceLock;

/// A stem that some phrasing uses.
pub type WordId = u16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Narrow {
    #[default]
    No,
    Pc,
    /// Anybody who is not a PC.
    Npc,
    Person,
    Place,
    Thing,
    /// By name, and not as "I".
    Named,
    /// Words that say something of the name before them, and at most four such.
    Predicate,
    Few,
    /// A problem, by all of its name.
    Full,
    /// A length of time, as `+15` and as `15`.
    Step,
    Minutes,
    /// The line as it is, from its first word to its last.
    Line,
    /// The rest of the line, when it is a yes-or-no question about the story; and when it may be.
    Question,
    Query,
}

#[derive(Debug)]
pub enum Node {
    Word(Box<[WordId]>),
    Monster,
    Either(Box<[Box<[Node]>]>),
    Part(usize),
    Slot { field: &'static str, narrow: Narrow },
    Set { field: &'static str, value: &'static str },
    Capture { field: &'static str, inside: Box<[Node]> },
    Anything,
    Keys,
    Secret,
}

pub struct Phrasing {
    pub nodes: Box<[Node]>,
    /// Otherwise it is only ever offered.
    pub is_sure: bool,
    /// Nothing may be passed over before its first word.
    pub is_anchored: bool,
    /// A line that lacks all the words of any of these cannot match.
    pub needs: Vec<Vec<WordId>>,
    /// How many of those come before any field, and so before anything to complete.
    pub leading_needs: usize,
}

pub struct VerbGrammar {
    pub verb: &'static Verb,
    pub phrasings: Vec<Phrasing>,
    pub keys: Vec<Box<[Node]>>,
}

#[derive(Default)]
pub struct Grammar {
    pub verbs: Vec<VerbGrammar>,
    pub parts: Vec<Node>,
    pub noise: Vec<WordId>,
    pub hedges: Vec<WordId>,
    pub not_verbs: Vec<WordId>,
    words: HashMap<String, WordId>,
}

type Pieces<'a> = Peekable<std::vec::IntoIter<&'a str>>;

/// Brackets stand alone, with or without spaces.
fn pieces(phrasing: &str) -> Pieces<'_> {
    let brackets = |text| (0..str::len(text)).map(move |at| &text[at..=at]);
    let mut pieces = Vec::new();
    for word in phrasing.split_whitespace() {
        let opened = word.trim_start_matches(['(', '[']);
        let core = opened.trim_end_matches([')', ']', '>']);
        pieces.extend(brackets(&word[..word.len() - opened.len()]));
        if !core.is_empty() {
            pieces.push(core);
        }
        pieces.extend(brackets(&opened[core.len()..]));
    }
    pieces.into_iter().peekable()
}

/// What stands between `{` and `}`.
fn field_node(inside: &'static str) -> Node {
    if let Some((field, value)) = inside.split_once('=') {
        Node::Set { field, value }
    } else if let Some((field, narrow)) = inside.split_once(':') {
        Node::Slot { field, narrow: narrow.parse().expect("a test compiles every phrasing") }
    } else {
        Node::Slot { field: inside, narrow: Narrow::No }
    }
}

impl Grammar {
    pub fn of(catalogue: Catalogue) -> &'static Self {
        static GRAMMAR: OnceLock<Grammar> = OnceLock::new();
        GRAMMAR.get_or_init(|| {
            let mut grammar = Self::default();
            grammar.noise = NOISE.split_whitespace().map(|word| grammar.intern(word)).collect();
            grammar.hedges = HEDGES.split_whitespace().map(|word| grammar.intern(word)).collect();
            grammar.not_verbs =
                NOT_VERBS.split_whitespace().map(|word| grammar.intern(word)).collect();
            grammar.parts =
                PARTS.iter().map(|(_, part)| grammar.either(&mut pieces(part), false)).collect();
            grammar.verbs = catalogue.verbs().map(|verb| grammar.verb(verb)).collect();
            grammar
        })
    }

    pub fn id(&self, stem: &str) -> Option<WordId> {
        self.words.get(stem).copied()
    }

    pub fn part(name: &str) -> usize {
        PARTS.iter().position(|(part, _)| *part == name).expect("a test compiles every phrasing")
    }

    fn intern(&mut self, word: &str) -> WordId {
        let stem =
            if word.starts_with('\'') || word.ends_with('!') { word.into() } else { stem(word) };
        let next = self.words.len() as WordId;
        *self.words.entry(stem).or_insert(next)
    }

    fn verb(&mut self, verb: &'static Verb) -> VerbGrammar {
        let mut phrasings = vec![self.plain_phrasing(verb)];
        for (written, is_sure) in [(verb.says, true), (verb.may_mean, false)] {
            for phrasing in written {
                let nodes = self.run(&mut pieces(phrasing));
                phrasings.push(self.phrasing(nodes, is_sure));
            }
        }
        let said = verb.fields.iter().filter(|field| !field.said.is_empty());
        let keys = said.map(|field| Box::from([self.either(&mut pieces(field.said), false)]));
        VerbGrammar { verb, phrasings, keys: keys.collect() }
    }

    /// Besides its own phrasings, any verb may be followed by its fields, with or without a word between them.
    fn plain_phrasing(&mut self, verb: &Verb) -> Phrasing {
        let names = [&verb.name].into_iter().chain(verb.aliases).chain(verb.synonyms);
        let names =
            names.filter(|name| name.len() > 1).map(|name| self.intern(&format!("{name}!")));
        let mut nodes = vec![Node::Word(names.collect())];

        let subject = verb.field(Field::SUBJECT);
        if let Some(subject) = subject {
            nodes.push(self.either(&mut pieces("{subject}"), !subject.required));
        }
        if let Some(text) = verb.field(Field::TEXT) {
            let slot = match (subject.map(|subject| subject.takes), text.takes) {
                (None, _) => "{text}",
                (Some(Takes::Name), _) => ":|, {text}",
                (_, Takes::Text) => "[that] {text}",
                _ => "[to|into|with|and|as|be|at|in] {text}",
            };
            nodes.push(self.either(&mut pieces(slot), !text.required));
        }
        Phrasing { is_anchored: true, ..self.phrasing(nodes.into(), true) }
    }

    fn phrasing(&self, nodes: Box<[Node]>, is_sure: bool) -> Phrasing {
        let needs =
            |nodes: &[Node]| Vec::from_iter(nodes.iter().filter_map(|node| self.need(node)));
        let leading = nodes.iter().take_while(|node| !self.has_a_field(node)).count();
        Phrasing {
            needs: needs(&nodes),
            leading_needs: needs(&nodes[..leading]).len(),
            nodes,
            is_sure,
            is_anchored: false,
        }
    }

    /// Words of which a match must have one.
    fn need(&self, node: &Node) -> Option<Vec<WordId>> {
        let of_a_run = |run: &[Node]| run.iter().find_map(|node| self.need(node));
        match node {
            Node::Word(words) => Some(words.to_vec()),
            Node::Either(runs) => {
                Some(runs.iter().map(|run| of_a_run(run)).collect::<Option<Vec<_>>>()?.concat())
            }
            Node::Part(part) => self.need(&self.parts[*part]),
            Node::Capture { inside, .. } => of_a_run(inside),
            _ => None,
        }
    }

    fn has_a_field(&self, node: &Node) -> bool {
        match node {
            Node::Either(runs) => runs.iter().flatten().any(|node| self.has_a_field(node)),
            Node::Part(part) => self.has_a_field(&self.parts[*part]),
            Node::Capture { inside, .. } => inside.iter().any(|node| self.has_a_field(node)),
            other => matches!(other, Node::Slot { .. } | Node::Keys),
        }
    }

    pub fn word_count(&self) -> usize {
        self.words.len()
    }

    /// Reads runs up to a closing bracket, and that bracket.
    fn either(&mut self, pieces: &mut Pieces<'static>, or_none: bool) -> Node {
        let mut runs = vec![self.run(pieces)];
        while pieces.next() == Some("/") {
            runs.push(self.run(pieces));
        }
        if or_none {
            runs.push(Box::default());
        }
        Node::Either(runs.into())
    }

    /// Reads nodes up to a slash or a closing bracket.
    fn run(&mut self, pieces: &mut Pieces<'static>) -> Box<[Node]> {
        let mut nodes = Vec::new();
        while let Some(piece) = pieces.next_if(|piece| !["/", ")", "]", ">"].contains(piece)) {
            nodes.push(match (piece, piece.split_at(1)) {
                ("(" | "[", _) => self.either(pieces, piece == "["),
                ("*", _) => Node::Anything,
                ("~", _) => Node::Keys,
                ("^", _) => Node::Secret,
                ("$monster", _) => Node::Monster,
                (_, ("$", part)) => Node::Part(Self::part(part)),
                (_, ("<", field)) => {
                    Node::Capture { field, inside: [self.either(pieces, false)].into() }
                }
                (_, ("{", inside)) => field_node(inside.trim_end_matches('}')),
                _ => Node::Word(piece.split('|').map(|word| self.intern(word)).collect()),
            });
        }
        nodes.into()
    }
}
