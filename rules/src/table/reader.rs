//! What one seat may read.

use crate::model::{Layer, SeatId};
use crate::names::Sketch;
use crate::table::{Filed, Records};

/// Which layers a connection reads, beside the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sight {
    pub screen: bool,
    /// What the GM revealed to this seat.
    pub shown: Option<SeatId>,
    /// This seat's notes and whispers.
    pub hand: Option<SeatId>,
}

impl Sight {
    pub const PUBLIC: Self = Self { screen: false, shown: None, hand: None };
    /// The GM's side, with nobody's hand.
    pub const SCREEN: Self = Self { screen: true, ..Self::PUBLIC };

    pub fn of(seat: SeatId, is_gm: bool) -> Self {
        Self { screen: is_gm, shown: Some(seat), hand: Some(seat) }
    }

    /// Whether it reads a layer's log. The GM reads what was revealed to anybody.
    pub fn reads(self, layer: Layer) -> bool {
        match layer {
            Layer::Table => true,
            Layer::Screen => self.screen,
            Layer::Sealed => false,
            Layer::Hand(seat) => self.hand == Some(seat),
            Layer::Shown(seat) => self.screen || self.shown == Some(seat),
            Layer::Between(one, other) => self.hand == Some(one) || self.hand == Some(other),
        }
    }
}

/// The layers of one sight. It holds no others, so nothing read through it can depend on them.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub table: &'a Records,
    hidden: [Option<&'a Records>; 3],
}

impl<'a> Reader<'a> {
    pub(super) fn new(table: &'a Records, hidden: [Option<&'a Records>; 3]) -> Self {
        Self { table, hidden }
    }

    /// The table comes first.
    pub fn layers(self) -> impl Iterator<Item = &'a Records> {
        std::iter::once(self.table).chain(self.hidden.into_iter().flatten())
    }

    pub fn layer(self, layer: Layer) -> Option<&'a Records> {
        self.layers().find(|records| records.layer == layer)
    }

    pub fn screen(self) -> Option<&'a Records> {
        self.layer(Layer::Screen)
    }

    /// Only what everybody who reads `layer` may also read.
    pub fn audience_of(self, layer: Layer) -> Self {
        if matches!(layer, Layer::Hand(_)) {
            return self;
        }
        let hidden = if layer == Layer::Table { None } else { self.layer(layer) };
        Self::new(self.table, [hidden, None, None])
    }

    /// The most public record with this key.
    pub fn find<T: Filed>(self, major: T::Major, minor: T::Minor) -> Option<(Layer, &'a T)> {
        self.layers().find_map(|records| Some((records.layer, records.get::<T>(major, minor)?)))
    }

    pub fn get<T: Filed>(self, major: T::Major, minor: T::Minor) -> Option<&'a T> {
        self.find(major, minor).map(|(_, record)| record)
    }

    /// A record of which the table has one, or its default.
    pub fn the<T: Filed<Major = (), Minor = ()> + Default>(self) -> T {
        self.table.get::<T>((), ()).cloned().unwrap_or_default()
    }

    /// The records whose keys start with `major`, from every layer.
    pub fn under<T: Filed>(
        self,
        major: T::Major,
    ) -> impl Iterator<Item = (Layer, T::Minor, &'a T)> {
        self.layers().flat_map(move |records| {
            records.under::<T>(major).map(|(minor, record)| (records.layer, minor, record))
        })
    }

    pub fn all<T: Filed>(self) -> impl Iterator<Item = (Layer, T::Major, T::Minor, &'a T)> {
        self.that_may_hold(Sketch::default())
    }

    /// Every record with the sketched words in its text, and a few more.
    pub fn that_may_hold<T: Filed>(
        self,
        wanted: Sketch,
    ) -> impl Iterator<Item = (Layer, T::Major, T::Minor, &'a T)> {
        self.layers().flat_map(move |records| {
            let found = records.that_may_hold::<T>(wanted);
            found.map(|(major, minor, record)| (records.layer, major, minor, record))
        })
    }
}
