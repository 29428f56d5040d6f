//! The rules of Loop Garou and CRGE, with no I/O, clock, wire types or grammar.
//!
//! **This crate is internal to Garou.** It is published only because the hub needs it, and any
//! release may change any of it.
//!
//! A [`Command`](act::Command) is a value of ids and game types. [`referee::decide`] turns one into a
//! draft of changes and a typed outcome, or a refusal, with the dice that it is handed. A table can
//! be [forked](table::Table::fork) for one sight, played on and thrown away:
//!
//! ```
//! use garou_rules::cards::making::MakePc;
//! use garou_rules::loop_garou::{clock::StartOver, facing::*, fates::RecordFate};
//! use garou_rules::{act::Actor, setup::lay_the_table, model::*, pack::Pack, play::play};
//! use garou_rules::{queries::*, table::{Sight, Table}};
//!
//! let night = Hours { nightfall: Time::at(20, 0).unwrap(), dawn: Time::at(6, 0).unwrap() };
//! let (pack, ones) = (Pack { night: Some(night), ..Pack::default() }, |_sides| 1);
//! let (mut table, me) = (Table::default(), Actor::new(SeatId::HOST, Sight::PUBLIC));
//! table.apply(lay_the_table(&pack, &Default::default(), &ones, false).0);
//! let make = MakePc { name: "Anne".into(), traits: Vec::new(), player: me.seat };
//! let anne = play(&mut table, &pack, me, &ones, make).unwrap();
//!
//! let mut fork = table.fork(Sight::PUBLIC);
//! let face = Face::new(Facing::New("The wolf".into()), anne);
//! let wolf = play(&mut fork, &pack, me, &ones, face).unwrap().id;
//! let death = RecordFate::new(anne, Happened::Died("eaten".into()));
//! assert!(play(&mut fork, &pack, me, &ones, death).unwrap().ends_the_night);
//! play(&mut fork, &pack, me, &ones, StartOver::default()).unwrap();
//! let armed = Face { die: Some(Preparation::WellPrepared), ..Face::new(Facing::Known(wolf), anne) };
//! play(&mut fork, &pack, me, &|sides| sides, armed).unwrap();
//!
//! assert_eq!(fork.public().lock(wolf).unwrap().attempt.band, Band::Good);
//! assert!(table.public().lock(wolf).is_none() && table.public().first_death(anne).is_none());
//! ```

pub mod act;
pub mod cards;
pub mod chance;
pub mod crge;
pub mod dice;
pub mod ending;
pub mod hard_night;
pub mod limits;
pub mod loop_garou;
pub mod model;
pub mod names;
pub mod pack;
pub mod planning;
pub mod play;
pub mod posing;
pub mod proof;
pub mod queries;
pub mod referee;
pub mod seats;
pub mod secrets;
pub mod setup;
pub mod solving;
pub mod table;
