//! The verbs that a seat may use. Clients build their forms and help from these.

use crate::message;

message! {
    /// One verb.
    VerbHelp {
        name: String,
        aliases: Vec<String>,
        /// Other words that people use for it, with spaces between, to search by.
        words: String,
        /// The heading to list it under.
        group: String,
        usage: String,
        about: String,
        example: String,
        /// `about` with no advice on what to type, if it has any.
        brief: String,
        /// In the order that a form shows them.
        fields: Vec<Field>,
        /// This seat may do it behind the screen.
        may_be_secret: bool,
        /// It only reads.
        reads: bool,
    }
}

message! {
    /// One field of a verb's form.
    Field {
        /// `subject`, `text`, or a key.
        name: String,
        label: String,
        required: bool,
        /// Every value that it takes, when they are few and fixed. Otherwise ask with `typing`.
        choices: Vec<String>,
        /// A `hint` can complete it from what is on the table.
        completes: bool,
        /// It takes several values, with commas between them.
        list: bool,
    }
}
