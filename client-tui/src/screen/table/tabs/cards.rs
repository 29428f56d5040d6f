//! The card browser: every card down the left, and the selected one beside them.

use crate::{
    screen::{
        action::{Action, Choice},
        key::stepped,
        paint::*,
    },
    words::folded,
};
use garou_protocol::{Card, CardRow};
use ratatui::layout::Rect;
use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
};

type Cards = BTreeMap<String, Card>;

#[derive(Default)]
pub struct CardBrowser {
    /// Kept sorted as cards change.
    order: Vec<SortKey>,
    selected: Option<String>,
    list_scroll: usize,
    card_scroll: usize,
    /// The open card was too long to show whole, as last drawn.
    pub is_cut_short: bool,
    /// Others have changed a card since the user was last on the tab.
    pub has_news: bool,
    /// Cards that others have changed since the user last had them open.
    unread: HashSet<String>,
    /// The rows that each card had then.
    read_rows: HashMap<String, BTreeSet<u64>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SortKey {
    rank: u8,
    group: String,
    folded_name: String,
    id: String,
}

impl SortKey {
    fn of(card: &Card) -> Self {
        Self {
            rank: card.rank,
            group: card.group.clone(),
            folded_name: folded(&card.name),
            id: card.id.clone(),
        }
    }
}

impl CardBrowser {
    pub fn replace(&mut self, cards: &Cards) {
        self.order = cards.values().map(SortKey::of).collect();
        self.order.sort_unstable();
        self.unread.retain(|id| cards.contains_key(id));
        for card in cards.values() {
            if !self.unread.contains(&card.id) {
                self.mark_read(card);
            }
        }
    }

    /// Marks the cards and rows that came while the link was down. It goes before `replace`, which takes
    /// every unmarked card as read.
    pub fn notice_changes(&mut self, cards: &Cards) {
        let grown = Vec::from_iter(
            cards.values().filter(|card| self.has_grown(card)).map(|card| card.id.clone()),
        );
        self.has_news |= !grown.is_empty();
        self.unread.extend(grown);
    }

    pub fn changed(&mut self, cards: &Cards, id: &str, by_others: bool) {
        self.order.retain(|key| key.id != id);
        let Some(card) = cards.get(id) else {
            self.unread.remove(id);
            return;
        };
        let key = SortKey::of(card);
        let index = self.order.partition_point(|other| *other < key);
        self.order.insert(index, key);
        // How things stand with a card changes with every tick of the clock, and is no news.
        if by_others && self.has_grown(card) {
            self.unread.insert(id.into());
            self.has_news = true;
        } else if !self.unread.contains(id) {
            self.mark_read(card);
        }
    }

    fn has_grown(&self, card: &Card) -> bool {
        let read = self.read_rows.get(&card.id);
        read.is_none_or(|read| card.rows.iter().any(|row| !read.contains(&fingerprint(row))))
    }

    fn mark_read(&mut self, card: &Card) {
        self.unread.remove(&card.id);
        self.read_rows.insert(card.id.clone(), card.rows.iter().map(fingerprint).collect());
    }

    pub fn unread_count(&self) -> usize {
        self.unread.len()
    }

