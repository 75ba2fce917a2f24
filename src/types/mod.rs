//! Tree to typed tree.
