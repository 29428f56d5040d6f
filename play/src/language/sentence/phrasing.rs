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

#[derive(Clone, Copy, Debug, Default, PartialEq, strum::EnumString)]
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
    Slot(&'static str, Narrow),
    Set(&'static str, &'static str),
    Capture(&'static str, Box<[Node]>),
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
    let mut all = Vec::new();
    for word in phrasing.split_whitespace() {
        let inner = word.trim_start_matches(['(', '[']);
        let core = inner.trim_end_matches([')', ']', '>']);
        let each = |text| (0..str::len(text)).map(move |at| &text[at..=at]);
        all.extend(
            each(&word[..word.len() - inner.len()]).chain([core]).chain(each(&inner[core.len()..])),
        );
    }
    all.retain(|piece| !piece.is_empty());
    all.into_iter().peekable()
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

    /// Besides its own phrasings, any verb may be followed by its fields, with or without a word between them.
    fn verb(&mut self, verb: &'static Verb) -> VerbGrammar {
        let names = Vec::from_iter(
            std::iter::once(&verb.name)
                .chain(verb.aliases)
                .chain(verb.synonyms)
                .filter(|name| name.len() > 1),
        );
        let mut plain = vec![Node::Word(
            names.into_iter().map(|name| self.intern(&format!("{name}!"))).collect(),
        )];
        let subject = verb.field(Field::SUBJECT);
        let text = verb.field(Field::TEXT);
        let is_named_first = subject.is_some_and(|subject| subject.takes == Takes::Name);
        let slots = [
            subject.map(|field| (field, "{subject}")),
            text.map(|field| {
                (
                    field,
                    match field.takes {
                        _ if subject.is_none() => "{text}",
                        _ if is_named_first => ":|, {text}",
                        Takes::Text => "[that] {text}",
                        _ => "[to|into|with|and|as|be|at|in] {text}",
                    },
                )
            }),
        ];
        for (field, slot) in slots.into_iter().flatten() {
            plain.push(self.either(&mut pieces(slot), !field.required));
        }
        let mut phrasings =
            vec![Phrasing { is_anchored: true, ..self.phrasing(plain.into(), true) }];
        for (all, is_sure) in [(verb.says, true), (verb.may_mean, false)] {
            for one in all {
                let nodes = self.run(&mut pieces(one));
                phrasings.push(self.phrasing(nodes, is_sure));
            }
        }
        let said = verb.fields.iter().filter(|field| !field.said.is_empty());
        VerbGrammar {
            verb,
            phrasings,
            keys: said
                .map(|field| Box::from([self.either(&mut pieces(field.said), false)]))
                .collect(),
        }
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
            Node::Capture(_, inside) => of_a_run(inside),
            _ => None,
        }
    }

    fn has_a_field(&self, node: &Node) -> bool {
        match node {
            Node::Either(runs) => runs.iter().flatten().any(|node| self.has_a_field(node)),
            Node::Part(part) => self.has_a_field(&self.parts[*part]),
            Node::Capture(_, inside) => inside.iter().any(|node| self.has_a_field(node)),
            other => matches!(other, Node::Slot(..) | Node::Keys),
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
        runs.extend(or_none.then(Box::default));
        Node::Either(runs.into())
    }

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
                (_, ("<", field)) => Node::Capture(field, [self.either(pieces, false)].into()),
                (_, ("{", inside)) => match (
                    inside.trim_end_matches('}'),
                    inside.trim_end_matches('}').split_once(['=', ':']),
                ) {
                    (inside, Some((field, value))) if inside.contains('=') => {
                        Node::Set(field, value)
                    }
                    (_, Some((field, narrow))) => {
                        Node::Slot(field, narrow.parse().expect("a test compiles every phrasing"))
                    }
                    (field, None) => Node::Slot(field, Narrow::No),
                },
                _ => Node::Word(piece.split('|').map(|word| self.intern(word)).collect()),
            });
        }
        nodes.into()
    }
}