    /// The selected card, or else the first.
    pub fn open_card<'a>(&self, cards: &'a Cards) -> Option<&'a Card> {
        let selected = self.selected.as_ref().and_then(|id| cards.get(id));
        selected.or_else(|| cards.get(&self.order.first()?.id))
    }

    /// The user has moved on from the open card, so its marks go.
    pub fn leave(&mut self, cards: &Cards) {
        if let Some(card) = self.open_card(cards) {
            self.mark_read(card);
        }
    }

    pub fn select(&mut self, id: String) {
        self.selected = Some(id);
        self.card_scroll = 0;
    }

    fn index(&self, cards: &Cards) -> Option<usize> {
        self.order.binary_search(&SortKey::of(self.open_card(cards)?)).ok()
    }

    pub fn step(&mut self, cards: &Cards, by: isize) {
        if let Some(index) = stepped(self.index(cards), by, self.order.len()) {
            self.leave(cards);
            self.select(self.order[index].id.clone());
        }
    }

    pub fn scroll(&mut self, rows: isize) {
        self.card_scroll = self.card_scroll.saturating_add_signed(rows);
    }

    pub fn draw(&mut self, canvas: &mut Canvas, mut area: Rect, cards: &Cards, actions: &[Choice]) {
        let Some(card) = self.open_card(cards) else {
            let words = "No cards yet. Press Tab and choose Cards to make one.";
            canvas.paragraph(&mut inset(area, 1), &[dim(words)]);
            return;
        };
        // From now on an arrival that sorts earlier must not take its place.
        self.selected.get_or_insert_with(|| card.id.clone());
        let columns = (usize::from(area.width) / 3).min(32);
        let list = take_left(&mut area, columns);
        canvas.upright_rule(take_left(&mut area, 1));
        let selected = self.index(cards);
        let mut list_scroll = self.list_scroll;
        canvas.list(list, &mut list_scroll, self.order.len(), selected, |index| {
            self.list_item(cards, index, selected == Some(index), columns)
        });
        self.list_scroll = list_scroll;

        self.draw_card(canvas, inset(area, 1), card, actions);
    }

    fn draw_card(&mut self, canvas: &mut Canvas, mut area: Rect, card: &Card, actions: &[Choice]) {
        let mut title = vec![pc_name(&card.name, card.colour), dim(format!("   {}", card.about))];
        if !card.privacy.is_empty() {
            title.push(secret(format!("  {}", card.privacy)));
        }
        canvas.paragraph(&mut area, &title);
        canvas.buttons(&mut take_bottom(&mut area, 1), actions, None);

        let rows = self.card_rows(card, area.width.into());
        canvas.list(area, &mut self.card_scroll, rows.len(), None, |row| {
            ListItem::row(rows[row].clone())
        });
        self.is_cut_short = rows.len() > area.height.into();
    }

    fn list_item(&self, cards: &Cards, index: usize, selected: bool, columns: usize) -> ListItem {
        let Some(card) = cards.get(&self.order[index].id) else { return ListItem::default() };
        let mut rows = Vec::new();
        if index == 0 || self.order[index - 1].group != card.group {
            rows.push(vec![heading_piece(format!(" {}", card.group))]);
        }

        let mut tags = Vec::new();
        if !card.privacy.is_empty() {
            tags.push(secret(format!(" {}", card.privacy)));
        }
        if self.unread.contains(&card.id) {
            tags.push(fresh(" new"));
        }
        let name = fitted(&card.name, columns.saturating_sub(3 + width(&tags)));
        rows.push([marked(vec![normal(name)], selected), tags].concat());
        ListItem { rows, action: Some(Action::Card(card.id.clone())) }
    }

    pub fn card_rows(&self, card: &Card, room: usize) -> Vec<Words> {
        let mut rows = Vec::new();
        for section in card.rows.chunk_by(|left, right| left.section == right.section) {
            let heading = &section[0].section;
            if !heading.is_empty() {
                let is_hidden = section.iter().all(|row| !row.privacy.is_empty());
                rows.push(vec![if is_hidden { secret(heading) } else { bold(heading) }]);
            }
            for row in section {
                rows.extend(wrap(&row_words(row, self.is_new(card, row)), room, 4));
            }
        }
        rows
    }

    /// On a card that has never been open, no row is newer than another.
    fn is_new(&self, card: &Card, row: &CardRow) -> bool {
        self.unread.contains(&card.id)
            && self.read_rows.get(&card.id).is_some_and(|read| !read.contains(&fingerprint(row)))
    }
}

/// A row that has been corrected is new again.
fn fingerprint(row: &CardRow) -> u64 {
    let mut hasher = DefaultHasher::new();
    row.order.hash(&mut hasher);
    for span in &row.text {
        span.text.hash(&mut hasher);
    }
    hasher.finish()
}

fn row_words(row: &CardRow, is_new: bool) -> Words {
    let number = format!("{:>3} ", row.number);
    let is_public = row.privacy.is_empty();
    let mut words = vec![if is_public { dim(number) } else { secret(number) }];
    words.extend(styled(&row.text));
    if !is_public {
        words.push(secret(format!("  {}", row.privacy)));
    }
    if is_new {
        words.push(fresh("  new"));
    }
    words
}
