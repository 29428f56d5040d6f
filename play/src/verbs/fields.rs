//! Fields that verbs of several subjects share.

use crate::language::{Field, Takes};

pub const FROM: Field = Field::key("from", "TRAIT", "Springs from the trait", Takes::Trait);

pub const PERSON: Field = Field::object("PERSON", "Person", Takes::PERSON);

pub const SEAT: Field = Field::subject("SEAT", "Seat", Takes::Seat);

pub const THREAD_KEY: Field = Field::key("thread", "THREAD", "Thread", Takes::THREAD);

pub const WOLF: Field = Field::subject("{WOLF}", "{Monster}", Takes::WOLF);
