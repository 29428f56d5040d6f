//! Panels made of any text and any numbers.

use super::Chance;
use garou_protocol::*;

impl Chance {
    fn place(&self) -> MapPlace {
        MapPlace {
            card: self.id(),
            name: self.text(),
            x: self.number(),
            y: self.number(),
            secret: self.flip(),
            present: self.people(),
            beside: vec![self.id()],
            ..MapPlace::default()
        }
    }

    fn chart(&self) -> Chart {
        let step = || LaneStep {
            time: self.text(),
            kind: self.pick(&["go", "face", "death", "event"]).into(),
            starts: self.number(),
            ends: self.number(),
            label: self.text(),
            result: self.line(),
            text: self.line(),
            clash: self.line(),
            done: self.flip(),
            secret: self.flip(),
            choices: self.id(),
            ..LaneStep::default()
        };
        let lane = || Lane {
            name: self.text(),
            note: self.text(),
            steps: self.many(5, step),
            choices: self.id(),
            card: None,
        };
        let night = || NightChoice {
            title: self.text(),
            words: self.id(),
            note: self.text(),
            shown: self.flip(),
        };
        Chart {
            nights: self.many(4, night),
            nightfall: self.number(),
            minutes: self.number(),
            now: self.flip().then(|| self.number()),
            verdict: self.line(),
            lanes: self.many(4, lane),
        }
    }

    fn replay(&self) -> Replay {
        let waypoint = || Waypoint { minute: self.number(), place: self.id() };
        let figure = || Figure {
            name: self.text(),
            path: self.many(3, waypoint),
            dies: Some(self.number()),
            ..Figure::default()
        };
        let moment = || Moment { minute: self.number(), time: self.text(), lines: self.lines() };
        Replay {
            iteration: self.number(),
            iterations: self.number(),
            nightfall: 0,
            minutes: self.number(),
            figures: self.many(4, figure),
            moments: self.many(4, moment),
        }
    }

    fn grid(&self) -> Grid {
        let mark = || Mark { opinion: self.pick(&["yes", "no", ""]).into(), offers: self.offers() };
        let suspect = || GridRow {
            label: self.text(),
            card: Some(self.id()),
            marks: self.many(6, mark),
            ..GridRow::default()
        };
        Grid {
            columns: self.many(6, || self.text()),
            rows: self.many(5, suspect),
            ..Grid::default()
        }
    }

    pub fn panel(&self, name: String) -> Panel {
        let row = || Row {
            text: self.line(),
            details: self.lines(),
            depth: self.pick(&[0, 1, u8::MAX]),
            card: Some(self.id()),
            offers: self.offers(),
        };
        Panel {
            title: self.text(),
            chart: (name == "night").then(|| self.chart()),
            replay: (name == "night").then(|| self.replay()),
            grid: (name == "notebook").then(|| self.grid()),
            map: self.many(if name == "map" { 6 } else { 0 }, || self.place()),
            sections: self.many(3, || Section {
                name: self.pick(&["", "locks", "accusing", "briefing", "ahead", "where"]).into(),
                heading: self.text(),
                rows: self.many(4, row),
            }),
            offers: self.offers(),
            name,
            ..Panel::default()
        }
    }
}
