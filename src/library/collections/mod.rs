//! The storage of arrays, lists and hash tables, and sorting.

pub mod arrays;
pub mod hash_tables;
pub mod lists;
pub mod sequences;
pub mod sorting;
mod tree_bins;
