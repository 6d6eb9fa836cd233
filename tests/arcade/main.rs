//! Tests of the real binary.

mod scripts;
mod support;
