//! Metamorphic groups, as the page lists, shows and edits them.

mod detail;
mod edits;
mod listing;

pub use detail::{GroupDetail, GroupLine, Member, RanBy};
pub use listing::{GroupFilter, GroupRow, GroupsOverview, Relation};
