//! Selector matching, the cascade and the computed-style cache of uitk.
