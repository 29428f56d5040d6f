//! The card browser: every card down the left, and the selected one beside them.

use crate::{
    screen::{
        action::{Action, Choice},
        key::stepped,
        paint::*,
    },
    words::folded,
};
use garou_protocol::Card;
use ratatui::layout::Rect;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

type Cards = BTreeMap<String, Card>;

#[derive(Default)]
pub struct CardBrowser {
    /// Rank, group, name and id, kept sorted as cards change.
    order: Vec<(u8, String, String, String)>,
    selected: Option<String>,
    top: usize,
    card_top: usize,
    /// The open card was too long to show whole, as last drawn.
    pub is_cut_short: bool,
    /// Cards that others have changed since the user last had them open.
    unread: HashSet<String>,
    /// The rows that each card had then.
    read_rows: HashMap<String, BTreeSet<u64>>,
}

fn place(card: &Card) -> (u8, String, String, String) {
    (card.rank, card.group.clone(), folded(&card.name), card.id.clone())
}

/// The word to show for what is not on the table.
fn privacy_word(privacy: &str) -> Option<&str> {
    (!privacy.is_empty()).then_some(privacy)
}

impl CardBrowser {
    pub fn replace(&mut self, cards: &Cards) {
        self.order = cards.values().map(place).collect();
        self.order.sort_unstable();
        self.unread.retain(|id| cards.contains_key(id));
        let read: Vec<_> = cards.values().filter(|card| !self.unread.contains(&card.id)).collect();
        read.into_iter().for_each(|card| self.mark_read(card));
    }

    /// Marks the cards and rows that came while the link was down.
    pub fn notice_changes(&mut self, cards: &Cards) {
        let has_grown = |card: &&Card| {
            self.read_rows
                .get(&card.id)
                .is_none_or(|read| card.rows.iter().any(|row| !read.contains(&row.order)))
        };
        self.unread.extend(cards.values().filter(has_grown).map(|card| card.id.clone()));
    }

    pub fn changed(&mut self, cards: &Cards, id: &str, by_others: bool) {
        self.order.retain(|place| place.3 != id);
        let Some(card) = cards.get(id) else {
            self.unread.remove(id);
            return;
        };
        let place = place(card);
        self.order.insert(self.order.partition_point(|other| *other < place), place);
        if by_others {
            self.unread.insert(id.into());
        } else if !self.unread.contains(id) {
            self.mark_read(card);
        }
    }

    fn mark_read(&mut self, card: &Card) {
        self.unread.remove(&card.id);
        self.read_rows.insert(card.id.clone(), card.rows.iter().map(|row| row.order).collect());
    }

    pub fn has_unread(&self) -> bool {
        !self.unread.is_empty()
    }

    /// The selected card, or else the first.
    pub fn open<'a>(&self, cards: &'a Cards) -> Option<&'a Card> {
        let selected = self.selected.as_ref().and_then(|id| cards.get(id));
        selected.or_else(|| cards.get(&self.order.first()?.3))
    }

    /// The user has moved on from the open card, so its marks go.
    pub fn leave(&mut self, cards: &Cards) {
        if let Some(card) = self.open(cards) {
            self.mark_read(card);
        }
    }

    pub fn select(&mut self, id: String) {
        self.selected = Some(id);
        self.card_top = 0;
    }

    fn index(&self, cards: &Cards) -> Option<usize> {
        self.order.binary_search(&place(self.open(cards)?)).ok()
    }

    pub fn step(&mut self, cards: &Cards, by: isize) {
        if let Some(index) = stepped(self.index(cards), by, self.order.len()) {
            self.leave(cards);
            self.select(self.order[index].3.clone());
        }
    }

    pub fn scroll(&mut self, rows: isize) {
        self.card_top = self.card_top.saturating_add_signed(rows);
    }

    pub fn draw(&mut self, canvas: &mut Canvas, mut area: Rect, cards: &Cards, actions: &[Choice]) {
        let Some(card) = self.open(cards) else {
            let words = "No cards yet. Press Enter and choose Cards to make one.";
            canvas.paragraph(&mut inset(area, 1), &[dim(words)]);
            return;
        };
        // From now on an arrival that sorts earlier must not take its place.
        self.selected.get_or_insert_with(|| card.id.clone());
        let columns = (usize::from(area.width) / 3).min(32);
        let list = take_left(&mut area, columns);
        canvas.upright_rule(take_left(&mut area, 1));
        let selected = self.index(cards);
        let mut top = self.top;
        canvas.list(list, &mut top, self.order.len(), selected, |index| {
            self.list_item(cards, index, selected == Some(index), columns)
        });
        self.top = top;

        let mut area = inset(area, 1);
        let mut title = vec![bold(&card.name), dim(format!("   {}", card.about))];
        title.extend(privacy_word(&card.privacy).map(|it| secret(format!("  {it}"))));
        canvas.paragraph(&mut area, &title);
        canvas.buttons(&mut take_bottom(&mut area, 1), actions, None);
        let rows = self.card_rows(card, area.width.into());
        canvas.list(area, &mut self.card_top, rows.len(), None, |row| {
            (vec![rows[row].clone()], None)
        });
        self.is_cut_short = rows.len() > area.height.into();
    }

    fn list_item(&self, cards: &Cards, index: usize, selected: bool, columns: usize) -> Item {
        let Some(card) = cards.get(&self.order[index].3) else { return (Vec::new(), None) };
        let mut rows = Vec::new();
        if index == 0 || self.order[index - 1].1 != card.group {
            rows.push(vec![bold(format!(" {}", card.group))]);
        }
        let mut tags = Vec::new();
        tags.extend(privacy_word(&card.privacy).map(|word| secret(format!(" {word}"))));
        tags.extend(self.unread.contains(&card.id).then(|| fresh(" new")));
        let name = fitted(&card.name, columns.saturating_sub(3 + width(&tags)));
        rows.push([marked(vec![normal(name)], selected), tags].concat());
        (rows, Some(Action::Card(card.id.clone())))
    }

    pub fn card_rows(&self, card: &Card, room: usize) -> Vec<Words> {
        let read = self.read_rows.get(&card.id).filter(|_| self.unread.contains(&card.id));
        let mut rows = Vec::new();
        for section in card.rows.chunk_by(|left, right| left.section == right.section) {
            let style =
                if section.iter().all(|row| !row.privacy.is_empty()) { secret } else { bold };
            let heading = Some(&section[0].section).filter(|heading| !heading.is_empty());
            rows.extend(heading.map(|heading| vec![style(heading)]));
            for row in section {
                let number = format!("{:>3} ", row.number);
                let privacy = privacy_word(&row.privacy);
                let mut words = vec![if privacy.is_some() { secret(number) } else { dim(number) }];
                words.extend(styled(&row.text));
                words.extend(privacy.map(|word| secret(format!("  {word}"))));
                words
                    .extend(read.filter(|read| !read.contains(&row.order)).map(|_| fresh("  new")));
                rows.extend(wrap(&words, room, 4));
            }
        }
        rows
    }
}
