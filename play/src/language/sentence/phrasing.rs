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
//! | `% (a / b / c)` | `a b c`, or in the passive, `c` is `b` by `a` |
//! | `? x` | nothing, if `x` matches anywhere in the clause. Its fields are filled from there |
//! | `...` | the rest of the clause, which is narrated too |
//! | `@rolled` | nothing, at such a [`Moment`] |
//! | `-`, `!` | nothing, and the reading loses a tie, or is less likely than narration |
//! | `{+move.text}`, `{-cut=}` | as a field, of another verb's step on the same subject, after or before this one |

use super::cost;
use super::tokens::stem;
use super::vocabulary::{HEDGES, NOISE, NOT_VERBS, PARTS, REPORTING};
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
    /// A problem or a trait by all of its name, or a card by any of it and not by a pronoun.
    Full,
    /// A length of time, as `+15` and as `15`.
    Step,
    Minutes,
    /// The line as it is, from its first word to its last.
    Line,
    /// The rest of the line, when it is a yes-or-no question about the story; and when it may be.
    Question,
    Query,
    /// The same, when it asks who, what or why.
    Open,
    /// The whole clause, whose gist the phrasing has caught.
    All,
    /// The rest of it, when that starts as "in her bed" does, or says how somebody always is.
    Tail,
    Stative,
    /// A name in any case, which need have no card yet; one with capitals; and one for a monster.
    New,
    Proper,
    Mark,
    /// A name that says that it is of the kind that the verb makes: "Brother Anselm".
    Titled,
    /// A noun of the kind that the verb makes: as a name, as a text, and with all that follows it.
    Noun,
    Role,
    Described,
    /// As many as a PC has.
    Traits,
    /// A place where the seat's PC is not.
    Elsewhere,
    /// The whole clause, as a roll: against what waits, or against what it names.
    Waiting,
    Deed,
    /// The problem that has just been rolled. It takes no words.
    Rolled,
    /// The whole clause, as a change to a counter; and with no words, who has the counter that it names.
    Tally,
    Counted,
    /// The whole clause, as dice with all that follows them; and as bare dice with a label.
    Throw,
    Labelled,
}

/// How things must stand for a phrasing to apply.
#[derive(Clone, Copy, Debug, PartialEq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Moment {
    Gm,
    /// The GM, or anybody where there is none.
    Teller,
    /// There is a GM, who is somebody else.
    Player,
    /// There is no GM.
    Oracle,
    /// Cards matter here: there is a night, or this is the GM. A journal has no night.
    Town,
    Journal,
    /// The seat has no PC; and its PC has no traits.
    Unmade,
    Traitless,
    /// The clause tells what the seat's own PC does.
    Mine,
    /// It asks something.
    Asking,
    /// A roll is open to traits; and one has yet to be given its outcome.
    Open,
    Rolled,
    Scene,
    /// The night has only just started over.
    Fresh,
    /// Who a monster is comes out now, since it is dead or the words say so; and it stays a secret.
    Unmasking,
    Masked,
    /// The GM's line has asked for secrecy.
    Hushed,
    /// The clause is the whole line; and it goes on with a list of new cards.
    Alone,
    Listing,
}

#[derive(Clone, Debug)]
pub enum Node {
    Word(Box<[WordId]>),
    Monster,
    Either(Box<[Box<[Node]>]>),
    Part(usize),
    Slot {
        field: &'static str,
        narrow: Narrow,
    },
    Set {
        field: &'static str,
        value: &'static str,
    },
    Capture {
        field: &'static str,
        inside: Box<[Node]>,
    },
    Anything,
    Keys,
    Secret,
    /// The next word could be a past participle.
    Past,
    Somewhere(Box<[Node]>),
    Rest,
    When(Moment),
    Dearer(u32),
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
    pub reporting: Vec<WordId>,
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
            grammar.reporting =
                REPORTING.split_whitespace().map(|word| grammar.intern(word)).collect();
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
            Node::Capture { inside, .. } | Node::Somewhere(inside) => of_a_run(inside),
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
            nodes.push(self.node(piece, pieces));
        }
        nodes.into()
    }

    /// The node that starts with this piece.
    fn node(&mut self, piece: &'static str, pieces: &mut Pieces<'static>) -> Node {
        let mut next_node = |this: &mut Self| this.node(pieces.next().unwrap_or("*"), pieces);
        match (piece, piece.split_at(1)) {
            ("?", _) => Node::Somewhere([next_node(self)].into()),
            ("%", _) => {
                let parts = next_node(self);
                self.in_both_voices(parts)
            }
            ("(" | "[", _) => self.either(pieces, piece == "["),
            ("*", _) => Node::Anything,
            ("~", _) => Node::Keys,
            ("^", _) => Node::Secret,
            ("!", _) => Node::Dearer(cost::UNLIKELY),
            ("-", _) => Node::Dearer(1),
            ("...", _) => Node::Rest,
            ("$monster", _) => Node::Monster,
            (_, ("@", moment)) => {
                Node::When(moment.parse().expect("a test compiles every phrasing"))
            }
            (_, ("$", part)) => Node::Part(Self::part(part)),
            (_, ("<", field)) => {
                Node::Capture { field, inside: [self.either(pieces, false)].into() }
            }
            (_, ("{", inside)) => field_node(inside.trim_end_matches('}')),
            _ => Node::Word(piece.split('|').map(|word| self.intern(word)).collect()),
        }
    }

    /// `parts` has the doer, the deed and whom it is done to, as its three runs.
    fn in_both_voices(&mut self, parts: Node) -> Node {
        let Node::Either(runs) = &parts else { return parts };
        let [doer, deed, victim] = &runs[..] else { return parts };
        let by = [&self.run(&mut pieces("~ by"))[..], doer].concat();
        let passive = [&[Node::Past][..], deed].concat();
        let is = self.run(&mut pieces("be|get [badly|seriously|gravely]"));
        let by_somebody = Node::Either([by.clone().into(), Box::default()].into());
        let voices = [
            [&doer[..], deed, victim].concat(),
            [&victim[..], &is, &passive, &[by_somebody]].concat(),
            [&victim[..], &passive, &by].concat(),
        ];
        Node::Either(voices.map(Box::from).into())
    }
}
