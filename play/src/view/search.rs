//! Searching whatever a seat can read.

use crate::limits::SEARCH_RESULTS;
use crate::view::{card, panel};
use garou_protocol::{Line, Panel, Row};
use garou_rules::model::{Answer, Attempt, Card, CardLine, Death, Fix, Layer, Problem};
use garou_rules::names::{Sketch, fold, fold_words_into};
use garou_rules::pack::Pack;
use garou_rules::queries::{CardQueries, CardRef, ProblemQueries};
use garou_rules::table::Reader;
use garou_wording::words::{
    AnswerWords, CardSpan, CardWords, FixWords, ProblemWords, aside, line_number, name,
    privacy_mark, words,
};

struct Search<'a> {
    reader: Reader<'a>,
    /// What was typed, for a search with no words in it.
    literal: &'a str,
    /// The words that are wanted, folded.
    words: Vec<&'a str>,
    /// Rules out most cards and lines with no look at their text.
    sketch: Sketch,
    /// Room to fold a text in, kept from one to the next.
    buffer: String,
    rows: Vec<Row>,
    /// Something has been found that there was no room for, so the search is over.
    has_more: bool,
}

impl Search<'_> {
    fn matches(&mut self, text: &str) -> bool {
        if self.has_more {
            return false;
        }
        if self.words[0].is_empty() {
            return !self.literal.is_empty() && text.contains(self.literal);
        }
        fold_words_into(text, &mut self.buffer);
        self.words.iter().all(|word| self.buffer.contains(word))
    }

    fn add(&mut self, card: Option<CardRef>, text: Line) {
        if self.rows.len() < SEARCH_RESULTS {
            self.rows.push(Row { card: card.map(|card| card.id.to_string()), ..panel::row(text) });
        } else {
            self.has_more = true;
        }
    }

    fn in_names(&mut self, pack: &Pack) {
        let reader = self.reader;
        for (layer, id, (), record) in reader.that_may_hold::<Card>(self.sketch) {
            if self.has_more {
                return;
            }
            if self.matches(&record.name) {
                let card = CardRef { id, layer, card: record };
                self.add(Some(card), card::title(reader, pack, card));
            }
        }
    }

    fn in_pcs(&mut self) {
        for (card, pc) in self.reader.pcs() {
            for text in pc.traits.iter().chain([&pc.event]) {
                if self.matches(text) {
                    self.add(Some(card), words![card.span(), ": ", text]);
                }
            }
        }
    }

    fn in_lines(&mut self) {
        let reader = self.reader;
        for (layer, id, number, line) in reader.that_may_hold::<CardLine>(self.sketch) {
            if self.has_more {
                return;
            }
            if !self.matches(&line.text) {
                continue;
            }
            if let Some(card) = reader.card(id) {
                let number = aside(format!(" {}: ", line_number(layer, number)));
                self.add(Some(card), words![privacy_mark(layer), card.span(), number, &line.text]);
            } else if matches!(layer, Layer::Hand(_)) {
                self.add(None, words![privacy_mark(layer), &line.text]);
            }
        }
    }

    fn in_deaths(&mut self) {
        let reader = self.reader;
        for (layer, id, _, death) in reader.all::<Death>() {
            if self.matches(&death.how) {
                let text = words![privacy_mark(layer), reader.card_span(id), " died: ", &death.how];
                self.add(reader.card(id), text);
            }
        }
    }

    fn in_problems(&mut self) {
        let reader = self.reader;
        for (_, id, (), problem) in reader.all::<Problem>() {
            let attempts = reader.table.under::<Attempt>(id);
            let stories =
                attempts.flat_map(|(_, attempt)| [&attempt.preparation, &attempt.outcome]);
            let mut texts = [&problem.name, &problem.text].into_iter().chain(stories);
            if reader.is_listed(id, problem) && texts.any(|text| self.matches(text)) {
                let lock = aside(format!("  {}", reader.lock_in_brief(id)));
                self.add(None, words![name(&problem.name), lock]);
            }
        }
    }

    fn in_answers(&mut self) {
        for (layer, _, (), answer) in self.reader.all::<Answer>() {
            if self.matches(&answer.question)
                || answer.because.iter().any(|text| self.matches(text))
            {
                self.add(None, words![privacy_mark(layer), answer.in_brief()]);
            }
        }
    }

    fn in_the_plan(&mut self) {
        for (.., fix) in self.reader.all::<Fix>() {
            if self.matches(&fix.text) {
                self.add(None, words![aside("Plan: "), fix.worded(self.reader)]);
            }
        }
    }
}

/// Whatever has all of the words, taken literally.
pub fn panel(reader: Reader, pack: &Pack, typed: &str) -> Panel {
    let folded = fold(typed);
    let mut search = Search {
        reader,
        literal: typed.trim(),
        words: folded.split(' ').collect(),
        sketch: Sketch::of_insides(&folded),
        buffer: String::new(),
        rows: Vec::new(),
        has_more: false,
    };
    search.in_names(pack);
    search.in_pcs();
    search.in_lines();
    search.in_deaths();
    search.in_problems();
    search.in_answers();
    search.in_the_plan();

    let mut rows = search.rows;
    if search.has_more {
        rows.push(panel::row(words![aside("and more; add a word to narrow it")]));
    }
    panel::of("search", "Found", vec![panel::section("", rows)])
}
