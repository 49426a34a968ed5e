//! Solutions written as an editorial would.
