//! From a solution to the file that a judge gets: bundle, shake, translate, prove.
