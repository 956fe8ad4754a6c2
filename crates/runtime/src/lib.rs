//! A retained UI library for games and tools, written in UXML and USS.
