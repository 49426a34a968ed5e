//! Bundles as C.
