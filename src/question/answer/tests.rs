//! What students type.
